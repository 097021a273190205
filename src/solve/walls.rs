//! Distances that only walls lengthen, for the two plain engines.

use std::collections::VecDeque;

use super::Stop;
use super::bounds::Bounds;
use super::budget::{Budget, Part};
use crate::puzzle::{Index, View};

const CUT_OFF: u32 = u32::MAX;

/// The fewest moves from each cell to an apple, if there were no body and no timed cell.
pub(crate) struct WallDistance(Vec<u32>);

impl WallDistance {
    /// Returns `None` if that settles the puzzle: walls cut every apple off, or nothing else matters.
    pub(crate) fn unless_settled(
        puzzle: &View,
        bounds: &mut Bounds,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Stop> {
        let distance = Self::new(puzzle, budget)?;
        let (graph, head) = (puzzle.graph(), puzzle.snake[0]);
        if distance.of(head) == CUT_OFF {
            return Ok(None);
        }
        bounds.raise(distance.of(head), budget);
        let only_walls = puzzle.snake.len() == 1 && puzzle.opens.is_empty() && puzzle.health.is_none() && !puzzle.safe;
        if only_walls || distance.of(head) == 0 {
            let nearer = |&cell: &Index| graph.neighbours(cell).find(|&next| distance.of(next) < distance.of(cell));
            let walk: Vec<Index> = std::iter::successors(Some(head), nearer).collect();
            bounds.offer(graph.route(&walk), None, budget);
            return Ok(None);
        }
        Ok(Some(distance))
    }

    /// Distances are stored inverted, so that the table starts as untouched zero pages.
    fn new(puzzle: &View, budget: &mut Budget) -> Result<Self, Stop> {
        let graph = puzzle.graph();
        budget.charge_table(Part::Flood, graph.size() * size_of::<u32>())?;
        let mut distance = Self(budget.system.zeroed_table(graph.size())?);
        let mut queue = VecDeque::from(puzzle.apples.to_vec());
        for &apple in &queue {
            distance.0[apple as usize] = !0;
        }
        while let Some(cell) = queue.pop_front() {
            for next in graph.neighbours(cell) {
                if distance.of(next) == CUT_OFF {
                    distance.0[next as usize] = !(distance.of(cell) + 1);
                    queue.push_back(next);
                }
            }
            budget.spend(1)?;
        }
        Ok(distance)
    }

    pub(crate) fn of(&self, cell: Index) -> u32 {
        !self.0[cell as usize]
    }
}
