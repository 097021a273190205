//! Apples that are never safe to eat, found without listing routes.
//!
//! **Why it is sound.** A safe route and its escape make one endless walk that touches no other apple.
//! Split the board without those apples into blocks, from the head. The walk enters the apple's block
//! through its top, and then either stays below the top for ever or comes back to it. Either way it
//! closes a cycle of the girth in that block or one that hangs from it. And somewhere, the grown snake
//! closes a cycle that is one longer.

use crate::puzzle::Index;
use crate::solve::Stop;
use crate::solve::auto::Prover;
use crate::solve::auto::bound::{Arrival, Terrain};
use crate::solve::blocks::NONE;
use crate::solve::trail::NEVER;
use crate::solve::tuning::{self, MOST_APPLES};

impl Prover<'_, '_> {
    /// Closes each of the nearest apples that is never safe. The trail must be at the start.
    pub(crate) fn close_dead_ends(&mut self) -> Result<(), Stop> {
        let (puzzle, map) = (self.trail.puzzle, self.trail.puzzle.map);
        let mut apples = puzzle.sorted_apples();
        if apples.len() > MOST_APPLES {
            let distance = |&apple: &Index| map.distance(map.cell(puzzle.head()), map.cell(apple), puzzle.wrap);
            apples.select_nth_unstable_by_key(MOST_APPLES, distance);
            apples.truncate(MOST_APPLES);
        }
        let cells_each = tuning::DEAD_END_CELLS.of(self.effort) as usize / apples.len().max(1);
        let reach = self.region_cells(cells_each);
        for apple in apples {
            if self.trail.opens(apple) < NEVER && !self.may_be_safe(apple, reach)? {
                self.trail.delay_apple(apple, NEVER);
            }
        }
        Ok(())
    }

    fn may_be_safe(&mut self, apple: Index, reach: usize) -> Result<bool, Stop> {
        let (trail, region, event_check) =
            (&self.trail, &mut self.scratch.events.region, &mut self.scratch.event_check);
        let terrain =
            |at: Arrival| if at.cell != apple && trail.is_apple(at.cell) { Terrain::Wall } else { Terrain::Free };
        region.survey(&trail.graph, Arrival::of_head(trail), reach, terrain, self.budget)?;
        let Some(own_block) = region.vertex(apple).map(|vertex| region.block_of(vertex)) else {
            return Ok(region.truncated);
        };

        let blocks = region.blocks.list.len() as u32;
        let mut is_below = vec![false; blocks as usize];
        for block in (0..=own_block).rev() {
            let parent = region.block_of(region.block(block).top);
            is_below[block as usize] = block == own_block || parent != NONE && is_below[parent as usize];
        }
        // Past the rim of the region, anything is possible.
        if region.gates.iter().any(|&(from, _)| from != 0 && is_below[region.block_of(from) as usize]) {
            return Ok(true);
        }
        let mut has_cycle = |among: &dyn Fn(u32) -> bool, girth: u32| {
            let mut verdicts = (0..blocks)
                .filter(|&block| among(block))
                .map(|block| event_check.has_room(region, block, region.shortest_loop(girth), self.budget));
            verdicts.find(|verdict| *verdict != Ok(false)).unwrap_or(Ok(false))
        };
        Ok(has_cycle(&|block| is_below[block as usize], trail.girth())?
            && (region.truncated || has_cycle(&|_| true, trail.girth() + 1)?))
    }
}
