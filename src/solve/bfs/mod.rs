//! The `bfs` engine: breadth-first search over whole bodies, in O(nm·4^k).
//!
//! It moves real segments and has no bound to get wrong, so the tests hold the other engines against it.

mod states;

use self::states::{State, States};
use super::Stop;
use super::bounds::Bounds;
use super::budget::{Budget, Part, bytes};
use super::walls::WallDistance;
use crate::puzzle::{Index, View, look_up};
use crate::{Escape, Goal, Route, Tail};

pub(super) fn solve(puzzle: &View, bounds: &mut Bounds, budget: &mut Budget) -> Result<(), Stop> {
    if puzzle.goal == Goal::Nearest && WallDistance::unless_settled(puzzle, bounds, budget)?.is_none() {
        return Ok(());
    }
    search(puzzle, bounds, budget, |bytes, budget| budget.charge_memory(Part::Search, bytes).map(|()| true)).map(drop)
}

/// Searches for as long as `may_go_on` allows, which is given the memory in use.
/// Returns whether it has finished.
pub(super) fn search(
    puzzle: &View,
    bounds: &mut Bounds,
    budget: &mut Budget,
    mut may_go_on: impl FnMut(usize, &mut Budget) -> Result<bool, Stop>,
) -> Result<bool, Stop> {
    let (rules, graph) = (Rules::new(puzzle), puzzle.graph());
    let (mut state, mut next) = (rules.start(), State::default());
    if rules.has_arrived(&state, false) {
        rules.offer_if_safe(&state, Route::default, bounds, budget)?;
        return Ok(true);
    }
    let mut states = States::new(graph, state.body.len(), rules.apples_on_the_way());
    states.add(&state, 0, budget)?;

    // States are numbered in the order of the search, so the numbers are the queue.
    let (mut number, mut moves, mut layer_end) = (0, 1, 1);
    while number < states.len() {
        if number == layer_end {
            (moves, layer_end) = (moves + 1, states.len());
            bounds.raise(moves, budget);
        }
        budget.node()?;
        if !may_go_on(states.bytes(), budget)? {
            return Ok(false);
        }
        states.load(number, &mut state, budget)?;
        for cell in graph.neighbours(state.body[0]).filter(|&cell| rules.allow(&state, cell)) {
            let Some(ate) = rules.play(&state, cell, &mut next) else { continue };
            if !rules.has_arrived(&next, ate) {
                states.add(&next, number, budget)?;
            } else if rules.offer_if_safe(&next, || states.route(number, cell), bounds, budget)? {
                return Ok(true);
            }
        }
        number += 1;
    }
    Ok(true)
}

/// An escape for the snake as it stands.
pub(super) fn escape(puzzle: &View, budget: &mut Budget) -> Result<Option<Escape>, Stop> {
    let rules = Rules::new(puzzle);
    let start = rules.start();
    rules.escape(&start, |cell| rules.apple_on(&start, cell).is_some(), budget)
}

struct Rules<'a> {
    puzzle: &'a View<'a>,
    /// Sorted by cell, or else in the order in which they appear.
    apples: Vec<Index>,
    /// Sorted by cell.
    opens: Vec<(Index, u32)>,
    last_opening: u32,
}

impl<'a> Rules<'a> {
    fn new(puzzle: &'a View<'a>) -> Self {
        let apples = [&puzzle.sorted_apples(), puzzle.later_apples()].concat();
        Self { puzzle, apples, opens: puzzle.opens.sorted(), last_opening: puzzle.opens.last() }
    }

    /// The apples that a state must tell apart. A route to the nearest ends with its one meal.
    fn apples_on_the_way(&self) -> usize {
        if self.puzzle.goal == Goal::Nearest { 0 } else { self.apples.len() }
    }

    /// The place in the list of the apple that is on a cell.
    fn apple_on(&self, state: &State, cell: Index) -> Option<usize> {
        if self.puzzle.goal == Goal::InOrder {
            return Some(state.meals()).filter(|&next| self.apples.get(next) == Some(&cell));
        }
        let is_left = |apple: &usize| state.eaten.get(apple / 32).is_none_or(|word| word >> (apple % 32) & 1 == 0);
        self.apples.binary_search(&cell).ok().filter(is_left)
    }

