//! What the player of whole games asks the oracle: for a long path through some cells, and how they fall into rooms.
//! It checks each path that it is given, so nothing here needs to be sound.

use super::branch;
use super::question::{Question, Shape};
use super::windows::Best;
use crate::Direction;
use crate::puzzle::{Index, View};
use crate::solve::blocks::{Block, Blocks, NONE};
use crate::solve::{Budget, Stop};

/// Some cells of a map, as a graph of their own.
pub struct Area {
    /// A vertex is a place in this list.
    cells: Vec<Index>,
    /// The vertex of each cell of the map.
    vertices: Vec<u32>,
    next: Vec<[u32; 4]>,
    colours: Vec<bool>,
    is_coloured: bool,
}

impl Area {
    /// Some free cells. If a path cannot have them all, it tends to miss those that are listed last.
    pub fn new(puzzle: &View, cells: Vec<Index>) -> Self {
        let (map, graph) = (puzzle.map, puzzle.graph());
        let mut vertices = vec![NONE; graph.size()];
        (0..).zip(&cells).for_each(|(vertex, &cell)| vertices[cell as usize] = vertex);
        let beside = |&cell: &Index| {
            Direction::ALL.map(|step| graph.step(cell, step).map_or(NONE, |next| vertices[next as usize]))
        };
        let colours = cells.iter().map(|&cell| map.cell(cell)).map(|(row, column)| (row + column) % 2 == 1).collect();
        Self { next: cells.iter().map(beside).collect(), cells, vertices, colours, is_coloured: graph.coloured }
    }

    fn vertex(&self, cell: Index) -> u32 {
        self.vertices[cell as usize]
    }

    /// The [blocks](crate::solve::blocks), of which no cycle joins two: the size of the second largest, and whether the largest
    /// might hold a cycle through every cell.
    pub fn blocks(&self, budget: &mut Budget) -> Result<(u32, bool), Stop> {
        let mut blocks = Blocks::default();
        let slots = |vertex: u32| (0..4).map(|slot| u8::from(self.next[vertex as usize][slot] != NONE) << slot).sum();
        blocks.split(&self.next, slots, |vertex| self.colours[vertex as usize].into(), budget)?;
        let cap = |block: &Block| if self.is_coloured { block.longest_cycle() } else { block.size() };
        let [_, second] = blocks
            .list
            .iter()
            .map(Block::size)
            .fold([0; 2], |[first, second], size| [first.max(size), second.max(size.min(first))]);
        Ok((second, blocks.list.iter().any(|block| cap(block) as usize == self.cells.len())))
    }

    /// As long a path between two `ends` as about `ticks` can find, or a cycle if they are one cell. It passes `through`
    /// a cell if one is given, and has at least `enough` moves, and more than a `known` one, which may be empty. All
    /// those cells must be in the area.
    pub fn long_path(
        &self,
        ends: [Index; 2],
        through: Option<Index>,
        (known, enough): (&[Index], u32),
        (ticks, seed): (u64, u64),
        budget: &mut Budget,
    ) -> Result<Option<Vec<Index>>, Stop> {
        let [from, to] = ends.map(|cell| self.vertex(cell));
        let shape = if from == to { Shape::CycleThrough(from) } else { Shape::Path(from, to) };
        let all = self.cells.len() as u32 - u32::from(from != to);
        let is_odd = self.colours[from as usize] != self.colours[to as usize];
        let most = all - u32::from(self.is_coloured && (all % 2 == 1) != is_odd);
        let describe = |vertex: u32| (self.cells[vertex as usize], self.colours[vertex as usize]);
        let mut question =
            Question::new(&self.next, 0..self.cells.len() as u32, describe, shape, most, &mut Vec::new());
        question.required.extend(through.map(|cell| self.vertex(cell)));

        let joining = question.least - most;
        let known: Vec<_> = known.iter().map(|&cell| self.vertex(cell)).collect();
        let moves = known.len().saturating_sub(1) as u32;
        // Three moves are the fewest that the oracle's cycles have.
        let known = if moves > 0 && moves + joining > 2 {
            Best { length: moves + joining, edges: question.slots_along(&known) }
        } else {
            Best::default()
        };
        branch::longest(&question, known, (enough + joining).max(3), (ticks, seed), budget)
    }
}
