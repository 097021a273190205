//! Moving AI benchmark maps.

use std::io::Read;

use super::ReadError;
use super::error::ParseError;
use super::source::{Halt, Source};
use super::words::{counted, number};
use crate::Map;

impl Map {
    /// Reads a map in the Moving AI format, where `.`, `G` and `S` are free and all else is wall.
    ///
    /// ```
    /// let text = "type octile\nheight 2\nwidth 3\nmap\n..@\n.T.\n";
    /// assert!(!snakepath::Map::read_moving_ai(text.as_bytes())?.is_free((1, 1)));
    /// # Ok::<(), snakepath::format::ReadError>(())
    /// ```
    ///
    /// # Errors
    /// If the text cannot be read, or is not such a map.
    pub fn read_moving_ai(input: impl Read) -> Result<Self, ReadError> {
        let mut source = Source::new(input);
        read(&mut source).map_err(|halt| match halt {
            Halt::Abandoned(flaw) | Halt::Fatal(flaw) => source.locate(flaw),
            Halt::NotReady => unreachable!("this source may wait"),
        })
    }
}

fn read<R: Read>(source: &mut Source<R>) -> Result<Map, Halt> {
    let (rows, columns) = read_header(source)?;
    let mut starts = Vec::new();
    while source.skip_space()?.is_some() {
        let line = source.rest_of_line()?;
        let found = source.text[line.clone()].trim_end().chars().count();
        if starts.len() == rows {
            return Err(ParseError::new(line.start, format!("the height is {rows}, but this is one more row")).into());
        } else if found != columns {
            return Err(
                ParseError::new(line.start, format!("this row has {found} cells, but the width is {columns}")).into()
            );
        }
        starts.push(line.start);
    }
    if starts.len() < rows {
        return Err(ParseError::new(
            source.at,
            format!("the height is {rows}, but the map has {}", counted(starts.len(), "row")),
        )
        .into());
    }
    let mut symbols =
        starts.iter().flat_map(|&start| source.text[start..].chars().take(columns).map(super::words::fold));
    Map::from_fn(rows, columns, |_| matches!(symbols.next(), Some('.' | 'G' | 'S')))
        .map_err(|error| ParseError::new(0, error).into())
}

fn read_header<R: Read>(source: &mut Source<R>) -> Result<(usize, usize), Halt> {
    let (mut height, mut width) = (None, None);
    loop {
        source.skip_space()?;
        let start = source.at;
        let (key, value) = (source.word()?.unwrap_or_default(), source.word()?.unwrap_or_default());
        match (source.text[key].to_ascii_lowercase().as_str(), number(&source.text[value]), height.zip(width)) {
            ("type", ..) => {}
            ("height", Some(rows), _) => height = Some(rows),
            ("width", Some(columns), _) => width = Some(columns),
            ("map", _, Some((rows, columns))) => {
                return Map::check_size(rows, columns)
                    .map(|()| (rows, columns))
                    .map_err(|error| ParseError::new(start, error).into());
            }
            _ => {
                let flaw = ParseError::new(start, "this is not the header of a Moving AI map");
                return Err(flaw
                    .help("a map starts with the lines `type octile`, `height N`, `width N` and `map`")
                    .into());
            }
        }
    }
}
