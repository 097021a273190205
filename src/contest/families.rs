//! The boards that every suite has, each for a mistake that people make.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Test;
use super::forgetful::{MOST_CELLS, Memory, ORDERS};
use crate::explain::Shortcut;

use crate::generate::{Generator, Kind, Problem, Rule};
use crate::{Cell, Engine, Limits, Map, Puzzle, Solver};
use snakepath_core::solve::{Budget, Life};

/// A board that must be of some kind is sought among so many.
const TRIES: usize = 3000;
/// The longest answer is the best of so many winding boards.
const WINDING_TRIES: usize = 4;
/// A board that takes more nodes than this to solve is no test.
const MOST_NODES: u64 = 20_000;
/// A suite has a test for each of up to so many lengths of snake.
const MOST_LENGTHS: usize = 16;
/// A snake that lasts so many moves is not taken to be doomed.
const LONG_LIFE: u32 = 20;
const NODES_FOR_LIFE: u64 = 1000;

/// Two bodies come round the lone wall at the same time, alike in their first seven segments. The eighth blocks only one.
/// Boards like it are too rare to be found for each suite.
const EIGHTH_SEGMENT_MATTERS: &str = "@...\n###.\n6789\n54..\n23##\n1...\n..#.\n#...";

/// Makes tests for one judge. A test that the judge cannot set, or for which no board is found, is left out.
pub(super) struct Families {
    pub(super) problem: Problem,
    shortest: usize,
    longest: usize,
    pub(super) rng: ChaCha8Rng,
}

/// The fewest moves, if there is a route and that is soon proven.
pub(super) fn moves(puzzle: &Puzzle) -> Option<usize> {
    let outcome = Solver::new().solve(puzzle, &Limits::none().nodes(MOST_NODES));
    outcome.moves().filter(|_| outcome.is_decided())
}

impl Families {
    pub(super) fn new(problem: &Problem, seed: u64) -> Self {
        let (shortest, longest) = problem.lengths.clone().into_inner();
        Self { problem: problem.clone(), shortest, longest, rng: ChaCha8Rng::seed_from_u64(seed) }
    }

    pub(super) fn boards(&mut self) -> Generator {
        Generator::new(self.rng.random()).problem(self.problem.clone())
    }

    /// Boards of this size, or as near to it as the problem allows.
    pub(super) fn boards_within(&mut self, rows: usize, columns: usize) -> Generator {
        let (most_rows, most_columns) = self.problem.size;
        self.boards().size(rows.min(most_rows), columns.min(most_columns))
    }

    /// The first of the boards that `is_wanted`.
    pub(super) fn find(mut boards: Generator, is_wanted: impl Fn(&Puzzle) -> bool) -> Option<Puzzle> {
        (0..TRIES).map_while(|_| boards.generate().ok()).find(is_wanted)
    }

    /// A test of those boards that the judge could set, and that can be solved soon. Under `safe` and `all` that must
    /// hold for a search over whole bodies too, since a contestant has nothing better.
    pub(super) fn test(&self, name: impl Into<String>, boards: impl IntoIterator<Item = Puzzle>) -> Option<Test> {
        let needs_whole_bodies = self.problem.has(Rule::Safe) || self.problem.has(Rule::All);
        let mut solver = Solver::with_engine(if needs_whole_bodies { Engine::Bfs } else { Engine::Auto });
        let is_soon_solved = |board: &Puzzle| solver.solve(board, &Limits::none().nodes(MOST_NODES)).is_decided();
        Test::new(name, &self.problem, boards.into_iter().filter(is_soon_solved))
    }

    /// A board with the apple at the top left.
    pub(super) fn walled(
        &self,
        (rows, columns): Cell,
        is_free: impl Fn(Cell) -> bool,
        snake: impl IntoIterator<Item = Cell>,
    ) -> Option<Puzzle> {
        let snake: Vec<_> = snake.into_iter().collect();
        let builder = self.problem.impose(Puzzle::builder(Map::from_fn(rows, columns, is_free).ok()?), snake.len());
        builder.snake(snake).apples([(0, 0)]).build().ok()
    }

