//! What comes with move requests, or is taken for one: logs, wrappers, frames and older versions.

use std::collections::HashMap;
use std::io::Read;

use serde_json::Value;
use serde_json::value::RawValue;

use crate::format::error::ParseError;
use crate::format::json_error::{error_at, value_at};
use crate::format::lines::{Halt, Lines};

/// A log's own words before a request are no longer than this, in characters.
const LONGEST_PREFIX: usize = 1000;
/// Longer text is not searched for a request, which would take many times its size in memory.
const LONGEST_WRAPPER: usize = 4 << 20;

/// Whether JSON that is not a valid native board is meant as a Battlesnake request.
pub(in crate::format) fn is_request(text: &str) -> bool {
    let has_key =
        |key: &str| text.match_indices(key).any(|(at, _)| text[at + key.len()..].trim_start().starts_with(':'));
    ["\"game\"", "\"you\"", "\"board\"", "\"snakes\""].into_iter().any(has_key)
}

/// Whether an object is the first or the last line of `battlesnake play --output`: the game, or its result.
pub(in crate::format) fn is_log_note(text: &str) -> bool {
    let is_note = |fields: HashMap<String, &RawValue>| {
        let has = |key| fields.contains_key(key);
        has("ruleset") && has("id") || has("winnerId") && has("isDraw")
    };
    !text.contains("\"apples\"") && !text.contains("\"body\"") && serde_json::from_str(text).is_ok_and(is_note)
}

/// Where a request starts on this line, after a log's own words.
pub(in crate::format) fn after_prefix(lines: &mut Lines<impl Read>, mut from: usize) -> Result<Option<usize>, Halt> {
    let mut prefix = 0..=LONGEST_PREFIX;
    loop {
        let brace = lines.skip(from, |c| !matches!(c, '{' | '\n') && prefix.next().is_some())?;
        if lines.char_at(brace)? != Some('{') || prefix.next().is_none() {
            return Ok(None);
        }
        let key = lines.skip(brace + 1, char::is_whitespace)?;
        let key_end = lines.skip(key, |c| c == '"' || c.is_ascii_lowercase())?;
        if ["\"game\"", "\"turn\"", "\"board\"", "\"you\""].contains(&&lines.text()[key..key_end]) {
            return Ok(Some(brace));
        }
        from = brace + 1;
    }
}

/// The error for JSON that is no board, if it is something that is often mistaken for a request.
pub(in crate::format) fn mistaken_for_request(text: &str) -> Option<ParseError> {
    let value: Value = serde_json::from_str(text.get(..text.len().min(LONGEST_WRAPPER))?).ok()?;
    let has = |value: &Value, keys: [&str; 2]| keys.iter().all(|key| value.get(key).is_some());
    if value.get("board").is_some() {
        None
    } else if let Some(path) = path_to(&value, &|value| has(value, ["board", "you"])) {
        let place = if value_at(text, &path.join("/")).starts_with('"') { "a string in" } else { "inside" };
        let message = format!("the move request is {place} `{}`", path.join("."));
        Some(error_at(text, &path.join("/"), message).help("pass the request alone, with `board` and `you` at the top"))
    } else if path_to(&value, &|value| has(value, ["Turn", "Snakes"])).is_some() {
        let error = ParseError::new(0, "this is a frame from the game engine, not a move request");
        Some(error.help("a frame has neither the board's size nor `you`; use the request that your snake was sent"))
    } else {
        let error = ParseError::new(0, "this is a request of an older Battlesnake API");
        value.get("snakes").map(|_| error.help("only API v1 is read, which has `game`, `board` and `you`"))
    }
}

/// The keys that lead to the first value that is `wanted`, which may be JSON within a string.
fn path_to(value: &Value, wanted: &impl Fn(&Value) -> bool) -> Option<Vec<String>> {
    let below = |key: String, inner| path_to(inner, wanted).map(|path| [vec![key], path].concat());
    match value {
        _ if wanted(value) => Some(Vec::new()),
        Value::Object(fields) => fields.iter().find_map(|(key, inner)| below(key.clone(), inner)),
        Value::Array(items) => items.iter().enumerate().find_map(|(place, inner)| below(place.to_string(), inner)),
        Value::String(text) => serde_json::from_str(text).is_ok_and(|inner| wanted(&inner)).then(Vec::new),
        _ => None,
    }
}
