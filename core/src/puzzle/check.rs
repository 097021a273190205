//! What makes a puzzle valid. The builder and a position that is refilled both ask here.
//!
//! Checking a puzzle takes about as long as solving it, and most of that goes on leaving loops. So each
//! list is checked in the one loop that copies it.

use rustc_hash::FxHashMap;

use super::map::{OFF_BOARD, rarely};
use super::rules::FULL_HEALTH;
use super::{Goal, Index, MAX_CELLS, MAX_RELEASE, Map, PuzzleError, unstacked};

/// What has been seen of a snake, segment by segment: enough to tell whether anything is wrong.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SnakeCheck {
    last: Option<u64>,
    /// The bits of the squares of the gaps between the indices of neighbouring segments.
    squares: u64,
    /// The segments on a cell that an earlier one is on.
    repeats: u32,
}

impl SnakeCheck {
    #[inline]
    pub(super) fn see(&mut self, cell: Index, is_repeat: bool) {
        let cell = u64::from(cell);
        let gap = self.last.unwrap_or(cell).wrapping_sub(cell);
        self.squares |= gap.wrapping_mul(gap);
        if is_repeat {
            self.repeats += rarely(1);
        }
        self.last = Some(cell);
    }

    /// The verdict on the snake that has been seen.
    #[inline(always)]
    pub(super) fn finish(self, map: &Map, wrap: bool, snake: &[Index]) -> Result<(), PuzzleError> {
        let &head = snake.first().ok_or(PuzzleError::NoSnake)?;
        if snake.len() > MAX_CELLS {
            return Err(PuzzleError::SnakeTooLong);
        }
        let cells = unstacked(snake);
        let is_simple = self.repeats as usize == snake.len() - cells.len();
        // The gap between neighbours is 1 or the stride, and no other square has only their squares' bits.
        // With no padding, though, the end of a row is also 1 from the start of the next.
        let stride = map.stride() as u64;
        let has_plain_gaps = self.squares & !(1 | (stride * stride)) == 0 && map.columns() < map.stride();
        let is_joined = has_plain_gaps && head != OFF_BOARD || is_joined(map, wrap, cells);
        if is_simple && is_joined && (!map.has_walls() || cells.iter().all(|&cell| map.is_free_at(cell))) {
            Ok(())
        } else {
            Err(first_fault(map, wrap, cells))
        }
    }
}

/// Whether each cell is on the map, and one move from the one before.
fn is_joined(map: &Map, wrap: bool, cells: &[Index]) -> bool {
    let are_neighbours = |pair: &[Index]| map.distance(map.cell(pair[0]), map.cell(pair[1]), wrap) == 1;
    !cells.contains(&OFF_BOARD) && cells.windows(2).all(are_neighbours)
}

#[cold]
fn first_fault(map: &Map, wrap: bool, snake: &[Index]) -> PuzzleError {
    let mut segments = FxHashMap::default();
    let fault = snake.iter().enumerate().find_map(|(segment, &cell)| {
        if cell == OFF_BOARD {
            Some(PuzzleError::SegmentOffBoard { segment })
        } else if !map.is_free_at(cell) {
            Some(PuzzleError::SegmentOnWall { segment })
        } else if let Some(other) = segments.insert(cell, segment as u32) {
            Some(PuzzleError::SegmentsOverlap { segment, other: other as usize })
        } else {
            let is_apart = !is_joined(map, wrap, &snake[segment.saturating_sub(1)..=segment]);
            is_apart.then_some(PuzzleError::SegmentsApart { segment })
        }
    });
    fault.expect("the snake has been found to have a fault")
}

/// Checks the apple at a place in its list. `safe_head` is the head's cell, if the puzzle is `safe`.
#[inline]
pub(super) fn apple(map: &Map, apple: usize, cell: Index, safe_head: Option<Index>) -> Result<(), PuzzleError> {
    if cell == OFF_BOARD {
        Err(PuzzleError::AppleOffBoard { apple })
    } else if !map.is_free_at(cell) {
        Err(PuzzleError::AppleOnWall { apple })
    } else if safe_head == Some(cell) {
        Err(PuzzleError::AppleUnderHead { apple })
    } else {
        Ok(())
    }
}

/// Checks the apples for a goal other than `nearest`, and returns how many are on the board at the start.
pub(super) fn apples_for_goal(
    map: &Map,
    goal: Goal,
    head: Option<Index>,
    apples: &[Index],
) -> Result<usize, PuzzleError> {
    (0..).zip(apples).try_for_each(|(place, &cell)| apple(map, place, cell, None))?;
    let on_board = if goal == Goal::InOrder { apples.len().min(1) } else { apples.len() };
    match apples[..on_board].iter().position(|&cell| Some(cell) == head) {
        Some(apple) => Err(PuzzleError::AppleUnderHeadForGoal { apple, goal }),
        None => Ok(on_board),
    }
}

/// Checks the targets, and returns them sorted, each once.
pub(super) fn targets(map: &Map, mut targets: Vec<Index>) -> Result<Vec<Index>, PuzzleError> {
    match targets.iter().position(|&cell| !map.is_free_at(cell)) {
        Some(target) if targets[target] == OFF_BOARD => return Err(PuzzleError::TargetOffBoard { target }),
        Some(target) => return Err(PuzzleError::TargetOnWall { target }),
        None => targets.sort_unstable(),
    }
    targets.dedup();
    Ok(targets)
}

/// What has been seen of the timed cells: all the bits of their cells, and of their release times.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct OpensCheck(Index, u32);

impl OpensCheck {
    #[inline]
    pub(super) fn see(&mut self, cell: Index, release: u32) {
        *self = Self(self.0 | cell, self.1 | release);
    }

    /// The verdict on the timed cells that have been seen.
    #[inline]
    pub(super) fn finish(self, opens: &[(Index, u32)]) -> Result<(), PuzzleError> {
        if self.0 != OFF_BOARD && self.1 <= MAX_RELEASE {
            return Ok(());
        }
        match opens.iter().position(|&(cell, release)| cell == OFF_BOARD || release > MAX_RELEASE) {
            Some(entry) if opens[entry].0 == OFF_BOARD => Err(PuzzleError::OpensOffBoard { entry }),
            Some(entry) => Err(PuzzleError::OpensTooLate { entry }),
            None => Ok(()),
        }
    }
}

/// Checks the entries of damage, and leaves one sum for each cell, sorted by cell.
pub(super) fn sum_damage(damage: &mut Vec<(Index, i64)>) -> Result<(), PuzzleError> {
    if let Some(entry) = damage.iter().position(|&(cell, _)| cell == OFF_BOARD) {
        return Err(PuzzleError::DamageOffBoard { entry });
    }
    damage.sort_unstable_by_key(|&(cell, _)| cell);
    damage.dedup_by(|(cell, amount), (kept_cell, sum)| {
        if cell == kept_cell {
            *sum += *amount;
        }
        cell == kept_cell
    });
    damage.retain(|&(_, sum)| sum != 0);
    Ok(())
}

/// Checks the health, and returns the full health that goes with it.
#[inline]
pub(super) fn full_health(health: Option<u32>, given: Option<u32>) -> Result<u32, PuzzleError> {
    match health {
        None => Ok(FULL_HEALTH),
        Some(0) => Err(PuzzleError::NoHealth),
        Some(health) => Ok(health.max(given.unwrap_or(FULL_HEALTH))),
    }
}
