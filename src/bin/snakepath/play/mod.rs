//! `snakepath play`: whole games of Snake, counted, recorded or watched.

mod record;
mod watch;

use std::io::{self, IsTerminal};
use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use snakepath::front_end::{in_order, useful_threads};
use snakepath::play::{Game, PlayError};
use snakepath::{Player, Tail};

use self::record::{Record, Totals};
use crate::console;
use crate::exit::{Exit, Failure};
use crate::values::{named, size};

pub(crate) const HELP: &str = "\
The snake starts as one segment on a random cell, and each apple appears on a random free cell. The player never \
dies. It fills the board, or all cells but one if both sides are odd and the tail blocks. Its routes make the whole \
game short, and are not proven shortest.

Examples:
  snakepath play --size 12x12 --watch
  snakepath play --size 30x30 --games 20 --seed 7
  snakepath play --size 15x17 --tail follow --json > game.json";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Rows and columns, each from 2 to 256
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
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(Player::MOST_EFFORT)))]
    effort: u32,
    /// Whether the head may enter the cell that the tail is leaving
    #[arg(long, default_value = "block", value_name = "RULE", value_parser = named::<Tail>())]
    tail: Tail,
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

impl Args {
    /// The game with this number, from 0, and its player.
    fn start(&self, number: u64) -> Result<(Game, Player, Record), PlayError> {
        let ((rows, columns), seed) = (self.size, self.seed.wrapping_add(number));
        let game = Game::new(rows, columns, seed)?.tail(self.tail);
        let record = Record::new(&game, seed, self.json);
        game.player().map(|player| (game, player.seed(seed).effort(self.effort), record))
    }
}

pub(crate) fn run(args: &Args) -> Result<Exit, Failure> {
    args.start(0).map_err(Failure::message)?;
    let (interrupted, mut totals) = (console::interrupt_flag(None), Totals::default());
    if args.watch && io::stdout().is_terminal() {
        watch::run(args, &interrupted, &mut totals)?;
    } else {
        if args.watch {
            console::note("--watch needs a terminal, so the games are only counted.");
        }
        if let Err(failure) = play_all(args, &interrupted, &mut totals) {
            return Ok(failure.report().max(if totals.has_losses() { Exit::Fault } else { Exit::Done }));
        }
    }
    let summary = totals.describe(args.size);
    if args.json {
        console::note(summary);
    } else {
        console::print(summary + "\n")?;
    }
    Ok(if totals.has_losses() { Exit::Fault } else { Exit::Done }.or_interrupted(&interrupted))
}

/// Plays on several threads, and takes the games in order.
fn play_all(args: &Args, interrupted: &AtomicBool, totals: &mut Totals) -> Result<(), Failure> {
    let apples = args.games.get().saturating_mul((args.size.0 * args.size.1 - 1) as u64);
    let style =
        ProgressStyle::with_template("{bar:24} {percent}% {elapsed}, {eta} left").expect("the template is valid");
    let bar = ProgressBar::new(apples).with_style(style).with_finish(ProgressFinish::AndClear);
    let (cannot_print, mut printed) = (AtomicBool::new(false), Ok(()));
    let goes_on = || !interrupted.load(Relaxed) && !cannot_print.load(Relaxed);
    let play = |number| {
        let (game, player, record) = args.start(number).ok()?;
        record.play(game, player, |game, route| {
            bar.inc(1);
            goes_on().then(|| game.follow(route))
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
    let games = (0..args.games.get()).take_while(|_| goes_on());
    in_order(useful_threads(args.threads), usize::MAX, games, play, count);
    Ok(printed?)
}
