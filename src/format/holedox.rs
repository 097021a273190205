//! The `holedox` format of POJ 1324. A board is all numbers, and line ends do not matter: its *size* (rows, columns and
//! segments), each segment's cell, the number of *stones*, which are walls, and their cells. The apple is at `1 1`.

use std::fmt;
use std::io::Read;
use std::ops::Range;

use super::error::ParseError;
use super::lines::{Halt, Lines};
use super::words::{is_in_word, is_row, is_space, number, words};
use super::{Advice, ReadOptions, Unsupported, refuse};
use crate::{Cell, MAX_CELLS, Map, Puzzle, PuzzleError, Tail};

/// A board starts with its rows, columns and segments.
const SIZE_WORDS: usize = 3;
/// The last line of a file.
pub(super) const END: &str = "0 0 0\n";
const FROM_ONE: &str = "a holedox cell is a row, then a column, both from 1";

/// Whether a line looks like the size with which a board starts.
pub(super) fn is_size(lines: &mut Lines<impl Read>, start: usize) -> Result<bool, Halt> {
    let starts_with_digit = matches!(lines.skip_space(start)?, (_, Some('0'..='9')));
    let has_three_words = starts_with_digit && lines.count_words(start, SIZE_WORDS + 1)? == SIZE_WORDS;
    Ok(has_three_words && !is_end_mark(lines.rest_of_line(start)?))
}

/// Where a line that looks like a board's size starts within a stretch of text, leaving out the stretch's first line.
pub(super) fn size_within(lines: &mut Lines<impl Read>, mut text: Range<usize>) -> Option<usize> {
    loop {
        text.start += lines.text()[text.clone()].find('\n')? + 1;
        if !text.is_empty() && is_size(lines, text.start).unwrap_or(false) {
            return Some(text.start);
        }
    }
}

/// Whether a board that has a cell to a line has taken another board's size for cells of its own.
pub(super) fn runs_into_next(lines: &mut Lines<impl Read>, board: Range<usize>) -> bool {
    let Some(size) = size_within(lines, board.clone()) else { return false };
    let before = lines.text()[board.start..size].lines().skip(1);
    let has_a_cell_to_a_line = before.map(|line| words(line).count()).all(|count| count <= 2);
    // A last line of three numbers may be a count and its one stone, or a segment and no stone.
    let rest: Vec<_> = words(&lines.text()[size..board.end]).take(SIZE_WORDS + 1).map(number).collect();
    has_a_cell_to_a_line && !matches!(rest[..], [Some(1), _, _] | [_, _, Some(0)])
}

/// Whether some numbers are the `0 0 0` that ends a file.
pub(super) fn is_end_mark(numbers: &str) -> bool {
    words(numbers).map(number).eq([Some(0); SIZE_WORDS])
}

/// Whether numbers that broke off are no `holedox` board after all: drawn cells follow them, or they start a title.
pub(super) fn is_false_start(
    lines: &mut Lines<impl Read>,
    numbers: Range<usize>,
    may_be_title: bool,
) -> Result<bool, Halt> {
    let (next, _) = lines.skip_space(numbers.end)?;
    let Some(word) = lines.word(next)? else { return Ok(false) };
    let (numbers, word) = (&lines.text()[numbers], &lines.text()[word]);
    let is_title = |line: &str| may_be_title && line.split_whitespace().count() < 2;
    Ok(number(word).is_none() && (is_row(word) || numbers.split_once('\n').is_none_or(|(first, _)| is_title(first))))
}

/// The end of the board, or of the end mark, at `start`. A word that is no number abandons it there.
pub(super) fn find_end(lines: &mut Lines<impl Read>, start: usize) -> Result<usize, Halt> {
    let (rows, end) = next_number(lines, start, format_args!("the number of rows"))?;
    let (columns, end) = next_number(lines, end, format_args!("the number of columns"))?;
    let (segments, end) = next_number(lines, end, format_args!("the number of segments"))?;
    if [rows, columns, segments] == [0; SIZE_WORDS] {
        return Ok(end);
    }
    let refuse_size = |error| Halt::Abandoned(ParseError::new(start, error), end);
    Map::check_size(rows, columns).map_err(refuse_size)?;
    if segments > MAX_CELLS {
        return Err(refuse_size(PuzzleError::SnakeTooLong));
    }
    let end = skip_cells(lines, end, segments, "segment")?;
    let (stones, end) = next_number(lines, end, format_args!("the number of stones"))?;
    skip_cells(lines, end, stones, "stone")
}

