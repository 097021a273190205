//! A route with at most one turn, which most positions of a game have. It takes no loop to find.
//!
//! **Why it is sound.** If the edges are closed, no route has fewer moves than there are rows and columns between the head
//! and the nearest stop. This one has no more, and it keeps off every cell that is closed for any time at all.

use std::hint::select_unpredictable;

use super::bitboard::{Bitboard, Rows};
use crate::{Cell, Direction};

/// No part of a beeline is longer.
const SIDE: usize = 32;
/// For each first direction and each second, [`SIDE`] moves of the one and then as many of the other. So a beeline is a
/// window on this.
static BENDS: [Direction; 16 * 2 * SIDE] = {
    let (mut moves, mut at) = ([Direction::Up; _], 0);
    while at < moves.len() {
        let pair = (at / (2 * SIDE)) as u32;
        moves[at] = Direction::from_bits(if at % (2 * SIDE) < SIDE { pair / 4 } else { pair });
        at += 1;
    }
    moves
};

/// Moves that start with the route, and its length. `closed` has the walls, the body without its head, and the timed cells.
#[inline(always)]
pub(super) fn find<V: Rows, const N: usize>(
    closed: Bitboard<V, N>,
    head: Cell,
    stop: Cell,
) -> Option<(&'static [Direction], u32)> {
    // The bits from one to the other.
    let span = |one: usize, other: usize| ((2_u64 << one.max(other)) - (1 << one.min(other))) as u32;
    let (rows, columns) = (span(head.0, stop.0), span(head.1, stop.1));
    let by_row = closed.row(head.0) & columns | closed.column(stop.1) & rows;
    let by_column = closed.column(head.1) & rows | closed.row(stop.0) & columns;
    if u64::from(by_row) * u64::from(by_column) != 0 {
        return None;
    }
    let (in_row, along_row) = (columns.count_ones() - 1, 1 + 2 * u32::from(stop.1 < head.1));
    let (in_column, along_column) = (rows.count_ones() - 1, 2 * u32::from(stop.0 > head.0));
    let start = |first: u32, moves: u32, then: u32| (2 * (4 * first + then) + 1) * SIDE as u32 - moves;
    let start = select_unpredictable(
        by_row == 0,
        start(along_row, in_row, along_column),
        start(along_column, in_column, along_row),
    );
    Some((&BENDS[start as usize..], in_row + in_column))
}
