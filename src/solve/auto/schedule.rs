//! The order of work: rounds of growing effort, each a short list of what is due.

use super::Prover;
use super::safe::EscapeResult;
use super::search::Tree;
use crate::Escape;
use crate::puzzle::View;
use crate::solve::techniques::Technique;
use crate::solve::trail::NEVER;
use crate::solve::{Stop, tuning};

pub(super) fn first_effort(puzzle: &View) -> u64 {
    let effort = tuning::FIRST_EFFORT + tuning::FIRST_EFFORT_PER_SEGMENT * u64::from(puzzle.girth());
    if puzzle.safe { effort / tuning::SAFE_FIRST_ROUND_DIVISOR } else { effort }
}

impl Prover<'_, '_> {
    /// Works until the best route is proven shortest, or it is proven that there is none.
    pub(super) fn run_rounds(&mut self, tree: &mut Tree) -> Result<(), Stop> {
        let mut is_first = self.uses(Technique::FirstRound);
        let mut starts_again = true;
        loop {
            if starts_again {
                self.trail.rewind(self.trail.start);
                self.root_techniques(is_first)?;
                tree.reset(&self.trail, self.proven());
            }
            self.search(tree)?;
            if tree.least_unsettled() >= self.best() {
                return Ok(());
            }
            // More effort pays most at the root, if anything there was left for lack of it.
            starts_again = is_first || self.trail.puzzle.safe || self.scratch.event_check.oracle.fell_short();
            is_first = false;
            self.next_round();
        }
    }

    /// The work on the puzzle's own position. The first round leaves out what only hard puzzles repay.
    fn root_techniques(&mut self, is_first_round: bool) -> Result<(), Stop> {
        let puzzle = self.trail.puzzle;
        self.laps_planned_for = 0;
        self.prove_distance()?;
        if !is_first_round && puzzle.safe && self.uses(Technique::Approaches) {
            self.search_approaches()?;
        }
        if !is_first_round && self.best() == NEVER && self.uses(Technique::Laps) {
            self.offer_early_route()?;
        }
        if puzzle.safe && self.uses(Technique::DeadEnds) {
            self.close_dead_ends()?;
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

    fn next_round(&mut self) {
        self.start_round((tuning::EFFORT_GROWTH * self.effort).min(tuning::MAX_EFFORT));
    }

    pub(super) fn start_round(&mut self, effort: u64) {
        self.effort = effort;
        if self.uses(Technique::Oracle) {
            self.scratch.event_check.oracle.allow(effort);
        }
    }
}
