//! What a sweep remembers of a walk, numbered, with the moves from one such shape to the next.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::Direction;
use crate::puzzle::Index;
use crate::solve::Stop;
use crate::solve::auto::goal::{Stage, Stages};
use crate::solve::budget::{Budget, bytes};
use crate::solve::trail::Trail;
use crate::solve::tuning::MAX_ENTRIES_TO_CLEAR;

/// No shape, or no entry.
pub(super) const NONE: u32 = u32::MAX;
const NOT_LISTED: u32 = NONE - 1;

const MOVES_PER_WORD: usize = 32;
/// What each piece of work costs, in ticks.
const TICKS_PER_SHAPE: usize = 12;
pub(super) const STEPS_PER_TICK: usize = 2;
/// A key starts with the head's cell and the number of its moves, and then the pools' waits.
const HEADER: usize = 2;
const BITS_PER_POOL: usize = 16;
/// The healing cells that one word has room for.
pub(super) const MAX_POOLS: usize = 64 / BITS_PER_POOL;
const LONGEST_WAIT: u64 = (1 << BITS_PER_POOL) - 1;

/// How much of a walk tells two shapes apart.
#[derive(Clone, Default)]
pub(super) struct Memory {
    /// The last so many moves.
    pub(super) moves: u32,
    /// And one more for each meal, up to this many.
    pub(super) meals: u32,
    /// 1 if the move before those counts too, although the cell that it leads back to is open; otherwise 0.
    pub(super) tail: u32,
    /// Healing cells whose release is remembered however long ago the head was on them.
    pub(super) pools: Vec<Index>,
}

#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub(super) head: Index,
    /// What has been eaten, the head's cell included.
    pub(super) stage: Stage,
    pub(super) meals: u32,
    /// What entering the head's cell does at the start.
    pub(super) damage: i64,
    /// The fewest moves from there to the goal. It is 0 only on arrival.
    pub(super) to_go: u32,
    /// The sweep's latest entry with this shape, and its health.
    pub(super) entry: u32,
    pub(super) health: u32,
    next: [u32; 4],
}

#[derive(Default)]
pub(super) struct Shapes {
    pub(super) list: Vec<Shape>,
    memory: Memory,
    /// Each shape's key, end to end. Moves are two bits each, latest first, and point back along the walk.
    keys: Vec<u64>,
    width: usize,
    numbers: HashTable<u32>,
}

impl Shapes {
    /// Forgets all shapes, and makes number 0 the trail's head with no walk behind it.
    pub(super) fn reset(&mut self, memory: Memory, trail: &Trail) {
        if self.numbers.capacity() > 4 * MAX_ENTRIES_TO_CLEAR {
            *self = Self::default();
        }
        self.width = HEADER + ((memory.moves + memory.meals + memory.tail) as usize).div_ceil(MOVES_PER_WORD);
        self.memory = memory;
        self.numbers.clear();
        self.keys.clear();
        self.keys.resize(self.width, 0);
        self.keys[0] = trail.head().into();
        self.list.clear();
        self.list.push(Shape {
            head: trail.head(),
            stage: Stages::START,
            meals: 0,
            damage: 0,
            to_go: 1,
            entry: NONE,
            health: 0,
            next: [NOT_LISTED; 4],
        });
    }

    /// The memory that is needed to take a few more shapes. A table that grows takes three times its size.
    pub(super) fn bytes(&self) -> usize {
        2 * (bytes(&self.list) + bytes(&self.keys)) + 3 * self.numbers.allocation_size()
    }

    /// The shapes after each move that keeps off the remembered cells, padded with [`NONE`], if they are known.
    #[inline]
    pub(super) fn listed_after(&self, shape: u32) -> Option<[u32; 4]> {
        Some(self.list[shape as usize].next).filter(|next| next[0] != NOT_LISTED)
    }

