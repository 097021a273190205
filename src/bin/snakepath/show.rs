//! `snakepath show`: a board and its route, drawn, played or written as an SVG.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use snakepath::render::Picture;
use snakepath::request::Request;
use snakepath::{Outcome, Puzzle};

use crate::exit::{Exit, Failure};
use crate::flags;
use crate::stage::Stage;
use crate::words::{count, describe};
use crate::{console, input};
use snakepath::front_end::Settings;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A file of one board; - is standard input
    #[arg(default_value = input::STANDARD_INPUT)]
    file: PathBuf,
    /// Play the route in the terminal
    #[arg(long, conflicts_with = "svg")]
    play: bool,
    /// Write an animated picture to this file; - is standard output
    #[arg(long, value_name = "OUT")]
    svg: Option<PathBuf>,
}

pub(crate) fn run(args: &Args, settings: &Settings) -> Result<Exit, Failure> {
    let real = |path: &Path| path.canonicalize().ok();
    if args.svg.as_deref().and_then(real).is_some_and(|out| Some(out) == real(&args.file)) {
        return Err(Failure::about(&args.file, "the picture would overwrite this board; give --svg another file"));
    }
    let board = input::only_board(&args.file, settings.reading.clone())?;
    let interrupted = console::interrupt_flag(None);
    let mut session = flags::session(settings, &interrupted);
    let puzzle = &*session.puzzle_of((&board).into());
    let render = |picture: Picture| {
        let drawn = if args.svg.is_some() { picture.to_svg() } else { picture.to_text(true) };
        drawn.map_err(|error| Failure::about(&args.file, error))
    };
    // A board that cannot be drawn is not worth solving first.
    render(Picture::new(puzzle))?;

    let outcome = session.solve(Request::new(puzzle))?.into_outcome();
    let caption = board.id().map_or_else(|| describe(&outcome), |id| format!("{id}: {}", describe(&outcome)));
    let picture = render(Picture::new(puzzle).outcome(&outcome).caption(&caption))?;
    match &args.svg {
        Some(path) if path != Path::new(input::STANDARD_INPUT) => {
            std::fs::write(path, picture).map_err(|error| Failure::about(path, error))?;
        }
        Some(_) => console::print(picture)?,
        None => {
            if args.play && outcome.route().is_some() {
                play(puzzle, &outcome, &interrupted)?;
            }
            console::print(picture)?;
            if let Some(route) = outcome.route().filter(|route| !route.is_empty()) {
                console::print(format_args!("route: {route}\n"))?;
            }
            if let Some(escape) = outcome.escape() {
                let stem = if escape.stem().is_empty() { String::new() } else { format!("{}, then ", escape.stem()) };
                console::print(format_args!("escape: {stem}{} for ever\n", escape.cycle()))?;
            }
        }
    }
    Ok(Exit::after(&outcome, &interrupted))
}

fn play(puzzle: &Puzzle, outcome: &Outcome, interrupted: &Arc<AtomicBool>) -> Result<(), Failure> {
    if !io::stdout().is_terminal() {
        console::note("--play needs a terminal, so the route is drawn instead.");
        return Ok(());
    }
    let route = outcome.route().map_or(&[][..], |route| route);
    let escape = outcome.escape().map_or_else(Vec::new, |escape| [&escape.stem()[..], escape.cycle()].concat());
    let moves = [route, &escape].concat();
    let pause = (Duration::from_secs(15) / (moves.len() as u32 + 1))
        .clamp(Duration::from_millis(15), Duration::from_millis(250));
    let (stage, mut position) = (Stage::enter(puzzle.map(), interrupted, "--play", "--svg")?, puzzle.clone());
    for made in 0..=moves.len() {
        let health = position.health().map_or_else(String::new, |health| format!(", health {health}"));
        let caption = match made.checked_sub(route.len()) {
            Some(past @ 1..) => format!("escape, {} on", count(past, "move")),
            _ => format!("move {made} of {}{health}", route.len()),
        };
        stage.show(Picture::new(&position).caption(&caption))?;
        if !stage.wait_until(Instant::now() + if made == moves.len() { 4 * pause } else { pause }) {
            break;
        }
        // Hunger does not end an escape.
        let health = position.health().filter(|_| made < route.len());
        let next =
            moves.get(made).and_then(|&step| position.to_builder().health(health).build().ok()?.after(step).ok());
        position = next.unwrap_or(position);
    }
    Ok(())
}
