//! What each format's judge allows.

use std::fmt;
use std::ops::RangeInclusive;
use std::time::Duration;

use crate::format::{Format, kattis};
use crate::{Puzzle, Tail};
use snakepath_core::puzzle::unstacked;

pub(crate) struct Judge {
    pub(crate) side: usize,
    pub(crate) lengths: RangeInclusive<usize>,
}

impl Judge {
    /// The JSON formats have no judge; theirs are just the usual sizes.
    pub(crate) fn of(format: Format) -> Self {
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

impl Format {
    /// Whether it is that of a contest problem, and not JSON.
    #[must_use]
    pub fn has_judge(self) -> bool {
        !matches!(self, Self::Json | Self::Battlesnake)
    }

    /// The CPU time that a solution has for one input: 4 s on Codeforces, 5 s on POJ, and otherwise 2 s.
    #[must_use]
    pub fn time_limit(self) -> Duration {
        Duration::from_secs(match self {
            Self::Grid => 4,
            Self::Holedox => 5,
            Self::Kattis | Self::Json | Self::Battlesnake => 2,
        })
    }

    /// Whether the format can hold the puzzle, and its judge, if it has one, could set it.
    #[must_use]
    pub fn admits(self, puzzle: &Puzzle) -> bool {
        // Only a drawn board has no way to show a snake on its apple.
        let is_plain = puzzle.apples().len() == 1 && (self == Self::Holedox || !puzzle.covers_an_apple());
        let is_whole = unstacked(&puzzle.snake).len() == puzzle.snake.len();
        let is_allowed = Judge::of(self).allows(puzzle.map.rows(), puzzle.map.columns(), puzzle.snake.len());
        (is_plain && is_whole && is_allowed || !self.has_judge()) && self.write(puzzle).is_ok()
    }

    pub(crate) fn tail_rule(self, length: usize) -> Tail {
        match self {
            Self::Holedox => Tail::Block,
            Self::Kattis => kattis::tail_rule(length),
            _ => Tail::Follow,
        }
    }
}
