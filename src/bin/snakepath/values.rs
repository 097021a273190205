//! Parsers for the values of flags.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use snakepath::front_end::Named;

/// A parser for a flag whose values have names.
pub(crate) fn named<T: Named>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::choices().map(|(_, name)| name)).try_map(|given| T::from_name(&given))
}

/// A parser for `--size`.
pub(crate) fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let (rows, columns) = text.split_once(['x', 'X', '×', ',']).unwrap_or((text, text));
    rows.trim().parse().ok().zip(columns.trim().parse().ok()).ok_or("a size is rows and columns, such as 15x15")
}
