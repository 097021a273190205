//! Anything that Python may pass as a board.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyMapping};
use snakepath::format::{self, ReadOptions};

use super::{Puzzle, direct};
use crate::options::as_text;
use crate::position::Position;
use crate::{dump, invalid, unreadable};

/// A board that no longer needs Python.
pub(crate) enum Board {
    Text(Vec<u8>),
    Read(Puzzle),
}

impl Board {
    pub(crate) fn new(value: &Bound<PyAny>, options: &ReadOptions) -> PyResult<Self> {
        if let Ok(puzzle) = value.cast_exact::<Puzzle>() {
            Ok(Self::Read(puzzle.get().clone()))
        } else if let Ok(position) = value.cast_exact::<Position>() {
            Ok(Self::Read(position.try_borrow()?.to_puzzle()))
        } else if let Some(puzzle) =
            value.cast_exact::<PyDict>().ok().filter(|_| options.reads_plainly()).and_then(direct::read)
        {
            Ok(Self::Read(puzzle))
        } else if let Some(text) = as_text(value)? {
            Ok(Self::Text(text))
        } else if let Ok(fields) = value.cast::<PyMapping>() {
            Ok(Self::Text(dump::board_to_json(fields)?.into()))
        } else {
            Ok(Self::Text(dump::rows(value)?.join("\n").into()))
        }
    }

    pub(crate) fn read(&self, options: &ReadOptions) -> PyResult<Puzzle> {
        let mut puzzle = match self {
            Self::Text(text) => return Ok(options.parse(text).map_err(unreadable)?.into()),
            Self::Read(puzzle) => puzzle.clone(),
        };
        if puzzle.is_request {
            let turn = options.apply_to_turn(puzzle.turn.as_deref()).map_err(|name| {
                invalid(format_args!("`{name}` needs the request itself; pass it when the Puzzle is made"))
            })?;
            puzzle.turn = turn.map(Arc::new).or(puzzle.turn);
        }
        if let Some(adjusted) = options.apply(&puzzle.inner).map_err(invalid)? {
            puzzle.inner = Arc::new(adjusted);
        }
        Ok(puzzle)
    }
}

impl From<format::Board> for Puzzle {
    fn from(board: format::Board) -> Self {
        let (id, is_request) = (board.id().map(String::from), board.turn().is_some());
        let turn = board.turn().cloned().map(Arc::new);
        Self { inner: Arc::new(board.into_puzzle()), id, is_request, turn }
    }
}
