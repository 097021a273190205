//! The keywords that every function takes, and the map that boards may share.

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString};
use snakepath::advise::Model;
use snakepath::format::{Format, ReadOptions};
use snakepath::request::{self, Named, Overrides};
use snakepath::{Cell, Engine, Limits, Target};

use crate::{board, dump, invalid, unreadable};

/// The keywords that a function takes. Each group includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Takes {
    Rules,
    Limits,
    Opponents,
    Horizon,
}

#[derive(Default)]
pub(crate) struct Options {
    format: Option<Format>,
    map: Option<snakepath::Map>,
    pub(crate) cautious: bool,
    pub(crate) snake: Option<String>,
    pub(crate) apples_optional: bool,
    pub(crate) overrides: Overrides,
    engine: Option<Engine>,
    time: Option<Duration>,
    nodes: Option<u64>,
    memory: Option<usize>,
    opponents: Option<Model>,
    horizon: Option<u32>,
    pub(crate) traces: bool,
}

impl Options {
    /// A keyword that is `None` is as if it were not given.
    pub(crate) fn new(keywords: Option<&Bound<PyDict>>, takes: Takes) -> PyResult<Self> {
        let mut options = Self::default();
        for (name, value) in keywords.into_iter().flatten() {
            let name: &str = name.extract()?;
            let is_known = options
                .set(name, &value, takes)
                .map_err(|error| invalid(format_args!("{name}: {}", error.value(value.py()))))?;
            if !is_known {
                return Err(PyTypeError::new_err(format!("unexpected keyword argument '{name}'")));
            }
        }
        Ok(options)
    }

    fn set(&mut self, name: &str, value: &Bound<PyAny>, takes: Takes) -> PyResult<bool> {
        match name {
            "format" => self.format = named(value)?,
            "map" => self.map = value.extract::<Option<PyRef<Map>>>()?.map(|map| map.map.clone()),
            "cautious" => self.cautious = value.extract::<Option<bool>>()? == Some(true),
            "snake" => self.snake = value.extract()?,
            "apples" => self.overrides.apples = cells(value)?,
            "goal" => self.overrides.goal = named(value)?,
            "targets" => self.overrides.targets = targets(value)?,
            "tail" => self.overrides.tail = named(value)?,
            "wrap" => self.overrides.wrap = value.extract()?,
            "safe" => self.overrides.safe = value.extract()?,
            "health" => self.overrides.health = value.extract()?,
            "opens" => self.overrides.opens = entries(value)?,
            "damage" => self.overrides.damage = entries(value)?,
            "engine" if takes >= Takes::Limits => self.engine = named(value)?,
            "time_limit" if takes >= Takes::Limits => self.time = seconds(value)?,
            "node_limit" if takes >= Takes::Limits => self.nodes = value.extract()?,
            "memory_limit" if takes >= Takes::Limits => self.memory = value.extract()?,
            "opponents" if takes >= Takes::Opponents => self.opponents = named(value)?,
            "horizon" if takes >= Takes::Horizon => self.horizon = horizon(value)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// A keyword that has been given, and is only for functions that take whole boards.
    pub(crate) fn only_for_boards(&self) -> Option<&'static str> {
        let given = [
            ("format", self.format.is_some()),
            ("map", self.map.is_some()),
            ("cautious", self.cautious),
            ("snake", self.snake.is_some()),
            ("goal", self.overrides.goal.is_some()),
            ("targets", self.overrides.targets.is_some()),
        ];
        given.into_iter().find_map(|(name, is_given)| is_given.then_some(name))
    }

    /// Whether a dict means just what its fields say.
    pub(crate) fn reads_plainly(&self) -> bool {
        self.format.is_none() && self.map.is_none()
    }

    pub(crate) fn reading(&self) -> ReadOptions {
        let reading = ReadOptions::new().format(self.format).map(self.map.clone()).cautious(self.cautious);
        self.overrides.while_reading(reading.snake(self.snake.clone()).apples_optional(self.apples_optional))
    }

    pub(crate) fn limits(&self) -> Limits {
        Limits::none().time(self.time).nodes(self.nodes).memory(self.memory)
    }

    pub(crate) fn solving(&self, limits: Limits) -> request::Options {
        request::Options::new()
            .engine(self.engine)
            .limits(limits)
            .stats(true)
            .opponents(self.opponents)
            .horizon(self.horizon)
            .traces(self.traces)
    }
}

fn named<T: Named>(value: &Bound<PyAny>) -> PyResult<Option<T>> {
    value.extract::<Option<&str>>()?.map(T::from_name).transpose().map_err(invalid)
}

/// A time too long to hold, such as infinity, is the longest.
fn seconds(value: &Bound<PyAny>) -> PyResult<Option<Duration>> {
    let time = |seconds: f64| {
        Duration::try_from_secs_f64(seconds).or_else(|error| if seconds > 0.0 { Ok(Duration::MAX) } else { Err(error) })
    };
    value.extract::<Option<f64>>()?.map(time).transpose().map_err(invalid)
}

/// A negative row or column is as far off the board as can be.
pub(crate) fn cell(row: i64, column: i64) -> Cell {
    [row, column].map(|at| at.try_into().unwrap_or(usize::MAX)).into()
}

fn horizon(value: &Bound<PyAny>) -> PyResult<Option<u32>> {
    let moves = value.extract::<Option<NonZeroU32>>().map_err(|_| invalid("it is a whole number of moves, from 1"))?;
    Ok(moves.map(NonZeroU32::get))
}

/// A list of `[row, column]`.
pub(crate) fn cells(value: &Bound<PyAny>) -> PyResult<Option<Vec<Cell>>> {
    let pairs = (!value.is_none()).then(|| dump::plain(value)?.extract::<Vec<[i64; 2]>>()).transpose();
    let pairs = pairs.map_err(|_| invalid("it is a list of (row, column), such as [(0, 3)]"))?;
    Ok(pairs.map(|pairs| pairs.into_iter().map(|[row, column]| cell(row, column)).collect()))
}

/// A list of `[row, column]` and `"tail"`, or that word alone.
fn targets(value: &Bound<PyAny>) -> PyResult<Option<Vec<Target>>> {
    let target = |item: &Bound<PyAny>| match item.extract::<&str>() {
        Ok(word) => word.parse().map_err(invalid),
        Err(_) => match dump::plain(item).and_then(|pair| pair.extract::<[i64; 2]>()) {
            Ok([row, column]) => Ok(Target::Cell(cell(row, column))),
            Err(_) => Err(invalid("it is a list of (row, column), such as [(0, 3)], or \"tail\"")),
        },
    };
    if value.is_instance_of::<PyString>() {
        return Ok(Some(vec![target(value)?]));
    }
    (!value.is_none()).then(|| value.try_iter()?.map(|item| target(&item?)).collect()).transpose()
}

/// A list of `[row, column, number]`.
fn entries<T: TryFrom<i64>>(value: &Bound<PyAny>) -> PyResult<Option<Vec<(Cell, T)>>> {
    let entry = |[row, column, number]: [i64; 3]| {
        Ok((cell(row, column), number.try_into().map_err(|_| invalid(format_args!("{number} is out of range")))?))
    };
    (!value.is_none())
        .then(|| dump::plain(value)?.extract::<Vec<[i64; 3]>>()?.into_iter().map(entry).collect())
        .transpose()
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
