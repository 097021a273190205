//! The fields of a move request that matter.
//!
//! Real requests omit fields, send `null` for lists and numbers as strings, and carry much else. A field
//! that only names or qualifies something is a [`Value`], so that an odd one refuses no request.

use std::time::Duration;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use crate::Cell;
use crate::advise::Mode;
use crate::format::values::{Id, List, Whole, items};

const USUAL_DAMAGE: i64 = 14;

type Number = Whole<true>;

#[derive(Deserialize)]
#[serde(expecting = "a move request")]
pub(super) struct Request {
    pub(super) game: Option<Game>,
    #[serde(default)]
    pub(super) turn: Value,
    pub(super) board: Arena,
    /// It may be missing if the reader picks a snake.
    pub(super) you: Option<Snake>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object")]
pub(super) struct Game {
    pub(super) ruleset: Option<Ruleset>,
    map: Value,
    pub(super) timeout: Option<Value>,
}

impl Game {
    pub(super) fn is_snail_mode(&self) -> bool {
        let is_on_map = self.map.as_str().is_some_and(|map| map.to_lowercase().contains("snail"));
        is_on_map || self.ruleset.as_ref().is_some_and(|ruleset| ruleset.is("snail"))
    }

    /// It is given in milliseconds. Anything but a positive number is none.
    pub(super) fn timeout(&self) -> Option<Duration> {
        let milliseconds = Number::deserialize(self.timeout.as_ref()?).ok()?.0;
        (milliseconds > 0).then(|| Duration::from_millis(milliseconds.unsigned_abs()))
    }
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
pub(super) struct Ruleset {
    name: Option<String>,
    settings: Option<Settings>,
    damage_per_turn: Option<Number>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
struct Settings {
    hazard_damage_per_turn: Option<Number>,
    #[serde(default)]
    squad: Value,
}

impl Ruleset {
    /// Whether its name has this word in it, as `wrapped-constrictor` has two.
    pub(super) fn is(&self, word: &str) -> bool {
        self.name.as_ref().is_some_and(|name| name.to_lowercase().contains(word))
    }

    pub(super) fn hazard_damage(&self) -> i64 {
        let in_settings = self.settings.as_ref().and_then(|settings| settings.hazard_damage_per_turn);
        in_settings.or(self.damage_per_turn).map_or(USUAL_DAMAGE, |amount| amount.0)
    }

    pub(super) fn squad_modes(&self) -> impl Iterator<Item = Mode> {
        let is_on = |name: &str| {
            let value = self.settings.as_ref().map(|settings| &settings.squad[name]);
            value.is_some_and(|value| value == true || value == "true")
        };
        let modes = [
            ("allowBodyCollisions", Mode::SquadCrossing),
            ("sharedElimination", Mode::SquadElimination),
            ("sharedHealth", Mode::SquadHealth),
            ("sharedLength", Mode::SquadLength),
        ];
        modes.into_iter().filter(move |(name, _)| is_on(name)).map(|(_, mode)| mode)
    }

    /// The engine sends the squad settings in games of every kind, and applies them only in one.
    pub(super) fn has_squads(&self) -> bool {
        self.is("squad") || self.name.is_none()
    }
}

#[derive(Deserialize)]
#[serde(expecting = "a board")]
pub(super) struct Arena {
    pub(super) height: Number,
    pub(super) width: Number,
    pub(super) food: Option<List<Point>>,
    pub(super) hazards: Option<List<Point>>,
    pub(super) snakes: Option<List<Snake>>,
}

#[derive(Deserialize)]
#[serde(expecting = "a snake")]
pub(super) struct Snake {
    pub(super) id: Option<Id>,
    #[serde(default)]
    name: Value,
    #[serde(default)]
    squad: Value,
    pub(super) health: Option<Number>,
    pub(super) body: Option<List<Point>>,
    pub(super) head: Option<IgnoredAny>,
}

impl Snake {
    pub(super) fn id(&self) -> Option<&str> {
        self.id.as_ref().map(|id| &*id.0).filter(|id| !id.is_empty())
    }

    pub(super) fn name(&self) -> Option<&str> {
        self.name.as_str().filter(|name| !name.is_empty())
    }

    /// Its name, or else its id.
    pub(super) fn label(&self) -> Option<&str> {
        self.name().or(self.id())
    }

    /// The name of its squad, as JSON.
    pub(super) fn squad(&self) -> Option<String> {
        (!self.squad.is_null() && self.squad != "").then(|| self.squad.to_string())
    }
}

#[derive(Deserialize)]
#[serde(expecting = "a point, {\"x\": 0, \"y\": 0}")]
pub(super) struct Point {
    x: Number,
    y: Number,
}

/// `y` counts up from the bottom row.
pub(super) fn cells(points: Option<&List<Point>>, rows: usize) -> Vec<Cell> {
    let index = |value: Number| usize::try_from(value.0).unwrap_or(usize::MAX);
    let cell = |point: &Point| ((rows - 1).checked_sub(index(point.y)).unwrap_or(usize::MAX), index(point.x));
    items(points).map(cell).collect()
}
