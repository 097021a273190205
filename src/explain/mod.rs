//! Why the answer is what it is, and what the usual shortcuts would have answered.
//!
//! ```
//! use snakepath::Limits;
//! use snakepath::explain::{Cause, Explainer};
//!
//! let explanation = Explainer::new().explain(&snakepath::format::parse("..123\n..#@#")?, &Limits::none());
//! let answers: Vec<_> = explanation.stages.iter().map(|step| step.answer.to_string()).collect();
//! assert_eq!(answers, ["2", "2", "6", "8"]);
//! assert_eq!(explanation.reason().cause, Cause::Loop { cell: (0, 2) });
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod cause;
mod diagnosis;
mod effort;

mod relaxed;
pub(crate) mod shortcut;
mod stages;
mod wording;

use serde::Serialize;

pub use self::answer::Answer;
pub use self::cause::{Cause, Reason};
use self::diagnosis::Diagnosis;
use self::effort::Effort;
pub use self::shortcut::{Claim, Mistake, MistakeKind, Shortcut, Visit};
use self::stages::Stages;
pub use self::stages::{Stage, StageAnswer};
use crate::{Limits, Outcome, Puzzle, Solver};
use snakepath_core::solve::Budget;

/// An outcome, and the reasons for it. It serialises without the outcome.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[must_use]
pub struct Explanation {
    /// The answer to the puzzle itself.
    #[serde(skip)]
    pub outcome: Outcome,
    /// The answer as obstacles are added. The true answers never fall, and the last is the outcome's.
    pub stages: Vec<StageAnswer>,
    /// What each stage that makes a difference does to the snake. There is at least one.
    pub reasons: Vec<Reason>,
    /// What each of the usual shortcuts answers.
    pub shortcuts: Vec<Claim>,
}

impl Explanation {
    /// The reason that settles the answer, which is the last.
    #[must_use]
    pub fn reason(&self) -> &Reason {
        &self.reasons[self.reasons.len() - 1]
    }
}

/// Explains puzzles one after another, reusing its memory. See the [module](self).
#[derive(Debug, Default)]
pub struct Explainer {
    solver: Solver,
    traces: bool,
}

impl Explainer {
    /// An explainer that solves with the `auto` engine.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether each [`Claim`] lists the cells that its search visits. By default it does not.
    #[must_use]
    pub fn traces(self, traces: bool) -> Self {
        Self { traces, ..self }
    }

    /// Solves a puzzle and explains the outcome.
    ///
    /// The solve has half of the limits on time and work, and the other questions share the rest. Those have a limit on their work
    /// even if none is given, and one that reaches a limit is answered with bounds.
    pub fn explain(&mut self, puzzle: &Puzzle, limits: &Limits) -> Explanation {
        explain(puzzle, &mut self.solver, self.traces, &mut Budget::new(limits))
    }
}

pub(crate) fn explain(puzzle: &Puzzle, solver: &mut Solver, traces: bool, budget: &mut Budget) -> Explanation {
    let (outcome, mut effort) = Effort::solve_first(puzzle, solver, budget);
    let stages = Stages::new(puzzle, &outcome, &mut effort);
    let claim = |&shortcut: &Shortcut| shortcut.claim(puzzle, &stages, &mut effort, traces);
    let shortcuts: Vec<_> = Shortcut::ALL.iter().map(claim).collect();
    let no_revisit = shortcuts[Shortcut::NoRevisit as usize].answer;
    let reasons = Diagnosis { puzzle, stages: &stages, no_revisit, effort }.reasons();
    Explanation { stages: stages.answers, reasons, shortcuts, outcome }
}
