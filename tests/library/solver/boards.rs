//! Random puzzles that mix every rule, and lean towards the hard cases.

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use snakepath::{Cell, Direction, Goal, Map, Puzzle, PuzzleBuilder, Tail};

pub(super) struct Boards(ChaCha8Rng);

impl Boards {
    pub(super) fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    fn grow(&mut self, map: &Map, wrap: bool, mut snake: Vec<Cell>, length: usize) -> Vec<Cell> {
        while snake.len() < length {
            let ways = Direction::ALL.into_iter().filter_map(|step| map.beside(snake[snake.len() - 1], step, wrap));
            let Some(next) = ways.filter(|&cell| map.is_free(cell) && !snake.contains(&cell)).choose(&mut self.0)
            else {
                break;
            };
            snake.push(next);
        }
        snake
    }

    /// A snake anywhere on scattered walls.
    pub(super) fn scattered(&mut self, rows: usize, columns: usize, longest: usize) -> PuzzleBuilder {
        let density = self.one_of(&[0.0, 0.1, 0.2, 0.35]);
        let start = (self.0.random_range(0..rows), self.0.random_range(0..columns));
        let map = Map::from_fn(rows, columns, |cell| cell == start || !self.0.random_bool(density)).unwrap();
        let (wrap, length) = (self.0.random_bool(0.25), self.0.random_range(1..=longest));
        let mut snake = self.grow(&map, wrap, vec![start], length);
        // A walk ends where it is stuck, so one way round has a head with little room.
        if self.0.random_bool(0.4) {
            snake.reverse();
        }
        if self.0.random_bool(0.15) {
            snake.extend(vec![snake[snake.len() - 1]; self.0.random_range(1..4)]);
        }
        let count = self.one_of(&[1, 1, 1, 2, 3, 6]);
        let apples = map.cells().filter(|&cell| map.is_free(cell) && cell != snake[0]).sample(&mut self.0, count);
        let tail = if self.0.random_bool(0.3) { Tail::Block } else { Tail::Follow };
        Puzzle::builder(map).snake(snake).apples(apples).wrap(wrap).tail(tail)
    }

    pub(super) fn small(&mut self) -> PuzzleBuilder {
        let (rows, columns) = (self.0.random_range(1..=6), self.0.random_range(2..=7));
        self.scattered(rows, columns, 16)
    }

    /// So little room that the shortest route is often fatal.
    pub(super) fn crowded(&mut self) -> Puzzle {
        let (rows, columns) = (self.0.random_range(3..=4), self.0.random_range(4..=5));
        self.scattered(rows, columns, 12).build().unwrap()
    }

    /// A long snake on a board with few walls, where a route must leave room for its escape.
    pub(super) fn coiled(&mut self) -> PuzzleBuilder {
        let (rows, columns) = (self.0.random_range(3..=5), self.0.random_range(4..=6));
        let mut tries = std::iter::repeat_with(|| self.scattered(rows, columns, rows * columns).build().unwrap());
        tries.find(|puzzle| 5 * puzzle.snake().len() >= 2 * rows * columns).unwrap().to_builder()
    }

    /// A short snake that must feed on a few healing cells, or keep off hazards, until a late apple opens.
    pub(super) fn grazing(&mut self) -> Puzzle {
        let (rows, columns) = (self.0.random_range(2..=5), self.0.random_range(3..=6));
        let puzzle = self.scattered(rows, columns, 8).build().unwrap();
        let pools = self.cells(&puzzle, 6).into_iter().map(|cell| (cell, -self.0.random_range(1..=8)));
        let mut damage: Vec<_> = pools.collect();
        damage.extend(self.cells(&puzzle, 12).into_iter().map(|cell| (cell, self.0.random_range(1..=4))));
        let (health, full_health) = (self.0.random_range(2..=14), self.0.random_range(2..=20));
        let opens: Vec<_> = puzzle.apples().map(|apple| (apple, self.0.random_range(0..=30))).collect();
        let builder = puzzle.to_builder().damage(damage).health(health).full_health(full_health);
        builder.opens(opens).safe(self.0.random_bool(0.2)).build().unwrap()
    }

