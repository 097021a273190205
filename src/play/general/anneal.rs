//! Puts the cells of a [lap](super::lap) in another order, in which an apple comes sooner. It anneals, with two kinds of
//! change, both of which keep the lap's ends and all its cells. *Step* i of a lap leaves its cell i.
//!
//! - **Two swaps.** Where two steps lie side by side and run opposite ways, they can be swapped for the other two sides of
//!   their square. That cuts a loop off the lap. A second swap, between the loop and the rest, joins it on somewhere else.
//!   Together they turn the stretches X Y Z into Z Y X.
//! - **Rotations.** Cut a step. Join one loose end to another cell beside it, and cut the step that this makes one too many.
//!   Repeat until the two loose ends meet. That is slower, but can move the lap past a wall, or round a wrapped board.

use std::ops::Range;

use rand::RngExt;
use smallvec::SmallVec;

use super::lap::Lap;
use super::tuning::{self, CELLS_PER_TICK, MOST_APPLES, MOST_ROTATIONS, NODES_FOR_BOUND, ROTATIONS_ONE_IN};
use crate::play::Random;
use crate::{Limits, Puzzle, Solver, Tail};
use snakepath_core::puzzle::{Graph, Index};
use snakepath_core::solve::Budget;

struct Annealer<'a> {
    lap: &'a mut Lap,
    graph: Graph<'a>,
    random: Random,
    /// The stretches that have been reversed for the change in hand.
    reversed: Vec<Range<usize>>,
    ticks: u64,
}

/// Anneals a lap for so many `ticks`, or until no way to an apple is shorter. Its first apple ends up no later. It `may_borrow`
/// if that is the only one, and stays.
pub(super) fn hasten(lap: &mut Lap, position: &Puzzle, may_borrow: bool, ticks: u64, random: Random) {
    let mut apples: SmallVec<[_; MOST_APPLES]> = position.view().apples.into();
    apples.retain(|&mut apple| lap.first_of(&[apple]).is_some());
    apples.sort_unstable_by_key(|&apple| lap.moves_to(apple));
    apples.truncate(MOST_APPLES);
    let first_apple = |lap: &Lap| apples.iter().filter_map(|&apple| lap.moves_to(apple)).min().unwrap_or(0);
    if first_apple(lap) <= 1 || ticks == 0 {
        return;
    }
    // No route is shorter than the solver's bound, and in as many moves the tail leaves what is borrowed.
    let (limits, neck) = (Limits::none().nodes(NODES_FOR_BOUND), position.view().neck());
    let fewest = Solver::new()
        .solve_within(&position.view().for_nearest().with_safe(false), &mut Budget::new(&limits))
        .lower_bound();
    let fewest = fewest.unwrap_or(0).clamp(lap.borrowed + 1, first_apple(lap));
    if may_borrow {
        lap.borrow(position, fewest - 1);
    }
    let releases =
        position.snake.iter().rev().take(lap.borrowed).zip(1 + usize::from(position.tail() == Tail::Block)..);
    let is_legal = |lap: &Lap| {
        Some(lap.cells()[1]) != neck && releases.clone().all(|(&cell, release)| lap.moves_to(cell) >= Some(release))
    };
    let (mut moves, mut best) = (first_apple(lap), Vec::new());
    let (mut least, mut annealer) =
        (moves, Annealer { lap, graph: position.graph(), random, reversed: Vec::new(), ticks: 0 });
    while annealer.ticks < ticks && least > fewest {
        let (step, left) = (annealer.random.random_range(0..moves), (ticks - annealer.ticks, ticks));
        let most = moves + tuning::slack(moves, left, annealer.random.random());
        let is_whole = if annealer.random.random_ratio(1, ROTATIONS_ONE_IN) {
            annealer.rotate(step)
        } else {
            annealer.swap_twice(step, &apples, most)
        };
        let after = first_apple(annealer.lap);
        if is_whole && (fewest..=most).contains(&after) && is_legal(annealer.lap) {
            if after <= least {
                (least, best) = (after, Vec::new());
            } else if best.is_empty() {
                best = annealer.lap.cells().to_vec();
                annealer.reversed.iter().rev().for_each(|stretch| best[stretch.clone()].reverse());
            }
            moves = after;
            annealer.reversed.clear();
        }
        while let Some(stretch) = annealer.reversed.pop() {
            annealer.lap.reverse(stretch);
        }
        annealer.ticks += 1;
    }
    if !best.is_empty() {
        annealer.lap.reorder(&best);
    }
}

