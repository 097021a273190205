//! The graph of a relaxed puzzle: every rule holds, but the head lays no trail.
//!
//! A state is a cell, a time, a stage and a health. Only those from which the deadline might be met are made.
//!
//! **Why it is sound.** Every real route is a walk in this graph. Each meal makes the first body's cells one move
//! later, and a cell that was free before the meal is then still free. A health that cannot run out before the
//! deadline is taken as endless, which only adds walks.

use rustc_hash::FxHashMap;

use super::nogoods::Nogoods;
use super::stages::{StageId, Stages};
use crate::puzzle::{Index, View};
use crate::solve::Stop;
use crate::solve::budget::{Budget, Part, bytes};
use crate::solve::trail::NEVER;

const ENDLESS: u32 = u32::MAX;
const TICKS_PER_STATE: usize = 8;
/// One state in this many counts as a node, so that a node limit also ends a search that has nothing to learn.
const STATES_PER_NODE: u32 = 32;
/// No state.
pub(super) const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Place {
    pub(super) cell: Index,
    pub(super) time: u32,
    pub(super) stage: StageId,
    health: u32,
}

/// What is the same for every deadline.
pub(super) struct Rules<'a> {
    pub(super) puzzle: &'a View<'a>,
    pub(super) stages: Stages<'a>,
    /// For each cell, when the first body releases it if there is no meal, and when its timer does.
    releases: Vec<[u32; 2]>,
    /// The most health that a move can cost.
    worst_cost: u64,
}

impl<'a> Rules<'a> {
    pub(super) fn new(puzzle: &'a View, stages: Stages<'a>, budget: &mut Budget) -> Result<Self, Stop> {
        // Each of the two learners has a table of the same size.
        budget.charge_table(Part::GoalTables, 3 * puzzle.map.size() * size_of::<[u32; 2]>())?;
        let mut releases: Vec<[u32; 2]> = budget.system.zeroed_table(puzzle.map.size())?;
        for (kind, cell, release) in super::stages::closed_cells(puzzle) {
            releases[cell as usize][kind] = release.max(releases[cell as usize][kind]);
            budget.spend(1)?;
        }
        let worst_damage = puzzle.damage.iter().map(|&(_, damage)| damage).fold(0, i64::max);
        Ok(Self { puzzle, stages, releases, worst_cost: 1 + worst_damage.unsigned_abs() })
    }

    pub(super) fn first_estimate(&self) -> u32 {
        self.stages.estimate(0, self.puzzle.head(), 0).0
    }

    /// The fewest moves between two visits to a cell, in a stage.
    pub(super) fn girth(&self, stage: StageId) -> u32 {
        self.puzzle.girth() + self.stages.meals(stage)
    }

    /// The place after a move, if that is legal.
    fn after(&mut self, from: Place, cell: Index, deadline: u32, budget: &mut Budget) -> Result<Option<Place>, Stop> {
        let ([body, timer], time) = (self.releases[cell as usize], from.time + 1);
        if timer > time || body > 0 && body + self.stages.meals(from.stage) > time {
            return Ok(None);
        }
        let stage = self.stages.after(from.stage, cell, budget)?;
        let health = match from.health {
            _ if stage == from.stage && self.puzzle.is_deadly(cell) => None,
            ENDLESS => Some(ENDLESS),
            _ if stage != from.stage => Some(self.puzzle.full_health),
            health => self.puzzle.health_after(health, cell),
        };
        let lasts =
            |health: u32| u64::from(health) > self.worst_cost.saturating_mul(deadline.saturating_sub(time).into());
        Ok(health.map(|health| Place { cell, time, stage, health: if lasts(health) { ENDLESS } else { health } }))
    }
}

pub(super) struct State {
    pub(super) place: Place,
    /// No route through it ends sooner.
    pub(super) estimate: u32,
    /// The states one move on, most promising first, once they have been listed.
    next: Option<[u32; 4]>,
    /// Whether it is known that no route through it meets the deadline, whatever the trail.
    pub(super) is_dead: bool,
    /// When a relaxed walk was last found from it to the end, and when it was last probed.
    pub(super) alive_in: u32,
    pub(super) probed_in: u32,
    pub(super) nogoods: Nogoods,
}

/// The states, numbered. The start is 0.
#[derive(Default)]
pub(super) struct States {
    pub(super) list: Vec<State>,
    numbers: FxHashMap<Place, u32>,
    pub(super) deadline: u32,
    /// The least estimate that has been seen past the deadline.
    pub(super) least_beyond: u32,
}

impl States {
    pub(super) fn reset(&mut self, rules: &Rules) {
        self.list.clear();
        self.numbers.clear();
        self.least_beyond = NEVER;
        let start =
            Place { cell: rules.puzzle.head(), time: 0, stage: 0, health: rules.puzzle.health.unwrap_or(ENDLESS) };
        self.number(start, rules.first_estimate());
    }

    pub(super) fn bytes(&self) -> usize {
        2 * bytes(&self.list) + 2 * self.numbers.capacity() * size_of::<(Place, u32)>()
    }

    fn number(&mut self, place: Place, estimate: u32) -> u32 {
        *self.numbers.entry(place).or_insert_with(|| {
            let nogoods = Nogoods::default();
            self.list.push(State { place, estimate, next: None, is_dead: false, alive_in: 0, probed_in: 0, nogoods });
            self.list.len() as u32 - 1
        })
    }

    /// The states one move on, padded with [`NONE`].
    #[inline]
    pub(super) fn next(&mut self, state: u32, rules: &mut Rules, budget: &mut Budget) -> Result<[u32; 4], Stop> {
        self.list[state as usize].next.map_or_else(|| self.list_next(state, rules, budget), Ok)
    }

    fn list_next(&mut self, state: u32, rules: &mut Rules, budget: &mut Budget) -> Result<[u32; 4], Stop> {
        if state.is_multiple_of(STATES_PER_NODE) {
            budget.node()?;
        }
        let (from, mut next) = (self.list[state as usize].place, [(NEVER, NONE); 4]);
        for (slot, cell) in next.iter_mut().zip(rules.puzzle.graph().neighbours(from.cell)) {
            let Some(place) = rules.after(from, cell, self.deadline, budget)? else { continue };
            let (estimate, ticks) = rules.stages.estimate(place.stage, cell, place.time);
            if estimate <= self.deadline {
                *slot = (estimate, self.number(place, estimate));
            } else {
                self.least_beyond = self.least_beyond.min(estimate);
            }
            budget.spend(TICKS_PER_STATE + ticks)?;
        }
        next.sort_unstable();
        Ok(*self.list[state as usize].next.insert(next.map(|(_, number)| number)))
    }

    /// Whether a state is worth no visit: the deadline may have fallen since it was made.
    #[inline]
    pub(super) fn is_hopeless(&mut self, state: u32) -> bool {
        let Some(state) = self.list.get(state as usize) else { return true };
        if state.estimate > self.deadline {
            self.least_beyond = self.least_beyond.min(state.estimate);
        }
        state.is_dead || state.estimate > self.deadline
    }
}
