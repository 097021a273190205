//! Limits hold however large the puzzle, and a solve that stops keeps what it has proven.
//!
//! The clock is read whenever the cancel callback is called, so counting calls stands in for timing.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::boards::Boards;
use super::{assert_sound, reference, scaled};
use crate::request::{Options, Request, Session, SolverPool};
use crate::solve::tuning::TICKS_PER_POLL;
use crate::{Direction, Engine, Limits, Map, Outcome, Puzzle, Solver, Stop};

const SIDE: usize = 300;
const SEGMENTS: usize = SIDE * SIDE * 9 / 10 - SIDE / 2;

/// A snake that winds over most of the board, with the apple under its middle.
fn long_snake() -> Puzzle {
    let cell = |at: usize| (at / SIDE, if (at / SIDE).is_multiple_of(2) { at % SIDE } else { SIDE - 1 - at % SIDE });
    let builder = Puzzle::builder(Map::empty(SIDE, SIDE).unwrap()).snake((0..SEGMENTS).rev().map(cell));
    builder.apples([cell(SEGMENTS / 2)]).build().unwrap()
}

/// Limits that cancel from the poll after `allowed`, and the count of polls.
fn cancel_after(allowed: u64) -> (Limits, Arc<AtomicU64>) {
    let polls = Arc::new(AtomicU64::new(0));
    let counter = Arc::clone(&polls);
    (Limits::none().cancel_when(move || counter.fetch_add(1, Relaxed) >= allowed), polls)
}

#[test]
fn a_pass_over_a_long_snake_is_polled_throughout() {
    let puzzle = long_snake();
    for &engine in Engine::ALL {
        let (limits, polls) = cancel_after(u64::MAX);
        let _ = Solver::with_engine(engine).escape(&puzzle, &limits.nodes(0));
        assert!(polls.load(Relaxed) >= SEGMENTS as u64 / TICKS_PER_POLL, "{engine:?} polled {polls:?} times");
    }
}

#[test]
fn each_solve_of_a_call_ends_at_its_first_poll_after_a_stop() {
    let puzzle = long_snake();
    for (&engine, allowed) in Engine::ALL.iter().flat_map(|engine| [(engine, 0), (engine, 60)]) {
        let (limits, polls) = cancel_after(allowed);
        let outcomes = Solver::with_engine(engine).first_moves(&puzzle, &limits);
        assert!(outcomes.iter().all(|(_, outcome)| outcome.stop() == Some(Stop::Cancelled)));
        assert_eq!(polls.load(Relaxed), allowed + outcomes.len() as u64);

        let (limits, polls) = cancel_after(allowed);
        let mut session = Session::new(Options::new().engine(engine).limits(limits));
        assert!(session.solve(Request::new(&puzzle).wants_move(true)).unwrap().next_move().is_some());
        assert_eq!(polls.load(Relaxed), allowed + 2, "one for the route, and one before seeking a long life");
    }
}

#[test]
fn the_move_of_last_resort_copies_nothing() {
    let (puzzle, mut solver, limits) = (long_snake(), Solver::new(), Limits::none().memory(0));
    let used = allocation_counter::measure(|| assert!(solver.next_move(&puzzle, &Outcome::UNKNOWN, &limits).is_some()));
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
        let next = solver.next_move(&puzzle, &Outcome::UNKNOWN, &Limits::none().memory(0));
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
                let outcome = Solver::with_engine(engine).solve(&puzzle, &Limits::none().memory(bytes).nodes(1000));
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
    let bound_after = |polls: u64| {
        let pool = SolverPool::new(Options::new().engine(Engine::Bfs).limits(cancel_after(polls).0.memory(1 << 20)));
        pool.resize(16);
        pool.worker().solve(Request::new(&puzzle)).unwrap().outcome().lower_bound()
    };
    let bounds: Vec<_> = (0..60).map(bound_after).collect();
    assert!(bounds.is_sorted(), "{bounds:?}");
}
