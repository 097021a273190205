//! The account of one solve: what it has spent against its limits.

use std::time::Duration;

use web_time::Instant;

use super::system_memory::SystemMemory;
use super::tuning::{KEPT_MEMORY, MAX_SWEEP_BYTES, REPORT_EVERY, SWEEP_MEMORY, TICKS_PER_POLL};
use super::{Limits, Progress, Stop};

/// What a search node costs by itself, in ticks.
const TICKS_PER_NODE: usize = 4;

/// The owners of memory that grows with the board or the search.
#[derive(Clone, Copy)]
pub(crate) enum Part {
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
    Approaches,
    Claims,
    GoalTables,
    Tours,
    Stages,
    RisingLearner,
    FallingLearner,
    Lanes,
    Lassos,
    WholeBodies,
    ShortMemory,
    Beam,
    Search,
}

pub(crate) struct Budget<'a> {
    limits: &'a Limits,
    /// Reading the clock costs as much as an easy solve, so it is read only if someone needs it.
    started: Option<Instant>,
    next_report: Duration,
    /// Work done, which unlike time is the same on every run.
    pub(crate) ticks: u64,
    next_poll: u64,
    held: [usize; Part::Search as usize + 1],
    /// How much of that is in tables with an entry for each cell, which never grow.
    in_tables: [usize; Part::Search as usize + 1],
    pub(crate) system: SystemMemory,
    progress: Progress,
}

impl<'a> Budget<'a> {
    pub(crate) fn new(limits: &'a Limits) -> Self {
        let started = (limits.time.is_some() || limits.watcher.is_some()).then(Instant::now);
        let (held, progress) = (Default::default(), Progress { lower_bound: 0, moves: None, nodes: 0 });
        let (next_report, next_poll, system) = (REPORT_EVERY, TICKS_PER_POLL, SystemMemory::default());
        Self { limits, started, next_report, ticks: 0, next_poll, held, in_tables: held, system, progress }
    }

    /// Every loop whose length depends on the input calls this.
    #[inline]
    pub(crate) fn spend(&mut self, ticks: usize) -> Result<(), Stop> {
        self.ticks += ticks as u64;
        if self.ticks < self.next_poll { Ok(()) } else { self.poll() }
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Stop> {
        self.next_poll = self.ticks + TICKS_PER_POLL;
        if self.limits.is_cancelled() {
            return Err(Stop::Cancelled);
        }
        self.system.check_headroom(self.all_held() - self.in_tables.iter().sum::<usize>())?;
        let Some(elapsed) = self.started.map(|started| started.elapsed()) else { return Ok(()) };
        if let Some(watcher) = self.limits.watcher.as_ref().filter(|_| elapsed >= self.next_report) {
            self.next_report = elapsed + REPORT_EVERY;
            watcher(self.progress);
        }
        if self.limits.time.is_some_and(|limit| elapsed >= limit) { Err(Stop::Time) } else { Ok(()) }
    }

    /// Counts a search node.
    pub(crate) fn node(&mut self) -> Result<(), Stop> {
        if self.limits.nodes.is_some_and(|limit| self.progress.nodes >= limit) {
            return Err(Stop::Nodes);
        }
        self.progress.nodes += 1;
        self.spend(TICKS_PER_NODE)
    }

    /// Records the memory of one part. Scratch is kept for reuse, so a part never counts for less again.
    #[inline]
    pub(crate) fn charge_memory(&mut self, part: Part, bytes: usize) -> Result<(), Stop> {
        if bytes <= self.held[part as usize] {
            return Ok(());
        }
        self.held[part as usize] = bytes;
        if self.limits.memory.is_some_and(|limit| self.all_held() > limit) { Err(Stop::Memory) } else { Ok(()) }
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
        let most = self.limits.memory.map_or(u64::MAX, |limit| SWEEP_MEMORY.of(limit as u64)).min(MAX_SWEEP_BYTES);
        self.held[part as usize] = if bytes as u64 <= most { bytes } else { 0 };
        bytes as u64 <= most
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.progress.nodes
    }

    /// Takes the bounds for the next report of progress.
    pub(crate) fn note_bounds(&mut self, lower: u32, upper: Option<u32>) {
        (self.progress.lower_bound, self.progress.moves) = (lower as usize, upper.map(|moves| moves as usize));
    }

    /// Whether the solve has used so much of its memory limit that the next should not inherit it.
    pub(crate) fn should_release(&self) -> bool {
        self.system.has_refused()
            || self.limits.memory.is_some_and(|limit| self.all_held() as u64 > KEPT_MEMORY.of(limit as u64))
    }
}

/// The memory that a vector holds.
pub(crate) fn bytes<T>(items: &Vec<T>) -> usize {
    items.capacity() * size_of::<T>()
}
