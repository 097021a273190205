//! The search's own copy of a position, with a release time for every cell. A move costs O(1), meals included.
//!
//! The body is the end of the head's own trail, so the clock starts when the head was where the tail is now. All times
//! here and in the techniques are on that clock: with k segments, the puzzle's own position is at time k − 1.

use smallvec::SmallVec;

use super::Stop;
use super::budget::{Budget, Part, bytes};
use super::tuning::MAX_CELLS_TO_CLEAR;
use crate::puzzle::{DEADLY, Graph, Index, View, sort_few};
use crate::{Fault, Goal, Route};

/// This release time, and any later one, never comes.
pub(crate) const NEVER: u32 = (1 << 29) - 1;
/// Bounds are cut to this, so that no time that will come is taken for [`NEVER`]. No trail is made so long.
pub(crate) const FAR: u32 = 1 << 27;

// What is on a cell. These bits share a number with the time at which it opens.
const APPLE: u32 = 1 << 31;
const TARGET: u32 = 1 << 30;
/// The cell does damage to a snake whose health is limited.
const HAZARD: u32 = 1 << 29;

/// Laying a segment is so quick that the budget is told of many at once.
const SEGMENTS_PER_SPEND: usize = 1024;

/// The rules that moves are made under.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    /// Those of a route.
    Route,
    /// The same, with the cells closed on which the route would stop.
    BeforeStop,
    /// Apples are closed, and health is left aside. This asks only whether there is room.
    Room,
    /// Hazards are closed too, as they are to the cycle of an escape.
    OffHazards,
    /// Those of an escape's stem: apples are closed, and hazards can kill.
    Stem,
    /// The same, but the snake may eat.
    StemWithMeals,
}

/// The memory of a [`Trail`], kept between solves. `cells` is all zero while no trail uses it.
#[derive(Default)]
pub(crate) struct TrailBuffers {
    /// For each cell: when the snake releases it if it has eaten nothing, and when it opens, with what is on it.
    cells: Vec<[u32; 2]>,
    /// The head's cell at each time.
    walk: Vec<Index>,
    /// For each move made: the release time and the health that it replaced.
    undo: Vec<[u32; 2]>,
    /// The time of each meal, and the `tail_release` before it.
    meals: Vec<(u32, u32)>,
}

