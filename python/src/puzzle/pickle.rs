//! The functions that a pickled puzzle names. Their names and arguments are a stored format.

use std::sync::Arc;
use std::time::Duration;

use pyo3::prelude::*;
use snakepath::Cell;
use snakepath::advise::Opponent;
use snakepath::format::Turn;

use super::Puzzle;
use crate::invalid;

pub(super) type Stored = (String, Option<String>, bool, bool, Option<StoredTurn>, StoredGame);
type StoredTurn = (Option<u64>, Option<String>, Vec<(Vec<Cell>, bool)>, Vec<String>);
/// The timeout, whether food is cleared, whether the opponents are cautious or have other rules, and the health of each.
type StoredGame = (Option<Duration>, bool, bool, bool, Vec<Option<u32>>);

#[pyfunction(name = "_puzzle_v1")]
pub(crate) fn puzzle_v1(json: &str, id: Option<String>, is_request: bool) -> PyResult<Puzzle> {
    puzzle_v2(json, id, is_request, is_request, None)
}

#[pyfunction(name = "_puzzle_v2")]
pub(crate) fn puzzle_v2(
    json: &str,
    id: Option<String>,
    is_request: bool,
    battlesnake: bool,
    turn: Option<StoredTurn>,
) -> PyResult<Puzzle> {
    puzzle_v3(json, id, is_request, battlesnake, turn, StoredGame::default())
}

#[pyfunction(name = "_puzzle_v3")]
pub(crate) fn puzzle_v3(
    json: &str,
    id: Option<String>,
    is_request: bool,
    battlesnake: bool,
    turn: Option<StoredTurn>,
    game: StoredGame,
) -> PyResult<Puzzle> {
    let puzzle = snakepath::format::parse(json).map_err(invalid)?;
    let inner = Arc::new(puzzle.to_builder().battlesnake(battlesnake).build().map_err(invalid)?);
    let restored = |(number, snake, opponents, warnings): StoredTurn| {
        let mut turn = Turn::default();
        let mut healths;
        (turn.timeout, turn.clears_food, turn.cautious, turn.has_other_rules, healths) = game;
        healths.resize(opponents.len(), None);
        let opponent = |((body, crossable), health)| Opponent::new(body).health(health).crossable(crossable);
        turn.opponents = opponents.into_iter().zip(healths).map(opponent).collect();
        (turn.number, turn.snake, turn.warnings) = (number, snake, warnings);

        Arc::new(turn)
    };
    Ok(Puzzle { inner, id, is_request, turn: turn.map(restored) })
}
