//! Wrapped boards with an odd side, on which the snake must make the most of little room.

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::boards::Boards;
use super::engines::{hold_against_bfs, hold_where_it_matters};
use super::{QUICK, scaled};
use snakepath::{Cell, Map, Puzzle, PuzzleBuilder, Tail};
use snakepath_core::solve::Technique::{Seams, WholeBodies};

/// A snake in a corridor, and ahead of it a room whose top and bottom are joined. The apple is behind
/// its tail, so it must turn round; or in the room and late, so it must find a long path.
fn room(rng: &mut ChaCha8Rng) -> Puzzle {
    let (rows, columns) = [(3, 4), (3, 6), (3, 8), (5, 3), (5, 4), (5, 5), (7, 2), (7, 3)][rng.random_range(0..8)];
    let (length, door) = (rng.random_range(rows * columns / 2..=rows * columns * 5 / 6), rng.random_range(0..rows));
    let room = length + 1..length + 1 + columns;
    let is_free =
        |(row, column)| (row == door && column <= room.start) || (room.contains(&column) && rng.random_bool(0.8));
    let map = Map::from_fn(rows, room.end + 1, is_free).unwrap();
    let in_room = map.cells().filter(|&cell| cell.1 > length && map.is_free(cell)).choose(rng).unwrap();
    let tail = if rng.random_bool(0.3) { Tail::Block } else { Tail::Follow };
    let snake: Vec<Cell> = (1..=length).rev().map(|column| (door, column)).collect();
    let builder = Puzzle::builder(map).snake(snake).wrap(true).tail(tail).safe(rng.random_bool(0.3));
    let builder = match rng.random_range(0..3) {
        0 => builder.apples([(door, 0)]),
        1 => builder.apples([in_room]).opens([(in_room, rng.random_range(length / 2..2 * length) as u32)]),
        _ => builder.apples([in_room]).safe(true),
    };
    builder.build().unwrap()
}

/// A small board with seams across one side or both, under any rule but health.
fn torus(boards: &mut Boards, rng: &mut ChaCha8Rng) -> Puzzle {
    let (rows, columns) = [(3, 3), (3, 5), (3, 7), (4, 5), (5, 4), (5, 5), (2, 7)][rng.random_range(0..7)];
    let builder = boards.scattered(rows, columns, rows * columns).wrap(true).safe(rng.random_bool(0.5));
    boards.perhaps_timed(builder)
}

fn hold_where_seams_matter(count: u64, board: impl FnMut() -> Puzzle) {
    let depth = hold_where_it_matters(Seams, &[&QUICK[..], &[WholeBodies]].concat(), count, board);
    assert!(depth.unreachable > scaled(count) / 100, "too shallow: {depth:?}");
}

#[test]
fn rooms() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    hold_where_seams_matter(600, || room(&mut rng));
}

#[test]
fn small_tori() {
    let (mut boards, mut rng) = (Boards::new(2), ChaCha8Rng::seed_from_u64(2));
    hold_where_seams_matter(600, || torus(&mut boards, &mut rng));
}

/// A snake along the top row of a wrapped map, from its second column on, with the head on the right.
fn along_the_top(rows: &[&str], length: usize) -> PuzzleBuilder {
    Puzzle::builder(Map::from_rows(rows).unwrap()).snake((1..=length).rev().map(|column| (0, column))).wrap(true)
}

/// The only cycle that is long enough misses the door, and is one longer than the snake.
#[test]
fn refuting_one_parity_leaves_the_other() {
    let rows = [
        ".................####",
        "################.####",
        "#############.......#",
        "#############.#####.#",
        "#############.......#",
        "################.####",
        "################.####",
    ];
    let depth = hold_against_bfs(1, || along_the_top(&rows, 15).apples([(0, 0)]).build().unwrap());
    assert_eq!(depth.unreachable, 0);
}

#[test]
fn the_stem_of_a_loop_may_have_either_parity() {
    let rows = [
        "................#......#", //
        "###############..#.....#",
        "###############.......##",
    ];
    let apple = (2, 19);
    hold_against_bfs(1, || along_the_top(&rows, 14).apples([apple]).opens([(apple, 22)]).safe(true).build().unwrap());
}
