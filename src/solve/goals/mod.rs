//! The `auto` engine for the goals `target`, `all` and `in-order`, on which the snake may eat several times.
//!
//! | Module | Purpose |
//! |---|---|
//! | [`legs`] | What the engine for `nearest` can do: some whole puzzles, a bound, and a first route |
//! | [`stages`] | What has been eaten, and a bound on the rest from [`tours`] |
//! | [`states`] | The graph of a relaxed puzzle, in which the head lays no trail |
//! | [`learner`] | The search for a route by a deadline, which learns why trails fail |
//! | [`ending`] | The escape at the end of a `safe` route |
//!
//! One learner tries the least deadline that is not refuted, and another one less than the best route.

mod ending;
mod learner;
mod legs;
mod nogoods;
mod stages;
mod states;
mod tours;

use self::ending::Endings;
use self::learner::{Learner, Progress};
use self::stages::Stages;
use self::states::Rules;
use super::bounds::Bounds;
use super::budget::{Budget, Part};
use super::techniques::Technique;
use super::trail::NEVER;
use super::{Limits, Outcome, SharedLimits, Solver, Stop, bfs, tuning};
use crate::puzzle::View;

impl Solver {
    #[cold]
    pub(super) fn solve_for_goal(&mut self, puzzle: &View, limits: &Limits) -> Outcome {
        let mut limits = SharedLimits::start(limits.clone());
        let mut known = self.solve_by_legs(puzzle, &mut limits);
        if !known.is_decided() {
            let mut bounds = Bounds::from(known);
            let (end, nodes) =
                self.within(&limits.for_one_of(1), |solver, budget| solver.learn(puzzle, &mut bounds, budget));
            limits.spend(nodes);
            known = bounds.into_outcome(end, 0);
        }
        debug_assert!(known.route().is_none_or(|route| puzzle.to_puzzle().replay(route).is_ok()));
        Outcome { nodes: limits.nodes_used(), ..known }
    }

    /// Works in rounds of growing effort until the best route is proven shortest, or there is proven to be none.
    fn learn(&mut self, puzzle: &View, bounds: &mut Bounds, budget: &mut Budget) -> Result<(), Stop> {
        let stages = Stages::new(puzzle, self.techniques.has(Technique::Tours), budget)?;
        let mut search = Search { rules: Rules::new(puzzle, stages, budget)?, bounds, is_unreachable: false };
        search.prove(search.rules.first_estimate(), budget);
        let (mut rising, mut falling) = (Rising::default(), Learner::new(Part::FallingLearner));
        let mut effort = tuning::FIRST_GOAL_EFFORT;
        while !search.is_settled() {
            let endings = &mut Endings { puzzle, auto: &mut self.auto, techniques: self.techniques };
            search.rise(&mut rising, endings, budget.ticks + effort, budget)?;
            search.fall(&mut falling, endings, budget.ticks + tuning::FALLING_SEARCH.of(effort), budget)?;
            if search.bounds.upper().is_none() && !search.is_settled() && self.techniques.has(Technique::WholeBodies) {
                let give_up = budget.ticks + tuning::GOAL_WHOLE_BODIES.of(effort);
                let may_go_on = |bytes, budget: &mut Budget| {
                    Ok(budget.ticks < give_up && budget.may_spare(Part::WholeBodies, bytes))
                };
                if bfs::search(puzzle, search.bounds, budget, may_go_on)? {
                    break;
                }
            }
            effort = (2 * effort).min(tuning::MAX_EFFORT);
        }
        Ok(())
    }
}

struct Search<'a> {
    rules: Rules<'a>,
    bounds: &'a mut Bounds,
    is_unreachable: bool,
}

/// The search from below.
struct Rising {
    learner: Learner,
    /// How far past the lower bound the next deadline is. It grows while deadlines are refuted at no greater cost.
    stride: u32,
    /// The ticks for this deadline so far, and for the last.
    ticks: [u64; 2],
}

impl Default for Rising {
    fn default() -> Self {
        Self { learner: Learner::new(Part::RisingLearner), stride: 0, ticks: [0; 2] }
    }
}

impl Search<'_> {
    fn prove(&mut self, moves: u32, budget: &mut Budget) {
        match moves.min(self.best()) {
            NEVER.. => self.is_unreachable = true,
            moves => self.bounds.raise(moves, budget),
        }
    }

    fn best(&self) -> u32 {
        self.bounds.upper().unwrap_or(NEVER)
    }

    fn is_settled(&self) -> bool {
        self.is_unreachable || self.bounds.lower() >= self.best()
    }

    fn rise(
        &mut self,
        rising: &mut Rising,
        endings: &mut Endings,
        give_up: u64,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        while !self.is_settled() && budget.ticks < give_up {
            if !(self.bounds.lower()..self.best()).contains(&rising.learner.deadline()) || rising.ticks[0] == 0 {
                let deadline = (self.bounds.lower() + rising.stride).min(self.best() - 1);
                rising.learner.start(deadline, &mut self.rules, budget)?;
            }
            let before = budget.ticks;
            let is_over = self.work_on(&mut rising.learner, endings, give_up, budget)?;
            rising.ticks[0] += 1 + budget.ticks - before;
            if is_over {
                let [this, last] = rising.ticks;
                let is_flat = this < last + last / 2 && self.best() > rising.learner.deadline();
                (rising.stride, rising.ticks) =
                    (if is_flat { (2 * rising.stride + 1).min(NEVER) } else { 0 }, [0, this]);
            }
        }
        Ok(())
    }

    fn fall(
        &mut self,
        learner: &mut Learner,
        endings: &mut Endings,
        give_up: u64,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        while !self.is_settled() && budget.ticks < give_up && self.best() < NEVER {
            if learner.deadline() != self.best() - 1 {
                learner.start(self.best() - 1, &mut self.rules, budget)?;
            }
            self.work_on(learner, endings, give_up, budget)?;
        }
        Ok(())
    }

    /// Lets a learner go on, and says whether it has met or refuted its deadline.
    fn work_on(
        &mut self,
        learner: &mut Learner,
        endings: &mut Endings,
        give_up: u64,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        match learner.run(&mut self.rules, endings, give_up, budget)? {
            Progress::Found(route, escape) => self.bounds.offer(route, escape, budget),
            Progress::Refuted { at_least } => self.prove(at_least, budget),
            Progress::Paused => return Ok(false),
        }
        Ok(true)
    }
}
