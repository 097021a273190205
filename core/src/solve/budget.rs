//! The account of one call: the work, time and memory that it has spent against its limits.
//!
//! Work is counted in ticks, each about one cell visited, so that it is the same on every run. Every loop whose length
//! depends on the input pays here, and that is also where the clock is read. A call that asks several questions gives
//! each a [share](Budget::share) of what is left.

use std::time::Duration;

#[cfg(not(target_arch = "wasm32"))]
use std::time::Instant;
#[cfg(target_arch = "wasm32")]
use web_time::Instant;

use super::system_memory::SystemMemory;
use super::tuning::{KEPT_MEMORY, MAX_SWEEP_BYTES, REPORT_EVERY, SWEEP_MEMORY, TICKS_PER_POLL};
use super::{Limits, Progress, Stop};

/// Users count work in nodes of this many ticks.
pub const TICKS_PER_NODE: u64 = 1024;

/// The owners of memory that grows with the board or the search.
#[derive(Clone, Copy)]
pub enum Part {
    Trail,
    Flood,
    Queue,
    Health,
    Labels,
    Detours,
    Laps,
    Places,
    Region,
    Oracle,
    Answers,
    Escape,
    Stems,
    Approaches,
    Traps,
    Claims,
    Legs,
    LearnerTables,
    Tours,
    Orders,
    Stages,
    RisingLearner,
    FallingLearner,
    Lanes,
    Lassos,
    WholeBodies,
    ShortMemory,
    Beam,
    Search,
    /// What the caller of a question holds, and frees itself: tables of a fixed size, and lists that grow.
    LentTables,
    LentLists,
}

const PARTS: usize = Part::LentLists as usize + 1;

/// When the work in hand must stop.
#[derive(Clone, Copy)]
struct End {
    tick: u64,
    /// From the start of the call.
    time: Option<Duration>,
}

pub struct Budget<'a> {
    limits: &'a Limits,
    /// Reading the clock costs as much as an easy solve, so it is read only if someone needs it.
    started: Option<Instant>,
    /// The work so far.
    pub ticks: u64,
    end: End,
    next_poll: u64,
    /// The bytes that the parts may hold together.
    pub memory: Option<usize>,
    held: [usize; PARTS],
    /// How much of that is in tables with an entry for each cell, which never grow.
    in_tables: [usize; PARTS],
    pub(crate) system: SystemMemory,
    progress: Progress,
    next_report: Duration,
    /// Whether the work in hand is a side question, whose bounds say nothing of the puzzle.
    is_aside: bool,
}

/// The last tick of so many nodes. A node counts once it is complete.
fn last_tick_of(nodes: u64) -> u64 {
    nodes.saturating_mul(TICKS_PER_NODE).saturating_add(TICKS_PER_NODE - 1)
}

impl<'a> Budget<'a> {
    pub fn new(limits: &'a Limits) -> Self {
        let end = End { tick: limits.nodes.map_or(u64::MAX, last_tick_of), time: limits.time };
        Self {
            limits,
            started: (limits.time.is_some() || limits.watcher.is_some()).then(Instant::now),
            ticks: 0,
            end,
            next_poll: TICKS_PER_POLL.min(end.tick),
            memory: limits.memory,
            held: [0; PARTS],
            in_tables: [0; PARTS],
            system: SystemMemory::default(),
            progress: Progress { lower_bound: 0, moves: None, nodes: 0 },
            next_report: REPORT_EVERY,
            is_aside: false,
        }
    }

    /// Pays for work.
    #[inline]
    pub fn spend(&mut self, ticks: usize) -> Result<(), Stop> {
        self.ticks += ticks as u64;
        if self.ticks < self.next_poll { Ok(()) } else { self.check() }
    }

    /// Stops if any limit has been reached.
    #[cold]
    pub fn check(&mut self) -> Result<(), Stop> {
        // Until a check has passed, each payment leads to another.
        self.next_poll = 0;
        if self.limits.is_cancelled() {
            return Err(Stop::Cancelled);
        } else if self.ticks > self.end.tick {
            return Err(Stop::Nodes);
        }
        self.system.check_headroom(self.all_held() - self.in_tables.iter().sum::<usize>())?;
        if let Some(elapsed) = self.started.map(|started| started.elapsed()) {
            if let Some(watcher) = self.limits.watcher.as_ref().filter(|_| elapsed >= self.next_report) {
                self.next_report = elapsed + REPORT_EVERY;
                watcher(Progress { nodes: self.nodes(), ..self.progress });
            }
            if self.end.time.is_some_and(|limit| elapsed >= limit) {
                return Err(Stop::Time);
            }
        }
        self.next_poll = (self.ticks + TICKS_PER_POLL).min(self.end.tick);
        Ok(())
    }

    /// Runs `work` with one of so many equal `parts` of the work and the time that are left.
    #[inline]
    pub fn share<T>(&mut self, parts: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        let tick = self.ticks.saturating_add(self.end.tick.saturating_sub(self.ticks) / parts as u64);
        let time = self.end.time.map(|end| {
            let now = self.elapsed().min(end);
            now + end.saturating_sub(now) / parts as u32
        });
        self.until(End { tick, time }, work)
    }

