//! [Events](super::events) are listed by counting cells, so some cannot really happen at the time listed. This file
//! asks the cycle oracle whether the path or cycle that an event needs exists, and delays or deletes it if not.
//!
//! **Why it is sound.** An event at a given time needs a simple path, or a cycle, of an exact length U. Each of its
//! cells x has d(from, x) + d(x, to) ≤ U, where d is the distance. Call all such cells the *ellipse* of U. If it holds
//! no path or cycle of U moves or more, the event is not at that time. Nor is it at any later time whose ellipse holds
//! none, and if all the cells together hold none, the event never comes first. All of this is among lengths of the
//! parity of U, which are all that the event stands for.

use super::events::{Events, Kind};
use super::region::Region;
use crate::puzzle::Index;
use crate::solve::Stop;
use crate::solve::blocks::{NONE, refill};
use crate::solve::budget::Budget;
use crate::solve::oracle::{Answer, Oracle, Shape};
use crate::solve::tuning::MAX_ORACLE_CELLS;

/// What became of an event.
pub(crate) enum Verdict {
    /// It was delayed or deleted.
    Changed,
    /// It can happen, by these cells: a path from the head, or a cycle from the loop's cell round to it.
    Shown(Vec<Index>),
    /// It may happen, for all that the oracle could tell.
    Open,
}

#[derive(Default)]
pub(crate) struct EventCheck {
    pub(crate) oracle: Oracle,
    /// The vertices that an event may use, each with the least ellipse that holds it, in that order.
    candidates: Vec<(u32, u32)>,
    /// A number for each vertex of the region.
    marks: Vec<u32>,
    on_the_way: Vec<bool>,
}

impl EventCheck {
    /// Asks the oracle about the event at `position` in the list, and delays or deletes it if it is refuted.
    pub(crate) fn examine(
        &mut self,
        events: &mut Events,
        position: usize,
        budget: &mut Budget,
    ) -> Result<Verdict, Stop> {
        let (region, event) = (&events.region, events.list[position]);
        let (shape, length) = match event.kind {
            Kind::Gate { from } => (Shape::Path(0, from), event.arrival.time - 1 - region.time(0)),
            Kind::Loop { at, .. } => (Shape::CycleThrough(at), event.arrival.time - region.time(at)),
        };
        if !self.can_ask(region, length) {
            return Ok(Verdict::Open);
        }
        self.gather(region, event.kind, budget)?;
        match self.ask(region, shape, length, length, budget)? {
            Answer::Found(cells) => return Ok(Verdict::Shown(self.shorten(region, cells, length))),
            Answer::Unknown => return Ok(Verdict::Open),
            Answer::Refuted => {}
        }

        if let Kind::Loop { at, block } = event.kind
            && at != region.block(block).top
            && self.refutes(region, Shape::Cycle, length, u32::MAX, budget)?
        {
            let is_covered = |other: u32| other >= length && other % 2 == length % 2;
            let is_refuted = |kind, time| {
                matches!(kind, Kind::Loop { at, block: other }
                    if other == block && at != region.block(block).top && is_covered(time - region.time(at)))
            };
            events.list.retain(|other| !is_refuted(other.kind, other.arrival.time));
        } else if self.refutes(region, shape, length, u32::MAX, budget)? {
            events.list.swap_remove(position);
        } else {
            // Bisects for the least ellipse that is not refuted, in pairs of moves, as lengths keep their parity.
            let widest = self.candidates.last().map_or(0, |&(ellipse, _)| ellipse);
            let (mut refuted, mut standing) = (0, widest.saturating_sub(length).div_ceil(2).max(1));
            while standing - refuted > 1 {
                let middle = refuted.midpoint(standing);
                if self.refutes(region, shape, length, length + 2 * middle, budget)? {
                    refuted = middle;
                } else {
                    standing = middle;
                }
            }
            events.list[position].arrival.time += 2 * standing;
        }
        Ok(Verdict::Changed)
    }

