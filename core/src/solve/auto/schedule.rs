//! The order of work: rounds of growing effort, each a short list of what is due.

use super::Prover;
use super::goal::Detail;
use super::learn::Learners;
use super::safe::{Diet, EscapeResult, Lassos};
use super::search::Tree;
use super::sweep::Sweep;
use crate::Escape;
use crate::puzzle::View;
use crate::solve::techniques::Technique;
use crate::solve::trail::NEVER;
use crate::solve::{Stop, tuning};

pub(super) fn first_effort(puzzle: &View) -> u64 {
    let effort = tuning::FIRST_EFFORT + tuning::FIRST_EFFORT_PER_SEGMENT * u64::from(puzzle.girth());
    if puzzle.rules.safe { effort / tuning::SAFE_FIRST_ROUND_DIVISOR } else { effort }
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
        self.close_lethal_cells();
        self.prove_distance()?;
        if self.has_meals_on_the_way() {
            self.start_round(tuning::FIRST_EFFORT_WITH_MEALS);
        }
        let (mut learners, mut starts_again) = (Learners::default(), true);
        while !self.is_settled() {
            if starts_again {
                self.trail.rewind(self.trail.start);
                self.refine_stages()?;
                self.root_techniques(searches)?;
                searches.tree.reset(&self.trail, self.proven());
            }
            self.search_round(searches, &mut learners)?;
            // More effort pays most at the root, if anything there was left for lack of it.
            starts_again = self.is_first_round
                || self.trail.puzzle.rules.safe
                || self.has_damage()
                || self.has_meals_on_the_way()
                || self.scratch.event_check.oracle.fell_short();
            self.next_round();
        }
        Ok(())
    }

    /// With one leg and no meal on the way, only the sweeps use the stages, and a flood is their better bound.
    fn refine_stages(&mut self) -> Result<(), Stop> {
        let effort = if self.has_meals_on_the_way() { self.effort } else { 0 };
        let detail = Detail::for_effort(self.trail.puzzle, effort, self.uses(Technique::Orders));
        self.stages.refine(detail, &self.trail, &mut self.scratch.flood, self.budget)?;
        let estimate = self.aim()?;
        self.prove(estimate);
        Ok(())
    }

    /// The work on the puzzle's own position.
    fn root_techniques(&mut self, searches: &mut Searches) -> Result<(), Stop> {
        let is_one_leg = self.leg.is_last;
        let needs_escape = self.trail.puzzle.rules.safe && is_one_leg && !self.may_fill_board();
        let is_due =
            |prover: &Self, technique| !prover.is_first_round && prover.uses(technique) && !prover.is_settled();
        self.laps_planned_for = 0;
        if is_due(self, Technique::ShortMemory) && self.has_damage() {
            self.sweep_for_bound(&mut searches.short_memory, self.effort)?;
        }
        if is_due(self, Technique::Beam) && self.has_damage() {
            self.sweep_for_route(&mut searches.beam, self.effort)?;
        }
        if is_due(self, Technique::Approaches) && needs_escape {
            self.search_approaches()?;
        }
        if is_due(self, Technique::DeadEnds) && needs_escape {
            self.close_dead_ends()?;
        }
        if is_due(self, Technique::DeadEnds) && !is_one_leg {
            self.check_dead_ends()?;
        }
        if is_due(self, Technique::Lassos) && needs_escape {
            self.build_lassos(&mut searches.lassos, self.effort)?;
        }
        if is_due(self, Technique::Laps) && is_one_leg && self.best() == NEVER {
            self.offer_early_route()?;
        }
        if is_due(self, Technique::Legs) && !is_one_leg {
            let ticks_per_walk = tuning::ticks_per_walk(self.trail.graph.size()) * u64::from(self.trail.apples_left());
            let effort = if self.best() < NEVER { tuning::LEGS_WITH_ROUTE.of(self.effort) } else { self.effort };
            if effort >= ticks_per_walk || self.best() == NEVER {
                self.build_by_legs((effort / ticks_per_walk).max(1) as usize)?;
            }
        }
        if is_due(self, Technique::WholeBodies) {
            self.sweep_whole_bodies(&mut searches.whole_bodies, tuning::MIN_SLICE)?;
        }
        Ok(())
    }

    /// A round of the searches, which take turns in small slices so that each has its share of the work.
    fn search_round(&mut self, searches: &mut Searches, learners: &mut Learners) -> Result<(), Stop> {
        let Searches { tree, whole_bodies, .. } = searches;
        let learns = self.can_learn() && self.uses(Technique::Learning);
        let is_small = self.trail.puzzle.map.free_cells() <= tuning::CELLS_OF_SMALL_BOARD;
        let (mut in_tree, mut learning, mut visits) = (0, 0, 0);
        while !self.is_settled()
            && (learns || !tree.is_exhausted(self.best()))
            && (in_tree + learning < self.effort || visits < tuning::MIN_VISITS && !learns)
        {
            let before = self.budget.ticks;
            if learns
                && (in_tree > tuning::tree_share(self.leg.passes_apples).of(learning) || tree.is_exhausted(self.best()))
            {
                tree.return_to_root(&mut self.trail);
                self.learn(learners, tuning::MIN_SLICE)?;
                learning += 1 + self.budget.ticks - before;
            } else {
                self.visit_next(tree)?;
                self.prove(tree.least_unsettled());
                (in_tree, visits) = (in_tree + self.budget.ticks - before, visits + 1);
            }
            let spent = self.budget.ticks - self.first_tick;
            let due = if is_small && self.has_meals_on_the_way() {
                spent - tuning::OTHERS_ON_SMALL_BOARD.of(spent)
            } else if learns && self.best() < NEVER {
                tuning::WHOLE_BODIES_WITH_ROUTE.of(spent)
            } else {
                tuning::WHOLE_BODIES.of(spent)
            };
            let owed = due.saturating_sub(whole_bodies.ticks);
            if owed >= tuning::MIN_SLICE && self.uses(Technique::WholeBodies) && whole_bodies.can_go_on() {
                tree.return_to_root(&mut self.trail);
                self.sweep_whole_bodies(whole_bodies, owed)?;
            }
        }
        Ok(())
    }

    /// Works until it is known whether the snake, as it stands, can move for ever.
    pub(super) fn run_escape_rounds(&mut self, diet: Diet) -> Result<Option<Escape>, Stop> {
        loop {
            match self.find_escape_on(diet, self.effort)? {
                EscapeResult::Escapes(escape) => return Ok(Some(escape)),
                EscapeResult::Trapped => return Ok(None),
                EscapeResult::Undecided => self.next_round(),
            }
        }
    }

    /// Most safe boards need only a second try, at another route or apple. That should cost no more than the first.
    pub(super) fn is_first_safe_round(&self) -> bool {
        self.is_first_round && self.trail.puzzle.rules.safe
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
