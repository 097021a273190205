//! The techniques for healing, late apples and long safe snakes, each on boards where it matters.

use super::boards::Boards;
use super::engines::hold_where_it_matters;
use super::{shortcuts, variants};
use snakepath::{Limits, Map, Puzzle, Tail};
use snakepath_core::solve::Technique::{self, Approaches, Beam, Lanes, Lassos, ShortMemory, ShortSearch, WholeBodies};

/// Holds boards against `bfs` on which a technique matters when no other shortcut hides it.
fn hold(technique: Technique, also_off: &[Technique], count: u64, board: impl FnMut() -> Puzzle) {
    let off: Vec<_> = shortcuts().iter().chain(also_off).copied().filter(|&off| off != technique).collect();
    let depth = hold_where_it_matters(technique, &off, count, board);
    assert!(depth.boards - depth.unreachable > depth.boards / 10, "too few have a route: {depth:?}");
}

fn coiled_and_safe(seed: u64) -> impl FnMut() -> Puzzle {
    let mut boards = Boards::new(seed);
    move || {
        let builder = boards.coiled().safe(true);
        boards.perhaps_timed(builder)
    }
}

fn grazing(seed: u64) -> impl FnMut() -> Puzzle {
    let mut boards = Boards::new(seed);
    move || boards.grazing()
}

#[test]
fn lanes_at_the_root() {
    hold(Lanes, &[], 500, coiled_and_safe(1));
}

#[test]
fn lanes_in_the_search() {
    hold(Lanes, &[Approaches], 1000, coiled_and_safe(2));
}

#[test]
fn traps() {
    hold(Approaches, &[], 1000, coiled_and_safe(3));
}

#[test]
fn lassos() {
    hold(Lassos, &[], 300, coiled_and_safe(4));
}

#[test]
fn short_search() {
    let mut boards = Boards::new(9);
    hold(ShortSearch, &[], 2000, || boards.small().build().unwrap());
}

#[test]
fn short_memory() {
    hold(ShortMemory, &[], 1000, grazing(5));
}

#[test]
fn beam() {
    hold(Beam, &[], 300, grazing(6));
}

#[test]
fn whole_bodies_that_graze() {
    hold(WholeBodies, &[ShortMemory], 1000, grazing(7));
}

#[test]
fn whole_bodies_that_must_escape() {
    hold(WholeBodies, &[Approaches], 1000, coiled_and_safe(8));
}

/// Two routes end in the same shape, and the cell that the meal holds back traps only one of them.
#[test]
fn a_meal_tells_equal_shapes_apart() {
    let snake = [(0, 2), (0, 1), (0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (2, 3), (1, 3), (1, 2), (1, 1)];
    let builder = Puzzle::builder(Map::from_rows(&[".....", ".....", "....#"]).unwrap()).snake(snake);
    let puzzle = builder.apples([(2, 3)]).tail(Tail::Block).safe(true).build().unwrap();
    for (name, mut solver) in variants() {
        assert_eq!(solver.solve(&puzzle, &Limits::none()).moves(), Some(17), "{name}");
    }
}
