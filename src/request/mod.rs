//! Options in, a report out.
//!
//! The command and the Python and JavaScript packages are built on this. It starts no thread, and runs on wasm32.
//!
//! ```
//! use std::time::Duration;
//!
//! use snakepath::Limits;
//! use snakepath::format::ReadOptions;
//! use snakepath::request::{Options, Session};
//!
//! let mut session = Session::new(Options::new().limits(Limits::none().time(Duration::from_millis(50))));
//! let board = ReadOptions::new().parse("21.@")?;
//! let report = session.solve((&board).into())?;
//! let json = r#"{"id":null,"status":"optimal","moves":2,"route":"RR","lower_bound":2}"#;
//! assert_eq!(serde_json::to_string(&report)?, json);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod certify;
mod explain;
mod judge;
mod moves;
mod options;
mod report;
mod session;
pub(crate) mod task;

pub use self::certify::{CertifyReport, Verified};
pub use self::explain::ExplainReport;
pub use self::judge::{Judgement, Verdict};
pub use self::moves::MovesReport;
pub use self::options::{DEFAULT_MEMORY, Options};
pub use self::report::Report;
pub use self::session::Session;
use crate::advise::Mode;
use crate::format::{Board, Turn};
use crate::{Outcome, Puzzle, PuzzleError, Stop};

/// A puzzle to answer.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Request<'a> {
    pub(crate) puzzle: &'a Puzzle,
    id: Option<&'a str>,
    /// It is a function and not a flag, so that a program that never wants a move is built without the adviser.
    choose_move: Option<ChooseMove>,

    turn: Option<&'a Turn>,
}

impl<'a> Request<'a> {
    /// A request with no `id`, which wants no more than the outcome.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, id: None, choose_move: None, turn: None }
    }

    /// The name that the report carries.
    pub fn id(self, id: impl Into<Option<&'a str>>) -> Self {
        Self { id: id.into(), ..self }
    }

    /// Whether the report must have the move to play, which is the one that [`Session::moves`] ranks first at its default depth.
    pub fn wants_move(self, wants_move: bool) -> Self {
        Self { choose_move: wants_move.then_some(task::choose_move), ..self }
    }

    /// The turn of a game that the puzzle is.  The report names it.
    pub fn turn(self, turn: impl Into<Option<&'a Turn>>) -> Self {
        Self { turn: turn.into(), ..self }
    }

    fn timeout(self) -> Option<std::time::Duration> {
        self.turn?.timeout
    }

    /// Where food is cleared after each move, a longer route to it comes too late.
    #[inline]
    fn is_too_late(self, moves: usize) -> bool {
        moves > 1
            && self.puzzle.goal() != crate::Goal::Target
            && self.puzzle.modes().any(|mode| mode == Mode::ClearApples)
    }

    #[inline]
    fn in_its_game(self, outcome: Outcome) -> Outcome {
        let is_late = outcome.lower_bound().is_some_and(|moves| self.is_too_late(moves));
        if is_late { Outcome { nodes: outcome.nodes, ..Outcome::proven(None) } } else { outcome }
    }
}

impl<'a> From<&'a Board> for Request<'a> {
    fn from(board: &'a Board) -> Self {
        Self::new(board.puzzle()).id(board.id()).wants_move(board.turn().is_some()).turn(board.turn())
    }
}

/// Why a request has no report. Reaching a limit is no error where a report can have bounds.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RequestError {
    /// The engine does not take the puzzle's rules.
    #[error("{}", Stop::Unsupported)]
    Unsupported,
    /// A limit was reached, on a question that has no partial answer.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// A piece does not fit the puzzle.
    #[error(transparent)]
    Invalid(#[from] PuzzleError),
}

type ChooseMove = fn(&mut task::Task, Request) -> Option<crate::Direction>;
