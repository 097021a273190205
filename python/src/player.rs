//! `snakepath.Player`.

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};
use snakepath::Cell;
use snakepath::front_end::Named;

use crate::puzzle::Puzzle;
use crate::{dump, invalid, options};

/// A snake on an empty board that never dies and fills it, wherever the apples appear.
///
/// The snake is a list of `(row, column)`, head first. Its routes are not proven shortest.
#[pyclass(module = "snakepath")]
pub(crate) struct Player(snakepath::Player);

/// A whole number that fits its type, with an error that names it.
fn number<T: TryFrom<i128>>(name: &str, value: i128) -> PyResult<T> {
    value.try_into().map_err(|_| invalid(format_args!("{name}: {value} is out of range")))
}

impl Player {
    fn set_up(player: snakepath::Player, seed: i128, effort: Option<i128>) -> PyResult<Self> {
        let effort = effort.map_or(Ok(snakepath::Player::DEFAULT_EFFORT), |effort| number("effort", effort))?;
        Ok(Self(player.seed(number("seed", seed)?).effort(effort)))
    }
}

#[pymethods]
impl Player {
    #[new]
    #[pyo3(signature = (rows, columns, snake, *, seed = 0, effort = None, tail = None))]
    fn new(
        rows: i128,
        columns: i128,
        snake: &Bound<PyAny>,
        seed: i128,
        effort: Option<i128>,
        tail: Option<&str>,
    ) -> PyResult<Self> {
        let snake =
            options::cells(snake).map_err(|error| invalid(format_args!("snake: {}", error.value(snake.py()))))?;
        let player =
            snakepath::Player::new(number("rows", rows)?, number("columns", columns)?, snake.unwrap_or_default());
        let mut player = player.map_err(invalid)?;
        if let Some(tail) = tail {
            player = player.tail(Named::from_name(tail).map_err(|error| invalid(format_args!("tail: {error}")))?);
        }
        Self::set_up(player, seed, effort)
    }

    /// A player for a puzzle's board, snake and tail rule.
    #[staticmethod]
    #[pyo3(signature = (puzzle, *, seed = 0, effort = None))]
    fn from_puzzle(puzzle: &Puzzle, seed: i128, effort: Option<i128>) -> PyResult<Self> {
        Self::set_up(snakepath::Player::from_puzzle(&puzzle.inner).map_err(invalid)?, seed, effort)
    }

    /// The segments as `(row, column)`, head first.
    #[getter]
    fn snake(&self) -> Vec<Cell> {
        self.0.snake().collect()
    }

    /// The length that it is sure to reach: every cell, or all but one if both sides are odd and the tail blocks.
    #[getter]
    fn guaranteed_length(&self) -> usize {
        self.0.guaranteed_length()
    }

    /// The route to the apple at `(row, column)`, such as `"URRD"`. The player's snake follows it.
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
