//! The labels that show a route in a text picture: on each cell, the numbers of the moves that end there, as in `1,5`.

use std::collections::BTreeMap;

use super::Picture;
use crate::Cell;

/// A cell has room for this many numbers. With more, it has the first, and a footnote has them all.
const MOST_IN_A_CELL: usize = 2;

pub(super) struct Numbers {
    /// For each cell of the route, the moves that end on it. The start is move 0.
    moves: BTreeMap<Cell, Vec<usize>>,
}

impl Numbers {
    pub(super) fn new(picture: &Picture) -> Self {
        let mut moves = BTreeMap::<_, Vec<_>>::new();
        for (number, cell) in picture.puzzle.walk(picture.route).enumerate() {
            moves.entry(cell).or_default().push(number);
        }
        Self { moves }
    }

    pub(super) fn has_moves(&self) -> bool {
        self.moves.len() > 1
    }

    pub(super) fn label(&self, cell: Cell) -> Option<String> {
        Some(match &self.moves.get(&cell)?[..] {
            numbers if numbers.len() > MOST_IN_A_CELL => format!("{}+", numbers[0]),
            numbers => join(numbers, ","),
        })
    }

    pub(super) fn width(&self) -> usize {
        self.moves.keys().filter_map(|&cell| self.label(cell)).map(|label| label.len()).max().unwrap_or(0)
    }

    pub(super) fn footnotes(&self) -> Vec<String> {
        let is_crowded = |numbers: &&Vec<usize>| numbers.len() > MOST_IN_A_CELL;
        let mut crowded: Vec<_> = self.moves.values().filter(is_crowded).collect();
        crowded.sort_unstable();
        crowded.into_iter().map(|numbers| format!("{}+ is moves {}", numbers[0], join(numbers, ", "))).collect()
    }
}

fn join(numbers: &[usize], separator: &str) -> String {
    numbers.iter().map(usize::to_string).collect::<Vec<_>>().join(separator)
}
