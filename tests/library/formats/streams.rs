//! Many boards in one stream, with bad ones among them.

use std::io::{self, Read};

use snakepath::format::{ReadOptions, Reader};

use super::answers;

const JSON: &str = r#"{"grid": ["..."], "snake": [[0, 0]], "apples": [[0, 2]]}"#;

#[test]
fn each_board_is_answered_in_its_own_convention() {
    let text = format!("1 3\n1.@\nSample 2\n1 3\n01A\n{JSON}\n```\n2 2 2\n1 2\n2 2\n0\n0 0 0\n```");
    assert_eq!(answers(text), ["2", "0", "2", "Case 4: 1"]);
    assert_eq!(answers("1 2 1@ 1 3 1.@ 2 2 1. .@"), ["1", "2", "2"]);
    assert_eq!(answers(format!("[{JSON},\n{JSON}]{JSON}{JSON}")), ["2"; 4]);
}

#[test]
fn boards_after_a_bad_one_are_still_read() {
    assert_eq!(answers("2 3\n1.\n..@\n1 2\n1@"), ["2:1", "1"]);
    assert_eq!(answers("3 3\n1..\n..@\n1 2\n1@"), ["1:1", "1"]);
    assert_eq!(answers("1 3\n1.@\n...\n1 2\n1@"), ["3:1", "1"]);
    assert_eq!(answers("2 2 1\n2 x\n1\n1 2\n2 2 1\n2 2\n0"), ["2:3", "Case 2: 2"]);
    assert_eq!(answers(format!("{}\n{JSON}", "{\"a\":".repeat(100_000))), ["1:321", "2"]);
    for cut in 1..JSON.len() {
        let lines = answers(format!("{JSON}\n{}\n{JSON}\nnonsense\n{JSON}", &JSON[..cut]));
        assert!(lines[1].starts_with("2:"), "{lines:?}");
        assert_eq!(lines, ["2", &lines[1], "2", "4:1", "2"]);
    }
}

#[test]
fn no_board_is_lost_in_silence_and_no_title_spoils_one() {
    assert_eq!(answers("1 2\n1@\nSample: 1 4 21.@\n1 2\n1@"), ["1", "3:1", "1"]);
    assert_eq!(answers("1.@\n1 2\n1@"), ["1:1", "1"]);
    assert_eq!(answers("1 2\n1@\n23\n1 2\n1@"), ["3:1", "1"]);
    assert_eq!(answers("1.\n1 3\n1.@\nOutput\n2\n#2\n1 3\n.1@\n3.\n1 2\n1@"), ["2", "1", "1"]);
    assert_eq!(answers("2 2 1\n2 2\n0\n1 2\n2 1\n2 2 1\n1 2\n0"), ["Case 1: 2", "4:1", "Case 3: 1"]);
    assert_eq!(answers("5 6\n2\n4 1\n4 2\n1\n2 3\n"), ["2:1"]);
    assert_eq!(answers(format!("2 2 1\n{JSON}")), ["2:1", "2"]);
    assert_eq!(answers(format!("[{JSON},5,{JSON}]")), ["2", "1:59", "2"]);
    let request = include_str!("../../../examples/boards/request.json");
    let pretty = serde_json::to_string_pretty(&request.parse::<serde_json::Value>().unwrap()).unwrap();
    for lines in 1..pretty.lines().count() {
        let cut = pretty.lines().take(lines).collect::<Vec<_>>().join("\n");
        assert_eq!(answers(format!("{cut}\n{pretty}"))[1..], ["3"]);
    }
}

#[test]
fn a_flaw_in_a_boards_first_word_is_not_met_for_ever() {
    let options = ReadOptions::new().format(snakepath::format::Format::Holedox);
    assert_eq!(
        Reader::new(&b"4 5x 1 2\n2 2 1\n2 2\n0"[..], options).take(9).map(|board| board.is_ok()).collect::<Vec<_>>(),
        [false, false, true]
    );
    assert_eq!(answers("3 2 1 . . . . @\n1 2\n1@"), ["1:1", "1"]);
}

/// Gives one byte at a time, and then would wait for ever.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        buffer[0] = *self.0.split_off_first().expect("the reader waited for more than the board");
        Ok(1)
    }
}

#[test]
fn a_live_reader_waits_for_nothing_past_the_board() {
    let request = include_str!("../../../examples/boards/request.json").trim_end();
    for text in ["1 3\r\n１.@\r", "1 3 1.@\n", "2 2 1\n2 2\n0\n", JSON, request, &format!("[{JSON}")] {
        let mut reader = Reader::new(Trickle(text.as_bytes()), ReadOptions::new()).live(true);
        assert!(reader.next().unwrap().is_ok());
        assert!(reader.ready_entry().is_none());
    }
}

#[test]
fn an_endless_line_is_refused() {
    let mut reader = Reader::new(io::repeat(b'.'), ReadOptions::new());
    assert!(reader.next().unwrap().unwrap_err().message().contains("256 MiB"));
    assert!(reader.next().is_none());
}

#[test]
fn errors_far_into_a_stream_know_their_place_however_late_they_are_parsed() {
    const BOARDS: usize = 9000;
    let bad = JSON.replace("[0, 2]", "[0, 9]");
    let (good, column) = (JSON.replace("\"grid\"", "\"id\": \"é\", \"grid\""), bad.find("[0, 9]").unwrap() + 1);
    let (pair, pair_length) = (format!("{good}{bad}"), good.chars().count() + bad.len());
    let column = good.chars().count() + column;
    for (separator, step) in [("\n", (1, 0)), ("\r\n\r\n", (2, 0)), ("", (0, pair_length))] {
        let (text, options) = (format!("{pair}{separator}").repeat(BOARDS), ReadOptions::new());
        let mut reader = Reader::new(text.as_bytes(), options.clone());
        let entries: Vec<_> = std::iter::from_fn(|| reader.next_entry()).collect();
        let errors = entries.into_iter().filter_map(|entry| entry.parse(&options).err());
        let expected = (0..BOARDS).map(|before| (1 + before * step.0, column + before * step.1));
        assert!(errors.map(|error| (error.line(), error.column())).eq(expected));
    }
    let lines = answers("1 3\n1.@\n1 3\n1.?\n".repeat(BOARDS));
    assert_eq!(lines[2 * BOARDS - 1], format!("{}:3", 4 * BOARDS));
}
