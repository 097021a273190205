//! Bad text costs one error, and none of the boards around it.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use snakepath::format::{Format, ReadOptions, Reader};
use snakepath::generate::{Generator, Problem};

use super::answers;

#[test]
fn an_array_is_read_after_text_that_is_no_board() {
    let array = r#"[{"grid": ["..."], "snake": [[0, 0]], "apples": [[0, 2]]}]"#;
    assert_eq!(answers(format!("My boards\n{array}")), ["1:1", "2"]);
}

#[test]
fn a_line_that_could_be_two_boards_spoils_no_other() {
    assert_eq!(answers("1 2\n1@\n3 2 1 . . . . @\n1 3\n1.@"), ["1", "3:1", "2"]);
    assert_eq!(answers("1 8\n3 2 1 . . . . @"), ["5"]);
}

#[test]
fn recovery_finds_a_holedox_board_after_an_end_mark() {
    assert_eq!(answers("2 2 1\n2 x\n0\n0 0 0\n2 2 1\n2 2\n0"), ["2:3", "Case 2: 2"]);
}

/// Cuts a board short, or drops, repeats, adds or changes a character or a line.
fn damage(text: &str, rng: &mut ChaCha8Rng) -> String {
    let separator = if rng.random_bool(0.3) { "\n" } else { "" };
    let mut pieces: Vec<_> = text.trim_end().split(separator).filter(|piece| !piece.is_empty()).collect();
    let at = rng.random_range(0..pieces.len());
    let stray = *["x", "7", "0", "#", ".", " ", "\n", "\"", "{", "}", "[", "]", ",", "\\", "`"].choose(rng).unwrap();
    match rng.random_range(0..5) {
        0 => pieces.truncate(at),
        1 => drop(pieces.remove(at)),
        2 => pieces.insert(at, pieces[at]),
        3 => pieces.insert(at, stray),
        _ => pieces[at] = stray,
    }
    pieces.join(separator) + "\n"
}

#[test]
fn damage_to_one_board_loses_no_other() {
    let (mut rng, mut lost) = (ChaCha8Rng::seed_from_u64(1), Vec::new());
    let board = |format: Format, seed| {
        let puzzle =
            Generator::new(seed).problem(format).size(2 + seed as usize % 4, 2 + seed as usize % 5).generate().unwrap();
        Problem::from(format).write(&puzzle, false).unwrap().trim_end().to_string() + "\n"
    };
    let boards: Vec<Vec<_>> =
        Format::ALL.iter().map(|&format| (0..100).map(|seed| board(format, seed)).collect()).collect();
    for _ in 0..40_000 {
        let in_one_format = boards.choose(&mut rng).unwrap();
        let texts: Vec<_> = in_one_format.sample(&mut rng, 4).collect();
        let stream = format!("{}{}{}{}", texts[0], damage(texts[1], &mut rng), texts[2], texts[3]);
        let read: Vec<_> = Reader::new(stream.as_bytes(), ReadOptions::new()).flatten().collect();
        let clean = |at: usize| ReadOptions::new().parse(texts[at]).unwrap();
        if !read.ends_with(&[clean(2), clean(3)]) {
            lost.push(stream);
        }
    }
    assert!(lost.is_empty(), "{} streams, such as {:?}", lost.len(), lost.iter().min_by_key(|stream| stream.len()));
}
