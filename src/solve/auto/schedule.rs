//! The order of work: rounds of growing effort, each a short list of what is due.

use super::Prover;
use super::safe::{EscapeResult, Lassos};
use super::search::Tree;
use super::sweep::Sweep;
use crate::Escape;
use crate::puzzle::View;
use crate::solve::techniques::Technique;
use crate::solve::trail::NEVER;
use crate::solve::{Stop, tuning};

pub(super) fn first_effort(puzzle: &View) -> u64 {
    let effort = tuning::FIRST_EFFORT + tuning::FIRST_EFFORT_PER_SEGMENT * u64::from(puzzle.girth());
    if puzzle.safe { effort / tuning::SAFE_FIRST_ROUND_DIVISOR } else { effort }
}

/// The searches that go on from one round to the next.
#[derive(Default)]
pub(super) struct Searches {
    tree: Tree,
    whole_bodies: Sweep,
    short_memory: Sweep,
    beam: Sweep,
    lassos: Lassos,
}

impl Prover<'_, '_> {
    /// Works until the best route is proven shortest, or it is proven that there is none.
    pub(super) fn run_rounds(&mut self, searches: &mut Searches) -> Result<(), Stop> {
        for sweep in [&mut searches.whole_bodies, &mut searches.short_memory, &mut searches.beam] {
            sweep.reset();
        }
        searches.lassos.reset();
        self.prove_distance()?;
        let mut starts_again = true;
        while !self.is_settled() {
            if starts_again {
                self.trail.rewind(self.trail.start);
                self.root_techniques(searches)?;
                searches.tree.reset(&self.trail, self.proven());
            }
            self.search_round(searches)?;
            // More effort pays most at the root, if anything there was left for lack of it.
            starts_again = self.is_first_round
                || self.trail.puzzle.safe
                || self.has_damage()
                || self.scratch.event_check.oracle.fell_short();
            self.next_round();
        }
        Ok(())
    }

    /// The work on the puzzle's own position.
    fn root_techniques(&mut self, searches: &mut Searches) -> Result<(), Stop> {
        let is_safe = self.trail.puzzle.safe;
        let is_due =
            |prover: &Self, technique| !prover.is_first_round && prover.uses(technique) && !prover.is_settled();
        self.laps_planned_for = 0;
        if is_due(self, Technique::ShortMemory) && self.has_damage() {
            self.sweep_for_bound(&mut searches.short_memory, self.effort)?;
        }
        if is_due(self, Technique::Beam) && self.has_damage() {
            self.sweep_for_route(&mut searches.beam, self.effort)?;
        }
        if is_due(self, Technique::Approaches) && is_safe {
            self.search_approaches()?;
        }
        if is_due(self, Technique::DeadEnds) && is_safe {
            self.close_dead_ends()?;
        }
        if is_due(self, Technique::Lassos) && is_safe {
            self.build_lassos(&mut searches.lassos, self.effort)?;
        }
        if is_due(self, Technique::Laps) && self.best() == NEVER {
            self.offer_early_route()?;
        }
        if is_due(self, Technique::WholeBodies) {
            self.sweep_whole_bodies(&mut searches.whole_bodies, tuning::MIN_SLICE)?;
        }
        Ok(())
    }

    /// A round of the best-first search. It goes in slices, and after each the whole bodies get their share.
    fn search_round(&mut self, searches: &mut Searches) -> Result<(), Stop> {
        let Searches { tree, whole_bodies, .. } = searches;
        let (mut spent, mut visits) = (0, 0);
        while !self.is_settled()
            && !tree.is_exhausted(self.best())
            && (spent < self.effort || visits < tuning::MIN_VISITS)
        {
            let before = self.budget.ticks;
            self.visit_next(tree)?;
            self.prove(tree.least_unsettled());
            (spent, visits) = (spent + self.budget.ticks - before, visits + 1);

            let owed = tuning::WHOLE_BODIES.of(self.budget.ticks).saturating_sub(whole_bodies.ticks);
            if owed >= tuning::MIN_SLICE && self.uses(Technique::WholeBodies) && whole_bodies.can_go_on() {
                tree.return_to_root(&mut self.trail);
                self.sweep_whole_bodies(whole_bodies, owed)?;
            }
        }
        Ok(())
    }

    /// Works until it is known whether the snake, as it stands, can move for ever.
    pub(super) fn run_escape_rounds(&mut self) -> Result<Option<Escape>, Stop> {
        loop {
            match self.find_escape(self.effort)? {
                EscapeResult::Escapes(escape) => return Ok(Some(escape)),
                EscapeResult::Trapped => return Ok(None),
                EscapeResult::Undecided => self.next_round(),
            }
        }
    }

    /// Most safe boards need only a second try, at another route or apple. That should cost no more than the first.
    pub(super) fn is_first_safe_round(&self) -> bool {
        self.is_first_round && self.trail.puzzle.safe
    }

    fn next_round(&mut self) {
        self.is_first_round = false;
        self.start_round((tuning::EFFORT_GROWTH * self.effort).min(tuning::MAX_EFFORT));
    }

    pub(super) fn start_round(&mut self, effort: u64) {
        self.effort = effort;
        if self.uses(Technique::Oracle) && !self.is_first_safe_round() {
            self.scratch.event_check.oracle.allow(effort);
        }
    }
}
