//! A stronger bound than the flood from the head, which may wait where a real snake has no room to. Every route starts
//! with one of the listed [events](super::events), so a flood onward from all of those bounds it too.

use super::{Arrival, Bound, Kind, Reached};
use crate::solve::auto::Prover;
use crate::solve::auto::construct::EventPlan;
use crate::solve::auto::goal::sum;
use crate::solve::{Stop, tuning};

impl Prover<'_, '_> {
    /// Bounds the trail's position, whose bound so far is `known`; `others` is the least bound of any other position.
    /// It floods onward from every event, and examines the one that the best flood starts from. If that delays or
    /// deletes the event, the flood is repeated.
    pub(super) fn bound_by_first_event(&mut self, known: u32, others: u32) -> Result<Bound, Stop> {
        let (mut time, mut region_cells) = (known, self.region_cells(0));
        self.list_events(region_cells)?;
        loop {
            let Some(onward) = self.flood_from_events()?.filter(|_| time < self.best()) else {
                return Ok(Bound::Beaten);
            };
            time = time.max(sum(onward.time, self.leg.rest));
            self.prove(time.min(others));
            if time > others.max(known) {
                return Ok(Bound::Postponed { time });
            }
            let event = self.scratch.events.earliest_on(onward.path[0]).expect("a flood starts at a seed");
            if self.is_on_rim(event) {
                region_cells *= tuning::REGION_GROWTH;
                self.list_events(region_cells)?;
            } else if let EventPlan::Stands { dives } = self.plan_event(event, &onward.path)? {
                return Ok(Bound::Open { time, dives });
            }
        }
    }

    /// The earliest way from an event's cell to the next apple or target.
    fn flood_from_events(&mut self) -> Result<Option<Reached>, Stop> {
        let (latest, trail, scratch) = (self.latest(), &self.trail, &mut *self.scratch);
        let is_stop = |at: Arrival| trail.is_stop(at.cell);
        scratch.flood.reach(trail, scratch.events.seeds(), &self.leg.to_stops, latest, is_stop, self.budget)
    }

    /// Whether an event is only that the head leaves a region which was cut short to save work.
    fn is_on_rim(&self, event: usize) -> bool {
        let (region, event) = (&self.scratch.events.region, self.scratch.events.list[event]);
        let (Kind::Gate { from }, cell) = (event.kind, event.arrival.cell) else { return false };
        region.truncated && self.trail.release(cell) <= region.time(from) + 1 && !self.trail.is_stop(cell)
    }

    /// Lists the events, and tries the shortest path to the first apple or target among them that needs no wait.
    fn list_events(&mut self, region_cells: usize) -> Result<(), Stop> {
        let (trail, events) = (&self.trail, &mut self.scratch.events);
        events.find(trail, region_cells, self.budget)?;
        let region = &events.region;
        let is_open_stop = |&&(from, cell): &&_| trail.is_stop(cell) && trail.release(cell) <= region.time(from) + 1;
        if let Some(&(from, stop)) = region.gates.iter().find(is_open_stop) {
            let mut path = region.path_to(from);
            path.push(stop);
            self.try_path(&path, 0)?;
        }
        Ok(())
    }
}
