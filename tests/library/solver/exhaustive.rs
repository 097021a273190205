//! Every small board: each shape, each snake, each place for the apple and each set of walls.

use super::Technique;
use snakepath::{Cell, Direction, Engine, Limits, Map, Puzzle, Solver, Tail};

/// Calls `visit` with each snake that starts as `snake` does and keeps off the walls.
fn each_snake(map: &Map, wrap: bool, snake: &mut Vec<Cell>, visit: &mut impl FnMut(&[Cell])) {
    visit(snake);
    let mut ways: Vec<Cell> =
        Direction::ALL.into_iter().filter_map(|step| map.beside(snake[snake.len() - 1], step, wrap)).collect();
    ways.sort_unstable();
    ways.dedup();
    for next in ways {
        if map.is_free(next) && !snake.contains(&next) {
            snake.push(next);
            each_snake(map, wrap, snake, visit);
            snake.pop();
        }
    }
}

/// Returns the number of boards.
fn check_all(most_cells: usize, tail: Tail, wrap: bool, safe: bool) -> u64 {
    let mut bfs = Solver::with_engine(Engine::Bfs);
    // With no first round, lassos would use a whole round's effort on each board that has no route.
    let off = [Technique::Kernel, Technique::FirstRound, Technique::Lassos];
    let mut others = vec![Solver::new(), Solver::without(&off)];
    others.extend((!safe).then(|| Solver::with_engine(Engine::Dfs)));
    let (mut boards, limits) = (0, Limits::none());
    let shapes = (1..=most_cells).flat_map(|rows| (1..=most_cells / rows).map(move |columns| (rows, columns)));
    for (rows, columns, walls) in
        shapes.flat_map(|(rows, columns)| (0..1 << (rows * columns)).map(move |walls| (rows, columns, walls)))
    {
        let map = Map::from_fn(rows, columns, |(row, column)| walls >> (row * columns + column) & 1 == 0).unwrap();
        let free: Vec<Cell> = map.cells().filter(|&cell| map.is_free(cell)).collect();
        let mut check = |snake: &[Cell]| {
            for &apple in free.iter().filter(|apple| !snake.contains(apple)) {
                let builder = Puzzle::builder(map.clone()).snake(snake.iter().copied()).apples([apple]);
                let puzzle = builder.tail(tail).wrap(wrap).safe(safe).build().unwrap();
                let truth = bfs.solve(&puzzle, &limits).moves();
                for solver in &mut others {
                    let outcome = solver.solve(&puzzle, &limits);
                    assert_eq!((outcome.is_decided(), outcome.moves()), (true, truth), "{solver:?} on {puzzle:?}");
                }
                boards += 1;
            }
        };
        for &head in &free {
            each_snake(&map, wrap, &mut vec![head], &mut check);
        }
    }
    boards
}

/// Boards have up to 11 cells, or 7 if they wrap or are safe. At a larger scale they have 12 and 9.
fn one_more() -> usize {
    usize::from(super::scale() > 1)
}

#[test]
fn following_the_tail() {
    assert!(check_all(11 + one_more(), Tail::Follow, false, false) > 400_000);
}

#[test]
fn blocked_by_the_tail() {
    assert!(check_all(11 + one_more(), Tail::Block, false, false) > 400_000);
}

#[test]
fn wrapped_or_safe() {
    for tail in [Tail::Follow, Tail::Block] {
        for (wrap, safe) in [(true, false), (false, true), (true, true)] {
            assert!(check_all(7 + 2 * one_more(), tail, wrap, safe) > [5000, 30_000][one_more()]);
        }
    }
}
