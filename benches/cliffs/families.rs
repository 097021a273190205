//! Seeded boards of the families that have been cliffs: they look ordinary, yet some are hard to decide.

use std::ops::RangeInclusive;

use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use snakepath::{Cell, Direction, Map, Puzzle, PuzzleBuilder};

use crate::game;

/// The side of Battlesnake's standard board, and what its hazards cost.
const SIDE: usize = 11;
const HAZARD: i32 = 14;
/// A snake that has not reached its length after this many tries for each segment is taken to be stuck.
const TRIES_PER_SEGMENT: usize = 200;

/// Draws a board, or fails if the snake does not fit.
type Recipe = fn(&mut ChaCha8Rng) -> Option<PuzzleBuilder>;

pub(crate) struct Family {
    pub(crate) name: &'static str,
    recipe: Recipe,
}

const HEALTH: &[Family] = &[
    Family { name: "healing_small", recipe: healing_small },
    Family { name: "healing_far", recipe: healing_far },
    Family { name: "healing_pools", recipe: healing_pools },
    Family { name: "late_healing", recipe: late_healing },
    Family { name: "late_hazard", recipe: late_hazard },
];
const SAFE: &[Family] = &[
    Family { name: "safe_ring_10", recipe: |rng| safe_ring(10, false, rng) },
    Family { name: "safe_ring_20", recipe: |rng| safe_ring(20, false, rng) },
    Family { name: "safe_ring_30", recipe: |rng| safe_ring(30, false, rng) },
    Family { name: "safe_ring_11_wrap", recipe: |rng| safe_ring(SIDE, true, rng) },
    Family { name: "safe_full_20", recipe: |rng| safe_full(20, rng) },
    Family { name: "safe_odd_wrap_11", recipe: |rng| Some(safe_full(SIDE, rng)?.wrap(true)) },
    Family { name: "rooms_safe", recipe: rooms_safe },
    Family { name: "late_apple_safe", recipe: late_apple_safe },
    Family { name: "safe_game_10", recipe: |rng| safe_game(10, 70..=92, rng) },
    Family { name: "safe_game_20", recipe: |rng| safe_game(20, 280..=360, rng) },
    Family { name: "safe_game_30", recipe: |rng| safe_game(30, 370..=600, rng) },
];
const CYCLES: &[Family] = &[
    Family { name: "big_maze_late", recipe: big_maze_late },
    Family { name: "late_door_far", recipe: late_door_far },
    Family { name: "odd_torus_room", recipe: odd_torus_room },
];

/// The families, grouped by what makes them hard.
pub(crate) const GROUPS: [(&str, &[Family]); 3] = [("health", HEALTH), ("safe", SAFE), ("cycles", CYCLES)];

impl Family {
    /// Boards without end, the same on every run.
    pub(crate) fn boards(&self) -> impl Iterator<Item = Puzzle> + '_ {
        let mut seed = [0; 32];
        seed[..self.name.len()].copy_from_slice(self.name.as_bytes());
        let mut rng = ChaCha8Rng::from_seed(seed);
        let attempts = std::iter::repeat_with(move || (self.recipe)(&mut rng));
        attempts.flatten().map(|builder| builder.build().expect("a recipe makes valid boards"))
    }
}

// Health

fn healing_small(rng: &mut ChaCha8Rng) -> Option<PuzzleBuilder> {
    Some(heal_then_cross(7, 2, 4..=8, 1..=1, rng)?.health(rng.random_range(10..=25)))
}

fn healing_far(rng: &mut ChaCha8Rng) -> Option<PuzzleBuilder> {
    Some(heal_then_cross(SIDE, 4, 6..=16, 1..=2, rng)?.health(rng.random_range(20..=50)))
}

