//! Recognises positions that have the same future, though their bodies differ, so that a search need try only one.
//!
//! A position's *key* is a hash of its head, its meals, and each closed cell that the head could meet before its
//! release time, with the moves left until then. A segment that will be gone before the head can get there is left out.
//!
//! **Why it is sound.** No walk reaches a cell sooner than the relaxed flood does, so a cell that the flood finds open
//! never stops one. Positions with one key therefore allow the same walks. A meal keeps the body's cells closed for
//! longer, so they count as closed for as many more moves as the meals to come can add. The flood goes on past
//! the goal, so the two positions allow the same endless walks too, which is all that an escape is, whatever the
//! body's shape. While hazards are fading, the time is part of the key.

use crate::puzzle::Index;
use crate::solve::auto::bound::{Arrival, Flood, Heuristic};
use crate::solve::budget::Budget;
use crate::solve::fingerprint::Fingerprint;
use crate::solve::trail::{NEVER, Trail};
use crate::solve::{Stop, tuning};

/// The kinds of member in a key.
const HEAD: u32 = 0;
const SEGMENT: u32 = 1;
const TIMED_CELL: u32 = 2;
const EATEN: u32 = 3;
pub(crate) const TIME: u32 = 4;
pub(super) const BODY: u32 = 5;

/// The key for walks under the trail's rules, on which the snake has at most so many `meals`.
pub(crate) fn key(trail: &Trail, meals: u32, flood: &mut Flood, budget: &mut Budget) -> Result<Fingerprint, Stop> {
    let (puzzle, now, girth) = (trail.puzzle, trail.now(), trail.girth());

    // Stopping the flood early is sound: a cell that it has not reached is taken to be reached when it stopped.
    let mut cells_left = tuning::key_cells(girth);
    let far_enough = |at: Arrival| {
        cells_left -= 1;
        cells_left == 0 || at.time >= now + girth
    };
    let end =
        flood.run(trail, Arrival::of_first_moves(trail), &Heuristic::new(puzzle, &[]), NEVER, far_enough, budget)?;
    let stopped = end.map_or(NEVER, |at| at.time);
    let left_from = |cell: Index| if cell == trail.head() { now } else { flood.time(cell, &trail.graph) };
    let reached = |cell: Index| trail.graph.neighbours(cell).map(left_from).fold(stopped, u32::min) + 1;

    let mut key = Fingerprint::default();
    key.add(HEAD, trail.head(), trail.mode() as u32);
    if puzzle.rules.fade > 0 && now < trail.hazards_until() {
        key.add(TIME, 1, now);
    }
    trail.eaten().for_each(|cell| key.add(EATEN, cell, 0));
    let (oldest, will_grow) = (now.saturating_sub(girth), trail.growth_by(meals));
    for (visit, &cell) in (oldest..).zip(trail.since(oldest)) {
        if trail.last_visit(cell) == Some(visit) && trail.left_at(will_grow, cell) > reached(cell) {
            key.add(SEGMENT, cell, visit + girth - now);
        }
        budget.spend(1)?;
    }
    let delayed_stops = if puzzle.rules.safe { puzzle.stops() } else { &[] };
    for cell in puzzle.opens.iter().map(|(cell, _)| cell).chain(delayed_stops.iter().copied()) {
        if (now + 2..NEVER).contains(&trail.opens(cell)) && trail.opens(cell) > reached(cell) {
            key.add(TIMED_CELL, cell, trail.opens(cell) - now);
        }
        budget.spend(1)?;
    }
    Ok(key)
}
