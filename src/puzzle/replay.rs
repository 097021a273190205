//! Checks moves by making them. Replay moves real segments and shares nothing with the engines'
//! release times, so a mistake in one shows up against the other.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Cell, Direction, Escape, Puzzle, Tail};

/// What is wrong with a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The move leaves a board that does not wrap, or goes along a side of 1.
    #[error("leaves the board")]
    OffBoard,
    /// The move ends on a wall.
    #[error("hits a wall")]
    Wall,
    /// The move ends on the snake.
    #[error("hits the snake's own body")]
    Body,
    /// The move ends on a cell before its release time, which is given.
    #[error("enters a cell that is closed until move {0}")]
    Closed(u32),
    /// The move leaves no health.
    #[error("uses up the snake's health")]
    Starved,
    /// The route has already reached an apple.
    #[error("comes after the route has reached an apple")]
    PastApple,
    /// The route's last move reaches no apple.
    #[error("is the last, and reaches no apple")]
    NoApple,
    /// An escape touches an apple.
    #[error("of the escape eats another apple")]
    EscapeEats,
    /// An escape's cycle is empty, or does not end where it began.
    #[error("does not close the escape's cycle")]
    OpenCycle,
    /// The move ends on a cell that the rule [`battlesnake`](crate::PuzzleBuilder::battlesnake) closes.
    #[error("enters a deadly hazard")]
    Deadly,
}

/// The first illegal move of a route or an escape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number} {fault}")]
pub struct ReplayError {
    number: usize,
    fault: Fault,
}

impl ReplayError {
    /// Which move it is, counted from 1 through the route and on through the escape.
    #[must_use]
    pub fn number(&self) -> usize {
        self.number
    }

    /// What is wrong with it.
    #[must_use]
    pub fn fault(&self) -> Fault {
        self.fault
    }
}

impl Puzzle {
    /// Checks that a route is legal, health included, and ends on the first apple that it reaches.
    ///
    /// # Errors
    /// The first illegal move.
    pub fn replay(&self, route: &[Direction]) -> Result<(), ReplayError> {
        Game::new(self).follow(route)
    }

    /// Checks a route, and that the grown snake can then follow `escape` for ever. With an empty
    /// route, checks the escape of the snake as it stands.
    ///
    /// # Errors
    /// The first illegal move.
    pub fn replay_escape(&self, route: &[Direction], escape: &Escape) -> Result<(), ReplayError> {
        let mut game = Game::new(self);
        if !route.is_empty() {
            game.follow(route)?;
        }
        game.health = None;
        game.follow_escape(&escape.stem)?;
        let start = game.body[0];
        // Once the body has been replaced by laps, each further lap repeats the last.
        for _ in 0..game.body.len() / escape.cycle.len().max(1) + 3 {
            game.follow_escape(&escape.cycle)?;
            if escape.cycle.is_empty() || game.body[0] != start {
                return Err(ReplayError { number: game.moves, fault: Fault::OpenCycle });
            }
        }
        Ok(())
    }

    /// The puzzle after one move: timed cells are a move nearer to opening, and health is spent.
    /// A move that eats removes the apple, grows the snake and restores full health.
    ///
    /// # Errors
    /// If the move is illegal.
    pub fn after(&self, step: Direction) -> Result<Self, ReplayError> {
        self.after_moves(&[step])
    }

    /// The puzzle after several moves, each as in [`after`](Self::after). They may pass apples.
    ///
    /// # Errors
    /// The first illegal move.
    pub fn after_moves(&self, moves: &[Direction]) -> Result<Self, ReplayError> {
        let mut game = Game::new(self);
        for &step in moves {
            game.step(step)?;
        }
        Ok(game.to_puzzle())
    }
}

/// A puzzle being played.
struct Game<'a> {
    puzzle: &'a Puzzle,
    body: VecDeque<Cell>,
    /// The number of segments on each cell.
    covered: FxHashMap<Cell, u32>,
    apples: FxHashSet<Cell>,
    opens: FxHashMap<Cell, u32>,
    health: Option<u32>,
    moves: usize,
}

