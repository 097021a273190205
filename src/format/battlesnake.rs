//! The `battlesnake` format: a move request of API v1, unedited.
//!
//! Real requests omit fields, send `null` for lists and numbers as strings, and carry much else.

use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::json;

use super::error::ParseError;
use super::json_error::{self, error_at};
use super::options::MAP_NEEDS_JSON;
use super::values::{Id, List, Whole, items};
use super::{Board, Format, ReadOptions, Unsupported, refuse};
use crate::{Cell, Direction, Map, Puzzle, PuzzleError, Tail};

const USUAL_DAMAGE: i64 = 14;
/// This much damage kills a snake at full health.
const DEADLY: i64 = 99;

type Number = Whole<true>;

#[derive(Deserialize)]
#[serde(expecting = "a move request")]
struct Request {
    game: Option<Game>,
    board: Arena,
    you: Snake,
}

#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct Game {
    ruleset: Option<Ruleset>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
struct Ruleset {
    name: Option<String>,
    settings: Option<Settings>,
    damage_per_turn: Option<Number>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
struct Settings {
    hazard_damage_per_turn: Option<Number>,
}

#[derive(Deserialize)]
#[serde(expecting = "a board")]
struct Arena {
    height: Number,
    width: Number,
    food: Option<List<Point>>,
    hazards: Option<List<Point>>,
    snakes: Option<List<Snake>>,
}

#[derive(Deserialize)]
#[serde(expecting = "a snake")]
struct Snake {
    id: Option<Id>,
    health: Option<Number>,
    body: Option<List<Point>>,
}

#[derive(Deserialize)]
#[serde(expecting = "a point, {\"x\": 0, \"y\": 0}")]
struct Point {
    x: Number,
    y: Number,
}

/// Whether JSON that is not a valid native board is meant as a Battlesnake request.
pub(super) fn is_request(text: &str) -> bool {
    let has_key =
        |key: &str| text.match_indices(key).any(|(at, _)| text[at + key.len()..].trim_start().starts_with(':'));
    ["\"game\"", "\"you\"", "\"board\"", "\"snakes\""].into_iter().any(has_key)
}

/// `y` counts up from the bottom row.
fn cells(points: Option<&List<Point>>, rows: usize) -> Vec<Cell> {
    let index = |value: Number| usize::try_from(value.0).unwrap_or(usize::MAX);
    let cell = |point: &Point| ((rows - 1).checked_sub(index(point.y)).unwrap_or(usize::MAX), index(point.x));
    items(points).map(cell).collect()
}

pub(super) fn read(text: &str, options: &ReadOptions) -> Result<Board, ParseError> {
    let Request { game, board, you } = serde_json::from_str(text).map_err(|error| explain(text, &error))?;
    let ruleset = game.and_then(|game| game.ruleset).unwrap_or_default();
    let name = ruleset.name.unwrap_or_default().to_lowercase();
    if name.contains("constrictor") {
        return Err(error_at(
            text,
            "game/ruleset/name",
            "a constrictor game has no food, so there is no route to find",
        ));
    } else if options.map.is_some() {
        return Err(ParseError::new(0, MAP_NEEDS_JSON));
    }
    let wrap = options.wrap.unwrap_or(name.contains("wrapped"));
    let [rows, columns] = [board.height, board.width].map(|side| usize::try_from(side.0).unwrap_or(0));
    let open = Map::empty(rows, columns).map_err(|error| error_at(text, "board/height", error))?;
    let (body, food) = (cells(you.body.as_ref(), rows), cells(board.food.as_ref(), rows));

    let mut opens = Vec::new();
    for (position, other) in items(board.snakes.as_ref()).enumerate() {
        let segments = cells(other.body.as_ref(), rows);
        let is_you = you.id.is_some() && other.id == you.id || segments == body;
        if is_you {
            continue;
        }
        Puzzle::builder(open.clone()).snake(segments.iter().copied()).wrap(wrap).check_snake().map_err(|error| {
            let path = format!("board/snakes/{position}/body/{}", error.segment().unwrap_or(0));
            error_at(text, &path, format!("snake {} is impossible: {error}", position + 1))
        })?;
        opens.extend(segments.iter().copied().zip((1..=segments.len() as u32).rev()));
        if options.cautious && segments.len() >= body.len() {
            opens
                .extend(Direction::ALL.into_iter().filter_map(|step| Some((open.beside(segments[0], step, wrap)?, 2))));
        }
    }

    let per_turn = ruleset.settings.and_then(|settings| settings.hazard_damage_per_turn).or(ruleset.damage_per_turn);
    let hazards = cells(board.hazards.as_ref(), rows);
    let (map, damage) =
        lay_hazards(open, &hazards, per_turn.map_or(USUAL_DAMAGE, |amount| amount.0), body.iter().chain(&food));
    let health = you.health.map(|health| u32::try_from(health.0.max(0)).unwrap_or(u32::MAX));
    let builder = Puzzle::builder(map).snake(body).apples(food).opens(opens).damage(damage).health(health).wrap(wrap);
    let puzzle = options.build(builder).map_err(|error| match error {
        PuzzleError::AppleOffBoard { apple } | PuzzleError::AppleUnderHead { apple } => {
            error_at(text, &format!("board/food/{apple}"), error)
        }
        PuzzleError::NoHealth => error_at(text, "you/health", error),
        PuzzleError::OpensTooLate { .. } => error_at(text, "board/snakes", error),
        _ => {
            let path = format!("you/body/{}", error.segment().unwrap_or(0));
            error_at(text, &path, format!("your snake is impossible: {error}"))
        }
    })?;
    Ok(Board { puzzle, format: Format::Battlesnake, id: None })
}

/// Adds up the hazards on the board. Deadly ones become walls, except where something `stands`.
fn lay_hazards<'a>(
    open: Map,
    hazards: &[Cell],
    per_turn: i64,
    stands: impl Iterator<Item = &'a Cell>,
) -> (Map, Vec<(Cell, i32)>) {
    let mut totals = FxHashMap::<Cell, i64>::default();
    for &cell in hazards.iter().filter(|&&cell| open.contains(cell)) {
        let total = totals.entry(cell).or_default();
        *total = total.saturating_add(per_turn).clamp(i32::MIN.into(), i32::MAX.into());
    }
    let mut walls: FxHashMap<Cell, i64> = totals.extract_if(|_, total| *total >= DEADLY).collect();
    totals.extend(stands.filter_map(|cell| walls.remove_entry(cell)));
    let walled =
        (!walls.is_empty()).then(|| Map::from_fn(open.rows(), open.columns(), |cell| !walls.contains_key(&cell)).ok());
    (walled.flatten().unwrap_or(open), totals.into_iter().map(|(cell, total)| (cell, total as i32)).collect())
}

fn explain(text: &str, error: &serde_json::Error) -> ParseError {
    let has_field = |name| json_error::value_at(text, name) != text;
    if has_field("snakes") && !has_field("board") {
        let error = ParseError::new(0, "this is a request of an older Battlesnake API");
        return error.help("only API v1 is read, which has `game`, `board` and `you`");
    }
    json_error::explain(text, error)
}

/// Writes a game with one snake. Walls become deadly hazards.
pub(super) fn write(puzzle: &Puzzle) -> Result<String, Unsupported> {
    refuse(&[
        (puzzle.tail == Tail::Block, "the tail rule `block`"),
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
