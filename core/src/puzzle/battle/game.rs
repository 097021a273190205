//! A game of several snakes, whose turns can be made and taken back.
//!
//! A turn follows the official rules of Battlesnake. All snakes move at once, and lose health or eat. Those that have left
//! the board or have no health are gone at once. Of the rest, each dies whose head is on a body, or on the head of a snake
//! that is no shorter. No new apple or hazard appears. A meal adds one segment here, so under any other
//! growth only the first turn is right.

use smallvec::{SmallVec, smallvec};

use super::{Mode, Opponent};
use crate::puzzle::{Graph, Index, Rules, SMALL_SIZE, View};
use crate::{Direction, Puzzle, Tail};

/// Your own snake's place in the list. The opponents follow it.
pub(crate) const YOU: usize = 0;

pub(crate) struct Snake {
    /// Its segments from the tail, and then the cells of its moves. The body is the end of this.
    walk: Vec<Index>,
    /// For each cell, how long the walk was when it last came there, or 0.
    entered: Vec<u32>,
    pub(crate) length: u32,
    /// See [`Opponent::vacated`].
    vacated: u32,
    pub(crate) health: Option<u32>,
    pub(crate) is_alive: bool,
    /// See [`View::behind`].
    behind: Option<Index>,
    /// The squad whose bodies it may cross.
    crosses: Option<u32>,
    pub(super) rules: Rules,
}

impl Snake {
    fn new(
        head_first: impl DoubleEndedIterator<Item = Index>,
        cells: usize,
        health: Option<u32>,
        squad: Option<u32>,
        rules: Rules,
    ) -> Self {
        let (walk, mut entered): (Vec<_>, _) = (head_first.rev().collect(), vec![0; cells]);
        (1..).zip(&walk).for_each(|(length, &cell)| entered[cell as usize] = length);
        let crosses = squad.filter(|_| rules.has(Mode::SquadCrossing));
        Self {
            length: walk.len() as u32,
            vacated: 0,
            walk,
            entered,
            health,
            is_alive: true,
            behind: None,
            crosses,
            rules,
        }
    }

    #[inline]
    pub(crate) fn head(&self) -> Index {
        self.walk[self.walk.len() - 1]
    }

    /// The cell that its head has just left, if that is known.
    #[inline]
    fn neck(&self) -> Option<Index> {
        self.walk.iter().copied().nth_back(1).filter(|&neck| neck != self.head()).or(self.behind)
    }

    pub(super) fn has_grown_from(&self, length: usize) -> bool {
        self.length as usize > length
    }

    /// The cells that it leaves with each of its next moves. After a meal, the first is one that it has left already.
    #[inline]
    pub(crate) fn tail_first(&self) -> &[Index] {
        &self.walk[self.walk.len() - (self.length - self.vacated).max(1) as usize..]
    }

    /// Whether it will be on a cell after its next move, with its tail so many moves `late`.
    #[inline]
    fn stays_on(&self, cell: Index, late: u32) -> bool {
        self.entered[cell as usize] + self.length + late > self.walk.len() as u32 + 1 + self.vacated
    }
}

/// What a turn has changed of one snake.
#[derive(Clone, Copy)]
struct Change {
    was_alive: bool,
    health: Option<u32>,
    /// If it has moved: what its new cell had in `entered`, and whether it ate.
    moved: Option<(u32, bool)>,
}

/// Where a snake is after its move, before collisions are judged.
#[derive(Clone, Copy)]
struct Arrival {
    cell: Index,
    health: Option<u32>,
    eats: bool,
}

pub(crate) struct Game<'a> {
    start: View<'a>,
    pub(crate) graph: Graph<'a>,
    pub(crate) snakes: Vec<Snake>,
    /// A bit for each cell.
    pub(crate) apples: Vec<u8>,
    pub(crate) clears_apples: bool,
    /// For each cell, the first move that may end on it, apart from the snakes.
    opens: Vec<u32>,
    /// For each turn, one for each snake.
    changes: Vec<Change>,
    turns: u32,
}

