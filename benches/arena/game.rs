//! A standard duel of Battlesnake, in the engine's order: move, starve, feed, eliminate, and then new food.

use std::collections::VecDeque;

use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use snakepath::{Cell, Direction};

pub(crate) const SIDE: usize = 11;
const FULL_HEALTH: u32 = 100;
const START_LENGTH: usize = 3;
/// The engine's defaults: there is always one food, and on other turns this is the chance of another.
const FOOD_CHANCE: f64 = 0.15;
const CENTRE: Cell = (5, 5);
const CORNERS: [Cell; 4] = [(1, 1), (1, 9), (9, 1), (9, 9)];
const EDGES: [Cell; 4] = [(1, 5), (5, 1), (5, 9), (9, 5)];

#[derive(Clone)]
pub(crate) struct Snake {
    pub(crate) body: VecDeque<Cell>,
    pub(crate) health: u32,
}

pub(crate) struct Game {
    pub(crate) snakes: [Snake; 2],
    pub(crate) food: Vec<Cell>,
    rng: ChaCha8Rng,
}

pub(crate) fn beside((row, column): Cell, step: Direction) -> Option<Cell> {
    let (down, right) = [(-1, 0), (0, 1), (1, 0), (0, -1)][step as usize];
    let (row, column) = (row.checked_add_signed(down)?, column.checked_add_signed(right)?);
    (row < SIDE && column < SIDE).then_some((row, column))
}

pub(crate) fn neighbours(cell: Cell) -> impl Iterator<Item = Cell> {
    Direction::ALL.into_iter().filter_map(move |step| beside(cell, step))
}

fn cells() -> impl Iterator<Item = Cell> {
    (0..SIDE).flat_map(|row| (0..SIDE).map(move |column| (row, column)))
}

impl Game {
    /// The snakes start stacked. There is food in the centre, and one diagonally beside each, away from it.
    pub(crate) fn new(seed: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut starts = *[CORNERS, EDGES].choose(&mut rng).unwrap();
        starts.shuffle(&mut rng);
        let mut food = vec![CENTRE];
        for (row, column) in &starts[..2] {
            let is_corner = |cell: &Cell| [cell.0, cell.1].iter().all(|at| [0, SIDE - 1].contains(at));
            let is_outward = |cell: &Cell| {
                cell.0.abs_diff(CENTRE.0) > row.abs_diff(CENTRE.0)
                    || cell.1.abs_diff(CENTRE.1) > column.abs_diff(CENTRE.1)
            };
            let diagonal = cells().filter(|cell| cell.0.abs_diff(*row) == 1 && cell.1.abs_diff(*column) == 1);
            food.extend(diagonal.filter(|cell| is_outward(cell) && !is_corner(cell)).choose(&mut rng));
        }
        let snakes = [0, 1].map(|snake| Snake { body: [starts[snake]; START_LENGTH].into(), health: FULL_HEALTH });
        Self { snakes, food, rng }
    }

    /// Plays a turn, and says which snakes are alive after it.
    pub(crate) fn play(&mut self, moves: [Direction; 2]) -> [bool; 2] {
        let heads = [0, 1].map(|snake| beside(self.snakes[snake].body[0], moves[snake]));
        for (snake, head) in self.snakes.iter_mut().zip(heads) {
            let Some(head) = head else { continue };
            snake.body.push_front(head);
            snake.body.pop_back();
            snake.health -= 1;
            if self.food.contains(&head) {
                snake.body.push_back(snake.body[snake.body.len() - 1]);
                snake.health = FULL_HEALTH;
            }
        }
        self.food.retain(|&food| !heads.contains(&Some(food)));

        // A snake that has starved or left the board is gone before collisions are judged.
        let is_present = [0, 1].map(|snake| heads[snake].is_some() && self.snakes[snake].health > 0);
        let survives = |snake: usize| {
            let (own, other) = (&self.snakes[snake].body, &self.snakes[1 - snake].body);
            let hits = |body: &VecDeque<Cell>| body.iter().skip(1).any(|&cell| cell == own[0]);
            let loses = hits(other) || own[0] == other[0] && own.len() <= other.len();
            is_present[snake] && !hits(own) && !(is_present[1 - snake] && loses)
        };
        let alive = [0, 1].map(survives);
        if self.food.is_empty() || self.rng.random_bool(FOOD_CHANCE) {
            self.add_food();
        }
        alive
    }

    /// New food is never where a head could go next.
    fn add_food(&mut self) {
        let is_taken = |cell: &Cell| {
            let near = |snake: &Snake| snake.body.contains(cell) || neighbours(snake.body[0]).any(|next| next == *cell);
            self.food.contains(cell) || self.snakes.iter().any(near)
        };
        let free: Vec<_> = cells().filter(|cell| !is_taken(cell)).collect();
        self.food.extend(free.choose(&mut self.rng));
    }
}
