//! The checker accepts the proofs of what `auto` claims, and none of a false claim.

mod by_hand;
mod forged;

use snakepath::certify::{Uncertified, certify, prove_by_sides, read, verify};
use snakepath::{Goal, Limits, Puzzle, Solver};
use snakepath_checker::check_bound;

use super::boards::Boards;
use super::{reference, scaled};

/// A small board, with any goal and any mix of rules.
fn board(boards: &mut Boards) -> Puzzle {
    let builder = match boards.one_of(&[0, 1, 2, 3]) {
        0 => boards.cramped(),
        1 => boards.coiled(),
        2 => boards.small(),
        _ => boards.crowded().to_builder(),
    };
    let puzzle = boards.perhaps_timed(builder);
    let puzzle = match boards.one_of(&[0, 1, 2, 3, 4, 5, 6, 7]) {
        0 => boards.starving(&puzzle),
        1 => boards.hazardous(&puzzle),
        2 => boards.hazardous(&puzzle).to_builder().fade(boards.one_of(&[1, 3])).build().unwrap(),
        3 => boards.grazing(),
        _ => puzzle,
    };
    let goal = boards.one_of(&[Goal::Nearest, Goal::Nearest, Goal::Target, Goal::All, Goal::InOrder]);
    let puzzle =
        boards.with_goal(&puzzle, goal).to_builder().safe(boards.one_of(&[false, false, true])).build().unwrap();
    if boards.coin() && boards.coin() { boards.arcade(&puzzle) } else { puzzle }
}

/// A safe board whose answer is less than the snake is long, as the rule `sides` needs. On half of them, the shortest route is fatal.
fn short_route(boards: &mut Boards) -> Puzzle {
    let is_fatal = boards.coin();
    let mut tries = std::iter::repeat_with(|| {
        let builder = if boards.coin() { boards.coiled() } else { boards.small() };
        let puzzle = boards.perhaps_timed(builder);
        if boards.below(4) == 0 { boards.arcade(&puzzle) } else { puzzle }
    });
    let moves = |puzzle: &Puzzle| Solver::new().solve(puzzle, &Limits::none().nodes(100)).moves();
    let safe = |puzzle: Puzzle| {
        let (fewest, safe) = (moves(&puzzle)?, puzzle.to_builder().safe(true).build().ok()?);
        moves(&safe).filter(|&moves| moves < safe.snake().len() && (moves > fewest || !is_fatal)).and(Some(safe))
    };
    tries.find_map(safe).unwrap()
}

/// Certifies what `auto` decides, and gives how many boards that is, and for how many a proof is found.
fn certified(puzzles: impl Iterator<Item = Puzzle>, nodes: u64) -> (usize, usize) {
    let (mut solver, limits, mut decided, mut proven) = (Solver::new(), Limits::none().nodes(nodes), 0, 0);
    for puzzle in puzzles {
        let outcome = solver.solve(&puzzle, &limits);
        decided += usize::from(outcome.is_decided());
        match certify(&puzzle, &outcome, &limits) {
            Ok(certificate) => {
                assert_eq!(verify(&puzzle, &certificate), Ok(outcome.moves()));
                proven += 1;
            }
            Err(Uncertified::Undecided | Uncertified::Stopped(_)) => {}
            Err(error) => panic!("{error}: {outcome} on {}", puzzle.to_json()),
        }
    }
    (decided, proven)
}

#[test]
fn every_goal_and_rule() {
    let mut boards = Boards::new(70);
    let (decided, proven) = certified((0..scaled(9000)).map(|_| board(&mut boards)), 5000);
    assert!(proven * 100 >= decided * 99, "{proven} of {decided}");
}

#[test]
fn every_short_route_by_the_rule_sides() {
    let (mut boards, count, mut proven) = (Boards::new(76), scaled(1500), 0);
    for puzzle in (0..count).map(|_| short_route(&mut boards)) {
        let moves = snakepath::solve(&puzzle).moves();
        if let Ok(lemmas) = prove_by_sides(&puzzle, moves, &Limits::none().nodes(5000)) {
            let lemmas: Vec<_> = serde_json::from_str(&lemmas).unwrap();
            assert_eq!(check_bound(&read(&puzzle).unwrap(), &lemmas, moves), Ok(()), "{}", puzzle.to_json());
            proven += 1;
        }
    }
    assert!(proven * 10 >= count * 8, "{proven} of {count}");
}

/// Long snakes whose routes are far too many to list.
#[test]
fn boards_that_only_the_rule_sides_proves() {
    let lines: Vec<_> = include_str!("../../../../benches/corpus/cliff-safe.jsonl").lines().collect();
    let puzzles = [2, 4, 7, 20, 25, 33].map(|line| snakepath::format::parse(lines[line - 1]).unwrap());
    assert_eq!(certified(puzzles.into_iter(), 100_000), (6, 6));
}

#[test]
fn boards_too_large_for_bfs() {
    let mut boards = Boards::new(71);
    let large = || {
        let [rows, columns] = [(); 2].map(|()| boards.one_of(&[9, 12, 16, 24]));
        let builder = boards.scattered(rows, columns, 80);
        let puzzle = boards.perhaps_timed(builder);
        // The apple is where the body is in the way.
        puzzle.to_builder().apples(puzzle.snake().skip(1).take(puzzle.snake().len() / 3).next_back()).build().ok()
    };
    let is_too_large = |puzzle: &Puzzle| reference(puzzle).is_none();
    let puzzles = std::iter::repeat_with(large).flatten().filter(is_too_large).take(scaled(60) as usize);
    let (decided, proven) = certified(puzzles, 20_000);
    assert!(decided as u64 > scaled(50) && proven * 10 >= decided * 9, "{proven} of {decided}");
}

/// Each line has a board, its answer, and a certificate of format 1.
#[test]
fn stored_certificates_still_check() {
    for line in include_str!("version-1.jsonl").lines() {
        let [board, moves, certificate]: [serde_json::Value; 3] = serde_json::from_str(line).unwrap();
        let puzzle = snakepath::format::parse(board.to_string()).unwrap();
        assert_eq!(
            verify(&puzzle, &certificate.to_string()),
            Ok(moves.as_u64().map(|moves| moves as usize)),
            "{board}"
        );
    }
}
