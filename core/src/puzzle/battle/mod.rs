//! Games of several snakes: the [opponents](Opponent), the [modes](Mode) of play, and a turn in which all snakes move.
//!
//! The solver sees none of this. To it an opponent is only timed cells, which a puzzle lists with its own.

mod game;
mod opponent;
mod turn;

use rustc_hash::FxHashSet;

pub(crate) use self::game::{Game, Snake, YOU};
pub use self::opponent::Opponent;
use super::{Cell, Index, Map, PuzzleError, Rules};

/// A rule of one of Battlesnake's modes, for what a turn of all snakes does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mode {
    /// As in constrictor: the apples are taken away after the first move, and make no snake longer than another.
    ClearApples,
    /// As in snail mode: a tail leaves damage behind, which takes as many moves to fade as its snake has segments.
    Trails,
    /// The snakes of a squad may cross each other's bodies. Their heads can still meet.
    SquadCrossing,
    /// They die together.
    SquadElimination,
    /// After each turn they all have the best health among them.
    SquadHealth,
    /// After each turn they all have the greatest length among them.
    SquadLength,
}

impl Mode {
    /// Every mode.
    pub const ALL: &[Self] = &[
        Self::ClearApples,
        Self::Trails,
        Self::SquadCrossing,
        Self::SquadElimination,
        Self::SquadHealth,
        Self::SquadLength,
    ];

    /// Its name in lower case, such as `squad-health`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        ["clear-apples", "trails", "squad-crossing", "squad-elimination", "squad-health", "squad-length"][self as usize]
    }
}

/// How a game ends for your snake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    /// It dies, and not with its last rival.
    Loss,
    /// It dies on the same turn as its last rival.
    Draw,
    /// It outlives every rival.
    Win,
}

impl Ending {
    /// Every ending, worst first.
    pub const ALL: &[Self] = &[Self::Loss, Self::Draw, Self::Win];

    /// `loss`, `draw` or `win`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        ["loss", "draw", "win"][self as usize]
    }
}

/// What a puzzle holds for the sake of other snakes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Battle {
    pub(crate) opponents: Vec<Opponent>,
    /// Under [`Mode::ClearApples`], the apples that are not beside your head, so that only an opponent can eat them.
    pub(crate) far_apples: Vec<Index>,
}

impl Battle {
    /// Checks the opponents, and gives the cells that they close.
    pub(super) fn checked_releases(&self, map: &Map, rules: Rules) -> Result<Vec<(Cell, u32)>, PuzzleError> {
        for (opponent, snake) in self.opponents.iter().enumerate() {
            snake.check(map, rules.wrap).map_err(|cause| PuzzleError::Opponent { opponent, cause: cause.into() })?;
        }
        Ok(self.releases(rules).collect())
    }

    fn releases(&self, rules: Rules) -> impl Iterator<Item = (Cell, u32)> {
        self.opponents.iter().filter(move |opponent| !rules.may_cross(opponent)).flat_map(Opponent::releases)
    }

    /// The timed cells that do not just repeat an opponent's body.
    pub(super) fn other_opens(&self, map: &Map, rules: Rules, opens: &[(Index, u32)]) -> Vec<(Index, u32)> {
        let bodies: FxHashSet<_> = self.releases(rules).map(|(cell, release)| (map.index(cell), release)).collect();
        opens.iter().copied().filter(|entry| !bodies.contains(entry)).collect()
    }

    /// The same after your snake alone has made so many moves.
    pub(super) fn after_waiting(&self, moves: usize) -> Self {
        let waited = |opponent: &Opponent| opponent.clone().vacated(opponent.vacated_segments().saturating_add(moves));
        let far_apples = if moves == 0 { self.far_apples.clone() } else { Vec::new() };
        Self { opponents: self.opponents.iter().map(waited).collect(), far_apples }
    }
}
