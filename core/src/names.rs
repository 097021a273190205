//! The names by which front ends give and show choices.

use std::fmt;

/// A choice with a name in lower case, which is also how it serialises.
///
/// ```
/// use snakepath::Tail;
/// use snakepath_core::Named;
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
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownName {
    given: String,
    known: Vec<&'static str>,
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { given, known } = self;
        write!(f, "{given:?} is not one of {}", known.join(", "))
    }
}

impl std::error::Error for UnknownName {}

/// Makes types that have `ALL` and `name` into [`Named`] ones.
#[doc(hidden)]
#[macro_export]
macro_rules! named {
    ($($choice:ty),*) => {$(
        impl $crate::Named for $choice {
            fn choices() -> impl Iterator<Item = (Self, &'static str)> {
                Self::ALL.iter().map(|&choice| (choice, choice.name()))
            }
        }

        $crate::serialize_by_name!($choice);
    )*};
}

#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! serialize_by_name {
    ($choice:ty) => {
        impl serde::Serialize for $choice {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.name())
            }
        }
    };
}

#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! serialize_by_name {
    ($choice:ty) => {};
}
