//! The referee's search for an escape, over whole bodies.
//!
//! An escape comes back to a body that it has had, with no damage since. So the outer search lists each body that a
//! hazard can leave the snake with, and from each, the inner one looks for such a return.

use super::states::{Snapshot, States};
use super::{Referee, TICKS_PER_STATE};
use crate::Escape;
use crate::puzzle::Index;
use crate::solve::Stop;
use crate::solve::budget::{Budget, Part, bytes};

impl Referee<'_> {
    pub(super) fn escape(
        &self,
        first: &Snapshot,
        has_apple: impl Fn(Index) -> bool,
        budget: &mut Budget,
    ) -> Result<Option<Escape>, Stop> {
        let (graph, first) = (self.puzzle.graph(), &Snapshot { eaten: Vec::new(), ..first.clone() });
        // The inner searches share their bodies: one that has been left behind leads to no cycle.
        let [mut stems, mut tried] = [(); 2].map(|()| States::new(graph, first.body.len(), 0, 0));
        let found = self.harmless_escape(first, &has_apple, &mut tried, budget)?;
        if found.is_some() || self.puzzle.health.is_none() || self.puzzle.damage.is_empty() {
            return Ok(found);
        }
        let (mut state, mut next, mut number) = (Snapshot::default(), Snapshot::default(), 0);
        stems.add(first, 0, budget)?;
        while number < stems.len() {
            budget.spend(TICKS_PER_STATE)?;
            budget.charge_memory(Part::Stems, stems.bytes())?;
            stems.load(number, &mut state, budget)?;
            for cell in graph.neighbours(state.body[0]).filter(|&cell| !has_apple(cell) && self.allow(&state, cell)) {
                let Some(damage) = self.damage(&state, cell) else { continue };
                let Some(health) = self.health_after(&state, damage).or((damage <= 0).then_some(1)) else { continue };
                self.advance(&state, cell, &mut next);
                next.health = health;
                if stems.add(&next, number, budget)?.1
                    && damage > 0
                    && let Some(Escape { stem, cycle }) = self.harmless_escape(&next, &has_apple, &mut tried, budget)?
                {
                    let stem = stems.route(number, cell).iter().chain(&*stem).copied().collect();
                    return Ok(Some(Escape { stem, cycle }));
                }
            }
            number += 1;
        }
        Ok(None)
    }

    /// An escape that takes no damage: a depth-first search that returns to a body on its own path.
    fn harmless_escape(
        &self,
        first: &Snapshot,
        has_apple: impl Fn(Index) -> bool,
        states: &mut States,
        budget: &mut Budget,
    ) -> Result<Option<Escape>, Stop> {
        let graph = self.puzzle.graph();
        let (mut state, mut next) = (Snapshot { health: 0, ..first.clone() }, Snapshot::default());
        let (start, is_new) = states.add(&state, 0, budget)?;
        // Numbers rise along the path, so it can be searched by halving.
        let mut path = Vec::from_iter(is_new.then(|| (start, first.body[0], graph.neighbours(first.body[0]))));
        while let Some((number, _, untried)) = path.last_mut() {
            states.load(*number, &mut state, budget)?;
            let is_harmless =
                |cell| self.damage(&state, cell).is_some_and(|damage| damage <= 0 || self.puzzle.health.is_none());
            let Some(cell) = untried.find(|&cell| !has_apple(cell) && is_harmless(cell) && self.allow(&state, cell))
            else {
                path.pop();
                continue;
            };
            budget.spend(TICKS_PER_STATE)?;
            budget.charge_memory(Part::Escape, states.bytes() + bytes(&path))?;
            self.advance(&state, cell, &mut next);
            let (reached, is_new) = states.add(&next, 0, budget)?;
            if is_new {
                path.push((reached, cell, graph.neighbours(cell)));
            } else if let Ok(stem) = path.binary_search_by_key(&reached, |&(number, ..)| number) {
                let cells: Vec<_> = path.iter().map(|&(_, head, _)| head).chain([cell]).collect();
                return Ok(Some(Escape { stem: graph.route(&cells[..=stem]), cycle: graph.route(&cells[stem..]) }));
            }
        }
        Ok(None)
    }
}
