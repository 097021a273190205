//! A short search over whole bodies, for a small board that the [kernel](crate::solve::kernel) has left open.
//!
//! Most such boards need the snake to turn round, to waste a few moves until a cell opens, or to see that it is trapped.
//! This settles those in a few dozen steps, which is less than it costs to set the rest of the engine up. Like the kernel
//! it leaves health, `safe` and growth aside.
//!
//! It is a fringe search. For each bound in turn it goes depth first, by the moves that [`Reach`] allows within the bound.
//! A walk that has other moves waits in the fringe for the next bound.
//!
//! **Why it is exact.** Every legal move is made under the first bound that could be met with it. A walk is dropped only
//! if another with the same body came no later. Bodies are compared by the head's cell and the last girth − 2 moves,
//! which give all the cells that the snake closes. Until every cell has opened and every hazard has
//! faded, the times must be equal too.

use smallvec::smallvec;

use crate::puzzle::{Index, SMALL_SIZE};
use crate::solve::budget::Budget;
use crate::solve::kernel::{Finding, Kernel, Reach};
use crate::solve::trail::Trail;
use crate::solve::{Stop, tuning};
use crate::{Direction, Route};

const TICKS_PER_WALK: usize = 2;
/// The most moves that [`Walk::last_moves`] holds. Longer snakes are not compared.
const MOVES_IN_KEY: u32 = 16;
const TABLE_BITS: u32 = 12;

#[derive(Clone, Copy, Default)]
struct Walk {
    /// Two bits for each, with the latest lowest.
    last_moves: u32,
    cell: u16,
    moves: u16,
    /// The number of the walk that is one move shorter.
    parent: u32,
}

/// A walk by its number, with a bit for each move that is yet to be made from it.
#[derive(Clone, Copy)]
struct Branch {
    walk: u32,
    untried: u8,
}

#[derive(Default)]
pub(crate) struct ShortSearch {
    reach: Reach,
    walks: Vec<Walk>,
    /// The branches that wait under this bound, and for the next.
    stack: Vec<Branch>,
    fringe: Vec<Branch>,
    /// A bit for each cell that any walk has entered. A move to any other cell can neither run into its own walk nor
    /// repeat another.
    entered: [u32; SMALL_SIZE / 32],
    /// The latest walk with each hash. An entry may be left over from another puzzle, so it is only a hint.
    table: Vec<u16>,
}

impl ShortSearch {
    /// Goes on from the finding that no route has fewer moves than `least`. The head must not be on a stop.
    pub(crate) fn run(
        &mut self,
        trail: &Trail,
        kernel: &Kernel,
        least: u32,
        budget: &mut Budget,
    ) -> Result<Finding, Stop> {
        let (girth, all_open) = (trail.girth(), trail.all_open(0) - trail.start);
        let most_walks = tuning::short_search_walks(girth, all_open);
        kernel.reach(trail.puzzle, &mut self.reach);
        budget.spend(self.reach.layers() as usize)?;
        self.table.resize(1 << TABLE_BITS, 0);
        self.entered = [0; _];
        self.walks.clear();
        self.stack.clear();
        self.fringe.clear();
        self.walks.push(Walk { cell: trail.head() as u16, ..Walk::default() });
        self.fringe.push(Branch { walk: 0, untried: self.moves_from(trail, trail.head()) });

        for bound in least.max(1).. {
            if self.fringe.is_empty() {
                break;
            }
            std::mem::swap(&mut self.stack, &mut self.fringe);
            budget.spend(self.stack.len())?;
            while let Some(mut branch) = self.stack.pop() {
                while let Some(walk) = self.extend(branch, trail, bound) {
                    if trail.is_stop(walk.cell.into()) {
                        self.walks.push(walk);
                        return Ok(Finding::Shortest(walk.moves.into()));
                    } else if self.walks.len() > most_walks {
                        return Ok(Finding::AtLeast(bound));
                    } else if self.is_repeat(walk, girth.saturating_sub(2), all_open) {
                        break;
                    }
                    let back = u8::from(girth > 2) << ((walk.last_moves ^ 2) % 4);
                    branch = Branch {
                        walk: self.walks.len() as u32,
                        untried: self.moves_from(trail, walk.cell.into()) & !back,
                    };
                    self.entered[usize::from(walk.cell) % SMALL_SIZE / 32] |= 1 << (walk.cell % 32);
                    self.walks.push(walk);
                    budget.spend(TICKS_PER_WALK)?;
                }
            }
        }
        Ok(Finding::NoRoute)
    }

