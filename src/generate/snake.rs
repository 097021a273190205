//! Laying a snake of a given length, in time linear in the board.

use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use smallvec::SmallVec;

use super::floor::Floor;
use crate::Cell;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// Any way at random. It covers at most about half of an open board.
    Wander,
    /// Along walls and its own body, which leaves few gaps.
    Coil,
    /// To and fro, row by row, which from a corner leaves none.
    Fold,
}

impl Style {
    pub(super) fn for_attempt(attempt: usize) -> Self {
        match attempt {
            ..6 => Self::Wander,
            6 => Self::Coil,
            _ => Self::Fold,
        }
    }
}

/// A depth-first search from `first`, until its path has `length` cells.
pub(super) fn lay(
    mut room: Floor,
    first: Cell,
    length: usize,
    style: Style,
    rng: &mut ChaCha8Rng,
) -> Option<Vec<Cell>> {
    let mut path = vec![first];
    room.set(first, false);
    while path.len() < length {
        let &last = path.last()?;
        let mut ways: SmallVec<[Cell; 4]> = room.around(last).filter(|&cell| room.is_free(cell)).collect();
        ways.shuffle(rng);
        let cost = |&cell: &Cell| match style {
            Style::Wander => 0,
            Style::Coil => room.around(cell).filter(|&next| room.is_free(next)).count(),
            Style::Fold => cell.0.abs_diff(last.0),
        };
        match ways.into_iter().min_by_key(cost) {
            Some(next) => {
                room.set(next, false);
                path.push(next);
            }
            None => drop(path.pop()),
        }
    }
    Some(path)
}
