//! Finding the rows of a drawn board, and checking that they make a rectangle.

use std::io::Read;
use std::ops::Range;

use super::Advice;
use super::error::ParseError;
use super::lines::{Halt, Lines};
use super::opening::{self, Header, Opening};
use super::words::{cells, counted, empty_cell, is_blank, is_cell, is_row, number};
use crate::{Map, PuzzleError};

const WRITE_DOTS: &str = "write `.` for each free cell; uneven spacing needs a header of rows and columns";

/// Where a board starts in the text, and where each of its rows does.
pub(super) struct Rows {
    pub(super) start: usize,
    pub(super) row_starts: Vec<usize>,
    pub(super) columns: usize,
}

/// Whether drawn rows follow what looks like a header. If not, its two numbers may be a cell of a `holedox` board.
pub(super) fn come_after(lines: &mut Lines<impl Read>, header: Header, may_be_all_digits: bool) -> Result<bool, Halt> {
    if header.inline {
        return Ok(true);
    }
    let (start, _) = lines.skip_space(header.end)?;
    let line = lines.rest_of_line(start)?;
    let is_full_row = cells(line).count() == header.columns && !line.trim().contains(' ');
    Ok(cells(line).any(|c| !c.is_ascii_digit()) || may_be_all_digits && is_full_row)
}

/// The rows that a header announces, and their end. If `live`, it does not wait for input to check for a surplus row.
pub(super) fn after_header(lines: &mut Lines<impl Read>, header: Header, live: bool) -> Result<(Rows, usize), Halt> {
    let Header { rows, columns, start, mut end, .. } = header;
    Map::check_size(rows, columns).map_err(|error| Halt::Abandoned(ParseError::new(start, error), end))?;
    let says = || format!("the header says {}", counted(rows, "row"));
    let mut row_starts = Vec::new();
    for position in 0..rows {
        let Some(row) = next_row(lines, header, end, row_starts.last().copied())? else {
            let error = ParseError::new(start, format!("{}, but the board has {position}", says()));
            return Err(Halt::Abandoned(error, end));
        };
        end = row.end;
        row_starts.push(row.start);
        check_width(lines.text(), row, position, header).map_err(|error| Halt::Abandoned(error, end))?;
    }
    if live {
        lines.allow_waiting(false);
    }
    match surplus_row(lines, end, columns) {
        Ok(Some(at)) => Err(Halt::Abandoned(ParseError::new(at, format!("{}, but this is one more", says())), end)),
        Err(halt) if !live => Err(halt),
        _ => Ok((Rows { start, row_starts, columns }, end)),
    }
}

/// Where the next row is: one word that fills it, or else the line. `None` if something other than a row comes next.
fn next_row(
    lines: &mut Lines<impl Read>,
    header: Header,
    from: usize,
    row_before: Option<usize>,
) -> Result<Option<Range<usize>>, Halt> {
    if header.inline {
        return next_inline_row(lines, header.columns, from);
    }
    let (start, opening) = opening::next(lines, from)?;
    let is_row = match opening {
        // Two numbers are two cells if the row beside them is spaced too. If not, the board was cut short.
        Opening::Header(next) if !next.inline && header.columns == 2 && next.could_be_two_cells() => match row_before {
            None if header.rows == 1 => true,
            None => is_spaced(lines, next.end)?,
            Some(row) => is_spaced(lines, row)?,
        },
        Opening::Header(next) => next.inline,
        _ => matches!(opening, Opening::Other | Opening::HeaderOrRow),
    };
    if !is_row {
        return Ok(None);
    }
    match lines.word(start)? {
        Some(word) if header.columns > 1 && cells(&lines.text()[word.clone()]).count() == header.columns => {
            Ok(Some(word))
        }
        _ => Ok(Some(start..lines.line_end(start)?)),
    }
}

/// Whether the next row starts with a cell that stands alone.
fn is_spaced(lines: &mut Lines<impl Read>, from: usize) -> Result<bool, Halt> {
    let (start, _) = lines.skip_space(from)?;
    Ok(lines.count_words(start, 2)? > 1)
}

/// The next row of a board that is on its header's line: one word, or as many single cells as fill the row.
fn next_inline_row(lines: &mut Lines<impl Read>, columns: usize, from: usize) -> Result<Option<Range<usize>>, Halt> {
    let (start, _) = lines.skip_space(from)?;
    let Some(mut row) = lines.word(start)? else { return Ok(None) };
    if cells(&lines.text()[row.clone()]).count() == 1 {
        for _ in 1..columns {
            let Some(word) = lines.word(row.end)? else { break };
            row.end = word.end;
        }
    }
    Ok(Some(row))
}

fn check_width(text: &str, row: Range<usize>, position: usize, header: Header) -> Result<(), ParseError> {
    let (start, row, Header { rows, columns, .. }) = (row.start, &text[row], header);
    let found = cells(row).count();
    if found == columns {
        return Ok(());
    }
    let message =
        format!("this row has {}, but the header says {}", counted(found, "cell"), counted(columns, "column"));
    let error = ParseError::new(start, message);
    Err(if position == 0 && found == rows {
        error.help(format!("the header is rows, then columns: try `{columns} {rows}`"))
    } else if found < columns && empty_cell(row).is_some() {
        error.help(WRITE_DOTS)
    } else {
        error.advise((position == 0 && number(row).is_some()).then_some(Advice::TryHoledox))
    })
}

/// Where there is one row more than the header says: a line of cells that is neither the next board nor its title.
fn surplus_row(lines: &mut Lines<impl Read>, from: usize, columns: usize) -> Result<Option<usize>, Halt> {
    let (start, Opening::Other) = opening::next(lines, from)? else { return Ok(None) };
    let line = lines.rest_of_line(start)?;
    // A title such as `#2` or `2.` has one mark of its own.
    let fits = cells(line).count() == columns || cells(line).filter(|c| !c.is_ascii_alphanumeric()).count() > 1;
    Ok((fits && is_row(line)).then_some(start))
}

/// Takes each line of `board` as a row.
pub(super) fn without_header(lines: &Lines<impl Read>, board: Range<usize>) -> Result<Rows, ParseError> {
    let first_row = lines.text()[board.clone()].lines().next().unwrap_or_default();
    if cells(first_row).filter(|&c| c.is_alphabetic() && !is_cell(c)).count() > 1 {
        let error = ParseError::new(board.start, "this is not the start of a board in any known format");
        return Err(error.help("a title is skipped only before a header such as `4 5`, or a code fence"));
    }
    let (columns, mut row_starts) = (cells(first_row).count(), Vec::new());
    // A comma before the first cell counts as a gap.
    let mut line_start = lines.text()[..board.start].trim_end_matches(is_blank).len().max(lines.start());
    for line in lines.text()[line_start..board.end].split('\n') {
        let (row, found) = (row_starts.len(), cells(line).count());
        let row_start = line_start + line.len() - line.trim_start_matches(is_blank).len();
        if let Some(gap) = empty_cell(line) {
            return Err(ParseError::new(line_start + gap, "this gap could be an empty cell").help(WRITE_DOTS));
        } else if found == columns {
            Map::check_size(row + 1, columns).map_err(|error| ParseError::new(row_start, error))?;
            row_starts.push(row_start);
        } else if found > 0 {
            return Err(ParseError::new(row_start, PuzzleError::UnevenRow { row, found, expected: columns }));
        }
        line_start += line.len() + 1;
    }
    Ok(Rows { start: board.start, row_starts, columns })
}
