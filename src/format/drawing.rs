//! The rows of a drawn board, which `grid` and `kattis` share.

use std::io::Read;
use std::ops::Range;

use super::error::ParseError;
use super::opening::{Header, Opening, is_row};
use super::source::{Halt, Source};
use super::words::{cells, counted, empty_cell, is_blank, number};
use super::{Advice, Unsupported, refuse, refuse_extra_rules};
use crate::{Cell, Map, Puzzle, PuzzleError};

const WRITE_DOTS: &str = "write `.` for each free cell; uneven spacing needs a header of rows and columns";

/// A rectangle of characters, with where each came from.
pub(super) struct Drawing {
    /// Row by row. Anything outside ASCII is `?`.
    cells: Vec<u8>,
    columns: usize,
    /// The offset of each row.
    starts: Vec<usize>,
}

impl<R: Read> Source<R> {
    /// Reads the rows that a header announces. With `wait`, it waits to see that no more follow.
    pub(super) fn rows_after(&mut self, header: Header, wait: bool) -> Result<Drawing, Halt> {
        let Header { rows, columns, .. } = header;
        self.at = header.end;
        Map::check_size(rows, columns).map_err(|error| ParseError::new(header.start, error))?;
        let mut drawing = Drawing { cells: Vec::new(), columns, starts: Vec::new() };
        while drawing.rows() < rows {
            let opening = if header.inline {
                self.skip_space()?.map_or(Opening::End, |_| Opening::Other)
            } else {
                self.opening()?
            };
            let start = self.at;
            let is_next_board = matches!(opening, Opening::Header(next) if !next.inline && (columns != 2 || next.rows.max(next.columns) > 9));
            if is_next_board || !matches!(opening, Opening::Other | Opening::Header(_)) {
                let message = format!("the header says {}, but the board has {}", counted(rows, "row"), drawing.rows());
                return Err(ParseError::new(header.start, message).into());
            }
            let row = self.row(columns, header.inline)?;
            let found = cells(&self.text[row.clone()]).count();
            if found != columns {
                let flaw = ParseError::new(
                    start,
                    format!(
                        "this row has {}, but the header says {}",
                        counted(found, "cell"),
                        counted(columns, "column")
                    ),
                );
                let is_number = drawing.rows() == 0 && number(&self.text[row.clone()]).is_some();
                let flaw = flaw.advise(is_number.then_some(Advice::TryHoledox));
                let flaw = flaw.help_if(found < columns && empty_cell(&self.text[row]).is_some(), WRITE_DOTS);
                let swapped = found == rows && drawing.rows() == 0;
                return Err(flaw
                    .help_if(swapped, format!("the header is rows, then columns: try `{columns} {rows}`"))
                    .into());
            }
            drawing.push(&self.text, row);
        }

        let may_wait = self.may_wait;
        self.may_wait &= wait;
        let surplus = self.looking_ahead(|source| source.surplus_row(columns));
        self.may_wait = may_wait;
        match surplus {
            Ok(Some(at)) => {
                Err(ParseError::new(at, format!("the header says {}, but this is one more", counted(rows, "row")))
                    .into())
            }
            Err(Halt::NotReady) if !wait => Ok(drawing),
            other => other.map(|_| drawing),
        }
    }

    /// One word that fills the row, or else the line; after an inline header, as many cells as fill it.
    fn row(&mut self, columns: usize, inline: bool) -> Result<Range<usize>, Halt> {
        let mut row = self.word()?.unwrap_or(self.at..self.at);
        let found = cells(&self.text[row.clone()]).count();
        if inline && found == 1 {
            for _ in 1..columns {
                row.end = self.word()?.map_or(row.end, |word| word.end);
            }
        } else if !inline && (found != columns || columns == 1) {
            row.end = self.rest_of_line()?.end;
        }
        Ok(row)
    }

