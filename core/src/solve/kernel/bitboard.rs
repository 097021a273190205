//! A set of cells in vector registers. Each row of the board is one lane, and each column is one bit of it.
//!
//! So a shift within the lanes moves every cell left or right, and a slide across them moves every cell up or down.

use std::ops::{BitAnd, BitOr, Not};

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u16x16, u32x16};

use crate::puzzle::{Index, SMALL_SIZE, SmallMarks};
use crate::{Cell, Map};

/// The rows in one vector.
const LANES: usize = 16;

/// A vector of [`LANES`] rows.
pub(super) trait Rows: SimdInt<Self::Set> {
    /// The instruction set.
    type Set: Simd;
    /// The bits in a row, and the most rows.
    const SIDE: usize;
    /// For each column, `2 * SIDE` rows, of which the first has that column's bit and the rest are empty. Then the first
    /// `SIDE` rows again. A window of `SIDE` rows on this is the bitboard of a single cell.
    const ALONE: &'static [Self::Element];

    /// A row of a bitboard that is in memory.
    fn row(bytes: &[u8], row: usize) -> u32;
}

macro_rules! rows {
    ($vector:ident, $row:ty) => {
        impl<S: Simd> Rows for $vector<S> {
            type Set = S;
            const SIDE: usize = <$row>::BITS as usize;
            const ALONE: &'static [$row] = &{
                const SIDE: usize = <$row>::BITS as usize;
                let (mut rows, mut column) = ([0; 2 * SIDE * SIDE + SIDE], 0);
                while column <= SIDE {
                    rows[2 * SIDE * column] = 1 << (column % SIDE);
                    column += 1;
                }
                rows
            };

            #[inline(always)]
            fn row(bytes: &[u8], row: usize) -> u32 {
                <$row>::from_le_bytes(bytes.as_chunks().0[row]).into()
            }
        }
    };
}
rows!(u16x16, u16);
rows!(u32x16, u32);

/// The cells of a board of up to `V::SIDE` by `V::SIDE`, in `N` vectors. In memory, a cell is the bit at its index.
#[derive(Clone, Copy)]
pub(super) struct Bitboard<V, const N: usize>([V; N]);

impl<V: Rows, const N: usize> Bitboard<V, N> {
    /// Its size in memory.
    pub(super) const BYTES: usize = V::SIDE * V::SIDE / 8;

    #[inline(always)]
    pub(super) fn empty(simd: V::Set) -> Self {
        Self([V::splat(simd, V::Element::default()); N])
    }

    #[inline(always)]
    fn from_parts(part: impl Fn(usize) -> V) -> Self {
        // `from_fn` is not always inlined, and would then lose the instruction set.
        let mut parts = [part(0); N];
        for (at, later) in parts.iter_mut().enumerate().skip(1) {
            *later = part(at);
        }
        Self(parts)
    }

    #[inline(always)]
    pub(super) fn load(simd: V::Set, bytes: &[u8]) -> Self {
        let size = Self::BYTES / N;
        Self::from_parts(
            #[inline(always)]
            |part| V::from_bytes(V::ByteVector::from_slice(simd, &bytes[part * size..][..size])),
        )
    }

    /// The cells that have a mark.
    #[inline(always)]
    pub(super) fn marked(simd: V::Set, marks: &SmallMarks, mark: u8) -> Self {
        let mut words = [[0; 8]; SMALL_SIZE / 64];
        for (word, marks) in words[..Self::BYTES / 8].iter_mut().zip(marks.as_chunks().0) {
            *word = (!(u8x64::load_array_ref(simd, marks) & mark).simd_eq(0)).to_bitmask().to_le_bytes();
        }
        Self::load(simd, words.as_flattened())
    }

    #[inline(always)]
    pub(super) fn store(self, bytes: &mut [u8]) {
        let size = Self::BYTES / N;
        for part in 0..N {
            self.0[part].to_bytes().store_slice(&mut bytes[part * size..][..size]);
        }
    }

    /// One cell. For one that is out of range, it is some other, or none.
    #[inline(always)]
    pub(super) fn alone(simd: V::Set, (row, column): Cell) -> Self {
        let rows = &V::ALONE[column.wrapping_mul(2 * V::SIDE).wrapping_sub(row) % (2 * V::SIDE * V::SIDE)..];
        Self::from_parts(
            #[inline(always)]
            |part| V::from_slice(simd, &rows[part * LANES..][..LANES]),
        )
    }

