//! Moves as Python may give them.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyString};
use snakepath::{Direction, Route};

use crate::invalid;

pub(crate) fn parse(moves: &str) -> PyResult<Route> {
    moves.parse().map_err(invalid)
}

/// Text such as `"up"` or `"URR"`, a number from 0 for up to 3 for left, or an iterable of either.
pub(crate) fn extract(moves: &Bound<PyAny>) -> PyResult<Route> {
    match moves.try_iter() {
        Ok(items) if !moves.is_instance_of::<PyString>() && !moves.is_instance_of::<PyBytes>() => {
            let parts = items.map(|item| extract_one(&item?)).collect::<PyResult<Vec<_>>>()?;
            Ok(parts.iter().flat_map(|part| part.iter().copied()).collect())
        }
        _ => extract_one(moves),
    }
}

fn extract_one(value: &Bound<PyAny>) -> PyResult<Route> {
    if let Ok(text) = value.cast::<PyString>() {
        return parse(text.to_str()?);
    } else if value.is_instance_of::<PyBool>() || !value.hasattr("__index__")? {
        return Err(PyTypeError::new_err(format!(
            "a move is a string or an integer, not {}",
            value.get_type().name()?
        )));
    }
    let step = value.extract::<usize>().ok().and_then(|number| Direction::ALL.get(number));
    let step = step.ok_or_else(|| invalid(format_args!("{value} is no move; 0 is up, 1 right, 2 down and 3 left")))?;
    Ok([*step].into_iter().collect())
}
