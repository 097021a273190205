//! What settles an ordinary puzzle at once: a beeline, the bit-parallel flood, or a list of a few bodies.
//!
//! They read the caller's position where it lies, and are too short to need a budget.

use super::bound::BitFlood;
use super::construct::beeline;
use super::sweep::PackedBodies;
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
    packed_bodies: PackedBodies,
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
        let may_flood = techniques.has(Technique::BitParallel);
        match if may_flood { self.bit_flood.run(puzzle, marks) } else { without_looking(puzzle) } {
            open @ (Finding::AtLeast(_) | Finding::Waiting(..)) if techniques.has(Technique::PackedBodies) => {
                self.packed_bodies.run(puzzle).unwrap_or(open)
            }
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
