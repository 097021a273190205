//! An explanation, as a page for people.

use std::fmt;

use snakepath::explain::{Claim, Stage};
use snakepath::format::printable;
use snakepath::render::Picture;
use snakepath::request::ExplainReport;

use crate::words::describe;

pub(crate) const HELP: &str = "\
It gives the plain distance, the moves that each obstacle adds, and a sentence for each that makes a difference. Every
sentence is proven. A cell is [row, column], from 0 at the top left.

Then it gives what the usual shortcuts would answer:
  body-as-walls  breadth-first search that takes the body for walls
  one-visit      the same with release times, which visits each cell only as early as it can
  no-revisit     depth-first search with release times, which never returns to a cell
  other-tail     an exact search under the other tail rule

`-1` is no route, and `feasible 4..9` and `unknown >=4` are bounds.";

pub(super) struct ExplanationText<'a>(pub(super) &'a ExplainReport<'a>);

impl fmt::Display for ExplanationText<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (report, explanation) = (self.0.report(), self.0.explanation());
        let outcome = report.outcome();
        write!(f, "{}: {}", printable(report.id().unwrap_or_default()), describe(outcome))?;
        if let Some(route) = outcome.route().filter(|route| !route.is_empty()) {
            write!(f, ": {route}")?;
        }
        if let Some(seconds) = report.seconds() {
            write!(f, " nodes={} seconds={seconds:.6}", outcome.nodes())?;
        }
        writeln!(f, "\n")?;
        // A board that is too large to draw is explained all the same.
        if let Ok(picture) = Picture::new(self.0.puzzle()).outcome(outcome).to_text(false) {
            writeln!(f, "{picture}")?;
        }

        let width = explanation.stages.iter().map(|step| step.label.len()).max().unwrap_or(0);
        for step in &explanation.stages {
            let adds = step.adds.filter(|_| step.stage != Stage::Empty).map(|moves| format!("+{moves}"));
            writeln!(f, "{:width$}  {:>5}  {}", step.label, adds.unwrap_or_default(), step.answer)?;
        }
        writeln!(f)?;
        for reason in &explanation.reasons {
            writeln!(f, "{}", reason.sentence)?;
        }
        writeln!(f, "\nThe usual shortcuts would answer:")?;
        let width = explanation.shortcuts.iter().map(|claim| claim.answer.to_string().len()).max().unwrap_or(0);
        for claim in &explanation.shortcuts {
            writeln!(f, "{:13}  {:width$}  {}", claim.shortcut.name(), claim.answer, verdict(claim))?;
        }
        Ok(())
    }
}

fn verdict(claim: &Claim) -> String {
    match (claim.right, &claim.mistake) {
        (Some(false), Some(mistake)) => format!("wrong. {}", mistake.sentence),
        (Some(true), Some(mistake)) => format!("right by luck. {}", mistake.sentence),
        (None, Some(mistake)) => format!("undecided. {}", mistake.sentence),
        (Some(false), None) => "wrong".into(),
        (Some(true), None) => "right".into(),
        (None, None) => "undecided".into(),
    }
}