/// The apple is in the last column, behind a `band` of columns of hazards. The snake must heal to cross it.
fn heal_then_cross(
    side: usize,
    band: usize,
    lengths: RangeInclusive<usize>,
    pools: RangeInclusive<usize>,
    rng: &mut ChaCha8Rng,
) -> Option<PuzzleBuilder> {
    let (map, last) = (Map::empty(side, side).ok()?, side - 1);
    let before_band = Map::empty(side, last - band).ok()?;
    let snake = wandering_snake(&before_band, rng.random_range(lengths), rng)?;
    let mut damage = healing(&before_band, pools, &[-3, -5, -10, -15], rng);
    damage.extend(cells(&map).filter(|(_, column)| (last - band..last).contains(column)).map(|cell| (cell, HAZARD)));
    Some(Puzzle::builder(map).snake(snake).apples([(rng.random_range(0..side), last)]).damage(damage))
}

/// Little health and weak healing, for half of the boards under `safe`.
fn healing_pools(rng: &mut ChaCha8Rng) -> Option<PuzzleBuilder> {
    let map = Map::empty(SIDE, SIDE).ok()?;
    let damage = healing(&map, 1..=4, &[-3, -5, -10], rng);
    let (builder, _) = snake_and_apple(map, 4..=20, rng)?;
    Some(builder.damage(damage).health(rng.random_range(4..=15)).safe(rng.random_bool(0.5)))
}

/// The apple opens later than the health lasts, so the snake must circle over healing cells.
fn late_healing(rng: &mut ChaCha8Rng) -> Option<PuzzleBuilder> {
    let map = Map::empty(SIDE, SIDE).ok()?;
    let damage = healing(&map, 1..=3, &[-5, -10, -25], rng);
    Some(late_apple(map, 4..=20, 100..=400, rng)?.damage(damage).health(rng.random_range(30..=100)))
}

/// The snake must wait for the apple among scattered hazards.
fn late_hazard(rng: &mut ChaCha8Rng) -> Option<PuzzleBuilder> {
    let map = Map::empty(SIDE, SIDE).ok()?;
    let hazards: Vec<_> = cells(&map).filter(|_| rng.random_bool(0.35)).map(|cell| (cell, HAZARD)).collect();
    Some(late_apple(map, 4..=25, 20..=90, rng)?.damage(hazards).health(100))
}

fn healing(map: &Map, count: RangeInclusive<usize>, amounts: &[i32], rng: &mut ChaCha8Rng) -> Vec<(Cell, i32)> {
    let count = rng.random_range(count);
    cells(map).sample(rng, count).into_iter().filter_map(|cell| Some((cell, *amounts.choose(rng)?))).collect()
}

// Safe

/// A long snake lies on a loop of an empty board, so it can follow its tail.
fn safe_ring(side: usize, wrap: bool, rng: &mut ChaCha8Rng) -> Option<PuzzleBuilder> {
    let map = Map::empty(side, side).ok()?;
    let length = rng.random_range(side * side / 2..=side * side * 9 / 10);
    let mut snake = ring(&map, wrap, length, rng)?;
    snake.truncate(length);
    let apple = cell_off(&snake, &map, rng)?;
    Some(Puzzle::builder(map).snake(snake).apples([apple]).wrap(wrap).safe(true))
}

/// A long snake lies anyhow on an empty board.
fn safe_full(side: usize, rng: &mut ChaCha8Rng) -> Option<PuzzleBuilder> {
    let (builder, _) = snake_and_apple(Map::empty(side, side).ok()?, side * side / 2..=side * side * 4 / 5, rng)?;
    Some(builder.safe(true))
}

/// A late turn in a game of classic Snake, just after a meal.
fn safe_game(side: usize, lengths: RangeInclusive<usize>, rng: &mut ChaCha8Rng) -> Option<PuzzleBuilder> {
    let map = Map::empty(side, side).ok()?;
    let snake = game::play(&map, rng.random_range(lengths), rng)?;
    let apple = cell_off(&snake, &map, rng)?;
    Some(Puzzle::builder(map).snake(snake).apples([apple]).safe(true))
}

