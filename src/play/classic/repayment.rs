//! The search for a *repayment*: proof that a snake whose body lies on no cycle through every cell can get back onto
//! one, wherever the next apple appears. Such a snake is *in debt*; [the guarantee](super::guarantee) has the argument.
//! The search may miss a repayment, but any that it finds is valid.

use rand::RngExt;
use rustc_hash::FxHashSet;

use super::streets::Index;
use super::trail::{Stamp, Trail};
use super::{Random, tuning};

/// The snake follows `stem`, which is legal even if it eats there, and then one of the `ways` that has no apple on it.
#[derive(Clone, Debug)]
pub(super) struct Repayment {
    pub(super) stem: Vec<Index>,
    pub(super) ways: [Vec<Index>; 2],
}

impl Repayment {
    /// Whether it is one for the trail's snake, which must have made no move.
    pub(super) fn holds(&self, trail: &mut Trail) -> bool {
        let stem = self.stem.len() as u32;
        let is_clean_after = |way: &Vec<Index>, trail: &mut Trail| {
            let is_legal = self.stem.iter().chain(way).all(|&cell| {
                let is_next = trail.streets.neighbours(trail.head()).any(|next| next == cell);
                let is_open =
                    is_next && cell != trail.streets.twin() && trail.stamp(cell) <= trail.moves().saturating_sub(stem);
                is_open.then(|| trail.go_to(cell)).is_some()
            });
            let is_clean = is_legal && trail.debt() as usize <= way.len();
            trail.rewind(0);
            is_clean
        };
        let [one, other] = &self.ways;
        let on_one: FxHashSet<_> = one.iter().collect();
        self.ways.iter().all(|way| is_clean_after(way, trail))
            && other.iter().all(|cell| !on_one.contains(cell) || trail.stamp(*cell) > stem)
    }
}

/// A repayment from the trail's end, once the segments with stamps up to `gone` have left the board. It leaves the
/// trail as it was, and adds its work to `ticks`.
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

/// A repayment for the snake that a game starts with. If [`find`] has none, it tries ways that may start against the
/// streets, and that last until the whole of the first body has left.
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

/// Where two ways may part, after a stem of `stem` moves. Stamps up to `gone` have left, and those up to `debt` must.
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
        // The second way may share only those cells of the first on which no apple can appear before the stem ends.
        for &cell in &first {
            barred[cell as usize] = trail.stamp(cell) <= self.gone + self.stem;
        }
        if barred[other as usize] {
            return None;
        }
        Some([first, self.way(trail, other, 1, &barred, ticks)?])
    }

    /// A way that starts on `first`, keeps off the `barred` cells, and lasts until the debt is paid. Its depth-first
    /// search always tries exit number `hand` first, so that two ways with different hands tend to keep apart.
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