    /// So few cells that every walk can be listed.
    pub(super) fn cramped(&mut self) -> PuzzleBuilder {
        let (rows, columns) = (self.0.random_range(2..=3), self.0.random_range(2..=5));
        self.scattered(rows, columns, 7)
    }

    /// Little health, and hazards that may be deadly or may heal.
    pub(super) fn starving(&mut self, puzzle: &Puzzle) -> Puzzle {
        let amounts = self.one_of(&[&[0][..], &[0], &[1, 2, 4], &[1, 3, 99, -1, -3]]);
        let cells = self.cells(puzzle, 6).into_iter();
        let builder = puzzle.to_builder().damage(cells.map(|cell| (cell, *amounts.choose(&mut self.0).unwrap())));
        let builder = builder.health(self.0.random_range(1..=10)).full_health(self.0.random_range(1..=12));
        builder.battlesnake(self.coin()).build().unwrap()
    }

    /// Hazards on many cells, of which a snake can cross a few.
    pub(super) fn hazardous(&mut self, puzzle: &Puzzle) -> Puzzle {
        let amounts = self.one_of(&[&[14][..], &[3, 7], &[2, 14, 100, -5]]);
        let cells = self.cells(puzzle, 14).into_iter();
        let builder = puzzle.to_builder().damage(cells.map(|cell| (cell, *amounts.choose(&mut self.0).unwrap())));
        let builder = builder.health(self.0.random_range(5..=50)).full_health(self.0.random_range(5..=50));
        builder.battlesnake(self.coin()).build().unwrap()
    }

    /// The same board with another goal. Targets and apples may be under the body, and those in order may repeat.
    pub(super) fn with_goal(&mut self, puzzle: &Puzzle, goal: Goal) -> Puzzle {
        let mut free_cells = |most| -> Vec<Cell> {
            self.cells(puzzle, most).into_iter().filter(|&cell| puzzle.map().is_free(cell)).collect()
        };
        let (more, builder) = (free_cells(4), puzzle.to_builder().goal(goal));
        let apples = puzzle.apples().take(3);
        match goal {
            Goal::Target if more.len() < 2 => builder.targets(puzzle.snake().next_back()),
            Goal::Target => builder.targets(free_cells(3)),
            Goal::InOrder if apples.len() > 0 => builder.apples(apples.chain(more)),
            _ => builder.apples(apples.chain(more).filter(|&cell| cell != puzzle.head())),
        }
        .build()
        .unwrap()
    }

    /// The same board with another growth, or no turning back, or both. That matters most to a short snake.
    pub(super) fn arcade(&mut self, puzzle: &Puzzle) -> Puzzle {
        let (no_reverse, length) = self.one_of(&[(false, usize::MAX), (true, usize::MAX), (true, 1), (true, 2)]);
        let growth = self.one_of(if no_reverse { &[0, 1, 1, 1, 2, 3] } else { &[0, 2, 2, 3, 5, 40] });
        let builder = puzzle.to_builder().snake(puzzle.snake().take(length)).growth(growth).no_reverse(no_reverse);
        builder.last_move(Some(self.one_of(&Direction::ALL)).filter(|_| self.coin())).build().unwrap()
    }

