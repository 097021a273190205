//! `snakepath solve`: one line of output for each board.

mod answers;
mod batch;
mod lines;
mod progress;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use crate::args::{Reading, Solving};
use crate::exit::{Exit, Failure};
use crate::input::STANDARD_INPUT;

#[derive(clap::Args, Default)]
pub(crate) struct Args {
    /// Files of one or more boards; none, or -, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    style: lines::Style,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    solving: Solving,
    /// How many boards to solve at once [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

pub(crate) fn run(args: &Args) -> Result<Exit, Failure> {
    let standard_input = [STANDARD_INPUT.into()];
    let paths = if args.files.is_empty() { &standard_input[..] } else { &args.files };
    Ok(batch::run(args, paths, &args.reading.options()?))
}
