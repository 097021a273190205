//! From lists of cells to bitboards. Each list is read once, where it lies, and a caller's own is checked on the way.
//!
//! A cell that is off the board but on the bitboard is like a wall there, and is refused with those that lie on one.

use fearless_simd::prelude::*;
use fearless_simd::{i32x16, u64x8};

use super::bitboard::{Bitboard, Rows};
use crate::puzzle::{BODY, Index, Rules, SmallMarks, TIMED, unstacked};
use crate::{Cell, MAX_RELEASE, Map};

/// A cell as some list has it.
pub(crate) trait Listed: Copy + PartialEq {
    /// Whether the list is a caller's own, which no one has checked.
    const IS_UNCHECKED: bool;

    /// On a map with `side` indices to a row.
    fn cell(self, side: usize) -> Cell;
}

impl Listed for Cell {
    const IS_UNCHECKED: bool = true;

    #[inline(always)]
    fn cell(self, _: usize) -> Cell {
        self
    }
}

impl Listed for Index {
    const IS_UNCHECKED: bool = false;

    #[inline(always)]
    fn cell(self, side: usize) -> Cell {
        (self as usize / side, self as usize % side)
    }
}

/// What the kernel reads of a puzzle. The map must be small.
pub(crate) struct Lists<'a, C> {
    pub(crate) map: &'a Map,
    pub(crate) rules: &'a Rules,
    pub(crate) snake: &'a [C],
    /// The cells of which the head must reach one.
    pub(crate) stops: &'a [C],
    pub(crate) opens: &'a [(C, u32)],
    /// The moves made since the release times in `opens` were set.
    pub(crate) elapsed: u32,
    /// A position has marked the cells of `snake` and `opens`, and that is quicker to read than they are.
    pub(crate) marks: Option<&'a SmallMarks>,
}

/// The timed cells are laid out for so many moves at a time, which is enough for most routes.
pub(super) const MOVES_AHEAD: usize = 16;

/// Room for a bitboard for each of those moves, and for two more.
#[repr(align(64))]
pub(super) struct Timetable([u8; (MOVES_AHEAD + 2) * 128]);

impl Default for Timetable {
    fn default() -> Self {
        Self([0; _])
    }
}

impl Timetable {
    /// The timed cells on which a move may not end. The move is counted from 0 at the first that was laid out.
    #[inline(always)]
    pub(super) fn closed<V: Rows, const N: usize>(&self, simd: V::Set, step: usize) -> Bitboard<V, N> {
        Bitboard::load(simd, &self.0[(step % MOVES_AHEAD + 2) * Bitboard::<V, N>::BYTES..])
    }
}

/// The items that a turn of a loop reads.
const RUN: usize = 4;

/// The lists as bitboards.
pub(super) struct Board<V, const N: usize> {
    pub(super) free: Bitboard<V, N>,
    /// The body and the timed cells.
    pub(super) closed: Bitboard<V, N>,
    /// It is left empty if there are marks, from which it can be read when it is needed.
    pub(super) body: Bitboard<V, N>,
}