/// The apple is in a room that may be too small for the snake to circle in.
fn rooms_safe(rng: &mut ChaCha8Rng) -> Option<PuzzleBuilder> {
    let room = scattered_walls(rng.random_range(7..=10), rng.random_range(14..=21), 0.16, rng)?;
    let (map, snake) = corridor_to(&room, 25..=50, rng)?;
    let in_room = |&cell: &Cell| cell.1 > snake.len() && map.is_free(cell);
    let apple = cells(&map).filter(in_room).choose(rng)?;
    Some(Puzzle::builder(map).snake(snake).apples([apple]).safe(true))
}

fn late_apple_safe(rng: &mut ChaCha8Rng) -> Option<PuzzleBuilder> {
    Some(late_apple(scattered_walls(SIDE, SIDE, 0.13, rng)?, 10..=45, 50..=300, rng)?.safe(true))
}

// Cycles

/// A long wait in a maze with few cycles to spend it on.
fn big_maze_late(rng: &mut ChaCha8Rng) -> Option<PuzzleBuilder> {
    late_apple(maze(61, rng.random_range(5..=40), rng)?, 5..=30, 500..=3000, rng)
}

/// A wait of up to a million moves.
fn late_door_far(rng: &mut ChaCha8Rng) -> Option<PuzzleBuilder> {
    late_apple(scattered_walls(SIDE, SIDE, 0.2, rng)?, 4..=25, 1000..=1_000_000, rng)
}

/// The snake must turn round in a tight room, whose top and bottom are joined across an odd side.
fn odd_torus_room(rng: &mut ChaCha8Rng) -> Option<PuzzleBuilder> {
    let room = scattered_walls(*[9, SIDE].choose(rng)?, *[9, SIDE].choose(rng)?, 0.18, rng)?;
    let (map, snake) = corridor_to(&room, 85..=95, rng)?;
    let behind_tail = (snake[0].0, 0);
    Some(Puzzle::builder(map).snake(snake).apples([behind_tail]).wrap(true))
}

// Maps

fn cells(map: &Map) -> impl Iterator<Item = Cell> + use<> {
    let columns = map.columns();
    (0..map.rows()).flat_map(move |row| (0..columns).map(move |column| (row, column)))
}

/// The cell that a step leads to, wall or not.
pub(crate) fn beside(map: &Map, (row, column): Cell, step: Direction, wrap: bool) -> Option<Cell> {
    let back = |at: usize, side: usize| at.checked_sub(1).or(wrap.then_some(side - 1));
    let forth = |at: usize, side: usize| if at + 1 < side { Some(at + 1) } else { wrap.then_some(0) };
    Some(match step {
        Direction::Up => (back(row, map.rows())?, column),
        Direction::Right => (row, forth(column, map.columns())?),
        Direction::Down => (forth(row, map.rows())?, column),
        Direction::Left => (row, back(column, map.columns())?),
    })
}

fn scattered_walls(rows: usize, columns: usize, density: f64, rng: &mut ChaCha8Rng) -> Option<Map> {
    Map::from_fn(rows, columns, |_| !rng.random_bool(density)).ok()
}

/// A corridor into `room`, and a snake that fills it but for its first cell. The snake's length is a
/// `percentage` of the room's free cells.
fn corridor_to(room: &Map, percentage: RangeInclusive<usize>, rng: &mut ChaCha8Rng) -> Option<(Map, Vec<Cell>)> {
    let length = cells(room).filter(|&cell| room.is_free(cell)).count() * rng.random_range(percentage) / 100;
    let door = (0..room.rows()).filter(|&row| room.is_free((row, 0))).choose(rng)?;
    let is_free = |(row, column): Cell| match column.checked_sub(length + 1) {
        Some(column_in_room) => room.is_free((row, column_in_room)),
        None => row == door,
    };
    // A last column of wall keeps the room from the corridor's far end when the board is wrapped.
    let map = Map::from_fn(room.rows(), length + 1 + room.columns() + 1, is_free).ok()?;
    Some((map, (1..=length).rev().map(|column| (door, column)).collect()))
}

