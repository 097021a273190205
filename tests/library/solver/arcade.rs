//! The rules `growth` and `no_reverse`.

use snakepath::{Direction, Fault, Goal, Limits, Pieces, Position, Puzzle, Solver, format};

use super::boards::Boards;
use super::engines::{assert_deep, hold_variants};
use super::{reference, scaled, variants};

/// A board under either rule, with any goal and any other rules.
pub(super) fn board(boards: &mut Boards) -> Puzzle {
    let builder = if boards.coin() { boards.coiled() } else { boards.crowded().to_builder() };
    let mut puzzle = boards.perhaps_timed(builder);
    if boards.coin() && boards.coin() {
        puzzle = if boards.coin() { boards.hazardous(&puzzle) } else { boards.starving(&puzzle) };
    }
    let goal = boards.one_of(&[Goal::Nearest, Goal::Nearest, Goal::Target, Goal::All, Goal::InOrder]);
    let puzzle = boards.with_goal(&puzzle, goal).to_builder().safe(boards.coin()).build().unwrap();
    boards.arcade(&puzzle)
}

#[test]
fn known_answers() {
    let moves = |fields: &str| {
        let text = format!(r#"{{"grid":["...","..."],"apples":[[0,0]],{fields}}}"#);
        snakepath::solve(&format::parse(text).unwrap()).moves()
    };
    assert_eq!(moves(r#""snake":[[0,1]],"last_move":"right""#), Some(1));
    assert_eq!(moves(r#""snake":[[0,1]],"last_move":"right","no_reverse":true"#), Some(3));
    assert_eq!(moves(r#""snake":[[0,1],[0,0]],"no_reverse":true"#), Some(3));
    assert_eq!(moves(r#""snake":[[0,1]],"safe":true,"growth":5"#), Some(1));
    assert_eq!(moves(r#""snake":[[0,1]],"safe":true,"growth":6"#), None);

    let puzzle =
        format::parse(r#"{"grid":["...."],"snake":[[0,1]],"apples":[[0,2]],"growth":3,"no_reverse":true}"#).unwrap();
    assert!(puzzle.after(Direction::Right).unwrap().snake().eq([(0, 2), (0, 1), (0, 1), (0, 1)]));
    assert_eq!(puzzle.after_moves(&[Direction::Left, Direction::Right]).unwrap_err().fault(), Fault::Reverses);
}

#[test]
fn every_goal_and_rule() {
    let mut boards = Boards::new(60);
    // With meals on the way, only merging lets a search end here, as the sweeps and the learners stand aside.
    let solvers = variants().into_iter().filter(|(name, _)| !name.contains("Merge")).collect();
    assert_deep(&hold_variants(solvers, 2400, || board(&mut boards)));
}

#[test]
fn short_snakes_on_every_shape_of_bitboard() {
    let (mut boards, mut solver) = (Boards::new(61), Solver::new());
    for _ in 0..scaled(9000) {
        let builder = if boards.coin() { boards.wide() } else { boards.small() };
        let puzzle = boards.perhaps_timed(builder);
        let puzzle = boards.arcade(&puzzle);
        let Some(truth) = reference(&puzzle) else { continue };
        let (snake, apples, opens): (Vec<_>, Vec<_>, Vec<_>) =
            (puzzle.snake().collect(), puzzle.apples().collect(), puzzle.opens().collect());
        let pieces = Pieces::new(&snake).apples(&apples).opens(&opens).last_move(puzzle.last_move());
        for outcome in
            [solver.solve(&puzzle, &Limits::none()), solver.solve_pieces(&puzzle, pieces, &Limits::none()).unwrap()]
        {
            super::assert_sound(&puzzle, &outcome, &truth, "auto");
        }
        let firsts = solver.first_moves(&puzzle, &Limits::none());
        assert_eq!(firsts.iter().filter_map(|(_, outcome)| outcome.moves()).min(), truth.moves(), "{puzzle:?}");
    }
}

#[test]
fn a_position_a_turn_and_json_agree_with_replay() {
    let mut boards = Boards::new(62);
    for _ in 0..scaled(6000) {
        let puzzle = board(&mut boards);
        let mut position = Position::new(&puzzle);
        let mut line = vec![position.to_puzzle()];
        for _ in 0..12 {
            let (now, step) = (&line[line.len() - 1], boards.one_of(&Direction::ALL));
            assert_eq!(&format::parse(now.to_json()).unwrap(), now);
            let after = now.after(step);
            assert_eq!(position.make_move(step).is_ok(), after.is_ok(), "{step} on {now:?}");
            if now.goal() == Goal::Nearest {
                let mut turn = Position::new(now);
                let lives = turn.make_turn(&[step]).unwrap().is_none();
                assert_eq!(lives.then(|| turn.to_puzzle()), after.clone().ok(), "{step} on {now:?}");
            }
            line.extend(after);
        }
        let mut position = position.clone();
        while let Some(expected) = line.pop() {
            assert_eq!(position.to_puzzle(), expected);
            position.take_back();
        }
    }
}
