//! The line on a terminal that shows how far a batch is, and the bounds of a long solve.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use snakepath::Progress;

/// Work that is over sooner shows nothing.
const QUIET_TIME: Duration = Duration::from_millis(300);

/// How much of the input a run of boards is.
#[derive(Clone, Copy)]
pub(super) struct Size {
    pub(super) boards: usize,
    pub(super) bytes: u64,
}

pub(super) struct Meter {
    started: Instant,
    /// Unknown if any input is a pipe.
    total_bytes: Option<u64>,
    bytes_done: AtomicU64,
    is_batch: AtomicBool,
    boards_done: AtomicU64,
    bar: OnceLock<ProgressBar>,
}

impl Meter {
    /// `None` if standard error is no terminal.
    pub(super) fn new(paths: &[PathBuf]) -> Option<Self> {
        let size = |path: &PathBuf| path.metadata().ok().filter(std::fs::Metadata::is_file).map(|file| file.len());
        io::stderr().is_terminal().then(|| Self {
            started: Instant::now(),
            total_bytes: paths.iter().map(size).sum(),
            bytes_done: 0.into(),
            is_batch: false.into(),
            boards_done: 0.into(),
            bar: OnceLock::new(),
        })
    }

    fn bar(&self) -> Option<&ProgressBar> {
        let new_bar = || {
            let is_batch = self.total_bytes.is_some() && self.is_batch.load(Relaxed);
            let template = if is_batch {
                "{bar:24} {prefix} {elapsed} {wide_msg}"
            } else {
                "{spinner} {prefix} {elapsed} {wide_msg}"
            };
            let style = ProgressStyle::with_template(template).expect("the template is valid");
            ProgressBar::new(self.total_bytes.unwrap_or(0)).with_style(style).with_elapsed(self.started.elapsed())
        };
        (self.started.elapsed() > QUIET_TIME).then(|| self.bar.get_or_init(new_bar))
    }

    pub(super) fn expect_many(&self) {
        self.is_batch.store(true, Relaxed);
    }

    /// Counts finished boards. While nothing is being solved, as when a person is typing, it shows nothing.
    pub(super) fn done(&self, Size { boards, bytes }: Size) {
        self.bytes_done.fetch_add(bytes, Relaxed);
        let done = self.boards_done.fetch_add(boards as u64, Relaxed) + boards as u64;
        if let Some(bar) = (boards > 1 || self.total_bytes.is_some()).then(|| self.bar()).flatten() {
            bar.set_message("");
            self.advance(bar, done);
        }
    }

    pub(super) fn bounds(&self, progress: Progress) {
        let Some(bar) = self.bar() else { return };
        let bounds = match progress.moves {
            Some(moves) => format!("{} to {moves} moves", progress.lower_bound),
            None => format!("at least {} moves", progress.lower_bound),
        };
        bar.set_message(format!("{bounds}, {} nodes", HumanCount(progress.nodes)));
        self.advance(bar, self.boards_done.load(Relaxed));
    }

    fn advance(&self, bar: &ProgressBar, done: u64) {
        bar.set_prefix(format!("{} done", HumanCount(done)));
        bar.set_position(self.bytes_done.load(Relaxed));
        bar.tick();
    }

    /// Takes the line away while `print` writes.
    pub(super) fn around<T>(&self, print: impl FnOnce() -> T) -> T {
        match self.bar.get() {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    pub(super) fn clear(&self) {
        self.bar.get().inspect(|bar| bar.finish_and_clear());
    }
}
