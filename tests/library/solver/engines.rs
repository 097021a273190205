//! Random boards under each rule.

use super::boards::Boards;
use super::{WHOLE_VARIANTS, assert_sound, reference, scaled, solve_in, variant, variants};
use snakepath::{Direction, Engine, Limits, Outcome, Puzzle, Solver, Status, Stop};
use snakepath_core::solve::Technique;

/// A variant may leave open one board in this many, and a few more. One that gives up proves nothing by passing.
const BOARDS_PER_OPEN: u64 = 100;
const FEW: u64 = 10;
/// A technique must matter on one of this many boards.
const MOST_DRAWS: usize = 10_000;

/// A solve that takes more ticks than this has gone past the first bound and route.
const SEARCH_TICKS: u64 = 400;

/// How many boards reached each deep case.
#[derive(Debug, Default)]
pub(super) struct Depth {
    pub(super) boards: u64,
    pub(super) unreachable: u64,
    revisit_a_cell: u64,
    pub(super) searched: u64,
}

pub(super) fn hold_against_bfs(count: u64, board: impl FnMut() -> Puzzle) -> Depth {
    hold_variants(variants(), count, board)
}

pub(super) fn hold_variants(
    mut solvers: Vec<(String, Solver)>,
    count: u64,
    mut board: impl FnMut() -> Puzzle,
) -> Depth {
    let mut depth = Depth::default();
    let mut decided = vec![0; solvers.len()];
    let mut dfs = Solver::with_engine(Engine::Dfs);
    for _ in 0..scaled(count) {
        let puzzle = board();
        let Some(truth) = reference(&puzzle) else { continue };
        for (position, (name, solver)) in solvers.iter_mut().enumerate() {
            let (outcome, ticks) = solve_in(if position < WHOLE_VARIANTS { 1 << 30 } else { 1 << 21 }, solver, &puzzle);
            assert_sound(&puzzle, &outcome, &truth, name);
            assert!(outcome.is_decided() || position >= WHOLE_VARIANTS, "{name} leaves {puzzle:?} open");
            decided[position] += u64::from(outcome.is_decided());
            depth.searched += u64::from(position == 1 && ticks > SEARCH_TICKS);
            // A bound that is too high may be hidden by the route that the search goes on to find.
            for cut in [ticks / 2, ticks * 7 / 8].into_iter().filter(|_| ticks > SEARCH_TICKS / 4) {
                assert_sound(&puzzle, &solve_in(cut, solver, &puzzle).0, &truth, name);
            }
        }
        let by_dfs = dfs.solve(&puzzle, &Limits::none().nodes(200));
        assert_sound(&puzzle, &by_dfs, &truth, "dfs");
        assert_eq!(by_dfs.stop() != Some(Stop::Unsupported), crate::dfs_takes(&puzzle), "dfs on {puzzle:?}");
        depth.boards += 1;
        depth.unreachable += u64::from(truth.status() == Status::Unreachable);
        depth.revisit_a_cell += u64::from(revisits(&puzzle, &truth));
    }
    assert!(depth.boards > scaled(count) * 9 / 10, "bfs gave up too often: {depth:?}");
    for ((name, _), decided) in solvers.iter().zip(decided) {
        assert!(
            decided + depth.boards / BOARDS_PER_OPEN + FEW >= depth.boards,
            "{name} decides {decided} of {}",
            depth.boards
        );
    }
    depth
}

/// The same for the boards on which a technique changes the search or its bound, when those in `off` are off.
pub(super) fn hold_where_it_matters(
    technique: Technique,
    off: &[Technique],
    count: u64,
    mut board: impl FnMut() -> Puzzle,
) -> Depth {
    let mut solvers = [Solver::without(off), Solver::without(&[off, &[technique]].concat())];
    let mut matters = |puzzle: &Puzzle| {
        let [with, without] = solvers.each_mut().map(|solver| solve_in(1 << 15, solver, puzzle));
        // A technique that is only tried changes the work too, so it must save some.
        (with.0.lower_bound(), with.0.moves()) != (without.0.lower_bound(), without.0.moves())
            || with.1 + with.1 / 8 < without.1
    };
    let mut drawn = || std::iter::repeat_with(&mut board).take(MOST_DRAWS).find(&mut matters);
    let held = variants().into_iter().chain([variant(off)]).collect();
    let depth = hold_variants(held, count, || drawn().unwrap_or_else(|| panic!("{technique:?} never matters")));
    println!("{technique:?}: {depth:?}");
    depth
}

