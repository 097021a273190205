//! Errors in JSON: where a value is in the text, and a parser's error in the user's terms.

use std::collections::HashMap;
use std::fmt::Display;

use serde_json::value::RawValue;

use super::error::ParseError;

/// The value at a path such as `you/body/0`, or the last value on the way that exists.
pub(super) fn value_at<'a>(mut value: &'a str, path: &str) -> &'a str {
    for step in path.split('/') {
        let inner: Option<&RawValue> = match step.parse::<usize>() {
            Ok(position) => serde_json::from_str::<Vec<_>>(value).ok().and_then(|items| items.get(position).copied()),
            Err(_) => serde_json::from_str::<HashMap<String, _>>(value).ok().and_then(|mut fields| fields.remove(step)),
        };
        let Some(inner) = inner else { break };
        value = inner.get();
    }
    value
}

/// An error in the value at `path`.
pub(super) fn error_at(text: &str, path: &str, message: impl Display) -> ParseError {
    ParseError::new(value_at(text, path).as_ptr().addr() - text.as_ptr().addr(), message)
}

/// A parser's error in the user's terms. If `fields` are listed, the object may have no other.
pub(super) fn explain(text: &str, error: &serde_json::Error, fields: &[&str]) -> ParseError {
    if error.is_eof() {
        return ParseError::new(text.trim_end().len(), "the JSON ends before the board does");
    }
    let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let offset = line_start + error.column().saturating_sub(1);
    // The place is given apart, as a line and column of the whole file.
    let message = error.to_string().replace(&format!(" at line {} column {}", error.line(), error.column()), "");
    if !error.is_syntax() {
        return unknown_field(text, offset, fields).unwrap_or_else(|| ParseError::new(offset, message));
    } else if serde_json::from_str::<serde_json::Value>(text).is_ok() {
        // In valid JSON, the only error of syntax is a list that goes on past the numbers that were read from it.
        return ParseError::new(offset, "expected `]` after [row, column] or [row, column, number]");
    }
    let is_python = text.as_bytes().get(offset).is_some_and(|byte| b"'(TFN".contains(byte));
    let error = ParseError::new(offset, format!("this is not valid JSON: {message}"));
    if is_python { error.help("this looks like a printed Python value; write it with json.dumps") } else { error }
}

/// The error for a field's name that closes at `end`, if it is none of `fields`.
fn unknown_field(text: &str, end: usize, fields: &[&str]) -> Option<ParseError> {
    let (before, after) = text.split_at_checked(end)?;
    let (start, is_name) = (before.rfind('"')?, after.strip_prefix('"')?.trim_start().starts_with(':'));
    let typed = &before[start + 1..];
    let error = || ParseError::new(start, format!("unknown field `{typed}`")).help(suggest_field(typed, fields));
    (is_name && !fields.is_empty() && !fields.contains(&typed)).then(error)
}

fn suggest_field(typed: &str, fields: &[&str]) -> String {
    let typed = typed.chars().take(16).collect::<String>().to_lowercase();
    let likeness = fields.iter().map(|name| (strsim::damerau_levenshtein(&typed, name), name));
    let nearest = likeness.min().filter(|&(edits, _)| edits <= 2 && edits < typed.len());
    nearest.map_or_else(
        || format!("the fields are `{}`", fields.join("`, `")),
        |(_, name)| format!("did you mean `{name}`?"),
    )
}
