//! The weights of a position's [features](super::features). They vary with the *fill*, the share of the board that the
//! snake covers. `examples/fit.rs` writes the stored ones.

use std::fmt;
use std::str::FromStr;

use super::features::{FEATURES, Features};

/// The weights are given at this many fills, the *knots*, evenly spaced from an empty board to a full one.
pub const KNOTS: usize = 7;
/// Boards of up to this many cells use the weights that were fitted on a small board.
const MOST_CELLS_OF_SMALL: u32 = 200;

/// The weights at each knot. As text, each knot is a line of numbers.
#[derive(Clone, Debug)]
pub struct Weights(pub [Features; KNOTS]);

impl Weights {
    pub(super) fn stored_for(area: u32) -> Self {
        let text = if area <= MOST_CELLS_OF_SMALL { include_str!("small.txt") } else { include_str!("large.txt") };
        text.parse().expect("the stored weights are whole")
    }

    /// The knot before a fill from 0 to 1, and how far the fill is from there to the next.
    #[must_use]
    pub fn knot_before(fill: f32) -> (usize, f32) {
        let place = fill * (KNOTS - 1) as f32;
        let knot = (0..KNOTS - 1).rfind(|&knot| knot as f32 <= place).unwrap_or(0);
        (knot, place - knot as f32)
    }

    /// The weights at a fill from 0 to 1.
    #[must_use]
    pub fn at(&self, fill: f32) -> Features {
        let (knot, share) = Self::knot_before(fill);
        std::array::from_fn(|feature| (1.0 - share) * self.0[knot][feature] + share * self.0[knot + 1][feature])
    }
}

impl FromStr for Weights {
    type Err = std::num::ParseFloatError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (mut weights, mut numbers) = ([[0.0; FEATURES]; KNOTS], text.split_whitespace());
        for weight in weights.as_flattened_mut() {
            *weight = numbers.next().unwrap_or_default().parse()?;
        }
        Ok(Self(weights))
    }
}

impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|knot| writeln!(f, "{}", knot.map(|weight| format!("{weight:.3}")).join(" ")))
    }
}
