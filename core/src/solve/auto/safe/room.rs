//! Decides whether the snake has *room*: a way to move for ever, if health is ignored. Where no cell does damage, that
//! is an escape. It tries to follow the tail, then a short search, and only then a full one.
//!
//! **Why it is exact.** An endless walk returns to some cell, and up to the first return it is a simple path. That
//! return closes a cycle of at least the girth whose cells are all open by then, so the snake can repeat it for ever. A
//! depth-first search over simple paths therefore finds an escape if there is one. It drops a position that has no
//! first event (see `bound/events.rs`), or the same [key](merge) as one that is known to be trapped.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::EscapeResult;
use crate::Escape;
use crate::puzzle::{Index, sort_few};
use crate::solve::auto::Prover;
use crate::solve::auto::bound::{Arrival, Heuristic, Reached};
use crate::solve::auto::construct::EventPlan;
use crate::solve::auto::search::merge;
use crate::solve::budget::{Part, bytes};
use crate::solve::fingerprint::Fingerprint;
use crate::solve::techniques::Technique;
use crate::solve::trail::{Mode, NEVER, Trail};
use crate::solve::{Stop, tuning};

/// What choosing and making a move costs.
const TICKS_PER_MOVE: usize = 12;

enum Task {
    /// Move to `cell` from the position at `time`.
    Try { time: u32, cell: Index },
    /// Every move from the position with this key has failed.
    MarkTrapped(Fingerprint),
}

impl Prover<'_, '_> {
    /// A way to move for ever that keeps off the apples. With no effort, only the quick ways are tried.
    pub(crate) fn find_room(&mut self, effort: u64) -> Result<EscapeResult, Stop> {
        self.find_cycle(Mode::Room, effort)
    }

    /// Looks for a way to move for ever that may eat before its cycle. The search's bounds allow for no growth, so
    /// finding none proves nothing.
    pub(crate) fn find_room_by_eating(&mut self, effort: u64) -> Result<Option<Escape>, Stop> {
        for (mode, effort) in [(Mode::Room, 0), (Mode::StemWithMeals, effort)] {
            if let EscapeResult::Escapes(escape) = self.find_cycle(mode, effort)? {
                return Ok(Some(escape));
            }
        }
        Ok(None)
    }

    /// A way to move for ever that keeps off the cells which `mode` closes. The trail is left as it was.
    pub(super) fn find_cycle(&mut self, mode: Mode, effort: u64) -> Result<EscapeResult, Stop> {
        let (start, usual) = (self.trail.now(), self.trail.set_mode(mode));
        let mut result = match self.chase_tail(start)? {
            Some(escape) => EscapeResult::Escapes(escape),
            None => self.wander(start)?,
        };
        if matches!(result, EscapeResult::Undecided) && effort > 0 {
            result = self.search_escape(start, self.budget.ticks + effort)?;
        }
        self.trail.rewind(start);
        self.trail.set_mode(usual);
        Ok(result)
    }

    /// The usual escape: reach the body, as near the tail as may be, and follow it round.
    fn chase_tail(&mut self, start: u32) -> Result<Option<Escape>, Stop> {
        if !self.uses(Technique::TailChase) {
            return Ok(None);
        }
        let (trail, scratch) = (&mut self.trail, &mut *self.scratch);
        let (now, tail_time) = (trail.now(), (trail.now() + 1).saturating_sub(trail.girth()));
        let tail_cell = trail.since(tail_time)[0];
        if tail_cell == trail.head() {
            return Ok(None);
        }
        let to_tail = Heuristic::new(trail.puzzle, &[tail_cell]);
        let on_body = |at: Arrival| trail.last_visit(at.cell) >= Some(tail_time);
        let Some(Reached { time, path }) =
            scratch.flood.reach_from_head(trail, &to_tail, NEVER, on_body, self.budget)?
        else {
            return Ok(None);
        };
        // Each meal on the way holds the tail back for a move.
        let meals = path.iter().filter(|&&cell| trail.is_apple(cell)).count() as u32;
        let Some(mut path) =
            scratch.detours.stretch(trail, path, time + meals.next_multiple_of(2), &[], self.budget)?
        else {
            return Ok(None);
        };
        path.extend(&trail.since(trail.last_visit(path[path.len() - 1]).unwrap_or(now))[1..]);
        self.budget.spend(path.len())?;
        let escape = run_until_cycle(trail, &path[1..], start);
        trail.rewind(now);
        Ok(escape)
    }

