//! The `snakepath` command: arguments in, text out. Rules and search are in the library.

mod args;
mod check;
mod console;
mod exit;
mod files;
mod flags;
mod generate;
mod input;
mod play;
mod protocol;
mod show;
mod solve;
mod stage;
mod stress;
mod validate;
mod values;
mod variant;
mod verify;
mod words;

use std::io::Write;
use std::process::ExitCode;

use snakepath::front_end::Settings;

use self::args::Command;
use self::exit::{Exit, Failure};
use self::protocol::{Mark, Protocol};
use self::solve::Question;

fn main() -> ExitCode {
    let mut arguments: Vec<_> = std::env::args_os().collect();
    if let Some(files) = args::only_files(&arguments) {
        return solve::run(&solve::Stream::of(files), Question::Route { shows_route: false }, flags::defaults()).into();
    }
    let judge = Protocol::named_in(&arguments).filter(|_| arguments[1] == "check" || arguments[1] == "validate");
    for flag in arguments.iter_mut().filter(|argument| judge.is_some() && argument.eq_ignore_ascii_case("-appes")) {
        *flag = "--appes".into();
    }
    let exit = match args::parse(arguments) {
        Ok((command, name, matches)) => {
            flags::read(&name, &matches).and_then(|settings| run(command, settings)).unwrap_or_else(Failure::report)
        }
        Err(error) => {
            let _ = error.print();
            if error.use_stderr() { Exit::BadInput } else { Exit::Done }
        }
    };
    judge.filter(|_| exit == Exit::BadInput).map_or(exit, |judge| judge.exit(Mark::Failed)).into()
}

fn run(command: Command, settings: Settings) -> Result<Exit, Failure> {
    match command {
        Command::Solve(args) => args.run(settings),
        Command::Moves(stream) => Ok(solve::run(&stream, Question::Moves, settings)),
        Command::Explain(stream) => Ok(solve::run(&stream, Question::Explain, settings)),
        Command::FirstMoves(stream) => Ok(solve::run(&stream, Question::FirstMoves, settings)),
        Command::Escape(stream) => Ok(solve::run(&stream, Question::Escape, settings)),
        Command::Distances(stream) => Ok(solve::run(&stream, Question::Distances, settings)),
        Command::Check(args) => check::run(&args, &settings),
        Command::Verify(args) => verify::run(&args, &settings),
        Command::Show(args) => show::run(&args, &settings),
        Command::Play(args) => play::run(&args, &settings),
        Command::Gen(args) => generate::run(&args, &settings),
        Command::Validate(args) => validate::run(&args),
        Command::Stress(args) => stress::run(&args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut args::command(), "snakepath", &mut script);
            std::io::stdout().write_all(&script)?;
            Ok(Exit::Done)
        }
    }
}
