//! A number for each cell, forgotten all at once, so that a query costs only what it touches.

use super::Stop;
use super::budget::{Budget, Part};

#[derive(Default)]
pub(crate) struct Stamped {
    /// A stamp and a value. The value counts only under the current stamp.
    entries: Vec<[u32; 2]>,
    stamp: u32,
}

impl Stamped {
    /// What a cell holds until it is set.
    pub(crate) const UNSET: u32 = u32::MAX;

    /// Unsets every cell. Fresh memory comes zeroed from the system, page by page as it is touched.
    #[inline]
    pub(crate) fn reset(&mut self, size: usize, part: Part, budget: &mut Budget) -> Result<(), Stop> {
        budget.charge_table(part, size * size_of::<[u32; 2]>())?;
        if self.entries.len() < size || self.stamp == u32::MAX {
            *self = Self { entries: budget.system.zeroed_table(size)?, stamp: 0 };
        }
        self.stamp += 1;
        Ok(())
    }

    #[inline]
    pub(crate) fn get(&self, cell: u32) -> u32 {
        let [stamp, value] = self.entries[cell as usize];
        if stamp == self.stamp { value } else { Self::UNSET }
    }

    #[inline]
    pub(crate) fn has(&self, cell: u32) -> bool {
        self.entries[cell as usize][0] == self.stamp
    }

    #[inline]
    pub(crate) fn set(&mut self, cell: u32, value: u32) {
        self.entries[cell as usize] = [self.stamp, value];
    }
}
