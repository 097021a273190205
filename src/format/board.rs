//! A puzzle as it was read, with what its text says beside it.

use std::time::Duration;

use super::Format;
use crate::Puzzle;
use crate::advise::Opponent;

/// A puzzle as it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub(super) puzzle: Puzzle,
    pub(super) format: Format,
    pub(super) id: Option<String>,
    pub(super) turn: Option<Box<Turn>>,
}

impl Board {
    /// The puzzle.
    #[must_use]
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The puzzle alone.
    #[must_use]
    pub fn into_puzzle(self) -> Puzzle {
        self.puzzle
    }

    /// The format that it was in.
    #[must_use]
    pub fn format(&self) -> Format {
        self.format
    }

    /// The `id` of a board in the `json` format.
    #[must_use]
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// What a Battlesnake request says beyond its puzzle.
    #[must_use]
    pub fn turn(&self) -> Option<&Turn> {
        self.turn.as_deref()
    }
}

/// What a Battlesnake request says beyond its puzzle.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// The turn's number, if the request gives one.
    pub number: Option<u64>,
    /// The name of the snake to move, or else its id.
    pub snake: Option<String>,
    /// The other snakes that can outlive this move. Their bodies are among the puzzle's timed cells too.
    pub opponents: Vec<Opponent>,
    /// Reasons to doubt that the puzzle is the game's, each a sentence.
    pub warnings: Vec<String>,
    /// The time that the game allows for a move.
    pub timeout: Option<Duration>,
    /// Whether all food is taken away after each move, as in constrictor.
    pub clears_food: bool,
    /// Whether the opponents play by rules that the puzzle leaves out, as squads do. Then `moves` does not look ahead.
    pub has_other_rules: bool,
    /// Whether the opponents are [`cautious`](super::ReadOptions::cautious), unless another model is given.
    pub cautious: bool,
}
