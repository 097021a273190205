//! Reasons, as data.

use serde::Serialize;

use super::Stage;
use crate::{Cell, Route};

/// Something that is proven about a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Reason {
    /// The stage at which it first counts.
    pub stage: Stage,
    /// What it is.
    #[serde(flatten)]
    pub cause: Cause,
    /// The same in English, with each cell as `[row, column]`.
    pub sentence: String,
    /// The cells to point at.
    pub cells: Vec<Cell>,
    /// For `Starves`, a route up to its fatal move; for `NoEscape`, one that leaves no escape.
    pub route: Option<Route>,
}

/// What makes a difference to the answer. It serialises with its name as `kind`, such as `walled_in`.
///
/// The goal is an apple, a target, or every apple, as the puzzle has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant describes its fields")]
pub enum Cause {
    /// There is no apple, or no target.
    NoGoal,
    /// The answer is these `moves`, as it would be on an empty board.
    Straight { moves: usize },
    /// Walls cut the goal off from the head.
    WalledIn,
    /// Going round the walls takes `moves` more.
    Walls { moves: usize },
    /// Every shortest route enters `cell`, which is `moves` nearer than its `release` time.
    Release { cell: Cell, release: usize, moves: usize },
    /// Every shortest way round the walls meets a cell before its release time. One meets `cell` on move `arrival`.
    Blocked { cell: Cell, release: usize, arrival: usize },
    /// Every shortest route comes back to the head's `cell`.
    Loop { cell: Cell },
    /// Every shortest route comes back to some cell. The outcome's comes back to `cell`.
    Crosses { cell: Cell },
    /// The snake cannot move for ever. If it is known, it dies `within` this many moves, counting the fatal one.
    Trapped { within: Option<usize> },
    /// It is trapped, every way to the goal passes its neck at `cell`, and it can never get there.
    NoRoomToTurn { cell: Cell, within: Option<usize> },
    /// Every route that is as short as at the stage before is fatal. One is so on move `number`, at `cell`.
    Starves { cell: Cell, number: usize },
    /// No route of this many `moves`, the fewest at the stage before, leaves an escape.
    NoEscape { moves: usize },
    /// The search has proven this stage's answer, and no simpler reason is known.
    Search,
    /// A limit was reached before the answer was proven.
    Undecided,
}
