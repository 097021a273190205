//! The keywords that every function takes, and the map that boards may share.

use std::path::PathBuf;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString};
use snakepath::Cell;
use snakepath::front_end::{Form, Scope, Setting, Settings};
use snakepath::request::{self};

use crate::{dump, invalid, unreadable};

/// The keywords that a function was given, of those in the library's table that it takes. `None` is as if not given.
pub(crate) fn settings(keywords: Option<&Bound<PyDict>>, scopes: &[Scope]) -> PyResult<Settings> {
    let mut settings = Settings { solving: request::Options::new().stats(true), ..Settings::default() };
    for (name, value) in keywords.into_iter().flatten() {
        let name: &str = name.extract()?;
        let setting = Setting::within(scopes).find(|setting| setting.name == name).ok_or_else(|| unexpected(name))?;
        let named = |error: PyErr| invalid(format_args!("{name}: {}", error.value(value.py())));
        if value.is_none() {
            continue;
        }
        if let Form::Map = setting.form {
            let map = value.extract::<PyRef<Map>>().map_err(|error| named(error.into()))?;
            settings.reading = settings.reading.map(map.map.clone());
        } else {
            let json = dump::to_json(&value).map_err(named)?;
            setting.set(&mut settings, &json).map_err(|error| named(invalid(error)))?;
        }
    }
    Ok(settings)
}

pub(crate) fn unexpected(keyword: &str) -> PyErr {
    PyTypeError::new_err(format!("unexpected keyword argument '{keyword}'"))
}

pub(crate) fn as_text(value: &Bound<PyAny>) -> PyResult<Option<Vec<u8>>> {
    Ok(match value.cast::<PyString>() {
        Ok(text) => Some(text.to_str()?.into()),
        Err(_) => value.cast::<PyBytes>().ok().map(|bytes| bytes.as_bytes().into()),
    })
}

/// A list of `[row, column]`.
pub(crate) fn cells(value: &Bound<PyAny>) -> PyResult<Option<Vec<Cell>>> {
    let pairs = (!value.is_none()).then(|| dump::plain(value)?.extract::<Vec<[i64; 2]>>()).transpose();
    let pairs = pairs.map_err(|_| invalid("it is a list of (row, column), such as [(0, 3)]"))?;
    Ok(pairs.map(|pairs| pairs.into_iter().map(snakepath::front_end::cell).collect()))
}

/// A Moving AI map, read once from its text. Pass it as `map=` to boards that have no `grid`.
#[pyclass(frozen, module = "snakepath")]
pub(crate) struct Map {
    pub(crate) map: snakepath::Map,
    text: Vec<u8>,
}

#[pymethods]
impl Map {
    #[new]
    fn new(text: &Bound<PyAny>) -> PyResult<Self> {
        let text = as_text(text)?.ok_or_else(|| PyTypeError::new_err("a map is text; for a file, use Map.read"))?;
        Ok(Self { map: snakepath::format::read_moving_ai(&text[..]).map_err(unreadable)?, text })
    }

    /// Reads a map from a file.
    #[staticmethod]
    #[expect(clippy::needless_pass_by_value, reason = "Python's argument is converted")]
    fn read(path: PathBuf) -> PyResult<Self> {
        let text = std::fs::read(&path)?;
        let map = snakepath::format::read_moving_ai(&text[..])
            .map_err(|error| unreadable(error.in_file(&path.to_string_lossy())))?;
        Ok(Self { map, text })
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyBytes>,) {
        (PyBytes::new(py, &self.text),)
    }
}
