//! The report on why the answer is what it is.

use std::borrow::Cow;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::task::{Task, supported};
use super::{Report, Request, RequestError};
use crate::Puzzle;
use crate::explain::{Explanation, explain};

/// A [`Report`] with its explanation. It serialises as the JSON result of the command's `explain`.
#[derive(Clone, Debug)]
#[must_use]
pub struct ExplainReport<'a> {
    report: Report<'a>,
    puzzle: Cow<'a, Puzzle>,
    explanation: Explanation,
}

impl Task<'_> {
    pub(super) fn explain<'r>(&mut self, request: Request<'r>) -> Result<ExplainReport<'r>, RequestError> {
        let (advised, puzzle) = (self.advise(request), self.puzzle_of(request));
        let explanation = explain(&puzzle, self.solver, self.options.traces, &mut self.budget);
        let report = self.report(request, supported(explanation.outcome.clone())?, advised);
        Ok(ExplainReport { report, puzzle, explanation })
    }
}

impl<'a> ExplainReport<'a> {
    /// What [`Session::solve`](super::Session::solve) reports.
    pub fn report(&self) -> &Report<'a> {
        &self.report
    }

    /// The puzzle that is explained: the request's, with any cells that a model of the opponents closes.
    #[must_use]
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The stages, the reasons and the shortcuts.
    pub fn explanation(&self) -> &Explanation {
        &self.explanation
    }
}

impl Serialize for ExplainReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        self.report.fields(&mut fields)?;
        fields.serialize_entry("sentence", &self.explanation.reason().sentence)?;
        fields.serialize_entry("stages", &self.explanation.stages)?;
        fields.serialize_entry("reasons", &self.explanation.reasons)?;
        fields.serialize_entry("shortcuts", &self.explanation.shortcuts)?;
        fields.end()
    }
}