    /// The same with no walls.
    pub(super) fn open(&self, size: Cell, snake: impl IntoIterator<Item = Cell>) -> Option<Puzzle> {
        self.walled(size, |_| true, snake)
    }

    /// The least and the thinnest boards, and the ends of the rules.
    pub(super) fn edges(&self) -> Vec<Test> {
        let ((rows, columns), shortest) = (self.problem.size, self.shortest);
        let (last, upright) = (columns - 1, self.longest.min(rows - 1));
        let (in_row, in_column) = (|column| (0, column), |row| (row, 0));
        let tests = [
            ("smallest", self.open((1, shortest + 1), (1..=shortest).map(in_row))),
            ("one-row", self.open((1, columns), (columns - shortest..columns).map(in_row))),
            ("one-column", self.open((rows, 1), (rows - shortest..rows).map(in_column))),
            ("cannot-reverse", self.open((1, columns), (1..=shortest.max(2)).rev().map(in_row))),
            ("no-first-move", self.open((upright + 1, 1), (1..=upright).rev().map(in_column))),
            // With a row's end joined to the next row's start, the head would be two moves from the apple.
            ("rows-do-not-join", self.open((2, columns), [(0, last), (0, last - 1), (1, last - 1), (1, last)])),
            (
                "trapped-at-the-edge",
                self.open((3, columns), [(0, last), (0, last - 1), (1, last - 1), (1, last), (2, last)]),
            ),
            ("head-on-the-exit", self.open((3, 4), (0..3).map(in_row))),
            ("body-on-the-exit", self.open((3, 4), [(1, 0), (0, 0), (0, 1), (0, 2), (0, 3)])),
            ("tail-on-the-exit", self.open((2, 3), [(1, 0), (1, 1), (0, 1), (0, 0)])),
        ];
        tests.into_iter().filter_map(|(name, puzzle)| self.test(name, puzzle)).collect()
    }

    /// A board that beats each shortcut, one on which a head that could wait would get through, and one on which the
    /// snake is doomed but lasts long.
    pub(super) fn shortcuts(&mut self) -> Vec<Test> {
        let mut tests = Vec::new();
        for &shortcut in Shortcut::ALL {
            let puzzle = self.boards_within(4, 5).beats(shortcut).generate().ok();
            tests.extend(self.test(format!("beats-{}", shortcut.name()), puzzle));
        }
        let can_move = |puzzle: &Puzzle| crate::Direction::ALL.iter().any(|&step| puzzle.after(step).is_ok());
        let boards = self.boards_within(5, 6).kind(Kind::Turn).length(self.longest.min(MOST_LENGTHS));
        let trapped = Self::find(boards, |puzzle| can_move(puzzle) && moves(puzzle).is_none());
        tests.extend(self.test("cannot-wait", trapped));
        let mut boards = self.boards_within(5, 6).kind(Kind::Turn).length(self.longest.min(MOST_LENGTHS));
        let stuck = (0..TRIES).map_while(|_| boards.generate().ok()).filter(|puzzle| moves(puzzle).is_none());
        let (mut solver, limits) = (Solver::new(), Limits::none().nodes(NODES_FOR_LIFE));
        let lives = stuck.map(|puzzle| {
            (solver.life(&puzzle.view(), Life::UNKNOWN, 0, &[], &mut Budget::new(&limits)).at_least, puzzle)
        });
        let latest = lives.filter(|&(moves, _)| moves < LONG_LIFE).max_by_key(|&(moves, _)| moves);
        tests.extend(self.test("trapped-late", latest.map(|(_, puzzle)| puzzle)));
        tests
    }

