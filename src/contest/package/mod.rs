//! A problem package in the Kattis format, which needs nothing of snakepath on the judge.

mod statement;

use self::statement::statement;
use super::Test;
use crate::certify::Uncertified;
use crate::format::Format;
use crate::generate::{Problem, Rule};
use crate::request::DEFAULT_MEMORY;
use crate::{Limits, Tail, solve};

const SOLUTION: &str = include_str!("../../../examples/solution.rs");
const VALIDATOR: &str = include_str!("validator.py");
/// About twenty seconds.
const NODES_PER_CERTIFICATE: u64 = 2_000_000;

/// A problem for which there is no package.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PackageError {
    /// There is no statement for its format.
    #[error("the {0} format has no judge; a package needs grid, holedox or kattis")]
    NoJudge(Format),
    /// Its snakes are too long for a search over whole bodies, which is what the package's own solution is.
    #[error("a package in the {0} format takes snakes of up to {1} segments; a suite alone takes any")]
    TooLong(Format, usize),
}

impl Problem {
    /// Checks that it can have a [`package`].
    ///
    /// # Errors
    /// If it cannot.
    pub fn check_package(&self) -> Result<(), PackageError> {
        let longest = if self.format == Format::Grid { 9 } else { 16 };
        if !self.format.has_judge() {
            Err(PackageError::NoJudge(self.format))
        } else if *self.lengths.end() > longest {
            Err(PackageError::TooLong(self.format, longest))
        } else {
            Ok(())
        }
    }
}

/// A program's text with other values for some constants. Each is given by how its line starts.
fn with_constants(program: &str, constants: &[(&str, String)]) -> String {
    let line = |line: &str| match constants.iter().find(|(start, _)| line.starts_with(start)) {
        Some((start, value)) => format!("{start}{value}\n"),
        None => format!("{line}\n"),
    };
    program.lines().map(line).collect()
}

/// The files of a package for these tests, each as a path within it and its text. With `routes`, the problem asks for
/// a route after each answer, and an output validator checks it.
///
/// # Errors
/// If the problem can have no package.
pub fn package(problem: &Problem, tests: &[Test], routes: bool) -> Result<Vec<(String, String)>, PackageError> {
    problem.check_package()?;
    let ((rows, columns), (shortest, longest)) = (problem.size, problem.lengths.clone().into_inner());
    let rules: Vec<_> = problem.always.iter().map(|rule| rule.name()).chain(problem.tail.map(Tail::name)).collect();
    let (format, apples) = (problem.format.name(), problem.most_apples());
    let limits = format!("Judge({format:?}, {rows}, {columns}, {shortest}, {longest}, {apples}, {rules:?})");
    let validator = with_constants(VALIDATOR, &[("JUDGE = ", limits)]);
    let constants = [
        ("const PRINTS_ROUTES: bool = ", format!("{routes};")),
        ("const WRAPS: bool = ", format!("{};", problem.has(Rule::Wrap))),
        ("const TAIL_BLOCKS: Option<bool> = ", format!("{:?};", problem.tail.map(|tail| tail == Tail::Block))),
        ("const EATS_ALL: bool = ", format!("{};", problem.has(Rule::All))),
        ("const NEEDS_ESCAPE: bool = ", format!("{};", problem.has(Rule::Safe))),
    ];
    let solution = with_constants(SOLUTION, &constants);
    let validation = if routes { "custom" } else { "default" };
    let mut files = vec![
        ("problem.yaml".into(), format!("name: Snake\nvalidation: {validation}\n")),
        ("problem_statement/problem.en.tex".into(), statement(problem, routes)),
        ("submissions/accepted/solution.rs".into(), solution),
        ("input_validators/validator.py".into(), validator.clone()),
    ];
    files.extend(routes.then(|| ("output_validators/validator.py".into(), validator)));

    // The samples are the first tests of some size with a route and without.
    let is_sample = |test: &Test, has_route: bool| {
        let first = &test.cases()[0];
        first.map().rows().min(first.map().columns()) > 2
            && solve(first).moves().is_some_and(|moves| moves > 0) == has_route
    };
    let samples = [true, false].map(|has_route| tests.iter().position(|test| is_sample(test, has_route)));
    for (position, test) in tests.iter().enumerate() {
        let folder = if samples.contains(&Some(position)) { "sample" } else { "secret" };
        let stem = format!("data/{folder}/{}", test.file_stem(position));
        files.extend([(format!("{stem}.in"), test.input()), (format!("{stem}.ans"), test.answer(routes))]);
    }
    Ok(files)
}

/// The files that prove a package's answers, each as a path within it and its text, or the reason why it has none.
pub fn certificates(tests: &[Test]) -> impl Iterator<Item = (String, Result<String, Uncertified>)> {
    let limits = Limits::none().nodes(NODES_PER_CERTIFICATE).memory(DEFAULT_MEMORY);
    (0..).zip(tests).map(move |(position, test)| {
        (format!("certificates/{}.cert", test.file_stem(position)), test.certificates(&limits))
    })
}
