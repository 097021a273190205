//! The keywords that every function takes, and the map that boards may share.

use std::path::PathBuf;
use std::time::Duration;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};
use snakepath::format::{Format, ReadOptions};
use snakepath::request::{self, Named, Overrides};
use snakepath::{Cell, Engine, Limits};

use crate::{board, dump, invalid, unreadable};

#[derive(Default)]
pub(crate) struct Options {
    format: Option<Format>,
    map: Option<snakepath::Map>,
    pub(crate) cautious: bool,
    pub(crate) overrides: Overrides,
    engine: Option<Engine>,
    time: Option<Duration>,
    nodes: Option<u64>,
    memory: Option<usize>,
}

impl Options {
    /// A keyword that is `None` is as if it were not given. Only a function that `solves` takes limits.
    pub(crate) fn new(keywords: Option<&Bound<PyDict>>, solves: bool) -> PyResult<Self> {
        let mut options = Self::default();
        for (name, value) in keywords.into_iter().flatten() {
            let name: &str = name.extract()?;
            let is_known = options
                .set(name, &value, solves)
                .map_err(|error| invalid(format_args!("{name}: {}", error.value(value.py()))))?;
            if !is_known {
                return Err(PyTypeError::new_err(format!("unexpected keyword argument '{name}'")));
            }
        }
        Ok(options)
    }

    fn set(&mut self, name: &str, value: &Bound<PyAny>, solves: bool) -> PyResult<bool> {
        match name {
            "format" => self.format = named(value)?,
            "map" => self.map = value.extract::<Option<PyRef<Map>>>()?.map(|map| map.map.clone()),
            "cautious" => self.cautious = value.extract::<Option<bool>>()? == Some(true),
            "tail" => self.overrides.tail = named(value)?,
            "wrap" => self.overrides.wrap = value.extract()?,
            "safe" => self.overrides.safe = value.extract()?,
            "health" => self.overrides.health = value.extract()?,
            "opens" => self.overrides.opens = entries(value)?,
            "damage" => self.overrides.damage = entries(value)?,
            "engine" if solves => self.engine = named(value)?,
            "time_limit" if solves => self.time = seconds(value)?,
            "node_limit" if solves => self.nodes = value.extract()?,
            "memory_limit" if solves => self.memory = value.extract()?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Whether a dict means just what its fields say.
    pub(crate) fn reads_plainly(&self) -> bool {
        self.format.is_none() && self.map.is_none()
    }

    pub(crate) fn reading(&self) -> ReadOptions {
        let reading = ReadOptions::new().format(self.format).map(self.map.clone()).cautious(self.cautious);
        self.overrides.while_reading(reading)
    }

    pub(crate) fn limits(&self) -> Limits {
        Limits::none().time(self.time).nodes(self.nodes).memory(self.memory)
    }

    pub(crate) fn solving(&self, limits: Limits) -> request::Options {
        request::Options::new().engine(self.engine).limits(limits).stats(true)
    }
}

fn named<T: Named>(value: &Bound<PyAny>) -> PyResult<Option<T>> {
    value.extract::<Option<&str>>()?.map(T::from_name).transpose().map_err(invalid)
}

/// A time too long to hold, such as infinity, is no limit.
fn seconds(value: &Bound<PyAny>) -> PyResult<Option<Duration>> {
    let seconds =
        value.extract::<Option<f64>>()?.filter(|&seconds| seconds.is_nan() || seconds < Duration::MAX.as_secs_f64());
    seconds.map(Duration::try_from_secs_f64).transpose().map_err(invalid)
}

/// A list of `[row, column, number]`.
fn entries<T: TryFrom<i64>>(value: &Bound<PyAny>) -> PyResult<Option<Vec<(Cell, T)>>> {
    let entry = |[row, column, number]: [i64; 3]| {
        let [row, column] = [row, column].map(|at| at.try_into().unwrap_or(usize::MAX));
        Ok(((row, column), number.try_into().map_err(|_| invalid(format_args!("{number} is out of range")))?))
    };
    (!value.is_none())
        .then(|| dump::plain(value)?.extract::<Vec<[i64; 3]>>()?.into_iter().map(entry).collect())
        .transpose()
}

/// A Moving AI map, read once from its text. Pass it as `map=` to boards that have no `grid`.
#[pyclass(frozen, module = "snakepath")]
pub(crate) struct Map {
    map: snakepath::Map,
    text: Vec<u8>,
}

#[pymethods]
impl Map {
    #[new]
    fn new(text: &Bound<PyAny>) -> PyResult<Self> {
        let text =
            board::as_text(text)?.ok_or_else(|| PyTypeError::new_err("a map is text; for a file, use Map.read"))?;
        Ok(Self { map: snakepath::Map::read_moving_ai(&text[..]).map_err(unreadable)?, text })
    }

    /// Reads a map from a file.
    #[staticmethod]
    #[expect(clippy::needless_pass_by_value, reason = "Python's argument is converted")]
    fn read(path: PathBuf) -> PyResult<Self> {
        let text = std::fs::read(&path)?;
        let map = snakepath::Map::read_moving_ai(&text[..])
            .map_err(|error| unreadable(error.in_file(&path.to_string_lossy())))?;
        Ok(Self { map, text })
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyBytes>,) {
        (PyBytes::new(py, &self.text),)
    }
}
