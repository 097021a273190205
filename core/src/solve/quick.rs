//! The ways in to a solve. Each asks the [kernel](super::kernel) first, and starts an engine only for what that leaves.

use super::kernel::{Finding, Lists};
use super::{Budget, Engine, Limits, Outcome, Solver, Stop, Technique};
use crate::puzzle::{Playing, SmallMarks, View};
use crate::{Cell, Goal, MAX_CELLS, Pieces, Position, Puzzle, PuzzleError};

impl Solver {
    /// Finds a shortest route, or proves that there is none, unless a limit is reached first.
    pub fn solve(&mut self, puzzle: &Puzzle, limits: &Limits) -> Outcome {
        self.solve_view(&puzzle.view(), None, limits)
    }

    /// The same for a position as it stands. An easy one is answered without copying it. A solver that has been used
    /// allocates nothing for that, unless the route has more than 32 moves.
    pub fn solve_position(&mut self, position: &Position, limits: &Limits) -> Outcome {
        self.solve_view(&position.state.view(), position.state.small_marks(), limits)
    }

    /// The same for the map, the rules and the goal of one puzzle, with other pieces on it. This is the quickest way from
    /// lists of your own to a route: on a board of up to 32 × 32 they are read and checked in one pass, and not copied.
    ///
    /// ```
    /// use snakepath::{Limits, Map, Pieces, Puzzle, Solver};
    ///
    /// let rules = Puzzle::builder(Map::empty(11, 11)?).snake([(0, 0)]).wrap(true).build()?;
    /// let pieces = Pieces::new(&[(5, 1), (5, 2), (5, 3)]).apples(&[(5, 9)]);
    /// assert_eq!(Solver::new().solve_pieces(&rules, pieces, &Limits::none())?.moves(), Some(3));
    /// # Ok::<(), snakepath::PuzzleError>(())
    /// ```
    ///
    /// # Errors
    /// The first thing that is wrong with the pieces, as for [`Position::refill`].
    #[inline]
    pub fn solve_pieces(&mut self, rules: &Puzzle, pieces: Pieces, limits: &Limits) -> Result<Outcome, PuzzleError> {
        self.solve_pieces_within(rules, &pieces, |_| Budget::new(limits))
    }

