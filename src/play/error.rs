//! What a player refuses.

use super::{LONGEST_SIDE, SHORTEST_SIDE};
use crate::{Cell, PuzzleError};

/// Why a player cannot start, or cannot go to an apple. After the latter it is as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are the cell at fault and the board's sides")]
pub enum PlayError {
    /// A side is too short or too long.
    #[error("the board is {rows} by {columns}, but a player needs sides of {SHORTEST_SIDE} to {LONGEST_SIDE}")]
    Size { rows: usize, columns: usize },
    /// The board has a wall.
    #[error("there is a wall at [{}, {}], but a player needs an empty board", cell.0, cell.1)]
    Wall { cell: Cell },
    /// The puzzle has a rule under which the guarantee does not hold.
    #[error("a player cannot guarantee a game with {rule}")]
    Rule { rule: &'static str },
    /// The snake is not valid.
    #[error(transparent)]
    Snake(#[from] PuzzleError),
    /// No proof was found that the snake can fill the board from its start.
    #[error(
        "the player cannot guarantee a full board from this start; a shorter snake, or one with more room, will do"
    )]
    NoGuarantee,
    /// The apple is off the board.
    #[error("the apple is off the board, which has rows 0 to {} and columns 0 to {}", rows - 1, columns - 1)]
    AppleOffBoard { apple: Cell, rows: usize, columns: usize },
    /// The apple is on the snake.
    #[error("the apple at [{}, {}] is on the snake", apple.0, apple.1)]
    AppleOnSnake { apple: Cell },
    /// Both sides are odd, the tail blocks, and the head is not beside the one cell that is left.
    #[error(
        "the last cell is out of reach: with both sides odd and a tail that blocks, all cells but one are guaranteed"
    )]
    LastCell,
}
