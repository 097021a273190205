//! Bounds on the moves that it takes to pass the **waypoints** that are left. For `all` and `in-order` each apple is a
//! waypoint. For the other goals, all the stops together are one.
//!
//! **Why they are sound.** A route is no shorter between two cells than the way round the walls, and comes to no cell
//! sooner than the relaxed flood. It eats its apples in some order, so it is no shorter than the best order. And its
//! legs join the apples by a tree, so it is no shorter than the least tree.

use super::is_last_leg;
use crate::Goal;
use crate::puzzle::{Index, View};
use crate::solve::auto::bound::{Arrival, Flood, Heuristic};
use crate::solve::budget::{Budget, Part};
use crate::solve::distances::Distances;
use crate::solve::trail::{FAR, NEVER, Trail};
use crate::solve::{Stop, tuning};

/// Tolls are in parts of a move, this many to the move.
const TOLL_UNIT: i64 = 64;

/// A sum of moves, which is [`NEVER`] only if a part is.
#[inline]
pub(crate) fn sum(a: u32, b: u32) -> u32 {
    if a.max(b) >= NEVER { NEVER } else { (a + b).min(FAR) }
}

/// A bound on all that follows an arrival on a waypoint.
#[derive(Clone, Copy, Default)]
pub(crate) struct Rest {
    /// It takes at least this many moves.
    pub(crate) moves: u32,
    /// And ends no sooner than this.
    earliest_end: u32,
}

impl Rest {
    /// The earliest end after an arrival at this time.
    #[inline]
    pub(crate) fn end(self, arrival: u32) -> u32 {
        sum(arrival, self.moves).max(self.earliest_end)
    }

    /// The same from so many moves sooner.
    fn after(self, moves: u32) -> Self {
        Self { moves: sum(self.moves, moves), ..self }
    }

    /// The same if the arrival cannot be before `time`.
    fn not_before(self, time: u32) -> Self {
        Self { earliest_end: self.end(time), ..self }
    }
}

/// The costly parts of the bounds.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Detail {
    /// Whether distances are in tables, which go round walls, and are quicker to read than to work out.
    tables: bool,
    /// Whether a flood finds when each apple can first be reached.
    flood: bool,
    /// Whether `all` is bounded by its best orders if it has few apples, and otherwise by trees with tolls.
    orders: bool,
}

impl Detail {
    /// What a round of so much effort can pay for.
    pub(crate) fn for_effort(puzzle: &View, effort: u64, uses_orders: bool) -> Self {
        let (cells, apples) = (puzzle.map.size(), puzzle.apples.len() + puzzle.later_apples().len());
        let entries = cells.saturating_mul(if is_last_leg(puzzle) { 1 } else { apples });
        let orders = match apples {
            ..=tuning::MOST_APPLES_FOR_ORDERS => (apples * apples / 16) << apples,
            _ => apples.saturating_mul(apples).saturating_mul(tuning::TOLL_ROUNDS),
        };
        let is_affordable = |ticks: usize| ticks as u64 <= effort;
        Self {
            tables: (puzzle.map.has_walls() || !is_last_leg(puzzle))
                && is_affordable(entries)
                && entries <= tuning::MAX_DISTANCE_ENTRIES,
            flood: !is_last_leg(puzzle) && is_affordable(cells),
            orders: uses_orders && puzzle.rules.goal == Goal::All && is_affordable(orders),
        }
    }
}

struct Waypoint<'a> {
    /// Its cell, or any one of them.
    cell: Index,
    without_walls: Heuristic,
    round_walls: Option<Distances<'a>>,
    /// When the first body leaves it if there is no meal, or 0 if meals may not delay that; and the earliest arrival whatever
    /// is eaten.
    body_leaves: u32,
    earliest: u32,
    /// What a tree pays for each edge that touches it; see [`Tours::set_tolls`].
    toll: i64,
}

impl Waypoint<'_> {
    /// The earliest arrival after so many meals.
    fn earliest(&self, meals: u32) -> u32 {
        self.earliest.max(if self.body_leaves > 0 { self.body_leaves + meals } else { 0 })
    }
}

#[derive(Default)]
pub(super) struct Tours<'a> {
    pub(super) detail: Detail,
    goal: Goal,
    waypoints: Vec<Waypoint<'a>>,
    /// For `in-order`, the rest from each apple. For `all`, the [best orders](Self::best_orders), or nothing.
    rests: Vec<Rest>,
}

