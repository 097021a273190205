//! The search for a route by a deadline, which learns from each failure which cells of the trail were to blame.
//!
//! It keeps one real trail. From its end it **probes**: it looks for a walk in the [relaxed graph](super::graph)
//! that keeps off that trail, though not off itself. If there is one, the trail follows it for as long as that is
//! legal. If not, the cells of the trail that the probe ran into are a **nogood** for the state, and the trail
//! takes a move back. The many ways to come to a state differ mostly in cells that are in no nogood.
//!
//! **Why it is sound.** Every real way on from the trail's end is a walk that a probe would find, unless it enters
//! one of those cells, or a state that has a nogood within them. With any trail that has those cells, the same
//! walks fail. So when a probe from the start fails, no route meets the deadline. Each move that is taken back is
//! refused by its own nogood from then on, so the search ends.

use super::graph::{NONE, Relaxed, States};
use super::nogoods::Visit;
use crate::solve::Stop;
use crate::solve::auto::Path;
use crate::solve::budget::{Budget, Part, bytes};
use crate::solve::trail::NEVER;

/// The memory is counted once in this many ticks.
const TICKS_PER_CHARGE: u64 = 1024;

pub(super) enum Progress {
    /// The trail has reached the goal by these cells. It stays there until it is [refused](Learner::refuse).
    Arrived(Path),
    Refuted {
        at_least: u32,
    },
    Paused,
}

/// A state on a probe's walk.
struct Step {
    state: u32,
    /// The best is last.
    untried: [u32; 4],
    left: usize,
    /// Whether the trail has had a part in the failures so far.
    blames_trail: bool,
    /// When the walk was on this cell before.
    earlier_visit: u32,
}

/// For one cell: the last move on which the trail was there, and the probe's walk; or 0.
type Visits = [u32; 2];
const TRAIL: usize = 0;
const WALK: usize = 1;

pub(super) struct Learner {
    part: Part,
    states: States,
    /// Each state on the trail, and when the trail was on its cell before.
    trail: Vec<(u32, u32)>,
    visits: Vec<Visits>,
    walk: Vec<Step>,
    /// The cells that the probe in hand has run into.
    blamed: Vec<Visit>,
    probes: u32,
    /// What was found alive in an earlier epoch may since have died.
    epoch: u32,
    nogood_bytes: usize,
    next_charge: u64,
}

impl Learner {
    pub(super) fn new(part: Part) -> Self {
        let (states, trail, visits, walk, blamed) = Default::default();
        Self { part, states, trail, visits, walk, blamed, probes: 0, epoch: 0, nogood_bytes: 0, next_charge: 0 }
    }

    /// [`NEVER`] until it has been started.
    pub(super) fn deadline(&self) -> u32 {
        if self.trail.is_empty() { NEVER } else { self.states.deadline }
    }

    /// What has been learnt for a later deadline still holds, and is kept.
    pub(super) fn start(&mut self, deadline: u32, relaxed: &Relaxed, budget: &mut Budget) -> Result<(), Stop> {
        let is_sooner = !self.trail.is_empty() && deadline < self.states.deadline;
        if self.visits.is_empty() {
            // There are two learners.
            budget.charge_table(Part::LearnerTables, 2 * relaxed.trail.graph.size() * size_of::<Visits>())?;
            self.visits = budget.system.zeroed_table(relaxed.trail.graph.size())?;
            self.trail.push((0, 0));
        }
        self.clear_walk();
        while self.trail.len() > 1 {
            self.take_back();
        }
        if !is_sooner {
            self.states.reset(relaxed);
            self.nogood_bytes = 0;
        }
        (self.states.deadline, self.epoch) = (deadline, self.epoch + 1);
        Ok(())
    }

    /// Goes on until the deadline is met or refuted, or the budget's ticks reach `give_up`.
    pub(super) fn run(&mut self, relaxed: &mut Relaxed, give_up: u64, budget: &mut Budget) -> Result<Progress, Stop> {
        while budget.ticks < give_up {
            let state = self.trail[self.trail.len() - 1].0;
            let place = self.states.list[state as usize].place;
            if relaxed.stages.has_arrived(place.stage, place.cell) {
                let cells = self.trail.iter().map(|&(state, _)| self.states.list[state as usize].place.cell);
                return Ok(Progress::Arrived(cells.collect()));
            }
            let Some(is_found) = self.probe(state, relaxed, give_up, budget)? else { break };
            if is_found {
                self.follow_walk(relaxed);
                continue;
            } else if self.trail.len() == 1 {
                return Ok(Progress::Refuted { at_least: self.states.least_beyond });
            }
            budget.spend(4)?;
            self.learn(state);
            self.take_back();
        }
        Ok(Progress::Paused)
    }

