//! Choices that look random, and are the same on every run and machine: the generator known as `SplitMix64`.

use std::ops::RangeInclusive;

pub(super) struct Random(pub(super) u64);

impl Random {
    pub(super) fn bits(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        ((mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb) >> 32) as u32
    }

    /// A number from 0 up to, but not including, `count`.
    pub(super) fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.bits()) * count as u64) >> 32) as usize
    }

    pub(super) fn within(&mut self, range: RangeInclusive<u32>) -> u32 {
        *range.start() + self.below(range.count()) as u32
    }

    /// True with this probability.
    pub(super) fn chance(&mut self, probability: f64) -> bool {
        f64::from(self.bits()) < probability * f64::from(u32::MAX)
    }

    /// Any one of the items, each as likely as another.
    pub(super) fn choose<T>(&mut self, items: impl Iterator<Item = T>) -> Option<T> {
        (1..).zip(items).filter(|&(seen, _)| self.below(seen) == 0).last().map(|(_, item)| item)
    }
}
