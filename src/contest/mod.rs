//! For problem setters: tests that kill wrong solutions, a strict check of their input, and a whole problem package.
//!
//! ```
//! use snakepath::contest::{suite, validate};
//! use snakepath::format::Format;
//! use snakepath::generate::{Problem, Rule};
//!
//! let torus = Problem::from(Format::Kattis).always(&[Rule::Wrap])?;
//! for test in suite(&torus, 1) {
//!     validate(test.input().as_bytes(), &torus)?;
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod breeding;
mod cases;
mod crowded;
mod families;
mod forgetful;
mod package;
mod rules;

mod suite;
mod test;
mod tight;
mod trials;
mod validate;

pub use self::package::{PackageError, certificates, package};
pub use self::suite::{MOST_TESTS, suite};
pub use self::test::Test;
pub use self::trials::Trials;
pub use self::validate::{Violation, detect_format, validate};
