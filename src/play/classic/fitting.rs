//! What `examples/fit.rs` needs to fit the weights by which a player values positions. It is not in the stable API.

use std::sync::Arc;

use super::Classic;
use super::value::features::{self, Moments};
pub use super::value::features::{BORDER, EXPOSED, FEATURES, Features, REACH};
use super::value::flood;
pub use super::value::weights::{KNOTS, Weights};
use crate::play::Method;
use crate::{Cell, Player};

impl Player {
    fn classic(&self) -> &Classic {
        let Method::Classic(classic) = &self.method else { panic!("weights are fitted in classic games") };
        classic
    }

    /// Plays by these weights in place of the stored ones.
    #[must_use]
    pub fn weights(mut self, weights: Weights) -> Self {
        if let Method::Classic(classic) = &mut self.method {
            Arc::make_mut(&mut classic.planner).model.weights = weights;
        }
        self
    }

    /// The features of the position.
    #[must_use]
    pub fn features(&self) -> Features {
        let (trail, bins) = (self.classic().trail(), &self.classic().planner.model.bins);
        let (mut features, mut moments) = ([0.0; FEATURES], Moments::default());
        let mut report = |feature: usize, amount: f32| features[feature] += amount;
        for (stamp, step) in (0..).zip(trail.steps()).skip(1) {
            let (class, of_cell) = bins.of_segment(stamp, step, 0);
            features::of_class(class, &mut report);
            moments += of_cell;
        }
        bins.of_whole(&trail, 0, moments, &mut report);
        features::of_reach(flood::prepare(&trail).run(&trail, 0, None), &mut report);
        features
    }

    /// How many moves farther from the head an apple is than the mean free cell, by the player's own estimate.
    #[must_use]
    pub fn bad_luck(&self, apple: Cell) -> f32 {
        let trail = self.classic().trail();
        let flood = flood::prepare(&trail);
        flood.run(&trail, 0, Some(self.classic().board.index(apple))).mean - flood.run(&trail, 0, None).mean
    }
}
