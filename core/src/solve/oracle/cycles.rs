//! The oracle wants one long cycle, but the [2-matching](super::matching) that bounds it may be several short ones.
//! This file joins those where they run side by side, and if that is not enough, picks an edge to branch on.

use super::node::{Choice, Node};
use super::windows::Best;
use crate::solve::blocks::{NONE, refill};
use crate::solve::random::Random;

#[derive(Default)]
pub(super) struct Cycles {
    /// The cycle that each vertex was on before any were joined, or `NONE`.
    labels: Vec<u32>,
    /// A union-find forest over cycles.
    merged_into: Vec<u32>,
    lengths: Vec<u32>,
    /// For each cycle, how many usable edges leave it, and one of them at random.
    exits: Vec<(u32, Option<Choice>)>,
    stack: Vec<u32>,
}

impl Cycles {
    /// Merges cycles that run along opposite sides of a 2 × 2 square, by using its other two sides.
    /// Updates `best` if the result beats it.
    pub(super) fn merge(&mut self, node: &mut Node, best: &mut Best) {
        self.label(node);
        let question = node.question;
        for corner in node.all() {
            // Along the top and down, then down the left side and across.
            for (along, across) in [(1, 2), (2, 1)] {
                let is_loose = |vertex: u32| (node.at(vertex).matched & !node.at(vertex).taken) >> along & 1 == 1;
                let beside = |vertex: u32| {
                    (node.at(vertex).usable >> across & 1 == 1).then(|| question.next[vertex as usize][across])
                };
                let end = question.next[corner as usize][along];
                if is_loose(corner)
                    && let Some(facing) = beside(corner).filter(|&facing| is_loose(facing))
                    && beside(end) == Some(question.next[facing as usize][along])
                    && let [this, other] = [corner, facing].map(|vertex| self.cycle_of(vertex) as usize)
                    && this != other
                {
                    for (vertex, slot) in [(corner, along), (facing, along), (corner, across), (end, across)] {
                        node.flip(vertex, slot);
                    }
                    self.merged_into[other] = this as u32;
                    self.lengths[this] += self.lengths[other];
                }
            }
        }
        let cycles = (0..self.lengths.len() as u32).filter(|&cycle| self.merged_into[cycle as usize] == cycle);
        let eligible = cycles
            .filter(|&cycle| self.lengths[cycle as usize] % 2 == question.least % 2)
            .filter(|&cycle| question.required.iter().all(|&vertex| self.cycle_of(vertex) == cycle));
        if let Some((length, cycle)) =
            eligible.map(|cycle| (self.lengths[cycle as usize], cycle)).max().filter(|longest| longest.0 > best.length)
        {
            let edges =
                node.all().map(|vertex| if self.cycle_of(vertex) == cycle { node.at(vertex).matched } else { 0 });
            *best = Best { length, edges: edges.collect() };
        }
    }

    fn label(&mut self, node: &Node) {
        refill(&mut self.labels, node.vertices.len(), NONE);
        self.merged_into.clear();
        self.lengths.clear();
        for start in node.all().filter(|&vertex| node.at(vertex).matched != 0) {
            let (cycle, mut length) = (self.lengths.len() as u32, 0);
            self.stack.push(start);
            while let Some(vertex) = self.stack.pop() {
                if self.labels[vertex as usize] == NONE {
                    self.labels[vertex as usize] = cycle;
                    length += u32::from(!node.question.seams.contains(&vertex));
                    self.stack.extend(node.question.edges(vertex, node.at(vertex).matched).map(|(_, next)| next));
                }
            }
            if length > 0 {
                self.merged_into.push(cycle);
                self.lengths.push(length);
            }
        }
    }

    fn cycle_of(&self, vertex: u32) -> u32 {
        let mut cycle = self.labels[vertex as usize];
        while let Some(&parent) = self.merged_into.get(cycle as usize).filter(|&&parent| parent != cycle) {
            cycle = parent;
        }
        cycle
    }

    /// The choice to branch on: to take an edge out of the cycle that has the fewest edges out.
    pub(super) fn way_out(&mut self, node: &Node, random: &mut Random) -> Option<Choice> {
        refill(&mut self.exits, self.lengths.len(), (0, None));
        for vertex in node.all().filter(|&vertex| node.at(vertex).matched != 0) {
            let cycle = self.cycle_of(vertex);
            for (slot, next) in node.question.edges(vertex, node.at(vertex).usable & !node.at(vertex).matched) {
                if self.cycle_of(next) != cycle {
                    let (count, choice) = &mut self.exits[cycle as usize];
                    *count += 1;
                    if random.below(*count as usize) == 0 {
                        *choice = Some(Choice::Edge { vertex, slot, on: true });
                    }
                }
            }
        }
        self.exits.iter().filter(|&&(count, _)| count > 0).min_by_key(|&&(count, _)| count)?.1
    }
}
