//! `snakepath play`.

use serde_json::Value;
use snakepath::{Cell, Goal, Map, Puzzle, Route, Tail};

use super::{assert_prints, run};

fn games(arguments: &[&str]) -> Vec<Value> {
    let ran = run(&[&["play", "--json"], arguments].concat(), "");
    assert_eq!(ran.status, 0, "{}", ran.errors);
    ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_game_in_the_json_replays_to_a_full_board() {
    let games = games(&["--size", "6x5", "--games", "3", "--seed", "7"]);
    assert_eq!(games.iter().map(|game| game["seed"].as_u64().unwrap()).collect::<Vec<_>>(), [7, 8, 9]);
    for game in games {
        let cells = |key: &str| serde_json::from_value::<Vec<Cell>>(game[key].clone()).unwrap();
        let routes = serde_json::from_value::<Vec<String>>(game["routes"].clone()).unwrap();
        let route: Route = routes.concat().parse().unwrap();
        let builder = Puzzle::builder(Map::empty(6, 5).unwrap()).snake(cells("snake")).apples(cells("apples"));
        builder.goal(Goal::InOrder).tail(Tail::Block).build().unwrap().replay(&route).unwrap();
        assert_eq!((routes.len(), &game["length"], &game["lost"]), (29, &30.into(), &false.into()));
        assert_eq!(game["moves"], route.len());
    }
}

#[test]
fn a_game_depends_on_its_seed_alone() {
    let all = games(&["--size", "6", "--games", "5", "--seed", "1", "--threads", "3"]);
    assert_eq!(all[3..], games(&["--size", "6", "--games", "2", "--seed", "4", "--threads", "1"]));
}

#[test]
fn the_summary_has_the_mean_and_its_standard_error() {
    let moves: Vec<_> = games(&["--games", "2"]).iter().map(|game| game["moves"].as_f64().unwrap()).collect();
    let (mean, error) = (moves[0].midpoint(moves[1]), (moves[0] - moves[1]).abs() / 2.0);
    let summary = format!("2 games on 10x10: mean {mean:.1} moves, standard error {error:.1}, 0 lost\n");
    assert_prints(&["play", "--games", "2"], "", 0, &summary);
    assert!(assert_prints(&["play", "--games", "2", "--watch"], "", 0, &summary).errors.contains("needs a terminal"));
}

#[test]
fn with_both_sides_odd_it_says_that_a_cell_is_left() {
    let summary = |tail| run(&["play", "--size", "7x7", "--games", "5", "--tail", tail], "").out;
    assert!(summary("block").contains("0 lost") && summary("block").contains("all cells but one"));
    assert!(summary("follow").ends_with("0 lost\n"));
}

#[test]
fn a_size_or_an_effort_that_cannot_be_played_is_named() {
    for (flag, value, words) in [
        ("--size", "99999999999x99999999999", "past the limit"),
        ("--size", "1x1", "full"),
        ("--effort", "1001", "from 0 to 1000"),
        ("--effort", "-1", "from 0 to 1000"),
    ] {
        assert!(assert_prints(&["play", flag, value], "", 2, "").errors.contains(words));
    }
}

#[test]
fn a_board_is_played_under_its_rules() {
    let game = |board: &str, rules: &[&str]| {
        serde_json::from_str::<Value>(&run(&[&["play", "--json", "-"], rules].concat(), board).out).unwrap()
    };
    let ring = game("1@..@.\n......\n..##..\n..##..\n......\n......", &["--growth", "3", "--no-reverse"]);
    assert_eq!((&ring["ending"], &ring["promise"], &ring["lost"]), (&"full".into(), &"fill".into(), &false.into()));

    let dead_end = "1...#\n....@\n....#\n....#";
    let pocket = game(dead_end, &["--no-reverse"]);
    assert_eq!(pocket["promise"], "alive");
    assert!(pocket["length"].as_u64() >= Some(16) && pocket["left_alone"].as_u64() > Some(0));
    assert!(run(&["play", "--no-reverse", "-"], dead_end).out.contains("no safe way to an apple"));
}
