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
/// The timeout, whether food is cleared, and whether the opponents are cautious.
type StoredGame = (Option<Duration>, bool, bool);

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
        turn.opponents =
            opponents.into_iter().map(|(body, crossable)| Opponent::new(body).crossable(crossable)).collect();
        (turn.number, turn.snake, turn.warnings) = (number, snake, warnings);
        (turn.timeout, turn.clears_food, turn.cautious) = game;
        Arc::new(turn)
    };
    Ok(Puzzle { inner, id, is_request, turn: turn.map(restored) })
}
