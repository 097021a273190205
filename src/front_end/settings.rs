//! The one table of options, from which the command, Python and JavaScript all take theirs.
//!
//! A front end turns each of its own values into JSON, and [`Setting::set`] does the rest.

use std::time::Duration;

use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use super::{Named, Target};
use crate::advise::{MAX_HORIZON, Model};
use crate::format::{Format, ReadOptions};
use crate::request::Options;
use crate::{Cell, Direction, Engine, Goal, MAX_GROWTH, Tail};

/// All that a front end's user has chosen.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// How to read boards, and the rules that replace theirs.
    pub reading: ReadOptions,
    /// How to answer them.
    pub solving: Options,
}

impl Settings {
    /// Whether the [question](Scope::QUESTIONS) with this name can be asked of a board that has no apple.
    #[must_use]
    pub fn needs_no_apple(question: &str) -> bool {
        ["moves", "escape", "distances", "play"].contains(&question)
    }
}

/// Which calls an option is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// All that read a board.
    Board,
    /// All that search.
    Limits,
    /// All that answer a request with a report.
    Report,
    /// Only `moves`.
    Moves,
    /// Only `explain`.
    Explain,
}

impl Scope {
    /// The questions that every front end answers, each with the options that it takes. Each is a method of
    /// [`Session`](crate::request::Session).
    pub const QUESTIONS: [(&str, &[Self]); 9] = [
        ("solve", &[Self::Board, Self::Limits, Self::Report]),
        ("first_moves", &[Self::Board, Self::Limits, Self::Report]),
        ("moves", &[Self::Board, Self::Limits, Self::Report, Self::Moves]),
        ("explain", &[Self::Board, Self::Limits, Self::Report, Self::Explain]),
        ("certify", &[Self::Board, Self::Limits, Self::Report]),
        ("verify", &[Self::Board, Self::Limits, Self::Report]),
        ("check", &[Self::Board, Self::Limits]),
        ("escape", &[Self::Board, Self::Limits]),
        ("distances", &[Self::Board, Self::Limits]),
    ];

    /// The scopes of the question with this name, or none.
    #[must_use]
    pub fn of(question: &str) -> &'static [Self] {
        Self::QUESTIONS.iter().find(|&&(name, _)| name == question).map_or(&[], |&(_, scopes)| scopes)
    }
}

/// The kind of value that an option takes.
#[derive(Clone, Copy, Debug)]
pub enum Form {
    /// `true` or `false`.
    Flag,
    /// A whole number.
    Number,
    /// A whole number of bytes.
    Bytes,
    /// A number of seconds, which may be `inf` or `Infinity`.
    Seconds,
    /// A string.
    Text,
    /// One of the strings that the function lists.
    Name(fn() -> Vec<&'static str>),
    /// A list of `[row, column]`.
    Cells,
    /// A list of `[row, column]`, of a request's `{"x", "y"}` and of `"tail"`, or one of the last two alone.
    Targets,
    /// A list of `[row, column, number]`.
    Entries,
    /// A map. Each front end holds one in its own way, and passes it to [`ReadOptions::map`].
    Map,
}

/// One option.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    /// In `snake_case`. The command has it in `kebab-case`, and JavaScript in `camelCase`.
    pub name: &'static str,
    /// The calls that take it.
    pub scope: Scope,
    /// Its kind of value.
    pub form: Form,
    /// What it does, in a line.
    pub help: &'static str,
    set: fn(&mut Settings, &str) -> Result<(), String>,
}

/// A row is `Scope name: Form => the field that it sets = the function that reads its JSON; "help"`.
macro_rules! table {
    ($($scope:ident $name:ident: $form:expr => $($field:ident).+ = $read:expr; $help:literal)*) => {
        &[$(Self {
            name: stringify!($name),
            scope: Scope::$scope,
            form: $form,
            help: $help,
            set: |settings, json| $read(json).map(|value| settings.$($field).+ = value.into()),
        }),*]
    };
}

