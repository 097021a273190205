//! `snakepath.solve_arrays`: many positions on one map, from arrays and to arrays.

use std::num::NonZeroUsize;

use numpy::ndarray::{ArrayView1, ArrayView3, Axis};
use numpy::{
    Element, IntoPyArray, PyArray2, PyArrayDescrMethods, PyArrayMethods, PyReadonlyArray1, PyReadonlyArray3,
    PyUntypedArray, PyUntypedArrayMethods,
};

use pyo3::prelude::*;
use pyo3::types::PyDict;
use snakepath::advise::Brief;
use snakepath::{Cell, Map, Pieces, Position, Puzzle};

use crate::options;
use crate::running::in_pool;
use crate::{dump, invalid};
use snakepath::format::ReadOptions;
use snakepath::front_end::Scope;
use snakepath::request::Options;

/// The positions that a thread takes at once.
const RUN: usize = 256;
const NO_ROUTE: i32 = -1;
const UNDECIDED: i32 = -2;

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
    for name in ["format", "map", "cautious", "snake", "goal", "targets"] {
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
    let apples_each = if apples.ndim() == 2 { 1 } else { apples.shape()[1] };
    let apples: PyReadonlyArray3<i64> =
        as_int64(&apples)?.call_method1("reshape", (count, apples_each, 2))?.extract()?;
    let batch = Batch {
        rules: rules(read_map(grid)?, &settings.reading)?,
        options: &settings.solving,
        lengths: lengths.as_array(),
        apples: apples.as_array(),
        health: health.as_ref().map(PyReadonlyArray1::as_array),
        threads,
    };

    // The bodies can be large, so the usual types are read where they lie.
    let briefs = (batch.solve_as::<i8>(&bodies))
        .or_else(|| batch.solve_as::<u8>(&bodies))
        .or_else(|| batch.solve_as::<i16>(&bodies))
        .or_else(|| batch.solve_as::<i32>(&bodies))
        .unwrap_or_else(|| batch.solve(py, &as_int64(&bodies)?.extract::<PyReadonlyArray3<i64>>()?.as_array()))?;
    let (distances, safety): (Vec<_>, Vec<_>) = briefs.into_iter().flatten().unzip();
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

/// The array, or a copy if its items cannot be read where they lie, as in a field of packed records. An unsigned
/// number that is too large for 64 bits with a sign becomes the largest, so that it is refused and not misread.
fn readable(array: Bound<PyUntypedArray>) -> PyResult<Bound<PyUntypedArray>> {
    let (numpy, kind) = (array.py().import("numpy")?, array.dtype());
    let is_in_step = array.strides().iter().all(|stride| stride.unsigned_abs().is_multiple_of(kind.itemsize()));
    let copy = if (kind.kind(), kind.itemsize()) == (b'u', size_of::<u64>()) {
        numpy.call_method1("minimum", (array, numpy.call_method1("uint64", (i64::MAX,))?))?
    } else if is_in_step && array.getattr("flags")?.getattr("aligned")?.is_truthy()? {
        return Ok(array);
    } else {
        array.call_method0("copy")?
    };
    Ok(numpy.call_method1("asarray", (copy,))?.cast_into()?)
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

/// A puzzle with the map and the rules, and any snake.
fn rules(map: Map, reading: &ReadOptions) -> PyResult<Puzzle> {
    let mut cells = (0..map.rows()).flat_map(|row| (0..map.columns()).map(move |column| (row, column)));
    let free = cells.find(|&cell| map.is_free(cell)).ok_or_else(|| invalid("grid: every cell is a wall"))?;
    let plain = Puzzle::builder(map).snake([free]).build().map_err(invalid)?;
    Ok(reading.apply(&plain).map_err(invalid)?.unwrap_or(plain))
}

struct Batch<'a> {
    rules: Puzzle,
    options: &'a Options,
    lengths: ArrayView1<'a, i64>,
    apples: ArrayView3<'a, i64>,
    health: Option<ArrayView1<'a, i64>>,
    threads: Option<NonZeroUsize>,
}

/// For each run of snakes, each move's distance and safety.
type Briefs = Vec<Vec<(i32, bool)>>;

impl Batch<'_> {
    /// `None` if the bodies are of another type.
    fn solve_as<T: Element + Copy + Into<i64>>(&self, bodies: &Bound<PyUntypedArray>) -> Option<PyResult<Briefs>> {
        Some(self.solve(bodies.py(), &bodies.extract::<PyReadonlyArray3<T>>().ok()?.as_array()))
    }

    fn solve<T: Copy + Into<i64> + Sync>(&self, py: Python, bodies: &ArrayView3<T>) -> PyResult<Briefs> {
        let (count, opens) = (self.lengths.len(), self.rules.opens().collect::<Vec<_>>());
        let damage: Vec<_> = self.rules.damage().collect();
        let runs = in_pool(py, self.options, self.threads, count.div_ceil(RUN), |pool, run| {
            let (mut worker, mut position) = (pool.worker(), Position::new(&self.rules));
            let (mut snake, mut apples, mut briefs) = (Vec::new(), Vec::new(), Vec::with_capacity(4 * RUN));
            for at in run * RUN..count.min((run + 1) * RUN) {
                let health = self.read(bodies, at, &mut snake, &mut apples)?;
                let pieces = Pieces::new(&snake).apples(&apples).health(health).opens(&opens).damage(&damage);
                position.refill(pieces).map_err(|error| invalid(format_args!("snake {at}: {error}")))?;
                briefs.extend(worker.briefs(&mut position).map(as_numbers));
            }
            Ok(briefs)
        })?;
        runs.into_iter().collect()
    }

    /// Fills in one snake's lists, and returns its health.
    fn read<T: Copy + Into<i64>>(
        &self,
        bodies: &ArrayView3<T>,
        at: usize,
        snake: &mut Vec<Cell>,
        apples: &mut Vec<Cell>,
    ) -> PyResult<Option<u32>> {
        let (length, longest) = (self.lengths[at], bodies.len_of(Axis(1)));
        let Some(length) = usize::try_from(length).ok().filter(|length| (1..=longest).contains(length)) else {
            return Err(invalid(format_args!("lengths[{at}]: {length} is not from 1 to {longest}")));
        };
        snake.clear();
        snake.extend(
            (0..length).map(|segment| options::cell(bodies[[at, segment, 0]].into(), bodies[[at, segment, 1]].into())),
        );
        let listed = (0..self.apples.len_of(Axis(1))).filter(|&apple| self.apples[[at, apple, 0]] >= 0);
        apples.clear();
        apples.extend(listed.map(|apple| options::cell(self.apples[[at, apple, 0]], self.apples[[at, apple, 1]])));
        let health = self.health.map(|health| u32::try_from(health[at].max(0))).transpose();
        health.map_err(|_| invalid(format_args!("health[{at}]: this number is too large")))
    }
}

fn as_numbers(brief: Brief) -> (i32, bool) {
    let missing = if brief.is_decided { NO_ROUTE } else { UNDECIDED };
    (brief.distance.and_then(|moves| moves.try_into().ok()).unwrap_or(missing), brief.is_safe)
}
