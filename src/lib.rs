//! The fewest moves for a snake to reach an apple, while its own body moves out of the way.
//!
//! Every answer is proven: an [`Outcome`] is a shortest route, or the fact that there is none, or,
//! if a [limit](Limits) was reached first, the bounds that hold so far.
//!
//! ```
//! use snakepath::Status;
//!
//! let puzzle = snakepath::format::parse("..123\n..#@#")?;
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
//! answer is what it is. [`certify`] writes proofs that a separate crate checks. [`request`] answers boards as the command does.
//! The library never prints, exits or panics on input.

pub mod certify;
#[cfg(feature = "contest")]
#[doc(hidden)]
pub mod contest;
pub mod explain;
pub mod format;
#[doc(hidden)]
pub mod front_end;
#[cfg(feature = "contest")]
#[doc(hidden)]
pub mod generate;
pub mod play;
pub mod render;
pub mod request;

pub use play::Player;
// By this path it is the function alone, without the private module of the same name.
#[doc(inline)]
pub use snakepath_core::solve::solve;
#[doc(inline)]
pub use snakepath_core::{
    Cell, Direction, Engine, Escape, Fault, Goal, Limits, MAX_CELLS, MAX_GROWTH, MAX_RELEASE, Map, Outcome,
    ParseRouteError, Pieces, Position, Progress, Puzzle, PuzzleBuilder, PuzzleError, ReplayError, Route, Solver,
    Status, Stop, Tail, advise,
};

/// The Rust examples in the manual, as tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/bots.md")]
#[doc = include_str!("../docs/play.md")]
struct Manual;
