//! `snakepath validate`: could the judge set this input?

use std::path::{Path, PathBuf};

use snakepath::contest::{detect_format, validate};
use snakepath::format::{Format, printable};

use crate::exit::{Exit, Failure};
use crate::protocol::{Mark, Protocol};
use crate::values::named;
use crate::variant::Variant;
use crate::{console, input};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Input files; none, or -, is standard input
    #[arg(value_name = "FILE", default_value = input::STANDARD_INPUT)]
    files: Vec<PathBuf>,
    /// The judge whose statement they must keep to [default: detected]
    #[arg(long, value_parser = named::<Format>())]
    format: Option<Format>,
    /// Exit as this kind of judge expects: 0 or 3 for testlib, and 42 or 43 for kattis
    #[arg(long = "as", value_name = "JUDGE")]
    protocol: Option<Protocol>,
    /// What Polygon passes to every validator
    #[arg(long, hide = true, aliases = ["group", "testOverviewLogFileName", "testMarkupFileName", "testCase", "testCaseFileName"])]
    testset: Vec<String>,
    #[command(flatten)]
    variant: Variant,
}

pub(crate) fn run(args: &Args) -> Result<Exit, Failure> {
    let mut are_valid = true;
    for path in &args.files {
        are_valid &= is_valid(path, args)?;
    }
    Ok(match (args.protocol, are_valid) {
        (None, true) => Exit::Done,
        (None, false) => Exit::Fault,
        (Some(protocol), true) => protocol.exit(Mark::Accepted),
        (Some(protocol @ Protocol::Testlib), false) => protocol.exit(Mark::Failed),
        (Some(protocol @ Protocol::Kattis), false) => protocol.exit(Mark::WrongAnswer),
    })
}

fn is_valid(path: &Path, args: &Args) -> Result<bool, Failure> {
    let (bytes, name) = (input::bytes(path)?, path.to_string_lossy());
    let result = match args.format.map_or_else(|| detect_format(&bytes), Ok) {
        Ok(format) => validate(&bytes, &args.variant.problem(format)?).map(|()| format),
        Err(violation) => Err(violation),
    };
    match &result {
        Ok(format) if args.protocol.is_none() => {
            console::print(format_args!("{}: valid {format}\n", printable(&name)))?;
        }
        Ok(_) => {}
        Err(fault) => {
            console::error(format_args!("{}:{}:{}: {}", printable(&name), fault.line, fault.column, fault.message));
        }
    }
    Ok(result.is_ok())
}
