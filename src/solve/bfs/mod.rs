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
use crate::{Escape, Tail};

pub(super) fn solve(puzzle: &View, bounds: &mut Bounds, budget: &mut Budget) -> Result<(), Stop> {
    if WallDistance::unless_settled(puzzle, bounds, budget)?.is_none() {
        return Ok(());
    }
    let (rules, graph) = (Rules::new(puzzle), puzzle.graph());
    let (mut state, mut next) = (rules.start(), State::default());
    let mut states = States::new(graph, state.body.len());
    states.add(&state, 0, budget)?;

    // States are numbered in the order of the search, so the numbers are the queue.
    let (mut number, mut moves, mut layer_end) = (0, 1, 1);
    while number < states.len() {
        if number == layer_end {
            (moves, layer_end) = (moves + 1, states.len());
            bounds.raise(moves, budget);
        }
        budget.node()?;
        budget.charge_memory(Part::Search, states.bytes())?;
        states.load(number, &mut state, budget)?;
        for cell in graph.neighbours(state.body[0]).filter(|&cell| rules.allow(&state, cell)) {
            rules.advance(&state, cell, &mut next);
            if rules.has_apple(cell) {
                next.body.extend(state.body.last());
                let escape = if puzzle.safe { rules.escape(&next, Some(cell), budget)? } else { None };
                if escape.is_some() || !puzzle.safe {
                    bounds.offer(states.route(number, cell), escape, budget);
                    return Ok(());
                }
            } else if let Some(health) = puzzle.health.map_or(Some(0), |_| puzzle.health_after(state.health, cell))
                && !puzzle.is_deadly(cell)
            {
                next.health = health;
                states.add(&next, number, budget)?;
            }
        }
        number += 1;
    }
    Ok(())
}

/// An escape for the snake as it stands.
pub(super) fn escape(puzzle: &View, budget: &mut Budget) -> Result<Option<Escape>, Stop> {
    let rules = Rules::new(puzzle);
    rules.escape(&State { health: 0, ..rules.start() }, None, budget)
}

struct Rules<'a> {
    puzzle: &'a View<'a>,
    /// These two lists are sorted by cell.
    apples: Vec<Index>,
    opens: Vec<(Index, u32)>,
    last_opening: u32,
}

impl<'a> Rules<'a> {
    fn new(puzzle: &'a View<'a>) -> Self {
        Self { puzzle, apples: puzzle.sorted_apples(), opens: puzzle.opens.sorted(), last_opening: puzzle.opens.last() }
    }

    fn has_apple(&self, cell: Index) -> bool {
        self.apples.binary_search(&cell).is_ok()
    }

    fn start(&self) -> State {
        State { body: self.puzzle.snake.to_vec(), clock: 0, health: self.puzzle.health.unwrap_or(0) }
    }

    fn allow(&self, state: &State, cell: Index) -> bool {
        let staying = state.body.len() - usize::from(self.puzzle.tail == Tail::Follow);
        !state.body[..staying].contains(&cell) && look_up(&self.opens, cell) <= state.clock + 1
    }

    fn advance(&self, state: &State, cell: Index, next: &mut State) {
        next.body.clear();
        next.body.push(cell);
        next.body.extend(&state.body[..state.body.len() - 1]);
        (next.clock, next.health) = ((state.clock + 1).min(self.last_opening), 0);
    }

    /// A snake can move for ever exactly when a depth-first search returns to a state on its own path.
    fn escape(&self, first: &State, eaten: Option<Index>, budget: &mut Budget) -> Result<Option<Escape>, Stop> {
        let graph = self.puzzle.graph();
        let mut states = States::new(graph, first.body.len());
        let (mut state, mut next) = (State::default(), State::default());
        // Numbers rise along the path, so it can be searched by halving.
        let mut path = vec![(states.add(first, 0, budget)?.0, graph.neighbours(first.body[0]))];
        while let Some((number, untried)) = path.last_mut() {
            let number = *number;
            states.load(number, &mut state, budget)?;
            let is_empty = |cell: Index| (Some(cell) == eaten || !self.has_apple(cell)) && !self.puzzle.is_deadly(cell);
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