impl<'a> Tours<'a> {
    /// The trail must be at the start.
    pub(super) fn build(
        &mut self,
        apples: &[Index],
        detail: Detail,
        trail: &Trail<'a>,
        flood: &mut Flood,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let (puzzle, goal) = (trail.puzzle, trail.puzzle.rules.goal);
        if detail.flood {
            flood.run(trail, Arrival::of_first_moves(trail), &Heuristic::new(puzzle, &[]), NEVER, |_| false, budget)?;
        }
        let from_start = |time: u32| if time >= NEVER { NEVER } else { time.saturating_sub(trail.start) };
        let earliest = |&cell: &Index| if detail.flood { flood.time(cell, &trail.graph) } else { trail.release(cell) };
        let sets: Vec<_> = if goal.takes_every_apple() { apples.chunks(1).collect() } else { vec![puzzle.stops()] };
        budget.charge_memory(Part::Tours, sets.len() * size_of::<Waypoint>())?;
        let mut known = std::mem::take(&mut self.waypoints).into_iter().map(|waypoint| waypoint.round_walls);
        for cells in sets {
            let round_walls = match known.next().flatten() {
                None if detail.tables => Some(Distances::round_walls(trail.graph, cells, budget)?),
                table => table,
            };
            let leaves = |&cell: &Index| trail.last_visit(cell).map_or(0, |visit| from_start(visit + trail.girth()));
            self.waypoints.push(Waypoint {
                cell: cells.first().copied().unwrap_or_default(),
                without_walls: Heuristic::new(puzzle, cells),
                round_walls,
                body_leaves: cells.iter().map(leaves).min().filter(|_| puzzle.delay_by_meal() > 0).unwrap_or(0),
                earliest: from_start(cells.iter().map(earliest).fold(NEVER, u32::min)),
                toll: 0,
            });
            budget.spend(8 + cells.len())?;
        }
        (self.detail, self.goal) = (detail, goal);
        match goal {
            Goal::InOrder => self.rests = self.rests_in_order(),
            _ if !detail.orders => {}
            _ if apples.len() <= tuning::MOST_APPLES_FOR_ORDERS => self.rests = self.best_orders(budget)?,
            _ => self.set_tolls(puzzle.head(), budget)?,
        }
        Ok(())
    }

    /// [`NEVER`] if walls cut the cell off.
    #[inline]
    pub(super) fn distance(&self, cell: Index, waypoint: usize) -> u32 {
        let Waypoint { without_walls, round_walls, .. } = &self.waypoints[waypoint];
        match round_walls {
            Some(table) => table.of(cell).unwrap_or(NEVER),
            None => without_walls.distance(cell),
        }
    }

    fn between(&self, from: usize, to: usize) -> u32 {
        self.distance(self.waypoints[from].cell, to)
    }

    /// Each waypoint that could be next after so many meals, and a bound on the rest from there. For `all`, those that
    /// have been `eaten` are given too, sorted.
    pub(super) fn ways(&self, meals: u32, eaten: &[u32], budget: &mut Budget) -> Result<Vec<(usize, Rest)>, Stop> {
        let (count, earliest) = (self.waypoints.len(), |waypoint: usize| self.waypoints[waypoint].earliest(meals));
        match self.goal {
            Goal::Nearest | Goal::Target => return Ok(vec![(0, Rest::default().not_before(earliest(0)))]),
            Goal::InOrder => {
                return Ok(Vec::from_iter(self.rests.get(meals as usize).map(|&rest| (meals as usize, rest))));
            }
            Goal::All => budget.spend(count)?,
        }
        let left: Vec<_> = (0..count).filter(|&apple| eaten.binary_search(&(apple as u32)).is_err()).collect();
        if !self.rests.is_empty() {
            let set: usize = left.iter().map(|apple| 1 << apple).sum();
            return Ok(left.iter().map(|&apple| (apple, self.rests[set * count + apple])).collect());
        }
        let has_tree = left.len() <= tuning::MOST_APPLES_FOR_TREES || meals == 0 && self.detail.orders;
        let mut tree = |has_tolls| self.least_tree(&left, has_tolls, |_, _| {}, budget);
        let plain = if has_tree { tree(false)? / TOLL_UNIT } else { i64::from(left.len() as u32) - 1 };
        // A path pays two tolls at each apple, but only one at its first and its last.
        let tolls = left.iter().map(|&apple| self.waypoints[apple].toll);
        let refund = 2 * tolls.clone().sum::<i64>() - tolls.min().unwrap_or(0);
        let with_tolls = if has_tree && self.detail.orders { Some(tree(true)? - refund) } else { None };
        let earliest_end = left.iter().map(|&apple| earliest(apple)).max().unwrap_or(0);
        let way = |&apple: &usize| {
            let from_here =
                with_tolls.map_or(0, |cost| (cost + self.waypoints[apple].toll + TOLL_UNIT - 1) / TOLL_UNIT);
            let moves = plain.max(from_here).clamp(0, FAR.into()).unsigned_abs() as u32;
            (apple, Rest { moves, earliest_end }.not_before(earliest(apple)))
        };
        Ok(left.iter().map(way).collect())
    }

