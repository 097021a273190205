//! For problem setters: tests that kill wrong solutions, a strict check of their input, and a whole problem package.
//!
//! ```
//! use snakepath::contest::{suite, validate};
//! use snakepath::format::Format;
//!
//! for test in suite(Format::Kattis, 1)? {
//!     validate(test.input().as_bytes(), Format::Kattis)?;
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod breeding;
mod cases;
mod crowded;
mod families;
mod forgetful;
mod package;

mod suite;
mod test;
mod tight;
mod trials;
mod validate;

pub use self::package::package;

pub use self::suite::{MOST_TESTS, suite};
pub use self::test::Test;
pub use self::trials::Trials;
pub use self::validate::{Violation, validate};
use crate::format::Format;

/// A format for which there is no problem statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {0} format has no judge; grid, holedox and kattis have")]
pub struct NoJudge(Format);

fn check_has_judge(format: Format) -> Result<(), NoJudge> {
    if format.has_judge() { Ok(()) } else { Err(NoJudge(format)) }
}
