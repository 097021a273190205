//! Questions about a position other than its route: how long the snake can last, and where it can get to.

use super::tuning::LIFE_NODES;
use super::{Claim, Engine, Life, LifeQuestion, Limits, SharedLimits, Solver, Stop};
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
    pub(crate) fn is_settled(self, puzzle: &View, horizon: u32) -> bool {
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
    /// let distances = Solver::new().distances(&"321.\n.#.@".parse()?, &Limits::none())?;
    /// assert_eq!(distances[1], [Some(7), None, Some(1), Some(2)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a limit is reached first.
    pub fn distances(&mut self, puzzle: &Puzzle, limits: &Limits) -> Result<Vec<Vec<Option<u32>>>, Stop> {
        self.within(limits, |solver, budget| solver.auto.distances(&puzzle.view(), budget)).0
    }

    /// Spreads `claims` over the cells that are open when they come to them.
    pub(crate) fn race(&mut self, puzzle: &View, claims: &mut Vec<Claim>, limits: &Limits) -> Result<(), Stop> {
        self.within(limits, |solver, budget| solver.auto.race(puzzle, claims, budget)).0
    }

    /// Whether the snake can move for ever, health aside, if it eats and grows wherever it comes to an apple.
    /// `None` if a limit is reached first.
    pub(crate) fn can_go_on(&mut self, puzzle: &View, limits: &mut SharedLimits) -> Option<bool> {
        let mut escapes = |puzzle: &View, questions: usize| {
            let (escape, nodes) = self.escape_view(puzzle, &limits.for_one_of(questions));
            limits.spend(nodes);
            escape.ok().map(|escape| escape.is_some())
        };
        let without_eating = escapes(puzzle, if puzzle.apples.is_empty() { 1 } else { 2 });
        if without_eating == Some(true) || puzzle.apples.is_empty() {
            return without_eating;
        }
        // Growing opens no cell, so a snake that is trapped without the apples is trapped with them.
        let apple_is_deadly = puzzle.apples.iter().any(|&apple| puzzle.is_deadly(apple));
        if !apple_is_deadly && escapes(&View { apples: &[], ..*puzzle }, 2) == Some(false) {
            return Some(false);
        }
        // That leaves walks that eat. If there is one apple, they are the safe routes.
        if let (Some(false), &[apple]) = (without_eating, puzzle.apples)
            && apple != puzzle.head()
            && self.engine != Engine::Dfs
        {
            let outcome = self.solve_view(
                &View { health: None, safe: true, ..puzzle.for_nearest() },
                None,
                &limits.for_one_of(1),
            );
            limits.spend(outcome.nodes());
            return (outcome.route().is_some() || outcome.is_decided()).then(|| outcome.route().is_some());
        }
        let question = LifeQuestion { horizon: 0, only_for_ever: true, hint: &[] };
        let life = self.narrow_life(&View { health: None, ..*puzzle }, Life::UNKNOWN, question, limits);
        (life.at_least == Life::FOR_EVER || life.at_most < Life::FOR_EVER).then_some(life.at_least == Life::FOR_EVER)
    }

    /// Narrows what is `known` of the moves that the snake can make. If health is limited, `horizon` are enough.
    pub(crate) fn life(
        &mut self,
        puzzle: &View,
        known: Life,
        horizon: u32,
        hint: &[Direction],
        limits: &mut SharedLimits,
    ) -> Life {
        if known.is_settled(puzzle, horizon) {
            return known;
        }
        self.narrow_life(puzzle, known, LifeQuestion { horizon, only_for_ever: false, hint }, limits)
    }

    fn narrow_life(
        &mut self,
        puzzle: &View,
        mut life: Life,
        question: LifeQuestion,
        limits: &mut SharedLimits,
    ) -> Life {
        let (_bounds_hold_after_a_stop, nodes) = self
            .within(&limits.for_one_of(1).nodes_or(LIFE_NODES), |solver, budget| {
                solver.auto.life(puzzle, question, solver.techniques, &mut life, budget)
            });
        limits.spend(nodes);
        life
    }
}
