//! `snakepath moves`, and what requests add to `solve`.

use serde_json::{Value, json};

use crate::{assert_prints, run};

const REQUEST: &str = include_str!("../../examples/boards/request.json");

fn result(arguments: &[&str], input: &str) -> Value {
    run(arguments, input).out.parse().unwrap()
}

#[test]
fn the_table_marks_the_best_move() {
    let table = "\
-: right
  move   escape  lives     apple  safe apple  cells  head
  up     no      1         -      -           1      -
* right  yes     for ever  -      -           9      -
  down   yes     for ever  -      -           9      -

distances:
-  -  1  -  -
6  5  0  1  2
-  -  1  2  3

";
    let board = "##.##\n321..\n##...\n";
    let ran = run(&["moves", "--distances"], board);
    assert_eq!(ran.out, table);
    assert_prints(&["moves"], "123.@", 0, "-: no move is legal\n\n");
}

#[test]
fn json_has_the_documented_fields() {
    let result = result(&["moves", "--json"], REQUEST);
    let up = json!({
        "escape": true, "lives": {"min": 102, "max": null}, "apple": {"min": 3, "max": 3},
        "safe_apple": {"min": 3, "max": 3}, "cells": 49, "head_to_head": "lose",
        "model": {"escape": true, "escape_after_replies": true, "apple": {"min": 3, "max": 3}, "cells_first": 19, "cells_lost": 30},
        "lookahead": {"ending": "loss", "turns": 1, "score": -999_999},
    });
    let expected = json!({
        "id": "-", "move": "left", "decided": true, "opponents": "territory", "turn": 12, "snake": "me", "warnings": [],
        "moves": {"up": up, "right": result["moves"]["right"], "left": result["moves"]["left"]},
        "ranking": [
            {"move": "left", "why": "It is ahead of up on the risk of a head-to-head."},
            {"move": "up", "why": "It is ahead of right on territory and food."},
            {"move": "right", "why": null},
        ],
    });
    assert_eq!(result, expected);
}

#[test]
fn there_is_no_lookahead_under_rules_that_it_does_not_follow() {
    let looks_ahead = |request: &str| !result(&["moves", "--json"], request)["moves"]["left"]["lookahead"].is_null();
    let in_a_squad = REQUEST.replace("\"id\": \"rival\"", "\"id\": \"rival\", \"squad\": \"red\"");
    assert!(looks_ahead(&in_a_squad) && !looks_ahead(&in_a_squad.replace("standard", "squad")));
    let constrictor = REQUEST.replace("standard", "constrictor");
    assert!(looks_ahead(&constrictor));
}

#[test]
fn both_subcommands_take_a_model_and_a_snake() {
    let field = |arguments: &[&str], name: &str| result(&[arguments, &["--json"]].concat(), REQUEST)[name].clone();
    assert_eq!(field(&["moves", "--opponents", "still"], "move"), "up");
    assert_eq!(field(&["moves", "--cautious"], "opponents"), "cautious");
    let fewest = ["still", "cautious", "territory"].map(|model| field(&["solve", "--opponents", model], "moves"));
    assert_eq!(fewest, [3, 5, 9]);
    assert_eq!(
        [&["solve", "--snake", "rival"], &["moves", "--snake", "rival"]].map(|words| field(words, "snake")),
        ["rival"; 2]
    );
}

#[test]
fn a_limit_leaves_bounds_and_a_move() {
    let board = json!({"grid": ["......", ".#..#.", "......", "..#...", "....#."], "snake": vec![[0, 0]; 40]});
    let ran = run(&["moves", "--json", "--node-limit", "0"], &board.to_string());
    let result: Value = ran.out.parse().unwrap();
    assert!(result["decided"] == false && result["move"].is_string(), "{ran:?}");
    assert_eq!(ran.status, 3);
}

#[test]
fn warnings_go_to_standard_error_too() {
    let snail = REQUEST.replace("\"timeout\"", "\"map\": \"snail_mode\", \"timeout\"");
    assert!(assert_prints(&[], &snail, 0, "3\n").errors.starts_with("warning: -: on the snail mode map"));
    assert!(result(&["--json"], &snail)["warnings"][0].as_str().unwrap().contains("snail"));
}
