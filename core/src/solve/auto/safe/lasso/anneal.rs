//! Improves a [lasso](super::shape), a route and its escape in one path, by simulated annealing. It makes small random
//! changes, and keeps each unless it costs too much: in moves to the apple, and in *waits*, which make a lasso illegal.

use std::ops::Range;

use super::shape::{Change, Cost, Lasso};
use crate::Direction;
use crate::puzzle::Index;
use crate::solve::auto::Path;
use crate::solve::budget::Budget;
use crate::solve::random::Random;
use crate::solve::trail::Trail;
use crate::solve::{Stop, tuning};

const TICKS_PER_STEP: usize = 10;
const PLACES_PER_TICK: usize = 3;

/// A lasso is worth having if it takes fewer moves to the apple than `to_beat`.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    pub(super) to_beat: u32,
    /// No route has fewer moves than this, so a lasso that meets it ends the annealing.
    pub(super) enough: u32,
}

pub(super) struct Annealer<'a, 'trail> {
    lasso: &'a mut Lasso,
    trail: &'a Trail<'trail>,
    random: &'a mut Random,
    /// The new cells of the change in hand.
    piece: Path,
}

impl<'a, 'trail> Annealer<'a, 'trail> {
    pub(super) fn new(lasso: &'a mut Lasso, trail: &'a Trail<'trail>, random: &'a mut Random) -> Self {
        Self { lasso, trail, random, piece: Path::new() }
    }

    /// The best walk with no waits that it meets, if any beats the wanted. It goes on until it makes no progress.
    pub(super) fn run(mut self, wanted: Wanted, budget: &mut Budget) -> Result<Option<Path>, Stop> {
        let energy = |Cost { moves, waits }: Cost| {
            let too_many = (moves + 1).saturating_sub(wanted.to_beat);
            u64::from(tuning::MOVE_ENERGY * moves + tuning::EXCESS_ENERGY * too_many)
                + u64::from(tuning::WAIT_ENERGY) * u64::from(waits)
        };
        let (mut best, mut to_beat, mut least_energy, mut idle_sweeps) = (None, wanted.to_beat, u64::MAX, 0);
        while idle_sweeps < tuning::IDLE_SWEEPS && to_beat > wanted.enough {
            let reach = self.lasso.last_trouble(self.trail) + tuning::PLACES_PAST_TROUBLE;
            budget.spend(self.lasso.cells.len() / PLACES_PER_TICK)?;
            idle_sweeps += 1;
            for _ in 0..Direction::ALL.len() * reach {
                let cost = self.lasso.cost(self.trail);
                if cost.waits == 0 && cost.moves < to_beat {
                    (best, to_beat, idle_sweeps) = (Some(self.lasso.walk()), cost.moves, 0);
                }
                if energy(cost) < least_energy {
                    (least_energy, idle_sweeps) = (energy(cost), 0);
                }
                // A rise in energy is allowed at random. Each further `TEMPERATURE` of it is allowed half as often.
                let allowed = energy(cost) + u64::from(tuning::TEMPERATURE * self.random.bits().trailing_zeros());
                let from = self.random.below(reach.min(self.lasso.cells.len())) as u32;
                let places_read = self.step(from as usize, |cost| energy(cost) <= allowed);
                budget.spend(TICKS_PER_STEP + places_read / PLACES_PER_TICK)?;
            }
        }
        Ok(best)
    }

    /// Walks at random from a place over unused cells, which become `piece`. Returns where it meets the lasso again.
    fn random_piece(&mut self, from: usize) -> Option<usize> {
        let (trail, mut cell, mut turns) = (self.trail, self.lasso.cells[from], self.random.bits() as usize);
        let mut direction = Direction::ALL[turns % 4];
        self.piece.clear();
        while self.piece.len() <= tuning::LONGEST_PIECE {
            cell = trail.graph.step(cell, direction)?;
            if let Some(place) = self.lasso.place(cell) {
                return Some(place);
            } else if trail.is_apple(cell) || self.piece.contains(&cell) {
                break;
            }
            self.piece.push(cell);
            let [left, right] = direction.sideways();
            turns /= 3;
            direction = [left, direction, right][turns % 3];
        }
        None
    }

    /// Tries one random change from a place: a detour, a shortcut, or a new way to close the loop. Returns its work.
    fn step(&mut self, from: usize, accepts: impl Fn(Cost) -> bool) -> usize {
        let Some(to) = self.random_piece(from) else { return 0 };
        let (first, last) = (from.min(to), from.max(to));
        if last - first < 2 && (self.piece.is_empty() || first == last) {
            return 0;
        }
        let round = last - first + self.piece.len() + tuning::LONGEST_PIECE;
        let is_knot = last >= self.lasso.meal() && round >= self.trail.girth() as usize && self.random.chance(0.5);
        if (from > to) != is_knot {
            self.piece.reverse();
        }
        let (places, knot) = if is_knot {
            (last + 1..self.lasso.cells.len(), self.lasso.cells[first])
        } else if self.piece.is_empty() && self.random.chance(tuning::CHANCE_OF_GRAFT) {
            (self.graft(first, last).unwrap_or(first + 1..last), self.lasso.knot)
        } else {
            (first + 1..last, self.lasso.knot)
        };
        self.lasso.try_change(&Change { places, cells: &self.piece, knot }, self.trail, accepts)
    }

    /// Where a shortcut from `first` to `last` cuts off a loop, joins that loop on again across some 2 × 2
    /// square. Returns the places that change, and leaves their new cells in the piece.
    fn graft(&mut self, first: usize, last: usize) -> Option<Range<usize>> {
        let (lasso, graph) = (&*self.lasso, self.trail.graph);
        let (cells, ring) = (&lasso.cells, &lasso.cells[first + 1..last]);
        if ring.len() < 2 || !graph.neighbours(ring[0]).any(|cell| cell == ring[ring.len() - 1]) {
            return None;
        }
        let offset = self.random.below(ring.len());
        let outside = |place: &usize| !(first + 1..last).contains(place);
        let (edge, before) =
            (0..ring.len().min(tuning::EDGES_TO_GRAFT)).map(|at| (at + offset) % ring.len()).find_map(|edge| {
                let (from, to) = (ring[edge], ring[(edge + 1) % ring.len()]);
                graph.direction(from, to).sideways().into_iter().find_map(|side| {
                    let beside = |cell: Index| lasso.place(graph.step(cell, side)?).filter(outside);
                    let before = beside(to)?;
                    (beside(from)? == before + 1).then_some((edge, before))
                })
            })?;
        let (end, start) = ring.split_at(edge + 1);
        if before < first {
            self.piece.extend(start.iter().chain(end).chain(&cells[before + 1..=first]));
            Some(before + 1..last)
        } else {
            self.piece.extend(cells[last..=before].iter().chain(start).chain(end));
            Some(first + 1..before + 1)
        }
    }
}
