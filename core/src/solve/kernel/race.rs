//! Two floods that race for the cells of a board, one from your head and one from those of your rivals.
//!
//! It scores a position at a leaf of the lookahead, and proves nothing. Bodies leave tail first, and no flood waits.

use super::bitboard::{Bitboard, Edges, Rows};
use super::read::Listed;
use crate::Map;
use crate::puzzle::Index;

/// A position, for the race.
pub(crate) struct Field<'a> {
    pub(crate) map: &'a Map,
    pub(crate) wraps: bool,
    /// The snakes from their tails, yours first.
    pub(crate) snakes: &'a [&'a [Index]],
    /// Both of these have a bit for each cell.
    pub(crate) apples: &'a [u8],
    pub(crate) hazards: &'a [u8],
}

pub(crate) struct Race {
    /// How many more cells you have reached first than your rivals have, and the same for hazards alone.
    pub(crate) more_cells: i32,
    pub(crate) more_hazards: i32,
    /// The moves to the first apple that is yours.
    pub(crate) first_apple: Option<i32>,
    /// The moves until both floods had stopped.
    pub(crate) moves: u32,
}

impl Field<'_> {
    #[inline(always)]
    pub(super) fn race<V: Rows, const N: usize>(&self, simd: V::Set) -> Race {
        let (none, edges) = (Bitboard::<V, N>::empty(simd), Edges::of(self.map, self.wraps));
        let (free, apples) = (Bitboard::load(simd, self.map.free_bits()), Bitboard::load(simd, self.apples));
        let (mut vacant, mut fronts) = (free, [none; 2]);
        for (number, snake) in self.snakes.iter().enumerate() {
            let mut last = none;
            for segment in *snake {
                last = Bitboard::alone(simd, segment.cell(V::SIDE));
                vacant = vacant & !last;
            }
            fronts = if number == 0 { [last, none] } else { [fronts[0], fronts[1] | last] };
        }
        // A cell that both reach at once goes to the longer, or to neither.
        let lead = self.snakes[0].len().cmp(&self.snakes[1..].iter().map(|snake| snake.len()).max().unwrap_or(0));
        let ties = [if lead.is_gt() { free } else { none }, if lead.is_lt() { free } else { none }];
        let (mut owned, mut unclaimed, mut first_apple, mut moves) = ([none; 2], free, None, 0);
        while (fronts[0] | fronts[1]).any() {
            for snake in self.snakes {
                // Segments that are stacked leave their cell with the last of them.
                if let Some(&leaving) = snake.get(moves).filter(|&leaving| snake.get(moves + 1) != Some(leaving)) {
                    vacant = vacant | Bitboard::alone(simd, leaving.cell(V::SIDE));
                }
            }
            let open = vacant & unclaimed;
            let (yours, theirs) = (fronts[0].neighbours(simd, edges) & open, fronts[1].neighbours(simd, edges) & open);
            fronts = [yours & (ties[0] | !theirs), theirs & (ties[1] | !yours)];
            (owned, unclaimed, moves) =
                ([owned[0] | fronts[0], owned[1] | fronts[1]], unclaimed & !(yours | theirs), moves + 1);
            if first_apple.is_none() && (fronts[0] & apples).any() {
                first_apple = Some((moves as u32).cast_signed());
            }
        }
        let hazards = Bitboard::load(simd, self.hazards);
        let more = |yours: usize, theirs: usize| (yours as u32).cast_signed() - (theirs as u32).cast_signed();
        Race {
            more_cells: more(owned[0].count(), owned[1].count()),
            more_hazards: more((owned[0] & hazards).count(), (owned[1] & hazards).count()),
            first_apple,
            moves: moves as u32,
        }
    }
}
