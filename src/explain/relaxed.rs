//! The easier puzzles, in which the head lays no trail and may wait by stepping to and fro.
//!
//! **Why they bound the real one.** A real walk enters each cell at or after its release time, which growth only
//! delays. A state here is a cell, the parity of the time and the apples eaten, and the head may enter it any even
//! number of moves late. So by induction it is in each state of a real walk no later than that walk is.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::Answer;
use crate::{Direction, Goal, Puzzle};
use snakepath_core::puzzle::{Index, look_up};
use snakepath_core::solve::{Budget, Part};

/// For the goal `all`, a state has a bit for this many apples. Any others are left out, which still gives a bound.
const MOST_APPLES: usize = u64::BITS as usize;
/// With more goals than this, finding the nearest costs more than it saves.
const MOST_GOALS_TO_AIM_AT: usize = 64;

/// What it costs to go on from a state, and what one takes in a table that may be about to double.
const TICKS_PER_STATE: usize = 32;
const BYTES_PER_STATE: usize = 192;

/// What stands in the head's way.
#[derive(Clone, Copy)]
pub(super) struct Obstacles<'a> {
    pub(super) has_walls: bool,
    /// Sorted by cell.
    pub(super) releases: &'a [(Index, u32)],
    /// A cell that may never be entered.
    pub(super) closed: Option<Index>,
}

/// The answer to an easier puzzle, and if it is a number of moves, how the head does it.
pub(super) struct Way {
    pub(super) answer: Answer,
    /// Each cell that it enters, with the time.
    pub(super) arrivals: Vec<(Index, u32)>,
}

impl From<Answer> for Way {
    fn from(answer: Answer) -> Self {
        Self { answer, arrivals: Vec::new() }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Place {
    /// For `all`, a bit for each apple that has been eaten. For the other goals, a count of the goals reached.
    progress: u64,
    cell: Index,
    is_odd: bool,
}

/// A puzzle's goal, for a head that does not grow.
struct Aim<'a> {
    puzzle: &'a Puzzle,
    /// In their order for `in-order`, and otherwise sorted.
    goals: Vec<Index>,
    /// For `in-order`, the moves from each apple through the rest on an empty board.
    onward: Vec<usize>,
}

impl<'a> Aim<'a> {
    fn new(puzzle: &'a Puzzle) -> Self {
        let mut aim = Self { puzzle, goals: goal_cells(puzzle), onward: Vec::new() };
        if puzzle.goal() == Goal::All {
            aim.goals.truncate(MOST_APPLES);
        } else if puzzle.goal() == Goal::InOrder {
            aim.onward = vec![0; aim.goals.len()];
            for next in (1..aim.goals.len()).rev() {
                let leg = aim.distance(aim.goals[next - 1], aim.goals[next]);
                aim.onward[next - 1] = leg + aim.onward[next];
            }
        }
        aim
    }

    fn distance(&self, from: Index, to: Index) -> usize {
        let map = &self.puzzle.map;
        map.distance(map.cell(from), map.cell(to), self.puzzle.wrap())
    }

    fn progress_after(&self, progress: u64, cell: Index) -> u64 {
        match self.puzzle.goal() {
            Goal::Nearest | Goal::Target => self.goals.binary_search(&cell).is_ok().into(),
            Goal::All => self.goals.binary_search(&cell).map_or(progress, |apple| progress | 1 << apple),
            Goal::InOrder => progress + u64::from(self.goals[progress as usize] == cell),
        }
    }

    /// A bound on the moves that are still needed, or `None` if the goal is reached.
    fn moves_left(&self, Place { progress, cell, .. }: Place) -> Option<usize> {
        let distances = self.goals.iter().map(|&goal| self.distance(cell, goal));
        match self.puzzle.goal() {
            Goal::Nearest | Goal::Target if progress > 0 => None,
            Goal::Nearest | Goal::Target if self.goals.len() > MOST_GOALS_TO_AIM_AT => Some(0),
            Goal::Nearest | Goal::Target => distances.min(),
            Goal::All => distances.enumerate().filter(|(apple, _)| progress >> apple & 1 == 0).map(|(_, to)| to).max(),
            Goal::InOrder => {
                let next = progress as usize;
                Some(self.distance(cell, *self.goals.get(next)?) + self.onward[next])
            }
        }
    }
}

/// The targets, or else the apples.
pub(super) fn goal_cells(puzzle: &Puzzle) -> Vec<Index> {
    if puzzle.goal() == Goal::Target {
        puzzle.view().targets().to_vec()
    } else {
        puzzle.apples().map(|apple| puzzle.map.index(apple)).collect()
    }
}

/// The fewest moves to the puzzle's goal past these obstacles and no others, by A*.
pub(super) fn search(puzzle: &Puzzle, obstacles: Obstacles, budget: &mut Budget) -> Way {
    let (aim, map) = (Aim::new(puzzle), puzzle.map());
    if puzzle.view().is_at_goal() {
        return Answer::exactly(0).into();
    } else if aim.goals.is_empty() {
        return Answer::UNREACHABLE.into();
    }

    // The start is not among these: the head has no room to wait there, but it may when it comes back.
    let mut reached: FxHashMap<Place, (u32, Option<Place>)> = FxHashMap::default();
    let mut queue = BinaryHeap::from([(Reverse(0), 0, None)]);
    while let Some((Reverse(estimate), time, from)) = queue.pop() {
        if let Some(state) = from {
            if reached[&state].0 < time {
                continue;
            } else if aim.moves_left(state).is_none() {
                return finish(&aim, state, &reached);
            }
            let paid = budget.spend(TICKS_PER_STATE + aim.goals.len().min(MOST_GOALS_TO_AIM_AT));
            if paid.and_then(|()| budget.charge_memory(Part::LentLists, reached.len() * BYTES_PER_STATE)).is_err() {
                return Answer::between(estimate, None).into();
            }
        }
        let (here, progress) = from.map_or((puzzle.snake[0], 0), |state| (state.cell, state.progress));
        let beside = Direction::ALL.into_iter().filter_map(|step| map.beside(map.cell(here), step, puzzle.wrap()));
        let free = beside.filter(|&cell| !obstacles.has_walls || map.is_free(cell)).map(|cell| map.index(cell));
        for cell in free.filter(|&cell| Some(cell) != obstacles.closed) {
            let wait = look_up(obstacles.releases, cell).saturating_sub(time + 1).next_multiple_of(2);
            let time = time + 1 + wait;
            let next = Place { progress: aim.progress_after(progress, cell), cell, is_odd: time % 2 == 1 };
            if (wait == 0 || from.is_some()) && reached.get(&next).is_none_or(|&(earlier, _)| time < earlier) {
                reached.insert(next, (time, from));
                queue.push((Reverse(time as usize + aim.moves_left(next).unwrap_or(0)), time, Some(next)));
            }
        }
    }
    Answer::UNREACHABLE.into()
}

fn finish(aim: &Aim, end: Place, reached: &FxHashMap<Place, (u32, Option<Place>)>) -> Way {
    let moves = reached[&end].0 as usize;
    if aim.goals.len() < goal_cells(aim.puzzle).len() {
        return Answer::between(moves, None).into();
    }
    let states = std::iter::successors(Some(end), |state| reached[state].1);
    let mut arrivals: Vec<_> = states.map(|state| (state.cell, reached[&state].0)).collect();
    arrivals.reverse();
    Way { answer: Answer::exactly(moves), arrivals }
}