fn revisits(puzzle: &Puzzle, outcome: &Outcome) -> bool {
    let moves = outcome.route().into_iter().flat_map(|route| route.iter().copied());
    let mut cells: Vec<_> = puzzle.graph().walk(puzzle.view().head(), moves).collect();
    cells.sort_unstable();
    cells.windows(2).any(|pair| pair[0] == pair[1])
}

pub(super) fn assert_deep(depth: &Depth) {
    let least = depth.boards / 100;
    assert!(
        depth.unreachable > least && depth.revisit_a_cell > least && depth.searched > least,
        "too shallow: {depth:?}"
    );
}

fn small(boards: &mut Boards) -> Puzzle {
    let builder = boards.small();
    boards.perhaps_timed(builder)
}

fn safe(puzzle: &Puzzle) -> Puzzle {
    puzzle.to_builder().safe(true).build().unwrap()
}

#[test]
fn small_boards() {
    let mut boards = Boards::new(1);
    assert_deep(&hold_against_bfs(12_000, || small(&mut boards)));
}

#[test]
fn every_shape_of_bitboard() {
    let mut boards = Boards::new(2);
    let depth = hold_against_bfs(1500, || {
        let builder = boards.wide();
        boards.perhaps_timed(builder)
    });
    assert_deep(&depth);
}

#[test]
fn pockets() {
    let mut boards = Boards::new(3);
    assert_deep(&hold_against_bfs(600, || boards.pocket().build().unwrap()));
}

#[test]
fn health() {
    let mut boards = Boards::new(4);
    let depth = hold_against_bfs(8000, || {
        let puzzle = small(&mut boards);
        boards.hungry(&puzzle)
    });
    assert_deep(&depth);
}

#[test]
fn safety() {
    let mut boards = Boards::new(5);
    assert_deep(&hold_against_bfs(5000, || safe(&small(&mut boards))));
}

#[test]
fn safety_with_health() {
    let mut boards = Boards::new(6);
    let depth = hold_against_bfs(3000, || {
        let puzzle = small(&mut boards);
        safe(&boards.hungry(&puzzle))
    });
    assert!(depth.searched > depth.boards / 100, "too shallow: {depth:?}");
}

/// Hunger does not count against an escape, and hazards round the apple do.
#[test]
fn safety_on_the_last_of_the_health() {
    let mut boards = Boards::new(9);
    let depth = hold_against_bfs(2000, || {
        loop {
            let puzzle = safe(&boards.crowded());
            let Some(moves @ 3..) = reference(&puzzle).and_then(|outcome| outcome.moves()) else { continue };
            let beside = |apple| Direction::ALL.map(|step| puzzle.map().beside(apple, step, puzzle.wrap()));
            let hazards = puzzle.apples().flat_map(beside).flatten().skip(1 + moves % 3).map(|cell| (cell, 100));
            let builder = puzzle.to_builder();
            return if boards.coin() { builder.health(moves as u32) } else { builder.health(100).damage(hazards) }
                .build()
                .unwrap();
        }
    });
    assert!(depth.searched > depth.boards / 100, "too shallow: {depth:?}");
}

