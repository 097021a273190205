//! Fixes that involve a setting. Each front end has its own way to spell one.

use std::fmt;

use super::Format;

/// The likely fix for a [`ReadError`](super::ReadError), where it involves one of the
/// [`ReadOptions`](super::ReadOptions). It prints as a sentence that suits any front end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Advice {
    /// Set `wrap`: two segments meet only across an edge.
    WrapSegments,
    /// Turn a stray arrow, or set `wrap` if it points across an edge.
    WrapArrows,
    /// Set `format` to `holedox`: what was taken for a row is a number.
    TryHoledox,
    /// Set `format` to `kattis`: the board has that format's head and apple.
    TryKattis,
    /// Set `format`, if the board is not the `holedox` board that it was taken for.
    TakenForHoledox,
    /// Set `format`, if the board is not the `kattis` board that it was taken for.
    TakenForKattis,
    /// Leave `format` unset: the board is in another.
    DetectFormat,
    /// Set `map`: the board has no grid of its own.
    GiveMap,
    /// Give this text as the `map`, and not as a board.
    UseAsMap,
}

impl Advice {
    /// The advice as a sentence, in which `spell` words the setting. It is given the setting's name,
    /// which is `format`, `map` or `wrap`, and the format if the advice is to choose a particular one.
    pub fn sentence(self, spell: impl FnOnce(&str, Option<Format>) -> String) -> String {
        let sentence = match self {
            Self::WrapSegments => "if the board wraps, pass {}",
            Self::WrapArrows => "each arrow points at the segment nearer the head; across an edge, that needs {}",
            Self::TryHoledox => "if this is a holedox board, pass {}",
            Self::TryKattis => "`A` and `0` belong to {}, which has no `#`, `@` or arrows",
            Self::TakenForHoledox => "a first line of three numbers starts a holedox board; see {}",
            Self::TakenForKattis => {
                "with `A` or `0` this reads as a kattis board: . free, A apple, 0 head, 1 to f body; see {}"
            }
            Self::DetectFormat => "without {}, the format is detected",
            Self::GiveMap => "boards on a Moving AI map need {}",
            Self::UseAsMap => "pass it with {}, and give boards in the json format with no `grid`",
        };
        let setting = match self {
            Self::WrapSegments | Self::WrapArrows => spell("wrap", None),
            Self::GiveMap | Self::UseAsMap => spell("map", None),
            Self::TryHoledox => spell("format", Some(Format::Holedox)),
            Self::TryKattis => spell("format", Some(Format::Kattis)),
            Self::TakenForHoledox | Self::TakenForKattis | Self::DetectFormat => spell("format", None),
        };
        sentence.replace("{}", &setting)
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sentence(|name, format| match format {
            Some(format) => format!("the `{format}` format"),
            None => format!("the `{name}` option"),
        }))
    }
}
