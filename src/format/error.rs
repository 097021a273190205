//! Errors that point at a place in the text.

use std::borrow::Cow;
use std::fmt;

use unicode_width::UnicodeWidthStr;

use super::Advice;

/// How many characters of a long line are shown on each side of the place.
const CONTEXT: usize = 50;
/// A message may quote the input, but not at any length.
const LONGEST_MESSAGE: usize = 300;

/// A line and a column, both from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place {
    pub(super) line: usize,
    pub(super) column: usize,
}

impl Place {
    pub(super) const START: Self = Self { line: 1, column: 1 };

    /// The place after `text`, which starts here.
    pub(super) fn after(self, text: &str) -> Self {
        let Some((lines, last_line)) = text.rsplit_once('\n') else {
            return Self { column: self.column + text.chars().count(), ..self };
        };
        let line_ends = memchr::memchr_iter(b'\n', lines.as_bytes()).count() + 1;
        Self { line: self.line + line_ends, column: 1 + last_line.chars().count() }
    }
}

/// An error as a format finds it: at a byte offset of the text that it was given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct ParseError {
    offset: usize,
    message: String,
    help: Option<String>,
    advice: Option<Advice>,
    id: Option<String>,
}

impl ParseError {
    pub(super) fn new(offset: usize, message: impl fmt::Display) -> Self {
        Self { offset, message: message.to_string(), help: None, advice: None, id: None }
    }

    /// Adds a fix that involves no setting.
    pub(super) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), advice: None, ..self }
    }

    /// Adds a fix that involves a setting, if there is one.
    pub(super) fn advise(self, advice: impl Into<Option<Advice>>) -> Self {
        let Some(advice) = advice.into() else { return self };
        Self { help: Some(advice.to_string()), advice: Some(advice), ..self }
    }

    pub(super) fn of_board(self, id: Option<String>) -> Self {
        Self { id, ..self }
    }

    /// Places the error in `text[from..]`, which starts at `origin`.
    pub(super) fn locate(self, text: &str, from: usize, origin: Place) -> ReadError {
        let offset =
            (from..=self.offset.clamp(from, text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(from);
        let before: Vec<char> = text[..offset].chars().rev().take_while(|&c| c != '\n').take(CONTEXT + 1).collect();
        let before = shorten(before.into_iter(), CONTEXT).chars().rev().collect::<String>();
        let after = shorten(text[offset..].chars().take_while(|&c| c != '\n'), CONTEXT);
        let clean = |text: &str| printable(&shorten(text.chars(), LONGEST_MESSAGE)).into_owned();
        let shows = |mark: char| before.contains(mark) || after.contains(mark);
        // What cannot be decoded is not quoted, since it would not look like the user's text.
        let is_garbled = shows('\0') || shows(char::REPLACEMENT_CHARACTER);
        let (message, help, advice, excerpt) = if is_garbled {
            (NOT_TEXT.into(), Some(SAVE_AS_UTF_8.into()), None, Default::default())
        } else {
            let excerpt = [before, after].map(|part| clean(&part.replace('\t', " ")));
            (clean(&self.message), self.help.as_deref().map(clean), self.advice, excerpt)
        };
        ReadError(Box::new(Details {
            file: None,
            place: origin.after(&text[from..offset]),
            excerpt,
            cause: Self { offset: 0, message, help, advice, ..self },
        }))
    }
}

const NOT_TEXT: &str = "this is not valid text, or is in an encoding that is not read";
const SAVE_AS_UTF_8: &str = "save the file as UTF-8";

fn shorten(mut chars: impl Iterator<Item = char>, most: usize) -> String {
    let start: String = chars.by_ref().take(most).collect();
    if chars.next().is_some() { start + "…" } else { start }
}

/// `text` with each character that could steer a terminal, or reorder a line, spelt out as an escape.
///
/// ```
/// assert_eq!(snakepath::format::printable("a\x1b[2Jb"), "a\\u{1b}[2Jb");
/// ```
#[must_use]
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers = |c: char| {
        c.is_control()
            || matches!(c, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    if !text.contains(steers) {
        return text.into();
    }
    let mut clean = String::new();
    for c in text.chars() {
        if steers(c) { clean.extend(c.escape_default()) } else { clean.push(c) }
    }
    clean.into()
}

/// Text that is not a valid board: where, why, and if it is known, the likely fix.
///
/// It prints on one line. The alternate form, `{:#}`, adds the line of text with a mark under the
/// place, and the fix. Neither holds a control character from the input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    file: Option<String>,
    place: Place,
    /// The line before the place, and from the place on.
    excerpt: [String; 2],
    cause: ParseError,
}

impl ReadError {
    /// Names the file in the message.
    #[must_use]
    pub fn in_file(mut self, name: &str) -> Self {
        self.0.file = Some(printable(name).into_owned());
        self
    }

    /// Replaces the help with a front end's own words, if the fix involves a setting.
    ///
    /// ```
    /// let error = snakepath::format::parse("2.@1").unwrap_err();
    /// let error = error.worded(|advice| advice.sentence(|name, _| format!("{name}=True")));
    /// assert_eq!(error.help(), Some("if the board wraps, pass wrap=True"));
    /// ```
    #[must_use]
    pub fn worded(mut self, words: impl FnOnce(Advice) -> String) -> Self {
        self.0.cause.help = self.advice().map(words).or(self.0.cause.help);

        self
    }

    /// The line, from 1.
    #[must_use]
    pub fn line(&self) -> usize {
        self.0.place.line
    }

    /// The column, in characters from 1.
    #[must_use]
    pub fn column(&self) -> usize {
        self.0.place.column
    }

    /// The cause.
    #[must_use]
    pub fn message(&self) -> &str {
        &self.0.cause.message
    }

    /// The likely fix.
    #[must_use]
    pub fn help(&self) -> Option<&str> {
        self.0.cause.help.as_deref()
    }

    /// The likely fix as data, if it involves a setting.
    #[must_use]
    pub fn advice(&self) -> Option<Advice> {
        self.0.cause.advice
    }

    /// The bad board's own `id`, if it could be read.
    #[must_use]
    pub fn id(&self) -> Option<&str> {
        self.0.cause.id.as_deref()
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { file, place: Place { line, column }, excerpt: [before, after], cause } = &*self.0;
        match file {
            Some(file) => write!(f, "{file}:{line}:{column}: {}", cause.message)?,
            None => write!(f, "line {line}, column {column}: {}", cause.message)?,
        }
        if f.alternate() && !(before.is_empty() && after.is_empty()) {
            let margin = line.to_string().len();
            write!(f, "\n {line} | {before}{after}\n {:margin$} | {:indent$}^", "", "", indent = before.width())?;
        }
        match self.help() {
            Some(help) if f.alternate() => write!(f, "\nhelp: {help}"),
            Some(help) => write!(f, " ({help})"),
            None => Ok(()),
        }
    }
}

impl std::error::Error for ReadError {}
