//! From a puzzle to an outcome.

mod auto;
mod bfs;
mod blocks;
mod bounds;
mod budget;
mod dfs;
mod fingerprint;
mod goals;
mod limits;
mod moves;
mod oracle;
mod outcome;
mod queries;
mod stamped;
mod system_memory;
mod techniques;
#[cfg(test)]
mod tests;
mod trail;
pub(crate) mod tuning;
mod walls;

use std::fmt;

use self::auto::{Auto, Finding, Quick};
pub(crate) use self::auto::{Claim, Life, LifeQuestion};
use self::bounds::Bounds;
use self::budget::Budget;
pub(crate) use self::limits::{Deadline, SharedLimits};
pub use self::limits::{Limits, Progress, Stop};
pub(crate) use self::moves::{FirstMove, is_legal, is_too_late, position_for};
pub use self::outcome::{Outcome, Status};
#[cfg(feature = "ablation")]
pub use self::techniques::Technique;
use self::techniques::Techniques;
use self::trail::TrailBuffers;
use crate::puzzle::{Marks, View};
use crate::{Escape, Goal, Position, Puzzle};

/// Solves one puzzle with no limit. To solve many, reuse a [`Solver`].
///
/// ```
/// let outcome = snakepath::solve(&"..123\n..#@#".parse()?);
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
/// assert_eq!(solver.solve(&"321.@".parse()?, &limits).status(), Status::Optimal);
/// assert_eq!(solver.solve(&"123.@".parse()?, &limits).status(), Status::Unreachable);
/// # Ok::<(), snakepath::format::ReadError>(())
/// ```
#[derive(Default)]
pub struct Solver {
    pub(crate) engine: Engine,
    techniques: Techniques,
    quick: Quick,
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
    #[cfg(any(test, feature = "ablation"))]
    #[must_use]
    pub fn without(off: &[techniques::Technique]) -> Self {
        Self { techniques: Techniques::without(off), ..Self::default() }
    }

    /// Finds a shortest route, or proves that there is none, unless a limit is reached first.
    pub fn solve(&mut self, puzzle: &Puzzle, limits: &Limits) -> Outcome {
        self.solve_view(&puzzle.view(), None, limits)
    }

    /// The same for a position as it stands. An easy one is answered without copying it, and with no
    /// allocation once the solver has warmed up.
    pub fn solve_position(&mut self, position: &Position, limits: &Limits) -> Outcome {
        self.solve_view(&position.state.view(), Some(position.state.marks()), limits)
    }

    #[inline(always)]
    pub(crate) fn solve_view(&mut self, puzzle: &View, marks: Option<&Marks>, limits: &Limits) -> Outcome {
        let finding = match self.engine {
            Engine::Auto if puzzle.goal != Goal::Nearest => return self.solve_for_goal(puzzle, limits),
            Engine::Auto => self.quick.quick_bound(puzzle, marks, self.techniques),
            Engine::Bfs | Engine::Dfs => Finding::AtLeast(0),
        };
        let outcome = match finding {
            Finding::NoRoute => Outcome::proven(None),
            Finding::Shortest(route) if !puzzle.safe && puzzle.survives(&route) => Outcome::proven(Some(route)),
            finding => self.run_engine(puzzle, &finding, limits),
        };
        debug_assert!(
            outcome.route().is_none_or(|route| puzzle.to_puzzle().replay(route).is_ok()),
            "{:?} {outcome:?}",
            puzzle.to_puzzle()
        );
        outcome
    }

    #[inline(never)]
    fn run_engine(&mut self, puzzle: &View, finding: &Finding, limits: &Limits) -> Outcome {
        let mut bounds = Bounds::default();
        let (end, nodes) = self.within(limits, |solver, budget| match solver.engine {
            Engine::Auto => solver.auto.solve(puzzle, finding, solver.techniques, &mut bounds, budget),
            Engine::Bfs => bfs::solve(puzzle, &mut bounds, budget),
            Engine::Dfs => dfs::solve(puzzle, &mut solver.dfs_trail, &mut bounds, budget),
        });
        bounds.into_outcome(end, nodes)
    }

    /// Does `work` on a budget of its own, and returns its result and the nodes that it used.
    #[inline]
    fn within<T>(&mut self, limits: &Limits, work: impl FnOnce(&mut Self, &mut Budget) -> T) -> (T, u64) {
        let mut budget = Budget::new(limits);
        let result = work(self, &mut budget);
        // Scratch that is kept is not counted against the next memory limit, so only a little is kept.
        if budget.should_release() {
            (self.auto, self.dfs_trail) = Default::default();
        }
        (result, budget.nodes())
    }

    /// Finds how the snake, as it stands, can move for ever without eating; `None` if it cannot.
    /// Like every escape, it ignores health and damage.
    ///
    /// # Errors
    /// If a limit is reached first.
    pub fn escape(&mut self, puzzle: &Puzzle, limits: &Limits) -> Result<Option<Escape>, Stop> {
        self.escape_view(&puzzle.view(), limits).0
    }

    /// The same for a position as it stands.
    ///
    /// # Errors
    /// If a limit is reached first.
    pub fn escape_position(&mut self, position: &Position, limits: &Limits) -> Result<Option<Escape>, Stop> {
        self.escape_view(&position.state.view(), limits).0
    }

    /// It also returns the nodes used.
    pub(crate) fn escape_view(&mut self, puzzle: &View, limits: &Limits) -> (Result<Option<Escape>, Stop>, u64) {
        self.within(limits, |solver, budget| match solver.engine {
            Engine::Bfs => bfs::escape(puzzle, budget),
            Engine::Auto | Engine::Dfs => solver.auto.escape(puzzle, solver.techniques, budget),
        })
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("engine", &self.engine).finish_non_exhaustive()
    }
}
