//! The order of moves. docs/bots.md states it for users, and the arena benchmark measures it.

use smallvec::SmallVec;

use super::{Count, Ending, Meeting, Model, MoveFacts};
use crate::Direction;

/// A death further off than this may yet be averted by a new apple, or by an opponent's own.
const SOON: i64 = 20;
/// The cells of territory that one move less to an apple is worth.
const CELLS_PER_MOVE: i64 = 8;
/// The same for a snake with less health than `HUNGRY`.
const CELLS_PER_MOVE_IF_HUNGRY: i64 = 30;
const HUNGRY: u32 = 30;
/// An apple that is out of reach counts as this far away.
const FAR: i64 = 30;

/// More than any count of moves or cells.
const ENDLESS: i64 = 1 << 40;

/// The least and the most that a move can be worth by one measure. They differ where a search has not finished.
type Worth = [i64; 2];

/// Each measure in turn drops the moves that are proven worse than another. So bounds that overlap are a tie, and
/// how far a search happened to get does not pick the move.
pub(super) fn best(
    moves: &[(Direction, MoveFacts)],
    model: Model,
    health: Option<u32>,
    horizon: u32,
) -> Option<Direction> {
    let longest = if health.is_some() { horizon.into() } else { ENDLESS };
    let score_if = |facts: &MoveFacts, counts: fn(Option<Ending>) -> bool| {
        [facts.lookahead.filter(|found| counts(found.ending)).map_or(0, |found| found.score.into()); 2]
    };
    let measures: [&dyn Fn(&MoveFacts) -> Worth; 12] = [
        &|facts| [facts.fills_board.into(); 2],
        &|facts| score_if(facts, |ending| ending == Some(Ending::Win)),
        &|facts| life(facts, longest.min(SOON)),
        &|facts| [likelihood(facts.escape); 2],
        &|facts| [facts.head_to_head.filter(|_| model != Model::Still).unwrap_or(Meeting::Win) as i64; 2],
        &|facts| score_if(facts, if model == Model::Territory { |_| true } else { |ending| ending.is_some() }),
        &|facts| [likelihood(facts.model.escape) + likelihood(facts.model.escape_after_replies); 2],
        &|facts| life(facts, longest),
        &|facts| if model == Model::Territory { territory(facts, health) } else { [0; 2] },
        &|facts| nearness(facts.safe_apple, ENDLESS),
        &|facts| nearness(facts.any_apple, ENDLESS),
        &|facts| cells(facts.cells),
    ];
    let mut left: SmallVec<[_; 4]> = moves.iter().collect();
    for measure in measures {
        let assured = left.iter().map(|(_, facts)| measure(facts)[0]).max()?;
        left.retain(|(_, facts)| measure(facts)[1] >= assured);
    }
    left.first().map(|&&(step, _)| step)
}

/// What is undecided comes between no and yes.
fn likelihood(answer: Option<bool>) -> i64 {
    answer.map_or(1, |yes| 2 * i64::from(yes))
}

/// The bounds of a count, up to `most`. No count at all is more than any.
fn up_to(count: Option<Count>, most: i64) -> Worth {
    let bounds = [count.map(|count| count.min), count.and_then(|count| count.max)];
    bounds.map(|moves| moves.and_then(|moves| moves.try_into().ok()).unwrap_or(most).min(most))
}

fn life(facts: &MoveFacts, longest: i64) -> Worth {
    up_to(facts.lives, longest)
}

/// The fewer the moves, the more it is worth.
fn nearness(route: Option<Count>, furthest: i64) -> Worth {
    let [fewest, most] = up_to(route, furthest);
    [-most, -fewest]
}

fn cells(count: Option<usize>) -> Worth {
    count.and_then(|cells| cells.try_into().ok()).map_or([0, ENDLESS], |cells| [cells; 2])
}

fn territory(facts: &MoveFacts, health: Option<u32>) -> Worth {
    let (first, lost, food) =
        (cells(facts.model.cells_first), cells(facts.model.cells_lost), nearness(facts.model.apple, FAR));
    let per_move = if health.is_some_and(|health| health < HUNGRY) { CELLS_PER_MOVE_IF_HUNGRY } else { CELLS_PER_MOVE };
    [0, 1].map(|end| first[end] - lost[1 - end] + per_move * food[end])
}
