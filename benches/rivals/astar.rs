//! The rivals: `pathfinding::astar` with the body as walls, and over whole bodies.

use std::time::Instant;

use pathfinding::prelude::astar;
use smallvec::SmallVec;
use snakepath::{Cell, Puzzle, Tail};

/// Row and column in one word, so that a node hashes in one step and needs no division.
type Node = u32;

fn node((row, column): Cell) -> Node {
    ((row + 1) << 16 | (column + 1)) as Node
}

/// A flat grid with a border of walls, so that a neighbour needs no bounds check of its own.
#[derive(Clone)]
pub(crate) struct Grid {
    blocked: Vec<bool>,
    width: usize,
    apples: Vec<Node>,
}

impl Grid {
    /// The walls alone.
    pub(crate) fn new(rows: &[String]) -> Self {
        let width = rows[0].len() + 2;
        let mut blocked = vec![true; (rows.len() + 2) * width];
        for (line, row) in blocked.chunks_mut(width).skip(1).zip(rows) {
            line[1..].iter_mut().zip(row.bytes()).for_each(|(cell, symbol)| *cell = symbol == b'#');
        }
        Self { blocked, width, apples: Vec::new() }
    }

    /// Becomes `walls` with more cells blocked and with apples, in the memory that it has.
    pub(crate) fn lay(
        &mut self,
        walls: &Self,
        blocked: impl Iterator<Item = Cell>,
        apples: impl Iterator<Item = Cell>,
    ) {
        self.blocked.clone_from(&walls.blocked);
        self.width = walls.width;
        blocked.for_each(|(row, column)| self.blocked[(row + 1) * self.width + column + 1] = true);
        self.apples.clear();
        self.apples.extend(apples.map(node));
    }

    /// The grid of a puzzle, with these cells blocked too.
    pub(crate) fn of(puzzle: &Puzzle, blocked: impl Iterator<Item = Cell>) -> Self {
        let walls = Self::new(&puzzle.map().to_rows());
        let mut grid = walls.clone();
        grid.lay(&walls, blocked, puzzle.apples());
        grid
    }

    fn neighbours(&self, at: Node) -> impl Iterator<Item = Node> + use<'_> {
        let is_free = |&next: &Node| !self.blocked[(next >> 16) as usize * self.width + (next & 0xffff) as usize];
        [at - (1 << 16), at + 1, at + (1 << 16), at - 1].into_iter().filter(is_free)
    }

    fn estimate(&self, at: Node) -> u32 {
        self.apples
            .iter()
            .map(|apple| (apple >> 16).abs_diff(at >> 16) + (apple & 0xffff).abs_diff(at & 0xffff))
            .min()
            .unwrap_or(0)
    }

    /// The usual shortcut. Everything that is closed now was blocked when the grid was built.
    pub(crate) fn route(&self, head: Cell) -> Option<(Vec<Node>, u32)> {
        astar(
            &node(head),
            |&at| self.neighbours(at).map(|next| (next, 1)),
            |&at| self.estimate(at),
            |at| self.apples.contains(at),
        )
    }
}

/// Exact A* whose state is the whole body, for the default rules. It gives `Err` at the deadline.
pub(crate) fn whole_bodies(puzzle: &Puzzle, walls: &Grid, deadline: Instant) -> Result<Option<usize>, ()> {
    assert!(!puzzle.wrap() && puzzle.tail() == Tail::Follow && puzzle.opens().count() == 0);
    let start: SmallVec<[Node; 10]> = puzzle.snake().map(node).collect();
    let successors = |body: &SmallVec<[Node; 10]>| {
        let staying = &body[..body.len() - 1];
        let moved = |head: Node| ([head].into_iter().chain(staying.iter().copied()).collect(), 1);
        walls.neighbours(body[0]).filter(|head| !staying.contains(head)).map(moved).collect::<SmallVec<[_; 4]>>()
    };
    let (mut popped, mut gave_up) = (0_u32, false);
    let is_done = |body: &SmallVec<[Node; 10]>| {
        popped += 1;
        gave_up = popped.is_multiple_of(256) && Instant::now() > deadline;
        gave_up || walls.apples.contains(&body[0])
    };
    let found = astar(&start, successors, |body| walls.estimate(body[0]), is_done);
    if gave_up { Err(()) } else { Ok(found.map(|(_, moves)| moves as usize)) }
}
