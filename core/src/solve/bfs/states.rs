//! A set of whole bodies, two bits a segment.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;

use crate::puzzle::{Graph, Index};
use crate::solve::Stop;
use crate::solve::budget::{Budget, bytes};
use crate::{Direction, Route};

/// Many small tables grow in short pauses, between which the clock is read.
const SHARDS: usize = 64;
/// The words before a state's links: head, stacked segments, clock, health and neck.
const HEADER: usize = 5;

/// Everything on which the future of a game depends.
#[derive(Clone, Default)]
pub(super) struct Snapshot {
    /// Head first.
    pub(super) body: Vec<Index>,
    /// The moves made, counted only while a cell has yet to open or to fade.
    pub(super) clock: u32,
    pub(super) health: u32,
    /// One bit for each apple that has been eaten on the way. Each has made the snake grow.
    pub(super) eaten: Vec<u32>,
    /// The cell that the head has just left, if it may not go back there.
    pub(super) neck: Option<Index>,
}

impl Snapshot {
    pub(super) fn meals(&self) -> usize {
        self.eaten.iter().map(|word| word.count_ones() as usize).sum()
    }
}

/// States numbered in the order in which they were first added.
pub(super) struct States<'a> {
    graph: Graph<'a>,
    /// The length before any meal.
    segments: usize,
    growth: usize,
    /// The words of `eaten`, which end each state.
    eaten_words: usize,
    width: usize,
    words: Vec<u32>,
    /// The state from which each was first reached.
    parents: Vec<u32>,
    shards: Vec<HashTable<u32>>,
}

impl<'a> States<'a> {
    /// For a snake that may eat up to `apples` on the way, and has so much `growth` from each.
    pub(super) fn new(graph: Graph<'a>, segments: usize, apples: usize, growth: usize) -> Self {
        let (eaten_words, shards) = (apples.div_ceil(32), vec![HashTable::new(); SHARDS]);
        let width =
            HEADER + (segments + apples.saturating_mul(growth).min(graph.size()) - 1).div_ceil(16) + eaten_words;
        Self { graph, segments, growth, eaten_words, width, words: Vec::new(), parents: Vec::new(), shards }
    }

    pub(super) fn len(&self) -> u32 {
        self.parents.len() as u32
    }

    pub(super) fn bytes(&self) -> usize {
        // A table is at least 7/16 full, at five bytes a slot.
        size_of_val(&self.words[..]) + bytes(&self.parents) + self.parents.len() * 12
    }

    /// Returns the state's number, and whether it is new.
    pub(super) fn add(&mut self, state: &Snapshot, parent: u32, budget: &mut Budget) -> Result<(u32, bool), Stop> {
        let (number, start, width) = (self.len(), self.words.len(), self.width);
        let links = state.body.windows(2).take_while(|pair| pair[0] != pair[1]);
        let neck = state.neck.map_or(0, |cell| cell + 1);
        self.words.extend([state.body[0], state.body.len() as u32 - 1, state.clock, state.health, neck]);
        self.words.resize(start + width - self.eaten_words, 0);
        self.words.extend(&state.eaten);
        for (at, pair) in links.enumerate() {
            self.words[start + 1] -= 1;
            self.words[start + HEADER + at / 16] |= (self.graph.direction(pair[0], pair[1]) as u32) << (at % 16 * 2);
            budget.spend(1)?;
        }

        let packed = |number: u32| &self.words[number as usize * width..][..width];
        let hash_of = |&number: &u32| FxBuildHasher.hash_one(packed(number));
        let hash = hash_of(&number);
        match self.shards[(hash >> 40) as usize % SHARDS].entry(hash, |&old| packed(old) == packed(number), hash_of) {
            Entry::Occupied(old) => {
                self.words.truncate(start);
                Ok((*old.get(), false))
            }
            Entry::Vacant(slot) => {
                slot.insert(number);
                self.parents.push(parent);
                Ok((number, true))
            }
        }
    }

    pub(super) fn load(&self, number: u32, state: &mut Snapshot, budget: &mut Budget) -> Result<(), Stop> {
        let packed = &self.words[number as usize * self.width..][..self.width];
        let (mut cell, stacked) = (packed[0], packed[1] as usize);
        (state.clock, state.health, state.neck) = (packed[2], packed[3], packed[4].checked_sub(1));
        state.body.clear();
        state.eaten.clear();
        state.eaten.extend(&packed[self.width - self.eaten_words..]);
        let segments = self.segments + self.growth * state.meals();
        for at in 0..segments - 1 - stacked {
            state.body.push(cell);
            let link = Direction::ALL[(packed[HEADER + at / 16] >> (at % 16 * 2)) as usize % 4];
            cell = self.graph.step(cell, link).expect("a stored link joins two free cells");
            budget.spend(1)?;
        }
        state.body.resize(segments, cell);
        budget.spend(stacked)
    }

    /// The moves from the first state to this one, and on to `last`.
    pub(super) fn route(&self, number: u32, last: Index) -> Route {
        let ancestors = std::iter::successors(Some(number), |&at| (at > 0).then(|| self.parents[at as usize]));
        let mut walk: Vec<Index> = ancestors.map(|at| self.words[at as usize * self.width]).collect();
        walk.reverse();
        walk.push(last);
        self.graph.route(&walk)
    }
}
