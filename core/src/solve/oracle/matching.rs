//! Caps the length of the cycle that the oracle seeks by the largest *2-matching*: a set of edges with at most two at
//! each vertex. A vertex with two is *full*. Vertices are coloured like a chessboard. An *alternating path* uses edges
//! outside and inside the matching by turns, so flipping them all changes the count only at its ends.
//!
//! **Why it is sound.** A cycle is a 2-matching that holds every edge and fills every vertex that the
//! [node](super::node) has decided on, so the largest such set caps it. The cap is then rounded down. Flood alternating
//! paths from the unfilled vertices of one colour: in each *region* that results, no 2-matching gives that colour more
//! edges than this one does, because every way out is used and every vertex of the other colour is full. A cycle gives
//! each vertex 0 or 2 edges, so a region whose sum of edges is odd loses one more. If the cap is then exactly the
//! length wanted, nothing else may be lost, which decides more vertices and edges.
//!
//! That cap counts [seam](super::seams) vertices that are still undecided, which add no length. So a second cap leaves
//! them out: each gives its edges up to another vertex of its colour, where a path allows. No flood from the other
//! unfilled vertices then reaches one, so the same argument caps the rest of each colour.

use super::node::Node;
use super::question::FAR_SLOT;
use crate::solve::blocks::{NONE, refill};

#[derive(Default)]
pub(super) struct Matcher {
    /// The search or region that has reached each vertex, or `NONE`.
    marks: Vec<u32>,
    /// The slot by which each vertex was reached.
    came_by: Vec<u8>,
    queue: Vec<u32>,
    /// A union-find forest over regions, and whether each root's shortfall is odd.
    regions: Vec<(u32, bool)>,
}

impl Matcher {
    /// Makes the node's matching a largest one again, and fails the node if that caps its cycle too short.
    pub(super) fn bound(&mut self, node: &mut Node) {
        self.maximise(node);
        node.failed = !self.fill_forced(node);
        if !node.failed && node.has_open_seam() {
            let vertices = [false, true].map(|colour| self.cap_without_open_seams(node, colour));
            node.failed = vertices[0] + vertices[1] < node.least_without_open_seams();
        }
        let size = node.vertices.iter().map(|vertex| vertex.matched.count_ones()).sum::<u32>() / 2;
        let least = node.least_vertices();
        for colour in [false, true] {
            if node.failed || !node.dirty.is_empty() {
                return;
            }
            let cap = size - self.odd_regions(node, colour, |_| true);
            node.failed = cap < least;
            if cap == least {
                self.allow_no_loss(node, colour);
            }
        }
    }

    fn maximise(&mut self, node: &mut Node) {
        refill(&mut self.marks, node.vertices.len(), NONE);
        self.came_by.resize(node.vertices.len(), 0);
        for start in node.all().filter(|&vertex| node.question.colours[vertex as usize]) {
            let grows = |node: &Node, end: u32| !node.question.colours[end as usize] && shortfall(node, end) > 0;
            self.fill(node, start, grows);
        }
    }

    /// Fills each forced vertex at the expense of optional ones of its colour. Says whether it could.
    fn fill_forced(&mut self, node: &mut Node) -> bool {
        self.marks.fill(NONE);
        for start in node.all() {
            let colour = node.question.colours[start as usize];
            let can_spare =
                |node: &Node, end: u32| node.question.colours[end as usize] == colour && !node.at(end).forced;
            while node.at(start).forced && shortfall(node, start) > 0 {
                if !self.shift(node, start, can_spare) {
                    return false;
                }
            }
        }
        true
    }

    /// A cap on a cycle's vertices of one colour, apart from open seam vertices.
    fn cap_without_open_seams(&mut self, node: &mut Node, colour: bool) -> u32 {
        let counts =
            |node: &Node, vertex: u32| node.question.colours[vertex as usize] == colour && !node.is_open_seam(vertex);
        let can_spare = |node: &Node, end: u32| node.question.colours[end as usize] == colour && node.is_open_seam(end);
        self.marks.fill(NONE);
        let mut edges = 0;
        for start in node.all() {
            if counts(node, start) {
                self.fill(node, start, can_spare);
                edges += node.at(start).matched.count_ones();
            }
        }
        (edges - self.odd_regions(node, colour, |vertex| counts(node, vertex))) / 2
    }

    /// [Shifts](Self::shift) edges to `start` for as long as it has room and there is a path.
    fn fill(&mut self, node: &mut Node, start: u32, is_end: impl Fn(&Node, u32) -> bool) {
        // What a failed search has reached stays marked: no later path can get anywhere through it.
        while shortfall(node, start) > 0 && self.marks[start as usize] == NONE && self.shift(node, start, &is_end) {}
    }

