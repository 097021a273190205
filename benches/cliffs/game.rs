//! Positions from games of classic Snake. The player is not the solver, so they stay the same as that changes.

use std::collections::VecDeque;

use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use snakepath::{Cell, Direction, Map};

use crate::families::{beside, cell_off};

/// A player that has followed its tail for this many laps without a meal gives up.
const MOST_LAPS: usize = 4;

/// Plays on an empty map until the snake has `length` segments. It takes a shortest path to each apple
/// if it can still reach its tail afterwards, and otherwise wanders within reach of its tail.
pub(crate) fn play(map: &Map, length: usize, rng: &mut ChaCha8Rng) -> Option<Vec<Cell>> {
    let mut snake = vec![(0, 2), (0, 1), (0, 0)];
    while snake.len() < length {
        snake = eat(map, cell_off(&snake, map, rng)?, snake, rng)?;
    }
    Some(snake)
}

fn eat(map: &Map, apple: Cell, mut snake: Vec<Cell>, rng: &mut ChaCha8Rng) -> Option<Vec<Cell>> {
    let reaches_tail = |snake: &Vec<Cell>| path_back(map, snake, snake[snake.len() - 1]).is_some();
    for _ in 0..MOST_LAPS * map.rows() * map.columns() {
        let grown = path_back(map, &snake, apple).map(|path| after(&path, &snake, snake.len() + 1));
        if let Some(grown) = grown.filter(reaches_tail) {
            return Some(grown);
        }
        let mut steps: Vec<_> = neighbours(map, snake[0]).collect();
        steps.shuffle(rng);
        steps.retain(|cell| *cell != apple && !snake[..snake.len() - 1].contains(cell));
        snake = steps.into_iter().map(|cell| after(&[cell], &snake, snake.len())).find(reaches_tail)?;
    }
    None
}

/// The snake of this `length` once it has followed a path, which is given from its end back.
fn after(path_back: &[Cell], snake: &[Cell], length: usize) -> Vec<Cell> {
    path_back.iter().chain(snake).copied().take(length).collect()
}

/// A shortest path from `goal` back to beside the head, with the rest of the body as walls.
fn path_back(map: &Map, snake: &[Cell], goal: Cell) -> Option<Vec<Cell>> {
    let place = |(row, column): Cell| row * map.columns() + column;
    let mut came_from = vec![None; map.rows() * map.columns()];
    for &segment in snake.iter().filter(|&&segment| segment != goal) {
        came_from[place(segment)] = Some(segment);
    }
    let mut queue = VecDeque::from([snake[0]]);
    while came_from[place(goal)].is_none() {
        let cell = queue.pop_front()?;
        for next in neighbours(map, cell) {
            if came_from[place(next)].is_none() {
                came_from[place(next)] = Some(cell);
                queue.push_back(next);
            }
        }
    }
    let cells = std::iter::successors(Some(goal), |&cell| came_from[place(cell)]);
    Some(cells.take_while(|&cell| cell != snake[0]).collect())
}

fn neighbours(map: &Map, cell: Cell) -> impl Iterator<Item = Cell> {
    Direction::ALL.into_iter().filter_map(move |step| beside(map, cell, step, false))
}
