//! The options that every function takes.

use std::num::NonZeroU32;
use std::time::Duration;

use snakepath::format::{Board, ReadOptions};
use snakepath::request::{self, Overrides};
use snakepath::{Limits, Map, Puzzle};
use wasm_bindgen::prelude::*;

use crate::errors::{Thrown, invalid, unreadable};
use crate::values::Value;

/// Options that have been read and checked, to be used for many calls.
#[wasm_bindgen]
#[derive(Default)]
pub struct Options {
    reading: ReadOptions,
    /// Whether a board in the native format means just what its fields say.
    reads_plainly: bool,
    /// Whether they change no rule, and add no field to a result.
    only_limits: bool,
    overrides: Overrides,
    pub(crate) limits: Limits,
    pub(crate) solving: request::Options,
}

#[wasm_bindgen]
impl Options {
    #[wasm_bindgen(constructor)]
    pub fn new(json: &str) -> Thrown<Self> {
        let fields = Value { name: "options", json }.fields()?;
        let reads_plainly = fields.iter().all(|field| !["format", "map"].contains(&field.name));
        let only_limits = fields.iter().all(|field| ["timeLimitMs", "nodeLimit", "memoryLimit"].contains(&field.name));
        fields.into_iter().try_fold(Self { reads_plainly, only_limits, ..Self::default() }, Self::with)
    }
}

impl Options {
    fn with(mut self, value: Value) -> Thrown<Self> {
        match value.name {
            "format" => self.reading = self.reading.format(Some(value.named()?)),
            "map" => {
                let text: String = value.parse("the text of a Moving AI map")?;
                self.reading = self.reading.map(Map::parse_moving_ai(&text).map_err(unreadable)?);
            }
            "snake" => self.reading = self.reading.snake(value.parse::<String>("a snake's id or name")?),
            "apples" => self.overrides.apples = Some(value.cells()?),
            "goal" => self.overrides.goal = Some(value.named()?),
            "targets" => self.overrides.targets = Some(value.targets()?),
            "tail" => self.overrides.tail = Some(value.named()?),
            "wrap" => self.overrides.wrap = Some(value.flag()?),
            "safe" => self.overrides.safe = Some(value.flag()?),
            "health" => self.overrides.health = Some(value.whole()?),
            "opens" => self.overrides.opens = Some(value.entries()?),
            "damage" => self.overrides.damage = Some(value.entries()?),
            "timeLimitMs" => self.limits = self.limits.time(milliseconds(value)?),
            "nodeLimit" => self.limits = self.limits.nodes(value.whole::<u64>()?),
            "memoryLimit" => self.limits = self.limits.memory(value.whole::<u64>()?.try_into().unwrap_or(usize::MAX)),
            "engine" => self.solving = self.solving.engine(Some(value.named()?)),
            "opponents" => self.solving = self.solving.opponents(Some(value.named()?)),
            "horizon" => self.solving = self.solving.horizon(value.parse::<NonZeroU32>("moves, from 1")?.get()),
            "distances" => self.solving = self.solving.distances(value.flag()?),
            "traces" => self.solving = self.solving.traces(value.flag()?),
            "stats" => self.solving = self.solving.stats(value.flag()?),
            _ => return Err(value.unknown()),
        }
        Ok(self)
    }

    pub(crate) fn reads_plainly(&self) -> bool {
        self.reads_plainly
    }

    pub(crate) fn only_limits(&self) -> bool {
        self.only_limits
    }

    pub(crate) fn reading(&self, apples_optional: bool) -> ReadOptions {
        self.overrides.while_reading(self.reading.clone().apples_optional(apples_optional))
    }

    /// The one board in the text.
    pub(crate) fn board(&self, text: &str, apples_optional: bool) -> Thrown<Board> {
        self.overridden(self.reading(apples_optional).parse_text(text).map_err(unreadable)?)
    }

    pub(crate) fn overridden(&self, board: Board) -> Thrown<Board> {
        Ok(match self.override_rules(board.puzzle())? {
            Some(puzzle) => board.with_puzzle(puzzle),
            None => board,
        })
    }

    pub(crate) fn override_rules(&self, puzzle: &Puzzle) -> Thrown<Option<Puzzle>> {
        self.overrides.apply(puzzle).map_err(invalid)
    }
}

/// A time too long to hold is the longest.
fn milliseconds(value: Value) -> Thrown<Duration> {
    let milliseconds: f64 = value.parse("a number of milliseconds")?;
    if milliseconds < 0.0 {
        return Err(invalid(format_args!("{}: it cannot be negative", value.name)));
    }
    Ok(Duration::try_from_secs_f64(milliseconds / 1000.0).unwrap_or(Duration::MAX))
}
