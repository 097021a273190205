//! The Python package. It converts values and holds no rule of its own.

mod arrays;
mod dump;
mod options;
mod outcome;
mod player;
mod position;
mod puzzle;
mod route;
mod running;
mod solving;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use snakepath::format::{Format, ReadError};

/// Bad input, in the library's words.
fn invalid(error: impl std::fmt::Display) -> PyErr {
    PyValueError::new_err(format!("{error:#}"))
}

/// A board that cannot be read, with any advice in terms of keywords.
fn unreadable(error: ReadError) -> PyErr {
    let keyword = |name: &str, format: Option<Format>| match (name, format) {
        (_, Some(format)) => format!("{name}=\"{format}\""),
        ("wrap", None) => "wrap=True".into(),
        (_, None) => format!("{name}="),
    };
    invalid(error.worded(|advice| advice.sentence(keyword)))
}

/// The function that a pickle names to rebuild a value. Its name and arguments are a stored format.
fn restorer<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import("snakepath._native")?.getattr(name)
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::arrays::{move_arrays, solve_arrays};
    #[pymodule_export]
    use super::options::Map;
    #[pymodule_export]
    use super::outcome::{Escape, Outcome, outcome_v1, outcome_v2};
    #[pymodule_export]
    use super::player::{Player, player_v1};
    #[pymodule_export]
    use super::position::Position;
    #[pymodule_export]
    use super::puzzle::Puzzle;
    #[pymodule_export]
    use super::puzzle::pickle::{puzzle_v1, puzzle_v2, puzzle_v3};
    #[pymodule_export]
    use super::solving::{certify, check, distances, escape, explain, first_moves, moves, solve, solve_many, verify};

    #[pymodule_export]
    #[expect(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
