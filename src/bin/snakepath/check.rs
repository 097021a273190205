//! `snakepath check`: is this route legal, and is it the shortest?

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use snakepath::format::MAX_TEXT;
use snakepath::render::Picture;
use snakepath::request::{Judgement, Verdict};
use snakepath::{Goal, Puzzle, Route};

use crate::args::{Reading, Solving};
use crate::console;
use crate::exit::{Exit, Failure};
use crate::input::{self, STANDARD_INPUT, Stream};
use crate::words::{count, describe};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A file of one board; - is standard input
    file: PathBuf,
    /// Moves as URDL or up,left,…, or a file that holds them; - is standard input
    route: String,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    solving: Solving,
}

pub(crate) fn run(args: &Args) -> Result<Exit, Failure> {
    let puzzle = input::only_board(&args.file, args.reading.options()?)?.into_puzzle();
    let route = read_route(&args.route)?;
    let interrupted = console::interrupt_flag(None);
    let judgement = args.solving.session(&interrupted).judge(&puzzle, &route)?;
    let (line, position, exit) = word(&judgement);
    writeln!(io::stdout(), "{line}")?;
    position.map_or(Ok(()), draw)?;
    Ok(if exit == Exit::Undecided { exit.or_interrupted(&interrupted) } else { exit })
}

/// A verdict as a line, a position to draw under it, and an exit status.
fn word(judgement: &Judgement) -> (String, Option<&Puzzle>, Exit) {
    let length = count(judgement.moves, "move");
    match &judgement.verdict {
        Verdict::Illegal { number, step, fault, before } => {
            (format!("illegal: move {number} ({step}) {fault}. Just before it:"), Some(before), Exit::Fault)
        }
        Verdict::Incomplete { after } => {
            let lack = match after.goal() {
                Goal::Nearest => "reached no apple".into(),
                Goal::Target => "reached no target".into(),
                _ => format!("{} left to eat", count(after.apples().len(), "apple")),
            };
            (format!("incomplete: after {length} the snake has {lack}"), Some(after), Exit::Fault)
        }
        Verdict::Unsafe { after } => {
            (format!("unsafe: after these {length} the snake has no escape"), Some(after), Exit::Fault)
        }
        Verdict::SafetyUndecided { stop } => {
            (format!("legal: {length}, but whether the snake escapes is not known: {stop}"), None, Exit::Undecided)
        }
        Verdict::Longer { best } => {
            let shorter = best.route().cloned().unwrap_or_default();
            let at_least = if best.is_decided() { "" } else { "at least " };
            let excess = count(judgement.moves - shorter.len(), "move");
            let line = format!("legal, but {at_least}{excess} longer than the best: {} {shorter}", shorter.len());
            (line, None, Exit::Fault)
        }
        Verdict::LengthUndecided { best } => {
            (format!("legal: {length}. The solver has {}", describe(best)), None, Exit::Undecided)
        }
        Verdict::Optimal => (format!("optimal: {length}"), None, Exit::Done),
    }
}

/// An argument that spells moves is moves. Anything else names a file, which may hold a line of `--route`.
fn read_route(argument: &str) -> Result<Route, Failure> {
    let parse = |text: &str| text.trim_start().trim_start_matches(|c: char| c.is_ascii_digit()).parse::<Route>();
    let path = Path::new(argument);
    match parse(argument) {
        Ok(route) if !(route.is_empty() && path.is_file()) => Ok(route),
        Err(error) if argument != STANDARD_INPUT && !path.exists() => {
            Err(Failure::Message(format!("the route is not a file, and {error}")))
        }
        _ => {
            let mut bytes = Vec::new();
            Stream::open(path)?
                .bytes
                .take(MAX_TEXT as u64)
                .read_to_end(&mut bytes)
                .map_err(|error| Failure::about(path, error))?;
            parse(&encoding_rs::UTF_8.decode(&bytes).0).map_err(|error| Failure::about(path, error))
        }
    }
}

fn draw(position: &Puzzle) -> io::Result<()> {
    let picture = Picture::new(position).to_text(true).unwrap_or_else(|error| {
        let (row, column) = position.head();
        format!("the head is at [{row}, {column}]; {error}\n")
    });
    anstream::stdout().write_all(picture.as_bytes())
}