    /// Works them out.
    pub(super) fn list_after(
        &mut self,
        shape: u32,
        trail: &Trail,
        stages: &mut Stages,
        budget: &mut Budget,
    ) -> Result<[u32; 4], Stop> {
        let (head, key) = (self.list[shape as usize].head, &self.keys[shape as usize * self.width..][..self.width]);
        let (moves, waits) = ((key[0] >> 32) as usize, key[1]);
        let mut targets = Direction::ALL.map(|step| trail.graph.step(head, step).unwrap_or(NONE));
        let mut close = |cell: Index| strike_out(&mut targets, cell);
        let back =
            |at: usize| Direction::ALL[(key[HEADER + at / MOVES_PER_WORD] >> (at % MOVES_PER_WORD * 2)) as usize % 4];
        let closed = (trail.girth() + self.list[shape as usize].meals).saturating_sub(2) as usize;
        trail.graph.walk(head, (0..moves.min(closed)).map(back)).for_each(&mut close);
        for (pool, &cell) in self.memory.pools.iter().enumerate() {
            if wait_of(waits, pool) > 0 {
                close(cell);
            }
        }

        let mut next = [NONE; 4];
        let open = Direction::ALL.into_iter().zip(targets).filter(|&(_, cell)| cell != NONE);
        for (next, (step, cell)) in next.iter_mut().zip(open) {
            let stage = stages.after(self.list[shape as usize].stage, cell, budget)?;
            self.push_key(shape, step, cell, stages.meals(stage), trail.girth());
            *next = self.number_last_key(stage, trail, stages);
            budget.spend(TICKS_PER_SHAPE)?;
        }
        self.list[shape as usize].next = next;
        budget.spend((moves + self.width) / STEPS_PER_TICK).map(|()| next)
    }

    /// Appends the key of a shape after one more move.
    fn push_key(&mut self, shape: u32, step: Direction, cell: Index, meals: u32, girth: u32) {
        let (start, old) = (self.keys.len(), shape as usize * self.width);
        self.keys.extend_from_within(old..old + self.width);
        let key = &mut self.keys[start..];
        let remembered = (self.memory.moves + meals.min(self.memory.meals)).min((girth + meals).saturating_sub(2));
        let moves = ((key[0] >> 32) + 1).min((remembered + self.memory.tail).into());
        key[0] = moves << 32 | u64::from(cell);

        let wait = |(pool, &pool_cell): (usize, &Index)| {
            let moves = if pool_cell == cell { u64::from(girth - 1) } else { wait_of(key[1], pool).saturating_sub(1) };
            moves.min(LONGEST_WAIT) << (pool * BITS_PER_POOL)
        };
        key[1] = self.memory.pools.iter().enumerate().map(wait).sum();

        let mut carry = step.opposite() as u64;
        for word in &mut key[HEADER..] {
            (*word, carry) = (*word << 2 | carry, *word >> 62);
        }
        // A move that no longer fits is forgotten.
        if let Some(word) = key.get_mut(HEADER + moves as usize / MOVES_PER_WORD) {
            *word &= (1 << (moves as usize % MOVES_PER_WORD * 2)) - 1;
        }
    }

    /// The number of the shape with the last key in this stage. The key is dropped if that shape is not new.
    fn number_last_key(&mut self, stage: Stage, trail: &Trail, stages: &Stages) -> u32 {
        let (new, width) = (self.list.len() as u32, self.width);
        let key = |shape: u32| &self.keys[shape as usize * width..][..width];
        let stage_of = |shape: u32| self.list.get(shape as usize).map_or(stage, |shape| shape.stage);
        let hash = |&shape: &u32| {
            key(shape).iter().fold(stage_of(shape).into(), |hash: u64, word| FxBuildHasher.hash_one((hash, word)))
        };
        let is_same = |&old: &u32| key(old).iter().zip(key(new)).all(|(a, b)| a == b) && stage_of(old) == stage;
        let number = *self.numbers.entry(hash(&new), is_same, hash).or_insert(new).get();
        if number == new {
            let (head, meals) = (key(new)[0] as Index, stages.meals(stage));
            let (damage, to_go) = (trail.puzzle.damage_after(0, head), stages.moves_left(stage, head));
            self.list.push(Shape { head, stage, meals, damage, to_go, entry: NONE, health: 0, next: [NOT_LISTED; 4] });
        } else {
            self.keys.truncate(new as usize * width);
        }
        number
    }
}

/// Puts [`NONE`] in place of a cell.
#[inline]
pub(super) fn strike_out(cells: &mut [Index; 4], cell: Index) {
    for target in cells {
        *target = if *target == cell { NONE } else { *target };
    }
}

/// The moves that may not end on a pool, from now.
fn wait_of(waits: u64, pool: usize) -> u64 {
    waits >> (pool * BITS_PER_POOL) & LONGEST_WAIT
}
