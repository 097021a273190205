//! The functions that solve. They release the GIL, and answer Ctrl-C.

use std::num::NonZeroUsize;

use pyo3::exceptions::PyTimeoutError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde_json::to_string;
use snakepath::format::{ReadOptions, Reader};
use snakepath::front_end::{Scope, Settings};
use snakepath::request::{Request, RequestError, Session};

use crate::options::{as_text, settings};
use crate::outcome::{Escape, Outcome};
use crate::puzzle::Board;
use crate::running::{in_pool, in_session};
use crate::{invalid, route, unreadable};

/// Reads a board and the keywords of a `question`, and answers it without the GIL.
fn ask<T: Send>(
    question: &str,
    board: &Bound<PyAny>,
    keywords: Option<&Bound<PyDict>>,
    answer: impl Send + FnOnce(&mut Session, Request) -> Result<T, RequestError>,
) -> PyResult<T> {
    let Settings { reading, solving } = settings(keywords, Scope::of(question))?;
    let reading = reading.apples_optional(Settings::needs_no_apple(question));
    let (py, board) = (board.py(), Board::new(board, &reading)?);
    in_session(py, &solving, |session| {
        answer(session, board.read(&reading)?.request()).map_err(|error| match error {
            RequestError::Stopped(stop) => PyTimeoutError::new_err(stop.to_string()),
            error => invalid(error),
        })
    })
}

fn from_json(py: Python, json: serde_json::Result<String>) -> PyResult<Bound<PyAny>> {
    py.import(pyo3::intern!(py, "json"))?.call_method1(pyo3::intern!(py, "loads"), (json.map_err(invalid)?,))
}

/// Finds a shortest route, or proves that there is none.
///
/// `board` is text in any format, the rows of a drawn board, a dict in the native format, a
/// Battlesnake request as a dict, or a `Puzzle`. Bad input raises `ValueError`.
///
/// These keywords override the board's rules: `tail` ("follow" or "block"), `growth`, `no_reverse`, `last_move`, `wrap`,
/// `safe`, `health`, `apples`, and `opens` and `damage` as lists of `[row, column, number]`. `goal` is "nearest", "target", "all" or "in-order",
/// and `targets` is a list of `[row, column]`, or "tail". `format`, `map`, `cautious` and `snake` say how to read
/// it. `opponents` is "still", "cautious" or "territory". The rest are `engine`, `time_limit` in seconds,
/// `node_limit`, and `memory_limit` in bytes.
#[pyfunction]
#[pyo3(signature = (board, **options))]
pub(crate) fn solve(board: &Bound<PyAny>, options: Option<&Bound<PyDict>>) -> PyResult<Outcome> {
    ask("solve", board, options, |session, request| session.solve(request).map(Outcome::from))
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
    let Settings { mut reading, solving } = settings(options, Scope::of("solve"))?;
    let boards: Vec<Board> = if let Some(text) = as_text(boards)? {
        // The reader applies the options, so none is left to apply afterwards.
        let reader = Reader::new(&text[..], std::mem::replace(&mut reading, ReadOptions::new()));
        reader.map(|board| Ok(Board::Read(board.map_err(unreadable)?.into()))).collect::<PyResult<_>>()?
    } else {
        boards
            .try_iter()?
            .map(|board| py.check_signals().and_then(|()| Board::new(&board?, &reading)))
            .collect::<PyResult<_>>()?
    };
    let outcomes = in_pool(py, &solving, threads, boards.len(), |pool, position| {
        pool.worker().solve(boards[position].read(&reading)?.request()).map(Outcome::from).map_err(invalid)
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
    let outcomes: Vec<_> = ask("first_moves", board, options, |session, request| {
        Ok(session.first_moves(request)?.into_iter().map(|(first, report)| (first, Outcome::from(report))).collect())
    })?;
    let by_move = PyDict::new(py);
    for (first, outcome) in outcomes {
        by_move.set_item(first.name(), outcome)?;
    }
    Ok(by_move)
}

/// How the snake, as it stands, can move for ever without eating; `None` if it cannot.
///
/// Keywords are as for `solve`, but for `opponents`. Raises `TimeoutError` if a limit is reached first.
#[pyfunction]
#[pyo3(signature = (board, **options))]
pub(crate) fn escape(board: &Bound<PyAny>, options: Option<&Bound<PyDict>>) -> PyResult<Option<Escape>> {
    Ok(ask("escape", board, options, Session::escape)?.map(Escape))
}

/// What each legal move is worth, and the best of them, as a dict with the fields of `snakepath moves --json`.
///
/// Keywords are as for `solve`, and the limits on time and nodes are for the whole call. `opponents` is "territory"
/// by default. A snake with limited health is followed for `horizon` moves, by default 100. `distances` adds those.
#[pyfunction]
#[pyo3(signature = (board, **options))]
pub(crate) fn moves<'py>(board: &Bound<'py, PyAny>, options: Option<&Bound<PyDict>>) -> PyResult<Bound<'py, PyAny>> {
    from_json(board.py(), ask("moves", board, options, |session, request| Ok(to_string(&session.moves(request)?)))?)
}

