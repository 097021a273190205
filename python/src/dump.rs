//! Python values as the text of a board, so that one reader checks them and words every error.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyMapping, PyString, PyTuple};

/// Deeper than any board; it stops a list that holds itself.
const DEEPEST: usize = 32;

/// Writes a value as JSON. Arrays, and any other iterable, become lists.
pub(crate) fn json(value: &Bound<PyAny>, out: &mut Vec<u8>, depth: usize) -> PyResult<()> {
    if let Ok(Ok(number)) = value.cast_exact::<PyInt>().map(|number| number.extract::<i64>()) {
        out.extend(itoa::Buffer::new().format(number).bytes());
    } else if depth > DEEPEST {
        return Err(PyValueError::new_err(format!("the board is nested more than {DEEPEST} deep")));
    } else if let Ok(items) = value.cast_exact::<PyList>() {
        joined(*b"[]", items, out, |item, out| json(&item, out, depth + 1))?;
    } else if let Ok(items) = value.cast_exact::<PyTuple>() {
        joined(*b"[]", items, out, |item, out| json(&item, out, depth + 1))?;
    } else if let Ok(text) = value.cast::<PyString>() {
        string(text.to_str()?, out);
    } else if let Ok(fields) = value.cast::<PyDict>() {
        joined(*b"{}", fields, out, |(name, value), out| {
            let name = name.str()?;
            string(name.to_str()?, out);
            out.push(b':');
            if depth == 0 && name == "grid" && !value.is_none() {
                grid(&value, out)
            } else {
                json(&value, out, depth + 1)
            }
        })?;
    } else if value.is_none() {
        out.extend(b"null");
    } else if let Ok(flag) = value.cast::<PyBool>() {
        out.extend(flag.is_true().to_string().bytes());
    } else if value.is_instance_of::<PyInt>() {
        // One too large for a float is too large for any field, and the reader says so.
        out.extend(value.extract::<f64>().unwrap_or(f64::MAX).to_string().bytes());
    } else if value.is_instance_of::<PyFloat>() {
        out.extend(value.extract::<f64>()?.to_string().bytes());
    } else if let Ok(mapping) = value.cast::<PyMapping>() {
        json(PyDict::from_sequence(mapping.items()?.as_any())?.as_any(), out, depth)?;
    } else {
        json(&plain(value)?, out, depth + 1)?;
    }
    Ok(())
}

/// An array or an iterable as a list, and an array's number as a Python one.
pub(crate) fn plain<'py>(value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    if value.is_exact_instance_of::<PyList>() {
        Ok(value.clone())
    } else if let Some(to_list) = value.getattr_opt("tolist")? {
        to_list.call0()
    } else if let Ok(items) = value.try_iter() {
        Ok(PyList::new(value.py(), items.collect::<PyResult<Vec<_>>>()?)?.into_any())
    } else {
        Err(PyTypeError::new_err(format!("a value of type {} cannot be part of a board", value.get_type().name()?)))
    }
}

fn joined<T>(
    [open, close]: [u8; 2],
    items: impl IntoIterator<Item = T>,
    out: &mut Vec<u8>,
    mut write: impl FnMut(T, &mut Vec<u8>) -> PyResult<()>,
) -> PyResult<()> {
    out.push(open);
    for (position, item) in items.into_iter().enumerate() {
        if position > 0 {
            out.push(b',');
        }
        write(item, out)?;
    }
    out.push(close);
    Ok(())
}

fn string(text: &str, out: &mut Vec<u8>) {
    serde_json::to_writer(out, text).expect("a string can be written to memory");
}

fn grid(rows: &Bound<PyAny>, out: &mut Vec<u8>) -> PyResult<()> {
    if rows.is_instance_of::<PyString>() {
        return json(rows, out, 1);
    }
    joined(*b"[]", plain(rows)?.try_iter()?, out, |cells, out| row(&cells?).map(|text| string(&text, out)))
}

/// A row is a string, or a sequence of characters, or of 0 for a free cell and 1 for a wall.
pub(crate) fn row(cells: &Bound<PyAny>) -> PyResult<String> {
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

pub(crate) fn to_json(value: &Bound<PyAny>) -> PyResult<String> {
    let mut text = Vec::new();
    json(value, &mut text, 1)?;
    Ok(String::from_utf8(text)?)
}
