//! What each move is worth: facts for a bot to weigh, and the best move by one fixed order.
//!
//! ```
//! use snakepath::advise::{Advisor, Meeting, Opponent};
//! use snakepath::{Direction, Limits, Map, Puzzle};
//!
//! let puzzle = Puzzle::builder(Map::empty(7, 7)?).snake([(3, 2), (3, 1), (3, 0)]).apples([(3, 3)]).build()?;
//! let opponents = [Opponent::new([(3, 4), (3, 5), (3, 6), (4, 6)])];
//! let moves = Advisor::new().moves(&puzzle, &opponents, &Limits::none())?;
//!
//! // The apple is one move away, but a longer snake can get there too.
//! assert_eq!(moves.get(Direction::Right).unwrap().head_to_head, Some(Meeting::Lose));
//! assert_ne!(moves.best(), Some(Direction::Right));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod brief;
mod facts;

#[doc(hidden)]
pub mod inquiry;
mod lookahead;
mod model;
mod order;
mod rivalry;

use std::time::Duration;

pub use self::brief::Brief;
pub use self::facts::{Count, Lookahead, Meeting, ModelFacts, MoveFacts, Moves};
pub use self::model::Model;
pub use self::order::Rank;
#[doc(hidden)]
pub use self::rivalry::Rivalry;
#[doc(inline)]
pub use crate::puzzle::{Ending, Mode, Opponent};
use crate::solve::Budget;
use crate::{Direction, Limits, Outcome, Position, Puzzle, PuzzleError, Solver};

/// The work for one turn if the caller sets no limit on work or time, in [nodes](Limits::nodes). A larger board gets
/// one more for each 16 cells.
pub const DEFAULT_NODES: u64 = 128;
const CELLS_PER_NODE: u64 = 16;
/// Half of a game's time for a move is left for the network, up to this much.
const LONGEST_MARGIN: Duration = Duration::from_millis(200);
/// A snake whose health is limited is followed for this many moves, unless [`Advisor::set_horizon`] says otherwise.
pub const DEFAULT_HORIZON: u32 = 100;
/// The furthest that it can be followed.
pub const MAX_HORIZON: u32 = 1_000_000;

/// Works out what each move is worth. Keep one for the whole game: it reuses its memory.
#[derive(Debug)]
pub struct Advisor {
    solver: Solver,
    model: Model,
    horizon: u32,
}

impl Default for Advisor {
    fn default() -> Self {
        Self { solver: Solver::new(), model: Model::Territory, horizon: DEFAULT_HORIZON }
    }
}

impl Advisor {
    /// An advisor with the model [`Territory`](Model::Territory).
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// What opponents are taken to do.
    pub fn set_model(&mut self, model: Model) {
        self.model = model;
    }

    /// If health is limited, a life of this many moves is long enough, and no longer one is sought.
    pub fn set_horizon(&mut self, moves: u32) {
        self.horizon = moves.clamp(1, MAX_HORIZON);
    }

    /// The facts about each legal move. The limits are for the whole call. With none on work or time, it does no more
    /// than [`DEFAULT_NODES`], so it always answers soon, and in the same way on every machine. With opponents, the
    /// [`Lookahead`] takes all that the facts leave of a limit, unless it sees the game's end.
    ///
    /// Any `opponents` that are given here take the place of the puzzle's own.
    ///
    /// # Errors
    /// If one of them is no possible snake on the puzzle's map.
    pub fn moves(&mut self, puzzle: &Puzzle, opponents: &[Opponent], limits: &Limits) -> Result<Moves, PuzzleError> {
        let replaced = (!opponents.is_empty()).then(|| puzzle.to_builder().opponents(opponents.to_vec()).build());
        let replaced = replaced.transpose()?;
        let (rivalry, cells) = (Rivalry::new(replaced.as_ref().unwrap_or(puzzle)), puzzle.map().free_cells());
        let weigh = |budget: &mut Budget| inquiry::weigh(&mut self.solver, &rivalry, self.model, self.horizon, budget);
        Ok(within_a_turn(cells, None, &mut Budget::new(limits), weigh))
    }

    /// A guess at what a position is worth to your snake, for a search of your own: the [`Lookahead`]'s score, with no
    /// turn searched. A win is 1,000,000, a draw -500,000 and a loss -1,000,000. Short of those, it is `None` on a board
    /// over 32 × 32, with more than 16 snakes, with squads, or with a growth other than 1.
    #[must_use]
    pub fn score(position: &Position) -> Option<i32> {
        position.ending().map(lookahead::worth).or_else(|| lookahead::score(&position.to_puzzle()))
    }
}

impl Solver {
    /// The move to make, given the puzzle's outcome: the route's first, or with no route, the best by
    /// [`Advisor::moves`], under the same limits as that. It is `None` only if no move is legal.
    pub fn next_move(&mut self, puzzle: &Puzzle, outcome: &Outcome, limits: &Limits) -> Option<Direction> {
        outcome.route().and_then(|route| route.first().copied()).or_else(|| {
            let rivalry = Rivalry::new(puzzle);
            let weigh = |budget: &mut Budget| inquiry::weigh(self, &rivalry, Model::Territory, DEFAULT_HORIZON, budget);
            within_a_turn(puzzle.map().free_cells(), None, &mut Budget::new(limits), weigh).best()
        })
    }
}

/// Does the work for one turn on a board of so many cells: within the default work unless the caller has set a limit,
/// and within the game's `timeout`, less a margin.
#[inline]
#[doc(hidden)]
pub fn within_a_turn<T>(
    cells: usize,
    timeout: Option<Duration>,
    budget: &mut Budget,
    work: impl FnOnce(&mut Budget) -> T,
) -> T {
    let nodes = (!budget.is_limited()).then_some(default_nodes(cells));
    let time = timeout.map(|timeout| timeout.saturating_sub(LONGEST_MARGIN).max(timeout / 2));
    budget.at_most(nodes, time, work)
}

/// The work for one turn on a board of so many cells, if the caller sets no limit.
#[doc(hidden)]
#[must_use]
pub fn default_nodes(cells: usize) -> u64 {
    DEFAULT_NODES + cells as u64 / CELLS_PER_NODE
}
