//! Questions about a position other than its route: how long the snake can last, and where it can get to.

use super::{Budget, Claim, Diet, Life, Limits, Solver, Stop};
use crate::puzzle::View;
use crate::{Direction, Puzzle};

impl Life {
    /// What follows from whether the snake [can go on](Solver::can_go_on).
    pub(crate) fn given(puzzle: &View, escapes: Option<bool>) -> Self {
        match (escapes, puzzle.health) {
            (Some(true), None) => Self { at_least: Self::FOR_EVER, ..Self::UNKNOWN },
            (Some(true), Some(health)) if puzzle.damage.is_empty() => Self::at_least(health - 1),
            _ => Self::UNKNOWN,
        }
    }

    pub(crate) fn at_least(moves: u32) -> Self {
        Self { at_least: moves.min(Self::FOR_EVER - 2), ..Self::UNKNOWN }
    }

    /// Whether there is nothing more to ask.
    pub fn is_settled(self, puzzle: &View, horizon: u32) -> bool {
        self.at_least >= self.at_most || puzzle.health.is_some() && self.at_least >= horizon
    }
}

impl Solver {
    /// For each row, for each column, the fewest moves that could bring the head there; `None` if it never can be.
    ///
    /// These are the distances of a relaxed puzzle, in which the head lays no trail and can wait for a cell by
    /// stepping to and fro. It ignores health and growth. So no real walk is shorter, and some are longer.
    ///
    /// ```
    /// use snakepath::{Limits, Solver};
    ///
    /// let distances = Solver::new().distances(&snakepath::format::parse("321.\n.#.@")?, &Limits::none())?;
    /// assert_eq!(distances[1], [Some(7), None, Some(1), Some(2)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a limit is reached first.
    pub fn distances(&mut self, puzzle: &Puzzle, limits: &Limits) -> Result<Vec<Vec<Option<u32>>>, Stop> {
        self.distances_within(&puzzle.view(), &mut Budget::new(limits))
    }

    #[doc(hidden)]
    pub fn distances_within(&mut self, puzzle: &View, budget: &mut Budget) -> Result<Vec<Vec<Option<u32>>>, Stop> {
        self.work(budget, |solver, budget| solver.auto.distances(puzzle, budget))
    }

    /// Spreads `claims` over the cells that are open when they come to them.
    pub(crate) fn race(&mut self, puzzle: &View, claims: &mut Vec<Claim>, budget: &mut Budget) -> Result<(), Stop> {
        self.work(budget, |solver, budget| solver.auto.race(puzzle, claims, budget))
    }

    /// Whether the snake has an escape, if it may eat the apples that are on the board, and grow, on the way to the
    /// cycle. `None` if a limit is reached first.
    #[doc(hidden)]
    pub fn can_go_on(&mut self, puzzle: &View, budget: &mut Budget) -> Option<bool> {
        let puzzle = &puzzle.for_nearest();
        let mut escapes = |puzzle: &View, parts: usize| {
            budget.share(parts, |budget| self.escape_within(puzzle, budget)).ok().map(|escape| escape.is_some())
        };
        let without_eating = escapes(puzzle, if puzzle.apples.is_empty() { 1 } else { 2 });
        if without_eating == Some(true) || puzzle.apples.is_empty() {
            return without_eating;
        }
        // Growing opens no cell, so a snake that has no room even without the apples has none with them.
        if escapes(&View { apples: &[], damage: &[], ..*puzzle }, 2) == Some(false) {
            return Some(false);
        }
        let escape =
            self.work(budget, |solver, budget| solver.auto.escape(puzzle, Diet::Eating, solver.techniques, budget));
        escape.ok().map(|escape| escape.is_some())
    }

    /// Narrows what is known of the moves that the snake can make, with the apples that are on the board. If health
    /// is limited, `horizon` moves are enough. The moves of `hint` are tried first.
    #[doc(hidden)]
    pub fn life(
        &mut self,
        puzzle: &View,
        mut life: Life,
        horizon: u32,
        hint: &[Direction],
        budget: &mut Budget,
    ) -> Life {
        if !life.is_settled(puzzle, horizon) {
            let _bounds_hold_after_a_stop = self.work(budget, |solver, budget| {
                solver.auto.life(&puzzle.for_nearest(), horizon, hint, solver.techniques, &mut life, budget)
            });
        }
        life
    }
}
