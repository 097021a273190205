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

/// What a move is judged by, in words and as a function.
type Measure = (&'static str, fn(Order, &MoveFacts) -> Worth);

const MEASURES: [Measure; 12] = [
    ("filling the board", |_, facts| [facts.fills_board.into(); 2]),
    ("a forced win", |_, facts| score_if(facts, |ending| ending == Some(Ending::Win))),
    ("staying alive in the next few moves", |order, facts| life(facts, order.longest_life().min(SOON))),
    ("having an escape", |_, facts| [likelihood(facts.escape); 2]),
    ("the risk of a head-to-head", |order, facts| {
        [facts.head_to_head.filter(|_| order.model != Model::Still).unwrap_or(Meeting::Win) as i64; 2]
    }),
    ("what a search of the turns to come has found", |order, facts| {
        score_if(facts, |ending| order.model == Model::Territory || ending.is_some())
    }),
    ("having an escape once the opponents have moved", |_, facts| {
        [likelihood(facts.model.escape) + likelihood(facts.model.escape_after_replies); 2]
    }),
    ("how long the snake can live", |order, facts| life(facts, order.longest_life())),
    (
        "territory and food",
        |order, facts| if order.model == Model::Territory { territory(facts, order.health) } else { [0; 2] },
    ),
    ("the moves to the goal by a safe route", |_, facts| nearness(facts.safe_apple, ENDLESS)),
    ("the moves to the goal", |_, facts| nearness(facts.any_apple, ENDLESS)),
    ("the cells that the snake can reach", |_, facts| cells(facts.cells)),
];

/// A move's place among the legal ones.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Rank {
    /// The move.
    #[cfg_attr(feature = "serde", serde(rename = "move"))]
    pub step: Direction,
    /// Why it comes before the next, as a sentence. The last has none.
    pub why: Option<String>,
}

/// What the order depends on, beyond the facts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Order {
    pub(super) model: Model,
    pub(super) health: Option<u32>,
    pub(super) horizon: u32,
}

type Candidates<'a> = SmallVec<[&'a (Direction, MoveFacts); 4]>;

impl Order {
    pub(super) fn best(self, moves: &[(Direction, MoveFacts)]) -> Option<Direction> {
        self.choose(moves.iter().collect()).0
    }

    /// The best move, then the best of the rest, and so on.
    pub(super) fn ranking(self, moves: &[(Direction, MoveFacts)]) -> Vec<Rank> {
        let (mut left, mut rounds): (Candidates, Vec<_>) = (moves.iter().collect(), Vec::new());
        while let (Some(best), dropped_by) = self.choose(left.clone()) {
            left.retain(|&mut &(step, _)| step != best);
            rounds.push((best, dropped_by));
        }
        let rank = |(place, &(step, dropped_by)): (usize, &(Direction, [Option<&str>; 4]))| {
            let why = rounds.get(place + 1).map(|&(next, _)| match dropped_by[next as usize] {
                Some(measure) => format!("It is ahead of {next} on {measure}."),
                None => format!("It ties with {next}, and comes first clockwise from up."),
            });
            Rank { step, why }
        };
        rounds.iter().enumerate().map(rank).collect()
    }

    /// Each measure in turn drops the moves that are proven worse than another. So bounds that overlap are a tie, and
    /// how far a search happened to get does not pick the move. Gives the best, and for each direction what dropped it.
    fn choose(self, mut left: Candidates) -> (Option<Direction>, [Option<&'static str>; 4]) {
        let mut dropped_by = [None; 4];
        for (words, worth) in MEASURES {
            let Some(assured) = left.iter().map(|(_, facts)| worth(self, facts)[0]).max() else { break };
            left.retain(|(step, facts)| {
                dropped_by[*step as usize] = (worth(self, facts)[1] < assured).then_some(words);
                dropped_by[*step as usize].is_none()
            });
        }
        (left.first().map(|&&(step, _)| step), dropped_by)
    }

    fn longest_life(self) -> i64 {
        if self.health.is_some() { self.horizon.into() } else { ENDLESS }
    }
}

/// The lookahead's score, if its ending `counts`.
fn score_if(facts: &MoveFacts, counts: impl Fn(Option<Ending>) -> bool) -> Worth {
    [facts.lookahead.filter(|found| counts(found.ending)).map_or(0, |found| found.score.into()); 2]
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
