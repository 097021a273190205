//! Under `safe`, finds the first time at which a route might end and still leave an escape. It searches backwards from
//! each *stop*, an apple or target on which a route may end. An *approach* is a stop and the last few cells before it.
//!
//! Whether an arrival is *fatal*, or leaves no escape, mostly depends on those cells and on the time. It hardly depends
//! on the many ways to get there, which a forward search would have to list.
//!
//! **Why it is sound.** An approach stands for every safe route that ends with its cells, and carries
//! a time before which none of them ends. That time rises only to when the flood can reach its first
//! cell, or past times at which no route can arrive or it is a [trap](super::traps). An approach is
//! replaced only by all the approaches that are one cell longer.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::puzzle::Index;
use crate::solve::auto::bound::{Arrival, Heuristic, Reached};
use crate::solve::auto::construct::Attempt;
use crate::solve::auto::{Path, Prover};
use crate::solve::budget::Part;
use crate::solve::trail::{Mode, NEVER};
use crate::solve::{Stop, tuning};

/// The memory of an approach in the queue, apart from its cells.
const BYTES_PER_APPROACH: usize = 64;

/// An approach, and a time before which no safe route ends with it. The queue takes the earliest, then the longest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Approach {
    time: Reverse<u32>,
    length: usize,
    /// The stop, then the cells before it.
    cells: Vec<Index>,
}

impl Approach {
    fn new(time: u32, cells: Vec<Index>) -> Self {
        Self { time: Reverse(time), length: cells.len(), cells }
    }
}

/// What a closer look at an approach has shown.
enum Refinement {
    /// No safe route ends with it before this later time.
    Delayed(u32),
    /// Only longer approaches can tell more.
    Stands,
    /// It has given a route, or is a whole route whose safety is not known. The search can do no more.
    Final,
}

impl Prover<'_, '_> {
    /// Delays each stop until it might be safe, and may offer a route. The trail must be at the start, and routes must
    /// end on the first stop that they come to.
    pub(crate) fn search_approaches(&mut self) -> Result<(), Stop> {
        let stops = self.trail.puzzle.stops();
        if stops.len() > tuning::MOST_STOPS {
            return Ok(());
        }
        let bare = |&stop: &Index| Approach::new(self.proven().max(self.trail.opens(stop)), vec![stop]);
        let mut queue: BinaryHeap<_> = stops.iter().map(bare).collect();

        let (give_up, mut cells_held) = (self.budget.ticks + self.effort, 0);
        while let Some(Approach { time: Reverse(time), cells, .. }) = queue.pop() {
            self.prove(time);
            self.budget.spend(4)?;
            let queued = BYTES_PER_APPROACH * queue.len() + size_of::<Index>() * cells_held;
            self.budget.charge_memory(Part::Approaches, queued)?;
            let is_over = time > self.latest() || self.budget.ticks >= give_up;
            match if is_over { Refinement::Final } else { self.refine(&cells, time)? } {
                Refinement::Delayed(later) => queue.push(Approach::new(later, cells)),
                Refinement::Stands if cells.len() < self.trail.girth() as usize => {
                    for before in self.trail.graph.neighbours(cells[cells.len() - 1]) {
                        if !self.trail.is_stop(before) && !cells.contains(&before) {
                            cells_held += cells.len();
                            queue.push(Approach::new(time, [&cells[..], &[before]].concat()));
                        }
                    }
                }
                Refinement::Stands | Refinement::Final => {
                    queue.push(Approach::new(time, cells));
                    break;
                }
            }
        }
        self.delay_stops(queue.into_vec());
        Ok(())
    }

    /// Delays each stop to the time of its earliest approach, and for ever if it has none.
    fn delay_stops(&mut self, approaches: Vec<Approach>) {
        let mut earliest: Vec<_> =
            approaches.into_iter().map(|approach| (approach.cells[0], approach.time.0)).collect();
        earliest.extend(self.trail.puzzle.stops().iter().map(|&stop| (stop, NEVER)));
        earliest.sort_unstable();
        earliest.dedup_by_key(|&mut (stop, _)| stop);
        self.prove(earliest.iter().map(|&(_, time)| time).fold(NEVER, u32::min));
        for (stop, time) in earliest {
            self.delay_stop(stop, time.min(NEVER));
        }
    }

