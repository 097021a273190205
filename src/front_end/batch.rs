//! `solve_arrays`: many snakes on one map, from arrays of numbers and to arrays of numbers.

use crate::advise::Brief;
use crate::format::ReadOptions;
use crate::request::Session;
use crate::{Cell, Map, Pieces, Puzzle};

const NO_ROUTE: i32 = -1;
const UNDECIDED: i32 = -2;

/// The map and the rules of a batch, with room for one snake's lists.
#[derive(Clone)]
pub struct Batch {
    rules: Puzzle,
    opens: Vec<(Cell, u32)>,
    damage: Vec<(Cell, i32)>,
    snake: Vec<Cell>,
    apples: Vec<Cell>,
}

/// One snake of a batch.
#[derive(Clone, Copy)]
pub struct Row {
    /// Its place, from 0, and how many there are.
    pub number: usize,
    pub of: usize,
    /// How many of its segments count.
    pub length: i64,
    pub health: Option<i64>,
}

impl Row {
    /// Its own share of an array of cells, each of which is a row and then a column.
    #[inline]
    fn cells<T>(self, array: &[T]) -> &[[T; 2]] {
        let each = array.len() / (2 * self.of);
        &array.as_chunks().0[self.number * each..][..each]
    }
}

impl Batch {
    /// The options that mean nothing for a batch.
    pub const REFUSED: [&str; 6] = ["format", "map", "cautious", "snake", "goal", "targets"];

    /// # Errors
    /// If the map has no free cell, or the rules do not fit it.
    pub fn new(map: Map, rules: &ReadOptions) -> Result<Self, String> {
        let free = map.cells().find(|&cell| map.is_free(cell)).ok_or("grid: every cell is a wall")?;
        let plain = Puzzle::builder(map).snake([free]).build().map_err(|error| error.to_string())?;
        let rules = rules.apply(&plain).map_err(|error| error.to_string())?.unwrap_or(plain);
        Ok(Self {
            opens: rules.opens().collect(),
            damage: rules.damage().collect(),
            rules,
            snake: Vec::new(),
            apples: Vec::new(),
        })
    }

    /// For each move: the distance, or a negative number for why there is none, and whether it is safe. An apple with a
    /// negative row is none.
    ///
    /// # Errors
    /// If the row is not valid.
    #[inline]
    pub fn answer<B: Copy + Into<i64>, A: Copy + Into<i64>>(
        &mut self,
        session: &mut Session,
        row: Row,
        bodies: &[B],
        apples: &[A],
    ) -> Result<[(i32, bool); 4], String> {
        let (Row { number, length, health, .. }, segments) = (row, row.cells(bodies));
        let longest = segments.len();
        let Some(length) = usize::try_from(length).ok().filter(|length| (1..=longest).contains(length)) else {
            return Err(format!("lengths[{number}]: {length} is not from 1 to {longest}"));
        };
        self.snake.clear();
        self.snake.extend(segments[..length].iter().map(|numbers| cell(numbers.map(B::into))));
        self.apples.clear();
        self.apples.extend(
            row.cells(apples).iter().map(|numbers| numbers.map(A::into)).filter(|&[row, _]| row >= 0).map(cell),
        );
        let health = health.map(|health| u32::try_from(health.max(0))).transpose();
        let health = health.map_err(|_| format!("health[{number}]: this number is too large"))?;
        let pieces = Pieces::new(&self.snake).apples(&self.apples).opens(&self.opens).damage(&self.damage);
        let briefs = session.briefs(&self.rules, pieces.health(health.or(self.rules.health())));
        Ok(briefs.map_err(|error| format!("snake {number}: {error}"))?.map(as_numbers))
    }
}

/// A negative row or column is off every board, and is refused as that.
#[inline]
#[must_use]
pub fn cell(numbers: [i64; 2]) -> Cell {
    numbers.map(|number| number.try_into().unwrap_or(usize::MAX)).into()
}

#[inline]
fn as_numbers(brief: Brief) -> (i32, bool) {
    let missing = if brief.is_decided { NO_ROUTE } else { UNDECIDED };
    (brief.distance.and_then(|moves| moves.try_into().ok()).unwrap_or(missing), brief.is_safe)
}
