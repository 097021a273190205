//! Breadth-first search over cells, which visits each once. With nothing but walls in its way, it gives distances
//! that no route beats.

use std::collections::VecDeque;

use super::Stop;
use super::budget::Budget;
use crate::puzzle::{Graph, Index};

/// What a search does when it comes to a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Entry {
    Refuse,
    Enter,
    /// It enters the cell, and ends there.
    Finish,
}

/// The moves from the nearest of some sources to each cell.
pub struct Distances<'a> {
    graph: Graph<'a>,
    /// One more than each distance, so that the table starts as untouched pages of zeros.
    table: Vec<u32>,
}

impl<'a> Distances<'a> {
    /// The distances that only walls lengthen.
    pub fn round_walls(graph: Graph<'a>, sources: &[Index], budget: &mut Budget) -> Result<Self, Stop> {
        Self::spread(graph, sources, |_, _| Entry::Enter, budget)
    }

    /// Asks `enter` about each cell that is not yet visited, with the moves that it would take to get there.
    pub fn spread(
        graph: Graph<'a>,
        sources: &[Index],
        mut enter: impl FnMut(Index, u32) -> Entry,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        budget.reserve(graph.size() * size_of::<u32>() + size_of_val(sources))?;
        let mut table: Vec<u32> = budget.system.zeroed_table(graph.size())?;
        let mut queue = VecDeque::from(sources.to_vec());
        for &source in sources {
            table[source as usize] = 1;
        }
        while let Some(cell) = queue.pop_front() {
            let moves = table[cell as usize];
            for next in graph.neighbours(cell) {
                let entry = if table[next as usize] == 0 { enter(next, moves) } else { Entry::Refuse };
                if entry != Entry::Refuse {
                    table[next as usize] = moves + 1;
                    queue.push_back(next);
                }
                if entry == Entry::Finish {
                    return Ok(Self { graph, table });
                }
            }
            budget.spend(2)?;
        }
        Ok(Self { graph, table })
    }

    /// `None` if the search did not get there.
    #[inline]
    pub fn of(&self, cell: Index) -> Option<u32> {
        self.table[cell as usize].checked_sub(1)
    }

    /// The cells from one that was reached back to a source.
    pub fn path_from(&self, cell: Index) -> Vec<Index> {
        let nearer = |&cell: &Index| {
            let moves = self.of(cell)?.checked_sub(1)?;
            self.graph.neighbours(cell).find(|&before| self.of(before) == Some(moves))
        };
        std::iter::successors(Some(cell), nearer).collect()
    }
}
