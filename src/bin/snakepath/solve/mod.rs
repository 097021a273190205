//! `snakepath solve`, and the other questions that are asked of each board in a stream.

mod answers;
mod batch;
mod explanation;
mod lines;
mod progress;
mod table;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use snakepath::front_end::Settings;

pub(crate) use self::answers::Question;
pub(crate) use self::batch::run;
pub(crate) use self::explanation::HELP as EXPLAIN_HELP;
pub(crate) use self::table::HELP as MOVES_HELP;
use crate::exit::{Exit, Failure};
use crate::files;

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
    route: bool,
    /// Write a proof of each answer to this file, one to a line, for `verify`
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    /// Overwrite that file
    #[arg(long, requires = "certificate")]
    force: bool,
    #[command(flatten)]
    stream: Stream,
}

impl Args {
    pub(crate) fn run(&self, settings: Settings) -> Result<Exit, Failure> {
        let shows_route = self.route;
        let Some(path) = &self.certificate else {
            return Ok(run(&self.stream, Question::Route { shows_route }, settings));
        };
        let is_same = |board: &PathBuf| {
            board.canonicalize().is_ok_and(|board| path.canonicalize().is_ok_and(|path| path == board))
        };
        if self.stream.files.iter().any(is_same) {
            return Err(Failure::about(path, "this is a file of boards, which the certificates would overwrite"));
        }
        files::check_absent([path.clone()], self.force)?;
        Ok(run(&self.stream, Question::Certify { shows_route, file: &files::create(path, self.force)? }, settings))
    }
}
