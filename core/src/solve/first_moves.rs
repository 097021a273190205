//! The outcome among the routes that start with each move.

use super::{Budget, Limits, Outcome, Solver, Stop};
use crate::puzzle::{FirstMove, Playing, Progress, View};
use crate::{Direction, Puzzle, Route};

/// The most that a position's tables take, some of which are padded to a power of two.
const POSITION_BYTES_PER_CELL: usize = 18;
const POSITION_BYTES_PER_SEGMENT: usize = 8;

impl Solver {
    /// For each legal first move, the outcome among the routes that start with it. If the snake is at its goal
    /// already, no route does. The limits are for the whole call.
    ///
    /// ```
    /// use snakepath::{Direction, Limits, Solver};
    ///
    /// let outcomes = Solver::new().first_moves(&snakepath::format::parse("....\n321@")?, &Limits::none());
    /// let moves: Vec<_> = outcomes.iter().map(|(first, outcome)| (*first, outcome.moves())).collect();
    /// assert_eq!(moves, [(Direction::Up, Some(3)), (Direction::Right, Some(1))]);
    /// # Ok::<(), snakepath::format::ReadError>(())
    /// ```
    pub fn first_moves(&mut self, puzzle: &Puzzle, limits: &Limits) -> Vec<(Direction, Outcome)> {
        self.first_moves_within(&puzzle.view(), &mut Budget::new(limits))
    }

    #[doc(hidden)]
    pub fn first_moves_within(&mut self, puzzle: &View, budget: &mut Budget) -> Vec<(Direction, Outcome)> {
        match position_for(puzzle, budget) {
            Ok(mut position) => {
                let outcomes = self.each_move(&mut position, budget, Self::solve_after);
                Direction::ALL.into_iter().zip(outcomes).filter_map(|(step, outcome)| Some((step, outcome?))).collect()
            }
            Err(stop) => puzzle.legal_moves().map(|step| (step, Outcome::unknown(1, stop))).collect(),
        }
    }

    /// Asks a question about each legal move, with an equal share of what is left of the budget. The answers are in
    /// the order of [`Direction::ALL`].
    #[inline]
    pub(crate) fn each_move<T>(
        &mut self,
        position: &mut Playing,
        budget: &mut Budget,
        mut ask: impl FnMut(&mut Self, FirstMove, &mut Budget) -> T,
    ) -> [Option<T>; 4] {
        let mut waiting = Direction::ALL.into_iter().filter(|&step| position.is_legal(step)).count();
        Direction::ALL.map(|step| {
            position.after(step, |made| {
                waiting -= 1;
                budget.aside(|budget| budget.share(waiting + 1, |budget| ask(self, made, budget)))
            })
        })
    }

    /// The outcome among the routes that start with a move.
    #[inline]
    pub(crate) fn solve_after(&mut self, made: FirstMove, budget: &mut Budget) -> Outcome {
        let rest = match made.progress {
            Progress::OnTheWay => self.solve_within(&made.after, budget),
            Progress::Arrived => self.end_route(&made.after, budget),
            Progress::Filled => Outcome::proven(Some(Route::default())),
            Progress::PastGoal => Outcome::proven(None),
        };
        let route = rest.route.map(|rest| [made.step].iter().chain(&*rest).copied().collect());
        Outcome { route, lower_bound: rest.lower_bound.map(|moves| moves + 1), ..rest }
    }
}

/// The puzzle as a position, if the budget can pay for that.
pub(crate) fn position_for(puzzle: &View, budget: &mut Budget) -> Result<Playing, Stop> {
    budget.spend(puzzle.snake.len() + puzzle.apples.len() + puzzle.opens.len() + puzzle.damage.len())?;
    budget.reserve(POSITION_BYTES_PER_CELL * puzzle.map.size() + POSITION_BYTES_PER_SEGMENT * puzzle.snake.len())?;
    Ok(Playing::for_first_moves(puzzle))
}
