//! The rules that a problem can have, and how to add each to a board.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashSet;

use crate::format::Format;
use crate::{Cell, Direction, Goal, Puzzle, Tail};
use snakepath_core::puzzle::unstacked;

/// What one hazard costs in a game of Battlesnake.
const HAZARD: i32 = 14;

/// Something that a board can have, beyond walls, a snake and one apple.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Opposite edges are joined.
    Wrap,
    /// The tail blocks.
    Tail,
    /// There are several apples.
    Apples,
    /// The last segments share a cell.
    Stacked,
    /// There are timed cells, which in a request are other snakes.
    Opens,
    /// Health runs out.
    Health,
    /// Cells do damage, or heal.
    Damage,
    /// Damage fades.
    Fade,
    /// A route needs an escape.
    Safe,
    /// The goal is `target`.
    Target,
    /// The goal is `all`.
    All,
    /// The goal is `in-order`.
    InOrder,
    /// An apple adds several segments.
    Growth,
    /// The snake may not turn back.
    NoReverse,
}

impl Rule {
    /// The most apples on a board under the rule [`Apples`](Self::Apples).
    pub(crate) const MOST_APPLES: usize = 4;

    /// Every rule.
    pub const ALL: &[Self] = &[
        Self::Wrap,
        Self::Tail,
        Self::Apples,
        Self::Stacked,
        Self::Opens,
        Self::Health,
        Self::Damage,
        Self::Fade,
        Self::Safe,
        Self::Target,
        Self::All,
        Self::InOrder,
        Self::Growth,
        Self::NoReverse,
    ];

    /// The rule's name in lower case.
    #[must_use]
    pub const fn name(self) -> &'static str {
        [
            "wrap",
            "tail",
            "apples",
            "stacked",
            "opens",
            "health",
            "damage",
            "fade",
            "safe",
            "target",
            "all",
            "in-order",
            "growth",
            "no-reverse",
        ][self as usize]
    }

    /// Whether a problem in this format can have it. A judge's format has room only for what a statement can say.
    pub(super) fn fits(self, format: Format) -> bool {
        match format {
            Format::Json => true,
            Format::Battlesnake => self != Self::Tail && self < Self::Safe,
            Format::Grid => matches!(self, Self::Wrap | Self::Tail | Self::Apples | Self::Safe | Self::All),
            Format::Holedox | Format::Kattis => matches!(self, Self::Wrap | Self::Tail),
        }
    }

    /// Whether a puzzle has it.
    #[must_use]
    pub fn is_in(self, puzzle: &Puzzle) -> bool {
        match self {
            Self::Wrap => puzzle.wrap(),
            Self::Tail => puzzle.tail() == Tail::Block,
            Self::Apples => puzzle.apples().len() > 1,
            Self::Stacked => unstacked(&puzzle.snake).len() < puzzle.snake.len(),
            Self::Opens => puzzle.opens().next().is_some(),
            Self::Health => puzzle.health() < puzzle.full_health(),
            Self::Damage => puzzle.damage().next().is_some(),
            Self::Fade => puzzle.fade() > 0,
            Self::Safe => puzzle.safe(),
            Self::Target => puzzle.goal() == Goal::Target,
            Self::All => puzzle.goal() == Goal::All,
            Self::InOrder => puzzle.goal() == Goal::InOrder,
            Self::Growth => puzzle.growth() != 1,
            Self::NoReverse => puzzle.no_reverse(),
        }
    }

    /// The rule without which it makes no difference.
    pub(crate) fn needs(self) -> Option<Self> {
        match self {
            Self::Fade => Some(Self::Damage),
            Self::Growth => Some(Self::Safe),
            Self::Target | Self::All | Self::InOrder => Some(Self::Apples),
            _ => None,
        }
    }

    /// The puzzle with this rule too, drawn at random. `None` if that is no valid puzzle.
    pub(crate) fn add_to(self, puzzle: &Puzzle, rng: &mut ChaCha8Rng) -> Option<Puzzle> {
        let (builder, empty) = (puzzle.to_builder(), empty_cells(puzzle));
        let some_cells = |most: usize, rng: &mut ChaCha8Rng| {
            let count = rng.random_range(1..=most.max(1));
            empty.iter().copied().sample(rng, count)
        };
        match self {
            Self::Wrap => builder.wrap(true),
            Self::Tail => builder.tail(Tail::Block),
            Self::Apples => builder.apples(puzzle.apples().chain(some_cells(Self::MOST_APPLES - 1, rng))),
            Self::Stacked => {
                builder.snake(puzzle.snake().chain(vec![puzzle.snake().next_back()?; rng.random_range(1..=3)]))
            }
            Self::Opens => builder.opens(other_snake(puzzle, &empty, rng)),
            Self::Health => builder.health(rng.random_range(1..=8)),
            Self::Damage => {
                let amount = *[HAZARD, HAZARD, HAZARD, -HAZARD].choose(rng)?;
                let (cells, health) =
                    (some_cells(empty.len(), rng), rng.random_range(1..=if amount > 0 { 60 } else { 3 }));
                builder.damage(cells.into_iter().map(|cell| (cell, amount * rng.random_range(1..=3)))).health(health)
            }
            Self::Fade => builder.fade(HAZARD.unsigned_abs()),
            Self::Safe => builder.safe(true),
            Self::Target => builder.targets(some_cells(2, rng)),
            Self::All => builder.goal(Goal::All),
            Self::InOrder => builder.goal(Goal::InOrder),
            Self::Growth => builder.growth(rng.random_range(2..=5)),
            Self::NoReverse => builder.no_reverse(true).last_move(Direction::ALL.choose(rng).copied()),
        }
        .build()
        .ok()
    }
}

/// The free cells with nothing on them, in order.
fn empty_cells(puzzle: &Puzzle) -> Vec<Cell> {
    let taken: FxHashSet<_> =
        puzzle.snake().chain(puzzle.apples()).chain(puzzle.opens().map(|(cell, _)| cell)).collect();
    puzzle.map().cells().filter(|cell| puzzle.map().is_free(*cell) && !taken.contains(cell)).collect()
}

/// The cells of another snake, each with its release time.
fn other_snake(puzzle: &Puzzle, empty: &[Cell], rng: &mut ChaCha8Rng) -> Vec<(Cell, u32)> {
    let (mut tail_first, length) = (Vec::from_iter(empty.choose(rng).copied()), rng.random_range(3..=9));
    while let Some(&last) = tail_first.last().filter(|_| tail_first.len() < length) {
        let beside = Direction::ALL.into_iter().filter_map(|step| puzzle.map().beside(last, step, false));
        let Some(next) =
            beside.filter(|cell| empty.binary_search(cell).is_ok() && !tail_first.contains(cell)).choose(rng)
        else {
            break;
        };
        tail_first.push(next);
    }
    tail_first.into_iter().zip(rng.random_range(1..=2)..).collect()
}

snakepath_core::named!(Rule);
