//! What a player refuses.

use crate::{Cell, PuzzleError};

/// Why a player cannot start, or cannot go to an apple. After the latter it is as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are the cell at fault and the board's sides")]
pub enum PlayError {
    /// The board, the snake or the apple is not valid.
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    /// The snake covers every free cell.
    #[error("the board is full, so the game is over")]
    Full,
    /// The apple is off the board.
    #[error("the apple is off the board, which has rows 0 to {} and columns 0 to {}", rows - 1, columns - 1)]
    AppleOffBoard { apple: Cell, rows: usize, columns: usize },
    /// The apple is on the snake.
    #[error("the apple at [{}, {}] is on the snake", apple.0, apple.1)]
    AppleOnSnake { apple: Cell },
    /// No way was found to eat the apple and live on.
    #[error("the player has found no safe way to the apple at [{}, {}], and leaves it alone", apple.0, apple.1)]
    LeftAlone { apple: Cell },
    /// Both sides are odd, the tail blocks, and the head is not beside the one cell that is left.
    #[error(
        "the last cell is out of reach: with both sides odd and a tail that blocks, all cells but one are guaranteed"
    )]
    LastCell,
    /// The text is not that of a saved player, for the reason given.
    #[error("this is not a saved player: {0}")]
    NotSaved(String),
}
