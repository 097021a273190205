//! Lower bounds. Each file opens with why its bound is sound.
//!
//! This one bounds a position: it floods, tries to meet the flood, and raises the bound by the first event.

mod bitflood;
mod event_check;
mod events;
mod first_event;
mod flood;
mod health;
mod heuristic;
mod region;

pub(super) use self::bitflood::BitFlood;
pub(super) use self::event_check::{EventCheck, Verdict};
pub(super) use self::events::{Events, Kind};
pub(super) use self::flood::{Arrival, Flood, Reached};
pub(super) use self::health::HealthFlood;
pub(super) use self::heuristic::Heuristic;
pub(super) use self::region::Terrain;
use super::{Path, Prover};
use crate::solve::techniques::Technique;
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
        let Some(Reached { time: flooded, path }) = self.flood_from_head()? else { return Ok(Bound::Beaten) };
        let time = self.bound_by_lanes(flooded.max(known), others.max(known))?;
        if time >= self.best() {
            return Ok(Bound::Beaten);
        }
        self.prove(time.min(others));
        let wait = flooded - self.trail.now() - (path.len() as u32 - 1);
        if time > others.max(known) {
            return Ok(Bound::Postponed { time });
        } else if self.meet(path, time)? {
            return Ok(Bound::Beaten);
        }

        // No event comes sooner than a flood that never waited.
        let mut bound = if wait > 0 && self.uses(Technique::FirstEvent) {
            self.bound_by_first_event(time, others)?
        } else {
            Bound::Open { time, dives: Vec::new() }
        };
        if let Bound::Open { time, dives } = &mut bound
            && self.uses(Technique::Laps)
        {
            dives.extend(self.plan_laps(*time, wait)?);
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
        let apples = self.trail.puzzle.apples;
        let first_release = apples.iter().map(|&apple| self.trail.release(apple)).min().unwrap_or(0);
        self.prove(first_release.max(self.trail.now() + self.to_apples.distance(self.trail.head())));
        self.budget.spend(apples.len())
    }

    /// The relaxed flood's way to an apple, unless it could not beat the best route.
    pub(super) fn flood_from_head(&mut self) -> Result<Option<Reached>, Stop> {
        let (latest, trail) = (self.latest(), &self.trail);
        if self.has_damage() && self.uses(Technique::HealthFlood) {
            return self.scratch.health_flood.run(trail, &self.to_apples, latest, self.budget);
        }
        let eats = |at: Arrival| trail.is_apple(at.cell);
        self.scratch.flood.reach_from_head(trail, &self.to_apples, latest, eats, self.budget)
    }
}
