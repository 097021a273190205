//! Files of many cases, for `holedox`. They are ordered so that whatever is left over from one case spoils the next.

use std::cmp::Reverse;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::Test;
use super::families::{Families, moves};
use crate::explain::Shortcut;
use crate::format::Format;

use crate::{Cell, Map, Puzzle};

/// Enough for numbers of two digits, and for a counter of four bits to come round.
const MANY: usize = 24;
const FEW: usize = 6;
/// Boards up to this side are quick for any solution, however many there are.
const QUICK_SIDE: usize = 7;

impl Families {
    pub(super) fn many_cases(&mut self) -> Vec<Test> {
        if self.problem.format != Format::Holedox {
            return Vec::new();
        }
        let area = |puzzle: &Puzzle| (puzzle.map().rows() * puzzle.map().columns(), puzzle.snake().len());
        let (mut growing, mut shrinking) = (self.quick_boards(FEW), self.quick_boards(FEW));
        growing.sort_by_key(area);
        shrinking.sort_by_key(|puzzle| Reverse(area(puzzle)));
        // Both a case that is answered before any search and one with no route may skip the count.
        let at_the_exit = self.open((2, 2), [(0, 0), (0, 1)]);
        let stuck = self.open((1, 3), [(0, 2), (0, 1)]);
        let numbered = [stuck.clone(), at_the_exit].into_iter().flatten().chain(self.quick_boards(MANY)).chain(stuck);
        let files = [
            ("same-case-again", self.followed_by(Puzzle::clone)),
            ("stones-are-cleared", self.followed_by(without_stones)),
            ("cases-grow", growing),
            ("cases-shrink", shrinking),
            ("case-numbers", numbered.collect()),
            ("over-256-cases", self.past_a_byte()),
            ("largest-cases-in-turn", self.largest_in_turn()),
        ];
        files.into_iter().filter_map(|(name, cases)| self.test(name, cases)).collect()
    }

    /// The last row and column are those that a loop of the wrong size leaves uncleared. Here they are all stones, and
    /// then the only way.
    fn largest_in_turn(&self) -> Vec<Puzzle> {
        let side = self.side();
        let is_last = |(row, column): Cell| row.max(column) == side - 1;
        let boards = [
            self.largest(|cell| !is_last(cell), [(5, 5), (5, 6)]),
            self.largest(|cell| is_last(cell) || cell.1 == 0, [(1, side - 1), (0, side - 1)]),
            self.largest(|_| true, [(5, 5), (5, 6)]),
        ];
        boards.into_iter().flatten().collect()
    }

    /// A stamp of one byte comes round to 0, where new bodies look seen, or to that of the first or second case, where
    /// theirs do. So those cases run round the edge of the largest board, far from the quick boards between them.
    fn past_a_byte(&mut self) -> Vec<Puzzle> {
        let (last, between) = (self.side() - 1, self.quick_boards(usize::from(u8::MAX) - 2));
        let up_the_right =
            |row| self.largest(|(row, column)| row == 0 || column == last, [(row, last), (row + 1, last)]);
        let along_the_bottom =
            self.largest(|(row, column)| row == last || column == 0, [(last, last - 1), (last, last)]);
        let first = [up_the_right(last / 2), along_the_bottom.clone()];
        let after = [up_the_right(last - 1), up_the_right(1), along_the_bottom];
        first.into_iter().flatten().chain(between).chain(after.into_iter().flatten()).collect()
    }

    fn largest(&self, is_free: impl Fn(Cell) -> bool, snake: [Cell; 2]) -> Option<Puzzle> {
        self.walled((self.side(), self.side()), is_free, snake)
    }

    /// The side of the largest square board.
    fn side(&self) -> usize {
        self.problem.size.0.min(self.problem.size.1)
    }

    /// A few cases at random, of which some follow from the one before.
    pub(super) fn random_cases(&mut self) -> Option<Test> {
        let mut cases = self.quick_boards(FEW / 2);
        let again = if self.rng.random_bool(0.5) { Puzzle::clone } else { without_stones };
        cases.insert(1, again(&cases[0]));
        cases[1..].shuffle(&mut self.rng);
        self.test("many-cases", cases)
    }

    /// Boards that have stones and a route, each with `next` of it after it.
    fn followed_by(&mut self, next: fn(&Puzzle) -> Puzzle) -> Vec<Puzzle> {
        let stones_matter = |puzzle: &Puzzle| moves(puzzle) > moves(&without_stones(puzzle));
        let boards = (0..FEW / 2).filter_map(|_| Self::find(self.boards_within(QUICK_SIDE, QUICK_SIDE), stones_matter));
        boards.flat_map(|board| [board.clone(), next(&board)]).collect()
    }

    fn quick_boards(&mut self, count: usize) -> Vec<Puzzle> {
        let mut board = || {
            let [rows, columns] = [(); 2].map(|()| self.rng.random_range(3..=QUICK_SIDE));
            let beats = self.rng.random_bool(0.5).then_some(Shortcut::BodyAsWalls);
            self.boards_within(rows, columns).beats(beats).generate().ok()
        };
        std::iter::repeat_with(&mut board).flatten().take(count).collect()
    }
}

fn without_stones(puzzle: &Puzzle) -> Puzzle {
    let open = Map::empty(puzzle.map().rows(), puzzle.map().columns()).and_then(|map| puzzle.on_map(map).build());
    open.expect("a puzzle is valid without its walls")
}
