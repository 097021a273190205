//! The rule `safe`, under which each route needs an [`escape`]: [`room`] to move for ever, and a way there past the
//! [`hazards`].
//!
//! [`dead_ends`] rules out stops that have none. [`approaches`] delays each stop until it might have one, by
//! proving [`traps`]. [`lanes`] bounds any position by the room beside the route, and [`lasso`] builds routes.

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
