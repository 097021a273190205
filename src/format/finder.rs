//! Finding the next board in a stream: where it starts, which format it is in, and where to go on
//! after a bad one.

use std::io::Read;

use super::drawing::Drawing;
use super::error::ParseError;
use super::opening::{Header, Opening, is_row};
use super::reader::{Found, Reader};
use super::source::{Halt, Source};
use super::words::{cells, fold, number};
use super::{Advice, Board, Format, grid, holedox, kattis};
use crate::Puzzle;

pub(super) const MAP_NEEDS_JSON: &str = "with a map for all boards, each must be in the json format, with no `grid`";

/// What the text so far says about the text to come.
#[derive(Clone, Copy, Default)]
#[expect(clippy::struct_excessive_bools, reason = "the flags are independent")]
pub(super) struct State {
    /// The kind of the last board: `Grid` for any drawing, `Json` for any object.
    last: Option<Format>,
    /// Whether that board was abandoned, so that its remains are to be passed over.
    pub(super) recovering: bool,
    pub(super) any_entry: bool,
    pub(super) in_array: bool,
    in_fence: bool,
    any_fence: bool,
    pub(super) finished: bool,
}

/// Lines that are a title if a header or a fence follows, and else a board with no header.
#[derive(Clone, Copy)]
struct Loose {
    start: usize,
    /// The cells in the first line, if it could be a row.
    width: Option<usize>,
    has_apple: bool,
    /// Whether the last line was a row of two cells, after which two digits are another.
    two_wide: bool,
}

/// Whether a line has an apple and a head, or JSON, and so must not be passed over in silence.
fn may_hold_board(line: &str) -> bool {
    let has = |wanted: char| line.chars().any(|c| fold(c) == wanted);
    has('@') && has('1') || has('{') && has('[')
}

impl<R: Read> Reader<R> {
    fn allows(&self, formats: &[Format]) -> bool {
        self.options.format.is_none_or(|format| formats.contains(&format))
    }

    /// A flaw that was met before any word was taken gives up its line, so that it is not met for ever.
    pub(super) fn find(&mut self) -> Result<Option<Found>, Halt> {
        let found = self.search();
        let taken = &self.source.text[self.source.start..self.source.at];
        if matches!(found, Err(Halt::Abandoned(_))) && cells(taken).all(|(_, c)| c == '\n') {
            self.source.skip_line()?;
        }
        found
    }

    fn search(&mut self) -> Result<Option<Found>, Halt> {
        let mut loose: Option<Loose> = None;
        // Numbers before this offset have been found not to be a holedox board.
        let mut not_holedox = 0;
        loop {
            if self.state.in_array
                && let Some(found) = self.array_item()?
            {
                return Ok(Some(found));
            }
            let before = self.source.at;
            let opening = self.source.opening()?;
            let start = self.source.at;
            let pending = loose.filter(|_| !self.state.recovering);
            match (opening, pending) {
                (Opening::Fence, Some(loose)) if loose.has_apple || self.state.in_fence => {
                    return self.unheaded(loose.start).map(Some);
                }
                (Opening::End | Opening::Object | Opening::Array, Some(loose)) => {
                    return self.unheaded(loose.start).map(Some);
                }
                (Opening::End, None) if self.state.any_entry => return Ok(None),
                (Opening::End, None) => return Err(Halt::Fatal(ParseError::new(before, "there is no board here"))),
                (Opening::Fence, _) => {
                    let line = self.source.rest_of_line()?;
                    if may_hold_board(&self.source.text[line]) {
                        return Ok(Some(self.failed(ParseError::new(start, "a code fence needs a line of its own"))));
                    }
                    (self.state.in_fence, self.state.any_fence) = (!self.state.in_fence, true);
                    (loose, self.state.recovering) = (None, false);
                }
                (Opening::MovingAi, _) => {
                    let flaw = ParseError::new(start, "this is a Moving AI map, which has no snake");
                    return Err(Halt::Fatal(flaw.advise(Advice::UseAsMap)));
                }
                (Opening::Object, None) => return self.object().map(Some),
                (Opening::Array, None) if !self.state.recovering => {
                    self.source.step()?;
                    self.state.in_array = true;
                }
                _ => {
                    if start >= not_holedox && self.may_start_holedox(opening, pending)? {
                        match self.holedox() {
                            Ok(None) => {
                                loose = None;
                                continue;
                            }
                            Err(Halt::Abandoned(_)) if self.is_drawing_after_all(start)? => {
                                not_holedox = std::mem::replace(&mut self.source.at, start);
                            }
                            found => return found,
                        }
                    }
                    if let Opening::Header(header) = opening
                        && self.is_header(header, pending)?
                    {
                        return match pending {
                            Some(loose) if loose.has_apple => Ok(Some(self.failed(self.needs_header(loose.start)))),
                            _ => self.headed(header).map(Some),
                        };
                    } else if let Some(found) = self.loose_line(&mut loose)? {
                        return Ok(Some(found));
                    }
                }
            }
        }
    }

