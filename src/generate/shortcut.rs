//! Whether a board beats a shortcut.

use crate::explain::shortcut::search::Searcher;
use crate::explain::shortcut::{Shortcut, other_tail};
use crate::format::Format;
use crate::{Limits, Puzzle, Solver};
use snakepath_core::solve::Budget;

/// A board that takes more nodes than this to solve is passed over, and so is one that takes a shortcut longer.
const MOST_NODES: u64 = 20_000;
const MOST_NODES_FOR_SHORTCUT: u64 = 250;

impl Shortcut {
    /// Whether it is proven to give the format's judge a wrong answer. Adds its cost to `work`.
    pub(super) fn is_wrong(self, puzzle: &Puzzle, format: Format, solver: &mut Solver, work: &mut usize) -> bool {
        let mut exact = |puzzle: &Puzzle| {
            let outcome = solver.solve(puzzle, &Limits::none().nodes(MOST_NODES));
            *work += 100 * outcome.nodes() as usize;
            outcome.is_decided().then(|| outcome.moves())
        };
        let Some(truth) = exact(puzzle) else { return false };
        let claim = match self {
            Self::OtherTail => exact(&other_tail(puzzle)),
            // The others find only real routes.
            _ if truth.is_none_or(|moves| moves == 0) => return false,
            _ => {
                let limits = Limits::none().nodes((self == Self::NoRevisit).then_some(MOST_NODES_FOR_SHORTCUT));
                let (searcher, budget) = (Searcher::new(puzzle), &mut Budget::new(&limits));
                let most = truth.filter(|_| format.counts_moves()).unwrap_or(usize::MAX);
                let found = match self {
                    Self::BodyAsWalls => searcher.body_as_walls(budget),
                    Self::OneVisit => searcher.one_visit(budget),
                    _ => searcher.no_revisit(most, most, budget),
                };
                *work += 100 * budget.nodes() as usize;
                found.is_finished.then(|| found.moves())
            }
        };
        claim.is_some_and(|claim| format.number(claim) != format.number(truth))
    }
}
