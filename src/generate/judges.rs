//! What each format's judge allows.

use std::fmt;
use std::ops::RangeInclusive;

use crate::format::{Format, kattis};
use crate::{Puzzle, Tail};

pub(super) struct Judge {
    pub(super) side: usize,
    pub(super) lengths: RangeInclusive<usize>,
}

impl Judge {
    /// The JSON formats have no judge; theirs are just the usual sizes.
    pub(super) fn of(format: Format) -> Self {
        let (side, lengths) = match format {
            Format::Grid => (15, 3..=9),
            Format::Holedox => (20, 2..=8),
            Format::Kattis => (10, 1..=16),
            Format::Json => (15, 1..=12),
            Format::Battlesnake => (11, 3..=12),
        };
        Self { side, lengths }
    }

    pub(super) fn allows(&self, rows: usize, columns: usize, length: usize) -> bool {
        rows.max(columns) <= self.side && self.lengths.contains(&length)
    }
}

impl fmt::Display for Judge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "up to {0} by {0} cells and {1} to {2} segments", self.side, self.lengths.start(), self.lengths.end())
    }
}

pub(super) fn tail_rule(format: Format, length: usize) -> Tail {
    match format {
        Format::Holedox => Tail::Block,
        Format::Kattis => kattis::tail_rule(length),
        _ => Tail::Follow,
    }
}

impl Format {
    /// Whether the format can hold the puzzle, and its judge, if it has one, could set it.
    #[must_use]
    pub fn admits(self, puzzle: &Puzzle) -> bool {
        let is_plain = puzzle.apples().len() == 1 && !puzzle.covers_an_apple();
        let is_allowed =
            is_plain && Judge::of(self).allows(puzzle.map.rows(), puzzle.map.columns(), puzzle.snake.len());
        (is_allowed || matches!(self, Self::Json | Self::Battlesnake)) && self.write(puzzle).is_ok()
    }
}
