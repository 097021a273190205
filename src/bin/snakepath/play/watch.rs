//! `snakepath play --watch`.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use snakepath::play::Game;
use snakepath::render::Picture;
use snakepath::{Map, Route};

use super::Games;
use super::record::Totals;
use crate::exit::Failure;
use crate::stage::Stage;

/// At a greater speed, a frame shows several moves.
const MOST_FRAMES_A_SECOND: u32 = 40;
/// How long the end of a game stays up.
const LAST_FRAME: Duration = Duration::from_millis(1500);

pub(super) fn run(games: &Games, map: &Map, interrupted: &Arc<AtomicBool>, totals: &mut Totals) -> Result<(), Failure> {
    let (args, rows, columns) = (games.args, map.rows(), map.columns());
    let stage = Stage::enter(map, interrupted, "--watch", "a smaller board")?;
    let speed = args.speed.map_or(2 * (rows + columns) as u32, u32::from);
    let moves_a_frame = speed.div_ceil(MOST_FRAMES_A_SECOND);
    let pause = Duration::from_secs(moves_a_frame.into()) / speed;
    for number in 0..args.games.get() {
        let (game, player, record) = games.start(number).map_err(Failure::message)?;
        let (mut due, mut shown) = (Instant::now(), Ok(()));
        let animate = |game: &mut Game, route: &Route| {
            for &step in route.iter() {
                if let Err(fault) = game.follow(&[step]) {
                    return Some(Err(fault));
                }
                let is_over = game.ending().is_some();
                if is_over || game.moves().is_multiple_of(moves_a_frame.into()) {
                    let caption =
                        format!("move {}, length {} of {}", game.moves(), game.snake().len(), map.free_cells());
                    shown = stage.show(Picture::new(&game.position().to_puzzle()).caption(&caption));
                    due = Instant::now().max(due + if is_over { LAST_FRAME } else { pause });
                    (shown.is_ok() && stage.wait_until(due)).then_some(())?;
                }
            }
            Some(Ok(()))
        };
        let Some(record) = record.play(game, player, animate) else { return shown };
        totals.add(&record);
    }
    Ok(())
}
