//! The guarantee for one position, as a [`Certificate`].

use super::board::route_through;
use super::guarantee::clean_moves;
use super::streets::Index;
use super::{Classic, Trail};
use crate::play::{Certificate, Way};
use crate::{Cell, Route};

impl Classic {
    /// The proof for the snake as it will be after the route.
    pub(in crate::play) fn certificate(&self) -> Certificate {
        if self.snake.len() == self.board.rows * self.board.columns {
            return Certificate { stem: Route::default(), ways: Vec::new() };
        }
        let (mut trail, no_moves) = (self.trail(), [Vec::new()]);
        let (stem, ways): (&[Index], &[Vec<Index>]) =
            self.repayment.as_ref().map_or((&[], &no_moves), |repayment| (&repayment.stem, &repayment.ways));
        let route = |from, cells: &[Index]| route_through(from, cells.iter().map(|&cell| self.board.cell(cell)));
        let fork = stem.last().map_or(self.snake[0], |&cell| self.board.cell(cell));
        let way = |way: &Vec<Index>| {
            trail.rewind(0);
            trail.follow(stem);
            trail.follow(way);
            Way { route: route(fork, way), cycle: self.close_cycle(&mut trail, way.len()) }
        };
        Certificate { stem: route(self.snake[0], stem), ways: ways.iter().map(way).collect() }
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
