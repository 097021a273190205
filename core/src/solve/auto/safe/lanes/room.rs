//! Caps how long an escape can last beside any route of a [course](super::course). Its *room* is the cells that it
//! might enter from the route's last cell, the *stop*. A cell is in it once for each [side](super::sides) of the route.
//!
//! **Why it is sound.** A simple path crosses each biconnected block on its way once and alternates chessboard colours,
//! which caps the time at which it can be on a cell. So does the number of cells in the room and the course together. A
//! cell joins the room if it is released in time for a move from a neighbour at that one's cap, and then the caps are
//! worked out again. Once none joins, no escape can leave the room: its first move out would be too early.

use super::course::Course;
use super::sides::Sides;
use crate::puzzle::Index;
use crate::solve::Stop;
use crate::solve::auto::bound::Arrival;
use crate::solve::blocks::{Blocks, NONE, refill};
use crate::solve::budget::Budget;
use crate::solve::trail::{Mode, Trail};

#[derive(Clone, Copy)]
struct Vertex {
    cell: Index,
    side: bool,
    /// The parity of the moves from the stop.
    colour: usize,
    /// The latest time at which an escape might be here.
    cap: u32,
}

/// The room as a graph. Vertex 0 is the stop, from which an escape may take either side.
#[derive(Default)]
pub(super) struct Room {
    vertices: Vec<Vertex>,
    /// The vertex of each cell and side.
    numbers: Vec<[u32; 2]>,
    /// Each vertex's neighbour in each direction. The stop has a second four, for its other side.
    next: Vec<[u32; 8]>,
    blocks: Blocks,
}

impl Room {
    /// Whether an escape from the end of the course might last until the route's cells open again.
    pub(super) fn may_last(
        &mut self,
        trail: &mut Trail,
        mode: Mode,
        course: &Course,
        sides: &Sides,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let Arrival { time, cell: stop } = course.passes[0];
        let passed: Vec<Index> = course.passes.iter().map(|at| at.cell).collect();
        refill(&mut self.numbers, trail.graph.size(), [NONE; 2]);
        self.vertices.clear();
        self.vertices.push(Vertex { cell: stop, side: false, colour: 0, cap: time });
        self.next.clear();
        self.next.push([NONE; 8]);

        let meals = u32::from(trail.is_apple(stop));
        let simple_until = trail.now() + trail.girth() - 1 + meals;
        trail.avoiding(mode, &passed, |trail| {
            loop {
                let size = self.vertices.len();
                self.grow(trail, meals, sides, budget)?;
                if self.vertices.len() == size {
                    return Ok(false);
                }
                self.cap_times(trail, course, time, budget)?;
                if self.vertices.iter().any(|vertex| vertex.cap >= simple_until) {
                    return Ok(true);
                }
            }
        })
    }

    /// Adds the cells that the caps allow. Their own caps are only guesses, to let more join at once.
    fn grow(&mut self, trail: &Trail, meals: u32, sides: &Sides, budget: &mut Budget) -> Result<(), Stop> {
        let mut from = 0;
        while let Some(&at) = self.vertices.get(from) {
            for (direction, cell) in trail.graph.moves(at.cell) {
                let released = trail.release_after(meals, cell);
                let onward = at.side ^ sides.flips(at.cell, direction, cell);
                for (slot, side) in [(direction as usize, onward), (direction as usize + 4, !onward)]
                    .into_iter()
                    .take(if from == 0 { 2 } else { 1 })
                {
                    let number = &mut self.numbers[cell as usize][usize::from(side)];
                    if *number == NONE && released <= at.cap + 1 && sides.allows(cell, side) {
                        *number = self.vertices.len() as u32;
                        self.vertices.push(Vertex { cell, side, colour: 1 - at.colour, cap: at.cap + 1 });
                        self.next.push([NONE; 8]);
                    }
                    if *number != NONE && (from > 0 || released <= at.cap + 1) {
                        self.next[from][slot] = *number;
                        self.next[*number as usize][direction.opposite() as usize] = from as u32;
                    }
                }
            }
            budget.spend(3)?;
            from += 1;
        }
        Ok(())
    }

    fn cap_times(&mut self, trail: &Trail, course: &Course, time: u32, budget: &mut Budget) -> Result<(), Stop> {
        let Self { vertices, next, blocks, numbers } = self;
        let slots = |vertex: u32| (0..8).map(|slot| u8::from(next[vertex as usize][slot] != NONE) << slot).sum();
        blocks.split(next, slots, |vertex| vertices[vertex as usize].colour, budget)?;

        let is_first_of_cell = |at: &&Vertex| !at.side || numbers[at.cell as usize][0] == NONE;
        let off_course = vertices.iter().filter(is_first_of_cell).filter(|at| !course.has(at.cell)).count();
        let last = trail.now() + (course.len() + off_course) as u32 - 1;
        vertices[0].cap = time;
        for vertex in 1..vertices.len() {
            let block = blocks.list[blocks.block_of[vertex] as usize];
            let top = vertices[block.top as usize];
            let (like_top, unlike) = (block.colours[top.colour], block.colours[1 - top.colour]);
            let within = match (trail.graph.coloured, vertices[vertex].colour == top.colour) {
                (false, _) => block.size() - 1,
                (true, true) => 2 * unlike.min(like_top - 1),
                (true, false) => 2 * unlike.min(like_top) - 1,
            };
            vertices[vertex].cap = (top.cap + within).min(last);
        }
        budget.spend(vertices.len())
    }
}
