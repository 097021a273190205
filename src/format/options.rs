//! How to read boards.

use super::{Board, Format, ReadError, Reader};
use crate::{Goal, Map, Puzzle, PuzzleBuilder, PuzzleError, Tail, Target};

pub(super) const MAP_NEEDS_JSON: &str = "with a map for all boards, each must be in the json format, with no `grid`";

/// How to read boards. A rule that is set here overrides a board's fields and its format's rules.
///
/// ```
/// use snakepath::format::ReadOptions;
///
/// let board = ReadOptions::new().wrap(true).parse("123.@")?;
/// assert_eq!(snakepath::solve(board.puzzle()).moves(), Some(1));
/// # Ok::<(), snakepath::format::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ReadOptions {
    pub(super) format: Option<Format>,
    pub(super) map: Option<Map>,
    pub(super) cautious: bool,
    pub(super) snake: Option<String>,
    apples_optional: bool,
    pub(super) wrap: Option<bool>,
    goal: Option<Goal>,
    targets: Option<Vec<Target>>,
    tail: Option<Tail>,
    safe: Option<bool>,
}

impl ReadOptions {
    /// Detects each board's format, and overrides nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads every board in this format.
    pub fn format(mut self, format: impl Into<Option<Format>>) -> Self {
        self.format = format.into();
        self
    }

    /// The map that all boards share. They must be in the `json` format, with no `grid`.
    pub fn map(mut self, map: impl Into<Option<Map>>) -> Self {
        self.map = map.into();
        self
    }

    /// Overrides the goal.
    pub fn goal(mut self, goal: impl Into<Option<Goal>>) -> Self {
        self.goal = goal.into();
        self
    }

    /// Overrides the targets, and so the goal.
    pub fn targets(mut self, targets: impl Into<Option<Vec<Target>>>) -> Self {
        self.targets = targets.into();
        self
    }

    /// Overrides the tail rule.
    pub fn tail(mut self, tail: impl Into<Option<Tail>>) -> Self {
        self.tail = tail.into();
        self
    }

    /// Overrides whether opposite edges are joined.
    pub fn wrap(mut self, wrap: impl Into<Option<bool>>) -> Self {
        self.wrap = wrap.into();
        self
    }

    /// Overrides whether only routes count after which the grown snake can move for ever.
    pub fn safe(mut self, safe: impl Into<Option<bool>>) -> Self {
        self.safe = safe.into();
        self
    }

    /// Marks a Battlesnake request to be answered under the model [`Cautious`](crate::advise::Model::Cautious).
    pub fn cautious(mut self, cautious: bool) -> Self {
        self.cautious = cautious;
        self
    }

    /// In a Battlesnake request, moves the snake with this id or name, in place of `you`.
    pub fn snake(mut self, id_or_name: impl Into<Option<String>>) -> Self {
        self.snake = id_or_name.into();
        self
    }

    /// Whether a drawn board may have no apple, and a `json` board no field `apples`. By default they may not.
    pub fn apples_optional(mut self, optional: bool) -> Self {
        self.apples_optional = optional;
        self
    }

    /// Reads text that holds exactly one board.
    ///
    /// # Errors
    /// If it holds none, a bad one, or more than one.
    pub fn parse(&self, text: impl AsRef<[u8]>) -> Result<Board, ReadError> {
        match str::from_utf8(text.as_ref()).ok().and_then(|text| self.parse_object(text)) {
            Some(board) => Ok(board),
            None => Reader::new(text.as_ref(), self.clone()).only(),
        }
    }

    /// The same for text that needs no decoding; see [`Reader::of_text`].
    ///
    /// # Errors
    /// If it holds no board, a bad one, or more than one.
    pub fn parse_text(&self, text: &str) -> Result<Board, ReadError> {
        self.parse_object(text).map_or_else(|| Reader::of_text(text, self.clone()).only(), Ok)
    }

    /// A bot passes one JSON object each turn, which needs no search for where boards begin.
    fn parse_object(&self, text: &str) -> Option<Board> {
        let may_be_json = matches!(self.format, None | Some(Format::Json | Format::Battlesnake));
        let is_object = may_be_json && text.starts_with('{') && text.len() <= super::MAX_TEXT;
        is_object.then(|| super::json::read(text, self).ok()).flatten()
    }

    pub(super) fn build(&self, mut builder: PuzzleBuilder) -> Result<Puzzle, PuzzleError> {
        if let Some(tail) = self.tail {
            builder = builder.tail(tail);
        }
        if let Some(wrap) = self.wrap {
            builder = builder.wrap(wrap);
        }
        if let Some(safe) = self.safe {
            builder = builder.safe(safe);
        }
        builder.aim(self.goal, self.targets.as_deref())?.build()
    }

    /// Whether a board without apples is a mistake. For another goal it is an answer.
    pub(super) fn needs_apples(&self) -> bool {
        !self.apples_optional && self.targets.is_none() && self.goal.is_none_or(|goal| goal == Goal::Nearest)
    }
}
