//! `solve_arrays` and `move_arrays`: many environments of one size, from arrays of numbers and to arrays of numbers.

use std::sync::{Arc, OnceLock};

use crate::advise::Brief;
use crate::format::ReadOptions;
use crate::play::Memoryless;
use crate::request::{Request, Session};
use crate::{Cell, Direction, Map, Pieces, Puzzle};

/// What stands for a distance or a move if there is none, or the environment is masked out.
const NONE: i32 = -1;
const UNDECIDED: i32 = -2;
const INVALID: i32 = -3;

/// The caller's arrays, laid out flat. Each has an equal part for each environment, and a cell is a row and then a column.
#[derive(Clone, Copy)]
pub struct Arrays<'a, Segment, Number> {
    /// Head first.
    pub bodies: &'a [Segment],
    /// How many of the segments count.
    pub lengths: &'a [Number],
    /// One with a negative row is none.
    pub apples: &'a [Number],
    /// One number for each environment.
    pub health: Option<&'a [Number]>,
    /// For each cell, whether it is a wall beside those of the shared map.
    pub walls: Option<&'a [bool]>,
    /// For each cell, its release time.
    pub releases: Option<&'a [Number]>,
    /// Whether each environment is to be answered.
    pub mask: Option<&'a [bool]>,
}

impl<Segment, Number> Arrays<'_, Segment, Number> {
    #[inline]
    fn part<'a, T>(&self, array: &'a [T], number: usize) -> &'a [T] {
        let each = array.len() / self.lengths.len();
        &array[number * each..][..each]
    }

    /// # Errors
    /// If an array does not have a part of the right size for each environment on this map.
    pub fn check(&self, map: &Map) -> Result<(), String> {
        let (count, cells) = (self.lengths.len(), map.rows() * map.columns());
        for (name, numbers) in [("bodies", self.bodies.len()), ("apples", self.apples.len())] {
            if !numbers.is_multiple_of(2 * count) {
                return Err(format!("{name}: {numbers} numbers are not as many cells for each of {count} snakes"));
            }
        }
        let sizes = [
            ("health", self.health.map(<[_]>::len), 1),
            ("mask", self.mask.map(<[_]>::len), 1),
            ("walls", self.walls.map(<[_]>::len), cells),
            ("releases", self.releases.map(<[_]>::len), cells),
        ];
        sizes.into_iter().try_for_each(|(name, numbers, each)| match numbers {
            Some(numbers) if Some(numbers) != count.checked_mul(each) => {
                Err(format!("{name}: there are {numbers} numbers for {count} snakes, which need {each} each"))
            }
            _ => Ok(()),
        })
    }
}

/// The map and the rules of a batch, with room for one environment's lists.
#[derive(Clone)]
pub struct Batch {
    rules: Puzzle,
    damage: Vec<(Cell, i32)>,
    /// The first `shared_opens` are those of every environment.
    opens: Vec<(Cell, u32)>,
    shared_opens: usize,
    map: Option<Map>,
    snake: Vec<Cell>,
    apples: Vec<Cell>,
    health: Option<u32>,
    memoryless: Arc<OnceLock<Option<Memoryless>>>,
    /// Why each environment that was marked as invalid is so.
    pub errors: Vec<String>,
}

impl Batch {
    /// The options that mean nothing for a batch.
    pub const REFUSED: [&str; 7] = ["format", "map", "cautious", "snake", "goal", "targets", "last_move"];

    /// # Errors
    /// If the map has no free cell, or the rules do not fit it.
    pub fn new(map: Map, rules: &ReadOptions) -> Result<Self, String> {
        let free = map.cells().find(|&cell| map.is_free(cell)).ok_or("grid: every cell is a wall")?;
        let plain = Puzzle::builder(map).snake([free]).build().map_err(|error| error.to_string())?;
        let rules = rules.apply(&plain).map_err(|error| error.to_string())?.unwrap_or(plain);
        let (opens, damage): (Vec<_>, _) = (rules.opens().collect(), rules.damage().collect());
        let (map, snake, apples, health, memoryless, errors) = Default::default();
        Ok(Self { rules, damage, shared_opens: opens.len(), opens, map, snake, apples, health, memoryless, errors })
    }

