//! Why a puzzle cannot be built.

use super::{Cell, Goal, MAX_CELLS, MAX_RELEASE};

/// Why a map or a puzzle is not valid.
///
/// `segment`, `apple`, `target` and `entry` are positions in the lists that the builder was given, from 0.
/// Messages count segments from 1, the head, as the `grid` format does.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are described above")]
pub enum PuzzleError {
    /// A side of the map is 0.
    #[error("the board has no cells")]
    NoCells,
    /// The map has more than [`MAX_CELLS`] cells.
    #[error("a board of {rows} by {columns} is past the limit of {MAX_CELLS} cells (4096 by 4096)")]
    TooLarge { rows: usize, columns: usize },
    /// A row is not as long as the first.
    #[error("this row has {found} cells, but the first has {expected}")]
    UnevenRow { row: usize, found: usize, expected: usize },
    /// A row holds something other than `.` and `#`.
    #[error("{found:?} at {} is neither '.' (free) nor '#' (wall)", show(*cell))]
    UnknownCell { cell: Cell, found: char },
    /// The snake has no segments.
    #[error("the snake has no segments")]
    NoSnake,
    /// The snake has more than [`MAX_CELLS`] segments.
    #[error("the snake is past the limit of {MAX_CELLS} segments")]
    SnakeTooLong,
    /// A segment is off the map.
    #[error("segment {} is off the board", segment + 1)]
    SegmentOffBoard { segment: usize },
    /// A segment is on a wall.
    #[error("segment {} is on a wall", segment + 1)]
    SegmentOnWall { segment: usize },
    /// A segment is not next to the one before it.
    #[error("segment {} is not next to segment {segment}", segment + 1)]
    SegmentsApart { segment: usize },
    /// A segment shares a cell with an earlier one, and is not part of a stacked tail.
    #[error("segment {} is on the same cell as segment {}; only the last segments may share a cell", segment + 1, other + 1)]
    SegmentsOverlap { segment: usize, other: usize },
    /// An apple is off the map.
    #[error("the apple is off the board")]
    AppleOffBoard { apple: usize },
    /// An apple is on a wall.
    #[error("the apple is on a wall")]
    AppleOnWall { apple: usize },
    /// The puzzle is `safe`, and an apple is under the head.
    #[error("with `safe`, no apple may be under the head")]
    AppleUnderHead { apple: usize },
    /// The goal is not `nearest`, and an apple is under the head at the start.
    #[error("with the goal `{}`, no apple may be under the head at the start", goal.name())]
    AppleUnderHeadForGoal { apple: usize, goal: Goal },
    /// The goal is `target`, and no list of targets is given.
    #[error("the goal `target` needs targets")]
    NoTargets,
    /// Targets are given with a goal that has none.
    #[error("targets belong to the goal `target`, not `{}`", goal.name())]
    TargetsForOtherGoal { goal: Goal },
    /// A target is off the map.
    #[error("target {} is off the board", target + 1)]
    TargetOffBoard { target: usize },
    /// A target is on a wall.
    #[error("target {} is on a wall", target + 1)]
    TargetOnWall { target: usize },
    /// A timed cell is off the map.
    #[error("the cell in `opens` is off the board")]
    OpensOffBoard { entry: usize },
    /// A release time is above [`MAX_RELEASE`].
    #[error("the release time is past the limit of {MAX_RELEASE}")]
    OpensTooLate { entry: usize },
    /// A cell with damage is off the map.
    #[error("the cell in `damage` is off the board")]
    DamageOffBoard { entry: usize },
    /// Health is 0.
    #[error("health must be at least 1")]
    NoHealth,
}

impl PuzzleError {
    /// The apple at fault, if one is.
    pub(crate) fn apple(&self) -> Option<usize> {
        match *self {
            Self::AppleOffBoard { apple }
            | Self::AppleOnWall { apple }
            | Self::AppleUnderHead { apple }
            | Self::AppleUnderHeadForGoal { apple, .. } => Some(apple),
            _ => None,
        }
    }

    /// The segment at fault, if one is.
    pub(crate) fn segment(&self) -> Option<usize> {
        match *self {
            Self::SegmentOffBoard { segment }
            | Self::SegmentOnWall { segment }
            | Self::SegmentsApart { segment }
            | Self::SegmentsOverlap { segment, .. } => Some(segment),
            _ => None,
        }
    }
}

fn show((row, column): Cell) -> String {
    format!("[{row}, {column}]")
}
