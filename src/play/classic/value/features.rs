//! The features by which the player values a position: how far and how scattered the free cells are, the
//! [debt](crate::play::classic::guarantee), and how the body lies at the gates of the [streets](crate::play::classic::streets). Each
//! function reports its features as pairs of a feature's number and an amount.

use std::hint::select_unpredictable;
use std::ops::AddAssign;

use super::flood::Reach;
use crate::play::classic::streets::{Index, Streets};
use crate::play::classic::trail::{OFF_BOARD, Stamp, Step, Trail};

/// A segment's age is the moves until it leaves. Ages are sorted into bins that end at these multiples of a side.
const AGE_LIMITS: [f32; 5] = [0.5, 1.0, 2.0, 4.0, 8.0];
/// Where the bins end for a gap: the number of segments between two that lie side by side at a gate.
const GAP_LIMITS: [f32; 5] = [0.55, 1.15, 2.0, 4.0, 8.0];
const AGES: usize = AGE_LIMITS.len() + 1;
const GAPS: usize = GAP_LIMITS.len() + 1;
/// A debt of up to this many moves has a weight of its own.
const SMALL_DEBT: u32 = 8;

/// The first of two features: the mean and the standard deviation of the moves to a free cell.
pub const REACH: usize = 0;
/// The first of two: the moves of debt, in all and up to [`SMALL_DEBT`].
const DEBT: usize = REACH + 2;
/// The first of five: how scattered the free cells are, and distances among their centre, the board's, head and tail.
const SPREAD: usize = DEBT + 2;
/// The first of the counts, one for each bin of age, of the body's moves at a gate whose other side it does not use.
pub const EXPOSED: usize = SPREAD + 5;
/// The first of the counts, one for each bin of age, of the body's moves along the border.
pub const BORDER: usize = EXPOSED + AGES;
/// The first of the counts of gates used on both sides: by the older move's age, in half as many bins, and by the gap.
const PAIRS: usize = BORDER + AGES;
/// How many features there are.
pub const FEATURES: usize = PAIRS + AGES / 2 * GAPS;

/// A move's class is its age and its kind: exposed, on the border, or the newer of a pair with each gap.
pub(super) const CLASSES: usize = (FIRST_PAIR + GAPS) * AGES;
const FIRST_PAIR: usize = 2;

/// An amount, or a weight, for each feature.
pub type Features = [f32; FEATURES];

/// Sums over cells of the row, the column and the squared distance, all from the board's centre.
#[derive(Clone, Copy, Default)]
pub(in crate::play::classic) struct Moments([f32; 3]);

impl AddAssign for Moments {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.0 = [0, 1, 2].map(|part| self.0[part] + other.0[part]);
    }
}

/// Tables for one board: the bin of each age and of each gap, and the moments of each cell.
#[derive(Clone)]
pub(in crate::play::classic) struct Bins {
    ages: Vec<u8>,
    gaps: Vec<u8>,
    moments: Vec<Moments>,
    whole_board: Moments,
}

impl Bins {
    pub(super) fn new(streets: &Streets) -> Self {
        let side = (streets.area() as f32).sqrt();
        let bins = |limits: [f32; 5]| {
            let bin = |count: u32| limits.iter().filter(|&&limit| count as f32 > limit * side).count() as u8;
            (0..=streets.area()).map(bin).collect()
        };
        let of_cell = |cell: Index| {
            let from_centre = |place: usize, side: usize| place as f32 - (side - 1) as f32 / 2.0;
            let (row, column) = streets.cell(cell);
            let (row, column) = (from_centre(row, streets.rows), from_centre(column, streets.columns));
            Moments([row, column, row * row + column * column])
        };
        let (moments, mut whole_board) = ((0..streets.nowhere()).map(of_cell).collect::<Vec<_>>(), Moments::default());
        for &cell in &moments {
            whole_board += cell;
        }
        Self { ages: bins(AGE_LIMITS), gaps: bins(GAP_LIMITS), moments, whole_board }
    }

    /// The [class](CLASSES) of the move to one segment in a body of the stamps after `gone`, and its cell's moments.
    #[inline(always)]
    pub(in crate::play::classic) fn of_segment(&self, stamp: Stamp, step: &Step, gone: Stamp) -> (usize, Moments) {
        // Which it is cannot be predicted, so this is written without branches.
        let is_pair = (gone + 1..OFF_BOARD).contains(&step.across);
        let older = select_unpredictable(is_pair, step.across.wrapping_add(1), stamp);
        let (age, gap) = (self.ages[(older - gone) as usize], self.gaps[(stamp - older) as usize]);
        let kind = select_unpredictable(is_pair, FIRST_PAIR + usize::from(gap), usize::from(step.across == OFF_BOARD));
        (kind * AGES + usize::from(age), self.moments[step.cell as usize])
    }

    /// The features of the body as a whole, given its moments.
    #[inline]
    pub(in crate::play::classic) fn of_whole(
        &self,
        trail: &Trail,
        gone: Stamp,
        body: Moments,
        mut report: impl FnMut(usize, f32),
    ) {
        let debt = trail.debt().saturating_sub(gone);
        report(DEBT, debt as f32);
        report(DEBT + 1, debt.min(SMALL_DEBT) as f32);

        let free = (trail.streets.nowhere() - (trail.now() - gone)).max(1) as f32;
        let [row, column, squares] = [0, 1, 2].map(|part| (self.whole_board.0[part] - body.0[part]) / free);
        let place = |cell: Index| (self.moments[cell as usize].0[0], self.moments[cell as usize].0[1]);
        let (head, tip, centre) = (place(trail.head()), place(trail.steps()[gone as usize + 1].cell), (row, column));
        let apart = |a: (f32, f32), b: (f32, f32)| ((a.0 - b.0) * (a.0 - b.0) + (a.1 - b.1) * (a.1 - b.1)).sqrt();
        let scatter = (squares - row * row - column * column).max(0.0).sqrt();
        // The factors bring them all to about the same variance, which the fitting expects.
        let spread =
            [4.0 * scatter, 2.0 * apart(centre, (0.0, 0.0)), apart(head, centre), apart(tip, centre), apart(head, tip)];
        for (feature, amount) in (SPREAD..).zip(spread) {
            report(feature, amount);
        }
    }
}

/// Reports what one move of a [class](CLASSES) adds to the features.
pub(in crate::play::classic) fn of_class(class: usize, mut report: impl FnMut(usize, f32)) {
    match (class / AGES, class % AGES) {
        (0, age) => report(EXPOSED + age, 1.0),
        (1, age) => report(BORDER + age, 1.0),
        (kind, age) => {
            // The older move has been counted as exposed.
            report(EXPOSED + age, -1.0);
            report(PAIRS + age / 2 * GAPS + kind - FIRST_PAIR, 1.0);
        }
    }
}

pub(in crate::play::classic) fn of_reach(reach: Reach, mut report: impl FnMut(usize, f32)) {
    report(REACH, reach.mean);
    report(REACH + 1, reach.deviation);
}
