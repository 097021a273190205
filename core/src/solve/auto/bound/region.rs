//! A *region* is the free cells that can be reached from an origin, usually the head, as a small graph of its own. It
//! is split into biconnected [blocks](crate::solve::blocks), and caps the length of a simple path or a cycle in each.
//!
//! Cells are coloured by the parity of the time at which they are first reached, as on a chessboard. An edge within one
//! colour is a *seam*; only a wrapped board with an odd side has any.
//!
//! **Why the caps are sound.** Take either colour. Each move of a path or cycle touches a cell of that
//! colour, or is a seam of the other. A cell is touched by at most two moves, and a path's end by one.

use std::ops::Range;

use super::flood::Arrival;
use crate::puzzle::{Graph, Index, ones};
use crate::solve::Stop;
use crate::solve::auto::Path;
use crate::solve::blocks::{Block, Blocks, NONE};
use crate::solve::budget::{Budget, Part, bytes};
use crate::solve::stamped::Stamped;

/// What the region makes of a cell when it first comes to it.
#[derive(Clone, Copy)]
pub(crate) enum Terrain {
    Free,
    /// The region ends here, and entering the cell is an event.
    Gate,
    Wall,
}

const GATE: u32 = NONE - 1;
/// A cell's share of the region, its blocks, its events and a question about them.
const BYTES_PER_CELL: usize = 160;
const CELLS_PER_CHECK: usize = 256;

/// Vertices are numbered in breadth-first order from the origin, which is vertex 0.
#[derive(Default)]
pub(crate) struct Region {
    /// Each vertex's cell, and the earliest time at which it is reached.
    pub(crate) vertices: Vec<Arrival>,
    /// Each vertex's neighbour in each direction, or `NONE`.
    pub(crate) next: Vec<[u32; 4]>,
    /// Each way out of the region: a vertex, and a [gate](Terrain::Gate) beside it.
    pub(crate) gates: Vec<(u32, Index)>,
    pub(crate) blocks: Blocks,
    /// Whether the parity of time colours the region like a chessboard.
    pub(crate) coloured: bool,
    /// Whether colours are relied on even where there are seams. It is set once for each solve.
    pub(crate) uses_seams: bool,
    /// For each block, its seams of each colour. Empty if the region is coloured.
    seams: Vec<[u32; 2]>,
    /// Whether free cells were made gates to keep the region small.
    pub(crate) truncated: bool,
    places: Stamped,
    slots: Vec<u8>,
}

impl Region {
    /// Builds the region, breadth first from `origin`. Once it has `most` cells, any further free cell is made a gate.
    pub(crate) fn survey(
        &mut self,
        graph: &Graph,
        origin: Arrival,
        most: usize,
        terrain: impl Fn(Arrival) -> Terrain,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        self.places.reset(graph.size(), Part::Places, budget)?;
        self.places.set(origin.cell, 0);
        self.vertices.clear();
        self.vertices.push(origin);
        self.next.clear();
        self.slots.clear();
        self.gates.clear();
        (self.coloured, self.truncated) = (true, false);

        while let Some(&at) = self.vertices.get(self.next.len()) {
            let (mut next, mut slots) = ([NONE; 4], 0);
            for (direction, cell) in graph.moves(at.cell) {
                if !self.places.has(cell) {
                    let arrival = Arrival { time: at.time + 1, cell };
                    let place = self.admit(arrival, terrain(arrival), most);
                    self.places.set(cell, place);
                }
                match self.places.get(cell) {
                    NONE => {}
                    GATE => self.gates.push((self.next.len() as u32, cell)),
                    vertex => {
                        next[direction as usize] = vertex;
                        slots |= 1 << direction as u8;
                        self.coloured &= self.vertices[vertex as usize].time != at.time;
                    }
                }
            }
            self.next.push(next);
            self.slots.push(slots);
            if self.next.len().is_multiple_of(CELLS_PER_CHECK) {
                budget.spend(2 * CELLS_PER_CHECK)?;
                budget.charge_memory(Part::Region, self.vertices.len() * BYTES_PER_CELL + bytes(&self.gates))?;
            }
        }
        budget.spend(2 * (self.next.len() % CELLS_PER_CHECK))?;
        let colour = |vertex: u32| self.vertices[vertex as usize].time as usize % 2;
        self.blocks.split(&self.next, |vertex| self.slots[vertex as usize], colour, budget)?;
        self.count_seams(budget)
    }

