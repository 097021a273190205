//! One node of the oracle's search for a long cycle: which vertices and edges must be on the cycle, which cannot be,
//! and what follows from that.
//!
//! **Why it is sound.** A vertex on a cycle has exactly two of its edges on it; a cycle lies in one
//! biconnected block; and edges that are on it cannot close a shorter cycle.

use super::question::{FAR_SLOT, Question};
use crate::puzzle::ones;
use crate::solve::Stop;
use crate::solve::blocks::{Blocks, NONE, refill};
use crate::solve::budget::Budget;

/// What is decided about one vertex. Each mask has a bit for each of its edges, by their
/// [slots](super::question::SLOTS).
#[derive(Clone, Copy)]
pub(super) struct Vertex {
    /// The edges that may be on the cycle. A vertex with none has been dropped.
    pub(super) usable: u8,
    /// The edges that must be on the cycle.
    pub(super) taken: u8,
    /// The edges in the current [2-matching](super::matching), which always includes those taken.
    pub(super) matched: u8,
    /// Whether the vertex must be on the cycle.
    pub(super) forced: bool,
}

/// One side of a branch.
#[derive(Clone, Copy)]
pub(super) enum Choice {
    Vertex { vertex: u32, on: bool },
    Edge { vertex: u32, slot: usize, on: bool },
}

impl Choice {
    pub(super) fn opposite(self) -> Self {
        match self {
            Self::Vertex { vertex, on } => Self::Vertex { vertex, on: !on },
            Self::Edge { vertex, slot, on } => Self::Edge { vertex, slot, on: !on },
        }
    }
}

pub(super) struct Node<'a> {
    pub(super) question: &'a Question,
    pub(super) vertices: Vec<Vertex>,
    /// The least length of the cycle that is sought, and its parity.
    pub(super) least: u32,
    /// Whether the decisions contradict one another.
    pub(super) failed: bool,
    /// Vertices whose edges have changed since they were last looked at.
    pub(super) dirty: Vec<u32>,
    blocks: Blocks,
    counts: Vec<u32>,
}

impl<'a> Node<'a> {
    pub(super) fn root(question: &'a Question) -> Self {
        let all = 0..question.len() as u32;
        let fresh = |vertex| Vertex {
            usable: question.slots(vertex),
            taken: 0,
            matched: 0,
            forced: question.required.contains(&vertex),
        };
        let vertices = all.clone().map(fresh).collect();
        Self {
            question,
            vertices,
            least: question.least,
            failed: false,
            dirty: all.collect(),
            blocks: Blocks::default(),
            counts: Vec::new(),
        }
    }

    pub(super) fn restore(&mut self, vertices: &[Vertex], least: u32) {
        self.least = least;
        self.vertices.copy_from_slice(vertices);
        self.dirty.clear();
        self.failed = false;
    }

    #[inline]
    pub(super) fn at(&self, vertex: u32) -> Vertex {
        self.vertices[vertex as usize]
    }

    pub(super) fn all(&self) -> std::ops::Range<u32> {
        0..self.vertices.len() as u32
    }

    pub(super) fn choose(&mut self, choice: Choice) {
        match choice {
            Choice::Vertex { vertex, on: true } => self.force(vertex),
            Choice::Vertex { vertex, on: false } => self.drop_vertex(vertex),
            Choice::Edge { vertex, slot, on: true } => self.take(vertex, slot),
            Choice::Edge { vertex, slot, on: false } => self.cut(vertex, slot),
        }
    }

    /// The vertex and slot at each end of an edge.
    #[inline]
    fn ends(&self, vertex: u32, slot: usize) -> [(u32, usize); 2] {
        [(vertex, slot), (self.question.next[vertex as usize][slot], FAR_SLOT[slot])]
    }

    /// Puts an edge into the matching, or takes it out.
    #[inline]
    pub(super) fn flip(&mut self, vertex: u32, slot: usize) {
        for (end, slot) in self.ends(vertex, slot) {
            self.vertices[end as usize].matched ^= 1 << slot;
        }
    }

    pub(super) fn force(&mut self, vertex: u32) {
        if !std::mem::replace(&mut self.vertices[vertex as usize].forced, true) {
            self.dirty.push(vertex);
        }
    }

    fn drop_vertex(&mut self, vertex: u32) {
        self.failed |= self.at(vertex).forced;
        ones(self.at(vertex).usable).for_each(|slot| self.cut(vertex, slot));
    }

