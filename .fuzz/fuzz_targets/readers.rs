//! No bytes make a reader panic, loop or echo a control character, and what it accepts is sound.
#![no_main]

use snakepath::format::{Format, ReadOptions, Reader};
use snakepath::{Limits, Solver};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let _ = snakepath::format::read_moving_ai(text);
    let choice = text.len();
    let options = ReadOptions::new().format(Format::ALL.get(choice % 16).copied()).cautious(choice.is_multiple_of(3));
    let options = options.wrap(choice.is_multiple_of(7).then_some(true)).safe(choice.is_multiple_of(5).then_some(true));
    let _ = options.parse(text);
    for (number, board) in Reader::new(text, options).enumerate() {
        assert!(number <= text.len(), "the reader makes no progress");
        match board {
            Err(error) => assert!(!format!("{error:#}").contains(|c: char| c.is_control() && c != '\n')),
            Ok(board) if board.puzzle().map().rows() * board.puzzle().map().columns() > 4096 => {}
            Ok(board) => {
                let puzzle = board.puzzle();
                assert_eq!(snakepath::format::parse(puzzle.to_json()).as_ref(), Ok(puzzle));
                let outcome = Solver::new().solve(puzzle, &Limits::none().nodes(20).memory(1 << 20));
                assert!(outcome.route().is_none_or(|route| puzzle.replay(route).is_ok()));
            }
        }
    }
});
