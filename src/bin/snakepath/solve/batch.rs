//! Streaming boards through threads, with results in input order.
//!
//! Each thread takes a run of boards, parses and solves them, and hands in their lines. Runs grow
//! while boards are easy, so that locks cost nothing, and shrink to one board when they are hard.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

use snakepath::request::{Settings, SolverPool};

use super::Stream;
use super::answers::{Answerer, Answers, Question};
use super::lines::Style;
use super::progress::{Meter, Size};
use crate::console;
use crate::exit::{Exit, Failure};
use crate::input::{Jobs, STANDARD_INPUT};

const LONGEST_RUN: usize = 512;
const RUN_TIME: Duration = Duration::from_millis(2);
/// How many runs may wait behind a slow one. It bounds the memory for results.
const MOST_WAITING: usize = 128;

/// Runs are numbered as they are taken, and printed in that order. One that ends early waits here.
#[derive(Default)]
struct Output {
    taken: u64,
    printed: u64,
    waiting: BTreeMap<u64, Answers>,
    exit: Exit,
}

struct Batch<'a> {
    answerer: Answerer<'a>,
    threads: Option<NonZeroUsize>,
    jobs: Mutex<Jobs<'a>>,
    output: Mutex<Output>,
    has_room: Condvar,
    meter: Option<Arc<Meter>>,
    /// Whether every board that was taken has been printed, so that Ctrl-C loses nothing.
    idle: Arc<AtomicBool>,
    interrupted: Arc<AtomicBool>,
}

pub(crate) fn run(args: &Stream, question: Question, Settings { reading, solving }: Settings) -> Exit {
    let is_json_only = matches!(question, Question::FirstMoves | Question::Escape | Question::Distances);
    let style = &Style { json: args.style.json || is_json_only };

    let (standard_input, reading) = ([STANDARD_INPUT.into()], &reading);
    let paths = if args.files.is_empty() { &standard_input[..] } else { &args.files };
    let idle = Arc::new(AtomicBool::new(true));
    let interrupted = console::interrupt_flag(Some(Arc::clone(&idle)));
    let meter = Meter::new(paths).map(Arc::new);
    let mut solving = solving.map_limits(|limits| limits.cancel(Arc::clone(&interrupted)));
    if let Some(meter) = meter.clone() {
        solving = solving.map_limits(|limits| limits.watch(move |progress| meter.bounds(progress)));
    }
    let pool = SolverPool::new(solving);
    let batch = Batch {
        answerer: Answerer { question, style, reading, pool },
        threads: args.threads,
        jobs: Mutex::new(Jobs::new(paths, reading)),
        output: Mutex::default(),
        has_room: Condvar::new(),
        meter,
        idle,
        interrupted,
    };
    thread::scope(|scope| batch.work(Some(scope)));
    batch.meter.as_deref().inspect(|meter| meter.clear());
    lock(&batch.output).exit
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Batch<'_> {
    /// One thread's loop. The first has the `scope`, and starts the others once there is work for them.
    fn work<'scope>(&'scope self, mut scope: Option<&'scope Scope<'scope, '_>>) {
        let mut run_length = 1;
        loop {
            let mut jobs = lock(&self.jobs);
            let consumed = jobs.consumed();
            let run = if self.interrupted.load(SeqCst) { Vec::new() } else { jobs.take(run_length) };
            if run.is_empty() {
                return;
            }
            let turn = self.take_turn();
            if let Some(scope) = scope.take_if(|_| jobs.has_more()) {
                self.start_helpers(scope);
            }
            let size = Size { boards: run.len(), bytes: jobs.consumed() - consumed };
            drop(jobs);

            let started = Instant::now();
            let answers = self.answerer.answer_run(run);
            run_length =
                if started.elapsed() < RUN_TIME { (2 * run_length).min(LONGEST_RUN) } else { (size.boards / 4).max(1) };
            self.hand_in(turn, answers, size);
        }
    }

    fn start_helpers<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) {
        let threads = SolverPool::useful_threads(self.threads);
        self.answerer.pool.resize(threads);
        self.meter.as_deref().inspect(|meter| meter.expect_many());
        for _ in 1..threads {
            // If the system has no more threads to give, the others do the work.
            let _ = thread::Builder::new().spawn_scoped(scope, move || self.work(None));
        }
    }

    fn take_turn(&self) -> u64 {
        let mut output = lock(&self.output);
        self.idle.store(false, SeqCst);
        output.taken += 1;
        output.taken - 1
    }

    /// Prints all answers whose turn has come.
    fn hand_in(&self, turn: u64, answers: Answers, size: Size) {
        let mut guard = lock(&self.output);
        let output = &mut *guard;
        output.waiting.insert(turn, answers);
        while let Some(answers) = output.waiting.remove(&output.printed) {
            output.exit = match &self.meter {
                Some(meter) => meter.around(|| print(answers, output.exit)),
                None => print(answers, output.exit),
            };

            output.printed += 1;
        }
        self.meter.as_deref().inspect(|meter| meter.done(size));
        if output.printed == output.taken {
            self.idle.store(true, SeqCst);
            if self.interrupted.load(SeqCst) {
                self.meter.as_deref().inspect(|meter| meter.clear());
                Exit::Interrupted.now();
            }
        }
        self.has_room.notify_all();
        drop(self.has_room.wait_while(guard, |output| output.waiting.len() > MOST_WAITING));
    }
}

/// Returns the exit status so far. If output fails the process ends here with that, since other threads may be waiting for input.
fn print(Answers { lines, failures, notes, exit }: Answers, before: Exit) -> Exit {
    notes.into_iter().for_each(console::note);
    let exit = failures.into_iter().map(Failure::report).fold(before.max(exit), Exit::max);
    let mut out = io::stdout().lock();
    if let Err(error) = out.write_all(&lines).and_then(|()| out.flush()) {
        Failure::Output(error).report().max(exit).now();
    }
    exit
}
