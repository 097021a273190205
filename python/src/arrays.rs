//! `snakepath.solve_arrays`: many positions on one map, from arrays and to arrays.

use std::num::NonZeroUsize;

use numpy::ndarray::ArrayView1;
use numpy::{
    Element, IntoPyArray, PyArray2, PyArrayDescrMethods, PyArrayMethods, PyReadonlyArray1, PyReadonlyArrayDyn,
    PyUntypedArray, PyUntypedArrayMethods,
};

use pyo3::prelude::*;
use pyo3::types::PyDict;
use snakepath::Map;

use crate::options;
use crate::running::in_pool;
use crate::{dump, invalid};
use snakepath::front_end::{Batch, Row, Scope};
use snakepath::request::Options;

/// The positions that a thread takes at once.
const RUN: usize = 512;

type Arrays<'py> = (Bound<'py, PyArray2<i32>>, Bound<'py, PyArray2<bool>>);

/// The distance and safety of all four moves, for many snakes on one map, on all cores or at most `threads`.
///
/// `grid` is `(rows, columns)`, a `Map`, or a grid as in a board. For n snakes, `bodies` has the shape
/// `(n, longest, 2)`, head first, and what follows the first `lengths[i]` segments is ignored. `apples` has the shape
/// `(n, 2)`, or `(n, most, 2)` with a negative row for no apple. `health` is one number, or one for each snake.
///
/// It returns two arrays of the shape `(n, 4)`, for up, right, down and left. The first has the fewest moves to an
/// apple, -1 if there is no route, or -2 if a limit left that open. The second says whether the move is legal. With
/// `safe=True` only safe routes count, and it says whether the snake is proven to have an escape.
///
/// The other keywords are `tail`, `wrap`, `opens`, `damage`, `engine` and the limits, which are for each snake. With
/// none on time or nodes, each has the same default work as in `moves`.
#[pyfunction]
#[pyo3(signature = (grid, bodies, lengths, apples, *, health = None, threads = None, **options))]
pub(crate) fn solve_arrays<'py>(
    grid: &Bound<'py, PyAny>,
    bodies: &Bound<'py, PyAny>,
    lengths: &Bound<'py, PyAny>,
    apples: &Bound<'py, PyAny>,
    health: Option<&Bound<'py, PyAny>>,
    threads: Option<NonZeroUsize>,
    options: Option<&Bound<PyDict>>,
) -> PyResult<Arrays<'py>> {
    let (py, settings) = (grid.py(), options::settings(options, &[Scope::Board, Scope::Limits])?);
    for name in Batch::REFUSED {
        if options
            .is_some_and(|given| given.get_item(name).is_ok_and(|value| value.is_some_and(|value| !value.is_none())))
        {
            return Err(options::unexpected(name));
        }
    }
    let bodies = integers("bodies", bodies, "(snakes, segments, 2)", |shape| matches!(shape, [_, _, 2]))?;
    let count = bodies.shape()[0];
    let lengths = integers("lengths", lengths, &format!("({count},)"), |shape| shape == [count])?;
    let apples = integers(
        "apples",
        apples,
        &format!("({count}, 2) or ({count}, apples, 2)"),
        |shape| matches!(*shape, [snakes, 2] | [snakes, _, 2] if snakes == count),
    )?;
    let health = health.map(|health| {
        integers("health", health, &format!("() or ({count},)"), |shape| shape.is_empty() || shape == [count])
    });
    let each = |array: Bound<'py, PyUntypedArray>| -> PyResult<PyReadonlyArray1<'py, i64>> {
        py.import("numpy")?.call_method1("broadcast_to", (as_int64(&array)?, count))?.extract()
    };
    let (lengths, health) = (each(lengths)?, health.transpose()?.map(each).transpose()?);
    let apples: PyReadonlyArrayDyn<i64> = as_int64(&apples)?.extract()?;
    let given = Arguments {
        batch: Batch::new(read_map(grid)?, &settings.reading).map_err(invalid)?,
        options: &settings.solving,
        lengths: lengths.as_array(),
        apples: apples.as_slice()?,
        health: health.as_ref().map(PyReadonlyArray1::as_array),
        threads,
    };

    // The bodies can be large, so the usual types are read where they lie.
    let briefs = (given.solve_as::<i8>(&bodies))
        .or_else(|| given.solve_as::<u8>(&bodies))
        .or_else(|| given.solve_as::<i16>(&bodies))
        .or_else(|| given.solve_as::<i32>(&bodies))
        .unwrap_or_else(|| given.solve(py, &as_int64(&bodies)?.extract::<PyReadonlyArrayDyn<i64>>()?))?;
    let (mut distances, mut safety) = (Vec::with_capacity(4 * count), Vec::with_capacity(4 * count));
    for run in &briefs {
        distances.extend(run.as_flattened().iter().map(|&(distance, _)| distance));
        safety.extend(run.as_flattened().iter().map(|&(_, is_safe)| is_safe));
    }
    Ok((distances.into_pyarray(py).reshape([count, 4])?, safety.into_pyarray(py).reshape([count, 4])?))
}

