//! The proof that a player cannot lose, as plain routes and cycles that can be checked without knowing how it plays.

use serde::Serialize;

use super::{Method, Player};
use crate::{Cell, Route};

/// Proof that the snake can eat any apples, until it has its [guaranteed length](Player::guaranteed_length).
///
/// To check it:
///
/// 1. Make the moves of the stem, growing on each. Then make those of a way, without growing. No move may enter a
///    cell that the snake is on before it.
/// 2. The snake must now be the end of that way's cycle.
/// 3. If there are two ways, they may share only cells on which no apple can appear in time: those of the snake as it
///    is now, less as many at the tail as the stem has moves. If there is one, it and the stem are empty.
///
/// An apple on the stem is eaten, and the rest of the certificate still holds. Any other apple leaves one way clear,
/// and a snake that follows a cycle through all the cells comes to every apple.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Certificate {
    /// The moves before the ways part.
    pub stem: Route,
    /// One or two. There is none once the board is full, or while the player has no cycle.
    pub ways: Vec<Way>,
}

/// A way onto a cycle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Way {
    /// The moves after the stem.
    pub route: Route,
    /// Cells in the order in which the head would come to them; so it ends with the snake, tail first. If the player promises
    /// to fill the board, it has every cell, but for one that can take the place of another if both sides are odd.
    pub cycle: Vec<Cell>,
}

impl Player {
    /// The proof of its promise for the last position. Part of the way to a steady apple, it leaves out segments that will have
    /// gone by that meal.
    #[must_use]
    pub fn certificate(&self) -> Certificate {
        match &self.method {
            Method::Classic(classic) => classic.certificate(),
            Method::General(general) => {
                let way = general.cycle(&self.position).map(|cycle| Way { route: Route::default(), cycle });
                Certificate { stem: Route::default(), ways: way.into_iter().collect() }
            }
        }
    }
}
