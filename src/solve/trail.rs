//! The search's own copy of a position, with a release time for every cell. A move costs O(1).
//!
//! The body is the end of the head's own trail, so the clock starts when the head was where the tail
//! is now. All times here and in the techniques are on that clock: the puzzle is at time k − 1.

use smallvec::SmallVec;

use super::Stop;
use super::budget::{Budget, Part, bytes};
use super::tuning::MAX_CELLS_TO_CLEAR;
use crate::Route;
use crate::puzzle::{Graph, Index, View};

/// This release time, and any later one, never comes.
pub(crate) const NEVER: u32 = (1 << 30) - 1;
const APPLE: u32 = 1 << 31;
/// Laying a segment is so quick that the budget is told of many at once.
const SEGMENTS_PER_SPEND: usize = 1024;

/// What the snake eats before an escape.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Meal {
    None,
    /// The apple under its head. The tail stays for a move, so each release is one later.
    UnderHead,
}

/// The memory of a [`Trail`], kept between solves. `cells` is all zero while no trail uses it.
#[derive(Default)]
pub(crate) struct TrailBuffers {
    /// For each cell: when the snake releases it, and when `opens` does, with the `APPLE` bit.
    cells: Vec<[u32; 2]>,
    /// The head's cell at each time.
    walk: Vec<Index>,
    /// For each move made: the release time and the health that it replaced.
    undo: Vec<[u32; 2]>,
    meals: Vec<Eaten>,
}

/// An apple that has been eaten, and the second number that its cell had.
struct Eaten {
    time: u32,
    cell: Index,
    before: u32,
}

pub(crate) struct Trail<'a> {
    pub(crate) puzzle: &'a View<'a>,
    pub(crate) graph: Graph<'a>,
    buffers: &'a mut TrailBuffers,
    /// The time of the puzzle's own position.
    pub(crate) start: u32,
    girth: u32,
    /// The number of meals, kept at hand because each makes every segment's release one later.
    grown: u32,
    /// What counts of a cell's second number. An escape lets `APPLE` count, which closes apples for ever.
    opens_mask: u32,
    /// Whether moves cost health. An escape's do not.
    tracks_health: bool,
    health: u32,
}

impl<'a> Trail<'a> {
    pub(crate) fn new(puzzle: &'a View<'a>, buffers: &'a mut TrailBuffers, budget: &mut Budget) -> Result<Self, Stop> {
        let graph = puzzle.graph();
        let table = graph.size() * size_of::<[u32; 2]>();
        budget.charge_table(Part::Trail, table)?;
        budget.charge_memory(Part::Trail, table + size_of_val(puzzle.snake))?;
        if buffers.cells.len() < graph.size() {
            buffers.cells = budget.system.zeroed_table(graph.size())?;
        }
        let (start, girth) = (puzzle.snake.len() as u32 - 1, puzzle.girth());
        let (tracks_health, health) = (puzzle.health.is_some(), puzzle.health.unwrap_or(0));
        let trail = Self { puzzle, graph, buffers, start, girth, grown: 0, opens_mask: !APPLE, tracks_health, health };
        for part in puzzle.snake.rchunks(SEGMENTS_PER_SPEND) {
            for &cell in part.iter().rev() {
                trail.buffers.cells[cell as usize][0] = trail.buffers.walk.len() as u32 + girth;
                trail.buffers.walk.push(cell);
            }
            budget.spend(part.len())?;
        }
        for (cell, release) in puzzle.opens.iter() {
            let opens = &mut trail.buffers.cells[cell as usize][1];
            *opens = (start + release).max(*opens);
            budget.spend(1)?;
        }
        for &cell in puzzle.apples {
            trail.buffers.cells[cell as usize][1] |= APPLE;
            budget.spend(1)?;
        }
        for cell in puzzle.deadly_cells() {
            if !trail.is_apple(cell) {
                trail.buffers.cells[cell as usize][1] = NEVER;
            }
            budget.spend(1)?;
        }
        Ok(trail)
    }

    #[inline]
    pub(crate) fn now(&self) -> u32 {
        self.buffers.walk.len() as u32 - 1
    }

    #[inline]
    pub(crate) fn head(&self) -> Index {
        self.buffers.walk[self.now() as usize]
    }