    /// Where a row follows that is neither the next board nor its title.
    fn surplus_row(&mut self, columns: usize) -> Result<Option<usize>, Halt> {
        if !matches!(self.opening()?, Opening::Other) {
            return Ok(None);
        }
        let line = self.rest_of_line()?;
        let text = &self.text[line.clone()];
        // A title such as `#2` or `2.` has one mark of its own.
        let fits =
            cells(text).count() == columns || cells(text).filter(|(_, c)| !c.is_ascii_alphanumeric()).count() > 1;
        Ok((fits && is_row(text)).then_some(line.start))
    }

    /// Reads a board with no header from the lines up to `end`.
    pub(super) fn rows_until(&mut self, end: usize) -> Result<Drawing, Halt> {
        let mut drawing = Drawing { cells: Vec::new(), columns: 0, starts: Vec::new() };
        let (mut start, text) =
            (self.text[..self.at].trim_end_matches(is_blank).len().max(self.start), &self.text[..end]);
        self.at = end;
        for line in text[start..].split('\n') {
            let row = start + line.len() - line.trim_start_matches(is_blank).len()..start + line.len();
            start = row.end + 1;
            let found = cells(line).count();
            if found == 0 {
                continue;
            }
            if drawing.rows() == 0
                && cells(line).filter(|&(_, c)| c.is_alphabetic() && !super::opening::is_cell(c)).count() > 1
            {
                let flaw = ParseError::new(row.start, "this is not the start of a board in any known format");
                return Err(flaw.help("a title is skipped only before a header such as `4 5`, or a code fence").into());
            } else if let Some(gap) = empty_cell(line) {
                return Err(ParseError::new(row.end - line.len() + gap, "this gap could be an empty cell")
                    .help(WRITE_DOTS)
                    .into());
            } else if drawing.rows() == 0 {
                drawing.columns = found;
            } else if found != drawing.columns {
                let error = PuzzleError::UnevenRow { row: drawing.rows(), found, expected: drawing.columns };
                return Err(ParseError::new(row.start, error).into());
            }
            Map::check_size(drawing.rows() + 1, found).map_err(|error| ParseError::new(row.start, error))?;
            drawing.push(text, row);
        }
        Ok(drawing)
    }
}

impl Drawing {
    fn rows(&self) -> usize {
        self.starts.len()
    }

    fn push(&mut self, text: &str, row: Range<usize>) {
        self.starts.push(row.start);
        self.cells.extend(cells(&text[row]).map(|(_, c)| if c.is_ascii() { c as u8 } else { b'?' }));
    }

    pub(super) fn at(&self, (row, column): Cell) -> u8 {
        self.cells[row * self.columns + column]
    }

    pub(super) fn has(&self, any_of: &[u8]) -> bool {
        any_of.iter().any(|symbol| self.cells.contains(symbol))
    }

    /// The cells whose character `wanted` accepts.
    pub(super) fn find(&self, wanted: impl Fn(u8) -> bool) -> impl Iterator<Item = Cell> {
        let found = self.cells.iter().enumerate().filter(move |&(_, &symbol)| wanted(symbol));
        found.map(|(at, _)| (at / self.columns, at % self.columns))
    }

    pub(super) fn map(&self) -> Map {
        Map::from_fn(self.rows(), self.columns, |cell| self.at(cell) != b'#')
            .expect("the size was checked while reading")
    }

    /// The offset in `text` of a cell, and the character there.
    fn source_of(&self, text: &str, (row, column): Cell) -> (usize, char) {
        let (offset, symbol) = cells(&text[self.starts[row]..]).nth(column).unwrap_or_default();
        (self.starts[row] + offset, symbol)
    }

    pub(super) fn flaw(&self, text: &str, cell: Cell, message: impl std::fmt::Display) -> ParseError {
        ParseError::new(self.source_of(text, cell).0, message)
    }

