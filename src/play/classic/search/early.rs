//! Routes for the start of a game. A short snake may ignore the one-way streets and take the solver's shortest route,
//! as long as the [guarantee](crate::play::classic::guarantee) still holds after it.

use super::Plan;
use crate::play::classic::streets::Index;
use crate::play::classic::trail::Trail;
use crate::play::classic::{Random, repayment, tuning};
use crate::{Direction, Limits, Map, Puzzle, Solver, Tail};

/// That route, if the snake is short enough and the guarantee is found to hold. The trail is left at its start.
pub(super) fn plan(trail: &mut Trail, apple: Index, random: &mut Random) -> Option<Plan> {
    // With both sides odd, the twin's index stands for two cells. Only the streets are sure to lead to and from both.
    if trail.length > tuning::longest_off_the_streets(trail.streets.area())
        || [apple, trail.head()].contains(&trail.streets.twin())
    {
        return None;
    }
    let cells = shortest_route(trail, apple)?;
    trail.follow(&cells);
    let gone = trail.moves() - 1;
    let is_in_debt = trail.debt() > gone;
    let tries = if is_in_debt { tuning::TRIES_OFF_THE_STREETS } else { 0 };
    let repayment = (0..tries).find_map(|_| repayment::find(trail, gone, random, &mut 0));
    trail.rewind(0);
    (!is_in_debt || repayment.is_some()).then_some(Plan { cells, repayment })
}

fn shortest_route(trail: &Trail, apple: Index) -> Option<Vec<Index>> {
    let streets = trail.streets;
    let map = Map::from_fn(streets.rows, streets.columns, |cell| Some(cell) != streets.corner()).ok()?;
    let snake = trail.steps()[1..].iter().rev().map(|step| streets.cell(step.cell));
    let puzzle = Puzzle::builder(map).snake(snake).apples([streets.cell(apple)]).tail(Tail::Block).build().ok()?;
    let outcome = Solver::new().solve(&puzzle, &Limits::none().nodes(tuning::NODES_OFF_THE_STREETS));
    let mut head = puzzle.head();
    let cell_after = |&step: &Direction| {
        head = puzzle.map().beside(head, step, false)?;
        Some(streets.index(head))
    };
    outcome.route()?.iter().map(cell_after).collect()
}
