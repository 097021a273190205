//! `snakepath verify`: what do these certificates prove?

use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde_json::json;
use snakepath::certify::{MAX_BYTES, NONE};
use snakepath::format::printable;
use snakepath::front_end::Settings;
use snakepath::request::Session;

use crate::console;
use crate::exit::{Exit, Failure};
use crate::input::{self, Job, Jobs, STANDARD_INPUT};
use crate::words::count;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A file of one or more boards; - is standard input
    #[arg(value_name = "BOARD")]
    boards: PathBuf,
    /// Their certificates, one to a line
    file: PathBuf,
    /// Print each result as a line of JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args, settings: &Settings) -> Result<Exit, Failure> {
    if [&args.boards, &args.file].iter().all(|&path| path == Path::new(STANDARD_INPUT)) {
        return Err(Failure::message("the boards and the certificates cannot both be standard input"));
    }
    let mut file = BufReader::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(input::open(&args.file)?));
    let mut next_certificate = || next_line(&mut file).map_err(|error| Failure::about(&args.file, error));
    let mut jobs = Jobs::new(std::slice::from_ref(&args.boards), &settings.reading);
    let (mut session, mut exit) = (Session::new(settings.solving.clone()), Exit::Done);
    while let Some(Job { entry, label }) = jobs.take(1).pop() {
        let board = entry?.parse(&settings.reading).map_err(|error| error.in_file(&label.path.to_string_lossy()))?;
        let verified = match next_certificate()?.as_deref() {
            None => Err("the file ends before this board's certificate".into()),
            Some(NONE) => Err("no certificate was written for this board".into()),
            Some(certificate) => session.verify((&board).into(), certificate).map_err(|refusal| refusal.to_string()),
        };
        let id = label.id(board.id());
        let (fields, text) = match &verified {
            Ok(verified) => (
                json!({"id": id, "status": verified.status, "moves": verified.moves}),
                verified.moves.map_or("proven: there is no route".into(), |moves| {
                    format!("proven: a route has {}, and none is shorter", count(moves, "move"))
                }),
            ),
            Err(fault) => (json!({"id": id, "status": "refused", "error": fault}), format!("refused: {fault}")),
        };
        let line = if args.json { fields.to_string() } else { printable(&format!("{id}: {text}")).to_string() };
        exit = exit.max(if verified.is_ok() { Exit::Done } else { Exit::Fault });
        console::print(format_args!("{line}\n"))?;
    }
    match next_certificate()? {
        Some(_) if exit == Exit::Done => Err(Failure::about(&args.file, "there are more certificates than boards")),
        _ => Ok(exit),
    }
}

/// The next line that is not blank.
fn next_line(file: &mut impl BufRead) -> std::io::Result<Option<String>> {
    let (mut line, mut rest) = (Vec::new(), file.take(MAX_BYTES as u64 + 2));
    while line.trim_ascii().is_empty() && rest.read_until(b'\n', &mut line)? > 0 {}
    if rest.limit() == 0 {
        return Err(std::io::Error::other("a certificate is past the limit of 256 MiB"));
    }
    Ok(Some(String::from_utf8_lossy(line.trim_ascii()).into_owned()).filter(|line| !line.is_empty()))
}
