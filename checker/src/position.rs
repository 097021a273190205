//! The rules of a move. All else in the checker is an argument about these.
//!
//! A segment's *age* is the moves since the head was on its cell. The head may enter a cell again at an age of the *girth*.

use std::collections::HashSet;

use serde::Deserialize;

use crate::board::{Board, Cell, Goal};

/// As the moves that are left, it means any number. As a time, it means that every cell has opened, and all damage faded.
pub const NO_LIMIT: u32 = u32::MAX;
/// Under the rule `battlesnake`, so much damage closes a cell.
const DEADLY: i64 = 99;

/// A position of the game, or a weaker one, which has forgotten some segments, or has more time or health. In a certificate it is
/// a list of these fields.
#[derive(Clone, Debug, Deserialize)]
pub struct Position {
    /// The head's cell.
    pub head: Cell,
    /// The moves since the start.
    pub now: u32,
    /// The most moves that a route may still make.
    pub left: u32,
    /// It is 0 if health has no limit.
    pub health: u32,
    /// How many cells of the snake's first body are still covered by it, from the front. Cell i has the age i + `now`.
    pub first_body: u32,
    /// The cells of the apples that have been eaten, sorted.
    pub eaten: Vec<Cell>,
    /// The age and the cell of later segments, but for the head, oldest first.
    pub trail: Vec<(u32, Cell)>,
    /// Whether the goal has been reached. What is left is then to escape.
    pub has_arrived: bool,
}

impl Position {
    /// Whether each move that is legal in `other` is legal here, and leads to positions of which the same is true.
    #[must_use]
    pub fn covers(&self, other: &Self) -> bool {
        let mut segments = other.trail.iter();
        self.head == other.head
            && self.eaten == other.eaten
            && self.has_arrived == other.has_arrived
            && self.now >= other.now
            && self.left >= other.left
            && self.health >= other.health
            && self.first_body <= other.first_body
            && self.trail.iter().all(|segment| segments.any(|own| own == segment))
    }
}

impl Board {
    /// The position at the start, with any number of moves left.
    #[must_use]
    pub fn start(&self) -> Position {
        let (head, health, first_body) = (self.body[0], self.health.unwrap_or(0), self.body.len() as u32);
        let eaten = Vec::from_iter((self.goal == Goal::Nearest && self.apples.contains(&head)).then_some(head));
        let start =
            Position { head, now: 0, left: NO_LIMIT, health, first_body, eaten, trail: Vec::new(), has_arrived: false };
        Position { has_arrived: self.is_at_goal(&start), ..start }
    }

    pub(crate) fn has_cells_of(&self, at: &Position) -> bool {
        let mut cells = at.trail.iter().map(|&(_, cell)| cell).chain([at.head]);
        cells.all(|cell| (cell as usize) < self.next.len()) && at.eaten.len() <= self.apples.len()
    }

    pub(crate) fn length_at(&self, at: &Position) -> u64 {
        self.length + self.growth * at.eaten.len() as u64
    }

    /// The fewest moves between two visits to a cell.
    #[must_use]
    #[inline]
    pub fn girth(&self, at: &Position) -> u64 {
        (self.length_at(at) + u64::from(self.tail_blocks)).max(if self.no_reverse { 3 } else { 0 })
    }

    /// Whether there is an apple on a cell.
    #[must_use]
    #[inline]
    pub fn has_apple(&self, at: &Position, cell: Cell) -> bool {
        if self.goal == Goal::InOrder {
            return self.apples.get(at.eaten.len()) == Some(&cell);
        }
        self.apples.binary_search(&cell).is_ok() && !at.eaten.contains(&cell)
    }

    fn is_at_goal(&self, at: &Position) -> bool {
        match self.goal {
            Goal::Nearest => !at.eaten.is_empty(),
            Goal::Target => self.targets.binary_search(&at.head).is_ok(),
            Goal::All | Goal::InOrder => at.eaten.len() >= self.apples.len(),
        }
    }

