//! An escape must end in a cycle with no *hazard*, or cell that does damage. This file finds the least health that a
//! snake needs on each cell if it is ever to reach such a cycle, so that the search can drop walks with less.
//!
//! **Why it is sound.** Such a cycle lies in one biconnected block of the cells that do no damage, and that block has
//! room for the girth. On its way there the snake pays for each hazard, and for each move before the last hazard,
//! unless it comes to a cell that restores health. The body is ignored, and to reach a cell that restores health counts
//! as success. Both only lower the need.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::puzzle::Index;
use crate::solve::auto::Prover;
use crate::solve::auto::bound::{Arrival, Terrain};
use crate::solve::trail::NEVER;
use crate::solve::{Stop, tuning};

/// More than any health.
const TOO_MUCH: u64 = u64::MAX;

/// For each cell, the least health with which a snake there might still escape. It is empty if nothing is known.
pub(super) struct Needs(Vec<u64>);

impl Needs {
    pub(super) fn on(&self, cell: Index) -> u64 {
        self.0.get(cell as usize).copied().unwrap_or(0)
    }

    pub(super) fn is_met(&self, cell: Index, health: Option<u32>) -> bool {
        health.is_none_or(|health| u64::from(health) >= self.on(cell))
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }
}

impl Prover<'_, '_> {
    /// Closes each cell that kills a snake of any health that this one can have, so that the bounds which leave
    /// health aside keep off it too.
    pub(crate) fn close_lethal_cells(&mut self) {
        let puzzle = self.trail.puzzle;
        let Some(health) = puzzle.health.filter(|_| puzzle.rules.fade == 0 && puzzle.later_apples().is_empty()) else {
            return;
        };
        for &(cell, damage) in puzzle.damage {
            let best_fed = Some(health.max(puzzle.rules.full_health));
            if puzzle.rules.enter_escaping(best_fed, damage, self.trail.is_apple(cell)).is_err() {
                self.trail.close_until(cell, NEVER);
            }
        }
    }

    /// The health that is needed on each cell. That costs the whole board, so with too little `effort` it is empty.
    pub(super) fn health_needed(&mut self, effort: u64) -> Result<Needs, Stop> {
        let (puzzle, graph) = (self.trail.puzzle, self.trail.graph);
        if !self.has_hazards() || puzzle.rules.fade > 0 || graph.size() as u64 > tuning::HAZARD_CELLS.of(effort) {
            return Ok(Needs(Vec::new()));
        }
        let (mut needs, mut goals) = (vec![TOO_MUCH; graph.size()], self.cells_with_room()?);
        let trail = &self.trail;
        if !goals.is_empty() {
            let healing = puzzle.damage.iter().filter(|&&(_, damage)| damage < 0).map(|&(cell, _)| cell);
            goals.extend(healing.chain(puzzle.apples.iter().copied().filter(|&apple| trail.is_apple(apple))));
        }
        // Dijkstra's search, backwards. A need of 1 is no need, since hunger alone does not kill.
        let mut queue: BinaryHeap<_> = goals.into_iter().map(|cell| Reverse((1, cell))).collect();
        while let Some(Reverse((need, cell))) = queue.pop() {
            self.budget.spend(4)?;
            if needs[cell as usize] != TOO_MUCH || trail.opens(cell) >= NEVER {
                continue;
            }
            needs[cell as usize] = need;
            let damage = if trail.is_apple(cell) { 0 } else { puzzle.damage_after(0, cell).max(0).unsigned_abs() };
            let before = if damage == 0 && need == 1 { 1 } else { need.saturating_add(1 + damage) };
            if before <= u64::from(puzzle.rules.full_health) {
                queue.extend(graph.neighbours(cell).map(|next| Reverse((before, next))));
            }
        }
        Ok(Needs(needs))
    }

    /// The cells of each block that has no hazard, and might hold a cycle of the girth.
    fn cells_with_room(&mut self) -> Result<Vec<Index>, Stop> {
        let (trail, scratch, map) = (&self.trail, &mut *self.scratch, self.trail.puzzle.map);
        let is_clear = |cell: Index| map.is_free_at(cell) && !trail.is_hazard(cell) && trail.opens(cell) < NEVER;
        let terrain = |at: Arrival| if is_clear(at.cell) { Terrain::Free } else { Terrain::Wall };
        let (mut is_seen, mut cells) = (vec![false; trail.graph.size()], Vec::new());
        for cell in (0..trail.graph.size() as Index).filter(|&cell| is_clear(cell)) {
            if is_seen[cell as usize] {
                continue;
            }
            let region = &mut scratch.events.region;
            region.survey(&trail.graph, Arrival { time: 0, cell }, usize::MAX, terrain, self.budget)?;
            let length = region.shortest_loop(trail.girth());
            let has_room = |block| scratch.event_check.has_room(region, block, length, self.budget);
            let has_room = (0..region.blocks.list.len() as u32).map(has_room).collect::<Result<Vec<_>, _>>()?;
            for vertex in 1..region.len() as u32 {
                let block = region.block_of(vertex);
                is_seen[region.cell(vertex) as usize] = true;
                if has_room[block as usize] {
                    cells.extend([region.cell(vertex), region.cell(region.block(block).top)]);
                }
            }
        }
        Ok(cells)
    }
}
