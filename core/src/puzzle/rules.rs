//! The rules that stay the same from move to move, and what they say about one move.

use super::{Fault, Goal, Mode, Opponent};

/// A meal restores this much health, and healing stops here, unless the snake starts with more.
pub(super) const FULL_HEALTH: u32 = 100;

/// Under the rule `battlesnake`, this much damage closes a cell: it kills a snake at full health.
pub const DEADLY: i64 = FULL_HEALTH as i64 - 1;

/// The least girth of a snake that may not turn back.
const GIRTH_WITH_NO_REVERSE: u32 = 3;

/// Whether the head may enter the cell that the tail leaves in the same move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tail {
    /// It may, so a snake of two segments can reverse.
    #[default]
    Follow,
    /// It may not.
    Block,
}

impl Tail {
    /// Both rules.
    pub const ALL: &[Self] = &[Self::Follow, Self::Block];

    /// `follow` or `block`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        ["follow", "block"][self as usize]
    }
}

/// Each field is described by the method of [`PuzzleBuilder`](super::PuzzleBuilder) with its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(clippy::struct_excessive_bools, reason = "the rules are independent")]
pub struct Rules {
    pub(crate) goal: Goal,
    pub(crate) tail: Tail,
    pub(crate) wrap: bool,
    pub(crate) safe: bool,
    pub(crate) battlesnake: bool,
    pub(crate) no_reverse: bool,
    pub(crate) growth: u32,
    /// A bit for each.
    pub(super) modes: u8,
    pub(crate) full_health: u32,
    pub(crate) fade: u32,
}

impl Rules {
    pub(super) const DEFAULT: Self = Self {
        goal: Goal::Nearest,
        tail: Tail::Follow,
        wrap: false,
        safe: false,
        battlesnake: false,
        no_reverse: false,
        growth: 1,
        modes: 0,
        full_health: FULL_HEALTH,
        fade: 0,
    };

    /// Whether any route to the nearest apple will do: that is the goal, and it needs no escape.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.goal == Goal::Nearest && !self.safe
    }

    /// The health after a move to an open cell that does so much `damage`. A health of `None` has no limit.
    ///
    /// Every search and every position asks here. Only the referees, replay and `bfs`, have copies of their own.
    #[inline]
    pub(crate) fn enter(&self, health: Option<u32>, damage: i64, eats: bool) -> Result<Option<u32>, Fault> {
        if eats {
            return Ok(health.map(|_| self.full_health));
        } else if self.is_deadly(damage) {
            return Err(Fault::Deadly);
        }
        let Some(health) = health else { return Ok(None) };
        let left = (i64::from(health) - 1 - damage).min(self.full_health.into());
        if left > 0 { Ok(u32::try_from(left).ok()) } else { Err(Fault::Starved) }
    }

    /// The same for a move of an escape. Food will come, so only a cell that does damage can take the last health.
    #[inline]
    pub(crate) fn enter_escaping(&self, health: Option<u32>, damage: i64, eats: bool) -> Result<Option<u32>, Fault> {
        self.enter(health, damage, eats).or_else(|fault| if damage > 0 { Err(fault) } else { Ok(Some(1)) })
    }

    /// The same for an opponent that has this health now. Your own full health is not its.
    pub(crate) fn for_opponent(self, health: Option<u32>) -> Self {
        Self { full_health: health.unwrap_or(0).max(FULL_HEALTH), tail: Tail::Follow, ..self }
    }

    #[inline]
    pub(crate) fn has(&self, mode: Mode) -> bool {
        self.modes >> mode as u8 & 1 == 1
    }

    /// Whether an opponent's body is no obstacle to your snake.
    pub(crate) fn may_cross(&self, opponent: &Opponent) -> bool {
        self.has(Mode::SquadCrossing) && opponent.squad_number() == Some(Opponent::YOUR_SQUAD)
    }

    /// Whether a cell with so much damage can be entered only to eat.
    #[inline]
    pub(crate) fn is_deadly(&self, damage: i64) -> bool {
        self.battlesnake && damage >= DEADLY
    }

    /// What is left of a cell's damage after so many moves.
    #[inline]
    pub(crate) fn faded(&self, damage: i64, moves: u32) -> i64 {
        if damage > 0 { damage.saturating_sub_unsigned(u64::from(self.fade) * u64::from(moves)).max(0) } else { damage }
    }

    /// The moves that it takes for so much damage to fade away, or `None` if it never does.
    pub(crate) fn moves_to_fade(&self, damage: i64) -> Option<u64> {
        (self.fade > 0).then(|| damage.max(0).unsigned_abs().div_ceil(self.fade.into()))
    }

    /// Whether a meal moves the tail on and doubles it.
    #[inline]
    pub(crate) fn doubles_tail(&self) -> bool {
        self.battlesnake && self.tail == Tail::Follow && self.growth == 1
    }

    /// Whether a meal can leave no cell free and no segment stacked.
    pub(crate) fn can_fill(&self) -> bool {
        self.growth == 1 && !self.doubles_tail()
    }

    /// The fewest moves between two visits to a cell, for a snake of so many segments.
    #[inline]
    pub(crate) fn girth(&self, segments: u32) -> u32 {
        (segments + u32::from(self.tail == Tail::Block)).max(GIRTH_WITH_NO_REVERSE * u32::from(self.no_reverse))
    }
}
