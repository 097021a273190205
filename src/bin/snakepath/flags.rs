//! The library's table of options, as flags.

use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use bytesize::ByteSize;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches};

use snakepath::front_end::{Form, Scope, Setting, Settings};
use snakepath::request::{Options, Session};

use crate::exit::Failure;

/// What the command takes before it solves anything, in bytes.
const PROGRAM_MEMORY: usize = 5 << 20;

fn settings_of(subcommand: &str) -> impl Iterator<Item = &'static Setting> {
    const FOR_GAMES: [&str; 8] = ["format", "map", "apples", "tail", "growth", "no_reverse", "last_move", "wrap"];
    let settings = Setting::within(match subcommand {
        "show" => &[Scope::Board, Scope::Limits],
        "gen" => &[Scope::Limits],
        "play" => &[Scope::Board],
        question => Scope::of(&question.replace('-', "_")),
    });
    let is_game = subcommand == "play";
    settings.filter(move |setting| !is_game || FOR_GAMES.contains(&setting.name))
}

/// The flags of a subcommand. Each value is kept as JSON.
pub(crate) fn of(subcommand: &str) -> impl Iterator<Item = Arg> {
    settings_of(subcommand).map(|setting| {
        let heading = if setting.scope == Scope::Board { "Boards and rules" } else { "Solving" };
        let flag = Arg::new(setting.name).long(setting.name.replace('_', "-")).help(setting.help).help_heading(heading);
        let flag = flag.value_parser(|text: &str| to_json(setting, text));
        let list = |flag: Arg, item| {
            flag.value_name(item).action(ArgAction::Append).help(format!("{}; repeat it for more", setting.help))
        };
        match setting.form {
            Form::Flag => flag.value_name("BOOL").num_args(0..=1).require_equals(true).default_missing_value("true"),
            Form::Number => flag.value_name("N"),
            Form::Bytes => flag.value_name("SIZE"),
            Form::Seconds => flag.value_name("TIME"),
            Form::Text => flag.value_name("NAME"),
            Form::Name(names) => {
                flag.value_name("NAME").value_parser(PossibleValuesParser::new(names()).map(|name| quoted(&name)))
            }
            Form::Cells => list(flag, "ROW,COLUMN"),
            Form::Targets => list(flag, "ROW,COLUMN|tail").visible_alias("target"),
            Form::Entries => list(flag, "ROW,COLUMN,N"),
            Form::Map => flag.value_name("FILE").value_parser(clap::value_parser!(PathBuf)),
        }
    })
}

fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// The value of a flag, or an item of its list. It is tried at once, so that clap reports a bad one.
fn to_json(setting: &Setting, text: &str) -> Result<String, String> {
    let json = match setting.form {
        Form::Bytes => text.parse::<ByteSize>()?.as_u64().to_string(),
        Form::Seconds => humantime::parse_duration(text).map_err(|error| error.to_string())?.as_secs_f64().to_string(),
        Form::Text | Form::Targets => quoted(text),
        Form::Cells | Form::Entries => format!("[{text}]"),
        _ => text.into(),
    };
    setting.set(&mut Settings::default(), &joined(setting, &[&json])).map(|()| json)
}

fn joined(setting: &Setting, values: &[&str]) -> String {
    let is_list = matches!(setting.form, Form::Cells | Form::Targets | Form::Entries);
    if is_list { format!("[{}]", values.join(",")) } else { values.concat() }
}

/// What there is with no flag.
pub(crate) fn defaults() -> Settings {
    Settings { solving: Options::new().program_memory(PROGRAM_MEMORY), ..Settings::default() }
}

pub(crate) fn read(subcommand: &str, matches: &ArgMatches) -> Result<Settings, Failure> {
    let mut settings = defaults();
    settings.reading = settings.reading.apples_optional(Settings::needs_no_apple(subcommand));
    for setting in settings_of(subcommand).filter(|setting| matches.contains_id(setting.name)) {
        if let Form::Map = setting.form {
            let path: &PathBuf = matches.get_one(setting.name).expect("it was given");
            let file = File::open(path).map_err(|error| Failure::about(path, error))?;
            let map =
                snakepath::format::read_moving_ai(file).map_err(|error| error.in_file(&path.to_string_lossy()))?;
            settings.reading = settings.reading.map(map);
        } else {
            let values: Vec<_> = matches.get_many(setting.name).into_iter().flatten().map(String::as_str).collect();
            setting.set(&mut settings, &joined(setting, &values)).map_err(Failure::Message)?;
        }
    }
    Ok(settings)
}

/// A session for a subcommand's one board, which Ctrl-C stops.
pub(crate) fn session(settings: &Settings, interrupted: &Arc<AtomicBool>) -> Session {
    Session::new(settings.solving.clone().map_limits(|limits| limits.cancel(Arc::clone(interrupted))))
}
