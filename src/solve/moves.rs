//! What a bot asks each turn: where each first move leads, and which one to make.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::system_memory::is_available;
use super::tuning::{FIRST_HEADROOM_CHECK, LIFE_NODES};
use super::{Deadline, Life, Limits, Outcome, SharedLimits, Solver, Stop};
use crate::puzzle::{Marks, State, View};
use crate::{Direction, Goal, Puzzle, Route, Tail};

/// The most that a position's tables take, some of which are padded to a power of two.
const POSITION_BYTES_PER_CELL: usize = 18;
const POSITION_BYTES_PER_SEGMENT: usize = 8;

/// What a move offers a snake that has no route. The fields are in the order of priority, and more is better.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Prospect {
    lives: u32,
    may_escape: bool,
    apple: Reverse<usize>,
}

/// A snake with no route is followed for as many moves as it has health, within these limits.
const HORIZONS: RangeInclusive<u32> = 100..=1000;

/// A move that has been made.
#[derive(Clone, Copy)]
pub(crate) struct FirstMove {
    pub(crate) step: Direction,
    pub(crate) ate: bool,
}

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
        let Some(mut position) = position_for(&puzzle) else {
            let unknown = Outcome { lower_bound: Some(1), stop: Some(Stop::Memory), ..Outcome::UNKNOWN };
            return legal.into_iter().map(|first| (first, unknown.clone())).collect();
        };
        let mut outcomes = Vec::with_capacity(legal.len());
        for &first in &legal {
            let limits = limits.clone().time(deadline.time_for_one_of(legal.len() - outcomes.len()));
            let made = FirstMove { step: first, ate: position.make_move(first) == Ok(true) };
            outcomes.push((first, self.solve_after(made, &position.view(), Some(position.marks()), &limits)));
            position.take_back();
        }
        outcomes
    }

    /// The outcome among the routes that start with a move, given the position `after` it.
    #[inline]
    pub(crate) fn solve_after(
        &mut self,
        made: FirstMove,
        after: &View,
        marks: Option<&Marks>,
        limits: &Limits,
    ) -> Outcome {
        let rest = if made.ate && after.goal == Goal::Nearest {
            self.after_eating(after, limits)
        } else {
            self.solve_view(after, marks, limits)
        };
        let route = rest.route.map(|rest| [made.step].iter().chain(&*rest).copied().collect());
        Outcome { route, lower_bound: rest.lower_bound.map(|moves| moves + 1), ..rest }
    }

    /// The outcome of a route that has just ended.
    fn after_eating(&mut self, grown: &View, limits: &Limits) -> Outcome {
        let arrived = Outcome::proven(Some(Route::default()));
        if !grown.safe {
            return arrived;
        }
        match self.escape_view(grown, limits) {
            (Ok(Some(escape)), nodes) => Outcome { escape: Some(Box::new(escape)), nodes, ..arrived },
            (Ok(None), nodes) => Outcome { nodes, ..Outcome::proven(None) },
            (Err(stop), nodes) => Outcome { stop: Some(stop), nodes, ..Outcome::UNKNOWN },
        }
    }

    /// The move to make, given the puzzle's outcome: the route's first, or with no route, the one that lives
    /// longest. That counts health, hazards and any apples that the snake may eat, as far as `limits` allow.
    /// If health is limited, 100 moves are long enough, or as many as the health, up to 1000. Ties go to a
    /// move with an escape, and then to the one that is nearest an apple.
    ///
    /// It is `None` only if no move is legal.
    pub fn next_move(&mut self, puzzle: &Puzzle, outcome: &Outcome, limits: &Limits) -> Option<Direction> {
        outcome
            .route()
            .and_then(|route| route.first().copied())
            .or_else(|| self.longest_lived(&puzzle.view().for_nearest(), limits))
    }

    fn longest_lived(&mut self, puzzle: &View, limits: &Limits) -> Option<Direction> {
        let mut shared = SharedLimits::start(limits.clone());
        let legal: Vec<_> = Direction::ALL.into_iter().filter(|&step| is_legal(puzzle, step)).collect();
        let Some(mut position) =
            (legal.len() > 1 && !is_too_late(puzzle, limits)).then(|| position_for(puzzle)).flatten()
        else {
            return legal.first().copied();
        };
        let worth = |(tried, &step): (usize, &Direction)| {
            let mut own = SharedLimits::start(shared.for_one_of(legal.len() - tried).nodes_or(LIFE_NODES));
            let made = FirstMove { step, ate: position.make_move(step) == Ok(true) };
            let prospect = self.prospect(made, &position.view(), puzzle.health, &mut own);
            position.take_back();
            shared.spend(own.nodes_used());
            (prospect, Reverse(step))
        };
        legal.iter().enumerate().map(worth).max().map(|(_, Reverse(step))| step)
    }

    /// `health` is the snake's before the move.
    fn prospect(&mut self, made: FirstMove, after: &View, health: Option<u32>, limits: &mut SharedLimits) -> Prospect {
        let after = &View { safe: false, ..*after };
        let apple = self.solve_after(made, after, None, &limits.for_one_of(3));
        limits.spend(apple.nodes());
        let mut for_escape = SharedLimits::start(limits.for_one_of(2));
        let escapes = self.can_go_on(after, &mut for_escape);
        limits.spend(for_escape.nodes_used());

        let horizon = health.map_or(Life::FOR_EVER, |health| health.clamp(*HORIZONS.start(), *HORIZONS.end()) - 1);
        let hint = apple.route().map_or(&[][..], |route| &route[1..]);
        let lives = self.life(after, Life::given(after, escapes), horizon, hint, limits).at_least.min(horizon);
        Prospect { lives, may_escape: escapes != Some(false), apple: Reverse(apple.moves().unwrap_or(usize::MAX)) }
    }
}

/// Whether the snake may make a move. It reads the lists, which is far quicker than building a position.
pub(crate) fn is_legal(puzzle: &View, step: Direction) -> bool {
    let map = puzzle.map;
    let beside = map.beside(map.cell(puzzle.head()), step, puzzle.wrap);
    let Some(cell) = beside.filter(|&cell| map.is_free(cell)).map(|cell| map.index(cell)) else { return false };
    let staying = &puzzle.snake[..puzzle.snake.len() - usize::from(puzzle.tail == Tail::Follow)];
    let is_closed = puzzle.opens.iter().any(|(timed, release)| timed == cell && release > 1);
    let starves = puzzle.health.is_some_and(|health| puzzle.health_after(health, cell).is_none());
    !staying.contains(&cell) && !is_closed && (!starves && !puzzle.is_deadly(cell) || puzzle.apples.contains(&cell))
}

fn position_bytes(puzzle: &View) -> usize {
    POSITION_BYTES_PER_CELL * puzzle.map.size() + POSITION_BYTES_PER_SEGMENT * puzzle.snake.len()
}

/// On a huge board, even setting up a question is too much once a limit has been reached.
pub(crate) fn is_too_late(puzzle: &View, limits: &Limits) -> bool {
    position_bytes(puzzle) >= FIRST_HEADROOM_CHECK && limits.are_used_up()
}

/// The puzzle as a position, unless the system lacks the memory.
pub(crate) fn position_for(puzzle: &View) -> Option<State> {
    let bytes = position_bytes(puzzle);
    (bytes < FIRST_HEADROOM_CHECK || is_available(bytes)).then(|| State::new(puzzle))
}
