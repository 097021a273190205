//! The readers and writers, through the public API.

mod advice;
mod battlesnake;
mod decoding;
mod errors;
mod framing;
mod pastes;
mod properties;
mod requests;
mod streams;
mod typed;

use snakepath::format::{ReadOptions, Reader};

/// Each board's line of output, or `line:column` for a bad one.
fn answers(text: impl AsRef<[u8]>) -> Vec<String> {
    let boards = (1..).zip(Reader::new(text.as_ref(), ReadOptions::new()));
    let answer = |(number, board): (usize, Result<snakepath::format::Board, snakepath::format::ReadError>)| match board
    {
        Ok(board) => board.format().answer(&snakepath::solve(board.puzzle()), number).to_string(),
        Err(error) => format!("{}:{}", error.line(), error.column()),
    };
    boards.map(answer).collect()
}
