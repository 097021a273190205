//! A *lap* is a path from the snake's head through free cells to its tail.
//!
//! On the way to a steady apple, it may also *borrow* the last cells of the body, and end at the segment before them. Those
//! have been left by the time that the head comes to them, and all have been left before it eats.

use std::ops::Range;

use crate::Puzzle;
use snakepath_core::puzzle::{Index, unstacked};

#[derive(Clone)]
pub(super) struct Lap {
    /// The lap is the end of this list, from `head` on. For a snake that lies on one cell, it ends where it starts.
    list: Vec<Index>,
    head: usize,
    /// For each cell, where it was last put in the list.
    places: Vec<u32>,
    pub(super) borrowed: usize,
}

impl Lap {
    pub(super) fn new(position: &Puzzle, cells: Vec<Index>) -> Self {
        let mut lap = Self { list: cells, head: 0, places: vec![0; position.graph().size()], borrowed: 0 };
        lap.note_places(0..lap.list.len());
        lap
    }

    #[inline]
    fn note_places(&mut self, places: Range<usize>) {
        for place in places {
            self.places[self.list[place] as usize] = place as u32;
        }
    }

    /// From the head to the tail.
    #[inline]
    pub(super) fn cells(&self) -> &[Index] {
        &self.list[self.head..]
    }

    /// How many lie between those two.
    pub(super) fn free_cells(&self) -> usize {
        self.cells().len() - 2
    }

    /// The segments that close the cycle, head first.
    pub(super) fn body<'a>(&self, position: &'a Puzzle) -> &'a [Index] {
        let body = unstacked(&position.snake);
        &body[..body.len() - self.borrowed]
    }

    /// `None` for the head's cell, and for one that is not on the lap.
    #[inline]
    pub(super) fn moves_to(&self, cell: Index) -> Option<usize> {
        let place = self.places[cell as usize] as usize;
        (place > self.head && self.list.get(place) == Some(&cell)).then(|| place - self.head)
    }

    /// Of some cells, the one before the tail that the snake comes to first.
    pub(super) fn first_of(&self, cells: &[Index]) -> Option<Index> {
        let moves = cells.iter().filter_map(|&cell| self.moves_to(cell)).min()?;
        (moves <= self.free_cells()).then(|| self.cells()[moves])
    }

    /// Follows a move from one position to the next, if it was along the lap, and says whether it was.
    pub(super) fn advance(&mut self, before: &Puzzle, now: &Puzzle) -> bool {
        // Counted from the new head, the lap's last cell is this one.
        let (end, body) = (self.body(before).len(), unstacked(&now.snake));
        if self.cells()[1] != body[0] || body.len() > end && self.free_cells() == 0 {
            return false;
        }
        self.borrowed = (body.len() - 1).saturating_sub(end);
        self.extend(body.get(body.len() - 1 - self.borrowed..end.min(body.len())).unwrap_or_default());
        self.head += 1;
        if self.head > self.cells().len() {
            self.list.drain(..std::mem::take(&mut self.head));
            self.note_places(0..self.list.len());
        }
        unstacked(&before.snake).len() <= body.len()
    }

    /// Borrows so many cells, unless it has more already. It leaves two segments.
    pub(super) fn borrow(&mut self, position: &Puzzle, cells: usize) {
        let body = self.body(position);
        let more = cells.saturating_sub(self.borrowed).min(body.len().saturating_sub(2));
        self.extend(&body[body.len() - 1 - more..body.len() - 1]);
        self.borrowed += more;
    }

    /// Adds segments, which are given head first, at the tail's end.
    fn extend(&mut self, segments: &[Index]) {
        let end = self.list.len();
        self.list.extend(segments.iter().rev());
        self.note_places(end..self.list.len());
    }

    #[inline]
    pub(super) fn reverse(&mut self, stretch: Range<usize>) {
        let places = self.head + stretch.start..self.head + stretch.end;
        self.list[places.clone()].reverse();
        self.note_places(places);
    }

    /// Puts the same cells in another order.
    pub(super) fn reorder(&mut self, cells: &[Index]) {
        self.list[self.head..].copy_from_slice(cells);
        self.note_places(self.head..self.list.len());
    }
}
