//! `snakepath.solve_arrays` and `move_arrays`: many environments of one size, from arrays and to arrays.

use std::ffi::CString;
use std::num::NonZeroUsize;

use numpy::{
    Element, IntoPyArray, PyArray1, PyArray2, PyArrayDescrMethods, PyArrayMethods, PyReadonlyArrayDyn, PyUntypedArray,
    PyUntypedArrayMethods,
};
use pyo3::exceptions::PyRuntimeWarning;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use snakepath::Map;
use snakepath::front_end::{Arrays, Batch, Scope, Settings, counted};
use snakepath::request::Session;

use crate::running::in_pool;
use crate::{dump, invalid, options};

/// The environments that a thread takes at once.
const RUN: usize = 512;

type Table<'py, T> = Bound<'py, PyArray2<T>>;

/// The distance and safety of all four moves, for many snakes on maps of one size, on all cores or at most `threads`.
///
/// `grid` is `(rows, columns)`, a `Map`, or a grid as in a board. For n snakes, `bodies` has the shape
/// `(n, longest, 2)`, head first, and what follows the first `lengths[i]` segments is ignored. `apples` has the shape
/// `(n, 2)`, or `(n, most, 2)` with a negative row for no apple. `health` is one number, or one for each snake.
/// `walls` and `releases` have the shape `(n, rows, columns)`, and give each snake more walls and timed cells. Those
/// for which `mask` is false are left out.
///
/// It returns two arrays of the shape `(n, 4)`, for up, right, down and left. The first has the fewest moves to an
/// apple, -1 if there is no route, -2 if a limit left that open, or -3 if the snake is invalid, which a warning explains.
/// The second says whether the move is legal. With `safe=True` only safe routes count, and it says whether the snake is
/// proven to have an escape.
///
/// The other keywords are `tail`, `growth`, `no_reverse`, `wrap`, `opens`, `damage`, `engine` and the limits, which are for each snake. With
/// none on time or nodes, each has the same default work as in `moves`.
#[pyfunction]
#[pyo3(signature = (grid, bodies, lengths, apples, **options))]
pub(crate) fn solve_arrays<'py>(
    grid: &Bound<'py, PyAny>,
    bodies: &Bound<'py, PyAny>,
    lengths: &Bound<'py, PyAny>,
    apples: &Bound<'py, PyAny>,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<(Table<'py, i32>, Table<'py, bool>)> {
    let (py, briefs) = (grid.py(), Arguments::new(grid, bodies, lengths, apples, options)?.answer::<Distances>()?);
    let (distances, safety): (Vec<_>, Vec<_>) = briefs.as_flattened().iter().copied().unzip();
    Ok((distances.into_pyarray(py).reshape([briefs.len(), 4])?, safety.into_pyarray(py).reshape([briefs.len(), 4])?))
}

/// The move to play for each of many snakes: 0 to 3 for up, right, down and left, -1 if none is legal or the snake is
/// masked out, or -3 if it is invalid. The arguments are those of `solve_arrays`.
///
/// On an empty board, a snake that plays these moves fills it. Otherwise each is the move that `moves` ranks first.
#[pyfunction]
#[pyo3(signature = (grid, bodies, lengths, apples, **options))]
pub(crate) fn move_arrays<'py>(
    grid: &Bound<'py, PyAny>,
    bodies: &Bound<'py, PyAny>,
    lengths: &Bound<'py, PyAny>,
    apples: &Bound<'py, PyAny>,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, PyArray1<i32>>> {
    Ok(Arguments::new(grid, bodies, lengths, apples, options)?.answer::<BestMove>()?.into_pyarray(grid.py()))
}

/// What is asked of each environment. It is a trait since the type of the bodies is known only later.
trait Question {
    type Answer: Send;
    fn ask<S: Copy + Into<i64>>(
        batch: &mut Batch,
        session: &mut Session,
        arrays: &Arrays<S, i64>,
        number: usize,
    ) -> Self::Answer;
}

struct Distances;
struct BestMove;

impl Question for Distances {
    type Answer = [(i32, bool); 4];
    fn ask<S: Copy + Into<i64>>(
        batch: &mut Batch,
        session: &mut Session,
        arrays: &Arrays<S, i64>,
        number: usize,
    ) -> Self::Answer {
        batch.distances(session, arrays, number)
    }
}

impl Question for BestMove {
    type Answer = i32;
    fn ask<S: Copy + Into<i64>>(
        batch: &mut Batch,
        session: &mut Session,
        arrays: &Arrays<S, i64>,
        number: usize,
    ) -> i32 {
        batch.best_move(session, arrays, number)
    }
}

/// The arguments of either function, with their shapes checked.
struct Arguments<'py> {
    batch: Batch,
    settings: Settings,
    threads: Option<NonZeroUsize>,
    bodies: Bound<'py, PyUntypedArray>,
    lengths: PyReadonlyArrayDyn<'py, i64>,
    apples: PyReadonlyArrayDyn<'py, i64>,
    health: Option<PyReadonlyArrayDyn<'py, i64>>,
    walls: Option<PyReadonlyArrayDyn<'py, bool>>,
    releases: Option<PyReadonlyArrayDyn<'py, i64>>,
    mask: Option<PyReadonlyArrayDyn<'py, bool>>,
}

