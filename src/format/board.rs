//! A puzzle as it was read, with what its text says beside it.

use std::time::Duration;

use super::Format;
use crate::Puzzle;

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

    /// What a Battlesnake request says beyond its puzzle. A native board with opponents is a turn too, of which nothing is said.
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
    /// Reasons to doubt that the puzzle is the game's, each a sentence.
    pub warnings: Vec<String>,
    /// The time that the game allows for a move.
    pub timeout: Option<Duration>,
    /// Whether the opponents are [`cautious`](super::ReadOptions::cautious), unless another model is given.
    pub cautious: bool,
}

impl Turn {
    /// The same game so many turns later.
    #[must_use]
    pub fn later(&self, turns: usize) -> Self {
        Self { number: self.number.map(|number| number.saturating_add(turns as u64)), ..self.clone() }
    }
}
