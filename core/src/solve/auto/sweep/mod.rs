//! Sweeps: breadth-first searches by time, over walks that are told apart by their last few moves.
//!
//! | Sweep | It remembers | It gives |
//! |---|---|---|
//! | Whole bodies | every cell that is closed | the answer, never much later than `bfs` would |
//! | Short memory | a few moves, and when the best healing cells open again | a lower bound |
//! | Beam | the same, but keeps only walks that are real | a route |
//!
//! **Why they are sound.** Forgetting a move only opens its cell. So by induction, for each real walk a
//! sweep has one of the same length and shape that is no worse fed, and the first to reach the goal bounds
//! the answer. Once nothing depends on the time, an earlier walk can do all that a later one can, and
//! stands for it. With girth − 2 moves, and one more for each meal, a shape holds every cell that is closed, so its walks are real, and
//! have the same escapes after one more move that eats. The beam drops walks, so it proves nothing.

mod layers;

mod shapes;

use self::layers::{Aim, Event, Layers};

use self::shapes::{MAX_POOLS, Memory};
use super::Prover;
use super::construct::Attempt;
use crate::solve::budget::Part;
use crate::solve::trail::NEVER;
use crate::solve::{Stop, tuning};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    WholeBodies,
    ShortMemory,
    Beam,
}

/// How a turn of work on a sweep has ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    /// It has nothing more to give.
    Finished,
    OutOfEffort,
    OutOfMemory,
}

/// One kind of sweep, through the rounds of a solve.
#[derive(Default)]
pub(super) struct Sweep {
    layers: Layers,
    /// How many have been finished. Each remembers more than the last.
    finished: u32,
    phase: Phase,
    /// The ticks that it has had.
    pub(super) ticks: u64,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Phase {
    #[default]
    NotStarted,
    Running,
    GivenUp,
}

impl Sweep {
    /// Readies it for another puzzle.
    pub(super) fn reset(&mut self) {
        (self.finished, self.phase, self.ticks) = (0, Phase::NotStarted, 0);
    }

    pub(super) fn can_go_on(&self) -> bool {
        self.phase != Phase::GivenUp
    }
}

impl Prover<'_, '_> {
    /// Goes on with the sweep over whole bodies. Like the others, it needs the trail to be at the start.
    pub(super) fn sweep_whole_bodies(&mut self, sweep: &mut Sweep, effort: u64) -> Result<(), Stop> {
        if !self.may_count_meals() {
            sweep.phase = Phase::GivenUp;
        } else if sweep.phase == Phase::NotStarted {
            let meals = if self.has_meals_on_the_way() { self.trail.apples_left() } else { 0 };
            // Where the tail is closes no cell, unless a meal holds it back for long. It also decides whether one fills the board.
            let rules = self.trail.puzzle.rules;
            let tail = (rules.safe && (self.may_fill_board() || rules.growth > 1)).into();
            let memory = Memory { moves: self.trail.girth().saturating_sub(2), meals, tail, pools: Vec::new() };
            sweep.layers.reset(memory, self.all_open(), &self.trail);
            sweep.phase = Phase::Running;
        }
        if sweep.phase == Phase::Running {
            self.work_on(sweep, Kind::WholeBodies, effort)?;
        }
        Ok(())
    }

    /// Raises the lower bound by sweeps that remember more and more.
    pub(super) fn sweep_for_bound(&mut self, sweep: &mut Sweep, effort: u64) -> Result<(), Stop> {
        self.sweep_in_part(sweep, Kind::ShortMemory, effort)
    }

    /// Looks for a better route by beams that remember more and more.
    pub(super) fn sweep_for_route(&mut self, sweep: &mut Sweep, effort: u64) -> Result<(), Stop> {
        self.sweep_in_part(sweep, Kind::Beam, effort)
    }

    /// One that is cut short starts again in the next round, since its times rest on the bounds of this one.
    fn sweep_in_part(&mut self, sweep: &mut Sweep, kind: Kind, effort: u64) -> Result<(), Stop> {
        let give_up = self.budget.ticks + effort;
        while sweep.phase != Phase::GivenUp && self.may_count_meals() && !self.is_settled() {
            let moves = tuning::MOVES_PER_SWEEP * sweep.finished;
            if sweep.finished > 0 && moves + 2 >= self.trail.girth() {
                break;
            }
            let stops = self.trail.puzzle.stops().iter().map(|&stop| self.trail.release(stop));
            let quiet_from =
                stops.filter(|&release| release < NEVER).fold(self.all_open().max(self.proven()), u32::max);
            let pools = self.best_pools(if kind == Kind::Beam { tuning::POOLS_IN_BEAM } else { MAX_POOLS });
            let memory = Memory { moves: moves.min(self.trail.girth().saturating_sub(2)), meals: 0, tail: 0, pools };
            sweep.layers.reset(memory, quiet_from, &self.trail);
            if self.work_on(sweep, kind, give_up.saturating_sub(self.budget.ticks))? != Ending::Finished {
                break;
            }
            sweep.finished += 1;
        }
        Ok(())
    }

    /// The cells that heal most.
    fn best_pools(&self, most: usize) -> Vec<crate::puzzle::Index> {
        let mut pools: Vec<_> = self.trail.puzzle.damage.iter().filter(|&&(_, damage)| damage < 0).collect();
        pools.sort_by_key(|&&(_, damage)| damage);
        pools.into_iter().take(most).map(|&(cell, _)| cell).collect()
    }

    fn work_on(&mut self, sweep: &mut Sweep, kind: Kind, effort: u64) -> Result<Ending, Stop> {
        let before = self.budget.ticks;
        let ending = self.follow_events(&mut sweep.layers, kind, before + effort)?;
        sweep.ticks += self.budget.ticks - before;
        if ending == Ending::OutOfMemory {
            (sweep.layers, sweep.phase) = (Layers::default(), Phase::GivenUp);
        }
        Ok(ending)
    }

    fn follow_events(&mut self, layers: &mut Layers, kind: Kind, give_up: u64) -> Result<Ending, Stop> {
        let part = [Part::WholeBodies, Part::ShortMemory, Part::Beam][kind as usize];
        let (earliest, regains_health) = (self.proven(), self.heals || self.has_meals_on_the_way());
        while !self.is_settled() {
            if !self.budget.may_spare(part, layers.bytes()) {
                return Ok(Ending::OutOfMemory);
            }
            let aim = Aim { earliest, latest: self.best() - 1, regains_health, only_real_walks: kind == Kind::Beam };
            let next_check = give_up.min(self.budget.ticks + tuning::TICKS_PER_POLL);
            match layers.next_event(&self.trail, &mut self.stages, aim, next_check, self.budget)? {
                Event::Pause if self.budget.ticks >= give_up => return Ok(Ending::OutOfEffort),
                Event::Pause => {}
                Event::End if kind == Kind::Beam => break,
                Event::NewLayer if kind == Kind::Beam => {}
                Event::NewLayer => self.prove(layers.time()),
                Event::End => self.prove(NEVER),
                Event::Arrival(path) => {
                    match (self.try_path(&path, tuning::ESCAPE_AFTER_ROUTE.of(self.effort))?, kind) {
                        (_, Kind::ShortMemory) | (Attempt::Accepted, Kind::Beam) => break,
                        (Attempt::Undecided, Kind::WholeBodies) => return Ok(Ending::OutOfEffort),
                        _ => layers.pass(),
                    }
                    if self.budget.ticks >= give_up {
                        return Ok(Ending::OutOfEffort);
                    }
                }
            }
        }
        Ok(Ending::Finished)
    }
}
