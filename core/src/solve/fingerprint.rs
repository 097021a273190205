//! 128-bit fingerprints of sets, by which states and questions are recognised.
//!
//! Each member is scrambled and the results are added, so order does not matter. Among a billion
//! different sets, the chance that any two share a fingerprint is below 10^-20.

use hashbrown::HashTable;

use super::tuning::MAX_ENTRIES_TO_CLEAR;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Fingerprint([u64; 2]);

impl Fingerprint {
    /// Adds a member. `kind` keeps apart members that mean different things, and is below 16.
    #[inline]
    pub(crate) fn add(&mut self, kind: u32, cell: u32, value: u32) {
        let member = u64::from(kind << 28 | cell) << 32 | u64::from(value);
        self.0[0] = self.0[0].wrapping_add(scramble(member ^ 0x243f_6a88_85a3_08d3));
        self.0[1] = self.0[1].wrapping_add(scramble(member.rotate_left(23) ^ 0x1319_8a2e_0370_7344));
    }
}

/// Two rounds of the `SplitMix64` finaliser, a bijection.
fn scramble(mut x: u64) -> u64 {
    for _ in 0..2 {
        x = (x ^ x >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        x = (x ^ x >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        x ^= x >> 31;
    }
    x
}

/// A value for each fingerprint.
pub(crate) struct Table<T>(HashTable<(Fingerprint, T)>);

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(HashTable::new())
    }
}

impl<T> Table<T> {
    pub(crate) fn get(&self, key: Fingerprint) -> Option<&T> {
        self.0.find(key.0[0], |entry| entry.0 == key).map(|entry| &entry.1)
    }

    pub(crate) fn set(&mut self, key: Fingerprint, value: T) {
        self.0.entry(key.0[0], |entry| entry.0 == key, |entry| entry.0.0[0]).insert((key, value));
    }

    /// Empties the table, and gives its memory back if it is large.
    pub(crate) fn clear(&mut self) {
        if self.0.capacity() > MAX_ENTRIES_TO_CLEAR { *self = Self::default() } else { self.0.clear() }
    }

    /// The memory that the table needs to take a few more entries: three times as much if it must grow.
    pub(crate) fn bytes(&self) -> usize {
        self.0.allocation_size() * if self.0.len() + 4 < self.0.capacity() { 1 } else { 3 }
    }
}
