//! Why a move is illegal.

use std::fmt;

use super::Goal;

/// What is wrong with a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// The move leaves a board that does not wrap, or goes along a side of 1.
    OffBoard,
    /// The move ends on a wall.
    Wall,
    /// The move ends on the snake.
    Body,
    /// The move goes back to the cell that the head has just left, under the rule `no_reverse`.
    Reverses,
    /// The move ends on a cell before its release time, which is given.
    Closed(u32),
    /// The move leaves no health.
    Starved,
    /// The route has already reached its goal.
    PastGoal(Goal),
    /// The route's last move does not reach its goal.
    ShortOfGoal(Goal),
    /// An escape touches an apple.
    EscapeEats,
    /// An escape's cycle is empty, or does not end where it began.
    OpenCycle,
    /// The move ends on a cell that the rule [`battlesnake`](crate::PuzzleBuilder::battlesnake) closes.
    Deadly,
    /// An escape's cycle has a cell that does damage.
    HazardInCycle,
    /// A turn does not have one move for each of so many snakes.
    MovesForSnakes(usize),
    /// A turn comes after your snake has died.
    Dead,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OffBoard => write!(f, "leaves the board"),
            Self::Wall => write!(f, "hits a wall"),
            Self::Body => write!(f, "hits the snake's own body"),
            Self::Reverses => write!(f, "turns back"),
            Self::Closed(release) => write!(f, "enters a cell that is closed until move {release}"),
            Self::Starved => write!(f, "uses up the snake's health"),
            Self::PastGoal(goal) => write!(
                f,
                "comes after the route has reached {}",
                if *goal == Goal::Nearest { "an apple" } else { "its goal" }
            ),
            Self::ShortOfGoal(goal) => write!(
                f,
                "is the last, and {}",
                if *goal == Goal::Nearest { "reaches no apple" } else { "does not reach the goal" }
            ),
            Self::EscapeEats => write!(f, "of the escape eats another apple"),
            Self::OpenCycle => write!(f, "does not close the escape's cycle"),
            Self::Deadly => write!(f, "enters a deadly hazard"),
            Self::HazardInCycle => write!(f, "of the escape's cycle does damage"),
            Self::MovesForSnakes(snakes) => {
                write!(f, "needs a move for each snake that is alive, of which there are {snakes}")
            }
            Self::Dead => write!(f, "comes after your snake has died"),
        }
    }
}

impl std::error::Error for Fault {}

/// The first illegal move of a route or an escape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReplayError {
    pub(super) number: usize,
    pub(super) fault: Fault,
}

impl fmt::Display for ReplayError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { number, fault } = self;
        write!(f, "move {number} {fault}")
    }
}

impl std::error::Error for ReplayError {}

impl ReplayError {
    /// Which move it is, counted from 1 through the route and on through the escape.
    #[must_use]
    pub fn number(&self) -> usize {
        self.number
    }

    /// What is wrong with it.
    #[must_use]
    pub fn fault(&self) -> Fault {
        self.fault
    }
}
