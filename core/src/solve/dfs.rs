//! The `dfs` engine: iterative deepening over one array of release times, cut by wall distance.
//!
//! The head may revisit a cell: `..123/..#@#` takes 8 moves, and has no route without. The deepening
//! ends because a snake that can move for ever can also reach any apple that walls do not cut off.
//! That fails under `health`, `safe` and the other goals, which this engine refuses.

use super::Stop;
use super::bounds::Bounds;
use super::budget::{Budget, Part, bytes};
use super::distances::Distances;
use super::trail::{Trail, TrailBuffers};
use super::walls::distances_unless_settled;
use crate::Goal;
use crate::puzzle::{Index, View};

pub(crate) fn solve(
    puzzle: &View,
    buffers: &mut TrailBuffers,
    bounds: &mut Bounds,
    budget: &mut Budget,
) -> Result<(), Stop> {
    if puzzle.rules.safe || puzzle.health.is_some() || puzzle.rules.goal != Goal::Nearest {
        return Err(Stop::Unsupported);
    }
    let Some(distance) = distances_unless_settled(puzzle, bounds, budget)? else { return Ok(()) };
    let mut trail = Trail::new(puzzle, buffers, budget)?;
    let mut depth = distance.of(trail.head());
    while let Some(moves) = depth {
        bounds.raise(moves, budget);
        depth = descend(&mut trail, &distance, moves, bounds, budget)?;
    }
    Ok(())
}

/// Tries every route of up to `depth` moves, and returns the next depth to try, if one is needed.
fn descend(
    trail: &mut Trail,
    distance: &Distances,
    depth: u32,
    bounds: &mut Bounds,
    budget: &mut Budget,
) -> Result<Option<u32>, Stop> {
    let mut next_depth: Option<u32> = None;
    trail.rewind(trail.start);
    let mut untried: Vec<(u32, Index)> = trail.options().map(|cell| (0, cell)).collect();
    while let Some((made, cell)) = untried.pop() {
        let least = made + 1 + distance.of(cell).unwrap_or(0);
        if least > depth {
            next_depth = Some(next_depth.map_or(least, |next| next.min(least)));
            continue;
        }
        budget.spend(4)?;
        budget.charge_memory(Part::Search, bytes(&untried) + made as usize * size_of::<[u32; 3]>())?;
        trail.rewind(trail.start + made);
        trail.push(cell);
        if trail.has_arrived() {
            bounds.offer(trail.route_since(trail.start), None, budget);
            return Ok(None);
        }
        untried.extend(trail.options().map(|next| (made + 1, next)));
    }
    Ok(next_depth)
}
