//! The tests that are tried on a solution, without end.

use super::Test;
use super::families::Families;
use super::suite::tests_up_to;
use crate::explain::Shortcut;
use crate::format::Format;
use crate::generate::{Generator, Kind, Problem};

/// Most wrong solutions fail one of so many small boards, which are the quickest to make and to shrink.
const SMALL_FIRST: usize = 30;
/// So many of a suite's tests follow, which leaves room for many more tight boards than a suite has.
const FROM_SUITE: usize = 150;
/// After those, one test in so many is slow for most solutions.
const SLOW_EVERY: usize = 30;
/// For `holedox`, one in so many has several cases.
const CASES_EVERY: usize = 4;
/// Small boards that beat the shortcuts, then a larger [suite](super::suite()), then boards of every kind at random.
/// In the JSON formats, every second board after the first few has a rule that changes its answer.
pub struct Trials {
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
    fn next(&mut self, families: &Families) -> Option<Test> {
        loop {
            let mut generator = self.0.pop_front()?;
            if let Ok(puzzle) = generator.generate() {
                self.0.push_back(generator);
                if let Some(test) = families.test("random", [puzzle]) {
                    return Some(test);
                }
            }
        }
    }
}

impl Trials {
    /// The same seed gives the same tests, within a release. A format with no judge has no suite among them.
    #[must_use]
    pub fn new(problem: &Problem, seed: u64) -> Self {
        let mut families = Families::new(problem, !seed);
        let shortcuts = || Shortcut::ALL.iter().copied().map(Some).chain([None]);
        let (mut small, mut usual, mut slow) = (Vec::new(), Vec::new(), Vec::new());
        for (rows, columns) in [(3, 4), (5, 4), (4, 5)] {
            small.extend(shortcuts().map(|shortcut| families.boards_within(rows, columns).beats(shortcut)));
        }
        for &kind in Kind::ALL {
            if kind.is_largest() { &mut slow } else { &mut usual }.push(families.boards().kind(kind));
        }
        // Whether a lossy hash fails on one of these is a matter of chance.
        slow.extend([Kind::Narrow; 3].map(|kind| families.boards().kind(kind)));
        usual.extend(shortcuts().map(|shortcut| families.boards().beats(shortcut)));
        usual.extend(
            [(1, 6), (6, 1), (2, 5), (3, 5), (4, 5)].map(|(rows, columns)| families.boards_within(rows, columns)),
        );
        let [small, usual, slow] = [small, usual, slow].map(|generators| RoundRobin(generators.into()));
        Self { families, seed, small, suite: None, usual, slow, made: 0, is_small_only: false }
    }

    /// Leaves out the suite, and every board with a side of more than 6.
    #[must_use]
    pub fn small_only(self) -> Self {
        Self { is_small_only: true, ..self }
    }
}

impl Iterator for Trials {
    type Item = Test;

    fn next(&mut self) -> Option<Test> {
        let (format, rules) = (self.families.problem.format, &self.families.problem.sometimes);
        self.made += 1;
        if self.made <= SMALL_FIRST {
            return self.small.next(&self.families);
        } else if let Some(&rule) = rules.get(self.made / 2 % rules.len().max(1)).filter(|_| self.made % 2 == 1)
            && let Some(test) = self.families.for_rule(rule)
        {
            return Some(test);
        } else if self.is_small_only {
            return self.small.next(&self.families);
        }
        let make_suite = || tests_up_to(&self.families.problem, self.seed, FROM_SUITE).into_iter().rev().collect();
        if let Some(test) = format.has_judge().then(|| self.suite.get_or_insert_with(make_suite).pop()).flatten() {
            Some(test)
        } else if self.made.is_multiple_of(SLOW_EVERY) {
            self.slow.next(&self.families)
        } else if format == Format::Holedox && self.made.is_multiple_of(CASES_EVERY) {
            self.families.random_cases().or_else(|| self.usual.next(&self.families))
        } else {
            self.usual.next(&self.families)
        }
    }
}

impl std::fmt::Debug for Trials {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Trials").field("seed", &self.seed).field("made", &self.made).finish_non_exhaustive()
    }
}
