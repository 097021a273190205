//! What is on each cell, in a byte.
//!
//! Bytes are quicker to fill in than bits, because no write has to wait for the one before it.

use super::layout::SMALL_SIZE;
use super::map::rarely;
use super::{Index, Map};

/// A segment is on the cell.
pub(crate) const BODY: u8 = 0x80;
/// The cell has a release time of its own, which may have passed.
pub(crate) const TIMED: u8 = 0x40;
pub(super) const APPLE: u8 = 0x20;
pub(super) const DAMAGE: u8 = 0x10;

pub(crate) type SmallMarks = [u8; SMALL_SIZE];

/// Two tables by [`Index`]. Their length is a power of two, so a mask can stand in for a bounds check.
pub(super) struct Marks {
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

    /// The marks of a small map, or the first of a larger one.
    #[inline]
    pub(super) fn first(&self) -> Option<&SmallMarks> {
        self.marks.first_chunk()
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
    pub(super) fn has(&self, cell: Index, any_of: u8) -> bool {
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

    /// The release time that a `TIMED` cell was given.
    #[inline]
    pub(super) fn release(&self, cell: Index) -> u32 {
        self.releases[cell as usize]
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
