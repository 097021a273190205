//! How the command ends.

use std::io;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

use snakepath::Outcome;
use snakepath::format::{Format, ReadError, printable};
use snakepath::request::RequestError;

use crate::console;

/// An exit status. Of several, the later in this list counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exit {
    #[default]
    Done,
    Undecided,
    Fault,
    BadInput,
    Interrupted,
    /// A status of a judge's [protocol](crate::protocol).
    ForJudge(u8),
}

impl Exit {
    pub(crate) const fn code(self) -> u8 {
        match self {
            Self::Done => 0,
            Self::Fault => 1,
            Self::BadInput => 2,
            Self::Undecided => 3,
            Self::Interrupted => console::INTERRUPTED,
            Self::ForJudge(code) => code,
        }
    }

    /// The status for one solve.
    pub(crate) fn after(outcome: &Outcome, interrupted: &AtomicBool) -> Self {
        if outcome.is_decided() { Self::Done } else { Self::Undecided }.or_interrupted(interrupted)
    }

    pub(crate) fn or_interrupted(self, interrupted: &AtomicBool) -> Self {
        if interrupted.load(Ordering::Relaxed) { Self::Interrupted } else { self }
    }

    /// Ends the process without waiting for other threads.
    pub(crate) fn now(self) -> ! {
        std::process::exit(self.code().into())
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        exit.code().into()
    }
}

/// Something that could not be done.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error(fmt = std::fmt::Display::fmt)]
    Board(ReadError),
    #[error(transparent)]
    Request(#[from] RequestError),
    #[error(transparent)]
    Generate(#[from] snakepath::generate::GenerateError),
    #[error("{}", printable(.0))]
    Message(String),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

/// Any advice names flags.
impl From<ReadError> for Failure {
    fn from(error: ReadError) -> Self {
        let flag = |name: &str, format: Option<Format>| {
            format.map_or_else(|| format!("--{name}"), |format| format!("--{name} {format}"))
        };
        Self::Board(error.worded(|advice| advice.sentence(flag)))
    }
}

impl Failure {
    pub(crate) fn message(cause: impl std::fmt::Display) -> Self {
        Self::Message(cause.to_string())
    }

    /// A failure to do with a file or a program, which it names.
    pub(crate) fn about(name: impl AsRef<std::path::Path>, cause: impl std::fmt::Display) -> Self {
        Self::Message(format!("{}: {cause}", name.as_ref().display()))
    }

    /// Tells the user, unless it is only that they have stopped reading.
    pub(crate) fn report(self) -> Exit {
        if matches!(&self, Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe) {
            return Exit::Done;
        }
        console::error(format_args!("{self:#}"));
        Exit::BadInput
    }
}
