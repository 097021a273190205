//! JSON as text: where an object ends, what its typed forms mean, and where a value is in it.

use std::io::Read;

use serde_json::value::RawValue;

use super::error::ParseError;
use super::source::{Halt, Source};
use super::words::{fold, is_invisible};

/// No format nests a tenth as deep.
const DEEPEST: usize = 64;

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

/// The text with full-width punctuation and curly quotes made plain, character for character.
pub(super) fn plain(text: &str) -> String {
    let mut scanner = Scanner::default();
    text.chars().map(|c| scanner.take(c)).collect()
}

/// Whether JSON that is not a valid native board is meant as a Battlesnake request.
pub(super) fn is_request(text: &str) -> bool {
    let has_key =
        |key: &str| text.match_indices(key).any(|(at, _)| text[at + key.len()..].trim_start().starts_with(':'));
    ["\"game\"", "\"you\"", "\"board\"", "\"snakes\""].into_iter().any(has_key)
}

impl<R: Read> Source<R> {
    /// Moves over the object at the cursor. A broken one ends where the next seems to start.
    pub(super) fn skip_object(&mut self) -> Result<(), Halt> {
        let start = self.at;
        let rest = &self.text.as_bytes()[start + 1..];
        if let Some(end) = memchr::memchr3(b'{', b'}', b'\n', rest).filter(|&end| rest[end..].starts_with(b"}\n")) {
            self.at += end + 2;
            return Ok(());
        }

        let (mut scanner, mut is_nested, mut is_indented) = (Scanner::default(), None, false);
        loop {
            let mut closed = false;
            let stop = self.skip(|c| {
                scanner.take(c);
                closed = scanner.depth == 0;
                !closed && c != '\n' && scanner.depth <= DEEPEST
            })?;
            if stop.is_none() || closed {
                return self.step();
            } else if scanner.depth > DEEPEST {
                let flaw = ParseError::new(self.at, format!("this JSON is nested more than {DEEPEST} deep"));
                return self.skip_line().and(Err(flaw.into()));
            }
            self.at += 1;
            is_indented |= matches!(self.peek()?, Some(' ' | '\t'));
            if self.peek()? == Some('{') {
                // Only a request has objects inside it, where a value may stand and as indented as the rest.
                let is_nested = *is_nested.get_or_insert_with(|| is_request(&self.text[start..self.at]));
                if !is_nested
                    || is_indented
                    || !matches!(scanner.last, '[' | ',' | ':')
                    || self.text[self.at..].starts_with("{\"game\"")
                {
                    self.at -= 1;
                    return Ok(());
                }
            }
        }
    }
}

/// One step down into a JSON value.
#[derive(Clone, Copy)]
pub(super) enum Step<'a> {
    Field(&'a str),
    Item(usize),
}

/// The offset of the value at the end of `path`, or of the last value on the way that exists.
pub(super) fn offset_of(text: &str, path: &[Step]) -> usize {
    let mut value = text;
    for &step in path {
        let inner: Option<&RawValue> = match step {
            Step::Field(name) => serde_json::from_str::<std::collections::HashMap<String, _>>(value)
                .ok()
                .and_then(|mut fields| fields.remove(name)),
            Step::Item(position) => {
                serde_json::from_str::<Vec<_>>(value).ok().and_then(|items| items.get(position).copied())
            }
        };
        let Some(inner) = inner else { break };
        value = inner.get();
    }
    value.as_ptr().addr() - text.as_ptr().addr()
}

/// A parser's error in the user's terms.
pub(super) fn explain(text: &str, error: &serde_json::Error) -> ParseError {
    if error.is_eof() {
        return ParseError::new(text.trim_end().len(), "the JSON ends before the board does");
    }
    let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let (offset, message) = (line_start + error.column().saturating_sub(1), error.to_string());
    let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
    if let Some((field, known)) =
        message.strip_prefix("unknown field `").and_then(|rest| rest.rsplit_once("`, expected one of "))
    {
        let flaw = ParseError::new(offset.saturating_sub(field.len() + 1), format!("unknown field `{field}`"));
        let typed: String = field.chars().take(16).collect::<String>().to_lowercase();
        let likeness =
            known.split(", ").map(|name| (strsim::damerau_levenshtein(&typed, name.trim_matches('`')), name));
        return match likeness.min().filter(|&(edits, _)| edits <= 2 && edits < typed.len()) {
            Some((_, name)) => flaw.help(format!("did you mean {name}?")),
            None => flaw.help(format!("the fields are {known}")),
        };
    }
    let is_python = text.as_bytes().get(offset).is_some_and(|byte| b"'(TFN".contains(byte)) && error.is_syntax();
    let flaw = ParseError::new(
        offset,
        if error.is_syntax() { format!("this is not valid JSON: {message}") } else { message.into() },
    );
    flaw.help_if(is_python, "this looks like a printed Python value; write it with json.dumps")
}
