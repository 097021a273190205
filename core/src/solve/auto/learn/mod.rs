//! The search by deadline, for routes that eat on the way.
//!
//! | Module | Purpose |
//! |---|---|
//! | [`graph`] | The graph of a relaxed puzzle, in which the head lays no trail |
//! | [`learner`] | The search for a route by a deadline, which learns why trails fail |
//! | [`ending`] | What to learn from a route with no escape |
//!
//! One learner tries the least deadline that is not refuted, and another one less than the best route.

mod ending;
mod graph;
mod learner;
mod nogoods;

use self::graph::Relaxed;
use self::learner::{Learner, Progress};
use super::Prover;
use super::construct::Attempt;
use super::goal::sum;
use crate::Tail;
use crate::solve::budget::Part;
use crate::solve::trail::{FAR, NEVER};
use crate::solve::{Stop, tuning};

/// The two learners, through the rounds of a solve.
pub(super) struct Learners {
    rising: Learner,
    /// How far past the lower bound its next deadline is. It grows while deadlines are refuted at no greater cost.
    stride: u32,
    /// Its ticks for this deadline so far, and for the last.
    ticks: [u64; 2],
    falling: Learner,
}

impl Default for Learners {
    fn default() -> Self {
        let (rising, falling) = (Learner::new(Part::RisingLearner), Learner::new(Part::FallingLearner));
        Self { rising, stride: 0, ticks: [0; 2], falling }
    }
}

impl Prover<'_, '_> {
    /// Whether the learners take the puzzle. A nogood says that a route fails however much more trail it has. That is
    /// untrue if a route fails by eating on its own tail, where another has one more cell and so fills the board. Only
    /// an apple that appears under the snake can be eaten there after the first body has gone.
    pub(super) fn can_learn(&self) -> bool {
        let puzzle = self.trail.puzzle;
        let may_eat_on_tail = puzzle.rules.tail == Tail::Follow && !puzzle.later_apples().is_empty();
        let may_fall_short = puzzle.rules.safe && self.may_fill_board() && may_eat_on_tail;
        self.has_meals_on_the_way() && self.may_count_meals() && !may_fall_short
    }

    /// Gives both learners a turn. The trail must be at the start.
    pub(super) fn learn(&mut self, learners: &mut Learners, effort: u64) -> Result<(), Stop> {
        let for_rising = if self.best() < NEVER { tuning::RISING_WITH_ROUTE.of(effort) } else { effort };
        self.rise(learners, self.budget.ticks + for_rising)?;
        self.fall(&mut learners.falling, self.budget.ticks + effort)
    }

    fn rise(&mut self, learners: &mut Learners, give_up: u64) -> Result<(), Stop> {
        let Learners { rising, stride, ticks, .. } = learners;
        while !self.is_settled() && self.budget.ticks < give_up {
            let (lower, upper) = (self.bounds.lower(), self.bounds.upper().unwrap_or(NEVER));
            if !(lower..upper).contains(&rising.deadline()) || ticks[0] == 0 {
                let relaxed = Relaxed { trail: &self.trail, stages: &mut self.stages };
                rising.start((lower + *stride).min(upper - 1), &relaxed, self.budget)?;
            }
            let before = self.budget.ticks;
            let is_over = self.work_to_deadline(rising, give_up)?;
            ticks[0] += 1 + self.budget.ticks - before;
            if !is_over {
                break;
            }
            let [this, last] = *ticks;
            let is_flat = this < last + last / 2 && self.bounds.upper().is_none_or(|best| best > rising.deadline());
            (*stride, *ticks) = (if is_flat { (2 * *stride + 1).min(FAR) } else { 0 }, [0, this]);
        }
        Ok(())
    }

    fn fall(&mut self, learner: &mut Learner, give_up: u64) -> Result<(), Stop> {
        while let Some(best) = self.bounds.upper().filter(|_| !self.is_settled()) {
            if learner.deadline() != best - 1 {
                learner.start(best - 1, &Relaxed { trail: &self.trail, stages: &mut self.stages }, self.budget)?;
            }
            if !self.work_to_deadline(learner, give_up)? {
                break;
            }
        }
        Ok(())
    }

    /// Lets a learner go on, and says whether it has met or refuted its deadline.
    fn work_to_deadline(&mut self, learner: &mut Learner, give_up: u64) -> Result<bool, Stop> {
        loop {
            let relaxed = &mut Relaxed { trail: &self.trail, stages: &mut self.stages };
            let path = match learner.run(relaxed, give_up, self.budget)? {
                Progress::Arrived(path) => path,
                Progress::Paused => return Ok(false),
                Progress::Refuted { at_least } => {
                    self.prove(sum(self.trail.start, at_least));
                    return Ok(true);
                }
            };
            // A learner keeps every rule, but a stop may have been closed as unsafe since it first came there.
            let is_open = self.trail.follow_path(&path, self.budget)?;
            assert!(is_open || self.trail.release(path[path.len() - 1]) > self.trail.now() + 1);
            let attempt =
                if is_open { self.arrive(tuning::ESCAPE_AFTER_ROUTE.of(self.effort))? } else { Attempt::Rejected };
            if attempt == Attempt::Rejected {
                learner.refuse(if is_open { self.blame_ending()? } else { Vec::new() });
            }
            self.trail.rewind(self.trail.start);
            if attempt != Attempt::Rejected {
                return Ok(attempt == Attempt::Accepted);
            }
        }
    }
}
