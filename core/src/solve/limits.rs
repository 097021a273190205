//! What a solve may spend.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// What one solve may spend. By default there is no limit.
///
/// A solve that reaches a limit returns the best route and lower bound that it has.
///
/// ```
/// use std::time::Duration;
///
/// let limits = snakepath::Limits::none().time(Duration::from_millis(50)).memory(64 << 20);
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Limits {
    #[doc(hidden)]
    pub time: Option<Duration>,
    #[doc(hidden)]
    pub nodes: Option<u64>,
    #[doc(hidden)]
    pub memory: Option<usize>,
    cancel_flag: Option<Arc<AtomicBool>>,

    pub(crate) watcher: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

impl Limits {
    /// No limit.
    pub fn none() -> Self {
        Self::default()
    }

    /// Stops after this long.
    pub fn time(mut self, time: impl Into<Option<Duration>>) -> Self {
        self.time = time.into();
        self
    }

    /// Stops after this many nodes. A node is a fixed amount of work of any kind, a few microseconds. So this bounds
    /// the time too, and unlike a time limit it gives the same outcome on every run.
    pub fn nodes(mut self, nodes: impl Into<Option<u64>>) -> Self {
        self.nodes = nodes.into();
        self
    }

    /// Stops when the solver's own memory passes this many bytes.
    pub fn memory(mut self, bytes: impl Into<Option<usize>>) -> Self {
        self.memory = bytes.into();
        self
    }

    /// Stops soon after `flag` is set, from any thread or a signal handler.
    pub fn cancel(mut self, flag: Arc<AtomicBool>) -> Self {
        self.cancel_flag = Some(flag);
        self
    }

    /// Calls `watcher` about twenty times a second during a long solve, on the solving thread.
    pub fn watch(mut self, watcher: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.watcher = Some(Arc::new(watcher));
        self
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel_flag.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { time, nodes, memory, .. } = self;
        f.debug_struct("Limits")
            .field("time", time)
            .field("nodes", nodes)
            .field("memory", memory)
            .finish_non_exhaustive()
    }
}

/// A solve in progress, as [`Limits::watch`] reports it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// No route is shorter than this.
    pub lower_bound: usize,
    /// The length of the best route so far.
    pub moves: Option<usize>,
    /// The [nodes](Limits::nodes) so far.
    pub nodes: u64,
}

/// Why a solve ended without a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stop {
    /// See [`Limits::time`].
    Time,
    /// See [`Limits::nodes`].
    Nodes,
    /// See [`Limits::memory`].
    Memory,
    /// See [`Limits::cancel`] .
    Cancelled,
    /// The engine does not take the puzzle's rules.
    Unsupported,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Time => write!(f, "the time limit was reached"),
            Self::Nodes => write!(f, "the node limit was reached"),
            Self::Memory => write!(f, "the memory limit was reached"),
            Self::Cancelled => write!(f, "the solve was cancelled"),
            Self::Unsupported => write!(
                f,
                "the dfs engine takes neither `safe` nor `health`, and no goal but `nearest`; use `auto` or `bfs`"
            ),
        }
    }
}

impl std::error::Error for Stop {}
