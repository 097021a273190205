//! A map as the solvers see it: free cells and the moves between them.

use super::{Direction, Index, Map, Route};

/// A map with wrapping decided. No two moves from a cell lead to the same neighbour.
#[derive(Clone, Copy)]
pub struct Graph<'a> {
    exits: &'a [u8],
    offsets: &'a [u32; 8],
    allowed: u8,
    /// Whether the cells have a chessboard colouring, so that each is reached at one parity of time.
    pub(crate) coloured: bool,
}

impl<'a> Graph<'a> {
    #[inline]
    pub(crate) fn new(map: &'a Map, wrap: bool) -> Self {
        let (exits, offsets) = map.exits();
        let odd = |side: usize| side > 1 && side % 2 == 1;
        let coloured = !(wrap && (odd(map.rows()) || odd(map.columns())));
        Self { exits, offsets, allowed: if wrap { 0xff } else { 0x0f }, coloured }
    }

    /// One more than the largest index.
    pub fn size(&self) -> usize {
        self.exits.len()
    }

    /// Each move from `cell`, with the free cell that it leads to.
    #[inline]
    pub(crate) fn moves(&self, cell: Index) -> impl Iterator<Item = (Direction, Index)> + use<'a> {
        let offsets = self.offsets;
        ones(self.exits[cell as usize] & self.allowed)
            .map(move |exit| (Direction::from_bits(exit as u32), cell.wrapping_add(offsets[exit % 8])))
    }

    /// A bit for each move from `cell`, at its place in [`Direction::ALL`].
    #[inline]
    pub(crate) fn move_bits(&self, cell: Index) -> u8 {
        let exits = self.exits[cell as usize] & self.allowed;
        (exits | exits >> 4) & 0x0f
    }

    #[inline]
    pub fn neighbours(&self, cell: Index) -> impl Iterator<Item = Index> + use<'a> {
        self.moves(cell).map(|(_, next)| next)
    }

    #[inline]
    pub(crate) fn step(&self, cell: Index, direction: Direction) -> Option<Index> {
        let exit = ones(self.exits[cell as usize] & self.allowed & 0x11 << direction as u8).next()?;
        Some(cell.wrapping_add(self.offsets[exit % 8]))
    }

    /// `start`, then the cell after each move, for as long as there is one.
    pub fn walk<I: Iterator<Item = Direction>>(
        self,
        start: Index,
        mut moves: I,
    ) -> impl Iterator<Item = Index> + use<'a, I> {
        std::iter::successors(Some(start), move |&cell| self.step(cell, moves.next()?))
    }

    /// The move between two neighbours.
    #[inline]
    pub fn direction(&self, from: Index, to: Index) -> Direction {
        let matching =
            (0..8).fold(0, |exits, exit| exits | u8::from(self.offsets[exit] == to.wrapping_sub(from)) << exit);
        let exits = matching & self.exits[from as usize] & self.allowed;
        debug_assert!(exits != 0, "the cells are neighbours");
        Direction::from_bits(exits.trailing_zeros())
    }

    /// The moves along a walk, which starts with the head's cell.
    pub fn route(&self, walk: &[Index]) -> Route {
        walk.windows(2).map(|pair| self.direction(pair[0], pair[1])).collect()
    }
}

/// The positions of the set bits, lowest first.
#[inline]
pub fn ones(mut bits: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}
