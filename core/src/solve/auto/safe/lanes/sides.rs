//! An escape cannot cross the route before it. This file finds on which side of the route the escape can be at each
//! cell, for all the routes of a [course](super::course) at once. They run from the head to one cell, the *stop*.
//!
//! Draw a line to the right from the head, and another from the stop. Give a curve a *side*, which changes whenever it
//! crosses either. Call the points where four cells meet *corners*. The *outside* is the corners that can be reached
//! from beyond the board without crossing an edge of the course.
//!
//! **Why it is sound.** A closed curve that keeps off a route encloses both its ends or neither, so it
//! crosses the two lines an even number of times. A curve through the outside and the escape's cells keeps
//! off the route. So each corner of the outside has one side, however it is reached, and an escape whose
//! side agrees with the outside's at one corner agrees with it at every corner that it touches.
//!
//! A wrapped board is not a plane, and there all cells have the same side.

use super::course::Course;
use crate::puzzle::Index;
use crate::solve::Stop;
use crate::solve::blocks::refill;
use crate::solve::budget::Budget;
use crate::solve::trail::Trail;
use crate::{Cell, Direction};

const EITHER_SIDE: u8 = 0b11;

#[derive(Default)]
pub(super) struct Sides {
    /// For each cell, a bit for each side that an escape may have there, at the cell's bottom right corner.
    allowed: Vec<u8>,
    /// For each cell, whether moving between it and the cell above changes the side.
    flips: Vec<bool>,
    /// The side of each corner of the outside. Corner `(row, column)` is at the top left of that cell.
    outside: Vec<Option<bool>>,
}

impl Sides {
    pub(super) fn find(&mut self, trail: &Trail, course: &Course, budget: &mut Budget) -> Result<(), Stop> {
        let (map, size) = (trail.puzzle.map, trail.graph.size());
        refill(&mut self.allowed, size, 1);
        refill(&mut self.flips, size, false);
        if trail.puzzle.rules.wrap {
            return Ok(());
        }
        let ends = [map.cell(trail.head()), map.cell(course.passes[0].cell)];
        // Whether a line runs between a corner and the one below it.
        let is_crossed = |(row, column): Cell| ends.iter().filter(|end| end.0 == row && end.1 < column).count() == 1;
        self.flood_outside(trail, course, is_crossed, budget)?;

        let width = map.columns() + 1;
        for (row, column) in map.cells() {
            let [left, right] = [column, column + 1].map(|column| is_crossed((row, column)));
            let top_left = row * width + column;
            let corners =
                [(top_left, left), (top_left + 1, right), (top_left + width, false), (top_left + width + 1, false)];
            let cell = map.index((row, column)) as usize;
            self.flips[cell] = right;
            self.allowed[cell] = corners.into_iter().fold(EITHER_SIDE, |allowed, (corner, flips)| {
                self.outside[corner].map_or(allowed, |side| allowed & 1 << u8::from(side ^ flips))
            });
            budget.spend(2)?;
        }
        Ok(())
    }

    fn flood_outside(
        &mut self,
        trail: &Trail,
        course: &Course,
        is_crossed: impl Fn(Cell) -> bool,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let map = trail.puzzle.map;
        let (height, width) = (map.rows() + 1, map.columns() + 1);
        let is_cut = |cell: Cell, direction| {
            let from = map.contains(cell).then(|| map.index(cell));
            from.is_some_and(|from| {
                trail.graph.step(from, direction).is_some_and(|to| course.has_edge(from, direction, to))
            })
        };
        refill(&mut self.outside, height * width, None);
        self.outside[0] = Some(false);
        let mut pending = vec![((0, 0), false)];
        while let Some(((row, column), side)) = pending.pop() {
            let (above, left) = (usize::wrapping_sub(row, 1), usize::wrapping_sub(column, 1));
            let steps = [
                ((above, column), (above, column), Direction::Left),
                ((row + 1, column), (row, column), Direction::Left),
                ((row, left), (row, left), Direction::Up),
                ((row, column + 1), (row, column), Direction::Up),
            ];
            for (corner @ (row, column), cell, edge) in steps {
                if row < height && column < width && self.outside[row * width + column].is_none() && !is_cut(cell, edge)
                {
                    let side = side ^ (edge == Direction::Left && is_crossed(cell));
                    self.outside[row * width + column] = Some(side);
                    pending.push((corner, side));
                }
            }
            budget.spend(3)?;
        }
        Ok(())
    }

    pub(super) fn allows(&self, cell: Index, side: bool) -> bool {
        self.allowed[cell as usize] & 1 << u8::from(side) != 0
    }

    /// Whether a move changes the side.
    pub(super) fn flips(&self, from: Index, direction: Direction, to: Index) -> bool {
        match direction {
            Direction::Up => self.flips[from as usize],
            Direction::Down => self.flips[to as usize],
            Direction::Left | Direction::Right => false,
        }
    }
}
