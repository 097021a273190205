//! How far a head is from the stops, if only walls are in its way and it never turns straight back.
//!
//! **Why it is sound.** A snake with a girth of 3 or more cannot turn straight back, so each of its routes is such a
//! walk. A shorter one can, and for it that move counts too.

use super::bitboard::{Bitboard, Edges, Rows};
use super::read::{Listed, Lists};
use crate::puzzle::Index;

/// A flood backwards from the stops. For each number of moves from 1 and each direction, it has a bitboard of the cells
/// from which a walk that starts that way can reach a stop in no more moves.
#[derive(Default)]
pub(crate) struct Reach {
    bytes: Vec<u8>,
    /// The bytes in a bitboard.
    size: usize,
    /// The moves after which the flood gains nothing.
    layers: u32,
}

impl Reach {
    #[inline(always)]
    pub(super) fn flood<V: Rows, const N: usize, C: Listed>(&mut self, simd: V::Set, lists: &Lists<C>) {
        let (edges, girth) = (Edges::of(lists.map, lists.rules.wrap), lists.girth());
        let (size, none) = (Bitboard::<V, N>::BYTES, Bitboard::<V, N>::empty(simd));
        let free = Bitboard::<V, N>::load(simd, lists.map.free_bits());
        let (stops, may_reverse) = (
            lists.read_stops::<V, N>(simd, (0, 0)).map_or(none, |(stops, _)| stops),
            if girth <= 2 { free } else { none },
        );
        // For each direction, the cells on which a head that has just moved that way is near enough.
        let (mut near, mut end) = ([stops; 4], 0);
        loop {
            end += 4 * size;
            if self.bytes.len() < end {
                self.bytes.resize(2 * end, 0);
            }
            let (bytes, mut onward) = (&mut self.bytes[end - 4 * size..end], near);
            for direction in 0..4 {
                onward[direction] = near[direction].moved(simd, edges)[direction ^ 2] & free;
                onward[direction].store(&mut bytes[direction * size..]);
            }
            let mut gained = none;
            for direction in 0..4 {
                let (ahead, aside, back) =
                    (onward[direction], onward[direction ^ 1] | onward[direction ^ 3], onward[direction ^ 2]);
                let next = stops | ahead | aside | back & may_reverse;
                (gained, near[direction]) = (gained | next & !near[direction], next);
            }
            if !gained.any() {
                (self.size, self.layers) = (size, (end / (4 * size)) as u32);
                return;
            }
        }
    }

    pub(crate) fn layers(&self) -> u32 {
        self.layers
    }

    /// The first moves from a cell of the walks that reach a stop within so many `moves`, of which there is at least one.
    /// Each is a bit, at its place in [`Direction::ALL`](crate::Direction::ALL).
    #[inline]
    pub(crate) fn first_moves(&self, cell: Index, moves: u32) -> u8 {
        let bytes = &self.bytes[(moves.min(self.layers) as usize - 1) * 4 * self.size + cell as usize / 8..];
        (0..4).fold(0, |bits, direction| bits << 1 | bytes[(3 - direction) * self.size] >> (cell % 8) & 1)
    }
}
