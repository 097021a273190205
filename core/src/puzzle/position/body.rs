//! A snake's segments, as one slice that slides through a buffer.

use crate::puzzle::Index;

/// The segments are a window on the cells that the head has been on, latest first. A move slides the
/// window towards the front, and taking it back finds the old tail still in place.
#[derive(Clone)]
pub(super) struct Body {
    walk: Vec<Index>,
    head: usize,
    length: usize,
}

impl Body {
    /// No segments, in room for `capacity` segments and moves.
    pub(super) fn with_capacity(capacity: usize) -> Self {
        Self { walk: vec![0; capacity], head: capacity, length: 0 }
    }

    /// Forgets the walk, and returns `length` segments to fill in.
    #[inline]
    pub(super) fn reset(&mut self, length: usize) -> &mut [Index] {
        if self.walk.len() < length {
            *self = Self::with_capacity(2 * length);
        }
        (self.head, self.length) = (self.walk.len() - length, length);
        &mut self.walk[self.head..]
    }

    /// Head first.
    #[inline]
    pub(super) fn segments(&self) -> &[Index] {
        &self.walk[self.head..self.head + self.length]
    }

    #[inline]
    pub(super) fn head(&self) -> Index {
        self.walk[self.head]
    }

    #[inline]
    pub(super) fn tail(&self) -> Index {
        self.walk[self.head + self.length - 1]
    }

    /// Whether the tail shares its cell, which then stays covered when it moves.
    #[inline]
    pub(super) fn is_stacked(&self) -> bool {
        matches!(self.segments(), [.., before, tail] if before == tail)
    }

    #[inline]
    pub(super) fn set_tail(&mut self, cell: Index) {
        self.walk[self.head + self.length - 1] = cell;
    }

    /// Moves the head to `cell`. If the snake `grows`, the tail stays.
    #[inline]
    pub(super) fn advance(&mut self, cell: Index, grows: bool) {
        if self.head == 0 {
            self.double();
        }
        self.head -= 1;
        self.length += usize::from(grows);
        self.walk[self.head] = cell;
    }

    /// Undoes [`advance`](Self::advance).
    #[inline]
    pub(super) fn retreat(&mut self, grew: bool) {
        self.head += 1;
        self.length -= usize::from(grew);
    }

    /// Adds so many segments on the tail's cell. That moves the rest of the walk, so it is not O(1).
    #[cold]
    pub(super) fn stack(&mut self, segments: usize) {
        let (end, tail) = (self.head + self.length, self.tail());
        self.walk.splice(end..end, std::iter::repeat_n(tail, segments));
        self.length += segments;
    }

    /// Undoes [`stack`](Self::stack).
    #[cold]
    pub(super) fn unstack(&mut self, segments: usize) {
        self.length -= segments;
        self.walk.drain(self.head + self.length..self.head + self.length + segments);
    }

    #[cold]
    fn double(&mut self) {
        self.head = self.walk.len();
        self.walk.extend_from_within(..);
    }
}
