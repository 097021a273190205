//! Sequences of moves: routes and escapes.

use std::fmt;
use std::ops::Deref;
use std::str::FromStr;

use smallvec::SmallVec;

use super::Direction;

/// A sequence of moves. It derefs to a slice, and prints and serialises as `URRD`.
///
/// ```
/// use snakepath::{Direction, Route};
///
/// let route: Route = "up, right, right".parse()?;
/// assert_eq!(route.to_string(), "URR");
/// assert_eq!(route[0], Direction::Up);
/// # Ok::<(), snakepath::ParseRouteError>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Route(pub(crate) SmallVec<[Direction; Route::INLINE]>);

impl Route {
    /// Routes of up to this many moves need no allocation.
    const INLINE: usize = 32;

    /// The first so many moves of some. If there are enough, a short route is one copy of a fixed size.
    #[inline(always)]
    pub(crate) fn from_start_of(steps: &[Direction], moves: usize) -> Self {
        match steps.first_chunk() {
            Some(&few) if moves <= Self::INLINE => Self(SmallVec::from_buf_and_len(few, moves)),
            _ => Self(SmallVec::from_slice(&steps[..moves])),
        }
    }
}

impl Deref for Route {
    type Target = [Direction];

    fn deref(&self) -> &[Direction] {
        &self.0
    }
}

impl FromIterator<Direction> for Route {
    fn from_iter<I: IntoIterator<Item = Direction>>(moves: I) -> Self {
        Self(moves.into_iter().collect())
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.chunks(Self::INLINE).try_for_each(|moves| {
            let mut letters = [0; Self::INLINE];
            letters.iter_mut().zip(moves).for_each(|(letter, step)| *letter = step.letter() as u8);
            f.write_str(str::from_utf8(&letters[..moves.len()]).map_err(|_| fmt::Error)?)
        })
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Route {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl fmt::Debug for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Route({self})")
    }
}

/// Text that is not a route.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseRouteError {
    number: usize,
    word: String,
}

impl fmt::Display for ParseRouteError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { number, word } = self;
        write!(f, "move {number} is {word:?}, but moves are U, R, D, L or up, right, down, left")
    }
}

impl std::error::Error for ParseRouteError {}

/// Reads letters (`URDL`) or words (`up,left`) in either case, with any spaces, commas or quotes.
impl FromStr for Route {
    type Err = ParseRouteError;

    fn from_str(text: &str) -> Result<Self, ParseRouteError> {
        let by_letter = |c: char| Direction::ALL.into_iter().find(|d| d.letter() == c.to_ascii_uppercase());
        let mut route = Self::default();
        for word in text.split(|c: char| c.is_whitespace() || ",;\"'[]".contains(c)) {
            if let Some(named) = Direction::ALL.into_iter().find(|d| word.eq_ignore_ascii_case(d.name())) {
                route.0.push(named);
                continue;
            }
            for (at, letter) in word.char_indices() {
                let step = by_letter(letter).ok_or_else(|| ParseRouteError {
                    number: route.len() + 1,
                    word: word[at..].chars().take(12).collect(),
                })?;
                route.0.push(step);
            }
        }
        Ok(route)
    }
}

/// Proof that a snake can move for ever: a stem, then a cycle repeated without end.
///
/// The snake lives through the hazards on the stem, and the cycle has none. Hunger alone does not count, since food comes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Escape {
    #[doc(hidden)]
    pub stem: Route,
    #[doc(hidden)]
    pub cycle: Route,
}

impl Escape {
    /// An escape to be checked by [`Puzzle::replay_escape`](crate::Puzzle::replay_escape).
    #[must_use]
    pub fn new(stem: Route, cycle: Route) -> Self {
        Self { stem, cycle }
    }

    /// The moves that lead to the cycle. There may be none.
    #[must_use]
    pub fn stem(&self) -> &Route {
        &self.stem
    }

    /// The moves to repeat.
    #[must_use]
    pub fn cycle(&self) -> &Route {
        &self.cycle
    }

    /// The stem, then the cycle without end.
    pub fn moves(&self) -> impl Iterator<Item = Direction> + '_ {
        self.stem.iter().chain(self.cycle.iter().cycle()).copied()
    }
}
