//! The estimate that steers a flood: distance with no walls.
//!
//! **Why it is sound.** A move changes one coordinate by one, so it brings the head at most one step
//! nearer to any rectangle. Each target lies in one of the rectangles.

use crate::puzzle::{Index, View};
use crate::solve::tuning::MAX_RECTANGLES;

/// The first and last row, and the first and last column.
type Rectangle = [[u32; 2]; 2];

pub(crate) struct Heuristic {
    first: Rectangle,
    others: Vec<Rectangle>,
    shift: u32,
    /// The way round each axis; too long to matter if the board does not wrap.
    laps: [u32; 2],
}

impl Heuristic {
    /// With no targets, every distance is 0.
    pub(crate) fn new(puzzle: &View, targets: &[Index]) -> Self {
        let map = puzzle.map;
        let around = |targets: &[Index]| {
            targets.iter().map(|&target| map.cell(target)).fold([[u32::MAX, 0]; 2], |[rows, columns], (row, column)| {
                [(rows, row as u32), (columns, column as u32)].map(|([first, last], at)| [first.min(at), last.max(at)])
            })
        };
        let mut rectangles = targets.chunks(if targets.len() > MAX_RECTANGLES { targets.len() } else { 1 }).map(around);
        let first = rectangles.next().unwrap_or([map.rows(), map.columns()].map(|side| [0, side as u32 - 1]));
        let laps = [map.rows(), map.columns()].map(|side| if puzzle.rules.wrap { side as u32 } else { 1 << 30 });
        Self { first, others: rectangles.collect(), shift: map.stride().ilog2(), laps }
    }

    #[inline]
    pub(crate) fn distance(&self, cell: Index) -> u32 {
        let along = |at: u32, [first, last]: [u32; 2], lap: u32| {
            let direct = first.saturating_sub(at) + at.saturating_sub(last);
            direct.min(lap - (last - first) - direct)
        };
        let (row, column) = (cell >> self.shift, cell & ((1 << self.shift) - 1));
        let to = |&[rows, columns]: &Rectangle| along(row, rows, self.laps[0]) + along(column, columns, self.laps[1]);
        self.others.iter().map(to).fold(to(&self.first), u32::min)
    }
}
