//! A *lasso* is a route and its escape, as one list of cells: from the head to an apple, and on until it meets itself.
//! A cell's *place* is its position in that list, which is the move on which the head comes to it.
//!
//! This file scores a lasso, and scores a small change to one without reading all of it again.

use std::ops::Range;

use crate::puzzle::Index;
use crate::solve::trail::Trail;

/// The most indices that the board may have. No place or release time is higher, so sums of waits cannot overflow.
pub(super) const MAX_CELLS: usize = 1 << 15;
/// The place of a cell that is not on the lasso.
const OFF: u32 = u32::MAX;

/// A simple path from the head, through one apple, whose last cell is beside an earlier one: the knot.
///
/// It may come to cells before they open, or have too short a loop. Its *waits* are the moves that it so lacks.
#[derive(Default)]
pub(super) struct Lasso {
    pub(super) cells: Vec<Index>,
    apple: Index,
    pub(super) knot: Index,
    /// For each place, the fewest moves after which the head may be there.
    releases: Vec<u32>,
    /// For each cell of the board, its place in `cells`.
    places: Vec<u32>,
    /// What `releases` would be for the cells of the change that is being scored, and for one cell either side.
    new_releases: Vec<u32>,
    waits: u32,
}

/// Puts `cells` in the `places`, which are after the head's. Together with the rest they must make a lasso.
pub(super) struct Change<'a> {
    pub(super) places: Range<usize>,
    pub(super) cells: &'a [Index],
    pub(super) knot: Index,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Cost {
    /// The moves to the apple.
    pub(super) moves: u32,
    /// The moves by which it is too early, or its loop too short. With none, it is a legal route and its escape.
    pub(super) waits: u32,
}

impl Lasso {
    /// Becomes the lasso of `walk`, whose last cell is the knot again.
    pub(super) fn set(&mut self, walk: &[Index], trail: &Trail) {
        self.cells.drain(..).for_each(|cell| self.places[cell as usize] = OFF);
        self.places.resize(self.places.len().max(trail.graph.size()), OFF);
        let (&knot, cells) = walk.split_last().expect("a walk has cells");
        let meal = cells.iter().position(|&cell| trail.is_apple(cell)).expect("a lasso has an apple");
        (self.knot, self.apple) = (knot, cells[meal]);
        self.cells.extend(cells);
        self.releases.clear();
        self.releases.push(0);
        self.releases.extend(cells.iter().enumerate().skip(1).map(|(place, &cell)| release(trail, cell, place > meal)));
        self.waits = waits(&self.releases, 0);
        self.number(0..cells.len());
    }

    /// Its cells, and the knot again.
    pub(super) fn walk(&self) -> Vec<Index> {
        [&self.cells[..], &[self.knot]].concat()
    }

    #[inline]
    pub(super) fn place(&self, cell: Index) -> Option<usize> {
        Some(self.places[cell as usize]).filter(|&place| place != OFF).map(|place| place as usize)
    }

    pub(super) fn meal(&self) -> usize {
        self.places[self.apple as usize] as usize
    }

    pub(super) fn cost(&self, trail: &Trail) -> Cost {
        let round = self.cells.len() - self.places[self.knot as usize] as usize;
        Cost { moves: self.meal() as u32, waits: self.waits + shortfall(trail, round) }
    }

    /// The moves to the apple, if the head could wait on its way.
    pub(super) fn moves_with_waits(&self) -> u32 {
        self.releases[1..=self.meal()].iter().fold(0, |moves, &release| release.max(moves + 1))
    }

    /// How far along the lasso a change could help: to the apple, or to the last place that the head comes to too soon,
    /// whichever is later. If its only fault is too short a loop, that is all of it.
    pub(super) fn last_trouble(&self, trail: &Trail) -> usize {
        let last_wait = (1..self.cells.len()).rfind(|&place| waits(&self.releases[place - 1..=place], place - 1) > 0);
        let is_only_too_short = last_wait.is_none() && self.cost(trail).waits > 0;
        if is_only_too_short { self.cells.len() } else { last_wait.unwrap_or(0).max(self.meal()) }
    }

    /// Makes a change if it keeps the apple and the knot, and its cost is accepted. Returns how many places it read.
    #[inline]
    pub(super) fn try_change(&mut self, change: &Change, trail: &Trail, accepts: impl Fn(Cost) -> bool) -> usize {
        let Range { start, end } = change.places;
        let (new_end, is_last) = (start + change.cells.len(), end == self.cells.len());
        let place_after = |cell: Index| match self.place(cell)? {
            place if place < start => Some(place),
            place if place >= end => Some(place + new_end - end),
            _ => change.cells.iter().position(|&new| new == cell).map(|at| start + at),
        };
        let (Some(meal), Some(knot)) = (place_after(self.apple), place_after(change.knot)) else { return 0 };
        let shortfall = shortfall(trail, self.cells.len() + new_end - end - knot);

        self.new_releases.clear();
        self.new_releases.push(self.releases[start - 1]);
        self.new_releases.extend((start..).zip(change.cells).map(|(place, &cell)| release(trail, cell, place > meal)));
        self.new_releases.extend(self.releases.get(end));
        let within = waits(&self.new_releases, start - 1);
        if !accepts(Cost { moves: meal as u32, waits: within + shortfall }) {
            return 0;
        }
        let read = if new_end == end && !is_last { start - 1..end + 1 } else { start - 1..self.cells.len() };
        let onward = if new_end == end { 0 } else { waits(&self.releases[end..], new_end) };
        let waits = self.waits - waits(&self.releases[read.clone()], read.start) + within + onward;
        if accepts(Cost { moves: meal as u32, waits: waits + shortfall }) {
            for cell in self.cells.splice(start..end, change.cells.iter().copied()) {
                self.places[cell as usize] = OFF;
            }
            self.releases.splice(start..end, self.new_releases[1..=change.cells.len()].iter().copied());
            self.number(start..if new_end == end { end } else { self.cells.len() });
            (self.knot, self.waits) = (change.knot, waits);
        }
        read.len()
    }

    fn number(&mut self, places: Range<usize>) {
        for (place, &cell) in (places.start as u32..).zip(&self.cells[places]) {
            self.places[cell as usize] = place;
        }
    }
}

/// The fewest moves after which the head may enter a cell.
#[inline]
pub(super) fn release(trail: &Trail, cell: Index, has_eaten: bool) -> u32 {
    let release = trail.release_after(trail.growth_by(has_eaten.into()), cell);
    release.saturating_sub(trail.now()).min(MAX_CELLS as u32)
}

/// The moves that a loop lacks for the grown snake.
fn shortfall(trail: &Trail, round: usize) -> u32 {
    (trail.girth() + trail.growth_by(1)).saturating_sub(round as u32)
}

/// The moves by which the head is too early along a stretch of a lasso, whose first cell is at place `first`.
///
/// The head comes to the cell at place i on move i, but may not enter it before `releases[i]`. This adds up how much
/// earlier it gets from each cell to the next. Along its own body it is equally early throughout, so that counts once.
#[inline]
fn waits(releases: &[u32], first: usize) -> u32 {
    let pairs = releases.iter().zip(releases.get(1..).unwrap_or_default()).enumerate();
    pairs.map(|(at, (&here, &next))| next.saturating_sub(here.max((first + at) as u32) + 1)).sum()
}
