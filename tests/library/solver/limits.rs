//! Limits hold however large the puzzle, and a solve that stops keeps what it has proven.
//!
//! The clock is read as work is paid for, so counting ticks stands in for timing.

use super::boards::Boards;
use super::{assert_sound, reference, scaled, within};
use snakepath::front_end::SolverPool;
use snakepath::request::{Options, Request};
use snakepath_core::solve::Budget;

use snakepath::{Direction, Engine, Limits, Map, Outcome, Puzzle, Solver, Stop};

const SIDE: usize = 300;
const SEGMENTS: usize = SIDE * SIDE * 9 / 10 - SIDE / 2;

/// A snake that winds over most of the board, with the apple under its middle.
fn long_snake() -> Puzzle {
    let cell = |at: usize| (at / SIDE, if (at / SIDE).is_multiple_of(2) { at % SIDE } else { SIDE - 1 - at % SIDE });
    let builder = Puzzle::builder(Map::empty(SIDE, SIDE).unwrap()).snake((0..SEGMENTS).rev().map(cell));
    builder.apples([cell(SEGMENTS / 2)]).build().unwrap()
}

#[test]
fn a_pass_over_a_long_snake_is_paid_for() {
    let puzzle = long_snake();
    for &engine in Engine::ALL {
        let escape = |budget: &mut Budget| Solver::with_engine(engine).escape_within(&puzzle.view(), budget);
        assert_eq!(within(SEGMENTS as u64 / 2, escape).0, Err(Stop::Nodes), "{engine:?}");
    }
}

#[test]
fn the_solves_of_one_call_share_its_budget() {
    let puzzle = long_snake();
    for (&engine, allowed) in Engine::ALL.iter().flat_map(|engine| [(engine, 0), (engine, SEGMENTS as u64)]) {
        let first_moves = |budget: &mut Budget| Solver::with_engine(engine).first_moves_within(&puzzle.view(), budget);
        let (outcomes, spent) = within(allowed, first_moves);
        assert!(outcomes.iter().all(|(_, outcome)| outcome.stop() == Some(Stop::Nodes)), "{engine:?}");
        assert!(spent <= allowed + 3 * SEGMENTS as u64, "{engine:?} spent {spent} of {allowed}");
    }
}

#[test]
fn the_move_of_last_resort_copies_nothing() {
    let (puzzle, mut solver, limits) = (long_snake(), Solver::new(), Limits::none().memory(0));
    let used = allocation_counter::measure(|| {
        assert!(solver.next_move(&puzzle, &Outcome::unknown(0, Stop::Memory), &limits).is_some());
    });
    assert!(used.bytes_total < SEGMENTS as u64, "{used:?}");
}

#[test]
fn the_move_of_last_resort_is_legal() {
    let (mut boards, mut solver) = (Boards::new(30), Solver::new());
    for _ in 0..scaled(3000) {
        let builder = boards.small();
        let puzzle = boards.perhaps_timed(builder);
        let puzzle = if boards.coin() { boards.hungry(&puzzle) } else { puzzle };
        let legal: Vec<_> = Direction::ALL.into_iter().filter(|&step| puzzle.after(step).is_ok()).collect();
        let next = solver.next_move(&puzzle, &Outcome::unknown(0, Stop::Memory), &Limits::none().memory(0));
        assert!(next.map_or(legal.is_empty(), |step| legal.contains(&step)), "{next:?} on {puzzle:?}");
    }
}

#[test]
fn more_memory_never_proves_less() {
    let (mut boards, mut stopped_with_a_bound) = (Boards::new(31), 0);
    for _ in 0..scaled(200) {
        let puzzle = boards.small().safe(boards.coin()).build().unwrap();
        let Some(truth) = reference(&puzzle) else { continue };
        for &engine in Engine::ALL {
            let mut proven = 0;
            for bytes in [0, 1 << 9, 1 << 10, 1 << 11, 1 << 12, 1 << 13] {
                let outcome = Solver::with_engine(engine).solve(&puzzle, &Limits::none().memory(bytes).nodes(100));
                assert_sound(&puzzle, &outcome, &truth, engine.name());
                let lower = outcome.lower_bound().unwrap_or(usize::MAX);
                assert!(lower >= proven, "{engine:?} says {outcome} with {bytes} bytes on {puzzle:?}");
                proven = lower;
                stopped_with_a_bound += u64::from(outcome.stop() == Some(Stop::Memory) && lower > 1);
            }
        }
    }
    assert!(stopped_with_a_bound > scaled(50), "only {stopped_with_a_bound}");
}

/// A worker that outgrows its share starts again with all the memory, and may be stopped early on.
#[test]
fn a_second_try_keeps_the_bound_of_the_first() {
    let builder = Puzzle::builder(Map::empty(8, 8).unwrap()).snake((0..8).map(|column| (0, column)));
    let puzzle = builder.apples([(1, 1)]).opens([((1, 1), 100)]).build().unwrap();
    let bound_after = |nodes: u64| {
        let pool =
            SolverPool::new(Options::new().engine(Engine::Bfs).limits(Limits::none().nodes(4 * nodes).memory(1 << 20)));
        pool.resize(16);
        pool.worker().solve(Request::new(&puzzle)).unwrap().outcome().lower_bound()
    };
    let bounds: Vec<_> = (0..60).map(bound_after).collect();
    assert!(bounds.is_sorted(), "{bounds:?}");
}
