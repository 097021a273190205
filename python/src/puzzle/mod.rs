//! `snakepath.Puzzle`.

mod board;
mod direct;
pub(crate) mod pickle;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use snakepath::Cell;

use snakepath::advise::{Mode, Opponent};
use snakepath::format::Turn;
use snakepath::render::Picture;
use snakepath::request::Request;

pub(crate) use self::board::Board;
use self::pickle::Stored;
use crate::options::settings;
use crate::outcome::{Escape, Outcome};
use crate::{invalid, restorer, route};
use snakepath::front_end::Scope;

/// A checked board with its rules. It never changes, and shows as a picture in a notebook.
///
/// It is made from any board that `solve` takes, with the same keywords for rules.
#[pyclass(frozen, eq, hash, module = "snakepath")]
#[derive(Clone)]
pub(crate) struct Puzzle {
    pub(crate) inner: Arc<snakepath::Puzzle>,
    /// The board's own `id`, if it has one.
    #[pyo3(get)]
    pub(crate) id: Option<String>,
    /// Whether it is a turn of a game, as a Battlesnake request is, whose outcome always names a move if one is legal.
    pub(crate) is_request: bool,
    /// What else the request said.
    pub(crate) turn: Option<Arc<Turn>>,
}

/// Opponents as in the native format.
pub(crate) fn opponents<'py>(py: Python<'py>, snakes: &[Opponent]) -> PyResult<Vec<Bound<'py, PyDict>>> {
    let fields = |snake: &Opponent| {
        let fields = PyDict::new(py);
        fields.set_item("body", snake.body())?;
        fields.set_item("health", snake.health_left())?;
        fields.set_item("squad", snake.squad_number())?;
        fields.set_item("vacated", snake.vacated_segments()).map(|()| fields)
    };
    snakes.iter().map(fields).collect()
}

impl Puzzle {
    pub(crate) fn read(board: &Bound<PyAny>, rules: Option<&Bound<PyDict>>, apples_optional: bool) -> PyResult<Self> {
        let options = settings(rules, &[Scope::Board])?.reading.apples_optional(apples_optional);
        Board::new(board, &options)?.read(&options)
    }

    /// The same game so many moves later.
    pub(crate) fn later(&self, inner: snakepath::Puzzle, moves: usize) -> Self {
        let turn = self.turn.as_deref().map(|turn| Arc::new(turn.later(moves)));
        Self { inner: Arc::new(inner), turn, ..self.clone() }
    }

    pub(crate) fn request(&self) -> Request<'_> {
        Request::new(&self.inner).id(self.id.as_deref()).wants_move(self.is_request).turn(self.turn.as_deref())
    }
}

/// The turn does not count, since the first pickles have none.
impl PartialEq for Puzzle {
    fn eq(&self, other: &Self) -> bool {
        (&self.inner, &self.id, self.is_request) == (&other.inner, &other.id, other.is_request)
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
        Self::read(board, rules, false)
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

    /// The apples as `(row, column)`. For the goal `in-order`, only the first is on the board.
    #[getter]
    fn apples(&self) -> Vec<Cell> {
        self.inner.apples().collect()
    }

    /// Where a route ends: `nearest`, `target`, `all` or `in-order`.
    #[getter]
    fn goal(&self) -> &'static str {
        self.inner.goal().name()
    }

    /// The cells of the goal `target` as `(row, column)`.
    #[getter]
    fn targets(&self) -> Vec<Cell> {
        self.inner.targets().collect()
    }

    /// The snake's health, or `None` for no limit.
    #[getter]
    fn health(&self) -> Option<u32> {
        self.inner.health()
    }

    /// The health that a meal restores, or `None` for no limit.
    #[getter]
    fn full_health(&self) -> Option<u32> {
        self.inner.full_health()
    }

    /// The timed cells as `(row, column, release time)`, with those under opponents.
    #[getter]
    fn opens(&self) -> Vec<(usize, usize, u32)> {
        self.inner.opens().map(|((row, column), release)| (row, column, release)).collect()
    }

    /// The cells that do damage as `(row, column, amount)`.
    #[getter]
    fn damage(&self) -> Vec<(usize, usize, i32)> {
        self.inner.damage().map(|((row, column), amount)| (row, column, amount)).collect()
    }

    /// How much the damage of each cell falls with each move.
    #[getter]
    fn fade(&self) -> u32 {
        self.inner.fade()
    }

    /// The tail rule, `follow` or `block`.
    #[getter]
    fn tail(&self) -> &'static str {
        self.inner.tail().name()
    }

    /// The segments that each apple adds.
    #[getter]
    fn growth(&self) -> u32 {
        self.inner.growth()
    }

    /// Whether the head may never go back to the cell that it has just left.
    #[getter]
    fn no_reverse(&self) -> bool {
        self.inner.no_reverse()
    }

    /// The snake's last move, if it may not turn back and lies on one cell.
    #[getter]
    fn last_move(&self) -> Option<&'static str> {
        self.inner.last_move().map(snakepath::Direction::name)
    }

    /// Whether opposite edges are joined.
    #[getter]
    fn wrap(&self) -> bool {
        self.inner.wrap()
    }

    /// Whether only routes count after which the grown snake can move for ever.
    #[getter]
    fn safe(&self) -> bool {
        self.inner.safe()
    }

    /// Whether it follows Battlesnake's engine on deadly hazards and on the tail after a meal.
    #[getter]
    fn battlesnake(&self) -> bool {
        self.inner.battlesnake()
    }

    /// The other snakes, as in the native format.
    #[getter(opponents)]
    fn other_snakes<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyDict>>> {
        opponents(py, self.inner.opponents())
    }

    /// The rules for a turn of all snakes, beyond the standard ones.
    #[getter]
    fn modes(&self) -> Vec<&'static str> {
        self.inner.modes().map(Mode::name).collect()
    }

    /// The puzzle after some moves, such as `"up"`, `"URR"`, `0` or `[0, 1, 1]`. Raises `ValueError` if one is illegal.
    /// Opponents wait; `Position.make_turn` moves them too.
    fn after(&self, moves: &Bound<PyAny>) -> PyResult<Self> {
        let moves = route::extract(moves)?;
        Ok(self.later(self.inner.after_moves(&moves).map_err(invalid)?, moves.len()))
    }

    /// Checks a route, and an escape after it if one is given. Raises `ValueError` at the first illegal move.
    #[pyo3(signature = (route, escape = None))]
    fn replay(&self, route: &Bound<PyAny>, escape: Option<&Escape>) -> PyResult<()> {
        let route = route::extract(route)?;
        escape
            .map_or_else(|| self.inner.replay(&route), |escape| self.inner.replay_escape(&route, &escape.0))
            .map_err(invalid)
    }

    /// The numbers of the moves that eat, counted from 1, as far as the moves are legal.
    fn meals(&self, moves: &Bound<PyAny>) -> PyResult<Vec<usize>> {
        Ok(self.inner.meals(&route::extract(moves)?))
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
        let stored_turn =
            |turn: &Turn| (turn.number, turn.snake.clone(), turn.warnings.clone(), turn.timeout, turn.cautious);
        let turn = self.turn.as_deref().map(stored_turn);
        let stored = (self.to_json(), self.id.clone(), self.is_request, self.battlesnake(), turn);
        Ok((restorer(py, "_puzzle_v3")?, stored))
    }
}
