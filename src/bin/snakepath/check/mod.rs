//! `snakepath check`: is this answer right, and its route legal and the shortest?

mod checker;
pub(crate) mod word;

use std::path::{Path, PathBuf};

use snakepath::format::{Board, Format, Reader, to_text};
use snakepath::front_end::Reply;

use crate::console;
use crate::exit::{Exit, Failure};
use crate::flags;
use crate::input::{self, STANDARD_INPUT};
use crate::protocol::Protocol;
use snakepath::front_end::Settings;

pub(crate) const HELP: &str = "\
As a judge's checker:
  snakepath check --as testlib INPUT OUTPUT ANSWER [REPORT]       exits with 0, 1 wrong, 2 unreadable or 3 failed
  snakepath check --as kattis INPUT ANSWER FEEDBACK_DIR < OUTPUT  exits with 42, 43 wrong or 1 failed
The output must have routes just if the jury's answer has any.";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A file of one board, or of holedox cases; - is standard input
    file: PathBuf,
    /// Moves as URDL or up,left,…, what --route prints, or a file that holds either; - is standard input
    #[arg(allow_negative_numbers = true)]
    route: String,
    /// The other files that a judge names
    #[arg(requires = "protocol", hide = true)]
    more: Vec<PathBuf>,
    /// Take the arguments of this kind of judge, and exit as it expects
    #[arg(long = "as", value_name = "JUDGE")]
    protocol: Option<Protocol>,
    /// What Polygon passes to every checker
    #[arg(long, hide = true, alias = "group", requires = "protocol")]
    testset: Vec<String>,
    /// Write the report as XML; testlib spells it -appes
    #[arg(long, hide = true, requires = "protocol")]
    appes: bool,
}

pub(crate) fn run(args: &Args, settings: &Settings) -> Result<Exit, Failure> {
    if let Some(protocol) = args.protocol {
        return Ok(checker::run(args, settings, protocol));
    }
    let boards = read_boards(args, settings)?;
    let replies = read_replies(&args.route, &boards)?;
    let interrupted = console::interrupt_flag(None);
    let (mut session, mut exit) = (flags::session(settings, &interrupted), Exit::Done);
    for (case, (board, reply)) in (1..).zip(boards.iter().zip(&replies)) {
        let puzzle = session.puzzle_of(board.into());
        let ruling = session.rule_on(reply, &puzzle, board.format(), true)?;
        console::print(word::page(&ruling, (boards.len() > 1).then_some(case)))?;
        exit = exit.max(match ruling.accepts() {
            Some(true) => Exit::Done,
            Some(false) => Exit::Fault,
            None => Exit::Undecided.or_interrupted(&interrupted),
        });
    }
    Ok(exit)
}

/// One board, or all the cases of a `holedox` file.
fn read_boards(args: &Args, settings: &Settings) -> Result<Vec<Board>, Failure> {
    let (bytes, options) = (input::bytes(&args.file)?, settings.reading.clone());
    let boards = match Reader::new(&bytes[..], options.clone()).collect::<Result<Vec<_>, _>>() {
        Ok(boards) if boards.len() > 1 && boards.iter().any(|board| board.format() != Format::Holedox) => {
            options.parse(&bytes).map(|board| vec![board])
        }
        boards => boards,
    };
    Ok(boards.map_err(|error| error.in_file(&args.file.to_string_lossy()))?)
}

/// An argument that spells an answer is one. Anything else names a file.
fn read_replies(argument: &str, boards: &[Board]) -> Result<Vec<Reply>, Failure> {
    let (read, path) = (|text: &str| Reply::read_loosely(text, boards[0].format(), boards.len()), Path::new(argument));
    match read(argument) {
        Ok(replies) if !(replies[0].route.is_empty() && path.is_file()) => Ok(replies),
        Err(error) if argument != STANDARD_INPUT && !path.exists() => {
            Err(Failure::Message(format!("the route is not a file, and {error}")))
        }
        _ => read(&to_text(&input::bytes(path)?)).map_err(|error| Failure::about(path, error)),
    }
}