impl<C: Listed> Lists<'_, C> {
    /// All but the stops, unless a list is not plainly valid.
    #[inline(always)]
    pub(super) fn read<V: Rows, const N: usize>(&self, simd: V::Set) -> Option<Board<V, N>> {
        let free = Bitboard::load(simd, self.map.free_bits());
        if let Some(marks) = self.marks() {
            return Some(Board {
                free,
                closed: Bitboard::marked(simd, marks, BODY | TIMED),
                body: Bitboard::empty(simd),
            });
        }
        let body = self.read_snake(simd)?;
        let closed = body | self.read_timed(simd)?;
        (!C::IS_UNCHECKED || !(closed & !free).any()).then_some(Board { free, closed, body })
    }

    /// A caller's own lists have none, and the compiler can see that.
    #[inline(always)]
    pub(super) fn marks(&self) -> Option<&SmallMarks> {
        self.marks.filter(|_| !C::IS_UNCHECKED)
    }

    #[inline(always)]
    pub(super) fn girth(&self) -> usize {
        self.rules.girth(self.snake.len() as u32) as usize
    }

    /// The cell that the tail leaves on the first move, if it does.
    #[inline(always)]
    pub(super) fn first_left<V: Rows, const N: usize>(&self, simd: V::Set) -> Bitboard<V, N> {
        match unstacked(self.snake).get(self.girth() - 1) {
            Some(segment) => Bitboard::alone(simd, segment.cell(V::SIDE)),
            None => Bitboard::empty(simd),
        }
    }

    /// The cells on which the first move may not end.
    #[inline(always)]
    pub(super) fn closed_at_first<V: Rows, const N: usize>(
        &self,
        simd: V::Set,
        body: Bitboard<V, N>,
    ) -> Bitboard<V, N> {
        let mut closed = body & !self.first_left(simd);
        for &(cell, release) in self.opens {
            if release.saturating_sub(self.elapsed) > 1 {
                closed = closed | Bitboard::alone(simd, cell.cell(V::SIDE));
            }
        }
        closed
    }

    /// The cells of the body, unless it is no snake. It may still lie on a wall.
    #[inline(always)]
    fn read_snake<V: Rows, const N: usize>(&self, simd: V::Set) -> Option<Bitboard<V, N>> {
        let snake = unstacked(self.snake);
        let head = snake.first()?.cell(V::SIDE);
        let (mut body, mut places) = (Bitboard::alone(simd, head), head.0 | head.1);
        // The rows and columns between neighbouring segments, less 1 for each pair.
        let mut excess = 0;
        if let Some(last) = snake.len().checked_sub(RUN + 1) {
            let (mut all_places, mut gaps, mut start) = (u64x8::splat(simd, 0), i32x16::splat(simd, 0), 0);
            loop {
                // The last run may overlap the one before, since it does no harm to read a segment twice.
                let run = &snake[start.min(last)..][..=RUN];
                for segment in &run[1..] {
                    body = body | Bitboard::alone(simd, segment.cell(V::SIDE));
                }
                let (earlier, later) = (numbers::<V, C>(simd, run), numbers::<V, C>(simd, &run[1..]));
                all_places |= later;
                gaps += (earlier.bitcast::<i32x16<_>>() - later.bitcast::<i32x16<_>>()).abs();
                start += RUN;
                if start >= last + RUN {
                    break;
                }
            }
            places |= usize::from(all_places.simd_ge(V::SIDE as u64).any_true()) * V::SIDE;
            excess = (gaps.reduce_sum().cast_unsigned() as usize).wrapping_sub(start);
        } else {
            for pair in snake.windows(2) {
                let [earlier, later] = [pair[0].cell(V::SIDE), pair[1].cell(V::SIDE)];
                (body, places) = (body | Bitboard::alone(simd, later), places | later.0 | later.1);
                excess |= earlier.0.abs_diff(later.0).wrapping_add(earlier.1.abs_diff(later.1)) ^ 1;
            }
        }
        // A cell that is named twice shows in the count. So no gap is 0, and with no excess each is 1.
        let is_snake =
            || places < V::SIDE && body.count() == snake.len() && (excess == 0 || self.is_joined_by_edges(snake));
        (!C::IS_UNCHECKED || is_snake()).then_some(body)
    }

    #[cold]
    fn is_joined_by_edges(&self, snake: &[C]) -> bool {
        let cell = |segment: C| Some(segment.cell(self.map.stride())).filter(|&cell| self.map.contains(cell));
        let gap = |pair: &[C]| Some(self.map.distance(cell(pair[0])?, cell(pair[1])?, self.rules.wrap));
        snake.windows(2).all(|pair| gap(pair) == Some(1))
    }

    /// The stops, and one that is the fewest rows and columns from the `head`, unless one is off the bitboard.
    #[inline(always)]
    pub(super) fn read_stops<V: Rows, const N: usize>(
        &self,
        simd: V::Set,
        head: Cell,
    ) -> Option<(Bitboard<V, N>, Cell)> {
        let (mut stops, mut places, mut nearest) = (Bitboard::empty(simd), 0, usize::MAX);
        for &stop in self.stops {
            let (row, column) = stop.cell(V::SIDE);
            (stops, places) = (stops | Bitboard::alone(simd, (row, column)), places | row | column);
            // The distance goes above the row and the column, so that the least number is the nearest stop.
            let gap = |one: usize, other: usize| (one.wrapping_sub(other) as u32).cast_signed().unsigned_abs() as usize;
            nearest = nearest.min(gap(row, head.0).wrapping_add(gap(column, head.1)) << 16 | row << 8 | column);
        }
        (!C::IS_UNCHECKED || places < V::SIDE).then_some((stops, ((nearest >> 8) % V::SIDE, nearest % V::SIDE)))
    }

    /// All the timed cells, unless one is off the bitboard or may open too late.
    #[inline(always)]
    fn read_timed<V: Rows, const N: usize>(&self, simd: V::Set) -> Option<Bitboard<V, N>> {
        let (mut timed, mut places, mut releases) = (Bitboard::empty(simd), 0, 0);
        let mut read = |run: &[(C, u32)]| {
            for &(cell, release) in run {
                let cell = cell.cell(V::SIDE);
                (timed, places, releases) =
                    (timed | Bitboard::alone(simd, cell), places | cell.0 | cell.1, releases | release);
            }
        };
        match self.opens.len().checked_sub(RUN) {
            Some(last) => {
                let mut start = 0;
                while start < last + RUN {
                    read(&self.opens[start.min(last)..][..RUN]);
                    start += RUN;
                }
            }
            None => read(self.opens),
        }
        (!C::IS_UNCHECKED || places < V::SIDE && releases <= MAX_RELEASE).then_some(timed)
    }

    /// Lays the timed cells out for the moves after the first `made`.
    #[inline(always)]
    pub(super) fn lay_out<V: Rows, const N: usize>(&self, simd: V::Set, made: u32, table: &mut Timetable) {
        let (size, bytes, mut closed) = (Bitboard::<V, N>::BYTES, &mut table.0, Bitboard::<V, N>::empty(simd));
        for release in 2..MOVES_AHEAD + 2 {
            closed.store(&mut bytes[release * size..]);
        }
        // First each cell goes into the bitboard for its release time, with all the late ones in the last.
        for &(cell, release) in self.opens {
            let release = release.saturating_sub(self.elapsed.saturating_add(made)) as usize;
            let bytes = &mut bytes[release.min(MOVES_AHEAD + 1) * size..];
            (Bitboard::<V, N>::load(simd, bytes) | Bitboard::alone(simd, cell.cell(V::SIDE))).store(bytes);
        }
        // Then each bitboard takes in all the later ones.
        for release in (2..MOVES_AHEAD + 2).rev() {
            closed = closed | Bitboard::load(simd, &bytes[release * size..]);
            closed.store(&mut bytes[release * size..]);
        }
    }
}

/// The rows and columns of a run of cells. For a caller's list this compiles to one load.
#[inline(always)]
fn numbers<V: Rows, C: Listed>(simd: V::Set, run: &[C]) -> u64x8<V::Set> {
    let mut numbers = [0; 2 * RUN];
    for at in 0..RUN {
        let (row, column) = run[at].cell(V::SIDE);
        (numbers[2 * at], numbers[2 * at + 1]) = (row as u64, column as u64);
    }
    u64x8::from_slice(simd, &numbers)
}
