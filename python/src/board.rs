//! Anything that Python may pass as a board.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyMapping, PyString};
use snakepath::format;

use crate::options::Options;
use crate::puzzle::Puzzle;
use crate::{direct, dump, invalid, unreadable};

/// A board that no longer needs Python.
pub(crate) enum Board {
    Text(Vec<u8>),
    Read(Puzzle),
}

pub(crate) fn as_text(value: &Bound<PyAny>) -> PyResult<Option<Vec<u8>>> {
    Ok(match value.cast::<PyString>() {
        Ok(text) => Some(text.to_str()?.into()),
        Err(_) => value.cast::<PyBytes>().ok().map(|bytes| bytes.as_bytes().into()),
    })
}

impl Board {
    pub(crate) fn new(value: &Bound<PyAny>, options: &Options) -> PyResult<Self> {
        if let Ok(puzzle) = value.cast_exact::<Puzzle>() {
            Ok(Self::Read(puzzle.get().clone()))
        } else if let Some(puzzle) =
            value.cast_exact::<PyDict>().ok().filter(|_| options.reads_plainly()).and_then(direct::read)
        {
            Ok(Self::Read(puzzle))
        } else if let Some(text) = as_text(value)? {
            Ok(Self::Text(text))
        } else if value.is_instance_of::<PyDict>() || value.is_instance_of::<PyMapping>() {
            let mut text = Vec::with_capacity(1000);
            dump::json(value, &mut text, 0).map(|()| Self::Text(text))
        } else {
            let rows = dump::plain(value)?.try_iter()?.map(|row| dump::row(&row?)).collect::<PyResult<Vec<_>>>()?;
            Ok(Self::Text(rows.join("\n").into()))
        }
    }

    pub(crate) fn read(&self, options: &Options) -> PyResult<Puzzle> {
        let mut puzzle = match self {
            Self::Text(text) => options.reading().parse(text).map_err(unreadable)?.into(),
            Self::Read(puzzle) if options.cautious && puzzle.is_request && puzzle.turn.is_none() => {
                return Err(invalid("`cautious` needs the request itself; pass it when the Puzzle is made"));
            }
            Self::Read(puzzle) if options.snake.is_some() && puzzle.is_request => {
                return Err(invalid("`snake` needs the request itself; pass it when the Puzzle is made"));
            }
            Self::Read(puzzle) => puzzle.clone(),
        };
        if let Some(turn) = puzzle.turn.as_mut().filter(|_| options.cautious) {
            Arc::make_mut(turn).cautious = true;
        }
        if let Some(adjusted) = options.overrides.apply(&puzzle.inner).map_err(invalid)? {
            puzzle.inner = Arc::new(adjusted);
        }
        Ok(puzzle)
    }
}

impl From<format::Board> for Puzzle {
    fn from(board: format::Board) -> Self {
        let (id, is_request) = (board.id().map(String::from), board.format().wants_move());
        let turn = board.turn().cloned().map(Arc::new);
        Self { inner: Arc::new(board.into_puzzle()), id, is_request, turn }
    }
}