    /// Takes back a route that has arrived but has no escape, for which these visits are to blame.
    pub(super) fn refuse(&mut self, nogood: Vec<Visit>) {
        self.blamed = nogood;
        self.learn(self.trail[self.trail.len() - 1].0);
        self.take_back();
    }

    /// Keeps the blamed cells as a nogood. The state's own cell goes without saying.
    fn learn(&mut self, state: u32) {
        let (state, visits) = (&mut self.states.list[state as usize], &self.visits);
        self.blamed.retain(|visit| visit.cell != state.place.cell);
        // The latest cells come first, since another trail is least likely to have those.
        self.blamed.sort_unstable_by_key(|visit| std::cmp::Reverse((visits[visit.cell as usize][TRAIL], visit.since)));
        self.blamed.dedup_by_key(|visit| visit.cell);
        if self.blamed.is_empty() {
            (state.is_dead, self.epoch) = (true, self.epoch + 1);
        } else {
            self.nogood_bytes -= state.nogoods.bytes();
            state.nogoods.add(&self.blamed);
            self.nogood_bytes += state.nogoods.bytes();
        }
    }

    fn take_back(&mut self) {
        let (state, earlier_visit) = self.trail.pop().expect("the start is never taken back");
        self.visits[self.states.list[state as usize].place.cell as usize][TRAIL] = earlier_visit;
    }

    /// Extends the trail along the probe's walk, until that meets itself or a nogood.
    fn follow_walk(&mut self, relaxed: &Relaxed) {
        for step in 1..self.walk.len() {
            let (from, to) = (self.walk[step - 1].state, self.walk[step].state);
            if self.in_the_way(from, to, relaxed, TRAIL).is_some() || self.nogood_of(to).0.is_some() {
                break;
            }
            let place = self.states.list[to as usize].place;
            self.trail.push((to, std::mem::replace(&mut self.visits[place.cell as usize][TRAIL], place.time)));
        }
        self.clear_walk();
    }

    fn clear_walk(&mut self) {
        while !self.walk.is_empty() {
            self.retreat();
        }
    }

    /// The visit of the trail, or of the walk, that makes a move illegal.
    #[inline]
    fn in_the_way(&self, from: u32, to: u32, relaxed: &Relaxed, whose: usize) -> Option<Visit> {
        let [from, to] = [from, to].map(|state| self.states.list[state as usize].place);
        let since = (to.time + 1).saturating_sub(relaxed.girth(from.stage)).max(1);
        (self.visits[to.cell as usize][whose] >= since).then_some(Visit { cell: to.cell, since })
    }

    /// A nogood of the state that the trail has, and how many were read.
    #[inline]
    fn nogood_of(&self, state: u32) -> (Option<&[Visit]>, usize) {
        let is_made = |visit: &Visit| self.visits[visit.cell as usize][TRAIL] >= visit.since;
        let mut read = 0;
        let nogoods = self.states.list[state as usize].nogoods.newest_first();
        (nogoods.inspect(|_| read += 1).find(|nogood| nogood.iter().all(is_made)), read)
    }

    /// Depth-first search for a walk to the end that keeps off the trail. It leaves that in `walk`, or else `blamed`.
    ///
    /// With many apples one probe can be very long. So at `give_up` it returns `None`, and the next call goes on with it.
    fn probe(
        &mut self,
        start: u32,
        relaxed: &mut Relaxed,
        give_up: u64,
        budget: &mut Budget,
    ) -> Result<Option<bool>, Stop> {
        if self.walk.is_empty() {
            self.probes += 1;
            self.blamed.clear();
            self.advance(start, relaxed, budget)?;
        }
        while let Some(&Step { state: from, untried, left, .. }) = self.walk.last() {
            let top = self.walk.len() - 1;
            if left == 0 {
                let blames_trail = self.retreat().blames_trail;
                self.states.list[from as usize].is_dead = !blames_trail;
                if let Some(step) = self.walk.last_mut() {
                    step.blames_trail |= blames_trail;
                }
                continue;
            }
            let to = untried[left - 1];
            if !self.states.is_hopeless(to) {
                let Some(is_stopped) = self.is_stopped_by_trail(from, to, relaxed, give_up, budget)? else {
                    return Ok(None);
                };
                if is_stopped {
                    self.walk[top].blames_trail |= !self.states.list[to as usize].is_dead;
                } else if self.advance(to, relaxed, budget)? {
                    return Ok(Some(true));
                }
            }
            self.walk[top].left -= 1;
            if budget.ticks >= give_up {
                return Ok(None);
            }
        }
        Ok(Some(false))
    }

