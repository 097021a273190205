//! Limits the work of an explanation's *side questions*, such as the answer with fewer obstacles, or by a shortcut.
//!
//! Any of them can be far harder than the puzzle, and none is worth waiting long for. So each has a limit of its own,
//! within what is left of the call's budget.

use crate::{Outcome, Puzzle, Solver};
use snakepath_core::solve::Budget;

/// A side question's nodes: this many, plus twice what the puzzle took, plus one for each `CELLS_PER_NODE` free cells.
const SIDE_NODES: u64 = 20_000;
const CELLS_PER_NODE: u64 = 16;
/// A side question has one of this many shares of the budget that is left.
const SHARES: usize = 3;

pub(super) struct Effort<'a, 'limits> {
    solver: &'a mut Solver,
    budget: &'a mut Budget<'limits>,
    nodes: u64,
}

impl<'a, 'limits> Effort<'a, 'limits> {
    /// Solves the puzzle itself with half of the budget. Returns its outcome, and what is left for side questions.
    pub(super) fn solve_first(
        puzzle: &Puzzle,
        solver: &'a mut Solver,
        budget: &'a mut Budget<'limits>,
    ) -> (Outcome, Self) {
        let outcome = budget.share(2, |budget| solver.solve_within(&puzzle.view(), budget));
        let nodes = SIDE_NODES + 2 * outcome.nodes() + puzzle.map().free_cells() as u64 / CELLS_PER_NODE;
        (outcome, Self { solver, budget, nodes })
    }

    /// Asks a side question whose answer holds on to memory, which so stays charged to the budget.
    pub(super) fn ask_and_keep<T>(&mut self, question: impl FnOnce(&mut Solver, &mut Budget) -> T) -> T {
        let Self { solver, budget, nodes } = self;
        budget.aside(|budget| {
            budget.share(SHARES, |budget| budget.at_most(Some(*nodes), None, |budget| question(solver, budget)))
        })
    }

    /// Asks a side question, and gives its memory back to the budget afterwards.
    pub(super) fn ask<T>(&mut self, question: impl FnOnce(&mut Solver, &mut Budget) -> T) -> T {
        self.ask_and_keep(|solver, budget| budget.lending(|budget| question(solver, budget)))
    }

    pub(super) fn solve(&mut self, puzzle: &Puzzle) -> Outcome {
        self.ask(|solver, budget| solver.solve_within(&puzzle.view(), budget))
    }

    /// Pays for a few passes over a puzzle's lists, and says whether the budget has anything left.
    pub(super) fn pay_for_reading(&mut self, puzzle: &Puzzle) -> bool {
        let paid = self.budget.spend(8 * (puzzle.snake().len() + puzzle.view().opens.len()));
        paid.and_then(|()| self.budget.check()).is_ok()
    }
}
