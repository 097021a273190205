//! The request layer: what every front end gets from it.

use crate::Text;
use std::time::Duration;

use serde_json::{Value, json};
use snakepath::format::{Format, ReadOptions};
use snakepath::front_end::{Invalid, Named, SolverPool};
use snakepath::request::{Options, Request, RequestError, Session};
use snakepath::{Direction, Engine, Limits, Map, Puzzle, Route, Status, Tail};

fn safe(board: &str) -> Puzzle {
    board.puzzle().unwrap().to_builder().safe(true).build().unwrap()
}

/// Far too hard for `dfs`: the snake must turn round in a room.
fn hard() -> Puzzle {
    let map = Map::from_fn(10, 70, |(row, column)| row == 0 || column >= 60).unwrap();
    Puzzle::builder(map).snake((1..60).rev().map(|column| (0, column))).apples([(0, 0)]).build().unwrap()
}

fn report(options: Options, request: Request) -> Value {
    serde_json::to_value(Session::new(options).solve(request).unwrap()).unwrap()
}

#[test]
fn a_report_has_the_fields_that_its_request_calls_for() {
    let plain = json!({"id": "a", "status": "optimal", "moves": 1, "route": "R", "lower_bound": 1});
    assert_eq!(report(Options::new(), Request::new(&"1@".puzzle().unwrap()).id("a")), plain);
    let no_route = json!({
        "id": null, "status": "unreachable", "moves": null, "route": null, "lower_bound": null, "escape": null, "move": "right"
    });
    assert_eq!(report(Options::new(), Request::new(&safe("321.@")).wants_move(true)), no_route);
    let full = report(Options::new().stats(true), Request::new(&safe("21@\n34.")));
    assert!(full["escape"]["cycle"].is_string() && full["seconds"].is_f64() && full["nodes"].is_u64());
    let invalid = serde_json::to_value(Invalid::new("b", &"no head")).unwrap();
    assert_eq!(invalid, json!({"id": "b", "status": "invalid", "error": "no head"}));
}

#[test]
fn a_move_is_chosen_even_when_the_time_is_spent() {
    let options = Options::new().engine(Engine::Dfs).limits(Limits::none().time(Duration::ZERO));
    let report = report(options, Request::new(&hard()).wants_move(true));
    assert_eq!((&report["status"], &report["move"]), (&json!("unknown"), &json!("right")));
}

#[test]
fn rules_that_an_engine_lacks_are_an_error() {
    let (mut session, puzzle) = (Session::new(Options::new().engine(Engine::Dfs)), safe("21.@\n...."));
    assert_eq!(session.solve(Request::new(&puzzle)).err(), Some(RequestError::Unsupported));
    assert_eq!(session.first_moves(Request::new(&puzzle)).err(), Some(RequestError::Unsupported));
    session.set_options(Options::new());
    assert_eq!(session.first_moves(Request::new(&puzzle)).unwrap().len(), 3);
}

#[test]
fn each_verdict_serialises() {
    let judge = |options, puzzle: &Puzzle, route: &str| {
        serde_json::to_value(
            Session::new(options).check(Request::new(puzzle), &route.parse::<Route>().unwrap()).unwrap(),
        )
        .unwrap()
    };
    let open: Puzzle = "....\n21.@".puzzle().unwrap();
    let best = json!({"status": "optimal", "moves": 2, "route": "RR", "lower_bound": 2});
    for (route, expected) in [
        ("RR", json!({"verdict": "optimal", "moves": 2})),
        ("URRD", json!({"verdict": "longer", "moves": 4, "best": best})),
        ("U", json!({"verdict": "incomplete", "moves": 1})),
        ("UUR", json!({"verdict": "illegal", "moves": 3, "number": 2, "move": "up", "fault": "leaves the board"})),
    ] {
        assert_eq!(judge(Options::new(), &open, route), expected);
    }
    assert_eq!(judge(Options::new(), &safe("...\n41.\n32@"), "RD")["verdict"], "unsafe");
    let no_memory = || Options::new().engine(Engine::Bfs).limits(Limits::none().memory(0));
    assert_eq!(judge(no_memory(), &open, "URRD")["verdict"], "length_undecided");
    assert_eq!(judge(no_memory(), &safe("....\n21.@"), "RR")["verdict"], "safety_undecided");
}

#[test]
fn the_memory_limit_is_for_all_workers_and_their_number_changes_no_answer() {
    let puzzle = Puzzle::builder(Map::empty(500, 500).unwrap()).snake([(0, 0)]).apples([(499, 499)]).build().unwrap();
    let status = |megabytes: usize, workers| {
        let pool = SolverPool::new(Options::new().limits(Limits::none().memory(megabytes << 20)));
        pool.resize(workers);
        let solve = || pool.worker().solve(Request::new(&puzzle)).unwrap().outcome().status();
        std::thread::scope(|scope| [(); 3].map(|()| scope.spawn(solve)).map(|thread| thread.join().unwrap()))
    };
    for workers in [1, 64] {
        assert_eq!(status(32, workers), [Status::Optimal; 3]);
        assert_eq!(status(2, workers), [Status::Unknown; 3]);
    }
}

#[test]
fn names_go_both_ways() {
    fn check<T: Named + PartialEq + std::fmt::Debug + serde::Serialize>() {
        for (choice, name) in T::choices() {
            assert_eq!((T::from_name(name), json!(choice)), (Ok(choice), json!(name)));
        }
        assert!(T::from_name("other").is_err());
    }
    check::<Direction>();
    check::<Engine>();
    check::<Format>();
    check::<Status>();
    check::<Tail>();
}

#[test]
fn overrides_replace_only_what_they_name() {
    let puzzle = "21.@".puzzle().unwrap().to_builder().health(9).opens([((0, 3), 2)]).build().unwrap();
    assert_eq!(ReadOptions::new().wrap(false).apply(&puzzle), Ok(None));
    assert_eq!(ReadOptions::new().opens(Vec::new()).apply(&puzzle), puzzle.to_builder().opens([]).build().map(Some));
    assert!(ReadOptions::new().health(0).apply(&puzzle).is_err());
}
