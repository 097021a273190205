//! The cells that the head has been on: the snake's body, tail first, and then the moves that the player is trying.
//! Each has a *stamp*, its number in that list. Rings and gates are those of the [streets](super::streets).
//!
//! The tail has stamp 1. After `m` moves that do not eat, the stamps up to `m` are *gone* from the board. A move may
//! enter only a cell whose stamp is gone before it, so it is legal whether or not the tail blocks.

use super::streets::{Exit, Index, Streets};

pub(super) type Stamp = u32;

/// The stamp of what the head has never been on.
const NEVER: Stamp = 0;
/// The stamp of what is off the board. It is never gone.
pub(super) const OFF_BOARD: Stamp = Stamp::MAX;

/// One cell of the trail, with what is known of the move to it.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) cell: Index,
    /// The stamp that the cell across the gate had, or [`OFF_BOARD`] for a move that has no gate.
    pub(super) across: Stamp,
    /// The greatest [need](Trail::need) of the moves so far.
    debt: Stamp,
    /// The stamps that the cell and its two rings had before.
    earlier: [Stamp; 3],
}

pub(super) struct Trail<'a> {
    pub(super) streets: &'a Streets,
    /// The snake's length before the moves.
    pub(super) length: u32,
    /// For each cell and each ring, when the head was last on it.
    latest: Vec<Stamp>,
    /// Indexed by stamp. Stamps start at 1, so the first entry is a placeholder.
    steps: Vec<Step>,
}

impl<'a> Trail<'a> {
    pub(super) fn new(streets: &'a Streets, tail_first: impl Iterator<Item = Index>) -> Self {
        let mut latest = vec![NEVER; streets.indices()];
        latest[streets.nowhere() as usize] = OFF_BOARD;
        let mut steps = Vec::with_capacity(2 * streets.area() as usize);
        steps.push(Step { cell: streets.nowhere(), across: NEVER, debt: NEVER, earlier: [NEVER; 3] });
        let mut trail = Self { streets, length: 0, latest, steps };
        for cell in tail_first {
            if trail.now() == 0 { trail.enter(cell, NEVER, NEVER) } else { trail.go_to(cell) }
        }
        Self { length: trail.now(), ..trail }
    }

    /// The head's stamp.
    #[inline(always)]
    pub(super) fn now(&self) -> Stamp {
        self.steps.len() as Stamp - 1
    }

    #[inline(always)]
    pub(super) fn moves(&self) -> u32 {
        self.now() - self.length
    }

    #[inline(always)]
    pub(super) fn head(&self) -> Index {
        self.steps[self.steps.len() - 1].cell
    }

    #[inline(always)]
    pub(super) fn exits(&self) -> [Exit; 2] {
        self.streets.at(self.head()).exits
    }

    #[inline(always)]
    pub(super) fn stamp(&self, cell_or_ring: Index) -> Stamp {
        self.latest[cell_or_ring as usize]
    }

    /// All the steps, by stamp.
    #[inline(always)]
    pub(super) fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The cells that were entered after the first `moves` moves.
    pub(super) fn cells_after(&self, moves: u32) -> impl DoubleEndedIterator<Item = Index> {
        self.steps[(self.length + moves + 1) as usize..].iter().map(|step| step.cell)
    }

    /// The stamp that must be gone for a move to be [clean](super::guarantee), which keeps the body on a cycle through
    /// every cell. It is the newest on the ring that the move enters, or 0 if that is on the cell across the gate.
    #[inline(always)]
    pub(super) fn need(&self, exit: Exit) -> Stamp {
        let latest = self.stamp(exit.ring);
        if self.stamp(exit.across) == latest { NEVER } else { latest }
    }

    /// The stamp that must be gone for all the moves so far to be clean, the body's too.
    #[inline(always)]
    pub(super) fn debt(&self) -> Stamp {
        self.steps[self.steps.len() - 1].debt
    }

    /// Whether a move is legal once the stamps up to `gone` have left, and its [need](Self::need) is at most `credit`.
    #[inline(always)]
    pub(super) fn allows(&self, exit: Exit, gone: Stamp, credit: Stamp) -> bool {
        (self.stamp(exit.to) <= gone) & (self.need(exit) <= credit)
    }

    #[inline(always)]
    pub(super) fn take(&mut self, exit: Exit) {
        self.enter(exit.to, self.stamp(exit.across), self.need(exit));
    }

    /// Moves to any neighbour. A move against a street counts as clean only once the cell that it leaves is gone.
    #[inline]
    pub(super) fn go_to(&mut self, cell: Index) {
        match self.exits().into_iter().find(|exit| exit.to == cell) {
            Some(exit) => self.take(exit),
            None => self.enter(cell, NEVER, self.now()),
        }
    }

    pub(super) fn follow(&mut self, cells: &[Index]) {
        for &cell in cells {
            self.go_to(cell);
        }
    }

    #[inline(always)]
    fn enter(&mut self, cell: Index, across: Stamp, need: Stamp) {
        let ([block, junction], stamp) = (self.streets.at(cell).rings, self.now() + 1);
        let earlier = [cell, block, junction].map(|index| std::mem::replace(&mut self.latest[index as usize], stamp));
        self.steps.push(Step { cell, across, debt: self.debt().max(need), earlier });
    }

    /// Takes back all but the first `moves` moves.
    #[inline]
    pub(super) fn rewind(&mut self, moves: u32) {
        let kept = (self.length + moves + 1) as usize;
        for step in self.steps[kept..].iter().rev() {
            let [block, junction] = self.streets.at(step.cell).rings;
            for (index, stamp) in [step.cell, block, junction].into_iter().zip(step.earlier) {
                self.latest[index as usize] = stamp;
            }
        }
        self.steps.truncate(kept);
    }
}
