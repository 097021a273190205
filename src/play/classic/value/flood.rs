//! Estimates how far the next apple will be, by a flood from the head along the [streets](crate::play::classic::streets). The
//! flood may wait for the body to leave a cell.
//!
//! It works on bits. There is one *plane* for each corner of a 2 × 2 block, and each has a word for a row of blocks. A
//! move within a block goes from one plane to the next, and a move to another block also shifts by a bit or by a word.
//! An odd last row or column is left out.

use std::array::from_fn;

use num_traits::PrimInt;

use crate::play::classic::streets::{Index, Streets};
use crate::play::classic::trail::{Stamp, Trail};

const TOP_LEFT: usize = 0;
const TOP_RIGHT: usize = 1;
const BOTTOM_LEFT: usize = 2;
const BOTTOM_RIGHT: usize = 3;
/// A step of the flood takes as long as a tick for this many bytes of the planes.
const BYTES_PER_TICK: usize = 128;

/// The mean and standard deviation of the moves to the cells that were asked for, and the work that the flood took.
#[derive(Clone, Copy, Default)]
pub(in crate::play::classic) struct Reach {
    pub(in crate::play::classic) mean: f32,
    pub(in crate::play::classic) deviation: f32,
    pub(in crate::play::classic) ticks: u64,
}

pub(in crate::play::classic) trait Flood {
    /// Floods from the trail's end, once the stamps up to `gone` have left, to `only` one cell or to all free ones.
    fn run(&self, trail: &Trail, gone: Stamp, only: Option<Index>) -> Reach;
}

/// A flood for the routes of a trail that is at its start, with words as small as its board allows.
pub(in crate::play::classic) fn prepare(trail: &Trail) -> Box<dyn Flood> {
    match trail.streets.rows.max(trail.streets.columns) / 2 {
        ..16 => Box::new(Planes::<u16, 16>::free_cells(trail)),
        16..32 => Box::new(Planes::<u32, 32>::free_cells(trail)),
        32..64 => Box::new(Planes::<u64, 64>::free_cells(trail)),
        _ => Box::new(Planes::<u128, 129>::free_cells(trail)),
    }
}

/// A set of cells. The last row of each plane is empty, so a plane can be read one row up or down without a test.
#[derive(Clone, Copy)]
struct Planes<Word, const ROWS: usize>([[Word; ROWS]; 4]);

impl<Word: PrimInt, const ROWS: usize> Planes<Word, ROWS> {
    fn empty() -> Self {
        Self([[Word::zero(); ROWS]; 4])
    }

    fn free_cells(trail: &Trail) -> Self {
        let (mut planes, (rows, columns)) = (Self::empty(), trail.streets.even_sides());
        for plane in &mut planes.0 {
            plane[..rows / 2].fill(Word::max_value() >> (8 * size_of::<Word>() - columns / 2));
        }
        for step in &trail.steps()[1..] {
            planes.set(trail.streets, step.cell, false);
        }
        planes
    }

    /// Sets or clears a cell's bit. Returns false for a cell of an odd last row or column, which has none.
    #[inline(always)]
    fn set(&mut self, streets: &Streets, cell: Index, is_on: bool) -> bool {
        let ((row, column), (rows, columns)) = (streets.cell(cell), streets.even_sides());
        let is_inside = row < rows && column < columns;
        if is_inside {
            let (word, bit) = (&mut self.0[row % 2 * 2 + column % 2][row / 2 % ROWS], Word::one() << (column / 2));
            *word = if is_on { *word | bit } else { *word & !bit };
        }
        is_inside
    }

    /// Adds the open cells of one colour that are a move away. A snake can come to a cell only on every other move.
    #[inline(always)]
    fn spread(&mut self, open: &Self, to_top_left: bool) {
        let words_from = |start: usize| -> [Word; ROWS] { from_fn(|row| self.0.as_flattened()[start + row]) };
        let plane = |plane: usize| words_from(plane * ROWS);
        let entries = if to_top_left {
            [
                (TOP_LEFT, plane(TOP_RIGHT), words_from(BOTTOM_LEFT * ROWS - 1)),
                (BOTTOM_RIGHT, plane(BOTTOM_LEFT), words_from(TOP_RIGHT * ROWS + 1)),
            ]
        } else {
            [
                (TOP_RIGHT, plane(BOTTOM_RIGHT), from_fn(|row| self.0[TOP_LEFT][row] >> 1)),
                (BOTTOM_LEFT, plane(TOP_LEFT), from_fn(|row| self.0[BOTTOM_RIGHT][row] << 1)),
            ]
        };
        self.enter(open, &entries[0]);
        self.enter(open, &entries[1]);
    }

    #[inline(always)]
    fn enter(&mut self, open: &Self, &(plane, ref within, ref through): &(usize, [Word; ROWS], [Word; ROWS])) {
        self.0[plane] = from_fn(|row| self.0[plane][row] | open.0[plane][row] & (within[row] | through[row]));
    }

    /// How many cells of one colour are not in `other`.
    #[inline(always)]
    fn count_outside(&self, other: &Self, of_top_left: bool) -> u32 {
        let [one, two] = if of_top_left { [TOP_LEFT, BOTTOM_RIGHT] } else { [TOP_RIGHT, BOTTOM_LEFT] };
        let outside = |plane: usize, row: usize| (self.0[plane][row] & !other.0[plane][row]).count_ones() as u16;
        (0..ROWS).map(|row| outside(one, row) + outside(two, row)).sum::<u16>().into()
    }
}

impl<Word: PrimInt, const ROWS: usize> Flood for Planes<Word, ROWS> {
    fn run(&self, trail: &Trail, gone: Stamp, only: Option<Index>) -> Reach {
        let (streets, steps, mut open) = (trail.streets, trail.steps(), *self);
        for step in &steps[1..=gone.min(trail.length) as usize] {
            open.set(streets, step.cell, true);
        }
        for step in &steps[gone.max(trail.length) as usize + 1..] {
            open.set(streets, step.cell, false);
        }
        let (mut wanted, mut reached, mut head) = (open, Self::empty(), trail.head());
        if let Some(cell) = only {
            wanted = Self::empty();
            wanted.set(streets, cell, true);
        }
        while !reached.set(streets, head, true) {
            head = streets.at(head).exits[0].to;
        }

        let mut left = [false, true].map(|colour| wanted.count_outside(&reached, colour));
        let (cells, free) = (left[0] + left[1], streets.area() - (trail.now() - gone));
        let mut colour = (streets.at(head).row + streets.at(head).column) % 2 == 1;
        let (mut leaving, mut moves, mut sum, mut squares) = (steps[gone as usize + 1..].iter(), 0, 0, 0);
        // The fallback reaches any cell in as many moves as there are free ones.
        while left != [0, 0] && moves < u64::from(free) {
            moves += 1;
            sum += u64::from(left[0] + left[1]);
            squares += u64::from(left[0] + left[1]) * (2 * moves - 1);
            if colour {
                reached.spread(&open, true);
                left[1] = wanted.count_outside(&reached, true);
            } else {
                reached.spread(&open, false);
                left[0] = wanted.count_outside(&reached, false);
            }
            colour = !colour;
            if let Some(step) = leaving.next() {
                open.set(streets, step.cell, true);
            }
        }
        let [mean, mean_square] = [sum, squares].map(|total| total as f32 / cells.max(1) as f32);
        let deviation = (mean_square - mean * mean).max(0.0).sqrt();
        Reach { mean, deviation, ticks: moves * (size_of::<Self>() / BYTES_PER_TICK) as u64 }
    }
}