    /// Finds an alternating path from `start` to a vertex that `is_end` accepts, and flips its edges.
    fn shift(&mut self, node: &mut Node, start: u32, is_end: impl Fn(&Node, u32) -> bool) -> bool {
        let (question, colour) = (node.question, node.question.colours[start as usize]);
        self.queue.clear();
        self.queue.push(start);
        self.marks[start as usize] = 0;
        let mut done = 0;
        while let Some(&vertex) = self.queue.get(done) {
            done += 1;
            for (slot, mut next) in question.edges(vertex, alternating(node, vertex, colour)) {
                if std::mem::replace(&mut self.marks[next as usize], 0) != NONE {
                    continue;
                }
                self.came_by[next as usize] = FAR_SLOT[slot] as u8;
                self.queue.push(next);
                if is_end(node, next) {
                    while next != start {
                        let back = usize::from(self.came_by[next as usize]);
                        node.flip(next, back);
                        next = question.next[next as usize][back];
                    }
                    self.queue.iter().for_each(|&reached| self.marks[reached as usize] = NONE);
                    return true;
                }
            }
        }
        false
    }

    /// Counts the regions whose sum of edges is odd. They are flooded from the unfilled vertices of one colour that
    /// `counts` accepts, and floods that meet are one region.
    fn odd_regions(&mut self, node: &Node, colour: bool, counts: impl Fn(u32) -> bool) -> u32 {
        let question = node.question;
        self.marks.fill(NONE);
        self.regions.clear();
        for start in node.all() {
            if question.colours[start as usize] != colour
                || shortfall(node, start) == 0
                || self.marks[start as usize] != NONE
                || !counts(start)
            {
                continue;
            }
            let (region, mut odd) = (self.regions.len() as u32, false);
            self.regions.push((region, false));
            self.marks[start as usize] = region;
            self.queue.clear();
            self.queue.push(start);
            while let Some(vertex) = self.queue.pop() {
                odd ^= shortfall(node, vertex) == 1;
                for (_, next) in question.edges(vertex, alternating(node, vertex, colour)) {
                    match self.marks[next as usize] {
                        NONE => {
                            self.marks[next as usize] = region;
                            self.queue.push(next);
                        }
                        other if other != region => {
                            let root = self.root(other) as usize;
                            odd ^= std::mem::replace(&mut self.regions[root], (region, false)).1;
                        }
                        _ => {}
                    }
                }
            }
            self.regions[region as usize].1 = odd;
        }
        self.regions.iter().filter(|&&(_, odd)| odd).count() as u32
    }

    fn root(&self, mut region: u32) -> u32 {
        while self.regions[region as usize].0 != region {
            region = self.regions[region as usize].0;
        }
        region
    }

    /// Decides what follows if the cap is exactly the length wanted. Vertices of this colour outside the regions must
    /// be on the cycle. A region with an even sum needs every edge that it has: those that leave it from this colour
    /// are taken, and those from the other are cut.
    fn allow_no_loss(&self, node: &mut Node, colour: bool) {
        let question = node.question;
        let is_inside = |vertex: u32| self.marks[vertex as usize] != NONE;
        for vertex in node.all() {
            let (state, has_colour) = (node.at(vertex), question.colours[vertex as usize] == colour);
            if !is_inside(vertex) {
                if has_colour && state.usable != 0 {
                    node.force(vertex);
                }
            } else if !self.regions[self.root(self.marks[vertex as usize]) as usize].1 {
                for (slot, _) in
                    question.edges(vertex, state.usable & !state.taken).filter(|&(_, next)| !is_inside(next))
                {
                    if has_colour { node.take(vertex, slot) } else { node.cut(vertex, slot) }
                }
            }
        }
    }
}

/// How many more edges a vertex could have. A dropped vertex can have none.
#[inline]
fn shortfall(node: &Node, vertex: u32) -> u32 {
    let state = node.at(vertex);
    if state.usable == 0 { 0 } else { 2 - state.matched.count_ones() }
}

/// The edges on which an alternating path from `colour` goes on: out by a new edge, back by an old one.
#[inline]
fn alternating(node: &Node, vertex: u32, colour: bool) -> u8 {
    let state = node.at(vertex);
    if node.question.colours[vertex as usize] == colour {
        state.usable & !state.matched
    } else {
        state.matched & !state.taken
    }
}
