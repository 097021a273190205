//! A bound for the rule `safe`: the snake's own route walls off part of the board, and its escape cannot cross that
//! wall. A *stop* is the apple or target on which the route ends, and to end there is *fatal* if it leaves no escape.
//!
//! The routes that end by a given time are too many to list, but they keep to a narrow [`course`]. An escape
//! that leaves the stop on one side of the route stays on that side, where there may be too little room.
//!
//! **Why it is sound.** For a girth of moves from now, a route that ends on a meal and its escape are one simple
//! path. With no meal it is one move less.
//! [`sides`] lays out a graph that holds the escape's part of that path for every route on the course.
//! [`room`] caps the length of a simple path in it. If the cap is less than the girth, no escape lasts.
//! An earlier meal has a narrower course and a lower cap, so it is fatal too.

mod course;
mod room;
mod sides;

use self::course::Course;
use self::room::Room;
use self::sides::Sides;
use crate::puzzle::Index;
use crate::solve::auto::Prover;
use crate::solve::auto::bound::Arrival;
use crate::solve::budget::Part;
use crate::solve::techniques::Technique;
use crate::solve::trail::Mode;
use crate::solve::{Stop, tuning};

/// A cell's share of the course, the sides and the room.
const BYTES_PER_CELL: usize = 160;

#[derive(Default)]
pub(crate) struct Lanes {
    course: Course,
    sides: Sides,
    room: Room,
}

impl Prover<'_, '_> {
    /// The first time from `time` on at which a safe route might end. It stops looking once it is past `enough`.
    pub(crate) fn bound_by_lanes(&mut self, mut time: u32, enough: u32) -> Result<u32, Stop> {
        let (stops, is_safe) = (self.leg.stops.len(), self.trail.puzzle.rules.safe);
        if !is_safe || !self.leg.is_last || stops > tuning::MOST_STOPS_FOR_LANES || self.may_fill_board() {
            return Ok(time);
        }
        while time <= enough && time < self.best() {
            for stop in 0..stops {
                if self.may_end_safely(self.leg.stops[stop], time)? {
                    return Ok(time);
                }
            }
            time += 1;
        }
        Ok(time)
    }

    fn may_end_safely(&mut self, stop: Index, time: u32) -> Result<bool, Stop> {
        if !self.lanes_apply(&[stop], time)? {
            return Ok(true);
        }
        Ok(self.may_take_so_long(&[stop], time)? && self.escape_may_last()?)
    }

    /// Whether a route might end with `approach`, a stop and the cells before it, at exactly `time`.
    pub(super) fn may_take_so_long(&mut self, approach: &[Index], time: u32) -> Result<bool, Stop> {
        if !self.lanes_apply(approach, time)? {
            return Ok(true);
        }
        let (trail, map) = (&self.trail, self.trail.puzzle.map);
        let distance = map.distance(map.cell(trail.head()), map.cell(approach[0]), trail.puzzle.rules.wrap) as u32;
        let coloured = trail.graph.coloured;
        Ok((!coloured || (time + trail.now() + distance).is_multiple_of(2))
            && self.find_course(approach, time)?
            && self.scratch.lanes.course.has_cell_for_each_move(coloured, self.budget)?)
    }

    /// Cells that each route passes, if it ends with `approach` by `time`. They are listed from there back to
    /// the head, at their latest times. `None` if all those routes are fatal.
    pub(super) fn passes_before(&mut self, approach: &[Index], time: u32) -> Result<Option<Vec<Arrival>>, Stop> {
        if !self.lanes_apply(approach, time)? {
            return Ok(Some(Vec::new()));
        }
        let may_be_safe = self.find_course(approach, time)? && self.escape_may_last()?;
        Ok(may_be_safe.then(|| self.scratch.lanes.course.passes[approach.len()..].to_vec()))
    }

    /// Whether to use this bound. It holds only for routes too short to enter a cell twice and for meals that add to the
    /// girth, and it costs the whole board.
    fn lanes_apply(&mut self, approach: &[Index], time: u32) -> Result<bool, Stop> {
        let (trail, size) = (&self.trail, self.trail.graph.size());
        let simple_until = trail.now() + trail.girth() - u32::from(!trail.is_apple(approach[0]));
        let is_simple_path = time < simple_until && !approach.contains(&trail.head());
        let is_affordable = !self.is_first_round && size as u64 <= tuning::LANE_CELLS.of(self.effort);
        let applies =
            self.uses(Technique::Lanes) && trail.puzzle.delay_by_meal() > 0 && is_simple_path && is_affordable;
        if applies {
            self.budget.charge_memory(Part::Lanes, size * BYTES_PER_CELL)?;
        }
        Ok(applies)
    }

    fn find_course(&mut self, approach: &[Index], time: u32) -> Result<bool, Stop> {
        self.scratch.lanes.course.find(&mut self.trail, approach, time, &mut self.scratch.flood, self.budget)
    }

    /// Whether some route on the course that was found last might leave its escape enough room.
    fn escape_may_last(&mut self) -> Result<bool, Stop> {
        let Lanes { course, sides, room } = &mut self.scratch.lanes;
        sides.find(&self.trail, course, self.budget)?;
        // An apple that the route may have eaten on its way is no obstacle.
        let mode = if self.leg.passes_apples { Mode::Route } else { Mode::Room };
        room.may_last(&mut self.trail, mode, course, sides, self.budget)
    }
}