    /// For `in-order`, each apple from this one on, with the rest from it. For the other goals, nothing.
    pub(super) fn rests_from(&self, first: usize) -> impl Iterator<Item = (usize, Rest)> + '_ {
        let rests = if self.goal == Goal::InOrder { &self.rests[..] } else { &[] };
        rests.iter().copied().enumerate().skip(first)
    }

    fn rests_in_order(&self) -> Vec<Rest> {
        let mut rests = vec![Rest::default(); self.waypoints.len()];
        for apple in (0..rests.len()).rev() {
            let onward = rests.get(apple + 1).map(|next| next.after(self.between(apple, apple + 1).max(1)));
            rests[apple] = onward.unwrap_or_default().not_before(self.waypoints[apple].earliest(apple as u32));
        }
        rests
    }

    /// For each set of apples, as bits, and each apple in it: the rest, if that one is eaten first. The two parts of
    /// each may come from different orders.
    fn best_orders(&self, budget: &mut Budget) -> Result<Vec<Rest>, Stop> {
        let apples = self.waypoints.len();
        budget.charge_memory(Part::Orders, (apples << apples) * size_of::<Rest>())?;
        let between: Vec<_> = (0..apples * apples).map(|pair| self.between(pair / apples, pair % apples)).collect();
        let members = |set: usize| {
            let fewer = std::iter::successors(Some(set), |&set| Some(set & set.wrapping_sub(1)));
            fewer.take_while(|&set| set != 0).map(|set| set.trailing_zeros() as usize)
        };
        let least =
            |a: Rest, b: Rest| Rest { moves: a.moves.min(b.moves), earliest_end: a.earliest_end.min(b.earliest_end) };
        let mut rests = vec![Rest::default(); apples << apples];
        for set in 1..1_usize << apples {
            for first in members(set) {
                let others = set ^ 1 << first;
                let orders =
                    members(others).map(|next| rests[others * apples + next].after(between[first * apples + next]));
                let earliest = self.waypoints[first].earliest(apples as u32 - set.count_ones());
                rests[set * apples + first] = orders.reduce(least).unwrap_or_default().not_before(earliest);
            }
            budget.spend(apples * apples / 12)?;
        }
        Ok(rests)
    }

    /// The cost of the least tree that joins some apples, in toll units. Each of its edges is shown to `join`.
    fn least_tree(
        &self,
        apples: &[usize],
        has_tolls: bool,
        mut join: impl FnMut(usize, usize),
        budget: &mut Budget,
    ) -> Result<i64, Stop> {
        let toll = |apple: usize| if has_tolls { self.waypoints[apple].toll } else { 0 };
        // Each apple that is not yet in the tree, after its cheapest edge to one that is.
        let mut outside: Vec<_> = apples.iter().map(|&apple| ((i64::MAX, apple), apple)).collect();
        let (mut total, mut newest) = (0, outside.pop().map_or(0, |(_, apple)| apple));
        while !outside.is_empty() {
            for (edge, apple) in &mut outside {
                let cost = TOLL_UNIT * i64::from(self.between(newest, *apple)) + toll(newest) + toll(*apple);
                *edge = (cost, newest).min(*edge);
            }
            let nearest = (0..outside.len()).min_by_key(|&at| outside[at].0.0).expect("one is left");
            let ((cost, from), to) = outside.swap_remove(nearest);
            join(from, to);
            (total, newest) = (total + cost, to);
            budget.spend(outside.len())?;
        }
        Ok(total)
    }

    /// A tree may branch, and a route may not. Held and Karp's remedy is a toll on each apple, paid by each edge that
    /// touches it. Every path pays the same, so any tolls give a bound, and raising them where the least tree branches
    /// gives a better one.
    fn set_tolls(&mut self, head: Index, budget: &mut Budget) -> Result<(), Stop> {
        let apples: Vec<_> = (0..self.waypoints.len()).collect();
        for round in 0..tuning::TOLL_ROUNDS {
            let mut edges = vec![0_i64; apples.len()];
            self.least_tree(
                &apples,
                true,
                |from, to| (edges[from], edges[to]) = (edges[from] + 1, edges[to] + 1),
                budget,
            )?;
            // The path's first apple has an edge from the head, and its last has one to nowhere.
            for weight in [TOLL_UNIT, 0] {
                let cost = |&apple: &usize| weight * i64::from(self.distance(head, apple)) + self.waypoints[apple].toll;
                edges[apples.iter().copied().min_by_key(cost).unwrap_or(0)] += 1;
            }
            let step = TOLL_UNIT * 4 / (4 + i64::from(round as u32));
            for (waypoint, edges) in self.waypoints.iter_mut().zip(edges) {
                waypoint.toll += step * (edges - 2);
            }
        }
        Ok(())
    }
}
