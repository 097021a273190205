//! Distances along the one-way streets, on a board with no snake and no border. They only steer the search.

use std::collections::VecDeque;

use crate::play::classic::streets::{Index, Streets};

/// The table goes this far past the board, since a shortest way may have to turn round there.
const MARGIN: usize = 4;

/// The streets repeat, so a distance depends only on the offset, and on the start's corner of its 2 × 2 block.
#[derive(Clone)]
pub(super) struct Distances {
    /// One square of offsets for each of the four corners.
    table: Vec<u16>,
    /// For each cell, what it adds to a place in the table as the start, and as the end.
    keys: Vec<[u32; 2]>,
}

impl Distances {
    pub(super) fn new(streets: &Streets) -> Self {
        let (rows, columns) = streets.even_sides();
        let middle = (rows + MARGIN, columns + MARGIN);
        let plain = Streets::new(2 * middle.0, 2 * middle.1);
        let start = |corner: usize| plain.index((middle.0 + corner / 2, middle.1 + corner % 2));
        let table = (0..4).flat_map(|corner| distances_from(&plain, start(corner))).collect();
        let keys = (0..streets.nowhere()).map(|cell| {
            let (row, column) = streets.cell(cell);
            let (corner, as_end) = (row % 2 * 2 + column % 2, plain.index((row, column)));
            [corner as u32 * plain.nowhere() + start(corner) - as_end, as_end]
        });
        Self { table, keys: keys.collect() }
    }

    #[inline(always)]
    pub(super) fn between(&self, start: Index, end: Index) -> u32 {
        self.table[(self.keys[start as usize][0] + self.keys[end as usize][1]) as usize].into()
    }
}

fn distances_from(streets: &Streets, start: Index) -> Vec<u16> {
    let (mut distances, mut queue) = (vec![u16::MAX; streets.nowhere() as usize], VecDeque::from([(start, 0)]));
    while let Some((cell, moves)) = queue.pop_front() {
        if let Some(distance @ &mut u16::MAX) = distances.get_mut(cell as usize) {
            *distance = moves;
            queue.extend(streets.at(cell).exits.map(|exit| (exit.to, moves + 1)));
        }
    }
    distances
}
