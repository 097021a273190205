//! Lengthens the longest cycle that the oracle has found, by searching again in one *window* of nearby cells at a time.
//!
//! A deep search that has wasted cells early cannot win them back. So the best cycle is kept fixed
//! outside a small window round a cell that it misses, and the same search tries to do better inside.
//! This only ever finds cycles; that a window holds nothing better proves nothing.

use super::node::{Node, Vertex};
use crate::solve::random::Random;
use crate::solve::tuning::WINDOW_CELLS;

/// The longest cycle through the required vertices that has been seen.
#[derive(Default)]
pub(super) struct Best {
    pub(super) length: u32,
    /// For each vertex, the slots of its edges on the cycle.
    pub(super) edges: Vec<u8>,
}

impl Best {
    /// Makes `node` ask for a longer cycle that differs from this one only in a random window.
    pub(super) fn open_window(&self, node: &mut Node, random: &mut Random) {
        let question = node.question;
        let is_near_miss = |&vertex: &u32| {
            self.edges[vertex as usize] == 0
                && question.edges(vertex, question.slots(vertex)).any(|(_, next)| self.edges[next as usize] != 0)
        };
        let mut window = Vec::from_iter(random.choose(node.all().filter(is_near_miss)));
        let mut is_inside = vec![false; question.len()];
        for &vertex in &window {
            is_inside[vertex as usize] = true;
        }
        let (size, mut done) = (random.within(WINDOW_CELLS) as usize, 0);
        while let Some(&vertex) = window.get(done).filter(|_| window.len() < size) {
            let onward = question.edges(vertex, question.slots(vertex)).map(|(_, next)| next);
            window.extend(onward.filter(|&next| !std::mem::replace(&mut is_inside[next as usize], true)));
            done += 1;
        }

        let fixed = |vertex: u32| {
            let (matched, slots) =
                (self.edges[vertex as usize], if is_inside[vertex as usize] { question.slots(vertex) } else { 0 });
            let free: u8 =
                question.edges(vertex, slots).map(|(slot, next)| u8::from(is_inside[next as usize]) << slot).sum();
            let taken = matched & !free;
            Vertex { usable: matched | free, taken, matched, forced: taken != 0 || question.required.contains(&vertex) }
        };
        node.restore(&node.all().map(fixed).collect::<Vec<_>>(), self.length + 2);
        node.dirty.extend(node.all());
    }
}
