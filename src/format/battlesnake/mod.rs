//! The `battlesnake` format: a move request of API v1, unedited.

mod lookalikes;
mod schema;
mod snakes;
mod write;

use rustc_hash::FxHashMap;

pub(super) use self::lookalikes::{after_prefix, is_log_note, is_request, mistaken_for_request};
use self::schema::{Game, Request, cells};
use self::snakes::{Setting, You, grown};
pub(super) use self::write::write;
use super::error::ParseError;
use super::json_error::{self, error_at};
use super::options::MAP_NEEDS_JSON;
use super::values::items;
use super::{Board, Format, ReadOptions, Turn};
use crate::advise::Mode;
use crate::{Cell, MAX_RELEASE, Map, Puzzle, PuzzleError};
use snakepath_core::puzzle::DEADLY;

const OLD_API: &str = "this request has no ruleset, timeout or `head`, as in the 2019 API, whose y points down; \
    it is read as API v1, so `up` and `down` may be swapped";
const SNAIL_MODE: &str = "on the snail mode map, the hazards that snakes have yet to leave behind are not foreseen";

type Damage = FxHashMap<Cell, i32>;

pub(super) fn read(text: &str, options: &ReadOptions) -> Result<Board, ParseError> {
    let mistaken = |error| mistaken_for_request(text).unwrap_or(error);
    let Request { game, turn, board, you } =
        serde_json::from_str(text).map_err(|error| mistaken(json_error::explain(text, &error, &[])))?;
    if options.map.is_some() {
        return Err(ParseError::new(0, MAP_NEEDS_JSON));
    }
    let [rows, columns] = [board.height, board.width].map(|side| usize::try_from(side.0).unwrap_or(0));
    let open = Map::empty(rows, columns).map_err(|error| error_at(text, "board/height", error))?;
    let snakes = items(board.snakes.as_ref()).as_slice();
    let you = match (&options.snake, &you) {
        (Some(wanted), _) => You::picked(text, wanted, snakes, rows)?,
        (None, Some(you)) => You::given(you, snakes, rows),
        (None, None) => return Err(ParseError::new(text.trim_end().len() - 1, "missing field `you`")),
    };
    you.check_alive(text, &open)?;
    let game = game.unwrap_or_default();
    let mut warnings = warnings(&game, &you);
    let (timeout, is_snail_mode, ruleset) = (game.timeout(), game.is_snail_mode(), game.ruleset.unwrap_or_default());

    // In constrictor no cell is ever freed. Nor is it by a snake with a segment to spare for every cell.
    let is_constrictor = ruleset.is("constrictor");
    let growth = if is_constrictor { rows * columns } else { 0 };
    if growth.saturating_mul(snakes.len() + 1) > MAX_RELEASE as usize {
        let error = error_at(text, "board/height", "this board is too large for a constrictor game");
        return Err(error.help(format!("its cells, times one more than its snakes, may be at most {MAX_RELEASE}")));
    }
    let wrap = options.wrap.unwrap_or(ruleset.is("wrapped"));
    let [food, hazards] = [&board.food, &board.hazards].map(|points| cells(points.as_ref(), rows));
    let damage = add_hazards(&open, &hazards, ruleset.hazard_damage());
    let modes = [(is_constrictor, Mode::ClearApples), (is_snail_mode, Mode::Trails)].into_iter().filter(|mode| mode.0);
    let has_squads = ruleset.has_squads() && snakes.iter().any(|snake| snake.squad().is_some());
    let modes: Vec<_> = modes.map(|mode| mode.1).chain(ruleset.squad_modes().filter(|_| has_squads)).collect();
    let teammates_may_cross = modes.contains(&Mode::SquadCrossing);
    let setting = Setting { map: &open, wrap, has_squads, teammates_may_cross, growth, food: &food, damage: &damage };
    let (opponents, body) = (you.opponents(text, snakes, setting, &mut warnings)?, grown(you.body.clone(), growth));

    // In snail mode each stack of hazards loses one with each move, so none is a wall.
    let fade = if is_snail_mode { ruleset.hazard_damage().clamp(0, i32::MAX.into()).unsigned_abs() as u32 } else { 0 };
    let (map, damage) =
        if fade > 0 { (open, damage) } else { wall_off_deadly(open, damage, you.body.iter().chain(&food)) };
    let health = you.snake.health.map(|health| u32::try_from(health.0.max(0)).unwrap_or(u32::MAX));
    // A constrictor's health is restored every turn.
    let health = health.filter(|&health| !is_constrictor || health == 0);
    let builder = Puzzle::builder(map).snake(body).apples(food).damage(damage).fade(fade).health(health);
    let builder = builder.opponents(opponents).modes(modes);
    let puzzle =
        options.build(builder.wrap(wrap).battlesnake(true)).map_err(|error| explain(text, &you.path, error))?;

    let number = turn.as_u64().or_else(|| turn.as_str()?.trim().parse().ok());
    let (snake, cautious) = (you.snake.label().map(String::from), options.cautious);
    let turn = Turn { number, snake, warnings, timeout, cautious };
    Ok(Board { puzzle, format: Format::Battlesnake, id: None, turn: Some(Box::new(turn)) })
}

fn warnings(game: &Game, you: &You) -> Vec<String> {
    let looks_old = game.ruleset.is_none() && game.timeout.is_none() && you.snake.head.is_none();

    [looks_old.then_some(OLD_API), game.is_snail_mode().then_some(SNAIL_MODE)]
        .into_iter()
        .flatten()
        .map(String::from)
        .collect()
}

/// The damage of each cell on the board. Past the range of an `i32` it is cut, which no health in a game can tell.
fn add_hazards(map: &Map, hazards: &[Cell], per_turn: i64) -> Damage {
    let (mut totals, per_turn) = (Damage::default(), per_turn.clamp(i32::MIN.into(), i32::MAX.into()) as i32);
    for &cell in hazards.iter().filter(|&&cell| map.contains(cell)) {
        let total = totals.entry(cell).or_default();
        *total = total.saturating_add(per_turn);
    }
    totals
}

/// Makes walls of the deadly cells, except where something `stands`.
fn wall_off_deadly<'a>(open: Map, mut damage: Damage, stands: impl Iterator<Item = &'a Cell>) -> (Map, Damage) {
    let mut walls: Damage = damage.extract_if(|_, total| i64::from(*total) >= DEADLY).collect();
    damage.extend(stands.filter_map(|cell| walls.remove_entry(cell)));
    let walled =
        (!walls.is_empty()).then(|| Map::from_fn(open.rows(), open.columns(), |cell| !walls.contains_key(&cell)).ok());
    (walled.flatten().unwrap_or(open), damage)
}

/// Places a builder's error in the request, in which your snake is at the path `you`.
fn explain(text: &str, you: &str, error: PuzzleError) -> ParseError {
    match error {
        _ if error.apple().is_some() => error_at(text, &format!("board/food/{}", error.apple().unwrap_or(0)), error),
        PuzzleError::NoHealth => error_at(text, &format!("{you}/health"), error),
        PuzzleError::Opponent { .. } => error_at(text, "board/snakes", error),
        _ if error.segment().is_none() && error != PuzzleError::NoSnake => error_at(text, "board", error),
        _ => {
            let path = format!("{you}/body/{}", error.segment().unwrap_or(0));
            error_at(text, &path, format!("your snake is impossible: {error}"))
        }
    }
}