    /// Decides that an edge is not on the cycle.
    pub(super) fn cut(&mut self, vertex: u32, slot: usize) {
        for (end, slot) in self.ends(vertex, slot) {
            let state = &mut self.vertices[end as usize];
            self.failed |= state.taken & 1 << slot != 0;
            state.usable &= !(1 << slot);
            state.matched &= !(1 << slot);
            self.dirty.push(end);
        }
    }

    /// Decides that an edge is on the cycle. It joins the matching, where it may displace an edge at each end.
    pub(super) fn take(&mut self, vertex: u32, slot: usize) {
        let is_matched = self.at(vertex).matched & 1 << slot != 0;
        for (end, slot) in self.ends(vertex, slot) {
            let Vertex { taken, matched, .. } = self.at(end);
            if !is_matched && matched.count_ones() >= 2 {
                match ones(matched & !taken).next() {
                    Some(displaced) => self.flip(end, displaced),
                    None => self.failed = true,
                }
            }
            let state = &mut self.vertices[end as usize];
            (state.taken, state.forced) = (taken | 1 << slot, true);
            self.dirty.push(end);
        }
        if !is_matched {
            self.flip(vertex, slot);
        }
    }

    /// Applies the three rules at the top of this file until nothing more follows, or the node fails.
    pub(super) fn propagate(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        while !self.failed && !self.dirty.is_empty() {
            self.settle_degrees();
            self.failed |= self.has_wrong_parity();
            if !self.failed {
                self.forbid_short_cycles();
            }
            if !self.failed && self.dirty.is_empty() {
                self.keep_roomy_blocks(budget)?;
            }
            budget.spend(self.vertices.len() / 4)?;
        }
        Ok(())
    }

    fn settle_degrees(&mut self) {
        while let Some(vertex) = self.dirty.pop().filter(|_| !self.failed) {
            let Vertex { usable, taken, forced, .. } = self.at(vertex);
            if usable.count_ones() < 2 {
                self.drop_vertex(vertex);
            } else if taken.count_ones() == 2 {
                ones(usable & !taken).for_each(|slot| self.cut(vertex, slot));
            } else if forced && usable.count_ones() == 2 {
                ones(usable & !taken).for_each(|slot| self.take(vertex, slot));
            }
        }
    }

    /// Cuts each edge that would close a chain of taken edges into too short a cycle.
    fn forbid_short_cycles(&mut self) {
        let (question, least) = (self.question, self.least_vertices());
        for start in self.all() {
            if !self.at(start).taken.is_power_of_two() {
                continue;
            }
            let (mut end, mut came_by, mut length) = (start, 0, 1);
            while let Some((slot, next)) = question.edges(end, self.at(end).taken & !came_by).next() {
                (end, came_by, length) = (next, 1 << FAR_SLOT[slot], length + 1);
            }
            let Vertex { usable, taken, .. } = self.at(start);
            if let Some((slot, _)) = question.edges(start, usable & !taken).find(|&(_, next)| next == end)
                && length < least
            {
                self.cut(start, slot);
            }
        }
    }

    /// Cuts the edges of each block that is too small, or lacks a forced vertex.
    fn keep_roomy_blocks(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let (question, least) = (self.question, self.least_vertices());
        let (vertices, colour) = (&self.vertices, |vertex: u32| usize::from(question.colours[vertex as usize]));
        self.blocks.split(&question.next, |vertex| vertices[vertex as usize].usable, colour, budget)?;
        if let [only] = self.blocks.list[..] {
            self.failed |= only.longest_cycle() < least;
            return Ok(());
        }

        refill(&mut self.counts, self.blocks.list.len(), 0);
        let mut forced = 0;
        for (_, &block) in vertices.iter().zip(&self.blocks.block_of).filter(|(vertex, _)| vertex.forced) {
            forced += 1;
            if block != NONE {
                self.counts[block as usize] += 1;
            }
        }
        for vertex in self.all() {
            for (slot, next) in question.edges(vertex, self.at(vertex).usable) {
                let number = self.blocks.of_edge(vertex, next) as usize;
                let block = self.blocks.list[number];
                if block.longest_cycle() < least || self.counts[number] + u32::from(self.at(block.top).forced) < forced
                {
                    self.cut(vertex, slot);
                }
            }
        }
        Ok(())
    }
}
