//! A short snake in a small maze has so few bodies that listing them is quicker than any bound.
//!
//! **Why it is exact.** With no timed cells, what the snake can do depends only on its first girth − 1
//! segments, which are the cells closed to its next move. This is breadth-first search over those.

use rustc_hash::FxHashSet;

use crate::puzzle::{Index, SMALL_SIZE, View};
use crate::solve::auto::Finding;
use crate::solve::budget::Budget;
use crate::solve::tuning::{self, MAX_PACKED_BODIES, MAX_PACKED_WIDTH};

/// Segments as lanes of one number, with the head in the lowest.
type Body = u128;

const LANE: u32 = SMALL_SIZE.ilog2();
/// The lowest bit of every whole lane.
const ONES: Body = (Body::MAX >> (Body::BITS % LANE)) / ((1 << LANE) - 1);
const _: () = assert!(*tuning::ONWARD_GIRTHS.end() - 1 <= Body::BITS / LANE);

#[derive(Default)]
pub(crate) struct PackedBodies {
    /// Layer after layer, each with the place of the body before it.
    queue: Vec<(Body, usize)>,
    seen: FxHashSet<Body>,
}

fn head(body: Body) -> Index {
    body as Index % (1 << LANE)
}

impl PackedBodies {
    /// The way to the first stop for a snake that does not grow. `None` if there are timed cells or too many bodies.
    #[inline(never)]
    pub(crate) fn run(&mut self, puzzle: &View, budget: &mut Budget) -> Option<Finding> {
        let is_plain = puzzle.map.is_small() && puzzle.opens.is_empty() && !puzzle.stops().contains(&puzzle.head());
        if !is_plain || !tuning::ONWARD_GIRTHS.contains(&puzzle.girth()) {
            return None;
        }
        let (graph, closed) = (puzzle.graph(), puzzle.girth() - 1);
        let lanes: Body = (1 << (closed * LANE)) - 1;
        let top_bits = ONES << (LANE - 1) & lanes;
        let covers = |body: Body, cell: Index| {
            // Only a lane of zeros, or one above such a lane, gains its top bit by losing 1.
            let differences = body ^ (ONES * Body::from(cell));
            differences.wrapping_sub(ONES) & !differences & top_bits != 0
        };
        let start = puzzle.snake[..closed as usize].iter().rev().fold(0, |body, &cell| body << LANE | Body::from(cell));
        self.seen.clear();
        self.queue.clear();
        self.queue.push((start, usize::MAX));

        let mut at = 0;
        while let Some(&(body, _)) = self.queue.get(at) {
            if self.queue.len() - at > MAX_PACKED_WIDTH || at > MAX_PACKED_BODIES {
                return None;
            }
            for cell in graph.neighbours(head(body)).filter(|&cell| !covers(body, cell)) {
                let next = (body << LANE | Body::from(cell)) & lanes;
                if self.seen.insert(next) {
                    self.queue.push((next, at));
                }
                if puzzle.stops().contains(&cell) {
                    return Some(Finding::Shortest(graph.route(&self.path_to_last())));
                }
            }
            budget.spend(4 + puzzle.stops().len() / 4).ok()?;
            at += 1;
        }
        Some(Finding::NoRoute)
    }

    fn path_to_last(&self) -> Vec<Index> {
        let back = std::iter::successors(self.queue.last(), |&&(_, before)| self.queue.get(before));
        let mut path: Vec<_> = back.map(|&(body, _)| head(body)).collect();
        path.reverse();
        path
    }
}
