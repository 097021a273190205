//! Options in, a report out: all that a front end needs beyond converting values.
//!
//! The command and the Python package are built on this. It starts no thread, and runs on wasm32.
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

mod fields;
mod judge;
mod names;
mod options;
mod overrides;
mod pool;
mod report;
mod session;

pub use self::judge::{Judgement, Verdict};
pub use self::names::{Named, UnknownName};
pub use self::options::{DEFAULT_MEMORY, Options};
pub use self::overrides::Overrides;
pub use self::pool::{SolverPool, Worker};
pub use self::report::{Invalid, Report};
pub use self::session::Session;
use crate::format::{Board, Format};
use crate::{Puzzle, Stop};

/// A puzzle to answer.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Request<'a> {
    puzzle: &'a Puzzle,
    id: Option<&'a str>,
    wants_move: bool,
}

impl<'a> Request<'a> {
    /// A request with no `id`, which wants no more than the outcome.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, id: None, wants_move: false }
    }

    /// The name that the report carries.
    pub fn id(self, id: impl Into<Option<&'a str>>) -> Self {
        Self { id: id.into(), ..self }
    }

    /// Whether a move must be chosen even if there is no route, as
    /// [`Solver::next_move`](crate::Solver::next_move) does.
    pub fn wants_move(self, wants_move: bool) -> Self {
        Self { wants_move, ..self }
    }
}

impl Format {
    /// Whether a board in this format is a turn in a game, which must be answered with a move.
    #[must_use]
    pub fn wants_move(self) -> bool {
        self == Self::Battlesnake
    }
}

impl<'a> From<&'a Board> for Request<'a> {
    fn from(board: &'a Board) -> Self {
        Self::new(board.puzzle()).id(board.id()).wants_move(board.format().wants_move())
    }
}

/// Why a request has no report. Reaching a limit is no error: the report then has bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RequestError {
    /// The engine does not take the puzzle's rules.
    #[error("{}", Stop::Unsupported)]
    Unsupported,
}