impl Setting {
    /// Every option.
    pub const ALL: &[Self] = table! {
        Board format: Form::Name(names::<Format>) => reading.format = named::<Format>;
            "The boards' format [default: detected]"
        Board map: Form::Map => reading.map = |_| Err::<crate::Map, _>("it must be a Moving AI map".into());
            "A Moving AI map for all boards, which then have no `grid`"
        Board goal: Form::Name(names::<Goal>) => reading.goal = named::<Goal>;
            "Where a route ends [default: nearest]"
        Board targets: Form::Targets => reading.targets = targets;
            "End on the first of these cells, counted from 0 or given as a request's {\"x\":0,\"y\":0}; `tail` is where the tail is now"
        Board apples: Form::Cells => reading.apples = cells;
            "The apples, in place of the board's"
        Board tail: Form::Name(names::<Tail>) => reading.tail = named::<Tail>;
            "Whether the head may enter the cell that the tail is leaving"
        Board growth: Form::Number => reading.growth = |json| between(json, 0, MAX_GROWTH);
            "The segments that each apple adds [default: 1]"
        Board no_reverse: Form::Flag => reading.no_reverse = flag;
            "Never turn back, even with one or two segments"
        Board last_move: Form::Name(names::<Direction>) => reading.last_move = named::<Direction>;
            "The move that brought the head here, for a snake on one cell that may not turn back"
        Board wrap: Form::Flag => reading.wrap = flag;
            "Join opposite edges"
        Board safe: Form::Flag => reading.safe = flag;
            "Count only routes after which the grown snake can move for ever"
        Board health: Form::Number => reading.health = whole::<u32>;
            "The snake's health, of which each move that does not eat costs 1"
        Board opens: Form::Entries => reading.opens = entries::<u32>;
            "Cells that are closed for now, each with the first move that may end on it"
        Board damage: Form::Entries => reading.damage = entries::<i32>;
            "Cells that cost more health, each with how much; a negative amount heals"
        Board cautious: Form::Flag => reading.cautious = flag;
            "Battlesnake: keep off the cells that an equal or longer snake's head can enter now"
        Board snake: Form::Text => reading.snake = |json| parse::<String>(json, "a snake's id or name");
            "Battlesnake: move the snake with this id or name, in place of `you`"
        Limits engine: Form::Name(names::<Engine>) => solving.engine = named::<Engine>;
            "All are exact; bfs and dfs are plain references for short snakes [default: auto]"
        Limits time_limit: Form::Seconds => solving.limits.time = seconds;
            "The time for each board [default: none]"
        Limits node_limit: Form::Number => solving.limits.nodes = whole::<u64>;
            "The work for each board, in nodes of about 10 µs; the same on every run [default: none, but 128 for a move]"
        Limits memory_limit: Form::Bytes => solving.limits.memory = bytes;
            "The memory for all boards together [default: 2GiB]"
        Report opponents: Form::Name(names::<Model>) => solving.opponents = named::<Model>;
            "Battlesnake: what other snakes are taken to do [default: still for a route, territory for a move]"
        Report stats: Form::Flag => solving.stats = flag;
            "Add the nodes and the seconds that each board took"
        Moves horizon: Form::Number => solving.horizon = |json| between(json, 1, MAX_HORIZON);
            "Follow a snake with limited health for this many moves [default: 100]"
        Moves distances: Form::Flag => solving.distances = flag;
            "Add a map of the fewest moves that could bring the head to each cell"
        Explain traces: Form::Flag => solving.traces = flag;
            "Add the cells that each shortcut's search visits"
    };

    /// The options in these scopes.
    pub fn within(scopes: &[Scope]) -> impl Iterator<Item = &'static Self> {
        Self::ALL.iter().filter(|setting| scopes.contains(&setting.scope))
    }

    /// Gives the option a value.
    ///
    /// # Errors
    /// What the value should have been. The front end adds the option's name, as it spells that.
    pub fn set(&self, settings: &mut Settings, json: &str) -> Result<(), String> {
        (self.set)(settings, json)
    }
}

fn names<T: Named>() -> Vec<&'static str> {
    T::choices().map(|(_, name)| name).collect()
}

fn parse<T: DeserializeOwned>(json: &str, what: &str) -> Result<T, String> {
    serde_json::from_str(json).map_err(|_| format!("it must be {what}"))
}

fn named<T: Named>(json: &str) -> Result<T, String> {
    T::from_name(&parse::<String>(json, "a name")?).map_err(|error| error.to_string())
}

fn flag(json: &str) -> Result<bool, String> {
    parse(json, "true or false")
}

fn whole<T: TryFrom<u64>>(json: &str) -> Result<T, String> {
    let number: u64 = parse(json, "a whole number, from 0")?;
    number.try_into().map_err(|_| format!("{number} is too large"))
}

/// More memory than there are addresses is all of it.
fn bytes(json: &str) -> Result<usize, String> {
    Ok(whole::<u64>(json)?.try_into().unwrap_or(usize::MAX))
}

pub(crate) fn between(json: &str, least: u32, most: u32) -> Result<u32, String> {
    let number = whole(json).ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("it must be a whole number, from {least} to {most}"))
}

/// A time too long to hold is the longest.
fn seconds(json: &str) -> Result<Duration, String> {
    let seconds = if ["inf", "Infinity"].contains(&json) { f64::INFINITY } else { parse(json, "a number")? };
    if seconds < 0.0 {
        return Err("it cannot be negative".into());
    }
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

fn cells(json: &str) -> Result<Vec<Cell>, String> {
    parse(json, "a list of [row, column], both from 0")
}

fn entries<T: TryFrom<i64>>(json: &str) -> Result<Vec<(Cell, T)>, String> {
    let entry = |(row, column, number): (usize, usize, i64)| {
        Ok(((row, column), number.try_into().map_err(|_| format!("{number} is out of range"))?))
    };
    parse::<Vec<_>>(json, "a list of [row, column, whole number]")?.into_iter().map(entry).collect()
}

fn targets(json: &str) -> Result<Vec<Target>, String> {
    const WHAT: &str = "a list of [row, column], both from 0, of {\"x\": 0, \"y\": 0}, or of \"tail\"";
    const WORDS: &str = "a target is ROW,COLUMN, both from 0 at the top left, or {\"x\":0,\"y\":0}, or `tail`";
    #[derive(serde::Deserialize)]
    struct Point {
        x: usize,
        y: usize,
    }
    let point = |json: &str| {
        let Point { x, y } = serde_json::from_str(json).ok().filter(|_| json.trim_start().starts_with('{'))?;
        Some(Target::Point { x, y })
    };
    let target = |json: &str| match serde_json::from_str::<String>(json) {
        Ok(word) => Target::parse(&word).or_else(|| point(&word)).ok_or_else(|| WORDS.into()),
        Err(_) => point(json).map_or_else(|| parse(json, WHAT).map(Target::Cell), Ok),
    };
    if json.starts_with(['"', '{']) {
        return Ok(vec![target(json)?]);
    }
    parse::<Vec<Box<RawValue>>>(json, WHAT)?.iter().map(|item| target(item.get())).collect()
}
