//! What to learn from a `safe` route that has reached its goal but has no escape.
//!
//! **Why the nogoods are sound.** Forgetting all but the last few cells of a route only opens cells. So if the snake is
//! trapped even then, it is trapped after any route that was on those cells no sooner.

use super::nogoods::Visit;
use crate::puzzle::{Opens, View};
use crate::solve::auto::Prover;
use crate::solve::{Stop, tuning};

impl Prover<'_, '_> {
    /// The visits that make the trail's route fatal: its last few if they are enough, or else the whole body.
    pub(super) fn blame_ending(&mut self) -> Result<Vec<Visit>, Stop> {
        let (trail, puzzle) = (&self.trail, self.trail.puzzle);
        let (moves, length) = (trail.now() - trail.start, puzzle.snake.len() + trail.eaten().len());
        let body: Vec<_> = trail.since(trail.start + 1).iter().rev().take(length).copied().collect();
        let apples: Vec<_> = puzzle.apples.iter().copied().filter(|&apple| trail.is_apple(apple)).collect();
        let first_body = puzzle.snake.iter().copied().zip((0..=trail.girth()).rev());
        let closed: Vec<_> = puzzle.opens.iter().chain(first_body).collect();
        let (opens, faded_for) = (Opens::new(&closed, moves), puzzle.faded_for.saturating_add(moves));
        let after = View { apples: &apples, opens, faded_for, health: trail.health(), ..puzzle.for_nearest() };

        let (mut blamed, may_forget) = (body.len(), !self.may_fill_board());
        for kept in tuning::FATAL_ENDINGS.into_iter().take_while(|&kept| may_forget && kept < body.len()) {
            let mut ending = body[..kept].to_vec();
            ending.resize(length, body[kept - 1]);
            if self.is_trapped(&View { snake: &ending, ..after }, tuning::FATAL_ENDING_EFFORT)? {
                blamed = kept;
                break;
            }
        }
        Ok(body[..blamed].iter().zip((1..=moves).rev()).map(|(&cell, since)| Visit { cell, since }).collect())
    }
}
