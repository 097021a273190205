//! The command line, and the groups of flags that several subcommands share.

use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use bytesize::ByteSize;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};
use snakepath::format::{Format, ReadOptions};
use snakepath::request::{Named, Options, Session};
use snakepath::{Engine, Goal, Limits, Map, Tail, Target};

use crate::exit::Failure;
use crate::{check, generate, play, show, solve, stress, validate};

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
pub(crate) struct Cli {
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
    Moves(solve::MovesArgs),
    /// Say why the answer is what it is, and what the usual shortcuts would answer
    #[command(after_help = solve::EXPLAIN_HELP)]
    Explain(solve::ExplainArgs),
    /// Replay a route: say what it hits, or how it compares with the best
    #[command(after_help = check::HELP)]
    Check(check::Args),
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

impl Cli {
    pub(crate) fn into_command(self) -> Command {
        self.command.unwrap_or(Command::Solve(self.solve))
    }
}

/// A parser for a flag whose values have names.
pub(crate) fn named<T: Named>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::choices().map(|(_, name)| name)).try_map(|given| T::from_name(&given))
}

/// A parser for `--size`.
pub(crate) fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let (rows, columns) = text.split_once(['x', 'X', '×', ',']).unwrap_or((text, text));
    rows.trim().parse().ok().zip(columns.trim().parse().ok()).ok_or("a size is rows and columns, such as 15x15")
}

#[derive(Args, Default)]
#[command(next_help_heading = "Boards and rules")]
pub(crate) struct Reading {
    /// The boards' format [default: detected]
    #[arg(long, value_parser = named::<Format>())]
    format: Option<Format>,
    /// A Moving AI map for all boards, which then have no `grid`
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// Where a route ends [default: nearest]
    #[arg(long, value_parser = named::<Goal>())]
    goal: Option<Goal>,
    /// End on this cell, counted from 0, or where the tail is now; repeat it for the first of several
    #[arg(long, value_name = "ROW,COLUMN|tail")]
    target: Option<Vec<Target>>,
    /// Whether the head may enter the cell that the tail is leaving
    #[arg(long, value_name = "RULE", value_parser = named::<Tail>())]
    tail: Option<Tail>,
    /// Join opposite edges
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    wrap: Option<bool>,
    /// Count only routes after which the grown snake can move for ever
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    safe: Option<bool>,
    /// Battlesnake: keep off the cells that an equal or longer snake's head can enter now, as `--opponents cautious` does
    #[arg(long)]
    cautious: bool,
    /// Battlesnake: move the snake with this id or name, in place of `you`
    #[arg(long, value_name = "ID|NAME")]
    snake: Option<String>,
}

impl Reading {
    pub(crate) fn options(&self) -> Result<ReadOptions, Failure> {
        let read_map = |path: &PathBuf| -> Result<Map, Failure> {
            let file = File::open(path).map_err(|error| Failure::about(path, error))?;
            Ok(Map::read_moving_ai(file).map_err(|error| error.in_file(&path.to_string_lossy()))?)
        };
        let options = ReadOptions::new().map(self.map.as_ref().map(read_map).transpose()?).format(self.format);
        let options = options.goal(self.goal).targets(self.target.clone());
        Ok(options.tail(self.tail).wrap(self.wrap).safe(self.safe).cautious(self.cautious).snake(self.snake.clone()))
    }
}

#[derive(Args, Default)]
#[command(next_help_heading = "Solving")]
pub(crate) struct Solving {
    /// All are exact; bfs and dfs are plain references for short snakes [default: auto]
    #[arg(long, value_parser = named::<Engine>())]
    engine: Option<Engine>,
    /// The time for each board, such as 50ms or 2s [default: none]
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    time_limit: Option<Duration>,
    /// The work for each board, in nodes of a few microseconds; the same on every run [default: none, but 128 for a move]
    #[arg(long, value_name = "N")]
    node_limit: Option<u64>,
    /// The memory for the whole process, such as 256MiB [default: 2GiB]
    #[arg(long, value_name = "SIZE")]
    memory_limit: Option<ByteSize>,
}

/// What the command takes before it solves anything, in bytes.
const PROGRAM_MEMORY: usize = 5 << 20;

impl Solving {
    pub(crate) fn limits(&self) -> Limits {
        let memory = self.memory_limit.map(|limit| usize::try_from(limit.as_u64()).unwrap_or(usize::MAX));
        Limits::none().time(self.time_limit).nodes(self.node_limit).memory(memory)
    }

    pub(crate) fn options(&self, others: Options, limits: Limits) -> Options {
        others.engine(self.engine).limits(limits).program_memory(PROGRAM_MEMORY)
    }

    /// A session for a subcommand's one board.
    pub(crate) fn session(&self, interrupted: &Arc<AtomicBool>) -> Session {
        Session::new(self.options(Options::new(), self.limits().cancel(Arc::clone(interrupted))))
    }
}
