//! Drawing one board of each kind.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::Kind;
use super::floor::Floor;
use super::snake::{self, Style};
use super::winding::{self, to_and_fro};
use crate::{Cell, Direction, Map, Puzzle, PuzzleBuilder};

pub(super) struct Plan {
    pub(super) kind: Kind,
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) length: usize,
    pub(super) has_walls: bool,
    pub(super) apple_in_corner: bool,
    /// Tries that fail lead to styles that pack the snake more tightly.
    pub(super) attempt: usize,
}

impl Plan {
    /// Within this many attempts, each style has been tried.
    pub(super) const STYLES: usize = 8;

    pub(super) fn draw(&self, rng: &mut ChaCha8Rng) -> Option<PuzzleBuilder> {
        let (floor, snake, apple) = match self.kind {
            Kind::Pocket => self.pocket(rng)?,
            Kind::Winding => winding::winding(self.floor(false)?, self.length, rng)?,
            _ => self.roaming(rng)?,
        };
        let [flip_rows, flip_columns] = [(); 2].map(|()| !self.apple_in_corner && rng.random_bool(0.5));
        let flip = |(row, column): Cell| {
            (
                if flip_rows { self.rows - 1 - row } else { row },
                if flip_columns { self.columns - 1 - column } else { column },
            )
        };
        let map = Map::from_fn(self.rows, self.columns, |cell| floor.is_free(flip(cell))).ok()?;
        Some(Puzzle::builder(map).snake(snake.into_iter().map(flip)).apples([flip(apple)]))
    }

    fn floor(&self, free: bool) -> Option<Floor> {
        Some(Floor { bounds: Map::empty(self.rows, self.columns).ok()?, free: vec![free; self.rows * self.columns] })
    }

    fn any_cell(&self, rng: &mut ChaCha8Rng) -> Cell {
        (rng.random_range(0..self.rows), rng.random_range(0..self.columns))
    }

    /// A snake that wanders among the walls, or if it is too long for that, is laid first.
    fn roaming(&self, rng: &mut ChaCha8Rng) -> Option<(Floor, Vec<Cell>, Cell)> {
        let is_long = self.length > 16 && self.length > self.rows.min(self.columns);
        let style = if is_long { Style::for_attempt(self.attempt % Self::STYLES) } else { Style::Wander };
        let mut floor = self.walls(rng)?;
        let in_corner = self.apple_in_corner || style == Style::Fold || self.kind.is_largest();
        let apple = if in_corner { (0, 0) } else { self.any_cell(rng) };
        let first = match self.kind {
            Kind::Far | Kind::Sealed | Kind::Narrow => (self.rows - 1, self.columns - 1),
            _ if style == Style::Fold => floor.around(apple).next()?,
            Kind::Turn => *floor.around(apple).filter(|&cell| floor.is_free(cell)).collect::<Vec<_>>().choose(rng)?,
            _ => self.any_cell(rng),
        };

        let mut room =
            if style == Style::Wander || self.kind == Kind::Sealed { floor.clone() } else { self.floor(true)? };
        if !room.is_free(apple) || !room.is_free(first) || first == apple {
            return None;
        }
        room.set(apple, false);
        let mut snake = snake::lay(room, first, self.length, style, rng)?;
        if self.kind == Kind::Turn || self.kind != Kind::Far && rng.random_bool(0.5) {
            snake.reverse();
        }
        snake.iter().chain([&apple]).for_each(|&cell| floor.set(cell, true));
        Some((floor, snake, apple))
    }

    fn walls(&self, rng: &mut ChaCha8Rng) -> Option<Floor> {
        let mut floor = self.floor(true)?;
        match self.kind {
            Kind::Scattered => {
                let percent = rng.random_range(5..=30);
                floor.free.fill_with(|| !rng.random_ratio(percent, 100));
            }
            Kind::Maze | Kind::Turn if self.has_walls => return self.maze(rng),
            Kind::Sealed => floor
                .bounds
                .clone()
                .cells()
                .filter(|&(row, column)| row + column == 1)
                .for_each(|cell| floor.set(cell, false)),
            Kind::Narrow => return winding::narrow(floor, rng),
            _ => {}
        }
        Some(floor)
    }

    /// A spanning tree of the cells with even coordinates, then some gaps and rooms to turn round in.
    fn maze(&self, rng: &mut ChaCha8Rng) -> Option<Floor> {
        let mut floor = self.floor(false)?;
        let (row, column) = self.any_cell(rng);
        let mut passages = vec![[(row & !1, column & !1); 2]];
        while let Some([door, cell]) = passages.pop() {
            if !floor.is_free(cell) {
                floor.set(door, true);
                floor.set(cell, true);
                let mut steps = Direction::ALL;
                steps.shuffle(rng);
                let beside = |cell, step| floor.bounds.beside(cell, step, false);
                passages.extend(
                    steps
                        .into_iter()
                        .filter_map(|step| Some([beside(cell, step)?, beside(beside(cell, step)?, step)?])),
                );
            }
        }
        let cells = self.rows * self.columns;
        for _ in 0..rng.random_range(0..=2 + cells / 25) {
            floor.set(self.any_cell(rng), true);
        }
        for _ in 0..rng.random_range(0..=1 + cells / 150) {
            let ((top, left), [height, width]) =
                (self.any_cell(rng), [(); 2].map(|()| rng.random_range(2..=self.length.isqrt().min(6) + 1)));
            for row in top..self.rows.min(top + height) {
                (left..self.columns.min(left + width)).for_each(|column| floor.set((row, column), true));
            }
        }
        Some(floor)
    }

    /// The apple and the snake wind along every other row from the top, and the room is below them.
    fn pocket(&self, rng: &mut ChaCha8Rng) -> Option<(Floor, Vec<Cell>, Cell)> {
        let columns = self.columns;
        let snake: Vec<Cell> = (1..=self.length).rev().map(|step| to_and_fro(step, columns)).collect();
        let (head_row, door) = snake[0];
        let top = head_row / 2 * 2 + 2;
        let area = self.length * rng.random_range(105..=150) / 100 + 3;
        let width = (area.isqrt() + rng.random_range(0..=area.isqrt() / 2))
            .max(area.div_ceil(self.rows.checked_sub(top)?.max(1)))
            .min(columns);
        let left = rng.random_range(door.saturating_sub(width - 1)..=door.min(columns - width));
        if top >= self.rows {
            return None;
        }

        let (mut floor, percent) = (self.floor(false)?, rng.random_range(0..=16));
        for row in top..self.rows.min(top + area.div_ceil(width)) {
            (left..left + width).for_each(|column| floor.set((row, column), !rng.random_ratio(percent, 100)));
        }
        snake.iter().chain(&[(0, 0), (top - 1, door), (top, door)]).for_each(|&cell| floor.set(cell, true));
        Some((floor, snake, (0, 0)))
    }
}
