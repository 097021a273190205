//! Checks moves by making them. Replay is a referee: it moves real segments, and has its own copy of each rule, so a
//! mistake in it or in an engine shows up against the other.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Cell, DEADLY, Direction, Escape, Fault, Goal, Index, Opens, Puzzle, ReplayError, Tail, View, look_up};

impl Puzzle {
    /// Checks that a route is legal, health included, and ends as soon as it reaches the [goal](Goal).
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
        game.stage = Stage::Stem;
        game.follow_escape(&escape.stem)?;
        let start = game.body[0];
        game.stage = Stage::Cycle;
        // Once the body has been replaced by laps, each further lap repeats the last.
        for _ in 0..game.body.len() / escape.cycle.len().max(1) + 3 {
            game.follow_escape(&escape.cycle)?;
            if escape.cycle.is_empty() || game.body[0] != start {
                return Err(ReplayError { number: game.moves, fault: Fault::OpenCycle });
            }
        }
        Ok(())
    }

    /// Whether a legal route ends on a meal that leaves no cell free, and no segment stacked. That wins the game, so
    /// the route is safe with no escape.
    #[must_use]
    pub fn fills_board(&self, route: &[Direction]) -> bool {
        let (meals, cells) = (self.meals(route), self.map.free_cells());
        if meals.last() != Some(&route.len()) || self.snake.len() + meals.len() != cells || !self.rules.can_fill() {
            return false;
        }
        let trail: Vec<_> = self.snake().rev().chain(self.walk(route).skip(1)).collect();
        FxHashSet::from_iter(&trail[trail.len() - cells..]).len() == cells
    }

    /// The puzzle after one move: timed cells are a move nearer to opening, and health is spent.
    /// A move that eats removes the apple, grows the snake and restores full health. Opponents
    /// [wait](super::Opponent::vacated); to move them too, see [`Position::make_turn`](super::Position::make_turn).
    ///
    /// # Errors
    /// If the move is illegal.
    pub fn after(&self, step: Direction) -> Result<Self, ReplayError> {
        self.after_moves(&[step])
    }

    /// The numbers of the moves that eat, counted from 1, as far as the moves are legal.
    #[must_use]
    pub fn meals(&self, moves: &[Direction]) -> Vec<usize> {
        let mut game = Game::new(self);
        let made = moves.iter().map_while(|&step| game.step(step).ok());
        (1..).zip(made).filter(|&(_, ate)| ate).map(|(number, _)| number).collect()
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

/// What the moves are a part of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Route,
    Stem,
    Cycle,
}

/// A puzzle being played.
struct Game<'a> {
    puzzle: &'a Puzzle,
    body: VecDeque<Cell>,
    /// The number of segments on each cell.
    covered: FxHashMap<Cell, u32>,
    apples: FxHashSet<Cell>,
    later_apples: &'a [Index],
    opens: FxHashMap<Cell, u32>,
    health: Option<u32>,
    last_move: Option<Direction>,
    moves: usize,
    stage: Stage,
}

impl<'a> Game<'a> {
    fn new(puzzle: &'a Puzzle) -> Self {
        let mut covered = FxHashMap::default();
        for cell in puzzle.snake() {
            *covered.entry(cell).or_default() += 1;
        }
        let (body, opens) = (puzzle.snake().collect(), puzzle.opens().collect());
        let apples = puzzle.view().apples.iter().map(|&apple| puzzle.map.cell(apple)).collect();
        let later_apples = puzzle.view().later_apples();
        Self {
            puzzle,
            body,
            covered,
            apples,
            later_apples,
            opens,
            health: puzzle.health,
            last_move: puzzle.last_move,
            moves: 0,
            stage: Stage::Route,
        }
    }

