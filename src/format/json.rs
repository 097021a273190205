//! The `json` format, which holds every rule.

use serde::{Deserialize, Serialize};

use super::error::ParseError;
use super::json_text::{self, Step};
use super::values::{Id, List, Numbers, Text, Whole};
use super::words::cells;
use super::{Advice, Board, Format, ReadOptions, battlesnake};
use crate::{Cell, Map, Puzzle, PuzzleError, Tail};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a board")]
struct Fields<'a> {
    id: Option<Id>,
    #[serde(borrow)]
    grid: Option<List<Text<'a>>>,
    snake: List<Numbers<2>>,
    apples: List<Numbers<2>>,
    tail: Option<TailName>,
    wrap: Option<bool>,
    opens: Option<List<Numbers<3>>>,
    health: Option<Whole>,
    damage: Option<List<Numbers<3>>>,
    safe: Option<bool>,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum TailName {
    Follow,
    Block,
}

/// Reads one object: a native board, or a Battlesnake request.
pub(super) fn read(text: &str, options: &ReadOptions) -> Result<Board, ParseError> {
    if options.format == Some(Format::Battlesnake) {
        return battlesnake::read(text, options);
    }
    match serde_json::from_str::<Fields>(text) {
        Ok(mut fields) => match (fields.id.take().map(|id| id.0), build(text, fields, options)) {
            (id, Ok(puzzle)) => Ok(Board { puzzle, format: Format::Json, id }),
            (id, Err(flaw)) => Err(flaw.of_board(id)),
        },
        Err(_) if options.format.is_none() && json_text::is_request(text) => battlesnake::read(text, options),
        Err(error) => Err(json_text::explain(text, &error).of_board(id_of(text))),
    }
}

fn id_of(text: &str) -> Option<String> {
    #[derive(Deserialize)]
    struct Named {
        id: Id,
    }
    serde_json::from_str::<Named>(text).ok().map(|named| named.id.0)
}

fn build(text: &str, fields: Fields, options: &ReadOptions) -> Result<Puzzle, ParseError> {
    let error_at = |path: &[Step], message: &str| ParseError::new(json_text::offset_of(text, path), message);
    let map = match (fields.grid, &options.map) {
        (Some(grid), None) => read_grid(&grid.0).map_err(|error| explain(text, &error))?,
        (None, Some(map)) => map.clone(),
        (Some(_), Some(_)) => {
            return Err(error_at(&[Step::Field("grid")], "this board has a `grid`, but a map is given for all boards"));
        }
        (None, None) => return Err(error_at(&[], "missing field `grid`").advise(Advice::GiveMap)),
    };
    let (opens, damage) = (fields.opens.unwrap_or_default().0, fields.damage.unwrap_or_default().0);
    if let Some(entry) = opens.iter().position(|entry| entry.amount() < 0) {
        return Err(error_at(&[Step::Field("opens"), Step::Item(entry)], "a release time cannot be negative"));
    }
    let health = fields.health.map(|health| u32::try_from(health.0.max(0))).transpose();
    let builder = Puzzle::builder(map)
        .snake(fields.snake.0.into_iter().map(|numbers| numbers.cell()))
        .apples(fields.apples.0.into_iter().map(|numbers| numbers.cell()))
        .opens(opens.into_iter().map(|entry| (entry.cell(), entry.amount().unsigned_abs())))
        .damage(damage.into_iter().map(|entry| (entry.cell(), entry.amount())))
        .health(health.map_err(|_| error_at(&[Step::Field("health")], "this number is too large"))?)
        .tail(if matches!(fields.tail, Some(TailName::Block)) { Tail::Block } else { Tail::Follow })
        .wrap(fields.wrap == Some(true))
        .safe(fields.safe == Some(true));
    options.build(builder).map_err(|error| explain(text, &error))
}

/// Rows may be typed as loosely as those of a drawn board.
fn read_grid(rows: &[Text]) -> Result<Map, PuzzleError> {
    Map::from_rows(rows).or_else(|error| match error {
        PuzzleError::TooLarge { .. } => Err(error),
        _ => Map::from_rows(&rows.iter().map(|row| cells(&row.0).map(|(_, c)| c).collect()).collect::<Vec<String>>()),
    })
}

fn explain(text: &str, error: &PuzzleError) -> ParseError {
    use PuzzleError as E;
    let (field, item) = match *error {
        E::NoCells | E::TooLarge { .. } => ("grid", None),
        E::UnevenRow { row, .. } | E::UnknownCell { cell: (row, _), .. } => ("grid", Some(row)),
        E::AppleOffBoard { apple } | E::AppleOnWall { apple } | E::AppleUnderHead { apple } => ("apples", Some(apple)),
        E::OpensOffBoard { entry } | E::OpensTooLate { entry } => ("opens", Some(entry)),
        E::DamageOffBoard { entry } => ("damage", Some(entry)),
        E::NoHealth => ("health", None),
        _ => ("snake", error.segment()),
    };
    let path: Vec<Step> = [Step::Field(field)].into_iter().chain(item.map(Step::Item)).collect();
    let flaw = ParseError::new(json_text::offset_of(text, &path), error);
    match error {
        E::UnknownCell { .. } => {
            flaw.help("in JSON the grid holds only walls; the snake and the apples have fields of their own")
        }
        E::SegmentOffBoard { .. } | E::AppleOffBoard { .. } | E::OpensOffBoard { .. } | E::DamageOffBoard { .. } => {
            flaw.help("a cell is [row, column], both from 0 at the top left")
        }
        _ => flaw,
    }
}

#[derive(Serialize)]
struct Written {
    grid: Vec<String>,
    snake: Vec<Cell>,
    apples: Vec<Cell>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tail: Option<TailName>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    wrap: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    opens: Vec<(usize, usize, u32)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    health: Option<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    damage: Vec<(usize, usize, i32)>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    safe: bool,
}

impl Puzzle {
    /// The puzzle in the `json` format, on one line, without the fields that have their defaults.
    #[must_use]
    #[expect(clippy::missing_panics_doc, reason = "strings and integers always serialise")]
    pub fn to_json(&self) -> String {
        let written = Written {
            grid: self.map.to_rows(),
            snake: self.snake().collect(),
            apples: self.apples().collect(),
            tail: (self.tail == Tail::Block).then_some(TailName::Block),
            wrap: self.wrap,
            opens: self.opens().map(|((row, column), release)| (row, column, release)).collect(),
            health: self.health,
            damage: self.damage().map(|((row, column), amount)| (row, column, amount)).collect(),
            safe: self.safe,
        };
        serde_json::to_string(&written).expect("strings and integers serialise")
    }
}