/// A spanning tree of the cells with even coordinates, and some `gaps` at random, which may close cycles.
fn maze(side: usize, gaps: usize, rng: &mut ChaCha8Rng) -> Option<Map> {
    let (bounds, mut is_free) = (Map::empty(side, side).ok()?, vec![vec![false; side]; side]);
    let mut passages = vec![[(0, 0); 2]];
    while let Some(passage @ [_, end]) = passages.pop() {
        if is_free[end.0][end.1] {
            continue;
        }
        for (row, column) in passage {
            is_free[row][column] = true;
        }
        let mut steps = Direction::ALL;
        steps.shuffle(rng);
        passages.extend(steps.into_iter().filter_map(|step| {
            let door = beside(&bounds, end, step, false)?;
            Some([door, beside(&bounds, door, step, false)?])
        }));
    }
    for (row, column) in cells(&bounds).sample(rng, gaps) {
        is_free[row][column] = true;
    }
    Map::from_fn(side, side, |(row, column)| is_free[row][column]).ok()
}

// Snakes and apples

/// A snake and an apple anywhere, and where that apple is.
fn snake_and_apple(map: Map, lengths: RangeInclusive<usize>, rng: &mut ChaCha8Rng) -> Option<(PuzzleBuilder, Cell)> {
    let snake = wandering_snake(&map, rng.random_range(lengths), rng)?;
    let apple = cell_off(&snake, &map, rng)?;
    Some((Puzzle::builder(map).snake(snake).apples([apple]), apple))
}

fn late_apple(
    map: Map,
    lengths: RangeInclusive<usize>,
    releases: RangeInclusive<u32>,
    rng: &mut ChaCha8Rng,
) -> Option<PuzzleBuilder> {
    let (builder, apple) = snake_and_apple(map, lengths, rng)?;
    Some(builder.opens([(apple, rng.random_range(releases))]))
}

pub(crate) fn cell_off(snake: &[Cell], map: &Map, rng: &mut ChaCha8Rng) -> Option<Cell> {
    cells(map).filter(|&cell| map.is_free(cell) && !snake.contains(&cell)).choose(rng)
}

/// Grows at the head. A head that meets the body joins it there and the loose part is turned round, so
/// the snake is seldom stuck.
fn wandering_snake(map: &Map, length: usize, rng: &mut ChaCha8Rng) -> Option<Vec<Cell>> {
    let mut snake = vec![cell_off(&[], map, rng)?];
    for _ in 0..TRIES_PER_SEGMENT * length {
        if snake.len() == length {
            snake.reverse();
            return Some(snake);
        }
        let beside = beside(map, *snake.last()?, *Direction::ALL.choose(rng)?, false);
        let Some(next) = beside.filter(|&cell| map.is_free(cell)) else { continue };
        match snake.iter().position(|&segment| segment == next) {
            Some(met) => snake[met + 1..].reverse(),
            None => snake.push(next),
        }
    }
    None
}

/// A loop of at least `length` cells on an empty map, grown from a square by pushing edges outwards.
fn ring(map: &Map, wrap: bool, length: usize, rng: &mut ChaCha8Rng) -> Option<Vec<Cell>> {
    let (row, column) = (rng.random_range(1..map.rows()), rng.random_range(1..map.columns()));
    let mut cycle = vec![(row, column), (row - 1, column), (row - 1, column - 1), (row, column - 1)];
    for _ in 0..TRIES_PER_SEGMENT * length {
        let turn = rng.random_range(0..cycle.len());
        cycle.rotate_left(turn);
        if cycle.len() >= length {
            return Some(cycle);
        }
        let side = *Direction::ALL.choose(rng)?;
        let outwards = |cell| beside(map, cell, side, wrap).filter(|next| !cycle.contains(next));
        if let Some(detour) = outwards(cycle[cycle.len() - 1]).zip(outwards(cycle[0])) {
            cycle.extend(<[Cell; 2]>::from(detour));
        }
    }
    None
}