    fn failed(&self, flaw: ParseError) -> Found {
        Found::Parsed(Err(self.source.locate(flaw)))
    }

    fn parsed(&self, puzzle: Result<Puzzle, ParseError>, format: Format, start: usize) -> Found {
        match puzzle {
            _ if self.options.map.is_some() => self.failed(ParseError::new(start, MAP_NEEDS_JSON)),
            Ok(puzzle) => Found::Parsed(Ok(Box::new(Board { puzzle, format, id: None }))),
            Err(flaw) => self.failed(flaw),
        }
    }

    fn wrong_format(&self, start: usize) -> ParseError {
        let format = self.options.format.unwrap_or(Format::Json);
        ParseError::new(start, format!("this is not a board in the {format} format"))
            .advise(self.options.format.map(|_| Advice::DetectFormat))
    }

    fn object(&mut self) -> Result<Found, Halt> {
        let start = self.source.at;
        self.state.last = Some(Format::Json);
        self.source.skip_object()?;
        if !self.allows(&[Format::Json, Format::Battlesnake]) {
            return Ok(self.failed(self.wrong_format(start)));
        }
        Ok(Found::Json(self.source.text[start..self.source.at].into(), self.source.place(start)))
    }

    /// The next item of an array of boards, or `None` at its end.
    fn array_item(&mut self) -> Result<Option<Found>, Halt> {
        let before = self.source.at;
        self.state.last = Some(Format::Json);
        match self.source.skip_space()? {
            Some('{') => return self.object().map(Some),
            Some(']') => self.source.step()?,
            Some(first) => {
                let flaw = ParseError::new(self.source.at, "each item of an array of boards must be an object");
                // After a number or a `null`, the next item can still be found.
                return if first.is_ascii_alphanumeric() {
                    self.source.skip(|c| !matches!(fold(c), ',' | ']' | '{'))?;
                    Ok(Some(self.failed(flaw)))
                } else {
                    Err(flaw.into())
                };
            }
            None => return Err(ParseError::new(before, "the array of boards has no closing `]`").into()),
        }
        self.state.in_array = false;
        Ok(None)
    }

    fn may_start_holedox(&mut self, opening: Opening, pending: Option<Loose>) -> Result<bool, Halt> {
        let State { last, recovering, .. } = self.state;
        if !self.allows(&[Format::Holedox]) || !self.source.skip_space()?.is_some_and(|c| c.is_ascii_digit()) {
            return Ok(false);
        }
        let count_words =
            |source: &mut Source<R>| (0..4).try_fold(0, |count, _| Ok(count + usize::from(source.word()?.is_some())));
        let words = self.source.looking_ahead(count_words)?;
        if recovering {
            return Ok(last == Some(Format::Holedox) && words == 3);
        } else if words < 3 && last == Some(Format::Grid) {
            return Ok(false);
        }
        let is_header = matches!(opening, Opening::Header(header) if !header.inline);
        let is_row = match pending.and_then(|loose| loose.width) {
            Some(width) => self
                .source
                .looking_ahead(Source::rest_of_line)
                .map(|line| cells(&self.source.text[line]).count() == width)?,
            None => false,
        };
        Ok(self.options.format.is_some() || !is_header && !is_row)
    }

    fn holedox(&mut self) -> Result<Option<Found>, Halt> {
        let start = self.source.at;
        let puzzle = holedox::read(&mut self.source, &self.options)?;
        self.state.last = puzzle.is_some().then_some(Format::Holedox);
        Ok(puzzle.map(|puzzle| self.parsed(puzzle, Format::Holedox, start)))
    }

