//! Certificates that are wrong in just one way each, and the words of their refusals.

use snakepath_checker::course::Routes;
use snakepath_checker::{Board, Position, check_bound, verify};

const ANY: u32 = u32::MAX;
const EVENTS: &str = r#"{"events":[]}"#;

/// `route` is JSON, and may go on with the escape.
#[track_caller]
fn refused(board: &str, route: &str, lemmas: &str, cause: &str) {
    let board = Board::read(board).unwrap();
    let text = format!(r#"{{"certificate":1,"board":"{}","route":{route},"lemmas":[{lemmas}]}}"#, board.fingerprint);
    let refusal = verify(&board, &text).unwrap_err();
    assert!(refusal.contains(cause), "{refusal}");
}

#[test]
fn routes() {
    let board = r#"{"grid":["...."],"snake":[[0,2],[0,1],[0,0]],"apples":[[0,3]]}"#;
    for (route, cause) in
        [("U", "hits a wall"), ("x", "no move"), ("L", "move 1 of the route is illegal"), ("", "does not reach")]
    {
        refused(board, &format!("{route:?}"), "", cause);
    }
    refused(r#"{"grid":["..."],"snake":[[0,0]],"apples":[[0,1]]}"#, r#""RR""#, "", "past the goal");
    refused(r#"{"grid":["..."],"snake":[[0,0]],"apples":[[0,1]]}"#, r#""R""#, "", "at the start");
    let deadly = r#"{"grid":["..."],"snake":[[0,0]],"apples":[[0,2]],"damage":[[0,1,99]],"battlesnake":true}"#;
    refused(deadly, r#""RR""#, "", "move 1 of the route is illegal");
    // The route is legal, so only its lemmas are missed: the snake had left its first cell before it grew.
    let square = r#""grid":["..",".."],"snake":[[0,0]],"apples":[[1,1],[0,0]],"goal":"in-order""#;
    refused(&format!(r#"{{{square},"growth":5,"no_reverse":true}}"#), r#""RDLU""#, "", "at the start");
}

#[test]
fn a_last_move_closes_no_cell_if_the_snake_may_reverse() {
    let board = r#"{"grid":["..."],"snake":[[0,1]],"apples":[[0,0]],"last_move":"right"}"#;
    refused(board, r#""RLL""#, &format!("[[1,0,2,0,1,[],[],false],{EVENTS}]"), "not refuted");
}

#[test]
fn a_lemma_with_no_moves_left_needs_no_others() {
    let board = Board::read(r#"{"grid":[".."],"snake":[[0,0]],"apples":[[0,1]]}"#).unwrap();
    let lemmas = r#"[[[0,0,0,0,1,[],[],false],{"moves":[]}]]"#;
    let text = format!(r#"{{"certificate":1,"board":"{}","route":"R","lemmas":{lemmas}}}"#, board.fingerprint);
    assert_eq!(verify(&board, &text), Ok(Some(1)));
}

#[test]
fn escapes() {
    let board = |more: &str| format!(r#"{{"grid":["....","...."],"snake":[[0,1],[0,0]],"safe":true,{more}}}"#);
    let (plain, with) = (board(r#""apples":[[0,2]]"#), |escape: &str| format!(r#""R","escape":{escape}"#));
    refused(&plain, &with("null"), "", "no escape");
    refused(&plain, &with(r#"["D",""]"#), "", "no escape");
    refused(&plain, &with(r#"["L","DR"]"#), "", "escape is illegal");
    refused(&plain, &with(r#"["","DL"]"#), "", "not closed");
    let square = with(r#"["","RDLU"]"#);
    refused(&board(r#""apples":[[0,2],[1,3]]"#), &square, "", "escape is illegal");
    refused(&board(r#""apples":[[0,2]],"health":9,"damage":[[1,3,1]]"#), &square, "", "does damage");
    refused(&board(r#""apples":[[0,2]],"growth":3"#), &square, "", "escape is illegal");
    // The first lap is legal, but the second would start by turning back.
    let wide = r#"{"grid":["....","...."],"snake":[[0,0],[0,0]],"apples":[[0,1]],"safe":true}"#;
    refused(wide, &with(r#"["","RRDLUL"]"#), "", "escape is illegal");
    // The snake is as long as the board is large, but part of it is still stacked.
    let stacked = r#"{"grid":["..."],"snake":[[0,1],[0,1]],"apples":[[0,2]],"safe":true}"#;
    refused(stacked, &with("null"), "", "no escape");
}

/// Lemmas that run in a circle would show that a snake which can circle for ever is trapped.
#[test]
fn a_circle_of_lemmas_about_escapes() {
    let board = r#"{"grid":[".."],"snake":[[0,0]],"apples":[[0,1]],"safe":true,"growth":0}"#;
    let lemmas = format!(
        r#"[[0,0,{ANY},0,0,[],[],false],{{"moves":[1]}}],[[1,{ANY},{ANY},0,0,[1],[],true],{{"moves":[2]}}],[[0,{ANY},{ANY},0,0,[1],[],true],{{"moves":[1]}}]"#
    );
    refused(board, "null", &lemmas, "lemma 1 fails: it rests on a later lemma");
}

/// On the board `1.@`, a true lemma about some other position is put where the start's should be.
#[test]
fn lemmas_that_do_not_cover() {
    let lemma = |position: &str| format!("[[{position}],{EVENTS}]");
    let board = |more: &str| format!(r#"{{"grid":["...#."],"snake":[[0,0]],"apples":[[0,2]]{more}}}"#);
    for (more, position) in [
        ("", format!("4,0,{ANY},0,0,[],[],false")),
        ("", format!("0,0,{ANY},0,0,[2],[],false")),
        ("", "0,0,1,0,0,[],[],false".into()),
        (r#","health":2"#, format!("0,0,{ANY},1,0,[],[],false")),
        (r#","no_reverse":true"#, format!("0,0,{ANY},0,0,[],[],true")),
        (r#","no_reverse":true"#, format!("0,0,{ANY},0,0,[],[[0,1]],false")),
    ] {
        refused(&board(more), "null", &lemma(&position), "at the start");
    }
    let (start, moves) = (format!("[0,0,{ANY},0,0,[],[],false]"), |list: &str| format!(r#"{{"moves":[{list}]}}"#));
    refused(&board(""), "null", &format!("[{start},{}]", moves("")), "has no lemma");
    refused(&board(""), "null", &format!("[{start},{}]", moves("7")), "not covered");
    let (near, far) = (lemma("0,0,1,0,0,[],[],false"), lemma("5,0,0,0,0,[],[],false"));
    refused(&board(""), r#""RR""#, &format!("{near},{far}"), "off the board");
    refused(&board(""), r#""RR""#, &format!("{near},{}", lemma("0,0,0,0,0,[],[[1,5]],false")), "off the board");
    refused(&board(""), r#""RR""#, &format!("{near},{}", lemma("0,0,0,0,0,[2,2],[],false")), "too many apples");

    // A lemma for an earlier time, and one with more of the first body, have cells closed that are open.
    let timed = r#"{"grid":["..."],"snake":[[0,0],[0,0],[0,0]],"apples":[[0,2]],"opens":[[0,2,2]]}"#;
    let early =
        format!("[[0,0,{ANY},0,1,[],[],false],{}],[[1,0,{ANY},0,0,[],[[1,0]],false],{}]", moves("1"), moves(""));
    refused(timed, "null", &early, "lemma 0 fails: a position is not covered");
    let fed = r#"{"grid":["..."],"snake":[[0,1]],"apples":[[0,2],[0,0]],"goal":"in-order"}"#;
    let start = format!("[[1,0,{ANY},0,2,[],[],false],{EVENTS}]");
    refused(fed, "null", &start, "at the start");
}

/// The head is in a blind alley beside the apple, and beyond that is a ring that holds the snake.
#[test]
fn the_rule_sides() {
    let fields = format!(r##""grid":["....","#.#.","#..."],"snake":{:?},"apples":[[0,1]],"safe":true"##, [[0, 0]; 6]);
    let board = Board::read(&format!("{{{fields}}}")).unwrap();
    for (position, bands, cause) in [
        ("0,0,5,0,1,[],[],false", "[6]", "longest first"),
        ("0,0,5,0,1,[],[],false", "[]", "a safe route is not refuted"),
        ("0,0,5,0,1,[1],[],false", "[]", "does not apply"),
        ("0,0,5,0,1,[],[],true", "[]", "does not apply"),
        ("1,0,5,0,1,[],[],false", "[]", "does not apply"),
    ] {
        let lemmas = format!(r#"[[[{position}],{{"sides":[{bands},[{{"trapped":[2,5]}}]]}}]]"#);
        let lemmas: Vec<_> = serde_json::from_str(&lemmas).unwrap();
        assert!(check_bound(&board, &lemmas, Some(0)).is_err_and(|fault| fault.contains(cause)), "{position}");
    }
    // The meal holds a segment of age 1 back from move 5 to move 6.
    let at = Position { trail: vec![(1, 11)], ..board.start() };
    assert_eq!(Routes::new(&board, &at, 1, [0, 3]).0.releases[11], 6);
}

#[test]
fn texts_and_boards() {
    let board = Board::read(r#"{"grid":[".."],"snake":[[0,0]],"apples":[[0,0]]}"#).unwrap();
    let text = format!(r#"{{"certificate":1,"board":"{}","route":"","lemmas":[]}}"#, board.fingerprint);
    assert_eq!(verify(&board, &text), Ok(Some(0)));
    for (text, cause) in [
        (text.replace(":1", ":2"), "another version"),
        (text.replace(&board.fingerprint, "0"), "another board"),
        (text.replace("lemmas", "more"), "damaged"),
        (text.clone() + &" ".repeat(256 << 20), "256 MiB"),
    ] {
        assert!(verify(&board, &text).unwrap_err().contains(cause), "{cause}");
    }
    let wide = format!(r#""grid":["{}"],"snake":[[0,0]]"#, ".".repeat(2048 * 2048 + 1));
    for (fields, cause) in [
        (r#""grid":["..","."],"snake":[[0,0]]"#, "no rectangle"),
        (&wide, "limit"),
        (r#""grid":["..",".."],"snake":[[0,2]]"#, "off the board"),
        (r##""grid":["#."],"snake":[[0,0]]"##, "no free cell"),
        (r#""grid":["..."],"snake":[[0,0],[0,2]]"#, "broken"),
        (r#""grid":["..."],"snake":[[0,0],[0,1],[0,0]]"#, "lies on itself"),
        (r#""grid":[".."],"snake":[[0,0]],"targets":[[0,1]]"#, "targets need"),
        (r#""grid":[".."],"snake":[[0,0]],"portals":[]"#, "unknown field"),
    ] {
        assert!(Board::read(&format!("{{{fields}}}")).is_err_and(|fault| fault.contains(cause)), "{cause}");
    }
}
