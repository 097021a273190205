//! The two facts about each move that a learner wants, for great numbers of positions.

use crate::puzzle::State;
use crate::solve::{Deadline, FirstMove, SharedLimits};
use crate::{Direction, Limits, Position, Solver};

/// A move's distance and safety. What they mean depends on the position's rule `safe`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Brief {
    /// The fewest moves among the routes that start with it. `None` if there is none, or it is undecided.
    pub distance: Option<usize>,
    /// Whether the move is legal and, under `safe`, proven to have an [escape](super::MoveFacts::escape).
    pub is_safe: bool,
    /// Whether the distance is proven.
    pub is_decided: bool,
}

impl Solver {
    /// The distance and safety of all four moves, in the order of [`Direction::ALL`]. The position is left as it was.
    ///
    /// The time limit is for the whole call; the other limits are for each move.
    pub fn briefs(&mut self, position: &mut Position, limits: &Limits) -> [Brief; 4] {
        let (deadline, position, mut share) = (Deadline::start(limits), &mut position.state, None);
        Direction::ALL.map(|step| {
            let Ok(ate) = position.make_move(step) else {
                return Brief { distance: None, is_safe: false, is_decided: true };
            };
            let limits = match deadline.time_for_one_of(Direction::ALL.len() - step as usize) {
                None => limits,
                time => share.insert(limits.clone().time(time)),
            };
            let brief = self.brief(FirstMove { step, ate }, position, limits);
            position.take_back();
            brief
        })
    }

    #[inline]
    fn brief(&mut self, made: FirstMove, position: &State, limits: &Limits) -> Brief {
        let after = position.view();
        let mut left = after.safe.then(|| SharedLimits::start(limits.clone()));
        let outcome = self.solve_after(made, &after, Some(position.marks()), limits);
        let escapes = match &mut left {
            Some(left) if outcome.route().is_none() => self.can_go_on(&after, left),
            _ => Some(true),
        };
        let distance = outcome.moves().filter(|_| outcome.is_decided());
        Brief { distance, is_safe: escapes == Some(true), is_decided: outcome.is_decided() }
    }
}
