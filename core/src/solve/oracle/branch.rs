//! The oracle's search for a long cycle, by branch and bound: each branch puts one vertex or edge on the cycle, or
//! keeps it off. The search restarts often. Between restarts it lengthens its best cycle in small
//! [windows](super::windows), and later it *probes*: it tries both sides of each choice at the root.
//!
//! **Why it is sound.** The two sides of a branch cover every cycle, and a probe fixes one side only
//! when the other has failed.

use super::Answer;
use super::cycles::Cycles;
use super::matching::Matcher;
use super::node::{Choice, Node, Vertex};
use super::question::{Question, RIGHT_AND_DOWN};
use super::windows::Best;
use crate::puzzle::Index;
use crate::solve::Stop;
use crate::solve::budget::{Budget, Part, bytes};
use crate::solve::random::Random;
use crate::solve::tuning::{
    FIRST_RESTART_NODES, LOOSE_ENDS_PER_DROP, NODES_PER_WINDOW, PROBE_FROM_NODES_PER_CELL, RESTART_GROWTH,
};

/// Answers a question, or gives up after about `ticks`. The root's bound is always tried.
pub(super) fn decide(question: &Question, ticks: u64, budget: &mut Budget) -> Result<Answer, Stop> {
    let mut tree = Tree::new(question, ticks, budget);
    if !tree.settle(budget)? {
        return Ok(Answer::Refuted);
    }
    let mut root = tree.node.vertices.clone();
    let mut nodes = FIRST_RESTART_NODES;
    loop {
        tree.node.restore(&root, question.least);
        if tree.refutes(nodes, budget)? {
            return Ok(Answer::Refuted);
        }
        tree.lengthen(nodes / NODES_PER_WINDOW, budget)?;
        if tree.best.length >= question.least {
            return Ok(Answer::Found(question.answer(&tree.best.edges)));
        } else if budget.ticks >= tree.give_up {
            return Ok(Answer::Unknown);
        }
        nodes += RESTART_GROWTH.of(nodes as u64) as usize;
        if nodes > PROBE_FROM_NODES_PER_CELL * question.len() && !tree.probe(&mut root, budget)? {
            return Ok(Answer::Refuted);
        }
    }
}

/// The longest cycle that about `ticks` can find, unless it is no longer than one that is `known`. The question's length must
/// be one that no cycle exceeds, and any of at least `enough` will do. A `seed` picks among equal choices.
pub(super) fn longest(
    question: &Question,
    known: Best,
    enough: u32,
    (ticks, seed): (u64, u64),
    budget: &mut Budget,
) -> Result<Option<Vec<Index>>, Stop> {
    let to_beat = known.length.max(enough.saturating_sub(1));
    let mut tree = Tree { best: known, random: Random(seed), ..Tree::new(question, ticks, budget) };
    let one_longer = |best: u32| best.max(to_beat) + 2 - (best.max(to_beat) + question.least) % 2;
    tree.node.least = one_longer(0);
    if !tree.settle(budget)? {
        return Ok(None);
    }
    let root = tree.node.vertices.clone();
    tree.drop_loose_ends(budget)?;
    while tree.best.length < question.least && budget.ticks < tree.give_up {
        // Asking for every vertex decides the most, so that is tried apart.
        let mut is_refuted = false;
        for least in [question.least, one_longer(tree.best.length)] {
            tree.node.restore(&root, least);
            tree.node.dirty.extend(tree.node.all());
            tree.settle(budget)?;
            is_refuted = tree.refutes(FIRST_RESTART_NODES, budget)?;
        }
        if is_refuted {
            break;
        }
        tree.lengthen(FIRST_RESTART_NODES / NODES_PER_WINDOW, budget)?;
    }
    Ok((tree.best.length > to_beat).then(|| question.answer(&tree.best.edges)))
}

struct Tree<'a> {
    node: Node<'a>,
    matcher: Matcher,
    cycles: Cycles,
    best: Best,
    random: Random,
    give_up: u64,
}

impl<'a> Tree<'a> {
    fn new(question: &'a Question, ticks: u64, budget: &Budget) -> Self {
        let (matcher, cycles, best) = Default::default();
        Self { node: Node::root(question), matcher, cycles, best, random: Random(ticks), give_up: budget.ticks + ticks }
    }