    /// Refuses the first cell that is not in `alphabet`, with the help that the format adds.
    pub(super) fn check_alphabet(
        &self,
        text: &str,
        alphabet: &[u8],
        add_help: impl FnOnce(ParseError) -> ParseError,
    ) -> Result<(), ParseError> {
        let mut known = [false; 256];
        for &symbol in alphabet {
            known[usize::from(symbol)] = true;
        }
        let Some(cell) = self.find(|symbol| !known[usize::from(symbol)]).next() else { return Ok(()) };
        Err(match self.source_of(text, cell) {
            (at, char::REPLACEMENT_CHARACTER) => {
                ParseError::new(at, "this is not valid text").help("save the file as UTF-8")
            }
            (at, symbol) => add_help(ParseError::new(at, format!("{symbol:?} is not a cell"))),
        })
    }

    /// The cells of the segments that `labels` name in order, head first.
    pub(super) fn labelled_segments(&self, text: &str, labels: &[u8]) -> Result<Vec<Cell>, ParseError> {
        let mut places = vec![None; labels.len()];
        for cell in self.find(|symbol| symbol > b'.' && labels.contains(&symbol)) {
            let segment = labels.iter().take_while(|&&label| label != self.at(cell)).count();
            if places[segment].replace(cell).is_some() {
                return Err(self.flaw(text, cell, format!("segment {} appears twice", char::from(labels[segment]))));
            }
        }
        let snake: Vec<Cell> = places.iter().map_while(|&place| place).collect();
        if snake.is_empty() {
            return Err(self.flaw(text, (0, 0), format!("the board has no head, '{}'", char::from(labels[0]))));
        } else if let Some(&stray) = places[snake.len()..].iter().flatten().next() {
            let (found, missing) = (char::from(self.at(stray)), char::from(labels[snake.len()]));
            return Err(self.flaw(text, stray, format!("there is a segment {found} but no segment {missing}")));
        }
        Ok(snake)
    }

    pub(super) fn apples(&self, text: &str, apple: u8) -> Result<Vec<Cell>, ParseError> {
        let apples: Vec<Cell> = self.find(|symbol| symbol == apple).collect();
        if apples.is_empty() {
            Err(self.flaw(text, (0, 0), format!("the board has no apple, '{}'", char::from(apple))))
        } else {
            Ok(apples)
        }
    }

    /// Words a builder's error with the drawing's own labels.
    pub(super) fn explain(&self, text: &str, snake: &[Cell], error: PuzzleError) -> ParseError {
        let PuzzleError::SegmentsApart { segment } = error else { return self.flaw(text, snake[0], error) };
        let [this, before] = [segment, segment - 1].map(|at| char::from(self.at(snake[at])));
        let flaw = self.flaw(text, snake[segment], format!("segment {this} is not next to segment {before}"));
        let meets_across_edge = self.map().distance(snake[segment], snake[segment - 1], true) == 1;
        flaw.advise(meets_across_edge.then_some(Advice::WrapSegments))
    }
}

/// Draws a puzzle under a header, with `label` giving each segment's character.
pub(super) fn write(puzzle: &Puzzle, apple: char, label: impl Fn(usize) -> char) -> Result<String, Unsupported> {
    refuse_extra_rules(puzzle)?;
    refuse(&[
        (puzzle.apples.is_empty(), "a board with no apple"),
        (puzzle.snake.windows(2).any(|pair| pair[0] == pair[1]), "a stacked tail"),
        (puzzle.snake.iter().any(|&cell| puzzle.has_apple(cell)), "an apple under the snake"),
    ])?;
    let map = &puzzle.map;
    let mut symbols = (map.to_rows().join("\n") + "\n").into_bytes();
    let segments = puzzle.snake().enumerate().map(|(segment, cell)| (cell, label(segment)));
    for ((row, column), symbol) in segments.chain(puzzle.apples().map(|cell| (cell, apple))) {
        symbols[row * (map.columns() + 1) + column] = symbol as u8;
    }
    Ok(format!("{} {}\n{}", map.rows(), map.columns(), String::from_utf8_lossy(&symbols)))
}