    /// A short search with no bounds, which settles a small pocket or a roomy board for less than one bound costs.
    /// It follows the body where it can, and otherwise keeps to the walls.
    fn wander(&mut self, start: u32) -> Result<EscapeResult, Stop> {
        if !self.uses(Technique::Wander) {
            return Ok(EscapeResult::Undecided);
        }
        let (trail, mut untried) = (&mut self.trail, SmallVec::<[Arrival; 64]>::new());
        for _ in 0..tuning::wander_moves(trail.girth()) {
            let mut options = trail.options_by_ways_on();
            sort_few(&mut options, |&cell| Reverse(trail.last_visit(cell)));
            untried.extend(options.into_iter().rev().map(|cell| Arrival { time: trail.now() + 1, cell }));
            self.budget.spend(TICKS_PER_MOVE)?;
            let Some(Arrival { time, cell }) = untried.pop() else { return Ok(EscapeResult::Trapped) };
            trail.rewind(time - 1);
            if let Some(escape) = run_until_cycle(trail, &[cell], start) {
                return Ok(EscapeResult::Escapes(escape));
            }
        }
        trail.rewind(start);
        Ok(EscapeResult::Undecided)
    }

    /// The full depth-first search, until the budget's ticks reach `give_up`. It looks ahead at each fork.
    fn search_escape(&mut self, start: u32, give_up: u64) -> Result<EscapeResult, Stop> {
        let mut tasks = Vec::new();
        loop {
            let mut options = self.trail.options_by_ways_on();
            if options.len() > 1 {
                self.budget.spend(4)?;
                self.budget.charge_memory(Part::Escape, bytes(&tasks) + self.scratch.traps.bytes())?;
                let key = merge::key(&self.trail, 0, &mut self.scratch.flood, self.budget)?;
                let is_known_trap = self.scratch.traps.get(key).is_some();
                match if is_known_trap { EscapeResult::Trapped } else { self.look_ahead(start)? } {
                    EscapeResult::Trapped => options.clear(),
                    EscapeResult::Undecided if self.budget.ticks < give_up => {}
                    result => return Ok(result),
                }
                tasks.push(Task::MarkTrapped(key));
            }
            tasks.extend(options.into_iter().rev().map(|cell| Task::Try { time: self.trail.now(), cell }));
            self.budget.spend(TICKS_PER_MOVE)?;

            let (time, cell) = loop {
                match tasks.pop() {
                    None => return Ok(EscapeResult::Trapped),
                    Some(Task::MarkTrapped(key)) => self.scratch.traps.set(key, ()),
                    Some(Task::Try { time, cell }) => break (time, cell),
                }
            };
            self.trail.rewind(time);
            if let Some(escape) = run_until_cycle(&mut self.trail, &[cell], start) {
                return Ok(EscapeResult::Escapes(escape));
            }
        }
    }

    /// Judges the position by its first events. With none it is trapped, and a walk to the earliest may give an escape.
    fn look_ahead(&mut self, start: u32) -> Result<EscapeResult, Stop> {
        if !self.uses(Technique::FirstEvent) {
            return Ok(EscapeResult::Undecided);
        }
        let region_cells = self.region_cells(0);
        self.scratch.events.find(&self.trail, region_cells, self.budget)?;
        let dives = loop {
            let Some(event) = self.scratch.events.earliest() else { return Ok(EscapeResult::Trapped) };
            if let EventPlan::Stands { dives } = self.plan_event(event, &[])? {
                break dives;
            }
        };
        let now = self.trail.now();
        let escape = match dives.last().and_then(|dive| run_until_cycle(&mut self.trail, &dive[1..], start)) {
            None => self.chase_tail(start)?,
            escape => escape,
        };
        self.trail.rewind(now);
        Ok(escape.map_or(EscapeResult::Undecided, EscapeResult::Escapes))
    }
}

/// Moves along `cells` while that is legal. If the head returns to where it has been since `start`, that is an escape.
pub(super) fn run_until_cycle(trail: &mut Trail, cells: &[Index], start: u32) -> Option<Escape> {
    for &cell in cells {
        if !trail.allows(cell) {
            break;
        }
        let last_visit = trail.last_visit(cell);
        trail.push(cell);
        if let Some(visit) = last_visit.filter(|&visit| visit >= start) {
            let stem = trail.graph.route(&trail.since(start)[..=(visit - start) as usize]);
            return Some(Escape { stem, cycle: trail.route_since(visit) });
        }
    }
    None
}
