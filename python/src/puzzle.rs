//! `snakepath.Puzzle`.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use snakepath::render::Picture;
use snakepath::request::Request;
use snakepath::{Cell, Route};

use crate::board::Board;
use crate::options::Options;
use crate::outcome::{Escape, Outcome};
use crate::{invalid, restorer};

/// A checked board with its rules. It never changes, and shows as a picture in a notebook.
///
/// It is made from any board that `solve` takes, with the same keywords for rules.
#[pyclass(frozen, eq, hash, module = "snakepath")]
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Puzzle {
    pub(crate) inner: Arc<snakepath::Puzzle>,
    /// The board's own `id`, if it has one.
    #[pyo3(get)]
    pub(crate) id: Option<String>,
    /// Whether it came from a Battlesnake request, whose outcome always names a move if one is legal.
    pub(crate) is_request: bool,
}

impl Puzzle {
    pub(crate) fn request(&self) -> Request<'_> {
        Request::new(&self.inner).id(self.id.as_deref()).wants_move(self.is_request)
    }
}

impl Hash for Puzzle {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.inner.snake().chain(self.inner.apples()).for_each(|cell| cell.hash(state));
    }
}

#[pymethods]
impl Puzzle {
    #[new]
    #[pyo3(signature = (board, **rules))]
    fn new(board: &Bound<PyAny>, rules: Option<&Bound<PyDict>>) -> PyResult<Self> {
        let options = Options::new(rules, false)?;
        Board::new(board, &options)?.read(&options)
    }

    /// The rows, with `.` for a free cell and `#` for a wall.
    #[getter]
    fn grid(&self) -> Vec<String> {
        self.inner.map().to_rows()
    }

    /// The segments as `(row, column)`, head first.
    #[getter]
    fn snake(&self) -> Vec<Cell> {
        self.inner.snake().collect()
    }

    /// The apples as `(row, column)`.
    #[getter]
    fn apples(&self) -> Vec<Cell> {
        self.inner.apples().collect()
    }

    /// The snake's health, or `None` for no limit.
    #[getter]
    fn health(&self) -> Option<u32> {
        self.inner.health()
    }

    /// The puzzle after some moves, such as `"up"` or `"URR"`. Raises `ValueError` if one is illegal.
    fn after(&self, moves: &str) -> PyResult<Self> {
        Ok(Self { inner: Arc::new(self.inner.after_moves(&parse(moves)?).map_err(invalid)?), ..self.clone() })
    }

    /// Checks a route, and an escape after it if one is given. Raises `ValueError` at the first illegal move.
    #[pyo3(signature = (route, escape = None))]
    fn replay(&self, route: &str, escape: Option<&Escape>) -> PyResult<()> {
        match escape {
            Some(escape) => self.inner.replay_escape(&parse(route)?, &escape.0),
            None => self.inner.replay(&parse(route)?),
        }
        .map_err(invalid)
    }

    /// The puzzle in the native JSON format.
    fn to_json(&self) -> String {
        self.inner.to_json()
    }

    /// The puzzle as an SVG, animated if an outcome with a route is given.
    #[pyo3(signature = (outcome = None))]
    fn to_svg(&self, outcome: Option<&Outcome>) -> PyResult<String> {
        let route = outcome.and_then(|outcome| outcome.route.as_deref()).unwrap_or_default();
        let escape = outcome.and_then(|outcome| outcome.escape.as_ref()).map(|escape| &escape.0);
        Picture::new(&self.inner).route(route).escape(escape).to_svg().map_err(invalid)
    }

    fn _repr_svg_(&self) -> Option<String> {
        self.to_svg(None).ok()
    }

    fn __repr__(&self) -> String {
        let (map, puzzle) = (self.inner.map(), &self.inner);
        format!(
            "<Puzzle: {} by {}, snake of {}, apples: {}>",
            map.rows(),
            map.columns(),
            puzzle.snake().len(),
            puzzle.apples().len()
        )
    }

    fn __str__(&self) -> String {
        Picture::new(&self.inner).to_text(false).unwrap_or_else(|_| self.__repr__())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Stored)> {
        Ok((restorer(py, "_puzzle_v1")?, (self.to_json(), self.id.clone(), self.is_request)))
    }
}

type Stored = (String, Option<String>, bool);

#[pyfunction(name = "_puzzle_v1")]
pub(crate) fn puzzle_v1(json: &str, id: Option<String>, is_request: bool) -> PyResult<Puzzle> {
    Ok(Puzzle { inner: Arc::new(json.parse().map_err(invalid)?), id, is_request })
}

pub(crate) fn parse(moves: &str) -> PyResult<Route> {
    moves.parse().map_err(invalid)
}