impl<'a> Game<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle) -> Self {
        let (start, map) = (puzzle.view(), &puzzle.map);
        let you =
            Snake::new(start.snake.iter().copied(), map.size(), start.health, Some(Opponent::YOUR_SQUAD), start.rules);
        let opponent = |opponent: &Opponent| {
            let (body, health) = (opponent.body().iter().map(|&cell| map.index(cell)), opponent.health_left());
            let snake = Snake::new(body, map.size(), health, opponent.squad_number(), start.rules.for_opponent(health));
            Snake { vacated: opponent.vacated_segments() as u32, ..snake }
        };
        let snakes = [Snake { behind: start.behind(), ..you }]
            .into_iter()
            .chain(puzzle.opponents().iter().map(opponent))
            .collect();
        let (mut opens, mut apples) = (vec![0; map.size()], vec![0; map.size().max(SMALL_SIZE).div_ceil(8)]);
        for (cell, release) in puzzle.own_opens() {
            opens[map.index(cell) as usize] = release;
        }
        for &apple in start.apples.iter().chain(puzzle.far_apples()) {
            apples[apple as usize / 8] |= 1 << (apple % 8);
        }
        let clears_apples = start.rules.has(Mode::ClearApples);
        Self { start, graph: start.graph(), snakes, apples, clears_apples, opens, changes: Vec::new(), turns: 0 }
    }

    #[inline]
    pub(crate) fn start(&self) -> &View<'a> {
        &self.start
    }

    /// The turns that have been made.
    #[inline]
    pub(crate) fn turns(&self) -> u32 {
        self.turns
    }

    #[inline]
    pub(crate) fn has_apple(&self, cell: Index) -> bool {
        self.apples[cell as usize / 8] >> (cell % 8) & 1 == 1
    }

    /// `None` if the move is the end of the snake, whatever the others do.
    #[inline]
    fn arrival(&self, snake: usize, cell: Index) -> Option<Arrival> {
        let eats = self.has_apple(cell) && !(self.clears_apples && self.turns > 0);
        let damage = if self.start.damage.is_empty() { 0 } else { self.start.damage_after(self.turns, cell) };
        let health = self.snakes[snake].rules.enter(self.snakes[snake].health, damage, eats).ok()?;
        (self.opens[cell as usize] <= self.turns + 1).then_some(Arrival {
            cell,
            health,
            eats: eats && !self.clears_apples,
        })
    }

    /// Whether a snake that moves to a cell runs into the body of an `other`, which may be itself.
    #[inline]
    fn hits(&self, snake: usize, cell: Index, other: usize) -> bool {
        let (mover, body) = (&self.snakes[snake], &self.snakes[other]);
        if snake == other {
            body.stays_on(cell, u32::from(mover.rules.tail == Tail::Block))
                || mover.rules.no_reverse && mover.neck() == Some(cell)
        } else {
            body.stays_on(cell, 0) && (mover.crosses.is_none() || mover.crosses != body.crosses)
        }
    }

    /// The cells that a snake can move to and perhaps live. The body of one that must starve or leave the board is not in the way.
    #[inline]
    pub(crate) fn options(&self, snake: usize) -> SmallVec<[Index; 4]> {
        let is_sure = |other: usize| {
            other == snake
                || self.graph.neighbours(self.snakes[other].head()).any(|cell| self.arrival(other, cell).is_some())
        };
        let is_clear = |cell| {
            (0..self.snakes.len())
                .all(|other| !(self.snakes[other].is_alive && self.hits(snake, cell, other) && is_sure(other)))
        };
        let mut options = SmallVec::new();
        for cell in self.graph.neighbours(self.snakes[snake].head()) {
            if is_clear(cell) && self.arrival(snake, cell).is_some() {
                options.push(cell);
            }
        }
        options
    }

    /// Where each of a snake's four moves leads: to a free cell, or else into a wall or off the board.
    pub(crate) fn each_move(&self, snake: usize) -> [Option<Index>; 4] {
        let View { map, rules, .. } = self.start;
        let beside =
            |step| map.beside(map.cell(self.snakes[snake].head()), step, rules.wrap).filter(|&cell| map.is_free(cell));
        Direction::ALL.map(|step| beside(step).map(|cell| map.index(cell)))
    }

    /// Each snake moves to a free cell next to its head, or else into a wall or off the board.
    #[inline]
    pub(crate) fn make_turn(&mut self, cells: &[Option<Index>]) {
        let arrive = |(snake, &cell): (usize, &Option<Index>)| {
            self.arrival(snake, cell.filter(|_| self.snakes[snake].is_alive)?)
        };
        let arrivals: SmallVec<[_; 4]> = cells.iter().enumerate().map(arrive).collect();
        let present =
            || arrivals.iter().enumerate().filter_map(|(snake, arrival)| Some((snake, arrival.as_ref()?.cell)));
        let mut survives: SmallVec<[_; 16]> = smallvec![false; cells.len()];
        for (snake, cell) in present() {
            let is_no_shorter = |other: usize| other != snake && self.snakes[other].length >= self.snakes[snake].length;
            let dies =
                present().any(|(other, head)| self.hits(snake, cell, other) || head == cell && is_no_shorter(other));
            survives[snake] = !dies;
        }
        for ((snake, arrival), survives) in self.snakes.iter_mut().zip(arrivals).zip(survives) {
            let mut change = Change { was_alive: snake.is_alive, health: snake.health, moved: None };
            snake.is_alive = survives;
            if let Some(Arrival { cell, health, eats }) = arrival {
                snake.walk.push(cell);
                change.moved =
                    Some((std::mem::replace(&mut snake.entered[cell as usize], snake.walk.len() as u32), eats));
                (snake.health, snake.length) = (health, snake.length + u32::from(eats));
                self.apples[cell as usize / 8] &= !(u8::from(eats) << (cell % 8));
            }
            self.changes.push(change);
        }
        self.turns += 1;
    }

    /// There must be a turn to take back.
    #[inline]
    pub(crate) fn take_back(&mut self) {
        let first = self.changes.len() - self.snakes.len();
        for (snake, change) in self.snakes.iter_mut().zip(&self.changes[first..]) {
            (snake.is_alive, snake.health) = (change.was_alive, change.health);
            if let Some((entered, ate)) = change.moved
                && let Some(cell) = snake.walk.pop()
            {
                (snake.entered[cell as usize], snake.length) = (entered, snake.length - u32::from(ate));
                self.apples[cell as usize / 8] |= u8::from(ate) << (cell % 8);
            }
        }
        self.changes.truncate(first);
        self.turns -= 1;
    }
}
