//! A player for whole games of Snake, which never dies and fills the board wherever the apples appear.
//!
//! ```
//! use snakepath::play::Game;
//! use snakepath::Player;
//!
//! let mut game = Game::new(6, 6, 1)?;
//! let mut player = Player::new(6, 6, game.snake())?;
//! while let Some(apple) = game.apple() {
//!     game.follow(&player.route_to(apple)?)?;
//! }
//! assert_eq!(player.snake().len(), 36);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Its routes are chosen to make the whole game short. Unlike the solver's, they are not proven shortest. The
//! argument that it cannot lose is in `guarantee.rs`, and a [`Certificate`] proves it for any one position.

mod board;
mod certificate;
mod error;
#[cfg(feature = "fit")]
pub mod fitting;
mod game;
mod guarantee;
mod memoryless;
mod repayment;
mod search;
mod streets;
mod trail;
mod tuning;
#[cfg_attr(not(feature = "fit"), expect(unreachable_pub, reason = "`fitting` exports these items"))]
mod value;

use std::collections::VecDeque;
use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus as Random;

use self::board::{Board, are_neighbours, route_through};
pub use self::certificate::{Certificate, Way};
pub use self::error::PlayError;
pub use self::game::Game;
pub(crate) use self::memoryless::Memoryless;
use self::repayment::Repayment;
use self::search::Planner;
use self::trail::Trail;
use crate::{Cell, Map, Puzzle, Route, Tail};

const SHORTEST_SIDE: usize = 2;
const LONGEST_SIDE: usize = 256;

/// A snake on an empty board, with a plan for every apple that may come. See the [module](self).
#[derive(Clone)]
pub struct Player {
    board: Arc<Board>,
    planner: Arc<Planner>,
    /// Head first.
    snake: VecDeque<Cell>,
    /// How the snake can get back onto a cycle through every cell. `None` exactly if its body lies on one already.
    repayment: Option<Repayment>,
    tail: Tail,
    effort: u32,
    random: Random,
}

impl Player {
    /// The effort unless another is set.
    pub const DEFAULT_EFFORT: u32 = 24;
    /// More effort than this counts as this.
    pub const MOST_EFFORT: u32 = 1000;

    /// A player for an empty board. The snake is given head first. It may be one segment anywhere or a straight
    /// snake, or any other shape for which the player finds a guarantee.
    ///
    /// # Errors
    /// If a side is not from 2 to 256, the snake is not valid, or no guarantee is found for it.
    pub fn new(rows: usize, columns: usize, snake: impl IntoIterator<Item = Cell>) -> Result<Self, PlayError> {
        check_size(rows, columns)?;
        Self::from_puzzle(&Puzzle::builder(Map::empty(rows, columns)?).snake(snake).tail(Tail::Block).build()?)
    }

    /// A player for a puzzle's board, snake and tail rule. Its apples and its goal are not used.
    ///
    /// # Errors
    /// As for [`new`](Self::new), and if the puzzle has walls, or a rule other than that of the tail.
    pub fn from_puzzle(puzzle: &Puzzle) -> Result<Self, PlayError> {
        check_is_classic(puzzle)?;
        let (snake, mut random) = (puzzle.snake().collect::<VecDeque<_>>(), Random::seed_from_u64(0));
        let layouts: Vec<_> = Board::layouts(puzzle.map().rows(), puzzle.map().columns())
            .filter(|board| board.corner().is_none_or(|corner| !snake.contains(&corner)))
            .collect();
        let trails = || layouts.iter().map(|board| lay_trail(board, &snake)).enumerate();
        let clean = trails().find(|(_, trail)| trail.debt() == 0).map(|(layout, _)| (layout, None));
        let in_debt = |(layout, mut trail)| Some((layout, Some(repayment::find_at_start(&mut trail, &mut random)?)));
        let (layout, repayment) = clean.or_else(|| trails().find_map(in_debt)).ok_or(PlayError::NoGuarantee)?;
        let board = Arc::new({ layouts }.swap_remove(layout));
        let planner = Arc::new(Planner::new(&board.streets));
        Ok(Self { board, planner, snake, repayment, tail: puzzle.tail(), effort: Self::DEFAULT_EFFORT, random })
    }

