//! The names by which front ends give and show choices.

use crate::{Direction, Goal, Tail};

/// A choice with a name in lower case, which is also how it serialises.
///
/// ```
/// use snakepath::Tail;
/// use snakepath::request::Named;
///
/// assert_eq!(Tail::from_name("block"), Ok(Tail::Block));
/// assert_eq!(Tail::from_name("chase").unwrap_err().to_string(), r#""chase" is not one of follow, block"#);
/// ```
pub trait Named: Copy + Send + Sync + 'static {
    /// Each choice with its name.
    fn choices() -> impl Iterator<Item = (Self, &'static str)>;

    /// The choice with this name.
    ///
    /// # Errors
    /// If there is none.
    fn from_name(given: &str) -> Result<Self, UnknownName> {
        let unknown = || UnknownName { given: given.into(), known: Self::choices().map(|(_, name)| name).collect() };
        Self::choices().find(|&(_, name)| name == given).map(|(choice, _)| choice).ok_or_else(unknown)
    }
}

/// A name that is none of the choices.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{given:?} is not one of {}", known.join(", "))]
pub struct UnknownName {
    given: String,
    known: Vec<&'static str>,
}

/// Makes types that have `ALL` and `name` into [`Named`] ones.
macro_rules! named {
    ($($choice:ty),*) => {$(
        impl $crate::names::Named for $choice {
            fn choices() -> impl Iterator<Item = (Self, &'static str)> {
                Self::ALL.iter().map(|&choice| (choice, choice.name()))
            }
        }

        impl serde::Serialize for $choice {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.name())
            }
        }
    )*};
}

pub(crate) use named;

named!(Direction, Goal, Tail);
