//! Stages: which apples have been eaten, and from each stage, a bound on the end of the route.

use rustc_hash::FxHashMap;

use super::tours::{Distances, Rest, best_tours, sum};
use crate::Goal;
use crate::puzzle::{Index, View};
use crate::solve::budget::{Budget, Part, bytes};
use crate::solve::trail::NEVER;
use crate::solve::{Stop, tuning};

/// A stage's share of the maps, apart from its lists.
const BYTES_PER_STAGE: usize = 128;

/// A stage's number. The start is 0.
pub(super) type StageId = u32;

struct Stage {
    meals: u32,
    /// The places of the apples that have been eaten, sorted. Empty if they come in order.
    eaten: Vec<u32>,
    /// Each set of cells that the head could make for next, and a bound on the rest from there.
    ways: Vec<(usize, Rest)>,
}

pub(super) struct Stages<'a> {
    puzzle: &'a View<'a>,
    /// Each cell once, or else in their order.
    apples: Vec<&'a Index>,
    /// The place of the apple on each cell, unless they come in order.
    places: FxHashMap<Index, u32>,
    /// For the cells that a route must reach: when the body releases each if there is no meal, and when its timer does.
    releases: FxHashMap<Index, [u32; 2]>,
    distances: Distances<'a>,
    /// The best tours for `all`, if there are few apples; or the rest from each apple in order.
    tours: Vec<Rest>,
    list: Vec<Stage>,
    numbers: FxHashMap<Vec<u32>, StageId>,
    after_meal: FxHashMap<(StageId, Index), StageId>,
    list_bytes: usize,
}

impl<'a> Stages<'a> {
    pub(super) fn new(puzzle: &'a View, uses_tours: bool, budget: &mut Budget) -> Result<Self, Stop> {
        let (mut apples, mut places): (Vec<_>, _) =
            (puzzle.apples.iter().chain(puzzle.later_apples()).collect(), FxHashMap::default());
        budget.spend(4 * apples.len())?;
        if puzzle.goal != Goal::InOrder {
            apples.sort_unstable();
            apples.dedup();
            places.extend(apples.iter().map(|&&cell| cell).zip(0..));
        }
        let sets = if puzzle.goal == Goal::Target {
            vec![puzzle.targets()]
        } else {
            apples.iter().copied().map(std::slice::from_ref).collect()
        };
        let (releases, distances) =
            (releases_of(&sets.concat(), puzzle, budget)?, Distances::new(puzzle, sets, budget)?);
        let (tours, list, numbers, after_meal) = Default::default();
        let mut stages =
            Self { puzzle, apples, places, releases, distances, tours, list, numbers, after_meal, list_bytes: 0 };
        let release = |apple: usize, meals| stages.release(*stages.apples[apple], meals);
        stages.tours = match puzzle.goal {
            Goal::All if uses_tours && stages.apples.len() <= tuning::MOST_APPLES_FOR_TOURS => {
                best_tours(stages.apples.len(), &stages.distances, release, budget)?
            }
            Goal::InOrder => stages.rests_in_order(),
            _ => Vec::new(),
        };
        stages.add(0, Vec::new(), budget)?;
        Ok(stages)
    }

    fn release(&self, cell: Index, meals: u32) -> u32 {
        let [body, timer] = self.releases[&cell];
        timer.max(if body > 0 { body + meals } else { 0 })
    }

    fn rests_in_order(&self) -> Vec<Rest> {
        let mut rests = vec![Rest::default(); self.apples.len()];
        for apple in (0..rests.len()).rev() {
            let onward = rests.get(apple + 1).map(|next| next.after(self.distances.between(apple, apple + 1)));
            rests[apple] = onward.unwrap_or_default().not_before(self.release(*self.apples[apple], apple as u32));
        }
        rests
    }

    fn add(&mut self, meals: u32, eaten: Vec<u32>, budget: &mut Budget) -> Result<StageId, Stop> {
        let ways = match self.puzzle.goal {
            Goal::InOrder => self.tours.get(meals as usize).map(|&rest| (meals as usize, rest)).into_iter().collect(),
            Goal::All => self.ways_through_all(meals, &eaten, budget)?,
            _ => {
                budget.spend(self.puzzle.targets().len())?;
                let first = self.puzzle.targets().iter().map(|&cell| self.release(cell, meals)).min();
                vec![(0, Rest::default().not_before(first.unwrap_or(NEVER)))]
            }
        };
        self.list_bytes += BYTES_PER_STAGE + 2 * bytes(&eaten) + bytes(&ways);
        budget.charge_memory(Part::Stages, self.list_bytes + bytes(&self.tours))?;
        self.list.push(Stage { meals, eaten, ways });
        Ok(self.list.len() as StageId - 1)
    }

