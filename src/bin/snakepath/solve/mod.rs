//! `snakepath solve`, and the other questions that are asked of each board in a stream.

mod answers;
mod batch;
mod explanation;
mod lines;
mod progress;
mod table;

use std::num::NonZeroUsize;
use std::path::PathBuf;

pub(crate) use self::answers::Question;
pub(crate) use self::batch::run;
pub(crate) use self::explanation::HELP as EXPLAIN_HELP;
pub(crate) use self::table::HELP as MOVES_HELP;

#[derive(clap::Args, Default)]
pub(crate) struct Stream {
    /// Files of one or more boards; none, or -, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    style: lines::Style,
    /// How many boards to solve at once [default and most: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl Stream {
    pub(crate) fn of(files: Vec<PathBuf>) -> Self {
        Self { files, ..Self::default() }
    }
}

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Add the route to each line
    #[arg(long)]
    pub(crate) route: bool,
    #[command(flatten)]
    pub(crate) stream: Stream,
}
