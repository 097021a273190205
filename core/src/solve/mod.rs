//! From a puzzle to an outcome.

mod auto;
mod bfs;
mod blocks;
mod bounds;
mod budget;
mod dfs;
mod distances;
mod fingerprint;
mod first_moves;
mod kernel;
mod limits;
mod oracle;
mod outcome;
mod queries;
mod quick;
mod random;
mod stamped;
mod system_memory;
mod techniques;

mod trail;
pub mod tuning;
mod walls;

use std::fmt;

use self::auto::{Auto, Diet};
pub use self::auto::{Claim, Life};
use self::bounds::Bounds;
pub use self::budget::{Budget, Part, TICKS_PER_NODE};
pub use self::distances::{Distances, Entry};
pub(crate) use self::first_moves::position_for;
use self::kernel::Finding;
pub(crate) use self::kernel::{Field, Kernel};
pub use self::limits::{Limits, Progress, Stop};
pub use self::oracle::Area;
pub use self::outcome::{Outcome, Status};
pub use self::techniques::Technique;
use self::techniques::Techniques;
use self::trail::TrailBuffers;
use crate::puzzle::{Playing, View};
use crate::{Direction, Escape, Puzzle, Route};

/// Solves one puzzle with no limit. To solve many, reuse a [`Solver`].
///
/// ```
/// let outcome = snakepath::solve(&snakepath::format::parse("..123\n..#@#")?);
/// assert_eq!(outcome.moves(), Some(8));
/// # Ok::<(), snakepath::format::ReadError>(())
/// ```
pub fn solve(puzzle: &Puzzle) -> Outcome {
    Solver::new().solve(puzzle, &Limits::none())
}

/// A way to solve. All are exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Bounds, then a search. The fastest by far.
    #[default]
    Auto,
    /// Breadth-first search over whole bodies: a plain reference, for short snakes.
    Bfs,
    /// Iterative deepening in little memory. It takes neither `safe` nor `health`, and no goal but `nearest`.
    Dfs,
}

impl Engine {
    /// Every engine.
    pub const ALL: &[Self] = &[Self::Auto, Self::Bfs, Self::Dfs];

    /// The engine's name in lower case.
    #[must_use]
    pub const fn name(self) -> &'static str {
        ["auto", "bfs", "dfs"][self as usize]
    }
}

/// Solves puzzles one after another, reusing its memory.
///
/// ```
/// use std::time::Duration;
/// use snakepath::{Limits, Solver, Status};
///
/// let (mut solver, limits) = (Solver::new(), Limits::none().time(Duration::from_secs(1)));
/// assert_eq!(solver.solve(&snakepath::format::parse("321.@")?, &limits).status(), Status::Optimal);
/// assert_eq!(solver.solve(&snakepath::format::parse("123.@")?, &limits).status(), Status::Unreachable);
/// # Ok::<(), snakepath::format::ReadError>(())
/// ```
#[derive(Default)]
pub struct Solver {
    #[doc(hidden)]
    pub engine: Engine,
    techniques: Techniques,
    pub(crate) kernel: Kernel,
    /// Where a caller's lists go if the kernel does not settle them.
    position: Option<Box<Playing>>,
    auto: Auto,
    dfs_trail: TrailBuffers,
}

impl Solver {
    /// A solver with the `auto` engine.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// A solver with the given engine.
    #[must_use]
    pub fn with_engine(engine: Engine) -> Self {
        Self { engine, ..Self::default() }
    }

    /// A solver with the `auto` engine, less some of its techniques. Not part of the stable API.
    #[doc(hidden)]
    #[must_use]
    pub fn without(off: &[techniques::Technique]) -> Self {
        Self { techniques: Techniques::without(off), ..Self::default() }
    }

    /// A solver for each instruction set that this processor has. Not part of the stable API.
    #[doc(hidden)]
    pub fn for_each_instruction_set() -> impl Iterator<Item = Self> {
        Kernel::for_each_level().map(|kernel| Self { kernel, ..Self::default() })
    }

