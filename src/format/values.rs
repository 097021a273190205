//! The values in JSON boards, read with limits and with errors in the user's terms.

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, Deserialize, Deserializer, SeqAccess, Unexpected, Visitor};

use snakepath_core::Named;

use crate::{Cell, MAX_CELLS};

/// Most lists fit in this many items, and so are allocated once.
const USUAL_LENGTH: usize = 32;

/// A whole number, which may be written `3.0`, or if `QUOTED`, `"3"`. One too large is the largest.
#[derive(Clone, Copy)]
pub(super) struct Whole<const QUOTED: bool = false>(pub(super) i64);

impl<'de, const QUOTED: bool> Deserialize<'de> for Whole<QUOTED> {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if QUOTED { deserializer.deserialize_any(Self(0)) } else { deserializer.deserialize_i64(Self(0)) }
    }
}

impl<const QUOTED: bool> Visitor<'_> for Whole<QUOTED> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a whole number")
    }

    fn visit_i64<E>(self, value: i64) -> Result<Self, E> {
        Ok(Self(value))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Self, E> {
        Ok(Self(value.try_into().unwrap_or(i64::MAX)))
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Self, E> {
        if value.fract() == 0.0 {
            Ok(Self(value as i64))
        } else {
            Err(E::invalid_value(Unexpected::Float(value), &self))
        }
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self, E> {
        text.trim().parse().map(Self).map_err(|_| E::invalid_value(Unexpected::Str(text), &self))
    }
}

/// A whole number of 32 bits.
#[derive(Clone, Copy, serde::Deserialize)]
#[serde(try_from = "Whole")]
struct Small(i32);

impl TryFrom<Whole> for Small {
    type Error = &'static str;

    fn try_from(number: Whole) -> Result<Self, Self::Error> {
        number.0.try_into().map(Self).or(Err("this number is too large"))
    }
}

/// A whole number of 32 bits, from 0.
#[derive(Clone, Copy, serde::Deserialize)]
#[serde(try_from = "Whole")]
pub(super) struct Count(pub(super) u32);

impl TryFrom<Whole> for Count {
    type Error = &'static str;

    fn try_from(number: Whole) -> Result<Self, Self::Error> {
        number.0.try_into().map(Self).or(Err(if number.0 < 0 {
            "this number cannot be negative"
        } else {
            "this number is too large"
        }))
    }
}

#[derive(serde::Deserialize)]
#[serde(expecting = "a cell, [row, column]")]
pub(super) struct Pair(Small, Small);

impl Pair {
    /// A negative row or column is as far off the board as can be.
    pub(super) fn cell(&self) -> Cell {
        let Self(Small(row), Small(column)) = *self;
        (row.try_into().unwrap_or(usize::MAX), column.try_into().unwrap_or(usize::MAX))
    }
}

#[derive(serde::Deserialize)]
#[serde(expecting = "[row, column, number]")]
pub(super) struct Triple(Small, Small, Small);

impl Triple {
    pub(super) fn entry(&self) -> (Cell, i32) {
        let Self(row, column, Small(amount)) = *self;
        (Pair(row, column).cell(), amount)
    }
}

/// A list that is refused as soon as it is longer than any board needs.
pub(super) struct List<T>(pub(super) Vec<T>);

/// The items of a list that may be missing or `null`.
pub(super) fn items<T>(list: Option<&List<T>>) -> std::slice::Iter<'_, T> {
    list.map_or(&[][..], |list| &list.0).iter()
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for List<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self(Vec::with_capacity(USUAL_LENGTH)))
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for List<T> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(item) = items.next_element()? {
            if self.0.len() == MAX_CELLS {
                return Err(de::Error::custom(format!("this list is past the limit of {MAX_CELLS} items")));
            }
            self.0.push(item);
        }
        Ok(self)
    }
}

/// A string that is borrowed from the text where it can be.
#[derive(serde::Deserialize)]
#[serde(transparent)]
pub(super) struct Text<'a>(#[serde(borrow)] pub(super) Cow<'a, str>);

impl AsRef<str> for Text<'_> {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

/// A choice, such as a goal, given by its name.
pub(super) struct Name<T>(pub(super) T);

impl<'de, T: Named> Deserialize<'de> for Name<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::from_name(&Text::deserialize(deserializer)?.0).map(Self).map_err(de::Error::custom)
    }
}

/// What a board or a snake is called: a string, or a number taken as its digits.
#[derive(PartialEq, Eq)]
pub(super) struct Id(pub(super) String);

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match serde_json::Value::deserialize(deserializer)? {
            serde_json::Value::String(id) => Ok(Self(id)),
            serde_json::Value::Number(id) => Ok(Self(id.to_string())),
            _ => Err(de::Error::custom("an `id` is a string")),
        }
    }
}
