//! The searches of the three [shortcuts](super::Shortcut) that keep track of the head alone, and not of the whole body.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::MOST_VISITS;
use crate::explain::Answer;
use crate::{Goal, Puzzle};
use snakepath_core::puzzle::{Index, look_up, sort_few};
use snakepath_core::solve::{Budget, Distances, Entry, Part};

/// What a step of the depth-first search costs.
const TICKS_PER_STEP: usize = 12;
/// The nodes for that search when it is known to find nothing, and runs only so that its visits can be shown.
const NODES_FOR_TRACE: u64 = 250;

pub(crate) struct Searcher<'a> {
    puzzle: &'a Puzzle,
    releases: Vec<(Index, u32)>,
    /// The targets, or the apples that are on the board. Sorted.
    goals: Vec<Index>,
}

/// What a search has found.
#[derive(Default)]
pub(crate) struct Found {
    /// The cells of the shortest walk that it has found, from the head to a goal.
    pub(crate) walk: Option<Vec<Index>>,
    /// Whether the budget was enough.
    pub(crate) is_finished: bool,
    pub(super) visits: Vec<(Index, usize)>,
}

impl Found {
    pub(crate) fn moves(&self) -> Option<usize> {
        self.walk.as_ref().map(|walk| walk.len() - 1)
    }

    /// The search's answer, which is known to be no less than `fewest`.
    pub(super) fn answer(&self, fewest: usize) -> Answer {
        let proven = self.moves().map_or(Answer::UNREACHABLE, Answer::exactly);
        if self.is_finished { proven } else { Answer::between(fewest, self.moves()) }
    }
}

impl<'a> Searcher<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle) -> Self {
        let view = puzzle.view();
        let goals = if puzzle.goal() == Goal::Target { view.targets().to_vec() } else { view.sorted_apples() };
        Self { puzzle, releases: view.releases(), goals }
    }

    pub(super) fn release(&self, cell: Index) -> u32 {
        look_up(&self.releases, cell)
    }

    pub(super) fn is_goal(&self, cell: Index) -> bool {
        self.goals.binary_search(&cell).is_ok()
    }

    /// Breadth-first search, which visits each cell once, if `may_enter(cell, time)`.
    fn flood(&self, may_enter: impl Fn(Index, u32) -> bool, budget: &mut Budget) -> Found {
        let (head, mut goal) = (self.puzzle.snake[0], None);
        let mut visits = vec![(head, 0)];
        let enter = |cell, time| {
            if !may_enter(cell, time) {
                return Entry::Refuse;
            }
            visits.extend((visits.len() < MOST_VISITS).then_some((cell, time as usize)));
            goal = Some(cell).filter(|&cell| self.is_goal(cell));
            if goal.is_some() { Entry::Finish } else { Entry::Enter }
        };
        let times = budget.lending(|budget| Distances::spread(self.puzzle.graph(), &[head], enter, budget)).ok();
        let walk = times.as_ref().zip(goal).map(|(times, goal)| times.path_from(goal).into_iter().rev().collect());
        Found { walk, is_finished: times.is_some(), visits }
    }

    pub(crate) fn body_as_walls(&self, budget: &mut Budget) -> Found {
        self.flood(|cell, _| self.release(cell) == 0, budget)
    }

    pub(crate) fn one_visit(&self, budget: &mut Budget) -> Found {
        self.flood(|cell, time| self.release(cell) <= time, budget)
    }

    /// The answer of `no-revisit`, which is known to be no less than `at_least`.
    pub(super) fn shortest_without_revisit(&self, at_least: Answer, budget: &mut Budget) -> (Answer, Found) {
        let Some(fewest) = at_least.lower_bound() else {
            // It will find nothing, so it runs only for as long as its trace.
            return (
                at_least,
                budget.at_most(Some(NODES_FOR_TRACE), None, |budget| self.no_revisit(0, usize::MAX, budget)),
            );
        };
        // Most often it has a route as short as can be, and a search for just that is far smaller.
        let direct = budget.lending(|budget| self.no_revisit(fewest, fewest, budget));
        let (fewest, found) = if direct.is_finished && direct.walk.is_none() {
            (fewest + 1, self.no_revisit(fewest + 1, usize::MAX, budget))
        } else {
            (fewest, direct)
        };
        (found.answer(fewest), found)
    }

    /// Depth-first search with release times, for the shortest walk of at most `most` moves that has no cell twice.
    /// It is content with one of `enough` moves.
    pub(crate) fn no_revisit(&self, enough: usize, mut most: usize, budget: &mut Budget) -> Found {
        let (graph, head) = (self.puzzle.graph(), self.puzzle.snake[0]);
        let Ok(to_goal) = Distances::round_walls(graph, &self.goals, budget) else { return Found::default() };
        // The neighbour that is nearest to a goal comes last, and so is tried first.
        let neighbours = |cell| {
            let mut ways: SmallVec<[(Index, usize); 4]> =
                graph.neighbours(cell).filter_map(|next| Some((next, to_goal.of(next)? as usize))).collect();
            sort_few(&mut ways, |&(_, distance)| Reverse(distance));
            ways
        };
        let mut found = Found { visits: vec![(head, 0)], ..Found::default() };
        let (mut path, mut is_on_path) = (vec![(head, neighbours(head))], vec![false; graph.size()]);
        is_on_path[head as usize] = true;
        while let (time, Some((cell, untried))) = (path.len(), path.last_mut()) {
            let Some((next, distance)) = untried.pop() else {
                is_on_path[*cell as usize] = false;
                path.pop();
                continue;
            };
            if is_on_path[next as usize] || self.release(next) as usize > time || time + distance > most {
                continue;
            }
            let memory = is_on_path.len() + size_of_val(&path[..]) * 2;
            if budget.spend(TICKS_PER_STEP).and_then(|()| budget.charge_memory(Part::LentLists, memory)).is_err() {
                return found;
            } else if found.visits.len() < MOST_VISITS {
                found.visits.push((next, time));
            }
            if distance > 0 {
                is_on_path[next as usize] = true;
                path.push((next, neighbours(next)));
                continue;
            }
            (found.walk, most) = (Some(path.iter().map(|(cell, _)| *cell).chain([next]).collect()), time - 1);
            if time <= enough {
                break;
            }
        }
        Found { is_finished: true, ..found }
    }
}