    #[inline(always)]
    pub(super) fn any(self) -> bool {
        let mut all = self.0[0];
        for part in 1..N {
            all |= self.0[part];
        }
        all.simd_eq(V::Element::default()).any_false()
    }

    #[inline(always)]
    pub(super) fn count(self) -> usize {
        let mut bytes = [0; SMALL_SIZE / 8];
        self.store(&mut bytes);
        bytes[..Self::BYTES].as_chunks().0.iter().map(|&word| u64::from_le_bytes(word).count_ones() as usize).sum()
    }

    /// A bit for each cell of a row.
    #[inline(always)]
    pub(super) fn row(self, row: usize) -> u32 {
        let mut bytes = [0; SMALL_SIZE / 8];
        self.store(&mut bytes);
        V::row(&bytes, row % V::SIDE)
    }

    /// A bit for each cell of a column.
    #[inline(always)]
    pub(super) fn column(mut self, column: usize) -> u32 {
        for part in 0..N {
            self.0[part] &= V::Element::from(true) << (column % V::SIDE);
        }
        self.rows_in_use()
    }

    /// A bit for each row that has a cell.
    #[inline(always)]
    fn rows_in_use(self) -> u32 {
        let mut rows = 0;
        for part in 0..N {
            rows |= ((!self.0[part].simd_eq(V::Element::default())).to_bitmask() as u32) << (part * LANES);
        }
        rows
    }

    /// The first cell. There must be one.
    #[inline(always)]
    pub(super) fn first(self) -> Index {
        let row = self.rows_in_use().trailing_zeros();
        row * V::SIDE as Index + self.row(row as usize).trailing_zeros()
    }

    #[inline(always)]
    pub(super) fn neighbours(self, simd: V::Set, edges: Edges) -> Self {
        let [up, right, down, left] = self.moved(simd, edges);
        up | down | (right | left)
    }

    /// The cells that each move leads to, in the order of [`Direction::ALL`](crate::Direction::ALL). Some may be walls,
    /// or off the board.
    #[inline(always)]
    pub(super) fn moved(self, simd: V::Set, edges: Edges) -> [Self; 4] {
        let (rows, none) = (self.0, Self::empty(simd).0[0]);
        let (mut up, mut right, mut down, mut left) = (rows, rows, rows, rows);
        for part in 0..N {
            up[part] = rows[part].slide::<1>(if part + 1 < N { rows[part + 1] } else { none });
            down[part] = if part > 0 { rows[part - 1] } else { none }.slide::<{ LANES - 1 }>(rows[part]);
            (right[part], left[part]) = (rows[part] << 1, rows[part] >> 1);
        }
        if let Some(last) = edges.last_column {
            for part in 0..N {
                right[part] |= rows[part] >> last;
                left[part] |= (rows[part] & V::Element::from(true)) << last;
            }
        }
        if let Some(last) = edges.last_row {
            let (top, bottom) = (V::splat(simd, rows[0][0]), V::splat(simd, rows[last / LANES % N][last % LANES]));
            // A row with only its first bit, taken from 0, has every bit.
            let [first_row, last_row] = [Self::alone(simd, (0, 0)), Self::alone(simd, (last, 0))];
            for part in 0..N {
                up[part] |= top & (none - last_row.0[part]);
                down[part] |= bottom & (none - first_row.0[part]);
            }
        }
        [Self(up), Self(right), Self(down), Self(left)]
    }
}

/// The last row and column, if a move from there leads to the first.
#[derive(Clone, Copy)]
pub(super) struct Edges {
    pub(super) last_row: Option<usize>,
    pub(super) last_column: Option<u32>,
}

impl Edges {
    /// Across a side of 1 or 2 there is no cell that a plain move does not reach.
    #[inline(always)]
    pub(super) fn of(map: &Map, wraps: bool) -> Self {
        let last = |side: usize| (wraps && side > 2).then(|| side - 1);
        Self { last_row: last(map.rows()), last_column: last(map.columns()).map(|column| column as u32) }
    }
}

macro_rules! operator {
    ($name:ident, $method:ident) => {
        impl<V: Rows, const N: usize> $name for Bitboard<V, N> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for part in 0..N {
                    self.0[part] = self.0[part].$method(other.0[part]);
                }
                self
            }
        }
    };
}
operator!(BitAnd, bitand);
operator!(BitOr, bitor);

impl<V: Rows, const N: usize> Not for Bitboard<V, N> {
    type Output = Self;

    #[inline(always)]
    fn not(mut self) -> Self {
        for part in 0..N {
            self.0[part] = !self.0[part];
        }
        self
    }
}
