//! A contest problem: the format of its input, the rules in its statement, and its limits.
//!
//! Each format stands for its own judge's problem. A setter's is usually a variant of one of those, such as
//! Codeforces 225D on a torus. The input files then look the same, and only the statement has the other rule.

use std::fmt;
use std::ops::RangeInclusive;
use std::time::Duration;

use snakepath_core::puzzle::unstacked;

use super::{GenerateError, Rule};
use crate::format::{Format, ReadOptions, WriteError};
use crate::{Goal, Map, Puzzle, PuzzleBuilder, Tail};

/// A format, with the rules and the limits of a statement. It starts as that of the format's own judge.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Problem {
    pub(crate) format: Format,
    /// The most rows and columns.
    pub(crate) size: (usize, usize),
    pub(crate) lengths: RangeInclusive<usize>,
    /// The tail rule, if it is not the format's own.
    pub(crate) tail: Option<Tail>,
    /// The rules that every board has, in order. The tail rule is not among them.
    pub(crate) always: Vec<Rule>,
    /// The rules that a board in a JSON format may have or lack.
    pub(crate) sometimes: Vec<Rule>,
}

/// The JSON formats have no judge, so theirs are just the usual sizes.
impl From<Format> for Problem {
    fn from(format: Format) -> Self {
        let (side, lengths) = match format {
            Format::Grid => (15, 3..=9),
            Format::Holedox => (20, 2..=8),
            Format::Kattis => (10, 1..=16),
            Format::Json => (15, 1..=12),
            Format::Battlesnake => (11, 3..=12),
        };
        let sometimes = Rule::ALL.iter().copied().filter(|rule| !format.has_judge() && rule.fits(format)).collect();
        Self { format, size: (side, side), lengths, tail: None, always: Vec::new(), sometimes }
    }
}

impl Problem {
    /// The least limit on a side that leaves room for the boards of a suite.
    pub(super) const LEAST_SIDE: usize = 3;

    /// Allows boards of up to so many rows and columns, and snakes of up to so many segments.
    ///
    /// # Errors
    /// If a limit is out of range.
    pub fn limits(mut self, size: Option<(usize, usize)>, longest: Option<usize>) -> Result<Self, GenerateError> {
        let (rows, columns) = size.unwrap_or(self.size);
        Map::check_size(rows, columns)?;
        let longest = longest.unwrap_or((rows * columns - 1).min(*self.lengths.end()));
        if rows.min(columns) < Self::LEAST_SIDE || longest == 0 {
            return Err(GenerateError::TooSmall);
        } else if longest >= rows * columns {
            return Err(GenerateError::NoRoom);
        } else if self.format == Format::Kattis && longest > *self.lengths.end() {
            return Err(WriteError::new(self.format, "more than 16 segments").into());
        }
        (self.size, self.lengths) = ((rows, columns), longest.min(*self.lengths.start())..=longest);
        Ok(self)
    }

    /// Puts every board under this tail rule.
    pub fn tail(self, tail: impl Into<Option<Tail>>) -> Self {
        Self { tail: tail.into().or(self.tail), ..self }
    }

    /// Puts every board under these rules.
    ///
    /// # Errors
    /// If the format does not go with one of them.
    pub fn always(mut self, rules: &[Rule]) -> Result<Self, GenerateError> {
        for rule in rules.iter().flat_map(|rule| [*rule].into_iter().chain(rule.needs())) {
            if !rule.fits(self.format) {
                return Err(GenerateError::Rule(rule, self.format));
            } else if rule == Rule::Tail {
                self.tail = Some(Tail::Block);
            } else if let Err(place) = self.always.binary_search(&rule) {
                self.always.insert(place, rule);
            }
        }
        Ok(self)
    }

    /// The rules that a solution must know. A file in a JSON format says which of them it has, so each is tried on some
    /// boards, and no other is. A judge's format cannot say that, so there they hold for every board.
    ///
    /// # Errors
    /// If the format does not go with one of them.
    pub fn rules(self, rules: &[Rule]) -> Result<Self, GenerateError> {
        let with_all = self.clone().always(rules)?;
        Ok(if self.format.has_judge() { with_all } else { Self { sometimes: rules.to_vec(), ..self } })
    }

