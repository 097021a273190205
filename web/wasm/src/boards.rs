//! Reading, writing and moving on a board. Nothing here searches.

use snakepath::Escape;
use snakepath::format::{Board, Format, Reader};
use snakepath::front_end::Named;
use snakepath::render::Picture;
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

#[wasm_bindgen]
pub fn write(text: &str, format: &str, options: &Options) -> Thrown<String> {
    let format = Format::from_name(format).map_err(|error| invalid(format_args!("format: {error}")))?;
    format.write(options.board(text, true)?.puzzle()).map_err(invalid)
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

#[wasm_bindgen]
pub fn svg(text: &str, moves: &str, stem: &str, cycle: &str, options: &Options) -> Thrown<String> {
    let (board, moves) = (options.board(text, true)?, route(moves)?);
    let escape = Some(Escape::new(route(stem)?, route(cycle)?)).filter(|escape| !escape.cycle().is_empty());
    let picture = Picture::new(board.puzzle()).route(&moves).escape(escape.as_ref());
    picture.caption(board.id().unwrap_or_default()).to_svg().map_err(invalid)
}
