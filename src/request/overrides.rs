//! Rules that a caller sets in place of a puzzle's own.

use crate::format::ReadOptions;
use crate::{Cell, Goal, Puzzle, PuzzleError, Tail, Target};

/// Each field that is set replaces that part of a puzzle, as in a [`PuzzleBuilder`](crate::PuzzleBuilder).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are the builder's")]
pub struct Overrides {
    pub goal: Option<Goal>,
    pub targets: Option<Vec<Target>>,
    pub tail: Option<Tail>,
    pub wrap: Option<bool>,
    pub safe: Option<bool>,
    pub health: Option<u32>,
    pub apples: Option<Vec<Cell>>,
    pub opens: Option<Vec<(Cell, u32)>>,
    pub damage: Option<Vec<(Cell, i32)>>,
}

impl Overrides {
    /// `reading` with the rules that decide whether a board can be read at all, such as `wrap`.
    pub fn while_reading(&self, reading: ReadOptions) -> ReadOptions {
        let reading =
            reading.tail(self.tail).wrap(self.wrap).safe(self.safe).goal(self.goal).targets(self.targets.clone());
        if self.apples.is_some() { reading.apples_optional(true) } else { reading }
    }

    /// The puzzle under these rules, or `None` if it already is.
    ///
    /// # Errors
    /// If they make it invalid.
    pub fn apply(&self, puzzle: &Puzzle) -> Result<Option<Puzzle>, PuzzleError> {
        let (tail, wrap, safe) = (
            self.tail.unwrap_or(puzzle.tail()),
            self.wrap.unwrap_or(puzzle.wrap()),
            self.safe.unwrap_or(puzzle.safe()),
        );
        let has_more = self.health.is_some() || self.apples.is_some() || self.opens.is_some() || self.damage.is_some();
        let has_more = has_more || self.goal.is_some() || self.targets.is_some();
        if (tail, wrap, safe) == (puzzle.tail(), puzzle.wrap(), puzzle.safe()) && !has_more {
            return Ok(None);
        }
        let mut builder = puzzle.to_builder().tail(tail).wrap(wrap).safe(safe).health(self.health.or(puzzle.health));
        if let Some(apples) = &self.apples {
            builder = builder.apples(apples.iter().copied());
        }
        if let Some(opens) = &self.opens {
            builder = builder.opens(opens.iter().copied());
        }
        if let Some(damage) = &self.damage {
            builder = builder.damage(damage.iter().copied());
        }
        builder.aim(self.goal, self.targets.as_deref())?.build().map(Some)
    }
}