    fn ways_through_all(&self, meals: u32, eaten: &[u32], budget: &mut Budget) -> Result<Vec<(usize, Rest)>, Stop> {
        let left: Vec<_> =
            (0..self.apples.len()).filter(|&apple| eaten.binary_search(&(apple as u32)).is_err()).collect();
        budget.spend(self.apples.len())?;
        if !self.tours.is_empty() {
            let set: usize = left.iter().map(|apple| 1 << apple).sum();
            return Ok(left.iter().map(|&apple| (apple, self.tours[set * self.apples.len() + apple])).collect());
        }
        let is_few = left.len() <= tuning::MOST_APPLES_FOR_TREES
            || meals == 0 && left.len().isqrt() <= tuning::MOST_APPLES_FOR_TREES;
        let moves = if is_few { self.distances.spanning_tree(&left, budget)? } else { left.len() as u32 - 1 };
        let release = |&apple: &usize| self.release(*self.apples[apple], meals);
        let rest = Rest { moves, earliest_end: left.iter().map(release).max().unwrap_or(0) };
        Ok(left.iter().map(|apple| (*apple, rest.not_before(release(apple)))).collect())
    }

    pub(super) fn meals(&self, stage: StageId) -> u32 {
        self.list[stage as usize].meals
    }

    /// The apples on the board, unless they come in order.
    pub(super) fn apples_left(&self, stage: StageId) -> Vec<Index> {
        let left =
            self.places.iter().filter(|(_, place)| self.list[stage as usize].eaten.binary_search(place).is_err());
        left.map(|(&cell, _)| cell).collect()
    }

    /// The stage after a move to `cell`, which is another if the move eats.
    pub(super) fn after(&mut self, stage: StageId, cell: Index, budget: &mut Budget) -> Result<StageId, Stop> {
        let Stage { meals, ref eaten, .. } = self.list[stage as usize];
        let place = self.places.get(&cell).and_then(|&apple| Some((apple, eaten.binary_search(&apple).err()?)));
        let is_next = self.puzzle.goal == Goal::InOrder && self.apples.get(meals as usize) == Some(&&cell);
        if place.is_none() && !is_next {
            return Ok(stage);
        } else if let Some(&next) = self.after_meal.get(&(stage, cell)) {
            return Ok(next);
        }
        let mut eaten = eaten.clone();
        if let Some((apple, at)) = place {
            eaten.insert(at, apple);
        }
        budget.spend(eaten.len() / 4)?;
        let next = match self.numbers.get(&eaten).filter(|_| !is_next) {
            Some(&next) => next,
            None => self.add(meals + 1, eaten.clone(), budget)?,
        };
        self.numbers.insert(eaten, next);
        self.after_meal.insert((stage, cell), next);
        Ok(next)
    }

    pub(super) fn has_arrived(&self, stage: StageId, cell: Index) -> bool {
        self.list[stage as usize].ways.is_empty() || self.puzzle.targets().binary_search(&cell).is_ok()
    }

    /// A time before which no route ends that is on `cell` at `time`, and what that has cost in ticks.
    pub(super) fn estimate(&self, stage: StageId, cell: Index, time: u32) -> (u32, usize) {
        if self.has_arrived(stage, cell) {
            return (time, 0);
        }
        let ways = &self.list[stage as usize].ways;
        let end = |&(set, rest): &(usize, Rest)| {
            sum(sum(time, self.distances.from(cell, set)), rest.moves).max(rest.earliest_end)
        };
        (ways.iter().map(end).fold(NEVER, u32::min).max(time + 1), ways.len() / 2)
    }
}

/// The cells of the body, which are of kind 0, and the timed cells, of kind 1, each with its release time.
pub(super) fn closed_cells<'a>(puzzle: &View<'a>) -> impl Iterator<Item = (usize, Index, u32)> + 'a {
    let body = puzzle.snake.iter().zip((0..=puzzle.girth()).rev()).map(|(&cell, release)| (0, cell, release));
    body.chain(puzzle.opens.iter().map(|(cell, release)| (1, cell, release)))
}

fn releases_of(cells: &[Index], puzzle: &View, budget: &mut Budget) -> Result<FxHashMap<Index, [u32; 2]>, Stop> {
    let mut releases: FxHashMap<_, _> = cells.iter().map(|&cell| (cell, [0; 2])).collect();
    for (kind, cell, release) in closed_cells(puzzle) {
        releases.entry(cell).and_modify(|releases| releases[kind] = release.max(releases[kind]));
        budget.spend(1)?;
    }
    Ok(releases)
}
