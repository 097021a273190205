//! The relaxed flood: a lower bound on when the head can reach a cell. It solves an easier puzzle, in which the head
//! lays no trail, and may wait in front of a closed cell until its release time.
//!
//! **Why it is sound.** A real walk enters each cell at or after its release time, and two walks to
//! one cell differ in length by an even number unless the board has no chessboard colouring, where
//! each parity is kept apart. So by induction the flood, which waits two moves at a time, is never
//! later than a real walk. It bounds routes but cannot prune them: the snake cannot wait, so a later
//! arrival may be the only one that works.
//!
//! It is A*, and its table of times is never cleared cell by cell, so a run costs only what it touches.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::heuristic::Heuristic;
use crate::puzzle::{Graph, Index};
use crate::solve::Stop;
use crate::solve::auto::Path;
use crate::solve::budget::{Budget, Part, bytes};
use crate::solve::stamped::Stamped;
use crate::solve::trail::{NEVER, Trail};

/// The head on a cell at a time.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Arrival {
    pub(crate) time: u32,
    pub(crate) cell: Index,
}

impl Arrival {
    /// Where the head is now.
    pub(crate) fn of_head(trail: &Trail) -> Self {
        Self { time: trail.now(), cell: trail.head() }
    }

    /// The *seeds*, or starting points, for a flood from the head: its first moves, as it has no room to wait where it
    /// is. Like the flood they ignore health, since the keys that merge positions use them and must hold for escapes.
    pub(crate) fn of_first_moves<'a>(trail: &'a Trail) -> impl Iterator<Item = Self> + 'a {
        let time = trail.now() + 1;
        trail
            .graph
            .neighbours(trail.head())
            .filter(move |&cell| trail.release(cell) <= time)
            .map(move |cell| Self { time, cell })
    }

    /// The first arrival, at `time` or an even number of moves later, that is not before `release`.
    #[inline]
    pub(crate) fn waiting(cell: Index, time: u32, release: u32) -> Self {
        Self { time: time + release.saturating_sub(time).next_multiple_of(2), cell }
    }

    /// Where an arrival is recorded: by cell, and by parity too if a cell can be reached at both.
    #[inline]
    pub(crate) fn slot(self, graph: &Graph) -> u32 {
        if graph.coloured { self.cell } else { self.cell * 2 + self.time % 2 }
    }

    pub(crate) fn slots(graph: &Graph) -> usize {
        graph.size() << u32::from(!graph.coloured)
    }
}

/// A flood's way to a goal. Where it waits, the path has fewer moves than the time says.
pub(crate) struct Reached {
    pub(crate) time: u32,
    pub(crate) path: Path,
}

/// The queue's memory is counted once in this many arrivals.
const ARRIVALS_PER_CHARGE: u32 = 512;

#[derive(Default)]
pub(crate) struct Flood {
    times: Stamped,
    /// Arrivals by their estimate modulo 4: the time plus the heuristic. A step with no wait raises that by 0, 1 or 2.
    ring: [Vec<Arrival>; 4],
    /// Seeds, and arrivals that had to wait too long for the ring. Each is an estimate and a cell in one number.
    later: BinaryHeap<Reverse<u64>>,
}

impl Flood {
    /// [Runs](Self::run) the flood from `seeds`, and traces the path to the goal, which starts at one of them.
    #[inline]
    pub(crate) fn reach(
        &mut self,
        trail: &Trail,
        seeds: impl IntoIterator<Item = Arrival>,
        heuristic: &Heuristic,
        latest: u32,
        is_goal: impl FnMut(Arrival) -> bool,
        budget: &mut Budget,
    ) -> Result<Option<Reached>, Stop> {
        let Some(end) = self.run(trail, seeds, heuristic, latest, is_goal, budget)? else { return Ok(None) };
        Ok(Some(Reached { time: end.time, path: self.trace(trail, end, budget)? }))
    }

    /// [Runs](Self::run) the flood from the head, and traces the path from there to the goal.
    #[inline]
    pub(crate) fn reach_from_head(
        &mut self,
        trail: &Trail,
        heuristic: &Heuristic,
        latest: u32,
        is_goal: impl FnMut(Arrival) -> bool,
        budget: &mut Budget,
    ) -> Result<Option<Reached>, Stop> {
        let mut reached = self.reach(trail, Arrival::of_first_moves(trail), heuristic, latest, is_goal, budget)?;
        if let Some(Reached { path, .. }) = &mut reached {
            path.insert(0, trail.head());
        }
        Ok(reached)
    }

