//! The `kattis` format: the problem "snake" on Kattis.

use super::drawing::{self, Drawing};
use super::error::ParseError;
use super::{Advice, Format, ReadOptions, Unsupported, refuse};
use crate::Puzzle;

const DIGITS: &[u8] = b"0123456789abcdef";

pub(super) fn applies(drawing: &Drawing, options: &ReadOptions) -> bool {
    options.format.map_or_else(|| drawing.has(b"A0") && !drawing.has(b"@#"), |format| format == Format::Kattis)
}

pub(super) fn read(drawing: &Drawing, options: &ReadOptions) -> Result<Puzzle, ParseError> {
    drawing.check_alphabet(b".A0123456789abcdef", |error| error.advise(Advice::TakenForKattis))?;
    let advice_if_headless = (!drawing.has(b"0")).then_some(Advice::TakenForKattis);
    let snake = drawing.labelled_segments(DIGITS).map_err(|error| error.advise(advice_if_headless))?;
    let builder = Puzzle::builder(drawing.map()).snake(snake.iter().copied()).apples(drawing.apples(b'A', options)?);
    options.build(builder.tail(Format::Kattis.tail_rule(snake.len()))).map_err(|error| drawing.explain(&snake, error))
}

pub(super) fn write(puzzle: &Puzzle) -> Result<String, Unsupported> {
    refuse(&[
        (puzzle.snake.len() > DIGITS.len(), "more than 16 segments"),
        (puzzle.map.cells().any(|cell| !puzzle.map.is_free(cell)), "walls"),
    ])?;
    drawing::write(puzzle, 'A', |segment| DIGITS[segment].into())
}
