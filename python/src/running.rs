//! Running the library's work: without the GIL, on one thread or many, and with an ear for Ctrl-C.

use std::cell::Cell;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;
use snakepath::Limits;
use snakepath::front_end::{SolverPool, in_order, useful_threads};
use snakepath::request::{Options, Session};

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

    /// Only the main thread can run signal handlers. So it waits, and checks for them, while another does the `work`.
    /// If the system has no thread to give, it does the work itself.
    fn listen_during(&self, work: impl Send + FnOnce()) {
        let (work, (working, ended)) = (Mutex::new(Some(work)), mpsc::channel::<()>());
        let work_once = || work.lock().ok().and_then(|mut work| work.take()).map(|work| work());
        thread::scope(|scope| {
            let _may_be_refused = thread::Builder::new().spawn_scoped(scope, move || (work_once(), drop(working)));
            while ended.recv_timeout(SIGNALS_EVERY) == Err(RecvTimeoutError::Timeout) {
                self.check();
            }
        });
        work_once();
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
pub(crate) fn in_pool<T: Send>(
    py: Python,
    options: &Options,
    threads: Option<NonZeroUsize>,
    jobs: usize,
    job: impl Sync + Fn(&SolverPool, usize) -> PyResult<T>,
) -> PyResult<Vec<PyResult<T>>> {
    let (threads, mut results) = (useful_threads(threads).min(jobs), Vec::with_capacity(jobs));
    Signals::detach(py, options, |solving, signals| {
        let pool = SolverPool::new(solving);
        pool.resize(threads);
        let work = |number| job(&pool, number).inspect_err(|_| signals.cancel.store(true, Relaxed));
        let numbers = (0..jobs).take_while(|_| !signals.cancel.load(Relaxed));
        signals.listen_during(|| in_order(threads, usize::MAX, numbers, work, |result| results.push(result)));
        Ok(())
    })?;
    Ok(results)
}