    /// Whether a probe need not make a move. It blames the trail only if the move could have led anywhere.
    #[inline]
    fn is_stopped_by_trail(
        &mut self,
        from: u32,
        to: u32,
        relaxed: &mut Relaxed,
        give_up: u64,
        budget: &mut Budget,
    ) -> Result<Option<bool>, Stop> {
        if let Some(visit) = self.in_the_way(from, to, relaxed, TRAIL) {
            let Some(is_alive) = self.is_alive(to, relaxed, give_up, budget)? else { return Ok(None) };
            self.blamed.extend(is_alive.then_some(visit));
            return Ok(Some(true));
        } else if std::mem::replace(&mut self.states.list[to as usize].probed_in, self.probes) == self.probes {
            return Ok(Some(true));
        }
        let mut blamed = std::mem::take(&mut self.blamed);
        let (nogood, read) = self.nogood_of(to);
        blamed.extend(nogood.unwrap_or_default());
        let is_stopped = nogood.is_some();
        self.blamed = blamed;
        budget.spend(read / 2).map(|()| Some(is_stopped))
    }

    /// Puts a state on the walk, and says whether it is an end. Moves that keep off the walk are tried first.
    #[inline]
    fn advance(&mut self, state: u32, relaxed: &mut Relaxed, budget: &mut Budget) -> Result<bool, Stop> {
        let place = self.states.list[state as usize].place;
        let has_arrived = relaxed.stages.has_arrived(place.stage, place.cell);
        let next = if has_arrived { [NONE; 4] } else { self.states.next(state, relaxed, budget)? };
        let (mut untried, mut left) = ([NONE; 4], 0);
        for meets_walk in [true, false] {
            for &to in next.iter().rev().filter(|&&to| to != NONE) {
                if self.in_the_way(state, to, relaxed, WALK).is_some() == meets_walk {
                    (untried[left], left) = (to, left + 1);
                }
            }
        }
        let earlier_visit = std::mem::replace(&mut self.visits[place.cell as usize][WALK], place.time);
        self.walk.push(Step { state, untried, left, blames_trail: false, earlier_visit });
        self.spend(4, budget).map(|()| has_arrived)
    }

    #[inline]
    fn retreat(&mut self) -> Step {
        let step = self.walk.pop().expect("there is a walk");
        self.visits[self.states.list[step.state as usize].place.cell as usize][WALK] = step.earlier_visit;
        step
    }

    /// Whether a state has a walk to the end if there is no trail at all. If not, it is marked dead. From
    /// `give_up` on it returns `None` once it has marked any state dead, so that another call has less to do.
    fn is_alive(
        &mut self,
        start: u32,
        relaxed: &mut Relaxed,
        give_up: u64,
        budget: &mut Budget,
    ) -> Result<Option<bool>, Stop> {
        let mut walk = smallvec::SmallVec::<[u32; 64]>::from_slice(&[start]);
        while let Some(&state) = walk.last() {
            let at = &self.states.list[state as usize];
            if at.alive_in == self.epoch || relaxed.stages.has_arrived(at.place.stage, at.place.cell) {
                walk.into_iter().for_each(|state| self.states.list[state as usize].alive_in = self.epoch);
                return Ok(Some(true));
            }
            if let Some(next) =
                self.states.next(state, relaxed, budget)?.into_iter().find(|&next| !self.states.is_hopeless(next))
            {
                walk.push(next);
            } else {
                self.states.list[state as usize].is_dead = true;
                walk.pop();
                if budget.ticks >= give_up && !walk.is_empty() {
                    return Ok(None);
                }
            }
            self.spend(2, budget)?;
        }
        Ok(Some(false))
    }

    #[inline]
    fn spend(&mut self, ticks: usize, budget: &mut Budget) -> Result<(), Stop> {
        if budget.ticks >= self.next_charge {
            self.next_charge = budget.ticks + TICKS_PER_CHARGE;
            let lists = bytes(&self.walk) + bytes(&self.trail) + bytes(&self.blamed);
            budget.charge_memory(self.part, self.states.bytes() + self.nogood_bytes + lists)?;
        }
        budget.spend(ticks)
    }
}
