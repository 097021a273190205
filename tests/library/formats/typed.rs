//! Each format, saved and typed in each way, must give the same puzzle.

use crate::Text;

use snakepath::format::ReadOptions;

const GRID: &str = include_str!("../../../examples/boards/sample.txt");
const SAMPLES: [&str; 6] = [
    GRID,
    include_str!("../../../examples/boards/turn.txt"),
    include_str!("../../../examples/boards/holedox.txt"),
    include_str!("../../../examples/boards/kattis.txt"),
    include_str!("../../../examples/boards/rules.json"),
    include_str!("../../../examples/boards/request.json"),
];

fn assert_same(typed: impl AsRef<[u8]>, sample: &str) {
    let read = ReadOptions::new().parse(&typed).map(snakepath::format::Board::into_puzzle);
    assert_eq!(read, Ok(sample.puzzle().unwrap()), "{:?}", String::from_utf8_lossy(typed.as_ref()));
}

fn full_width(text: &str, only: impl Fn(char) -> bool) -> String {
    let widen = |c: char| if c == ' ' { '\u{3000}' } else { char::from_u32(c as u32 + 0xfee0).unwrap() };
    text.chars().map(|c| if (' '..='~').contains(&c) && only(c) { widen(c) } else { c }).collect()
}

#[test]
fn every_format_survives_every_way_of_saving() {
    for sample in SAMPLES {
        for line_end in ["\r\n", "\r", " \t\n", "\n\n", "\n    ", "\u{a0}\n", "\r\r\n"] {
            let text = sample.replace('\n', line_end);
            assert_same(&text, sample);
            assert_same(text.trim(), sample);
            assert_same(format!("\u{feff}{text}\x1a"), sample);
            for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
                assert_same(format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect::<Vec<_>>(), sample);
            }
        }
        assert_same(sample.replace('\n', " "), sample);
        assert_same(format!("My board, try 2:\n~~~text\n{sample}~~~\n"), sample);
        assert_same(full_width(sample, |c| !sample.contains('{') || "{}[]:,".contains(c)), sample);
    }
}

#[test]
fn titles_before_a_header_are_skipped() {
    for sample in &SAMPLES[..4] {
        for title in ["Sample input 1", "【样例输入】", "[Input]", "## Test 3", "2024 finals", "A", "Input\nCopy", "#1"]
        {
            assert_same(format!("{title}\n{sample}"), sample);
        }
        assert_same([b"\xd1\xf9\xc0\xfd\n", sample.as_bytes()].concat(), sample);
    }
}

#[test]
fn cells_and_headers_take_any_separator() {
    let rows = || GRID.lines().skip(1);
    for header in ["4 5", "4x5", "4 X 5", "4×5", "4*5", "4,5,,,", "4\t5", "\"4\";\"5\"", ""] {
        for separator in ["", " ", ",", ", ", "\t", ";", "|", "\",\"", "、"] {
            let spaced: Vec<String> =
                rows().map(|row| row.chars().map(String::from).collect::<Vec<_>>().join(separator)).collect();
            assert_same(format!("{header}\n{}", spaced.join("\n")), GRID);
            assert_same(format!("4 5 {}", spaced.join(" ")), GRID);
        }
    }
    assert_same(GRID.replace('.', "。"), GRID);
    assert_same(GRID.replace("...", "…"), GRID);
    assert_same("##...\n..1#@\n》>^#.\n...#.", GRID);
}

#[test]
fn rows_of_digits_are_not_mistaken_for_other_things() {
    assert_same("123\n654\n..@", "3 3\n123\n654\n..@");
    assert_same("2 3 123 ..@", "2 3\n123\n..@");
    assert_same("1 @\n2 3", "2 2\n1@\n23");
    assert_same("2 2\n2 3\n1 @", "2 2\n23\n1@");
    assert_same("2 1 . @", "1 4\n21.@");
    assert_same("3 2 1\n. . @", "2 3\n321\n..@");
    assert_same("0 1 2\nA . .", "2 3\n012\nA..");
    assert_same("2\n2\n1\n2\n2\n0", "2 2 1 2 2 0");
    assert_same("2 1 1 @", "2 1\n1\n@");
}

#[test]
fn json_keeps_its_strings_as_typed() {
    let board = ReadOptions::new()
        .parse("｛“id”：\"Ａ，“b”\"，“grid”：［“。。”］，“snake”：［［0，0］］，“apples”：［［0，1.0］］｝")
        .unwrap();
    assert_eq!((board.id(), board.puzzle()), (Some("Ａ，“b”"), &"1@".puzzle().unwrap()));
}
