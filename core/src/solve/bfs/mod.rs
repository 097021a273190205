//! The `bfs` engine: breadth-first search over whole bodies, in O(nm·4^k).
//!
//! It is a referee: it moves real segments, has its own copy of each rule and no bound to get wrong, so the tests hold
//! the other engines against it.

mod escape;
mod states;

use rustc_hash::FxHashSet;

use self::states::{Snapshot, States};
use super::Stop;
use super::bounds::Bounds;
use super::budget::{Budget, Part};
use super::walls::distances_unless_settled;
use crate::puzzle::{DEADLY, Index, View, look_up};
use crate::{Escape, Goal, Route, Tail};

/// What it costs to take a state from the queue, apart from its segments.
const TICKS_PER_STATE: usize = 24;

pub(super) fn solve(puzzle: &View, bounds: &mut Bounds, budget: &mut Budget) -> Result<(), Stop> {
    if puzzle.rules.goal == Goal::Nearest && distances_unless_settled(puzzle, bounds, budget)?.is_none() {
        return Ok(());
    }
    let (rules, graph) = (Referee::new(puzzle), puzzle.graph());
    let (mut state, mut next) = (rules.start(), Snapshot::default());
    if rules.has_arrived(&state, false) {
        return rules.offer_if_safe(&state, false, Route::default, bounds, budget).map(drop);
    }
    let mut states = States::new(graph, state.body.len(), rules.apples_on_the_way(), puzzle.rules.growth as usize);
    states.add(&state, 0, budget)?;
    // States are numbered in the order of the search, so the numbers are the queue.
    let (mut number, mut moves, mut layer_end) = (0, 1, 1);
    while number < states.len() {
        if number == layer_end {
            (moves, layer_end) = (moves + 1, states.len());
            bounds.raise(moves, budget);
        }
        budget.spend(TICKS_PER_STATE)?;
        budget.charge_memory(Part::Search, states.bytes())?;
        states.load(number, &mut state, budget)?;
        for cell in graph.neighbours(state.body[0]).filter(|&cell| rules.allow(&state, cell)) {
            let Some(ate) = rules.play(&state, cell, &mut next) else { continue };
            if !rules.has_arrived(&next, ate) {
                states.add(&next, number, budget)?;
            } else if rules.offer_if_safe(&next, ate, || states.route(number, cell), bounds, budget)? {
                return Ok(());
            }
        }
        number += 1;
    }
    Ok(())
}

/// An escape for the snake as it stands.
pub(super) fn escape(puzzle: &View, budget: &mut Budget) -> Result<Option<Escape>, Stop> {
    let rules = Referee::new(puzzle);
    let start = rules.start();
    rules.escape(&start, |cell| rules.apple_on(&start, cell).is_some(), budget)
}

struct Referee<'a> {
    puzzle: &'a View<'a>,
    /// Sorted by cell, or else in the order in which they appear.
    apples: Vec<Index>,
    /// Sorted by cell.
    opens: Vec<(Index, u32)>,
    /// After so many moves, no cell opens or fades any more.
    last_change: u32,
}

impl<'a> Referee<'a> {
    fn new(puzzle: &'a View<'a>) -> Self {
        let apples = [&puzzle.sorted_apples(), puzzle.later_apples()].concat();
        let worst = puzzle.damage.iter().map(|&(_, damage)| damage).fold(0, i64::max);
        let faded = worst
            .checked_div(puzzle.rules.fade.into())
            .map_or(0, |moves| u32::try_from(moves + 1).unwrap_or(u32::MAX).min(1 << 31));
        Self { puzzle, apples, opens: puzzle.opens.sorted(), last_change: puzzle.opens.last().max(faded) }
    }

    /// The apples that a state must tell apart. A route to the nearest ends with its one meal.
    fn apples_on_the_way(&self) -> usize {
        if self.puzzle.rules.goal == Goal::Nearest { 0 } else { self.apples.len() }
    }

    /// The place in the list of the apple that is on a cell.
    fn apple_on(&self, state: &Snapshot, cell: Index) -> Option<usize> {
        if self.puzzle.rules.goal == Goal::InOrder {
            return Some(state.meals()).filter(|&next| self.apples.get(next) == Some(&cell));
        }
        let is_left = |apple: &usize| state.eaten.get(apple / 32).is_none_or(|word| word >> (apple % 32) & 1 == 0);
        self.apples.binary_search(&cell).ok().filter(is_left)
    }

