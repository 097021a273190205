//! Lower bounds. Each file opens with why its bound is sound.
//!
//! This one bounds a position: it floods, tries to meet the flood, and raises the bound by the first event.

mod event_check;
mod events;
mod first_event;
mod flood;
mod health;
mod heuristic;
mod region;

pub(super) use self::event_check::{EventCheck, Verdict};
pub(super) use self::events::{Events, Kind};
pub(super) use self::flood::{Arrival, Flood, Reached};
pub(super) use self::health::HealthFlood;
pub(super) use self::heuristic::Heuristic;
pub(super) use self::region::{Region, Terrain};
use super::goal::sum;
use super::{Path, Prover};
use crate::solve::techniques::Technique;
use crate::solve::trail::NEVER;
use crate::solve::{Stop, tuning};

/// What bounding a position has shown. Each time is one before which no answer through it ends.
pub(super) enum Bound {
    /// No answer through it beats the best route, which may just have been found.
    Beaten,
    /// Other positions now come first.
    Postponed { time: u32 },
    /// It is still first, and these walks from it are worth a look ahead of their turn.
    Open { time: u32, dives: Vec<Path> },
}

impl Prover<'_, '_> {
    /// Bounds the trail's position, whose bound was `known`. `others` is the least bound of any other.
    pub(super) fn bound(&mut self, known: u32, others: u32) -> Result<Bound, Stop> {
        let estimate = self.aim()?.max(known);
        let reached = if estimate < self.best() { self.flood_from_head()? } else { None };
        let Some(Reached { time: flooded, path }) = reached else { return Ok(Bound::Beaten) };
        let time = self.bound_by_lanes(sum(flooded, self.leg.rest).max(estimate), others.max(known))?;
        if time >= self.best() {
            return Ok(Bound::Beaten);
        }
        self.prove(time.min(others));
        let wait = flooded - self.trail.now() - (path.len() as u32 - 1);
        let mut to_next_meal = None;
        if time > others.max(known) {
            return Ok(Bound::Postponed { time });
        } else if !self.leg.is_last {
            to_next_meal = self.scratch.detours.stretch(&self.trail, path, flooded, &[], self.budget)?;
        } else if self.meet(path, time)? {
            return Ok(Bound::Beaten);
        }
        // No event comes sooner than a flood that never waited.
        let mut bound = if wait > 0 && self.uses(Technique::FirstEvent) {
            self.bound_by_first_event(time, others)?
        } else {
            Bound::Open { time, dives: Vec::new() }
        };
        if let Bound::Open { time, dives } = &mut bound {
            dives.extend(to_next_meal);
            if self.uses(Technique::Laps) {
                dives.extend(self.plan_laps(*time, wait)?);
            }
        }
        Ok(bound)
    }

    /// The cells that a survey covers at first, if it can afford `affordable`.
    pub(super) fn region_cells(&self, affordable: usize) -> usize {
        if self.uses(Technique::WideRegions) {
            tuning::region_cells(self.trail.girth()).max(affordable)
        } else {
            tuning::TINY_REGION_CELLS
        }
    }

    /// Proves the distance with no walls, so that a first flood that is cut short still leaves a bound.
    pub(super) fn prove_distance(&mut self) -> Result<(), Stop> {
        let first_release = self.leg.stops.iter().map(|&stop| self.trail.release(stop)).min().unwrap_or(NEVER);
        self.prove(first_release.max(self.trail.now() + self.leg.to_stops.distance(self.trail.head())));
        self.budget.spend(self.leg.stops.len())
    }

    /// The relaxed flood's way to a stop, unless it could not beat the best route.
    pub(super) fn flood_from_head(&mut self) -> Result<Option<Reached>, Stop> {
        let (latest, trail, to_stops) = (self.latest(), &self.trail, &self.leg.to_stops);
        // Where hazards fade, a later arrival can be the better one, which the flood with health does not allow for.
        if self.has_damage() && trail.puzzle.rules.fade == 0 && self.uses(Technique::HealthFlood) {
            let regains_health = self.heals || self.leg.passes_apples;
            return self.scratch.health_flood.run(trail, to_stops, latest, regains_health, self.budget);
        }
        self.scratch.flood.reach_from_head(trail, to_stops, latest, |at| trail.is_stop(at.cell), self.budget)
    }
}
