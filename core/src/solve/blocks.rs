//! Biconnected blocks, by Tarjan's method without recursion.
//!
//! A block is a largest set of cells that no single cell cuts in two. Every cycle lies in one block, and a simple path
//! that leaves a block never returns to it. Two rooms that share one cell are two blocks, and each edge of a corridor
//! that is on no cycle is a block of its own. Seen from the *root*, where the search starts, the blocks form a tree.

use super::Stop;
use super::budget::Budget;

/// No vertex, or no block.
pub(crate) const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(crate) struct Block {
    /// The block's vertex that is nearest to the root. Every path from the root enters the block there.
    pub(crate) top: u32,
    /// How many vertices it has of each of the two colours, as on a chessboard. The top is included.
    pub(crate) colours: [u32; 2],
}

impl Block {
    pub(crate) fn size(&self) -> u32 {
        self.colours[0] + self.colours[1]
    }

    /// A cap on the length of a cycle in the block. A cycle alternates colours, so the rarer colour caps it.
    pub(crate) fn longest_cycle(&self) -> u32 {
        2 * self.colours[0].min(self.colours[1])
    }
}

#[derive(Default)]
pub(crate) struct Blocks {
    /// The blocks. Each comes before those that lie between it and the root.
    pub(crate) list: Vec<Block>,
    /// For each vertex, the one block that it is in but not the top of; `NONE` for a root.
    pub(crate) block_of: Vec<u32>,
    /// When each vertex was discovered, from 1.
    order: Vec<u32>,
    stack: Vec<u32>,
    path: Vec<Frame>,
}

struct Frame {
    vertex: u32,
    untried: u8,
    /// The earliest vertex that the subtree below has an edge to.
    low: u32,
}

impl Blocks {
    /// Splits the graph in which `vertex` has an edge to `next[vertex][slot]` for each bit `slot` of
    /// `slots(vertex)`. Vertex 0 is the first root.
    pub(crate) fn split<const N: usize>(
        &mut self,
        next: &[[u32; N]],
        slots: impl Fn(u32) -> u8,
        colour: impl Fn(u32) -> usize,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let Self { list, block_of, order, stack, path } = self;
        list.clear();
        stack.clear();
        path.clear();
        refill(block_of, next.len(), NONE);
        refill(order, next.len(), 0);
        let mut clock = 0;
        for root in 0..next.len() as u32 {
            if order[root as usize] != 0 {
                continue;
            }
            clock += 1;
            order[root as usize] = clock;
            let mut at = Frame { vertex: root, untried: slots(root), low: clock };
            loop {
                if at.untried != 0 {
                    let vertex = next[at.vertex as usize][at.untried.trailing_zeros() as usize];
                    at.untried &= at.untried - 1;
                    if order[vertex as usize] == 0 {
                        clock += 1;
                        order[vertex as usize] = clock;
                        stack.push(vertex);
                        path.push(std::mem::replace(&mut at, Frame { vertex, untried: slots(vertex), low: clock }));
                    } else {
                        at.low = at.low.min(order[vertex as usize]);
                    }
                    continue;
                }
                budget.spend(2)?;
                let Some(parent) = path.pop() else { break };
                if at.low >= order[parent.vertex as usize] {
                    let mut block = Block { top: parent.vertex, colours: [0; 2] };
                    block.colours[colour(block.top)] = 1;
                    while let Some(member) = stack.pop() {
                        block_of[member as usize] = list.len() as u32;
                        block.colours[colour(member)] += 1;
                        budget.spend(1)?;
                        if member == at.vertex {
                            break;
                        }
                    }
                    list.push(block);
                }
                at = Frame { low: parent.low.min(at.low), ..parent };
            }
        }
        Ok(())
    }

    /// The block that holds the edge between two neighbours.
    #[inline]
    pub(crate) fn of_edge(&self, a: u32, b: u32) -> u32 {
        self.block_of[if self.order[a as usize] > self.order[b as usize] { a } else { b } as usize]
    }
}

/// Makes `items` hold `count` copies of `value`, in the memory that it has.
pub(crate) fn refill<T: Clone>(items: &mut Vec<T>, count: usize, value: T) {
    items.clear();
    items.resize(count, value);
}
