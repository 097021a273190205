//! The functions that solve. They release the GIL, and answer Ctrl-C.

use std::num::NonZeroUsize;

use pyo3::exceptions::PyTimeoutError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use snakepath::Stop;
use snakepath::format::Reader;

use crate::board::{self, Board};
use crate::options::{Options, Takes};
use crate::outcome::{Escape, Outcome};
use crate::running::{in_pool, in_session};
use crate::{invalid, unreadable};

/// Finds a shortest route, or proves that there is none.
///
/// `board` is text in any format, the rows of a drawn board, a dict in the native format, a
/// Battlesnake request as a dict, or a `Puzzle`. Bad input raises `ValueError`.
///
/// These keywords override the board's rules: `tail` ("follow" or "block"), `wrap`, `safe`, `health`, `apples`,
/// and `opens` and `damage` as lists of `[row, column, number]`. `goal` is "nearest", "target", "all" or "in-order",
/// and `targets` is a list of `[row, column]`, or "tail". `format`, `map`, `cautious` and `snake` say how to read
/// it. `opponents` is "still", "cautious" or "territory". The rest are `engine`, `time_limit` in seconds,
/// `node_limit`, and `memory_limit` in bytes.
#[pyfunction]
#[pyo3(signature = (board, **options))]
pub(crate) fn solve(py: Python, board: &Bound<PyAny>, options: Option<&Bound<PyDict>>) -> PyResult<Outcome> {
    let options = Options::new(options, Takes::Opponents)?;
    let board = Board::new(board, &options)?;
    in_session(py, &options, |session| {
        session.solve(board.read(&options)?.request()).map(Outcome::from).map_err(invalid)
    })
}

/// Solves many boards at once, on all cores or at most `threads`, and returns their outcomes in order.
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
    let mut options = Options::new(options, Takes::Opponents)?;
    let boards: Vec<Board> = if let Some(text) = board::as_text(boards)? {
        let reader = Reader::new(&text[..], options.reading());
        // The reader has applied these.
        (options.cautious, options.snake) = (false, None);
        reader.map(|board| Ok(Board::Read(board.map_err(unreadable)?.into()))).collect::<PyResult<_>>()?
    } else {
        boards
            .try_iter()?
            .map(|board| py.check_signals().and_then(|()| Board::new(&board?, &options)))
            .collect::<PyResult<_>>()?
    };
    let outcomes = in_pool(py, &options, threads, boards.len(), |pool, position| {
        pool.worker().solve(boards[position].read(&options)?.request()).map(Outcome::from).map_err(invalid)
    })?;
    let placed = |(position, outcome): (usize, PyResult<Outcome>)| {
        outcome.map_err(|error| invalid(format_args!("boards[{position}]: {}", error.value(py))))
    };
    outcomes.into_iter().enumerate().map(placed).collect()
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
    let options = Options::new(options, Takes::Opponents)?;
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
/// Keywords are as for `solve`, but for `opponents`. Raises `TimeoutError` if a limit is reached first.
#[pyfunction]
#[pyo3(signature = (board, **options))]
pub(crate) fn escape(py: Python, board: &Bound<PyAny>, options: Option<&Bound<PyDict>>) -> PyResult<Option<Escape>> {
    let mut options = Options::new(options, Takes::Limits)?;
    options.apples_optional = true;
    let puzzle = Board::new(board, &options)?.read(&options)?;
    let found = in_session(py, &options, |session| session.escape(&puzzle.inner).map_err(timed_out))?;
    Ok(found.map(Escape))
}

/// What each legal move is worth, and the best of them, as a dict with the fields of `snakepath moves --json`.
///
/// Keywords are as for `solve`, and the limits on time and nodes are for the whole call. `opponents` is "territory"
/// by default. A snake with limited health is followed for `horizon` moves, by default 100.
#[pyfunction]
#[pyo3(signature = (board, **options))]
pub(crate) fn moves<'py>(
    py: Python<'py>,
    board: &Bound<PyAny>,
    options: Option<&Bound<PyDict>>,
) -> PyResult<Bound<'py, PyAny>> {
    let mut options = Options::new(options, Takes::Horizon)?;
    options.apples_optional = true;
    let puzzle = Board::new(board, &options)?.read(&options)?;
    let json = in_session(py, &options, |session| {
        serde_json::to_string(&session.moves(puzzle.request()).map_err(invalid)?).map_err(invalid)
    })?;
    from_json(py, &json)
}

/// Why the answer is what it is, as a dict with the fields of `snakepath explain --json`.
///
/// `sentence` is the reason that settles it, `stages` the answer as obstacles are added, `reasons` what each does, and
/// `shortcuts` what the usual shortcuts would answer. `traces` adds the cells that their searches visit. Keywords are
/// as for `solve`, and the time limit is for the whole call.
#[pyfunction]
#[pyo3(signature = (board, *, traces = false, **options))]
pub(crate) fn explain<'py>(
    py: Python<'py>,
    board: &Bound<PyAny>,
    traces: bool,
    options: Option<&Bound<PyDict>>,
) -> PyResult<Bound<'py, PyAny>> {
    let mut options = Options::new(options, Takes::Opponents)?;
    options.traces = traces;
    let puzzle = Board::new(board, &options)?.read(&options)?;
    let json = in_session(py, &options, |session| {
        serde_json::to_string(&session.explain(puzzle.request()).map_err(invalid)?).map_err(invalid)
    })?;
    from_json(py, &json)
}

fn from_json<'py>(py: Python<'py>, json: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import(pyo3::intern!(py, "json"))?.call_method1(pyo3::intern!(py, "loads"), (json,))
}

/// For each row, for each column, the fewest moves that could bring the head there; `None` if it never can be.
///
/// The head is taken to lay no trail and to be able to wait, so no real walk is shorter. Keywords are as for
/// `solve`, but for `opponents`. Raises `TimeoutError` if a limit is reached first.
#[pyfunction]
#[pyo3(signature = (board, **options))]
pub(crate) fn distances(
    py: Python,
    board: &Bound<PyAny>,
    options: Option<&Bound<PyDict>>,
) -> PyResult<Vec<Vec<Option<u32>>>> {
    let mut options = Options::new(options, Takes::Limits)?;
    options.apples_optional = true;
    let puzzle = Board::new(board, &options)?.read(&options)?;
    in_session(py, &options, |session| session.distances(&puzzle.inner).map_err(timed_out))
}

fn timed_out(stop: Stop) -> PyErr {
    PyTimeoutError::new_err(stop.to_string())
}
