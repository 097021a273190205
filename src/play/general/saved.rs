//! The general method's part of a saved player.

use serde::{Deserialize, Serialize};

use super::lap::Lap;
use super::paths::{Paths, Rooms};
use super::{Clocks, General};
use crate::play::Promise;
use crate::{Puzzle, Route};
use snakepath_core::puzzle::unstacked;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::play) struct Saved {
    /// The moves from the head to the tail.
    lap: Option<String>,
    borrowed: usize,
    walk: String,
    is_travelling: bool,
    /// Whether it has promised to stay in its room.
    stays: bool,
    has_started: bool,
    clocks: Clocks,
}

impl General {
    pub(in crate::play) fn save(&self, position: &Puzzle) -> Saved {
        Saved {
            lap: self.lap.as_ref().map(|lap| position.graph().route(lap.cells()).to_string()),
            borrowed: self.lap.as_ref().map_or(0, |lap| lap.borrowed),
            walk: self.walk.iter().copied().collect::<Route>().to_string(),
            is_travelling: self.is_travelling,
            stays: self.promise == Promise::Alive,
            has_started: self.rooms.is_some(),
            clocks: self.clocks,
        }
    }

    /// `None` if the lap is none. The promise is worked out afresh.
    pub(in crate::play) fn restore(saved: &Saved, position: &Puzzle, is_steady: bool) -> Option<Self> {
        let mut general = Self { clocks: saved.clocks, ..Self::default() };
        if let Some(lap) = &saved.lap {
            let moves: Route = lap.parse().ok()?;
            let cells: Vec<_> = position.graph().walk(position.snake[0], moves.iter().copied()).collect();
            // What is borrowed must be left before the first meal, by moves that are legal.
            let kept = position.snake.len().checked_sub(saved.borrowed)?;
            let shorter = position.to_builder().snake(position.snake().take(kept)).build().ok()?;
            let is_repaid = position.after_moves(moves.get(..saved.borrowed)?).is_ok_and(|after| {
                after.apples().eq(position.apples())
                    && (saved.borrowed == 0 || unstacked(&position.snake).len() == position.snake.len() && kept > 1)
            });
            let mut lap = (is_repaid && Paths::new(&shorter).is_lap(&cells)).then(|| Lap::new(position, cells))?;
            lap.borrowed = saved.borrowed;
            general.lap = Some(lap);
        }
        general.rooms = saved.has_started.then(|| Rooms::of(position));
        general.promise = general.promise_for(position, saved.stays);
        if saved.borrowed > 0 && (general.promise != Promise::Fill || !is_steady) {
            return None;
        } else if general.promise == Promise::BestEffort {
            general.walk.extend(&*saved.walk.parse::<Route>().ok()?);
            general.is_travelling = saved.is_travelling;
        }
        Some(general)
    }
}
