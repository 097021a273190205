//! The method for any game. It keeps a [`Lap`]: a path from the head through free cells to the tail, which closes a cycle
//! with the body. The snake follows it, and between moves the lap is changed for another, never given up.
//!
//! **Why a promise holds.** A move along the lap keeps the body on the cycle, whether or not it eats.
//!
//! - [`Fill`](Promise::Fill): the cycle has every cell. So the next one on it is free as long as any is. The lap is then only
//!   [reordered](anneal). After as many moves with no meal as there are cells, it is followed unchanged for as many again, so
//!   an apple that stays is reached.
//! - [`Alive`](Promise::Alive): a meal adds one segment, none is stacked, and the head may follow the tail. So a meal uses up
//!   just the free cell that it is on, and with none left the snake chases its tail, where no apple can appear. A snake that
//!   does not grow needs only a cycle of its girth.
//!
//! Under other rules, apples on each free cell of a shorter cycle would kill, so there is no promise.
//!
//! | Module | Purpose |
//! |---|---|
//! | [`lap`] | The lap, as it moves on with the snake |
//! | [`anneal`] | The search that brings an apple forward on it |
//! | [`paths`] | Other laps: a first, a longer one, or one through an apple |
//! | [`tuning`] | The budgets |

mod anneal;
mod lap;
mod paths;
mod saved;
mod tuning;

use std::collections::VecDeque;

use self::lap::Lap;
use self::paths::{Paths, Rooms};
pub(super) use self::saved::Saved;
use super::{Change, Effort, Promise};
use crate::advise::Advisor;
use crate::{Cell, Direction, Escape, Goal, Limits, Puzzle, Solver, Tail};
use snakepath_core::puzzle::unstacked;

#[derive(Clone, Default)]
pub(super) struct General {
    lap: Option<Lap>,
    pub(super) promise: Promise,
    /// Moves by the solver, which come before the lap: an escape, or a safe route to an apple in another room.
    walk: VecDeque<Direction>,
    /// Whether the walk is a route, and so is followed to its end.
    is_travelling: bool,
    clocks: Clocks,
    /// `None` until a position has been seen.
    rooms: Option<Rooms>,
}

/// What has been done since what, in moves.
#[derive(Clone, Copy, Default, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct Clocks {
    /// Since the apples last changed.
    waited: u32,
    /// Since the last meal, of those with an apple on the board.
    hungry: u32,
    /// Until the next try for a longer lap, and for one through an apple.
    to_lengthen: u32,
    to_reach: u32,
    /// The tries for a longer lap that have failed in a row.
    failures: u32,
    /// Whether the lap has been searched for this position.
    has_chosen: bool,
}

impl General {
    /// Takes in the next position, and works toward a promise.
    pub(super) fn see(&mut self, before: &Puzzle, now: &Puzzle, change: Change, effort: &mut Effort) {
        self.keep_up(before, now, change);
        if needs_advisor(now) {
            *self = Self { clocks: self.clocks, ..Self::default() };
            return;
        }
        if self.lap.is_none() && !self.is_travelling && (change != Change::Stayed || self.rooms.is_none()) {
            let paths = Paths::new(now);
            self.lap = paths.along(&self.walk).or_else(|| paths.shortest()).map(|cells| Lap::new(now, cells));
            self.clocks.to_lengthen = 0;
        }
        self.rooms.get_or_insert_with(|| Rooms::of(now));
        if self.clocks.to_lengthen == 0 && !self.is_travelling && !self.has_every_cell(now) {
            self.lengthen(now, effort);
        }
        self.promise = self.promise_for(now, self.promise == Promise::Alive);
        if self.promise != Promise::BestEffort {
            (self.walk, self.is_travelling) = Default::default();
        }
    }

    /// Moves the plans and the clocks on, and drops what no longer fits.
    fn keep_up(&mut self, before: &Puzzle, now: &Puzzle, change: Change) {
        if change == Change::Other {
            *self = Self::default();
        } else if change == Change::Moved {
            if self.walk.pop_front() != Some(now.graph().direction(before.snake[0], now.snake[0])) {
                self.walk.clear();
            }
            self.lap.take_if(|lap| !lap.advance(before, now));
            let Clocks { waited, to_lengthen, to_reach, .. } = &mut self.clocks;
            (*waited, *to_lengthen, *to_reach) =
                (waited.saturating_add(1), to_lengthen.saturating_sub(1), to_reach.saturating_sub(1));
            let has_eaten = now.snake.len() > before.snake.len() || before.view().apples.is_empty();
            self.clocks.hungry = if has_eaten { 0 } else { self.clocks.hungry.saturating_add(1) };
            self.clocks.has_chosen = false;
        }
        if before.view().apples != now.view().apples && before.view().sorted_apples() != now.view().sorted_apples() {
            self.clocks = Clocks { waited: 0, to_reach: 0, has_chosen: false, ..self.clocks };
            self.walk.clear();
            self.lap.take_if(|lap| lap.borrowed > 0);
        }
        self.is_travelling &= !self.walk.is_empty();
        self.lap.take_if(|lap| now.opens.iter().any(|&(cell, release)| release > 1 && lap.moves_to(cell).is_some()));
    }

