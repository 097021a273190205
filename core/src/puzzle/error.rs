//! Why a puzzle cannot be built.

use std::fmt;

use super::{Cell, Goal, MAX_CELLS, MAX_GROWTH, MAX_RELEASE};

/// Why a map or a puzzle is not valid.
///
/// `segment`, `apple`, `target`, `entry` and `opponent` are positions in the lists that were given, from 0.
/// Messages name the head, and count the other segments from 2, as the `grid` format does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are described above")]
pub enum PuzzleError {
    /// A side of the map is 0.
    NoCells,
    /// The map has more than [`MAX_CELLS`] cells.
    TooLarge { rows: usize, columns: usize },
    /// A row is not as long as the first.
    UnevenRow { row: usize, found: usize, expected: usize },
    /// A row holds something other than `.` and `#`.
    UnknownCell { cell: Cell, found: char },
    /// The snake has no segments.
    NoSnake,
    /// The snake has more than [`MAX_CELLS`] segments.
    SnakeTooLong,
    /// A segment is off the map.
    SegmentOffBoard { segment: usize },
    /// A segment is on a wall.
    SegmentOnWall { segment: usize },
    /// A segment is not next to the one before it.
    SegmentsApart { segment: usize },
    /// A segment shares a cell with an earlier one, and is not part of a stacked tail.
    SegmentsOverlap { segment: usize, other: usize },
    /// An apple is off the map.
    AppleOffBoard { apple: usize },
    /// An apple is on a wall.
    AppleOnWall { apple: usize },
    /// The puzzle is `safe`, and an apple is under the head.
    AppleUnderHead { apple: usize },
    /// The goal is not `nearest`, and an apple is under the head at the start.
    AppleUnderHeadForGoal { apple: usize, goal: Goal },
    /// The goal is `target`, and no list of targets is given.
    NoTargets,
    /// Targets are given with a goal that has none.
    TargetsForOtherGoal { goal: Goal },
    /// A target is off the map.
    TargetOffBoard { target: usize },
    /// A target is on a wall.
    TargetOnWall { target: usize },
    /// A timed cell is off the map.
    OpensOffBoard { entry: usize },
    /// A release time is above [`MAX_RELEASE`].
    OpensTooLate { entry: usize },
    /// A cell with damage is off the map.
    DamageOffBoard { entry: usize },
    /// Health is 0.
    NoHealth,
    /// Growth is above [`MAX_GROWTH`].
    GrowthTooLarge,
    /// Under the mode `clear-apples`, a route could meet an apple after it has gone.
    ClearedApples,
    /// An opponent is no possible snake.
    Opponent { opponent: usize, cause: Box<Self> },
}

impl fmt::Display for PuzzleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoCells => write!(f, "the board has no cells"),
            Self::TooLarge { rows, columns } => {
                write!(f, "a board of {rows} by {columns} is past the limit of {MAX_CELLS} cells (4096 by 4096)")
            }
            Self::UnevenRow { found, expected, .. } => {
                write!(f, "this row has {found} cells, but the first has {expected}")
            }
            Self::UnknownCell { cell, found } => {
                write!(f, "{found:?} at {} is neither '.' (free) nor '#' (wall)", show(*cell))
            }
            Self::NoSnake => write!(f, "the snake has no segments"),
            Self::SnakeTooLong => write!(f, "the snake is past the limit of {MAX_CELLS} segments"),
            Self::SegmentOffBoard { segment } => write!(f, "{} is off the board", name(*segment)),
            Self::SegmentOnWall { segment } => write!(f, "{} is on a wall", name(*segment)),
            Self::SegmentsApart { segment } => {
                write!(f, "{} is not next to {}", name(*segment), name(segment.saturating_sub(1)))
            }
            Self::SegmentsOverlap { segment, other } => write!(
                f,
                "{} is on the same cell as {}; only the last segments may share a cell",
                name(*segment),
                name(*other)
            ),
            Self::AppleOffBoard { .. } => write!(f, "the apple is off the board"),
            Self::AppleOnWall { .. } => write!(f, "the apple is on a wall"),
            Self::AppleUnderHead { .. } => write!(f, "with `safe`, no apple may be under the head"),
            Self::AppleUnderHeadForGoal { goal, .. } => {
                write!(f, "with the goal `{}`, no apple may be under the head at the start", goal.name())
            }
            Self::NoTargets => write!(f, "the goal `target` needs targets"),
            Self::TargetsForOtherGoal { goal } => {
                write!(f, "targets belong to the goal `target`, not `{}`", goal.name())
            }
            Self::TargetOffBoard { target } => write!(f, "target {} is off the board", target + 1),
            Self::TargetOnWall { target } => write!(f, "target {} is on a wall", target + 1),
            Self::OpensOffBoard { .. } => write!(f, "the cell in `opens` is off the board"),
            Self::OpensTooLate { .. } => write!(f, "the release time is past the limit of {MAX_RELEASE}"),
            Self::DamageOffBoard { .. } => write!(f, "the cell in `damage` is off the board"),
            Self::GrowthTooLarge => write!(f, "growth is past the limit of {MAX_GROWTH} segments for an apple"),
            Self::ClearedApples => write!(
                f,
                "with the mode `clear-apples` and an apple beside the head, `safe` and targets need a snake as in constrictor: \
                 longer than the board has cells, and with no limit on health"
            ),
            Self::NoHealth => write!(f, "health must be at least 1"),
            Self::Opponent { opponent, cause } => write!(f, "opponent {} is impossible: {cause}", opponent + 1),
        }
    }
}

impl std::error::Error for PuzzleError {}

impl PuzzleError {
    /// The apple at fault, if one is.
    #[doc(hidden)]
    pub fn apple(&self) -> Option<usize> {
        match *self {
            Self::AppleOffBoard { apple }
            | Self::AppleOnWall { apple }
            | Self::AppleUnderHead { apple }
            | Self::AppleUnderHeadForGoal { apple, .. } => Some(apple),
            _ => None,
        }
    }

    /// The segment at fault, if one is.
    #[doc(hidden)]
    pub fn segment(&self) -> Option<usize> {
        match *self {
            Self::SegmentOffBoard { segment }
            | Self::SegmentOnWall { segment }
            | Self::SegmentsApart { segment }
            | Self::SegmentsOverlap { segment, .. } => Some(segment),
            _ => None,
        }
    }
}

fn name(segment: usize) -> String {
    if segment == 0 { "the head".into() } else { format!("segment {}", segment + 1) }
}

fn show((row, column): Cell) -> String {
    format!("[{row}, {column}]")
}
