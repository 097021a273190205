//! Arguments and results as JSON. An error names the argument.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use snakepath::Route;
#[cfg(feature = "whole")]
use snakepath::{Cell, front_end::Named};

use crate::errors::{Thrown, invalid};

pub(crate) fn to_json(value: &impl Serialize) -> Thrown<String> {
    serde_json::to_string(value).map_err(invalid)
}

pub(crate) fn route(moves: &str) -> Thrown<Route> {
    moves.parse().map_err(invalid)
}

/// An argument, or a field of one.
#[derive(Clone, Copy)]
pub(crate) struct Value<'a> {
    pub(crate) name: &'a str,
    pub(crate) json: &'a str,
}

impl<'a> Value<'a> {
    /// The value, which should be `what` is said.
    pub(crate) fn parse<T: Deserialize<'a>>(self, what: &str) -> Thrown<T> {
        serde_json::from_str(self.json).map_err(|_| invalid(format_args!("{}: it must be {what}", self.name)))
    }

    /// The fields of an object, but for those that are null.
    pub(crate) fn fields(self) -> Thrown<Vec<Self>> {
        let fields: std::collections::BTreeMap<&str, &RawValue> = self.parse("an object")?;
        let fields = fields.into_iter().map(|(name, value)| Self { name, json: value.get() });
        Ok(fields.filter(|field| field.json != "null").collect())
    }

    pub(crate) fn unknown(self) -> wasm_bindgen::JsValue {
        invalid(format_args!("there is no option `{}`", self.name))
    }
}

#[cfg(feature = "whole")]
impl Value<'_> {
    pub(crate) fn whole<T: TryFrom<u64>>(self) -> Thrown<T> {
        let number: u64 = self.parse("a whole number, from 0")?;
        number.try_into().map_err(|_| invalid(format_args!("{}: {number} is too large", self.name)))
    }

    pub(crate) fn named<T: Named>(self) -> Thrown<T> {
        T::from_name(&self.parse::<String>("a name")?).map_err(|error| invalid(format_args!("{}: {error}", self.name)))
    }

    pub(crate) fn cell(self) -> Thrown<Cell> {
        self.parse("[row, column], both from 0")
    }

    pub(crate) fn cells(self) -> Thrown<Vec<Cell>> {
        self.parse("a list of [row, column], both from 0")
    }
}
