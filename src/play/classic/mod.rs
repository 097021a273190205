//! The method for classic Snake: an empty board, one apple that stays until it is eaten, and one segment of growth. It plans
//! a whole route at a time, along one-way [`streets`]. The argument that it cannot lose is in [`guarantee`].

mod board;
mod certificate;
#[cfg(feature = "fit")]
pub mod fitting;
mod guarantee;
mod memoryless;
mod repayment;
mod saved;
mod search;
mod streets;
mod trail;
mod tuning;
#[cfg_attr(not(feature = "fit"), expect(unreachable_pub, reason = "`fitting` exports these items"))]
mod value;

use std::collections::VecDeque;
use std::sync::Arc;

use rand::SeedableRng;

use self::board::{Board, are_neighbours, route_through};
pub(crate) use self::memoryless::Memoryless;
use self::repayment::Repayment;
pub(super) use self::saved::Saved;
use self::search::Planner;
use self::trail::Trail;
use super::{Change, Effort, Random};
use crate::{Cell, Direction, Map, Puzzle, Tail};
use snakepath_core::puzzle::unstacked;

const SIDES: std::ops::RangeInclusive<usize> = 2..=256;

#[derive(Clone)]
pub(super) struct Classic {
    board: Arc<Board>,
    planner: Arc<Planner>,
    /// The moves that are left of the route to the apple. It is empty until one is planned.
    route: VecDeque<Direction>,
    /// Head first, as it will be after that route.
    snake: VecDeque<Cell>,
    /// How that snake can get back onto a cycle through every cell. `None` exactly if its body lies on one already.
    repayment: Option<Repayment>,
}

impl Classic {
    /// `None` unless the game is classic, and a guarantee is found for the snake.
    pub(super) fn new(puzzle: &Puzzle) -> Option<Self> {
        let (snake, mut random) =
            (is_classic(puzzle).then(|| puzzle.snake().collect::<VecDeque<_>>())?, Random::seed_from_u64(0));
        let layouts: Vec<_> = Board::layouts(puzzle.map().rows(), puzzle.map().columns())
            .filter(|board| board.corner().is_none_or(|corner| !snake.contains(&corner)))
            .collect();
        let trails = || layouts.iter().map(|board| lay_trail(board, &snake)).enumerate();
        let clean = trails().find(|(_, trail)| trail.debt() == 0).map(|(layout, _)| (layout, None));
        let in_debt = |(layout, mut trail)| Some((layout, Some(repayment::find_at_start(&mut trail, &mut random)?)));
        let (layout, repayment) = clean.or_else(|| trails().find_map(in_debt))?;
        Some(Self::on({ layouts }.swap_remove(layout), snake, repayment))
    }

    fn on(board: Board, snake: VecDeque<Cell>, repayment: Option<Repayment>) -> Self {
        let planner = Arc::new(Planner::new(&board.streets));
        Self { board: Arc::new(board), planner, route: VecDeque::new(), snake, repayment }
    }

    /// Takes in the next position, which has no apple or one on a free cell, and says whether the game has gone as planned.
    pub(super) fn follow(&mut self, before: &Puzzle, now: &Puzzle, change: Change) -> bool {
        let is_planned = match change {
            Change::Stayed => true,
            Change::Moved => self.route.pop_front() == Some(route_through(before.head(), [now.head()])[0]),
            Change::Other => false,
        };
        let is_on_course = if self.route.is_empty() {
            now.snake.len() == self.snake.len()
        } else {
            now.snake.len() + 1 == self.snake.len() && now.view().apples == [now.map().index(self.snake[0])]
        };
        is_planned && is_on_course && is_classic(now)
    }

    /// The first move of the route, which it plans if it has none. `None` if the last cell of an odd board is out of reach.
    pub(super) fn next_move(&mut self, position: &Puzzle, effort: &mut Effort) -> Option<Direction> {
        if self.route.is_empty() {
            let apple = position.map().cell(position.view().apples[0]);
            let cells = if self.snake.len() == self.board.streets.area() as usize {
                self.cells_before_last(apple, position.tail())?
            } else {
                let (apple, random) = (self.board.index(apple), &mut effort.random());
                let plan = self.planner.plan(self.trail(), self.repayment.as_ref(), apple, effort.level, random);
                self.repayment = plan.repayment;
                plan.cells[..plan.cells.len() - 1].iter().map(|&cell| self.board.cell(cell)).collect()
            };
            let (cells, length) = (cells.into_iter().chain([apple]), self.snake.len() + 1);
            self.route.extend(&*route_through(self.snake[0], cells.clone()));
            cells.for_each(|cell| self.snake.push_front(cell));
            self.snake.truncate(length);
        }
        self.route.front().copied()
    }

    /// All that is left of the route. The `position` becomes the one after it.
    pub(super) fn finish_route(&mut self, position: &mut Puzzle, effort: &mut Effort) -> Option<VecDeque<Direction>> {
        self.next_move(position, effort)?;
        *position = position.to_builder().snake(self.snake.iter().copied()).apples([]).build().ok()?;
        Some(std::mem::take(&mut self.route))
    }

    /// The cells that the head passes on its way to the last free cell of a board with both sides odd. The snake is a
    /// closed loop by then, so it follows its tail until it is beside that cell, if it may.
    fn cells_before_last(&self, apple: Cell, tail: Tail) -> Option<Vec<Cell>> {
        if are_neighbours(self.snake[0], apple) {
            return Some(Vec::new());
        }
        let from_tail = self.snake.iter().rev().copied();
        let beside = from_tail.clone().position(|cell| are_neighbours(cell, apple)).filter(|_| tail == Tail::Follow)?;
        Some(from_tail.take(beside + 1).collect())
    }

    fn trail(&self) -> Trail<'_> {
        lay_trail(&self.board, &self.snake)
    }
}

fn lay_trail<'a>(board: &'a Board, snake: &VecDeque<Cell>) -> Trail<'a> {
    Trail::new(&board.streets, snake.iter().rev().map(|&cell| board.index(cell)))
}

/// Whether the map is empty, and of a size that has streets.
fn has_streets(map: &Map) -> bool {
    SIDES.contains(&map.rows()) && SIDES.contains(&map.columns()) && map.free_cells() == map.rows() * map.columns()
}

/// The routes are legal even if the tail blocks, so two segments never turn back.
fn is_classic(puzzle: &Puzzle) -> bool {
    let has_other_rules = puzzle.wrap() || puzzle.battlesnake() || puzzle.growth() != 1 || puzzle.health().is_some();
    has_streets(puzzle.map())
        && !has_other_rules
        && puzzle.opens.is_empty()
        && puzzle.opponents().is_empty()
        && unstacked(&puzzle.snake).len() == puzzle.snake.len()
        && (puzzle.snake.len() > 1 || !puzzle.no_reverse())
}