    /// Keeps routes off a stop on which no safe one ends before `time`. That closes the cell to escapes too, so it is done
    /// only for an apple, which they keep off anyway.
    pub(super) fn delay_stop(&mut self, stop: Index, time: u32) {
        if self.trail.is_apple(stop) {
            self.trail.close_until(stop, time);
        }
    }

    /// Tries to prove that no safe route ends with `cells` at `time`, and failing that, to build one that does.
    fn refine(&mut self, cells: &[Index], time: u32) -> Result<Refinement, Stop> {
        let (moves, now) = (cells.len() as u32 - 1, self.trail.now());
        if cells[moves as usize] == self.trail.head() && time <= now + moves {
            return self.refine_whole_route(cells, time);
        }
        let mut way_there = None;
        if moves > 0 {
            let Reached { time: reached, path } = self.reach_approach(cells, time)?;
            if reached > time {
                return Ok(Refinement::Delayed(reached));
            }
            way_there = Some(path);
        }
        if !self.may_take_so_long(cells, time)? {
            return Ok(Refinement::Delayed(time + 1));
        }
        let survivable = self.first_survivable(cells, time)?;
        if survivable > time {
            return Ok(Refinement::Delayed(survivable));
        }
        if let Some(path) = way_there
            && let Some(mut path) = self.scratch.detours.stretch(&self.trail, path, time - moves, cells, self.budget)?
        {
            path.extend(cells.iter().rev().skip(1));
            if self.try_path(&path, tuning::ESCAPE_AFTER_GUESS.of(self.effort))? == Attempt::Accepted {
                return Ok(Refinement::Final);
            }
        }
        Ok(Refinement::Stands)
    }

    /// Tries an approach that starts at the head as a whole route. `time` must be no later than that route would end.
    fn refine_whole_route(&mut self, cells: &[Index], time: u32) -> Result<Refinement, Stop> {
        let end = self.trail.now() + cells.len() as u32 - 1;
        if time < end {
            return Ok(Refinement::Delayed(end));
        }
        let path: Path = cells.iter().rev().copied().collect();
        Ok(match self.try_path(&path, tuning::ESCAPE_AFTER_ROUTE.of(self.effort))? {
            Attempt::Rejected => Refinement::Delayed(time + 1),
            Attempt::Accepted | Attempt::Undecided => Refinement::Final,
        })
    }

    /// The first time from `time` on at which the flood can end with `cells`, and the path to their
    /// start. A route too short to enter a cell twice keeps off them until then.
    fn reach_approach(&mut self, cells: &[Index], time: u32) -> Result<Reached, Stop> {
        let (trail, flood) = (&mut self.trail, &mut self.scratch.flood);
        let (&first, rest) = cells.split_last().expect("an approach has a stop");
        let may_repeat = trail.now() + trail.girth() + 2;
        let (avoided, cap) = if time < may_repeat { (rest, may_repeat) } else { (&[][..], NEVER) };
        let released = (0..).zip(cells).map(|(before, &cell)| trail.release(cell) + before).fold(time, u32::max);

        let reached = trail.avoiding(Mode::BeforeStop, avoided, |trail| {
            let to_first = Heuristic::new(trail.puzzle, &[first]);
            flood.reach_from_head(trail, &to_first, NEVER, |at| at.cell == first, self.budget)
        });

        let Some(Reached { time: at_first, path }) = reached? else {
            return Ok(Reached { time: cap, path: Path::new() });
        };
        let soonest = at_first + rest.len() as u32;
        let end =
            if trail.graph.coloured { Arrival::waiting(first, soonest, released).time } else { soonest.max(released) };
        Ok(Reached { time: end.min(cap), path })
    }
}
