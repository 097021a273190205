//! `snakepath solve`, `moves` and `explain`: an answer for each board in a stream.

mod answers;
mod batch;
mod lesson;
mod lines;
mod progress;
mod table;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use snakepath::advise::{MAX_HORIZON, Model};
use snakepath::request::Options;

use self::answers::Question;
use self::batch::Plan;
pub(crate) use self::lesson::HELP as EXPLAIN_HELP;
pub(crate) use self::table::HELP as MOVES_HELP;
use crate::args::{Reading, Solving, named};
use crate::exit::{Exit, Failure};

/// What all three take.
#[derive(clap::Args, Default)]
struct Stream {
    /// Files of one or more boards; none, or -, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    style: lines::Style,
    #[command(flatten)]
    reading: Reading,
    /// Battlesnake: what other snakes are taken to do [default: still for solve, territory for moves]
    #[arg(long, value_name = "MODEL", value_parser = named::<Model>())]
    opponents: Option<Model>,
    #[command(flatten)]
    solving: Solving,
    /// How many boards to solve at once [default and most: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

#[derive(clap::Args, Default)]
pub(crate) struct Args {
    /// Add the route to each line
    #[arg(long)]
    route: bool,
    #[command(flatten)]
    stream: Stream,
}

#[derive(clap::Args)]
pub(crate) struct MovesArgs {
    /// Add a map of the fewest moves that could bring the head to each cell
    #[arg(long)]
    distances: bool,
    /// Follow a snake with limited health for this many moves [default: 100]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_HORIZON)))]
    horizon: Option<u32>,
    #[command(flatten)]
    stream: Stream,
}

#[derive(clap::Args)]
pub(crate) struct ExplainArgs {
    /// Add the cells that each shortcut's search visits
    #[arg(long, requires = "json")]
    traces: bool,
    #[command(flatten)]
    stream: Stream,
}

pub(crate) fn run(Args { route, stream }: &Args) -> Result<Exit, Failure> {
    let (question, options) = (Question::Route { shows_route: *route }, Options::new().opponents(stream.opponents));
    Ok(batch::run(stream, Plan { question, reading: stream.reading.options()?, options }))
}

pub(crate) fn run_moves(MovesArgs { distances, horizon, stream }: &MovesArgs) -> Result<Exit, Failure> {
    let reading = stream.reading.options()?.apples_optional(true);
    let options = Options::new().opponents(stream.opponents).horizon(*horizon).distances(*distances);
    Ok(batch::run(stream, Plan { question: Question::Moves, reading, options }))
}

pub(crate) fn run_explain(ExplainArgs { traces, stream }: &ExplainArgs) -> Result<Exit, Failure> {
    let options = Options::new().opponents(stream.opponents).traces(*traces);
    Ok(batch::run(stream, Plan { question: Question::Explain, reading: stream.reading.options()?, options }))
}
