//! Seeded boards for tests, and shrinking a board that shows a fault.
//!
//! A seed gives the same boards on every platform, but may give others in another release.
//!
//! ```
//! use snakepath::explain::Shortcut;
//! use snakepath::generate::{Generator, Kind};
//!
//! let mut generator = Generator::new(7).kind(Kind::Turn).size(9, 9).beats(Shortcut::BodyAsWalls);
//! let puzzle = generator.generate()?;
//! assert!(snakepath::solve(&puzzle).route().is_some());
//! # Ok::<(), snakepath::generate::GenerateError>(())
//! ```

mod judges;
mod layout;
mod rules;
mod shortcut;
mod shrink;
mod snake;
mod winding;

use std::ops::RangeInclusive;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub(crate) use self::judges::Judge;
use self::layout::Plan;
pub use self::rules::Rule;
pub use self::shrink::shrink;
use crate::explain::Shortcut;
use crate::format::{Format, WriteError};
use crate::{Limits, Map, Puzzle, PuzzleError, Solver, Tail};

/// A search for one board gives up after drawing this many cells.
const PATIENCE: usize = 40_000_000;

/// So many boards are drawn for a snake that is not trapped. On some sizes every snake is.
const TRIES_TO_LIVE: usize = 64;
/// A longer snake than this is not checked, since that can take long.
const LONGEST_CHECKED: usize = 32;

/// A family of boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// No walls.
    Open,
    /// Walls at random.
    Scattered,
    /// A maze with a few loops and rooms.
    Maze,
    /// The snake fills a corridor, with the apple behind it and a room ahead that it barely fits.
    Pocket,
    /// A maze with the apple behind the snake, so that it must turn round.
    Turn,
    /// No walls, and the apple in the corner farthest from the snake: slow for a depth-first search.
    Far,
    /// Open, but with the apple walled in: slow for a search that must try every body.
    Sealed,
    /// One corridor through the whole board, with the only place to turn at its far end: the longest answers.
    Winding,
    /// A large room, and one long corridor from it to the apple: a search that loses any body there loses the route.
    Narrow,
}

impl Kind {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::Open,
        Self::Scattered,
        Self::Maze,
        Self::Pocket,
        Self::Turn,
        Self::Far,
        Self::Sealed,
        Self::Winding,
        Self::Narrow,
    ];

    /// The kind's name in lower case.
    #[must_use]
    pub const fn name(self) -> &'static str {
        ["open", "scattered", "maze", "pocket", "turn", "far", "sealed", "winding", "narrow"][self as usize]
    }

    /// Whether its boards are as large, and its snakes as long, as the judge allows, unless that is set.
    pub(crate) const fn is_largest(self) -> bool {
        matches!(self, Self::Far | Self::Sealed | Self::Winding | Self::Narrow)
    }

    /// A turn needs none: on a board without walls, the snake's own coils are in its way.
    const fn needs_walls(self) -> bool {
        !matches!(self, Self::Open | Self::Turn | Self::Far)
    }
}

