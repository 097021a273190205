//! The maps for games with walls, and the bound on a snake's length there.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;
use snakepath::{Cell, Direction, Map};

fn beside(map: &Map, cell: Cell) -> impl Iterator<Item = Cell> {
    Direction::ALL.into_iter().filter_map(move |step| map.beside(cell, step, false)).filter(|&next| map.is_free(next))
}

/// A map of even side with a share of `walls`, and a cycle through all its free cells. The cycle goes round a random
/// spanning tree of the 2 × 2 blocks, and then loses random U-turns, which become the walls.
pub(crate) fn with_cycle(side: usize, walls: f64, random: &mut ChaCha8Rng) -> (Map, Vec<Cell>) {
    let mut next = vec![vec![(0, 0); side]; side];
    for (row, column) in (0..side).flat_map(|row| (0..side).map(move |column| (row, column))) {
        next[row][column] = if row % 2 == column % 2 { (row, column ^ 1) } else { (row ^ 1, column) };
    }
    let blocks = (0..side).step_by(2).flat_map(|row| (0..side).step_by(2).map(move |column| (row, column)));
    // Swapping where two cells lead joins the two cycles that they are on.
    let mut swaps: Vec<_> =
        blocks.flat_map(|(r, c)| [[(r, c + 1), (r + 1, c + 2)], [(r + 1, c + 1), (r + 2, c)]]).collect();
    swaps.shuffle(random);
    let cycle_from = |next: &Vec<Vec<Cell>>, start: Cell| -> Vec<Cell> {
        std::iter::successors(Some(start), |&(row, column)| Some(next[row][column]).filter(|&cell| cell != start))
            .collect()
    };
    for [one, other] in swaps.into_iter().filter(|[_, other]| other.0.max(other.1) < side) {
        if !cycle_from(&next, one).contains(&other) {
            (next[one.0][one.1], next[other.0][other.1]) = (next[other.0][other.1], next[one.0][one.1]);
        }
    }
    let mut cycle = cycle_from(&next, (0, 0));
    while cycle.len() as f64 > (1.0 - walls) * (side * side) as f64 {
        let by = random.random_range(0..cycle.len());
        cycle.rotate_left(by);
        if cycle[0].0.abs_diff(cycle[3].0) + cycle[0].1.abs_diff(cycle[3].1) == 1 {
            cycle.drain(1..3);
        }
    }
    (Map::from_fn(side, side, |cell| cycle.contains(&cell)).unwrap(), cycle)
}

/// A map on which each cell is a wall with this chance, and a cell with no wall beside it to start on.
pub(crate) fn scattered(side: usize, walls: f64, random: &mut ChaCha8Rng) -> (Map, Cell) {
    let map = Map::from_fn(side, side, |_| !random.random_bool(walls)).unwrap();
    let starts: Vec<_> = map.cells().filter(|&cell| map.is_free(cell) && beside(&map, cell).count() == 4).collect();
    let start = *starts.choose(random).unwrap();
    (map, start)
}

/// No set of cycles has more cells than this: the edges of a largest 2-matching, once blind corridors are taken away.
pub(crate) fn cycle_cover_bound(map: &Map) -> usize {
    let core =
        Map::from_fn(map.rows(), map.columns(), |cell| map.is_free(cell) && beside(map, cell).count() > 1).unwrap();
    if core != *map {
        return cycle_cover_bound(&core);
    }
    let mut edges = Vec::new();
    for cell in map.cells().filter(|&cell| map.is_free(cell) && (cell.0 + cell.1) % 2 == 0) {
        for _ in 0..2 {
            augment(map, cell, &mut edges, &mut vec![cell]);
        }
    }
    edges.len()
}

/// Gives a dark cell one more edge to a light one, by an alternating path.
fn augment(map: &Map, dark: Cell, edges: &mut Vec<(Cell, Cell)>, seen: &mut Vec<Cell>) -> bool {
    for light in beside(map, dark) {
        if edges.contains(&(dark, light)) {
            continue;
        }
        let rivals: Vec<_> = edges.iter().filter(|edge| edge.1 == light).map(|edge| edge.0).collect();
        let has_room = rivals.len() < 2
            || rivals.into_iter().any(|rival| {
                let is_moved = !seen.contains(&rival) && {
                    seen.push(rival);
                    augment(map, rival, edges, seen)
                };
                edges.retain(|&edge| !is_moved || edge != (rival, light));
                is_moved
            });
        if has_room {
            edges.push((dark, light));
            return true;
        }
    }
    false
}
