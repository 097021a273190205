//! The rule `safe`: each route needs an [`escape`], [`dead_ends`] rules out apples that have none, and
//! [`approaches`] delays each apple until it might have one.

mod approaches;
mod dead_ends;
mod escape;

pub(super) use self::approaches::NestedScratch;
pub(super) use self::escape::EscapeResult;
