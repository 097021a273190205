//! Breadth-first search by time, which keeps the best-fed walk of each shape.

use super::shapes::{Memory, NONE, STEPS_PER_TICK, Shapes, strike_out};
use crate::puzzle::Index;
use crate::solve::Stop;
use crate::solve::auto::Path;
use crate::solve::auto::goal::Stages;
use crate::solve::budget::{Budget, bytes};
use crate::solve::trail::Trail;

/// What it costs to extend a walk.
const TICKS_PER_ENTRY: usize = 5;

/// A walk: its shape, its health, and the entry that it is one move longer than.
#[derive(Clone, Copy)]
struct Entry {
    shape: u32,
    health: u32,
    parent: u32,
}

/// The walks that are worth keeping.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    /// The times between which a route may end.
    pub(super) earliest: u32,
    pub(super) latest: u32,
    /// Whether health can rise on the way, by healing or by a meal.
    pub(super) regains_health: bool,
    /// Whether to keep off a walk's own trail even where its shape has forgotten that.
    pub(super) only_real_walks: bool,
}

pub(super) enum Event {
    /// A walk has reached the goal. It is the next event too, until it is [passed](Layers::pass).
    Arrival(Path),
    /// All the walks of one length have been extended.
    NewLayer,
    /// The effort has run out.
    Pause,
    /// No walk is left.
    End,
}

#[derive(Default)]
pub(super) struct Layers {
    shapes: Shapes,
    /// Layer after layer.
    entries: Vec<Entry>,
    /// The next entry to extend, the end of its layer, and the time of that layer.
    cursor: usize,
    layer_end: usize,
    time: u32,
    /// From this time on a walk stands for later ones too, and this is the first such entry.
    quiet_from: u32,
    first_quiet_entry: usize,
}

impl Layers {
    /// Starts from the trail's position, where the trail must be whenever the layers are used.
    pub(super) fn reset(&mut self, memory: Memory, quiet_from: u32, trail: &Trail) {
        self.shapes.reset(memory, trail);
        self.entries.clear();
        self.entries.push(Entry { shape: 0, health: trail.health().unwrap_or(0), parent: NONE });
        (self.cursor, self.layer_end, self.time) = (0, 1, trail.now());
        (self.quiet_from, self.first_quiet_entry) = (quiet_from, usize::MAX);
    }

    /// Every walk that ends sooner has been an event.
    pub(super) fn time(&self) -> u32 {
        self.time
    }

    /// The memory that is needed to go on for a little.
    pub(super) fn bytes(&self) -> usize {
        2 * bytes(&self.entries) + self.shapes.bytes()
    }

    /// Goes on until something happens, or the budget's ticks reach `give_up`.
    pub(super) fn next_event(
        &mut self,
        trail: &Trail,
        stages: &mut Stages,
        aim: Aim,
        give_up: u64,
        budget: &mut Budget,
    ) -> Result<Event, Stop> {
        while self.cursor < self.layer_end {
            let entry = self.entries[self.cursor];
            if self.shapes.list[entry.shape as usize].to_go == 0 {
                return Ok(Event::Arrival(self.path_to(entry)));
            } else if budget.ticks >= give_up {
                return Ok(Event::Pause);
            }
            self.extend(entry, trail, stages, aim, budget)?;
            self.cursor += 1;
        }
        if self.layer_end == self.entries.len() {
            return Ok(Event::End);
        }
        self.time += 1;
        if self.time >= self.quiet_from {
            self.first_quiet_entry = self.first_quiet_entry.min(self.layer_end);
        }
        self.layer_end = self.entries.len();
        Ok(Event::NewLayer)
    }

    /// Drops the walk that has just arrived.
    pub(super) fn pass(&mut self) {
        self.cursor += 1;
    }

    #[inline]
    fn extend(
        &mut self,
        entry: Entry,
        trail: &Trail,
        stages: &mut Stages,
        aim: Aim,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let mut next = match self.shapes.listed_after(entry.shape) {
            Some(next) => next,
            None => self.shapes.list_after(entry.shape, trail, stages, budget)?,
        };
        let meals = self.shapes.list[entry.shape as usize].meals;
        if aim.only_real_walks {
            let mut heads = next.map(|shape| self.shapes.list.get(shape as usize).map_or(NONE, |shape| shape.head));
            let closed = (trail.girth() + meals - 1).min(self.time - trail.now()) as usize;
            for cell in self.cells_back_from(entry).take(closed) {
                strike_out(&mut heads, cell);
            }
            next = std::array::from_fn(|at| if heads[at] == NONE { NONE } else { next[at] });
            budget.spend(closed / STEPS_PER_TICK)?;
        }
        for shape in next.into_iter().filter(|&shape| shape != NONE) {
            let Some(health) = self.health_after_move(entry.health, meals, shape, trail, aim) else { continue };
            let longer = Entry { shape, health, parent: self.cursor as u32 };
            if trail.puzzle.rules.safe && self.shapes.list[shape as usize].to_go == 0 {
                // The meal holds back a cell that the shape has forgotten, so equal shapes may differ in escapes.
                self.entries.push(longer);
            } else {
                self.keep_if_best(longer);
            }
        }
        budget.spend(TICKS_PER_ENTRY)
    }

    /// For a walk with this health after so many meals. `None` if the move is illegal, or can lead to no route that is
    /// worth having.
    #[inline]
    fn health_after_move(&self, health: u32, meals: u32, shape: u32, trail: &Trail, aim: Aim) -> Option<u32> {
        let (shape, time, rules) = (&self.shapes.list[shape as usize], self.time + 1, &trail.puzzle.rules);
        let end = (time + shape.to_go).max(aim.earliest);
        if end > aim.latest || trail.release_after(meals, shape.head) > time || shape.to_go == 0 && time < end {
            return None;
        }
        let damage = rules.faded(shape.damage, self.time - trail.start);
        let left = rules.enter(trail.health().map(|_| health), damage, shape.meals > meals).ok()?;
        left.map_or(Some(0), |left| (aim.regains_health || left >= end - time).then_some(left))
    }

    #[inline]
    fn keep_if_best(&mut self, entry: Entry) {
        let shape = &mut self.shapes.list[entry.shape as usize];
        let rival = Some(shape.entry as usize).filter(|_| shape.entry != NONE);
        let is_in_this_layer = rival >= Some(self.layer_end);
        if shape.health >= entry.health && (is_in_this_layer || rival >= Some(self.first_quiet_entry)) {
            return;
        }
        shape.health = entry.health;
        if is_in_this_layer {
            self.entries[shape.entry as usize] = entry;
        } else {
            shape.entry = self.entries.len() as u32;
            self.entries.push(entry);
        }
    }

    fn head_of(&self, entry: Entry) -> Index {
        self.shapes.list[entry.shape as usize].head
    }

    fn cells_back_from(&self, entry: Entry) -> impl Iterator<Item = Index> {
        let walks = std::iter::successors(Some(entry), |entry| self.entries.get(entry.parent as usize).copied());
        walks.map(|entry| self.head_of(entry))
    }

    fn path_to(&self, entry: Entry) -> Path {
        let mut path: Path = self.cells_back_from(entry).collect();
        path.reverse();
        path
    }
}
