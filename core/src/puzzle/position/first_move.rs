//! Looking at the position after one move, which is how each question about a first move starts.

use super::Playing;
use crate::puzzle::View;
use crate::{Direction, Tail};

/// Where a first move leaves a route.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    /// The route has to go on.
    OnTheWay,
    /// The move has reached the goal.
    Arrived,
    /// It has done so with a meal that fills the board, which needs no escape.
    Filled,
    /// The snake was at its goal before the move, so no route starts with it.
    PastGoal,
}

/// A move that has been made, and the position after it.
#[derive(Clone, Copy)]
pub struct FirstMove<'a> {
    pub(crate) step: Direction,
    pub(crate) progress: Progress,
    pub(crate) after: View<'a>,
}

impl Playing {
    /// A position for [`after`](Self::after). Its tail never doubles, which would hide a board that the next meal fills.
    pub(crate) fn for_first_moves(puzzle: &View) -> Self {
        let mut position = Self::new(puzzle);
        position.doubles_tail = false;
        position
    }

    /// Makes a move, lets `look` see the position, and takes the move back. `None` if the move is illegal.
    #[inline]
    pub(crate) fn after<T>(&mut self, step: Direction, look: impl FnOnce(FirstMove) -> T) -> Option<T> {
        let (was_at_goal, fills) = (self.view().is_at_goal(), self.would_fill(self.check_move(step).ok()?.0));
        let ate = self.make_move(step).ok()?;
        let after = self.view();
        let progress = match (was_at_goal, after.is_goal_after(ate)) {
            (true, _) => Progress::PastGoal,
            (false, true) if ate && fills => Progress::Filled,
            (false, true) => Progress::Arrived,
            (false, false) => Progress::OnTheWay,
        };
        let seen = look(FirstMove { step, progress, after });
        self.take_back();
        Some(seen)
    }
}

impl View<'_> {
    /// The moves that the snake may make, clockwise from up. It reads the lists, so it needs no position.
    pub fn legal_moves(&self) -> impl Iterator<Item = Direction> {
        let map = self.map;
        let staying = &self.snake[..self.snake.len() - usize::from(self.rules.tail == Tail::Follow)];
        let is_open = move |cell| {
            !staying.contains(&cell)
                && self.neck() != Some(cell)
                && self.opens.iter().all(|(timed, release)| timed != cell || release <= 1)
                && self.rules.enter(self.health, self.damage_after(0, cell), self.apples.contains(&cell)).is_ok()
        };
        Direction::ALL.into_iter().filter(move |&step| {
            let beside = map.beside(map.cell(self.head()), step, self.rules.wrap);
            beside.is_some_and(|cell| map.is_free(cell) && is_open(map.index(cell)))
        })
    }
}
