//! Long corridors. One through the whole board, with the apple behind the snake and the only place to turn at the far
//! end, gives the longest answers.

use std::cmp::Reverse;

use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashMap;

use super::floor::Floor;
use crate::{Cell, Direction, Map};

/// On a board with no longer side, a corridor is searched for. On a larger one it runs to and fro.
const SEARCHED_SIDE: usize = 20;
/// How many corridors the search keeps at each length.
const BEAM: usize = 48;

/// Bit `column` of word `row`.
type Cells = [u32; SEARCHED_SIDE];

/// The cell at this step of a corridor that runs to and fro along every other row, from the top left.
pub(super) fn to_and_fro(step: usize, columns: usize) -> Cell {
    let (pass, along) = (step / (columns + 1), step % (columns + 1));
    let column = along.min(columns - 1);
    (2 * pass + along / columns, if pass % 2 == 0 { column } else { columns - 1 - column })
}

/// A long path from the top left that never touches itself.
fn corridor(rows: usize, columns: usize, rng: &mut ChaCha8Rng) -> Option<Vec<Cell>> {
    if rows.max(columns) <= SEARCHED_SIDE {
        return Some(long_corridor(&Map::empty(rows, columns).ok()?, rng));
    }
    Some((0..rows * columns).map(|step| to_and_fro(step, columns)).take_while(|&(row, _)| row < rows).collect())
}

/// Digs one corridor through a floor that is all walls. Returns that, the snake and the apple.
pub(super) fn winding(mut floor: Floor, length: usize, rng: &mut ChaCha8Rng) -> Option<(Floor, Vec<Cell>, Cell)> {
    let corridor = corridor(floor.bounds.rows(), floor.bounds.columns(), rng)?;
    let snake = match length {
        1 => vec![*corridor[1..].last()?],
        length => corridor.get(1..=length)?.iter().rev().copied().collect(),
    };
    let turn = place_to_turn(&floor, &corridor, length).filter(|_| length > 1);
    corridor.iter().chain(&turn).for_each(|&cell| floor.set(cell, true));
    Some((floor, snake, corridor[0]))
}

/// A room, with a corridor above it. A longer corridor has more bodies to lose, and a larger room more to fill the
/// table that loses them. A third of the board does best.
pub(super) fn narrow(mut floor: Floor, rng: &mut ChaCha8Rng) -> Option<Floor> {
    let (band, columns) = (floor.bounds.rows() / 3, floor.bounds.columns());
    if band > 0 {
        let corridor = corridor(band, columns, rng)?;
        let end = corridor.iter().rposition(|&(row, _)| row + 1 == band).unwrap_or(corridor.len() - 1);
        let door = (corridor[end].0..=band).map(|row| (row, corridor[end].1));
        floor.bounds.cells().take((band + 1) * columns).for_each(|cell| floor.set(cell, false));
        corridor[..end].iter().copied().chain(door).for_each(|cell| floor.set(cell, true));
    }
    Some(floor)
}

/// The wall that is best taken away: it closes a loop that the snake fits under either tail rule, as far along as can be.
fn place_to_turn(floor: &Floor, corridor: &[Cell], length: usize) -> Option<Cell> {
    let steps: FxHashMap<Cell, usize> = corridor.iter().copied().zip(0..).collect();
    let there_and_back = |wall: Cell| {
        let beside = || floor.around(wall).filter_map(|cell| steps.get(&cell).copied());
        let near = beside().min().filter(|&near| near >= length)?;
        Some((near + beside().filter(|&far| far > near && far - near + 2 > length).min()?, wall))
    };
    floor.bounds.cells().filter(|cell| !steps.contains_key(cell)).filter_map(there_and_back).max().map(|(_, wall)| wall)
}

/// A beam search for the corridors that leave the most room.
fn long_corridor(bounds: &Map, rng: &mut ChaCha8Rng) -> Vec<Cell> {
    let mut open: Cells = std::array::from_fn(|row| if row < bounds.rows() { (1 << bounds.columns()) - 1 } else { 0 });
    open[0] &= !1;
    let mut beam = vec![(vec![(0, 0)], open)];
    loop {
        let mut longer = Vec::new();
        for (path, open) in &beam {
            let around =
                || Direction::ALL.into_iter().filter_map(|step| bounds.beside(path[path.len() - 1], step, false));
            let mut left = *open;
            around().for_each(|(row, column)| left[row] &= !(1 << column));
            let onward = around().filter(|&(row, column)| open[row] >> column & 1 == 1);
            longer.extend(onward.map(|next| ([path, &[next][..]].concat(), within_reach(next, &left))));
        }
        if longer.is_empty() {
            return beam.swap_remove(0).0;
        }
        longer.shuffle(rng);
        longer.sort_by_cached_key(|(_, open)| Reverse(open.iter().map(|row| row.count_ones()).sum::<u32>()));
        longer.truncate(BEAM);
        beam = longer;
    }
}

/// The open cells that are joined to `start`, which is not itself open.
fn within_reach((start_row, start_column): Cell, open: &Cells) -> Cells {
    let mut reached = Cells::default();
    reached[start_row] = 1 << start_column;
    loop {
        let before = reached;
        for row in (0..SEARCHED_SIDE).chain((0..SEARCHED_SIDE).rev()) {
            let [above, below] = [row.wrapping_sub(1), row + 1].map(|row| reached.get(row).copied().unwrap_or(0));
            reached[row] |= (reached[row] << 1 | reached[row] >> 1 | above | below) & open[row];
        }
        if reached == before {
            reached[start_row] &= open[start_row];
            return reached;
        }
    }
}