    pub(super) fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        *choices.choose(&mut self.0).unwrap()
    }

    pub(super) fn below(&mut self, end: usize) -> usize {
        self.0.random_range(0..end)
    }

    pub(super) fn coin(&mut self) -> bool {
        self.0.random_bool(0.5)
    }

    /// Any size that the bit-parallel flood takes, and a little more.
    pub(super) fn wide(&mut self) -> PuzzleBuilder {
        let [rows, columns] =
            [(); 2].map(|()| self.one_of(&[1, 2, 3, 11, 12, 13, 15, 16, 17, 20, 21, 26, 27, 31, 32, 33]));
        self.scattered(rows, columns, 5)
    }

    /// A snake that must turn round in a room that it barely fits, if at all.
    pub(super) fn pocket(&mut self) -> PuzzleBuilder {
        let (rows, columns) = (self.0.random_range(3..=6), self.0.random_range(3..=6));
        let (length, door) =
            (self.0.random_range(rows * columns / 3..=rows * columns * 5 / 6), self.0.random_range(0..rows));
        let is_free =
            |(row, column)| (row == door && column <= length + 1) || (column > length && self.0.random_bool(0.87));
        let map = Map::from_fn(rows, length + 1 + columns, is_free).unwrap();
        Puzzle::builder(map).snake((1..=length).rev().map(|column| (door, column))).apples([(door, 0)])
    }

    /// A small board whose walls have mostly become apples, in the corner of a field of them.
    pub(super) fn orchard(&mut self) -> PuzzleBuilder {
        let small = self.small().wrap(true).build().unwrap();
        let (side, inside) = (20, |cell| small.map().is_free(cell));
        let map = Map::from_fn(side, side, |cell| inside(cell) || self.0.random_bool(0.85)).unwrap();
        let apples: Vec<_> = map.cells().filter(|&cell| map.is_free(cell) && !inside(cell)).collect();
        let snake = self.grow(&map, false, vec![small.head()], small.snake().len().min(7));
        Puzzle::builder(map).snake(snake).apples(apples)
    }

    /// A maze of one loop, with more free cells than a region holds, and a few doors that open late.
    pub(super) fn long_loop(&mut self) -> PuzzleBuilder {
        let (rows, columns) = (self.0.random_range(3..=5), self.0.random_range(600..=700));
        let is_ring = |(row, column)| row % (rows - 1) == 0 || column % (columns - 1) == 0;
        let map = Map::from_fn(rows, columns, |cell| is_ring(cell) || cell.1 < 4 && self.0.random_bool(0.3)).unwrap();
        let (head, length) = (self.0.random_range(8..columns - 8), self.0.random_range(3..=6));
        let latest = if self.0.random_bool(0.15) { 2000 } else { 300 };
        let (apple, door) = ((0, head - length), (0, head - length - 1));
        let builder = Puzzle::builder(map).snake((0..length).map(|back| (0, head - back))).apples([apple]);
        builder.opens([apple, door].map(|cell| (cell, self.0.random_range(0..=latest))))
    }

    pub(super) fn cells(&mut self, puzzle: &Puzzle, most: usize) -> Vec<Cell> {
        let cells: Vec<Cell> = puzzle.map().cells().collect();
        (0..self.0.random_range(1..=most)).map(|_| *cells.choose(&mut self.0).unwrap()).collect()
    }

    pub(super) fn perhaps_timed(&mut self, builder: PuzzleBuilder) -> Puzzle {
        let puzzle = builder.build().unwrap();
        if self.0.random_bool(0.6) {
            return puzzle;
        }
        let mut cells = self.cells(&puzzle, 8);
        cells.extend(puzzle.apples().filter(|_| self.0.random_bool(0.5)));
        let latest = self.one_of(&[4, 12, 50]);
        puzzle
            .to_builder()
            .opens(cells.into_iter().map(|cell| (cell, self.0.random_range(0..=latest))))
            .build()
            .unwrap()
    }

    pub(super) fn hungry(&mut self, puzzle: &Puzzle) -> Puzzle {
        let amounts = self.one_of(&[&[0][..], &[1, 2, 14], &[1, 3, 14, 100, -1, -10]]);
        let damage: Vec<_> =
            self.cells(puzzle, 14).into_iter().map(|cell| (cell, *amounts.choose(&mut self.0).unwrap())).collect();
        let health = self.one_of(&[1, 3, 5, 8, 12, 20, 30, 40, 60, 90, 120, 150]);
        puzzle.to_builder().damage(damage).health(health).build().unwrap()
    }
}
