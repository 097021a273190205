//! The cells that are closed in each layer of the flood.

use std::array::from_fn;

use super::shape::{add, meet};
use crate::puzzle::{BODY, Index, Marks, TIMED, View};

/// The free cells that the body has left. It is moved on one layer at a time.
pub(super) struct Vacant<'a, const N: usize> {
    pub(super) cells: [u64; N],
    /// Head first, less the segments that are stacked on the last cell.
    segments: &'a [Index],
    girth: usize,
}

impl<'a, const N: usize> Vacant<'a, N> {
    #[inline]
    pub(super) fn new(puzzle: &View<'a>, marks: &Marks) -> Self {
        let (free, body) = (puzzle.map.small_free_bits(), marks.bits::<N, BODY>());
        let cells = from_fn(|i| free[i] & !body[i]);
        Self { cells, segments: crate::puzzle::unstacked(puzzle.snake), girth: puzzle.girth() as usize }
    }

    /// Lets the segment leave that is released at `time`.
    #[inline]
    pub(super) fn advance(&mut self, time: usize) {
        if let Some(&cell) = self.segments.get(self.girth.wrapping_sub(time)) {
            add(&mut self.cells, cell);
        }
    }
}

/// The timed cells that have not been seen to open. Only those that the flood comes to are looked up.
pub(super) struct Timed<'a, const N: usize> {
    cells: [u64; N],
    marks: &'a Marks,
    elapsed: u32,
}

impl<'a, const N: usize> Timed<'a, N> {
    /// `None` if there are none.
    #[inline]
    pub(super) fn new(puzzle: &View, marks: &'a Marks) -> Option<Self> {
        (!puzzle.opens.is_empty()).then(|| Self {
            cells: marks.bits::<N, TIMED>(),
            marks,
            elapsed: puzzle.opens.elapsed,
        })
    }

    /// The cells of `layer` that are open at `time`.
    #[inline]
    pub(super) fn admit(&mut self, layer: [u64; N], time: usize) -> [u64; N] {
        if !meet(&layer, &self.cells) {
            return layer;
        }
        let now = self.elapsed.saturating_add(time as u32);
        self.cells = from_fn(|word| {
            let (mut closed, mut met) = (self.cells[word], self.cells[word] & layer[word]);
            while met != 0 {
                let bit = met.trailing_zeros();
                closed ^= u64::from(self.marks.release(64 * word as Index + bit) <= now) << bit;
                met &= met - 1;
            }
            closed
        });
        from_fn(|i| layer[i] & !self.cells[i])
    }
}