    /// Makes a move if it is legal, and says whether it ate.
    fn step(&mut self, step: Direction) -> Result<bool, ReplayError> {
        let (puzzle, number) = (self.puzzle, self.moves + 1);
        let illegal = |fault| ReplayError { number, fault };
        let cell = puzzle.map.beside(self.body[0], step, puzzle.wrap()).ok_or(illegal(Fault::OffBoard))?;
        let (index, tail) = (puzzle.map.index(cell), self.body[self.body.len() - 1]);
        let leaving = cell == tail && puzzle.tail() == Tail::Follow;
        if !puzzle.map.is_free(cell) {
            return Err(illegal(Fault::Wall));
        } else if self.covered.get(&cell).is_some_and(|&segments| segments > u32::from(leaving)) {
            return Err(illegal(Fault::Body));
        } else if puzzle.no_reverse() && Some(cell) == self.neck() {
            return Err(illegal(Fault::Reverses));
        } else if let Some(&release) = self.opens.get(&cell).filter(|&&release| number < release as usize) {
            return Err(illegal(Fault::Closed(release)));
        }

        let eats = self.apples.contains(&cell);
        self.health = if eats { puzzle.full_health() } else { self.health_on(index).map_err(illegal)? };
        self.apples.remove(&cell);
        if eats {
            self.apples.extend(self.later_apples.split_off_first().map(|&next| puzzle.map.cell(next)));
        }
        (self.moves, self.last_move) = (number, Some(step));
        self.body.push_front(cell);
        *self.covered.entry(cell).or_default() += 1;
        let mut growth = if eats { puzzle.growth() } else { 0 };
        // The tail cannot stay under the head. Doubled, it closes the same cells for as long.
        let doubles = leaving || puzzle.battlesnake() && puzzle.tail() == Tail::Follow && growth == 1;
        if growth == 0 || doubles {
            self.body.pop_back();
            self.covered.entry(tail).and_modify(|segments| *segments -= 1);
        } else {
            growth -= 1;
        }
        if growth > 0 {
            let last = self.body[self.body.len() - 1];
            self.body.extend(std::iter::repeat_n(last, growth as usize));
            self.covered.entry(last).and_modify(|segments| *segments += growth);
        }
        Ok(eats)
    }

    /// The cell that the head has just left, if that is known.
    fn neck(&self) -> Option<Cell> {
        let (head, puzzle) = (self.body[0], self.puzzle);
        let behind = || puzzle.map.beside(head, self.last_move?.opposite(), puzzle.wrap());
        self.body.get(1).copied().filter(|&neck| neck != head).or_else(behind)
    }

    /// The health after a move that does not eat.
    fn health_on(&self, cell: Index) -> Result<Option<u32>, Fault> {
        let (puzzle, at_first) = (self.puzzle, i128::from(look_up(&self.puzzle.damage, cell)));
        let damage = (at_first - i128::from(puzzle.fade()) * self.moves as i128).max(at_first.min(0));
        if puzzle.battlesnake() && damage >= DEADLY.into() {
            return Err(Fault::Deadly);
        }
        let Some((health, full)) = self.health.zip(puzzle.full_health()) else { return Ok(None) };
        match ((i128::from(health) - 1 - damage).min(full.into()), self.stage) {
            (_, Stage::Cycle) if damage > 0 => Err(Fault::HazardInCycle),
            (left @ 1.., _) => Ok(u32::try_from(left).ok()),
            (_, Stage::Stem | Stage::Cycle) if damage <= 0 => Ok(Some(1)),
            _ => Err(Fault::Starved),
        }
    }

    fn follow(&mut self, route: &[Direction]) -> Result<(), ReplayError> {
        let (past, short) = (Fault::PastGoal(self.puzzle.goal()), Fault::ShortOfGoal(self.puzzle.goal()));
        let mut ate = self.apples.contains(&self.body[0]);
        for &step in route {
            if self.has_arrived(ate) {
                return Err(ReplayError { number: self.moves + 1, fault: past });
            }
            ate = self.step(step)?;
        }
        if self.has_arrived(ate) { Ok(()) } else { Err(ReplayError { number: self.moves, fault: short }) }
    }

    fn has_arrived(&self, ate: bool) -> bool {
        match self.puzzle.goal() {
            Goal::Nearest => ate,
            Goal::Target => self.puzzle.view().targets().binary_search(&self.puzzle.map.index(self.body[0])).is_ok(),
            Goal::All | Goal::InOrder => self.apples.is_empty(),
        }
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
        let (start, index) = (self.puzzle.view(), |&cell: &Cell| self.puzzle.map.index(cell));
        let snake: Vec<_> = self.body.iter().map(index).collect();
        let apples: Vec<_> =
            start.apples.iter().copied().filter(|&apple| self.apples.contains(&start.map.cell(apple))).collect();
        let next_apple: Vec<_> = self.apples.iter().map(index).collect();
        let (apples, goal_cells) = if start.rules.goal == Goal::InOrder {
            (&next_apple, self.later_apples)
        } else {
            (&apples, start.goal_cells)
        };
        let faded_for = u32::try_from(self.moves).unwrap_or(u32::MAX);
        let opens = Opens::new(&self.puzzle.opens, faded_for);
        let Self { health, last_move, .. } = *self;
        let after = View { snake: &snake, apples, goal_cells, opens, faded_for, health, last_move, ..start };
        after.to_puzzle().facing(self.puzzle.battle.as_deref(), self.moves)
    }
}
