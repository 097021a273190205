//! Sketches a [lasso](super::shape), a route and its escape in one path, from a *base*: a walk that the snake could
//! follow, usually into a loop. It finds a *way there* from the base to an apple, and a *way back* to the base.
//!
//! The two must share no cell. They are found as two disjoint paths are in a flow network: the way back may run into
//! the way there and go against it, and then the two swap their ends. Both may come to cells before their release
//! times, so the result is only a sketch for annealing.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter::successors;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::shape::release;
use crate::puzzle::{Index, sort_few};
use crate::solve::auto::Path;
use crate::solve::budget::{Budget, Part};
use crate::solve::random::Random;
use crate::solve::stamped::Stamped;
use crate::solve::trail::{NEVER, Trail};
use crate::solve::{Stop, tuning};

const TICKS_PER_NODE: usize = 12;
/// A move counts for this much in the search's order, so that noise can be less than a move.
const MOVE: u32 = 4;

#[derive(Default)]
pub(super) struct Splicer {
    /// Each cell's place on the base.
    places: Stamped,
    /// For each cell of either way, the next one from the apple.
    outwards: Stamped,
    /// For each cell of the way there, the next one towards the apple.
    inwards: Stamped,
    search: NoisySearch,
}

/// A cell, as it is entered or as it is left. The two differ only on the way there, to keep a second path off it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Node(u32);

impl Node {
    fn entering(cell: Index) -> Self {
        Self(2 * cell)
    }

    fn leaving(cell: Index) -> Self {
        Self(2 * cell + 1)
    }

    fn cell(self) -> Index {
        self.0 / 2
    }
}

/// Each node that can come next, with the fewest moves after which the head may be there.
type Onward = SmallVec<[(Node, u32); 5]>;

