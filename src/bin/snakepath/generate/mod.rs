//! `snakepath gen`: seeded boards, and tests with their answers.

mod suite;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use snakepath::Puzzle;
use snakepath::explain::Shortcut;
use snakepath::format::Format;
use snakepath::generate::{Generator, Kind, Problem};
use snakepath::request::Request;

use crate::exit::{Exit, Failure};
use crate::flags;
use crate::values::named;
use crate::variant::Variant;
use crate::words::{count, describe};
use crate::{console, files};
use snakepath::front_end::Settings;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("writes").multiple(true).args(["out", "suite", "package", "against", "route"]))]
pub(crate) struct Args {
    /// How many boards to make
    #[arg(long, short = 'n', default_value_t = 1, value_name = "N")]
    count: usize,
    /// The same seed gives the same boards, within a release
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The format, whose judge's rules and limits the boards keep
    #[arg(long, default_value = "grid", value_parser = named::<Format>())]
    format: Format,
    /// The family of boards [default: a mix]
    #[arg(long, value_parser = named::<Kind>())]
    kind: Option<Kind>,
    /// Keep only boards on which this shortcut is wrong
    #[arg(long, value_name = "SHORTCUT", value_parser = named::<Shortcut>())]
    beats: Option<Shortcut>,
    /// Write numbered .in and .ans files to this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The answers' extension; oj wants out
    #[arg(long, value_name = "EXTENSION", default_value = "ans", value_parser = ["ans", "out"], requires = "writes")]
    answers: String,
    /// Overwrite files that exist
    #[arg(long, requires = "writes")]
    force: bool,
    #[command(flatten)]
    variant: Variant,
    #[command(flatten)]
    suite: suite::Args,
}

pub(crate) fn run(args: &Args, settings: &Settings) -> Result<Exit, Failure> {
    if args.suite.is_wanted() {
        return suite::run(args);
    }
    let problem = args.variant.with_every_rule(args.format)?;
    let generator = Generator::new(args.seed).problem(problem.clone()).kind(args.kind).length(args.variant.length);
    let mut generator = generator.beats(args.beats);
    if let Some((rows, columns)) = args.variant.size {
        generator = generator.size(rows, columns);
    }
    let mut warned = false;
    let boards = (0..args.count).map(|_| {
        let puzzle = generator.generate()?;
        if !warned && !problem.admits(&puzzle) {
            console::note("note: this size or length is outside the limits of Codeforces 225D");
            warned = true;
        }
        Ok(puzzle)
    });
    match &args.out {
        Some(folder) => write_tests(args, &problem, settings, folder, boards),
        None => print(args, &problem, boards),
    }
}

fn print(
    args: &Args,
    problem: &Problem,
    boards: impl Iterator<Item = Result<Puzzle, Failure>>,
) -> Result<Exit, Failure> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    for (number, board) in (1..).zip(boards) {
        out.write_all(problem.write(&board?, number == args.count).map_err(Failure::message)?.as_bytes())?;
    }
    out.flush()?;
    Ok(Exit::Done)
}

fn write_tests(
    args: &Args,
    problem: &Problem,
    settings: &Settings,
    folder: &Path,
    boards: impl Iterator<Item = Result<Puzzle, Failure>>,
) -> Result<Exit, Failure> {
    let width = args.count.to_string().len().max(2);
    let paths =
        |number: usize| ["in", &args.answers].map(|extension| folder.join(format!("{number:0width$}.{extension}")));
    files::check_absent((1..=args.count).flat_map(paths), args.force)?;
    let interrupted = console::interrupt_flag(None);
    for (number, board) in (1..).zip(boards) {
        let puzzle = board?;
        let text = problem.write(&puzzle, true).map_err(Failure::message)?;
        let outcome = flags::session(settings, &interrupted).solve(Request::new(&puzzle))?.into_outcome();
        if Exit::after(&outcome, &interrupted) != Exit::Done {
            console::note(format_args!(
                "stopped at board {number}, with {} written: {}",
                count(number - 1, "test"),
                describe(&outcome)
            ));
            return Ok(Exit::after(&outcome, &interrupted));
        }
        let [board_path, answer_path] = paths(number);
        files::write(&board_path, &text, args.force)?;
        files::write(&answer_path, &format!("{}\n", args.format.answer(&outcome, 1)), args.force)?;
    }
    Ok(Exit::Done)
}
