//! One change to a route: from some point on it, a partly random walk along the streets that ends on the apple. The
//! walk either steers back to the old route, or follows the [guide](super::guide).

use rand::RngExt;

use super::guide::Guide;
use crate::play::classic::streets::Index;
use crate::play::classic::trail::Trail;
use crate::play::classic::{Random, tuning};

/// The route that is being changed.
pub(super) struct Current {
    cells: Vec<Index>,
    /// For each cell, the number of the last move that enters it, or 0.
    move_to: Vec<u32>,
}

impl Current {
    pub(super) fn new(trail: &Trail) -> Self {
        let mut current = Self { cells: Vec::new(), move_to: vec![0; trail.streets.nowhere() as usize] };
        current.copy(trail, 0);
        current
    }

    pub(super) fn cells(&self) -> &[Index] {
        &self.cells
    }

    pub(super) fn moves(&self) -> u32 {
        self.cells.len() as u32
    }

    /// Becomes the trail's route, which has the same first `shared` moves.
    pub(super) fn copy(&mut self, trail: &Trail, shared: u32) {
        for cell in self.cells.drain(shared as usize..) {
            self.move_to[cell as usize] = 0;
        }
        for cell in trail.cells_after(shared) {
            self.cells.push(cell);
            self.move_to[cell as usize] = self.cells.len() as u32;
        }
    }
}

pub(super) struct Detour {
    /// The move on which it expects to eat, and the moves of [debt](crate::play::classic::guarantee) that it may leave then.
    pub(super) deadline: u32,
    pub(super) credit: u32,
    /// How many forks it takes at random before it steers.
    pub(super) random_forks: u32,
    /// The place in the current route's cells that it steers for, to go on from there. With none it follows the guide.
    pub(super) rejoin: Option<usize>,
}

impl Detour {
    /// Walks on from the trail's end, and says whether it has come to the apple.
    pub(super) fn walk(mut self, trail: &mut Trail, current: &Current, guide: &Guide, random: &mut Random) -> bool {
        let longest = current.moves() + tuning::MOST_EXTRA_MOVES;
        // Half of the walks break every tie the same way, since keeping to one side packs the body tightly.
        let mut ties = [0, u64::MAX, random.random(), random.random()][random.random_range(0..4)];
        let mut coins: u64 = random.random();
        while trail.head() != guide.apple || trail.moves() == 0 {
            let (gone, exits) = (trail.moves(), trail.exits());
            if gone + guide.distances.between(trail.head(), guide.apple) > longest {
                return false;
            }
            let is_on_route = self.look_ahead(trail, current);
            (ties, coins) = (ties.rotate_left(1), coins.rotate_left(1));
            let credit = gone.max(self.deadline.saturating_sub(1)) + self.credit;
            let through_gate = match exits.map(|exit| trail.allows(exit, gone, credit)) {
                [false, false] => return false,
                [true, true] if self.random_forks > 0 => {
                    self.random_forks -= 1;
                    coins & 1 == 1
                }
                [true, true] => {
                    let [within, through] = match self.rejoin {
                        Some(place) => exits.map(|exit| guide.distances.between(exit.to, current.cells[place])),
                        None => exits.map(|exit| guide.moves_from(exit.to)),
                    };
                    if within == through { ties & 1 == 1 } else { through < within }
                }
                [_, through_gate] => through_gate,
            };
            trail.take(exits[usize::from(through_gate)]);
            if let Some(place) =
                self.rejoin.as_mut().filter(|place| is_on_route && current.cells[**place] != trail.head())
            {
                *place = (*place + 1 + (coins % tuning::NEAR_REJOIN) as usize).min(current.cells.len() - 1);
            }
        }
        true
    }

    /// Moves the place to steer for past the head, and past cells that the walk has covered. It says whether the head
    /// has come back to the current route.
    #[inline(always)]
    fn look_ahead(&mut self, trail: &Trail, current: &Current) -> bool {
        let Some(place) = &mut self.rejoin else { return false };
        let after_head = current.move_to[trail.head() as usize] as usize;
        let is_on_route = after_head > *place;
        *place = after_head.max(*place);
        let is_covered = |cell| trail.stamp(cell) > trail.length.max(trail.moves());
        while *place + 1 < current.cells.len() && is_covered(current.cells[*place]) {
            *place += 1;
        }
        is_on_route
    }
}
