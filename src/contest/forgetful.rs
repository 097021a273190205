//! Wrong solutions to aim tests at: breadth-first searches over whole bodies that remember too little of each.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use crate::Direction::{self, Down, Left, Right, Up};
use crate::{Map, Puzzle, Tail};

/// A segment is a byte, and a body is 16 of them.
pub(super) const MOST_CELLS: usize = 255;
pub(super) const MOST_SEGMENTS: usize = 16;
/// A search that would need more bodies than this is not judged.
const MOST_BODIES: usize = 4000;

/// Of two bodies that look alike, a search keeps the first. So whether it is wrong depends on its order of moves.
pub(super) const ORDERS: [[Direction; 4]; 6] = [
    [Up, Right, Down, Left],
    [Up, Down, Left, Right],
    [Right, Left, Down, Up],
    [Down, Up, Right, Left],
    [Right, Down, Left, Up],
    [Left, Up, Down, Right],
];

/// What a search remembers of a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Memory {
    /// So many segments from the head on, as when a key has too few bits.
    Front(usize),
    /// So many, and the tail.
    FrontAndTail(usize),
    /// The head and which cells are covered, but not in what order.
    Cells,
    /// The head and the sum of the cells.
    Sum,
    HeadAndTime,
    /// The whole of it, but with the shorter side for a stride, so that far cells share a number.
    WrongStride,
    /// The whole of it, but only so many bodies may have their head on one cell.
    Visits(usize),
}

/// A byte for each segment, with the head's the lowest. A segment is 1 more than the number of its cell.
type Body = u128;

impl Memory {
    /// Those that can go wrong on a small board with a snake of up to this many segments.
    pub(super) fn all(longest: usize) -> Vec<Self> {
        let fronts = (2..longest.min(MOST_SEGMENTS)).map(Self::Front).chain([1, 2, 3].map(Self::FrontAndTail));
        fronts.chain([Self::Cells, Self::Sum, Self::HeadAndTime]).chain([2, 4, 8].map(Self::Visits)).collect()
    }

    /// The name of a test that it fails.
    pub(super) fn name(self) -> String {
        match self {
            Self::Front(segments) => format!("key-of-{segments}-segments"),
            Self::FrontAndTail(segments) => format!("key-of-{segments}-and-tail"),
            Self::Cells => "key-without-order".into(),
            Self::Sum => "key-is-a-sum".into(),
            Self::HeadAndTime => "key-of-head-and-time".into(),
            Self::WrongStride => "key-with-wrong-stride".into(),
            Self::Visits(visits) => format!("over-{visits}-visits-to-a-cell"),
        }
    }

    fn key(self, body: Body, map: &Map, length: usize, time: usize) -> u128 {
        let (bytes, head) = (body.to_le_bytes(), front(body, 1));
        let segments = bytes[..length].iter().map(|&segment| u128::from(segment));
        match self {
            Self::Front(kept) => front(body, kept),
            Self::FrontAndTail(kept) => front(body, kept) << 8 | u128::from(bytes[length - 1]),
            Self::Cells => segments.map(|segment| 1 << 8 << segment).sum::<u128>() | head,
            Self::Sum => segments.sum::<u128>() << 8 | head,
            Self::HeadAndTime => (time as u128) << 8 | head,
            Self::WrongStride => {
                segments.fold(0, |key, segment| key << 8 | misnumbered(segment as usize - 1, map) as u128)
            }
            Self::Visits(_) => body,
        }
    }

    /// What the search answers, unless it is too long. It knows the first apple, wrapping and the tail rule, and no
    /// other rule. The board has at most [`MOST_CELLS`], or for `Cells` under 120.
    #[expect(clippy::option_option, reason = "the outer one is whether the search finished")]
    pub(super) fn search(self, puzzle: &Puzzle, order: [Direction; 4]) -> Option<Option<usize>> {
        let (map, length) = (puzzle.map(), Some(puzzle.snake().len()).filter(|&length| length <= MOST_SEGMENTS)?);
        let segment = |(row, column)| (row * map.columns() + column + 1) as u8;
        let (apple, in_the_way) = (puzzle.apples().next()?, length - usize::from(puzzle.tail() == Tail::Follow));
        let start = puzzle.snake().rev().fold(0, |body: Body, cell| body << 8 | Body::from(segment(cell)));
        let allowed = if let Self::Visits(visits) = self { visits } else { usize::MAX };
        let mut seen = FxHashSet::from_iter([self.key(start, map, length, 0)]);
        let mut visits = [0; 1 << u8::BITS];
        let mut queue = VecDeque::from([(start, puzzle.head(), 0)]);
        while let Some((body, head, time)) = queue.pop_front() {
            for next in order.iter().filter_map(|&step| map.beside(head, step, puzzle.wrap())) {
                if !map.is_free(next) || body.to_le_bytes()[..in_the_way].contains(&segment(next)) {
                    continue;
                }
                if next == apple {
                    return Some(Some(time + 1));
                }
                let moved = front(body << 8 | Body::from(segment(next)), length);
                let visits = &mut visits[usize::from(segment(next))];
                if *visits < allowed && seen.insert(self.key(moved, map, length, time + 1)) {
                    *visits += 1;
                    queue.push_back((moved, next, time + 1));
                }
            }
            if seen.len() > MOST_BODIES {
                return None;
            }
        }
        Some(None)
    }
}

fn misnumbered(cell: usize, map: &Map) -> usize {
    let (row, column) = (cell / map.columns(), cell % map.columns());
    if map.rows() < map.columns() { row * map.rows() + column } else { column * map.columns() + row }
}

fn front(body: Body, segments: usize) -> Body {
    body & Body::MAX >> (Body::BITS as usize - 8 * segments)
}