    /// Whether a block might hold a cycle of at least `length`.
    pub(crate) fn has_room(
        &mut self,
        region: &Region,
        block: u32,
        length: u32,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let roomy = region.longest_cycle(block) >= length;
        if !roomy || !self.can_ask(region, length) {
            return Ok(roomy);
        }
        let members = (1..region.len() as u32).filter(|&vertex| region.block_of(vertex) == block);
        self.candidates.clear();
        self.candidates.extend(members.chain([region.block(block).top]).map(|vertex| (0, vertex)));
        budget.spend(region.len())?;
        for length in region.each_parity(length) {
            if !self.refutes(region, Shape::Cycle, length, 0, budget)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn can_ask(&self, region: &Region, length: u32) -> bool {
        self.oracle.is_on() && region.trusts_colours() && length >= 3
    }

    /// Finds the vertices that an event may use: for a gate, the blocks on the way to it; for a loop, its block. The
    /// way to a loop has used the block's top, where it is entered, so only a loop that closes there may include that.
    fn gather(&mut self, region: &Region, kind: Kind, budget: &mut Budget) -> Result<(), Stop> {
        refill(&mut self.on_the_way, region.blocks.list.len(), false);
        let end = match kind {
            Kind::Gate { from } => {
                let mut vertex = from;
                while vertex != 0 {
                    self.on_the_way[region.block_of(vertex) as usize] = true;
                    vertex = region.block(region.block_of(vertex)).top;
                }
                from
            }
            Kind::Loop { at, block } => {
                self.on_the_way[block as usize] = true;
                at
            }
        };
        let is_gate = matches!(kind, Kind::Gate { .. });
        let may_use =
            |vertex: u32| if vertex == 0 { is_gate } else { self.on_the_way[region.block_of(vertex) as usize] };

        refill(&mut self.marks, region.len(), NONE);
        self.marks[end as usize] = 0;
        self.candidates.clear();
        self.candidates.push((0, end));
        let mut done = 0;
        while let Some(&(_, vertex)) = self.candidates.get(done) {
            let distance = self.marks[vertex as usize];
            self.candidates[done].0 = distance + if is_gate { region.time(vertex) - region.time(0) } else { distance };
            for next in region.neighbours(vertex).filter(|&next| may_use(next)) {
                if self.marks[next as usize] == NONE {
                    self.marks[next as usize] = distance + 1;
                    self.candidates.push((0, next));
                }
            }
            done += 1;
            budget.spend(3)?;
        }
        if is_gate {
            self.candidates.sort_by_key(|&(ellipse, _)| ellipse);
        }
        Ok(())
    }

    fn refutes(
        &mut self,
        region: &Region,
        shape: Shape,
        length: u32,
        ellipse: u32,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        Ok(matches!(self.ask(region, shape, length, ellipse, budget)?, Answer::Refuted))
    }

    fn ask(
        &mut self,
        region: &Region,
        shape: Shape,
        length: u32,
        ellipse: u32,
        budget: &mut Budget,
    ) -> Result<Answer, Stop> {
        let inside = &self.candidates[..self.candidates.partition_point(|&(least, _)| least <= ellipse)];
        if inside.len() > MAX_ORACLE_CELLS {
            return Ok(Answer::Unknown);
        }
        let describe = |vertex: u32| (region.cell(vertex), region.colour(vertex) == 1);
        self.oracle.ask(&region.next, inside.iter().map(|&(_, vertex)| vertex), describe, shape, length, budget)
    }

    /// Shortens a path or cycle towards `length` moves, by stepping straight to a later cell of it that is a neighbour.
    /// It skips only even numbers of cells, and stops when no such step fits.
    fn shorten(&mut self, region: &Region, mut cells: Vec<Index>, length: u32) -> Vec<Index> {
        let vertex = |cell: Index| region.vertex(cell).expect("an answer lies in the region");
        loop {
            let mut excess = cells.len() as u32 - 1 - length;
            refill(&mut self.marks, region.len(), 0);
            for (position, &cell) in (0..).zip(&cells) {
                self.marks[vertex(cell) as usize] = position;
            }
            let mut shorter = Vec::with_capacity(cells.len());
            let mut at = 0;
            while let Some(&cell) = cells.get(at as usize) {
                shorter.push(cell);
                let chords =
                    region.neighbours(vertex(cell)).filter_map(|next| self.marks[next as usize].checked_sub(at + 1));
                let skipped = chords.filter(|&skipped| skipped <= excess && skipped % 2 == 0).max().unwrap_or(0);
                (at, excess) = (at + 1 + skipped, excess - skipped);
            }
            if excess == 0 || shorter.len() == cells.len() {
                return shorter;
            }
            cells = shorter;
        }
    }
}
