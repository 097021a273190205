//! A question about a long path, part of the way through its refutation.

use snakepath_checker::Board;
use snakepath_checker::paths::{Question, Step};
use snakepath_core::solve::Budget;

use super::matching::Matching;
use super::tuning::TICKS_PER_VERTEX;
use crate::Stop;

pub(super) struct Case {
    pub(super) question: Question,
    pub(super) matching: Matching,
    /// The steps that have led here.
    pub(super) steps: Vec<Step>,
    /// How often it has been counted, in this case and those before.
    pub(super) counts: u64,
}

impl Case {
    pub(super) fn new(board: &Board, question: Question) -> Self {
        let matching = Matching::new(&question, question.cells.iter().map(|&cell| board.colour(cell) == 1).collect());
        Self { question, matching, steps: Vec::new(), counts: 0 }
    }

    /// Counts for as long as that decides anything, and says whether there may still be a path.
    pub(super) fn count(&mut self, budget: &mut Budget) -> Result<bool, Stop> {
        loop {
            self.counts += 1;
            budget.spend(TICKS_PER_VERTEX * self.question.cells.len())?;
            let (mut starved, before) = (self.matching.repair(&self.question).err(), self.question.decided.len());
            for colour in [None, Some(false), Some(true)] {
                let Some(step) = colour.map(|colour| self.matching.cap(&self.question, colour)).or(starved.take())
                else {
                    continue;
                };
                let may_hold =
                    matches!(&step, Step::Count(weights, gain, seeds) if self.question.count(weights, *gain, seeds));
                if !may_hold || self.question.decided.len() > before {
                    self.steps.push(step);
                    if !may_hold {
                        return Ok(false);
                    }
                    break;
                }
            }
            if self.question.decided.len() == before {
                return Ok(true);
            }
        }
    }
}
