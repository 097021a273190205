//! The search for a repayment, which lets a snake be [in debt](super::guarantee). It may miss one, but any that it
//! finds is valid.

use rand::RngExt;

use super::streets::Index;
use super::trail::{Stamp, Trail};
use super::{Random, tuning};

#[derive(Clone, Debug)]
pub(super) struct Repayment {
    pub(super) stem: Vec<Index>,
    pub(super) ways: [Vec<Index>; 2],
}

/// A repayment from the trail's end, at a time when `gone` is gone. It leaves the trail as it was, and adds its work to
/// `ticks`.
pub(super) fn find(trail: &mut Trail, gone: Stamp, random: &mut Random, ticks: &mut u64) -> Option<Repayment> {
    let (start, debt, twin) = (trail.moves(), trail.debt(), trail.streets.twin());
    let (mut found, mut forks) = (None, 0);
    while found.is_none() && forks < tuning::FORKS_FOR_REPAYMENT && trail.moves() - start < tuning::LONGEST_STEM {
        let exits = trail.exits();
        let onward = match exits.map(|exit| exit.to != twin && trail.allows(exit, gone, debt)) {
            [false, false] => break,
            [true, true] => {
                let fork = Fork { gone, debt, stem: trail.moves() - start };
                let ways = fork.two_ways(trail, exits.map(|exit| exit.to), ticks);
                found = ways.map(|ways| Repayment { stem: trail.cells_after(start).collect(), ways });
                forks += 1;
                random.random()
            }
            [_, through_gate] => through_gate,
        };
        trail.take(exits[usize::from(onward)]);
        *ticks += 1;
    }
    trail.rewind(start);
    found
}

/// The same for a snake that has not moved yet. Its ways may also start against the streets, and last until the
/// whole body is gone.
pub(super) fn find_at_start(trail: &mut Trail, random: &mut Random) -> Option<Repayment> {
    (0..tuning::TRIES_AT_START).find_map(|_| find(trail, 0, random, &mut 0)).or_else(|| {
        let is_free = |&cell: &Index| trail.stamp(cell) == 0 && cell != trail.streets.twin();
        let firsts: Vec<_> = trail.streets.neighbours(trail.head()).filter(is_free).collect();
        let pairs = firsts.iter().flat_map(|&one| firsts.iter().map(move |&other| [one, other]));
        let fork = Fork { gone: 0, debt: trail.length, stem: 0 };
        let ways = pairs.filter(|[one, other]| one != other).find_map(|pair| fork.two_ways(trail, pair, &mut 0))?;
        Some(Repayment { stem: Vec::new(), ways })
    })
}

/// The end of a stem.
#[derive(Clone, Copy)]
struct Fork {
    gone: Stamp,
    debt: Stamp,
    stem: u32,
}

impl Fork {
    /// Two ways, with these two first cells, which are free.
    fn two_ways(self, trail: &mut Trail, [one, other]: [Index; 2], ticks: &mut u64) -> Option<[Vec<Index>; 2]> {
        let mut barred = vec![false; trail.streets.nowhere() as usize + 1];
        barred[trail.streets.twin() as usize] = true;
        let first = self.way(trail, one, 0, &barred, ticks)?;
        // The second may share the cells that no apple can be on.
        for &cell in &first {
            barred[cell as usize] = trail.stamp(cell) <= self.gone + self.stem;
        }
        if barred[other as usize] {
            return None;
        }
        Some([first, self.way(trail, other, 1, &barred, ticks)?])
    }

    /// Depth-first search that prefers one of the two exits. That keeps it to one hand, so that the two ways part.
    fn way(self, trail: &mut Trail, first: Index, hand: usize, barred: &[bool], ticks: &mut u64) -> Option<Vec<Index>> {
        let (start, moves) = (trail.moves(), self.debt - self.gone);
        let give_up = *ticks + tuning::ticks_for_way(moves);
        trail.go_to(first);
        let mut tried = 0;
        while trail.moves() - start < moves && *ticks < give_up {
            *ticks += 1;
            let made = trail.moves() - start;
            if tried < 2 {
                let exit = trail.exits()[hand ^ tried];
                tried += 1;
                if trail.allows(exit, self.gone + made, self.debt) && !barred[exit.to as usize] {
                    trail.take(exit);
                    tried = 0;
                }
            } else if made > 1 {
                let dead_end = trail.head();
                trail.rewind(start + made - 1);
                tried = if trail.exits()[hand].to == dead_end { 1 } else { 2 };
            } else {
                break;
            }
        }
        let way = (trail.moves() - start == moves).then(|| trail.cells_after(start).collect());
        trail.rewind(start);
        way
    }
}
