//! The functions that solve. They release the GIL, and answer Ctrl-C.

use std::cell::Cell;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PyTimeoutError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use snakepath::format::Reader;
use snakepath::request::{self, Session, SolverPool};

use crate::board::{self, Board};
use crate::options::Options;
use crate::outcome::{Escape, Outcome};
use crate::{invalid, unreadable};

/// How often a caller that waits for its threads lets Python run its signal handlers.
const SIGNALS_EVERY: Duration = Duration::from_millis(50);

/// Lets Python run its signal handlers during a solve, and stops the solve if one raises.
#[derive(Default)]
struct Signals {
    cancel: Arc<AtomicBool>,
    raised: OnceLock<PyErr>,
}

impl Signals {
    #[expect(clippy::redundant_closure_for_method_calls, reason = "the method is not general over lifetimes")]
    fn check(&self) {
        if let Err(error) = Python::attach(|py| py.check_signals()) {
            let _ = self.raised.set(error);
            self.cancel.store(true, Relaxed);
        }
    }

    /// Runs `work` without the GIL, under limits that watch for signals.
    fn detach<T: Send>(
        py: Python,
        options: &Options,
        work: impl Send + FnOnce(request::Options, &Self) -> PyResult<T>,
    ) -> PyResult<T> {
        let signals = Arc::new(Self::default());
        let watcher = Arc::clone(&signals);
        let limits = options.limits().cancel(Arc::clone(&signals.cancel)).watch(move |_| watcher.check());
        let result = py.detach(|| work(options.solving(limits), &signals));
        signals.raised.get().map_or(result, |error| Err(error.clone_ref(py)))
    }
}

/// Runs `work` without the GIL. Each thread keeps its session's scratch from one call to the next.
fn in_session<T: Send>(
    py: Python,
    options: &Options,
    work: impl Send + FnOnce(&mut Session) -> PyResult<T>,
) -> PyResult<T> {
    thread_local!(static KEPT: Cell<Option<Box<Session>>> = const { Cell::new(None) });
    Signals::detach(py, options, |solving, _| {
        let mut session = KEPT.take().unwrap_or_default();
        session.set_options(solving);
        let result = work(&mut session);
        // The limits hold this call's signals.
        session.set_options(request::Options::new());
        KEPT.set(Some(session));
        result
    })
}

/// Finds a shortest route, or proves that there is none.
///
/// `board` is text in any format, the rows of a drawn board, a dict in the native format, a
/// Battlesnake request as a dict, or a `Puzzle`. Bad input raises `ValueError`.
///
/// These keywords override the board's rules: `tail` ("follow" or "block"), `wrap`, `safe`, `health`,
/// and `opens` and `damage` as lists of `[row, column, number]`. `format`, `map` and `cautious` say how
/// to read it. The rest are `engine`, `time_limit` in seconds, `node_limit`, and `memory_limit` in bytes.
#[pyfunction]
#[pyo3(signature = (board, **options))]
pub(crate) fn solve(py: Python, board: &Bound<PyAny>, options: Option<&Bound<PyDict>>) -> PyResult<Outcome> {
    let options = Options::new(options, true)?;
    let board = Board::new(board, &options)?;
    in_session(py, &options, |session| {
        session.solve(board.read(&options)?.request()).map(Outcome::from).map_err(invalid)
    })
}

