//! Move requests become puzzles by the game's rules.

use crate::Text;
use serde_json::{Value, json};
use snakepath::Puzzle;
use snakepath::format::ReadOptions;

fn request(change: impl FnOnce(&mut Value)) -> String {
    let mut request = serde_json::from_str(include_str!("../../../examples/boards/request.json")).unwrap();
    change(&mut request);
    serde_json::to_string_pretty(&request).unwrap()
}

#[test]
fn y_counts_up_and_other_snakes_leave_tail_first() {
    let puzzle: Puzzle = request(|_| {}).puzzle().unwrap();
    assert_eq!((puzzle.head(), puzzle.apples().collect::<Vec<_>>(), puzzle.health()), ((4, 3), vec![(1, 3)], Some(80)));
    assert_eq!(puzzle.opens().collect::<Vec<_>>(), [((2, 2), 1), ((2, 3), 2), ((2, 4), 3), ((3, 4), 4)]);
    assert_eq!(snakepath::solve(&puzzle).route().unwrap().to_string(), "UUU");
}

#[test]
fn caution_avoids_only_equal_or_longer_heads() {
    let moves = |text: String| {
        let board = ReadOptions::new().cautious(true).parse(text).unwrap();
        snakepath::request::Session::default().solve((&board).into()).unwrap().outcome().moves()
    };
    let rival_of =
        |length| request(|request| request["board"]["snakes"][1]["body"].as_array_mut().unwrap().truncate(length));
    assert_eq!([4, 3, 2].map(|length| moves(rival_of(length))), [Some(5), Some(5), Some(3)]);
}

#[test]
fn hazards_add_up_and_deadly_ones_are_walls() {
    let point = |x, y| json!({"x": x, "y": y});
    let text = request(|request| {
        request["game"]["ruleset"] = json!({"name": "wrapped", "damagePerTurn": "50", "settings": null});
        request["board"]["hazards"] =
            json!([point(0, 0), point(1, 0), point(1, 0), point(3, 5), point(3, 5), point(-1, 9)]);
    });
    let puzzle: Puzzle = text.puzzle().unwrap();
    assert!(puzzle.wrap() && !puzzle.map().is_free((6, 1)));
    assert_eq!(puzzle.damage().collect::<Vec<_>>(), [((1, 3), 100), ((6, 0), 50)]);
}

#[test]
fn what_is_omitted_has_a_default() {
    let text = r#"{"board": {"height": "2", "width": 2, "food": null, "hazards": [{"x": 1, "y": 1}]}, "you": {"body": [{"x": 0, "y": 0}]}}"#;
    assert_eq!(text.puzzle().unwrap().damage().collect::<Vec<_>>(), [((0, 1), 14)]);
}

#[test]
fn what_cannot_be_played_is_refused_by_name() {
    for (text, words) in [
        (
            request(|request| request["board"]["snakes"][1]["body"][2]["x"] = json!(0)),
            "snake 2 is impossible: segment 3 is not next to",
        ),
        (
            request(|request| request["you"]["body"][0]["y"] = json!(7)),
            "your snake is impossible: the head is off the board",
        ),
        (r#"{"you": "me", "width": 3, "height": 3, "snakes": [], "food": []}"#.into(), "older Battlesnake API"),
    ] {
        let error = text.puzzle().unwrap_err();
        assert!(error.message().contains(words), "{error}");
    }
}
