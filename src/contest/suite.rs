//! A strong set of tests.

use rustc_hash::FxHashSet;

use super::Test;
use super::crowded::crowded_test;
use super::families::Families;
use super::tight::tight_tests;
use crate::generate::Problem;

/// The most tests in a suite.
pub const MOST_TESTS: usize = 60;
/// A [`suite`] leaves room for so many of the setter's own.
const ROOM: usize = 2;

/// Distinct tests, named by what they test, with the quick ones first. The same seed gives the same, within a release.
#[must_use]
pub fn suite(problem: &Problem, seed: u64) -> Vec<Test> {
    tests_up_to(problem, seed, MOST_TESTS - ROOM)
}

/// Tight boards take whatever room the families leave.
pub(super) fn tests_up_to(problem: &Problem, seed: u64, most: usize) -> Vec<Test> {
    let mut families = Families::new(problem, seed);
    let quick = [families.edges(), families.shortcuts(), families.lengths(), families.many_cases()].concat();
    let rare = [families.last_segment(), crowded_test(problem, seed).into_iter().collect()].concat();
    let (large, rules) = (families.large(), families.rules());
    let tight = tight_tests(problem, seed, most.saturating_sub(quick.len() + rules.len() + rare.len() + large.len()));
    let mut inputs = FxHashSet::default();
    [quick, rules, tight, rare, large].concat().into_iter().filter(|test| inputs.insert(test.input())).collect()
}