impl Splicer {
    /// The walk of a lasso that keeps to `base` as far as its cell number `fork`. A base starts at the head, and ends
    /// on its *knot*, the earlier cell where its loop closes. Or it ends on an apple, and the way back makes the loop.
    pub(super) fn splice(
        &mut self,
        base: &[Index],
        fork: usize,
        trail: &Trail,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<Option<Path>, Stop> {
        let Self { places, outwards, inwards, search } = self;
        for cells in [&mut *places, outwards, inwards] {
            cells.reset(trail.graph.size(), Part::Lassos, budget)?;
        }
        let (&knot, cells) = base.split_last().expect("a base has cells");
        (0..).zip(cells).for_each(|(place, &cell)| places.set(cell, place));
        budget.spend(cells.len())?;
        if (0..).zip(cells).any(|(place, &cell)| places.get(cell) != place) {
            return Ok(None);
        }
        let place = |cell: Index| places.has(cell).then(|| places.get(cell) as usize);
        let is_usable = |cell: Index| place(cell).is_none_or(|place| place > fork) && trail.opens(cell) < NEVER;

        let onward = |node: Node| {
            let cells = trail.graph.neighbours(node.cell()).filter(|&cell| is_usable(cell));
            cells.map(|cell| (Node::leaving(cell), release(trail, cell, false))).collect()
        };
        let (start, eats) = ((base[fork], fork as u32), |cell| trail.is_apple(cell));
        let Some((there, meal)) = search.run(trail, start, onward, eats, random, budget)? else { return Ok(None) };
        for pair in there.windows(2) {
            outwards.set(pair[1], pair[0]);
            inwards.set(pair[0], pair[1]);
        }

        // The way back rejoins the base past any old apple and any cell of the way there, and now and then far past.
        let old_apples = cells.iter().filter(|&&cell| trail.is_apple(cell));
        let lost = there.iter().chain(old_apples).filter_map(|&cell| place(cell)).fold(fork, usize::max);
        let lost =
            if random.chance(tuning::CHANCE_OF_FAR_RETURN) { lost + random.below(cells.len() - lost) } else { lost };
        let ends = if trail.is_apple(knot) { 0..fork } else { lost + 1..cells.len() };
        let is_end = |cell: Index| place(cell).is_some_and(|place| ends.contains(&place));
        let onward = |node| ways_back(node, trail, [outwards, inwards], |cell| is_usable(cell) || is_end(cell));
        let start = (there[there.len() - 1], meal);
        let Some((back, _)) = search.run(trail, start, onward, is_end, random, budget)? else { return Ok(None) };

        let (rejoin, mut walk) = (places.get(back[back.len() - 1]) as usize, base[..fork].to_vec());
        walk.extend(untangle(&there, &back, outwards, inwards));
        if rejoin > fork {
            walk.extend(&cells[rejoin + 1..]);
            tie(&mut walk, &base[places.get(knot) as usize..]);
        }
        Ok(Some(walk))
    }
}

/// Where the way back can go from a node. On meeting the way there, it must go against that, towards the apple.
fn ways_back(
    node: Node,
    trail: &Trail,
    [outwards, inwards]: [&Stamped; 2],
    is_usable: impl Fn(Index) -> bool,
) -> Onward {
    let cell = node.cell();
    if node == Node::entering(cell) {
        return Onward::from_elem((Node::leaving(inwards.get(cell)), 0), 1);
    }
    let is_open = |&next: &Index| is_usable(next) && !trail.is_apple(next) && next != outwards.get(cell);
    let enter = |next| if inwards.has(next) { Node::entering(next) } else { Node::leaving(next) };
    let aside = trail.graph.neighbours(cell).filter(is_open).map(|next| (enter(next), release(trail, next, true)));
    aside.chain(inwards.has(cell).then_some((Node::entering(cell), 0))).collect()
}

/// One path from the start of the way there, through the apple, to the end of the way back.
fn untangle(there: &[Index], back: &[Index], outwards: &mut Stamped, inwards: &Stamped) -> Path {
    for pair in back[1..].windows(2).filter(|pair| pair[0] != pair[1] && inwards.get(pair[0]) != pair[1]) {
        outwards.set(pair[0], pair[1]);
    }
    let (first, last) = (there[0], back[back.len() - 1]);
    let next = |&cell: &Index| (cell != first && cell != last).then(|| outwards.get(cell));
    let mut lanes = [there[there.len() - 2], back[1]].map(|cell| successors(Some(cell), next).collect::<Path>());
    sort_few(&mut lanes, |lane| lane.last() == Some(&last));
    lanes[0].iter().rev().chain(&back[..1]).chain(&lanes[1]).copied().collect()
}

/// Closes the walk's loop, by going on along the base's `lap` until that meets the walk: at once, if it has the knot.
fn tie(walk: &mut Path, lap: &[Index]) {
    let used: FxHashSet<Index> = walk.iter().copied().collect();
    let met = lap.iter().position(|cell| used.contains(cell)).expect("the walk ends on the lap");
    walk.extend(&lap[..=met]);
}

/// Dijkstra's search for an early arrival, with noise, so that each sketch is different.
#[derive(Default)]
struct NoisySearch {
    parents: Stamped,
    /// The time with noise, the time, a node and its parent.
    queue: BinaryHeap<Reverse<(u32, u32, Node, Node)>>,
}

impl NoisySearch {
    /// The cells from `start`, which comes with its time, to a goal, and the time there.
    fn run(
        &mut self,
        trail: &Trail,
        (start, time): (Index, u32),
        onward: impl Fn(Node) -> Onward,
        is_goal: impl Fn(Index) -> bool,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<Option<(Path, u32)>, Stop> {
        let (start, noise) = (Node::leaving(start), 1 << random.within(tuning::SKETCH_NOISE_BITS));
        self.parents.reset(2 * trail.graph.size(), Part::Lassos, budget)?;
        self.queue.clear();
        self.queue.push(Reverse((MOVE * time, time, start, start)));
        while let Some(Reverse((order, time, node, parent))) = self.queue.pop() {
            budget.spend(TICKS_PER_NODE)?;
            if self.parents.has(node.0) {
                continue;
            }
            self.parents.set(node.0, parent.0);
            if is_goal(node.cell()) {
                let nodes = successors(Some(node), |&node| (node != start).then(|| Node(self.parents.get(node.0))));
                let mut path: Path = nodes.map(Node::cell).collect();
                path.reverse();
                return Ok(Some((path, time)));
            }
            for (next, due) in onward(node).into_iter().filter(|(next, _)| !self.parents.has(next.0)) {
                let order = order + MOVE + random.within(0..=noise);
                self.queue.push(Reverse((order.max(MOVE * due), (time + 1).max(due), next, node)));
            }
        }
        Ok(None)
    }
}
