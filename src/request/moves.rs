//! The report on what each move is worth.

use std::time::Duration;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::report::turn_fields;
use super::task::{Task, weigh};
use super::{Request, RequestError};
use crate::Engine;
use crate::advise::{Model, Moves, Rivalry, within_a_turn};
use crate::format::Turn;

/// What each move is worth. It serialises as the JSON result of the command's `moves`.
#[derive(Clone, Debug)]
#[must_use]
pub struct MovesReport<'a> {
    request: Request<'a>,
    moves: Moves,
    model: Model,
    distances: Option<Vec<Vec<Option<u32>>>>,
    wants_distances: bool,
    took: Option<Duration>,
}

impl Task<'_> {
    pub(super) fn moves<'r>(&mut self, request: Request<'r>) -> Result<MovesReport<'r>, RequestError> {
        if self.options.engine == Engine::Dfs {
            return Err(RequestError::Unsupported);
        }
        let (rivalry, model) = (Rivalry::new(request.puzzle), self.model(request).unwrap_or(Model::Territory));
        let (puzzle, wants_distances) = (request.puzzle.view(), self.options.distances);
        let (distances, moves) =
            within_a_turn(puzzle.map.free_cells(), request.timeout(), &mut self.budget, |budget| {
                let distances = wants_distances.then(|| self.solver.distances_within(&puzzle, budget).ok()).flatten();
                (distances, weigh(self.solver, &rivalry, model, self.options, budget))
            });
        Ok(MovesReport { request, moves, model, distances, wants_distances, took: self.took() })
    }
}

impl MovesReport<'_> {
    /// The request's `id`.
    #[must_use]
    pub fn id(&self) -> Option<&str> {
        self.request.id
    }

    /// The request's turn.
    #[must_use]
    pub fn turn(&self) -> Option<&Turn> {
        self.request.turn
    }

    /// Whether the puzzle has any opponents.
    #[must_use]
    pub fn has_opponents(&self) -> bool {
        !self.request.puzzle.opponents().is_empty()
    }

    /// The facts, and the best move.
    pub fn moves(&self) -> &Moves {
        &self.moves
    }

    /// What opponents were taken to do.
    #[must_use]
    pub fn model(&self) -> Model {
        self.model
    }

    /// The [distances](crate::Solver::distances) from the head, if they were asked for and no limit was reached.
    #[must_use]
    pub fn distances(&self) -> Option<&[Vec<Option<u32>>]> {
        self.distances.as_deref()
    }

    /// Whether no limit has left anything open.
    #[must_use]
    pub fn is_decided(&self) -> bool {
        self.moves.is_decided() && self.distances.is_some() == self.wants_distances
    }

    /// The time that the request took, if [`Options::stats`](super::Options::stats) is on.
    #[must_use]
    pub fn seconds(&self) -> Option<f64> {
        self.took.map(|took| took.as_secs_f64())
    }
}

impl Serialize for MovesReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("id", &self.id())?;
        fields.serialize_entry("move", &self.moves.best())?;
        fields.serialize_entry("decided", &self.is_decided())?;
        fields.serialize_entry("opponents", &self.model)?;
        fields.serialize_entry("moves", &ByMove(&self.moves))?;
        fields.serialize_entry("ranking", &self.moves.ranking())?;
        if self.wants_distances {
            fields.serialize_entry("distances", &self.distances)?;
        }
        turn_fields(self.turn(), &mut fields)?;
        if let Some(seconds) = self.seconds() {
            fields.serialize_entry("nodes", &self.moves.nodes())?;
            fields.serialize_entry("seconds", &seconds)?;
        }
        fields.end()
    }
}

struct ByMove<'a>(&'a Moves);

impl Serialize for ByMove<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter())
    }
}
