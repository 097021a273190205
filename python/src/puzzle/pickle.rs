//! The functions that a pickled puzzle names. Their names and arguments are a stored format.

use std::sync::Arc;
use std::time::Duration;

use pyo3::prelude::*;
use snakepath::Cell;
use snakepath::advise::{Mode, Opponent};
use snakepath::format::Turn;

use super::Puzzle;
use crate::invalid;

pub(super) type Stored = (String, Option<String>, bool, bool, Option<StoredTurn>);
/// Its number, the snake's name, the warnings, the timeout, and whether the opponents are cautious.
type StoredTurn = (Option<u64>, Option<String>, Vec<String>, Option<Duration>, bool);
/// Its number, the snake's name, each opponent's body and whether that can be crossed, and the warnings.
type TurnV2 = (Option<u64>, Option<String>, Vec<(Vec<Cell>, bool)>, Vec<String>);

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
    turn: Option<TurnV2>,
) -> PyResult<Puzzle> {
    let Some((number, snake, opponents, warnings)) = turn else {
        return puzzle_v3(json, id, is_request, battlesnake, None);
    };
    let puzzle = puzzle_v3(json, id, is_request, battlesnake, Some((number, snake, warnings, None, false)))?;
    let modes = opponents.iter().any(|&(_, can_be_crossed)| can_be_crossed).then_some(Mode::SquadCrossing);
    let opponent =
        |(body, can_be_crossed): (_, bool)| Opponent::new(body).squad(can_be_crossed.then_some(Opponent::YOUR_SQUAD));
    let builder = puzzle.inner.to_builder().opponents(opponents.into_iter().map(opponent)).modes(modes);
    Ok(Puzzle { inner: Arc::new(builder.build().map_err(invalid)?), ..puzzle })
}

#[pyfunction(name = "_puzzle_v3")]
pub(crate) fn puzzle_v3(
    json: &str,
    id: Option<String>,
    is_request: bool,
    battlesnake: bool,
    turn: Option<StoredTurn>,
) -> PyResult<Puzzle> {
    let puzzle = snakepath::format::parse(json).map_err(invalid)?;
    let inner = Arc::new(puzzle.to_builder().battlesnake(battlesnake).build().map_err(invalid)?);
    let restored = |stored: StoredTurn| {
        let mut turn = Turn::default();
        (turn.number, turn.snake, turn.warnings, turn.timeout, turn.cautious) = stored;
        Arc::new(turn)
    };
    Ok(Puzzle { inner, id, is_request, turn: turn.map(restored) })
}