    /// The fewest moves between two visits to a cell.
    #[inline]
    pub(crate) fn girth(&self) -> u32 {
        self.girth + self.grown
    }

    /// The apples that have been eaten.
    pub(crate) fn eaten(&self) -> impl ExactSizeIterator<Item = Index> {
        self.buffers.meals.iter().map(|meal| meal.cell)
    }

    /// The time of the last meal, or else of the start.
    pub(crate) fn last_meal(&self) -> u32 {
        self.buffers.meals.last().map_or(self.start, |meal| meal.time)
    }

    /// The health left, if it is limited.
    pub(crate) fn health(&self) -> Option<u32> {
        self.tracks_health.then_some(self.health)
    }

    /// The head's cells from `time` to now.
    pub(crate) fn since(&self, time: u32) -> &[Index] {
        &self.buffers.walk[time as usize..]
    }

    /// The moves made from `time` to now.
    pub(crate) fn route_since(&self, time: u32) -> Route {
        self.graph.route(self.since(time))
    }

    /// The last time that the head was on a cell.
    #[inline]
    pub(crate) fn last_visit(&self, cell: Index) -> Option<u32> {
        self.buffers.cells[cell as usize][0].checked_sub(self.girth)
    }

    /// When a cell opens, apart from the snake.
    #[inline]
    pub(crate) fn opens(&self, cell: Index) -> u32 {
        self.buffers.cells[cell as usize][1] & self.opens_mask
    }

    /// The first time at which the head may arrive on a cell.
    #[inline]
    pub(crate) fn release(&self, cell: Index) -> u32 {
        (self.buffers.cells[cell as usize][0] + self.grown).max(self.opens(cell))
    }

    /// The same once the snake has eaten, which holds its tail back for a move.
    #[inline]
    pub(crate) fn release_after_meal(&self, cell: Index) -> u32 {
        (self.buffers.cells[cell as usize][0] + 1).max(self.opens(cell))
    }

    #[inline]
    pub(crate) fn is_apple(&self, cell: Index) -> bool {
        self.buffers.cells[cell as usize][1] & APPLE != 0
    }

    /// Whether the head may move to this neighbour now.
    #[inline]
    pub(crate) fn allows(&self, cell: Index) -> bool {
        self.release(cell) <= self.now() + 1 && self.health_on(cell).is_some()
    }

    #[inline]
    fn health_on(&self, cell: Index) -> Option<u32> {
        if self.tracks_health && !self.is_apple(cell) {
            self.puzzle.health_after(self.health, cell)
        } else {
            Some(self.health)
        }
    }

