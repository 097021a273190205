//! A game of several snakes, whose turns can be made and taken back.
//!
//! A turn follows the official rules of Battlesnake. All snakes move at once, and lose health or eat. Those that have left
//! the board or have no health are gone at once. Of the rest, each dies whose head is on a body, or on the head of a snake
//! that is no shorter. No new apple or hazard appears.

use smallvec::SmallVec;

use super::Opponent;
use crate::puzzle::{Graph, Index, Rules, SMALL_SIZE, View};
use crate::{Direction, Tail};

/// Your own snake's place in the list. The opponents follow it.
pub const YOU: usize = 0;

/// A bit for each cell of a small map.
pub(crate) type Bits = [u8; SMALL_SIZE / 8];

pub struct Snake {
    /// Its segments from the tail, and then the cells of its moves. The body is the end of this.
    walk: Vec<Index>,
    /// For each cell, how long the walk was when it last came there, or 0.
    entered: Vec<u32>,
    pub length: u32,
    pub health: Option<u32>,
    pub is_alive: bool,
    rules: Rules,
}

impl Snake {
    fn new(
        head_first: impl DoubleEndedIterator<Item = Index>,
        cells: usize,
        health: Option<u32>,
        rules: Rules,
    ) -> Self {
        let (walk, mut entered): (Vec<_>, _) = (head_first.rev().collect(), vec![0; cells]);
        (1..).zip(&walk).for_each(|(length, &cell)| entered[cell as usize] = length);
        Self { length: walk.len() as u32, walk, entered, health, is_alive: true, rules }
    }

    #[inline]
    pub fn head(&self) -> Index {
        self.walk[self.walk.len() - 1]
    }

    /// The cells that it leaves with each of its next moves. After a meal, the first is one that it has left already.
    #[inline]
    pub(super) fn tail_first(&self) -> &[Index] {
        &self.walk[self.walk.len() - self.length as usize..]
    }

    /// Whether it will be on a cell after its next move, with its tail so many moves `late`.
    #[inline]
    fn stays_on(&self, cell: Index, late: u32) -> bool {
        self.entered[cell as usize] + self.length + late > self.walk.len() as u32 + 1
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

pub struct Game<'a> {
    start: View<'a>,
    pub(super) graph: Graph<'a>,
    pub snakes: Vec<Snake>,
    pub(super) apples: Bits,
    /// As in constrictor: apples are there only on the first turn, and make no snake longer than another.
    pub(super) clears_apples: bool,
    /// For each cell, the first move that may end on it, apart from the snakes.
    opens: Vec<u32>,
    /// For each turn, one for each snake.
    changes: Vec<Change>,
    turns: u32,
}

impl<'a> Game<'a> {
    /// The map must be small, and the opponents on it, with none that can be crossed. Timed cells that only repeat their bodies are left out.
    pub fn new(start: View<'a>, opponents: &[Opponent]) -> Self {
        let (map, mut apples) = (start.map, [0; _]);
        let mut snakes = vec![Snake::new(start.snake.iter().copied(), map.size(), start.health, start.rules)];
        let mut opens = vec![0; map.size()];
        for (cell, release) in start.opens.iter() {
            opens[cell as usize] = release.max(opens[cell as usize]);
        }
        for opponent in opponents {
            let body = opponent.body().iter().map(|&cell| map.index(cell));
            snakes.push(Snake::new(
                body,
                map.size(),
                opponent.health_left(),
                start.rules.for_opponent(opponent.health_left()),
            ));
            for (cell, release) in opponent.releases() {
                let opens = &mut opens[map.index(cell) as usize];
                *opens = if *opens <= release { 0 } else { *opens };
            }
        }
        for &apple in start.apples {
            apples[apple as usize / 8] |= 1 << (apple % 8);
        }
        Self { start, graph: start.graph(), snakes, apples, clears_apples: false, opens, changes: Vec::new(), turns: 0 }
    }

    #[inline]
    pub(super) fn start(&self) -> &View<'a> {
        &self.start
    }

    /// The turns that have been made.
    #[inline]
    pub(super) fn turns(&self) -> u32 {
        self.turns
    }

    #[inline]
    pub fn has_apple(&self, cell: Index) -> bool {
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
        self.snakes[other].stays_on(cell, u32::from(snake == other && self.snakes[snake].rules.tail == Tail::Block))
    }

    /// The cells that a snake can move to and perhaps live. The body of one that must starve or leave the board is not in the way.
    #[inline]
    pub(super) fn options(&self, snake: usize) -> SmallVec<[Index; 4]> {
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
    pub(super) fn each_move(&self, snake: usize) -> [Option<Index>; 4] {
        let View { map, rules, .. } = self.start;
        let beside =
            |step| map.beside(map.cell(self.snakes[snake].head()), step, rules.wrap).filter(|&cell| map.is_free(cell));
        Direction::ALL.map(|step| beside(step).map(|cell| map.index(cell)))
    }

    /// Each snake moves to a free cell next to its head, or else into a wall or off the board.
    #[inline]
    pub fn make_turn(&mut self, cells: &[Option<Index>]) {
        let arrive = |(snake, &cell): (usize, &Option<Index>)| {
            self.arrival(snake, cell.filter(|_| self.snakes[snake].is_alive)?)
        };
        let arrivals: SmallVec<[_; 4]> = cells.iter().enumerate().map(arrive).collect();
        let present =
            || arrivals.iter().enumerate().filter_map(|(snake, arrival)| Some((snake, arrival.as_ref()?.cell)));
        let mut survivors = 0_u32;
        for (snake, cell) in present() {
            let is_no_shorter = |other: usize| other != snake && self.snakes[other].length >= self.snakes[snake].length;
            let dies =
                present().any(|(other, head)| self.hits(snake, cell, other) || head == cell && is_no_shorter(other));
            survivors |= u32::from(!dies) << snake;
        }
        for (number, (snake, arrival)) in self.snakes.iter_mut().zip(arrivals).enumerate() {
            let mut change = Change { was_alive: snake.is_alive, health: snake.health, moved: None };
            snake.is_alive = survivors >> number & 1 == 1;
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
    pub fn take_back(&mut self) {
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