    /// The cells on the cycle, or 0.
    fn length(&self, position: &Puzzle) -> usize {
        self.lap.as_ref().map_or(0, |lap| lap.free_cells() + lap.body(position).len())
    }

    fn has_every_cell(&self, position: &Puzzle) -> bool {
        self.length(position) == position.map().free_cells()
    }

    /// Whether the snake can go round its cycle after so many meals.
    fn has_room(&self, position: &Puzzle, meals: u32) -> bool {
        let fills = self.has_every_cell(position) && position.growth() > 0;
        let girth = if fills { position.view().girth().min(3) } else { position.view().girth_after(meals) };
        self.length(position) >= girth as usize
    }

    /// Whether a room that the cycle is not in may be large enough to go to, for the sake of an apple.
    fn has_other_room(&self, position: &Puzzle) -> bool {
        let second = self.rooms.map_or(0, |rooms| rooms.second);
        self.length(position) <= second as usize || position.view().girth_after(1) <= second
    }

    /// To go to another room is a risk, so the snake is promised to live only once it need not. From then on it `stays`.
    fn promise_for(&self, position: &Puzzle, stays: bool) -> Promise {
        if !self.has_room(position, 0) || position.opens.iter().any(|&(_, release)| release > 1) {
            return Promise::BestEffort;
        } else if self.has_every_cell(position) {
            return if position.growth() == 0 { Promise::Alive } else { Promise::Fill };
        }
        let can_chase_tail = || {
            position.tail() == Tail::Follow
                && !position.battlesnake()
                && unstacked(&position.snake).len() == position.snake.len()
                && !position.covers_an_apple()
        };
        let lives = position.growth() == 0 || position.growth() == 1 && can_chase_tail();
        if lives && (stays || !self.has_other_room(position)) { Promise::Alive } else { Promise::BestEffort }
    }

    /// Asks the oracle for a longer lap. It must keep the first apple, or that might never be eaten.
    fn lengthen(&mut self, position: &Puzzle, effort: &mut Effort) {
        let Some(lap) = &self.lap else { return };
        let next_apple = lap.first_of(position.view().apples);
        let is_overdue = next_apple.is_some() && self.clocks.waited as usize > self.length(position);
        let paths = Paths::new(position);
        let longer = (!is_overdue).then(|| paths.longer(lap.cells(), next_apple, effort)).flatten();
        self.clocks.failures = if longer.is_some() { 0 } else { self.clocks.failures.saturating_add(1) };
        // Two cells that the cycle misses can be taken in only while both are free, so they must be moved until they are.
        let may_fill = self.rooms.is_some_and(|rooms| rooms.may_fill) && self.clocks.failures < tuning::TRIES_TO_FILL;
        let other =
            longer.or_else(|| (may_fill && !is_overdue).then(|| paths.no_shorter(lap.cells(), next_apple, effort))?);
        self.clocks.to_lengthen = tuning::moves_to_lengthen(lap.free_cells(), may_fill, self.clocks.failures);
        self.lap = other.map(|cells| Lap::new(position, cells)).or(self.lap.take());
    }

    /// The move for the position that was seen last.
    pub(super) fn choose(&mut self, position: &Puzzle, is_steady: bool, effort: &mut Effort) -> Option<Direction> {
        if needs_advisor(position) {
            return advised(position, effort);
        } else if let Some(step) = filling_move(position) {
            return Some(step);
        } else if !std::mem::replace(&mut self.clocks.has_chosen, true) && !self.is_travelling {
            self.plan(position, is_steady, effort);
        }
        let on_lap = self.lap.as_ref().map(|lap| position.graph().direction(lap.cells()[0], lap.cells()[1]));
        let planned = self.walk.front().copied().or(on_lap.filter(|_| self.has_room(position, 0)));
        let is_legal = |step: &Direction| position.view().legal_moves().any(|legal| legal == *step);
        planned.filter(is_legal).or_else(|| advised(position, effort))
    }

