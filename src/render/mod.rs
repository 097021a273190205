//! Pictures of a puzzle and its route, for a terminal or as an animated SVG.
//!
//! ```
//! use snakepath::render::Picture;
//!
//! let puzzle = snakepath::format::parse("21.@")?;
//! let outcome = snakepath::solve(&puzzle);
//! let picture = Picture::new(&puzzle).outcome(&outcome);
//! assert!(picture.to_text(false)?.starts_with("> H . @"));
//! assert!(picture.to_svg()?.starts_with("<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod numbers;
mod scenery;
mod svg;
mod text;

use crate::{Direction, Escape, Outcome, Puzzle};

/// A puzzle, and what to draw on it.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Picture<'a> {
    puzzle: &'a Puzzle,
    route: &'a [Direction],
    escape: Option<&'a Escape>,
    caption: &'a str,
}

/// A board that is too large to draw.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a board of {rows} by {columns} is too large to draw {medium}, where the limit is {side} by {side}")]
pub struct TooLarge {
    rows: usize,
    columns: usize,
    side: usize,
    medium: &'static str,
}

impl<'a> Picture<'a> {
    /// The puzzle alone.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, route: &[], escape: None, caption: "" }
    }

    /// Adds a route. It is drawn as far as it stays on free cells.
    pub fn route(self, route: &'a [Direction]) -> Self {
        Self { route, ..self }
    }

    /// Adds an escape after the route. Only the SVG shows it.
    pub fn escape(self, escape: impl Into<Option<&'a Escape>>) -> Self {
        Self { escape: escape.into(), ..self }
    }

    /// Adds an outcome's route and escape.
    pub fn outcome(self, outcome: &'a Outcome) -> Self {
        Self { route: outcome.route().map_or(&[], |route| route), escape: outcome.escape(), ..self }
    }

    /// Adds a line of plain text under the board.
    pub fn caption(self, caption: &'a str) -> Self {
        Self { caption, ..self }
    }

    /// The board as lines of text, and beside it the route as the number of each move, as in `1,5`. `colour` adds
    /// ANSI colours, which carry nothing that the characters do not.
    ///
    /// # Errors
    /// If a side is longer than 128.
    pub fn to_text(&self, colour: bool) -> Result<String, TooLarge> {
        self.check_size(128, "as text").map(|()| text::draw(self, colour))
    }

    /// A self-contained SVG in which the snake follows its route, then its escape. Its size grows
    /// with the board plus the route.
    ///
    /// # Errors
    /// If a side is longer than 1024.
    pub fn to_svg(&self) -> Result<String, TooLarge> {
        self.check_size(1024, "as an SVG").map(|()| svg::draw(self))
    }

    fn check_size(&self, side: usize, medium: &'static str) -> Result<(), TooLarge> {
        let (rows, columns) = (self.puzzle.map.rows(), self.puzzle.map.columns());
        if rows.max(columns) <= side { Ok(()) } else { Err(TooLarge { rows, columns, side, medium }) }
    }

    /// Each move of the route that eats, with its cell.
    fn meals(&self) -> Vec<(usize, crate::Cell)> {
        let cells: Vec<_> = self.route_cells().collect();
        self.puzzle.meals(self.route).into_iter().map(|time| (time, cells[time - 1])).collect()
    }

    /// The cell on which each of the route's moves ends.
    fn route_cells(&self) -> impl Iterator<Item = crate::Cell> + '_ {
        self.puzzle.walk(self.route).skip(1)
    }
}

/// The move from each segment to the one before it, from the neck to the tail.
fn links(puzzle: &Puzzle) -> impl DoubleEndedIterator<Item = Direction> + '_ {
    let pairs = puzzle.snake.windows(2).filter(|pair| pair[0] != pair[1]);
    pairs.map(|pair| puzzle.graph().direction(pair[1], pair[0]))
}
