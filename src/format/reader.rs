//! A stream of boards.

use std::fmt;
use std::io::{Empty, Read};
use std::ops::Range;

use super::drawing::Drawing;
use super::error::ParseError;
use super::framing::{self, Context, Frame};
use super::lines::{Halt, Lines, Passage};
use super::options::MAP_NEEDS_JSON;
use super::rows::Rows;
use super::{Board, Format, ReadError, ReadOptions, grid, holedox, json, kattis, lookalikes, object};

/// The boards in a stream, each read when it is asked for. Input with no board at all is an error.
///
/// Memory does not depend on the number of boards. See the [module](super) for an example.
pub struct Reader<R> {
    lines: Lines<R>,
    context: Context,
    options: ReadOptions,
    live: bool,
    consumed: u64,
}

/// A board that has been found, but perhaps not yet parsed, so that other threads can do that.
pub struct Entry(Found);

enum Found {
    Parsed(Result<Box<Board>, ReadError>),
    Json(Passage, Range<usize>),
}

impl Entry {
    /// Finishes reading the board, with the options that its [`Reader`] was given.
    ///
    /// # Errors
    /// If the board is bad.
    pub fn parse(self, options: &ReadOptions) -> Result<Board, ReadError> {
        let (passage, object) = match self.0 {
            Found::Parsed(result) => return result.map(|board| *board),
            Found::Json(passage, object) => (passage, object),
        };
        let locate = |error: ParseError, text: &str| error.locate(text, 0, passage.place(object.start));
        let text = &passage.text[object.clone()];
        json::read(text, options).or_else(|error| match object::plain(text) {
            Some(text) => json::read(&text, options).map_err(|error| locate(error, &text)),
            None => Err(locate(error, text)),
        })
    }
}

impl fmt::Debug for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Found::Parsed(result) => f.debug_tuple("Entry").field(result).finish(),
            Found::Json(passage, object) => f.debug_tuple("Entry").field(&&passage.text[object.clone()]).finish(),
        }
    }
}

impl Reader<Empty> {
    /// Reads text that needs no decoding. A program that reads only text is smaller by 150 KB.
    #[must_use]
    #[doc(hidden)]
    pub fn of_text(text: &str, options: ReadOptions) -> Self {
        Self::of_lines(Lines::of_text(text), options)
    }
}

impl<R: Read> Reader<R> {
    /// Reads from `input`, which needs no buffer of its own.
    pub fn new(input: R, options: ReadOptions) -> Self {
        Self::of_lines(Lines::new(input), options)
    }

    fn of_lines(lines: Lines<R>, options: ReadOptions) -> Self {
        Self { lines, context: Context::default(), options, live: false, consumed: 0 }
    }

    /// For input whose writer may wait for each answer: never waits for text beyond a board's end.
    /// A surplus row that has not arrived yet is then reported apart from its board.
    #[must_use]
    pub fn live(mut self, live: bool) -> Self {
        self.live = live;
        self
    }

    /// The input's one board.
    ///
    /// # Errors
    /// If it holds none, a bad one, or more than one.
    #[expect(clippy::missing_panics_doc, reason = "a new reader yields a board or an error")]
    pub fn only(mut self) -> Result<Board, ReadError> {
        self.context = Context::default();
        let board = self.next().expect("input with no board is an error")?;
        self.lines.allow_waiting(true);
        let rest = self.lines.skip_space(self.lines.start()).map_or(self.lines.start(), |(start, _)| start);
        let second = self.lines.locate(ParseError::new(rest, "there is more than one board here"));
        self.next().map_or(Ok(board), |next| next.and(Err(second)))
    }

    /// How much text the boards so far have taken, in bytes of UTF-8.
    #[must_use]
    #[doc(hidden)]
    pub fn consumed(&self) -> u64 {
        self.consumed
    }

    /// The next board, unparsed. It waits for input if it must.
    #[doc(hidden)]
    pub fn next_entry(&mut self) -> Option<Entry> {
        self.entry(true)
    }

    /// The next board, if all of it has already been read from the input.
    #[doc(hidden)]
    pub fn ready_entry(&mut self) -> Option<Entry> {
        self.entry(false)
    }

    fn entry(&mut self, may_wait: bool) -> Option<Entry> {
        self.lines.allow_waiting(may_wait);
        let (frame, mut end, mut context) =
            framing::next(&mut self.lines, self.context, self.options.format, self.live)?;
        let found = match self.read(frame) {
            Ok(found) => found,
            Err(mut error) => {
                self.lines.allow_waiting(may_wait && !self.live);
                match lookalikes::recognise(&mut self.lines, end, may_wait) {
                    Ok(Some(known)) => ((error, end), context) = (known, context.after_lookalike()),
                    Err(Halt::NotReady) if !may_wait => return None,
                    Ok(None) | Err(_) => (end, context) = framing::after_bad(&mut self.lines, end, context),
                }
                Found::Parsed(Err(self.lines.locate(error)))
            }
        };
        self.context = context;
        self.consumed += (end - self.lines.start()) as u64;
        self.lines.release(end);
        Some(Entry(found))
    }

    /// The last stage: hands a frame to its format. JSON is left for another thread to parse.
    fn read(&self, frame: Frame) -> Result<Found, ParseError> {
        let (text, options) = (self.lines.text(), &self.options);
        let (start, format, puzzle) = match frame {
            Frame::Bad(error) => return Err(error),
            Frame::Json(object) => return Ok(Found::Json(self.lines.share(), object)),
            Frame::Holedox(Range { start, .. }) | Frame::Drawing(Rows { start, .. }) if options.map.is_some() => {
                return Err(ParseError::new(start, MAP_NEEDS_JSON));
            }
            Frame::Holedox(numbers) => (numbers.start, Format::Holedox, holedox::read(text, numbers, options)?),
            Frame::Drawing(rows) => match Drawing::new(text, &rows) {
                drawing if kattis::applies(&drawing, options) => {
                    (rows.start, Format::Kattis, kattis::read(&drawing, options)?)
                }
                drawing => (rows.start, Format::Grid, grid::read(&drawing, options)?),
            },
        };
        let board = options.finish(Board { puzzle, format, id: None, turn: None }, start)?;
        Ok(Found::Parsed(Ok(Box::new(board))))
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Board, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_entry()?.parse(&self.options))
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("options", &self.options).finish_non_exhaustive()
    }
}

impl ReadOptions {
    /// Reads text that holds exactly one board.
    ///
    /// # Errors
    /// If it holds none, a bad one, or more than one.
    pub fn parse(&self, text: impl AsRef<[u8]>) -> Result<Board, ReadError> {
        match str::from_utf8(text.as_ref()).ok().and_then(|text| self.parse_object(text)) {
            Some(board) => Ok(board),
            None => Reader::new(text.as_ref(), self.clone()).only(),
        }
    }

    /// The same for text that needs no decoding.
    ///
    /// # Errors
    /// If it holds no board, a bad one, or more than one.
    #[doc(hidden)]
    pub fn parse_text(&self, text: &str) -> Result<Board, ReadError> {
        self.parse_object(text).map_or_else(|| Reader::of_text(text, self.clone()).only(), Ok)
    }

    /// A bot passes one JSON object each turn, which needs no search for where boards begin.
    fn parse_object(&self, text: &str) -> Option<Board> {
        let may_be_json = matches!(self.format, None | Some(Format::Json | Format::Battlesnake));
        let is_object = may_be_json && text.starts_with('{') && text.len() <= super::MAX_TEXT;
        is_object.then(|| json::read(text, self).ok()).flatten()
    }
}
