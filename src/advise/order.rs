//! The order of moves. docs/bots.md states it for users, and the arena benchmark measures it.

use std::cmp::Reverse;

use super::{Count, Meeting, Model, MoveFacts};
use crate::Direction;

/// A death further off than this may yet be averted by a new apple, or by an opponent's own.
const SOON: usize = 20;
/// The cells of territory that one move less to an apple is worth.
const CELLS_PER_MOVE: isize = 8;
/// The same for a snake with less health than `HUNGRY`.
const CELLS_PER_MOVE_IF_HUNGRY: isize = 30;
const HUNGRY: u32 = 30;
/// An apple that is out of reach counts as this far away.
const FAR: usize = 30;

/// The fields are in the order of priority, and more is better.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    lives_until_soon: usize,
    escape: u8,
    head_to_head: Meeting,
    escapes_in_model: u8,
    lives: usize,
    territory: isize,
    safe_apple: Reverse<usize>,
    apple: Reverse<usize>,
    cells: usize,
    clockwise: Reverse<Direction>,
}

pub(super) fn best(
    moves: &[(Direction, MoveFacts)],
    model: Model,
    health: Option<u32>,
    horizon: u32,
) -> Option<Direction> {
    let longest = if health.is_some() { horizon as usize } else { usize::MAX };
    let rank = |(step, facts): &(Direction, MoveFacts)| {
        let lives = facts.lives.map_or(usize::MAX, |lives| lives.min).min(longest);
        let meeting = facts.head_to_head.filter(|_| model != Model::Still);
        Rank {
            lives_until_soon: lives.min(SOON),
            escape: likelihood(facts.escape),
            head_to_head: meeting.unwrap_or(Meeting::Win),
            escapes_in_model: likelihood(facts.model.escape) + likelihood(facts.model.escape_after_replies),
            lives,
            territory: if model == Model::Territory { territory(facts, health) } else { 0 },
            safe_apple: Reverse(distance(facts.safe_apple).unwrap_or(usize::MAX)),
            apple: Reverse(distance(facts.apple).unwrap_or(usize::MAX)),
            cells: facts.cells.unwrap_or(0),
            clockwise: Reverse(*step),
        }
    };
    moves.iter().max_by_key(|candidate| rank(candidate)).map(|&(step, _)| step)
}

/// What is undecided comes between no and yes.
fn likelihood(answer: Option<bool>) -> u8 {
    answer.map_or(1, |yes| 2 * u8::from(yes))
}

/// The best route that is known.
fn distance(apple: Option<Count>) -> Option<usize> {
    apple?.max
}

fn territory(facts: &MoveFacts, health: Option<u32>) -> isize {
    let [first, lost] = [facts.model.cells_first, facts.model.cells_lost].map(|cells| cells.unwrap_or(0).cast_signed());
    let per_move = if health.is_some_and(|health| health < HUNGRY) { CELLS_PER_MOVE_IF_HUNGRY } else { CELLS_PER_MOVE };
    first - lost - per_move * distance(facts.model.apple).unwrap_or(FAR).min(FAR).cast_signed()
}
