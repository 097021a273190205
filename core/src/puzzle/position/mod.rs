//! A puzzle that moves in place.

mod body;
mod first_move;
mod pieces;
mod playing;
mod turns;

use std::fmt;

pub use self::first_move::{FirstMove, Progress};
pub use self::pieces::Pieces;
pub use self::playing::Playing;
use self::turns::TurnMade;
use super::{Cell, Direction, Fault, Map, Puzzle, PuzzleError};

/// A snake on a map, with its rules, apples, timed cells, health and opponents, that moves in place.
///
/// A move, and taking it back, cost O(1) whatever the snake's length. So it suits a search tree,
/// and a game loop that [refills](Self::refill) one position each turn.
/// [`Solver::solve_position`](crate::Solver::solve_position) answers from it.
///
/// ```
/// use snakepath::{Direction, Limits, Map, Pieces, Position, Puzzle, Solver};
///
/// // The map and the rules are set once.
/// let mut position = Position::new(&Puzzle::builder(Map::empty(11, 11)?).snake([(0, 0)]).build()?);
/// let (mut solver, limits) = (Solver::new(), Limits::none());
///
/// position.refill(Pieces::new(&[(5, 5), (5, 4), (5, 3)]).apples(&[(2, 5)]).health(90))?;
/// assert_eq!(solver.solve_position(&position, &limits).moves(), Some(3));
///
/// position.make_move(Direction::Down)?;
/// assert_eq!(solver.solve_position(&position, &limits).moves(), Some(6));
/// assert_eq!(position.take_back(), Some(Direction::Down));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Position {
    #[doc(hidden)]
    pub state: Box<Playing>,
    /// A refill goes here first, so that a bad one loses nothing.
    spare: Box<Playing>,
    /// The turns of all snakes that came before the moves in `state`.
    turns: Vec<TurnMade>,
}

impl Position {
    /// The position at the start of a puzzle. Its goal, and its rules `tail`, `growth`, `no_reverse`, `wrap`,
    /// `safe`, `fade`, `battlesnake` and `modes` stay.
    #[must_use]
    pub fn new(puzzle: &Puzzle) -> Self {
        let (state, spare) = (Playing::of_puzzle(puzzle).into(), Playing::empty(&puzzle.view()).into());
        Self { state, spare, turns: Vec::new() }
    }

    /// Replaces the snake, apples, targets, timed cells, damage, opponents and health, and forgets the moves made.
    ///
    /// It checks them as [`PuzzleBuilder::build`](crate::PuzzleBuilder::build) does. With no opponents, it allocates nothing
    /// for maps of up to 32 × 32 and lists of up to 1024 items, or for larger ones that it has held twice.
    ///
    /// # Errors
    /// The first thing that is wrong with the pieces. The position is then as it was.
    #[inline]
    pub fn refill(&mut self, pieces: Pieces) -> Result<(), PuzzleError> {
        self.spare.refill(pieces.map.unwrap_or(self.state.map()), &pieces)?;
        std::mem::swap(&mut self.state, &mut self.spare);
        self.turns.clear();
        Ok(())
    }

    /// Makes a move as [`Puzzle::after`] does, and says whether it ate.
    ///
    /// # Errors
    /// If the move is illegal. The position is then as it was.
    #[inline]
    pub fn make_move(&mut self, step: Direction) -> Result<bool, Fault> {
        self.state.make_move(step)
    }

    /// Takes back the last move or turn, and returns your move in it, or `None` if there is none.
    #[inline]
    pub fn take_back(&mut self) -> Option<Direction> {
        self.state.take_back().or_else(|| self.take_back_turn())
    }

    /// The moves that [`make_move`](Self::make_move) accepts, clockwise from up.
    #[inline]
    pub fn legal_moves(&self) -> impl Iterator<Item = Direction> + use<> {
        Direction::ALL.map(|step| self.state.is_legal(step).then_some(step)).into_iter().flatten()
    }

    /// The moves made since the last turn, or since the position was made or refilled.
    #[must_use]
    pub fn moves(&self) -> impl ExactSizeIterator<Item = Direction> + DoubleEndedIterator + '_ {
        self.state.moves()
    }

    /// The walls.
    #[must_use]
    pub fn map(&self) -> &Map {
        self.state.map()
    }

    /// The cell of the first segment.
    #[must_use]
    pub fn head(&self) -> Cell {
        self.map().cell(self.state.view().head())
    }

    /// The segments, head first.
    #[must_use]
    pub fn snake(&self) -> impl ExactSizeIterator<Item = Cell> + DoubleEndedIterator + '_ {
        self.state.view().snake.iter().map(|&index| self.map().cell(index))
    }

    /// The apples that are on the board, in no particular order.
    #[must_use]
    pub fn apples(&self) -> impl ExactSizeIterator<Item = Cell> + '_ {
        self.state.view().apples.iter().map(|&index| self.map().cell(index))
    }

    /// The snake's health, or `None` for no limit.
    #[must_use]
    pub fn health(&self) -> Option<u32> {
        self.state.view().health
    }

    /// The position as a puzzle of its own, to store, draw or replay a route on.
    #[must_use]
    pub fn to_puzzle(&self) -> Puzzle {
        self.state.to_puzzle()
    }
}

/// A clone can take back the same moves.
impl Clone for Position {
    fn clone(&self) -> Self {
        let (state, spare) = (self.state.duplicate().into(), Playing::empty(&self.state.view()).into());
        Self { state, spare, turns: self.turns.clone() }
    }
}

/// Prints the position as a puzzle in the `json` format.
impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_puzzle().fmt(f)
    }
}

impl From<&Position> for Puzzle {
    fn from(position: &Position) -> Self {
        position.to_puzzle()
    }
}

impl From<&Self> for Puzzle {
    fn from(puzzle: &Self) -> Self {
        puzzle.clone()
    }
}
