//! A *preamble* is a run of lines that [open](super::opening) nothing: no header, code fence or JSON. It may be a
//! title, a sample's output, or a drawn board with no header. What is in it, and what follows it, show which.

use std::io::Read;

use super::error::ParseError;
use super::lines::{Halt, Lines};
use super::opening::{Header, Opening};
use super::words::{cells, fold, is_row, number, words};
use crate::Route;

#[derive(Default)]
pub(super) struct Preamble {
    /// The offset of the first line, if there is one.
    start: Option<usize>,
    /// That offset too, but only once some line has what no title would, such as a row with an apple.
    board_start: Option<usize>,
    /// The cells in the first line, if it could be a row.
    width: Option<usize>,
    /// The cells in the last line, if it could be a row with gaps between them.
    last_spaced_width: Option<usize>,
    has_title: bool,
    has_answer: bool,
    has_row: bool,
}

impl Preamble {
    pub(super) fn push(&mut self, start: usize, line: &str) {
        let width = is_row(line).then(|| cells(line).count());
        if self.start.is_none() {
            (self.start, self.width) = (Some(start), width);
        }
        if may_hold_board(line) || width > Some(1) && cells(line).any(|c| matches!(c, '@' | 'A')) {
            self.board_start = self.start;
        }
        // A title such as `#2` or `2.` has one mark of its own.
        let marks = cells(line).filter(|c| !c.is_ascii_alphanumeric()).count();
        self.has_row |= width.is_some() && (marks > 1 || cells(line).any(|c| matches!(c, '@' | 'A')));
        self.has_answer |= is_answer(line);
        self.has_title |= width.is_none() && cells(line).any(char::is_alphabetic);
        self.last_spaced_width = width.filter(|&width| line.trim_end().chars().count() > width);
    }

    pub(super) fn has_title(&self) -> bool {
        self.has_title
    }

    /// Whether the lines could be the output of a sample, with any title and notes, in any language.
    pub(super) fn is_output(&self) -> bool {
        self.has_answer && !self.has_row && self.board_start.is_none()
    }

    /// Where the lines start, if `next` shows that they are a board and no title.
    pub(super) fn board_before(&self, next: Opening, in_fence: bool) -> Option<usize> {
        match next {
            Opening::End | Opening::Object | Opening::Array => self.start,
            Opening::Fence if in_fence => self.start,
            Opening::Fence => self.board_start,
            _ => None,
        }
    }

    /// Where the lines start, if they cannot be a title.
    pub(super) fn board(&self) -> Option<usize> {
        self.board_start
    }

    /// Where the lines start, if they cannot be a title and the first could be a row.
    pub(super) fn drawn_board(&self) -> Option<usize> {
        self.board_start.filter(|_| self.width.is_some())
    }

    /// Whether what looks like a header, such as `2 1`, is one more row: it is after a row of two cells with a gap.
    pub(super) fn takes_as_row(&self, header: Header) -> bool {
        self.last_spaced_width == Some(2) && header.could_be_two_cells()
    }

    /// Whether the line at `start` has as many cells as the first row.
    pub(super) fn is_as_wide_as(&self, lines: &mut Lines<impl Read>, start: usize) -> Result<bool, Halt> {
        Ok(self.width.is_some() && self.width == Some(cells(lines.rest_of_line(start)?).count()))
    }
}

/// Whether a line is a judge's answer, perhaps with a route, or after a label such as `Case 1:` or `Output:`.
fn is_answer(line: &str) -> bool {
    let mut words = words(line.rsplit(|c| fold(c) == ':').next().unwrap_or(line));
    let is_number = |word: &str| number(word.trim_start_matches(|c| fold(c) == '-')).is_some();
    words.next().is_some_and(is_number) && words.all(|word| word.parse::<Route>().is_ok())
}

/// Whether a line has an apple and a head, or JSON, and so must not be passed over in silence.
pub(super) fn may_hold_board(line: &str) -> bool {
    let has = |wanted: char| line.chars().any(|c| fold(c) == wanted);
    has('@') && has('1') || has('{') && has('[')
}

/// The error for lines that are no title, in a file of several boards.
pub(super) fn needs_header(text: &str, start: usize, boards_before: u64) -> ParseError {
    if boards_before > 0 && !text[start..].lines().next().is_some_and(is_row) {
        return ParseError::new(start, "this text follows a board, but is not a board with a header");
    }
    ParseError::new(start, "this board has no header")
        .help("in a file of several boards, each starts with its rows and columns, such as `4 5`")
}
