//! The walls of a board.

use std::fmt;
use std::sync::Arc;

use super::layout::{FREE, Layout, WALL};
use super::{Cell, Direction, Index, MAX_CELLS, PuzzleError};

/// Stands for any cell off the map, until a check refuses it.
pub(super) const OFF_BOARD: Index = Index::MAX;

/// A grid of walls and free cells. Clones share one copy, so many puzzles can use one large map.
///
/// ```
/// use snakepath::Map;
///
/// let map = Map::from_rows(&["..#", "..."])?;
/// assert_eq!((map.rows(), map.columns()), (2, 3));
/// assert!(!map.is_free((0, 2)));
/// # Ok::<(), snakepath::PuzzleError>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Map(Arc<Layout>);

impl Map {
    /// A map with no walls.
    ///
    /// # Errors
    /// If a side is 0, or there are more than [`MAX_CELLS`] cells.
    pub fn empty(rows: usize, columns: usize) -> Result<Self, PuzzleError> {
        Self::from_fn(rows, columns, |_| true)
    }

    /// A map whose free cells are those for which `is_free` is true.
    ///
    /// # Errors
    /// If a side is 0, or there are more than [`MAX_CELLS`] cells.
    pub fn from_fn(rows: usize, columns: usize, mut is_free: impl FnMut(Cell) -> bool) -> Result<Self, PuzzleError> {
        Self::check_size(rows, columns)?;
        let layout = Layout::draw(rows, columns, |row, symbols| {
            for (column, symbol) in symbols.iter_mut().enumerate() {
                *symbol = if is_free((row, column)) { FREE } else { WALL };
            }
        });
        Ok(Self(Arc::new(layout.unwrap_or_else(|| unreachable!("each cell is free or a wall")))))
    }

    /// A map drawn with `.` for a free cell and `#` for a wall.
    ///
    /// # Errors
    /// If rows differ in length or hold anything else, or the size is out of range.
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self, PuzzleError> {
        let columns = rows.first().map_or(0, |row| row.as_ref().chars().count());
        Self::check_size(rows.len(), columns)?;
        let layout = Layout::draw(rows.len(), columns, |row, symbols| {
            let text = rows[row].as_ref().as_bytes();
            if text.len() == symbols.len() {
                symbols.copy_from_slice(text);
            }
        });
        layout.map(|layout| Self(Arc::new(layout))).ok_or_else(|| first_fault(rows, columns))
    }

    /// Refuses a size before anything of that size is allocated.
    #[doc(hidden)]
    pub fn check_size(rows: usize, columns: usize) -> Result<(), PuzzleError> {
        match rows.saturating_mul(columns) {
            0 => Err(PuzzleError::NoCells),
            1..=MAX_CELLS => Ok(()),
            _ => Err(PuzzleError::TooLarge { rows, columns }),
        }
    }

    /// The number of rows.
    #[must_use]
    #[inline]
    pub fn rows(&self) -> usize {
        self.0.rows
    }

    /// The number of columns.
    #[must_use]
    #[inline]
    pub fn columns(&self) -> usize {
        self.0.columns
    }

    /// Whether the cell is on the map and is no wall.
    #[must_use]
    #[inline]
    pub fn is_free(&self, cell: Cell) -> bool {
        self.contains(cell) && self.is_free_at(self.index(cell))
    }

    #[inline]
    pub(crate) fn is_free_at(&self, index: Index) -> bool {
        self.0.free.get(index as usize / 64).is_some_and(|word| word >> (index % 64) & 1 == 1)
    }

    /// Whether one is a clone of the other.
    #[inline]
    pub(crate) fn is_shared_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// One more than the largest index.
    #[inline]
    pub(crate) fn size(&self) -> usize {
        self.0.exits.len()
    }

    #[inline]
    pub(crate) fn has_walls(&self) -> bool {
        self.0.has_walls
    }

    /// How many cells are no wall.
    #[inline]
    #[doc(hidden)]
    pub fn free_cells(&self) -> usize {
        self.0.free_cells
    }