/// An argument as an array of integers whose shape `fits`.
fn integers<'py>(
    name: &str,
    value: &Bound<'py, PyAny>,
    wanted: &str,
    fits: impl Fn(&[usize]) -> bool,
) -> PyResult<Bound<'py, PyUntypedArray>> {
    let array = value.py().import("numpy")?.call_method1("asarray", (value,))?.cast_into::<PyUntypedArray>()?;
    let kind = array.getattr("dtype")?;
    if !matches!(kind.getattr("kind")?.extract()?, 'i' | 'u') && !array.is_empty() {
        Err(invalid(format_args!("{name}: the array must hold integers, not {kind}")))
    } else if fits(array.shape()) {
        readable(array)
    } else {
        Err(invalid(format_args!("{name}: the shape must be {wanted}, not {}", array.getattr("shape")?)))
    }
}

/// The array, or a copy if its items do not lie one after another. An unsigned
/// number that is too large for 64 bits with a sign becomes the largest, so that it is refused and not misread.
fn readable(array: Bound<PyUntypedArray>) -> PyResult<Bound<PyUntypedArray>> {
    let (numpy, kind) = (array.py().import("numpy")?, array.dtype());
    let copy = if (kind.kind(), kind.itemsize()) == (b'u', size_of::<u64>()) {
        numpy.call_method1("minimum", (array, numpy.call_method1("uint64", (i64::MAX,))?))?
    } else if array.is_c_contiguous() && array.getattr("flags")?.getattr("aligned")?.is_truthy()? {
        return Ok(array);
    } else {
        array.call_method0("copy")?
    };
    Ok(numpy.call_method1("asarray", (copy, None::<()>, "C"))?.cast_into()?)
}

fn as_int64<'py>(array: &Bound<'py, PyUntypedArray>) -> PyResult<Bound<'py, PyAny>> {
    array.py().import("numpy")?.call_method1("asarray", (array, "int64"))
}

fn read_map(grid: &Bound<PyAny>) -> PyResult<Map> {
    let map = if let Ok(shared) = grid.cast::<options::Map>() {
        Ok(shared.get().map.clone())
    } else if let Ok([rows, columns]) = grid.extract::<[usize; 2]>() {
        Map::empty(rows, columns)
    } else {
        Map::from_rows(&dump::rows(grid)?)
    };
    map.map_err(|error| invalid(format_args!("grid: {error}")))
}

/// All the arguments but the bodies.
struct Arguments<'a> {
    batch: Batch,
    options: &'a Options,
    lengths: ArrayView1<'a, i64>,
    apples: &'a [i64],
    health: Option<ArrayView1<'a, i64>>,
    threads: Option<NonZeroUsize>,
}

/// For each run of snakes, each move's distance and safety.
type Briefs = Vec<Vec<[(i32, bool); 4]>>;

impl Arguments<'_> {
    /// `None` if the bodies are of another type.
    fn solve_as<T: Element + Copy + Into<i64>>(&self, bodies: &Bound<PyUntypedArray>) -> Option<PyResult<Briefs>> {
        Some(self.solve(bodies.py(), &bodies.extract::<PyReadonlyArrayDyn<T>>().ok()?))
    }

    fn solve<T: Element + Copy + Into<i64>>(&self, py: Python, bodies: &PyReadonlyArrayDyn<T>) -> PyResult<Briefs> {
        let (count, bodies) = (self.lengths.len(), bodies.as_slice()?);
        let runs = in_pool(py, self.options, self.threads, count.div_ceil(RUN), |pool, run| {
            let (mut worker, mut batch, mut briefs) = (pool.worker(), self.batch.clone(), Vec::with_capacity(RUN));
            for number in run * RUN..count.min((run + 1) * RUN) {
                let row = Row {
                    number,
                    of: count,
                    length: self.lengths[number],
                    health: self.health.map(|health| health[number]),
                };
                briefs.push(batch.answer(&mut worker, row, bodies, self.apples).map_err(invalid)?);
            }
            Ok(briefs)
        })?;
        runs.into_iter().collect()
    }
}
