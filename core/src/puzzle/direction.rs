//! The four moves.

use std::fmt;

/// One move of the head.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// Towards row 0.
    Up,
    /// Away from column 0.
    Right,
    /// Away from row 0.
    Down,
    /// Towards column 0.
    Left,
}

impl Direction {
    /// All four, clockwise from [`Up`](Self::Up).
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The move whose place in [`ALL`](Self::ALL) is the lowest two bits. Unlike a look-up, this compiles to nothing.
    #[inline(always)]
    pub(crate) const fn from_bits(bits: u32) -> Self {
        match bits % 4 {
            0 => Self::Up,
            1 => Self::Right,
            2 => Self::Down,
            _ => Self::Left,
        }
    }

    /// The move that undoes this one.
    #[must_use]
    pub const fn opposite(self) -> Self {
        Self::from_bits(self as u32 ^ 2)
    }

    /// `U`, `R`, `D` or `L`.
    #[must_use]
    pub const fn letter(self) -> char {
        ['U', 'R', 'D', 'L'][self as usize]
    }

    /// `up`, `right`, `down` or `left`, as Battlesnake spells them.
    #[must_use]
    pub const fn name(self) -> &'static str {
        ["up", "right", "down", "left"][self as usize]
    }

    /// `^`, `>`, `v` or `<`.
    #[doc(hidden)]
    pub const fn arrow(self) -> char {
        ['^', '>', 'v', '<'][self as usize]
    }

    /// The two moves at a right angle to this one.
    pub(crate) const fn sideways(self) -> [Self; 2] {
        [Self::ALL[self as usize ^ 1], Self::ALL[self as usize ^ 3]]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
