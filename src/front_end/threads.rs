//! The one thread pool: jobs in, and their results out in the same order.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

/// How many threads are worth starting: one for each core, or fewer if fewer are wanted. More gain nothing, and their
/// stacks can take the last of the address space from the solves.
#[must_use]
pub fn useful_threads(wanted: Option<NonZeroUsize>) -> usize {
    wanted.into_iter().chain(thread::available_parallelism().ok()).min().map_or(1, NonZeroUsize::get)
}

/// Does `work` on each job, on so many threads, and gives each result to `hand_in` in the order of the jobs.
///
/// The calling thread is one of them. The others are started for this call, so it also works in a process that has
/// forked, and if the system has none to give, the caller does it all. A job is taken only when a thread is free for
/// it, and none is while more than `most_waiting` results wait behind a slow one.
pub fn in_order<Job, Done: Send>(
    threads: usize,
    most_waiting: usize,
    jobs: impl Iterator<Item = Job> + Send,
    work: impl Fn(Job) -> Done + Sync,
    hand_in: impl FnMut(Done) + Send,
) {
    let jobs = Mutex::new((0_u64..).zip(jobs.fuse()));
    // The number of the next result to hand in, and the later ones that are ready.
    let (output, has_room) = (Mutex::new((0, BTreeMap::new(), hand_in)), Condvar::new());
    let next_job = || lock(&jobs).next();
    let run = || {
        while let Some((number, job)) = next_job() {
            let done = work(job);
            let mut guard = lock(&output);
            let (next, waiting, hand_in) = &mut *guard;
            let was_full = waiting.len() > most_waiting;
            waiting.insert(number, done);
            while let Some(done) = waiting.remove(next) {
                hand_in(done);
                *next += 1;
            }
            if was_full {
                has_room.notify_all();
            }
            drop(has_room.wait_while(guard, |(_, waiting, _)| waiting.len() > most_waiting));
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            let _may_be_refused = thread::Builder::new().spawn_scoped(scope, run);
        }
        run();
    });
}

/// A panic on another thread is passed on when the threads are joined, so a poisoned lock needs no error of its own.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
