//! Bitboards of each size and shape, fixed at compile time so that they stay in registers.

use std::array::from_fn;

use crate::Direction;
use crate::puzzle::{Index, View};

/// Boards of up to this many words stay in registers, as long as no word is picked by a variable.
const REGISTER_WORDS: usize = 4;

/// For each cell of such a board, the board with that cell alone.
static ALONE: [[u64; REGISTER_WORDS]; 64 * REGISTER_WORDS] = {
    let (mut boards, mut cell) = ([[0; REGISTER_WORDS]; 64 * REGISTER_WORDS], 0);
    while cell < boards.len() {
        boards[cell][cell / 64] = 1 << (cell % 64);
        cell += 1;
    }
    boards
};

#[inline]
pub(super) fn add<const N: usize>(board: &mut [u64; N], cell: Index) {
    if N <= REGISTER_WORDS {
        let alone = &ALONE[cell as usize % ALONE.len()];
        *board = from_fn(|i| board[i] | alone[i]);
    } else {
        board[cell as usize / 64] |= 1 << (cell % 64);
    }
}

#[inline]
pub(super) fn board_of<const N: usize>(cells: &[Index]) -> [u64; N] {
    let mut board = [0; N];
    for &cell in cells {
        add(&mut board, cell);
    }
    board
}

#[inline]
pub(super) fn meet<const N: usize>(a: &[u64; N], b: &[u64; N]) -> bool {
    (0..N).fold(0, |common, i| common | a[i] & b[i]) != 0
}

/// A board of `N` words, with a row in every `STRIDE` bits. If it is `PADDED`, a step off the side of a
/// row lands on a bit that is never open.
#[derive(Clone, Copy)]
pub(super) struct Shape<const N: usize, const STRIDE: usize, const PADDED: bool>;

#[expect(clippy::unused_self, reason = "a value of the type saves spelling out its parameters")]
impl<const N: usize, const STRIDE: usize, const PADDED: bool> Shape<N, STRIDE, PADDED> {
    /// The neighbour in a direction. On a padded board it may be off the board, by wrapping arithmetic.
    #[inline]
    pub(super) fn beside(self, cell: usize, direction: usize, puzzle: &View) -> Option<usize> {
        if PADDED {
            Some(cell.wrapping_add(const { &[STRIDE.wrapping_neg(), 1, STRIDE, usize::MAX] }[direction]))
        } else {
            puzzle.graph().step(cell as Index, Direction::ALL[direction]).map(|next| next as usize)
        }
    }
}

/// Word `i` of a board with every cell moved one row up.
#[inline]
fn up<const N: usize, const STRIDE: usize>(board: &[u64; N], i: usize) -> u64 {
    board[i] >> STRIDE | board.get(i + 1).map_or(0, |below| below << (64 - STRIDE))
}

#[inline]
fn down<const N: usize, const STRIDE: usize>(board: &[u64; N], i: usize) -> u64 {
    board[i] << STRIDE | if i > 0 { board[i - 1] >> (64 - STRIDE) } else { 0 }
}

/// A way to get from one layer to the next.
pub(super) trait Front<const N: usize> {
    /// Whether the head may step straight back.
    const WAITS: bool;

    fn advance(&mut self, layer: &[u64; N], open: &[u64; N], puzzle: &View) -> [u64; N];
}

pub(super) struct ToAndFro<const N: usize, const STRIDE: usize, const PADDED: bool>(
    pub(super) Shape<N, STRIDE, PADDED>,
);

impl<const N: usize, const STRIDE: usize, const PADDED: bool> Front<N> for ToAndFro<N, STRIDE, PADDED> {
    const WAITS: bool = true;

    #[inline]
    fn advance(&mut self, layer: &[u64; N], open: &[u64; N], puzzle: &View) -> [u64; N] {
        let first_row: u64 = (1 << STRIDE) - 1;
        let first_column = u64::MAX / first_row;
        let inner = if PADDED { !0 } else { !first_column };
        let across = |word: u64| word << 1 & inner | (word & inner) >> 1;
        let mut next: [u64; N] =
            from_fn(|i| across(layer[i]) | up::<N, STRIDE>(layer, i) | down::<N, STRIDE>(layer, i));
        if !PADDED && puzzle.rules.wrap {
            let (last_column, last_row) = (puzzle.map.columns() - 1, (puzzle.map.rows() - 1) * STRIDE);
            if last_column > 0 {
                for (next, word) in next.iter_mut().zip(layer) {
                    *next |= (word & first_column) << last_column | word >> last_column & first_column;
                }
            }
            if last_row > 0 {
                next[0] |= layer[last_row / 64] >> (last_row % 64) & first_row;
                next[last_row / 64] |= (layer[0] & first_row) << (last_row % 64);
            }
        }
        from_fn(|i| next[i] & open[i])
    }
}

/// For a padded board: for each direction, the cells that may not be left that way, because they
/// were reached only from there.
pub(super) struct Onward<const N: usize, const STRIDE: usize>([[u64; N]; 4]);

impl<const N: usize, const STRIDE: usize> Default for Onward<N, STRIDE> {
    fn default() -> Self {
        Self([[0; N]; 4])
    }
}

impl<const N: usize, const STRIDE: usize> Front<N> for Onward<N, STRIDE> {
    const WAITS: bool = false;

    #[inline]
    fn advance(&mut self, layer: &[u64; N], open: &[u64; N], _: &View) -> [u64; N] {
        let leaving: [[u64; N]; 4] = from_fn(|direction| from_fn(|i| layer[i] & !self.0[direction][i]));
        from_fn(|i| {
            let (from_below, from_above) = (up::<N, STRIDE>(&leaving[0], i), down::<N, STRIDE>(&leaving[2], i));
            let (from_left, from_right) = (leaving[1][i] << 1, leaving[3][i] >> 1);
            let (vertical, horizontal) = (from_above | from_below, from_left | from_right);
            self.0[0][i] = !(from_below | horizontal);
            self.0[1][i] = !(from_left | vertical);
            self.0[2][i] = !(from_above | horizontal);
            self.0[3][i] = !(from_right | vertical);
            (vertical | horizontal) & open[i]
        })
    }
}