    /// The earliest arrival that `is_goal` accepts, from any seed, unless it is after `latest`.
    /// `heuristic` must not overestimate the distance to a goal, for that arrival to be the earliest.
    #[inline]
    pub(crate) fn run(
        &mut self,
        trail: &Trail,
        seeds: impl IntoIterator<Item = Arrival>,
        heuristic: &Heuristic,
        latest: u32,
        mut is_goal: impl FnMut(Arrival) -> bool,
        budget: &mut Budget,
    ) -> Result<Option<Arrival>, Stop> {
        let (graph, latest) = (trail.graph, latest.min(NEVER - 1));
        self.times.reset(Arrival::slots(&graph), Part::Flood, budget)?;
        self.ring.iter_mut().for_each(Vec::clear);
        self.later.clear();
        for seed in seeds {
            if self.improves(seed, &graph) {
                self.postpone(seed.time + heuristic.distance(seed.cell), seed.cell);
            }
            budget.spend(1)?;
        }

        let (mut estimate, mut arrivals) = (0, 0_u32);
        while let Some(next_estimate) = self.next_estimate(estimate, heuristic).filter(|&next| next <= latest) {
            estimate = next_estimate;
            while let Some(at) = self.ring[estimate as usize % 4].pop() {
                if self.times.get(at.slot(&graph)) != at.time {
                    continue;
                }
                if is_goal(at) {
                    return Ok(Some(at));
                }
                budget.spend(2)?;
                arrivals += 1;
                if arrivals.is_multiple_of(ARRIVALS_PER_CHARGE) {
                    budget.charge_memory(
                        Part::Queue,
                        self.ring.iter().map(bytes).sum::<usize>() + self.later.capacity() * size_of::<u64>(),
                    )?;
                }
                for cell in graph.neighbours(at.cell) {
                    let next = Arrival::waiting(cell, at.time + 1, trail.release(cell));
                    if self.improves(next, &graph) {
                        match next.time + heuristic.distance(cell) {
                            soon if soon < estimate + 4 => self.ring[soon as usize % 4].push(next),
                            late => self.postpone(late, cell),
                        }
                    }
                }
            }
        }
        Ok(None)
    }

    #[inline]
    fn improves(&mut self, arrival: Arrival, graph: &Graph) -> bool {
        let slot = arrival.slot(graph);
        let improves = arrival.time < self.times.get(slot);
        if improves {
            self.times.set(slot, arrival.time);
        }
        improves
    }

    fn postpone(&mut self, estimate: u32, cell: Index) {
        self.later.push(Reverse(u64::from(estimate) << 32 | u64::from(cell)));
    }

    /// Finds the least estimate that is waiting, and moves its arrivals into the ring.
    #[inline]
    fn next_estimate(&mut self, done: u32, heuristic: &Heuristic) -> Option<u32> {
        let first_postponed =
            |later: &BinaryHeap<Reverse<u64>>| later.peek().map(|first| ((first.0 >> 32) as u32, first.0 as Index));
        let in_ring = (done..done + 4).find(|&estimate| !self.ring[estimate as usize % 4].is_empty());
        let estimate = in_ring.into_iter().chain(first_postponed(&self.later).map(|first| first.0)).min()?;
        while let Some((_, cell)) = first_postponed(&self.later).filter(|first| first.0 == estimate) {
            self.ring[estimate as usize % 4].push(Arrival { time: estimate - heuristic.distance(cell), cell });
            self.later.pop();
        }
        Some(estimate)
    }

    /// The earliest time at which the last run reached a cell, or [`Stamped::UNSET`].
    pub(crate) fn time(&self, cell: Index, graph: &Graph) -> u32 {
        let [even, odd] = [0, 1].map(|time| self.times.get(Arrival { time, cell }.slot(graph)));
        even.min(odd)
    }

    /// The cells from a seed to `end`, waiting as little as it can on the way back.
    fn trace(&self, trail: &Trail, end: Arrival, budget: &mut Budget) -> Result<Path, Stop> {
        let graph = &trail.graph;
        let mut path = Path::with_capacity(graph.size().min((end.time - trail.now()) as usize) + 1);
        let mut at = Some(end);
        while let Some(Arrival { time, cell }) = at {
            path.push(cell);
            let before = |cell| Arrival { time: self.times.get(Arrival { time: time + 1, cell }.slot(graph)), cell };
            at = graph.neighbours(cell).map(before).filter(|before| before.time < time).max();
            budget.spend(1)?;
        }
        path.reverse();
        Ok(path)
    }
}
