//! What one solve has to show so far: the best route, and the best lower bound.

use super::budget::Budget;
use super::{Outcome, Stop};
use crate::{Escape, Route};

/// Each change is passed on to the budget, for its reports of progress.
#[derive(Default)]
pub(crate) struct Bounds {
    lower: u32,
    route: Option<Route>,
    escape: Option<Escape>,
}

impl Bounds {
    /// No route has fewer moves.
    pub(crate) fn lower(&self) -> u32 {
        self.lower
    }

    /// The length of the best route.
    pub(crate) fn upper(&self) -> Option<u32> {
        self.route.as_ref().map(|route| route.len() as u32)
    }

    /// Records that no route has fewer moves.
    pub(crate) fn raise(&mut self, moves: u32, budget: &mut Budget) {
        self.lower = self.lower.max(moves);
        budget.note_bounds(self.lower, self.upper());
    }

    /// Keeps a route if it is the best so far.
    pub(crate) fn offer(&mut self, route: Route, escape: Option<Escape>, budget: &mut Budget) {
        if self.upper().is_none_or(|best| route.len() < best as usize) {
            (self.route, self.escape) = (Some(route), escape);
            budget.note_bounds(self.lower, self.upper());
        }
    }

    /// An engine that ends with `Ok` has offered a shortest route, if there is any.
    pub(crate) fn into_outcome(self, end: Result<(), Stop>, nodes: u64) -> Outcome {
        let lower_bound = if end.is_ok() { self.upper() } else { Some(self.lower) };
        Outcome { route: self.route, escape: self.escape.map(Box::new), lower_bound, nodes, stop: end.err() }
    }
}
