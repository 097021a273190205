//! Small, tight boards on which a search must remember the whole body.
//!
//! Few random boards need that. So those that beat the rarest kinds of [`Memory`] are changed a little, again and
//! again, since a board that needs five segments to be remembered is seldom far from one that needs six.

use std::collections::VecDeque;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashSet;

use super::Test;
use super::breeding::{Referee, changed};
use super::forgetful::{Memory, ORDERS};
use crate::Puzzle;
use crate::explain::Shortcut;

use crate::generate::{Generator, Problem};

/// Boards that come from one another are much alike, so each size has a pool of its own.
const SIZES: [(usize, usize); 10] = [(4, 5), (5, 4), (5, 5), (4, 7), (7, 4), (6, 5), (5, 6), (6, 7), (7, 6), (3, 8)];
const FIRST_BOARDS: usize = 20;
const CHANGES: usize = 1500;
/// Of so many boards, the one that beats the rarest mistakes is changed.
const TOURNAMENT: usize = 12;

struct Candidate {
    puzzle: Puzzle,
    /// The mistakes that it beats, each as its memory's place times the number of orders, plus its order's place.
    beats: Vec<usize>,
}

struct Pool {
    referee: Referee,
    memories: Vec<Memory>,
    candidates: Vec<Candidate>,
    /// For each mistake, how many candidates beat it.
    beaten: Vec<usize>,
    tried: FxHashSet<String>,
}

/// Up to `most` tests. The pools take turns to give the board that beats most of what is least often beaten so far.
pub(super) fn tight_tests(problem: &Problem, seed: u64, most: usize) -> Vec<Test> {
    let sizes = SIZES.into_iter().filter(|&(rows, columns)| rows <= problem.size.0 && columns <= problem.size.1);
    let mut pools: VecDeque<_> = sizes.map(|size| Pool::grown(problem, seed, size)).collect();
    let (mut kills, mut tests) = (vec![0; pools.front().map_or(0, |pool| pool.beaten.len())], Vec::new());
    while tests.len() < most
        && let Some(mut pool) = pools.pop_front()
    {
        let Some(Candidate { puzzle, beats }) = pool.take_best(&kills) else { continue };
        let rarest = beats.iter().min_by_key(|&&mistake| (kills[mistake], pool.beaten[mistake]));
        let name = rarest.map_or("key-of-the-head".into(), |mistake| pool.memories[mistake / ORDERS.len()].name());
        for &mistake in &beats {
            kills[mistake] += 1;
        }
        tests.extend(Test::new(name, problem, [puzzle]));
        pools.push_back(pool);
    }
    tests
}

impl Pool {
    fn grown(problem: &Problem, seed: u64, (rows, columns): (usize, usize)) -> Self {
        let memories = Memory::all(*problem.lengths.end());
        let (beaten, (candidates, tried)) = (vec![0; memories.len() * ORDERS.len()], Default::default());
        let mut pool = Self { referee: Referee::new(problem), memories, candidates, beaten, tried };
        let mut boards = Generator::new(seed).problem(problem.clone()).size(rows, columns).beats(Shortcut::OneVisit);
        (0..FIRST_BOARDS).map_while(|_| boards.generate().ok()).for_each(|puzzle| pool.add(puzzle));
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        for _ in 0..CHANGES {
            let parent = pool.candidates.sample(&mut rng, TOURNAMENT).max_by_key(|candidate| pool.rarity(candidate));
            if let Some(puzzle) = parent.and_then(|parent| changed(&parent.puzzle, &mut rng)) {
                pool.add(puzzle);
            }
        }
        pool
    }

    fn add(&mut self, puzzle: Puzzle) {
        if !self.tried.insert(puzzle.to_json()) {
            return;
        }
        let Some(is_wrong) = self.referee.judge(&puzzle) else { return };
        // A board that is too easy for the least memory is too easy for all.
        if !is_wrong(Memory::Front(1), ORDERS[0]) {
            return;
        }
        let mistakes = self.memories.iter().flat_map(|&memory| ORDERS.map(|order| (memory, order))).enumerate();
        let beats: Vec<_> =
            mistakes.filter(|&(_, (memory, order))| is_wrong(memory, order)).map(|(at, _)| at).collect();
        for &mistake in &beats {
            self.beaten[mistake] += 1;
        }
        drop(is_wrong);
        self.candidates.push(Candidate { puzzle, beats });
    }

    fn rarity(&self, candidate: &Candidate) -> usize {
        candidate.beats.iter().map(|&mistake| CHANGES / self.beaten[mistake]).sum()
    }

    /// Each board that already `kills` a mistake halves the worth of another.
    fn take_best(&mut self, kills: &[u32]) -> Option<Candidate> {
        let worth = |at: &usize| -> u64 {
            self.candidates[*at].beats.iter().map(|&mistake| u64::from(u32::MAX.unbounded_shr(kills[mistake]))).sum()
        };
        let best = (0..self.candidates.len()).max_by_key(worth)?;
        Some(self.candidates.swap_remove(best))
    }
}
