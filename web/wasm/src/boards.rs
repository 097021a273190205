//! Reading and moving on a board. Nothing here searches.

use snakepath::format::{Board, ReadError, Reader};
use wasm_bindgen::prelude::*;

use crate::errors::{Thrown, invalid, unreadable};
use crate::options::Options;
use crate::values::{route, to_json};

/// Every board in the text, as a list of its `id` and its puzzle in the native format.
#[wasm_bindgen]
pub fn read(text: &str, options: &Options) -> Thrown<String> {
    let entry = |board: Board| Ok(format!("[{},{}]", to_json(&board.id())?, board.puzzle().to_json()));
    let entries: Thrown<Vec<_>> =
        Reader::of_text(text, options.reading(false)).map(|board| entry(board.map_err(unreadable)?)).collect();
    Ok(format!("[{}]", entries?.join(",")))
}

/// For the page, which goes on past a bad board: the same list with each board's warnings and its rule `battlesnake`, and an
/// object for each error.
#[wasm_bindgen]
pub fn read_each(text: &str, options: &Options) -> Thrown<String> {
    let entry = |board: Result<Board, ReadError>| match board {
        Ok(board) => {
            let warnings = board.turn().map_or(&[][..], |turn| &turn.warnings);
            let (id, puzzle, warnings) = (to_json(&board.id())?, board.puzzle(), to_json(&warnings)?);
            Ok(format!("[{id},{},{warnings},{}]", puzzle.to_json(), puzzle.battlesnake()))
        }
        Err(error) => {
            let (line, column, advice) =
                (error.line(), error.column(), error.advice().map(|advice| format!("{advice:?}")));
            let [reason, help, advice] =
                [Some(error.message()), error.help(), advice.as_deref()].map(|text| to_json(&text));
            Ok(format!(
                r#"{{"line":{line},"column":{column},"reason":{},"help":{},"advice":{}}}"#,
                reason?, help?, advice?
            ))
        }
    };
    let entries: Thrown<Vec<_>> = Reader::of_text(text, options.reading(false)).map(entry).collect();
    Ok(format!("[{}]", entries?.join(",")))
}

#[wasm_bindgen]
pub fn after(text: &str, moves: &str, options: &Options) -> Thrown<String> {
    let (start, moves) = (options.board(text, true)?.into_puzzle(), route(moves)?);
    let position = start.after_moves(&moves).map_err(invalid)?;
    let releases: Vec<_> = position.releases().map(|((row, column), release)| (row, column, release)).collect();
    let (board, releases, arrived) = (position.to_json(), to_json(&releases)?, start.replay(&moves).is_ok());
    Ok(format!(r#"{{"board":{board},"releases":{releases},"arrived":{arrived}}}"#))
}

#[wasm_bindgen]
pub fn walk(text: &str, moves: &str, options: &Options) -> Thrown<String> {
    to_json(&options.board(text, true)?.puzzle().walk(&route(moves)?).collect::<Vec<_>>())
}