    /// For each length, a board on which the body's last segments matter, if there is one.
    pub(super) fn lengths(&mut self) -> Vec<Test> {
        let mut tests = Vec::new();
        for length in self.shortest..=self.longest.min(MOST_LENGTHS) {
            let (format, (rows, columns)) = (self.problem.format, if length % 2 == 0 { (4, 6) } else { (6, 4) });
            let answer = |puzzle: &Puzzle| format.number(moves(puzzle));
            let needs_its_tail = |puzzle: &Puzzle| {
                let shorter = puzzle.to_builder().snake(puzzle.snake().take(length - 1)).build();
                shorter.is_ok_and(|shorter| answer(&shorter) != answer(puzzle))
            };
            let mut boards = || self.boards_within(rows, columns).length(length);
            // A snake that is taken for one longer than it is goes wrong on the others.
            let telling = if length % 2 == 0 { boards().beats(Shortcut::OtherTail).generate().ok() } else { None };
            let puzzle = telling.or_else(|| Self::find(boards(), needs_its_tail)).or_else(|| boards().generate().ok());
            tests.extend(self.test(format!("length-{length}"), puzzle));
        }
        tests
    }

    /// For a key that lacks just the last segment that can be in the way. A search keeps whichever of two bodies comes
    /// first, and if that is the right one on this board, it is the wrong one with rows and columns swapped.
    pub(super) fn last_segment(&self) -> Vec<Test> {
        let drawn = crate::format::parse(EIGHTH_SEGMENT_MATTERS).expect("it is a valid board");
        let turned = |turn: fn(Cell) -> Cell| {
            let (map, snake) = (drawn.map(), drawn.snake().take(self.longest).map(turn));
            self.walled(turn((map.rows(), map.columns())), |cell| map.is_free(turn(cell)), snake)
        };
        let boards = [turned(|cell| cell), turned(|(row, column)| (column, row))];
        boards.into_iter().filter_map(|puzzle| self.test(Memory::Front(7).name(), puzzle)).collect()
    }

    /// Boards that are not square, the longest answers, and the most bodies.
    pub(super) fn large(&mut self) -> Vec<Test> {
        let ((height, width), mut tests) = (self.problem.size, Vec::new());
        let oblongs = [("wide", height / 3, width), ("tall", height, width / 3)];
        for (name, rows, columns) in oblongs {
            for kind in [Kind::Far, Kind::Turn] {
                let boards = self.boards().kind(kind).size(rows, columns);
                let puzzle = Self::find(boards, |puzzle| moves(puzzle) >= Some(rows.max(columns) / 2));
                tests.extend(self.test(format!("{name}-{}", kind.name()), puzzle));
            }
        }
        for (name, length) in [("longest-answer", self.shortest), ("longest-answer-and-snake", self.longest)] {
            let mut boards = self.boards().kind(Kind::Winding).length(length);
            let puzzle = (0..WINDING_TRIES).map_while(|_| boards.generate().ok()).max_by_key(moves);
            tests.extend(self.test(name, puzzle));
        }
        let heavy = [("far-apple", Kind::Far, 1), ("most-bodies", Kind::Sealed, 1), ("narrow-way", Kind::Narrow, 5)];
        for (name, kind, count) in heavy {
            let mut boards = self.boards().kind(kind);
            tests.extend((0..count).filter_map(|_| self.test(name, boards.generate().ok())));
        }
        // With a wrong stride, a short snake in the corridor is taken for one that has been in the room.
        for (name, rows, columns) in oblongs.into_iter().filter(|&(_, rows, columns)| rows * columns <= MOST_CELLS) {
            let beats_it =
                |puzzle: &Puzzle| ORDERS.iter().all(|&order| Memory::WrongStride.search(puzzle, order) == Some(None));
            let puzzle =
                Self::find(self.boards().kind(Kind::Narrow).size(rows, columns).length(self.shortest), beats_it);
            tests.extend(self.test(format!("{name}-corridor"), puzzle));
        }
        tests
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Direction;
    use crate::format::Format;

    #[test]
    fn a_key_of_seven_segments_fails_in_every_order_of_moves() {
        let orders = (0..256).map(|bits: usize| [0, 2, 4, 6].map(|shift| Direction::ALL[bits >> shift & 3]));
        for order in orders.filter(|order| Direction::ALL.iter().all(|step| order.contains(step))) {
            for format in [Format::Grid, Format::Holedox] {
                let is_wrong = |board: &Puzzle| Memory::Front(7).search(board, order) != Some(moves(board));
                let tests = Families::new(&format.into(), 1).last_segment();
                assert!(tests.iter().flat_map(Test::cases).any(is_wrong), "{format} {order:?}");
            }
        }
    }
}
