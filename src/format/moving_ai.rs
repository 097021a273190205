//! Moving AI benchmark maps.

use std::fmt::Display;
use std::io::Read;

use super::ReadError;
use super::error::ParseError;
use super::lines::{Halt, Lines};
use super::words::{counted, fold, number};
use crate::Map;

/// Reads a map in the Moving AI format, where `.`, `G` and `S` are free and all else is wall.
///
/// ```
/// let text = "type octile\nheight 2\nwidth 3\nmap\n..@\n.T.\n";
/// assert!(!snakepath::format::read_moving_ai(text.as_bytes())?.is_free((1, 1)));
/// # Ok::<(), snakepath::format::ReadError>(())
/// ```
///
/// # Errors
/// If the text cannot be read, or is not such a map.
pub fn read_moving_ai(input: impl Read) -> Result<Map, ReadError> {
    read_all(Lines::new(input))
}

/// The same for text that needs no decoding.
///
/// # Errors
/// If the text is not such a map.
pub fn parse_moving_ai(text: &str) -> Result<Map, ReadError> {
    read_all(Lines::of_text(text))
}

fn read_all(mut lines: Lines<impl Read>) -> Result<Map, ReadError> {
    read(&mut lines).map_err(|halt| match halt {
        Halt::Abandoned(error, _) | Halt::Fatal(error) => lines.locate(error),
        Halt::NotReady => unreachable!("these lines may wait"),
    })
}

fn fatal(offset: usize, message: impl Display) -> Halt {
    Halt::Fatal(ParseError::new(offset, message))
}

fn read(lines: &mut Lines<impl Read>) -> Result<Map, Halt> {
    let (rows, columns, mut end) = read_header(lines)?;
    let mut starts = Vec::new();
    while let (start, Some(_)) = lines.skip_space(end)? {
        end = lines.line_end(start)?;
        let found = lines.text()[start..end].trim_end().chars().count();
        if starts.len() == rows {
            return Err(fatal(start, format!("the height is {rows}, but this is one more row")));
        } else if found != columns {
            return Err(fatal(start, format!("this row has {found} cells, but the width is {columns}")));
        }
        starts.push(start);
    }
    let text = lines.text();
    if starts.len() < rows {
        return Err(fatal(
            text.len(),
            format!("the height is {rows}, but the map has {}", counted(starts.len(), "row")),
        ));
    }
    let mut symbols = starts.iter().flat_map(|&start| text[start..].chars().take(columns).map(fold));
    Map::from_fn(rows, columns, |_| matches!(symbols.next(), Some('.' | 'G' | 'S'))).map_err(|error| fatal(0, error))
}

/// The rows, the columns, and the end of the header.
fn read_header(lines: &mut Lines<impl Read>) -> Result<(usize, usize, usize), Halt> {
    let (mut height, mut width, mut end) = (None, None, 0);
    loop {
        let (start, _) = lines.skip_space(end)?;
        let key = lines.word(start)?.unwrap_or(start..start);
        let value = lines.word(key.end)?.unwrap_or(key.end..key.end);
        end = value.end;
        match (lines.text()[key].to_ascii_lowercase().as_str(), number(&lines.text()[value]), height.zip(width)) {
            ("type", ..) => {}
            ("height", Some(rows), _) => height = Some(rows),
            ("width", Some(columns), _) => width = Some(columns),
            ("map", _, Some((rows, columns))) => {
                Map::check_size(rows, columns).map_err(|error| fatal(start, error))?;
                return Ok((rows, columns, end));
            }
            _ => {
                let error = ParseError::new(start, "this is not the header of a Moving AI map");
                let help = "a map starts with the lines `type octile`, `height N`, `width N` and `map`";
                return Err(Halt::Fatal(error.help(help)));
            }
        }
    }
}
