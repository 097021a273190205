//! Walking back through the flood's layers, from an apple to the head.

use super::shape::Shape;
use crate::puzzle::{SMALL_SIZE, View};
use crate::solve::tuning::MAX_LAYERS;
use crate::{Direction, Route};

/// Up to this, an old visit less a new time wraps round to more than any girth.
const MAX_EPOCH: u32 = 1 << 31;

#[derive(Clone, Copy)]
pub(super) struct Layers<'a, const N: usize, const STRIDE: usize, const PADDED: bool> {
    pub(super) words: &'a [u64],
    pub(super) shape: Shape<N, STRIDE, PADDED>,
    pub(super) puzzle: &'a View<'a>,
}

impl<const N: usize, const STRIDE: usize, const PADDED: bool> Layers<'_, N, STRIDE, PADDED> {
    #[inline]
    fn has(self, cell: usize, time: usize) -> bool {
        let bit = ((time * (N + 1) + 1) * 64).wrapping_add(cell);
        self.words[bit / 64] >> (bit % 64) & 1 == 1
    }

    /// One bit for each direction in which the head could have been a move before.
    #[inline(always)]
    fn ways_back(self, cell: usize, time: usize) -> u8 {
        let way = |direction| {
            u8::from(self.shape.beside(cell, direction, self.puzzle).is_some_and(|before| self.has(before, time - 1)))
                << direction
        };
        way(0) | way(1) | way(2) | way(3)
    }

    /// On a padded board, a neighbour on which the head could have been a move before, and the move from there.
    #[inline]
    fn first_way_back(self, cell: usize, time: usize) -> (usize, Direction) {
        // Eight bytes hold the neighbours above, to the left and to the right. If none serves, the one below does.
        let above = ((time - 1) * (N + 1) + 1) * 64 + cell - STRIDE;
        let bytes =
            bytemuck::cast_slice(self.words)[above / 8..].first_chunk().expect("a word of zeros ends each layer");
        let ways = u64::from_le_bytes(*bytes) >> (above % 8) & (1 | 0b101 << (STRIDE - 1));
        let offset = (ways | u64::checked_shl(1, 2 * STRIDE as u32).unwrap_or(0)).trailing_zeros() as usize;
        // Those four offsets differ in their lowest two bits, or else in the bit of 2 * STRIDE.
        let step =
            [Direction::Down, Direction::Left, Direction::Up, Direction::Right][(offset % 4) | ((offset / STRIDE) & 2)];
        (cell + offset - STRIDE, step)
    }

    /// The flood's way to an apple, less its steps to and fro. It prefers cells that were only just
    /// reached, which leaves the least waiting for detours to spend.
    pub(super) fn without_waits(self, apple: usize, moves: usize) -> Route {
        let (mut path, mut cell, mut time) = (Route::default(), apple, moves);
        while time > 0 {
            let ways = self.ways_back(cell, time);
            let fresh = if time > 2 { ways & !self.ways_back(cell, time - 2) } else { 0 };
            let direction = if fresh == 0 { ways } else { fresh }.trailing_zeros() as usize % 4;
            path.0.push(Direction::ALL[direction].opposite());
            (cell, time) = (self.shape.beside(cell, direction, self.puzzle).unwrap_or(cell), time - 1);
            while time >= 2 && self.has(cell, time - 2) {
                time -= 2;
            }
        }
        path.0.reverse();
        path
    }
}

#[derive(Clone, Copy, Default)]
struct Step {
    cell: u16,
    /// What `Walk::visits` held for the cell before this step.
    later_visit: u32,
    untried: u8,
}

/// A depth-first walk back.
#[derive(Default)]
pub(super) struct Walk {
    /// One for each time.
    steps: Vec<Step>,
    /// The earliest time at which the walk is on each cell, plus `epoch`.
    visits: Vec<u32>,
    /// Each walk's is later than all that the ones before it wrote, so `visits` is hardly ever cleared.
    epoch: u32,
}

