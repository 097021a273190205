//! Errors name the place, the cause and the likely fix.

use crate::Text;
use snakepath::Map;
use snakepath::format::{Format, ReadOptions};

#[track_caller]
fn assert_refused(text: &str, place: (usize, usize), words: &str) {
    let error = text.puzzle().unwrap_err();
    assert!(error.to_string().contains(words), "{error}");
    assert_eq!((error.line(), error.column()), place, "{error}");
}

#[test]
fn drawn_boards() {
    assert_refused("", (1, 1), "no board");
    assert_refused("1 5\n12.3@", (2, 4), "segment 3 is not next to segment 2");
    assert_refused("1 4\n2.@1", (2, 1), "the `wrap` option");
    assert_refused("1 4\n1 2 x @", (2, 5), "'x' is not a cell");
    assert_refused("1 4\n124@", (2, 3), "a segment 4 but no segment 3");
    assert_refused("1 4\n212@", (2, 3), "segment 2 appears twice");
    assert_refused("1 3\n.2@", (2, 1), "no head");
    assert_refused("1 3\n12.", (2, 1), "no apple");
    assert_refused("1.<<@", (1, 3), "does not lead to the head");
    assert_refused(">1<@", (1, 1), "two arrows");
    assert_refused("3 2\n1..\n..@", (2, 1), "try `2 3`");
    assert_refused("2 3\n1.\n..@.", (2, 1), "2 cells, but the header says 3");
    assert_refused("3 3\n1..\n..@", (1, 1), "3 rows, but the board has 2");
    assert_refused("1 3\n1.@\n...", (3, 1), "one more");
    assert_refused("1.@\n..", (2, 1), "the first has 3");
    assert_refused("My board\n1.@", (1, 1), "a title is skipped only before");
    assert_refused("1 2\n1@\nThe answer is 1", (3, 1), "follows a board");
    assert_refused("1 2\n1@\n1 2\n1@", (3, 1), "more than one board");
    assert_refused("3 2 1 . . . . @", (1, 1), "could be a header");
    assert_refused("1 3\n0#A", (2, 1), "the `kattis` format");
    for (row, column) in [("1,,@", 2), ("1\t\t@", 2), ("1  @", 2), ("21 @", 3), (",1,@", 1)] {
        assert_refused(row, (1, column), "could be an empty cell");
    }
    assert_refused("1 4\n21 @", (2, 1), "write `.`");
    assert_refused("2 1\n@\n1\n2", (4, 1), "one more");
    assert_refused("```1 2 1@```", (1, 1), "a line of its own");
    assert_refused("5 6\n1\n2 2\n0", (2, 1), "the `holedox` format");
    assert_refused("4097 4096\n1@", (1, 1), "past the limit");
    assert_refused("type octile\nheight 1\nwidth 1\nmap\n.", (1, 1), "the `map` option");
}

#[test]
fn holedox_boards() {
    assert_refused("3 3 2\n1 2\n", (2, 4), "ends before the row of segment 2");
    assert_refused("3 3 2\n1 2\n3 3\n0", (3, 1), "segment 2 is not next to the head");
    assert_refused("3 3 1\n0 2\n0", (2, 1), "both from 1");
    assert_refused("3 3 1\n2 2\n1\n4 1", (4, 1), "stone 1 is off the board");
    assert_refused("3 3 1\n2 2\n1\n1 1", (1, 1), "under a stone");
    assert_refused("99999 99999 1", (1, 1), "past the limit");
}

#[test]
fn json_boards() {
    let with = |fields: &str| format!("{{\"grid\": [\"..#\"],\n\"apples\": [[0, 1]],\n{fields}}}");
    assert_refused(&with(r#""snake": [[0, 0]], "warp": true"#), (3, 20), "did you mean `wrap`?");
    assert_refused(&with(r#""snake": [[0, 1], [0, 2]]"#), (3, 19), "segment 2 is on a wall");
    assert_refused(&with(r#""snake": [[0, -1]]"#), (3, 11), "off the board");
    assert_refused(&with(r#""snake": [[0, 0], [0, 0], [0, 1]]"#), (3, 19), "only the last segments");
    assert_refused(&with(r#""snake": [0, 0]"#), (3, 11), "[row, column]");
    assert_refused(&with(r#""snake": [[0, 0]], "opens": [[0, 1, 1000001]]"#), (3, 30), "past the limit");
    assert_refused(&with(r#""snake": [[0, 0]], "health": 0"#), (3, 30), "at least 1");
    assert_refused(&with(r#""snake": [[0, 1]], "safe": true"#), (2, 12), "under the head");
    assert_refused("{'grid': ['..']}", (1, 2), "json.dumps");
    assert_refused(r#"{"grid": ["1@"], "snake": [], "apples": []}"#, (1, 11), "only walls");
    assert_refused(r#"{"snake": [], "apples": []}"#, (1, 1), "the `map` option");
    assert_refused(&format!("{{\"id\":{}", "[".repeat(100_000)), (1, 70), "nested");
    assert_refused(&"[".repeat(100_000), (1, 2), "must be an object");
}

#[test]
fn the_long_form_marks_the_place() {
    let error = "1 4\n１２x＠".puzzle().unwrap_err().in_file("a.txt");
    let expected = "a.txt:2:3: 'x' is not a cell\n 2 | １２x＠\n   |     ^\nhelp: cells are";
    assert!(format!("{error:#}").starts_with(expected), "{error:#}");
}

#[test]
fn control_characters_and_long_lines_are_not_echoed() {
    let long = format!("1{}\x1b[2J\u{202e}{}@", ".".repeat(5000), ".".repeat(5000));
    for text in [&long, "{\"tail\": \"\\u001b[2J\"}"] {
        let shown = format!("{:#}", text.puzzle().unwrap_err().in_file("\x07"));
        assert!(
            shown.contains("\\u{1b}") && !shown.contains(['\x1b', '\x07', '\u{202e}']) && shown.len() < 500,
            "{shown}"
        );
    }
}

#[test]
fn a_forced_format_is_not_second_guessed() {
    let read = |format, text| ReadOptions::new().format(format).parse(text).map(|board| board.format());
    assert_eq!(read(Format::Holedox, "2 2\n1\n2 2\n0"), Ok(Format::Holedox));
    assert!(
        read(Format::Kattis, "1 2\n1@").is_err()
            && read(Format::Json, "1 2\n1@").is_err()
            && read(Format::Grid, "{}").is_err()
    );
}

#[test]
fn maps() {
    let read = |rows: &str| {
        snakepath::format::read_moving_ai(format!("type octile\r\nheight 2\r\nwidth 3\r\nmap\r\n{rows}").as_bytes())
    };
    assert_eq!(read(".GS\r\n@TW\r\n"), Ok(Map::from_rows(&["...", "###"]).unwrap()));
    for (rows, words) in [("...\n..", "width is 3"), ("...", "has 1 row"), ("...\n...\n...", "one more row")] {
        assert!(read(rows).unwrap_err().message().contains(words));
    }
}