    /// Runs `work`, but for no more than so many nodes and so long.
    #[inline]
    pub fn at_most<T>(&mut self, nodes: Option<u64>, time: Option<Duration>, work: impl FnOnce(&mut Self) -> T) -> T {
        let tick = nodes.map_or(u64::MAX, |nodes| self.ticks.saturating_add(last_tick_of(nodes)));
        let time = time.map(|time| self.elapsed().saturating_add(time));
        self.until(End { tick, time: time.into_iter().chain(self.end.time).min() }, work)
    }

    #[inline]
    fn until<T>(&mut self, end: End, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.end;
        self.end = End { tick: end.tick.min(outer.tick), ..end };
        self.next_poll = self.next_poll.min(self.end.tick);
        let result = work(self);
        self.end = outer;
        result
    }

    /// Runs `work` on a side question, whose bounds are not reported as progress.
    #[inline]
    pub fn aside<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let was_aside = std::mem::replace(&mut self.is_aside, true);
        let result = work(self);
        self.is_aside = was_aside;
        result
    }

    /// Whether the caller has set a limit on work or on time.
    pub(crate) fn is_limited(&self) -> bool {
        self.limits.nodes.is_some() || self.limits.time.is_some()
    }

    /// Counts work from nothing again, for another question with the same limits. The clock runs on.
    pub fn restart_work(&mut self) {
        (self.ticks, self.next_poll) = (0, 0);
    }

    /// The time since the call began. If no limit has started the clock, this does.
    pub fn elapsed(&mut self) -> Duration {
        self.started.get_or_insert_with(Instant::now).elapsed()
    }

    /// Runs `wait` with the clock stopped.
    pub fn pausing<T>(&mut self, wait: impl FnOnce() -> T) -> T {
        let (paused, result) = (Instant::now(), wait());
        self.started = self.started.map(|started| started + paused.elapsed());
        result
    }

    /// Records a table that is about to be made, and that will be freed when the [lending](Self::lending) ends.
    pub(crate) fn reserve(&mut self, bytes: usize) -> Result<(), Stop> {
        if self.memory.is_some_and(|limit| self.all_held().saturating_add(bytes) > limit) {
            return Err(Stop::Memory);
        }
        self.system.check_available(bytes)?;
        self.charge_table(Part::LentTables, self.held[Part::LentTables as usize] + bytes)
    }

    /// Runs `work`, and then takes back the memory that has been lent to it, which it must have freed.
    #[inline]
    pub fn lending<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let (tables, lists) = (Part::LentTables as usize, Part::LentLists as usize);
        let (before, result) = ((self.held[tables], self.held[lists]), work(self));
        (self.held[tables], self.held[lists], self.in_tables[tables]) = (before.0, before.1, before.0);
        result
    }

    /// Records the memory of one part. Scratch is kept for reuse, so a part never counts for less again.
    #[inline]
    pub fn charge_memory(&mut self, part: Part, bytes: usize) -> Result<(), Stop> {
        if bytes <= self.held[part as usize] {
            return Ok(());
        }
        self.held[part as usize] = bytes;
        if self.memory.is_some_and(|limit| self.all_held() > limit) { Err(Stop::Memory) } else { Ok(()) }
    }

    /// The same for a part's table with an entry for each cell.
    #[inline]
    pub(crate) fn charge_table(&mut self, part: Part, bytes: usize) -> Result<(), Stop> {
        self.in_tables[part as usize] = bytes;
        self.charge_memory(part, bytes)
    }

    fn all_held(&self) -> usize {
        self.held.iter().sum()
    }

    /// Records the memory of a part that the solve can do without, and says whether it may have so much.
    /// If not, the part must give its memory back.
    pub(crate) fn may_spare(&mut self, part: Part, bytes: usize) -> bool {
        let most = self.memory.map_or(u64::MAX, |limit| SWEEP_MEMORY.of(limit as u64)).min(MAX_SWEEP_BYTES);
        self.held[part as usize] = if bytes as u64 <= most { bytes } else { 0 };
        bytes as u64 <= most
    }

    /// The work so far, in nodes. The payment that passes the limit is refused, so it does not count.
    pub fn nodes(&self) -> u64 {
        (self.ticks / TICKS_PER_NODE).min(self.limits.nodes.unwrap_or(u64::MAX))
    }

    /// Takes the bounds for the next report of progress.
    pub(crate) fn note_bounds(&mut self, lower: u32, upper: Option<u32>) {
        if !self.is_aside {
            (self.progress.lower_bound, self.progress.moves) = (lower as usize, upper.map(|moves| moves as usize));
        }
    }

    /// Whether the parts hold so much of the memory limit that the next question should not inherit it. If so, the
    /// caller must free them, and they no longer count.
    pub(crate) fn releases_parts(&mut self) -> bool {
        let scratch = ..Part::LentTables as usize;
        let bytes = self.held[scratch].iter().sum::<usize>() as u64;
        let is_much =
            self.system.take_refusal() || self.memory.is_some_and(|limit| bytes > KEPT_MEMORY.of(limit as u64));
        if is_much {
            self.held[scratch].fill(0);
            self.in_tables[scratch].fill(0);
        }
        is_much
    }
}

/// The memory that a vector holds.
pub(crate) fn bytes<T>(items: &Vec<T>) -> usize {
    items.capacity() * size_of::<T>()
}
