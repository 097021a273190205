//! Proves that a route which ends with a few given cells, an [approach](super::approaches), is *fatal*: it leaves no
//! escape, however the snake came to those cells.
//!
//! **Why it is sound.** The snake is placed on those cells, and the rest of its trail is forgotten, but for the
//! *passes*: the cells that [every such route passes](super::lanes). Less trail and later times only open cells. So if
//! it is trapped, it would be with the whole trail, and sooner too. The same holds for a snake that is placed on one of
//! the passes, as late as it can be there, and is not made to eat. Meals on the way are forgotten too, and so are the
//! apples that they might have been, since growth only closes cells.

use super::EscapeResult;
use crate::puzzle::{Index, Opens, View};
use crate::solve::auto::bound::Arrival;
use crate::solve::auto::{Prover, Scratch};
use crate::solve::bounds::Bounds;
use crate::solve::budget::Part;
use crate::solve::trail::{NEVER, Trail, TrailBuffers};
use crate::solve::{Stop, tuning};

/// What setting a position up costs, in ticks.
const TICKS_PER_POSITION: usize = 64;
const TICKS_PER_CELL: usize = 4;
/// A cell's share of the second prover's memory.
const NESTED_BYTES_PER_CELL: usize = 48;

/// A second prover's memory, for the positions after an approach.
#[derive(Default)]
pub(crate) struct NestedScratch {
    trail: TrailBuffers,
    scratch: Scratch,
}

impl Prover<'_, '_> {
    /// The first time from `time` on at which arriving by way of `approach` is not proven fatal.
    pub(super) fn first_survivable(&mut self, approach: &[Index], time: u32) -> Result<u32, Stop> {
        if !self.is_trap(approach, time)? {
            return Ok(time);
        }
        // Most delays are short, so the steps start small.
        let (mut fatal, mut open, all_open) = (time, time + 2, self.all_open());
        while self.is_trap(approach, open)? {
            if open >= all_open {
                return Ok(NEVER);
            }
            (fatal, open) = (open, all_open.min(time + tuning::DELAY_GROWTH * (open - time)));
        }
        while open - fatal > 1 {
            let middle = fatal.midpoint(open);
            if self.is_trap(approach, middle)? {
                fatal = middle;
            } else {
                open = middle;
            }
        }
        Ok(open)
    }

    /// Whether it is proven fatal to arrive by way of `approach` at `time` or sooner.
    fn is_trap(&mut self, approach: &[Index], time: u32) -> Result<bool, Stop> {
        let Some(passes) = self.passes_before(approach, time)? else { return Ok(true) };
        let (end, graph) = (Arrival { time, cell: approach[0] }, self.trail.graph);
        // Two passes side by side are a corridor with no way back. The room beyond it must hold both the rest of the
        // route and the escape, so the snake is first placed at the corridor's far end.
        let is_corridor = |pair: &[Arrival]| graph.neighbours(pair[0].cell).any(|cell| cell == pair[1].cell);
        if let Some(lane) = passes.windows(2).position(is_corridor)
            && self.is_trapped_on(&[passes[lane].cell], passes[lane].time, &passes[lane + 1..], end)?
        {
            return Ok(true);
        }
        self.is_trapped_on(approach, time, &passes, end)
    }

    /// Whether a snake is proven trapped if it lies on `cells` at `time`, with its other segments stacked on the last.
    /// It has been on the cells `passed`. `end` is where and when its route ends, no sooner than `time`. If that is a
    /// meal, the snake has its new segments already, and what is then left of its first body is released as much later.
    fn is_trapped_on(&mut self, cells: &[Index], time: u32, passed: &[Arrival], end: Arrival) -> Result<bool, Stop> {
        let (trail, puzzle, elapsed) = (&self.trail, self.trail.puzzle, time - self.trail.start);
        let growth = if trail.is_apple(end.cell) { puzzle.delay_by_meal() } else { 0 };
        let mut snake = cells.to_vec();
        snake.resize(puzzle.snake.len() + growth as usize, cells[cells.len() - 1]);
        let is_uneaten = |&apple: &Index| apple != end.cell && trail.is_stop(apple);
        let apples: Vec<_> = puzzle.apples.iter().copied().filter(is_uneaten).collect();

        let held_back = |release: u32| release + if trail.start + release > end.time { growth } else { 0 };
        let old_body = puzzle.snake.iter().copied().zip((0..=puzzle.girth()).rev().map(held_back));
        let closed = old_body.chain(passed.iter().map(|at| (at.cell, puzzle.girth() + 1))).chain(puzzle.opens.iter());
        let closed: Vec<_> = closed.filter(|&(_, release)| release > elapsed).collect();
        // Hazards count only from the end on, where the snake has no more than full health.
        let damage = if cells[0] == end.cell { puzzle.damage } else { &[] };
        let health = puzzle.health.map(|_| puzzle.rules.full_health);
        let (opens, faded_for) = (Opens::new(&closed, elapsed), puzzle.faded_for.saturating_add(elapsed));
        let after = View { snake: &snake, apples: &apples, opens, damage, faded_for, health, ..puzzle.for_nearest() };
        self.is_trapped(&View { last_move: None, ..after }, tuning::TRAP_PROOF.of(self.effort))
    }

    /// Whether the snake of another puzzle is proven, with so much effort, to have no escape.
    pub(crate) fn is_trapped(&mut self, puzzle: &View, effort: u64) -> Result<bool, Stop> {
        let entries = puzzle.snake.len() + puzzle.opens.len() + puzzle.apples.len();
        self.budget.spend(TICKS_PER_POSITION + TICKS_PER_CELL * entries)?;
        self.budget.charge_table(Part::Traps, NESTED_BYTES_PER_CELL * self.trail.graph.size())?;
        let (nested, mut unused) = (self.scratch.nested.get_or_insert_default(), Bounds::default());
        let puzzle = puzzle.with_safe(false);
        let trail = Trail::new(&puzzle, &mut nested.trail, self.budget)?;
        let mut prover = Prover::new(trail, &mut nested.scratch, self.techniques, &mut unused, self.budget);
        Ok(matches!(prover.find_escape(effort)?, EscapeResult::Trapped))
    }
}
