//! The one-way streets that the player keeps to. They are those of the "cell" agents in twanvl/snake.
//!
//! ```text
//!   v < v < v <      Even rows run left and odd rows right. Even columns run down and odd columns up.
//!   > ^ > ^ > ^      So each aligned 2 × 2 *block* is a ring, as drawn. The squares between four blocks
//!   v < v < v <      are rings too, the *junctions*, and the whole border counts as one more junction.
//!   > ^ > ^ > ^
//! ```
//!
//! Each cell is on one block and one junction. Between two blocks lies a *gate*, and between the gate's ends two
//! junctions. A cell has one exit that stays in its block, and at most one that crosses a gate. If it has both,
//! the first runs along that same gate, from one of its junctions to the other.
//!
//! An odd last row or column is added to the blocks beside it, as a detour with no other exit. If both are odd, the
//! last corner is left over. It is the *twin* of the cell diagonally next to it: the snake may pass through either.

use crate::Cell;

/// The number of a cell or of a ring, so that one table can hold both. Cells come first, row by row.
pub(super) type Index = u32;

/// A move along a street.
#[derive(Clone, Copy, Debug)]
pub(super) struct Exit {
    pub(super) to: Index,
    /// The ring that the move enters, and the cell before `to` on that ring, which is across the gate.
    pub(super) ring: Index,
    pub(super) across: Index,
}

/// The streets at one cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Crossing {
    /// The exit that stays in the block, and the one through the gate, which may lead [nowhere](Streets::nowhere).
    pub(super) exits: [Exit; 2],
    /// The block and the junction that the cell is on.
    pub(super) rings: [Index; 2],
    pub(super) row: u16,
    pub(super) column: u16,
}

#[derive(Debug)]
pub(super) struct Streets {
    pub(super) rows: usize,
    pub(super) columns: usize,
    crossings: Vec<Crossing>,
    /// For each cell, the cells whose first and second exits lead to it.
    entries: Vec<[Index; 2]>,
}

impl Streets {
    pub(super) fn new(rows: usize, columns: usize) -> Self {
        let mut streets = Self { rows, columns, crossings: Vec::new(), entries: Vec::new() };
        let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
        streets.crossings = cells.map(|cell| streets.lay_crossing(cell)).collect();
        let (nowhere, mut entries) = (streets.nowhere(), vec![[streets.nowhere(); 2]; rows * columns]);
        for (from, crossing) in (0..).zip(&streets.crossings) {
            for (kind, exit) in crossing.exits.iter().enumerate().filter(|(_, exit)| exit.to != nowhere) {
                entries[exit.to as usize][kind] = from;
            }
        }
        Self { entries, ..streets }
    }

    #[inline(always)]
    pub(super) fn at(&self, cell: Index) -> &Crossing {
        &self.crossings[cell as usize]
    }

    /// Each cell that has an exit to this one, with that exit.
    #[inline]
    pub(super) fn entries(&self, cell: Index) -> impl Iterator<Item = (Index, Exit)> {
        let entries = self.entries[cell as usize].into_iter().enumerate();
        entries.filter_map(|(kind, from)| Some((from, self.crossings.get(from as usize)?.exits[kind])))
    }

    /// The cells beside one, whichever way the streets run.
    pub(super) fn neighbours(&self, cell: Index) -> impl Iterator<Item = Index> {
        let (row, column) = self.cell(cell);
        let cells =
            [(row.wrapping_sub(1), column), (row, column + 1), (row + 1, column), (row, column.wrapping_sub(1))];
        let is_street = |&cell: &Cell| cell.0 < self.rows && cell.1 < self.columns && Some(cell) != self.corner();
        cells.into_iter().filter(is_street).map(|cell| self.index(cell))
    }

    /// A cell's index. The corner that is left over has the same index as its twin.
    pub(super) fn index(&self, cell: Cell) -> Index {
        let (row, column) = if Some(cell) == self.corner() { (cell.0 - 1, cell.1 - 1) } else { cell };
        (row * self.columns + column) as Index
    }

    pub(super) fn cell(&self, index: Index) -> Cell {
        (self.at(index).row.into(), self.at(index).column.into())
    }