    fn count_seams(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        self.seams.clear();
        if self.coloured {
            return Ok(());
        }
        self.seams.resize(self.blocks.list.len(), [0; 2]);
        for vertex in 0..self.len() as u32 {
            let colour = self.colour(vertex);
            for next in self.next[vertex as usize] {
                if next < vertex && self.colour(next) == colour {
                    self.seams[self.blocks.of_edge(vertex, next) as usize][colour] += 1;
                }
            }
            budget.spend(1)?;
        }
        Ok(())
    }

    fn admit(&mut self, arrival: Arrival, terrain: Terrain, most: usize) -> u32 {
        match terrain {
            Terrain::Wall => NONE,
            Terrain::Gate => GATE,
            Terrain::Free if self.vertices.len() >= most => {
                self.truncated = true;
                GATE
            }
            Terrain::Free => {
                self.vertices.push(arrival);
                self.vertices.len() as u32 - 1
            }
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.vertices.len()
    }

    pub(crate) fn cell(&self, vertex: u32) -> Index {
        self.vertices[vertex as usize].cell
    }

    pub(crate) fn time(&self, vertex: u32) -> u32 {
        self.vertices[vertex as usize].time
    }

    pub(crate) fn colour(&self, vertex: u32) -> usize {
        self.time(vertex) as usize % 2
    }

    pub(crate) fn vertex(&self, cell: Index) -> Option<u32> {
        Some(self.places.get(cell)).filter(|&vertex| vertex < GATE)
    }

    pub(crate) fn neighbours(&self, vertex: u32) -> impl Iterator<Item = u32> + '_ {
        ones(self.slots[vertex as usize]).map(move |slot| self.next[vertex as usize][slot % 4])
    }

    /// The block that a vertex is in but is not the top of, which is where a block is entered. The origin has none.
    pub(crate) fn block_of(&self, vertex: u32) -> u32 {
        self.blocks.block_of[vertex as usize]
    }

    pub(crate) fn block(&self, block: u32) -> &Block {
        &self.blocks.list[block as usize]
    }

    /// Whether anything may be concluded from colours.
    pub(crate) fn trusts_colours(&self) -> bool {
        self.coloured || self.uses_seams
    }

    /// No cycle in the block is longer than this. Two cells count as a cycle, there and back.
    pub(crate) fn longest_cycle(&self, block: u32) -> u32 {
        self.cap_by_colours(block, [0; 2]).min(self.block(block).size())
    }

    /// No simple path to `vertex` from the top of its block is longer than this.
    pub(crate) fn longest_path_from_top(&self, vertex: u32) -> u32 {
        let (block, mut ends) = (self.block_of(vertex), [0; 2]);
        ends[self.colour(self.block(block).top)] += 1;
        ends[self.colour(vertex)] += 1;
        self.cap_by_colours(block, ends).min(self.block(block).size() - 1)
    }

    /// A cap on the moves in a block of a path with this many `ends` of each colour, or of a cycle.
    fn cap_by_colours(&self, block: u32, ends: [u32; 2]) -> u32 {
        let (cells, seams) = (self.block(block).colours, self.seams.get(block as usize).unwrap_or(&[0; 2]));
        let cap = |colour: usize| 2 * cells[colour] - ends[colour] + seams[1 - colour];
        if self.trusts_colours() { cap(0).min(cap(1)) } else { u32::MAX }
    }

    /// The shortest cycle that a snake of this girth might close.
    pub(crate) fn shortest_loop(&self, girth: u32) -> u32 {
        if self.coloured { girth.next_multiple_of(2) } else { girth.max(2) }
    }

    /// `least`, and also `least + 1` if the region has seams, so that a length may have either parity.
    pub(crate) fn each_parity(&self, least: u32) -> Range<u32> {
        least..least + if self.coloured { 1 } else { 2 }
    }

    /// A shortest path from the origin to `vertex`.
    pub(crate) fn path_to(&self, vertex: u32) -> Path {
        let nearer = |&at: &u32| self.neighbours(at).find(|&next| self.time(next) < self.time(at));
        let mut path = Path::with_capacity((self.time(vertex) - self.time(0)) as usize + 2);
        path.extend(std::iter::successors(Some(vertex), nearer).map(|at| self.cell(at)));
        path.reverse();
        path
    }
}
