//! Best-first search over the snake's positions, for when no route has been built that meets the lower bound. A
//! position is bounded only when its turn comes. Its children are its legal moves, and any *dives*: longer walks that
//! look promising, which let the search jump ahead.
//!
//! **Why it is exact.** Every legal move from an expanded position is queued, and a position is
//! dropped only if its bound is no better than the best route or one with the same future came no
//! later. So when the least bound in the queue reaches the best route, nothing is shorter.

pub(super) mod merge;
mod short;
mod tree;

pub(super) use self::short::ShortSearch;
use self::tree::Open;
pub(super) use self::tree::Tree;
use super::Prover;
use super::bound::Bound;
use super::construct::Attempt;
use crate::solve::budget::Part;
use crate::solve::techniques::Technique;
use crate::solve::{Stop, tuning};

impl Prover<'_, '_> {
    /// Visits the open node with the least bound.
    pub(super) fn visit_next(&mut self, tree: &mut Tree) -> Result<(), Stop> {
        let Some(open) = tree.move_to_next(&mut self.trail, self.budget)? else { return Ok(()) };
        let now = self.trail.now();
        if now > self.trail.start {
            self.budget.spend(4)?;
            self.budget.charge_memory(Part::Search, tree.bytes())?;
            if !open.seen && self.is_repeat(tree)? {
                return Ok(());
            }
        }
        if !self.trail.has_arrived() {
            self.expand(tree, open)?;
        } else if (open.bound.0..self.best()).contains(&now)
            && self.arrive(tuning::ESCAPE_AFTER_ROUTE.of(self.effort))? == Attempt::Undecided
        {
            // The search goes on past it, for a route that is certain.
            tree.note_undecided(now);
        }
        Ok(())
    }

    /// Whether a position with the [same future](merge) as the trail's has come no later, and with no less health.
    fn is_repeat(&mut self, tree: &mut Tree) -> Result<bool, Stop> {
        if !self.uses(Technique::Merge) || self.is_first_safe_round() {
            return Ok(false);
        }
        // The last meal holds the tail back only for an escape.
        let (trail, is_safe) = (&self.trail, self.trail.puzzle.rules.safe);
        let meals = self.meals_to_come().saturating_sub(u32::from(!is_safe && !self.leg.passes_apples));
        let mut key = merge::key(trail, meals, &mut self.scratch.flood, self.budget)?;
        if is_safe && self.may_fill_board() {
            // Whether a meal fills the board depends on every segment, even on one that is in no walk's way.
            let body = trail.body();
            (0..).zip(body).for_each(|(segment, &cell)| key.add(merge::BODY, cell, segment));
            self.budget.spend(body.len())?;
        }
        Ok(tree.is_dominated(key, trail))
    }

    /// Bounds a position, then drops it, puts it back, or queues its children.
    fn expand(&mut self, tree: &mut Tree, open: Open) -> Result<(), Stop> {
        match self.bound(open.bound.0, tree.least_unsettled())? {
            Bound::Beaten => {}
            Bound::Postponed { time } => tree.requeue(open, time),
            Bound::Open { time, dives } => {
                for dive in dives.iter().filter(|_| self.techniques.has(Technique::Dives)) {
                    self.trail.follow_path(dive, self.budget)?;
                    tree.add_child(&mut self.trail, time);
                }
                for cell in self.trail.options_by_ways_on() {
                    self.trail.push(cell);
                    self.run_forced_moves()?;
                    tree.add_child(&mut self.trail, time);
                }
            }
        }
        Ok(())
    }

    /// Moves on while there is one way to go.
    fn run_forced_moves(&mut self) -> Result<(), Stop> {
        for _ in 0..tuning::max_forced_moves(self.trail.girth()) {
            let mut options = self.trail.options();
            let (Some(only), None) = (options.next(), options.next()) else { break };
            drop(options);
            if !self.trail.follow(&[only], self.budget)? {
                break;
            }
        }
        Ok(())
    }
}