    /// The corner that is left over if both sides are odd.
    pub(super) fn corner(&self) -> Option<Cell> {
        (self.rows % 2 == 1 && self.columns % 2 == 1).then(|| (self.rows - 1, self.columns - 1))
    }

    /// The index that stands for that corner and for its twin, or else [`nowhere`](Self::nowhere).
    #[inline]
    pub(super) fn twin(&self) -> Index {
        self.corner().map_or(self.nowhere(), |corner| self.index(corner))
    }

    /// The cells on the longest cycle: all of them, or all but one if both sides are odd.
    pub(super) fn area(&self) -> u32 {
        (self.rows * self.columns) as u32 & !1
    }

    /// Where a missing exit leads. All cells have lesser indices.
    #[inline]
    pub(super) fn nowhere(&self) -> Index {
        (self.rows * self.columns) as Index
    }

    /// The ring of a move that enters none. No cell is on it.
    fn no_ring(&self) -> Index {
        self.nowhere() + 1
    }

    fn border(&self) -> Index {
        self.nowhere() + 2
    }

    /// A ring is numbered after the first cell of its square.
    fn square(&self, first: Cell) -> Index {
        self.border() + 1 + self.index(first)
    }

    /// One more than the greatest index.
    pub(super) fn indices(&self) -> usize {
        (self.border() + 1 + self.nowhere()) as usize
    }

    /// The sides without an odd last row or column.
    pub(super) fn even_sides(&self) -> (usize, usize) {
        (self.rows & !1, self.columns & !1)
    }

    fn lay_crossing(&self, cell: Cell) -> Crossing {
        let gateless = |to| Exit { to, ring: self.no_ring(), across: self.nowhere() };
        let within = self.next_in_block(cell);
        let exits = match self.through_gate(cell) {
            _ if Some(cell) == self.corner() => [gateless(self.nowhere()); 2],
            None => [gateless(self.index(within)), gateless(self.nowhere())],
            Some(through) => {
                let across = self.index((within.0 + through.0 - cell.0, within.1 + through.1 - cell.1));
                [(within, self.junction(within)), (through, self.block(through))].map(|(to, ring)| Exit {
                    to: self.index(to),
                    ring,
                    across,
                })
            }
        };
        Crossing { exits, rings: [self.block(cell), self.junction(cell)], row: cell.0 as u16, column: cell.1 as u16 }
    }

    fn next_in_block(&self, (row, column): Cell) -> Cell {
        let (rows, columns) = self.even_sides();
        let [up, right, down, left] =
            [(row.wrapping_sub(1), column), (row, column + 1), (row + 1, column), (row, column.wrapping_sub(1))];
        match (row % 2, column % 2) {
            (_, 0) if row == rows => right,
            (_, _) if row == rows => up,
            (0, _) if column == columns => left,
            (_, _) if column == columns => up,
            (1, 0) if row + 2 == self.rows && rows < self.rows => down,
            (1, 1) if column + 2 == self.columns && columns < self.columns => right,
            (0, 0) => down,
            (1, 0) => right,
            (1, _) => up,
            (_, _) => left,
        }
    }

    fn through_gate(&self, (row, column): Cell) -> Option<Cell> {
        let to = match (row % 2, column % 2) {
            (0, 0) => (row, column.checked_sub(1)?),
            (1, 0) => (row + 1, column),
            (1, _) => (row, column + 1),
            (_, _) => (row.checked_sub(1)?, column),
        };
        let (rows, columns) = self.even_sides();
        (row.max(to.0) < rows && column.max(to.1) < columns).then_some(to)
    }

    fn block(&self, (row, column): Cell) -> Index {
        let (rows, columns) = self.even_sides();
        self.square((row.min(rows - 1) & !1, column.min(columns - 1) & !1))
    }

    fn junction(&self, (row, column): Cell) -> Index {
        let (rows, columns) = self.even_sides();
        let is_inside = (1..rows - 1).contains(&row) && (1..columns - 1).contains(&column);
        if is_inside { self.square(((row - 1) | 1, (column - 1) | 1)) } else { self.border() }
    }
}
