//! The `grid` format: Codeforces 225D, with arrows for snakes of any length.

use super::drawing::{self, Drawing};
use super::error::ParseError;
use super::{Advice, ReadOptions, Unsupported};
use crate::{Cell, Direction, Map, Puzzle};

const DIGITS: &[u8] = b"123456789";
const LEGEND: &str = "cells are # wall, . free, @ apple, 1 head, and 2 to 9 or ^ > v < for the body";

pub(super) fn read(drawing: &Drawing, options: &ReadOptions) -> Result<Puzzle, ParseError> {
    drawing.check_alphabet(b".#@123456789^>vV<", |error| {
        let may_be_kattis = drawing.has(b"A") && drawing.has(b"0");
        if may_be_kattis { error.advise(Advice::TryKattis) } else { error.help(LEGEND) }
    })?;
    let map = drawing.map();
    let mut snake = drawing.labelled_segments(DIGITS)?;
    follow_arrows(drawing, &map, options.wrap == Some(true), &mut snake)?;
    let builder = Puzzle::builder(map).snake(snake.iter().copied()).apples(drawing.apples(b'@', options)?);
    options.build(builder).map_err(|error| drawing.explain(&snake, error))
}

fn arrow(symbol: u8) -> Option<Direction> {
    Direction::ALL.into_iter().find(|direction| direction.arrow() as u8 == symbol.to_ascii_lowercase())
}

/// Extends the snake by the arrow that points at its last segment, for as long as there is one.
fn follow_arrows(drawing: &Drawing, map: &Map, wrap: bool, snake: &mut Vec<Cell>) -> Result<(), ParseError> {
    let numbered = snake.len();
    loop {
        let last = snake[snake.len() - 1];
        let pointing_here = |side: Direction| {
            map.beside(last, side, wrap).filter(|&cell| arrow(drawing.at(cell)) == Some(side.opposite()))
        };
        let mut followers = Direction::ALL.into_iter().filter_map(pointing_here);
        match (followers.next(), followers.next()) {
            (None, _) => break,
            (Some(next), None) => snake.push(next),
            (Some(_), Some(second)) => {
                return Err(drawing.error_at(second, format!("two arrows point at segment {}", snake.len())));
            }
        }
    }
    let arrows = || drawing.find(|symbol| matches!(symbol, b'^' | b'>' | b'v' | b'V' | b'<'));
    if arrows().count() == snake.len() - numbered {
        return Ok(());
    }

    // The likeliest mistake is the stray arrow that points at no other: the others may follow it.
    snake.sort_unstable();
    let is_arrow = |cell: Cell| arrow(drawing.at(cell)).is_some();
    let leads_on =
        |&cell: &Cell| arrow(drawing.at(cell)).and_then(|step| map.beside(cell, step, wrap)).is_some_and(is_arrow);
    let stray = arrows().filter(|cell| snake.binary_search(cell).is_err()).min_by_key(leads_on).unwrap_or_default();
    let error = drawing.error_at(stray, "this arrow does not lead to the head");
    Err(error.advise(Advice::WrapArrows))
}

pub(super) fn write(puzzle: &Puzzle) -> Result<String, Unsupported> {
    drawing::write(puzzle, '@', |segment| match segment {
        _ if segment == 0 || puzzle.snake.len() <= DIGITS.len() => DIGITS[segment].into(),
        _ => puzzle.graph().direction(puzzle.snake[segment], puzzle.snake[segment - 1]).arrow(),
    })
}
