//! The relaxed flood on bitboards, for boards of up to 32 × 32.
//!
//! `layer[t] = neighbours(layer[t − 1]) & released[t]` holds every cell on which a head that laid no
//! trail could be after exactly t moves. It waits by stepping to and fro. If that proves too generous
//! for a short snake, as it does in mazes, a second flood never steps straight back.
//!
//! **Why it is sound.** Move t of any real route ends in `layer[t]`, in the second flood too if the
//! girth is above 2. So the first layer with an apple bounds the answer, and a walk back through the
//! layers that never meets its own trail is optimal. If every walk back has been tried, no route has
//! that length, and the flood goes on. Once all cells are released, a layer of the first flood depends
//! only on the last, so if they repeat with no apple, none ever has one.

mod back;
mod closed;
mod shape;

use std::array::from_fn;

use self::back::{Layers, Walk};
use self::closed::{Timed, Vacant};
use self::shape::{Front, Onward, Shape, ToAndFro, board_of, meet};
use crate::Route;
use crate::puzzle::{Marks, SMALL_WORDS, View};
use crate::solve::auto::Finding;
use crate::solve::tuning::{LAYERS_PER_END_CHECK, MAX_BACKTRACKS, MAX_LAYERS, MAX_ONWARD_BACKTRACKS, ONWARD_GIRTHS};

/// Room for several layers of the largest board.
const FIRST_WORDS: usize = 8 * SMALL_WORDS;

#[derive(Default)]
pub(crate) struct BitFlood {
    /// The layers end to end, each between words of zeros, so that a step off the top or bottom finds nothing.
    layers: Vec<u64>,
    walk: Walk,
}

impl BitFlood {
    #[inline(never)]
    pub(crate) fn run(&mut self, puzzle: &View, marks: &Marks) -> Finding {
        let map = puzzle.map;
        let is_padded = !puzzle.rules.wrap && map.columns() < map.stride();
        match (map.stride(), map.rows(), is_padded) {
            (16, ..=12, true) => self.floods(puzzle, marks, Shape::<3, 16, true>),
            (16, ..=16, true) => self.floods(puzzle, marks, Shape::<4, 16, true>),
            (16, ..=16, false) => self.floods(puzzle, marks, Shape::<4, 16, false>),
            (16, ..) => self.floods(puzzle, marks, Shape::<8, 16, false>),
            (_, ..=20, true) => self.floods(puzzle, marks, Shape::<10, 32, true>),
            (_, ..=26, true) => self.floods(puzzle, marks, Shape::<13, 32, true>),
            (_, _, true) => self.floods(puzzle, marks, Shape::<SMALL_WORDS, 32, true>),
            (_, _, false) => self.floods(puzzle, marks, Shape::<SMALL_WORDS, 32, false>),
        }
    }

    #[inline]
    fn floods<const N: usize, const STRIDE: usize, const PADDED: bool>(
        &mut self,
        puzzle: &View,
        marks: &Marks,
        shape: Shape<N, STRIDE, PADDED>,
    ) -> Finding {
        let first = self.flood(puzzle, marks, shape, ToAndFro(shape), MAX_BACKTRACKS);
        match first {
            Finding::Waiting(moves, _) if PADDED && ONWARD_GIRTHS.contains(&puzzle.girth()) => {
                match self.flood(puzzle, marks, shape, Onward::<N, STRIDE>::default(), MAX_ONWARD_BACKTRACKS) {
                    Finding::AtLeast(more) if more <= moves => first,
                    second => second,
                }
            }
            _ => first,
        }
    }

    #[inline(never)]
    fn flood<const N: usize, const STRIDE: usize, const PADDED: bool, F: Front<N>>(
        &mut self,
        puzzle: &View,
        marks: &Marks,
        shape: Shape<N, STRIDE, PADDED>,
        mut front: F,
        mut backtracks: usize,
    ) -> Finding {
        let mut vacant = Vacant::<N>::new(puzzle, marks);
        let mut timed = Timed::<N>::new(puzzle, marks);
        let (mut layer, apples) = (board_of(&[puzzle.head()]), board_of(puzzle.apples));
        if meet(&layer, &apples) {
            return Finding::Shortest(Route::default());
        }

        // From this time on, once the timed cells are open, each layer follows from the last in the same way.
        let mut quiet_from = puzzle.girth() as usize;
        for time in 1..MAX_LAYERS {
            self.store(time - 1, layer);
            vacant.advance(time);
            layer = front.advance(&layer, &vacant.cells, puzzle);
            if let Some(timed) = &mut timed {
                layer = timed.admit(layer, time);
            }
            if meet(&layer, &apples) {
                let layers = Layers { words: &self.layers, shape, puzzle };
                match self.walk.back_from_any(layers, from_fn(|i| layer[i] & apples[i]), time, &mut backtracks) {
                    Ok(Some(route)) => return Finding::Shortest(route),
                    Err(apple) if F::WAITS => return Finding::Waiting(time as u32, layers.without_waits(apple, time)),
                    Err(_) => return Finding::AtLeast(time as u32),
                    Ok(None) => (layer, quiet_from) = (from_fn(|i| layer[i] & !apples[i]), quiet_from.max(time)),
                }
            } else if time % LAYERS_PER_END_CHECK == 0 {
                let repeats = F::WAITS && time >= quiet_from + 2 && self.holds(time - 2, layer);
                if !meet(&layer, &layer) || repeats && all_open_by(puzzle, time - 2) {
                    return Finding::NoRoute;
                }
            }
        }
        Finding::AtLeast(MAX_LAYERS as u32)
    }

    #[inline]
    #[expect(clippy::manual_memcpy, reason = "see below")]
    fn store<const N: usize>(&mut self, time: usize, layer: [u64; N]) {
        let place = time * (N + 1)..time * (N + 1) + N + 2;
        let words = match self.layers.get_mut(place.clone()) {
            Some(words) => words,
            None => &mut self.grow()[place],
        };
        // Word by word, here and below: a bulk copy would send the layer through the stack, and stall.
        for i in 0..N {
            words[i + 1] = layer[i];
        }
        (words[0], words[N + 1]) = (0, 0);
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self) -> &mut [u64] {
        self.layers.resize(2 * self.layers.len().max(FIRST_WORDS), 0);
        &mut self.layers
    }

    #[inline]
    fn holds<const N: usize>(&self, time: usize, layer: [u64; N]) -> bool {
        let words = &self.layers[time * (N + 1) + 1..][..N];
        (0..N).fold(0, |differences, i| differences | words[i] ^ layer[i]) == 0
    }
}

#[inline(never)]
fn all_open_by(puzzle: &View, time: usize) -> bool {
    puzzle.opens.last() as usize <= time
}
