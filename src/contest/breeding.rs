//! What it takes to breed boards against a [`Memory`]: small changes, and a verdict on each.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand_chacha::ChaCha8Rng;

use super::forgetful::Memory;
use crate::generate::Problem;
use crate::{Direction, Limits, Map, Puzzle, Solver};

/// A board that takes more search nodes than this is passed over.
const MOST_NODES: u64 = 2000;

/// Holds forgetful searches against the true answer.
pub(super) struct Referee {
    problem: Problem,
    solver: Solver,
}

impl Referee {
    pub(super) fn new(problem: &Problem) -> Self {
        Self { problem: problem.clone(), solver: Solver::new() }
    }

    /// A test of whether a memory is wrong on the board, in an order of moves. There is none for a board that the judge
    /// cannot set, or that has no route.
    pub(super) fn judge<'a>(
        &mut self,
        puzzle: &'a Puzzle,
    ) -> Option<impl Fn(Memory, [Direction; 4]) -> bool + use<'a>> {
        let format = self.problem.format;
        if !self.problem.admits(puzzle) || puzzle.covers_an_apple() {
            return None;
        }
        let outcome = self.solver.solve(puzzle, &Limits::none().nodes(MOST_NODES));
        let answer = format.number(Some(outcome.moves().filter(|_| outcome.is_decided())?));
        Some(move |memory: Memory, order| {
            memory.search(puzzle, order).is_some_and(|claim| format.number(claim) != answer)
        })
    }
}

/// The board with one wall, the apple, or an end of the snake changed, if that is valid.
pub(super) fn changed(puzzle: &Puzzle, rng: &mut ChaCha8Rng) -> Option<Puzzle> {
    let (map, mut snake) = (puzzle.map(), puzzle.snake().collect::<Vec<_>>());
    let (anywhere, step) = (map.cells().choose(rng)?, *Direction::ALL.choose(rng)?);
    let behind = map.beside(snake[snake.len() - 1], step, false);
    match rng.random_range(0..8) {
        0..3 => {
            let toggled = Map::from_fn(map.rows(), map.columns(), |cell| map.is_free(cell) != (cell == anywhere));
            return puzzle.on_map(toggled.ok()?).build().ok();
        }
        3 => return puzzle.to_builder().apples([anywhere]).build().ok(),
        4 => return puzzle.after(step).ok(),
        5 => snake.push(behind?),
        6 => snake = snake[1..].iter().copied().chain(behind).collect(),
        _ => snake.insert(0, map.beside(snake[0], step, false)?),
    }
    puzzle.to_builder().snake(snake).build().ok()
}
