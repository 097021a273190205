//! The graph of a relaxed puzzle: every rule holds, but the head lays no trail.
//!
//! A state is a cell, a time, a stage and a health. Only those from which the deadline might be met are made.
//!
//! **Why it is sound.** Every real route is a walk in this graph. Each meal makes the first body's cells one move
//! later, and a cell that was free before the meal is then still free. A health that cannot run out before the
//! deadline is forgotten, unless an escape may need it.

use rustc_hash::FxHashMap;

use super::nogoods::Nogoods;
use crate::puzzle::{Index, sort_few};
use crate::solve::Stop;
use crate::solve::auto::goal::{Stage, Stages};
use crate::solve::budget::{Budget, bytes};
use crate::solve::trail::{NEVER, Trail};

const TICKS_PER_STATE: usize = 12;
/// No state.
pub(super) const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Place {
    pub(super) cell: Index,
    pub(super) time: u32,
    pub(super) stage: Stage,
    health: Option<u32>,
}

/// The relaxed puzzle. Its times count moves from the start, where the trail must be.
pub(super) struct Relaxed<'a, 'puzzle> {
    pub(super) trail: &'a Trail<'puzzle>,
    pub(super) stages: &'a mut Stages<'puzzle>,
}

impl Relaxed<'_, '_> {
    /// The fewest moves between two visits to a cell, in a stage.
    #[inline]
    pub(super) fn girth(&self, stage: Stage) -> u32 {
        self.trail.girth() + self.stages.meals(stage)
    }

    /// The place after a move, if that is legal.
    #[inline]
    fn after(&mut self, from: Place, cell: Index, budget: &mut Budget) -> Result<Option<Place>, Stop> {
        let (trail, time) = (self.trail, from.time + 1);
        if trail.release_after(self.stages.meals(from.stage), cell) > trail.start + time {
            return Ok(None);
        }
        let (stage, damage) =
            (self.stages.after(from.stage, cell, budget)?, trail.puzzle.damage_after(from.time, cell));
        let health = trail.puzzle.rules.enter(from.health, damage, stage != from.stage);
        Ok(health.ok().map(|health| Place { cell, time, stage, health }))
    }
}

/// A place, and what is known about it.
pub(super) struct Vertex {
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
    pub(super) list: Vec<Vertex>,
    numbers: FxHashMap<Place, u32>,
    pub(super) deadline: u32,
    /// The least estimate that has been seen past the deadline.
    pub(super) least_beyond: u32,
    /// The most health that a move can cost.
    worst_cost: u64,
}

impl States {
    pub(super) fn reset(&mut self, relaxed: &Relaxed) {
        let puzzle = relaxed.trail.puzzle;
        self.list.clear();
        self.numbers.clear();
        self.least_beyond = NEVER;
        let worst_damage = puzzle.damage.iter().map(|&(_, damage)| damage).fold(0, i64::max).unsigned_abs();
        self.worst_cost = if puzzle.rules.safe && worst_damage > 0 { u64::MAX } else { 1 + worst_damage };
        self.number(Place { cell: puzzle.head(), time: 0, stage: Stages::START, health: puzzle.health }, 0);
    }

    pub(super) fn bytes(&self) -> usize {
        2 * bytes(&self.list) + 2 * self.numbers.capacity() * size_of::<(Place, u32)>()
    }

    fn number(&mut self, place: Place, estimate: u32) -> u32 {
        *self.numbers.entry(place).or_insert_with(|| {
            let nogoods = Nogoods::default();
            self.list.push(Vertex { place, estimate, next: None, is_dead: false, alive_in: 0, probed_in: 0, nogoods });
            self.list.len() as u32 - 1
        })
    }

    /// The states one move on, padded with [`NONE`].
    #[inline]
    pub(super) fn next(&mut self, state: u32, relaxed: &mut Relaxed, budget: &mut Budget) -> Result<[u32; 4], Stop> {
        self.list[state as usize].next.map_or_else(|| self.list_next(state, relaxed, budget), Ok)
    }

    fn list_next(&mut self, state: u32, relaxed: &mut Relaxed, budget: &mut Budget) -> Result<[u32; 4], Stop> {
        let (from, mut next) = (self.list[state as usize].place, [(NEVER, NONE); 4]);
        let most_needed = self.worst_cost.saturating_mul(self.deadline.saturating_sub(from.time).max(1).into());
        for (slot, cell) in next.iter_mut().zip(relaxed.trail.graph.neighbours(from.cell)) {
            let Some(mut place) = relaxed.after(from, cell, budget)? else { continue };
            place.health = place.health.filter(|&health| u64::from(health) <= most_needed);
            let estimate = relaxed.stages.estimate(place.stage, cell, place.time, budget)?;
            if estimate <= self.deadline {
                *slot = (estimate, self.number(place, estimate));
            } else {
                self.least_beyond = self.least_beyond.min(estimate);
            }
            budget.spend(TICKS_PER_STATE)?;
        }
        sort_few(&mut next, |&entry| entry);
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
