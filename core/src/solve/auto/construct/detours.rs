//! A snake cannot stand still, so to arrive later it must take a longer way. This file lengthens a path two moves at a
//! time, by a *detour*: it bends one step out into the two free cells beside it, which makes that step three.
//!
//! A detour replaces one edge by three, around an unused 2 × 2 square.

use crate::puzzle::Index;
use crate::solve::Stop;
use crate::solve::auto::Path;
use crate::solve::budget::{Budget, Part, bytes};
use crate::solve::stamped::Stamped;
use crate::solve::trail::Trail;
use crate::solve::tuning::DETOUR_PASSES;

#[derive(Default)]
pub(crate) struct Detours {
    used: Stamped,
    /// The rest of the path, last cell first.
    ahead: Vec<Index>,
}

impl Detours {
    /// Lengthens `path`, if it can, to end at time `due` and enter no cell before its release time. Detours keep off
    /// apples, targets and `reserved`.
    pub(crate) fn stretch(
        &mut self,
        trail: &Trail,
        mut path: Path,
        due: u32,
        reserved: &[Index],
        budget: &mut Budget,
    ) -> Result<Option<Path>, Stop> {
        let wait = due - trail.now() - (path.len() as u32 - 1);
        if wait == 0 || wait % 2 == 1 || wait as usize > trail.graph.size() {
            return Ok((wait == 0).then_some(path));
        }
        let lists = bytes(&self.ahead) + (path.len() + wait as usize) * 2 * size_of::<Index>();
        budget.charge_memory(Part::Detours, trail.graph.size() * size_of::<[u32; 2]>() + lists)?;
        self.used.reset(trail.graph.size(), Part::Detours, budget)?;
        for &cell in path.iter().chain(reserved) {
            self.used.set(cell, 0);
            budget.spend(1)?;
        }

        let mut missing = wait / 2;
        self.ahead.clear();
        for _ in 0..DETOUR_PASSES {
            let missing_before = missing;
            self.ahead.extend(path.drain(1..).rev());
            while let Some(&next) = self.ahead.last() {
                budget.spend(2)?;
                let (at, time) = (path[path.len() - 1], trail.now() + path.len() as u32);
                if missing > 0 && self.take_detour(trail, at, next, time) {
                    missing -= 1;
                } else if trail.release(next) <= time {
                    path.extend(self.ahead.pop());
                } else {
                    break;
                }
            }
            if missing == 0 || missing == missing_before {
                break;
            }
        }
        Ok((missing == 0 && self.ahead.is_empty()).then_some(path))
    }

    /// Puts a detour on the edge from `at` to `next`, whose first move would end at `time`.
    fn take_detour(&mut self, trail: &Trail, at: Index, next: Index, time: u32) -> bool {
        let graph = trail.graph;
        for side in graph.direction(at, next).sideways() {
            let beside = |cell, time| {
                graph.step(cell, side).filter(|&cell| {
                    !self.used.has(cell) && trail.release(cell) <= time && !trail.is_apple(cell) && !trail.is_stop(cell)
                })
            };
            if let Some(first) = beside(at, time)
                && let Some(second) = beside(next, time + 1)
            {
                self.used.set(first, 0);
                self.used.set(second, 0);
                self.ahead.extend([second, first]);
                return true;
            }
        }
        false
    }
}
