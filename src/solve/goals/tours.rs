//! Distances that only walls lengthen, to each apple or to the targets, and the best orders over them.
//!
//! **Why they are sound.** A route is no shorter between two cells than the way round the walls, and eats no apple
//! before its cell is released. A route that eats a set of apples does so in some order, and joins them by a tree.

use std::collections::VecDeque;

use crate::puzzle::{Index, View};
use crate::solve::budget::{Budget, Part};
use crate::solve::trail::NEVER;
use crate::solve::{Stop, tuning};

/// The distances to each of several sets of cells.
pub(super) struct Distances<'a> {
    puzzle: &'a View<'a>,
    sets: Vec<&'a [Index]>,
    /// For each set, for each cell, one more than the distance, or 0. Empty if walls are ignored.
    table: Vec<u32>,
}

impl<'a> Distances<'a> {
    pub(super) fn new(puzzle: &'a View, sets: Vec<&'a [Index]>, budget: &mut Budget) -> Result<Self, Stop> {
        let (graph, entries) = (puzzle.graph(), puzzle.map.size().saturating_mul(sets.len()));
        let is_needed = puzzle.map.has_walls() || sets.iter().any(|set| set.len() > tuning::MAX_RECTANGLES);
        if !is_needed || entries > tuning::MAX_DISTANCE_ENTRIES.max(graph.size()) {
            return Ok(Self { puzzle, sets, table: Vec::new() });
        }
        budget.charge_table(Part::Tours, entries * size_of::<u32>())?;
        let mut table: Vec<u32> = budget.system.zeroed_table(entries)?;
        for (set, row) in sets.iter().zip(table.chunks_mut(graph.size())) {
            let mut queue: VecDeque<_> = set.iter().copied().collect();
            for &cell in &queue {
                row[cell as usize] = 1;
            }
            while let Some(cell) = queue.pop_front() {
                for next in graph.neighbours(cell) {
                    if row[next as usize] == 0 {
                        row[next as usize] = row[cell as usize] + 1;
                        queue.push_back(next);
                    }
                }
                budget.spend(1)?;
            }
        }
        Ok(Self { puzzle, sets, table })
    }

    /// [`NEVER`] if walls cut the cell off.
    #[inline]
    pub(super) fn from(&self, cell: Index, set: usize) -> u32 {
        let map = self.puzzle.map;
        if let Some(entry) = self.table.get(set * map.size() + cell as usize) {
            return entry.wrapping_sub(1).min(NEVER);
        }
        let distances = self.sets[set].iter().map(|&end| map.distance(map.cell(cell), map.cell(end), self.puzzle.wrap));
        distances.min().map_or(NEVER, |moves| moves as u32)
    }

    /// For sets of one cell.
    pub(super) fn between(&self, from: usize, to: usize) -> u32 {
        self.from(self.sets[from][0], to)
    }

    /// The length of the least tree that joins some sets of one cell.
    pub(super) fn spanning_tree(&self, members: &[usize], budget: &mut Budget) -> Result<u32, Stop> {
        let mut outside: Vec<_> = members.iter().map(|&member| (NEVER, member)).collect();
        let (mut length, mut newest) = (0, outside.pop());
        while let Some((_, joined)) = newest.filter(|_| !outside.is_empty()) {
            for (gap, member) in &mut outside {
                *gap = self.between(joined, *member).min(*gap);
            }
            let nearest = (0..outside.len()).min_by_key(|&at| outside[at].0).expect("one is left");
            length = sum(length, outside[nearest].0);
            newest = Some(outside.swap_remove(nearest));
            budget.spend(outside.len() / 2)?;
        }
        Ok(length)
    }
}

/// A bound on all that follows an arrival on an apple.
#[derive(Clone, Copy, Default)]
pub(super) struct Rest {
    /// It takes at least this many moves.
    pub(super) moves: u32,
    /// And ends no sooner than this.
    pub(super) earliest_end: u32,
}

impl Rest {
    /// The same from `moves` sooner.
    pub(super) fn after(self, moves: u32) -> Self {
        Self { moves: sum(self.moves, moves), ..self }
    }

    /// The same if the arrival cannot be before `release`.
    pub(super) fn not_before(self, release: u32) -> Self {
        Self { earliest_end: self.earliest_end.max(sum(release, self.moves)), ..self }
    }
}

/// For each set of apples, as bits, and each apple in it: the rest, if that one is eaten first. The two parts of
/// each may come from different orders. `release` is given an apple and the meals before it.
pub(super) fn best_tours(
    apples: usize,
    distances: &Distances,
    release: impl Fn(usize, u32) -> u32,
    budget: &mut Budget,
) -> Result<Vec<Rest>, Stop> {
    budget.charge_memory(Part::Stages, (apples << apples) * size_of::<Rest>())?;
    let between: Vec<_> = (0..apples * apples).map(|pair| distances.between(pair / apples, pair % apples)).collect();
    let members = |set: usize| (0..apples).filter(move |apple| set >> apple & 1 == 1);
    let mut tours = vec![Rest::default(); apples << apples];
    for set in 1..1_usize << apples {
        for first in members(set) {
            let others = set ^ 1 << first;
            let orders =
                members(others).map(|next| tours[others * apples + next].after(between[first * apples + next]));
            let least = |a: Rest, b: Rest| Rest {
                moves: a.moves.min(b.moves),
                earliest_end: a.earliest_end.min(b.earliest_end),
            };
            let meals = apples as u32 - set.count_ones();
            tours[set * apples + first] = orders.reduce(least).unwrap_or_default().not_before(release(first, meals));
        }
        budget.spend(apples * apples / 16)?;
    }
    Ok(tours)
}

pub(super) fn sum(a: u32, b: u32) -> u32 {
    (a + b).min(NEVER)
}