    /// The cells that the head may move to now.
    #[inline]
    pub(crate) fn options(&self) -> impl Iterator<Item = Index> + '_ {
        self.graph.neighbours(self.head()).filter(|&cell| self.allows(cell))
    }

    /// The [`options`](Self::options), first the one with the fewest ways on, which wastes the least room.
    pub(crate) fn options_by_ways_on(&self) -> SmallVec<[Index; 4]> {
        let mut options: SmallVec<_> = self.options().collect();
        options.sort_by_key(|&cell| {
            self.graph.neighbours(cell).filter(|&next| self.release(next) <= self.now() + 2).count()
        });
        options
    }

    /// Makes a move that the trail [`allows`](Self::allows).
    #[inline]
    pub(crate) fn push(&mut self, cell: Index) {
        debug_assert!(self.allows(cell) && self.graph.neighbours(self.head()).any(|next| next == cell));
        let (release, health) = (self.now() + 1 + self.girth, self.health_on(cell).unwrap_or(0));
        let replaced = std::mem::replace(&mut self.buffers.cells[cell as usize][0], release);
        self.buffers.undo.push([replaced, std::mem::replace(&mut self.health, health)]);
        self.buffers.walk.push(cell);
    }

    /// Moves along `cells` until a move is illegal or eats, and says whether all were made.
    pub(crate) fn follow(&mut self, cells: &[Index], budget: &mut Budget) -> Result<bool, Stop> {
        let buffers = bytes(&self.buffers.cells) + bytes(&self.buffers.walk);
        budget.charge_memory(Part::Trail, buffers + (self.buffers.undo.len() + cells.len()) * size_of::<[u32; 3]>())?;
        for &cell in cells {
            if self.is_apple(self.head()) || !self.allows(cell) {
                return Ok(false);
            }
            self.push(cell);
            budget.spend(1)?;
        }
        Ok(true)
    }

    /// [Follows](Self::follow) a path that starts on the head's cell.
    pub(crate) fn follow_path(&mut self, path: &[Index], budget: &mut Budget) -> Result<bool, Stop> {
        debug_assert_eq!(path[0], self.head());
        self.follow(&path[1..], budget)
    }

    /// Takes moves back until it is `time`.
    #[inline]
    pub(crate) fn rewind(&mut self, time: u32) {
        let TrailBuffers { cells, walk, undo, .. } = &mut *self.buffers;
        let taken_back = walk.drain(time as usize + 1..).zip(undo.drain((time - self.start) as usize..));
        for (cell, [release, health]) in taken_back.rev() {
            cells[cell as usize][0] = release;
            self.health = health;
        }
    }

    /// Keeps the head off an apple until `time`, for a caller who has proven that no answer eats it sooner.
    pub(crate) fn delay_apple(&mut self, apple: Index, time: u32) {
        self.buffers.cells[apple as usize][1] = self.opens(apple).max(time) | APPLE;
    }

    /// Runs `look` with `cells` closed for ever.
    pub(crate) fn avoiding<T>(&mut self, cells: &[Index], look: impl FnOnce(&Self) -> T) -> T {
        let before: Vec<u32> =
            cells.iter().map(|&cell| std::mem::replace(&mut self.buffers.cells[cell as usize][1], NEVER)).collect();
        let seen = look(self);
        cells.iter().zip(before).for_each(|(&cell, before)| self.buffers.cells[cell as usize][1] = before);
        seen
    }

    /// Makes a move that the trail [`allows`](Self::allows), and eats an apple that it comes to.
    pub(crate) fn push_and_eat(&mut self, cell: Index) {
        self.push(cell);
        if self.is_apple(cell) {
            self.grow();
            self.health = self.puzzle.full_health;
        }
    }

    /// Takes moves back until it is `time`, with their meals.
    pub(crate) fn rewind_with_meals(&mut self, time: u32) {
        self.take_back_meals(time + 1);
        self.rewind(time);
    }

    /// Turns the apple under the head into a segment.
    fn grow(&mut self) {
        let (time, cell) = (self.now(), self.head());
        let before = self.buffers.cells[cell as usize][1];
        self.buffers.cells[cell as usize][1] = if self.puzzle.is_deadly(cell) { NEVER } else { before & !APPLE };
        self.buffers.meals.push(Eaten { time, cell, before });
        self.grown += 1;
    }

    /// Puts back the apples that were eaten at `time` or later.
    fn take_back_meals(&mut self, time: u32) {
        while let Some(meal) = self.buffers.meals.pop_if(|meal| meal.time >= time) {
            self.buffers.cells[meal.cell as usize][1] = meal.before;
            self.grown -= 1;
        }
    }

    /// Puts the rules of an escape in force, and returns the time.
    pub(crate) fn begin_escape(&mut self, meal: Meal) -> u32 {
        if meal == Meal::UnderHead {
            self.grow();
        }
        (self.opens_mask, self.tracks_health) = (!0, false);
        self.now()
    }

    /// Returns to the time and the rules before [`begin_escape`](Self::begin_escape).
    pub(crate) fn end_escape(&mut self, time: u32) {
        self.take_back_meals(time);
        self.rewind(time);
        (self.opens_mask, self.tracks_health) = (!APPLE, self.puzzle.health.is_some());
    }
}

impl Drop for Trail<'_> {
    fn drop(&mut self) {
        let TrailBuffers { cells, walk, undo, meals } = &mut *self.buffers;
        if walk.len() > MAX_CELLS_TO_CLEAR {
            *self.buffers = TrailBuffers::default();
            return;
        }
        let timed = self.puzzle.opens.iter().map(|(cell, _)| cell).chain(self.puzzle.deadly_cells());
        for cell in walk.drain(..).chain(timed).chain(self.puzzle.apples.iter().copied()) {
            cells[cell as usize] = [0; 2];
        }
        undo.clear();
        meals.clear();
    }
}
