//! Files and standard input, as one stream of boards.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use snakepath::format::{Board, MAX_TEXT, ReadOptions, Reader};
use snakepath::front_end::Entry;

use crate::console;
use crate::exit::Failure;

/// The name of standard input, in arguments and in results.
pub(crate) const STANDARD_INPUT: &str = "-";

/// A file or standard input.
struct Stream {
    bytes: Box<dyn Read + Send>,
    /// Whether its writer may be waiting for an answer.
    is_live: bool,
}

impl Stream {
    fn open(path: &Path) -> Result<Self, Failure> {
        if path == Path::new(STANDARD_INPUT) {
            if io::stdin().is_terminal() {
                console::note("Reading from standard input. End with Ctrl-D, or see --help.");
            }
            return Ok(Self { bytes: Box::new(io::stdin()), is_live: true });
        }
        let file = File::open(path).map_err(|error| Failure::about(path, error))?;
        Ok(Self { is_live: !file.metadata().is_ok_and(|metadata| metadata.is_file()), bytes: Box::new(file) })
    }
}

/// A file or standard input, to read from.
pub(crate) fn open(path: &Path) -> Result<impl Read + use<>, Failure> {
    Ok(Stream::open(path)?.bytes)
}

/// The bytes of a file, up to one more than a board may take.
pub(crate) fn bytes(path: &Path) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    let mut start = open(path)?.take(MAX_TEXT as u64 + 1);
    start.read_to_end(&mut bytes).map_err(|error| Failure::about(path, error))?;
    Ok(bytes)
}

/// The one board in a file.
pub(crate) fn only_board(path: &Path, options: ReadOptions) -> Result<Board, Failure> {
    Ok(Reader::new(open(path)?, options).only().map_err(|error| error.in_file(&path.to_string_lossy()))?)
}

/// A board to solve, or a file that could not be opened.
pub(crate) struct Job<'a> {
    pub(crate) entry: Result<Entry, Failure>,
    pub(crate) label: Label<'a>,
}

/// Where a board came from.
#[derive(Clone, Copy)]
pub(crate) struct Label<'a> {
    pub(crate) path: &'a Path,
    /// Its place in the file, from 1.
    pub(crate) number: usize,
}

impl<'a> Label<'a> {
    /// The board's `own` id, or else its file and its place there.
    pub(crate) fn id(self, own: Option<&'a str>) -> Cow<'a, str> {
        match (own, self.number) {
            (Some(own), _) => own.into(),
            (None, 1) => self.path.to_string_lossy(),
            (None, number) => format!("{}:{number}", self.path.display()).into(),
        }
    }
}

pub(crate) struct Jobs<'a> {
    paths: &'a [PathBuf],
    options: &'a ReadOptions,
    /// The text of the files that are finished.
    consumed: u64,
    current: Option<OpenFile<'a>>,
    peeked: Option<Job<'a>>,
}

struct OpenFile<'a> {
    reader: Reader<Box<dyn Read + Send>>,
    path: &'a Path,
    is_live: bool,
    boards: usize,
}

impl<'a> OpenFile<'a> {
    fn job(&mut self, may_wait: bool) -> Option<Job<'a>> {
        let entry = if may_wait { self.reader.next_entry() } else { self.reader.ready_entry() }?;
        self.boards += 1;
        Some(Job { entry: Ok(entry), label: Label { path: self.path, number: self.boards } })
    }
}

impl<'a> Jobs<'a> {
    pub(crate) fn new(paths: &'a [PathBuf], options: &'a ReadOptions) -> Self {
        Self { paths, options, consumed: 0, current: None, peeked: None }
    }

    /// Waits for one job, then takes more that are at hand, up to `most`. None at all is the end.
    pub(crate) fn take(&mut self, most: usize) -> Vec<Job<'a>> {
        let first = self.peeked.take().or_else(|| self.wait_for_job());
        let at_hand = std::iter::from_fn(|| self.current.as_mut()?.job(false));
        first.into_iter().chain(at_hand).take(most).collect()
    }

    /// The bytes of text in the jobs so far.
    pub(crate) fn consumed(&self) -> u64 {
        self.consumed + self.current.as_ref().map_or(0, |file| file.reader.consumed())
    }

    /// Whether there is more to do without waiting for a writer.
    pub(crate) fn has_more(&mut self) -> bool {
        if self.peeked.is_none() {
            self.peeked = self.current.as_mut().and_then(|file| file.job(!file.is_live));
        }
        self.peeked.is_some() || !self.paths.is_empty()
    }

    fn wait_for_job(&mut self) -> Option<Job<'a>> {
        loop {
            if let Some(job) = self.current.as_mut().and_then(|file| file.job(true)) {
                return Some(job);
            }
            (self.consumed, self.current) = (self.consumed(), None);
            let path = self.paths.split_off_first()?;
            let Stream { bytes, is_live } = match Stream::open(path) {
                Ok(stream) => stream,
                Err(failure) => return Some(Job { entry: Err(failure), label: Label { path, number: 1 } }),
            };
            self.current = Some(OpenFile {
                reader: Reader::new(bytes, self.options.clone()).live(is_live),
                path,
                is_live,
                boards: 0,
            });
        }
    }
}
