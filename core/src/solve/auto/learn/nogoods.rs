//! What has been learnt about a state: sets of cells that make it hopeless if the trail has them all.

use crate::puzzle::Index;
use crate::solve::budget::bytes;
use crate::solve::tuning::MAX_NOGOOD_ENTRIES;

/// The claim that the head has been on a cell on move `since` or later.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Visit {
    pub(super) cell: Index,
    pub(super) since: u32,
}

/// The sets end to end. Each is followed by an entry whose `since` is its length.
#[derive(Default)]
pub(super) struct Nogoods(Vec<Visit>);

impl Nogoods {
    pub(super) fn bytes(&self) -> usize {
        bytes(&self.0)
    }

    /// The newest are always kept.
    pub(super) fn add(&mut self, nogood: &[Visit]) {
        if self.0.len() > MAX_NOGOOD_ENTRIES {
            let lengths = self.newest_first().map(|nogood| nogood.len() + 1);
            let totals = lengths.scan(0, |total, length| Some(std::mem::replace(total, *total + length)));
            let kept = totals.take_while(|&total| total <= MAX_NOGOOD_ENTRIES / 2).last().unwrap_or(0);
            self.0.drain(..self.0.len() - kept);
        }
        self.0.extend(nogood);
        self.0.push(Visit { cell: 0, since: nogood.len() as u32 });
    }

    #[inline]
    pub(super) fn newest_first(&self) -> impl Iterator<Item = &[Visit]> {
        let mut older = &self.0[..];
        std::iter::from_fn(move || {
            let length = older.split_off_last()?.since as usize;
            older.split_off(older.len() - length..)
        })
    }
}
