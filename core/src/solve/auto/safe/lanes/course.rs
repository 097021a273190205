//! The *course*: the cells and edges that a route might use, if it enters no cell twice and is to end by a given time.
//! Its last cells are given as an *approach*: the apple or target, called the *stop*, and then the cells before it.
//!
//! **Why it is sound.** A route is on a cell no sooner than the flood from the head. Going back from the stop, it is
//! there no later than one move before its latest time on the next cell. As it enters no cell twice, it keeps to the
//! biconnected blocks between its ends, and needs a different cell for each move.

use std::collections::BinaryHeap;

use crate::Direction;
use crate::puzzle::Index;
use crate::solve::Stop;
use crate::solve::auto::bound::{Arrival, Flood, Heuristic};
use crate::solve::blocks::{Blocks, NONE, refill};
use crate::solve::budget::Budget;
use crate::solve::trail::{Mode, Trail};

/// A cell, and the times between which a route may be on it.
#[derive(Clone, Copy)]
struct Window {
    cell: Index,
    earliest: u32,
    latest: u32,
}

#[derive(Default)]
pub(super) struct Course {
    /// The course's cells, the latest first: from the stop to the head.
    windows: Vec<Window>,
    /// The stop and the cells that join the blocks, which every route passes, at their latest times, the latest first.
    pub(super) passes: Vec<Arrival>,
    /// For each cell of the board, its vertex.
    numbers: Vec<u32>,
    /// Each vertex's neighbour in each direction.
    next: Vec<[u32; 4]>,
    blocks: Blocks,
}

impl Course {
    /// Finds the course of the simple routes that end with `approach` by `time`, and says whether there is one.
    pub(super) fn find(
        &mut self,
        trail: &mut Trail,
        approach: &[Index],
        time: u32,
        flood: &mut Flood,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        refill(&mut self.numbers, trail.graph.size(), NONE);
        self.windows.clear();
        self.next.clear();
        let Some(at_first) = (time + 1).checked_sub(approach.len() as u32) else { return Ok(false) };
        let now = trail.now();
        trail.avoiding(Mode::BeforeStop, approach, |trail| {
            let to_first = Heuristic::new(trail.puzzle, &approach[approach.len() - 1..]);
            flood.run(trail, Arrival::of_first_moves(trail), &to_first, at_first, |_| false, budget)
        })?;

        for (&cell, latest) in approach.iter().zip((at_first..=time).rev()) {
            self.add(Window { cell, earliest: latest, latest });
        }
        for pair in approach.windows(2) {
            self.join(pair[0], trail.graph.direction(pair[0], pair[1]), pair[1]);
        }
        self.spread_back(trail, flood, budget)?;
        self.add(Window { cell: trail.head(), earliest: now, latest: now });
        for (direction, cell) in trail.graph.moves(trail.head()) {
            let is_first_move = trail.release(cell) <= now + 1 && !approach[..approach.len() - 1].contains(&cell);
            if is_first_move && self.has(cell) && at_first > now {
                self.join(trail.head(), direction, cell);
            }
        }
        self.drop_side_blocks(budget)
    }

    /// Goes back from the last window, breadth first, over the cells that the flood reaches in time.
    fn spread_back(&mut self, trail: &Trail, flood: &Flood, budget: &mut Budget) -> Result<(), Stop> {
        let mut vertex = self.windows.len() - 1;
        while let Some(&Window { cell, latest, .. }) = self.windows.get(vertex) {
            for (direction, before) in trail.graph.moves(cell) {
                let earliest = flood.time(before, &trail.graph);
                if earliest < latest && before != trail.head() {
                    if !self.has(before) {
                        self.add(Window { cell: before, earliest, latest: latest - 1 });
                    }
                    self.join(cell, direction, before);
                }
            }
            budget.spend(3)?;
            vertex += 1;
        }
        Ok(())
    }

    /// Keeps the blocks between the head and the stop, and says whether they are connected.
    fn drop_side_blocks(&mut self, budget: &mut Budget) -> Result<bool, Stop> {
        let Self { windows, passes, numbers, next, blocks } = self;
        let slots = |vertex: u32| (0..4).map(|slot| u8::from(next[vertex as usize][slot] != NONE) << slot).sum();
        blocks.split(next, slots, |_| 0, budget)?;
        let mut is_between = vec![false; blocks.list.len()];
        let mut vertex = windows.len() - 1;
        passes.clear();
        while let Some(block) = blocks.list.get(blocks.block_of[vertex] as usize) {
            is_between[blocks.block_of[vertex] as usize] = true;
            vertex = block.top as usize;
            passes.push(Arrival { time: windows[vertex].latest, cell: windows[vertex].cell });
        }
        passes.reverse();
        windows.retain(|window| {
            let number = &mut numbers[window.cell as usize];
            if is_between.get(blocks.block_of[*number as usize] as usize) == Some(&false) {
                *number = NONE;
            }
            *number != NONE
        });
        Ok(vertex == 0)
    }

    /// Whether each move of a route that takes all the time can have a cell of its own. Going back in time, each move
    /// takes, of the cells whose windows hold it, the one whose window starts last: that is the first to be of no use.
    pub(super) fn has_cell_for_each_move(&self, coloured: bool, budget: &mut Budget) -> Result<bool, Stop> {
        let mut earliest_by_parity = [BinaryHeap::new(), BinaryHeap::new()];
        let parity = |time: u32| usize::from(coloured && time % 2 == 1);
        let mut windows = self.windows.iter().peekable();
        for time in (self.windows[self.windows.len() - 1].latest + 1..=self.windows[0].latest).rev() {
            while let Some(window) = windows.next_if(|window| window.latest >= time) {
                earliest_by_parity[parity(window.latest)].push(window.earliest);
            }
            let candidates = &mut earliest_by_parity[parity(time)];
            if !std::iter::from_fn(|| candidates.pop()).any(|earliest| earliest <= time) {
                return Ok(false);
            }
            budget.spend(4)?;
        }
        Ok(true)
    }

    fn add(&mut self, window: Window) {
        self.numbers[window.cell as usize] = self.windows.len() as u32;
        self.windows.push(window);
        self.next.push([NONE; 4]);
    }

    fn join(&mut self, from: Index, direction: Direction, to: Index) {
        let [from, to] = [from, to].map(|cell| self.numbers[cell as usize]);
        self.next[from as usize][direction as usize] = to;
        self.next[to as usize][direction.opposite() as usize] = from;
    }

    /// How many cells it has.
    pub(super) fn len(&self) -> usize {
        self.windows.len()
    }

    pub(super) fn has(&self, cell: Index) -> bool {
        self.numbers[cell as usize] != NONE
    }

    /// Whether the course has the edge from a cell to its neighbour in a direction.
    pub(super) fn has_edge(&self, from: Index, direction: Direction, to: Index) -> bool {
        self.has(from) && self.has(to) && self.next[self.numbers[from as usize] as usize][direction as usize] != NONE
    }
}
