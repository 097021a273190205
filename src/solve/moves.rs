//! What a bot asks each turn: where each first move leads, and which one to make.

use super::system_memory::is_available;
use super::tuning::FIRST_HEADROOM_CHECK;
use super::{Deadline, Limits, Outcome, Solver, Stop};
use crate::puzzle::{State, View};
use crate::{Direction, Puzzle, Route, Tail};

/// The most that a position's tables take, some of which are padded to a power of two.
const POSITION_BYTES_PER_CELL: usize = 18;
const POSITION_BYTES_PER_SEGMENT: usize = 8;

impl Solver {
    /// For each legal first move, the outcome among the routes that start with it.
    ///
    /// The time limit is for the whole call; the other limits are for each move.
    ///
    /// ```
    /// use snakepath::{Direction, Limits, Solver};
    ///
    /// let outcomes = Solver::new().first_moves(&"....\n321@".parse()?, &Limits::none());
    /// let moves: Vec<_> = outcomes.iter().map(|(first, outcome)| (*first, outcome.moves())).collect();
    /// assert_eq!(moves, [(Direction::Up, Some(3)), (Direction::Right, Some(1))]);
    /// # Ok::<(), snakepath::format::ReadError>(())
    /// ```
    pub fn first_moves(&mut self, puzzle: &Puzzle, limits: &Limits) -> Vec<(Direction, Outcome)> {
        let (deadline, puzzle) = (Deadline::start(limits), puzzle.view());
        let legal: Vec<_> = Direction::ALL.into_iter().filter(|&first| is_legal(&puzzle, first)).collect();
        if !has_memory_for_position(&puzzle) {
            let unknown = Outcome { lower_bound: Some(1), stop: Some(Stop::Memory), ..Outcome::UNKNOWN };
            return legal.into_iter().map(|first| (first, unknown.clone())).collect();
        }
        let mut position = State::new(&puzzle);
        let mut outcomes = Vec::with_capacity(legal.len());
        for &first in &legal {
            let limits = limits.clone().time(deadline.time_for_one_of(legal.len() - outcomes.len()));
            let rest = if position.make_move(first) == Ok(true) {
                self.after_eating(&position.view(), &limits)
            } else {
                self.solve_view(&position.view(), Some(position.marks()), &limits)
            };
            position.take_back();
            let route = rest.route.map(|rest| [first].iter().chain(&*rest).copied().collect());
            outcomes.push((first, Outcome { route, lower_bound: rest.lower_bound.map(|moves| moves + 1), ..rest }));
        }
        outcomes
    }

    /// The outcome of a route that has just ended.
    fn after_eating(&mut self, grown: &View, limits: &Limits) -> Outcome {
        let arrived = Outcome::proven(Some(Route::default()));
        if !grown.safe {
            return arrived;
        }
        match self.escape_view(grown, limits) {
            Ok(Some(escape)) => Outcome { escape: Some(Box::new(escape)), ..arrived },
            Ok(None) => Outcome::proven(None),
            Err(stop) => Outcome { stop: Some(stop), ..Outcome::UNKNOWN },
        }
    }

    /// The move to make, given the puzzle's outcome: the route's first; with no route, the first of
    /// an escape that eats nothing, sought within `limits`; failing that, any legal move.
    pub fn next_move(&mut self, puzzle: &Puzzle, outcome: &Outcome, limits: &Limits) -> Option<Direction> {
        if let Some(&first) = outcome.route().and_then(|route| route.first()) {
            return Some(first);
        }
        let escape = self.escape(puzzle, limits).ok().flatten();
        let preferred = escape.and_then(|escape| escape.moves().next());
        preferred.into_iter().chain(Direction::ALL).find(|&step| is_legal(&puzzle.view(), step))
    }
}

/// Whether the snake may make a move. It reads the lists, which is far quicker than building a position.
fn is_legal(puzzle: &View, step: Direction) -> bool {
    let map = puzzle.map;
    let beside = map.beside(map.cell(puzzle.head()), step, puzzle.wrap);
    let Some(cell) = beside.filter(|&cell| map.is_free(cell)).map(|cell| map.index(cell)) else { return false };
    let staying = &puzzle.snake[..puzzle.snake.len() - usize::from(puzzle.tail == Tail::Follow)];
    let is_closed = puzzle.opens.iter().any(|(timed, release)| timed == cell && release > 1);
    let starves = puzzle.health.is_some_and(|health| puzzle.health_after(health, cell).is_none());
    !staying.contains(&cell) && !is_closed && (!starves || puzzle.apples.contains(&cell))
}

fn has_memory_for_position(puzzle: &View) -> bool {
    let bytes = POSITION_BYTES_PER_CELL * puzzle.map.size() + POSITION_BYTES_PER_SEGMENT * puzzle.snake.len();
    bytes < FIRST_HEADROOM_CHECK || is_available(bytes)
}
