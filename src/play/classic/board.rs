//! Converts between the user's cells and those of the player's one-way [streets](super::streets). The streets can be
//! laid in eight ways, by mirroring and transposing, and the player picks one that suits the snake's start.

use super::streets::{Index, Streets};
use crate::{Cell, Direction, Route};

#[derive(Debug)]
pub(super) struct Board {
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) streets: Streets,
    /// Its place among the [`layouts`](Self::layouts).
    pub(super) layout: usize,
    mirrors_rows: bool,
    mirrors_columns: bool,
    is_transposed: bool,
}

impl Board {
    pub(super) fn layouts(rows: usize, columns: usize) -> impl Iterator<Item = Self> {
        (0..8).map(move |bits| {
            let [mirrors_rows, mirrors_columns, is_transposed] = [1, 2, 4].map(|bit| bits & bit != 0);
            let streets = if is_transposed { Streets::new(columns, rows) } else { Streets::new(rows, columns) };
            Self { rows, columns, streets, layout: bits, mirrors_rows, mirrors_columns, is_transposed }
        })
    }

    pub(super) fn index(&self, cell: Cell) -> Index {
        self.streets.index(self.transposed(self.mirrored(cell)))
    }

    /// The user's cell for an index. If the leftover [corner](Self::corner) shares that index, this is the other cell.
    pub(super) fn cell(&self, index: Index) -> Cell {
        self.mirrored(self.transposed(self.streets.cell(index)))
    }

    /// The corner that the streets leave over if both sides are odd.
    pub(super) fn corner(&self) -> Option<Cell> {
        self.streets.corner().map(|corner| self.mirrored(self.transposed(corner)))
    }

    fn mirrored(&self, (row, column): Cell) -> Cell {
        (
            if self.mirrors_rows { self.rows - 1 - row } else { row },
            if self.mirrors_columns { self.columns - 1 - column } else { column },
        )
    }

    fn transposed(&self, (row, column): Cell) -> Cell {
        if self.is_transposed { (column, row) } else { (row, column) }
    }
}

pub(super) fn are_neighbours(one: Cell, other: Cell) -> bool {
    one.0.abs_diff(other.0) + one.1.abs_diff(other.1) == 1
}

/// The moves from the head through some cells.
pub(super) fn route_through(mut head: Cell, cells: impl IntoIterator<Item = Cell>) -> Route {
    let step_to = |cell: Cell| match std::mem::replace(&mut head, cell) {
        (row, _) if cell.0 < row => Direction::Up,
        (row, _) if cell.0 > row => Direction::Down,
        (_, column) if cell.1 < column => Direction::Left,
        _ => Direction::Right,
    };
    cells.into_iter().map(step_to).collect()
}
