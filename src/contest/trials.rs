//! The tests that are tried on a solution, without end.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Test;
use super::families::Families;
use super::suite::tests_up_to;
use crate::explain::Shortcut;
use crate::format::Format;
use crate::generate::{Generator, Kind, Rule};
use crate::{Limits, Puzzle, Solver};

/// Most wrong solutions fail one of so many small boards, which are the quickest to make and to shrink.
const SMALL_FIRST: usize = 30;
/// So many of a suite's tests follow, which leaves room for many more tight boards than a suite has.
const FROM_SUITE: usize = 150;
/// After those, one test in so many is slow for most solutions.
const SLOW_EVERY: usize = 30;
/// For `holedox`, one in so many has several cases.
const CASES_EVERY: usize = 4;
/// A board on which a rule changes the answer is sought among so many, each solved with at most so many nodes.
const TRIES_FOR_RULE: usize = 500;
const NODES_FOR_RULE: u64 = 100;

/// Small boards that beat the shortcuts, then a larger [suite](super::suite()), then boards of every kind at random.
/// In the JSON formats, every second board after the first few has a [`Rule`] that changes its answer.
pub struct Trials {
    rules: Vec<Rule>,
    families: Families,
    seed: u64,
    small: RoundRobin,
    /// In reverse. It takes a second or two to make, so that waits until it is needed.
    suite: Option<Vec<Test>>,
    usual: RoundRobin,
    slow: RoundRobin,
    made: usize,
    is_small_only: bool,
}

/// Generators that take turns.
struct RoundRobin(std::collections::VecDeque<Generator>);

impl RoundRobin {
    /// One with no board to give, such as one for mazes in a format with no walls, is dropped.
    fn next(&mut self, format: Format) -> Option<Test> {
        loop {
            let mut generator = self.0.pop_front()?;
            if let Ok(puzzle) = generator.generate() {
                self.0.push_back(generator);
                return Test::of_board("random", format, puzzle);
            }
        }
    }
}

impl Trials {
    /// The same seed gives the same tests, within a release. A format with no judge has no suite among them.
    #[must_use]
    pub fn new(format: Format, seed: u64) -> Self {
        let mut families = Families::new(format, !seed);
        let shortcuts = || Shortcut::ALL.iter().copied().map(Some).chain([None]);
        let (mut small, mut usual, mut slow) = (Vec::new(), Vec::new(), Vec::new());
        for (rows, columns) in [(3, 4), (5, 4), (4, 5)] {
            small.extend(shortcuts().map(|shortcut| families.boards().size(rows, columns).beats(shortcut)));
        }
        for &kind in Kind::ALL {
            if kind.is_largest() { &mut slow } else { &mut usual }.push(families.boards().kind(kind));
        }
        // Whether a lossy hash fails on one of these is a matter of chance.
        slow.extend([Kind::Narrow; 3].map(|kind| families.boards().kind(kind)));
        usual.extend(shortcuts().map(|shortcut| families.boards().beats(shortcut)));
        usual.extend(
            [(1, 6), (6, 1), (2, 5), (3, 5), (4, 5)].map(|(rows, columns)| families.boards().size(rows, columns)),
        );
        let [small, usual, slow] = [small, usual, slow].map(|generators| RoundRobin(generators.into()));
        let rules = Rule::ALL.iter().copied().filter(|rule| rule.varies_in(format)).collect();
        Self { rules, families, seed, small, suite: None, usual, slow, made: 0, is_small_only: false }
    }

    /// Tries only these rules, of those that the format can hold.
    #[must_use]
    pub fn rules(mut self, rules: &[Rule]) -> Self {
        self.rules.retain(|rule| rules.contains(rule));
        self
    }

    /// Leaves out the suite, and every board with a side of more than 6.
    #[must_use]
    pub fn small_only(self) -> Self {
        Self { is_small_only: true, ..self }
    }

    /// A small board whose answer is another without the rule. One in three has a second rule too.
    fn board_for(&mut self, rule: Rule) -> Option<Puzzle> {
        let (mut solver, limits) = (Solver::new(), Limits::none().nodes(NODES_FOR_RULE));
        let mut answer = |puzzle: &Puzzle| {
            Some(solver.solve(puzzle, &limits)).filter(crate::Outcome::is_decided).map(|outcome| outcome.moves())
        };
        (0..TRIES_FOR_RULE).find_map(|_| {
            let (rows, columns) = (self.families.rng.random_range(2..=5), self.families.rng.random_range(3..=6));
            let (plain, rng) = (self.families.boards().size(rows, columns).generate().ok()?, &mut self.families.rng);
            let second = self.rules.choose(rng).copied().filter(|&other| other != rule && rng.random_ratio(1, 3));
            let without =
                second.into_iter().chain(rule.needs()).try_fold(plain, |puzzle, rule| rule.add_to(&puzzle, rng))?;
            let with = rule.add_to(&without, rng)?;
            (answer(&with)? != answer(&without)? && self.families.format.admits(&with)).then_some(with)
        })
    }
}

impl Iterator for Trials {
    type Item = Test;

    fn next(&mut self) -> Option<Test> {
        let format = self.families.format;
        self.made += 1;
        if self.made <= SMALL_FIRST {
            return self.small.next(format);
        } else if let Some(&rule) =
            self.rules.get(self.made / 2 % self.rules.len().max(1)).filter(|_| self.made % 2 == 1)
            && let Some(puzzle) = self.board_for(rule)
        {
            return Test::of_board(rule.name(), format, puzzle);
        } else if self.is_small_only {
            return self.small.next(format);
        }
        let make_suite = || tests_up_to(format, self.seed, FROM_SUITE).into_iter().rev().collect();
        if let Some(test) = format.has_judge().then(|| self.suite.get_or_insert_with(make_suite).pop()).flatten() {
            Some(test)
        } else if self.made.is_multiple_of(SLOW_EVERY) {
            self.slow.next(format)
        } else if format == Format::Holedox && self.made.is_multiple_of(CASES_EVERY) {
            Some(self.families.random_cases())
        } else {
            self.usual.next(format)
        }
    }
}

impl std::fmt::Debug for Trials {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Trials").field("seed", &self.seed).field("made", &self.made).finish_non_exhaustive()
    }
}
