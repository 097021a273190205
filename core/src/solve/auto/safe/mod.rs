//! The rule `safe`, under which a route counts only if the snake then has an [`escape`]: [`room`] to move for ever, and
//! a way there past the [`hazards`]. A *stop* is a cell that a route must come to next: a target, or else an apple.
//!
//! [`dead_ends`] rules out stops that never leave an escape. [`approaches`] delays each stop until it might leave one,
//! by proving [`traps`]. [`lanes`] bounds any position by the room beside the route, and [`lasso`] builds routes.

mod approaches;
mod dead_ends;
mod escape;
mod hazards;
mod lanes;
mod lasso;
mod room;
mod traps;

pub(crate) use self::escape::{Diet, EscapeResult};
pub(super) use self::lanes::Lanes;
pub(super) use self::lasso::Lassos;
pub(super) use self::traps::NestedScratch;
