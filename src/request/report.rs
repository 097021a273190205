//! The answer to a request, and how it serialises.

use std::time::Duration;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::Request;

use crate::format::Turn;
use crate::{Direction, Outcome};

/// The answer to a request. It serialises as the command's JSON result.
#[derive(Clone, Debug)]
#[must_use]
pub struct Report<'a> {
    pub(super) request: Request<'a>,
    pub(super) outcome: Outcome,
    pub(super) next_move: Option<Direction>,
    pub(super) took: Option<Duration>,
}

impl Report<'_> {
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

    /// What has been proven.
    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    /// The outcome alone.
    pub fn into_outcome(self) -> Outcome {
        self.outcome
    }

    /// The move to play if the request wants one, which is `None` only if no move is legal. Otherwise the route's first.
    #[must_use]
    pub fn next_move(&self) -> Option<Direction> {
        self.next_move
    }

    /// The time that the request took, if [`Options::stats`](super::Options::stats) is on.
    #[must_use]
    pub fn seconds(&self) -> Option<f64> {
        self.took.map(|took| took.as_secs_f64())
    }

    #[inline]
    pub(super) fn fields<F: SerializeMap>(&self, fields: &mut F) -> Result<(), F::Error> {
        fields.serialize_entry("id", &self.id())?;
        outcome_fields(&self.outcome, fields)?;
        if self.request.puzzle.safe() {
            fields.serialize_entry("escape", &self.outcome.escape())?;
        }
        if self.request.choose_move.is_some() {
            fields.serialize_entry("move", &self.next_move)?;
        }
        turn_fields(self.request.turn, fields)?;
        if let Some(seconds) = self.seconds() {
            fields.serialize_entry("nodes", &self.outcome.nodes())?;
            fields.serialize_entry("seconds", &seconds)?;
        }
        Ok(())
    }
}

impl Serialize for Report<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        self.fields(&mut fields)?;
        fields.end()
    }
}

#[inline]
pub(super) fn outcome_fields<F: SerializeMap>(outcome: &Outcome, fields: &mut F) -> Result<(), F::Error> {
    fields.serialize_entry("status", &outcome.status())?;
    fields.serialize_entry("moves", &outcome.moves())?;
    fields.serialize_entry("route", &outcome.route())?;
    fields.serialize_entry("lower_bound", &outcome.lower_bound())
}

#[inline]
pub(super) fn turn_fields<F: SerializeMap>(turn: Option<&Turn>, fields: &mut F) -> Result<(), F::Error> {
    let Some(turn) = turn else { return Ok(()) };
    fields.serialize_entry("turn", &turn.number)?;
    fields.serialize_entry("snake", &turn.snake)?;
    fields.serialize_entry("warnings", &turn.warnings)
}
