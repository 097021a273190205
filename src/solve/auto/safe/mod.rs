//! The rule `safe`, under which each route needs an [`escape`].
//!
//! [`dead_ends`] rules out apples that have none. [`approaches`] delays each apple until it might have one, by
//! proving [`traps`]. [`lanes`] bounds any position by the room beside the route, and [`lasso`] builds routes.

mod approaches;
mod dead_ends;
mod escape;
mod lanes;
mod lasso;
mod traps;

pub(super) use self::escape::EscapeResult;
pub(super) use self::lanes::Lanes;
pub(super) use self::lasso::Lassos;
pub(super) use self::traps::NestedScratch;
