//! The goal, as the engine sees it: where a route must go next, and a bound on what is left after that.
//!
//! A route is made of **legs**. Each ends on a **stop**: a target, or else an apple that is on the board. The goals
//! `nearest` and `target` have one leg, and `all` and `in-order` one for each apple. Floods and constructions work on
//! the leg in hand, and the [`stages`] add a bound on the legs after it.

mod stages;
mod tours;

use std::borrow::Cow;

pub(super) use self::stages::{Stage, Stages};
pub(super) use self::tours::{Detail, sum};
use super::Prover;
use super::bound::Heuristic;
use crate::Goal;
use crate::puzzle::{Index, View};
use crate::solve::Stop;

/// The part of a route that leads to its next stop.
pub(super) struct Leg<'a> {
    /// What has been eaten before it.
    pub(super) stage: Stage,
    pub(super) stops: Cow<'a, [Index]>,
    pub(super) to_stops: Heuristic,
    /// The legs after it take at least this many moves.
    pub(super) rest: u32,
    /// Whether the route ends with it.
    pub(super) is_last: bool,
    /// Whether it may eat apples that are no stops, as it may on the way to a target.
    pub(super) passes_apples: bool,
}

/// Whether a route ends on the first stop that it comes to.
pub(super) fn is_last_leg(puzzle: &View) -> bool {
    !puzzle.rules.goal.takes_every_apple()
        || puzzle.later_apples().is_empty() && puzzle.apples.iter().all(|&apple| apple == puzzle.apples[0])
}

impl<'a> Leg<'a> {
    pub(super) fn first(puzzle: &View<'a>) -> Self {
        let is_no_target = |apple| puzzle.targets().binary_search(apple).is_err();
        Self {
            stage: Stages::START,
            stops: puzzle.stops().into(),
            to_stops: Heuristic::new(puzzle, puzzle.stops()),
            rest: 0,
            is_last: is_last_leg(puzzle),
            passes_apples: puzzle.rules.goal == Goal::Target && puzzle.apples.iter().any(is_no_target),
        }
    }
}

impl Prover<'_, '_> {
    /// Whether a route may eat before its last move.
    pub(super) fn has_meals_on_the_way(&self) -> bool {
        self.leg.passes_apples || !is_last_leg(self.trail.puzzle)
    }

    /// Whether the techniques that count the meals on a route, and take each to add one move to the girth, are right.
    pub(super) fn may_count_meals(&self) -> bool {
        self.trail.puzzle.delay_by_meal() == 1 || !self.has_meals_on_the_way()
    }

    /// Whether a route might end on a meal that fills the board. That needs no escape, so no bound may count on one.
    pub(super) fn may_fill_board(&self) -> bool {
        let puzzle = self.trail.puzzle;
        let most =
            if self.has_meals_on_the_way() { self.trail.apples_left() as usize + self.trail.eaten().len() } else { 1 };
        let fewest = if puzzle.rules.goal.takes_every_apple() { most } else { 1 };
        let lengths = puzzle.snake.len() + fewest..=puzzle.snake.len() + most;
        lengths.contains(&puzzle.map.free_cells()) && puzzle.rules.can_fill()
    }

    /// The most meals that a route can still have.
    pub(super) fn meals_to_come(&self) -> u32 {
        if self.has_meals_on_the_way() { self.trail.apples_left() } else { u32::from(!self.trail.has_arrived()) }
    }

    /// Sets the leg to the one that the trail is on, and returns a time before which no route from there ends.
    pub(super) fn aim(&mut self) -> Result<u32, Stop> {
        let (trail, puzzle) = (&self.trail, self.trail.puzzle);
        if is_last_leg(puzzle) {
            return Ok(trail.now());
        }
        let stage = trail.eaten().try_fold(Stages::START, |stage, cell| self.stages.after(stage, cell, self.budget))?;
        let ways = self.stages.ways(stage);
        if stage != self.leg.stage {
            let stops: Vec<_> = ways.clone().map(|(apple, _)| apple).collect();
            (self.leg.to_stops, self.leg.stops) = (Heuristic::new(puzzle, &stops), stops.into());
        }
        self.leg.rest = ways.map(|(_, rest)| rest.moves).min().unwrap_or(0);
        (self.leg.stage, self.leg.is_last) = (stage, trail.apples_left() <= 1);
        let moves = self.stages.estimate(stage, trail.head(), trail.now() - trail.start, self.budget)?;
        Ok(sum(trail.start, moves))
    }
}
