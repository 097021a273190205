//! What settles an ordinary puzzle at once: a beeline, or the bit-parallel flood.
//!
//! They read the caller's position where it lies, and are too short to need a budget.

use super::bound::BitFlood;
use super::construct::beeline;
use super::goal::is_last_leg;
use crate::Route;
use crate::puzzle::{Marks, View};
use crate::solve::techniques::{Technique, Techniques};

/// What is known about a puzzle's routes, with health and `safe` left aside.
pub(crate) enum Finding {
    Shortest(Route),
    NoRoute,
    /// No route has fewer moves.
    AtLeast(u32),
    /// At least this many moves, which this route would take if the snake could wait on it.
    Waiting(u32, Route),
}

#[derive(Default)]
pub(crate) struct Quick {
    bit_flood: BitFlood,

    /// For a puzzle, which unlike a position has no marks of its own.
    marks: Marks,
}

impl Quick {
    /// `marks` are the position's, if the puzzle is one.
    #[inline(always)]
    pub(crate) fn quick_bound(&mut self, puzzle: &View, marks: Option<&Marks>, techniques: Techniques) -> Finding {
        let marks = match marks {
            Some(marks) => marks,
            None if puzzle.map.is_small() => {
                self.marks.mark_closed_cells(puzzle);
                &self.marks
            }
            None => return without_looking(puzzle),
        };
        if techniques.has(Technique::Beeline)
            && let Some(route) = beeline(puzzle, marks)
        {
            return Finding::Shortest(route);
        } else if !puzzle.map.is_small() || puzzle.apples.is_empty() {
            return without_looking(puzzle);
        }
        if techniques.has(Technique::BitParallel) { self.bit_flood.run(puzzle, marks) } else { without_looking(puzzle) }
    }

    /// The same for any goal. A route starts with a way to one of its [stops](View::stops), and meals open no cell.
    #[inline(never)]
    pub(crate) fn bound_first_leg(&mut self, puzzle: &View, marks: Option<&Marks>, techniques: Techniques) -> Finding {
        if puzzle.is_at_goal() || puzzle.stops().contains(&puzzle.head()) {
            return Finding::AtLeast(0);
        }
        match self.quick_bound(&View { apples: puzzle.stops(), ..puzzle.for_nearest() }, marks, techniques) {
            Finding::Shortest(_) | Finding::Waiting(..) if !is_last_leg(puzzle) => Finding::AtLeast(1),
            finding => finding,
        }
    }
}

fn without_looking(puzzle: &View) -> Finding {
    if puzzle.apples.is_empty() {
        Finding::NoRoute
    } else if puzzle.apples.contains(&puzzle.head()) {
        Finding::Shortest(Route::default())
    } else {
        Finding::AtLeast(1)
    }
}