/// Why no board could be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The size is out of range.
    #[error(transparent)]
    Size(#[from] PuzzleError),
    /// The format cannot hold such boards.
    #[error(transparent)]
    Format(#[from] WriteError),
    /// The size or length is past what the format's judge allows.
    #[error("the {0} judge takes {limits}; the grid and json formats take any size", limits = Judge::of(*.0))]
    PastJudge(Format),
    /// The format cannot hold a rule.
    #[error("a board in the {1} format cannot have `{rule}`; the json format holds every rule", rule = .0.name())]
    Rule(Rule, Format),
    /// The snake and the apple do not fit.
    #[error("the snake and an apple do not fit on a board of this size")]
    NoRoom,
    /// Many boards were drawn, and none was as asked.
    #[error("found no such board; try another kind, size or length")]
    NotFound,
}

/// A seeded source of boards. What is not set is drawn at random, within the limits of the format's judge.
#[derive(Debug)]
#[must_use]
pub struct Generator {
    rng: ChaCha8Rng,
    solver: Solver,
    format: Format,
    kind: Option<Kind>,
    size: Option<(usize, usize)>,
    length: Option<usize>,
    tail: Option<Tail>,
    wrap: bool,
    rules: Vec<Rule>,
    beats: Option<Shortcut>,
}

impl Generator {
    /// Boards of any kind for the `grid` format.
    pub fn new(seed: u64) -> Self {
        let (rng, solver) = (ChaCha8Rng::seed_from_u64(seed), Solver::new());
        Self {
            rng,
            solver,
            format: Format::Grid,
            kind: None,
            size: None,
            length: None,
            tail: None,
            wrap: false,
            rules: Vec::new(),
            beats: None,
        }
    }

    /// Boards that this format can hold, under its rules. Only the judges of `holedox` and `kattis`
    /// limit a size or length that is set.
    pub fn format(mut self, format: Format) -> Self {
        self.format = format;
        self
    }

    /// Boards of one kind.
    pub fn kind(mut self, kind: impl Into<Option<Kind>>) -> Self {
        self.kind = kind.into();
        self
    }

    /// Boards of one size.
    pub fn size(mut self, rows: usize, columns: usize) -> Self {
        self.size = Some((rows, columns));
        self
    }

    /// Snakes of one length.
    pub fn length(mut self, segments: impl Into<Option<usize>>) -> Self {
        self.length = segments.into();
        self
    }

    /// A tail rule other than the format's own.
    pub fn tail(mut self, tail: impl Into<Option<Tail>>) -> Self {
        self.tail = tail.into();
        self
    }

    /// Boards whose opposite edges are joined.
    pub fn wrap(mut self, wrap: bool) -> Self {
        self.wrap = wrap;
        self
    }

    /// Boards with each of these rules, whose cells and amounts are drawn at random.
    pub fn rules(mut self, rules: &[Rule]) -> Self {
        self.rules = rules.iter().flat_map(|rule| rule.needs().into_iter().chain([*rule])).collect();
        self.rules.sort_unstable();
        self.rules.dedup();
        self
    }

    /// Only boards on which a shortcut gives the format's judge the wrong answer.
    pub fn beats(mut self, shortcut: impl Into<Option<Shortcut>>) -> Self {
        self.beats = shortcut.into();
        self
    }

    /// The next board.
    ///
    /// # Errors
    /// If the settings allow none, or none is found after many tries.
    pub fn generate(&mut self) -> Result<Puzzle, GenerateError> {
        let judge = Judge::of(self.format);
        self.check(&judge)?;
        let (mut drawn, mut attempt) = (0, 0);
        while drawn < PATIENCE || attempt < Plan::STYLES {
            let plan = self.plan(&judge, attempt);
            (drawn, attempt) = (drawn + 1000 + plan.rows * plan.columns, attempt + 1);
            let Some(builder) = plan.draw(&mut self.rng) else { continue };
            let tail = self.tail.unwrap_or_else(|| self.format.tail_rule(plan.length));
            let puzzle = builder
                .tail(tail)
                .wrap(self.wrap)
                .health((self.format == Format::Battlesnake).then_some(100))
                .build()?;
            let Some(puzzle) = self.rules.iter().try_fold(puzzle, |puzzle, rule| rule.add_to(&puzzle, &mut self.rng))
            else {
                continue;
            };
            if attempt <= TRIES_TO_LIVE && self.lacks_room(&plan, &puzzle) {
                continue;
            }
            if self.beats.is_none_or(|shortcut| shortcut.is_wrong(&puzzle, self.format, &mut self.solver, &mut drawn)) {
                self.format.write(&puzzle)?;
                return Ok(puzzle);
            }
        }
        Err(GenerateError::NotFound)
    }

    /// A board that is meant to have many bodies to search has few if its snake is trapped.
    fn lacks_room(&mut self, plan: &Plan, puzzle: &Puzzle) -> bool {
        let needs_room = matches!(plan.kind, Kind::Far | Kind::Sealed | Kind::Narrow) && plan.length <= LONGEST_CHECKED;
        needs_room && self.solver.escape(puzzle, &Limits::none()) == Ok(None)
    }

    fn check(&self, judge: &Judge) -> Result<(), GenerateError> {
        let (rows, columns) = self.size.unwrap_or((judge.side, judge.side));
        let length = self.length.unwrap_or(*judge.lengths.start());
        Map::check_size(rows, columns)?;
        Rule::check_all(&self.rules, self.format)?;
        if length == 0 {
            Err(PuzzleError::NoSnake.into())
        } else if matches!(self.format, Format::Holedox | Format::Kattis) && !judge.allows(rows, columns, length) {
            Err(GenerateError::PastJudge(self.format))
        } else if self.size.is_some() && length >= rows * columns || length >= crate::MAX_CELLS {
            Err(GenerateError::NoRoom)
        } else if self.format == Format::Kattis && self.kind.is_some_and(Kind::needs_walls) {
            Err(WriteError::new(self.format, "walls; its kinds are open, turn and far").into())
        } else {
            Ok(())
        }
    }

    fn plan(&mut self, judge: &Judge, attempt: usize) -> Plan {
        let has_walls = self.format != Format::Kattis;
        let usual = if has_walls { &Kind::ALL[..5] } else { &[Kind::Open, Kind::Turn] };
        let kind = self.kind.or_else(|| usual.choose(&mut self.rng).copied()).unwrap_or(Kind::Open);
        let mut pick =
            |range: RangeInclusive<usize>| if kind.is_largest() { *range.end() } else { self.rng.random_range(range) };

        // A snake that is too long for the judge gets a board to match.
        let sides = match self.length.filter(|length| length > judge.lengths.end()) {
            Some(length) => (2 * length.isqrt() + 3).min(4096)..=(3 * length.isqrt() + 4).min(4096),
            None => 2..=judge.side,
        };
        let (rows, columns) = self.size.unwrap_or_else(|| (pick(sides.clone()), pick(sides)));
        let (shortest, longest) = (*judge.lengths.start(), *judge.lengths.end());
        let length = self.length.unwrap_or_else(|| pick(shortest..=longest.min(rows * columns - 1).max(shortest)));
        Plan { kind, rows, columns, length, has_walls, apple_in_corner: self.format == Format::Holedox, attempt }
    }
}

snakepath_core::named!(Kind);
