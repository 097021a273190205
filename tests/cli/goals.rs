//! `--goal` and `--target`.

use crate::{assert_prints, run};

#[test]
fn any_board_takes_a_goal() {
    assert_prints(&["--route", "--goal", "all"], "1@.@", 0, "3 RRR\n");
    assert_prints(&["--route", "--target", "0,3", "--target", "0,2"], "1@..", 0, "2 RR\n");
    assert_prints(&["--route", "--target", "tail"], "1.\n23", 0, "2 RD\n");
    assert_prints(
        &["--goal", "nearest"],
        r#"{"grid": ["..."], "snake": [[0,0]], "apples": [[0,1]], "targets": [[0,2]]}"#,
        0,
        "1\n",
    );
    assert_prints(&["--target", "tail", "examples/boards/request.json"], "", 0, "2\n");
}

#[test]
fn a_bad_goal_is_named() {
    let errors = |arguments: &[&str]| run(arguments, "1#@").errors;
    assert!(errors(&["--target", "2"]).contains("ROW,COLUMN"));
    assert!(errors(&["--target", "0,1"]).contains("target 1 is on a wall"));
    assert!(errors(&["--goal", "target"]).contains("needs targets"));
    assert!(errors(&["--goal", "all", "--target", "tail"]).contains("not `all`"));
    assert!(errors(&["--goal", "all", "--engine", "dfs"]).contains("goal"));
}

#[test]
fn check_follows_several_meals() {
    let verdict = |route| run(&["check", "--goal", "all", "-", route], "1@.@.").out.lines().next().unwrap().to_owned();
    assert_eq!(verdict("RRR"), "optimal: 3 moves");
    assert_eq!(verdict("R"), "incomplete: after 1 move the snake has 1 apple left to eat");
    assert!(verdict("RRRR").starts_with("illegal: move 4 (right) comes after the route has reached its goal"));
}
