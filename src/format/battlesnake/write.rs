//! A puzzle as a move request.

use serde_json::json;

use crate::format::{Unsupported, refuse};
use crate::{Cell, Goal, Puzzle, Tail};

/// Writes a game with one snake. Walls become deadly hazards.
pub(in crate::format) fn write(puzzle: &Puzzle) -> Result<String, Unsupported> {
    refuse(&[
        (puzzle.tail == Tail::Block, "the tail rule `block`"),
        (puzzle.goal != Goal::Nearest, "a goal other than `nearest`"),
        (puzzle.safe, "the rule `safe`"),
        (!puzzle.opens.is_empty(), "timed cells that are no snake"),
        (!puzzle.damage.is_empty(), "damage cell by cell"),
    ])?;
    let map = &puzzle.map;
    let point = |(row, column): Cell| json!({"x": column, "y": map.rows() - 1 - row});
    let points = |cells: &mut dyn Iterator<Item = Cell>| cells.map(point).collect::<Vec<_>>();
    let body = points(&mut puzzle.snake());
    let you = json!({"id": "you", "name": "you", "health": puzzle.health, "head": body[0], "length": body.len(), "body": body});
    let (food, hazards) = (points(&mut puzzle.apples()), points(&mut map.cells().filter(|&cell| !map.is_free(cell))));
    let ruleset =
        json!({"name": if puzzle.wrap { "wrapped" } else { "standard" }, "settings": {"hazardDamagePerTurn": 100}});
    let board =
        json!({"height": map.rows(), "width": map.columns(), "food": food, "hazards": hazards, "snakes": [you]});
    Ok(format!(
        "{}\n",
        json!({"game": {"id": "game", "ruleset": ruleset, "timeout": 500}, "turn": 0, "board": board, "you": you})
    ))
}