impl Walk {
    /// A route of `moves` to one of the `apples`, or `None` if there is none. If `backtracks` run out, the
    /// error is the apple that was being tried.
    #[inline]
    pub(super) fn back_from_any<const N: usize, const STRIDE: usize, const PADDED: bool>(
        &mut self,
        layers: Layers<N, STRIDE, PADDED>,
        mut apples: [u64; N],
        moves: usize,
        backtracks: &mut usize,
    ) -> Result<Option<Route>, usize> {
        loop {
            let word = (0..N).fold(0_u32, |words, i| words | u32::from(apples[i] != 0) << i).trailing_zeros() as usize;
            let Some(bits) = apples.get_mut(word) else { return Ok(None) };
            let apple = word * 64 + bits.trailing_zeros() as usize;
            *bits &= *bits - 1;
            if PADDED
                && cfg!(target_endian = "little")
                && let Some(route) = self.straight_back(layers, apple, moves)
            {
                return Ok(Some(route));
            }
            match self.back(layers, apple, moves, backtracks) {
                None if *backtracks == 0 => return Err(apple),
                None => {}
                route => return Ok(route),
            }
        }
    }

    #[inline]
    fn next_epoch(&mut self) -> u32 {
        if self.visits.is_empty() || self.epoch > MAX_EPOCH {
            (self.visits, self.epoch) = (vec![0; SMALL_SIZE], 0);
        }
        self.epoch += MAX_LAYERS as u32;
        self.epoch
    }

    /// Takes the first way back from each cell, and gives up if that meets a cell twice. It seldom does.
    #[inline]
    fn straight_back<const N: usize, const STRIDE: usize, const PADDED: bool>(
        &mut self,
        layers: Layers<N, STRIDE, PADDED>,
        apple: usize,
        moves: usize,
    ) -> Option<Route> {
        let (epoch, mut steps, mut cell) = (self.next_epoch(), [Direction::Up; Route::INLINE], apple);
        let visits = &mut self.visits[..SMALL_SIZE];
        for (before, step) in steps.get_mut(..moves)?.iter_mut().enumerate().rev() {
            if std::mem::replace(&mut visits[cell % SMALL_SIZE], epoch) == epoch {
                return None;
            }
            (cell, *step) = layers.first_way_back(cell, before + 1);
        }
        Some(Route::inline(steps, moves))
    }

    /// A route of `moves` to the apple with no cell twice within the girth. Each retreat uses one of
    /// the `backtracks`. With some left, `None` means that there is no such route.
    #[inline(never)]
    fn back<const N: usize, const STRIDE: usize, const PADDED: bool>(
        &mut self,
        layers: Layers<N, STRIDE, PADDED>,
        apple: usize,
        moves: usize,
        backtracks: &mut usize,
    ) -> Option<Route> {
        if self.steps.len() <= moves {
            self.steps.resize(2 * moves + 32, Step::default());
        }
        let epoch = self.next_epoch();
        let (steps, visits, girth) = (&mut self.steps[..=moves], &mut self.visits[..SMALL_SIZE], layers.puzzle.girth());
        let mut route = Route::of_length(moves);
        let directions = &mut route.0[..];
        let (mut time, mut cell, mut untried) = (moves, apple, layers.ways_back(apple, moves));
        loop {
            if untried == 0 {
                (time, *backtracks) = (time + 1, *backtracks - 1);
                let step = steps.get(time).filter(|_| *backtracks > 0)?;
                (cell, untried) = (step.cell.into(), step.untried);
                visits[cell] = step.later_visit;
                continue;
            }
            let direction = untried.trailing_zeros() as usize % 4;
            untried &= untried - 1;
            let before = layers.shape.beside(cell, direction, layers.puzzle)?;
            let arrival = epoch + time as u32 - 1;
            if visits[before % SMALL_SIZE].wrapping_sub(arrival) < girth {
                continue;
            }
            directions[time - 1] = Direction::ALL[direction].opposite();
            if time == 1 {
                return Some(route);
            }
            steps[time] = Step {
                cell: cell as u16,
                later_visit: std::mem::replace(&mut visits[cell % SMALL_SIZE], arrival + 1),
                untried,
            };
            (time, cell, untried) = (time - 1, before, layers.ways_back(before, time - 1));
        }
    }
}