    /// The route that the last run has found.
    pub(crate) fn route(&self) -> Route {
        let mut walk = self.walks[self.walks.len() - 1];
        let mut route = Route(smallvec![Direction::Up; walk.moves.into()]);
        for step in route.0.iter_mut().rev() {
            (*step, walk) = (Direction::from_bits(walk.last_moves), self.walks[walk.parent as usize]);
        }
        route
    }

    /// The moves from a cell that walls allow, and after which a stop can be reached at all.
    #[inline(always)]
    fn moves_from(&self, trail: &Trail, cell: Index) -> u8 {
        trail.graph.move_bits(cell) & self.reach.first_moves(cell, u32::MAX)
    }

    /// Makes the first legal move of a branch that is within the bound, and leaves its other moves to wait.
    #[inline]
    fn extend(&mut self, mut branch: Branch, trail: &Trail, bound: u32) -> Option<Walk> {
        let walk = self.walks[branch.walk as usize];
        let mut within = branch.untried & self.reach.first_moves(walk.cell.into(), bound - u32::from(walk.moves));
        let mut longer = None;
        while within != 0 && longer.is_none() {
            // Straight on first, and then clockwise.
            let ahead = walk.last_moves % 4;
            let step = Direction::from_bits(ahead + ((within * 0x11) >> ahead).trailing_zeros());
            (within, branch.untried) = (within ^ 1 << step as u8, branch.untried ^ 1 << step as u8);
            let (cell, moves) = (trail.graph.step(walk.cell.into(), step)?, walk.moves + 1);
            if trail.release(cell) <= trail.start + u32::from(moves)
                && !(self.was_entered(cell) && self.covers(walk, trail.girth() - 1, cell))
            {
                longer = Some(Walk {
                    last_moves: walk.last_moves << 2 | step as u32,
                    cell: cell as u16,
                    moves,
                    parent: branch.walk,
                });
            }
        }
        let list = std::hint::select_unpredictable(within == 0, &mut self.fringe, &mut self.stack);
        list.push(branch);
        list.truncate(list.len() - usize::from(branch.untried == 0));
        longer
    }

    #[inline]
    fn was_entered(&self, cell: Index) -> bool {
        self.entered[cell as usize % SMALL_SIZE / 32] >> (cell % 32) & 1 == 1
    }

    /// Whether a cell is among the last `cells` of a walk.
    #[inline]
    fn covers(&self, mut walk: Walk, cells: u32, cell: Index) -> bool {
        let mut is_covered = false;
        for _ in 0..cells.min(walk.moves.into()) {
            is_covered |= Index::from(walk.cell) == cell;
            walk = self.walks[walk.parent as usize];
        }
        is_covered
    }

    /// Whether a walk that came no later has the same cell and the same last `moves`. If not, this one is noted as the
    /// next to be added.
    #[inline]
    fn is_repeat(&mut self, walk: Walk, moves: u32, all_open: u32) -> bool {
        if moves > MOVES_IN_KEY || u32::from(walk.moves) < moves {
            return false;
        }
        let key = |walk: &Walk| {
            let (body, time) =
                (u64::from(walk.last_moves) & ((1 << (2 * moves)) - 1), u32::from(walk.moves).min(all_open));
            body << 32 | u64::from(time << 16) | u64::from(walk.cell)
        };
        let place = (key(&walk).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - TABLE_BITS)) as usize;
        let is_repeat = self.was_entered(walk.cell.into()) && {
            let other = &self.walks[usize::from(self.table[place]).min(self.walks.len() - 1)];
            key(other) == key(&walk) && other.moves <= walk.moves
        };
        if !is_repeat {
            self.table[place] = self.walks.len() as u16;
        }
        is_repeat
    }
}
