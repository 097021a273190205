//! What the command and the Python and JavaScript packages share, so that none of them holds a rule of its own.
//!
//! It is not for other programs, and changes without notice.

mod batch;
mod pool;
mod reply;
mod settings;
mod threads;

use std::fmt::Display;

use serde::Serialize;
pub use snakepath_core::puzzle::Target;
pub use snakepath_core::{Named, UnknownName};

pub use self::batch::{Arrays, Batch, cell};
pub use self::pool::{SolverPool, Worker};
pub use self::reply::{Reply, ReplyError, Ruling};
pub(crate) use self::settings::between;
pub use self::settings::{Form, Scope, Setting, Settings};
pub use self::threads::{in_order, useful_threads};
pub use crate::format::reader::Entry;
pub use crate::format::words::counted;

/// What stands in a stream of reports for a board that could not be read or answered.
#[derive(Clone, Debug, Serialize)]
pub struct Invalid<'a> {
    id: Option<&'a str>,
    status: &'static str,
    error: String,
}

impl<'a> Invalid<'a> {
    /// The word that stands for its status.
    pub const STATUS: &'static str = "invalid";

    /// The record for a board with this `id`.
    pub fn new(id: impl Into<Option<&'a str>>, error: &impl Display) -> Self {
        Self { id: id.into(), status: Self::STATUS, error: error.to_string() }
    }
}
