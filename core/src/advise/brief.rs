//! The two facts about each move that a learner wants, for great numbers of positions.

use super::within_a_turn;
use crate::puzzle::{FirstMove, Playing, Progress, View};
use crate::solve::Budget;
use crate::{Limits, Pieces, Position, Puzzle, PuzzleError, Solver};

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

    /// The same for other pieces on a puzzle's map, as in [`solve_pieces`](Self::solve_pieces). The budget is set up only
    /// if it is needed.
    #[doc(hidden)]
    #[inline]
    pub fn briefs_of_pieces<'a>(
        &mut self,
        rules: &Puzzle,
        pieces: &Pieces,
        budget: impl FnOnce(&View) -> Budget<'a>,
    ) -> Result<[Brief; 4], PuzzleError> {
        let Some(distances) = self.distances_at_once(rules, pieces) else {
            return self.in_position(rules, pieces, |solver, position| {
                solver.briefs_within(position, &mut budget(&position.view()))
            });
        };
        Ok(distances.map(|legal| Brief {
            distance: legal.flatten().map(|moves| moves as usize),
            is_safe: legal.is_some(),
            is_decided: true,
        }))
    }

    fn briefs_within(&mut self, position: &mut Playing, budget: &mut Budget) -> [Brief; 4] {
        let cells = position.view().map.free_cells();
        let briefs = within_a_turn(cells, None, budget, |budget| self.each_move(position, budget, Self::brief));
        briefs.map(|brief| brief.unwrap_or(Brief { distance: None, is_safe: false, is_decided: true }))
    }

    #[inline]
    fn brief(&mut self, made: FirstMove, budget: &mut Budget) -> Brief {
        if made.progress == Progress::OnTheWay
            && let Ok(rest) = self.distance_at_once(&made.after, None)
        {
            return Brief { distance: rest.map(|moves| moves + 1), is_safe: true, is_decided: true };
        }
        let needs_escape = made.after.rules.safe;
        let outcome = budget.share(1 + usize::from(needs_escape), |budget| self.solve_after(made, budget));
        let is_safe = !needs_escape || outcome.route().is_some() || self.can_go_on(&made.after, budget) == Some(true);
        Brief { distance: outcome.moves().filter(|_| outcome.is_decided()), is_safe, is_decided: outcome.is_decided() }
    }
}
