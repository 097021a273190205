//! A move for classic Snake that depends on the position alone, for a batch, which has no memory from one call to the next.
//!
//! It tries some fixed *policies*, each a rule from a position to a move, until they eat. Of those that end with a
//! [clean](super::guarantee) body, it takes the first move of the one that eats soonest.
//!
//! **Why the snake does not circle.** After that move, the same policy makes the rest of the same route, and ends with the
//! same body. So the soonest meal is at least one move nearer, or is found by an earlier tier of policies. A clean body always
//! has a clean way to the apple; the last tier walks at random, so it almost surely finds one.

use std::ops::Range;

use super::board::{Board, route_through};
use super::streets::Index;
use super::trail::Trail;
use super::{has_streets, lay_trail};
use crate::{Cell, Direction, Map, Puzzle};

/// Policies 0 and 1 head straight for the apple, down the rows first or along them. The others keep to the streets: 2 takes the
/// exit that is nearer the apple, and each later one strays at its own quarter of the forks.
const TIERS: [Range<u32>; 2] = [0..6, 6..40];
const FIRST_ON_STREETS: u32 = 2;
/// A policy fails if it has not eaten after so many moves for each cell.
const MOST_MOVES_PER_CELL: u32 = 4;

/// Each way to lay the streets on a board.
pub(crate) struct Memoryless(Vec<Board>);

impl Memoryless {
    /// `None` unless the map is empty, and of a size that has streets.
    pub(crate) fn new(map: &Map) -> Option<Self> {
        has_streets(map).then(|| Self(Board::layouts(map.rows(), map.columns()).collect()))
    }

    /// The move for a puzzle on that map. `None` if it has other obstacles than the snake, or if no policy succeeds.
    pub(crate) fn choose(&self, puzzle: &Puzzle) -> Option<Direction> {
        let is_plain = puzzle.map().free_cells() == self.0[0].rows * self.0[0].columns
            && puzzle.opens().next().is_none()
            && puzzle.health().is_none()
            && puzzle.growth() == 1
            && !puzzle.has_deadly_cells();
        let (snake, apples): (_, Vec<_>) = (puzzle.snake().collect(), puzzle.apples().collect());
        if !is_plain || apples.is_empty() {
            return None;
        }
        let mut trails: Vec<_> = self.0.iter().map(|board| (board, lay_trail(board, &snake))).collect();
        // Those with the least debt are likeliest to succeed, which cuts the others short.
        trails.sort_by_key(|(_, trail)| trail.debt());
        let cell = TIERS.into_iter().find_map(|tier| soonest(&mut trails, tier, &apples))?;
        let step = route_through(puzzle.head(), [cell])[0];
        puzzle.after(step).is_ok().then_some(step)
    }
}

/// The first cell of the policy that eats soonest, with the streets laid in any way.
fn soonest(trails: &mut [(&Board, Trail)], policies: Range<u32>, apples: &[Cell]) -> Option<Cell> {
    let (mut most, mut best) = (MOST_MOVES_PER_CELL * trails[0].1.streets.area(), None);
    for (board, trail) in trails {
        let indices: Vec<_> = apples.iter().map(|&apple| board.index(apple)).collect();
        for policy in policies.clone() {
            if eats_cleanly(trail, policy, &indices, most) {
                let first = trail.cells_after(0).next()?;
                let corner = board.corner().filter(|corner| first == trail.streets.twin() && apples.contains(corner));
                (most, best) = (trail.moves() - 1, Some(corner.unwrap_or(board.cell(first))));
            }
            trail.rewind(0);
        }
    }
    best
}

/// Follows a policy for at most so many moves, and says whether it has eaten with a clean body.
fn eats_cleanly(trail: &mut Trail, policy: u32, apples: &[Index], most: u32) -> bool {
    while let Some(cell) = next_cell(trail, policy, apples).filter(|_| trail.moves() < most) {
        trail.go_to(cell);
        if apples.contains(&cell) {
            return trail.debt() < trail.moves();
        }
    }
    false
}

fn next_cell(trail: &Trail, policy: u32, apples: &[Index]) -> Option<Index> {
    let (streets, head, gone) = (trail.streets, trail.head(), trail.moves());
    let gap = |cell: Index| {
        let (row, column) = streets.cell(cell);
        apples
            .iter()
            .map(|&apple| streets.cell(apple))
            .map(|apple| apple.0.abs_diff(row) + apple.1.abs_diff(column))
            .min()
    };
    // Only the streets lead to and from both cells that the twin stands for.
    let any_way = || {
        let is_open = move |&cell: &Index| trail.stamp(cell) <= gone && ![head, cell].contains(&streets.twin());
        streets.neighbours(head).filter(is_open)
    };
    if policy < FIRST_ON_STREETS {
        let is_along_row = |cell: Index| streets.cell(cell).0 == streets.cell(head).0;
        return any_way().filter(|&cell| gap(cell) < gap(head)).min_by_key(|&cell| is_along_row(cell) == (policy == 0));
    }
    let last = trail.steps()[gone as usize + 1].cell;
    let strays = policy > FIRST_ON_STREETS && one_in_four([policy, head, last]);
    let legal = trail.exits().into_iter().filter(|exit| trail.stamp(exit.to) <= gone);
    let ranked =
        legal.map(|exit| (trail.need(exit) > gone, gap(exit.to).map(|gap| if strays { !gap } else { gap }), exit.to));
    ranked.min().map(|(.., cell)| cell).or_else(|| any_way().min_by_key(|&cell| gap(cell)))
}

/// A multiplicative hash, which is the same on every machine.
fn one_in_four(key: [u32; 3]) -> bool {
    key.into_iter().fold(0_u32, |hash, part| (hash.rotate_left(15) ^ part).wrapping_mul(0x9e37_79b1)) >> 30 == 0
}
