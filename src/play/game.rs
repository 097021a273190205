//! A seeded game of classic Snake, to try a player on. It judges moves by the rules of a [`Puzzle`] alone.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{PlayError, Player, check_size};
use crate::{Cell, Direction, Fault, Map, Pieces, Position, Puzzle, Tail};

/// A game on an empty board. The snake starts as one segment on a random cell, each apple appears on a random free
/// cell as the one before is eaten, and the tail blocks.
#[derive(Clone, Debug)]
pub struct Game {
    position: Position,
    random: ChaCha8Rng,
    moves: u64,
}

impl Game {
    /// The same seed gives the same start, and after the same moves the same apples.
    ///
    /// # Errors
    /// If a side is not from 2 to 256.
    pub fn new(rows: usize, columns: usize, seed: u64) -> Result<Self, PlayError> {
        check_size(rows, columns)?;
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let head = (random.random_range(0..rows), random.random_range(0..columns));
        let start = Puzzle::builder(Map::empty(rows, columns)?).snake([head]).tail(Tail::Block).build()?;
        let mut game = Self { position: Position::new(&start), random, moves: 0 };
        game.place_apple();
        Ok(game)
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
    /// If moves have led to a position that it cannot guarantee.
    pub fn player(&self) -> Result<Player, PlayError> {
        Player::from_puzzle(&self.position.to_puzzle())
    }

    /// The snake and the apple as they are now.
    #[must_use]
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The snake, head first.
    #[must_use]
    pub fn snake(&self) -> impl ExactSizeIterator<Item = Cell> + DoubleEndedIterator + '_ {
        self.position.snake()
    }

    /// The apple's cell, or `None` once the board is full.
    #[must_use]
    pub fn apple(&self) -> Option<Cell> {
        self.position.apples().next()
    }

    /// How many moves have been made.
    #[must_use]
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// Makes some moves.
    ///
    /// # Errors
    /// At the first move that is not legal, which is not made.
    pub fn follow(&mut self, route: &[Direction]) -> Result<(), Fault> {
        for &step in route {
            if self.position.make_move(step)? {
                self.place_apple();
            }
            self.moves += 1;
        }
        Ok(())
    }

    fn place_apple(&mut self) {
        let (snake, map) = (self.snake().collect::<Vec<_>>(), self.position.map());
        let mut is_free = vec![true; map.rows() * map.columns()];
        for (row, column) in &snake {
            is_free[row * map.columns() + column] = false;
        }
        let free = is_free.len() - snake.len();
        let chosen = (free > 0).then(|| self.random.random_range(0..free));
        let place = chosen.and_then(|chosen| (0..is_free.len()).filter(|&place| is_free[place]).nth(chosen));
        let apple = place.map(|place| (place / map.columns(), place % map.columns()));
        self.position.refill(Pieces::new(&snake).apples(apple.as_slice())).expect("the apple is on a free cell");
    }
}