    /// The same with a budget that is set up only for a puzzle that needs one.
    #[doc(hidden)]
    #[inline]
    pub fn solve_pieces_within<'a>(
        &mut self,
        rules: &Puzzle,
        pieces: &Pieces,
        budget: impl FnOnce(&View) -> Budget<'a>,
    ) -> Result<Outcome, PuzzleError> {
        let mut finding = None;
        if let Some(lists) = self.for_kernel(rules, pieces) {
            finding = self.kernel.check_and_find(&lists);
            if let Some(moves) = finding.and_then(|finding| settled(finding, pieces.health)) {
                return Ok(self.outcome(moves));
            }
        }
        self.in_position(rules, pieces, |solver, position| {
            let (puzzle, marks) = (&position.view(), position.small_marks());
            match finding {
                Some(finding) => solver.run_engine(puzzle, finding, &mut budget(puzzle)),
                None => solver.solve_at_once(puzzle, marks, |solver, finding| {
                    solver.run_engine(puzzle, finding, &mut budget(puzzle))
                }),
            }
        })
    }

    /// The fewest moves from a position, proven, or `None` if there is no route. It is quicker than
    /// [`solve_position`](Self::solve_position), since it makes no [`Outcome`] for an easy position.
    ///
    /// # Errors
    /// If a limit is reached first.
    pub fn distance(&mut self, position: &Position, limits: &Limits) -> Result<Option<usize>, Stop> {
        let puzzle = &position.state.view();
        self.distance_at_once(puzzle, position.state.small_marks()).or_else(|finding| {
            let outcome = match finding {
                Some(finding) => self.start_engine(puzzle, finding, limits),
                None => self.solve_position(position, limits),
            };
            outcome.stop().map_or(Ok(outcome.moves()), Err)
        })
    }

    /// Solves a puzzle as one of the questions that share a budget.
    #[doc(hidden)]
    pub fn solve_within(&mut self, puzzle: &View, budget: &mut Budget) -> Outcome {
        self.solve_at_once(puzzle, None, |solver, finding| solver.run_engine(puzzle, finding, budget))
    }

    /// An easy puzzle is answered before there is a budget, which would take a third of its time to set up.
    #[inline(always)]
    fn solve_view(&mut self, puzzle: &View, marks: Option<&SmallMarks>, limits: &Limits) -> Outcome {
        self.solve_at_once(puzzle, marks, |solver, finding| solver.start_engine(puzzle, finding, limits))
    }

    #[inline(never)]
    fn start_engine(&mut self, puzzle: &View, finding: Finding, limits: &Limits) -> Outcome {
        self.run_engine(puzzle, finding, &mut Budget::new(limits))
    }

    /// The outcome of an easy puzzle. Any other is left to `go_on`, with what has been found out about it.
    #[inline(always)]
    fn solve_at_once(
        &mut self,
        puzzle: &View,
        marks: Option<&SmallMarks>,
        go_on: impl FnOnce(&mut Self, Finding) -> Outcome,
    ) -> Outcome {
        let finding = self.first_stop(puzzle, marks);
        match settled(finding, puzzle.health).filter(|_| puzzle.is_plain()) {
            Some(moves) => self.outcome(moves),
            None => go_on(self, finding),
        }
    }

    /// The outcome that the kernel has just proven.
    #[inline(never)]
    fn outcome(&self, moves: Option<u32>) -> Outcome {
        let Some(moves) = moves else { return Outcome::proven(None) };
        Outcome { route: Some(self.kernel.route(moves)), escape: None, lower_bound: Some(moves), nodes: 0, stop: None }
    }

    /// The fewest moves for an easy puzzle. For another, the error is what has been found, if it has been looked at.
    #[inline(always)]
    pub(crate) fn distance_at_once(
        &mut self,
        puzzle: &View,
        marks: Option<&SmallMarks>,
    ) -> Result<Option<usize>, Option<Finding>> {
        let finding = puzzle.is_plain().then(|| self.first_stop(puzzle, marks)).ok_or(None)?;
        Ok(settled(finding, puzzle.health).ok_or(Some(finding))?.map(|moves| moves as usize))
    }

    /// The way to the first stop. Meals on the way open no cell, so it bounds a route to any goal.
    #[inline(always)]
    fn first_stop(&mut self, puzzle: &View, marks: Option<&SmallMarks>) -> Finding {
        // With several apples to eat, one that has appeared under the head is not yet reached.
        let is_for_kernel = puzzle.rules.goal == Goal::Nearest || !puzzle.stops().contains(&puzzle.head());
        if puzzle.map.is_small() && is_for_kernel && self.has_kernel() && puzzle.behind().is_none() {
            self.kernel.find(puzzle, marks)
        } else if puzzle.stops().is_empty() && self.engine == Engine::Auto {
            Finding::NoRoute
        } else {
            Finding::AtLeast(0)
        }
    }

    #[inline]
    fn has_kernel(&self) -> bool {
        self.engine == Engine::Auto && self.techniques.has(Technique::Kernel)
    }

    /// For each first move that is legal, the fewest moves that start with it, if the pieces are valid and all are easy.
    #[inline]
    #[expect(clippy::option_option, reason = "the inner one is whether there is a route")]
    pub(crate) fn distances_at_once(&mut self, rules: &Puzzle, pieces: &Pieces) -> Option<[Option<Option<u32>>; 4]> {
        // With its last point of health a snake may only eat, which the kernel does not know.
        let lists = self.for_kernel(rules, pieces).filter(|_| pieces.health != Some(1))?;
        let mut distances = [None; 4];
        for (distance, finding) in distances.iter_mut().zip(self.kernel.find_each(&lists)?) {
            if let Some(finding) = finding {
                *distance = Some(settled(finding, pieces.health)?);
            }
        }
        Some(distances)
    }

    /// A caller's lists, if they are of a [plain](View::is_plain) puzzle that the kernel takes.
    #[inline(always)]
    fn for_kernel<'a>(&self, start: &'a Puzzle, pieces: &Pieces<'a>) -> Option<Lists<'a, Cell>> {
        let (Pieces { snake, apples, opens, .. }, rules) = (*pieces, &start.rules);
        let map = pieces.map.unwrap_or(&start.map);
        (rules.is_plain()
            && pieces.damage.is_empty()
            && pieces.opponents.is_empty()
            && !(rules.no_reverse && pieces.last_move.is_some() && snake.first() == snake.last())
            && pieces.health != Some(0)
            && snake.len() <= MAX_CELLS
            && map.is_small()
            && self.has_kernel())
        .then_some(Lists { map, rules, snake, stops: apples, opens, elapsed: 0, marks: None })
    }

    /// Makes a position of some pieces, which words any error, and does `work` on it.
    #[inline(never)]
    pub(crate) fn in_position<T>(
        &mut self,
        rules: &Puzzle,
        pieces: &Pieces,
        work: impl FnOnce(&mut Self, &mut Playing) -> T,
    ) -> Result<T, PuzzleError> {
        let start = &rules.view();
        let mut position = self.position.take().unwrap_or_else(|| Box::new(Playing::empty(start)));
        position.set_rules(start.rules);
        let result = position.refill(pieces.map.unwrap_or(start.map), pieces).map(|()| work(self, &mut position));
        self.position = Some(position);
        result
    }
}

/// The answer, if a finding gives it, for a [plain](View::is_plain) puzzle. Each move but the last costs 1 health.
#[inline(always)]
#[expect(clippy::option_option, reason = "the inner one is whether there is a route")]
fn settled(finding: Finding, health: Option<u32>) -> Option<Option<u32>> {
    match finding {
        Finding::Shortest(moves) | Finding::AtLeast(moves) if health.is_some_and(|health| moves > health) => Some(None),
        Finding::Shortest(moves) => Some(Some(moves)),
        Finding::AtLeast(_) => None,
        Finding::NoRoute => Some(None),
    }
}
