//! `snakepath.Position`.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use snakepath::advise::{Advisor, Ending};
use snakepath::{Cell, Direction};

use crate::puzzle::{Puzzle, opponents};
use crate::{invalid, route};

/// A board that moves in place, for a search of your own. Any function that takes a board takes it as it stands.
///
/// It is made from any board that `solve` takes, with the same keywords for rules, and needs no apple.
#[pyclass(module = "snakepath")]
#[derive(Clone)]
pub(crate) struct Position {
    inner: snakepath::Position,
    start: Puzzle,
    /// The moves and turns that can be taken back.
    made: usize,
}

fn names(moves: impl IntoIterator<Item = Direction>) -> Vec<&'static str> {
    moves.into_iter().map(Direction::name).collect()
}

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (board, **rules))]
    fn new(board: &Bound<PyAny>, rules: Option<&Bound<PyDict>>) -> PyResult<Self> {
        let start = Puzzle::read(board, rules, true)?;
        Ok(Self { inner: snakepath::Position::new(&start.inner), start, made: 0 })
    }

    /// The segments as `(row, column)`, head first.
    #[getter]
    fn snake(&self) -> Vec<Cell> {
        self.inner.snake().collect()
    }

    /// The apples that are on the board, in no particular order.
    #[getter]
    fn apples(&self) -> Vec<Cell> {
        self.inner.apples().collect()
    }

    /// The snake's health, or `None` for no limit.
    #[getter]
    fn health(&self) -> Option<u32> {
        self.inner.health()
    }

    /// The other snakes that are alive, as in the native format.
    #[getter]
    fn opponents<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyDict>>> {
        opponents(py, &self.inner.opponents())
    }

    /// `"win"`, `"draw"` or `"loss"` if a turn has ended the game, or else `None`.
    #[getter]
    fn ending(&self) -> Option<&'static str> {
        self.inner.ending().map(Ending::name)
    }

    /// The moves that `make_move` accepts.
    fn legal_moves(&self) -> Vec<&'static str> {
        names(self.inner.legal_moves())
    }

    /// For your snake and then each opponent, the moves that it might live through in the next turn.
    fn turn_moves(&self) -> Vec<Vec<&'static str>> {
        self.inner.turn_moves().into_iter().map(names).collect()
    }

    /// Moves your snake alone, and says whether it ate. Raises `ValueError` if the move is illegal.
    #[pyo3(signature = (step, /))]
    fn make_move(&mut self, step: &Bound<PyAny>) -> PyResult<bool> {
        let &[step] = &route::extract(step)?[..] else { return Err(invalid("make_move takes one move")) };
        let ate = self.inner.make_move(step).map_err(|fault| invalid(format_args!("the move {fault}")))?;
        self.made += 1;
        Ok(ate)
    }

    /// Moves your snake and then each opponent, all at once, by the rules of Battlesnake. It returns the `ending`.
    fn make_turn(&mut self, moves: &Bound<PyAny>) -> PyResult<Option<&'static str>> {
        self.inner.make_turn(&route::extract(moves)?).map_err(|fault| invalid(format_args!("the turn {fault}")))?;
        self.made += 1;
        Ok(self.ending())
    }

    /// Takes back the last move or turn, and returns your move in it, or `None` if there is none.
    fn take_back(&mut self) -> Option<&'static str> {
        self.made = self.made.saturating_sub(1);
        self.inner.take_back().map(Direction::name)
    }

    /// A guess at what the position is worth to your snake, as in the lookahead of `moves`; `None` if it has none.
    fn score(&self) -> Option<i32> {
        Advisor::score(&self.inner)
    }

    /// The position as a puzzle, which can be stored, pickled and drawn.
    pub(crate) fn to_puzzle(&self) -> Puzzle {
        self.start.later(self.inner.to_puzzle(), self.made)
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        self.clone()
    }

    fn __repr__(&self) -> String {
        format!("<Position: snake of {}, opponents: {}>", self.inner.snake().len(), self.inner.opponents().len())
    }
}
