//! Boards too large for `bfs`, whose answers follow from how they are built, and limits.

use crate::Text;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::assert_replays;
use snakepath::{Engine, Limits, Map, Puzzle, PuzzleBuilder, Solver, Status, Stop, Tail, solve};
use snakepath_core::solve::Technique::{Approaches, FirstRound};

/// The snake lies in a corridor, with the apple behind it and its head at the door of a room.
fn pocket(side: usize, length: usize) -> Puzzle {
    let map = Map::from_fn(side, length + 1 + side, |(row, column)| row == 0 || column > length).unwrap();
    Puzzle::builder(map).snake((1..=length).rev().map(|column| (0, column))).apples([(0, 0)]).build().unwrap()
}

#[test]
fn a_band_is_crossed_when_its_top_row_opens() {
    let side = 256;
    let snake = (0..side / 4)
        .flat_map(|row| (0..side).map(move |at| (side / 2 + row, if row % 2 == 0 { at } else { side - 1 - at })));
    let puzzle =
        Puzzle::builder(Map::empty(side, side).unwrap()).snake(snake).apples([(side - 1, side - 1)]).build().unwrap();
    let outcome = solve(&puzzle);
    assert_eq!(outcome.moves(), Some(side * side / 4 - side / 2));
    assert!(outcome.nodes() < 1000, "a few passes over the board are enough: {}", outcome.nodes());
}

#[test]
fn a_snake_turns_round_in_a_room_that_holds_a_cycle_of_its_length() {
    assert_eq!(solve(&pocket(20, 400)).moves(), Some(1 + 400 + 401));
    assert_eq!(solve(&pocket(21, 440)).moves(), Some(1 + 440 + 441));
    assert_eq!(solve(&pocket(21, 441)).status(), Status::Unreachable);
    assert_eq!(solve(&pocket(150, 9001)).moves(), Some(1 + 9002 + 9002));
}

#[test]
fn the_latest_door_is_met_by_laps() {
    for (length, moves) in [(1, 1_000_000), (5, 1_000_000), (30, 1_000_000)] {
        let snake = (0..length).map(|column| (0, column));
        let puzzle =
            Puzzle::builder(Map::empty(8, 40).unwrap()).snake(snake).apples([(7, 39)]).opens([((7, 39), 999_999)]);
        let outcome = Solver::new().solve(&puzzle.build().unwrap(), &Limits::none().nodes(20_000));
        assert_eq!((outcome.status(), outcome.moves()), (Status::Optimal, Some(moves)));
    }
}

#[test]
fn a_ring_gives_the_only_lap_there_is() {
    let map = Map::from_rows(&["....", ".#.#", "...#"]).unwrap();
    let puzzle = Puzzle::builder(map)
        .snake([(0, 2), (0, 1), (0, 0)])
        .apples([(0, 3)])
        .opens([((0, 3), 10_003)])
        .build()
        .unwrap();
    assert_eq!(solve(&puzzle).moves(), Some(10_009));
}

#[test]
fn hopeless_apples_need_no_search() {
    let dead_end = Map::from_fn(30, 30, |cell| cell != (1, 0)).unwrap();
    let snake = || (5..25).map(|column| (10, column));
    let in_a_dead_end = Puzzle::builder(dead_end).snake(snake()).apples([(0, 0)]).safe(true);
    let filled = (0..9).flat_map(|row| (0..9).map(move |at| (row, if row % 2 == 0 { at } else { 8 - at })));
    let no_room = Puzzle::builder(Map::empty(9, 9).unwrap()).snake(filled.skip(1)).apples([(0, 0)]).safe(true);
    for builder in [in_a_dead_end, no_room.battlesnake(true)] {
        let puzzle = builder.build().unwrap();
        assert_eq!(solve(&puzzle).status(), Status::Unreachable);
        let outcome = Solver::without(&[FirstRound, Approaches]).solve(&puzzle, &Limits::none());
        assert_eq!(outcome.status(), Status::Unreachable);
        assert!(outcome.nodes() < 500, "{} nodes", outcome.nodes());
        assert_eq!(solve(&puzzle.to_builder().safe(false).build().unwrap()).status(), Status::Optimal);
    }
}

#[test]
fn each_limit_stops_each_engine() {
    let puzzle = pocket(30, 880);
    let cancelled = Arc::new(AtomicBool::new(true));
    for engine in [Engine::Auto, Engine::Bfs, Engine::Dfs] {
        let mut solver = Solver::with_engine(engine);
        for (limits, stop) in [
            (Limits::none().nodes(0), Stop::Nodes),
            (Limits::none().time(Duration::ZERO), Stop::Time),
            (Limits::none().memory(100_000), Stop::Memory),
            (Limits::none().cancel(Arc::clone(&cancelled)), Stop::Cancelled),
        ] {
            let outcome = solver.solve(&puzzle, &limits);
            assert_eq!(outcome.stop(), Some(stop), "{engine:?}");
            assert!(outcome.lower_bound().unwrap() <= 1762);
            assert_replays(&puzzle, &outcome, "a stopped solver");
            assert_eq!(solver.solve(&"..123\n..#@#".puzzle().unwrap(), &Limits::none()).moves(), Some(8));
        }
    }
}

#[test]
fn a_watcher_sees_bounds_and_can_cancel() {
    let flag = Arc::new(AtomicBool::new(false));
    let limits = Limits::none()
        .cancel(Arc::clone(&flag))
        .watch(move |progress| flag.store(progress.lower_bound >= 881, Ordering::Relaxed));
    let outcome = Solver::with_engine(Engine::Dfs).solve(&pocket(30, 880), &limits);
    assert_eq!((outcome.status(), outcome.stop()), (Status::Unknown, Some(Stop::Cancelled)));
}

#[test]
fn dfs_refuses_rules_under_which_it_need_not_end() {
    let puzzle: Puzzle = "21.@".puzzle().unwrap();
    for builder in [puzzle.to_builder().safe(true), puzzle.to_builder().health(5)] {
        let outcome = Solver::with_engine(Engine::Dfs).solve(&builder.build().unwrap(), &Limits::none());
        assert_eq!((outcome.status(), outcome.stop()), (Status::Unknown, Some(Stop::Unsupported)));
    }
}

#[test]
fn a_meal_that_fills_the_board_is_safe() {
    let builder = "321@".puzzle().unwrap().to_builder().safe(true);
    for engine in [Engine::Auto, Engine::Bfs] {
        let solve = |builder: &PuzzleBuilder| {
            Solver::with_engine(engine).solve(&builder.clone().build().unwrap(), &Limits::none())
        };
        assert_eq!((solve(&builder).moves(), solve(&builder).escape()), (Some(1), None));
        // There the tail moves on and doubles, so a cell is left, unless the tail blocks.
        assert_eq!(solve(&builder.clone().battlesnake(true)).status(), Status::Unreachable);
        assert_eq!(solve(&builder.clone().battlesnake(true).tail(Tail::Block)).moves(), Some(1));
    }
}
