//! What a line opens: a header, a fence, JSON, or none of these.

use std::io::Read;

use super::error::ParseError;
use super::source::{Halt, Source};
use super::words::{cells, fold, is_blank, number};

/// `n m`, before the rows of a drawn board.
#[derive(Clone, Copy)]
pub(super) struct Header {
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) start: usize,
    pub(super) end: usize,
    /// Whether the cells follow on the same line.
    pub(super) inline: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Opening {
    End,
    Fence,
    Object,
    Array,
    MovingAi,
    Header(Header),
    /// A row, a title, or the numbers of a `holedox` board.
    Other,
}

/// Whether a character is a cell in `grid` or in `kattis`.
pub(super) fn is_cell(c: char) -> bool {
    matches!(c, '.' | '#' | '@' | 'A' | '0'..='9' | 'a'..='f' | '^' | '>' | 'v' | 'V' | '<')
}

/// Whether some text could be a row, and is not merely a word such as "face".
pub(super) fn is_row(text: &str) -> bool {
    cells(text).all(|(_, c)| is_cell(c)) && cells(text).any(|(_, c)| !c.is_ascii_lowercase() || c == 'v')
}

impl<R: Read> Source<R> {
    /// Moves to the next word, and says what starts there.
    pub(super) fn opening(&mut self) -> Result<Opening, Halt> {
        let Some(first) = self.skip_space()? else { return Ok(Opening::End) };
        self.looking_ahead(|source| {
            let start = source.at;
            Ok(match first {
                '{' => Opening::Object,
                '[' => {
                    source.step()?;
                    let next = source.skip(char::is_whitespace)?.map(fold);
                    if matches!(next, None | Some('{' | '[' | ']' | '"')) { Opening::Array } else { Opening::Other }
                }
                '`' | '~' => {
                    source.skip(|c| fold(c) == first)?;
                    if source.text[start..source.at].chars().count() >= 3 { Opening::Fence } else { Opening::Other }
                }
                't' if source.next_word_is("type")? && source.next_word_is("octile")? => Opening::MovingAi,
                '0'..='9' => source.header()?.map_or(Opening::Other, Opening::Header),
                _ => Opening::Other,
            })
        })
    }

    /// Moves the cursor over one character.
    pub(super) fn step(&mut self) -> Result<(), Halt> {
        self.at += self.peek()?.map_or(0, char::len_utf8);
        Ok(())
    }

    fn next_word_is(&mut self, expected: &str) -> Result<bool, Halt> {
        Ok(self.word()?.is_some_and(|word| self.text[word] == *expected))
    }

    fn digits(&mut self) -> Result<Option<usize>, Halt> {
        let start = self.at;
        self.skip(|c| fold(c).is_ascii_digit())?;
        Ok(number(&self.text[start..self.at]))
    }

    fn header(&mut self) -> Result<Option<Header>, Halt> {
        let start = self.at;
        let rows = self.digits()?;
        self.skip(|c| is_blank(c) || matches!(fold(c), 'x' | 'X' | '*'))?;
        let (Some(rows), Some(columns)) = (rows, self.digits()?) else { return Ok(None) };
        let end = self.at;
        let Some(word) = self.word()? else { return Ok(Some(Header { rows, columns, start, end, inline: false })) };
        let header = Header { rows, columns, start, end, inline: true };
        if word.start == end || !is_row(&self.text[word.clone()]) {
            return Ok(None);
        } else if cells(&self.text[word.clone()]).nth(1).is_some() {
            return Ok(Some(header));
        }

        // Two numbers and then single cells: a whole board, or a spaced row that starts with two segments.
        let (mut has_head, mut has_apple, mut count) = (false, false, 0);
        let first_cell = cells(&self.text[word.clone()]).next().and_then(|(_, c)| c.to_digit(10));
        let mut next = Some(word);
        while let Some(word) = next.filter(|_| count < rows.saturating_mul(columns)) {
            has_head |= cells(&self.text[word.clone()]).any(|(_, c)| matches!(c, '0' | '1'));
            has_apple |= cells(&self.text[word]).any(|(_, c)| matches!(c, '@' | 'A'));
            count += 1;
            next = self.word()?;
        }
        let is_board = has_head && has_apple && count == rows.saturating_mul(columns);
        let counts_down_to_head = rows == columns.saturating_add(1)
            && columns > 1
            && first_cell.map(|digit| digit as usize) == Some(columns - 1);
        if is_board && counts_down_to_head {
            let flaw = ParseError::new(start, "these two numbers could be a header, or two segments of a row");
            return Err(flaw.help("put a header of rows and columns on a line of its own").into());
        }
        Ok(is_board.then_some(header))
    }
}
