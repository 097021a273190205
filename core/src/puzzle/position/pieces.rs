//! What a position is refilled from.

use crate::puzzle::Opponent;
use crate::{Cell, Direction, Map};

/// What is on the map this turn, in the caller's own lists; see [`Position::refill`](crate::Position::refill).
///
/// Each part means what it does in a [`PuzzleBuilder`](crate::PuzzleBuilder), and has the same default.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Pieces<'a> {
    pub(crate) map: Option<&'a Map>,
    pub(crate) snake: &'a [Cell],
    pub(crate) apples: &'a [Cell],
    pub(crate) targets: Option<&'a [Cell]>,
    pub(crate) opens: &'a [(Cell, u32)],
    pub(crate) damage: &'a [(Cell, i32)],
    pub(crate) opponents: &'a [Opponent],
    pub(crate) health: Option<u32>,
    pub(crate) full_health: Option<u32>,
    pub(crate) last_move: Option<Direction>,
}

impl<'a> Pieces<'a> {
    /// A snake, head first, and nothing else.
    #[inline]
    pub fn new(snake: &'a [Cell]) -> Self {
        Self {
            map: None,
            snake,
            apples: &[],
            targets: None,
            opens: &[],
            damage: &[],
            opponents: &[],
            health: None,
            full_health: None,
            last_move: None,
        }
    }

    /// Other walls, of any size. By default the position keeps its own.
    #[inline]
    pub fn map(self, map: &'a Map) -> Self {
        Self { map: Some(map), ..self }
    }

    /// The apples.
    #[inline]
    pub fn apples(self, apples: &'a [Cell]) -> Self {
        Self { apples, ..self }
    }

    /// The targets, which the goal `target` needs, and any other ignores.
    #[inline]
    pub fn targets(self, targets: &'a [Cell]) -> Self {
        Self { targets: Some(targets), ..self }
    }

    /// Cells that are closed for now, each with the first move that may end on it.
    #[inline]
    pub fn opens(self, opens: &'a [(Cell, u32)]) -> Self {
        Self { opens, ..self }
    }

    /// Extra health that it costs to enter a cell.
    #[inline]
    pub fn damage(self, damage: &'a [(Cell, i32)]) -> Self {
        Self { damage, ..self }
    }

    /// The other snakes. Their bodies count as timed cells.
    #[inline]
    pub fn opponents(self, opponents: &'a [Opponent]) -> Self {
        Self { opponents, ..self }
    }

    /// The move that brought the head here.
    #[inline]
    pub fn last_move(self, step: impl Into<Option<Direction>>) -> Self {
        Self { last_move: step.into(), ..self }
    }

    /// The snake's health.
    #[inline]
    pub fn health(self, health: impl Into<Option<u32>>) -> Self {
        Self { health: health.into(), ..self }
    }

    /// The health that a meal restores, and at which healing stops.
    #[inline]
    pub fn full_health(self, full_health: impl Into<Option<u32>>) -> Self {
        Self { full_health: full_health.into(), ..self }
    }
}