/// Why the answer is what it is, as a dict with the fields of `snakepath explain --json`.
///
/// `sentence` is the reason that settles it, `stages` the answer as obstacles are added, `reasons` what each does, and
/// `shortcuts` what the usual shortcuts would answer. `traces` adds the cells that their searches visit. Keywords are
/// as for `solve`, and the time limit is for the whole call.
#[pyfunction]
#[pyo3(signature = (board, **options))]
pub(crate) fn explain<'py>(board: &Bound<'py, PyAny>, options: Option<&Bound<PyDict>>) -> PyResult<Bound<'py, PyAny>> {
    from_json(board.py(), ask("explain", board, options, |session, request| Ok(to_string(&session.explain(request)?)))?)
}

/// Solves, and proves the answer. The dict has the fields of `snakepath --json`, and `certificate`, which is text for `verify`.
///
/// If that is `None`, `uncertified` says why. Keywords are as for `solve`, and the limits are for the whole call.
#[pyfunction]
#[pyo3(signature = (board, **options))]
pub(crate) fn certify<'py>(board: &Bound<'py, PyAny>, options: Option<&Bound<PyDict>>) -> PyResult<Bound<'py, PyAny>> {
    from_json(board.py(), ask("certify", board, options, |session, request| Ok(to_string(&session.certify(request)?)))?)
}

/// What a certificate proves, as a dict of `status` and `moves`. If it proves nothing, `ValueError` names the step that fails.
///
/// Keywords are as for `solve`. The checker shares no code with the solver.
#[pyfunction]
#[pyo3(signature = (board, certificate, **options))]
pub(crate) fn verify<'py>(
    board: &Bound<'py, PyAny>,
    certificate: &str,
    options: Option<&Bound<PyDict>>,
) -> PyResult<Bound<'py, PyAny>> {
    let verified = ask("verify", board, options, |session, request| Ok(session.verify(request, certificate)))?;
    from_json(board.py(), to_string(&verified.map_err(invalid)?))
}

/// Replays a route and holds it against the best. The dict's `verdict` is "optimal", "longer", "illegal" and so on.
///
/// Keywords are as for `solve`, but for `opponents`.
#[pyfunction]
#[pyo3(signature = (board, route, **options))]
pub(crate) fn check<'py>(
    board: &Bound<'py, PyAny>,
    route: &Bound<PyAny>,
    options: Option<&Bound<PyDict>>,
) -> PyResult<Bound<'py, PyAny>> {
    let route = route::extract(route)?;
    from_json(
        board.py(),
        ask("check", board, options, |session, request| Ok(to_string(&session.check(request, &route)?)))?,
    )
}

/// For each row, for each column, the fewest moves that could bring the head there; `None` if it never can be.
///
/// The head is taken to lay no trail and to be able to wait, so no real walk is shorter. Keywords are as for
/// `solve`, but for `opponents`. Raises `TimeoutError` if a limit is reached first.
#[pyfunction]
#[pyo3(signature = (board, **options))]
pub(crate) fn distances(board: &Bound<PyAny>, options: Option<&Bound<PyDict>>) -> PyResult<Vec<Vec<Option<u32>>>> {
    ask("distances", board, options, Session::distances)
}