    /// Seeds its choices. The same seed, effort and apples give the same routes on every machine. The default is 0.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { random: Random::seed_from_u64(seed), ..self }
    }

    /// How hard it looks for a short game. The time for each apple is in proportion. Even with 0 it cannot lose.
    #[must_use]
    pub fn effort(self, effort: u32) -> Self {
        Self { effort: effort.min(Self::MOST_EFFORT), ..self }
    }

    /// The game's tail rule. With [`Tail::Block`], the default, the routes are legal under either rule.
    /// [`Tail::Follow`] differs only in that it always takes the last cell of a board with both sides odd.
    #[must_use]
    pub fn tail(self, tail: Tail) -> Self {
        Self { tail, ..self }
    }

    /// The snake, head first.
    #[must_use]
    pub fn snake(&self) -> impl ExactSizeIterator<Item = Cell> + DoubleEndedIterator + '_ {
        self.snake.iter().copied()
    }

    /// The length that the snake is sure to reach. That is every cell, unless both sides are odd and the tail blocks.
    /// Then no cycle covers the board, and it is all cells but one.
    #[must_use]
    pub fn guaranteed_length(&self) -> usize {
        match self.tail {
            Tail::Follow => self.board.rows * self.board.columns,
            Tail::Block => self.board.streets.area() as usize,
        }
    }

    /// The route to the apple that has appeared. The player's snake follows it, and eats on the last move.
    ///
    /// # Errors
    /// If the apple is off the board or on the snake, or if the snake has its
    /// [guaranteed length](Self::guaranteed_length) and cannot take the last cell. The player is then as it was.
    pub fn route_to(&mut self, apple: Cell) -> Result<Route, PlayError> {
        let Board { rows, columns, .. } = *self.board;
        let cells = if apple.0 >= rows || apple.1 >= columns {
            return Err(PlayError::AppleOffBoard { apple, rows, columns });
        } else if self.snake.contains(&apple) {
            return Err(PlayError::AppleOnSnake { apple });
        } else if self.snake.len() == self.board.streets.area() as usize {
            self.cells_before_last(apple)?
        } else {
            let trail = lay_trail(&self.board, &self.snake);
            let plan = self.planner.plan(
                trail,
                self.repayment.as_ref(),
                self.board.index(apple),
                self.effort,
                &mut self.random,
            );
            self.repayment = plan.repayment;
            plan.cells[..plan.cells.len() - 1].iter().map(|&cell| self.board.cell(cell)).collect()
        };
        let (cells, length) = (cells.into_iter().chain([apple]), self.snake.len() + 1);
        let route = route_through(self.head(), cells.clone());
        cells.for_each(|cell| self.snake.push_front(cell));
        self.snake.truncate(length);
        Ok(route)
    }

    /// The cells that the head passes on its way to the last free cell of a board with both sides odd. The snake is a
    /// closed loop by then, so it follows its tail until it is beside that cell.
    fn cells_before_last(&self, apple: Cell) -> Result<Vec<Cell>, PlayError> {
        if are_neighbours(self.head(), apple) {
            return Ok(Vec::new());
        } else if self.tail == Tail::Block {
            return Err(PlayError::LastCell);
        }
        let beside = self.snake().rev().position(|cell| are_neighbours(cell, apple)).expect("all else is covered");
        Ok(self.snake().rev().take(beside + 1).collect())
    }

    fn head(&self) -> Cell {
        self.snake[0]
    }

    fn trail(&self) -> Trail<'_> {
        lay_trail(&self.board, &self.snake)
    }
}

impl std::fmt::Debug for Player {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let size = (self.board.rows, self.board.columns);
        f.debug_struct("Player").field("size", &size).field("snake", &self.snake).finish_non_exhaustive()
    }
}

fn lay_trail<'a>(board: &'a Board, snake: &VecDeque<Cell>) -> Trail<'a> {
    Trail::new(&board.streets, snake.iter().rev().map(|&cell| board.index(cell)))
}

fn check_size(rows: usize, columns: usize) -> Result<(), PlayError> {
    let fits = [rows, columns].iter().all(|side| (SHORTEST_SIDE..=LONGEST_SIDE).contains(side));
    if fits { Ok(()) } else { Err(PlayError::Size { rows, columns }) }
}

fn check_is_classic(puzzle: &Puzzle) -> Result<(), PlayError> {
    let (map, snake) = (puzzle.map(), puzzle.snake().collect::<Vec<_>>());
    check_size(map.rows(), map.columns())?;
    if let Some(cell) = map.cells().find(|&cell| !map.is_free(cell)) {
        return Err(PlayError::Wall { cell });
    }
    let rules = [
        (puzzle.opens().next().is_some(), "cells that open later"),
        (puzzle.health().is_some() || puzzle.damage().next().is_some(), "health or hazards"),
        (puzzle.wrap(), "edges that wrap"),
        (puzzle.battlesnake(), "Battlesnake's rule for growth"),
        (snake.windows(2).any(|pair| pair[0] == pair[1]), "segments that share a cell"),
    ];
    rules.into_iter().find(|&(holds, _)| holds).map_or(Ok(()), |(_, rule)| Err(PlayError::Rule { rule }))
}
