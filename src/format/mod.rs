//! Reading and writing boards.
//!
//! One board parses straight into a [`Puzzle`]. A [`Reader`] takes a stream of any number, in any mix
//! of formats, and goes on after a bad one.
//!
//! ```
//! use snakepath::format::{Format, ReadOptions, Reader};
//!
//! let text = "1 4\n21.@\n1 3\n0.A\n";
//! let boards = Reader::new(text.as_bytes(), ReadOptions::new()).collect::<Result<Vec<_>, _>>()?;
//! assert_eq!(boards[1].format(), Format::Kattis);
//! assert_eq!(Format::Grid.write(boards[1].puzzle())?, "1 3\n1.@\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Text is read in stages: `decode`, then `lines`, then `framing`, then the module of the board's format.
mod advice;
mod battlesnake;
mod board;
mod decode;
mod drawing;
mod error;
mod framing;
mod grid;
mod holedox;
mod json;
mod json_error;
mod kattis;
mod lines;
mod lookalikes;
mod moving_ai;
mod object;
mod opening;
mod options;
mod preamble;
pub(crate) mod reader;
mod rows;
mod values;
pub(crate) mod words;

use std::fmt;

pub use self::advice::Advice;
pub use self::board::{Board, Turn};
#[doc(hidden)]
pub use self::decode::to_text;
pub use self::error::{ReadError, printable};
pub use self::lines::MAX_TEXT;
#[doc(hidden)]
pub use self::moving_ai::parse_moving_ai;
pub use self::moving_ai::read_moving_ai;
pub use self::options::ReadOptions;
pub use self::reader::Reader;
pub(crate) use self::words::counted;
use crate::{Goal, Outcome, Puzzle, Tail};

/// A way to write a board, with its own default rules and its own way to write the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Codeforces 225D, with arrows for snakes of any length.
    Grid,
    /// POJ 1324, "Holedox Moving".
    Holedox,
    /// Kattis "snake".
    Kattis,
    /// The native format, which holds every rule.
    Json,
    /// A Battlesnake API v1 move request.
    Battlesnake,
}

impl Format {
    /// The number that its judge wants for a shortest route of so many moves, or for none.
    #[must_use]
    pub fn number(self, moves: Option<usize>) -> i64 {
        match moves {
            _ if !self.counts_moves() => moves.is_some().into(),
            Some(moves) => moves.try_into().unwrap_or(i64::MAX),
            None => -1,
        }
    }

    /// Whether its answer is the fewest moves, and not just whether there is a route.
    pub(crate) fn counts_moves(self) -> bool {
        self != Self::Kattis
    }

    /// Every format.
    pub const ALL: &[Self] = &[Self::Grid, Self::Holedox, Self::Kattis, Self::Json, Self::Battlesnake];

    /// The format's name in lower case.
    #[must_use]
    pub const fn name(self) -> &'static str {
        ["grid", "holedox", "kattis", "json", "battlesnake"][self as usize]
    }

    /// The text of a file that holds just this puzzle, and reads back as the same puzzle.
    ///
    /// # Errors
    /// If the format cannot hold the puzzle. [`Json`](Self::Json) holds any.
    pub fn write(self, puzzle: &Puzzle) -> Result<String, WriteError> {
        let other_tail = if puzzle.tail() == Tail::Block { "the tail rule `block`" } else { "the tail rule `follow`" };
        let other_rules = refuse(&[
            (puzzle.tail() != self.tail_rule(puzzle.snake().len()), other_tail),
            (puzzle.goal() != Goal::Nearest, "a goal other than `nearest`"),
            (puzzle.wrap() && self.has_judge(), "a board that wraps"),
            (puzzle.safe(), "the rule `safe`"),
            (puzzle.growth() != 1, "a growth other than 1"),
            (puzzle.no_reverse(), "the rule `no_reverse`"),
        ]);
        match other_rules {
            Err(rule) if self != Self::Json => Err(WriteError::new(self, rule)),
            _ => self.write_pieces(puzzle),
        }
    }

    /// The same, but a tail rule, wrapping, `safe` or a goal that the format cannot hold is left unsaid.
    pub(crate) fn write_pieces(self, puzzle: &Puzzle) -> Result<String, WriteError> {
        let text = match self {
            Self::Json => Ok(puzzle.to_json() + "\n"),
            Self::Battlesnake => battlesnake::write(puzzle),
            _ if !puzzle.opponents().is_empty() || puzzle.modes().next().is_some() => Err("opponents or modes"),
            _ if puzzle.opens().next().is_some() => Err("timed cells"),
            _ if puzzle.health().is_some() || puzzle.damage().next().is_some() || puzzle.fade() > 0 => {
                Err("health or damage")
            }
            Self::Grid => grid::write(puzzle),
            Self::Holedox => holedox::write(puzzle),
            Self::Kattis => kattis::write(puzzle),
        };
        text.map_err(|unsupported| WriteError::new(self, unsupported))
    }

    /// The text of a file, for a board that others will follow.
    #[cfg(feature = "contest")]
    pub(crate) fn without_end_mark(self, text: &str) -> &str {
        text.strip_suffix(holedox::END).filter(|_| self == Self::Holedox).unwrap_or(text)
    }

    /// Whether it is that of a contest problem, and not JSON.
    #[must_use]
    pub fn has_judge(self) -> bool {
        !matches!(self, Self::Json | Self::Battlesnake)
    }

    /// The tail rule for a snake of this length. On Kattis the head may follow the tail, but never turn straight back.
    pub(crate) fn tail_rule(self, length: usize) -> Tail {
        if self == Self::Holedox || self == Self::Kattis && length == 2 { Tail::Block } else { Tail::Follow }
    }

    /// The line that this format's judge expects for its `case`th board, counted from 1.
    #[must_use]
    pub fn answer(self, outcome: &Outcome, case: usize) -> impl fmt::Display {
        Answer { format: self, outcome, case }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

struct Answer<'a> {
    format: Format,
    outcome: &'a Outcome,
    case: usize,
}

impl fmt::Display for Answer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.format {
            Format::Holedox => write!(f, "Case {}: {}", self.case, self.outcome),
            Format::Kattis if self.outcome.is_decided() => u8::from(self.outcome.route().is_some()).fmt(f),
            _ => self.outcome.fmt(f),
        }
    }
}

/// A puzzle that a format cannot hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {format} format cannot hold {unsupported}")]
pub struct WriteError {
    format: Format,
    unsupported: Unsupported,
}

impl WriteError {
    pub(crate) fn new(format: Format, unsupported: Unsupported) -> Self {
        Self { format, unsupported }
    }
}

/// What a format cannot hold.
type Unsupported = &'static str;

/// Fails with the first feature that the puzzle has.
fn refuse(features: &[(bool, Unsupported)]) -> Result<(), Unsupported> {
    features.iter().find(|(is_present, _)| *is_present).map_or(Ok(()), |&(_, feature)| Err(feature))
}

/// The puzzle in text that holds exactly one board, in any format.
///
/// # Errors
/// If it holds none, a bad one, or more than one.
pub fn parse(text: impl AsRef<[u8]>) -> Result<Puzzle, ReadError> {
    ReadOptions::new().parse(text).map(Board::into_puzzle)
}

snakepath_core::named!(Format);
