//! `explain`, and how `show` draws a loop.

use serde_json::{Value, json};

use crate::{assert_prints, run};

fn explained(board: &str, flags: &[&str]) -> Value {
    serde_json::from_str(&run(&[&["explain", "--json"], flags].concat(), board).out).unwrap()
}

#[test]
fn the_manual_shows_what_it_prints() {
    let manual = std::fs::read_to_string("docs/explain.md").unwrap().replace('\r', "");
    let example = manual.split("$ snakepath explain examples/boards/loop.txt\n").nth(1).unwrap();
    let expected = format!("{}\n", example.split("```").next().unwrap());
    assert_prints(&["explain", "examples/boards/loop.txt"], "", 0, &expected);
}

#[test]
fn each_kind_of_board_gets_its_sentence() {
    let hungry = r#"{"grid":["....."],"snake":[[0,0]],"apples":[[0,4]],"health":2}"#;
    let door = r#"{"grid":["...","..#"],"snake":[[0,0]],"apples":[[0,2]],"opens":[[0,2,6]]}"#;
    let cases: [(&str, &[&str], &str); 10] = [
        ("21.@", &[], "Nothing costs a move: even on an empty board it takes 2 moves to reach the apple."),
        ("1#@\n...", &[], "Going round the walls adds 2 moves."),
        ("21#@", &[], "The apple is walled in:"),
        ("@1#@", &["--goal", "all"], "The apple at [0, 3] is walled in:"),
        ("@321..", &[], "no room to turn, and it can reach the apple only by going back through [0, 2]. It is trapped"),
        ("876.\n1.5.\n234@\n", &["--target", "1,1"], "it takes 1 move to reach the target."),
        (door, &[], "enters [0, 2], which is 2 moves away but is not free before move 6."),
        (
            hungry,
            &[],
            "The snake survives no route: on the one that would be shortest, it dies at [0, 2] on move 2, as its",
        ),
        (hungry, &["--damage", "0,1,7"], "on move 1, as it has 2 health left, and the hazard there costs 7 more than"),
        ("21.@", &["--safe"], "No route is safe: after the shortest, of 2 moves, the snake cannot move for ever."),
    ];
    for (board, flags, sentence) in cases {
        let said = explained(board, flags)["sentence"].to_string();
        assert!(said.contains(sentence), "{board}: {said}");
    }
}

#[test]
fn a_trapped_snake_is_told_how_long_it_has() {
    let result = explained("@.####\n>>>v##\n###1.#\n", &[]);
    assert_eq!((&result["reasons"][0]["within"], &result["status"]), (&json!(2), &json!("unreachable")));
}

#[test]
fn a_shortcut_that_is_stuck_between_apples_is_blamed_for_the_move_that_it_rules_out() {
    let mistake = |board, goal| explained(board, &["--goal", goal])["shortcuts"][2]["mistake"].clone();
    assert_eq!(mistake("..123\n..#@#", "all"), mistake("..123\n..#@#", "nearest"));
    assert_eq!(mistake("..@12@\n..####", "in-order")["kind"], "rules_out");
}

#[test]
fn traces_are_given_when_asked_for() {
    assert!(explained("21.@", &[])["shortcuts"][0].get("visits").is_none());
    assert_eq!(explained("21.@", &["--traces"])["shortcuts"][0]["visits"], json!([[0, 1, 0], [0, 2, 1], [0, 3, 2]]));
}

#[test]
fn a_limit_is_said_and_a_bad_board_is_refused() {
    let board = std::fs::read_to_string("benches/corpus/frontier.jsonl").unwrap();
    let ran = run(&["explain", "--node-limit", "1"], board.lines().next().unwrap());
    assert!(ran.status == 3 && ran.out.contains("before the node limit was reached"), "{ran:?}");
    assert_prints(&["explain"], "21..", 2, "invalid\n");
}

#[test]
fn show_loses_no_move_of_a_route_that_crosses_itself() {
    let late = r#"{"grid":["...","..#"],"snake":[[0,0],[1,0],[1,1]],"apples":[[0,2]],"opens":[[0,2,14]]}"#;
    for (board, moves) in [("..123\n..#@#", 8), (late, 14)] {
        let out = run(&["show"], board).out;
        let picture = out.split(" moves, optimal").next().unwrap().rsplit_once('\n').unwrap().0;
        let numbers: Vec<usize> = picture.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse).collect();
        assert!((0..=moves).all(|number| numbers.contains(&number)), "{out}");
    }
}
