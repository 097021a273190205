//! A flood from the head, and a walk back through it.
//!
//! After t moves the flood holds every cell that the head could be on if it laid no trail. It waits for a closed cell by
//! stepping to and fro. The cells that it has not met before are layer t.
//!
//! **Why it is sound.** Move t of any real route ends in the flood, so no route is shorter than its first arrival at a
//! stop. A walk back from there through the layers enters no cell twice and none before its release time. So if that
//! gets to the head, it is a real route, and the shortest.
//!
//! There is no route if the flood dies out, or has met every cell next to those that it has met. Nor is there if it has
//! met too few: a route's first moves, up to as many as the girth, all end on different cells.

use std::hint::select_unpredictable;

use super::Finding;
use super::bitboard::{Bitboard, Edges, Rows};
use super::read::{Listed, Lists, MOVES_AHEAD, Timetable};
use crate::puzzle::{Index, SMALL_SIZE, unstacked};
use crate::solve::tuning::MAX_LAYERS;
use crate::{Cell, Direction};

/// The layers that there is room for at first. It is also enough for a [`Route`](crate::Route) to be copied in one piece.
const FIRST_LAYERS: usize = 32;
/// A vector is stored quickest within one cache line.
const CACHE_LINE: usize = 64;

#[derive(Default)]
pub(super) struct Flood {
    timetable: Timetable,
    layers: Vec<u8>,
    /// It starts with the route that was last found. There is room for a layer for each of these.
    pub(super) steps: Vec<Direction>,
}

/// Where a flood starts.
#[derive(Clone, Copy)]
pub(super) struct Start<V, const N: usize> {
    pub(super) free: Bitboard<V, N>,
    pub(super) body: Bitboard<V, N>,
    pub(super) stops: Bitboard<V, N>,
    /// Where the head is after the moves that are `made`, which are 0 or 1.
    pub(super) head: Cell,
    pub(super) made: usize,
}

impl Flood {
    #[inline(always)]
    pub(super) fn run<V: Rows, const N: usize, C: Listed>(
        &mut self,
        simd: V::Set,
        lists: &Lists<C>,
        start: &Start<V, N>,
        edges: Edges,
    ) -> Finding {
        loop {
            match self.run_in_room(simd, lists, start, edges) {
                Some(finding) => return finding,
                None if self.steps.len() >= MAX_LAYERS => {
                    return Finding::AtLeast((start.made + self.steps.len()) as u32);
                }
                None => self.make_room(),
            }
        }
    }

    #[cold]
    fn make_room(&mut self) {
        let layers = FIRST_LAYERS.max(2 * self.steps.len());
        self.steps.resize(layers, Direction::Up);
        self.layers.resize(layers * SMALL_SIZE / 8 + CACHE_LINE, 0);
    }

    /// `None` if there is no room for the next layer.
    #[inline(always)]
    fn run_in_room<V: Rows, const N: usize, C: Listed>(
        &mut self,
        simd: V::Set,
        lists: &Lists<C>,
        &Start { free, body, stops, head, made }: &Start<V, N>,
        edges: Edges,
    ) -> Option<Finding> {
        let (segments, girth, size) = (unstacked(lists.snake), lists.girth(), Bitboard::<V, N>::BYTES);
        let aligned = self.layers.as_ptr().addr().wrapping_neg() % CACHE_LINE;
        let layers = self.layers.get_mut(aligned..aligned + self.steps.len() * size)?;
        let (mut flood, mut met, mut vacant) = (Bitboard::alone(simd, head), Bitboard::empty(simd), free & !body);
        if made > 0 {
            (met, vacant) = (flood, vacant | lists.first_left(simd));
        }
        let (mut layer, mut steps) = (flood, 0);
        while !(flood & stops).any() {
            layer.store(layers.get_mut(steps * size..(steps + 1) * size)?);
            // The segment whose cell the next move may enter. Once the whole body has left, that is the head's again.
            if let Some(&leaving) = segments.get(girth.saturating_sub(made + steps + 1)) {
                vacant = vacant | Bitboard::alone(simd, leaving.cell(V::SIDE));
            }
            flood = flood.neighbours(simd, edges) & vacant;
            if !lists.opens.is_empty() {
                if steps % MOVES_AHEAD == 0 {
                    lists.lay_out::<V, N>(simd, (made + steps) as u32, &mut self.timetable);
                }
                flood = flood & !self.timetable.closed(simd, steps);
            }
            (layer, met, steps) = (flood & !met, met | flood, steps + 1);
            if !layer.any()
                && (!flood.any()
                    || met.count() < girth.min(made + steps)
                    || !(met.neighbours(simd, edges) & free & !met).any())
            {
                return Some(Finding::NoRoute);
            }
        }
        let is_route = walk_back::<V>(layers, (flood & stops).first(), edges, &mut self.steps[..steps]);
        Some(if is_route { Finding::Shortest((made + steps) as u32) } else { Finding::AtLeast((made + steps) as u32) })
    }
}

/// Fills in the moves to the `end`, from the last to the first, and says whether each came from the layer before.
///
/// Which way it goes is as good as random, so that is never left to a branch.
#[inline(always)]
fn walk_back<V: Rows>(layers: &[u8], end: Index, edges: Edges, steps: &mut [Direction]) -> bool {
    let size = V::SIDE * V::SIDE / 8;
    let (mut row, mut column) = (end as usize / V::SIDE, 1_u32 << (end as usize % V::SIDE));
    for (step, layer) in steps.iter_mut().zip(layers.chunks_exact(size)).rev() {
        let (mut left, mut right, mut above, mut below) = (column >> 1, column << 1, row.wrapping_sub(1), row + 1);
        if let Some(last) = edges.last_column {
            (left, right) = (left | (column & 1) << last, right | column >> last);
        }
        if let Some(last) = edges.last_row {
            (above, below) = (above.min(last), select_unpredictable(row == last, 0, below));
        }
        let cells_in =
            |row: usize, columns: u32| V::row(layer, row % V::SIDE) & select_unpredictable(row < V::SIDE, columns, 0);
        let (beside, from_above, from_below) =
            (V::row(layer, row % V::SIDE) & (left | right), cells_in(above, column), cells_in(below, column));
        if beside | from_above | from_below == 0 {
            return false;
        }
        let (upright, in_row) = (select_unpredictable(from_above == 0, below, above), beside & beside.wrapping_neg());
        let is_down_or_left = select_unpredictable(beside == 0, from_above, in_row & right) != 0;
        *step = Direction::from_bits(u32::from(beside != 0) + 2 * u32::from(is_down_or_left));
        (row, column) =
            (select_unpredictable(beside == 0, upright, row), select_unpredictable(beside == 0, column, in_row));
    }
    true
}
