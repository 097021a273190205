//! `auto` against A* with the body as walls, each from a board that is already built.

use snakepath::{Cell, Limits, Map, Puzzle, Solver};

use crate::astar::Grid;
use crate::common::{Case, load, table_head, time};
use crate::timing::{Times, once, race};

pub(crate) const MAPS: [&str; 5] =
    ["map-Berlin_1_256", "map-maze-128-128-1", "map-maze512-32-9", "map-random-64-64-20", "map-room-64-64-8"];
const COLUMNS: [&str; 8] =
    ["Set", "auto, median", "A*, median", "Ratio", "auto, total", "A*, total", "Ratio", "A* is wrong on"];

fn print_row(label: &str, [auto, rival]: &[Times; 2], wrong: &str) {
    let pair =
        |of: fn(&Times) -> f64| format!("{} | {} | {:.2}×", time(of(auto)), time(of(rival)), of(rival) / of(auto));
    println!("| {label} | {} | {} | {wrong} |", pair(Times::median), pair(Times::total));
}

/// Checks the answers, then times both from built boards. Returns `auto`'s times.
fn compare(label: &str, cases: &[Case], rounds: usize) -> Times {
    let (mut solver, limits) = (Solver::new(), Limits::none());
    let grid = |puzzle: &Puzzle| Grid::of(puzzle, puzzle.snake().chain(puzzle.opens().map(|(cell, _)| cell)));
    let grids: Vec<(Grid, Cell)> = cases.iter().map(|case| (grid(&case.puzzle), case.puzzle.head())).collect();
    let mut wrong = 0;
    for (case, (grid, head)) in cases.iter().zip(&grids) {
        let outcome = solver.solve(&case.puzzle, &limits);
        case.check(&outcome);
        wrong += usize::from(grid.route(*head).map(|(_, moves)| moves as usize) != outcome.moves());
    }
    let auto = &mut |board: usize| once(|| solver.solve(&cases[board].puzzle, &limits));
    let times = race(cases.len(), rounds, [auto, &mut |board| once(|| grids[board].0.route(grids[board].1))]);
    print_row(label, &times, &format!("{wrong} of {}", cases.len()));
    let [auto, _] = times;
    auto
}

pub(crate) fn small_boards() {
    table_head("Small boards", &COLUMNS);
    for (name, cases) in ["judge", "game", "duels"].into_iter().filter_map(|name| Some((name, load(name)?))) {
        compare(&format!("`{name}`"), &cases, 51);
        if name == "duels" {
            let safe = |case: &Case| Case {
                puzzle: case.puzzle.to_builder().safe(true).build().unwrap(),
                known: (case.known.0, usize::MAX),
            };
            let times = compare("`duels`, safe", &cases.iter().map(safe).collect::<Vec<_>>(), 5);
            let slow = times.each().iter().filter(|&&seconds| seconds > 0.01).count();
            println!(
                "\nWith `safe`, {slow} of {} take over 10 ms; the slowest takes {}.",
                cases.len(),
                time(times.each()[cases.len() - 1])
            );
        }
    }
}

pub(crate) fn maps() {
    table_head("The maps' reachable boards", &COLUMNS);
    for (name, mut cases) in MAPS.into_iter().filter_map(|name| Some((name, load(name)?))) {
        cases.retain(|case| case.known.1 != usize::MAX);
        compare(&format!("`{name}`"), &cases, 21);
    }
}

/// The same queries, at places spread over a small map and a large one.
pub(crate) fn short_query() {
    let queries = |side: usize| {
        let map = Map::from_fn(side, side, |(row, column)| row % 4 != 2 || column % 4 != 2).unwrap();
        let query = |number: usize| {
            let [row, column] = [61, 97].map(|prime| 4 * (number * prime % (side / 4 - 5)));
            let snake = (0..8).rev().map(|along| (row, column + along));
            Puzzle::builder(map.clone()).snake(snake).apples([(row + 11, column + 16)]).build().unwrap()
        };
        (0..200).map(query).collect::<Vec<_>>()
    };
    let contender = |side: usize, places: usize| {
        let (puzzles, mut solver, limits) = (queries(side), Solver::new(), Limits::none());
        assert!(puzzles.iter().all(|puzzle| solver.solve(puzzle, &limits).moves() == Some(20)));
        move |board: usize| once(|| solver.solve(&puzzles[board % places], &limits))
    };
    table_head("A query of 20 moves", &["Where", "64 × 64", "4096 × 4096", "Ratio"]);
    for (label, places) in [("one place", 1), ("200 places in turn", 200)] {
        let [small, large] =
            race(200, 51, [&mut contender(64, places), &mut contender(4096, places)]).map(|times| times.median());
        println!("| {label} | {} | {} | {:.2}× |", time(small), time(large), large / small);
    }
}
