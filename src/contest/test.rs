//! One input file.

use std::fmt::Write;

use crate::certify::{Uncertified, certify};
use crate::generate::{Problem, shrink};
use crate::{Limits, Puzzle, solve};

/// The boards of one input file, all of which its judge could set. Only `holedox` has more than one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Test {
    name: String,
    problem: Problem,
    cases: Vec<Puzzle>,
}

impl Test {
    /// A test of those `cases` that the judge could set, if there are any.
    #[must_use]
    pub fn new(name: impl Into<String>, problem: &Problem, cases: impl IntoIterator<Item = Puzzle>) -> Option<Self> {
        let cases: Vec<_> = cases.into_iter().filter(|case| problem.admits(case)).collect();
        (!cases.is_empty()).then(|| Self { name: name.into(), problem: problem.clone(), cases })
    }

    /// The same under another name.
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// What it tests, in a few words with hyphens between them.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its name after its place among some tests, which is counted from 0: `07-longest-answer`.
    #[must_use]
    pub fn file_stem(&self, position: usize) -> String {
        format!("{:02}-{}", position + 1, self.name)
    }

    /// The boards, in order.
    #[must_use]
    pub fn cases(&self) -> &[Puzzle] {
        &self.cases
    }

    /// The text of the input file.
    #[must_use]
    pub fn input(&self) -> String {
        let texts = (1..).zip(&self.cases).map(|(number, case)| self.problem.write(case, number == self.cases.len()));
        texts.collect::<Result<_, _>>().expect("it is admitted")
    }

    /// The text of the answer file, with a shortest route after each answer if `routes`.
    #[must_use]
    pub fn answer(&self, routes: bool) -> String {
        let mut text = String::new();
        for (number, outcome) in (1..).zip(self.cases.iter().map(solve)) {
            let _in_memory = match outcome.route().filter(|route| routes && !route.is_empty()) {
                Some(route) => writeln!(text, "{} {route}", self.problem.format.answer(&outcome, number)),
                None => writeln!(text, "{}", self.problem.format.answer(&outcome, number)),
            };
        }
        text
    }

    /// A proof of each answer, one to a line.
    ///
    /// # Errors
    /// If one is not found within these limits.
    pub fn certificates(&self, limits: &Limits) -> Result<String, Uncertified> {
        self.cases.iter().map(|case| Ok(certify(case, &solve(case), limits)? + "\n")).collect()
    }

    /// Drops cases, and [shrinks](shrink) those that are left, for as long as `is_faulty` stays true.
    pub fn shrink(mut self, mut is_faulty: impl FnMut(&Self) -> bool) -> Self {
        self = self.without_spare_cases(&mut is_faulty);
        for case in 0..self.cases.len() {
            self.cases[case] = shrink(self.cases[case].clone(), |smaller| {
                let mut test = self.clone();
                test.cases[case] = smaller.clone();
                self.problem.admits(smaller) && is_faulty(&test)
            });
        }
        self.without_spare_cases(&mut is_faulty)
    }

    fn without_spare_cases(mut self, is_faulty: &mut impl FnMut(&Self) -> bool) -> Self {
        for case in (0..self.cases.len()).rev() {
            let mut fewer = self.clone();
            fewer.cases.remove(case);
            if !fewer.cases.is_empty() && is_faulty(&fewer) {
                self = fewer;
            }
        }
        self
    }
}
