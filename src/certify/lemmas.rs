//! The lemmas of one try at a proof.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;
use snakepath_checker::paths::Step;
use snakepath_checker::{MAX_BYTES, Position, Rule};
use snakepath_core::solve::{Budget, Part};

use super::Uncertified;
use super::tuning::{BYTES_PER_LEMMA, TICKS_PER_LEMMA};

/// The most text that a lemma takes, apart from its lists, and that a number in a list does.
const TEXT_PER_LEMMA: usize = 80;
const TEXT_PER_NUMBER: usize = 6;

pub(super) struct Lemma {
    pub(super) position: Position,
    /// `None` until it is proven.
    pub(super) rule: Option<Rule>,
    /// The lemma from which a move leads to it.
    pub(super) parent: usize,
}

#[derive(Default)]
pub(super) struct Lemmas {
    pub(super) list: Vec<Lemma>,
    /// Their numbers, in the order in which they were proven.
    proven: Vec<usize>,
    /// Those whose positions are alike, by a hash of what they share.
    alike: FxHashMap<u64, SmallVec<[u32; 2]>>,
    text: usize,
}

/// One trap is proven for many times, so its time is left out.
fn hash(at: &Position) -> u64 {
    FxBuildHasher.hash_one((at.head, &at.eaten, &at.trail, (!at.has_arrived).then_some((at.now, at.first_body))))
}

impl Lemmas {
    /// Those that differ from a position in no more than its moves left and its health, or for an escape its time. The latest is first.
    pub(super) fn like(&self, at: &Position) -> impl Iterator<Item = usize> {
        self.alike.get(&hash(at)).into_iter().flatten().rev().map(|&number| number as usize)
    }

    pub(super) fn add(&mut self, position: Position, parent: usize, budget: &mut Budget) -> Result<usize, Uncertified> {
        self.text += TEXT_PER_LEMMA + TEXT_PER_NUMBER * (position.eaten.len() + 2 * position.trail.len());
        budget.spend(TICKS_PER_LEMMA + position.trail.len())?;
        budget.charge_memory(Part::LentLists, 2 * (BYTES_PER_LEMMA * self.list.len() + self.text))?;
        if self.text > MAX_BYTES {
            return Err(Uncertified::TooLarge);
        }
        self.alike.entry(hash(&position)).or_default().push(self.list.len() as u32);
        self.list.push(Lemma { position, rule: None, parent });
        Ok(self.list.len() - 1)
    }

    pub(super) fn prove(&mut self, number: usize, rule: Rule) {
        if let Rule::Events(steps) = &rule {
            self.text += steps
                .iter()
                .map(|step| TEXT_PER_LEMMA / 2 + if let Step::Count(weights, ..) = step { weights.len() } else { 0 })
                .sum::<usize>();
        }
        self.list[number].rule = Some(rule);
        self.proven.push(number);
    }

    /// All of them as JSON. A lemma about escapes must come after those that it rests on, so they are in the order of their proofs.
    pub(super) fn into_json(mut self) -> String {
        let mut places = vec![0; self.list.len()];
        (0..).zip(&self.proven).for_each(|(place, &number)| places[number] = place);
        for rule in self.list.iter_mut().filter_map(|lemma| lemma.rule.as_mut()) {
            if let Rule::Moves(others) = rule {
                for other in others {
                    *other = places[*other];
                }
            }
        }
        let as_list = |&number: &usize| {
            let Lemma { position: at, rule, .. } = &self.list[number];
            ((at.head, at.now, at.left, at.health, at.first_body, &at.eaten, &at.trail, at.has_arrived), rule)
        };
        serde_json::to_string(&self.proven.iter().map(as_list).collect::<Vec<_>>()).expect("they are numbers and text")
    }
}