    /// Whether numbers that failed as a holedox board ran into cells, or were only the start of a title.
    fn is_drawing_after_all(&mut self, start: usize) -> Result<bool, Halt> {
        let (first_line, rest) = self.source.text[start..self.source.at].split_once('\n').unwrap_or_default();
        let is_title = self.state.last != Some(Format::Holedox)
            && number(first_line).is_some()
            && first_line.split_whitespace().count() < 2;
        let on_first_line = first_line.is_empty() && rest.is_empty();
        let word = self.source.looking_ahead(|source| source.skip_space().and_then(|_| source.word()))?;
        let word = word.map(|word| &self.source.text[word]).filter(|word| number(word).is_none());
        let is_drawing =
            self.options.format.is_none() && word.is_some_and(|word| on_first_line || is_title || is_row(word));
        if !is_drawing {
            self.state.last = Some(Format::Holedox);
        }
        Ok(is_drawing)
    }

    /// Two numbers may also be a row of two segments, or a cell that a bad holedox board has left.
    fn is_header(&mut self, header: Header, pending: Option<Loose>) -> Result<bool, Halt> {
        let State { last, recovering, .. } = self.state;
        let is_row = pending.is_some_and(|loose| loose.two_wide) && header.rows.max(header.columns) <= 9;
        if is_row || !self.allows(&[Format::Grid, Format::Kattis]) || recovering && last == Some(Format::Json) {
            return Ok(false);
        } else if header.inline || !recovering && last != Some(Format::Holedox) {
            return Ok(true);
        }
        let next_line = self.source.looking_ahead(|source| {
            source.at = header.end;
            source.skip_space().and_then(|_| source.rest_of_line())
        })?;
        let next_line = &self.source.text[next_line];
        let has_rows = cells(next_line).any(|(_, c)| !c.is_ascii_digit())
            || last == Some(Format::Grid)
                && cells(next_line).count() == header.columns
                && !next_line.trim().contains(' ');
        if has_rows || recovering {
            return Ok(has_rows);
        }
        Err(ParseError::new(header.start, "these numbers are left over from the holedox board before")
            .help("check its number of stones")
            .into())
    }

    fn headed(&mut self, header: Header) -> Result<Found, Halt> {
        self.state.last = Some(Format::Grid);
        let drawing = self.source.rows_after(header, !self.live)?;
        Ok(self.drawn(&drawing, header.start))
    }

    fn needs_header(&self, start: usize) -> ParseError {
        if self.state.any_entry && !self.source.text[start..].lines().next().is_some_and(is_row) {
            return ParseError::new(start, "this text follows a board, but is not a board with a header");
        }
        ParseError::new(start, "this board has no header")
            .help("in a file of several boards, each starts with its rows and columns, such as `4 5`")
    }

    /// Reads the lines from `start` to the cursor as a board with no header.
    fn unheaded(&mut self, start: usize) -> Result<Found, Halt> {
        if !self.allows(&[Format::Grid, Format::Kattis]) {
            return Ok(self.failed(self.wrong_format(start)));
        } else if self.state.any_entry && !self.state.in_fence {
            return Ok(self.failed(self.needs_header(start)));
        }
        let end = std::mem::replace(&mut self.source.at, start);
        let drawing = self.source.rows_until(end)?;
        Ok(self.drawn(&drawing, start))
    }

    fn drawn(&self, drawing: &Drawing, start: usize) -> Found {
        let format =
            self.options.format.unwrap_or(if kattis::is_likely(drawing) { Format::Kattis } else { Format::Grid });
        let read = if format == Format::Kattis { kattis::read } else { grid::read };
        self.parsed(read(drawing, &self.source.text, &self.options), format, start)
    }

    /// Takes a line that opens nothing. Among JSON Lines it is a bad board; elsewhere it must wait.
    fn loose_line(&mut self, loose: &mut Option<Loose>) -> Result<Option<Found>, Halt> {
        let line = self.source.rest_of_line()?;
        if self.state.last == Some(Format::Json) && !self.state.any_fence && !self.state.recovering {
            return Ok(Some(self.failed(self.wrong_format(line.start))));
        }
        let text = &self.source.text[line.clone()];
        let is_row = is_row(text);
        let loose = loose.get_or_insert(Loose {
            start: line.start,
            width: is_row.then(|| cells(text).count()),
            has_apple: false,
            two_wide: false,
        });
        loose.has_apple |= may_hold_board(text)
            || is_row && cells(text).nth(1).is_some() && cells(text).any(|(_, c)| matches!(c, '@' | 'A'));
        loose.two_wide = is_row && cells(text).count() == 2 && text.trim_end().chars().count() > 2;
        Ok(None)
    }
}
