//! The two facts about each move that a learner wants, for great numbers of positions.

use super::within_a_turn;
use crate::puzzle::{FirstMove, Playing};
use crate::solve::Budget;
use crate::{Limits, Position, Solver};

/// A move's distance and safety. What they mean depends on the position's rule `safe`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Brief {
    /// The fewest moves among the routes that start with it. `None` if there is none, or it is undecided.
    pub distance: Option<usize>,
    /// Whether the move is legal and, under `safe`, starts a safe route or has an [escape](super::MoveFacts::escape).
    pub is_safe: bool,
    /// Whether the distance is proven.
    pub is_decided: bool,
}

impl Solver {
    /// The distance and safety of all four moves, in the order of [`Direction::ALL`](crate::Direction::ALL). The
    /// position is left as it was. The limits are as for [`Advisor::moves`](super::Advisor::moves).
    pub fn briefs(&mut self, position: &mut Position, limits: &Limits) -> [Brief; 4] {
        self.briefs_within(&mut position.state, &mut Budget::new(limits))
    }

    #[doc(hidden)]
    pub fn briefs_within(&mut self, position: &mut Playing, budget: &mut Budget) -> [Brief; 4] {
        let cells = position.view().map.free_cells();
        let briefs = within_a_turn(cells, None, budget, |budget| self.each_move(position, budget, Self::brief));
        briefs.map(|brief| brief.unwrap_or(Brief { distance: None, is_safe: false, is_decided: true }))
    }

    #[inline]
    fn brief(&mut self, made: FirstMove, budget: &mut Budget) -> Brief {
        let needs_escape = made.after.rules.safe;
        let outcome = budget.share(1 + usize::from(needs_escape), |budget| self.solve_after(made, budget));
        let is_safe = !needs_escape || outcome.route().is_some() || self.can_go_on(&made.after, budget) == Some(true);
        Brief { distance: outcome.moves().filter(|_| outcome.is_decided()), is_safe, is_decided: outcome.is_decided() }
    }
}