    fn has_arrived(&self, state: &Snapshot, ate: bool) -> bool {
        match self.puzzle.rules.goal {
            Goal::Nearest => ate,
            Goal::Target => self.puzzle.targets().binary_search(&state.body[0]).is_ok(),
            Goal::All | Goal::InOrder => state.meals() == self.apples.len(),
        }
    }

    fn start(&self) -> Snapshot {
        let eaten = vec![0; self.apples_on_the_way().div_ceil(32)];
        let puzzle = self.puzzle;
        Snapshot {
            body: puzzle.snake.to_vec(),
            clock: 0,
            health: puzzle.health.unwrap_or(0),
            eaten,
            neck: puzzle.neck(),
        }
    }

    fn allow(&self, state: &Snapshot, cell: Index) -> bool {
        let staying = state.body.len() - usize::from(self.puzzle.rules.tail == Tail::Follow);
        !state.body[..staying].contains(&cell)
            && state.neck != Some(cell)
            && look_up(&self.opens, cell) <= state.clock + 1
    }

    /// Moves the body alone.
    fn advance(&self, state: &Snapshot, cell: Index, next: &mut Snapshot) {
        next.body.clear();
        next.body.push(cell);
        next.body.extend(&state.body[..state.body.len() - 1]);
        next.neck = self.puzzle.rules.no_reverse.then_some(state.body[0]);
        next.clock = (state.clock + 1).min(self.last_change);
    }

    /// The damage of the next move, or `None` if it is deadly.
    fn damage(&self, state: &Snapshot, cell: Index) -> Option<i64> {
        let (at_first, rules) = (look_up(self.puzzle.damage, cell), self.puzzle.rules);
        let faded = i64::from(rules.fade).saturating_mul(i64::from(self.puzzle.faded_for) + i64::from(state.clock));
        let damage = if at_first > 0 { (at_first - faded).max(0) } else { at_first };
        (damage < DEADLY || !rules.battlesnake).then_some(damage)
    }

    /// The health after a move that does not eat, or `None` if there is none left. With no limit it is always 0.
    fn health_after(&self, state: &Snapshot, damage: i64) -> Option<u32> {
        let left = (i64::from(state.health) - 1 - damage).min(self.puzzle.rules.full_health.into());
        if self.puzzle.health.is_some() { u32::try_from(left).ok().filter(|&left| left > 0) } else { Some(0) }
    }

    /// Makes a move of a route, and says whether it ate. `None` if the snake dies of it.
    fn play(&self, state: &Snapshot, cell: Index, next: &mut Snapshot) -> Option<bool> {
        self.advance(state, cell, next);
        next.eaten.clone_from(&state.eaten);
        let Some(apple) = self.apple_on(state, cell) else {
            let damage = self.damage(state, cell)?;
            next.health = self.health_after(state, damage)?;
            return Some(false);
        };
        next.body.extend(std::iter::repeat_n(state.body[state.body.len() - 1], self.puzzle.rules.growth as usize));
        next.health = self.puzzle.health.map_or(0, |_| self.puzzle.rules.full_health);
        if let Some(word) = next.eaten.get_mut(apple / 32) {
            *word |= 1 << (apple % 32);
        }
        Some(true)
    }

    /// Offers the route to a state that has arrived, unless it needs an escape and has none. Says whether it did.
    fn offer_if_safe(
        &self,
        end: &Snapshot,
        ate: bool,
        route: impl FnOnce() -> Route,
        bounds: &mut Bounds,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let has_apple = |cell: Index| cell != end.body[0] && self.apple_on(end, cell).is_some();
        let cells = self.puzzle.map.free_cells();
        // Under `battlesnake` a tail that may be followed leaves its cell even on a meal.
        let tail_stayed = ate && self.puzzle.rules.growth > 0 && !self.puzzle.rules.doubles_tail();
        let is_full = tail_stayed && end.body.len() == cells && FxHashSet::from_iter(&end.body).len() == cells;
        let needs_escape = self.puzzle.rules.safe && !is_full;
        let escape = if needs_escape { self.escape(end, has_apple, budget)? } else { None };
        let is_answer = escape.is_some() || !needs_escape;
        if is_answer {
            bounds.offer(route(), escape, budget);
        }
        Ok(is_answer)
    }
}
