//! The guide steers routes towards the apple. It floods back from the apple along the streets, to find the moves that
//! are left from each cell. The snake is taken to eat on a given move, the *deadline*, and that tells which segments
//! will have left by the time that the head comes to each cell.

use super::distances::Distances;
use crate::play::classic::streets::Index;
use crate::play::classic::trail::Trail;

const UNREACHED: u32 = 1 << 30;

pub(super) struct Guide<'a> {
    pub(super) distances: &'a Distances,
    pub(super) apple: Index,
    /// The first deadline that can be met with no [debt](crate::play::classic::guarantee), if the head's own trail is ignored.
    pub(super) soonest: u32,
    moves: Vec<u32>,
    queue: Vec<Index>,
}

impl<'a> Guide<'a> {
    /// A guide that is aimed at the soonest deadline.
    pub(super) fn soonest(trail: &Trail, distances: &'a Distances, apple: Index) -> Self {
        let cells = trail.streets.nowhere() as usize;
        let mut guide = Self { distances, apple, soonest: 0, moves: vec![0; cells], queue: Vec::with_capacity(cells) };
        let (mut early, mut late) = (distances.between(trail.head(), apple), trail.streets.area() - trail.length);
        let mut deadline = early;
        while early < late {
            guide.aim(trail, deadline, 0);
            if guide.moves_from(trail.head()) <= deadline {
                late = deadline;
            } else {
                early = deadline + 1;
            }
            deadline = early.midpoint(late);
        }
        guide.aim(trail, early, 0);
        Self { soonest: early, ..guide }
    }

    /// Floods again for a deadline, by moves that leave a debt of at most `credit` moves, and returns the number of
    /// cells visited. The trail must have made no move yet.
    pub(super) fn aim(&mut self, trail: &Trail, deadline: u32, credit: u32) -> u64 {
        let gone_before = |moves_left: u32| deadline.saturating_sub(moves_left + 1);
        self.moves.fill(UNREACHED);
        self.moves[self.apple as usize] = 0;
        self.queue.clear();
        self.queue.push(self.apple);
        let mut visited = 0;
        while let Some(&cell) = self.queue.get(visited) {
            visited += 1;
            let left = self.moves[cell as usize];
            if trail.stamp(cell) > gone_before(left) {
                continue;
            }
            for (from, exit) in trail.streets.entries(cell) {
                if self.moves[from as usize] == UNREACHED && trail.need(exit) <= gone_before(0) + credit {
                    self.moves[from as usize] = left + 1;
                    self.queue.push(from);
                }
            }
        }
        visited as u64
    }

    /// The moves from a cell to the apple. A cell that the flood has not reached gets a huge number plus its distance.
    #[inline(always)]
    pub(super) fn moves_from(&self, cell: Index) -> u32 {
        match self.moves[cell as usize] {
            UNREACHED => UNREACHED + self.distances.between(cell, self.apple),
            moves => moves,
        }
    }
}
