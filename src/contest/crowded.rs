//! A board on which the one body that gets through comes to some cell after dozens of others.
//!
//! It beats a search that lets only so many bodies visit each cell. Chance does not find such a board. So one is changed
//! again and again, and a change stays if it beats as many visits as before.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Test;
use super::breeding::{Referee, changed};
use super::forgetful::{MOST_SEGMENTS, Memory, ORDERS};
use crate::Puzzle;
use crate::explain::Shortcut;

use crate::generate::{Generator, Problem};

const SIZE: (usize, usize) = (9, 10);
/// A climb can get stuck low, so the best of a few is taken.
const CLIMBS: usize = 3;
const STEPS: usize = 8000;
/// Some ways up take several changes at once.
const MOST_CHANGES_IN_A_STEP: usize = 3;
const ENOUGH_VISITS: usize = 100;

pub(super) fn crowded_test(problem: &Problem, seed: u64) -> Option<Test> {
    let boards = Generator::new(seed).problem(problem.clone()).length(MOST_SEGMENTS.min(*problem.lengths.end()));
    let boards = boards.size(SIZE.0.min(problem.size.0), SIZE.1.min(problem.size.1));
    let (mut boards, mut rng) = (boards.beats(Shortcut::OneVisit), ChaCha8Rng::seed_from_u64(seed));
    let climbs = (0..CLIMBS).map_while(|_| Some(climb(problem, boards.generate().ok()?, &mut rng)));
    let (visits, puzzle) = climbs.max_by_key(|&(visits, _)| visits).filter(|&(visits, _)| visits > 1)?;
    Test::new(Memory::Visits(visits).name(), problem, [puzzle])
}

/// The most visits that are too few, with the board that shows it.
fn climb(problem: &Problem, start: Puzzle, rng: &mut ChaCha8Rng) -> (usize, Puzzle) {
    let (mut referee, mut visits, mut best) = (Referee::new(problem), 1, start);
    for _ in 0..STEPS {
        let changes = rng.random_range(1..=MOST_CHANGES_IN_A_STEP);
        let puzzle = (0..changes).fold(best.clone(), |puzzle, _| changed(&puzzle, rng).unwrap_or(puzzle));
        if puzzle == best {
            continue;
        }
        let beaten = referee.judge(&puzzle).and_then(|is_wrong| {
            (visits..=ENOUGH_VISITS).take_while(|&allowed| is_wrong(Memory::Visits(allowed), ORDERS[0])).last()
        });
        if let Some(beaten) = beaten {
            (visits, best) = (beaten, puzzle);
        }
    }
    (visits, best)
}
