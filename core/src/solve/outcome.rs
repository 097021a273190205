//! What a solve has proven.

use std::fmt;

use super::Stop;
use crate::{Escape, Route};

/// How much is known about a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// There is a route, and it is proven shortest.
    Optimal,
    /// It is proven that there is no route.
    Unreachable,
    /// There is a route, but a limit was reached before it was proven shortest.
    Feasible,
    /// A limit was reached with only a lower bound.
    Unknown,
}

impl Status {
    /// Every status.
    pub const ALL: &[Self] = &[Self::Optimal, Self::Unreachable, Self::Feasible, Self::Unknown];

    /// `optimal`, `unreachable`, `feasible` or `unknown`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Optimal => "optimal",
            Self::Unreachable => "unreachable",
            Self::Feasible => "feasible",
            Self::Unknown => "unknown",
        }
    }

    /// How an answer with this status prints. A bound that it lacks is not read.
    #[doc(hidden)]
    pub fn with_bounds(self, lower: usize, upper: usize) -> impl fmt::Display {
        WithBounds(self, lower, upper)
    }
}

struct WithBounds(Status, usize, usize);

impl fmt::Display for WithBounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self(Status::Optimal, _, moves) => write!(f, "{moves}"),
            Self(Status::Unreachable, ..) => f.write_str("-1"),
            Self(Status::Feasible, lower, moves) => write!(f, "feasible {lower}..{moves}"),
            Self(Status::Unknown, lower, _) => write!(f, "unknown >={lower}"),
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The result of a solve. It prints as `4`, `-1`, `feasible 12..20` or `unknown >=12`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Outcome {
    #[doc(hidden)]
    pub route: Option<Route>,
    #[doc(hidden)]
    pub escape: Option<Box<Escape>>,
    /// `None` once it is proven that there is no route.
    #[doc(hidden)]
    pub lower_bound: Option<u32>,
    #[doc(hidden)]
    pub nodes: u64,
    #[doc(hidden)]
    pub stop: Option<Stop>,
}

impl Outcome {
    /// The outcome of a solve that has stopped with no more than a lower bound.
    #[doc(hidden)]
    pub fn unknown(lower_bound: u32, stop: Stop) -> Self {
        Self { route: None, escape: None, lower_bound: Some(lower_bound), nodes: 0, stop: Some(stop) }
    }

    /// A proven outcome: the shortest route, or none.
    #[doc(hidden)]
    pub fn proven(route: Option<Route>) -> Self {
        Self { lower_bound: route.as_ref().map(|route| route.len() as u32), route, escape: None, nodes: 0, stop: None }
    }

    /// Adds what an `earlier` solve of the same puzzle had shown when it was stopped.
    #[doc(hidden)]
    pub fn with_earlier(mut self, earlier: Self) -> Self {
        if self.is_decided() {
            return self;
        }
        if earlier.moves().is_some_and(|moves| self.moves().is_none_or(|own| moves < own)) {
            (self.route, self.escape) = (earlier.route, earlier.escape);
        }
        Self { lower_bound: self.lower_bound.max(earlier.lower_bound), ..self }
    }

    /// How much is known.
    #[must_use]
    pub fn status(&self) -> Status {
        match (&self.route, self.stop) {
            (Some(_), None) => Status::Optimal,
            (None, None) => Status::Unreachable,
            (Some(_), Some(_)) => Status::Feasible,
            (None, Some(_)) => Status::Unknown,
        }
    }

    /// Whether the status is optimal or unreachable.
    #[must_use]
    pub fn is_decided(&self) -> bool {
        self.stop.is_none()
    }

    /// The best route found.
    #[must_use]
    pub fn route(&self) -> Option<&Route> {
        self.route.as_ref()
    }

    /// The length of the best route found.
    #[must_use]
    pub fn moves(&self) -> Option<usize> {
        self.route().map(|route| route.len())
    }

    /// No route is shorter than this. It is `None` if there is no route at all.
    #[must_use]
    pub fn lower_bound(&self) -> Option<usize> {
        self.lower_bound.map(|moves| moves as usize)
    }

    /// For a `safe` puzzle with a route, how the grown snake moves for ever after it. A route that
    /// [fills the board](crate::Puzzle::fills_board) has none.
    #[must_use]
    pub fn escape(&self) -> Option<&Escape> {
        self.escape.as_deref()
    }

    /// The work done, in [nodes](super::Limits::nodes): 0 for an easy puzzle. Counts may change between releases.
    #[must_use]
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Why the puzzle was left undecided.
    #[must_use]
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.status().with_bounds(self.lower_bound().unwrap_or(0), self.moves().unwrap_or(0)).fmt(f)
    }
}
