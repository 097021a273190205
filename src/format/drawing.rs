//! Reading and writing a board that is drawn with a character for each cell, as the formats `grid` and `kattis` are.

use super::error::ParseError;
use super::rows::Rows;
use super::words::{cell_offsets, cells};
use super::{Advice, ReadOptions, Unsupported, refuse};
use crate::{Cell, Map, Puzzle, PuzzleError};

/// A rectangle of characters, with where each came from.
pub(super) struct Drawing<'a> {
    text: &'a str,
    rows: &'a Rows,
    /// Row by row. Anything outside ASCII is `?`.
    cells: Vec<u8>,
}

impl<'a> Drawing<'a> {
    pub(super) fn new(text: &'a str, rows: &'a Rows) -> Self {
        let mut symbols = Vec::with_capacity(rows.row_starts.len() * rows.columns);
        for &start in &rows.row_starts {
            symbols.extend(cells(&text[start..]).take(rows.columns).map(|c| if c.is_ascii() { c as u8 } else { b'?' }));
        }
        Self { text, rows, cells: symbols }
    }

    pub(super) fn at(&self, (row, column): Cell) -> u8 {
        self.cells[row * self.rows.columns + column]
    }

    pub(super) fn has(&self, any_of: &[u8]) -> bool {
        any_of.iter().any(|symbol| self.cells.contains(symbol))
    }

    /// The cells whose character `wanted` accepts.
    pub(super) fn find(&self, wanted: impl Fn(u8) -> bool) -> impl Iterator<Item = Cell> {
        let found = self.cells.iter().enumerate().filter(move |&(_, &symbol)| wanted(symbol));
        found.map(|(at, _)| (at / self.rows.columns, at % self.rows.columns))
    }

    pub(super) fn map(&self) -> Map {
        Map::from_fn(self.rows.row_starts.len(), self.rows.columns, |cell| self.at(cell) != b'#')
            .expect("the size was checked while reading")
    }

    /// The offset in the text of a cell, and the character there.
    fn source_of(&self, (row, column): Cell) -> (usize, char) {
        let start = self.rows.row_starts[row];
        let (offset, symbol) = cell_offsets(&self.text[start..]).nth(column).unwrap_or_default();
        (start + offset, symbol)
    }

    pub(super) fn error_at(&self, cell: Cell, message: impl std::fmt::Display) -> ParseError {
        ParseError::new(self.source_of(cell).0, message)
    }

    /// Refuses the first cell that is not in `alphabet`, with the help that the format adds.
    pub(super) fn check_alphabet(
        &self,
        alphabet: &[u8],
        help: impl Fn(ParseError) -> ParseError,
    ) -> Result<(), ParseError> {
        let mut known = [false; 256];
        for &symbol in alphabet {
            known[usize::from(symbol)] = true;
        }
        match self.find(|symbol| !known[usize::from(symbol)]).next().map(|cell| self.source_of(cell)) {
            None => Ok(()),
            Some((at, symbol)) => Err(help(ParseError::new(at, format!("{symbol:?} is not a cell")))),
        }
    }

    /// The cells of the segments that `labels` name in order, head first.
    pub(super) fn labelled_segments(&self, labels: &[u8]) -> Result<Vec<Cell>, ParseError> {
        let mut places = vec![None; labels.len()];
        for cell in self.find(|symbol| symbol > b'.' && labels.contains(&symbol)) {
            let segment = labels.iter().take_while(|&&label| label != self.at(cell)).count();
            if places[segment].replace(cell).is_some() {
                return Err(self.error_at(cell, format!("segment {} appears twice", char::from(labels[segment]))));
            }
        }
        let snake: Vec<Cell> = places.iter().map_while(|&place| place).collect();
        if snake.is_empty() {
            return Err(self.error_at((0, 0), format!("the board has no head, '{}'", char::from(labels[0]))));
        } else if let Some(&stray) = places[snake.len()..].iter().flatten().next() {
            let (found, missing) = (char::from(self.at(stray)), char::from(labels[snake.len()]));
            return Err(self.error_at(stray, format!("there is a segment {found} but no segment {missing}")));
        }
        Ok(snake)
    }

    pub(super) fn apples(&self, apple: u8, options: &ReadOptions) -> Result<Vec<Cell>, ParseError> {
        let apples: Vec<Cell> = self.find(|symbol| symbol == apple).collect();
        if apples.is_empty() && options.needs_apples() {
            return Err(self.error_at((0, 0), format!("the board has no apple, '{}'", char::from(apple))));
        }
        Ok(apples)
    }

    /// Words a builder's error with the drawing's own labels.
    pub(super) fn explain(&self, snake: &[Cell], error: PuzzleError) -> ParseError {
        let PuzzleError::SegmentsApart { segment } = error else { return self.error_at(snake[0], error) };
        let [this, before] = [segment, segment - 1].map(|at| char::from(self.at(snake[at])));
        let before = if segment == 1 { "the head".into() } else { format!("segment {before}") };
        let error = self.error_at(snake[segment], format!("segment {this} is not next to {before}"));
        let meets_across_edge = self.map().distance(snake[segment], snake[segment - 1], true) == 1;
        error.advise(meets_across_edge.then_some(Advice::WrapSegments))
    }
}

/// Draws a puzzle under a header, with `label` giving each segment's character.
pub(super) fn write(puzzle: &Puzzle, apple: char, label: impl Fn(usize) -> char) -> Result<String, Unsupported> {
    refuse(&[
        (puzzle.apples().len() == 0, "a board with no apple"),
        (puzzle.snake.windows(2).any(|pair| pair[0] == pair[1]), "a stacked tail"),
        (puzzle.covers_an_apple(), "an apple under the snake"),
    ])?;
    let map = &puzzle.map;
    let mut symbols = (map.to_rows().join("\n") + "\n").into_bytes();
    let segments = puzzle.snake().enumerate().map(|(segment, cell)| (cell, label(segment)));
    for ((row, column), symbol) in segments.chain(puzzle.apples().map(|cell| (cell, apple))) {
        symbols[row * (map.columns() + 1) + column] = symbol as u8;
    }
    Ok(format!("{} {}\n{}", map.rows(), map.columns(), String::from_utf8_lossy(&symbols)))
}