    fn plan(&mut self, position: &Puzzle, is_steady: bool, effort: &mut Effort) {
        let apples = position.view().apples;
        let may_eat = |player: &Self| player.promise != Promise::BestEffort || player.has_room(position, 1);
        let is_on_lap = |player: &Self| player.lap.as_ref().is_some_and(|lap| lap.first_of(apples).is_some());
        let is_content = apples.is_empty() || is_on_lap(self) && may_eat(self);
        if !is_content && self.clocks.to_reach == 0 {
            self.reach_apple(position, effort);
        }
        if self.is_travelling {
            return;
        }
        let is_safe = self.has_room(position, 0) && (may_eat(self) || !is_on_lap(self));
        // Apples that come and go could keep it from one that stays, so a snake that is long hungry goes a lap with no change.
        let may_change = self.promise != Promise::Fill
            || (self.clocks.hungry as usize / position.map().free_cells()).is_multiple_of(2);
        match &mut self.lap {
            Some(_) if !may_change => {}
            Some(lap) if is_safe => {
                self.walk.clear();
                let is_stacked = unstacked(&position.snake).len() < position.snake.len();
                let may_borrow = is_steady
                    && self.promise == Promise::Fill
                    && apples.len() == 1
                    && !is_stacked
                    && !position.covers_an_apple();
                anneal::hasten(
                    lap,
                    position,
                    may_borrow,
                    tuning::ticks_to_hasten(effort.level, self.clocks.waited),
                    effort.random(),
                );
            }
            _ if self.walk.is_empty() => self.walk = escape(position, effort).unwrap_or_default(),
            _ => {}
        }
    }

    /// Looks for a lap through an apple, with room for the meal, and failing that for a safe route to another room.
    fn reach_apple(&mut self, position: &Puzzle, effort: &mut Effort) {
        let (free, paths) = (self.lap.as_ref().map_or(0, Lap::free_cells), Paths::new(position));
        self.clocks.to_reach = tuning::moves_to_reach(free.min(position.snake.len()));
        let girth = position.view().girth_after((self.promise == Promise::BestEffort).into());
        if let Some(cells) = paths.through_an_apple(girth, effort) {
            self.lap = Some(Lap::new(position, cells));
            self.clocks.failures = 0;
        } else if self.promise == Promise::BestEffort
            && self.has_other_room(position)
            && let Ok(safe) = position.to_builder().goal(Goal::Nearest).safe(true).build()
            && let Some(route) = Solver::new().solve(&safe, &limits(position, effort)).route()
        {
            (self.walk, self.is_travelling) = (route.iter().copied().collect(), true);
        }
    }

    /// Whether the snake has gone round once with no apple in prospect.
    pub(super) fn is_stuck(&self, position: &Puzzle) -> bool {
        let has_apple = self.lap.as_ref().is_some_and(|lap| lap.first_of(position.view().apples).is_some());
        let is_heading = self.is_travelling || has_apple && self.walk.is_empty();
        let laps = if is_heading { tuning::MOST_LAPS_TO_AN_APPLE } else { 1 };
        self.promise != Promise::Fill && self.clocks.waited as usize > laps * position.map().free_cells()
    }

    /// From the cell after the head, round to the head.
    pub(super) fn cycle(&self, position: &Puzzle) -> Option<Vec<Cell>> {
        let lap = self.lap.as_ref().filter(|_| !super::is_full(position))?;
        let cells = lap.cells()[1..=lap.free_cells()].iter().chain(lap.body(position).iter().rev());
        Some(cells.map(|&cell| position.map().cell(cell)).collect())
    }
}

/// A lap knows nothing of hunger or of other snakes.
fn needs_advisor(position: &Puzzle) -> bool {
    position.health().is_some() || position.has_deadly_cells() || !position.opponents().is_empty()
}

fn limits(position: &Puzzle, effort: &Effort) -> Limits {
    Limits::none().nodes(tuning::solver_nodes(effort.level, position.map().free_cells()))
}

fn advised(position: &Puzzle, effort: &Effort) -> Option<Direction> {
    let puzzle = position.to_builder().goal(Goal::Nearest).safe(false).build().ok()?;
    Advisor::new().moves(&puzzle, &[], &limits(position, effort)).ok()?.best()
}

/// The moves of an escape, until the whole body has lain on its cycle for a round.
fn escape(position: &Puzzle, effort: &Effort) -> Option<VecDeque<Direction>> {
    let escape: Escape = Solver::new().escape(position, &limits(position, effort)).ok()??;
    Some(escape.moves().take(escape.stem().len() + 2 * escape.cycle().len()).collect())
}

/// A move after which the snake covers every cell.
fn filling_move(position: &Puzzle) -> Option<Direction> {
    let is_one_short = unstacked(&position.snake).len() + 1 == position.map().free_cells();
    let fills = |&step: &Direction| position.after(step).is_ok_and(|after| super::is_full(&after));
    is_one_short.then(|| Direction::ALL.into_iter().find(fills)).flatten()
}
