//! A lower bound for puzzles where cells do damage. It adds health to the [relaxed flood](super::flood), in which the
//! head lays no trail and may wait.
//!
//! A cell is entered again whenever a later arrival is *stronger* than every earlier one.
//!
//! **Why it is sound.** For each real walk the flood keeps an arrival on the same cell that is no
//! later and at least as strong. Without healing every move costs health, so waiting is charged, and
//! strength is health plus time. If health can be regained, by healing or by an apple on the way, waiting is free,
//! and strength is health alone. Such an apple can be eaten again and again, which only adds walks.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::flood::{Arrival, Reached};
use super::heuristic::Heuristic;
use crate::solve::Stop;
use crate::solve::auto::Path;
use crate::solve::budget::{Budget, Part, bytes};
use crate::solve::stamped::Stamped;
use crate::solve::trail::{NEVER, Trail};

/// One arrival, with its health and the number of the label that it came from.
#[derive(Clone, Copy)]
struct Label {
    arrival: Arrival,
    health: u32,
    parent: u32,
}

#[derive(Default)]
pub(crate) struct HealthFlood {
    /// The strongest label taken from the queue so far, for each cell, or each cell and parity: see [`Arrival::slot`].
    strongest: Stamped,
    labels: Vec<Label>,
    /// Labels by their time plus the heuristic, then the most health, then the newest.
    queue: BinaryHeap<(Reverse<u32>, u32, u32)>,
}

impl HealthFlood {
    /// The earliest way to reach the next apple or target alive, unless that is after `latest`.
    pub(crate) fn run(
        &mut self,
        trail: &Trail,
        heuristic: &Heuristic,
        latest: u32,
        regains_health: bool,
        budget: &mut Budget,
    ) -> Result<Option<Reached>, Stop> {
        let (graph, health) = (trail.graph, trail.health().unwrap_or(0));
        let wait_cost = u32::from(!regains_health);
        let strength = |label: &Label| u64::from(label.health) + u64::from(wait_cost * label.arrival.time);
        self.strongest.reset(Arrival::slots(&graph), Part::Health, budget)?;
        self.labels.clear();
        self.queue.clear();
        self.labels.push(Label { arrival: Arrival::of_head(trail), health, parent: u32::MAX });
        self.queue.push((Reverse(0), health, 0));

        while let Some((_, _, number)) = self.queue.pop() {
            let at = self.labels[number as usize];
            let is_beaten = |label: &Label, strongest: &Stamped, labels: &[Label]| {
                labels
                    .get(strongest.get(label.arrival.slot(&graph)) as usize)
                    .is_some_and(|old| strength(old) >= strength(label))
            };
            if is_beaten(&at, &self.strongest, &self.labels) {
                continue;
            }
            if number > 0 && trail.is_stop(at.arrival.cell) {
                let ancestors = std::iter::successors(Some(&at), |label| self.labels.get(label.parent as usize));
                let mut path: Path = ancestors.map(|label| label.arrival.cell).collect();
                path.reverse();
                return Ok(Some(Reached { time: at.arrival.time, path }));
            }
            // The head has no room to wait where it starts, so that label stands for no later one.
            if number > 0 {
                self.strongest.set(at.arrival.slot(&graph), number);
            }
            budget.spend(8)?;
            budget.charge_memory(Part::Labels, bytes(&self.labels) + self.queue.capacity() * 12)?;
            for cell in graph.neighbours(at.arrival.cell).filter(|&cell| number > 0 || trail.allows(cell)) {
                let arrival = Arrival::waiting(cell, at.arrival.time + 1, trail.release(cell));
                let estimate = arrival.time + heuristic.distance(cell);
                let waited = at.health.saturating_sub(wait_cost * (arrival.time - at.arrival.time - 1));
                let (damage, eats) = (trail.puzzle.damage_after(0, cell), trail.is_apple(cell));
                let health = trail.puzzle.rules.enter(Some(waited), damage, eats).unwrap_or_default();
                let Some(health) = health.filter(|_| waited > 0 && estimate <= latest.min(NEVER - 1)) else { continue };
                let label = Label { arrival, health, parent: number };
                if !is_beaten(&label, &self.strongest, &self.labels) {
                    self.queue.push((Reverse(estimate), health, self.labels.len() as u32));
                    self.labels.push(label);
                }
            }
        }
        Ok(None)
    }
}