impl<'py> Arguments<'py> {
    fn new(
        grid: &Bound<'py, PyAny>,
        bodies: &Bound<'py, PyAny>,
        lengths: &Bound<'py, PyAny>,
        apples: &Bound<'py, PyAny>,
        keywords: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Self> {
        let (numpy, map) = (grid.py().import("numpy")?, read_map(grid)?);
        let keywords = keywords.map_or(Ok(PyDict::new(grid.py())), PyDictMethods::copy)?;
        let take = |name: &str| {
            keywords.call_method1("pop", (name, None::<()>)).map(|value| (!value.is_none()).then_some(value))
        };
        if let Some(name) = Batch::REFUSED.into_iter().find(|name| take(name).is_ok_and(|value| value.is_some())) {
            return Err(options::unexpected(name));
        }
        let bodies = integers("bodies", bodies, "(snakes, segments, 2)", |shape| matches!(shape, [_, _, 2]))?;
        let count = bodies.shape()[0];
        let (one_each, grid_each) = ([count], [count, map.rows(), map.columns()]);
        let shaped = |name: &str, value: &Bound<'py, PyAny>, wanted: &[usize]| {
            let words = pyo3::types::PyTuple::new(value.py(), wanted)?.to_string();
            integers(name, value, &words, |shape| shape == wanted)
        };
        let flags = |name: &str, wanted: &[usize]| {
            let read = |value| {
                let numbers = numpy.call_method1("not_equal", (value, 0))?.call_method1("view", ("uint8",))?;
                shaped(name, &numbers, wanted)?.call_method1("view", ("bool",))?.extract()
            };
            take(name)?.map(read).transpose()
        };
        let apples_shape = format!("({count}, 2) or ({count}, apples, 2)");
        let are_apples = |shape: &[usize]| matches!(*shape, [snakes, 2] | [snakes, _, 2] if snakes == count);
        let health = take("health")?.map(|health| {
            let health = integers("health", &health, &format!("() or ({count},)"), |shape| {
                shape.is_empty() || shape == one_each
            })?;
            as_int64(&numpy.call_method1("full", (count, health))?.cast_into()?)
        });
        let (health, walls, mask) = (health.transpose()?, flags("walls", &grid_each)?, flags("mask", &one_each)?);
        let releases = take("releases")?.map(|times| as_int64(&shaped("releases", &times, &grid_each)?)).transpose()?;
        let threads = take("threads")?.map(|threads| threads.extract()).transpose()?;
        let settings = options::settings(Some(&keywords), &[Scope::Board, Scope::Limits])?;
        Ok(Self {
            lengths: as_int64(&shaped("lengths", lengths, &one_each)?)?,
            apples: as_int64(&integers("apples", apples, &apples_shape, are_apples)?)?,
            batch: Batch::new(map, &settings.reading).map_err(invalid)?,
            settings,
            threads,
            bodies,
            health,
            walls,
            releases,
            mask,
        })
    }

    /// The bodies can be large, so the usual types are read where they lie.
    fn answer<Q: Question>(&self) -> PyResult<Vec<Q::Answer>> {
        (self.answer_as::<Q, i8>())
            .or_else(|| self.answer_as::<Q, u8>())
            .or_else(|| self.answer_as::<Q, i16>())
            .or_else(|| self.answer_as::<Q, i32>())
            .unwrap_or_else(|| self.answer_from::<Q, i64>(&as_int64(&self.bodies)?))
    }

    /// `None` if the bodies are of another type.
    fn answer_as<Q: Question, S: Element + Copy + Into<i64>>(&self) -> Option<PyResult<Vec<Q::Answer>>> {
        Some(self.answer_from::<Q, S>(&self.bodies.extract().ok()?))
    }

    fn answer_from<Q: Question, S: Element + Copy + Into<i64>>(
        &self,
        bodies: &PyReadonlyArrayDyn<S>,
    ) -> PyResult<Vec<Q::Answer>> {
        let arrays = Arrays {
            bodies: bodies.as_slice()?,
            lengths: self.lengths.as_slice()?,
            apples: self.apples.as_slice()?,
            health: self.health.as_ref().map(PyReadonlyArrayDyn::as_slice).transpose()?,
            walls: self.walls.as_ref().map(PyReadonlyArrayDyn::as_slice).transpose()?,
            releases: self.releases.as_ref().map(PyReadonlyArrayDyn::as_slice).transpose()?,
            mask: self.mask.as_ref().map(PyReadonlyArrayDyn::as_slice).transpose()?,
        };
        let (py, count, batch) = (bodies.py(), arrays.lengths.len(), &self.batch);
        let runs = in_pool(py, &self.settings.solving, self.threads, count.div_ceil(RUN), |pool, run| {
            let (mut worker, mut batch, numbers) =
                (pool.worker(), batch.clone(), run * RUN..count.min((run + 1) * RUN));
            let answers: Vec<_> = numbers.map(|number| Q::ask(&mut batch, &mut worker, &arrays, number)).collect();
            Ok((answers, batch.errors))
        })?;
        let (mut answers, mut errors) = (Vec::with_capacity(count), Vec::new());
        for run in runs {
            let (more_answers, more_errors) = run?;
            answers.extend(more_answers);
            errors.extend(more_errors);
        }
        if let Some(first) = errors.first() {
            let words = format!("-3 marks {} as invalid; the first is {first}", counted(errors.len(), "snake"));
            PyErr::warn(py, &py.get_type::<PyRuntimeWarning>(), &CString::new(words)?, 1)?;
        }
        Ok(answers)
    }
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

fn as_int64<'py>(array: &Bound<'py, PyUntypedArray>) -> PyResult<PyReadonlyArrayDyn<'py, i64>> {
    array.py().import("numpy")?.call_method1("asarray", (array, "int64"))?.extract()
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
