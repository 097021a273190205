//! Finds an *escape*, the proof that the snake can move for ever: some moves that it lives through, the *stem*, and
//! then a cycle that it repeats. A *hazard* is a cell that does damage, and only the stem may cross one.
//!
//! **Why it is exact.** After its last hazard, or its last meal if it may eat, an escape is a way to move for ever that
//! keeps off both, which the search for [room](super::room) finds. So it is enough to ask that search at the start, and
//! after each hazard or meal that the snake can live to come to. Positions with one [key](merge) allow the same walks,
//! so of those only the healthiest is tried. Hazards that fade are gone in the end, and then any room will do.

use crate::Escape;
use crate::puzzle::sort_few;
use crate::solve::auto::Prover;
use crate::solve::auto::bound::Arrival;
use crate::solve::auto::search::merge;
use crate::solve::budget::{Part, bytes};
use crate::solve::fingerprint::Table;
use crate::solve::trail::Mode;
use crate::solve::{Stop, tuning};

pub(crate) enum EscapeResult {
    Escapes(Escape),
    Trapped,
    /// The effort ran out.
    Undecided,
}

/// Whether an escape may eat on its stem.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Diet {
    Fasting,
    Eating,
}

impl Prover<'_, '_> {
    /// An escape for the snake as it stands. With no effort, only the quick ways are tried.
    pub(crate) fn find_escape(&mut self, effort: u64) -> Result<EscapeResult, Stop> {
        self.find_escape_on(Diet::Fasting, effort)
    }

    pub(crate) fn find_escape_on(&mut self, diet: Diet, effort: u64) -> Result<EscapeResult, Stop> {
        let direct = self.find_harmless_escape(effort)?;
        if matches!(direct, EscapeResult::Escapes(_)) || diet == Diet::Fasting && !self.has_hazards() {
            return Ok(direct);
        } else if diet == Diet::Fasting && matches!(self.find_room(effort)?, EscapeResult::Trapped) {
            return Ok(EscapeResult::Trapped);
        }
        let start = self.trail.now();
        let usual = self.trail.set_mode(if diet == Diet::Eating { Mode::StemWithMeals } else { Mode::Stem });
        // A caller that gives no effort may still be using its list of events, so the search gets a list of its own.
        std::mem::swap(&mut self.scratch.events, &mut self.scratch.stem_events);
        let result = self.search_stems(diet, effort.max(tuning::LEAST_STEM_EFFORT))?;
        std::mem::swap(&mut self.scratch.events, &mut self.scratch.stem_events);
        self.trail.rewind(start);
        self.trail.set_mode(usual);
        Ok(if matches!(result, EscapeResult::Trapped) { direct } else { result })
    }

    pub(super) fn has_hazards(&self) -> bool {
        self.trail.health().is_some() && self.trail.now() < self.trail.hazards_until()
    }

    /// An escape that neither eats nor takes damage.
    fn find_harmless_escape(&mut self, effort: u64) -> Result<EscapeResult, Stop> {
        self.find_cycle(if self.has_hazards() { Mode::OffHazards } else { Mode::Room }, effort)
    }

    /// Depth-first search over the walks that the snake lives through, towards the cycles that have no hazard.
    fn search_stems(&mut self, diet: Diet, effort: u64) -> Result<EscapeResult, Stop> {
        let (start, give_up) = (self.trail.now(), self.budget.ticks + effort);
        let needs = self.health_needed(effort)?;
        let (mut untried, mut best_fed, mut verdict) = (Vec::new(), Table::default(), EscapeResult::Trapped);
        loop {
            let mut options = self.trail.options_by_ways_on();
            options.retain(|&mut cell| self.trail.health_on(cell).is_ok_and(|health| needs.is_met(cell, health)));
            sort_few(&mut options, |&cell| (needs.on(cell), self.trail.is_hazard(cell)));
            if !options.is_empty() && self.is_worth_extending(diet, options.len() > 1, &mut best_fed)? {
                untried.extend(options.into_iter().rev().map(|cell| Arrival { time: self.trail.now() + 1, cell }));
            }
            self.budget.spend(32)?;
            self.budget.charge_memory(Part::Stems, bytes(&untried) + best_fed.bytes() + needs.bytes())?;
            let Some(Arrival { time, cell }) = untried.pop() else { return Ok(verdict) };
            if self.budget.ticks >= give_up {
                return Ok(EscapeResult::Undecided);
            }
            self.trail.rewind(time - 1);
            self.trail.push(cell);
            if self.trail.is_hazard(cell) || self.trail.has_just_eaten() || time == self.trail.hazards_until() {
                match self.find_harmless_escape(tuning::CYCLE_AFTER_STEM.of(effort))? {
                    EscapeResult::Escapes(Escape { stem, cycle }) => {
                        let stem = self.trail.route_since(start).iter().chain(&*stem).copied().collect();
                        return Ok(EscapeResult::Escapes(Escape { stem, cycle }));
                    }
                    EscapeResult::Undecided => verdict = EscapeResult::Undecided,
                    EscapeResult::Trapped => {}
                }
            }
        }
    }

    /// Whether to search on from here. Not if a position with the same future has had as much health, nor at a fork
    /// from which a snake that may eat has no first event, and so is trapped.
    fn is_worth_extending(&mut self, diet: Diet, is_fork: bool, best_fed: &mut Table<u32>) -> Result<bool, Stop> {
        let (trail, region_cells) = (&self.trail, self.region_cells(0));
        let meals = if diet == Diet::Eating { trail.apples_left() } else { 0 };
        let (key, health) = (merge::key(trail, meals, &mut self.scratch.flood, self.budget)?, trail.health());
        let health = health.filter(|_| self.has_hazards()).unwrap_or(0);
        if best_fed.get(key).is_some_and(|&fed| fed >= health) {
            return Ok(false);
        }
        best_fed.set(key, health);
        if is_fork && diet == Diet::Eating {
            self.scratch.events.find(&self.trail, region_cells, self.budget)?;
            return Ok(!self.scratch.events.list.is_empty());
        }
        Ok(true)
    }
}
