//! How to answer requests, and what a memory limit means.

use crate::advise::Model;
use crate::{Engine, Limits};
use snakepath_core::puzzle::View;
use snakepath_core::solve::Budget;
use snakepath_core::solve::tuning::KEPT_MEMORY;

/// The memory limit, in bytes, if none is given.
pub const DEFAULT_MEMORY: usize = 2 << 30;

/// What a map takes for each cell, with its rows padded.
const MAP_BYTES_PER_CELL: usize = 3;

/// How to answer requests.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    pub(crate) engine: Engine,
    pub(crate) limits: Limits,
    program_memory: usize,
    pub(crate) stats: bool,
    pub(crate) opponents: Option<Model>,
    pub(crate) horizon: Option<u32>,
    pub(crate) distances: bool,
    pub(crate) traces: bool,
}

impl Options {
    /// The `auto` engine, with no limit but [`DEFAULT_MEMORY`].
    pub fn new() -> Self {
        Self::default()
    }

    /// The engine.
    pub fn engine(self, engine: impl Into<Option<Engine>>) -> Self {
        Self { engine: engine.into().unwrap_or_default(), ..self }
    }

    /// The limits. Time and nodes are for all the work on one request.
    ///
    /// Memory is for all that is being solved at once, on however many threads: the
    /// puzzles, the searches, and the scratch that is kept.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Changes the limits, for instance to add a way to cancel.
    #[doc(hidden)]
    pub fn map_limits(self, change: impl FnOnce(Limits) -> Limits) -> Self {
        Self { limits: change(self.limits), ..self }
    }

    /// The bytes that the caller's program takes by itself, if the memory limit is to cover them too.
    #[doc(hidden)]
    pub fn program_memory(self, bytes: usize) -> Self {
        Self { program_memory: bytes, ..self }
    }

    /// Whether reports give the search nodes and the seconds.
    pub fn stats(self, stats: bool) -> Self {
        Self { stats, ..self }
    }

    /// What opponents are taken to do. By default they stay `still` for a solve, and take `territory` for
    /// [`moves`](super::Session::moves).
    pub fn opponents(self, model: impl Into<Option<Model>>) -> Self {
        Self { opponents: model.into(), ..self }
    }

    /// The [horizon](crate::advise::Advisor::set_horizon) for [`moves`](super::Session::moves).
    pub fn horizon(self, moves: impl Into<Option<u32>>) -> Self {
        Self { horizon: moves.into(), ..self }
    }

    /// Whether a report on moves has the [distances](crate::Solver::distances) from the head.
    pub fn distances(self, distances: bool) -> Self {
        Self { distances, ..self }
    }

    /// Whether an explanation has the [traces](crate::explain::Explainer::traces) of the shortcuts.
    pub fn traces(self, traces: bool) -> Self {
        Self { traces, ..self }
    }

    /// Starts the clock for a puzzle that shares the memory with so many `workers` in all.
    #[inline]
    pub(crate) fn budget(&self, puzzle: &View, workers: usize) -> Budget<'_> {
        let mut budget = Budget::new(&self.limits);
        budget.memory = Some(self.search_memory(puzzle, workers));
        if self.stats {
            budget.elapsed();
        }
        budget
    }

    /// The memory for the search on one puzzle, while there are this many `workers`.
    pub(crate) fn search_memory(&self, puzzle: &View, workers: usize) -> usize {
        let limit = self.limits.memory.unwrap_or(DEFAULT_MEMORY);
        let kept = KEPT_MEMORY.of(limit as u64) as usize;
        // A limit below the program's own size cannot be met, and should still let easy puzzles through.
        let for_all = (limit - kept).saturating_sub(self.program_memory).max(kept);
        let puzzle_bytes = MAP_BYTES_PER_CELL * puzzle.map.rows() * puzzle.map.columns() + size_of_val(puzzle.snake);
        (for_all / workers).saturating_sub(puzzle_bytes)
    }
}
