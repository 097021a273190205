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

mod floor;
mod layout;
mod problem;
mod rules;
mod shortcut;
mod shrink;
mod snake;
mod winding;

use std::ops::RangeInclusive;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use self::layout::Plan;
pub use self::problem::Problem;
pub use self::rules::Rule;
pub use self::shrink::shrink;
use crate::explain::Shortcut;
use crate::format::{Format, WriteError};
use crate::{Limits, Map, Puzzle, PuzzleError, Solver};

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
    #[error("the {0} judge takes {limits}; the grid and json formats take any size", limits = Problem::from(*.0))]
    PastJudge(Format),
    /// The format cannot hold a rule.
    #[error("a board in the {1} format cannot have `{rule}`; the json format holds every rule", rule = .0.name())]
    Rule(Rule, Format),
    /// The limits leave no room for a suite's boards.
    #[error("a problem's limits must allow {side} rows, {side} columns and 1 segment", side = Problem::LEAST_SIDE)]
    TooSmall,
    /// The snake and the apple do not fit.
    #[error("the snake and an apple do not fit on a board of this size")]
    NoRoom,
    /// Many boards were drawn, and none was as asked.
    #[error("found no such board; try another kind, size or length")]
    NotFound,
}

/// A seeded source of boards. What is not set is drawn at random, within the limits of its [`Problem`].
#[derive(Debug)]
#[must_use]
pub struct Generator {
    rng: ChaCha8Rng,
    solver: Solver,
    problem: Problem,
    kind: Option<Kind>,
    size: Option<(usize, usize)>,
    length: Option<usize>,
    beats: Option<Shortcut>,
}

impl Generator {
    /// Boards of any kind for the `grid` format.
    pub fn new(seed: u64) -> Self {
        let (rng, solver) = (ChaCha8Rng::seed_from_u64(seed), Solver::new());
        Self { rng, solver, problem: Format::Grid.into(), kind: None, size: None, length: None, beats: None }
    }

    /// Boards for a problem, or for a format's own judge. Only in `holedox` and `kattis` do its limits also hold for a
    /// size or a length that is set. The cells and amounts that its rules need are drawn at random.
    pub fn problem(mut self, problem: impl Into<Problem>) -> Self {
        self.problem = problem.into();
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
        self.check()?;
        let format = self.problem.format;
        let (mut drawn, mut attempt) = (0, 0);
        while drawn < PATIENCE || attempt < Plan::STYLES {
            let plan = self.plan(attempt);
            (drawn, attempt) = (drawn + 1000 + plan.rows * plan.columns, attempt + 1);
            let Some(builder) = plan.draw(&mut self.rng) else { continue };
            let builder = builder.health((format == Format::Battlesnake).then_some(100));
            let puzzle = self.problem.impose(builder, plan.length).build()?;
            let add = |puzzle, rule: &Rule| rule.add_to(&puzzle, &mut self.rng);
            let Some(puzzle) = self.problem.always.iter().try_fold(puzzle, add) else { continue };
            if attempt <= TRIES_TO_LIVE && self.lacks_room(&plan, &puzzle) {
                continue;
            }
            if self.beats.is_none_or(|shortcut| shortcut.is_wrong(&puzzle, format, &mut self.solver, &mut drawn)) {
                self.problem.write(&puzzle, true)?;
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

    fn check(&self) -> Result<(), GenerateError> {
        let (problem, format) = (&self.problem, self.problem.format);
        let (rows, columns) = self.size.unwrap_or(problem.size);
        let length = self.length.unwrap_or(*problem.lengths.start());
        Map::check_size(rows, columns)?;

        if length == 0 {
            Err(PuzzleError::NoSnake.into())
        } else if matches!(format, Format::Holedox | Format::Kattis) && !problem.allows(rows, columns, length) {
            Err(GenerateError::PastJudge(format))
        } else if self.size.is_some() && length >= rows * columns || length >= crate::MAX_CELLS {
            Err(GenerateError::NoRoom)
        } else if format == Format::Kattis && self.kind.is_some_and(Kind::needs_walls) {
            Err(WriteError::new(format, "walls; its kinds are open, turn and far").into())
        } else {
            Ok(())
        }
    }

    fn plan(&mut self, attempt: usize) -> Plan {
        let (problem, format) = (&self.problem, self.problem.format);
        let has_walls = format != Format::Kattis;
        let usual = if has_walls { &Kind::ALL[..5] } else { &[Kind::Open, Kind::Turn] };
        let kind = self.kind.or_else(|| usual.choose(&mut self.rng).copied()).unwrap_or(Kind::Open);
        let mut pick =
            |range: RangeInclusive<usize>| if kind.is_largest() { *range.end() } else { self.rng.random_range(range) };

        // A snake that is too long for the judge gets a board to match.
        let [rows, columns] = [problem.size.0, problem.size.1].map(|most| {
            match self.length.filter(|length| length > problem.lengths.end()) {
                Some(length) => (2 * length.isqrt() + 3).min(4096)..=(3 * length.isqrt() + 4).min(4096),
                None => 2..=most,
            }
        });
        let (rows, columns) = self.size.unwrap_or_else(|| (pick(rows), pick(columns)));
        let (shortest, longest) = (*problem.lengths.start(), *problem.lengths.end());
        let length = self.length.unwrap_or_else(|| pick(shortest..=longest.min(rows * columns - 1).max(shortest)));
        Plan { kind, rows, columns, length, has_walls, apple_in_corner: format == Format::Holedox, attempt }
    }
}

snakepath_core::named!(Kind);
