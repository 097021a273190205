//! Lists what can happen first to the snake. An *event* is that the head closes a loop, or enters a *gate*: a cell that
//! is closed when first reached, or a *stop*, which is an apple or target that the route must come to next. Until then
//! the head stays in the [region](super::region) of free cells round it. With no event, the snake is trapped.
//!
//! **Why it is sound.** Until its first event, a walk is a simple path in the region. Such a path crosses the
//! biconnected blocks between the head and its end once each, and alternates chessboard colours, so colour counts cap
//! its length: a gate that opens later than that cannot be the first event. A loop lies in one block, which must hold a
//! cycle of the girth. It closes at the block's *top*, its cell nearest to the head, or at a cell with at least three
//! edges in the block: one to come by, and two of the cycle. So every route, and every endless walk, starts with one of
//! the events that remain, no sooner than the time listed for it.
//!
//! An event stands for the paths to a gate, or the cycles, of one parity of length. Where the region has
//! no chessboard colouring, each is listed once for each parity.

use super::flood::Arrival;
use super::region::{Region, Terrain};
use crate::puzzle::Index;
use crate::solve::Stop;
use crate::solve::budget::Budget;
use crate::solve::trail::{NEVER, Trail};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// The head leaves the region from this vertex.
    Gate { from: u32 },
    /// The head returns to this vertex, round a cycle in this block.
    Loop { at: u32, block: u32 },
}

#[derive(Clone, Copy)]
pub(crate) struct Event {
    pub(crate) kind: Kind,
    /// Where the head is after the event, and the earliest that it can be there.
    pub(crate) arrival: Arrival,
}

#[derive(Default)]
pub(crate) struct Events {
    pub(crate) region: Region,
    pub(crate) list: Vec<Event>,
    /// For each vertex, a cap on the moves of a simple path to it.
    longest: Vec<u32>,
}

impl Events {
    /// Lists the events that could come first from the trail's position, in a region of `most` cells.
    pub(crate) fn find(&mut self, trail: &Trail, most: usize, budget: &mut Budget) -> Result<(), Stop> {
        let terrain = |Arrival { time, cell }| match trail.release(cell) {
            NEVER.. => Terrain::Wall,
            release if release <= time && !trail.is_stop(cell) => Terrain::Free,
            _ => Terrain::Gate,
        };
        self.region.survey(&trail.graph, Arrival::of_head(trail), most, terrain, budget)?;
        self.list.clear();
        self.cap_paths(budget)?;
        self.list_gates(trail, budget)?;
        self.list_loops(trail, budget)
    }

    /// If there is no event, no walk has more moves than this.
    pub(crate) fn longest_path(&self) -> u32 {
        self.longest.iter().copied().max().unwrap_or(0)
    }

    fn cap_paths(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let region = &self.region;
        self.longest.clear();
        self.longest.push(0);
        for vertex in 1..region.len() as u32 {
            let top = region.block(region.block_of(vertex)).top;
            self.longest.push(self.longest[top as usize] + region.longest_path_from_top(vertex));
            budget.spend(1)?;
        }
        Ok(())
    }

    fn list_gates(&mut self, trail: &Trail, budget: &mut Budget) -> Result<(), Stop> {
        for &(from, cell) in &self.region.gates {
            let (soonest, release) = (self.region.time(from) + 1, trail.release(cell));
            let latest = trail.now() + self.longest[from as usize] + 1;
            for time in self.region.each_parity(soonest) {
                let arrival = Arrival::waiting(cell, time, release);
                if arrival.time <= latest {
                    self.list.push(Event { kind: Kind::Gate { from }, arrival });
                }
            }
            budget.spend(1)?;
        }
        Ok(())
    }

    fn list_loops(&mut self, trail: &Trail, budget: &mut Budget) -> Result<(), Stop> {
        let region = &self.region;
        let lengths = region.each_parity(region.shortest_loop(trail.girth()));
        let tops = (0..).zip(&region.blocks.list).map(|(number, block)| (block.top, number));
        let others = (1..region.len() as u32).map(|at| (at, region.block_of(at)));
        for (at, block) in tops.chain(others) {
            let edges_in_block =
                || region.neighbours(at).filter(|&next| region.blocks.of_edge(at, next) == block).count();
            for length in lengths.clone().filter(|&length| length <= region.longest_cycle(block)) {
                if length == 2 || region.block(block).top == at || edges_in_block() > 2 {
                    let arrival = Arrival { time: region.time(at) + length, cell: region.cell(at) };
                    self.list.push(Event { kind: Kind::Loop { at, block }, arrival });
                }
            }
            budget.spend(1)?;
        }
        Ok(())
    }

    /// The position in the list of the earliest event.
    pub(crate) fn earliest(&self) -> Option<usize> {
        (0..self.list.len()).min_by_key(|&event| self.list[event].arrival.time)
    }

    /// The position in the list of the earliest event that leaves the head on `cell`.
    pub(crate) fn earliest_on(&self, cell: Index) -> Option<usize> {
        let on_cell = (0..self.list.len()).filter(|&event| self.list[event].arrival.cell == cell);
        on_cell.min_by_key(|&event| self.list[event].arrival.time)
    }

    /// The events as starting points for a flood. With no chessboard colouring, the way to a loop may be a move longer.
    pub(crate) fn seeds(&self) -> impl Iterator<Item = Arrival> + '_ {
        let has_either_stem = move |event: &&Event| !self.region.coloured && matches!(event.kind, Kind::Loop { .. });
        let later = |event: &Event| Arrival { time: event.arrival.time + 1, ..event.arrival };
        self.list.iter().map(|event| event.arrival).chain(self.list.iter().filter(has_either_stem).map(later))
    }
}
