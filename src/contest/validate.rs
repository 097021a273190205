//! Holding an input file to its judge's statement, byte for byte.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::format::{Format, ReadError, ReadOptions, Reader, counted};
use crate::generate::Problem;

/// The first thing in a file that its judge's statement does not allow.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
#[non_exhaustive]
pub struct Violation {
    /// From 1.
    pub line: usize,
    /// From 1.
    pub column: usize,
    /// The cause.
    pub message: String,
}

impl From<ReadError> for Violation {
    fn from(error: ReadError) -> Self {
        Self { line: error.line(), column: error.column(), message: error.message().into() }
    }
}

fn violation<T>(line: usize, column: usize, message: impl Display) -> Result<T, Violation> {
    Err(Violation { line, column, message: message.to_string() })
}

/// The format of a file's first board.
///
/// # Errors
/// If that board cannot be read.
pub fn detect_format(input: &[u8]) -> Result<Format, Violation> {
    File::new(input)?;
    // A board that is whole only if it wraps is still in its format.
    let first = Reader::new(input, ReadOptions::new().wrap(true)).next().transpose()?;
    Ok(first.map_or(Format::Grid, |board| board.format()))
}

/// Checks that a file is an input that the judge could set: its limits, its apples, its header, its spaces and its line
/// ends.
///
/// # Errors
/// The first violation.
pub fn validate(input: &[u8], problem: &Problem) -> Result<(), Violation> {
    let (mut file, format) = (File::new(input)?, problem.format);
    match format {
        Format::Holedox => file.holedox(problem),
        Format::Grid | Format::Kattis => file.drawing(problem),
        _ => violation(1, 1, format!("the {format} format has no judge; grid, holedox and kattis have")),
    }?;
    if file.read < file.lines.len() {
        return violation(file.read + 1, 1, "the file should end before this line");
    }
    // What is left is whether each snake is whole, and clear of the walls.
    Ok(Reader::new(input, problem.reading().format(format)).try_for_each(|board| board.map(drop))?)
}

/// Lines of printable ASCII.
struct File<'a> {
    lines: Vec<&'a str>,
    /// How many have been read, which is the number of the last.
    read: usize,
}

impl<'a> File<'a> {
    fn new(input: &'a [u8]) -> Result<Self, Violation> {
        let mut lines = Vec::new();
        for (number, line) in (1..).zip(input.split_inclusive(|&byte| byte == b'\n')) {
            let text = line.strip_suffix(b"\n").unwrap_or(line);
            if let Some(at) = text.iter().position(|byte| !(b' '..=b'~').contains(byte)) {
                let message = match text[at..] {
                    [b'\r', ..] => "this is a carriage return, but a line ends with a line feed alone",
                    [b'\t', ..] => "this is a tab",
                    [0xef, 0xbb, 0xbf, ..] | [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => "this is a byte-order mark",
                    _ => "this is not printable ASCII",
                };
                return violation(number, at + 1, message);
            } else if text.ends_with(b" ") {
                return violation(number, text.trim_ascii_end().len() + 1, "this line ends with a space");
            } else if text.len() == line.len() {
                return violation(number, text.len() + 1, "the last line has no line end");
            }
            lines.push(str::from_utf8(text).expect("it is ASCII"));
        }
        Ok(Self { lines, read: 0 })
    }

    fn line(&mut self, what: &str) -> Result<&'a str, Violation> {
        self.read += 1;
        let missing = || violation(self.read, 1, format!("the file ends before {what}"));
        self.lines.get(self.read - 1).map_or_else(missing, |&line| Ok(line))
    }

    /// A line of just these numbers, each with its name and its limits.
    fn numbers<const N: usize>(&mut self, wanted: [(&str, RangeInclusive<usize>); N]) -> Result<[usize; N], Violation> {
        let names = wanted.each_ref().map(|(name, _)| *name).join(" and ");
        let words: Vec<_> = self.line(&names)?.split(' ').collect();
        if words.len() != N {
            return violation(
                self.read,
                1,
                format!("this line should be {names}, with no space but one between numbers"),
            );
        }
        let (mut numbers, mut column) = ([0; N], 1);
        for ((number, word), (name, limits)) in numbers.iter_mut().zip(words).zip(wanted) {
            let plain = word.parse().ok().filter(|value: &usize| value.to_string() == word);
            let Some(value) = plain.filter(|value| limits.contains(value)) else {
                let (least, most) = limits.into_inner();
                return violation(self.read, column, format!("{name} must be from {least} to {most}, in plain digits"));
            };
            (*number, column) = (value, column + word.len() + 1);
        }
        Ok(numbers)
    }

    fn drawing(&mut self, problem: &Problem) -> Result<(), Violation> {
        let ((height, width), (ground, apple, digits)) = (problem.size, symbols(problem));
        let [rows, columns] = self.numbers([("the rows", 1..=height), ("the columns", 1..=width)])?;
        let (mut apples, mut segments) = (0, 0);
        for row in 1..=rows {
            let line = self.line(&format!("row {row} of {rows}"))?;
            for (column, symbol) in (1..).zip(line.chars()) {
                apples += usize::from(symbol == apple);
                segments += usize::from(digits.contains(symbol));
                if symbol != apple && !ground.contains(symbol) && !digits.contains(symbol) {
                    return violation(self.read, column, format!("{symbol:?} is not a cell that this judge has"));
                } else if apples > problem.most_apples() {
                    let message = if apples == 2 { "this is a second apple" } else { "this is one apple too many" };
                    return violation(self.read, column, message);
                }
            }
            if line.len() != columns {
                let found = counted(line.len(), "cell");
                return violation(self.read, 1, format!("this row has {found}, but the header says {columns}"));
            }
        }
        if !problem.lengths.contains(&segments) {
            return violation(
                2,
                1,
                format!("the snake has {}, but the judge takes {problem}", counted(segments, "segment")),
            );
        }
        Ok(())
    }

    /// The judge's own sample has empty lines within a case, so they may stand anywhere between the first and the last.
    fn holedox(&mut self, problem: &Problem) -> Result<(), Violation> {
        let Problem { size: (height, width), ref lengths, .. } = *problem;
        loop {
            let size = [("the rows", 1..=height), ("the columns", 1..=width), ("the length", lengths.clone())];
            let [rows, columns, length] = self.numbers(size)?;
            let cell = [("a row", 1..=rows), ("a column", 1..=columns)];
            let mut before = None;
            for _ in 0..length {
                let segment = Some(self.after_empty_lines().numbers(cell.clone())?);
                // The reader takes these for a stacked tail.
                if std::mem::replace(&mut before, segment) == segment {
                    return violation(self.read, 1, "two segments share a cell");
                }
            }
            let [stones] = self.after_empty_lines().numbers([("the number of stones", 0..=rows * columns)])?;
            for _ in 0..stones {
                self.after_empty_lines().numbers(cell.clone())?;
            }
            if self.after_empty_lines().line("its last line, `0 0 0`")? == "0 0 0" {
                return Ok(());
            }
            self.read -= 1;
        }
    }

    fn after_empty_lines(&mut self) -> &mut Self {
        self.read += self.lines[self.read..].iter().take_while(|line| line.is_empty()).count();
        self
    }
}

/// What a drawn board may have: its ground, its apple, and its segments. A snake that is too long for digits has arrows.
fn symbols(problem: &Problem) -> (&'static str, char, &'static str) {
    match problem.format {
        Format::Kattis => (".", 'A', "0123456789abcdef"),
        _ if *problem.lengths.end() > 9 => (".#", '@', "123456789^>v<"),
        _ => (".#", '@', "123456789"),
    }
}