    /// A quick way to a long cycle: drops the vertices that the matching gives only one edge, several at a time, and joins
    /// the cycles that are left.
    fn drop_loose_ends(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        loop {
            let loose: Vec<_> =
                self.node.all().filter(|&vertex| self.node.at(vertex).matched.is_power_of_two()).collect();
            if loose.is_empty() {
                self.cycles.merge(&mut self.node, &mut self.best);
                return Ok(());
            }
            for _ in 0..loose.len().div_ceil(LOOSE_ENDS_PER_DROP) {
                self.node.choose(Choice::Vertex { vertex: loose[self.random.below(loose.len())], on: false });
            }
            if !self.settle(budget)? || budget.ticks >= self.give_up {
                return Ok(());
            }
        }
    }

    /// Draws the conclusions of the node's choices and bounds it, until nothing changes. Says whether it survives.
    fn settle(&mut self, budget: &mut Budget) -> Result<bool, Stop> {
        budget.spend(4)?;
        while !self.node.failed && !self.node.dirty.is_empty() {
            self.node.propagate(budget)?;
            if !self.node.failed {
                self.matcher.bound(&mut self.node);
                budget.spend(2 * self.node.vertices.len())?;
            }
        }
        Ok(!self.node.failed)
    }

    fn survives(&mut self, parent: &[Vertex], choice: Choice, budget: &mut Budget) -> Result<bool, Stop> {
        self.node.restore(parent, self.node.least);
        self.node.choose(choice);
        self.settle(budget)
    }

    /// Searches depth first from the node, for at most `nodes`, until `best` is long enough. Says
    /// whether the whole tree has failed.
    fn refutes(&mut self, nodes: usize, budget: &mut Budget) -> Result<bool, Stop> {
        // The second side of each open branch, and the vertices of the nodes that they start from, one after another.
        let (mut untried, mut parents) = (Vec::new(), Vec::new());
        let size = self.node.vertices.len();
        for _ in 0..nodes {
            let node = &mut self.node;
            if node.failed {
                let Some(choice) = untried.pop() else { return Ok(true) };
                let parent = parents.len() - size;
                self.survives(&parents[parent..], choice, budget)?;
                parents.truncate(parent);
                continue;
            }
            let loose_end = self.random.choose(node.all().filter(|&vertex| node.at(vertex).matched.is_power_of_two()));
            if loose_end.is_none() {
                self.cycles.merge(node, &mut self.best);
            }
            if self.best.length >= node.least || budget.ticks >= self.give_up {
                break;
            }
            let choice = node
                .choice_of_matched_seam(&mut self.random)
                .or_else(|| node.choice_for_parity(&mut self.random))
                .or(loose_end.map(|vertex| Choice::Vertex { vertex, on: false }))
                .or_else(|| self.cycles.way_out(node, &mut self.random))
                .expect("a cycle that fills a surviving block is long enough");
            untried.push(choice.opposite());
            parents.extend(&node.vertices);
            budget.charge_memory(Part::Oracle, bytes(&parents) + size * 128)?;
            node.choose(choice);
            self.settle(budget)?;
        }
        Ok(false)
    }

    /// Tries windows on the best cycle, until it is long enough or so many in a row have failed.
    fn lengthen(&mut self, max_failures: usize, budget: &mut Budget) -> Result<(), Stop> {
        let mut failures = 0;
        while failures < max_failures
            && (1..self.node.question.least).contains(&self.best.length)
            && budget.ticks < self.give_up
        {
            let before = self.best.length;
            self.best.open_window(&mut self.node, &mut self.random);
            self.settle(budget)?;
            self.refutes(NODES_PER_WINDOW, budget)?;
            failures = if self.best.length > before { 0 } else { failures + 1 };
        }
        self.node.least = self.node.question.least;
        Ok(())
    }

    /// Tries both sides of each vertex and edge, and fixes one wherever the other fails.
    /// Says whether the root survives.
    fn probe(&mut self, root: &mut [Vertex], budget: &mut Budget) -> Result<bool, Stop> {
        for vertex in self.node.all() {
            let edges = RIGHT_AND_DOWN.into_iter().map(|slot| Choice::Edge { vertex, slot, on: true });
            for choice in edges.chain([Choice::Vertex { vertex, on: true }]).flat_map(|on| [on, on.opposite()]) {
                let Vertex { usable, taken, forced, .. } = root[vertex as usize];
                let is_open = match choice {
                    Choice::Vertex { .. } => usable != 0 && !forced,
                    Choice::Edge { slot, .. } => (usable & !taken) >> slot & 1 == 1,
                };
                if is_open && budget.ticks < self.give_up && !self.survives(root, choice, budget)? {
                    if !self.survives(root, choice.opposite(), budget)? {
                        return Ok(false);
                    }
                    root.copy_from_slice(&self.node.vertices);
                }
            }
        }
        Ok(true)
    }
}
