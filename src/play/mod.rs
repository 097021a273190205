//! A player for whole games of Snake, on any map and from any position. It says what it can [promise](Promise).
//!
//! ```
//! use snakepath::Player;
//! use snakepath::play::{Game, Promise};
//!
//! let board = snakepath::format::parse("1...\n.##.\n...@")?;
//! let (mut game, mut player) = (Game::from_puzzle(&board, 1), Player::from_puzzle(&board)?);
//! assert_eq!(player.promise(game.position()), Promise::Fill);
//! while game.ending().is_none() {
//!     let step = player.next_move(game.position()).expect("it has promised");
//!     game.follow(&[step])?;
//! }
//! assert_eq!(game.snake().len(), 10);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Its moves are chosen to make the whole game short. Unlike the solver's routes, they are not proven shortest. It has two
//! methods: `general` for any game, and the quicker `classic` for an empty board with one steady apple.

mod certificate;
mod classic;
mod error;
mod game;
mod general;
mod saved;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus as Random;

pub use self::certificate::{Certificate, Way};
use self::classic::Classic;
pub(crate) use self::classic::Memoryless;
#[cfg(feature = "fit")]
pub use self::classic::fitting;
pub use self::error::PlayError;
pub use self::game::{Game, GameEnding};
use self::general::General;
use crate::{Cell, Direction, Map, Puzzle, Route, Tail};
use snakepath_core::puzzle::unstacked;

/// What a player is sure of, if the game goes on by its moves and each new apple appears on a free cell. Apples may also
/// move or vanish, unless they are said to be [steady](Player::steady_apple).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Promise {
    /// Nothing. It works toward a promise, if the game allows one.
    #[default]
    BestEffort,
    /// The snake will not die before the board is full.
    Alive,
    /// It will also eat as long as some apple stays where it is, and so fill the board.
    Fill,
}

impl Promise {
    /// Every promise, weakest first.
    pub const ALL: &[Self] = &[Self::BestEffort, Self::Alive, Self::Fill];

    /// `best-effort`, `alive` or `fill`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        ["best-effort", "alive", "fill"][self as usize]
    }
}

snakepath_core::named!(Promise, GameEnding);

/// An autopilot for one game of Snake. See the [module](self).
#[derive(Clone)]
pub struct Player {
    /// The last one that it was shown, or that a route has led to.
    position: Puzzle,
    method: Method,
    is_steady: bool,
    effort: Effort,
}

#[derive(Clone)]
enum Method {
    Classic(Classic),
    General(General),
}

impl Method {
    fn general() -> Self {
        Self::General(General::default())
    }
}

/// How hard to search, and where random choices come from.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
struct Effort {
    level: u32,
    seed: u64,
    /// The generators that have been made.
    draws: u64,
}

impl Effort {
    /// A generator for one search. Its whole state follows from two numbers, which can be saved.
    fn random(&mut self) -> Random {
        self.draws = self.draws.wrapping_add(1);
        Random::seed_from_u64(self.seed.rotate_left(32) ^ self.draws)
    }
}

/// How a position follows from the one before.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Change {
    /// The snake is where it was.
    Stayed,
    /// It has made one move.
    Moved,
    Other,
}

impl Change {
    fn between(before: &Puzzle, now: &Puzzle) -> Self {
        let rules = |puzzle: &Puzzle| (puzzle.tail(), puzzle.wrap(), puzzle.growth(), puzzle.no_reverse());
        let (old, new) = (unstacked(&before.snake), unstacked(&now.snake));
        if rules(before) != rules(now) || before.map() != now.map() {
            Self::Other
        } else if before.snake == now.snake && before.last_move() == now.last_move() {
            Self::Stayed
        } else if now.graph().neighbours(old[0]).any(|cell| cell == new[0]) && old.starts_with(&new[1..]) {
            Self::Moved
        } else {
            Self::Other
        }
    }
}

impl Player {
    /// The effort unless another is set.
    pub const DEFAULT_EFFORT: u32 = 24;
    /// The most effort.
    pub const MOST_EFFORT: u32 = 1000;

