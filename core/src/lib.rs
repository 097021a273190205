//! The fewest moves for a snake to reach an apple, while its own body moves out of the way.
//!
//! This crate has the puzzle, the solver and [`advise`], which is all that a bot needs. The crate `snakepath` has them
//! under the same paths, and adds readers, pictures, explanations and the player of whole games.
//!
//! ```
//! use snakepath_core::{Map, Puzzle};
//!
//! let map = Map::from_rows(&[".....", "..#.#"])?;
//! let puzzle = Puzzle::builder(map).snake([(0, 2), (0, 3), (0, 4)]).apples([(1, 3)]).build()?;
//! assert_eq!(snakepath_core::solve(&puzzle).moves(), Some(8));
//! # Ok::<(), snakepath_core::PuzzleError>(())
//! ```
//!
//! Items that are hidden from these pages are for `snakepath` alone, and change without notice.

#![allow(clippy::must_use_candidate, reason = "the items that users see are marked; those for `snakepath` need not be")]

pub mod advise;
mod names;
#[doc(hidden)]
pub mod puzzle;
#[doc(hidden)]
pub mod solve;

#[doc(hidden)]
pub use names::{Named, UnknownName};
#[doc(inline)]
pub use puzzle::{
    Cell, Direction, Escape, Fault, Goal, MAX_CELLS, MAX_GROWTH, MAX_RELEASE, Map, ParseRouteError, Pieces, Position,
    Puzzle, PuzzleBuilder, PuzzleError, ReplayError, Route, Tail,
};
#[doc(inline)]
pub use solve::{Engine, Limits, Outcome, Progress, Solver, Status, Stop, solve};
