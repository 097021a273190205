//! The report on what each move is worth.

use std::time::Duration;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::report::turn_fields;
use super::session::Allowance;
use super::{Request, RequestError, Session};
use crate::Engine;
use crate::advise::{Model, Moves};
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

impl Session {
    /// The facts about each legal move, and the best of them; see [`Advisor::moves`](crate::advise::Advisor::moves).
    ///
    /// # Errors
    /// If the engine is `dfs`, or an opponent does not fit the puzzle.
    pub fn moves<'a>(&mut self, request: Request<'a>) -> Result<MovesReport<'a>, RequestError> {
        self.moves_within(request, self.allowance())
    }

    pub(super) fn moves_within<'a>(
        &mut self,
        request: Request<'a>,
        allowance: Allowance,
    ) -> Result<MovesReport<'a>, RequestError> {
        if self.options.engine == Engine::Dfs {
            return Err(RequestError::Unsupported);
        }
        let (puzzle, wants_distances) = (request.puzzle, self.options.distances);
        let (advisor, limits) = self.advisor_for(&puzzle.view(), allowance);
        let distances = wants_distances.then(|| advisor.solver.distances(puzzle, limits).ok()).flatten();
        let (advisor, limits) = self.advisor_for(&puzzle.view(), allowance);
        let moves = advisor.moves(puzzle, request.opponents(), limits)?;
        Ok(MovesReport { request, moves, model: advisor.model, distances, wants_distances, took: allowance.took() })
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
