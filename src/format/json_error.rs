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

/// A parser's error in the user's terms.
pub(super) fn explain(text: &str, error: &serde_json::Error) -> ParseError {
    if error.is_eof() {
        return ParseError::new(text.trim_end().len(), "the JSON ends before the board does");
    }
    let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let (offset, message) = (line_start + error.column().saturating_sub(1), error.to_string());
    let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
    let unknown = message.strip_prefix("unknown field `").and_then(|rest| rest.rsplit_once("`, expected one of "));
    if let Some((field, known)) = unknown {
        let start = offset.saturating_sub(field.len() + 1);
        return ParseError::new(start, format!("unknown field `{field}`")).help(suggest_field(field, known));
    } else if message == "trailing characters" {
        return ParseError::new(offset, "expected `]` after [row, column] or [row, column, number]");
    } else if !error.is_syntax() {
        return ParseError::new(offset, message);
    }
    let is_python = text.as_bytes().get(offset).is_some_and(|byte| b"'(TFN".contains(byte));
    let error = ParseError::new(offset, format!("this is not valid JSON: {message}"));
    if is_python { error.help("this looks like a printed Python value; write it with json.dumps") } else { error }
}

fn suggest_field(typed: &str, known: &str) -> String {
    let typed = typed.chars().take(16).collect::<String>().to_lowercase();
    let likeness = known.split(", ").map(|name| (strsim::damerau_levenshtein(&typed, name.trim_matches('`')), name));
    let nearest = likeness.min().filter(|&(edits, _)| edits <= 2 && edits < typed.len());
    nearest.map_or_else(|| format!("the fields are {known}"), |(_, name)| format!("did you mean {name}?"))
}
