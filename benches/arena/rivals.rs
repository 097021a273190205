//! Bots that a careful author writes on flood fills. They use nothing of the solver.

use std::cmp::Reverse;

use snakepath::{Cell, Direction};

use crate::game::{Game, HAZARD_DAMAGE, SIDE, Snake};

const UNREACHED: u32 = u32::MAX;
const HUNGRY: u32 = 30;
/// Food that is out of reach counts as this far away.
const FAR: u32 = 30;
/// A move onto a hazard counts as so many more.
const HAZARD_MOVES: u32 = 3;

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
    fn of_releases(snakes: &[Snake]) -> Self {
        let mut releases = Self([[0; SIDE]; SIDE]);
        for snake in snakes {
            snake.body.iter().rev().zip(1..).for_each(|(&cell, release)| releases.raise(cell, release));
        }
        releases
    }

    /// A flood fill that frees cells over time, from cells that are entered on move 1. Earlier ones win ties.
    fn fill(&self, game: &Game, starts: &[Cell]) -> Fill {
        let mut fill = Fill { times: Self([[UNREACHED; SIDE]; SIDE]), order: Vec::with_capacity(SIDE * SIDE) };
        starts.iter().enumerate().for_each(|(start, &cell)| fill.add(cell, 1, start));
        let mut done = 0;
        while let Some(&(cell, start)) = fill.order.get(done) {
            let time = fill.times.at(cell) + 1;
            game.neighbours(cell).filter(|&next| self.at(next) <= time).for_each(|next| fill.add(next, time, start));
            done += 1;
        }
        fill
    }

    /// Whether a snake of this length seems to have room after moving to a cell.
    fn has_room(&self, game: &Game, cell: Cell, length: usize) -> bool {
        self.fill(game, &[cell]).order.len() >= length
    }

    fn open_moves(&self, game: &Game, snake: &Snake) -> Vec<(Direction, Cell)> {
        let moves = Direction::ALL.into_iter().filter_map(|step| Some((step, game.beside(snake.body[0], step)?)));
        let kills = |cell| game.is_hazard(cell) && snake.health <= 1 + HAZARD_DAMAGE && !game.food.contains(&cell);
        moves.filter(|&(_, cell)| self.at(cell) <= 1 && !kills(cell)).collect()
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

fn others(game: &Game, snake: usize) -> impl Iterator<Item = &Snake> {
    game.snakes[..snake].iter().chain(&game.snakes[snake + 1..])
}

/// It keeps room for its body, keeps away from heads that would kill it, and takes the shortest way to food.
pub(crate) fn flood_fill(game: &Game, snake: usize) -> Option<Direction> {
    let (releases, you) = (Grid::of_releases(&game.snakes), &game.snakes[snake]);
    let rank = |&(_, cell): &(Direction, Cell)| {
        let fill = releases.fill(game, &[cell]);
        let kills = |other: &Snake| {
            other.body.len() >= you.body.len() && game.neighbours(other.body[0]).any(|next| next == cell)
        };
        (
            fill.order.len().min(you.body.len()),
            !others(game, snake).any(kills),
            Reverse(fill.nearest(&game.food)),
            fill.order.len(),
        )
    };
    releases.open_moves(game, you).into_iter().max_by_key(rank).map(|(step, _)| step)
}

/// It also looks for room after each reply and outside the others' territory, and then weighs area against food. Hazards
/// count as no area, and a move onto one as a move away from food.
pub(crate) fn territorial(game: &Game, snake: usize) -> Option<Direction> {
    let (releases, you, food) = (Grid::of_releases(&game.snakes), &game.snakes[snake], &game.food);
    let length = you.body.len();
    // Each cell that another snake can move to, with that snake's length.
    let replies_of = |other: &Snake| {
        releases.open_moves(game, other).into_iter().map(|(_, cell)| (cell, other.body.len())).collect::<Vec<_>>()
    };
    let all_replies: Vec<_> = others(game, snake).flat_map(replies_of).collect();
    let rank = |&(_, cell): &(Direction, Cell)| {
        let replies = all_replies.iter().copied().filter(|reply| reply.0 != cell);
        let survives = |(reply, their_length): (Cell, usize)| {
            let mut after = releases;
            after.raise(reply, 1 + their_length as u32);
            after.has_room(game, cell, length)
        };
        let (no_shorter, shorter): (Vec<_>, Vec<_>) = replies.clone().partition(|reply| reply.1 >= length);
        let (yours, runners) = (no_shorter.len(), [no_shorter, vec![(cell, length)], shorter].concat());
        let starts: Vec<_> = runners.iter().map(|runner| runner.0).collect();
        let (race, mut contested, mut lead) = (releases.fill(game, &starts), releases, 0);
        for &(reached, start) in &race.order {
            lead += i64::from(!game.is_hazard(reached)) * if start == yours { 1 } else { -1 };
            if start != yours {
                contested.raise(reached, race.times.at(reached) + runners[start].1 as u32);
            }
        }
        let (plain, in_territory) = (releases.fill(game, &[cell]), contested.fill(game, &[cell]));
        let is_risky = all_replies.iter().any(|&(reply, their_length)| reply == cell && their_length >= length);
        let escapes = u8::from(replies.clone().all(survives)) + u8::from(in_territory.order.len() >= length);
        let may_starve = plain.nearest(food) > you.health;
        let per_move = if you.health < HUNGRY { 30 } else { 8 };
        let hazard = if game.is_hazard(cell) && !food.contains(&cell) { HAZARD_MOVES } else { 0 };
        let score = lead - per_move * i64::from(in_territory.nearest(food).min(FAR) + hazard);
        (plain.order.len().min(length), !is_risky, escapes, !may_starve, score, Reverse(plain.nearest(food)))
    };
    releases.open_moves(game, you).into_iter().max_by_key(rank).map(|(step, _)| step)
}
