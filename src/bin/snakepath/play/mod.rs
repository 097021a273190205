//! `snakepath play`: whole games of Snake, counted, recorded or watched.

mod record;
mod watch;

use std::io::{self, IsTerminal};
use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use snakepath::format::{Board, ReadOptions};
use snakepath::front_end::{Settings, in_order, useful_threads};
use snakepath::play::{Game, PlayError};
use snakepath::{Map, Player, Puzzle};

use self::record::{Record, Totals};
use crate::exit::{Exit, Failure};
use crate::values::size;
use crate::{console, input};

pub(crate) const HELP: &str = "\
With a file, the game starts from that board, under its rules, with as many apples at a time. With none, the snake starts \
as one segment on a random cell of an empty board, and the tail blocks. Each new apple appears on a random free cell. If \
the snake long eats nothing, the apples move. The player's routes make the whole game short, and are not proven shortest.

Examples:
  snakepath play --size 12x12 --watch
  snakepath play --size 30x30 --games 20 --seed 7
  snakepath play --size 15x17 --wrap --growth 3 --no-reverse --json > game.json
  snakepath play maze.txt --watch";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A board to start from, or - for standard input
    #[arg(value_name = "FILE", conflicts_with = "size")]
    file: Option<PathBuf>,
    /// The rows and columns of an empty board
    #[arg(long, default_value = "10x10", value_name = "ROWSxCOLUMNS", value_parser = size)]
    size: (usize, usize),
    /// How many games to play
    #[arg(long, short = 'n', default_value = "1", value_name = "N")]
    games: NonZeroU64,
    /// The first game's seed; each further game has the next
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// More gives shorter games, and takes longer in proportion
    #[arg(long, value_name = "N", default_value_t = Player::DEFAULT_EFFORT)]
    #[arg(value_parser = Player::read_effort, allow_negative_numbers = true)]
    effort: u32,
    /// Print a line of JSON for each game, with its apples and routes
    #[arg(long)]
    json: bool,
    /// Show the games in the terminal
    #[arg(long, conflicts_with_all = ["json", "threads"])]
    watch: bool,
    /// The moves to show in a second [default: twice the sum of the sides]
    #[arg(long, value_name = "N", requires = "watch")]
    speed: Option<NonZeroU32>,
    /// How many games to play at once [default and most: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

/// The games that the arguments ask for.
struct Games<'a> {
    args: &'a Args,
    rules: &'a ReadOptions,
    /// That of the file.
    board: Option<Puzzle>,
}

impl Games<'_> {
    /// The game with this number, from 0, and its player.
    fn start(&self, number: u64) -> Result<(Game, Player, Record), PlayError> {
        let ((rows, columns), seed) = (self.args.size, self.args.seed.wrapping_add(number));
        let game = if let Some(board) = &self.board {
            Game::from_puzzle(board, seed)
        } else {
            let classic = Game::new(rows, columns, seed)?;
            self.rules.apply(&classic.position().to_puzzle())?.map_or(classic, |board| Game::from_puzzle(&board, seed))
        };
        let record = Record::new(&game, seed, self.args.json);
        game.player().map(|player| (game, player.seed(seed).effort(self.args.effort), record))
    }
}

pub(crate) fn run(args: &Args, settings: &Settings) -> Result<Exit, Failure> {
    let board = args.file.as_ref().map(|path| input::only_board(path, settings.reading.clone())).transpose()?;
    let games = &Games { args, rules: &settings.reading, board: board.map(Board::into_puzzle) };
    let map = games.start(0).map_err(Failure::message)?.0.position().map().clone();
    let (interrupted, mut totals) = (console::interrupt_flag(None), Totals::default());
    if args.watch && io::stdout().is_terminal() {
        watch::run(games, &map, &interrupted, &mut totals)?;
    } else {
        if args.watch {
            console::note("--watch needs a terminal, so the games are only counted.");
        }
        if let Err(failure) = play_all(games, &map, &interrupted, &mut totals) {
            return Ok(failure.report().max(if totals.has_losses() { Exit::Fault } else { Exit::Done }));
        }
    }
    let summary = totals.describe(&map);
    if args.json {
        console::note(summary);
    } else {
        console::print(summary + "\n")?;
    }
    Ok(if totals.has_losses() { Exit::Fault } else { Exit::Done }.or_interrupted(&interrupted))
}

/// Plays on several threads, and takes the games in order.
fn play_all(games: &Games, map: &Map, interrupted: &AtomicBool, totals: &mut Totals) -> Result<(), Failure> {
    let (args, segments) = (games.args, games.args.games.get().saturating_mul(map.free_cells() as u64));
    let style =
        ProgressStyle::with_template("{bar:24} {percent}% {elapsed}, {eta} left").expect("the template is valid");
    let bar = ProgressBar::new(segments).with_style(style).with_finish(ProgressFinish::AndClear);
    let (cannot_print, mut printed) = (AtomicBool::new(false), Ok(()));
    let goes_on = || !interrupted.load(Relaxed) && !cannot_print.load(Relaxed);
    let play = |number| {
        let (game, player, record) = games.start(number).ok()?;
        record.play(game, player, |game, route| {
            let length = game.snake().len();
            let followed = goes_on().then(|| game.follow(route));
            if game.snake().len() > length {
                bar.inc((game.snake().len() - length) as u64);
            }
            followed
        })
    };
    // Games after one that was broken off do not count, so that the seeds of those that do have no gap.
    let mut is_whole = true;
    let count = |record: Option<Record>| {
        is_whole &= record.is_some() && printed.is_ok();
        let Some(record) = record.filter(|_| is_whole) else { return };
        totals.add(&record);
        if args.json {
            printed = bar.suspend(|| record.print()).inspect_err(|_| cannot_print.store(true, Relaxed));
        }
    };
    let numbers = (0..args.games.get()).take_while(|_| goes_on());
    in_order(useful_threads(args.threads), usize::MAX, numbers, play, count);
    Ok(printed?)
}
