//! The ways in which a judge calls its checker and its validator.

use std::ffi::OsString;

use clap::ValueEnum;

use crate::exit::Exit;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Protocol {
    /// Codeforces and Polygon
    Testlib,
    /// Kattis, and judges that take its packages
    Kattis,
}

/// What a judge is told.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mark {
    Accepted,
    WrongAnswer,
    /// The output is not in the right form.
    Unreadable,
    /// The fault is the jury's, and not the solution's.
    Failed,
}

impl Protocol {
    /// The judge that arguments name, even if they are otherwise wrong. It must not take that for a solution's fault.
    pub(crate) fn named_in(arguments: &[OsString]) -> Option<Self> {
        let joined = arguments.iter().filter_map(|argument| argument.to_str()?.strip_prefix("--as="));
        let apart = arguments.windows(2).filter(|pair| pair[0] == "--as").filter_map(|pair| pair[1].to_str());
        joined.chain(apart).find_map(|name| Self::from_str(name, false).ok())
    }

    pub(crate) fn exit(self, mark: Mark) -> Exit {
        Exit::ForJudge(match (self, mark) {
            (Self::Testlib, Mark::Accepted) => 0,
            (Self::Testlib, Mark::WrongAnswer) | (Self::Kattis, Mark::Failed) => 1,
            (Self::Testlib, Mark::Unreadable) => 2,
            (Self::Testlib, Mark::Failed) => 3,
            (Self::Kattis, Mark::Accepted) => 42,
            (Self::Kattis, Mark::WrongAnswer | Mark::Unreadable) => 43,
        })
    }
}
