//! Judging a route: is it legal, is it safe, and is it the shortest?

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::RequestError;
use super::report::outcome_fields;
use super::task::Task;
use crate::{Direction, Fault, Outcome, Puzzle, Stop};

/// What [`Session::check`](super::Session::check) finds. The first thing that is wrong counts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each variant describes its fields")]
pub enum Verdict {
    /// Move `number`, counted from 1, is illegal in the position `before` it.
    Illegal { number: usize, step: Direction, fault: Fault, before: Puzzle },
    /// The moves are legal, but in the position `after` them the snake has not reached its goal.
    Incomplete { after: Puzzle },
    /// The puzzle is `safe`, and in the position `after` the route the snake has no escape.
    Unsafe { after: Puzzle },
    /// The route is legal, but a limit was reached before an escape was found or ruled out.
    SafetyUndecided { stop: Stop },
    /// The route is an answer, but the solver's `best` is shorter.
    Longer { best: Outcome },
    /// The route is an answer, but a limit left the solver with no more than `best`.
    LengthUndecided { best: Outcome },
    /// The route is an answer, and none is shorter.
    Optimal,
}

impl Verdict {
    /// The variant's name in lower case, such as `length_undecided`.
    #[must_use]
    pub fn name(&self) -> &'static str {
        match self {
            Self::Illegal { .. } => "illegal",
            Self::Incomplete { .. } => "incomplete",
            Self::Unsafe { .. } => "unsafe",
            Self::SafetyUndecided { .. } => "safety_undecided",
            Self::Longer { .. } => "longer",
            Self::LengthUndecided { .. } => "length_undecided",
            Self::Optimal => "optimal",
        }
    }
}

/// The verdict on a route. It serialises with the verdict's name and fields, apart from positions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct Judgement {
    /// The length of the route.
    pub moves: usize,
    /// What was found.
    pub verdict: Verdict,
}

impl Task<'_> {
    pub(super) fn verdict(&mut self, puzzle: &Puzzle, route: &[Direction]) -> Result<Verdict, RequestError> {
        let after = |moves: usize| puzzle.after_moves(&route[..moves]).expect("the replay has made these moves");
        match puzzle.replay(route).map_err(|error| (error.number(), error.fault())) {
            Ok(()) => {}
            Err((_, Fault::ShortOfGoal(_))) => {
                return Ok(Verdict::Incomplete { after: after(route.len()) });
            }
            Err((number, fault)) => {
                return Ok(Verdict::Illegal { number, step: route[number - 1], fault, before: after(number - 1) });
            }
        }

        match self.solver.is_safe_within(puzzle, route, &mut self.budget) {
            Ok(true) => {}
            Ok(false) => return Ok(Verdict::Unsafe { after: after(route.len()) }),
            Err(stop) => return Ok(Verdict::SafetyUndecided { stop }),
        }
        let best = self.outcome(&puzzle.view())?;
        Ok(if best.moves().is_some_and(|moves| moves < route.len()) {
            Verdict::Longer { best }
        } else if best.lower_bound() == Some(route.len()) {
            Verdict::Optimal
        } else {
            Verdict::LengthUndecided { best }
        })
    }
}

impl Serialize for Judgement {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("verdict", self.verdict.name())?;
        fields.serialize_entry("moves", &self.moves)?;
        match &self.verdict {
            Verdict::Illegal { number, step, fault, .. } => {
                fields.serialize_entry("number", number)?;
                fields.serialize_entry("move", step)?;
                fields.serialize_entry("fault", &fault.to_string())?;
            }
            Verdict::SafetyUndecided { stop } => fields.serialize_entry("stop", &stop.to_string())?,
            Verdict::Longer { best } | Verdict::LengthUndecided { best } => {
                fields.serialize_entry("best", &Best(best))?;
            }
            Verdict::Incomplete { .. } | Verdict::Unsafe { .. } | Verdict::Optimal => {}
        }
        fields.end()
    }
}

struct Best<'a>(&'a Outcome);

impl Serialize for Best<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        outcome_fields(self.0, &mut fields)?;
        fields.end()
    }
}