/// Solves many boards at once, on all cores or on `threads`, and returns their outcomes in order.
///
/// `boards` is an iterable of boards, or the text of a file of them. Keywords are as for `solve`.
/// The memory limit is for the whole call, and the others are for each board.
#[pyfunction]
#[pyo3(signature = (boards, *, threads = None, **options))]
pub(crate) fn solve_many(
    py: Python,
    boards: &Bound<PyAny>,
    threads: Option<NonZeroUsize>,
    options: Option<&Bound<PyDict>>,
) -> PyResult<Vec<Outcome>> {
    let mut options = Options::new(options, true)?;
    let boards: Vec<Board> = if let Some(text) = board::as_text(boards)? {
        let reader = Reader::new(&text[..], options.reading());
        // The reader has applied it.
        options.cautious = false;
        reader.map(|board| Ok(Board::Read(board.map_err(unreadable)?.into()))).collect::<PyResult<_>>()?
    } else {
        boards
            .try_iter()?
            .map(|board| py.check_signals().and_then(|()| Board::new(&board?, &options)))
            .collect::<PyResult<_>>()?
    };
    let threads =
        threads.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get).min(boards.len());
    let (next, results) = (AtomicUsize::new(0), boards.iter().map(|_| OnceLock::new()).collect::<Vec<_>>());

    // Threads of its own, not a shared pool, so that a process that has forked can still call this.
    Signals::detach(py, &options, |solving, signals| {
        let (pool, caller) = (SolverPool::new(solving), thread::current());
        pool.resize(threads);
        let solve =
            |board: &Board| pool.worker().solve(board.read(&options)?.request()).map(Outcome::from).map_err(invalid);
        let finished = AtomicUsize::new(0);
        let work = || {
            while let position = next.fetch_add(1, Relaxed)
                && position < boards.len()
                && !signals.cancel.load(Relaxed)
            {
                if results[position].get_or_init(|| solve(&boards[position])).is_err() {
                    signals.cancel.store(true, Relaxed);
                }
            }
            finished.fetch_add(1, Relaxed);
            caller.unpark();
        };
        thread::scope(|scope| {
            // If the system has too few threads to give, those that start do the work, or else the caller does.
            let started: Vec<_> =
                (0..threads).map_while(|_| thread::Builder::new().spawn_scoped(scope, work).ok()).collect();
            if started.is_empty() {
                work();
            }
            while finished.load(Relaxed) < started.len() && !started.iter().all(thread::ScopedJoinHandle::is_finished) {
                thread::park_timeout(SIGNALS_EVERY);
                signals.check();
            }
        });
        Ok(())
    })?;
    let numbered =
        results.into_iter().enumerate().filter_map(|(position, result)| Some((position, result.into_inner()?)));
    numbered
        .map(|(position, result)| {
            result.map_err(|error| invalid(format_args!("boards[{position}]: {}", error.value(py))))
        })
        .collect()
}

/// For each legal first move, such as "up", the outcome among the routes that start with it.
///
/// Keywords are as for `solve`. The time limit, and each outcome's `seconds`, are for the whole call.
#[pyfunction]
#[pyo3(signature = (board, **options))]
pub(crate) fn first_moves<'py>(
    py: Python<'py>,
    board: &Bound<PyAny>,
    options: Option<&Bound<PyDict>>,
) -> PyResult<Bound<'py, PyDict>> {
    let options = Options::new(options, true)?;
    let puzzle = Board::new(board, &options)?.read(&options)?;
    let reports = in_session(py, &options, |session| session.first_moves(puzzle.request()).map_err(invalid))?;
    let by_move = PyDict::new(py);
    for (first, report) in reports {
        by_move.set_item(first.name(), Outcome::from(report))?;
    }
    Ok(by_move)
}

/// How the snake, as it stands, can move for ever without eating; `None` if it cannot.
///
/// Keywords are as for `solve`. Raises `TimeoutError` if a limit is reached first.
#[pyfunction]
#[pyo3(signature = (board, **options))]
pub(crate) fn escape(py: Python, board: &Bound<PyAny>, options: Option<&Bound<PyDict>>) -> PyResult<Option<Escape>> {
    let options = Options::new(options, true)?;
    let puzzle = Board::new(board, &options)?.read(&options)?;
    let found = in_session(py, &options, |session| Ok(session.escape(&puzzle.inner)))?;
    found.map(|escape| escape.map(Escape)).map_err(|stop| PyTimeoutError::new_err(stop.to_string()))
}
