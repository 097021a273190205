//! Finds *dead ends*, such as a blind corridor: cells from which the snake can neither come back nor go on for ever. No
//! safe route ends on an apple or target there, and that is proven without listing routes.
//!
//! **Why it is sound.** Split the board into biconnected [blocks](crate::solve::blocks), which form a tree from the
//! head. A walk enters a block through one cell, its *top*. To come back to the top, or to stay beyond it for ever, the
//! walk must close a cycle of the girth in that block or in one beyond it. If none has room for that, the block is a
//! dead end. So no safe route passes it, and any other route must eat all its later apples further in. A safe route
//! that ends on a meal also needs a cycle somewhere for the longer snake.

use crate::Goal;
use crate::puzzle::Index;
use crate::solve::Stop;
use crate::solve::auto::Prover;
use crate::solve::auto::bound::{Arrival, Region, Terrain};
use crate::solve::blocks::NONE;
use crate::solve::trail::NEVER;
use crate::solve::tuning::{self, MOST_STOPS};

impl Prover<'_, '_> {
    /// Closes each of the nearest *stops*, the apples or targets, on which no safe route ends. The trail must be at the
    /// start, and routes must end on the first stop that they come to.
    pub(crate) fn close_dead_ends(&mut self) -> Result<(), Stop> {
        let (puzzle, map) = (self.trail.puzzle, self.trail.puzzle.map);
        let mut stops = self.leg.stops.to_vec();
        self.budget.spend(stops.len())?;
        if stops.len() > MOST_STOPS {
            let distance = |&stop: &Index| map.distance(map.cell(puzzle.head()), map.cell(stop), puzzle.rules.wrap);
            stops.select_nth_unstable_by_key(MOST_STOPS, distance);
            stops.truncate(MOST_STOPS);
        }
        let reach = self.region_cells(tuning::DEAD_END_CELLS.of(self.effort) as usize / stops.len().max(1));
        let mut left = self.leg.stops.len();
        for stop in stops {
            if self.trail.opens(stop) >= NEVER || !self.may_be_safe(stop, reach)? {
                self.delay_stop(stop, NEVER);
                left -= 1;
            }
        }
        if left == 0 {
            self.prove(NEVER);
        }
        Ok(())
    }

    /// Whether a safe route might end on `stop`, judged by the `reach` cells nearest to the head. The other stops that
    /// are apples are walls, to the route and to its escape alike.
    fn may_be_safe(&mut self, stop: Index, reach: usize) -> Result<bool, Stop> {
        let (trail, region) = (&self.trail, &mut self.scratch.events.region);
        let is_wall = |cell: Index| cell != stop && trail.is_stop(cell) && trail.is_apple(cell);
        let terrain = |at: Arrival| if is_wall(at.cell) { Terrain::Wall } else { Terrain::Free };
        region.survey(&trail.graph, Arrival::of_head(trail), reach, terrain, self.budget)?;
        let (vertex, is_truncated) = (region.vertex(stop), region.truncated);
        let Some(block) = vertex.map(|vertex| region.block_of(vertex)) else { return Ok(is_truncated) };
        let grown = trail.girth() + trail.growth_by(trail.is_apple(stop).into());
        Ok(!self.is_dead_end(block)? && (is_truncated || self.has_cycle(&|_| true, grown)?))
    }

    /// Proves that there is no route, if apples that must all be eaten lie in dead ends. The trail must be at the start.
    pub(crate) fn check_dead_ends(&mut self) -> Result<(), Stop> {
        let (puzzle, reach) = (self.trail.puzzle, self.region_cells(tuning::DEAD_END_CELLS.of(self.effort) as usize));
        let (trail, region) = (&self.trail, &mut self.scratch.events.region);
        region.survey(&trail.graph, Arrival::of_head(trail), reach, |_| Terrain::Free, self.budget)?;
        let apples = puzzle.apples.iter().chain(puzzle.later_apples()).take(MOST_STOPS);
        let blocks: Vec<_> = apples.map(|&apple| region.vertex(apple).map_or(NONE, |at| region.block_of(at))).collect();
        let mut dead_ends = Vec::new();
        for (place, &block) in blocks.iter().enumerate() {
            if self.is_dead_end(block)? {
                dead_ends.push((block, place));
            }
        }
        let region = &self.scratch.events.region;
        // Each block is listed before those on the way to it, so no other dead end lies beyond the least.
        let Some(&(innermost, _)) = dead_ends.iter().min() else { return Ok(()) };
        let strands = |&(block, place): &(u32, usize)| {
            let later =
                if puzzle.rules.goal == Goal::InOrder { blocks.get(place + 1).copied() } else { Some(innermost) };
            later.is_some_and(|later| !is_within(region, later, block))
        };
        if puzzle.rules.safe && !self.may_fill_board() || dead_ends.iter().any(strands) {
            self.prove(NEVER);
        }
        Ok(())
    }

    /// Whether a block of the region that was surveyed last is a dead end. One that leads out of the region is not.
    fn is_dead_end(&mut self, own: u32) -> Result<bool, Stop> {
        let region = &self.scratch.events.region;
        if own == NONE {
            return Ok(false);
        }
        let mut is_below = vec![false; region.blocks.list.len()];
        for block in (0..=own).rev() {
            let parent = region.block_of(region.block(block).top);
            is_below[block as usize] = block == own || parent != NONE && is_below[parent as usize];
        }
        self.budget.spend(is_below.len() + region.gates.len())?;
        let is_open = region.gates.iter().any(|&(from, _)| from != 0 && is_below[region.block_of(from) as usize]);
        Ok(!is_open && !self.has_cycle(&|block| is_below[block as usize], self.trail.girth())?)
    }

    /// Whether one `among` the blocks of that region might hold a cycle of so much girth.
    fn has_cycle(&mut self, among: &dyn Fn(u32) -> bool, girth: u32) -> Result<bool, Stop> {
        let (region, event_check) = (&self.scratch.events.region, &mut self.scratch.event_check);
        let blocks = (0..region.blocks.list.len() as u32).filter(|&block| among(block));
        let mut verdicts =
            blocks.map(|block| event_check.has_room(region, block, region.shortest_loop(girth), self.budget));
        verdicts.find(|verdict| *verdict != Ok(false)).unwrap_or(Ok(false))
    }
}

/// Whether a block is `outer`, or lies beyond it as seen from the head.
fn is_within(region: &Region, block: u32, outer: u32) -> bool {
    let parent = |&block: &u32| (block != NONE).then(|| region.block_of(region.block(block).top));
    std::iter::successors(Some(block), parent).any(|block| block == outer)
}
