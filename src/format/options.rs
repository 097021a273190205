//! How to read boards.

use super::error::ParseError;
use super::{Board, Format, Turn};
use crate::{Cell, Direction, Goal, Map, Puzzle, PuzzleBuilder, PuzzleError, Tail};
use snakepath_core::puzzle::Target;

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
    pub(crate) format: Option<Format>,
    pub(crate) map: Option<Map>,
    pub(crate) cautious: bool,
    pub(crate) snake: Option<String>,
    apples_optional: bool,
    pub(crate) wrap: Option<bool>,
    pub(crate) goal: Option<Goal>,
    pub(crate) targets: Option<Vec<Target>>,
    pub(crate) tail: Option<Tail>,
    pub(crate) growth: Option<u32>,
    pub(crate) no_reverse: Option<bool>,
    pub(crate) last_move: Option<Direction>,
    pub(crate) safe: Option<bool>,
    pub(crate) health: Option<u32>,
    pub(crate) apples: Option<Vec<Cell>>,
    pub(crate) opens: Option<Vec<(Cell, u32)>>,
    pub(crate) damage: Option<Vec<(Cell, i32)>>,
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
    pub fn targets(mut self, targets: impl Into<Option<Vec<Cell>>>) -> Self {
        self.targets = targets.into().map(|cells| cells.into_iter().map(Target::Cell).collect());
        self
    }

    /// Overrides the tail rule.
    pub fn tail(mut self, tail: impl Into<Option<Tail>>) -> Self {
        self.tail = tail.into();
        self
    }

    /// Overrides the segments that each apple adds.
    pub fn growth(self, segments: impl Into<Option<u32>>) -> Self {
        Self { growth: segments.into(), ..self }
    }

    /// Overrides whether the head may never go back to the cell that it has just left.
    pub fn no_reverse(self, no_reverse: impl Into<Option<bool>>) -> Self {
        Self { no_reverse: no_reverse.into(), ..self }
    }

    /// Overrides the move that brought the head here.
    pub fn last_move(self, step: impl Into<Option<Direction>>) -> Self {
        Self { last_move: step.into(), ..self }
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

    /// Overrides the snake's health.
    pub fn health(self, health: impl Into<Option<u32>>) -> Self {
        Self { health: health.into(), ..self }
    }

    /// Overrides the apples. The board then needs none of its own.
    pub fn apples(self, apples: impl Into<Option<Vec<Cell>>>) -> Self {
        Self { apples: apples.into(), ..self }
    }

    /// Overrides the timed cells.
    pub fn opens(self, opens: impl Into<Option<Vec<(Cell, u32)>>>) -> Self {
        Self { opens: opens.into(), ..self }
    }

    /// Overrides the damage.
    pub fn damage(self, damage: impl Into<Option<Vec<(Cell, i32)>>>) -> Self {
        Self { damage: damage.into(), ..self }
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

    /// Whether a board in the native format means just what its fields say, before any rule is overridden.
    #[must_use]
    #[doc(hidden)]
    pub fn reads_plainly(&self) -> bool {
        self.format.is_none() && self.map.is_none()
    }

    /// A puzzle that has been read already, under the rules that are set here. `None` if that changes nothing.
    ///
    /// # Errors
    /// If they make it invalid.
    pub fn apply(&self, puzzle: &Puzzle) -> Result<Option<Puzzle>, PuzzleError> {
        let flags = (
            self.tail.unwrap_or(puzzle.tail()),
            self.wrap.unwrap_or(puzzle.wrap()),
            self.safe.unwrap_or(puzzle.safe()),
        );
        let keeps_moves = self.growth.is_none() && self.no_reverse.is_none() && self.last_move.is_none();
        let keeps_goal = self.goal.is_none() && self.targets.is_none();
        if flags == (puzzle.tail(), puzzle.wrap(), puzzle.safe())
            && keeps_goal
            && keeps_moves
            && !self.replaces_pieces()
        {
            return Ok(None);
        }
        self.build(self.with_pieces(puzzle)).map(Some)
    }

    /// The same for the turn of a request that has been read already.
    ///
    /// # Errors
    /// The name of an option that needs the request itself.
    #[doc(hidden)]
    pub fn apply_to_turn(&self, turn: Option<&Turn>) -> Result<Option<Turn>, &'static str> {
        match turn {
            _ if self.snake.is_some() => Err("snake"),
            _ if !self.cautious => Ok(None),
            Some(turn) => Ok(Some(Turn { cautious: true, ..turn.clone() })),
            None => Err("cautious"),
        }
    }

    /// Builds a board as it is read, under the rules that decide whether it can be read at all, such as `wrap`.
    pub(super) fn build(&self, mut builder: PuzzleBuilder) -> Result<Puzzle, PuzzleError> {
        if let Some(tail) = self.tail {
            builder = builder.tail(tail);
        }
        if let Some(growth) = self.growth {
            builder = builder.growth(growth);
        }
        if let Some(no_reverse) = self.no_reverse {
            builder = builder.no_reverse(no_reverse);
        }
        if let Some(step) = self.last_move {
            builder = builder.last_move(step);
        }
        if let Some(wrap) = self.wrap {
            builder = builder.wrap(wrap);
        }
        if let Some(safe) = self.safe {
            builder = builder.safe(safe);
        }
        builder.aim(self.goal, self.targets.as_deref())?.build()
    }

    /// Overrides the rest, in a board that starts at `start`. An error then points at no part of the board's own.
    pub(super) fn finish(&self, board: Board, start: usize) -> Result<Board, ParseError> {
        if !self.replaces_pieces() {
            return Ok(board);
        }
        match self.with_pieces(&board.puzzle).build() {
            Ok(puzzle) => Ok(Board { puzzle, ..board }),
            Err(error) => {
                Err(ParseError::new(start, format!("with the options that are given, {error}")).of_board(board.id))
            }
        }
    }

    fn replaces_pieces(&self) -> bool {
        self.health.is_some() || self.apples.is_some() || self.opens.is_some() || self.damage.is_some()
    }

    fn with_pieces(&self, puzzle: &Puzzle) -> PuzzleBuilder {
        let mut builder = puzzle.to_builder().health(self.health.or(puzzle.health));
        if let Some(apples) = &self.apples {
            builder = builder.apples(apples.iter().copied());
        }
        if let Some(opens) = &self.opens {
            builder = builder.opens(opens.iter().copied());
        }
        if let Some(damage) = &self.damage {
            builder = builder.damage(damage.iter().copied());
        }
        builder
    }

    /// Whether a board without apples is a mistake. For another goal it is an answer.
    pub(super) fn needs_apples(&self) -> bool {
        !self.apples_optional
            && self.apples.is_none()
            && self.targets.is_none()
            && self.goal.is_none_or(|goal| goal == Goal::Nearest)
    }
}
