//! A board as a file or a picture.

use snakepath::Escape;
use snakepath::format::Format;
use snakepath::front_end::Named;
use snakepath::render::Picture;
use wasm_bindgen::prelude::*;

use crate::errors::{Thrown, invalid};
use crate::options::Options;
use crate::values::route;

#[wasm_bindgen]
pub fn write(text: &str, format: &str, options: &Options) -> Thrown<String> {
    let format = Format::from_name(format).map_err(|error| invalid(format_args!("format: {error}")))?;
    format.write(options.board(text, true)?.puzzle()).map_err(invalid)
}

#[wasm_bindgen]
pub fn svg(text: &str, moves: &str, stem: &str, cycle: &str, options: &Options) -> Thrown<String> {
    let (board, moves) = (options.board(text, true)?, route(moves)?);
    let escape = Some(Escape::new(route(stem)?, route(cycle)?)).filter(|escape| !escape.cycle().is_empty());
    let picture = Picture::new(board.puzzle()).route(&moves).escape(escape.as_ref());
    picture.caption(board.id().unwrap_or_default()).to_svg().map_err(invalid)
}
