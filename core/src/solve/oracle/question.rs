//! Puts a question to the cycle oracle in the one form that it answers: has this graph a long enough cycle through some
//! required vertices?
//!
//! A path is asked as a cycle through one or two *virtual* vertices, which are no cells and join its ends. There are as
//! many as keep the colours alternating, as on a chessboard.

use std::ops::Range;

use crate::puzzle::{Index, ones};
use crate::solve::blocks::{NONE, refill};

/// A vertex's edges sit in slots: the four directions, then two for the edges that join a path's ends, forth and back.
pub(super) const SLOTS: usize = 6;
/// The slot at the far end of the edge in each slot.
pub(super) const FAR_SLOT: [usize; SLOTS] = [2, 3, 0, 1, 5, 4];
/// Each edge of the board is in one of these slots at exactly one of its ends.
pub(super) const RIGHT_AND_DOWN: [usize; 2] = [1, 2];
const FORTH: usize = 4;

#[derive(Clone, Copy)]
pub(in crate::solve) enum Shape {
    Cycle,
    CycleThrough(u32),
    Path(u32, u32),
}

impl Shape {
    pub(super) fn ends(self) -> impl Iterator<Item = u32> {
        let ends = match self {
            Self::Cycle => [None, None],
            Self::CycleThrough(vertex) => [Some(vertex), None],
            Self::Path(from, to) => [Some(from), Some(to)],
        };
        ends.into_iter().flatten()
    }
}

pub(super) struct Question {
    pub(super) next: Vec<[u32; SLOTS]>,
    pub(super) colours: Vec<bool>,
    /// The vertices that the cycle must pass: those that the shape names, then the virtual ones.
    pub(super) required: Vec<u32>,
    /// The least length of the cycle, and its parity. A length counts all but the seam vertices.
    pub(super) least: u32,
    /// The [seam](super::seams) vertices, which come after the cells and before the virtual vertices.
    pub(super) seams: Range<u32>,
    /// The cell of each vertex that has one.
    cells: Vec<Index>,
}

impl Question {
    /// Copies the vertices `inside` the graph `next` into a graph of their own. `numbers` is only working memory.
    pub(super) fn new(
        next: &[[u32; 4]],
        inside: impl Iterator<Item = u32> + Clone,
        describe: impl Fn(u32) -> (Index, bool),
        shape: Shape,
        length: u32,
        numbers: &mut Vec<u32>,
    ) -> Self {
        refill(numbers, next.len(), NONE);
        (0..).zip(inside.clone()).for_each(|(number, vertex)| numbers[vertex as usize] = number);
        let number = |vertex: u32| numbers.get(vertex as usize).copied().unwrap_or(NONE);
        let renumber =
            |vertex: u32| std::array::from_fn(|slot| next[vertex as usize].get(slot).map_or(NONE, |&to| number(to)));
        let (cells, colours) = inside.clone().map(describe).unzip();
        let required = shape.ends().map(number).collect();
        let next = inside.map(renumber).collect();
        let mut question = Self { next, colours, required, least: length, seams: 0..0, cells };
        question.split_seams();
        if let [from, to] = question.required[..] {
            question.join(to, from);
        }
        question
    }

    /// Joins the two ends of a path by virtual vertices, and adds their edges to the length that is asked for.
    fn join(&mut self, mut last: u32, first: u32) {
        let virtuals = if self.colours[last as usize] == self.colours[first as usize] { 1 } else { 2 };
        self.least += 1 + virtuals;
        for _ in 0..virtuals {
            let added = self.len() as u32;
            self.next.push([NONE; SLOTS]);
            self.colours.push(!self.colours[last as usize]);
            self.required.push(added);
            self.link(last, added);
            last = added;
        }
        self.link(last, first);
    }

    fn link(&mut self, from: u32, to: u32) {
        self.next[from as usize][FORTH] = to;
        self.next[to as usize][FAR_SLOT[FORTH]] = from;
    }

    pub(super) fn len(&self) -> usize {
        self.next.len()
    }

    /// One bit for each slot of a vertex that holds an edge.
    pub(super) fn slots(&self, vertex: u32) -> u8 {
        (0..SLOTS).map(|slot| u8::from(self.next[vertex as usize][slot] != NONE) << slot).sum()
    }

    /// The slot and far vertex of each edge in `slots`.
    #[inline]
    pub(super) fn edges(&self, vertex: u32, slots: u8) -> impl Iterator<Item = (usize, u32)> + use<'_> {
        let next = &self.next[vertex as usize];
        ones(slots).map(move |slot| (slot, next[slot]))
    }

    /// For each vertex, the slots that a path or cycle through these vertices uses, with those that join a path's ends.
    pub(super) fn slots_along(&self, walk: &[u32]) -> Vec<u8> {
        let mut chosen: Vec<_> = (0..self.len() as u32).map(|vertex| self.slots(vertex) & 0b11 << FORTH).collect();
        for pair in walk.windows(2) {
            for (slot, next) in self.edges(pair[0], self.slots(pair[0]) & 0b1111) {
                let is_seam = self.seams.contains(&next);
                if pair[1] == if is_seam { self.next[next as usize][slot] } else { next } {
                    chosen[pair[0] as usize] |= 1 << slot;
                    chosen[pair[1] as usize] |= 1 << FAR_SLOT[slot];
                    chosen[next as usize] |= if is_seam { self.slots(next) } else { 0 };
                }
            }
        }
        chosen
    }

    /// The cycle with the `chosen` slots of each vertex, as the path or cycle that was asked for.
    pub(super) fn answer(&self, chosen: &[u8]) -> Vec<Index> {
        let start = self
            .required
            .first()
            .copied()
            .unwrap_or_else(|| chosen.iter().take_while(|&&slots| slots == 0).count() as u32);
        let (mut cells, mut at, mut came_by) = (Vec::new(), start, 0);
        loop {
            cells.extend(self.cells.get(at as usize));
            let onward = self.edges(at, chosen[at as usize] & 0b1111 & !came_by).next();
            let Some((slot, next)) = onward.filter(|_| at != start || cells.len() == 1) else { return cells };
            (at, came_by) = (next, 1 << FAR_SLOT[slot]);
        }
    }
}
