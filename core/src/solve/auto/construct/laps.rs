//! A snake cannot stand still, but it can pass any amount of time by going round a cycle. This file uses such laps for
//! waits that are too long for [detours](super::detours), and to offer some route early in a solve.

use crate::Escape;
use crate::puzzle::Index;
use crate::solve::auto::bound::Arrival;
use crate::solve::auto::safe::EscapeResult;
use crate::solve::auto::{Path, Prover};
use crate::solve::budget::Part;
use crate::solve::{Stop, tuning};

impl Prover<'_, '_> {
    /// Walks for the search to jump ahead by. Each spends most of a long `wait` in laps, and leaves a few laps' worth.
    pub(crate) fn plan_laps(&mut self, bound: u32, wait: u32) -> Result<Vec<Path>, Stop> {
        if wait < tuning::shortest_wait_for_laps(self.trail.girth()) || self.laps_planned_for == bound {
            return Ok(Vec::new());
        }
        self.laps_planned_for = bound;
        let EscapeResult::Escapes(escape) = self.find_room(tuning::CYCLE_FOR_LAPS.of(self.effort))? else {
            return Ok(Vec::new());
        };
        let lap = escape.stem.len() + escape.cycle.len();
        let lengths = tuning::SPARE_LAPS.into_iter().filter_map(|spare| (wait as usize).checked_sub(spare * lap));
        lengths.map(|moves| self.laps(&escape, moves)).collect()
    }

    /// Offers a route, however long, in case the solve reaches a limit: circle until all cells are open, then leave the
    /// cycle where it is nearest to an apple or target.
    pub(crate) fn offer_early_route(&mut self) -> Result<(), Stop> {
        let EscapeResult::Escapes(escape) = self.find_room(tuning::CYCLE_FOR_EARLY_ROUTE.of(self.effort))? else {
            return Ok(());
        };
        let circling = (self.trail.puzzle.opens.last() as usize).max(escape.stem.len() + self.trail.girth() as usize);
        let mut path = self.laps(&escape, circling + escape.cycle.len())?;

        let (latest, trail) = (self.latest(), &self.trail);
        let exits = path[circling + 1..].iter().map(|&cell| Arrival { time: trail.now() + circling as u32, cell });
        let is_stop = |at: Arrival| trail.is_stop(at.cell);
        if let Some(onward) =
            self.scratch.flood.reach(trail, exits, &self.leg.to_stops, latest, is_stop, self.budget)?
        {
            let exit = path.iter().rposition(|&cell| cell == onward.path[0]).expect("a flood starts at a seed");
            path.splice(exit.., onward.path);
            self.try_path(&path, 0)?;
        }
        Ok(())
    }

    /// The path of an escape's first `moves`.
    pub(crate) fn laps(&mut self, escape: &Escape, moves: usize) -> Result<Path, Stop> {
        let paths_held = tuning::SPARE_LAPS.len() + 1;
        self.budget.charge_memory(Part::Laps, paths_held * moves * size_of::<Index>())?;
        let cells = self.trail.graph.walk(self.trail.head(), escape.moves().take(moves));
        cells.map(|cell| self.budget.spend(1).map(|()| cell)).collect()
    }
}
