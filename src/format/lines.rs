//! The decoded text as lines and words, read from the input only when they are asked for.
//!
//! There is no cursor here. Each question starts from an offset and answers with offsets, so looking
//! ahead needs no undoing.

use std::io::{Empty, Read};
use std::ops::Range;
use std::sync::Arc;

use super::ReadError;
use super::decode::{Decoding, LARGEST_READ};
use super::error::{ParseError, Place};
use super::words::{fold, is_blank, is_in_word, is_space};

/// The most text that one board may take, in bytes. A stream of boards has no limit.
pub const MAX_TEXT: usize = 256 << 20;

/// Used text has its lines counted, and is dropped, only in pieces of at least this size.
const SMALLEST_PIECE: usize = 4 << 10;
/// Dropping used text copies the rest, so it waits until the used text is this many times as long as the rest.
const USED_PER_COPIED: usize = 8;

/// Why a board could not be read to its end.
#[derive(Debug)]
pub(super) enum Halt {
    /// The board is bad, and the next may be sought from this offset.
    Abandoned(ParseError, usize),
    /// Nothing more can be read.
    Fatal(ParseError),
    /// More input is needed, and the caller would rather not wait for it.
    NotReady,
}

/// Decoded text. Offsets into it hold until the next [`release`](Self::release).
pub(super) struct Lines<R> {
    input: Decoding<R>,
    may_wait: bool,
    passage: Passage,
    /// Where the text that is still needed starts.
    start: usize,
}

/// A stretch of the input. Clones share it, so a board can go to another thread without being copied.
#[derive(Clone)]
pub(super) struct Passage {
    pub(super) text: Arc<String>,
    /// An offset up to which lines have been counted, and its place in the file.
    counted: usize,
    origin: Place,
}

impl Passage {
    fn new(text: &str, origin: Place) -> Self {
        Self { text: Arc::new(text.into()), counted: 0, origin }
    }

    /// The line and column of an offset, which must not have been released when this was cloned.
    pub(super) fn place(&self, offset: usize) -> Place {
        self.origin.after(&self.text[self.counted..offset])
    }
}

impl Lines<Empty> {
    pub(super) fn of_text(text: &str) -> Self {
        let (ended, text) = Decoding::of_text(text);
        Self::starting_with(&text, ended)
    }
}

impl<R: Read> Lines<R> {
    pub(super) fn new(input: R) -> Self {
        Self::starting_with("", Decoding::new(input))
    }

    fn starting_with(text: &str, input: Decoding<R>) -> Self {
        Self { input, may_wait: true, passage: Passage::new(text, Place::START), start: 0 }
    }

    /// The text that has been read so far.
    pub(super) fn text(&self) -> &str {
        &self.passage.text
    }

    pub(super) fn share(&self) -> Passage {
        self.passage.clone()
    }

    pub(super) fn start(&self) -> usize {
        self.start
    }

    /// Sets whether to wait for more input, or else meet [`Halt::NotReady`].
    pub(super) fn allow_waiting(&mut self, may_wait: bool) {
        self.may_wait = may_wait;
    }

    /// Reads more, and says whether there may be more text.
    #[cold]
    fn fill(&mut self) -> Result<bool, Halt> {
        if self.input.has_ended() {
            return Ok(false);
        } else if !self.may_wait {
            return Err(Halt::NotReady);
        } else if self.text().len() - self.start > MAX_TEXT {
            return Err(Halt::Fatal(ParseError::new(self.start, "this board is past the limit of 256 MiB of text")));
        }
        let text = Arc::make_mut(&mut self.passage.text);
        // Doubling is capped, so that an endless line is refused in little more than the limit.
        let (end, is_full) = (text.len(), text.capacity() - text.len() < LARGEST_READ);
        let room = text.try_reserve_exact(if is_full { end.min(MAX_TEXT / 8) } else { 0 });
        let read = room.map_err(Into::into).and_then(|()| self.input.read_into(text));
        read.map_err(|error| Halt::Fatal(ParseError::new(end, format!("cannot read the input: {error}"))))?;
        Ok(true)
    }

    /// The character at an offset, or `None` at the end of the input.
    pub(super) fn char_at(&mut self, at: usize) -> Result<Option<char>, Halt> {
        while at == self.text().len() && self.fill()? {}
        Ok(self.text()[at..].chars().next())
    }

    /// The offset after the character at `at`, which has been read.
    pub(super) fn after_char(&self, at: usize) -> usize {
        at + self.text()[at..].chars().next().map_or(0, char::len_utf8)
    }

    /// The offset of the first character that `skips` refuses, or of the end of the input.
    pub(super) fn skip(&mut self, mut from: usize, mut skips: impl FnMut(char) -> bool) -> Result<usize, Halt> {
        loop {
            if let Some(length) = self.text()[from..].find(|c| !skips(c)) {
                return Ok(from + length);
            }
            from = self.text().len();
            if !self.fill()? {
                return Ok(from);
            }
        }
    }

    /// Where the next word starts, on any line, and its first character in plain form.
    pub(super) fn skip_space(&mut self, from: usize) -> Result<(usize, Option<char>), Halt> {
        let start = self.skip(from, is_space)?;
        Ok((start, self.char_at(start)?.map(fold)))
    }

    /// The next word on this line.
    pub(super) fn word(&mut self, from: usize) -> Result<Option<Range<usize>>, Halt> {
        let start = self.skip(from, is_blank)?;
        let end = self.skip(start, is_in_word)?;
        Ok((end > start).then_some(start..end))
    }

    /// The number of words in the rest of this line, up to `most`.
    pub(super) fn count_words(&mut self, mut from: usize, most: usize) -> Result<usize, Halt> {
        for count in 0..most {
            let Some(word) = self.word(from)? else { return Ok(count) };
            from = word.end;
        }
        Ok(most)
    }

    pub(super) fn line_end(&mut self, from: usize) -> Result<usize, Halt> {
        self.skip(from, |c| c != '\n')
    }

    pub(super) fn rest_of_line(&mut self, from: usize) -> Result<&str, Halt> {
        let end = self.line_end(from)?;
        Ok(&self.text()[from..end])
    }

    pub(super) fn locate(&self, error: ParseError) -> ReadError {
        error.locate(self.text(), self.start, self.passage.place(self.start))
    }

    /// Marks the text before `end` as used. It may then be dropped, which changes every offset.
    pub(super) fn release(&mut self, end: usize) {
        self.start = end;
        if end - self.passage.counted > SMALLEST_PIECE {
            let (rest, place) = (&self.passage.text[end..], self.passage.place(end));
            if end / USED_PER_COPIED > rest.len() {
                (self.passage, self.start) = (Passage::new(rest, place), 0);
            } else {
                (self.passage.counted, self.passage.origin) = (end, place);
            }
        }
    }
}
