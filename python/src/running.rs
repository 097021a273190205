//! Running the library's work: without the GIL, on one thread or many, and with an ear for Ctrl-C.

use std::cell::Cell;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;
use snakepath::Limits;
use snakepath::request::{Options, Session, SolverPool};

/// How often a caller that waits for its threads lets Python run its signal handlers.
const SIGNALS_EVERY: Duration = Duration::from_millis(50);

/// Lets Python run its signal handlers during a solve, and stops the solve if one raises.
#[derive(Default)]
struct Signals {
    cancel: Arc<AtomicBool>,
    raised: OnceLock<PyErr>,
}

impl Signals {
    #[expect(clippy::redundant_closure_for_method_calls, reason = "the method is not general over lifetimes")]
    fn check(&self) {
        if let Err(error) = Python::attach(|py| py.check_signals()) {
            let _ = self.raised.set(error);
            self.cancel.store(true, Relaxed);
        }
    }

    /// Runs `work` without the GIL, under limits that watch for signals.
    fn detach<T: Send>(
        py: Python,
        options: &Options,
        work: impl Send + FnOnce(Options, &Self) -> PyResult<T>,
    ) -> PyResult<T> {
        let signals = Arc::new(Self::default());
        let watcher = Arc::clone(&signals);
        let with_signals = |limits: Limits| limits.cancel(Arc::clone(&signals.cancel)).watch(move |_| watcher.check());
        let result = py.detach(|| work(options.clone().map_limits(with_signals), &signals));
        signals.raised.get().map_or(result, |error| Err(error.clone_ref(py)))
    }
}

/// Runs `work` without the GIL. Each thread keeps its session's scratch from one call to the next.
pub(crate) fn in_session<T: Send>(
    py: Python,
    options: &Options,
    work: impl Send + FnOnce(&mut Session) -> PyResult<T>,
) -> PyResult<T> {
    thread_local!(static KEPT: Cell<Option<Box<Session>>> = const { Cell::new(None) });
    Signals::detach(py, options, |solving, _| {
        let mut session = KEPT.take().unwrap_or_default();
        session.set_options(solving);
        let result = work(&mut session);
        // The limits hold this call's signals.
        session.set_options(Options::new());
        KEPT.set(Some(session));
        result
    })
}

/// Runs `job` on each number below `jobs`, on all cores or at most `threads`, and returns the results in order.
/// After one has failed, no more are started.
pub(crate) fn in_pool<T: Send + Sync>(
    py: Python,
    options: &Options,
    threads: Option<NonZeroUsize>,
    jobs: usize,
    job: impl Sync + Fn(&SolverPool, usize) -> PyResult<T>,
) -> PyResult<Vec<PyResult<T>>> {
    let threads = SolverPool::useful_threads(threads).min(jobs);
    let (next, results) = (AtomicUsize::new(0), (0..jobs).map(|_| OnceLock::new()).collect::<Vec<_>>());

    // Threads of its own, not a shared pool, so that a process that has forked can still call this.
    Signals::detach(py, options, |solving, signals| {
        let (pool, caller) = (SolverPool::new(solving), thread::current());
        pool.resize(threads);
        let finished = AtomicUsize::new(0);
        let work = || {
            // A job that has been taken is always done, so there is no gap before one that fails.
            while !signals.cancel.load(Relaxed)
                && let position = next.fetch_add(1, Relaxed)
                && position < jobs
            {
                if results[position].get_or_init(|| job(&pool, position)).is_err() {
                    signals.cancel.store(true, Relaxed);
                }
            }
            finished.fetch_add(1, Relaxed);
            caller.unpark();
        };
        thread::scope(|scope| {
            // If the system has too few threads to give, those that start do the work, or else the caller does.
            let started: Vec<_> =
                (0..threads).map_while(|_| thread::Builder::new().spawn_scoped(scope, work).ok()).collect();
            if started.is_empty() {
                work();
            }
            while finished.load(Relaxed) < started.len() && !started.iter().all(thread::ScopedJoinHandle::is_finished) {
                thread::park_timeout(SIGNALS_EVERY);
                signals.check();
            }
        });
        Ok(())
    })?;
    Ok(results.into_iter().map_while(OnceLock::into_inner).collect())
}
