//! A stream of boards.

use std::io::Read;

use super::error::{ParseError, Place};
use super::finder::State;
use super::source::{Halt, Source};
use super::{Board, ReadError, ReadOptions, json, json_text};

/// The boards in a stream, each read when it is asked for. Input with no board at all is an error.
///
/// Memory does not depend on the number of boards. See the [module](super) for an example.
pub struct Reader<R> {
    pub(super) source: Source<R>,
    pub(super) options: ReadOptions,
    pub(super) live: bool,
    pub(super) state: State,
}

/// A board that has been found, but perhaps not yet parsed, so that other threads can do that.
#[derive(Debug)]
pub struct Entry(Found);

#[derive(Debug)]
pub(super) enum Found {
    Parsed(Result<Box<Board>, ReadError>),
    Json(String, Place),
}

impl Entry {
    /// Finishes reading the board, with the options that its [`Reader`] was given.
    ///
    /// # Errors
    /// If the board is bad.
    pub fn parse(self, options: &ReadOptions) -> Result<Board, ReadError> {
        match self.0 {
            Found::Parsed(result) => result.map(|board| *board),
            Found::Json(text, place) => json::read(&text, options).or_else(|flaw| {
                if text.is_ascii() {
                    return Err(flaw.locate(&text, 0, place));
                }
                let text = json_text::plain(&text);
                json::read(&text, options).map_err(|flaw| flaw.locate(&text, 0, place))
            }),
        }
    }
}

impl<R: Read> Reader<R> {
    /// Reads from `input`, which needs no buffer of its own.
    pub fn new(input: R, options: ReadOptions) -> Self {
        Self { source: Source::new(input), options, live: false, state: State::default() }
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
        self.state = State::default();
        let board = self.next().expect("input with no board is an error")?;
        let _ = self.source.looking_ahead(super::source::Source::skip_space);
        let rest = self.source.text[self.source.at..].trim_start();
        let second = self
            .source
            .locate(ParseError::new(self.source.text.len() - rest.len(), "there is more than one board here"));
        self.next().map_or(Ok(board), |next| next.and(Err(second)))
    }

    /// How much text the boards so far have taken, in bytes of UTF-8.
    #[must_use]
    pub fn consumed(&self) -> u64 {
        self.source.consumed
    }

    /// The next board, unparsed. It waits for input if it must.
    pub fn next_entry(&mut self) -> Option<Entry> {
        self.entry(true)
    }

    /// The next board, if all of it has already been read from the input.
    pub fn ready_entry(&mut self) -> Option<Entry> {
        self.entry(false)
    }

    fn entry(&mut self, may_wait: bool) -> Option<Entry> {
        if self.state.finished {
            return None;
        }
        let before = self.state;
        self.source.may_wait = may_wait;
        let found = match self.find() {
            Ok(None) => return None,
            Ok(Some(found)) => {
                self.state.recovering = false;
                found
            }
            Err(Halt::NotReady) => {
                (self.state, self.source.at) = (before, self.source.start);
                return None;
            }
            Err(Halt::Abandoned(flaw)) => {
                (self.state.recovering, self.state.in_array) = (true, false);
                Found::Parsed(Err(self.source.locate(flaw)))
            }
            Err(Halt::Fatal(flaw)) => {
                self.state.finished = true;
                Found::Parsed(Err(self.source.locate(flaw)))
            }
        };
        self.state.any_entry = true;
        self.source.commit();
        Some(Entry(found))
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Board, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_entry()?.parse(&self.options))
    }
}

impl<R> std::fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reader").field("options", &self.options).finish_non_exhaustive()
    }
}
