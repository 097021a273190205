//! What walls alone settle, for the two plain engines.

use super::Stop;
use super::bounds::Bounds;
use super::budget::Budget;
use super::distances::Distances;
use crate::puzzle::View;

/// The distances to the nearest apple, or `None` if they settle the puzzle: walls cut every apple off, or nothing else
/// matters.
pub(super) fn distances_unless_settled<'a>(
    puzzle: &View<'a>,
    bounds: &mut Bounds,
    budget: &mut Budget,
) -> Result<Option<Distances<'a>>, Stop> {
    let distances = Distances::round_walls(puzzle.graph(), puzzle.apples, budget)?;
    let Some(moves) = distances.of(puzzle.head()) else { return Ok(None) };
    bounds.raise(moves, budget);
    let has_other_rules = puzzle.health.is_some() || !puzzle.damage.is_empty() || puzzle.rules.safe;
    if moves == 0 || puzzle.snake.len() == 1 && puzzle.opens.is_empty() && puzzle.behind().is_none() && !has_other_rules
    {
        bounds.offer(puzzle.graph().route(&distances.path_from(puzzle.head())), None, budget);
        return Ok(None);
    }
    Ok(Some(distances))
}
