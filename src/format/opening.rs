//! Says what a line *opens*, or is the start of: a drawn board's header, a Markdown code fence, JSON, a Moving AI map,
//! or none of these. It judges by that line alone, except for a header that is split over two.

use std::io::Read;
use std::ops::Range;

use super::lines::{Halt, Lines};
use super::words::{cells, fold, is_blank, is_row, number, words};

/// The numbers of rows and columns before a drawn board, such as `4 5`, and where they are in the text.
#[derive(Clone, Copy)]
pub(super) struct Header {
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) start: usize,
    pub(super) end: usize,
    /// Whether the cells follow on the same line.
    pub(super) inline: bool,
}

impl Header {
    /// Whether both numbers are single digits, as the cells of a row are.
    pub(super) fn could_be_two_cells(self) -> bool {
        self.rows.max(self.columns) <= 9
    }
}

#[derive(Clone, Copy)]
pub(super) enum Opening {
    End,
    Fence,
    Object,
    Array,
    MovingAi,
    Header(Header),
    /// A line such as `3 2 1 . . . . @`, which is a board whether `3 2` is its header or two of its segments.
    HeaderOrRow,
    /// A row, a title, or the numbers of a `holedox` board.
    Other,
}

/// Where the next word starts, on any line, and what it opens.
pub(super) fn next(lines: &mut Lines<impl Read>, from: usize) -> Result<(usize, Opening), Halt> {
    let (start, first) = lines.skip_space(from)?;
    let opening = match first {
        None => Opening::End,
        Some('{') => Opening::Object,
        Some('[') if is_array(lines, start)? => Opening::Array,
        Some(mark @ ('`' | '~')) if lines.rest_of_line(start)?.chars().take(3).map(fold).eq([mark; 3]) => {
            Opening::Fence
        }
        Some('t') if words(lines.rest_of_line(start)?).take(2).eq(["type", "octile"]) => Opening::MovingAi,
        Some('0'..='9') => numbers(lines, start)?,
        Some(_) => Opening::Other,
    };
    Ok((start, opening))
}

/// A header that is written as two lines of one number each, if a board of that size follows them.
pub(super) fn split_header(lines: &mut Lines<impl Read>, start: usize) -> Result<Option<Header>, Halt> {
    let Some((rows, first_end)) = lone_number(lines, start)? else { return Ok(None) };
    let Some((columns, end)) = lone_number(lines, first_end)? else { return Ok(None) };
    // A board of one column with no header can start with the segments 2 and 1. It has no second 1.
    let (mut row_end, mut has_ground, mut is_clear) = (end, false, columns > 1);
    for _ in 0..rows {
        let (row_start, _) = lines.skip_space(row_end)?;
        let row = lines.rest_of_line(row_start)?;
        if cells(row).count() != columns {
            break;
        }
        has_ground |= cells(row).any(|c| matches!(c, '@' | 'A' | '.' | '#'));
        is_clear |= cells(row).any(|c| c == '1');
        row_end = row_start + row.len();
    }
    Ok((has_ground && is_clear).then_some(Header { rows, columns, start, end, inline: false }))
}

/// The number that is all of the next line, and its end. With a leading 0 it is a row of `kattis`.
fn lone_number(lines: &mut Lines<impl Read>, from: usize) -> Result<Option<(usize, usize)>, Halt> {
    let (start, Some('1'..='9')) = lines.skip_space(from)? else { return Ok(None) };
    let Some(word) = lines.word(start)? else { return Ok(None) };
    let value = number(&lines.text()[word.clone()]);
    Ok(if value.is_some() && lines.word(word.end)?.is_none() { value.zip(Some(word.end)) } else { None })
}

/// Whether a `[` opens a JSON array, and not a title such as `[Input]`.
fn is_array(lines: &mut Lines<impl Read>, bracket: usize) -> Result<bool, Halt> {
    let inside = lines.skip(lines.after_char(bracket), char::is_whitespace)?;
    Ok(matches!(lines.char_at(inside)?.map(fold), None | Some('{' | '[' | ']' | '"')))
}

/// What a line opens that starts with a digit.
fn numbers(lines: &mut Lines<impl Read>, start: usize) -> Result<Opening, Halt> {
    let is_digit = |c| fold(c).is_ascii_digit();
    let rows_end = lines.skip(start, is_digit)?;
    let columns_start = lines.skip(rows_end, |c| is_blank(c) || matches!(fold(c), 'x' | 'X' | '*'))?;
    let end = lines.skip(columns_start, is_digit)?;
    let size = number(&lines.text()[start..rows_end]).zip(number(&lines.text()[columns_start..end]));
    let Some((rows, columns)) = size else { return Ok(Opening::Other) };

    let third_word = lines.word(end)?;
    let header = Header { rows, columns, start, end, inline: third_word.is_some() };
    match third_word {
        Some(word) if word.start == end || !is_row(&lines.text()[word.clone()]) => Ok(Opening::Other),
        Some(word) if cells(&lines.text()[word.clone()]).count() == 1 => spaced_cells(lines, header, word),
        _ => Ok(Opening::Header(header)),
    }
}

/// Judges a line of two numbers and then single cells: a header with its whole board, or a row that starts with two
/// segments and has gaps between its cells.
fn spaced_cells(lines: &mut Lines<impl Read>, header: Header, first: Range<usize>) -> Result<Opening, Halt> {
    let mut end = header.end;
    for _ in 0..header.rows.saturating_mul(header.columns) {
        let Some(word) = lines.word(end)? else { return Ok(Opening::Other) };
        end = word.end;
    }
    let has_any = |symbols: [char; 2]| cells(&lines.text()[header.end..end]).any(|c| symbols.contains(&c));
    if !has_any(['0', '1']) || !has_any(['@', 'A']) {
        return Ok(Opening::Other);
    }
    let counts_down_to_head =
        header.rows == header.columns + 1 && number(&lines.text()[first]) == Some(header.columns - 1);
    Ok(if counts_down_to_head && header.columns > 1 { Opening::HeaderOrRow } else { Opening::Header(header) })
}
