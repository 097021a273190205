//! The library, through its API. The tests are one program, so that they are linked once and all run side by side.

mod advise;
mod batch;
mod contest;
mod corpus;
mod formats;
mod generate;
mod goals;
mod map;
mod play;
mod position;
mod render;
mod request;
mod rules;
mod solver;
mod turns;

use snakepath::Puzzle;
use snakepath::format::ReadError;

/// Lets a test write its board first.
trait Text {
    fn puzzle(&self) -> Result<Puzzle, ReadError>;
}

impl Text for str {
    fn puzzle(&self) -> Result<Puzzle, ReadError> {
        snakepath::format::parse(self)
    }
}

/// The manual's word on which puzzles the engine `dfs` must answer.
fn dfs_takes(puzzle: &Puzzle) -> bool {
    !puzzle.safe() && puzzle.health().is_none() && puzzle.goal() == snakepath::Goal::Nearest
}
