//! A route on which every move brings the head nearer to the nearest apple.
//!
//! **Why it is shortest.** No route is shorter than the distance to that apple with no walls, and this
//! one is that long. It is legal: it keeps off the body and the timed cells, never enters a cell twice,
//! and could pass no other apple, which would be nearer.

use std::hint::select_unpredictable;

use crate::puzzle::{Index, Marks, View};
use crate::{Direction, Route};

/// A direction, and what a move that way adds to an index.
#[inline]
fn towards(from: usize, to: usize, forwards: Direction, offset: Index) -> (Direction, Index) {
    let is_back = to < from;
    (
        select_unpredictable(is_back, forwards.opposite(), forwards),
        select_unpredictable(is_back, offset.wrapping_neg(), offset),
    )
}

/// It goes up or down whenever it can. It never backtracks, and never crosses an edge.
#[inline(always)]
pub(crate) fn beeline(puzzle: &View, marks: &Marks) -> Option<Route> {
    let (map, is_clear) = (puzzle.map, marks.is_clear());
    if map.has_walls() {
        beeline_through(puzzle, |cell| is_clear(cell) & map.is_free_at(cell))
    } else {
        beeline_through(puzzle, is_clear)
    }
}

#[inline(always)]
fn beeline_through(puzzle: &View, is_open: impl Fn(Index) -> bool) -> Option<Route> {
    let (map, mut cell) = (puzzle.map, puzzle.head());
    let head = map.cell(cell);
    let by_distance =
        |&apple: &Index| (map.distance(head, map.cell(apple), puzzle.rules.wrap) as u64) << 32 | u64::from(apple);
    let nearest = puzzle.apples.iter().map(by_distance).fold(u64::MAX, u64::min);
    let (distance, apple) = ((nearest >> 32) as usize, nearest as Index);
    let (row, column) = map.cell(apple);
    let (vertical, to_next_row) = towards(head.0, row, Direction::Down, map.stride() as Index);
    let (horizontal, to_next_column) = towards(head.1, column, Direction::Right, 1);

    let (mut moves, mut rows_left) = ([horizontal; Route::INLINE], head.0.abs_diff(row));
    // Which way a move goes is as good as random, so no branch asks. A walk that overshoots misses the apple.
    for step in moves.get_mut(..distance)? {
        let goes_vertically = (rows_left > 0) & is_open(cell.wrapping_add(to_next_row));
        rows_left -= usize::from(goes_vertically);
        *step = select_unpredictable(goes_vertically, vertical, horizontal);
        cell = cell.wrapping_add(select_unpredictable(goes_vertically, to_next_row, to_next_column));
        if !is_open(cell) {
            return None;
        }
    }
    (rows_left == 0 && cell == apple).then(|| Route::inline(moves, distance))
}
