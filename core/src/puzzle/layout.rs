//! The tables of a map, made from a drawing of its walls.
//!
//! Each board in a stream has a map of its own, with rows too short for vector instructions. So rows are
//! only copied, and all else is a pass over the whole drawing.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};
use smallvec::SmallVec;

pub(super) const FREE: u8 = b'.';
pub(super) const WALL: u8 = b'#';

/// The longest side of a small map, which is one that the kernel takes. Its stride is that, or if both its sides allow,
/// the narrow one.
const SMALL_SIDE: usize = 32;
pub(crate) const NARROW_SIDE: usize = 16;
/// The most indices that a small map has.
pub(crate) const SMALL_SIZE: usize = SMALL_SIDE * SMALL_SIDE;
/// The drawing of a map of up to 16 by 16, with its border, needs no allocation.
const INLINE_SYMBOLS: usize = (NARROW_SIDE + 2) * NARROW_SIDE;

// The bits of an entry in `Layout::exits`.
const UP: u8 = 1;
const RIGHT: u8 = 2;
const DOWN: u8 = 4;
const LEFT: u8 = 8;
/// The shift that makes one of them a move across the edge of the board.
const ACROSS: u32 = 4;

/// Rows are padded to a power of two, so that an [`Index`](super::Index) splits into row and column by a shift.
#[derive(PartialEq, Eq)]
pub(super) struct Layout {
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) shift: u32,
    /// `1 << shift`.
    pub(super) stride: usize,
    pub(super) has_walls: bool,
    pub(super) free_cells: usize,
    /// One bit for each index.
    pub(super) free: Vec<u64>,
    pub(super) is_small: bool,
    /// For a small map, the same bits again, where the kernel can load them at once.
    pub(super) small_free: SmallBits,
    /// For each index, bit `d` says that direction `d` leads to a free cell, and bit `4 + d` that
    /// it does so across the edge of the board.
    pub(super) exits: Vec<u8>,
    /// What each bit of `exits` adds to an index.
    pub(super) offsets: [u32; 8],
}

#[derive(PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct SmallBits(pub(super) [u8; SMALL_SIZE / 8]);

impl Layout {
    /// Has `draw_row` draw each row of a map whose size is valid. `None` if a cell is left as anything
    /// but [`FREE`] or [`WALL`].
    #[inline]
    pub(super) fn draw(rows: usize, columns: usize, mut draw_row: impl FnMut(usize, &mut [u8])) -> Option<Self> {
        let side = rows.max(columns);
        let stride = if side <= SMALL_SIDE { side.max(NARROW_SIDE) } else { columns }.next_power_of_two();
        let length = (rows * stride).next_multiple_of(64) + 2 * stride;
        let mut drawing = SmallVec::<[u8; INLINE_SYMBOLS]>::from_elem(0, length);
        let symbols = &mut drawing[stride..];
        for row in 0..rows {
            draw_row(row, &mut symbols[row * stride..][..columns]);
        }
        Self::from_drawing(rows, columns, stride, &drawing)
    }

    /// `drawing` has a blank row above and below, so that one loop serves every cell.
    fn from_drawing(rows: usize, columns: usize, stride: usize, drawing: &[u8]) -> Option<Self> {
        let symbols = &drawing[stride..drawing.len() - stride];
        let (words, _) = symbols.as_chunks();
        let (mut free, mut walls) = (vec![0; words.len()], 0);
        dispatch!(Level::new(), simd => for (free, word) in free.iter_mut().zip(words) {
            let symbols = u8x64::load_array_ref(simd, word);
            *free = symbols.simd_eq(FREE).to_bitmask();
            walls += symbols.simd_eq(WALL).to_bitmask().count_ones();
        });
        let free_cells: u32 = free.iter().map(|word| word.count_ones()).sum();
        if (free_cells + walls) as usize != rows * columns {
            return None;
        }
        // The kernel's lanes take their bytes lowest first.
        let (is_small, mut small_free) =
            (rows.max(columns) <= SMALL_SIDE && cfg!(target_endian = "little"), SmallBits([0; _]));
        small_free.0.as_chunks_mut().0.iter_mut().zip(&free).for_each(|(bytes, word)| *bytes = word.to_le_bytes());
        let mut exits = plain_exits(drawing, rows * stride, stride);
        join_edges(&mut exits, symbols, rows, columns, stride);

        let [down, height, width] = [stride, (rows - 1) * stride, columns - 1].map(|gap| gap as u32);
        let offsets =
            [down.wrapping_neg(), 1, down, u32::MAX, height, width.wrapping_neg(), height.wrapping_neg(), width];
        let (has_walls, free_cells) = (walls > 0, free_cells as usize);
        Some(Self {
            rows,
            columns,
            shift: stride.ilog2(),
            stride,
            has_walls,
            free_cells,
            free,
            is_small,
            small_free,
            exits,
            offsets,
        })
    }
}

fn exit_if_free(symbol: u8, exit: u8) -> u8 {
    if symbol == FREE { exit } else { 0 }
}

/// The exits of the first `size` indices, as if the end of each row were next to the start of the next.
fn plain_exits(drawing: &[u8], size: usize, stride: usize) -> Vec<u8> {
    let [up, right, down, left] = [0, stride + 1, 2 * stride, stride - 1].map(|start| &drawing[start..][..size]);
    let exits = |(((&up, &right), &down), &left)| {
        exit_if_free(up, UP) | exit_if_free(right, RIGHT) | exit_if_free(down, DOWN) | exit_if_free(left, LEFT)
    };
    up.iter().zip(right).zip(down).zip(left).map(exits).collect()
}

/// Makes each move off the board lead to the opposite edge.
fn join_edges(exits: &mut [u8], symbols: &[u8], rows: usize, columns: usize, stride: usize) {
    // On a side of 2, crossing the edge reaches the cell that the opposite move reaches.
    let across = |exit: u8, side: usize| if side > 2 { exit << ACROSS } else { 0 };
    let (last_column, last_row) = (columns - 1, (rows - 1) * stride);
    for (exits, symbols) in exits.chunks_exact_mut(stride).zip(symbols.chunks_exact(stride)) {
        exits[0] = exits[0] & !LEFT | exit_if_free(symbols[last_column], across(LEFT, columns));
        exits[last_column] = exits[last_column] & !RIGHT | exit_if_free(symbols[0], across(RIGHT, columns));
    }
    for (edge, opposite, exit) in [(0, last_row, UP), (last_row, 0, DOWN)] {
        for (exits, &symbol) in exits[edge..][..stride].iter_mut().zip(&symbols[opposite..]) {
            *exits |= exit_if_free(symbol, across(exit, rows));
        }
    }
}
