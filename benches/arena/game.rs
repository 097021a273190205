//! A game of Battlesnake on 11 × 11. The library makes the turns; this file places the snakes, the food and the hazards.

use std::ops::Range;

use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use snakepath::advise::{Ending, Opponent};
use snakepath::{Cell, Direction, Map, Position, Puzzle};

pub(crate) const SIDE: usize = 11;
const FULL_HEALTH: u32 = 100;
const START_LENGTH: usize = 3;
/// The engine's defaults: there is always one food, and on other turns this is the chance of another.
const FOOD_CHANCE: f64 = 0.15;
/// In royale, hazards take one more row or column after every so many turns.
const TURNS_TO_SHRINK: usize = 25;
pub(crate) const HAZARD_DAMAGE: u32 = 14;
const CENTRE: Cell = (5, 5);
const CORNERS: [Cell; 4] = [(1, 1), (1, 9), (9, 1), (9, 9)];
const EDGES: [Cell; 4] = [(1, 5), (5, 1), (5, 9), (9, 5)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Duel,
    FourSnakes,
    Royale,
    Wrapped,
}

pub(crate) struct Snake {
    pub(crate) body: Vec<Cell>,
    pub(crate) health: u32,
}

pub(crate) struct Game {
    kind: Kind,
    map: Map,
    /// Those that are alive. The first is the one that is measured.
    pub(crate) snakes: Vec<Snake>,
    pub(crate) food: Vec<Cell>,
    /// The rows and the columns that have no hazard.
    clear: [Range<usize>; 2],
    turns: usize,
    rng: ChaCha8Rng,
}

impl Game {
    /// The snakes start stacked. There is food in the centre, and one diagonally beside each, away from it.
    pub(crate) fn new(kind: Kind, seed: u64) -> Self {
        let (mut rng, map) = (ChaCha8Rng::seed_from_u64(seed), Map::empty(SIDE, SIDE).unwrap());
        let mut starts = *[CORNERS, EDGES].choose(&mut rng).unwrap();
        starts.shuffle(&mut rng);
        let (starts, mut food) = (&starts[..if kind == Kind::FourSnakes { 4 } else { 2 }], vec![CENTRE]);
        for (row, column) in starts {
            let is_corner = |cell: &Cell| [cell.0, cell.1].iter().all(|at| [0, SIDE - 1].contains(at));
            let is_outward = |cell: &Cell| {
                cell.0.abs_diff(CENTRE.0) > row.abs_diff(CENTRE.0)
                    || cell.1.abs_diff(CENTRE.1) > column.abs_diff(CENTRE.1)
            };
            let diagonal = map.cells().filter(|cell| cell.0.abs_diff(*row) == 1 && cell.1.abs_diff(*column) == 1);
            food.extend(diagonal.filter(|cell| is_outward(cell) && !is_corner(cell)).choose(&mut rng));
        }
        let snakes =
            starts.iter().map(|&start| Snake { body: vec![start; START_LENGTH], health: FULL_HEALTH }).collect();
        Self { kind, map, snakes, food, clear: [0..SIDE, 0..SIDE], turns: 0, rng }
    }

    pub(crate) fn beside(&self, cell: Cell, step: Direction) -> Option<Cell> {
        self.map.beside(cell, step, self.kind == Kind::Wrapped)
    }

    pub(crate) fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        Direction::ALL.into_iter().filter_map(move |step| self.beside(cell, step))
    }

    pub(crate) fn is_hazard(&self, (row, column): Cell) -> bool {
        !self.clear[0].contains(&row) || !self.clear[1].contains(&column)
    }

    /// The game as the first snake sees it.
    pub(crate) fn puzzle(&self) -> Puzzle {
        let (you, opponent) = (&self.snakes[0], |snake: &Snake| Opponent::new(snake.body.clone()).health(snake.health));
        let hazards =
            self.map.cells().filter(|&cell| self.is_hazard(cell)).map(|cell| (cell, HAZARD_DAMAGE.cast_signed()));
        let builder =
            Puzzle::builder(self.map.clone()).snake(you.body.iter().copied()).apples(self.food.iter().copied());
        let builder = builder.opponents(self.snakes[1..].iter().map(opponent)).damage(hazards).health(you.health);
        builder.wrap(self.kind == Kind::Wrapped).battlesnake(true).build().unwrap()
    }

    /// Plays a turn, and says whether that has ended the game for the first snake.
    pub(crate) fn play(&mut self, moves: &[Direction]) -> Option<Ending> {
        let mut position = Position::new(&self.puzzle());
        let ending = position.make_turn(moves).unwrap();
        let you = Snake { body: position.snake().collect(), health: position.health().unwrap() };
        let other = |snake: Opponent| Snake { body: snake.body().to_vec(), health: snake.health_left().unwrap() };
        self.snakes = [you].into_iter().chain(position.opponents().into_iter().map(other)).collect();
        (self.food, self.turns) = (position.apples().collect(), self.turns + 1);
        if self.food.is_empty() || self.rng.random_bool(FOOD_CHANCE) {
            self.add_food();
        }
        if self.kind == Kind::Royale && self.turns.is_multiple_of(TURNS_TO_SHRINK) {
            let lines = &mut self.clear[self.rng.random_range(0..2)];
            if lines.len() > 1 {
                if self.rng.random() { lines.start += 1 } else { lines.end -= 1 }
            }
        }
        ending
    }

    /// New food is never where a head could go next.
    fn add_food(&mut self) {
        let is_taken = |cell: &Cell| {
            let near =
                |snake: &Snake| snake.body.contains(cell) || self.neighbours(snake.body[0]).any(|next| next == *cell);
            self.food.contains(cell) || self.snakes.iter().any(near)
        };
        let free: Vec<_> = self.map.cells().filter(|cell| !is_taken(cell)).collect();
        self.food.extend(free.choose(&mut self.rng));
    }
}
