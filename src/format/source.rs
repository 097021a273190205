//! The one decoding step under all formats: bytes to text, with one kind of line end.

use std::io::{self, Read};

use encoding_rs::{Decoder, UTF_8, UTF_16BE, UTF_16LE};

use super::ReadError;
use super::error::{ParseError, Place};

/// The most text that one board may take, in bytes. A stream of boards has no limit.
pub const MAX_TEXT: usize = 256 << 20;

const FIRST_READ: usize = 4 << 10;
const LARGEST_READ: usize = 128 << 10;

/// Why a board could not be read to its end.
#[derive(Debug)]
pub(super) enum Halt {
    /// The board is bad, and the next may be sought.
    Abandoned(ParseError),
    /// Nothing more can be read.
    Fatal(ParseError),
    /// More input is needed, and the caller would rather not wait for it.
    NotReady,
}

impl From<ParseError> for Halt {
    fn from(flaw: ParseError) -> Self {
        Self::Abandoned(flaw)
    }
}

/// Decoded text, read as it is needed. Offsets into it hold until the next [`commit`](Self::commit).
pub(super) struct Source<R> {
    input: R,
    decoder: Option<Decoder>,
    raw: Vec<u8>,
    after_return: bool,
    ended: bool,
    pub(super) may_wait: bool,
    pub(super) text: String,
    /// The cursor.
    pub(super) at: usize,
    /// Where the current board starts, as an offset and in the file.
    pub(super) start: usize,
    origin: Place,
    /// The bytes of text before the current board.
    pub(super) consumed: u64,
}

impl<R: Read> Source<R> {
    pub(super) fn new(input: R) -> Self {
        let (raw, text) = (vec![0; FIRST_READ], String::new());
        Self {
            input,
            decoder: None,
            raw,
            after_return: false,
            ended: false,
            may_wait: true,
            text,
            at: 0,
            start: 0,
            origin: Place::START,
            consumed: 0,
        }
    }

    /// Reads more, and says whether there may be more text.
    #[cold]
    pub(super) fn fill(&mut self) -> Result<bool, Halt> {
        if self.ended {
            return Ok(false);
        } else if !self.may_wait {
            return Err(Halt::NotReady);
        } else if self.text.len() - self.start > MAX_TEXT {
            return Err(Halt::Fatal(ParseError::new(self.start, "this board is past the limit of 256 MiB of text")));
        }
        let mut count = self.read(0)?;
        if self.decoder.is_none() && count == 1 {
            count += self.read(1)?;
        }
        self.ended = count == 0;

        // The decoder follows a byte-order mark. With none, a zero beside the first letter means UTF-16.
        let decoder = self.decoder.get_or_insert_with(|| match self.raw[..count] {
            [1..=255, 0, ..] => UTF_16LE.new_decoder(),
            [0, 1..=255, ..] => UTF_16BE.new_decoder(),
            _ => UTF_8.new_decoder(),
        });
        let mut fresh = String::with_capacity(3 * count + 16);
        let _all_read = decoder.decode_to_string(&self.raw[..count], &mut fresh, self.ended);
        self.append(&fresh)?;
        if count == self.raw.len() {
            self.raw.resize((2 * count).min(LARGEST_READ), 0);
        }
        Ok(true)
    }

    fn read(&mut self, offset: usize) -> Result<usize, Halt> {
        loop {
            match self.input.read(&mut self.raw[offset..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => return result.map_err(|error| self.fatal(&error)),
            }
        }
    }

    fn fatal(&self, error: &dyn std::error::Error) -> Halt {
        Halt::Fatal(ParseError::new(self.text.len(), format!("cannot read the input: {error}")))
    }

    fn append(&mut self, fresh: &str) -> Result<(), Halt> {
        if self.text.capacity() - self.text.len() < fresh.len() {
            // Doubling is capped, so that an endless line is refused in little more than the limit.
            let more = self.text.len().min(MAX_TEXT / 8).max(fresh.len());
            self.text.try_reserve_exact(more).map_err(|error| self.fatal(&error))?;
        }
        for (number, piece) in fresh.split('\r').enumerate() {
            if number > 0 {
                self.text.push('\n');
                self.after_return = true;
            }
            if !piece.is_empty() {
                let continues_line_end = std::mem::take(&mut self.after_return) && piece.starts_with('\n');
                self.text.push_str(&piece[usize::from(continues_line_end)..]);
            }
        }
        Ok(())
    }

    /// The character at the cursor.
    #[inline]
    pub(super) fn peek(&mut self) -> Result<Option<char>, Halt> {
        while self.at == self.text.len() && self.fill()? {}
        Ok(self.text[self.at..].chars().next())
    }

    /// Moves the cursor over the characters that `skips` accepts, and returns the one that it stops at.
    #[inline]
    pub(super) fn skip(&mut self, mut skips: impl FnMut(char) -> bool) -> Result<Option<char>, Halt> {
        loop {
            if let Some((offset, stop)) = self.text[self.at..].char_indices().find(|&(_, c)| !skips(c)) {
                self.at += offset;
                return Ok(Some(stop));
            }
            self.at = self.text.len();
            if !self.fill()? {
                return Ok(None);
            }
        }
    }

    /// Moves the cursor to the end of the line.
    pub(super) fn skip_line(&mut self) -> Result<(), Halt> {
        self.skip(|c| c != '\n').map(drop)
    }

    pub(super) fn place(&self, offset: usize) -> Place {
        self.origin.after(&self.text[self.start..offset])
    }

    pub(super) fn locate(&self, flaw: ParseError) -> ReadError {
        flaw.locate(&self.text, self.start, self.origin)
    }

    /// Is done with the text before the cursor.
    pub(super) fn commit(&mut self) {
        self.origin = self.place(self.at);
        self.consumed += (self.at - self.start) as u64;
        if self.at > FIRST_READ && self.at > self.text.len() / 2 {
            self.text.drain(..std::mem::take(&mut self.at));
            self.text.shrink_to(4 * LARGEST_READ);
        }
        self.start = self.at;
    }
}
