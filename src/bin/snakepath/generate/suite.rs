//! `snakepath gen --suite`: a strong set of tests, tried on wrong solutions, and perhaps laid out as a package.

use std::ffi::OsString;

use std::path::{Path, PathBuf};
use std::time::Duration;

use snakepath::contest::{MOST_TESTS, Test, Trials, certificates, package, suite};
use snakepath::format::printable;
use snakepath::generate::Problem;

use crate::exit::{Exit, Failure};
use crate::stress::{self, Referee, Verdict};
use crate::words::count;
use crate::{console, files};

#[derive(clap::Args)]
#[command(next_help_heading = "A suite")]
#[group(id = "suites", multiple = true, conflicts_with_all = ["count", "kind", "beats"])]
pub(super) struct Args {
    /// Write a strong set of at most 60 tests, named by what they test, to --out or else to `tests`
    #[arg(long)]
    suite: bool,
    /// See that a test kills this wrong solution, and say which do; a command, which may be quoted; repeat it for more
    #[arg(long, value_name = "PROGRAM")]
    against: Vec<String>,
    /// Lay the suite out as a Kattis problem package, in this folder, --out, or else `snake`
    #[arg(long, value_name = "DIR", num_args = 0..=1, conflicts_with = "answers")]
    #[expect(clippy::option_option, reason = "the flag's value is optional")]
    package: Option<Option<PathBuf>>,
    /// The problem asks for a route after each answer
    #[arg(long)]
    route: bool,
    /// The CPU time that a program has for each test [default: the judge's]
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration, requires = "against")]
    timeout: Option<Duration>,
}

impl Args {
    pub(super) fn is_wanted(&self) -> bool {
        self.suite || self.package.is_some() || !self.against.is_empty() || self.route
    }
}

/// A test, and what it does to each program.
struct Row {
    test: Test,
    verdicts: Vec<Option<Verdict>>,
}

pub(super) fn run(all: &super::Args) -> Result<Exit, Failure> {
    let (args, problem) = (&all.suite, &all.variant.problem(all.format)?);
    if args.package.is_some() {
        problem.check_package().map_err(Failure::message)?;
    }
    let default = Path::new(if args.package.is_some() { "snake" } else { "tests" });
    let folder = args.package.iter().flatten().chain(&all.out).next().map_or(default, PathBuf::as_path);
    let programs = args.against.iter().map(|command| words_of(command)).collect::<Result<Vec<_>, _>>()?;
    let tests = suite(problem, all.seed);
    files::check_absent(lay_out(all, problem, folder, &tests)?.into_iter().map(|(path, _)| path), all.force)?;

    let (interrupted, time_limit) = (stress::interrupt_flag(), args.timeout.unwrap_or(problem.time_limit()));
    let referee =
        |program| Referee { program, problem, time_limit, needs_routes: args.route, interrupted: &interrupted };
    let referees: Vec<_> = programs.iter().map(|program| referee(program)).collect();
    let rows = with_killers(tests, &referees, all.seed)?;
    if Exit::Done.or_interrupted(&interrupted) == Exit::Interrupted {
        console::note("interrupted, so nothing is written");
        return Ok(Exit::Interrupted);
    }

    let tests: Vec<_> = rows.iter().map(|row| row.test.clone()).collect();
    let (mut contents, mut exit) = (lay_out(all, problem, folder, &tests)?, Exit::Done);
    for (name, text) in args.package.iter().flat_map(|_| certificates(&tests)) {
        match text {
            Ok(text) => contents.push((folder.join(name), text)),
            Err(why) => {
                console::note(format_args!("{name} is not written: {why}"));
                exit = Exit::Undecided;
            }
        }
    }
    files::check_absent(contents.iter().map(|(path, _)| path.clone()), all.force)?;
    contents.iter().try_for_each(|(path, text)| files::write(path, text, all.force))?;
    console::print(format_args!("wrote {} to {}\n", count(tests.len(), "test"), printable(&folder.to_string_lossy())))?;
    for (program, command) in args.against.iter().enumerate() {
        let killer = |(position, row): (usize, &Row)| {
            Some(format!("  {}: {}\n", row.test.file_stem(position), row.verdicts[program]?.name()))
        };
        let killers: Vec<_> = rows.iter().enumerate().filter_map(killer).collect();
        if killers.is_empty() {
            exit = Exit::Fault;
            console::print(format_args!("{} survives, and `stress` finds no fault in it\n", printable(command)))?;
        } else {
            let (name, tests) = (printable(command), count(killers.len(), "test"));
            console::print(format_args!("{name} is killed by {tests}:\n{}", killers.concat()))?;
        }
    }
    Ok(exit)
}

/// A file's name, or words as a shell would split them. No shell runs.
fn words_of(command: &str) -> Result<Vec<OsString>, Failure> {
    let words = if Path::new(command).is_file() { Some(vec![command.into()]) } else { shlex::split(command) };
    let words = words.filter(|words| !words.is_empty());
    Ok(words
        .ok_or_else(|| Failure::message(format_args!("--against {command:?} is empty, or has an open quote")))?
        .into_iter()
        .map(OsString::from)
        .collect())
}

fn lay_out(
    all: &super::Args,
    problem: &Problem,
    folder: &Path,
    tests: &[Test],
) -> Result<Vec<(PathBuf, String)>, Failure> {
    let (routes, extension) = (all.suite.route, &all.answers);
    let plain = |(position, test): (usize, &Test)| {
        let stem = test.file_stem(position);
        [(format!("{stem}.in"), test.input()), (format!("{stem}.{extension}"), test.answer(routes))]
    };
    let files = match all.suite.package {
        Some(_) => package(problem, tests, routes).map_err(Failure::message)?,
        None => tests.iter().enumerate().flat_map(plain).collect(),
    };
    Ok(files.into_iter().map(|(name, text)| (folder.join(name), text)).collect())
}

/// The tests, and one more for each program that they all pass and in which `stress` finds a fault.
fn with_killers(tests: Vec<Test>, referees: &[Referee], seed: u64) -> Result<Vec<Row>, Failure> {
    let row = |test: Test| {
        let verdicts = referees.iter().map(|referee| Ok(referee.attempt(&test)?.verdict));
        Ok::<_, Failure>(Row { verdicts: verdicts.collect::<Result<_, Failure>>()?, test })
    };
    let mut rows = tests.into_iter().map(row).collect::<Result<Vec<_>, _>>()?;
    let kills = |rows: &[Row], program: usize| rows.iter().filter(|row| row.verdicts[program].is_some()).count();
    for (program, referee) in referees.iter().enumerate() {
        if kills(&rows, program) == 0
            && let Some(failed) =
                stress::try_tests(referee, Trials::new(referee.problem, seed), stress::DEFAULT_BOARDS)?.failed
        {
            rows.push(row(failed.test.named(format!("against-{}", program + 1)))?);
        }
    }
    while rows.len() > MOST_TESTS {
        let is_spare =
            |row: &Row| (0..referees.len()).all(|program| row.verdicts[program].is_none() || kills(&rows, program) > 1);
        // Tight boards are in the middle of a suite, and are the ones of which it has most.
        let Some(spare) = rows[..MOST_TESTS * 2 / 3].iter().rposition(is_spare) else { break };
        rows.remove(spare);
    }
    Ok(rows)
}
