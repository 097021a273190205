//! The command line. The flags that the other front ends have too are added by [`flags`].

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::{check, flags, generate, play, show, solve, stress, validate, verify};

const EXAMPLES: &str = "\
Examples:
  snakepath < board.txt                      the fewest moves, or -1, as the judge wants
  snakepath --route board.txt                the route too: 4 URRD
  snakepath --json --time-limit 1s *.jsonl   one JSON result for each board
  snakepath --route --goal all board.txt     the fewest moves to eat every apple
  snakepath moves request.json               what each Battlesnake move is worth, and the best
  snakepath explain board.txt                why no route is shorter, or why there is none
  snakepath show --play board.txt            watch the route
  snakepath check board.txt URRD             is this route legal, and the shortest?
  snakepath --certificate proof board.txt    write a proof of the answer
  snakepath verify board.txt proof           check it, without trusting the solver
  snakepath play --size 12x12 --watch        watch a whole game, to a full board
  snakepath gen --suite --out tests          a strong set of .in and .ans files
  snakepath validate tests/*.in              could the judge set these?
  snakepath stress -- ./my-solution          find a small board that it gets wrong

Exit status:
  0 every board decided, -1 too    1 a check or a test found a fault    2 bad input or usage
  3 a board left undecided         130 Ctrl-C";

/// The fewest moves for a snake to reach an apple while its body moves out of the way, proven.
#[derive(Parser)]
#[command(name = "snakepath", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    solve: solve::Args,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Solve boards; the same as giving no subcommand
    #[command(after_help = EXAMPLES)]
    Solve(solve::Args),
    /// Say what each move is worth, and which is best
    #[command(after_help = solve::MOVES_HELP)]
    Moves(solve::Stream),
    /// Say why the answer is what it is, and what the usual shortcuts would answer
    #[command(after_help = solve::EXPLAIN_HELP)]
    Explain(solve::Stream),
    /// Print the result after each legal first move, as JSON
    FirstMoves(solve::Stream),
    /// Print a way to move for ever that eats nothing, as JSON
    Escape(solve::Stream),
    /// Print the fewest moves that could bring the head to each cell, as JSON
    Distances(solve::Stream),
    /// Replay a route: say what it hits, or how it compares with the best
    #[command(after_help = check::HELP)]
    Check(check::Args),
    /// Check the proofs that `solve --certificate` wrote, without trusting the solver
    Verify(verify::Args),
    /// Draw a board and its route
    Show(show::Args),
    /// Play whole games of Snake, and fill the board in few moves
    #[command(after_help = play::HELP)]
    Play(play::Args),
    /// Make seeded boards, and tests with their answers
    Gen(generate::Args),
    /// Say whether input files keep strictly to a judge's statement
    Validate(validate::Args),
    /// Find a small board on which a program is wrong
    Stress(stress::Args),
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

pub(crate) fn command() -> clap::Command {
    let with_flags = |command: clap::Command, name: &str| command.args(flags::of(name));
    with_flags(Cli::command(), "solve").mut_subcommands(|subcommand| {
        let name = subcommand.get_name().to_string();
        with_flags(subcommand, &name)
    })
}

/// The files, if the arguments are nothing else. That is how a judge runs the command, and it need not wait for the parser
/// to be built, which takes longer than all the rest.
pub(crate) fn only_files(arguments: &[OsString]) -> Option<Vec<PathBuf>> {
    let is_file = |word: &OsString| {
        word.to_str().is_some_and(|word| {
            !(word.is_empty() || word.starts_with('-') || word == "help" || Command::has_subcommand(word))
        })
    };
    arguments.iter().skip(1).map(|word| is_file(word).then(|| word.into())).collect()
}

/// The subcommand, its name, and all that it was given.
pub(crate) fn parse(arguments: Vec<OsString>) -> Result<(Command, String, ArgMatches), clap::Error> {
    let mut matches = command().try_get_matches_from(arguments)?;
    let cli = Cli::from_arg_matches(&matches)?;
    let (name, matches) = matches.remove_subcommand().unwrap_or_else(|| ("solve".into(), matches));
    Ok((cli.command.unwrap_or(Command::Solve(cli.solve)), name, matches))
}
