//! The longest life: a depth-first search over walks that may eat, and so grow and regain health.
//!
//! It dives without looking, which is often enough, and caps a position only when it comes back to it.
//!
//! **Why the caps are sound.** A walk with no [first event](super::bound) is a simple path in its region, and is
//! no longer than the colours allow. If the relaxed flood reaches no apple and nothing heals, each move costs
//! health. Two positions with one [key](merge) at one time allow the same walks, so the better fed stands for
//! both. With no limit on health, a walk that returns to a cell without having eaten can repeat that for ever.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::search::merge;
use super::{Auto, Prover};
use crate::Direction;
use crate::puzzle::{Index, View, look_up, sort_few};
use crate::solve::bounds::Bounds;
use crate::solve::budget::{Budget, Part, bytes};
use crate::solve::fingerprint::Table;
use crate::solve::techniques::{Technique, Techniques};
use crate::solve::trail::{NEVER, Trail};
use crate::solve::{Stop, tuning};

/// What choosing and making a move costs.
const TICKS_PER_MOVE: usize = 24;

/// Bounds on the moves that a snake can make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Life {
    pub at_least: u32,
    pub at_most: u32,
}

impl Life {
    /// As a lower bound, it says that the snake can live for ever, and as an upper bound, nothing.
    pub const FOR_EVER: u32 = NEVER;
    pub const UNKNOWN: Self = Self { at_least: 0, at_most: Self::FOR_EVER };

    /// The life of a snake that makes a move and then has this one.
    pub(crate) fn after_a_move(self) -> Self {
        let longer = |moves: u32| (moves + 1).min(Self::FOR_EVER);
        Self { at_least: longer(self.at_least), at_most: longer(self.at_most) }
    }
}

/// A position on the walk that has moves left to try.
struct Fork {
    time: u32,
    /// The best is last.
    untried: SmallVec<[Index; 4]>,
    /// No walk through it lasts past this time. It is worked out on the first return.
    cap: Option<u32>,
}

impl Auto {
    /// Narrows `life` until it is exact, or reaches the horizon.
    pub(crate) fn life(
        &mut self,
        puzzle: &View,
        horizon: u32,
        hint: &[Direction],
        techniques: Techniques,
        life: &mut Life,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let trail = Trail::new(puzzle, &mut self.trail, budget)?;
        Prover::new(trail, &mut self.scratch, techniques, &mut Bounds::default(), budget)
            .search_life(horizon, hint, life)
    }
}

impl Prover<'_, '_> {
    fn search_life(&mut self, horizon: u32, hint: &[Direction], life: &mut Life) -> Result<(), Stop> {
        let (start, is_hungry) = (self.trail.start, self.trail.health().is_some());
        life.at_most = life.at_most.min(self.cap_life()? - start);

        let enough = if is_hungry { horizon.min(life.at_most) } else { life.at_most };
        let (mut forks, mut best_fed) = (Vec::new(), Table::default());
        let mut hinted = self.trail.graph.walk(self.trail.head(), hint.iter().copied()).skip(1);
        while life.at_least < enough {
            let to_beat = start + life.at_least;
            let mut untried = self.options_for_life(hinted.next());
            let cell = match untried.pop() {
                Some(cell) if untried.is_empty() => cell,
                Some(cell) => {
                    forks.push(Fork { time: self.trail.now(), untried, cap: None });
                    cell
                }
                None => {
                    let Some(cell) = self.back_to_fork(&mut forks, to_beat, &mut best_fed)? else {
                        life.at_most = life.at_least;
                        break;
                    };
                    cell
                }
            };
            let closes_a_cycle = self.trail.last_visit(cell) >= Some(self.trail.last_meal());
            self.trail.push(cell);
            let lived = if closes_a_cycle && !is_hungry && self.trail.last_meal() < self.trail.now() {
                Life::FOR_EVER
            } else {
                self.trail.now() - start
            };
            life.at_least = life.at_least.max(lived);
            self.budget.spend(TICKS_PER_MOVE)?;
            self.budget.charge_memory(Part::Search, bytes(&forks) + best_fed.bytes())?;
        }
        Ok(())
    }

    /// Goes back to the last position that might last past `to_beat`, and returns the next move to try there.
    fn back_to_fork(
        &mut self,
        forks: &mut Vec<Fork>,
        to_beat: u32,
        best_fed: &mut Table<u32>,
    ) -> Result<Option<Index>, Stop> {
        while let Some(fork) = forks.last_mut() {
            if !fork.untried.is_empty() {
                self.trail.rewind(fork.time);
                let cap = match fork.cap {
                    Some(cap) => cap,
                    None => *fork.cap.insert(self.cap_fork(to_beat, best_fed)?),
                };
                if cap > to_beat {
                    return Ok(fork.untried.pop());
                }
            }
            forks.pop();
        }
        Ok(None)
    }

    /// A position that another stands for counts as lasting no time.
    fn cap_fork(&mut self, to_beat: u32, best_fed: &mut Table<u32>) -> Result<u32, Stop> {
        self.budget.spend(4)?;
        let cap = self.cap_life()?;
        if cap <= to_beat || !self.uses(Technique::LifeCaps) {
            return Ok(cap);
        }
        let (trail, health) = (&self.trail, self.trail.health().unwrap_or(0));
        let mut key = merge::key(trail, trail.apples_left(), &mut self.scratch.flood, self.budget)?;
        key.add(merge::TIME, 0, trail.now());
        if best_fed.get(key).is_some_and(|&fed| fed >= health) {
            return Ok(0);
        }
        best_fed.set(key, health);
        Ok(cap)
    }

    /// A time past which no walk from the trail's position lasts.
    fn cap_life(&mut self) -> Result<u32, Stop> {
        let (now, mut cap) = (self.trail.now(), self.trail.start + Life::FOR_EVER);
        if !self.uses(Technique::LifeCaps) {
            return Ok(cap);
        }
        let region_cells = self.region_cells(0);
        self.scratch.events.find(&self.trail, region_cells, self.budget)?;
        if self.scratch.events.list.is_empty() {
            cap = now + self.scratch.events.longest_path();
        }
        if let Some(health) = self.trail.health().filter(|_| !self.heals)
            && self.flood_from_head()?.is_none()
        {
            cap = cap.min(now.saturating_add(health - 1));
        }
        Ok(cap)
    }

    /// The legal moves, best last: the hint, then towards food if hungry and past it if not, then the least
    /// damage, then round the body or along the walls.
    fn options_for_life(&self, hinted: Option<Index>) -> SmallVec<[Index; 4]> {
        let (trail, puzzle) = (&self.trail, self.trail.puzzle);
        let to_food = |cell: Index| {
            let left = puzzle.apples.iter().take(tuning::MOST_APPLES_TO_SEEK).filter(|&&apple| trail.is_apple(apple));
            left.map(|&apple| puzzle.map.distance(puzzle.map.cell(cell), puzzle.map.cell(apple), puzzle.rules.wrap))
                .min()
        };
        let is_near_starving = |health: u32| {
            to_food(trail.head()).is_some_and(|moves| health as usize <= moves + tuning::HUNGER_MARGIN as usize)
        };
        let wants_food = trail.health().is_some_and(is_near_starving);
        let mut options = trail.options_by_ways_on();
        options.reverse();
        sort_few(&mut options, |&cell| {
            let food = if wants_food { to_food(cell) } else { Some(trail.is_apple(cell).into()) };
            (Some(cell) == hinted, Reverse(food), Reverse(look_up(puzzle.damage, cell)), trail.last_visit(cell))
        });
        options
    }
}
