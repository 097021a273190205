//! Stages: which apples have been eaten, and from each stage, a bound on the end of the route.
//!
//! Times here count moves from the puzzle's own position. The bounds start rough, and are
//! [made finer](Stages::refine) as the solve grows long enough to repay that.

use rustc_hash::FxHashMap;

use super::tours::{Detail, Rest, Tours, sum};
use crate::Goal;
use crate::puzzle::{Index, View};
use crate::solve::Stop;
use crate::solve::auto::bound::Flood;
use crate::solve::budget::{Budget, Part, bytes};
use crate::solve::trail::{NEVER, Trail};

/// A stage's share of the maps, apart from its lists.
const BYTES_PER_STAGE: usize = 128;

/// A stage's number.
pub(crate) type Stage = u32;

struct Entry {
    meals: u32,
    /// The places in the list of the apples that have been eaten, sorted. Empty if they come in order.
    eaten: Vec<u32>,
    /// Each waypoint that the head could make for next, and a bound on the rest from there.
    ways: Vec<(usize, Rest)>,
}

pub(crate) struct Stages<'a> {
    puzzle: &'a View<'a>,
    /// Sorted, with each cell once; or else in the order in which they appear.
    apples: Vec<Index>,
    tours: Tours<'a>,
    list: Vec<Entry>,
    numbers: FxHashMap<Vec<u32>, Stage>,
    after_meal: FxHashMap<(Stage, Index), Stage>,
    bytes: usize,
}

impl<'a> Stages<'a> {
    /// The stage in which nothing has been eaten.
    pub(crate) const START: Stage = 0;

    /// It costs nothing, and has no stage until it is [refined](Self::refine).
    pub(crate) fn new(puzzle: &'a View<'a>) -> Self {
        let (apples, tours, list, numbers, after_meal) = Default::default();
        Self { puzzle, apples, tours, list, numbers, after_meal, bytes: 0 }
    }

    /// Works the bounds out in so much `detail`, unless that has been done. The trail must be at the start.
    pub(crate) fn refine(
        &mut self,
        detail: Detail,
        trail: &Trail<'a>,
        flood: &mut Flood,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        if self.list.is_empty() {
            budget.spend(4 * (self.puzzle.apples.len() + self.puzzle.goal_cells.len()))?;
            self.apples = [&self.puzzle.sorted_apples(), self.puzzle.later_apples()].concat();
            self.list.push(Entry { meals: 0, eaten: Vec::new(), ways: Vec::new() });
        } else if detail == self.tours.detail {
            return Ok(());
        }
        self.tours.build(&self.apples, detail, trail, flood, budget)?;
        for stage in 0..self.list.len() {
            self.list[stage].ways = self.tours.ways(self.list[stage].meals, &self.list[stage].eaten, budget)?;
        }
        Ok(())
    }

    pub(crate) fn meals(&self, stage: Stage) -> u32 {
        self.list[stage as usize].meals
    }

    /// For `all` and `in-order`: each apple that could be eaten next, and a bound on the rest from there.
    pub(crate) fn ways(&self, stage: Stage) -> impl Iterator<Item = (Index, Rest)> + Clone + '_ {
        self.list[stage as usize].ways.iter().map(|&(apple, rest)| (self.apples[apple], rest))
    }

    /// For those goals: each apple that is left, and the moves that must come after it whenever it is eaten.
    pub(crate) fn rests(&self, stage: Stage) -> impl Iterator<Item = (Index, u32)> + '_ {
        let in_order = self.tours.rests_from(self.meals(stage) as usize);
        let later = in_order.map(|(apple, rest)| (self.apples[apple], rest.moves));
        self.ways(stage).map(|(apple, _)| (apple, 0)).chain(later)
    }

    /// The stage after a move to `cell`, which is another if the move eats.
    #[inline]
    pub(crate) fn after(&mut self, stage: Stage, cell: Index, budget: &mut Budget) -> Result<Stage, Stop> {
        let Entry { meals, ref eaten, .. } = self.list[stage as usize];
        let place = if self.puzzle.rules.goal == Goal::InOrder {
            Some(meals as usize).filter(|&next| self.apples.get(next) == Some(&cell))
        } else {
            self.apples.binary_search(&cell).ok().filter(|&apple| eaten.binary_search(&(apple as u32)).is_err())
        };
        place.map_or(Ok(stage), |apple| self.after_eating(stage, apple, budget))
    }

    fn after_eating(&mut self, stage: Stage, apple: usize, budget: &mut Budget) -> Result<Stage, Stop> {
        if let Some(&next) = self.after_meal.get(&(stage, self.apples[apple])) {
            return Ok(next);
        }
        let (meals, mut eaten) = (self.meals(stage) + 1, self.list[stage as usize].eaten.clone());
        let has_any_order = self.puzzle.rules.goal != Goal::InOrder;
        if has_any_order {
            eaten.insert(eaten.partition_point(|&other| other < apple as u32), apple as u32);
        }
        budget.spend(32 + eaten.len() / 4)?;
        let next = self.numbers.get(&eaten).copied().filter(|_| has_any_order).unwrap_or(self.list.len() as Stage);
        if next == self.list.len() as Stage {
            let ways = self.tours.ways(meals, &eaten, budget)?;
            self.bytes += BYTES_PER_STAGE + 2 * bytes(&eaten) + bytes(&ways);
            budget.charge_memory(Part::Stages, self.bytes)?;
            self.numbers.insert(eaten.clone(), next);
            self.list.push(Entry { meals, eaten, ways });
        }
        self.after_meal.insert((stage, self.apples[apple]), next);
        Ok(next)
    }

    /// Whether a route ends that comes to `cell` in this stage.
    #[inline]
    pub(crate) fn has_arrived(&self, stage: Stage, cell: Index) -> bool {
        let (meals, is_on_target) = (self.meals(stage) as usize, self.puzzle.targets().binary_search(&cell).is_ok());
        self.puzzle.rules.goal.is_reached(meals > 0, is_on_target, self.apples.len() - meals)
    }

    /// A time before which no route ends that is on `cell` at `time`.
    #[inline]
    pub(crate) fn estimate(&self, stage: Stage, cell: Index, time: u32, budget: &mut Budget) -> Result<u32, Stop> {
        if self.has_arrived(stage, cell) {
            return Ok(time);
        }
        let ways = &self.list[stage as usize].ways;
        let end = |&(waypoint, rest): &(usize, Rest)| rest.end(sum(time, self.tours.distance(cell, waypoint)));
        budget.spend(ways.len() / 2)?;
        Ok(ways.iter().map(end).fold(NEVER, u32::min).max(time + 1))
    }

    /// The fewest moves from a cell to the end, whatever the time.
    pub(crate) fn moves_left(&self, stage: Stage, cell: Index) -> u32 {
        let moves = |&(waypoint, rest): &(usize, Rest)| sum(self.tours.distance(cell, waypoint), rest.moves);
        if self.has_arrived(stage, cell) {
            0
        } else {
            self.list[stage as usize].ways.iter().map(moves).fold(NEVER, u32::min).max(1)
        }
    }
}
