//! The tree of the best-first search, and its queue of open nodes. A node stores only the moves from its parent. There
//! is one real position, the [`Trail`], which goes from node to node by taking moves back and making others.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::puzzle::Index;
use crate::solve::Stop;
use crate::solve::budget::{Budget, bytes};
use crate::solve::fingerprint::{Fingerprint, Table};
use crate::solve::trail::{NEVER, Trail};

struct Node {
    parent: u32,
    time: u32,
    /// Where the cells from the parent to here start in [`Tree::cells`].
    first_cell: usize,
}

/// An open node. The fields are in the order of priority: least bound, deepest, first choice.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Open {
    pub(super) bound: Reverse<u32>,
    time: u32,
    node: Reverse<u32>,
    /// Whether it has been taken from the queue before.
    pub(super) seen: bool,
}

#[derive(Default)]
pub(crate) struct Tree {
    nodes: Vec<Node>,
    cells: Vec<Index>,
    queue: BinaryHeap<Open>,
    /// The time and health of the best position with each [key](super::merge).
    keys: Table<(u32, u32)>,
    /// The node at which the trail stands.
    current: u32,
    descent: Vec<u32>,
    /// The end of the earliest route that left the queue with its safety undecided.
    earliest_undecided: u32,
}

impl Tree {
    /// Starts again from the puzzle's own position, where the trail must be.
    pub(crate) fn reset(&mut self, trail: &Trail, bound: u32) {
        self.nodes.clear();
        self.cells.clear();
        self.queue.clear();
        self.keys.clear();
        (self.current, self.earliest_undecided) = (0, NEVER);
        self.nodes.push(Node { parent: 0, time: trail.start, first_cell: 0 });
        self.queue.push(Open { bound: Reverse(bound), time: trail.start, node: Reverse(0), seen: false });
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..])
            + size_of_val(&self.cells[..])
            + self.queue.capacity() * size_of::<Open>()
            + self.keys.bytes()
            + bytes(&self.descent)
    }

    /// The least bound in the queue.
    fn least_bound(&self) -> u32 {
        self.queue.peek().map_or(NEVER, |open| open.bound.0)
    }

    /// No route ends sooner than this, apart from those that have been offered.
    pub(crate) fn least_unsettled(&self) -> u32 {
        self.least_bound().min(self.earliest_undecided)
    }

    /// Whether no open node could end before `time`.
    pub(crate) fn is_exhausted(&self, time: u32) -> bool {
        self.least_bound() >= time
    }

    /// Moves the trail back to the start, for other work. The search can go on afterwards.
    pub(crate) fn return_to_root(&mut self, trail: &mut Trail) {
        trail.rewind(trail.start);
        self.current = 0;
    }

    /// Notes a route that ends at `time`, and may or may not be safe.
    pub(super) fn note_undecided(&mut self, time: u32) {
        self.earliest_undecided = self.earliest_undecided.min(time);
    }

    /// Takes the first node from the queue, and moves the trail to it by way of their common ancestor.
    pub(super) fn move_to_next(&mut self, trail: &mut Trail, budget: &mut Budget) -> Result<Option<Open>, Stop> {
        let Some(open) = self.queue.pop() else { return Ok(None) };
        let (mut from, mut to) = (self.current, open.node.0);
        self.descent.clear();
        while from != to {
            let [from_node, to_node] = [from, to].map(|node| &self.nodes[node as usize]);
            if from_node.time >= to_node.time {
                from = from_node.parent;
            } else {
                self.descent.push(std::mem::replace(&mut to, to_node.parent));
            }
        }
        trail.rewind(self.nodes[from as usize].time);
        for &node in self.descent.iter().rev() {
            let Node { time, first_cell, .. } = self.nodes[node as usize];
            trail.follow(&self.cells[first_cell..][..(time - trail.now()) as usize], budget)?;
        }
        self.current = open.node.0;
        Ok(Some(open))
    }

    /// Puts a node back with a higher bound.
    pub(super) fn requeue(&mut self, open: Open, bound: u32) {
        self.queue.push(Open { bound: Reverse(bound), seen: true, ..open });
    }

    /// Queues the trail's position, if it is beyond the current node, and moves the trail back there.
    pub(super) fn add_child(&mut self, trail: &mut Trail, bound: u32) {
        let (parent_time, time) = (self.nodes[self.current as usize].time, trail.now());
        if time > parent_time {
            self.queue.push(Open { bound: Reverse(bound), time, node: Reverse(self.nodes.len() as u32), seen: false });
            self.nodes.push(Node { parent: self.current, time, first_cell: self.cells.len() });
            self.cells.extend(trail.since(parent_time + 1));
            trail.rewind(parent_time);
        }
    }

    /// Whether a position with this key came no later and with no less health. If not, this one is noted.
    pub(super) fn is_dominated(&mut self, key: Fingerprint, trail: &Trail) -> bool {
        let (time, health) = (trail.now(), trail.health().unwrap_or(0));
        let dominated = self.keys.get(key).is_some_and(|&(earlier, fed)| earlier <= time && fed >= health);
        if !dominated {
            self.keys.set(key, (time, health));
        }
        dominated
    }
}
