//! What is on each cell, in a byte.
//!
//! Bytes are quicker to fill in than bits, because no write has to wait for the one before it.

use wide::{u8x16, u64x2};

use super::map::{SMALL_SIZE, rarely};
use super::{Index, Map, View};

/// A segment is on the cell.
pub const BODY: u8 = 0x80;
/// The cell has a release time of its own, which may have passed.
pub const TIMED: u8 = 0x40;
pub(super) const APPLE: u8 = 0x20;
pub(super) const DAMAGE: u8 = 0x10;

/// Two tables by [`Index`]. Their length is a power of two, so a mask can stand in for a bounds check.
#[derive(Default)]
pub struct Marks {
    marks: Vec<u8>,
    /// The latest release time of each cell that is marked `TIMED`. The rest mean nothing.
    releases: Vec<u32>,
}

impl Marks {
    /// No marks. Large tables come zeroed from the system, page by page as they are touched.
    pub(super) fn new(map: &Map) -> Self {
        let size = map.size().next_power_of_two().max(SMALL_SIZE);
        Self { marks: vec![0; size], releases: vec![0; size] }
    }

    /// Marks just the body and the timed cells of a puzzle on a small map.
    #[inline]
    pub(crate) fn mark_closed_cells(&mut self, puzzle: &View) {
        if self.marks.is_empty() {
            *self = Self::new(puzzle.map);
        }
        self.clear_all(puzzle.map);
        let mut writer = self.writer();
        for &cell in puzzle.snake {
            writer.cover(cell);
        }
        for &(cell, release) in puzzle.opens.entries {
            writer.time(cell, release);
        }
    }

    #[inline]
    pub(super) fn writer(&mut self) -> Writer<'_> {
        let last = self.marks.len() - 1;
        Writer { marks: &mut self.marks[..=last], releases: &mut self.releases[..=last], last }
    }

    #[inline]
    pub(super) fn clear_all(&mut self, map: &Map) {
        self.marks[..map.size()].fill(0);
    }

    #[inline]
    pub(crate) fn has(&self, cell: Index, any_of: u8) -> bool {
        self.marks[cell as usize] & any_of != 0
    }

    #[inline]
    pub(super) fn set(&mut self, cell: Index, marks: u8) {
        self.marks[cell as usize] |= marks;
    }

    #[inline]
    pub(super) fn unset(&mut self, cell: Index, marks: u8) {
        self.marks[cell as usize] &= !marks;
    }

    /// Tells whether a cell has neither a segment nor a release time. Off the map, its answer means nothing.
    #[inline]
    pub(crate) fn is_clear(&self) -> impl Fn(Index) -> bool {
        let last = self.marks.len() - 1;
        let marks = &self.marks[..=last];
        move |cell| marks[cell as usize & last] & (BODY | TIMED) == 0
    }

    /// The release time that a `TIMED` cell was given.
    #[inline]
    pub(crate) fn release(&self, cell: Index) -> u32 {
        self.releases[cell as usize]
    }

    /// One bit for each of the first `64 * N` cells that has the mark. Past the map's last cell they mean nothing.
    #[inline]
    pub(crate) fn bits<const N: usize, const MARK: u8>(&self) -> [u64; N] {
        let (groups, _) = self.marks[..64 * N].as_chunks::<16>();
        // One instruction gathers the top bits of 16 bytes.
        let gather = |group: usize| {
            let at_the_top = bytemuck::cast::<_, u64x2>(groups[group]) << MARK.leading_zeros();
            u64::from(bytemuck::cast::<_, u8x16>(at_the_top).move_mask().cast_unsigned() as u16) << (group % 4 * 16)
        };
        std::array::from_fn(|word| (4 * word..4 * word + 4).map(gather).fold(0, |bits, more| bits | more))
    }
}

/// Marks a list of cells, with the tables at hand throughout. A cell off the map marks some other.
pub(super) struct Writer<'a> {
    marks: &'a mut [u8],
    releases: &'a mut [u32],
    last: usize,
}

impl Writer<'_> {
    /// Makes `BODY` a cell's one mark, and says whether it had any.
    #[inline]
    pub(super) fn cover(&mut self, cell: Index) -> bool {
        std::mem::replace(&mut self.marks[cell as usize & self.last], BODY) != 0
    }

    /// Marks a cell as `TIMED`, with this release time unless it has a later one.
    #[inline]
    pub(super) fn time(&mut self, cell: Index, release: u32) {
        let cell = cell as usize & self.last;
        let before = std::mem::replace(&mut self.marks[cell], TIMED);
        if before != 0 {
            self.marks[cell] |= rarely(before);
            if before & TIMED != 0 && self.releases[cell] > release {
                return;
            }
        }
        self.releases[cell] = release;
    }
}
