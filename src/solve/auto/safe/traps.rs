//! Whether eating by way of a few last cells is fatal, however the snake came to them.
//!
//! **Why it is sound.** The snake is placed on those cells, and the rest of its trail is forgotten, but for
//! the cells that [every route passes](super::lanes). Less trail and later times only open cells. So if it
//! is trapped, it would be with the whole trail, and sooner too. The same holds for a snake that is placed
//! on one of the passes, as late as it can be there, and is not made to eat.

use super::EscapeResult;
use crate::puzzle::{Index, Opens, View};
use crate::solve::auto::bound::Arrival;
use crate::solve::auto::{Prover, Scratch};
use crate::solve::bounds::Bounds;
use crate::solve::trail::{NEVER, Trail, TrailBuffers};
use crate::solve::{Stop, tuning};

/// What setting a position up costs, in ticks.
const TICKS_PER_POSITION: usize = 64;
const TICKS_PER_CELL: usize = 4;

/// A second prover's memory, for the positions after an approach.
#[derive(Default)]
pub(crate) struct NestedScratch {
    trail: TrailBuffers,
    scratch: Scratch,
}

impl Prover<'_, '_> {
    /// The first time from `time` on at which eating by way of `approach` is not proven fatal.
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

    /// Whether it is proven fatal to eat by way of `approach` at `time` or sooner.
    fn is_trap(&mut self, approach: &[Index], time: u32) -> Result<bool, Stop> {
        let Some(passes) = self.passes_before(approach, time)? else { return Ok(true) };
        let (meal, graph) = (Arrival { time, cell: approach[0] }, self.trail.graph);
        // Beyond a single lane there is no way back, and the route takes its share of the room there.
        let is_lane = |pair: &[Arrival]| graph.neighbours(pair[0].cell).any(|cell| cell == pair[1].cell);
        if let Some(end) = passes.windows(2).position(is_lane)
            && self.is_trapped(&[passes[end].cell], passes[end].time, &passes[end + 1..], meal)?
        {
            return Ok(true);
        }
        self.is_trapped(approach, time, &passes, meal)
    }

    /// Whether a grown snake that lies on `cells` at `time`, with the rest of it stacked, is proven trapped.
    /// It has been on the cells `passed`. Its `meal`, which is no sooner, holds back the old body from then on.
    fn is_trapped(&mut self, cells: &[Index], time: u32, passed: &[Arrival], meal: Arrival) -> Result<bool, Stop> {
        let (puzzle, elapsed) = (self.trail.puzzle, time - self.trail.start);
        let mut snake = cells.to_vec();
        snake.resize(puzzle.snake.len() + 1, cells[cells.len() - 1]);
        let apples: Vec<_> = puzzle.apples.iter().copied().filter(|&apple| apple != meal.cell).collect();
        let held_back = |release: u32| release + u32::from(self.trail.start + release > meal.time);
        let old_body = puzzle.snake.iter().copied().zip((0..=puzzle.girth()).rev().map(held_back));
        let trail = old_body.chain(passed.iter().map(|at| (at.cell, puzzle.girth() + 1)));
        let closed: Vec<_> = trail.chain(puzzle.opens.iter()).filter(|&(_, release)| release > elapsed).collect();
        let opens = Opens::new(&closed, elapsed);
        let after = View { snake: &snake, apples: &apples, opens, damage: &[], health: None, safe: false, ..*puzzle };
        self.budget.spend(TICKS_PER_POSITION + TICKS_PER_CELL * (snake.len() + closed.len() + apples.len()))?;

        let (nested, mut unused) = (self.scratch.nested.get_or_insert_default(), Bounds::default());
        let trail = Trail::new(&after, &mut nested.trail, self.budget)?;
        let mut prover = Prover::new(trail, &mut nested.scratch, self.techniques, &mut unused, self.budget);
        Ok(matches!(prover.find_escape(tuning::TRAP_PROOF.of(self.effort))?, EscapeResult::Trapped))
    }
}
