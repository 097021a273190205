//! Recognises text that people take for a board: a matrix of numbers, a Markdown table, or a comment before JSON. It is
//! asked only once reading a board has failed, to give a better error.

use std::io::Read;

use super::error::ParseError;
use super::lines::{Halt, Lines};
use super::opening::{self, Opening};
use super::words::{cells, is_row, number, words};

const DRAW_IT: &str =
    "draw the board with # for a wall, . for a free cell, @ for the apple, 1 for the head and 2 to 9 for the body";
/// A matrix has at least so many columns. With two, its lines would be a `holedox` board's cells.
const FEWEST_COLUMNS: usize = 3;

/// If the unreadable text before `end` is one of those, its error and where it ends, which may be later. Once it is
/// recognised, the rest of it is waited for if `may_wait`, even on live input, whose writer waits for each answer.
pub(super) fn recognise(
    lines: &mut Lines<impl Read>,
    end: usize,
    may_wait: bool,
) -> Result<Option<(ParseError, usize)>, Halt> {
    let (first, _) = lines.skip_space(lines.start())?;
    let line = lines.rest_of_line(first)?;
    if (line.starts_with("//") || line.starts_with("/*") || line.starts_with('#') && !is_row(line))
        && matches!(opening::next(lines, end)?, (_, Opening::Object | Opening::Array))
    {
        let error = ParseError::new(first, "this is a comment, and JSON has none");
        return Ok(Some((error.help("take it out; a board can be named with the field `id`"), end)));
    }

    let mut start = first;
    while start <= end && lines.char_at(start)?.is_some() {
        let line_end = lines.line_end(start)?;
        let line = lines.text()[start..line_end].to_string();
        let next = match lines.skip_space(line_end) {
            // A live reader judges by the lines that have come.
            Err(Halt::NotReady) if may_wait => line_end,
            found => found?.0,
        };
        let next_line = lines.rest_of_line(next)?;
        if is_table_rule(&line) || is_table_rule(next_line) {
            let error =
                ParseError::new(start, "this is a Markdown table").help("take out its heading and the rule under that");
            lines.allow_waiting(may_wait);
            return Ok(Some((error, end_of_run(lines, line_end, |line| line.contains('|'))?.max(end))));
        }
        if let Some(columns) = matrix_columns(&line, next_line) {
            let error = matrix_error(start);
            let is_like = |line: &str| entries(line).is_some_and(|next| next.len() == columns) || line.trim() == "]";
            lines.allow_waiting(may_wait);
            return Ok(Some((error, end_of_run(lines, line_end, is_like)?.max(end))));
        }
        if next == line_end {
            break;
        }
        start = next;
    }
    Ok(None)
}

/// The end of the lines after `end` that are `alike`.
fn end_of_run(lines: &mut Lines<impl Read>, mut end: usize, alike: impl Fn(&str) -> bool) -> Result<usize, Halt> {
    while let (start, Some(_)) = lines.skip_space(end)?
        && alike(lines.rest_of_line(start)?)
    {
        end = lines.line_end(start)?;
    }
    Ok(end)
}

/// Whether a line is the rule under a Markdown table's heading, such as `---|:-:|`.
fn is_table_rule(line: &str) -> bool {
    line.contains('|') && line.contains('-') && cells(line).all(|c| matches!(c, '-' | ':'))
}

/// The numbers of a line that has nothing else but brackets. In one word, each digit is a number.
fn entries(line: &str) -> Option<Vec<usize>> {
    let line = line.replace(['[', ']', '(', ')', '-'], " ");
    let entries: Option<Vec<_>> = match words(&line).count() {
        1 => cells(&line).map(|c| c.to_digit(10).map(|digit| digit as usize)).collect(),
        _ => words(&line).map(number).collect(),
    };
    entries.filter(|entries| entries.len() >= FEWEST_COLUMNS)
}

/// The width of the matrix that starts with these lines, if one does. Most of a matrix is free cells and walls, as 0 and
/// 1. Rows of segments, and `holedox` boards, have few of those.
pub(super) fn matrix_columns(line: &str, next_line: &str) -> Option<usize> {
    // A list of lists may be all on one line.
    let mut lists = line.split(']').filter(|list| list.contains('['));
    let (row, next) = lists.next().zip(lists.next()).unwrap_or((line, next_line));
    let (next, row) = (entries(next)?, entries(row)?);
    let plain = row.iter().chain(&next).filter(|&&entry| entry <= 1).count();
    (row.len() == next.len() && plain > row.len()).then_some(row.len())
}

pub(super) fn matrix_error(start: usize) -> ParseError {
    ParseError::new(start, "this is a matrix of numbers, which does not say what each stands for").help(DRAW_IT)
}
