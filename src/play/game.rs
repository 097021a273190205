//! A seeded game of Snake, to try a player on. It judges moves by the rules of a [`Puzzle`] alone.

use rand::RngExt;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::{Method, PlayError, Player};
use crate::{Cell, Direction, Fault, Goal, Map, Position, Puzzle, Route, Tail};
use snakepath_core::puzzle::unstacked;

/// An apple that no one can eat would stall the game. So the apples move after so many moves for each cell with no meal.
const PATIENCE: u64 = 4;
/// The game is over when they have done that so often in a row.
const MOST_MOVINGS: u64 = 32;

/// A game in which each apple that is eaten is replaced, on a random free cell.
#[derive(Clone, Debug)]
pub struct Game {
    position: Position,
    apples: usize,
    random: ChaCha8Rng,
    moves: u64,
    last_meal: u64,
}

/// How a game has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameEnding {
    /// The snake covers every free cell.
    Full,
    /// It lives, but has long eaten nothing, though the apples have been moved again and again.
    Stalled,
    /// It has no legal move.
    Dead,
}

impl GameEnding {
    /// Every ending.
    pub const ALL: &[Self] = &[Self::Full, Self::Stalled, Self::Dead];

    /// `full`, `stalled` or `dead`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        ["full", "stalled", "dead"][self as usize]
    }
}

impl Game {
    /// Classic Snake: an empty board, one segment on a random cell, one apple, and a tail that blocks. The same seed gives the
    /// same start, and after the same moves the same apples.
    ///
    /// # Errors
    /// If no map has that size.
    pub fn new(rows: usize, columns: usize, seed: u64) -> Result<Self, PlayError> {
        let (map, mut random) = (Map::empty(rows, columns)?, ChaCha8Rng::seed_from_u64(seed));
        let head = (random.random_range(0..rows), random.random_range(0..columns));
        Ok(Self::start(&Puzzle::builder(map).snake([head]).tail(Tail::Block).build()?, random))
    }

    /// A game from a puzzle's position, under its rules, with as many apples at a time as it has, or one. Its goal is not used.
    #[must_use]
    #[expect(clippy::missing_panics_doc, reason = "a puzzle is valid with the plainest goal")]
    pub fn from_puzzle(puzzle: &Puzzle, seed: u64) -> Self {
        let apples = puzzle.view().sorted_apples().into_iter().map(|apple| puzzle.map().cell(apple));
        let builder =
            puzzle.to_builder().goal(Goal::Nearest).safe(false).apples(apples.filter(|&apple| apple != puzzle.head()));
        Self::start(&builder.build().expect("it is valid"), ChaCha8Rng::seed_from_u64(seed))
    }

    fn start(puzzle: &Puzzle, random: ChaCha8Rng) -> Self {
        let mut game = Self {
            position: Position::new(puzzle),
            apples: puzzle.apples().len().max(1),
            random,
            moves: 0,
            last_meal: 0,
        };
        game.add_apples(puzzle.apples().collect());
        game
    }

    /// The same game under another tail rule.
    #[must_use]
    #[expect(clippy::missing_panics_doc, reason = "a position is valid under either rule")]
    pub fn tail(self, tail: Tail) -> Self {
        let puzzle = self.position.to_puzzle().to_builder().tail(tail).build().expect("only the rule has changed");
        Self { position: Position::new(&puzzle), ..self }
    }

    /// A player for the game as it stands.
    ///
    /// # Errors
    /// If the board is full.
    pub fn player(&self) -> Result<Player, PlayError> {
        Ok(Player::from_puzzle(&self.position.to_puzzle())?.steady_apple(self.apples == 1))
    }

    /// The moves that a player makes next: one, or in classic Snake its whole route, which is quicker. There is none if the
    /// game is over.
    pub fn ask(&self, player: &mut Player) -> Route {
        if self.ending().is_some() {
            return Route::default();
        }
        let step = player.next_move(&self.position);
        match &mut player.method {
            Method::Classic(classic) => {
                classic.finish_route(&mut player.position, &mut player.effort).into_iter().flatten().collect()
            }
            Method::General(_) => step.into_iter().collect(),
        }
    }

    /// The snake and the apples as they are now.
    #[must_use]
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The snake, head first.
    #[must_use]
    pub fn snake(&self) -> impl ExactSizeIterator<Item = Cell> + DoubleEndedIterator + '_ {
        self.position.snake()
    }

    /// The cell of an apple, or `None` once the board is full.
    #[must_use]
    pub fn apple(&self) -> Option<Cell> {
        self.position.apples().next()
    }

    /// How many moves have been made.
    #[must_use]
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// `None` while the game goes on.
    #[must_use]
    pub fn ending(&self) -> Option<GameEnding> {
        if unstacked(self.position.state.view().snake).len() == self.position.map().free_cells() {
            Some(GameEnding::Full)
        } else if self.position.legal_moves().next().is_none() {
            Some(GameEnding::Dead)
        } else {
            (self.moves - self.last_meal >= MOST_MOVINGS * self.patience()).then_some(GameEnding::Stalled)
        }
    }

    fn patience(&self) -> u64 {
        PATIENCE * self.position.map().free_cells() as u64
    }

    /// Makes some moves.
    ///
    /// # Errors
    /// At the first move that is not legal, which is not made.
    pub fn follow(&mut self, route: &[Direction]) -> Result<(), Fault> {
        for &step in route {
            let length = self.snake().len();
            let ate = self.position.make_move(step)?;
            self.moves += 1;
            self.last_meal = if self.snake().len() > length { self.moves } else { self.last_meal };
            if ate || self.apple().is_none() {
                self.add_apples(self.position.apples().collect());
            } else if (self.moves - self.last_meal).is_multiple_of(self.patience()) {
                self.add_apples(Vec::new());
            }
        }
        Ok(())
    }

    /// Moves the game's one apple to a cell, and says whether that is free. Nothing changes if it is not.
    #[doc(hidden)]
    pub fn place_apple(&mut self, apple: Cell) -> bool {
        let is_free = self.position.map().is_free(apple) && self.snake().all(|segment| segment != apple);
        if is_free {
            (self.apples, self.last_meal) = (1, self.moves);
            self.add_apples(vec![apple]);
        }
        is_free
    }

    /// Puts these apples on the board, and as many more as are missing and have room.
    fn add_apples(&mut self, mut apples: Vec<Cell>) {
        let (now, map) = (self.position.to_puzzle(), self.position.map());
        let mut is_taken = vec![false; map.rows() * map.columns()];
        for (row, column) in now.snake().chain(apples.iter().copied()) {
            is_taken[row * map.columns() + column] = true;
        }
        let free =
            map.cells().zip(is_taken).filter(|&(cell, is_taken)| !is_taken && map.is_free(cell)).map(|(cell, _)| cell);
        let free: Vec<_> = free.collect();
        apples.extend(free.sample(&mut self.random, self.apples - apples.len()));
        self.position = Position::new(&now.to_builder().apples(apples).build().expect("the apples are on free cells"));
    }
}
