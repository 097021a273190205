//! Boards on which a rule changes the answer, for a solution that forgets that rule.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Test;
use super::families::Families;
use crate::generate::{Generator, Problem, Rule};
use crate::{Limits, Outcome, Puzzle, Solver};

/// Such a board is sought among so many, each solved with at most so many nodes.
const TRIES: usize = 500;
const NODES: u64 = 100;
/// A suite has about this many, shared among its rules.
const TESTS: usize = 6;

impl Families {
    /// Tests for each rule that the format's own judge does not have.
    pub(super) fn rules(&mut self) -> Vec<Test> {
        let rules = [&self.problem.always[..], &self.problem.sometimes].concat();
        let each = rules.iter().flat_map(|&rule| vec![rule; (TESTS / rules.len()).max(1)]);
        each.filter_map(|rule| self.for_rule(rule)).collect()
    }

    /// A small board whose answer is another without the rule. Where rules vary, one in three has a second too.
    pub(super) fn for_rule(&mut self, rule: Rule) -> Option<Test> {
        let (mut solver, limits, format) = (Solver::new(), Limits::none().nodes(NODES), self.problem.format);
        let mut answer = |puzzle: &Puzzle| {
            let outcome = Some(solver.solve(puzzle, &limits)).filter(Outcome::is_decided)?;
            Some(format.number(outcome.moves()))
        };
        let mut lacking: Problem = self.problem.clone();
        lacking.always.retain(|&other| other != rule);
        (0..TRIES).find_map(|_| {
            let rng = &mut self.rng;
            let [rows, columns] = [(2..=5, lacking.size.0), (3..=6, lacking.size.1)]
                .map(|(sides, most)| rng.random_range(sides).min(most));
            let plain = Generator::new(rng.random()).problem(lacking.clone()).size(rows, columns).generate().ok()?;
            let second =
                lacking.sometimes.choose(rng).copied().filter(|&other| other != rule && rng.random_ratio(1, 3));
            let mut others = second.into_iter().chain(rule.needs().filter(|&needed| !lacking.has(needed)));
            let without = others.try_fold(plain, |puzzle, other| other.add_to(&puzzle, rng))?;
            let with = rule.add_to(&without, rng)?;
            let changes_answer = answer(&with)? != answer(&without)?;
            Test::new(format!("rule-{}", rule.name()), &self.problem, changes_answer.then_some(with))
        })
    }
}