    /// The format of its files.
    #[must_use]
    pub fn format(&self) -> Format {
        self.format
    }

    /// The rules that some of its boards have, and others lack.
    #[must_use]
    pub fn varying_rules(&self) -> &[Rule] {
        &self.sometimes
    }

    /// The CPU time that a solution has for one input: 4 s on Codeforces, 5 s on POJ, and otherwise 2 s.
    #[must_use]
    pub fn time_limit(&self) -> Duration {
        Duration::from_secs(match self.format {
            Format::Grid => 4,
            Format::Holedox => 5,
            Format::Kattis | Format::Json | Format::Battlesnake => 2,
        })
    }

    /// How to read boards so that they have the statement's rules.
    pub fn reading(&self) -> ReadOptions {
        let on = |rule| self.has(rule).then_some(true);
        let goal = self.has(Rule::All).then_some(Goal::All);
        ReadOptions::new().tail(self.tail).wrap(on(Rule::Wrap)).safe(on(Rule::Safe)).goal(goal)
    }

    /// Whether the judge could set this puzzle.
    #[must_use]
    pub fn admits(&self, puzzle: &Puzzle) -> bool {
        let (apples, length) = (puzzle.apples().len(), puzzle.snake().len());
        // Only `holedox` has a way to show a snake on its apple.
        let has_plain_apples =
            (1..=self.most_apples()).contains(&apples) && (self.format == Format::Holedox || !puzzle.covers_an_apple());
        let is_plain = has_plain_apples && unstacked(puzzle.view().snake).len() == length;
        let fits = self.allows(puzzle.map().rows(), puzzle.map().columns(), length);
        (fits && is_plain || !self.format.has_judge()) && self.write(puzzle, true).is_ok()
    }

    /// A puzzle as the judge would write it. Unless it `is_last` in its file, any mark that ends a file is left off.
    ///
    /// # Errors
    /// If the puzzle does not have the statement's rules, or the format cannot hold it.
    pub fn write(&self, puzzle: &Puzzle, is_last: bool) -> Result<String, WriteError> {
        let rules = |puzzle: &Puzzle| (puzzle.tail(), puzzle.wrap(), puzzle.safe(), puzzle.goal());
        let stated = self.impose(puzzle.to_builder().wrap(false).safe(false).goal(Goal::Nearest), puzzle.snake().len());
        let is_as_stated =
            self.format.has_judge() && stated.build().is_ok_and(|stated| rules(&stated) == rules(puzzle));
        let text = if is_as_stated { self.format.write_pieces(puzzle) } else { self.format.write(puzzle) }?;
        if self.format.has_judge() && !is_as_stated {
            return Err(WriteError::new(self.format, "a board that lacks the problem's rules"));
        }
        Ok(if is_last { text } else { self.format.without_end_mark(&text).into() })
    }

    pub(crate) fn has(&self, rule: Rule) -> bool {
        self.always.contains(&rule)
    }

    pub(crate) fn most_apples(&self) -> usize {
        if self.has(Rule::Apples) { Rule::MOST_APPLES } else { 1 }
    }

    /// Whether a board and a snake of this size are within the limits.
    pub(crate) fn allows(&self, rows: usize, columns: usize, length: usize) -> bool {
        rows <= self.size.0 && columns <= self.size.1 && self.lengths.contains(&length)
    }

    /// Gives a board with a snake of this `length` those of the statement's rules that add nothing to the board.
    pub(crate) fn impose(&self, builder: PuzzleBuilder, length: usize) -> PuzzleBuilder {
        let builder = builder.tail(self.tail.unwrap_or(self.format.tail_rule(length)));
        let builder = builder.wrap(self.has(Rule::Wrap)).safe(self.has(Rule::Safe));
        if self.has(Rule::All) { builder.goal(Goal::All) } else { builder }
    }
}

/// Prints the limits.
impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { size: (rows, columns), lengths, .. } = self;
        write!(f, "up to {rows} by {columns} cells and {} to {} segments", lengths.start(), lengths.end())
    }
}
