//! Streaming boards through threads, with results in input order.
//!
//! Each thread takes a run of boards, parses and solves them, and hands in their lines. Runs grow
//! while boards are easy, so that locks cost nothing, and shrink to one board when they are hard.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use snakepath::front_end::{Settings, SolverPool, in_order, useful_threads};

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

/// Counts the runs that have been taken and not yet printed. While there are none, Ctrl-C loses nothing.
struct InHand {
    runs: Mutex<usize>,
    is_idle: Arc<AtomicBool>,
}

impl InHand {
    /// Returns whether none is left.
    fn change_by(&self, change: isize) -> bool {
        let mut runs = self.runs.lock().unwrap_or_else(PoisonError::into_inner);
        *runs = runs.wrapping_add_signed(change);
        self.is_idle.store(*runs == 0, SeqCst);
        *runs == 0
    }
}

pub(crate) fn run(args: &Stream, question: Question, Settings { reading, solving }: Settings) -> Exit {
    let is_json_only = matches!(question, Question::FirstMoves | Question::Escape | Question::Distances);
    let style = &Style { json: args.style.json || is_json_only };

    let (standard_input, reading) = ([STANDARD_INPUT.into()], &reading);
    let paths = if args.files.is_empty() { &standard_input[..] } else { &args.files };
    let in_hand = InHand { runs: Mutex::new(0), is_idle: Arc::new(true.into()) };
    let interrupted = console::interrupt_flag(Some(Arc::clone(&in_hand.is_idle)));
    let meter = Meter::new(paths).map(Arc::new);
    let mut solving = solving.map_limits(|limits| limits.cancel(Arc::clone(&interrupted)));
    if let Some(meter) = meter.clone() {
        solving = solving.map_limits(|limits| limits.watch(move |progress| meter.bounds(progress)));
    }
    let answerer = Answerer { question, style, reading, pool: SolverPool::new(solving) };
    let (mut jobs, meter, run_length, mut exit) =
        (Jobs::new(paths, reading), meter.as_deref(), AtomicUsize::new(1), Exit::Done);

    let mut take = || {
        let consumed = jobs.consumed();
        let run =
            (!interrupted.load(SeqCst)).then(|| jobs.take(run_length.load(SeqCst))).filter(|run| !run.is_empty())?;
        in_hand.change_by(1);
        Some(((Size { boards: run.len(), bytes: jobs.consumed() - consumed }, run), jobs.has_more()))
    };
    let work = |(size, run): (Size, _)| {
        let (started, answers) = (Instant::now(), answerer.answer_run(run));
        let next = if started.elapsed() < RUN_TIME { 2 * size.boards } else { size.boards / 4 };
        run_length.store(next.clamp(1, LONGEST_RUN), SeqCst);
        (size, answers)
    };
    let mut hand_in = |(size, answers)| {
        exit = match meter {
            Some(meter) => meter.around(|| print(answers, question, exit)),
            None => print(answers, question, exit),
        };
        meter.inspect(|meter| meter.done(size));
        if in_hand.change_by(-1) && interrupted.load(SeqCst) {
            meter.inspect(|meter| meter.clear());
            Exit::Interrupted.now();
        }
    };

    // No thread is started until two runs are at hand, so that a judge's one board costs none.
    while let Some((run, has_more)) = take() {
        if has_more {
            let threads = useful_threads(args.threads);
            answerer.pool.resize(threads);
            meter.inspect(|meter| meter.expect_many());
            let runs = [run].into_iter().chain(std::iter::from_fn(take).map(|(run, _)| run));
            in_order(threads, MOST_WAITING, runs, work, &mut hand_in);
            break;
        }
        hand_in(work(run));
    }
    meter.inspect(|meter| meter.clear());
    exit
}

/// Returns the exit status so far. If output fails the process ends here with that, since other threads may be waiting for input.
fn print(Answers { lines, certificates, failures, notes, exit }: Answers, question: Question, before: Exit) -> Exit {
    notes.into_iter().for_each(console::note);
    let exit = failures.into_iter().map(Failure::report).fold(before.max(exit), Exit::max);
    if let Question::Certify { mut file, .. } = question
        && let Err(error) = file.write_all(certificates.as_bytes())
    {
        Failure::message(format_args!("cannot write the certificates: {error}")).report().now();
    }
    let mut out = io::stdout().lock();
    if let Err(error) = out.write_all(&lines).and_then(|()| out.flush()) {
        Failure::Output(error).report().max(exit).now();
    }
    exit
}
