//! The value of a position just after a meal: how many more moves than usual the rest of the game will take.
//!
//! It is a weighted sum of [`features`], with [`weights`] that vary with how full the board is.

pub(super) mod features;
pub(super) mod flood;
pub(super) mod weights;

use std::ops::Range;

use rustc_hash::FxHashMap;

use self::features::{Bins, CLASSES, Features, Moments};
use self::flood::Flood;
use self::weights::Weights;
use super::streets::Streets;
use super::trail::{Stamp, Trail};

const SEGMENTS_PER_TICK: u64 = 6;

/// What values the positions on one board, kept for a whole game.
#[derive(Clone)]
pub(super) struct Model {
    pub(super) weights: Weights,
    pub(super) bins: Bins,
}

impl Model {
    pub(super) fn new(streets: &Streets) -> Self {
        Self { weights: Weights::stored_for(streets.area()), bins: Bins::new(streets) }
    }
}

/// What some of the body's segments add to the value, and to the sums that say where the body lies.
#[derive(Clone, Copy, Default)]
struct Tally {
    value: f32,
    moments: Moments,
}

/// Values the routes to one apple. Each is a trail that ends on the apple.
pub(super) struct Appraiser<'a> {
    bins: &'a Bins,
    weights: Features,
    by_class: [f32; CLASSES],
    flood: Box<dyn Flood>,
    /// For each length of route, the tally before each of its moves. The length decides how soon each segment leaves.
    tallies: FxHashMap<u32, Vec<Tally>>,
}

impl<'a> Appraiser<'a> {
    /// An appraiser for the next apple. The trail must have made no move yet.
    pub(super) fn new(model: &'a Model, trail: &Trail) -> Self {
        let weights = model.weights.at((trail.length + 1) as f32 / trail.streets.area() as f32);
        let by_class = std::array::from_fn(|class| {
            let mut value = 0.0;
            features::of_class(class, |feature, amount| value += amount * weights[feature]);
            value
        });
        Self { bins: &model.bins, weights, by_class, flood: flood::prepare(trail), tallies: FxHashMap::default() }
    }

    /// The route's moves, plus the part of the value that needs no flood. What it sums over the first `shared` moves
    /// is kept, so those must be the same in each call, until they are [forgotten](Self::forget_after).
    pub(super) fn moves_and_shape(&mut self, trail: &Trail, shared: u32, ticks: &mut u64) -> f32 {
        let (bins, gone) = (self.bins, trail.moves() - 1);
        let add = |mut tally: Tally, stamps: Range<Stamp>| {
            let first = stamps.start.max(gone + 1).min(stamps.end);
            for (stamp, step) in (first..).zip(&trail.steps()[first as usize..stamps.end as usize]) {
                let (class, moments) = bins.of_segment(stamp, step, gone);
                tally.value += self.by_class[class];
                tally.moments += moments;
            }
            tally
        };
        let first_move = trail.length + 1;
        let tallies = self.tallies.entry(trail.moves()).or_insert_with(|| {
            *ticks += u64::from(trail.length) / SEGMENTS_PER_TICK;
            vec![add(Tally::default(), 1..first_move)]
        });
        for stamp in first_move + tallies.len() as u32 - 1..first_move + shared {
            tallies.push(add(tallies[tallies.len() - 1], stamp..stamp + 1));
        }
        let Tally { mut value, moments } = add(tallies[shared as usize], first_move + shared..trail.now() + 1);
        bins.of_whole(trail, gone, moments, |feature, amount| value += amount * self.weights[feature]);
        trail.moves() as f32 + value
    }

    pub(super) fn forget_after(&mut self, moves: u32) {
        self.tallies.values_mut().for_each(|tallies| tallies.truncate(moves as usize + 1));
    }

    /// The part of the value that needs a [`flood`]: how far away the next apple is likely to be.
    pub(super) fn outlook(&self, trail: &Trail, ticks: &mut u64) -> f32 {
        let (reach, mut value) = (self.flood.run(trail, trail.moves() - 1, None), 0.0);
        features::of_reach(reach, |feature, amount| value += amount * self.weights[feature]);
        *ticks += reach.ticks;
        value
    }
}
