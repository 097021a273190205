//! The kernel, which settles nearly every puzzle on a board of up to 32 × 32 before anything else is set up.
//!
//! It keeps the whole board in vector registers, as a [`bitboard`]. It [`read`]s the lists of cells where they lie, tries
//! a [`beeline`], and else [`flood`]s from the head. It leaves health, `safe` and growth aside, keeps the little
//! memory that it needs, and is too short to need a budget. For what it leaves open, it works out the [`reach`] that
//! guides a short search. It also runs the [`race`] that scores a position of several snakes.
//!
//! The code is the same for every processor, and the best instruction set is chosen when the program runs. For that to
//! work, all that touches a vector must be inlined into a `dispatch!`.

mod beeline;
mod bitboard;
mod flood;
mod race;
mod reach;
mod read;

use fearless_simd::{Level, dispatch, u16x16, u32x16};

use self::bitboard::{Bitboard, Edges, Rows};
use self::flood::{Flood, Start};
pub(crate) use self::race::{Field, Race};
pub(crate) use self::reach::Reach;
pub(crate) use self::read::Lists;
use self::read::{Board, Listed};
use crate::puzzle::{BODY, Index, NARROW_SIDE, SmallMarks, View};
use crate::{Cell, Direction, Route};

/// What is known about the way to the first stop, with health, `safe` and growth left aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Finding {
    /// The shortest has this many moves.
    Shortest(u32),
    /// None has fewer moves.
    AtLeast(u32),
    NoRoute,
}

impl Finding {
    /// No route has fewer moves. `None` if there is none.
    #[inline]
    pub(crate) fn least(self) -> Option<u32> {
        if let Self::Shortest(moves) | Self::AtLeast(moves) = self { Some(moves) } else { None }
    }
}

pub(crate) struct Kernel {
    level: Level,
    flood: Flood,
    /// The route that was last found starts with this, if the flood has not found it.
    beeline: Option<&'static [Direction]>,
}

impl Default for Kernel {
    fn default() -> Self {
        Self { level: Level::new(), flood: Flood::default(), beeline: None }
    }
}

/// Calls a method that is generic over the bitboard, with the one that suits the lists.
macro_rules! on_bitboards {
    ($level:expr, $owner:ident.$method:ident($lists:ident)) => {
        if $lists.map.stride() == NARROW_SIDE {
            dispatch!($level, simd => $owner.$method::<u16x16<_>, 1, _>(simd, $lists))
        } else {
            dispatch!($level, simd => $owner.$method::<u32x16<_>, 2, _>(simd, $lists))
        }
    };
}