    fn has_arrived(&self, state: &State, ate: bool) -> bool {
        match self.puzzle.goal {
            Goal::Nearest => ate,
            Goal::Target => self.puzzle.targets().binary_search(&state.body[0]).is_ok(),
            Goal::All | Goal::InOrder => state.meals() == self.apples.len(),
        }
    }

    fn start(&self) -> State {
        let eaten = vec![0; self.apples_on_the_way().div_ceil(32)];
        State { body: self.puzzle.snake.to_vec(), clock: 0, health: self.puzzle.health.unwrap_or(0), eaten }
    }

    fn allow(&self, state: &State, cell: Index) -> bool {
        let staying = state.body.len() - usize::from(self.puzzle.tail == Tail::Follow);
        !state.body[..staying].contains(&cell) && look_up(&self.opens, cell) <= state.clock + 1
    }

    /// Moves the body alone.
    fn advance(&self, state: &State, cell: Index, next: &mut State) {
        next.body.clear();
        next.body.push(cell);
        next.body.extend(&state.body[..state.body.len() - 1]);
        next.clock = (state.clock + 1).min(self.last_opening);
    }

    /// Makes a move of a route, and says whether it ate. `None` if the snake dies of it.
    fn play(&self, state: &State, cell: Index, next: &mut State) -> Option<bool> {
        self.advance(state, cell, next);
        next.eaten.clone_from(&state.eaten);
        let Some(apple) = self.apple_on(state, cell) else {
            next.health = self.puzzle.health.map_or(Some(0), |_| self.puzzle.health_after(state.health, cell))?;
            return (!self.puzzle.is_deadly(cell)).then_some(false);
        };
        next.body.extend(state.body.last());
        next.health = self.puzzle.health.map_or(0, |_| self.puzzle.full_health);
        if let Some(word) = next.eaten.get_mut(apple / 32) {
            *word |= 1 << (apple % 32);
        }
        Some(true)
    }

    /// Offers the route to a state that has arrived, unless it needs an escape and has none. Says whether it did.
    fn offer_if_safe(
        &self,
        end: &State,
        route: impl FnOnce() -> Route,
        bounds: &mut Bounds,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let has_apple = |cell: Index| cell != end.body[0] && self.apple_on(end, cell).is_some();
        let escape = if self.puzzle.safe { self.escape(end, has_apple, budget)? } else { None };
        let is_answer = escape.is_some() || !self.puzzle.safe;
        if is_answer {
            bounds.offer(route(), escape, budget);
        }
        Ok(is_answer)
    }

    /// A snake can move for ever exactly when a depth-first search returns to a state on its own path.
    fn escape(
        &self,
        first: &State,
        has_apple: impl Fn(Index) -> bool,
        budget: &mut Budget,
    ) -> Result<Option<Escape>, Stop> {
        let graph = self.puzzle.graph();
        let first = &State { body: first.body.clone(), clock: first.clock, ..State::default() };
        let mut states = States::new(graph, first.body.len(), 0);
        let (mut state, mut next) = (State::default(), State::default());
        // Numbers rise along the path, so it can be searched by halving.
        let mut path = vec![(states.add(first, 0, budget)?.0, graph.neighbours(first.body[0]))];
        while let Some((number, untried)) = path.last_mut() {
            let number = *number;
            states.load(number, &mut state, budget)?;
            let is_empty = |cell: Index| !has_apple(cell) && !self.puzzle.is_deadly(cell);
            let Some(cell) = untried.find(|&cell| is_empty(cell) && self.allow(&state, cell)) else {
                path.pop();
                continue;
            };
            budget.node()?;
            budget.charge_memory(Part::Escape, states.bytes() + bytes(&path))?;
            self.advance(&state, cell, &mut next);
            let (reached, is_new) = states.add(&next, number, budget)?;
            if is_new {
                path.push((reached, graph.neighbours(cell)));
            } else if let Ok(stem) = path.binary_search_by_key(&reached, |&(number, _)| number) {
                let moves = states.route(number, cell);
                let [stem, cycle] = [&moves[..stem], &moves[stem..]].map(|part| part.iter().copied().collect());
                return Ok(Some(Escape { stem, cycle }));
            }
        }
        Ok(None)
    }
}
