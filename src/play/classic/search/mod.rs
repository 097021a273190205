//! The search for a good route to one apple. Nothing here is needed for the [guarantee](super::guarantee) that the
//! snake never dies. The search starts from the [`fallback`] route, which always keeps the guarantee, and takes another
//! only if that ends with a clean body or with a repayment.
//!
//! | Module | Purpose |
//! |---|---|
//! | [`early`] | While the snake is short, a shortest route that ignores the streets |
//! | [`anneal`] | Annealing on the route's length plus the [value](super::value) of where it ends |
//! | [`detour`] | One change to a route |
//! | [`guide`], [`distances`] | Which way the apple is, with the body and without it |

mod anneal;
mod detour;
mod distances;
mod early;
mod guide;

use self::anneal::Annealer;
use self::distances::Distances;
use self::guide::Guide;
use super::Random;
use super::guarantee::fallback;
use super::repayment::Repayment;
use super::streets::{Index, Streets};
use super::trail::Trail;
use super::value::{Appraiser, Model};

/// A route as its cells, and the [repayment](super::repayment) after it, if it needs one.
pub(super) struct Plan {
    pub(super) cells: Vec<Index>,
    pub(super) repayment: Option<Repayment>,
}

/// What the search keeps for a whole game.
#[derive(Clone)]
pub(super) struct Planner {
    distances: Distances,
    pub(super) model: Model,
}

impl Planner {
    pub(super) fn new(streets: &Streets) -> Self {
        Self { distances: Distances::new(streets), model: Model::new(streets) }
    }

    /// The best route that it finds to the apple. The trail must have made no move yet, and `repayment` is its body's.
    pub(super) fn plan(
        &self,
        mut trail: Trail,
        repayment: Option<&Repayment>,
        apple: Index,
        effort: u32,
        random: &mut Random,
    ) -> Plan {
        let shortest = early::plan(&mut trail, apple, random);
        let guide = Guide::soonest(&trail, &self.distances, apple);
        let appraiser = Appraiser::new(&self.model, &trail);
        let repayment = fallback(&mut trail, repayment, apple, |cell| guide.moves_from(cell));
        let first = Plan { cells: trail.cells_after(0).collect(), repayment };
        let mut annealer = Annealer::new(trail, first, guide, appraiser, random);
        if let Some(plan) = shortest {
            annealer.offer(plan);
        }
        annealer.run(effort)
    }
}