pub(crate) struct Trail<'a> {
    pub(crate) puzzle: &'a View<'a>,
    pub(crate) graph: Graph<'a>,
    buffers: &'a mut TrailBuffers,
    /// The time of the puzzle's own position.
    pub(crate) start: u32,
    /// The girth at the start.
    girth: u32,
    /// What the meals have added to that, and so to the release time of every segment.
    grown: u32,
    /// The release time, without `grown`, of the cell that the tail was on at the last meal. The snake had left any cell with
    /// an earlier one, so no meal closes that again.
    tail_release: u32,
    /// How many apples there were to eat at the start, with those that appear later.
    apples: u32,
    /// The bit of the cells that a route must come to next. An escape has none.
    stop: u32,
    /// From this time on no cell does damage.
    hazards_until: u32,
    mode: Mode,
    /// What counts of a cell's second number. A bit that counts closes its cells for ever.
    opens_mask: u32,
    health: Option<u32>,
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
        let mut trail = Self {
            puzzle,
            graph,
            buffers,
            start: puzzle.snake.len() as u32 - 1,
            girth: puzzle.girth(),
            grown: 0,
            tail_release: 0,
            apples: puzzle.later_apples().len() as u32,
            stop: 0,
            hazards_until: 0,
            mode: Mode::Route,
            opens_mask: NEVER,
            health: puzzle.health,
        };
        trail.set_mode(Mode::Route);
        trail.lay_snake(budget)?;
        trail.mark_cells(budget)?;
        Ok(trail)
    }

    fn lay_snake(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let TrailBuffers { cells, walk, .. } = &mut *self.buffers;
        for part in self.puzzle.snake.rchunks(SEGMENTS_PER_SPEND) {
            for &cell in part.iter().rev() {
                cells[cell as usize][0] = walk.len() as u32 + self.girth;
                walk.push(cell);
            }
            budget.spend(part.len())?;
        }
        Ok(())
    }

    fn mark_cells(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let (puzzle, start) = (self.puzzle, self.start);
        for (cell, release) in puzzle.opens.iter().chain(puzzle.behind().map(|cell| (cell, 2))) {
            self.close_until(cell, start + release);
            budget.spend(1)?;
        }
        for &cell in puzzle.apples {
            self.apples += u32::from(!self.is_apple(cell));
            self.buffers.cells[cell as usize][1] |= APPLE;
            budget.spend(1)?;
        }
        for &cell in puzzle.targets() {
            self.buffers.cells[cell as usize][1] |= TARGET;
            budget.spend(1)?;
        }
        let time_to_fade = |damage: i64| {
            puzzle.rules.moves_to_fade(damage).map_or(NEVER, |moves| start + moves.min(FAR.into()) as u32)
        };
        for (cell, damage) in puzzle.damage_now().filter(|&(_, damage)| damage > 0) {
            // Closing a deadly cell tells the floods what `allows` knows anyway. An apple makes it safe to enter.
            if puzzle.rules.is_deadly(damage) && !self.is_apple(cell) && puzzle.later_apples().is_empty() {
                self.close_until(cell, NEVER.min(time_to_fade(damage - DEADLY + 1) + 1));
            }
            if puzzle.health.is_some() {
                self.buffers.cells[cell as usize][1] |= HAZARD;
            }
            self.hazards_until = self.hazards_until.max(time_to_fade(damage));
            budget.spend(1)?;
        }
        Ok(())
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

    /// From this time on, no cell is closed by a timer or by the snake's first body, even after so many more `meals`, and
    /// none fades.
    pub(crate) fn all_open(&self, meals: u32) -> u32 {
        let faded = if self.puzzle.rules.fade > 0 { self.hazards_until + 1 } else { 0 };
        faded.max(self.start + self.puzzle.opens.last().max(self.puzzle.girth_after(self.meals() + meals)))
    }

    #[inline]
    fn meals(&self) -> u32 {
        self.buffers.meals.len() as u32
    }

    /// The most that so many more meals add to the release time of a cell.
    pub(crate) fn growth_by(&self, meals: u32) -> u32 {
        self.puzzle.girth_after(self.meals() + meals) - self.girth()
    }

    /// The apples that have been eaten, in order.
    pub(crate) fn eaten(&self) -> impl ExactSizeIterator<Item = Index> {
        self.buffers.meals.iter().map(|&(time, _)| self.buffers.walk[time as usize])
    }

    /// How many have not, with those that appear later.
    pub(crate) fn apples_left(&self) -> u32 {
        self.apples - self.meals()
    }

    /// The time of the last meal, or else of the start.
    pub(crate) fn last_meal(&self) -> u32 {
        self.buffers.meals.last().map_or(self.start, |&(time, _)| time)
    }

    /// Whether the last move ate.
    pub(crate) fn has_just_eaten(&self) -> bool {
        self.meals() > 0 && self.last_meal() == self.now()
    }

    /// Whether the moves so far have reached the goal.
    #[inline]
    pub(crate) fn has_arrived(&self) -> bool {
        self.puzzle.rules.goal.is_reached(self.meals() > 0, self.has(self.head(), TARGET), self.apples_left() as usize)
    }

    /// Whether the last move was a meal that left no cell free, and no segment stacked.
    pub(crate) fn has_filled_board(&self) -> bool {
        let is_alone = |(&cell, time): (&Index, u32)| self.last_visit(cell) == Some(time);
        self.body().len() == self.puzzle.map.free_cells()
            && self.has_just_eaten()
            && self.puzzle.rules.can_fill()
            && self.body().iter().rev().zip((0..=self.now()).rev()).all(is_alone)
    }

    /// The health left, if it is limited.
    pub(crate) fn health(&self) -> Option<u32> {
        self.health
    }

    /// From this time on no cell does damage. It is [`NEVER`] if damage does not fade, and 0 if there is none.
    pub(crate) fn hazards_until(&self) -> u32 {
        self.hazards_until
    }

    /// The head's cells from `time` to now.
    pub(crate) fn since(&self, time: u32) -> &[Index] {
        &self.buffers.walk[time as usize..]
    }

    /// The cell of each segment, tail first, without those that a meal has stacked on the tail.
    pub(crate) fn body(&self) -> &[Index] {
        self.since(self.tail_time())
    }

    /// When the head was where the tail is.
    fn tail_time(&self) -> u32 {
        let behind_head = self.meals().saturating_mul(self.puzzle.rules.growth).saturating_add(self.start);
        self.now().saturating_sub(behind_head).max(self.tail_release.saturating_sub(self.girth))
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
        (self.buffers.cells[cell as usize][1] & self.opens_mask).min(NEVER)
    }

    /// The first time at which the head may arrive on a cell.
    #[inline]
    pub(crate) fn release(&self, cell: Index) -> u32 {
        self.release_after(0, cell)
    }

    /// The same if meals to come hold the tail back for so many moves.
    #[inline]
    pub(crate) fn release_after(&self, delay: u32, cell: Index) -> u32 {
        self.left_at(delay, cell).max(self.opens(cell))
    }

    /// The same for the snake alone.
    #[inline]
    pub(crate) fn left_at(&self, delay: u32, cell: Index) -> u32 {
        let release = self.buffers.cells[cell as usize][0];
        if release < self.tail_release { 0 } else { release + self.grown + delay }
    }

    #[inline]
    fn has(&self, cell: Index, any_of: u32) -> bool {
        self.buffers.cells[cell as usize][1] & any_of != 0
    }

    #[inline]
    pub(crate) fn is_apple(&self, cell: Index) -> bool {
        self.has(cell, APPLE)
    }

    /// Whether the cell is one of those that a route must come to next: a target, or else an apple on the board.
    #[inline]
    pub(crate) fn is_stop(&self, cell: Index) -> bool {
        self.has(cell, self.stop)
    }

    /// Whether the cell did damage at the start, and health is limited.
    pub(crate) fn is_hazard(&self, cell: Index) -> bool {
        self.has(cell, HAZARD)
    }

    /// Whether the head may move to this neighbour now.
    #[inline]
    pub(crate) fn allows(&self, cell: Index) -> bool {
        self.release(cell) <= self.now() + 1 && self.health_on(cell).is_ok()
    }

    /// The health after a move to a cell.
    #[inline]
    pub(crate) fn health_on(&self, cell: Index) -> Result<Option<u32>, Fault> {
        let (puzzle, eats) = (self.puzzle, self.is_apple(cell));
        let damage = if puzzle.damage.is_empty() { 0 } else { puzzle.damage_after(self.now() - self.start, cell) };
        match self.mode {
            Mode::Route | Mode::BeforeStop => puzzle.rules.enter(self.health, damage, eats),
            Mode::Stem | Mode::StemWithMeals => puzzle.rules.enter_escaping(self.health, damage, eats),
            Mode::Room | Mode::OffHazards => puzzle.rules.enter(None, damage, eats).map(|_| self.health),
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
        sort_few(&mut options, |&cell| {
            self.graph.neighbours(cell).filter(|&next| self.release(next) <= self.now() + 2).count()
        });
        options
    }

    /// Makes a move that the trail [`allows`](Self::allows), and eats any apple there.
    #[inline]
    pub(crate) fn push(&mut self, cell: Index) {
        debug_assert!(self.allows(cell) && self.graph.neighbours(self.head()).any(|next| next == cell));
        let (time, health) = (self.now() + 1, self.health_on(cell).unwrap_or_default());
        let replaced = std::mem::replace(&mut self.buffers.cells[cell as usize][0], time + self.girth);
        self.buffers.undo.push([replaced, std::mem::replace(&mut self.health, health).unwrap_or(0)]);
        if self.is_apple(cell) {
            let tail_release = self.tail_time() + self.girth;
            self.swap_apple(cell);
            self.buffers.meals.push((time, std::mem::replace(&mut self.tail_release, tail_release)));
            self.grown = self.puzzle.girth_after(self.meals()) - self.girth;
        }
        self.buffers.walk.push(cell);
    }

    /// Takes an apple away and shows the one that appears after it, if any does. A second call undoes the first.
    fn swap_apple(&mut self, eaten: Index) {
        for &cell in [&eaten].into_iter().chain(self.puzzle.later_apples().get(self.meals() as usize)) {
            self.buffers.cells[cell as usize][1] ^= APPLE;
        }
    }

    /// Moves along `cells` until a move is illegal or the goal is reached, and says whether all were made.
    pub(crate) fn follow(&mut self, cells: &[Index], budget: &mut Budget) -> Result<bool, Stop> {
        let buffers = bytes(&self.buffers.cells) + bytes(&self.buffers.walk);
        budget.charge_memory(Part::Trail, buffers + (self.buffers.undo.len() + cells.len()) * size_of::<[u32; 3]>())?;
        if self.now() as usize + cells.len() >= FAR as usize {
            return Err(Stop::Memory);
        }
        for &cell in cells {
            if self.has_arrived() || !self.allows(cell) {
                return Ok(false);
            }
            self.push(cell);
            budget.spend(2)?;
        }
        Ok(true)
    }

    /// [Follows](Self::follow) a path that starts on the head's cell.
    pub(crate) fn follow_path(&mut self, path: &[Index], budget: &mut Budget) -> Result<bool, Stop> {
        debug_assert_eq!(path[0], self.head());
        self.follow(&path[1..], budget)
    }

    /// Takes moves back, with their meals, until it is `time`.
    #[inline]
    pub(crate) fn rewind(&mut self, time: u32) {
        while let Some((meal, tail_release)) = self.buffers.meals.pop_if(|meal| meal.0 > time) {
            (self.grown, self.tail_release) = (self.puzzle.girth_after(self.meals()) - self.girth, tail_release);
            self.swap_apple(self.buffers.walk[meal as usize]);
        }
        let TrailBuffers { cells, walk, undo, .. } = &mut *self.buffers;
        let taken_back = walk.drain(time as usize + 1..).zip(undo.drain((time - self.start) as usize..));
        for (cell, [release, health]) in taken_back.rev() {
            cells[cell as usize][0] = release;
            self.health = self.health.map(|_| health);
        }
    }

    /// Keeps the head off a cell until `time`. A caller must have proven that no answer needs it sooner.
    pub(crate) fn close_until(&mut self, cell: Index, time: u32) {
        let opens = &mut self.buffers.cells[cell as usize][1];
        *opens = (*opens & NEVER).max(time) | *opens & !NEVER;
    }

    pub(crate) fn mode(&self) -> Mode {
        self.mode
    }

    /// Puts other rules in force, and returns those that were.
    pub(crate) fn set_mode(&mut self, mode: Mode) -> Mode {
        self.stop = match (mode, self.puzzle.rules.goal) {
            (Mode::Route | Mode::BeforeStop, Goal::Target) => TARGET,
            (Mode::Route | Mode::BeforeStop, _) => APPLE,
            _ => 0,
        };
        let closed = match mode {
            Mode::Route | Mode::StemWithMeals => 0,
            Mode::BeforeStop => self.stop,
            Mode::Room | Mode::Stem => APPLE,
            Mode::OffHazards => APPLE | HAZARD,
        };
        self.opens_mask = NEVER | closed;
        std::mem::replace(&mut self.mode, mode)
    }

    /// Runs `look` under other rules, with `cells` closed for ever.
    pub(crate) fn avoiding<T>(&mut self, mode: Mode, cells: &[Index], look: impl FnOnce(&Self) -> T) -> T {
        let close = |&cell: &Index| std::mem::replace(&mut self.buffers.cells[cell as usize][1], NEVER);
        let (before, usual): (Vec<u32>, _) = (cells.iter().map(close).collect(), self.set_mode(mode));
        let seen = look(self);
        self.set_mode(usual);
        cells.iter().zip(before).rev().for_each(|(&cell, before)| self.buffers.cells[cell as usize][1] = before);
        seen
    }
}

impl Drop for Trail<'_> {
    fn drop(&mut self) {
        let (puzzle, TrailBuffers { cells, walk, undo, meals }) = (self.puzzle, &mut *self.buffers);
        if walk.len() > MAX_CELLS_TO_CLEAR {
            *self.buffers = TrailBuffers::default();
            return;
        }
        let marked = puzzle.opens.iter().map(|(cell, _)| cell).chain(puzzle.damage.iter().map(|&(cell, _)| cell));
        let marked = marked.chain(puzzle.behind());
        for cell in walk.drain(..).chain(marked).chain(puzzle.apples.iter().chain(puzzle.goal_cells).copied()) {
            cells[cell as usize] = [0; 2];
        }
        undo.clear();
        meals.clear();
    }
}
