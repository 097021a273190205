//! `snakepath.Player`.

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};
use snakepath::front_end::Named;
use snakepath::{Cell, Direction};

use crate::puzzle::Puzzle;
use crate::{dump, invalid, options, restorer};

/// An autopilot for one game of Snake. Make it for an empty board, with a snake as a list of `(row, column)`, head first, or
/// with `from_puzzle` for any other game. Its routes are not proven shortest.
#[pyclass(module = "snakepath")]
pub(crate) struct Player(snakepath::Player);

/// The function that a pickled player names. Its name and argument are a stored format.
#[pyfunction(name = "_player_v1")]
pub(crate) fn player_v1(json: &str) -> PyResult<Player> {
    snakepath::Player::from_json(json).map(Player).map_err(invalid)
}

/// A whole number that fits its type, with an error that names it.
fn number<T: TryFrom<i128>>(name: &str, value: i128) -> PyResult<T> {
    value.try_into().map_err(|_| invalid(format_args!("{name}: {value} is out of range")))
}

impl Player {
    fn set_up(player: snakepath::Player, seed: i128, effort: Option<i128>, steady_apple: bool) -> PyResult<Self> {
        let effort = effort.map_or(Ok(snakepath::Player::DEFAULT_EFFORT), |effort| {
            snakepath::Player::read_effort(&effort.to_string())
        });
        let effort = effort.map_err(|error| invalid(format_args!("effort: {error}")))?;
        Ok(Self(player.seed(number("seed", seed)?).effort(effort).steady_apple(steady_apple)))
    }
}

#[pymethods]
impl Player {
    #[new]
    #[pyo3(signature = (rows, columns, snake, *, seed = 0, effort = None, tail = None, steady_apple = false))]
    fn new(
        rows: i128,
        columns: i128,
        snake: &Bound<PyAny>,
        seed: i128,
        effort: Option<i128>,
        tail: Option<&str>,
        steady_apple: bool,
    ) -> PyResult<Self> {
        let snake =
            options::cells(snake).map_err(|error| invalid(format_args!("snake: {}", error.value(snake.py()))))?;
        let player =
            snakepath::Player::new(number("rows", rows)?, number("columns", columns)?, snake.unwrap_or_default());
        let mut player = player.map_err(invalid)?;
        if let Some(tail) = tail {
            player = player.tail(Named::from_name(tail).map_err(|error| invalid(format_args!("tail: {error}")))?);
        }
        Self::set_up(player, seed, effort, steady_apple)
    }

    /// A player for a board's map, snake and rules. The board is anything that `solve` takes, and needs no apple.
    #[staticmethod]
    #[pyo3(signature = (puzzle, *, seed = 0, effort = None, steady_apple = false))]
    fn from_puzzle(puzzle: &Bound<PyAny>, seed: i128, effort: Option<i128>, steady_apple: bool) -> PyResult<Self> {
        let player = snakepath::Player::from_puzzle(&Puzzle::read(puzzle, None, true)?.inner);
        Self::set_up(player.map_err(invalid)?, seed, effort, steady_apple)
    }

    /// The player that `to_json` has saved.
    #[staticmethod]
    fn from_json(text: &str) -> PyResult<Self> {
        player_v1(text)
    }

    /// All that the player knows, as text.
    fn to_json(&self) -> String {
        self.0.to_json()
    }

    /// The move to make on a board, such as `"up"`, or `None` if none is legal. Show it each position of the game in turn.
    fn next_move(&mut self, board: &Bound<PyAny>) -> PyResult<Option<&'static str>> {
        let position = Puzzle::read(board, None, true)?.inner;
        Ok(board.py().detach(|| self.0.next_move(&*position)).map(Direction::name))
    }

    /// What it can promise from a position on: `"fill"`, `"alive"` or `"best-effort"`.
    fn promise(&mut self, board: &Bound<PyAny>) -> PyResult<&'static str> {
        let position = Puzzle::read(board, None, true)?.inner;
        Ok(board.py().detach(|| self.0.promise(&*position)).name())
    }

    /// The apples that it is leaving alone, since it has gone round once without finding a safe way to any.
    #[getter]
    fn left_alone(&self) -> Vec<Cell> {
        self.0.left_alone()
    }

    /// The segments as `(row, column)`, head first.
    #[getter]
    fn snake(&self) -> Vec<Cell> {
        self.0.snake().collect()
    }

    /// The length that it is sure to reach.
    #[getter]
    fn guaranteed_length(&self) -> usize {
        self.0.guaranteed_length()
    }

    /// For a steady apple: the route to the one at `(row, column)`, such as `"URRD"`. The player's snake follows it.
    fn route_to(&mut self, apple: &Bound<PyAny>) -> PyResult<String> {
        let pair = dump::plain(apple).and_then(|pair| pair.extract::<[i64; 2]>());
        let [row, column] = pair.map_err(|_| invalid("an apple is (row, column), such as (0, 3)"))?;
        let route = apple.py().detach(|| self.0.route_to(snakepath::front_end::cell([row, column])));
        Ok(route.map_err(invalid)?.to_string())
    }

    /// The proof that the player cannot lose from here: a `stem`, and `ways` that each have a `route` and a `cycle`.
    fn certificate<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let certificate = self.0.certificate();
        let ways = certificate.ways.into_iter().map(|way| {
            let fields = [("route", way.route.to_string())].into_py_dict(py)?;
            fields.set_item("cycle", way.cycle).map(|()| fields)
        });
        let fields = [("stem", certificate.stem.to_string())].into_py_dict(py)?;
        fields.set_item("ways", ways.collect::<PyResult<Vec<_>>>()?).map(|()| fields)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((restorer(py, "_player_v1")?, (self.to_json(),)))
    }

    fn __copy__(&self) -> Self {
        Self(self.0.clone())
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        self.__copy__()
    }

    fn __repr__(&self) -> String {
        format!("<Player: length {} of {}>", self.0.snake().len(), self.0.guaranteed_length())
    }
}
