//! The quick way from a dict of plain lists to a puzzle, with no text between.
//!
//! It gives up at anything unusual or wrong. The reader then takes over, and words the error.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyBool, PyDict, PyInt, PyList, PyTuple};
use snakepath::front_end::Named;
use snakepath::{Cell, Map, Tail};

use super::Puzzle;

pub(crate) fn read(fields: &Bound<PyDict>) -> Option<Puzzle> {
    let rows = fields.get_item(pyo3::intern!(fields.py(), "grid")).ok()??;
    let rows: Vec<PyBackedStr> = list(&rows, |row| row.extract().ok())?;
    let (mut builder, mut id, mut has_apples) = (snakepath::Puzzle::builder(Map::from_rows(&rows).ok()?), None, false);
    for (name, value) in fields {
        let flag = || value.cast_exact::<PyBool>().ok().map(PyBoolMethods::is_true);
        match name.extract().ok()? {
            "grid" => {}
            "id" => id = Some(value.extract().ok()?),
            "snake" => builder = builder.snake(list(&value, cell)?),
            "apples" => (builder, has_apples) = (builder.apples(list(&value, cell)?), true),
            "opens" => builder = builder.opens(list(&value, entry)?),
            "damage" => builder = builder.damage(list(&value, entry)?),
            "health" => builder = builder.health(number::<u32>(&value)?),
            "tail" => builder = builder.tail(Tail::from_name(value.extract().ok()?).ok()?),
            "wrap" => builder = builder.wrap(flag()?),
            "safe" => builder = builder.safe(flag()?),
            _ => return None,
        }
    }
    Some(Puzzle { inner: Arc::new(builder.build().ok().filter(|_| has_apples)?), id, is_request: false, turn: None })
}

fn list<T>(items: &Bound<PyAny>, read: impl Fn(&Bound<PyAny>) -> Option<T>) -> Option<Vec<T>> {
    let items = items.cast_exact::<PyList>().ok()?;
    let mut all = Vec::with_capacity(items.len());
    for position in 0..items.len() {
        all.push(read(&items.get_item(position).ok()?)?);
    }
    Some(all)
}

fn number<T: TryFrom<i64>>(value: &Bound<PyAny>) -> Option<T> {
    value.cast_exact::<PyInt>().ok()?.extract::<i64>().ok()?.try_into().ok()
}

/// A list or a tuple of exactly `N` integers.
fn numbers<const N: usize>(items: &Bound<PyAny>) -> Option<[i64; N]> {
    let mut numbers = [0; N];
    if let Ok(items) = items.cast_exact::<PyList>() {
        (items.len() == N).then_some(())?;
        (0..N).try_for_each(|at| number(&items.get_item(at).ok()?).map(|value| numbers[at] = value))?;
    } else {
        let items = items.cast_exact::<PyTuple>().ok().filter(|items| items.len() == N)?;
        (0..N).try_for_each(|at| number(&*items.get_borrowed_item(at).ok()?).map(|value| numbers[at] = value))?;
    }
    Some(numbers)
}

fn cell(items: &Bound<PyAny>) -> Option<Cell> {
    let [row, column] = numbers(items)?;
    Some((row.try_into().ok()?, column.try_into().ok()?))
}

fn entry<T: TryFrom<i64>>(items: &Bound<PyAny>) -> Option<(Cell, T)> {
    let [row, column, amount] = numbers(items)?;
    Some(((row.try_into().ok()?, column.try_into().ok()?), amount.try_into().ok()?))
}
