//! The cycle oracle: do these cells hold a cycle, or a path between two of them, of L moves, or of L + 2, L + 4 and so
//! on? The bounds ask it, for example, whether a room has a cycle long enough for the snake to turn round on.
//!
//! The question is NP-complete, so each is given a share of an allowance of work, counted in ticks, and an answer may
//! be "unknown". That refutes nothing. Answers are remembered, since a search asks the same ones again.
//!
//! A [`question`] becomes a small graph, which [`branch`] searches. Each [`node`] is bounded by a [`matching`].
//! The player of whole games asks it for the [`longest`] path that it can find.

mod branch;
mod cycles;
mod longest;
mod matching;
mod node;
mod question;

mod seams;
#[cfg(test)]
mod tests;
mod windows;

pub use self::longest::Area;
use self::question::Question;
pub(super) use self::question::Shape;
use super::Stop;
use super::budget::{Budget, Part};
use super::fingerprint::{Fingerprint, Table};
use super::tuning::{ORACLE_RESERVE, RETRY_FACTOR};
use crate::puzzle::Index;

#[derive(Clone)]
pub(super) enum Answer {
    /// The cells of a path from end to end, or of a cycle with its first cell again at the end.
    Found(Vec<Index>),
    Refuted,
    Unknown,
}

#[derive(Default)]
pub(super) struct Oracle {
    /// The ticks left to share among questions, or `None` if none are to be asked.
    allowance: Option<u64>,
    fell_short: bool,
    /// Each answer, with the ticks that it was allowed.
    answers: Table<(Answer, u64)>,
    answer_bytes: usize,
    numbers: Vec<u32>,
}

impl Oracle {
    /// Forgets the answers about another puzzle, and switches the oracle off.
    pub(super) fn reset(&mut self) {
        self.answers.clear();
        (self.allowance, self.answer_bytes, self.fell_short) = (None, 0, false);
    }

    pub(super) fn allow(&mut self, ticks: u64) {
        (self.allowance, self.fell_short) = (Some(ticks), false);
    }

    /// Whether an answer was unknown since the allowance was last set.
    pub(super) fn fell_short(&self) -> bool {
        self.fell_short
    }

    pub(super) fn is_on(&self) -> bool {
        self.allowance.is_some()
    }

    /// Whether the vertices `inside` the graph `next` hold a `shape` of `length` moves, or of an even number more.
    /// `describe` gives a vertex's cell and its chessboard colour. Any colouring is sound, but each edge within one
    /// colour is a [seam](seams) and costs time.
    pub(super) fn ask(
        &mut self,
        next: &[[u32; 4]],
        inside: impl ExactSizeIterator<Item = u32> + Clone,
        describe: impl Fn(u32) -> (Index, bool),
        shape: Shape,
        length: u32,
        budget: &mut Budget,
    ) -> Result<Answer, Stop> {
        if inside.len() < length as usize {
            return Ok(Answer::Refuted);
        }
        let mut key = Fingerprint::default();
        key.add(0, 0, length);
        inside.clone().for_each(|vertex| key.add(1, describe(vertex).0, 0));
        (0..).zip(shape.ends()).for_each(|(end, vertex)| key.add(2, describe(vertex).0, end));
        budget.spend(inside.len())?;

        let ticks = self.allowance.map_or(0, |left| left - ORACLE_RESERVE.of(left));
        let answer = match self.answers.get(key) {
            Some((answer, allowed)) if !matches!(answer, Answer::Unknown) || ticks <= RETRY_FACTOR * allowed => {
                answer.clone()
            }
            _ => {
                let before = budget.ticks;
                let question = Question::new(next, inside, describe, shape, length, &mut self.numbers);
                let answer = branch::decide(&question, ticks, budget)?;
                self.allowance = self.allowance.map(|left| left.saturating_sub(budget.ticks - before));
                if let Answer::Found(cells) = &answer {
                    self.answer_bytes += size_of_val(&cells[..]) + 16;
                }
                budget.charge_memory(Part::Answers, self.answers.bytes() + self.answer_bytes)?;
                self.answers.set(key, (answer.clone(), ticks));
                answer
            }
        };
        self.fell_short |= matches!(answer, Answer::Unknown);
        Ok(answer)
    }
}
