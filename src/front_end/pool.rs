//! Sessions for a caller's threads, under one memory limit.

use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, PoisonError, RwLock, RwLockReadGuard};

use super::threads::lock;
use crate::request::task::Task;
use crate::request::{Options, Report, Request, RequestError, Session};
use crate::{Solver, Stop};

/// Sessions for a caller's threads, under one memory limit. It starts no thread itself.
///
/// Each worker has an equal share of the memory. A puzzle that needs more is solved again while the
/// others wait, so the number of workers does not change what can be decided.
#[derive(Debug)]
pub struct SolverPool {
    options: Options,
    /// How many share the memory. Each worker holds it for reading, and one that needs all, for writing.
    workers: RwLock<usize>,
    idle: Mutex<Vec<Solver>>,
}

/// One thread's [`Session`] in a [`SolverPool`]. Drop it between runs of requests, since another worker may be
/// waiting for all the memory, and hold only one on a thread.
#[derive(Debug)]
pub struct Worker<'a> {
    pool: &'a SolverPool,
    /// It is `None` only while the worker has all the memory.
    share: Option<RwLockReadGuard<'a, usize>>,
    session: Session,
}

impl SolverPool {
    /// A pool for one worker at a time.
    #[must_use]
    pub fn new(options: Options) -> Self {
        Self { options, workers: RwLock::new(1), idle: Mutex::default() }
    }

    /// Sets how many will work at once. It waits until there is no worker.
    pub fn resize(&self, workers: usize) {
        *self.workers.write().unwrap_or_else(PoisonError::into_inner) = workers.max(1);
    }

    /// A worker for the calling thread.
    pub fn worker(&self) -> Worker<'_> {
        let (share, solver) = (self.share(), lock(&self.idle).pop().unwrap_or_default());
        let session = Session { solver, options: self.options.clone(), others: *share - 1 };
        Worker { pool: self, share: Some(share), session }
    }

    fn share(&self) -> RwLockReadGuard<'_, usize> {
        self.workers.read().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Worker<'_> {
    /// As [`Session::solve`]. Time that is spent waiting for the other workers does not count.
    ///
    /// # Errors
    /// If the engine does not take the puzzle's rules.
    pub fn solve<'a>(&mut self, request: Request<'a>) -> Result<Report<'a>, RequestError> {
        let (pool, workers) = (self.pool, 1 + self.session.others);
        let mut task = Task::new(&mut self.session.solver, &pool.options, &request.puzzle.view(), workers);
        let (advised, puzzle) = (task.advise(request), task.puzzle_of(request));
        let outcome = task.outcome(&puzzle.view())?;
        if outcome.stop() != Some(Stop::Memory) || workers == 1 {
            return Ok(task.report(request, outcome, advised));
        }
        task.solver.release_memory();
        self.share = None;
        let all_the_memory = task.budget.pausing(|| pool.workers.write());
        lock(&pool.idle).clear();
        task.budget.restart_work();
        task.budget.memory = Some(pool.options.search_memory(&puzzle.view(), 1));
        let again = task.outcome(&puzzle.view());
        task.solver.release_memory();
        drop(all_the_memory);
        let report = again.map(|again| task.report(request, again.with_earlier(outcome), advised));
        self.share = Some(pool.share());
        report
    }
}

impl Deref for Worker<'_> {
    type Target = Session;

    fn deref(&self) -> &Session {
        &self.session
    }
}

impl DerefMut for Worker<'_> {
    fn deref_mut(&mut self) -> &mut Session {
        &mut self.session
    }
}

impl Drop for Worker<'_> {
    fn drop(&mut self) {
        lock(&self.pool.idle).push(std::mem::take(&mut self.session.solver));
    }
}
