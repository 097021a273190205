//! Where a route ends.

use super::Cell;

/// Where a route ends. Each meal on the way grows the snake and restores its health.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Goal {
    /// On the first apple that it reaches.
    #[default]
    Nearest,
    /// On the first of the [targets](super::PuzzleBuilder::targets) that it reaches.
    Target,
    /// When no apple is left.
    All,
    /// When the last apple is eaten. They appear one at a time in the order listed, each as the one before is
    /// eaten. One may appear under the snake; it is eaten when the head next enters its cell.
    InOrder,
}

impl Goal {
    /// Every goal.
    pub const ALL: &[Self] = &[Self::Nearest, Self::Target, Self::All, Self::InOrder];

    /// `nearest`, `target`, `all` or `in-order`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        ["nearest", "target", "all", "in-order"][self as usize]
    }

    /// Whether a route ends on the move that has just been made. Only the referees, replay and `bfs`, have copies.
    #[inline]
    pub(crate) fn is_reached(self, has_eaten: bool, is_on_target: bool, apples_left: usize) -> bool {
        match self {
            Self::Nearest => has_eaten,
            Self::Target => is_on_target,
            Self::All | Self::InOrder => apples_left == 0,
        }
    }

    /// Whether a route must eat every apple, and not just reach one cell.
    #[doc(hidden)]
    pub fn takes_every_apple(self) -> bool {
        matches!(self, Self::All | Self::InOrder)
    }
}

/// A target for a board that is yet to be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// This cell.
    Cell(Cell),
    /// The cell that the snake's last segment is on at the start.
    Tail,
    /// A point of a Battlesnake request: `x` is the column, and `y` counts up from the bottom row.
    Point { x: usize, y: usize },
}

impl Target {
    /// Reads `ROW,COLUMN` or `tail`.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim().trim_matches(['(', ')', '[', ']']);
        let cell = |(row, column): (&str, &str)| row.trim().parse().ok().zip(column.trim().parse().ok());
        let tail = text.eq_ignore_ascii_case("tail").then_some(Self::Tail);
        text.split_once(',').and_then(cell).map(Self::Cell).or(tail)
    }
}