    /// Solves, and also gives the work in ticks, of which a node has 1024. Not part of the stable API.
    #[doc(hidden)]
    pub fn solve_and_count(&mut self, puzzle: &Puzzle, limits: &Limits) -> (Outcome, u64) {
        let mut budget = Budget::new(limits);
        (self.solve_within(&puzzle.view(), &mut budget), budget.ticks)
    }

    /// Goes on from what the kernel has found.
    #[inline(never)]
    fn run_engine(&mut self, puzzle: &View, finding: Finding, budget: &mut Budget) -> Outcome {
        if self.engine == Engine::Auto && puzzle.is_at_goal() {
            return self.end_route(puzzle, budget);
        }
        let (mut bounds, before) = (Bounds::default(), budget.nodes());
        let end = self.work(budget, |solver, budget| match solver.engine {
            Engine::Auto => {
                solver.auto.solve(puzzle, (&solver.kernel, finding), solver.techniques, &mut bounds, budget)
            }
            Engine::Bfs => bfs::solve(puzzle, &mut bounds, budget),
            Engine::Dfs => dfs::solve(puzzle, &mut solver.dfs_trail, &mut bounds, budget),
        });
        bounds.into_outcome(end, budget.nodes() - before)
    }

    /// The outcome for a snake that is at its goal. Under `safe` it still needs an escape.
    fn end_route(&mut self, puzzle: &View, budget: &mut Budget) -> Outcome {
        let (arrived, before) = (Outcome::proven(Some(Route::default())), budget.nodes());
        let outcome = match puzzle.rules.safe.then(|| self.escape_within(puzzle, budget)) {
            None => arrived,
            Some(Ok(Some(escape))) => Outcome { escape: Some(Box::new(escape)), ..arrived },
            Some(Ok(None)) => Outcome::proven(None),
            Some(Err(stop)) => Outcome::unknown(0, stop),
        };
        Outcome { nodes: budget.nodes() - before, ..outcome }
    }

    /// Does work that uses the solver's scratch. What is kept of that does not count against the next memory limit, so
    /// only a little is kept.
    #[inline]
    fn work<T>(&mut self, budget: &mut Budget, work: impl FnOnce(&mut Self, &mut Budget) -> T) -> T {
        let result = budget.lending(|budget| work(self, budget));
        if budget.releases_parts() {
            self.release_memory();
        }
        result
    }

    /// Gives back the scratch that has been kept.
    #[doc(hidden)]
    pub fn release_memory(&mut self) {
        (self.auto, self.dfs_trail) = Default::default();
    }

    /// Finds how the snake, as it stands, can move for ever without eating; `None` if it cannot.
    ///
    /// # Errors
    /// If a limit is reached first.
    pub fn escape(&mut self, puzzle: &Puzzle, limits: &Limits) -> Result<Option<Escape>, Stop> {
        self.escape_within(&puzzle.view(), &mut Budget::new(limits))
    }

    #[doc(hidden)]
    pub fn escape_within(&mut self, puzzle: &View, budget: &mut Budget) -> Result<Option<Escape>, Stop> {
        self.work(budget, |solver, budget| match solver.engine {
            Engine::Bfs => bfs::escape(puzzle, budget),
            Engine::Auto | Engine::Dfs => solver.auto.escape(puzzle, Diet::Fasting, solver.techniques, budget),
        })
    }

    /// Whether a legal route needs no escape, or leaves one.
    #[doc(hidden)]
    pub fn is_safe_within(&mut self, puzzle: &Puzzle, route: &[Direction], budget: &mut Budget) -> Result<bool, Stop> {
        if !puzzle.safe() || puzzle.fills_board(route) {
            return Ok(true);
        }
        let end = puzzle.after_moves(route).expect("the route is legal");
        Ok(self.escape_within(&end.view(), budget)?.is_some())
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("engine", &self.engine).finish_non_exhaustive()
    }
}

crate::named!(Engine, Status);
