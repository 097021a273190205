//! Trying a program on tests.

use std::ffi::OsString;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use snakepath::contest::Test;
use snakepath::front_end::Reply;
use snakepath::generate::Problem;
use snakepath::request::Session;

use super::hints;
use super::program::{self, End, Run};
use crate::check::word;
use crate::console;
use crate::exit::Failure;

/// A fault that needs a large board makes each try slow, and gains little by them.
const TIME_TO_SHRINK: Duration = Duration::from_secs(15);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verdict {
    WrongAnswer,
    Crash,
    Timeout,
    Flood,
}

impl Verdict {
    pub(crate) fn name(self) -> &'static str {
        ["wrong answer", "crash", "time-out", "too much output"][self as usize]
    }
}

/// What a program did on a test.
pub(crate) struct Attempt {
    pub(crate) test: Test,
    pub(super) run: Run,
    /// `None` if it passed, or was interrupted.
    pub(crate) verdict: Option<Verdict>,
    /// What is wrong with its routes, as lines.
    pub(super) ruling: Option<String>,
}

pub(crate) struct Referee<'a> {
    pub(crate) program: &'a [OsString],
    pub(crate) problem: &'a Problem,
    /// Of CPU time.
    pub(crate) time_limit: Duration,
    pub(crate) needs_routes: bool,
    pub(crate) interrupted: &'a AtomicBool,
}

/// A flag that Ctrl-C and a request to end both set. A program has a process group of its own, so nothing but this
/// process will end it.
pub(crate) fn interrupt_flag() -> Arc<AtomicBool> {
    let interrupted = console::interrupt_flag(None);
    let _ = signal_hook::flag::register(signal_hook::consts::SIGTERM, Arc::clone(&interrupted));
    interrupted
}

impl Referee<'_> {
    pub(crate) fn is_interrupted(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }

    pub(crate) fn attempt(&self, test: &Test) -> Result<Attempt, Failure> {
        let run = program::run(self.program, test.input(), self.time_limit, self.interrupted);
        let run = run.map_err(|error| hints::cannot_run(&self.program[0], &error))?;
        let mut ruling = None;
        let verdict = match run.end {
            End::Interrupted => None,
            End::TimedOut | End::Stalled => Some(Verdict::Timeout),
            End::Flooded => Some(Verdict::Flood),
            End::Exited(status) if !status.success() => Some(Verdict::Crash),
            End::Exited(_) if self.needs_routes => {
                ruling = self.fault_in_routes(test, &run.output)?;
                ruling.is_some().then_some(Verdict::WrongAnswer)
            }
            End::Exited(_) => {
                run.output.split_whitespace().ne(test.answer(false).split_whitespace()).then_some(Verdict::WrongAnswer)
            }
        };
        Ok(Attempt { test: test.clone(), run, verdict, ruling })
    }

    fn fault_in_routes(&self, test: &Test, output: &str) -> Result<Option<String>, Failure> {
        let replies = match Reply::read(output, self.problem.format(), test.cases().len()) {
            Ok(replies) => replies,
            Err(error) => return Ok(Some(format!("{error}\n"))),
        };
        for (case, (puzzle, reply)) in (1..).zip(test.cases().iter().zip(&replies)) {
            let ruling = Session::default().rule_on(reply, puzzle, self.problem.format(), true)?;
            if ruling.accepts() == Some(false) {
                return Ok(Some(word::page(&ruling, (replies.len() > 1).then_some(case))));
            }
        }
        Ok(None)
    }

    /// The smallest test on which it fails in the same way. A time-out is not shrunk: each try would cost the whole
    /// time, and size is the point.
    pub(crate) fn shrink(&self, mut failed: Attempt) -> Attempt {
        if failed.verdict != Some(Verdict::Timeout) {
            let started = Instant::now();
            let _the_last_that_failed = failed.test.clone().shrink(|smaller| {
                let has_time = started.elapsed() < TIME_TO_SHRINK && !self.is_interrupted();
                let again = has_time.then(|| self.attempt(smaller).ok()).flatten();
                again.filter(|again| again.verdict == failed.verdict).map(|again| failed = again).is_some()
            });
        }
        failed
    }
}
