//! The proof that a player cannot lose, as plain routes and cycles that can be checked without knowing how it plays.

use serde::Serialize;

use super::board::route_through;
use super::guarantee::clean_moves;
use super::streets::Index;
use super::{Player, Trail};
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
    /// One or two, or none once the board is full.
    pub ways: Vec<Way>,
}

/// A way onto a cycle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Way {
    /// The moves after the stem.
    pub route: Route,
    /// Every cell once, in the order in which the head would come to them; so it ends with the snake, tail first.
    /// If both sides are odd it lacks one cell, which can take the place of another.
    pub cycle: Vec<Cell>,
}

impl Player {
    /// The proof that the player cannot lose from here.
    #[must_use]
    pub fn certificate(&self) -> Certificate {
        if self.snake.len() == self.board.rows * self.board.columns {
            return Certificate { stem: Route::default(), ways: Vec::new() };
        }
        let (mut trail, no_moves) = (self.trail(), [Vec::new()]);
        let (stem, ways): (&[Index], &[Vec<Index>]) =
            self.repayment.as_ref().map_or((&[], &no_moves), |repayment| (&repayment.stem, &repayment.ways));
        let route = |from, cells: &[Index]| route_through(from, cells.iter().map(|&cell| self.board.cell(cell)));
        let fork = stem.last().map_or(self.head(), |&cell| self.board.cell(cell));
        let way = |way: &Vec<Index>| {
            trail.rewind(0);
            trail.follow(stem);
            trail.follow(way);
            Way { route: route(fork, way), cycle: self.close_cycle(&mut trail, way.len()) }
        };
        Certificate { stem: route(self.head(), stem), ways: ways.iter().map(way).collect() }
    }

    /// A cycle through every cell that ends with the snake, which is the trail less its `gone` oldest cells. It is
    /// found by making [clean](super::guarantee) moves, with the tail held still, until there are none.
    fn close_cycle(&self, trail: &mut Trail, gone: usize) -> Vec<Cell> {
        let length = trail.now() as usize - gone;
        while let Some(exit) = { clean_moves(trail, gone as u32).next() } {
            trail.take(exit);
        }
        let onward = trail.cells_after(0).map(|cell| self.board.cell(cell));
        let mut cycle: Vec<_> = self.snake.iter().rev().copied().chain(onward).skip(gone).collect();
        cycle.rotate_left(length);
        cycle
    }
}