    /// Turns cells into indices, or [`OFF_BOARD`]. It holds the size, so a loop need not look that up again.
    #[inline]
    pub(super) fn indexer(&self) -> impl Fn(Cell) -> Index + use<> {
        let (rows, columns, stride) = (self.rows(), self.columns(), self.stride());
        move |(row, column)| {
            if row >= rows {
                // Two failures that look alike are compiled to one test, which is longer than two branches.
                rarely(std::hint::black_box(OFF_BOARD))
            } else if column >= columns {
                rarely(OFF_BOARD)
            } else {
                (row * stride + column) as Index
            }
        }
    }

    #[inline]
    #[doc(hidden)]
    pub fn contains(&self, (row, column): Cell) -> bool {
        row < self.rows() && column < self.columns()
    }

    /// Whether the kernel takes it.
    #[inline]
    pub(crate) fn is_small(&self) -> bool {
        self.0.is_small
    }

    #[inline]
    #[doc(hidden)]
    pub fn index(&self, (row, column): Cell) -> Index {
        (row << self.0.shift | column) as Index
    }

    #[inline]
    #[doc(hidden)]
    pub fn cell(&self, index: Index) -> Cell {
        (index as usize >> self.0.shift, index as usize & (self.stride() - 1))
    }

    /// The difference between the indices of a cell and the one below it.
    #[inline]
    pub(crate) fn stride(&self) -> usize {
        self.0.stride
    }

    /// A bit for each index of a small map, set if that cell is free.
    #[inline]
    pub(crate) fn free_bits(&self) -> &[u8] {
        &self.0.small_free.0
    }

    #[inline]
    pub(super) fn exits(&self) -> (&[u8], &[u32; 8]) {
        (&self.0.exits, &self.0.offsets)
    }

    /// Every cell, walls too, row by row.
    #[doc(hidden)]
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let columns = self.columns();
        (0..self.rows()).flat_map(move |row| (0..columns).map(move |column| (row, column)))
    }

    /// The other cell that a move leads to, wall or not.
    #[doc(hidden)]
    pub fn beside(&self, (row, column): Cell, direction: Direction, wrap: bool) -> Option<Cell> {
        let back = |at: usize, side: usize| at.checked_sub(1).or(wrap.then_some(side - 1));
        let forth = |at: usize, side: usize| if at + 1 < side { Some(at + 1) } else { wrap.then_some(0) };
        let next = match direction {
            Direction::Up => (back(row, self.rows())?, column),
            Direction::Right => (row, forth(column, self.columns())?),
            Direction::Down => (forth(row, self.rows())?, column),
            Direction::Left => (row, back(column, self.columns())?),
        };
        (next != (row, column)).then_some(next)
    }

    /// The fewest moves between two cells if there were no walls.
    #[inline]
    #[doc(hidden)]
    pub fn distance(&self, a: Cell, b: Cell, wrap: bool) -> usize {
        let along = |gap: usize, side: usize| if wrap { gap.min(side - gap) } else { gap };
        along(a.0.abs_diff(b.0), self.rows()) + along(a.1.abs_diff(b.1), self.columns())
    }

    /// The map as [`from_rows`](Self::from_rows) takes it.
    #[must_use]
    pub fn to_rows(&self) -> Vec<String> {
        let row = |row| (0..self.columns()).map(|column| if self.is_free((row, column)) { '.' } else { '#' }).collect();
        (0..self.rows()).map(row).collect()
    }
}

/// Returns `value`, and makes the compiler branch round the case that leads here instead of computing it.
#[cold]
#[inline]
pub(super) fn rarely<T>(value: T) -> T {
    value
}

/// What is wrong with rows that are no map.
#[cold]
fn first_fault(rows: &[impl AsRef<str>], columns: usize) -> PuzzleError {
    let fault = rows.iter().map(AsRef::as_ref).enumerate().find_map(|(row, text)| {
        match text.chars().enumerate().find(|&(_, c)| c != '.' && c != '#') {
            Some((column, found)) => Some(PuzzleError::UnknownCell { cell: (row, column), found }),
            None if text.len() != columns => Some(PuzzleError::UnevenRow { row, found: text.len(), expected: columns }),
            None => None,
        }
    });
    fault.expect("the rows have been found to have a fault")
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.to_rows()).finish()
    }
}