    /// A player for an empty board on which the tail blocks. The snake is given head first.
    ///
    /// # Errors
    /// If that is no valid puzzle.
    pub fn new(rows: usize, columns: usize, snake: impl IntoIterator<Item = Cell>) -> Result<Self, PlayError> {
        Ok(Self::at(Puzzle::builder(Map::empty(rows, columns)?).snake(snake).tail(Tail::Block).build()?))
    }

    /// A player for a puzzle's board, snake and rules. Its goal is not used.
    ///
    /// # Errors
    /// If the board is full, so that the game is over.
    pub fn from_puzzle(puzzle: &Puzzle) -> Result<Self, PlayError> {
        if is_full(puzzle) { Err(PlayError::Full) } else { Ok(Self::at(puzzle.clone())) }
    }

    fn at(position: Puzzle) -> Self {
        let method = Classic::new(&position).map_or_else(Method::general, Method::Classic);
        Self { position, method, is_steady: false, effort: Effort { level: Self::DEFAULT_EFFORT, seed: 0, draws: 0 } }
    }

    /// Seeds its choices. The same seed, effort and positions give the same moves on every machine. The default is 0.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { effort: Effort { seed, ..self.effort }, ..self }
    }

    /// How hard it looks for a short game. It caps the work for a move, and a promise holds even at 0.
    /// More than [`MOST_EFFORT`](Self::MOST_EFFORT) counts as that.
    #[must_use]
    pub fn effort(self, effort: u32) -> Self {
        Self { effort: Effort { level: effort.min(Self::MOST_EFFORT), ..self.effort }, ..self }
    }

    /// An effort as a front end's user has written it.
    ///
    /// # Errors
    /// What it should have been.
    #[doc(hidden)]
    pub fn read_effort(text: &str) -> Result<u32, String> {
        crate::front_end::between(text, 0, Self::MOST_EFFORT)
    }

    /// The tail rule for [`route_to`](Self::route_to), in place of the one that it started with.
    #[must_use]
    #[expect(clippy::missing_panics_doc, reason = "a position is valid under either rule")]
    pub fn tail(self, tail: Tail) -> Self {
        Self { position: self.position.to_builder().tail(tail).build().expect("only the rule has changed"), ..self }
    }

    /// Whether the game always has just one apple, which stays until it is eaten. That allows shorter games, above
    /// all on an empty board, and promises then hold only while it is true. By default it is not assumed.
    #[must_use]
    pub fn steady_apple(self, is_steady: bool) -> Self {
        Self { is_steady, ..self }
    }

    /// The move to make in a [`Position`](crate::Position) or a [`Puzzle`]. It is `None` only if no move is legal.
    ///
    /// Show it each position of the game in turn. It takes any, but keeps its plan only if that follows from the last.
    pub fn next_move(&mut self, position: impl Into<Puzzle>) -> Option<Direction> {
        self.see(position.into(), self.is_steady);
        self.choose(self.is_steady)
    }

    /// What it can promise from a position on. Asking changes no move.
    pub fn promise(&mut self, position: impl Into<Puzzle>) -> Promise {
        self.see(position.into(), self.is_steady);
        match &self.method {
            Method::Classic(_) if self.guaranteed_length() == self.position.map().free_cells() => Promise::Fill,
            Method::Classic(_) => Promise::BestEffort,
            Method::General(general) => general.promise,
        }
    }

    /// The apples that it is leaving alone, since it has gone round once without finding a safe way to any. It keeps trying.
    #[must_use]
    pub fn left_alone(&self) -> Vec<Cell> {
        let is_stuck = matches!(&self.method, Method::General(general) if general.is_stuck(&self.position));
        self.position.view().apples.iter().filter(|_| is_stuck).map(|&apple| self.position.map().cell(apple)).collect()
    }

    /// The snake, head first, as it was last shown or as [`route_to`](Self::route_to) has left it.
    #[must_use]
    pub fn snake(&self) -> impl ExactSizeIterator<Item = Cell> + DoubleEndedIterator + '_ {
        self.position.snake()
    }

    /// The length that the snake is sure to reach. Until it has been shown a position, that is by [`route_to`](Self::route_to).
    /// On an empty board with both sides odd, a steady apple and a tail that blocks, it is all cells but one.
    #[must_use]
    pub fn guaranteed_length(&self) -> usize {
        let (cells, length) = (self.position.map().free_cells(), self.snake().len());
        match &self.method {
            Method::Classic(_) if self.position.tail() == Tail::Block => cells & !1,
            Method::Classic(_) => cells,
            Method::General(general) if general.promise == Promise::Fill => cells.max(length),
            Method::General(_) => length,
        }
    }

    /// For a game with a [steady apple](Self::steady_apple): the route to the one that has appeared. The player's snake
    /// follows it, and eats on the last move.
    ///
    /// # Errors
    /// If the apple is not on a free cell, or the player leaves it alone. The player is then as it was.
    pub fn route_to(&mut self, apple: Cell) -> Result<Route, PlayError> {
        let map = self.position.map();
        if !map.contains(apple) {
            return Err(PlayError::AppleOffBoard { apple, rows: map.rows(), columns: map.columns() });
        } else if self.position.snake.contains(&map.index(apple)) {
            return Err(PlayError::AppleOnSnake { apple });
        }
        let mut player = self.clone();
        player.see(self.position.to_builder().goal(crate::Goal::Nearest).apples([apple]).build()?, true);
        let mut route = Vec::new();
        while !player.position.view().apples.is_empty() {
            if let Method::Classic(classic) = &mut player.method {
                route
                    .extend(classic.finish_route(&mut player.position, &mut player.effort).ok_or(PlayError::LastCell)?);
                break;
            }
            let step = player.choose(true).filter(|_| player.left_alone().is_empty());
            let after = step.and_then(|step| player.position.after(step).ok()).ok_or(PlayError::LeftAlone { apple })?;
            route.extend(step);
            player.see(after, true);
        }
        *self = player;
        Ok(route.into_iter().collect())
    }

    /// Takes in a position, and changes the method if it must or may.
    fn see(&mut self, now: Puzzle, is_steady: bool) {
        let (before, change) = (&self.position, Change::between(&self.position, &now));
        let apples = now.view().apples;
        let is_classic = is_steady && apples.len() <= 1 && !apples.iter().any(|apple| now.snake.contains(apple));
        // The classic method is tried again once there is an apple, and a second segment to keep the first from turning back.
        let may_start = change == Change::Other
            || before.view().apples.len() < apples.len()
            || (before.snake.len(), now.snake.len()) == (1, 2);
        match &mut self.method {
            Method::Classic(classic) => {
                if !(is_classic && classic.follow(before, &now, change)) {
                    self.method =
                        is_classic.then(|| Classic::new(&now)).flatten().map_or_else(Method::general, Method::Classic);
                }
            }
            Method::General(_) => {
                if let Some(classic) = (is_classic && may_start).then(|| Classic::new(&now)).flatten() {
                    self.method = Method::Classic(classic);
                }
            }
        }
        if let Method::General(general) = &mut self.method {
            general.see(before, &now, change, &mut self.effort);
        }
        self.position = now;
    }

    fn choose(&mut self, is_steady: bool) -> Option<Direction> {
        // The classic method needs an apple to go to.
        if self.position.view().apples.is_empty() && matches!(self.method, Method::Classic(_)) {
            self.see(self.position.clone(), false);
        }
        match &mut self.method {
            Method::Classic(classic) => {
                let planned = classic.next_move(&self.position, &mut self.effort);
                planned.or_else(|| self.position.view().legal_moves().next())
            }
            Method::General(general) => general.choose(&self.position, is_steady, &mut self.effort),
        }
    }
}

impl std::fmt::Debug for Player {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Player").field("position", &self.position).finish_non_exhaustive()
    }
}

/// Whether the snake covers every free cell.
fn is_full(position: &Puzzle) -> bool {
    unstacked(&position.snake).len() == position.map().free_cells()
}