fn skip_cells(lines: &mut Lines<impl Read>, mut end: usize, count: usize, noun: &str) -> Result<usize, Halt> {
    for position in 1..=count {
        (_, end) = next_number(lines, end, format_args!("the row of {noun} {position}"))?;
        (_, end) = next_number(lines, end, format_args!("the column of {noun} {position}"))?;
    }
    Ok(end)
}

/// The next number, and its end.
fn next_number(lines: &mut Lines<impl Read>, from: usize, what: fmt::Arguments) -> Result<(usize, usize), Halt> {
    let start = lines.skip(from, is_space)?;
    let end = lines.skip(start, is_in_word)?;
    if start == end {
        let error = ParseError::new(from, format!("the file ends before {what}"));
        return Err(Halt::Abandoned(error.advise(Advice::TakenForHoledox), start));
    }
    let no_number =
        || Halt::Abandoned(ParseError::new(start, format!("{what} should be here, as a whole number")), start);
    Ok((number(&lines.text()[start..end]).ok_or_else(no_number)?, end))
}

/// Reads the numbers that [`find_end`] has counted.
pub(super) fn read(text: &str, board: Range<usize>, options: &ReadOptions) -> Result<Puzzle, ParseError> {
    let numbers = || words(&text[board.clone()]);
    let offset_of = |position| numbers().nth(position).map_or(0, |word| word.as_ptr().addr() - text.as_ptr().addr());
    let mut values = numbers().filter_map(number);
    let mut next = || values.next().unwrap_or(0);
    let (rows, columns, segments) = (next(), next(), next());
    let snake: Vec<Cell> = (0..segments).map(|_| (next().wrapping_sub(1), next().wrapping_sub(1))).collect();

    let mut walls = vec![false; rows * columns];
    for stone in 0..next() {
        let (row, column) = (next().wrapping_sub(1), next().wrapping_sub(1));
        if row >= rows || column >= columns {
            let at = offset_of(SIZE_WORDS + 2 * segments + 1 + 2 * stone);
            return Err(ParseError::new(at, format!("stone {} is off the board", stone + 1)).help(FROM_ONE));
        }
        walls[row * columns + column] = true;
    }
    let map = Map::from_fn(rows, columns, |(row, column)| !walls[row * columns + column]);
    let built = map.and_then(|map| options.build(Puzzle::builder(map).snake(snake).apples([(0, 0)]).tail(Tail::Block)));
    built.map_err(|error| {
        let at = error.segment().map_or(board.start, |segment| offset_of(SIZE_WORDS + 2 * segment));
        match error {
            PuzzleError::AppleOnWall { .. } => ParseError::new(at, "the exit, 1 1, is under a stone"),
            PuzzleError::SegmentOffBoard { .. } => ParseError::new(at, error).help(FROM_ONE),
            _ => ParseError::new(at, error),
        }
    })
}

pub(super) fn write(puzzle: &Puzzle) -> Result<String, Unsupported> {
    refuse(&[(puzzle.apples().ne([(0, 0)]), "apples other than one at the top left")])?;
    let line = |(row, column): Cell| format!("{} {}\n", row + 1, column + 1);
    let (map, snake) = (&puzzle.map, puzzle.snake().map(line).collect::<String>());
    let stones: String = map.cells().filter(|&cell| !map.is_free(cell)).map(line).collect();
    let size = format!("{} {} {}", map.rows(), map.columns(), puzzle.snake.len());
    Ok(format!("{size}\n{snake}{}\n{stones}\n{END}", stones.lines().count()))
}