impl Kernel {
    /// A kernel for each instruction set that this processor has.
    pub(crate) fn for_each_level() -> impl Iterator<Item = Self> {
        let best = Level::new();
        #[cfg(target_arch = "x86_64")]
        let between = [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)];
        #[cfg(not(target_arch = "x86_64"))]
        let between: [Option<Level>; 0] = [];
        [Level::baseline(), best]
            .into_iter()
            .chain(between.into_iter().flatten())
            .map(|level| Self { level, ..Self::default() })
    }

    /// Looks for the way to the first stop.
    #[inline(never)]
    pub(crate) fn find(&mut self, puzzle: &View, marks: Option<&SmallMarks>) -> Finding {
        let lists = &Lists::of(puzzle, marks);
        on_bitboards!(self.level, self.find_in(lists)).unwrap_or(Finding::AtLeast(0))
    }

    /// The same for a caller's own lists. `None` if they are not plainly valid.
    #[inline(never)]
    pub(crate) fn check_and_find(&mut self, lists: &Lists<Cell>) -> Option<Finding> {
        on_bitboards!(self.level, self.find_in(lists))
    }

    /// The same for each first move that is legal, in the order of [`Direction::ALL`]. It is also `None` if the head is on
    /// a stop.
    #[inline(never)]
    pub(crate) fn find_each(&mut self, lists: &Lists<Cell>) -> Option<[Option<Finding>; 4]> {
        on_bitboards!(self.level, self.find_each_in(lists))
    }

    #[inline(always)]
    fn find_in<V: Rows, const N: usize, C: Listed>(&mut self, simd: V::Set, lists: &Lists<C>) -> Option<Finding> {
        let board = lists.read::<V, N>(simd)?;
        self.find_from(simd, lists, &board, (lists.snake.first()?.cell(V::SIDE), 0))
    }

    #[inline(always)]
    fn find_each_in<V: Rows, const N: usize, C: Listed>(
        &mut self,
        simd: V::Set,
        lists: &Lists<C>,
    ) -> Option<[Option<Finding>; 4]> {
        let (board, mut findings) = (lists.read::<V, N>(simd)?, [None; 4]);
        let (head, stops) = (lists.snake.first()?.cell(V::SIDE), lists.read_stops::<V, N>(simd, (0, 0))?.0);
        if (stops & (!board.free | Bitboard::alone(simd, head))).any() {
            return None;
        }
        let open = board.free & !lists.closed_at_first(simd, board.body);
        for step in Direction::ALL {
            if let Some(cell) = lists.map.beside(head, step, lists.rules.wrap)
                && (open & Bitboard::alone(simd, cell)).any()
            {
                findings[step as usize] = Some(self.find_from(simd, lists, &board, (cell, 1))?);
            }
        }
        Some(findings)
    }

    /// The head is on a cell after so many moves.
    #[inline(always)]
    fn find_from<V: Rows, const N: usize, C: Listed>(
        &mut self,
        simd: V::Set,
        lists: &Lists<C>,
        &Board { free, closed, mut body }: &Board<V, N>,
        (head, made): (Cell, usize),
    ) -> Option<Finding> {
        let (stops, nearest) = lists.read_stops(simd, head)?;
        if C::IS_UNCHECKED && (stops & !free).any() {
            return None;
        } else if !lists.rules.wrap
            && !lists.stops.is_empty()
            && let Some((beeline, moves)) =
                beeline::find((!free | closed) & !Bitboard::alone(simd, head), head, nearest)
        {
            self.beeline = Some(beeline);
            return Some(Finding::Shortest(made as u32 + moves));
        }
        if let Some(marks) = lists.marks() {
            body = Bitboard::marked(simd, marks, BODY);
        }
        let start = &Start { free, body, stops, head, made };
        self.beeline = None;
        // Each is compiled apart, so that closed edges cost nothing.
        Some(if lists.rules.wrap {
            self.flood.run(simd, lists, start, Edges::of(lists.map, true))
        } else {
            self.flood.run(simd, lists, start, Edges::of(lists.map, false))
        })
    }

    /// The route that has just been found to be shortest, with so many moves.
    #[inline(always)]
    pub(crate) fn route(&self, moves: u32) -> Route {
        Route::from_start_of(self.beeline.unwrap_or(&self.flood.steps), moves as usize)
    }

    #[inline(never)]
    pub(crate) fn race(&self, field: &Field) -> Race {
        if field.map.stride() == NARROW_SIDE {
            dispatch!(self.level, simd => field.race::<u16x16<_>, 1>(simd))
        } else {
            dispatch!(self.level, simd => field.race::<u32x16<_>, 2>(simd))
        }
    }

    /// Works out how far each cell is from the puzzle's stops.
    pub(crate) fn reach(&self, puzzle: &View, reach: &mut Reach) {
        let lists = &Lists::of(puzzle, None);
        on_bitboards!(self.level, reach.flood(lists));
    }
}

impl<'a> Lists<'a, Index> {
    #[inline(always)]
    fn of(puzzle: &'a View, marks: Option<&'a SmallMarks>) -> Self {
        let View { map, ref rules, snake, opens, .. } = *puzzle;
        Self { map, rules, snake, stops: puzzle.stops(), opens: opens.entries, elapsed: opens.elapsed, marks }
    }
}