impl Annealer<'_> {
    fn reverse(&mut self, stretch: Range<usize>) {
        self.ticks += 1 + (stretch.len() / CELLS_PER_TICK) as u64;
        self.lap.reverse(stretch.clone());
        self.reversed.push(stretch);
    }

    fn are_neighbours(&self, one: usize, other: usize) -> bool {
        self.graph.neighbours(self.lap.cells()[one]).any(|cell| cell == self.lap.cells()[other])
    }

    /// The steps that lie beside one, and run the opposite way.
    #[inline]
    fn partners(&self, step: usize) -> SmallVec<[usize; 4]> {
        let beside = self.graph.neighbours(self.lap.cells()[step]).filter_map(|cell| self.lap.moves_to(cell));
        beside
            .map(|moves| moves - 1)
            .filter(|&other| other.abs_diff(step) > 1 && self.are_neighbours(step + 1, other))
            .collect()
    }

    /// Makes two swaps, one of them at this step, unless that leaves all `apples` more than `most` moves away. Says whether it did.
    fn swap_twice(&mut self, step: usize, apples: &[Index], most: usize) -> bool {
        let partners = self.partners(step);
        let Some(&other) = partners.get(usize::from(partners.len() > 1 && self.random.random())) else { return false };
        let (low, high) = (step.min(other), step.max(other));
        let start = self.random.random_range(low + 1..high);
        let crossing = (start..high).chain(low + 1..start).find_map(|inner| {
            self.ticks += 1;
            let outer = self.partners(inner).into_iter().find(|outer| !(low..=high).contains(outer))?;
            Some(if outer < low { [outer, low, inner, high] } else { [low, inner, high, outer] })
        });
        let Some([x, y, z, end]) = crossing.map(|steps| steps.map(|step| step + 1)) else { return false };
        let moved = |moves: usize| match moves {
            _ if !(x..end).contains(&moves) => moves,
            _ if moves < y => moves + end - y,
            _ if moves < z => moves + (end - z) - (y - x),
            _ => moves - (z - x),
        };
        let is_worth_it = apples.iter().filter_map(|&apple| self.lap.moves_to(apple)).any(|moves| moved(moves) <= most);
        for stretch in [x..y, y..z, z..end, x..end].into_iter().filter(|_| is_worth_it) {
            self.reverse(stretch);
        }
        is_worth_it
    }

    /// Cuts a step and rotates at random. Says whether the lap is whole again.
    fn rotate(&mut self, mut cut: usize) -> bool {
        // Whether the end that moves is the one before the cut, and the cell that it has just been parted from.
        let (mut is_before, last) = (self.random.random::<bool>(), self.lap.cells().len() - 1);
        let mut parted = self.lap.cells()[cut + usize::from(is_before)];
        for _ in 0..MOST_ROTATIONS {
            let cells = self.lap.cells();
            let beside = self.graph.neighbours(cells[cut + usize::from(!is_before)]).filter(|&cell| cell != parted);
            let places = beside.filter_map(|cell| if cell == cells[0] { Some(0) } else { self.lap.moves_to(cell) });
            let keeps_ends = |&at: &usize| {
                if is_before {
                    at + 1 < cut || (cut + 2..last).contains(&at)
                } else {
                    at > cut + 2 || (1..cut).contains(&at)
                }
            };
            let options: SmallVec<[_; 4]> = places.filter(keeps_ends).collect();
            let Some(&at) = options.get(self.random.random_range(0..options.len().max(1))) else { return false };
            let stretch;
            (parted, (stretch, cut, is_before)) = (
                cells[at],
                match (is_before, at < cut) {
                    (true, true) => (at + 1..cut + 1, cut, true),
                    (true, false) => (cut + 1..at + 1, at, false),
                    (false, true) => (at..cut + 1, at - 1, true),
                    (false, false) => (cut + 1..at, cut, false),
                },
            );
            self.reverse(stretch);
            if self.are_neighbours(cut, cut + 1) {
                return true;
            }
        }
        false
    }
}