    /// The damage of a move to a cell, after so many moves.
    fn damage_at(&self, now: u32, cell: Cell) -> i64 {
        let damage = self.damage[cell as usize];
        damage.saturating_sub_unsigned(u64::from(self.fade) * u64::from(now)).max(damage.min(0))
    }

    /// Whether such a move is one that an escape's cycle may not make.
    #[must_use]
    pub fn hurts(&self, now: u32, cell: Cell) -> bool {
        self.health.is_some() && self.damage_at(now, cell) > 0
    }

    /// The health after a move that does not eat. Hunger alone does not end an escape.
    fn health_after(&self, at: &Position, to: Cell) -> i64 {
        let health = (i64::from(at.health) - 1 - self.damage_at(at.now, to)).min(self.full_health.into());
        if at.has_arrived && !self.hurts(at.now, to) { health.max(1) } else { health }
    }

    /// Whether the head may move to a cell beside it. An escape may not eat.
    #[must_use]
    #[inline]
    pub fn is_legal(&self, at: &Position, to: Cell) -> bool {
        let (is_young, segment) = (|age: u64| age + 1 < self.girth(at), self.segment[to as usize]);
        let is_closed = self.opens[to as usize] > at.now.saturating_add(1)
            || segment < at.first_body && is_young(u64::from(segment) + u64::from(at.now))
            || at.trail.iter().any(|&(age, cell)| cell == to && is_young(age.into()));
        let is_deadly = self.battlesnake && self.damage_at(at.now, to) >= DEADLY;
        let starves = self.health.is_some() && self.health_after(at, to) <= 0;
        let lives = if self.has_apple(at, to) { !at.has_arrived } else { !is_deadly && !starves };
        !is_closed && lives && (at.has_arrived || at.left > 0)
    }

    /// Makes a legal move, and says whether it ate.
    #[inline]
    pub fn make_move(&self, at: &mut Position, to: Cell) -> bool {
        let eats = self.has_apple(at, to);
        if self.health.is_some() {
            at.health = if eats { self.full_health } else { u32::try_from(self.health_after(at, to)).unwrap_or(0) };
        }
        // A meal holds back only real segments, and not a cell that is closed just to keep the head from turning back.
        if eats {
            drop_segments(at, self.length_at(at));
            at.eaten.insert(at.eaten.partition_point(|&cell| cell < to), to);
        }
        at.trail.push((0, std::mem::replace(&mut at.head, to)));
        at.trail.iter_mut().for_each(|(age, _)| *age = age.saturating_add(1));
        at.now = at.now.saturating_add(1);
        drop_segments(at, self.length_at(at).max(if self.no_reverse { 2 } else { 0 }));
        at.has_arrived |= self.is_at_goal(at);
        at.left = if at.has_arrived || at.left == NO_LIMIT { NO_LIMIT } else { at.left - 1 };
        eats
    }

    /// Whether the meal that has led here has filled the board, or for a weaker position, whether it may have. The snake must be as
    /// long as the board is large, have left its stack behind, and lie on no cell twice. The first head's cell is in the trail.
    #[must_use]
    pub fn may_be_filled(&self, at: &Position) -> bool {
        let (doubles_tail, mut seen) = (self.battlesnake && !self.tail_blocks, HashSet::new());
        let first = self.body.iter().copied().take(at.first_body as usize).skip(1);
        self.length_at(at) == self.free_cells
            && self.growth == 1
            && !doubles_tail
            && self.body.len() as u64 + u64::from(at.now) >= self.free_cells
            && first.chain(at.trail.iter().map(|&(_, cell)| cell)).chain([at.head]).all(|cell| seen.insert(cell))
    }
}

/// Takes away the segments of this age or more.
#[inline]
fn drop_segments(at: &mut Position, age: u64) {
    at.first_body = age.saturating_sub(at.now.into()).min(at.first_body.into()) as u32;
    at.trail.retain(|&(own, _)| u64::from(own) < age);
}
