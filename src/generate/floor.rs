//! The walls of a board that is being drawn.

use crate::{Cell, Direction, Map};

/// Which cells are free.
#[derive(Clone)]
pub(super) struct Floor {
    pub(super) bounds: Map,
    pub(super) free: Vec<bool>,
}

impl Floor {
    pub(super) fn is_free(&self, (row, column): Cell) -> bool {
        self.free[row * self.bounds.columns() + column]
    }

    pub(super) fn set(&mut self, (row, column): Cell, free: bool) {
        self.free[row * self.bounds.columns() + column] = free;
    }

    pub(super) fn around(&self, cell: Cell) -> impl Iterator<Item = Cell> + '_ {
        Direction::ALL.into_iter().filter_map(move |step| self.bounds.beside(cell, step, false))
    }
}
