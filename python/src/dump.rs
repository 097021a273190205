//! Python values as the text of a board, so that one reader checks them and words every error.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyList, PyMapping, PyString};

/// A value as JSON, by Python's own encoder.
pub(crate) fn to_json(value: &Bound<PyAny>) -> PyResult<String> {
    static ENCODE: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let py = value.py();
    let encode = ENCODE.get_or_try_init(py, || {
        let options = PyDict::new(py);
        options.set_item("default", wrap_pyfunction!(plain, py)?)?;
        options.set_item("separators", (",", ":"))?;
        options.set_item("ensure_ascii", false)?;
        py.import("json")?.call_method("JSONEncoder", (), Some(&options))?.getattr("encode").map(Bound::unbind)
    })?;
    encode.bind(py).call1((value,))?.extract()
}

/// A board as JSON. Its grid may be an array, which the native format has as rows of text.
pub(crate) fn board_to_json(board: &Bound<PyMapping>) -> PyResult<String> {
    let fields = PyDict::from_sequence(board.items()?.as_any())?;
    if let Some(grid) = fields.get_item("grid")?.filter(|grid| !grid.is_none() && !grid.is_instance_of::<PyString>()) {
        fields.set_item("grid", rows(&grid)?)?;
    }
    to_json(&fields)
}

/// An array or an iterable as a list, a mapping as a dict, and an array's number as a Python one.
#[pyfunction]
pub(crate) fn plain<'py>(value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    if value.is_exact_instance_of::<PyList>() {
        Ok(value.clone())
    } else if let Ok(mapping) = value.cast::<PyMapping>() {
        Ok(PyDict::from_sequence(mapping.items()?.as_any())?.into_any())
    } else if let Some(to_list) = value.getattr_opt("tolist")? {
        to_list.call0()
    } else if let Ok(items) = value.try_iter() {
        Ok(PyList::new(value.py(), items.collect::<PyResult<Vec<_>>>()?)?.into_any())
    } else {
        Err(PyTypeError::new_err(format!("a value of type {} cannot be part of a board", value.get_type().name()?)))
    }
}

/// The rows of a grid as text.
pub(crate) fn rows(grid: &Bound<PyAny>) -> PyResult<Vec<String>> {
    plain(grid)?.try_iter()?.map(|cells| row(&cells?)).collect()
}

/// A row is a string, or a sequence of characters, or of 0 for a free cell and 1 for a wall.
fn row(cells: &Bound<PyAny>) -> PyResult<String> {
    if let Ok(text) = cells.cast::<PyString>() {
        return Ok(text.to_str()?.into());
    }
    let symbol = |cell: Bound<PyAny>| match cell.extract::<String>() {
        Ok(text) => Ok(text),
        Err(_) if cell.eq(0)? => Ok(".".into()),
        Err(_) if cell.eq(1)? => Ok("#".into()),
        Err(_) => Err(PyValueError::new_err(format!("{} in the grid is neither 0 (free) nor 1 (wall)", cell.repr()?))),
    };
    plain(cells)?.try_iter()?.map(|cell| symbol(cell?)).collect()
}