#[test]
fn escapes() {
    let (mut boards, mut solvers, mut trapped) = (Boards::new(7), variants(), 0);
    for round in 0..scaled(4000) {
        let puzzle = if round % 10 == 0 { boards.pocket().build().unwrap() } else { small(&mut boards) };
        let puzzle = if round % 3 == 0 { boards.starving(&puzzle) } else { puzzle };
        let Ok(truth) = Solver::with_engine(Engine::Bfs).escape(&puzzle, &Limits::none().nodes(5000)) else {
            continue;
        };
        trapped += u64::from(truth.is_none());
        let found = solvers.iter_mut().map(|(_, solver)| solver.escape(&puzzle, &Limits::none()).unwrap());
        for escape in found.chain([truth.clone()]) {
            assert_eq!(
                escape.map(|escape| puzzle.replay_escape(&[], &escape)),
                truth.as_ref().map(|_| Ok(())),
                "{puzzle:?}"
            );
        }
    }
    assert!(trapped > scaled(400));
}

#[test]
fn the_best_first_move_is_the_answer() {
    let (mut boards, mut solver) = (Boards::new(8), Solver::new());
    for round in 0..scaled(6000) {
        let puzzle = small(&mut boards);
        let puzzle = if round % 2 == 0 { boards.hungry(&puzzle) } else { puzzle };
        let puzzle = if round % 3 == 0 { safe(&puzzle) } else { puzzle };
        let Some(truth) = reference(&puzzle) else { continue };
        let outcomes = solver.first_moves(&puzzle, &Limits::none());
        assert_eq!(outcomes.iter().filter_map(|(_, outcome)| outcome.moves()).min(), truth.moves(), "{puzzle:?}");
        assert_eq!(outcomes.len(), Direction::ALL.into_iter().filter(|&step| puzzle.after(step).is_ok()).count());
        for (first, outcome) in outcomes {
            super::assert_replays(&puzzle, &outcome, "first_moves");
            assert!(outcome.route().is_none_or(|route| route[0] == first));
        }
    }
}

/// Hazards that kill only in numbers, so that it matters which way the stem goes, and how soon.
#[test]
fn safety_among_hazards() {
    let mut boards = Boards::new(10);
    let mut hazards_decide = 0;
    hold_against_bfs(2500, || {
        let puzzle = boards.crowded();
        let puzzle = safe(&boards.hazardous(&puzzle));
        let answer = |puzzle: &Puzzle| reference(puzzle).map(|outcome| outcome.moves());
        let only_the_route_fails = answer(&puzzle.to_builder().safe(false).build().unwrap()) == Some(None);
        hazards_decide += u64::from(
            !only_the_route_fails && answer(&puzzle) != answer(&puzzle.to_builder().damage([]).build().unwrap()),
        );
        puzzle
    });
    assert!(hazards_decide > scaled(250), "{hazards_decide}");
}

#[test]
fn a_snake_waits_for_a_deadly_cell_to_fade() {
    let boards = [
        (r#""grid":[".....","...##"],"snake":[[0,1]],"apples":[[0,4]],"opens":[[0,2,5]],"damage":[[0,3,112]]"#, 17),
        (
            r#""grid":["..","..",".#","..",".."],"snake":[[3,0],[2,0]],"apples":[[0,1]],"tail":"block","damage":[[1,0,99],[2,0,122]]"#,
            28,
        ),
    ];
    for (fields, moves) in boards {
        let puzzle = snakepath::format::parse(format!(r#"{{{fields},"fade":1,"battlesnake":true}}"#)).unwrap();
        assert_eq!(snakepath::solve(&puzzle).moves(), Some(moves));
    }
    let mut boards = Boards::new(12);
    hold_against_bfs(1500, || {
        let builder = boards.small();
        let puzzle = boards.perhaps_timed(builder);
        let damage: Vec<_> =
            boards.cells(&puzzle, 6).into_iter().map(|cell| (cell, boards.one_of(&[99, 104, 125]))).collect();
        puzzle.to_builder().damage(damage).fade(1).battlesnake(true).build().unwrap()
    });
}

#[test]
fn hazards_that_fade() {
    let mut boards = Boards::new(11);
    let depth = hold_against_bfs(2500, || {
        let puzzle = small(&mut boards);
        let fade = if boards.coin() { 1 } else { 14 };
        boards.hazardous(&puzzle).to_builder().fade(fade).safe(boards.coin()).build().unwrap()
    });
    assert_deep(&depth);
}
