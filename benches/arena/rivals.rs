//! Bots that a careful author writes on flood fills. They use nothing of the solver.

use std::cmp::Reverse;

use snakepath::{Cell, Direction};

use crate::game::{SIDE, Snake, beside, neighbours};

const UNREACHED: u32 = u32::MAX;
const HUNGRY: u32 = 30;
/// Food that is out of reach counts as this far away.
const FAR: u32 = 30;

/// A number for each cell.
#[derive(Clone, Copy)]
struct Grid([[u32; SIDE]; SIDE]);

impl Grid {
    fn at(&self, (row, column): Cell) -> u32 {
        self.0[row][column]
    }

    /// Raises a cell's number to at least `value`.
    fn raise(&mut self, (row, column): Cell, value: u32) {
        self.0[row][column] = self.0[row][column].max(value);
    }

    /// The first move that may end on each cell.
    fn of_releases(snakes: [&Snake; 2]) -> Self {
        let mut releases = Self([[0; SIDE]; SIDE]);
        for snake in snakes {
            snake.body.iter().rev().zip(1..).for_each(|(&cell, release)| releases.raise(cell, release));
        }
        releases
    }

    /// A flood fill that frees cells over time, from cells that are entered on move 1. Earlier ones win ties.
    fn fill(&self, starts: &[Cell]) -> Fill {
        let mut fill = Fill { times: Self([[UNREACHED; SIDE]; SIDE]), order: Vec::with_capacity(SIDE * SIDE) };
        starts.iter().enumerate().for_each(|(start, &cell)| fill.add(cell, 1, start));
        let mut done = 0;
        while let Some(&(cell, start)) = fill.order.get(done) {
            let time = fill.times.at(cell) + 1;
            neighbours(cell).filter(|&next| self.at(next) <= time).for_each(|next| fill.add(next, time, start));
            done += 1;
        }
        fill
    }

    /// Whether a snake of this length seems to have room after moving to a cell.
    fn has_room(&self, cell: Cell, length: usize) -> bool {
        self.fill(&[cell]).order.len() >= length
    }

    fn open_moves(&self, snake: &Snake) -> Vec<(Direction, Cell)> {
        let moves = Direction::ALL.into_iter().filter_map(|step| Some((step, beside(snake.body[0], step)?)));
        moves.filter(|&(_, cell)| self.at(cell) <= 1).collect()
    }
}

struct Fill {
    times: Grid,
    /// Each cell, and the start that it was reached from.
    order: Vec<(Cell, usize)>,
}

impl Fill {
    fn add(&mut self, cell: Cell, time: u32, start: usize) {
        if self.times.at(cell) == UNREACHED {
            self.times.0[cell.0][cell.1] = time;
            self.order.push((cell, start));
        }
    }

    fn nearest(&self, food: &[Cell]) -> u32 {
        food.iter().map(|&cell| self.times.at(cell)).min().unwrap_or(UNREACHED)
    }
}

/// It keeps room for its body, keeps away from heads that would kill it, and takes the shortest way to food.
pub(crate) fn flood_fill(you: &Snake, other: &Snake, food: &[Cell]) -> Option<Direction> {
    let releases = Grid::of_releases([you, other]);
    let rank = |&(_, cell): &(Direction, Cell)| {
        let fill = releases.fill(&[cell]);
        let is_risky = other.body.len() >= you.body.len() && neighbours(other.body[0]).any(|next| next == cell);
        (fill.order.len().min(you.body.len()), !is_risky, Reverse(fill.nearest(food)), fill.order.len())
    };
    releases.open_moves(you).into_iter().max_by_key(rank).map(|(step, _)| step)
}

/// It also looks for room after each reply and outside the other's territory, and then weighs area against food.
pub(crate) fn territorial(you: &Snake, other: &Snake, food: &[Cell]) -> Option<Direction> {
    let (releases, length, their_length) = (Grid::of_releases([you, other]), you.body.len(), other.body.len() as u32);
    let loses_ties = other.body.len() >= length;
    let all_replies: Vec<_> = releases.open_moves(other).into_iter().map(|(_, cell)| cell).collect();
    let rank = |&(_, cell): &(Direction, Cell)| {
        let replies: Vec<_> = all_replies.iter().copied().filter(|&reply| reply != cell).collect();
        let survives = |&reply: &Cell| {
            let mut after = releases;
            after.raise(reply, 1 + their_length);
            after.has_room(cell, length)
        };
        let (starts, yours) =
            if loses_ties { ([&replies[..], &[cell]], replies.len()) } else { ([&[cell], &replies[..]], 0) };
        let (race, mut contested, mut lead) = (releases.fill(&starts.concat()), releases, 0);
        for &(reached, start) in &race.order {
            lead += if start == yours { 1 } else { -1 };
            if start != yours {
                contested.raise(reached, race.times.at(reached) + their_length);
            }
        }
        let (plain, in_territory) = (releases.fill(&[cell]), contested.fill(&[cell]));
        let is_risky = loses_ties && all_replies.contains(&cell);
        let escapes = u8::from(replies.iter().all(survives)) + u8::from(in_territory.order.len() >= length);
        let may_starve = plain.nearest(food) > you.health;
        let per_move = if you.health < HUNGRY { 30 } else { 8 };
        let score = lead - per_move * i64::from(in_territory.nearest(food).min(FAR));
        (plain.order.len().min(length), !is_risky, escapes, !may_starve, score, Reverse(plain.nearest(food)))
    };
    releases.open_moves(you).into_iter().max_by_key(rank).map(|(step, _)| step)
}
