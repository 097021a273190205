//! `snakepath stress`: finding a small board on which a program is wrong.

mod hints;
mod program;
mod referee;
mod report;

use std::collections::BTreeSet;
use std::ffi::OsString;

use std::path::PathBuf;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use snakepath::contest::{Test, Trials};
use snakepath::format::{Format, Reader, printable};
use snakepath::generate::{Problem, Rule};

pub(crate) use self::referee::{Attempt, Referee, Verdict, interrupt_flag};
use crate::exit::{Exit, Failure};
use crate::values::named;
use crate::variant::Variant;
use crate::words::count;
use crate::{console, files, input};

pub(crate) const DEFAULT_BOARDS: usize = 600;
const SMALL_BOARDS_AFTER_TIME_OUT: usize = 300;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The judge whose input and output the program keeps to
    #[arg(long, default_value = "grid", value_parser = named::<Format>())]
    format: Format,
    /// Try the boards in this file first; repeat it for more
    #[arg(long, value_name = "FILE")]
    boards: Vec<PathBuf>,
    /// How many other boards to try
    #[arg(long, short = 'n', default_value_t = DEFAULT_BOARDS, value_name = "N")]
    count: usize,
    /// The same seed gives the same boards, within a release
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The CPU time that the program has for each run [default: 4s for grid, 5s for holedox, else 2s]
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    timeout: Option<Duration>,
    /// The program prints a route after each answer, as `snakepath --route` does; check that too
    #[arg(long)]
    route: bool,
    /// Save the board that breaks the program to this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Overwrite the file if it exists
    #[arg(long, requires = "save")]
    force: bool,
    /// The program and its arguments. It reads a judge's input from standard input and prints the answer
    #[arg(last = true, required = true, value_name = "PROGRAM")]
    program: Vec<OsString>,
    #[command(flatten)]
    variant: Variant,
}

/// How a search for a fault has ended.
pub(crate) struct Findings {
    /// How many boards the program got right.
    passed: usize,
    /// The most CPU time that it took for those.
    slowest: Duration,
    /// The rules that they had.
    rules: BTreeSet<Rule>,
    /// Shrunk.
    pub(crate) failed: Option<Attempt>,
}

pub(crate) fn run(args: &Args) -> Result<Exit, Failure> {
    files::check_absent(args.save.clone(), args.force)?;
    let (format, problem) = (args.format, &args.variant.problem(args.format)?);
    let (interrupted, time_limit) = (interrupt_flag(), args.timeout.unwrap_or(problem.time_limit()));
    let (program, needs_routes) = (&args.program[..], args.route);
    let referee = Referee { program, problem, time_limit, needs_routes, interrupted: &interrupted };
    let (own, trials) = (own_tests(args, problem)?, || Trials::new(problem, args.seed));
    let boards = own.len().saturating_add(args.count);
    let Findings { passed, slowest, rules, mut failed } = try_tests(&referee, own.into_iter().chain(trials()), boards)?;
    if passed > 0 && failed.as_ref().is_some_and(|attempt| attempt.verdict == Some(Verdict::Timeout)) {
        // A program that is slow may be wrong too, and a small board shows that better.
        failed = try_tests(&referee, trials().small_only(), SMALL_BOARDS_AFTER_TIME_OUT)?.failed.or(failed);
    }
    let Some(failed) = failed else {
        if referee.is_interrupted() {
            let boards = count(boards, "board");
            console::print(format_args!("interrupted after {passed} of {boards}, so there is no verdict\n"))?;
            return Ok(Exit::Interrupted);
        }
        console::print(format_args!("no fault found on {}\n", count(passed, "board")))?;
        if !format.has_judge() {
            let names: Vec<_> = rules.iter().map(|rule| rule.name()).collect();
            console::print(format_args!(
                "rules tried: {}\n",
                if names.is_empty() { "none".into() } else { names.join(", ") }
            ))?;
        }
        let limit = humantime::format_duration(time_limit);
        console::note(format_args!(
            "The slowest run took {:.2} s of CPU time, and the limit is {limit}.",
            slowest.as_secs_f64()
        ));
        return Ok(Exit::Done);
    };

    let mut page = Vec::new();
    report::write(&mut page, &referee, &failed)?;
    console::print(String::from_utf8_lossy(&page))?;
    if let Some(path) = &args.save {
        files::write(path, &failed.test.input(), args.force)?;
        console::print(format_args!("saved to {}\n", printable(&path.to_string_lossy())))?;
    }
    if let Some(hint) = hints::find(&referee, &failed) {
        console::print(format_args!("hint: {hint}\n"))?;
    }
    Ok(Exit::Fault.or_interrupted(&interrupted))
}

/// The user's boards, in any format, as tests in the program's.
fn own_tests(args: &Args, problem: &Problem) -> Result<Vec<Test>, Failure> {
    let mut tests = Vec::new();
    for path in &args.boards {
        for (number, board) in (1..).zip(Reader::new(&input::bytes(path)?[..], problem.reading())) {
            let puzzle = board.map_err(|error| error.in_file(&path.to_string_lossy()))?.into_puzzle();
            let refusal = || {
                Failure::about(path, format_args!("board {number} is not one that a {} judge could set", args.format))
            };
            tests.push(Test::new("own", problem, [puzzle]).ok_or_else(refusal)?);
        }
    }
    Ok(tests)
}

/// Tries so many boards, until one fails.
pub(crate) fn try_tests(
    referee: &Referee,
    mut trials: impl Iterator<Item = Test>,
    boards: usize,
) -> Result<Findings, Failure> {
    let style =
        ProgressStyle::with_template("{bar:24} {pos}/{len} boards {elapsed} {msg}").expect("the template is valid");
    let bar = ProgressBar::new(boards as u64).with_style(style).with_finish(ProgressFinish::AndClear);
    let mut findings = Findings { passed: 0, slowest: Duration::ZERO, rules: BTreeSet::new(), failed: None };
    while findings.passed < boards
        && let Some(test) = trials.find(|test| findings.passed + test.cases().len() <= boards)
    {
        let attempt = referee.attempt(&test)?;
        if attempt.verdict.is_some() {
            bar.set_message("shrinking");
            return Ok(Findings { failed: Some(referee.shrink(attempt)), ..findings });
        } else if referee.is_interrupted() {
            break;
        }
        (findings.passed, findings.slowest) =
            (findings.passed + test.cases().len(), findings.slowest.max(attempt.run.cpu_time));
        findings.rules.extend(Rule::ALL.iter().filter(|rule| rule.is_in(&test.cases()[0])));
        bar.set_position(findings.passed as u64);
    }
    Ok(findings)
}
