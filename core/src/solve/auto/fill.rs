//! Floods of the whole board: the [relaxed](super::bound::Flood) one, and a race in which no one may wait.

use super::Auto;
use super::bound::{Arrival, Heuristic};
use crate::puzzle::{Index, View};
use crate::solve::Stop;
use crate::solve::budget::{Budget, Part, bytes};
use crate::solve::trail::{NEVER, Trail};

/// A cell, who gets there first, and in how many moves.
#[derive(Clone, Copy)]
pub struct Claim {
    pub(crate) cell: Index,
    pub(crate) runner: u32,
    pub(crate) moves: u32,
}

/// The race's memory is counted once in this many cells.
const CLAIMS_PER_CHARGE: usize = 1024;

impl Auto {
    /// Spreads the `claims`, which are different cells at 0 moves, over all that is open when they come to it.
    /// A tie goes to the one that is listed first.
    pub(crate) fn race(&mut self, puzzle: &View, claims: &mut Vec<Claim>, budget: &mut Budget) -> Result<(), Stop> {
        let (trail, claimed) = (Trail::new(puzzle, &mut self.trail, budget)?, &mut self.scratch.claimed);
        claimed.reset(trail.graph.size(), Part::Claims, budget)?;
        for claim in &*claims {
            claimed.set(claim.cell, 0);
        }
        let mut done = 0;
        while let Some(&Claim { cell, runner, moves }) = claims.get(done) {
            for cell in trail.graph.neighbours(cell) {
                if !claimed.has(cell) && trail.release(cell) <= trail.start + moves + 1 {
                    claimed.set(cell, 0);
                    claims.push(Claim { cell, runner, moves: moves + 1 });
                }
            }
            done += 1;
            budget.spend(2)?;
            if done.is_multiple_of(CLAIMS_PER_CHARGE) {
                budget.charge_memory(Part::Queue, 2 * bytes(claims))?;
            }
        }
        Ok(())
    }

    /// For each row, for each column, the moves before which no walk is there.
    pub(crate) fn distances(&mut self, puzzle: &View, budget: &mut Budget) -> Result<Vec<Vec<Option<u32>>>, Stop> {
        let (trail, flood, map) = (Trail::new(puzzle, &mut self.trail, budget)?, &mut self.scratch.flood, puzzle.map);
        flood.run(&trail, Arrival::of_first_moves(&trail), &Heuristic::new(puzzle, &[]), NEVER, |_| false, budget)?;
        let distance = |cell| match flood.time(cell, &trail.graph) {
            _ if cell == trail.head() => Some(0),
            NEVER.. => None,
            time => Some(time - trail.start),
        };
        let row = |row| {
            budget.spend(map.columns())?;
            Ok((0..map.columns()).map(|column| distance(map.index((row, column)))).collect())
        };
        (0..map.rows()).map(row).collect()
    }
}
