//! Finds where a JSON object ends without parsing it, and makes its curly quotes and full-width punctuation plain.

use std::io::Read;

use super::battlesnake::{after_prefix, is_request};
use super::error::ParseError;
use super::lines::{Halt, Lines};
use super::words::{fold, is_invisible};

/// No format nests a tenth as deep.
const MAX_DEPTH: usize = 64;

/// Follows the structure of JSON, one character at a time.
#[derive(Default)]
struct Scanner {
    depth: usize,
    /// The quote that opened the current string.
    quote: Option<char>,
    escaped: bool,
    /// The last character outside a string that was not a space.
    last: char,
}

impl Scanner {
    /// Takes a character, and returns it as plain JSON has it. Text in strings is left alone.
    #[inline]
    fn take(&mut self, c: char) -> char {
        if let Some(quote) = self.quote {
            let closes = !std::mem::take(&mut self.escaped) && {
                self.escaped = c == '\\';
                c == '"' || quote != '"' && fold(c) == '"'
            };
            if closes || c == '\n' {
                self.quote = None;
            }
            return if closes { '"' } else { c };
        }
        let plain = match c {
            ' '..='~' => c,
            '【' => '[',
            '】' => ']',
            _ if is_invisible(c) => ' ',
            _ => fold(c),
        };
        match plain {
            '"' => self.quote = Some(c),
            '{' | '[' => self.depth += 1,
            '}' | ']' => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        if !plain.is_ascii_whitespace() {
            self.last = plain;
        }
        plain
    }
}

/// The text with full-width punctuation and curly quotes made plain, character for character. `None` for ASCII.
pub(super) fn plain(text: &str) -> Option<String> {
    let mut scanner = Scanner::default();
    (!text.is_ascii()).then(|| text.chars().map(|c| scanner.take(c)).collect())
}

/// The end of the object at `start`. A broken one ends where the next seems to start.
pub(super) fn find_end(lines: &mut Lines<impl Read>, start: usize) -> Result<usize, Halt> {
    // Most objects are one line with no other braces.
    let rest = &lines.text().as_bytes()[start + 1..];
    if let Some(last) = memchr::memchr3(b'{', b'}', b'\n', rest).filter(|&last| rest[last..].starts_with(b"}\n")) {
        return Ok(start + last + 2);
    }

    let (mut scanner, mut line_start) = (Scanner::default(), start);
    let (mut has_objects_inside, mut is_indented) = (None, false);
    loop {
        let stop = lines.skip(line_start, |c| scanner.take(c) != '\n' && (1..=MAX_DEPTH).contains(&scanner.depth))?;
        if scanner.depth == 0 || lines.char_at(stop)?.is_none() {
            return Ok(lines.after_char(stop));
        } else if scanner.depth > MAX_DEPTH {
            let error = ParseError::new(stop, format!("this JSON is nested more than {MAX_DEPTH} deep"));
            return Err(Halt::Abandoned(error, lines.line_end(stop)?));
        }
        line_start = stop + 1;
        let first = lines.char_at(line_start)?;
        is_indented |= matches!(first, Some(' ' | '\t'));
        let value_is_due = matches!(scanner.last, '[' | ',' | ':');
        if first == Some('{') {
            // Only a Battlesnake request and a board with opponents have objects inside them, where a value may stand and as indented as the rest.
            let has_objects = |so_far: &str| is_request(so_far) || so_far.contains("\"opponents\"");
            let starts_board = |line: &str| is_request(line) || line.contains("\"snake\"");
            let is_inside = *has_objects_inside.get_or_insert_with(|| has_objects(&lines.text()[start..stop]))
                && !is_indented
                && value_is_due
                && !starts_board(lines.rest_of_line(line_start)?);
            if !is_inside {
                return Ok(stop);
            }
        } else if matches!(first, Some('0'..='9')) && !value_is_due {
            // The brace was a stray one, among boards that start with their size.
            return Ok(stop);
        } else if !matches!(first, Some(' ' | '\t' | '"')) && after_prefix(lines, line_start)?.is_some() {
            // The next line of a log, after one that was cut short.
            return Ok(stop);
        }
    }
}

/// The end of a number or a `null` in an array.
pub(super) fn find_end_of_scalar(lines: &mut Lines<impl Read>, start: usize) -> Result<usize, Halt> {
    lines.skip(start, |c| !matches!(fold(c), ',' | ']' | '{'))
}