    /// For each move of one environment: the distance, or a negative number for why there is none, and whether it is safe.
    #[inline]
    pub fn distances<S: Copy + Into<i64>, N: Copy + Into<i64>>(
        &mut self,
        session: &mut Session,
        arrays: &Arrays<S, N>,
        number: usize,
    ) -> [(i32, bool); 4] {
        let answer = |batch: &Self| {
            let pieces = Pieces::new(&batch.snake).apples(&batch.apples).opens(&batch.opens).damage(&batch.damage);
            let pieces = batch.map.as_ref().map_or(pieces, |map| pieces.map(map)).health(batch.health);
            Ok(session.briefs(&batch.rules, pieces).map_err(|error| error.to_string())?.map(as_numbers))
        };
        self.answer(arrays, number, answer).unwrap_or_else(|mark| [(mark, false); 4])
    }

    /// The move to play in one environment, by its place in [`Direction::ALL`], or a negative number for why there is none.
    pub fn best_move<S: Copy + Into<i64>, N: Copy + Into<i64>>(
        &mut self,
        session: &mut Session,
        arrays: &Arrays<S, N>,
        number: usize,
    ) -> i32 {
        let best = self.answer(arrays, number, |batch| batch.choose(session));
        best.map_or_else(|mark| mark, |best| best.map_or(NONE, |step| step as i32))
    }

    /// Classic Snake is played so as to fill the board. Any other game gets the move that `moves` ranks first.
    fn choose(&self, session: &mut Session) -> Result<Option<Direction>, String> {
        let builder = self.rules.on_map(self.map.as_ref().unwrap_or(self.rules.map()).clone());
        let builder = builder.snake(self.snake.iter().copied()).apples(self.apples.iter().copied());
        let puzzle =
            builder.opens(self.opens.iter().copied()).health(self.health).build().map_err(|error| error.to_string())?;
        let memoryless = self.memoryless.get_or_init(|| Memoryless::new(self.rules.map()));
        match memoryless.as_ref().and_then(|memoryless| memoryless.choose(&puzzle)) {
            Some(step) => Ok(Some(step)),
            None => Ok(session.moves(Request::new(&puzzle)).map_err(|error| error.to_string())?.moves().best()),
        }
    }

    /// Reads an environment and answers it. The error is the number that marks it as left out or invalid.
    #[inline]
    fn answer<S: Copy + Into<i64>, N: Copy + Into<i64>, T>(
        &mut self,
        arrays: &Arrays<S, N>,
        number: usize,
        answer: impl FnOnce(&Self) -> Result<T, String>,
    ) -> Result<T, i32> {
        if arrays.mask.is_some_and(|mask| !mask[number]) {
            return Err(NONE);
        }
        self.read(arrays, number).and_then(|()| answer(self)).map_err(|cause| {
            self.errors.push(format!("snake {number}: {cause}"));
            INVALID
        })
    }

    #[inline]
    fn read<S: Copy + Into<i64>, N: Copy + Into<i64>>(
        &mut self,
        arrays: &Arrays<S, N>,
        number: usize,
    ) -> Result<(), String> {
        let (segments, length) = (arrays.part(arrays.bodies, number).as_chunks().0, arrays.lengths[number].into());
        let Some(segments) =
            usize::try_from(length).ok().filter(|&length| length > 0).and_then(|length| segments.get(..length))
        else {
            return Err(format!("its length, {length}, is not from 1 to {}", segments.len()));
        };
        self.snake.clear();
        self.snake.extend(segments.iter().map(|numbers| cell(numbers.map(S::into))));
        let apples = arrays.part(arrays.apples, number).as_chunks().0.iter().map(|numbers| numbers.map(N::into));
        self.apples.clear();
        self.apples.extend(apples.filter(|&[row, _]| row >= 0).map(cell));
        let health = arrays.health.map(|health| u32::try_from(health[number].into().max(0))).transpose();
        self.health = health.map_err(|_| "its health is too large")?.or(self.rules.health());

        let shared = self.rules.map();
        if let Some(walls) = arrays.walls.map(|walls| arrays.part(walls, number)) {
            let is_free = |cell: Cell| shared.is_free(cell) && !walls[cell.0 * shared.columns() + cell.1];
            self.map = Map::from_fn(shared.rows(), shared.columns(), is_free).ok();
        }
        if let Some(releases) = arrays.releases.map(|releases| arrays.part(releases, number)) {
            let timed = shared.cells().zip(releases).filter(|&(_, &release)| release.into() > 0);
            self.opens.truncate(self.shared_opens);
            self.opens.extend(timed.map(|(cell, &release)| (cell, release.into().try_into().unwrap_or(u32::MAX))));
        }
        Ok(())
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
    let missing = if brief.is_decided { NONE } else { UNDECIDED };
    (brief.distance.and_then(|moves| moves.try_into().ok()).unwrap_or(missing), brief.is_safe)
}
