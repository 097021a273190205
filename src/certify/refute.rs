//! Finds the steps that refute a question about a long path, by branch and bound with restarts. The solver's cycle oracle works
//! in the same way, but each step here is one that the checker can follow, and is made on the checker's own state.

use std::hash::BuildHasher;

use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::{RngExt, SeedableRng};
use rustc_hash::{FxBuildHasher, FxHashMap};
use snakepath_checker::Board;
use snakepath_checker::paths::{Question, Step};
use snakepath_core::solve::Budget;

use super::case::Case;
use super::tuning::{DEEPEST, FIRST_RESTART, FIRST_TICKS_PER_QUESTION, TICKS_PER_VERTEX};
use crate::Stop;

pub(super) struct Refuter {
    pub(super) ticks_per_question: u64,
    /// Whether a question has been left for lack of those.
    pub(super) fell_short: bool,
    /// The steps for each question that has been settled, or `None` if it has a path, by a hash.
    settled: FxHashMap<u64, Option<Vec<Step>>>,
}

impl Default for Refuter {
    fn default() -> Self {
        Self { ticks_per_question: FIRST_TICKS_PER_QUESTION, fell_short: false, settled: FxHashMap::default() }
    }
}

enum Failure {
    /// There is a path, or nothing is left to branch on.
    Path,
    OutOfCases,
    Stopped(Stop),
}

struct Search<'a, 'limits> {
    case: Case,
    /// For each variable, how often a value of it has been refuted at once, with the earlier times counting less.
    activity: Vec<u32>,
    random: Random,
    budget: &'a mut Budget<'limits>,
}

impl Refuter {
    /// `None` if the question has a path, or needs more work.
    pub(super) fn refute(
        &mut self,
        board: &Board,
        mut question: Question,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Step>>, Stop> {
        let cost = TICKS_PER_VERTEX * question.cells.len();
        budget.spend(cost)?;
        if !question.begin() {
            return Ok(Some(Vec::new()));
        }
        let key = FxBuildHasher.hash_one((&question.cells, &question.ends, question.least));
        if let Some(known) = self.settled.get(&key) {
            return Ok(known.clone());
        }
        let (activity, random) = (vec![0; question.ends.len()], Random::seed_from_u64(self.ticks_per_question));
        let mut search = Search { case: Case::new(board, question), activity, random, budget };
        let answer = match search.run(self.ticks_per_question / cost as u64) {
            Ok(()) => Some(search.case.steps),
            Err(Failure::Path) => None,
            Err(Failure::Stopped(stop)) => return Err(stop),
            Err(Failure::OutOfCases) => {
                self.fell_short = true;
                return Ok(None);
            }
        };
        Ok(self.settled.entry(key).or_insert(answer).clone())
    }
}

impl Search<'_, '_> {
    fn run(&mut self, most_cases: u64) -> Result<(), Failure> {
        let (mut may_hold, mut allowed) = (self.count()?, FIRST_RESTART);
        while may_hold {
            let (decided, steps) = (self.case.question.decided.len(), self.case.steps.len());
            match self.branch(most_cases.min(self.case.counts + allowed), 0) {
                Err(Failure::OutOfCases) if self.case.counts < most_cases => {}
                result => return result,
            }
            self.case.question.take_back(decided);
            self.case.steps.truncate(steps);
            self.activity.iter_mut().for_each(|activity| *activity /= 2);
            allowed += allowed / 2;
            may_hold = if allowed > self.case.question.cells.len() as u64 { self.probe(most_cases)? } else { true }
                && self.count()?;
        }
        Ok(())
    }

    fn count(&mut self) -> Result<bool, Failure> {
        self.case.count(self.budget).map_err(Failure::Stopped)
    }

    fn assume(&mut self, variable: usize, on: bool) -> Result<bool, Failure> {
        Ok(self.case.question.assume(vec![(variable, on)]) && self.count()?)
    }

    /// Refutes the case in hand, unless that takes it past so many cases in all.
    fn branch(&mut self, most_cases: u64, depth: usize) -> Result<(), Failure> {
        loop {
            let (variable, on) = self.choose().ok_or(Failure::Path)?;
            if self.case.counts >= most_cases || depth > DEEPEST {
                return Err(Failure::OutOfCases);
            }
            let decided = self.case.question.decided.len();
            self.case.steps.push(Step::Try(variable, on));
            if self.assume(variable, on)? {
                self.branch(most_cases, depth + 1)?;
            } else {
                self.activity[variable] += 4;
            }
            self.case.question.take_back(decided);
            if !self.assume(variable, !on)? {
                self.activity[variable] += 4;
                return Ok(());
            }
        }
    }

    /// A variable on which the matching is not yet a path, and the value to try first: to do without an edge within one colour or
    /// a loose end, or else to leave a cycle. `None` if it has a path that is long enough.
    fn choose(&mut self) -> Option<(usize, bool)> {
        let (question, pieces) = (&self.case.question, self.case.matching.join_pieces(&self.case.question));
        if pieces[1] == 0 && pieces.iter().filter(|&&piece| piece == 0).count().cast_signed() as i64 > question.least {
            return None;
        }
        let (vertices, colours) = (pieces.len(), &self.case.matching.colours);
        let open = || (0..question.ends.len()).filter(|&variable| question.values[variable].is_none());
        let is_seam =
            |&edge: &usize| edge >= vertices && colours[question.ends[edge][0]] == colours[question.ends[edge][1]];
        let is_loose = |&vertex: &usize| vertex < vertices && self.case.matching.edges_at(question, vertex) == 1;
        let mut exits = vec![Vec::new(); vertices];
        for edge in open().filter(|&edge| pieces[question.ends[edge][0]] != pieces[question.ends[edge][1]]) {
            for end in question.ends[edge]
                .into_iter()
                .filter(|&end| pieces[end] != 0 && self.case.matching.edges_at(question, end) == 2)
            {
                exits[pieces[end]].push(edge);
            }
        }
        let fewest_exits = exits.into_iter().filter(|edges| !edges.is_empty()).min_by_key(Vec::len).unwrap_or_default();
        let kinds = [
            (open().filter(is_seam).collect(), false),
            (open().filter(is_loose).collect(), false),
            (fewest_exits, true),
        ];
        let (variables, on): (Vec<_>, _) = kinds.into_iter().find(|(variables, _)| !variables.is_empty())?;
        let score = |variable: usize| {
            (u64::from(self.activity[variable] + 4) * u64::from(self.random.random::<u16>()), variable)
        };
        variables.into_iter().map(score).max().map(|(_, variable)| (variable, on))
    }

    /// Tries each value of each open variable, and keeps the steps of those that fail at once. Says whether there may still be a path.
    fn probe(&mut self, most_cases: u64) -> Result<bool, Failure> {
        for (variable, on) in
            (0..self.case.question.ends.len()).flat_map(|variable| [(variable, false), (variable, true)])
        {
            if self.case.question.values[variable].is_none() && self.case.counts < most_cases {
                let (decided, steps) = (self.case.question.decided.len(), self.case.steps.len());
                self.case.steps.push(Step::Try(variable, on));
                let may_hold = self.assume(variable, on)?;
                self.case.question.take_back(decided);
                if may_hold {
                    self.case.steps.truncate(steps);
                } else if !self.assume(variable, !on)? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}
