//! The fewest moves for a snake to reach an apple, while its own body moves out of the way.
//!
//! Every answer is proven: an [`Outcome`] is a shortest route, or the fact that there is none, or,
//! if a [limit](Limits) was reached first, the bounds that hold so far.
//!
//! ```
//! use snakepath::{Puzzle, Status};
//!
//! let puzzle: Puzzle = "
//!     ..123
//!     ..#@#"
//!     .parse()?;
//! let outcome = snakepath::solve(&puzzle);
//! assert_eq!(outcome.status(), Status::Optimal);
//! assert_eq!(outcome.moves(), Some(8));
//! puzzle.replay(outcome.route().unwrap())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Build puzzles in code with [`Puzzle::builder`], or read them with [`mod@format`]. A [`Solver`] reuses
//! its memory from one to the next. A bot or a search tree does best to keep a [`Position`], which moves in
//! place, or to ask [`advise`] what each move is worth. A [`Player`] wins whole games, and [`explain`] says why an
//! answer is what it is. Problem setters have the feature `contest`. A front end builds on [`request`].
//! The library never prints, exits or panics on input.

pub mod advise;
#[cfg(feature = "contest")]
pub mod contest;
pub mod explain;
pub mod format;
#[cfg(feature = "contest")]
pub mod generate;
mod names;
pub mod play;
mod puzzle;
pub mod render;
pub mod request;
mod solve;

pub use play::Player;
pub use puzzle::{
    Cell, Direction, Escape, Fault, Goal, MAX_CELLS, MAX_RELEASE, Map, ParseRouteError, ParseTargetError, Pieces,
    Position, Puzzle, PuzzleBuilder, PuzzleError, ReplayError, Route, Tail, Target,
};
#[cfg(feature = "ablation")]
pub use solve::Technique;
pub use solve::{Engine, Limits, Outcome, Progress, Solver, Status, Stop, solve};

/// The Rust examples in the manual, as tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/bots.md")]
#[doc = include_str!("../docs/play.md")]
struct Manual;
