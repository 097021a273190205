//! `snakepath.Outcome` and `snakepath.Escape`.

use pyo3::prelude::*;
use snakepath::front_end::Named;
use snakepath::request::Report;
use snakepath::{Direction, Route, Status};

use crate::route::{extract, parse};
use crate::{invalid, restorer};

/// Proof that a snake can move for ever: the moves of `stem`, then those of `cycle` without end.
#[pyclass(frozen, eq, hash, from_py_object, module = "snakepath")]
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Escape(pub(crate) snakepath::Escape);

#[pymethods]
impl Escape {
    #[new]
    fn new(stem: &Bound<PyAny>, cycle: &Bound<PyAny>) -> PyResult<Self> {
        Ok(Self(snakepath::Escape::new(extract(stem)?, extract(cycle)?)))
    }

    /// The moves that lead to the cycle. There may be none.
    #[getter]
    fn stem(&self) -> String {
        self.0.stem().to_string()
    }

    /// The moves to repeat.
    #[getter]
    fn cycle(&self) -> String {
        self.0.cycle().to_string()
    }

    fn __getnewargs__(&self) -> (String, String) {
        (self.stem(), self.cycle())
    }

    fn __repr__(&self) -> String {
        format!("Escape(stem='{}', cycle='{}')", self.stem(), self.cycle())
    }
}

/// What a solve has proven. Its attributes are the fields of the command's JSON result.
///
/// Two outcomes are equal if they agree in everything but `seconds`, `turn`, `snake` and `warnings`.
#[pyclass(frozen, module = "snakepath")]
pub(crate) struct Outcome {
    /// The board's own `id`, if it has one.
    #[pyo3(get)]
    id: Option<String>,
    status: Status,
    pub(crate) route: Option<Route>,
    /// No route is shorter than this. It is `None` if there is no route at all.
    #[pyo3(get)]
    lower_bound: Option<usize>,
    /// With `safe`, how the grown snake moves for ever after the route.
    #[pyo3(get)]
    pub(crate) escape: Option<Escape>,
    next_move: Option<Direction>,
    /// The search nodes used.
    #[pyo3(get)]
    nodes: u64,
    /// The time that solving took.
    #[pyo3(get)]
    seconds: f64,
    /// A request's turn number.
    #[pyo3(get)]
    turn: Option<u64>,
    /// The name of a request's snake, or else its id.
    #[pyo3(get)]
    snake: Option<String>,
    /// Reasons to doubt that a request was read as it was meant.
    #[pyo3(get)]
    warnings: Vec<String>,
}

impl From<Report<'_>> for Outcome {
    fn from(report: Report) -> Self {
        let outcome = report.outcome();
        Self {
            id: report.id().map(String::from),
            status: outcome.status(),
            route: outcome.route().cloned(),
            lower_bound: outcome.lower_bound(),
            escape: outcome.escape().cloned().map(Escape),
            next_move: report.next_move(),
            nodes: outcome.nodes(),
            seconds: report.seconds().unwrap_or_default(),
            turn: report.turn().and_then(|turn| turn.number),
            snake: report.turn().and_then(|turn| turn.snake.clone()),
            warnings: report.turn().map(|turn| turn.warnings.clone()).unwrap_or_default(),
        }
    }
}

impl Outcome {
    fn stored(&self, seconds: f64) -> Stored {
        (
            self.id.clone(),
            self.status().into(),
            self.route(),
            self.lower_bound,
            self.escape.clone(),
            self.r#move().map(String::from),
            self.nodes,
            seconds,
        )
    }
}

#[pymethods]
impl Outcome {
    /// `optimal`, `unreachable`, or if a limit was reached, `feasible` or `unknown`.
    #[getter]
    fn status(&self) -> &'static str {
        self.status.name()
    }

    /// The length of the best route found.
    #[getter]
    fn moves(&self) -> Option<usize> {
        self.route.as_ref().map(|route| route.len())
    }

    /// The best route found, such as `URRD`.
    #[getter]
    fn route(&self) -> Option<String> {
        self.route.as_ref().map(Route::to_string)
    }

    /// The route's first move, such as `up`. For a Battlesnake request, it is the move that `moves` ranks first.
    #[getter]
    fn r#move(&self) -> Option<&'static str> {
        self.next_move.map(Direction::name)
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.stored(0.0) == other.stored(0.0)
    }

    fn __repr__(&self) -> String {
        match (self.moves(), self.lower_bound) {
            (Some(moves), Some(lower)) if lower == moves => format!("<Outcome: {}, {moves} moves>", self.status),
            (Some(moves), Some(lower)) => format!("<Outcome: {}, {lower} to {moves} moves>", self.status),
            (None, Some(lower)) => format!("<Outcome: {}, at least {lower} moves>", self.status),
            (_, None) => format!("<Outcome: {}>", self.status),
        }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (Stored, StoredTurn))> {
        let turn = (self.turn, self.snake.clone(), self.warnings.clone());
        Ok((restorer(py, "_outcome_v2")?, (self.stored(self.seconds), turn)))
    }
}

type Stored = (Option<String>, String, Option<String>, Option<usize>, Option<Escape>, Option<String>, u64, f64);
type StoredTurn = (Option<u64>, Option<String>, Vec<String>);

#[pyfunction(name = "_outcome_v1")]
pub(crate) fn outcome_v1(fields: Stored) -> PyResult<Outcome> {
    outcome_v2(fields, StoredTurn::default())
}

#[pyfunction(name = "_outcome_v2")]
pub(crate) fn outcome_v2(fields: Stored, turn: StoredTurn) -> PyResult<Outcome> {
    let (turn, snake, warnings) = turn;
    let (id, status, route, lower_bound, escape, next_move, nodes, seconds) = fields;
    let status = Status::from_name(&status).map_err(invalid)?;
    let next_move = parse(&next_move.unwrap_or_default())?.first().copied();
    Ok(Outcome {
        id,
        status,
        route: route.as_deref().map(parse).transpose()?,
        lower_bound,
        escape,
        next_move,
        nodes,
        seconds,
        turn,
        snake,
        warnings,
    })
}
