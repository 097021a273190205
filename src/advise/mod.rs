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
mod inquiry;
mod opponent;
mod order;
mod rivalry;

pub use self::brief::Brief;
pub use self::facts::{Count, Meeting, ModelFacts, MoveFacts, Moves};
use self::inquiry::Inquiry;
pub use self::opponent::{Model, Opponent, OpponentError};
use self::rivalry::Rivalry;
use crate::solve::SharedLimits;
use crate::{Limits, Puzzle, Solver};

/// A snake whose health is limited is followed for this many moves, unless [`Advisor::set_horizon`] says otherwise.
pub const DEFAULT_HORIZON: u32 = 100;
/// The furthest that it can be followed.
pub const MAX_HORIZON: u32 = 1_000_000;

/// Works out what each move is worth. Keep one for the whole game: it reuses its memory.
#[derive(Debug)]
pub struct Advisor {
    pub(crate) solver: Solver,
    pub(crate) model: Model,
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

    /// The facts about each legal move. The limits on time and nodes are for the whole call.
    ///
    /// The opponents' bodies count as timed cells, whether or not the puzzle lists them. The puzzle's rule
    /// `safe` makes no difference, since the facts cover both cases. Nor does its goal: they are about the apples
    /// that are on the board now.
    ///
    /// # Errors
    /// If an opponent is no possible snake on the puzzle's map.
    pub fn moves(&mut self, puzzle: &Puzzle, opponents: &[Opponent], limits: &Limits) -> Result<Moves, OpponentError> {
        let limits = SharedLimits::start(limits.clone());
        let rivalry = Rivalry::new(puzzle, opponents)?;
        let (facts, nodes) = Inquiry::new(&mut self.solver, &rivalry, self.model, self.horizon).run(limits);
        let model = if opponents.is_empty() { Model::Still } else { self.model };
        let best = order::best(&facts, model, puzzle.health(), self.horizon);
        Ok(Moves { facts, best, nodes })
    }

    /// The puzzle with the cells closed that the model gives to the opponents, to solve in its place.
    /// If a limit cuts the race for territory short, the cells beyond it stay open.
    ///
    /// # Errors
    /// If an opponent is no possible snake on the puzzle's map.
    pub fn contested(
        &mut self,
        puzzle: &Puzzle,
        opponents: &[Opponent],
        limits: &Limits,
    ) -> Result<Puzzle, OpponentError> {
        Ok(Rivalry::new(puzzle, opponents)?.contested(&mut self.solver, self.model, limits))
    }
}
