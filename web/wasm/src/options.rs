//! The options that every function takes.

use snakepath::format::{Board, ReadOptions};
use snakepath::front_end::{Form, Scope, Setting, Settings};
use wasm_bindgen::prelude::*;

use crate::errors::{Thrown, invalid, unreadable};
use crate::values::Value;

/// Options that have been read and checked, to be used for many calls.
#[wasm_bindgen]
#[derive(Default)]
pub struct Options {
    pub(crate) settings: Settings,
    /// Whether they change a rule, or add a field to a result.
    pub(crate) has_more_than_limits: bool,
    /// Those that were given, by the library's names.
    pub(crate) names: Vec<&'static str>,
}

#[wasm_bindgen]
impl Options {
    #[wasm_bindgen(constructor)]
    pub fn new(json: &str) -> Thrown<Self> {
        Value { name: "options", json }.fields()?.into_iter().try_fold(Self::default(), Self::with)
    }
}

/// An option's name in JavaScript, where times are in milliseconds.
fn spelt(setting: &Setting) -> String {
    let capitalised = |word: &str| word[..1].to_ascii_uppercase() + &word[1..];
    let name = setting
        .name
        .split_once('_')
        .map_or(setting.name.into(), |(first, second)| first.to_string() + &capitalised(second));
    if let Form::Seconds = setting.form { name + "Ms" } else { name }
}

impl Options {
    fn with(mut self, value: Value) -> Thrown<Self> {
        let setting =
            Setting::ALL.iter().find(|setting| spelt(setting) == value.name).ok_or_else(|| value.unknown())?;
        self.has_more_than_limits |= setting.scope != Scope::Limits;
        self.names.push(setting.name);
        let json = match setting.form {
            Form::Map => {
                let text: String = value.parse("the text of a Moving AI map")?;
                self.settings.reading =
                    self.settings.reading.map(snakepath::format::parse_moving_ai(&text).map_err(unreadable)?);
                return Ok(self);
            }
            Form::Seconds => (value.parse::<f64>("a number of milliseconds")? / 1000.0).to_string(),
            _ => value.json.into(),
        };
        setting.set(&mut self.settings, &json).map_err(|error| invalid(format_args!("{}: {error}", value.name)))?;
        Ok(self)
    }

    pub(crate) fn reading(&self, apples_optional: bool) -> ReadOptions {
        self.settings.reading.clone().apples_optional(apples_optional)
    }

    /// The one board in the text.
    pub(crate) fn board(&self, text: &str, apples_optional: bool) -> Thrown<Board> {
        self.reading(apples_optional).parse_text(text).map_err(unreadable)
    }
}
