//! The cycle oracle needs cells that are coloured like a chessboard. A wrapped board with an odd side cannot be: some
//! edges join two cells of one colour. Those are *seams*.
//!
//! A seam vertex of the other colour is put in the middle of each, so the rest of the oracle sees a
//! chessboard. These vertices add nothing to a cycle's length.
//!
//! **Why it is sound.** The cycles before and after correspond one to one, and a cycle of length L over k seams has L +
//! k vertices. So each seam vertex that is *forced*, or decided to be on the cycle, adds one to the vertices that a
//! cycle needs, and one that is *open*, or undecided, is only ever counted in its favour. L + k is even, so a length of
//! the parity that is asked for needs a number of seams of that parity.

use super::node::{Choice, Node};
use super::question::{FAR_SLOT, Question, RIGHT_AND_DOWN, SLOTS};
use crate::solve::blocks::NONE;
use crate::solve::random::Random;

impl Question {
    /// Puts a seam vertex into each edge whose ends have one colour.
    pub(super) fn split_seams(&mut self) {
        let cells = self.len();
        for from in 0..cells {
            for slot in RIGHT_AND_DOWN {
                let (to, colour) = (self.next[from][slot], self.colours[from]);
                if to != NONE && self.colours[to as usize] == colour {
                    let (middle, mut ends) = (self.len() as u32, [NONE; SLOTS]);
                    (ends[FAR_SLOT[slot]], ends[slot]) = (from as u32, to);
                    (self.next[from][slot], self.next[to as usize][FAR_SLOT[slot]]) = (middle, middle);
                    self.next.push(ends);
                    self.colours.push(!colour);
                }
            }
        }
        self.seams = cells as u32..self.len() as u32;
    }
}

impl Node<'_> {
    /// The fewest vertices on the cycle that is sought, seam vertices included: an even number.
    pub(super) fn least_vertices(&self) -> u32 {
        self.least_without_open_seams().next_multiple_of(2)
    }

    /// The fewest vertices on the cycle that is sought, counting only those seam vertices that are forced.
    pub(super) fn least_without_open_seams(&self) -> u32 {
        self.least + self.question.seams.clone().filter(|&vertex| self.at(vertex).forced).count() as u32
    }

    /// Whether every seam is decided, and they give the length the wrong parity.
    pub(super) fn has_wrong_parity(&self) -> bool {
        self.needs_another_seam() && !self.has_open_seam()
    }

    /// A choice to drop an open seam vertex that the matching uses. Such a vertex makes the matching's bound too high.
    pub(super) fn choice_of_matched_seam(&self, random: &mut Random) -> Option<Choice> {
        let vertex = random.choose(self.open_seams().filter(|&vertex| self.at(vertex).matched != 0))?;
        Some(Choice::Vertex { vertex, on: false })
    }

    /// A choice to cross one more seam, if the parity needs that.
    pub(super) fn choice_for_parity(&self, random: &mut Random) -> Option<Choice> {
        if !self.needs_another_seam() {
            return None;
        }
        Some(Choice::Vertex { vertex: random.choose(self.open_seams())?, on: true })
    }

    fn needs_another_seam(&self) -> bool {
        self.least_without_open_seams() % 2 == 1
    }

    /// Whether it is a seam vertex that may be on the cycle, and need not be.
    pub(super) fn is_open_seam(&self, vertex: u32) -> bool {
        self.question.seams.contains(&vertex) && self.at(vertex).usable != 0 && !self.at(vertex).forced
    }

    pub(super) fn has_open_seam(&self) -> bool {
        self.open_seams().next().is_some()
    }

    fn open_seams(&self) -> impl Iterator<Item = u32> + '_ {
        self.question.seams.clone().filter(|&vertex| self.is_open_seam(vertex))
    }
}
