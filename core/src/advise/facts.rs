//! What is known about each move.

use std::fmt;

use super::order::{Order, Rank};
use crate::puzzle::Ending;
use crate::solve::Life;
use crate::{Direction, Outcome};

/// A number of moves, or bounds on it. It prints as `4`, `4..9` or `>=4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Count {
    /// It is proven to be at least this.
    pub min: usize,
    /// And at most this, if any bound is known.
    pub max: Option<usize>,
}

impl Count {
    /// A move has been made, and no more is known.
    pub(super) const UNKNOWN: Self = Self { min: 1, max: None };

    /// The number, if it is known.
    #[must_use]
    pub fn exact(self) -> Option<usize> {
        self.max.filter(|&max| max == self.min)
    }

    /// What two tries at one question have shown together. `None` is more than any count.
    pub(super) fn both(first: Option<Self>, second: Option<Self>) -> Option<Self> {
        let (first, second) = first.zip(second)?;
        Some(Self { min: first.min.max(second.min), max: first.max.into_iter().chain(second.max).min() })
    }

    /// `None` if there is no route.
    pub(super) fn of_route(outcome: &Outcome) -> Option<Self> {
        outcome.lower_bound().map(|min| Self { min, max: outcome.moves() })
    }

    /// `None` for a life without end.
    pub(super) fn of_life(life: Life) -> Option<Self> {
        let finite = |moves: u32| (moves < Life::FOR_EVER).then_some(moves as usize);
        finite(life.at_least).map(|min| Self { min, max: finite(life.at_most) })
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match (self.min, self.max) {
            (min, None) => format!(">={min}"),
            (min, Some(max)) if min == max => min.to_string(),
            (min, Some(max)) => format!("{min}..{max}"),
        })
    }
}

/// What becomes of your snake if two heads meet, worst first. The longer snake lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Meeting {
    /// The other is longer.
    Lose,
    /// Both die.
    Tie,
    /// The other is shorter.
    Win,
}

impl Meeting {
    /// `lose`, `tie` or `win`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        ["lose", "tie", "win"][self as usize]
    }
}

/// What the turns after a move hold, if the opponents guess each of your moves and no apple or hazard appears.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Lookahead {
    /// The end that is forced, if one has been found. A win holds whatever they do. A loss or a draw is one that they have
    /// answers for, however you go on; a draw may yet turn out to be a loss.
    pub ending: Option<Ending>,
    /// The turns until that end, or else the turns that were searched. They include this one.
    pub turns: u32,
    /// The more the better. Short of an end it is a guess, which may change between releases.
    pub score: i32,
}

/// What is proven about one move, as long as no opponent gets in the way. Each count includes the move itself.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct MoveFacts {
    /// Whether the snake has an [escape](crate::Escape), if it may eat, and grow by, the apples that it passes on the
    /// stem. `None` if a limit left that undecided.
    pub escape: Option<bool>,
    /// The most moves that it can make, counting health, hazards and the apples that it may eat. `None` is for ever.
    pub lives: Option<Count>,
    /// The fewest moves to the puzzle's goal, by default an apple. Under `safe`, only safe routes count. `None` if there
    /// is no route.
    pub apple: Option<Count>,
    /// The same among the safe routes.
    pub safe_apple: Option<Count>,
    /// The cells that a flood fill reaches, which enters each once and frees cells as time passes. `None` if a
    /// limit cut it short.
    pub cells: Option<usize>,
    /// The worst that can come of an opponent's head entering the same cell. `None` if none can.
    pub head_to_head: Option<Meeting>,
    /// What rests on a guess at the opponents' moves.
    pub model: ModelFacts,
    /// What a search of the turns to come has found. `None` if there was none.
    pub lookahead: Option<Lookahead>,
    /// The fewest moves to the goal, safe or not.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) any_apple: Option<Count>,
    /// Whether no limit was reached.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) is_decided: bool,
    /// Whether its meal fills the board.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) fills_board: bool,
    /// Whether a safe route has been found that ends in an escape, and not on a full board.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) has_route_to_escape: bool,
}

/// What holds for one move if the opponents do as the [`Model`](super::Model) says, and no head meets yours on it.
///
/// Only `territory` looks past that move. In the other models these repeat the proven facts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct ModelFacts {
    /// Whether there is an escape that keeps out of the opponents' territory. `None` if undecided.
    pub escape: Option<bool>,
    /// Whether there is an escape after each move that any one opponent can make now. `None` if undecided.
    pub escape_after_replies: Option<bool>,
    /// The fewest moves to the goal, keeping out of that territory. `None` if there is no such route.
    pub apple: Option<Count>,
    /// The cells that the snake reaches before any opponent. `None` if a limit cut the race short.
    pub cells_first: Option<usize>,
    /// The cells that opponents take.
    pub cells_lost: Option<usize>,
}

impl MoveFacts {
    pub(super) fn unknown(head_to_head: Option<Meeting>) -> Self {
        let some = Some(Count::UNKNOWN);
        let model =
            ModelFacts { escape: None, escape_after_replies: None, apple: some, cells_first: None, cells_lost: None };
        Self {
            escape: None,
            lives: some,
            apple: some,
            safe_apple: some,
            any_apple: some,
            cells: None,
            head_to_head,
            model,
            is_decided: false,
            lookahead: None,
            fills_board: false,
            has_route_to_escape: false,
        }
    }
}

/// The facts about each legal move, and the best of them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Moves {
    pub(super) facts: Vec<(Direction, MoveFacts)>,
    pub(super) order: Order,
    pub(super) nodes: u64,
}

impl Moves {
    /// The best move by the order in the manual's page for bots. It is `None` only if no move is legal.
    #[must_use]
    pub fn best(&self) -> Option<Direction> {
        self.order.best(&self.facts)
    }

    /// The legal moves in that order, each with the reason for its place.
    #[must_use]
    pub fn ranking(&self) -> Vec<Rank> {
        self.order.ranking(&self.facts)
    }

    /// The facts about a move, if it is legal.
    #[must_use]
    pub fn get(&self, step: Direction) -> Option<&MoveFacts> {
        self.iter().find(|&(legal, _)| legal == step).map(|(_, facts)| facts)
    }

    /// Each legal move, clockwise from up.
    pub fn iter(&self) -> impl Iterator<Item = (Direction, &MoveFacts)> {
        self.facts.iter().map(|(step, facts)| (*step, facts))
    }

    /// Whether no limit has left a fact open. A life that reaches the horizon counts as decided.
    #[must_use]
    pub fn is_decided(&self) -> bool {
        self.iter().all(|(_, facts)| facts.is_decided)
    }

    /// The work done, in [nodes](crate::Limits::nodes).
    #[must_use]
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}
