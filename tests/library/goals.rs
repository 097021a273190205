//! The goals `target`, `all` and `in-order`, on boards that are small enough to count by eye.

use crate::Text;
use snakepath::format::{Format, ReadOptions};
use snakepath::render::Picture;
use snakepath::{Engine, Fault, Goal, Limits, Pieces, Position, PuzzleBuilder, PuzzleError, Route, Solver};

fn drawn(rows: &str) -> PuzzleBuilder {
    ReadOptions::new().apples_optional(true).parse(rows).unwrap().puzzle().to_builder()
}

/// By `auto`, and the same by `bfs`.
fn moves(builder: PuzzleBuilder) -> Option<usize> {
    let puzzle = builder.build().unwrap();
    let [auto, bfs] =
        [Engine::Auto, Engine::Bfs].map(|engine| Solver::with_engine(engine).solve(&puzzle, &Limits::none()));
    assert!(auto.is_decided() && auto.moves() == bfs.moves(), "{auto} and {bfs}");
    auto.moves()
}

fn route(letters: &str) -> Route {
    letters.parse().unwrap()
}

#[test]
fn a_meal_on_the_way_holds_the_tail_back() {
    assert_eq!(moves(drawn("1.#\n23#\n#4#").targets([(1, 1)])), Some(2));
    assert_eq!(moves(drawn("1@#\n23#\n#4#").targets([(1, 1)])), None);
    assert_eq!(moves(drawn("1@.\n23.\n#4#").targets([(1, 1)])), Some(4));
}

#[test]
fn a_goal_that_is_met_takes_no_move() {
    assert_eq!(moves(drawn("21.@").targets([(0, 3), (0, 1)])), Some(0));
    assert_eq!(moves(drawn("21..").goal(Goal::All)), Some(0));
    assert_eq!(moves(drawn("21..").goal(Goal::InOrder)), Some(0));
    assert_eq!(moves(drawn("21..").goal(Goal::All).tail(snakepath::Tail::Block).safe(true)), None);
    assert_eq!(moves(drawn("21..").targets([])), None);
}

#[test]
fn the_nearest_apple_is_not_always_first() {
    assert_eq!(moves(drawn("@..1.@...@\n..........").goal(Goal::All)), Some(12));
    // The apple in the dead end must come last.
    assert_eq!(moves(drawn("#@###\n21...\n#...@").goal(Goal::All)), Some(9));
}

#[test]
fn apples_in_order_appear_one_at_a_time() {
    let in_order = |apples: &[_]| drawn("1...\n....").apples(apples.iter().copied()).goal(Goal::InOrder);
    assert_eq!(moves(in_order(&[(0, 3), (0, 1)])), Some(5));
    assert_eq!(moves(in_order(&[(0, 1), (0, 0)])), Some(2));
    assert_eq!(moves(in_order(&[(0, 1), (0, 1), (0, 1)])), Some(7));

    let puzzle = in_order(&[(0, 3), (0, 1)]).build().unwrap();
    assert_eq!(puzzle.meals(&route("RRRLL")), [3, 5]);
    assert_eq!(puzzle.apples().collect::<Vec<_>>(), [(0, 3), (0, 1)]);
}

#[test]
fn a_meal_restores_health_and_a_last_move_without_one_costs_it() {
    let to_the_end = |rows, health| drawn(rows).targets([(0, 4)]).health(health);
    assert_eq!(moves(to_the_end("1....", 5)), Some(4));
    assert_eq!(moves(to_the_end("1....", 4)), None);
    assert_eq!(moves(to_the_end("1...@", 4)), Some(4));
    assert_eq!(moves(to_the_end("1@...", 1)), Some(4));
}

#[test]
fn a_route_must_end_just_at_its_goal() {
    let puzzle = drawn("1@.@.").goal(Goal::All).build().unwrap();
    let fault = |letters| puzzle.replay(&route(letters)).err().map(|error| (error.number(), error.fault()));
    assert_eq!(
        [fault("RR"), fault("RRR"), fault("RRRR")],
        [Some((2, Fault::ShortOfGoal(Goal::All))), None, Some((4, Fault::PastGoal(Goal::All)))]
    );
}

#[test]
fn impossible_goals_are_named() {
    let error = |builder: PuzzleBuilder| builder.build().unwrap_err();
    assert_eq!(error(drawn("1#@").goal(Goal::Target)), PuzzleError::NoTargets);
    assert_eq!(error(drawn("1#@").targets([(0, 2), (0, 1)])), PuzzleError::TargetOnWall { target: 1 });
    assert_eq!(error(drawn("1#@").targets([(1, 0)])), PuzzleError::TargetOffBoard { target: 0 });
    for goal in [Goal::All, Goal::InOrder] {
        let builder = drawn("1..").apples([(0, 0), (0, 2)]).goal(goal);
        assert_eq!(error(builder), PuzzleError::AppleUnderHeadForGoal { apple: 0, goal });
    }
    let json = |fields: &str| format!(r#"{{"grid": ["..."], "snake": [[0, 0]], "apples": [], {fields}}}"#);
    let refusal = |fields| json(fields).puzzle().unwrap_err().to_string();
    assert!(refusal(r#""goal": "all", "targets": [[0, 1]]"#).contains("not `all`"));
    assert!(refusal(r#""goal": "every""#).contains("in-order"));
    assert!(refusal(r#""targets": [[0, 3]]"#).contains("target 1 is off the board"));
}

#[test]
fn only_json_can_hold_a_goal() {
    let puzzle = drawn("21.@").targets([(0, 2)]).build().unwrap();
    assert_eq!(puzzle.to_json().puzzle().unwrap(), puzzle);
    assert!(!drawn("21.@").build().unwrap().to_json().contains("goal"));
    assert!(Format::Grid.write(&puzzle).unwrap_err().to_string().contains("goal"));
}

#[test]
fn a_position_is_refilled_with_targets() {
    let mut position = Position::new(&drawn("1...").targets([(0, 1)]).build().unwrap());
    position.refill(Pieces::new(&[(0, 3)]).apples(&[(0, 2)]).targets(&[(0, 0)])).unwrap();
    assert_eq!(Solver::new().solve_position(&position, &Limits::none()).moves(), Some(3));
}

#[test]
fn pictures_follow_several_meals() {
    let puzzle = drawn("1....").apples([(0, 2), (0, 4)]).goal(Goal::InOrder).build().unwrap();
    let outcome = snakepath::solve(&puzzle);
    let picture = Picture::new(&puzzle).outcome(&outcome);
    let legend = "H head  @ apple  * appears later  numbers: moves";
    assert_eq!(picture.to_text(false).unwrap(), format!("H . @ . *     0 1 2 3 4\n{legend}\neats on moves 2, 4\n"));

    // Two apples vanish, one appears, and the body ends two cells longer.
    let svg = picture.to_svg().unwrap();
    assert_eq!(svg.matches(r#"attributeName="opacity""#).count(), 3);
    assert!(svg.contains(";20.01 ") && svg.contains(";40.01 "));
}
