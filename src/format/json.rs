//! The `json` format, which holds every rule.

use serde::Deserialize;

use super::error::ParseError;
use super::json_error::{self, error_at, value_at};
use super::values::{Count, Id, List, Name, Pair, Text, Triple, Whole, items};
use super::words::cells;
use super::{Advice, Board, Format, ReadOptions, Turn, battlesnake};
use crate::advise::{Mode, Opponent};
use crate::{Direction, Goal, Map, Puzzle, PuzzleError, Tail};
use snakepath_core::puzzle::Target;

/// Declares the fields of a board, and lists their names for the error about an unknown one.
macro_rules! fields {
    ($($(#[$attribute:meta])? $name:ident: $kind:ty,)*) => {
        const FIELDS: &[&str] = &[$(stringify!($name)),*];

        #[derive(Deserialize)]
        #[serde(deny_unknown_fields, expecting = "a board")]
        struct Fields<'a> { $($(#[$attribute])? $name: $kind,)* }
    };
}

fields! {
    id: Option<Id>,
    #[serde(borrow)]
    grid: Option<List<Text<'a>>>,
    snake: List<Pair>,
    apples: Option<List<Pair>>,
    goal: Option<Name<Goal>>,
    targets: Option<List<Pair>>,
    just_appeared: Option<bool>,
    tail: Option<Name<Tail>>,
    growth: Option<Count>,
    no_reverse: Option<bool>,
    last_move: Option<Name<Direction>>,
    wrap: Option<bool>,
    opens: Option<List<Triple>>,
    health: Option<Whole>,
    full_health: Option<Whole>,
    damage: Option<List<Triple>>,
    fade: Option<Whole>,
    safe: Option<bool>,
    battlesnake: Option<bool>,
    opponents: Option<List<OpponentFields>>,
    modes: Option<List<Name<Mode>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an opponent, {\"body\": [[row, column], ...], \"health\": 100}")]
struct OpponentFields {
    body: List<Pair>,
    health: Option<Count>,
    squad: Option<Count>,
    vacated: Option<Count>,
}

impl OpponentFields {
    fn to_opponent(&self) -> Opponent {
        let [health, squad, vacated] = [self.health, self.squad, self.vacated].map(|count| count.map(|count| count.0));
        Opponent::new(self.body.0.iter().map(Pair::cell))
            .health(health)
            .squad(squad)
            .vacated(vacated.unwrap_or(0) as usize)
    }
}

/// Reads one object: a native board, or a Battlesnake request.
pub(super) fn read(text: &str, options: &ReadOptions) -> Result<Board, ParseError> {
    options.finish(read_object(text, options)?, 0)
}

fn read_object(text: &str, options: &ReadOptions) -> Result<Board, ParseError> {
    if options.format == Some(Format::Battlesnake) {
        return battlesnake::read(text, options);
    }
    match serde_json::from_str::<Fields>(text) {
        Ok(mut fields) => match (fields.id.take().map(|id| id.0), build(text, fields, options)) {
            (id, Ok(puzzle)) => {
                let turn =
                    (!puzzle.opponents().is_empty()).then(|| Turn { cautious: options.cautious, ..Turn::default() });
                Ok(Board { puzzle, format: Format::Json, id, turn: turn.map(Box::new) })
            }
            (id, Err(error)) => Err(error.of_board(id)),
        },
        Err(_) if options.format.is_none() && battlesnake::is_request(text) => battlesnake::read(text, options),
        Err(error) => {
            let id = serde_json::from_str(value_at(text, "id")).ok().map(|Id(id)| id);
            let mistaken = battlesnake::mistaken_for_request(text).filter(|_| options.format.is_none());
            Err(mistaken.unwrap_or_else(|| json_error::explain(text, &error, FIELDS)).of_board(id))
        }
    }
}

fn build(text: &str, fields: Fields, options: &ReadOptions) -> Result<Puzzle, ParseError> {
    if fields.apples.is_none() && fields.targets.is_none() && options.needs_apples() {
        return Err(ParseError::new(text.trim_end().len() - 1, "missing field `apples`"));
    }
    let map = match (fields.grid, &options.map) {
        (Some(grid), None) => read_grid(&grid.0).map_err(|error| explain(text, &error))?,
        (None, Some(map)) => map.clone(),
        (Some(_), Some(_)) => {
            return Err(error_at(text, "grid", "this board has a `grid`, but a map is given for all boards"));
        }
        (None, None) => return Err(ParseError::new(0, "missing field `grid`").advise(Advice::GiveMap)),
    };
    let opens = items(fields.opens.as_ref()).map(Triple::entry);
    if let Some(entry) = opens.clone().position(|(_, release)| release < 0) {
        return Err(error_at(text, &format!("opens/{entry}"), "a release time cannot be negative"));
    }
    if fields.fade.is_some_and(|fade| fade.0 < 0) {
        return Err(error_at(text, "fade", "damage cannot fade by a negative amount"));
    }
    let health = |name, given: Option<Whole>| {
        let health = given.map(|health| u32::try_from(health.0.max(0))).transpose();
        health.map_err(|_| error_at(text, name, "this number is too large"))
    };
    let builder = Puzzle::builder(map)
        .snake(fields.snake.0.iter().map(Pair::cell))
        .apples(items(fields.apples.as_ref()).map(Pair::cell))
        .opens(opens.map(|(cell, release)| (cell, release.unsigned_abs())))
        .damage(items(fields.damage.as_ref()).map(Triple::entry))
        .health(health("health", fields.health)?)
        .full_health(health("full_health", fields.full_health)?)
        .fade(health("fade", fields.fade)?.unwrap_or(0))
        .tail(fields.tail.map(|name| name.0).unwrap_or_default())
        .growth(fields.growth.map_or(1, |count| count.0))
        .no_reverse(fields.no_reverse == Some(true))
        .last_move(fields.last_move.map(|name| name.0))
        .wrap(fields.wrap == Some(true))
        .safe(fields.safe == Some(true))
        .battlesnake(fields.battlesnake == Some(true))
        .opponents(items(fields.opponents.as_ref()).map(OpponentFields::to_opponent))
        .modes(items(fields.modes.as_ref()).map(|name| name.0))
        .just_appeared(fields.just_appeared == Some(true));
    let targets: Option<Vec<_>> =
        fields.targets.map(|list| list.0.iter().map(|pair| Target::Cell(pair.cell())).collect());
    let aimed = builder.aim(fields.goal.map(|name| name.0), targets.as_deref());
    aimed.and_then(|builder| options.build(builder)).map_err(|error| explain(text, &error))
}

/// Rows may be typed as loosely as those of a drawn board.
fn read_grid(rows: &[Text]) -> Result<Map, PuzzleError> {
    Map::from_rows(rows).or_else(|error| match error {
        PuzzleError::TooLarge { .. } => Err(error),
        _ => Map::from_rows(&rows.iter().map(|row| cells(&row.0).collect()).collect::<Vec<String>>()),
    })
}

fn explain(text: &str, error: &PuzzleError) -> ParseError {
    use PuzzleError as E;
    let path = match *error {
        E::NoCells | E::TooLarge { .. } => "grid".into(),
        E::UnevenRow { row, .. } | E::UnknownCell { cell: (row, _), .. } => format!("grid/{row}"),
        _ if error.apple().is_some() => format!("apples/{}", error.apple().unwrap_or(0)),
        E::TargetOffBoard { target } | E::TargetOnWall { target } => format!("targets/{target}"),
        E::NoTargets | E::TargetsForOtherGoal { .. } => "goal".into(),
        E::OpensOffBoard { entry } | E::OpensTooLate { entry } => format!("opens/{entry}"),
        E::DamageOffBoard { entry } => format!("damage/{entry}"),
        E::NoHealth => "health".into(),
        E::GrowthTooLarge => "growth".into(),
        E::ClearedApples => "modes".into(),
        E::Opponent { opponent, ref cause } => cause
            .segment()
            .map_or(format!("opponents/{opponent}"), |segment| format!("opponents/{opponent}/body/{segment}")),
        _ => error.segment().map_or("snake".into(), |segment| format!("snake/{segment}")),
    };
    let placed = error_at(text, &path, error);
    match error {
        E::UnknownCell { .. } => {
            placed.help("in JSON the grid holds only walls; the snake and the apples have fields of their own")
        }
        E::SegmentOffBoard { .. }
        | E::AppleOffBoard { .. }
        | E::TargetOffBoard { .. }
        | E::OpensOffBoard { .. }
        | E::DamageOffBoard { .. } => placed.help("a cell is [row, column], both from 0 at the top left"),
        _ => placed,
    }
}
