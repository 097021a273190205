//! Building routes that may meet a bound, and walks for the search to jump ahead on.
//!
//! Nothing here needs to be sound: a path counts only once the trail has followed it, move by move.

mod detours;
mod dives;
mod laps;
mod legs;

pub(super) use self::detours::Detours;
pub(super) use self::dives::EventPlan;
use super::safe::EscapeResult;
use super::{Path, Prover};
use crate::puzzle::Index;
use crate::solve::Stop;
use crate::solve::techniques::Technique;

/// What became of a route that was tried.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Attempt {
    /// It is an answer, and has been offered.
    Accepted,
    /// It is illegal, does not reach the goal, or is fatal.
    Rejected,
    /// It is legal, but there was too little effort to tell whether it is safe.
    Undecided,
}

impl Prover<'_, '_> {
    /// Tries to turn `path` into an answer that ends at time `due`, and says whether it did.
    pub(super) fn meet(&mut self, path: Path, due: u32) -> Result<bool, Stop> {
        let is_early = self.trail.now() + path.len() as u32 <= due;
        if is_early && !self.uses(Technique::Detours) {
            return Ok(false);
        }
        match self.scratch.detours.stretch(&self.trail, path, due, &[], self.budget)? {
            Some(path) => Ok(self.try_path(&path, 0)? == Attempt::Accepted),
            None => Ok(false),
        }
    }

    /// Follows `path` as far as the goal, and [arrives](Self::arrive) there.
    pub(super) fn try_path(&mut self, path: &[Index], escape_effort: u64) -> Result<Attempt, Stop> {
        let now = self.trail.now();
        self.trail.follow_path(path, self.budget)?;
        let attempt = if self.trail.has_arrived() { self.arrive(escape_effort)? } else { Attempt::Rejected };
        self.trail.rewind(now);
        Ok(attempt)
    }

    /// Offers the route that has just reached the goal, if it is an answer.
    pub(super) fn arrive(&mut self, escape_effort: u64) -> Result<Attempt, Stop> {
        let needs_escape = self.trail.puzzle.rules.safe && !self.trail.has_filled_board();
        let escape = match needs_escape.then(|| self.find_escape(escape_effort)).transpose()? {
            Some(EscapeResult::Undecided) => return Ok(Attempt::Undecided),
            Some(EscapeResult::Trapped) => return Ok(Attempt::Rejected),
            Some(EscapeResult::Escapes(escape)) => Some(escape),
            None => None,
        };
        self.bounds.offer(self.trail.route_since(self.trail.start), escape, self.budget);
        Ok(Attempt::Accepted)
    }
}