impl<'a> Game<'a> {
    fn new(puzzle: &'a Puzzle) -> Self {
        let mut covered = FxHashMap::default();
        for cell in puzzle.snake() {
            *covered.entry(cell).or_default() += 1;
        }
        let (body, apples, opens) = (puzzle.snake().collect(), puzzle.apples().collect(), puzzle.opens().collect());
        Self { puzzle, body, covered, apples, opens, health: puzzle.health, moves: 0 }
    }

    /// Makes a move if it is legal, and says whether it ate.
    fn step(&mut self, step: Direction) -> Result<bool, ReplayError> {
        let (puzzle, number) = (self.puzzle, self.moves + 1);
        let illegal = |fault| ReplayError { number, fault };
        let cell = puzzle.map.beside(self.body[0], step, puzzle.wrap).ok_or(illegal(Fault::OffBoard))?;
        let (index, tail) = (puzzle.map.index(cell), self.body[self.body.len() - 1]);
        let leaving = cell == tail && puzzle.tail == Tail::Follow;
        if !puzzle.map.is_free(cell) {
            return Err(illegal(Fault::Wall));
        } else if self.covered.get(&cell).is_some_and(|&segments| segments > u32::from(leaving)) {
            return Err(illegal(Fault::Body));
        } else if let Some(&release) = self.opens.get(&cell).filter(|&&release| number < release as usize) {
            return Err(illegal(Fault::Closed(release)));
        } else if puzzle.view().is_deadly(index) && !self.apples.contains(&cell) {
            return Err(illegal(Fault::Deadly));
        }

        let eats = self.apples.remove(&cell);
        if let Some(health) = &mut self.health {
            *health = if eats {
                puzzle.full_health
            } else {
                puzzle.view().health_after(*health, index).ok_or(illegal(Fault::Starved))?
            };
        }
        self.moves = number;
        self.body.push_front(cell);
        *self.covered.entry(cell).or_default() += 1;
        // The tail cannot stay under the head. Doubled, it closes the same cells for as long.
        let doubles = eats && (leaving || puzzle.view().doubles_tail());
        if !eats || doubles {
            self.body.pop_back();
            self.covered.entry(tail).and_modify(|segments| *segments -= 1);
        }
        if doubles {
            let last = self.body[self.body.len() - 1];
            self.body.push_back(last);
            self.covered.entry(last).and_modify(|segments| *segments += 1);
        }
        Ok(eats)
    }

    fn follow(&mut self, route: &[Direction]) -> Result<(), ReplayError> {
        let mut arrived = self.apples.contains(&self.body[0]);
        for &step in route {
            if arrived {
                return Err(ReplayError { number: self.moves + 1, fault: Fault::PastApple });
            }
            arrived = self.step(step)?;
        }
        if arrived { Ok(()) } else { Err(ReplayError { number: self.moves, fault: Fault::NoApple }) }
    }

    fn follow_escape(&mut self, moves: &[Direction]) -> Result<(), ReplayError> {
        for &step in moves {
            if self.step(step)? {
                return Err(ReplayError { number: self.moves, fault: Fault::EscapeEats });
            }
        }
        Ok(())
    }

    /// The game so far, as a puzzle of its own.
    fn to_puzzle(&self) -> Puzzle {
        let body = self.body.iter().copied().take(super::MAX_CELLS);
        let elapsed = u32::try_from(self.moves).unwrap_or(u32::MAX);
        let opens = self.puzzle.opens().filter(|&(_, at)| at > elapsed).map(|(cell, at)| (cell, at - elapsed));
        let builder = self.puzzle.to_builder().snake(body).apples(self.apples.iter().copied());
        let builder = builder.opens(opens).health(self.health).full_health(self.puzzle.full_health);
        builder.build().expect("legal moves keep a puzzle valid")
    }
}
