//! Proves that a snake which has reached its goal is *trapped*: it has no escape. The solver says whether that is so, and until
//! when. The lemmas are then found depth first, so that each comes after those that it rests on.

use rustc_hash::FxHashSet;
use snakepath_checker::{NO_LIMIT, Position, Rule};

use super::routes::{Prover, Setback};
use super::tuning::NODES_FOR_ESCAPE;
use crate::{Goal, Stop};

/// A lemma that is being split into its moves.
struct Split {
    number: usize,
    /// The cells of the moves that are left, last first.
    untried: Vec<u32>,
    others: Vec<usize>,
}

impl Prover<'_, '_> {
    /// A proven lemma that covers a position, if it is a trap. Routes may come to the same position up to so many moves `later`.
    pub(super) fn lemma_for_trap(&mut self, at: &Position, later: u32) -> Result<Option<usize>, Setback> {
        if let Some(number) = self.covering(at) {
            return Ok(Some(number));
        }
        let weaker = self.forgetter.weaken(at.clone(), self.budget)?.0;
        if let Some(number) = self.covering(&weaker) {
            return Ok(Some(number));
        } else if self.has_escape(&weaker)? == Some(true) {
            return Ok(None);
        }
        // A later arrival covers an earlier one, so the latest that is still a trap is sought by doubling and halving.
        let delayed = |moves: u32| {
            let now = at.now.saturating_add(moves);
            Position { now, first_body: at.first_body.saturating_sub(moves), ..at.clone() }
        };
        let (mut delay, mut stride, mut may_double) = (0_u32, 2_u32, true);
        while stride > 1 && weaker.now != NO_LIMIT {
            let is_trap = delay
                .checked_add(stride)
                .filter(|&moves| moves <= later)
                .map(|moves| self.has_escape(&delayed(moves)))
                .transpose()?
                == Some(Some(false));
            (delay, may_double) = (if is_trap { delay + stride } else { delay }, may_double && is_trap);
            stride = if may_double { stride.saturating_mul(2) } else { stride / 2 };
        }
        let latest = self.forgetter.weaken(delayed(delay), self.budget)?.0;
        let number = self.lemmas.add(latest, 0, self.budget)?;
        Ok(self.prove_trap(number)?.then_some(number))
    }

    /// A proven lemma that covers a position.
    fn covering(&self, at: &Position) -> Option<usize> {
        let list = &self.lemmas.list;
        self.lemmas.like(at).find(|&number| list[number].rule.is_some() && list[number].position.covers(at))
    }

    /// The solver's word on it, if that comes quickly.
    fn has_escape(&mut self, at: &Position) -> Result<Option<bool>, Stop> {
        let (puzzle, columns) = (self.puzzle, self.puzzle.map().columns());
        let cell = |number: u32| (number as usize / columns, number as usize % columns);
        let waits = (0..).zip(self.board.waits(at)).filter(|&(number, wait)| wait > 1 && number != at.head);
        let opens =
            waits.map(|(number, wait)| (cell(number), u32::try_from(wait).unwrap_or(NO_LIMIT).min(crate::MAX_RELEASE)));
        let apples = puzzle.apples().filter(|&(row, column)| self.board.has_apple(at, (row * columns + column) as u32));
        let length = puzzle.snake().len() + at.eaten.len() * puzzle.growth() as usize;
        let builder = puzzle
            .to_builder()
            .goal(Goal::Nearest)
            .safe(false)
            .opponents([])
            .modes([])
            .last_move(None)
            .apples(apples)
            .opens(opens);
        let builder = builder
            .snake(vec![cell(at.head); length])
            .health(puzzle.health().and(Some(at.health)))
            .full_health(puzzle.full_health());
        let Ok(after) = builder.build() else { return Ok(None) };
        self.budget.spend(self.board.next.len() + length)?;
        let escape = self.budget.at_most(Some(NODES_FOR_ESCAPE), None, |budget| {
            self.solver.escape_within(&after.view().after_fading(at.now), budget)
        });
        self.budget.check().map(|()| escape.ok().map(|escape| escape.is_some()))
    }

    /// Proves a lemma about escapes, and says whether it could.
    pub(super) fn prove_trap(&mut self, first: usize) -> Result<bool, Setback> {
        // A move that does damage may lead to a lemma that is proven later.
        let (mut waiting, mut branch, mut on_branch) = (vec![first], Vec::<Split>::new(), FxHashSet::default());
        loop {
            let next = match branch.last_mut() {
                None => waiting.pop(),
                Some(split) => {
                    let Some(to) = split.untried.pop() else {
                        on_branch.remove(&split.number);
                        self.lemmas.prove(split.number, Rule::Moves(std::mem::take(&mut split.others)));
                        branch.pop();
                        continue;
                    };
                    let (number, hurts) = self.lemma_after(split.number, to)?;
                    split.others.push(number);
                    if hurts {
                        waiting.push(number);
                        continue;
                    }
                    Some(number)
                }
            };
            let Some(number) = next else { return Ok(true) };
            if self.lemmas.list[number].rule.is_some() {
                continue;
            }
            if !on_branch.insert(number) {
                return Ok(false);
            }
            let at = self.lemmas.list[number].position.clone();
            let mut untried: Vec<_> = self.board.around(at.head).filter(|&to| self.board.is_legal(&at, to)).collect();
            untried.reverse();
            if let Some(rule) =
                (untried.len() > 1 || branch.is_empty()).then(|| self.by_events(&at)).transpose()?.flatten()
            {
                on_branch.remove(&number);
                self.lemmas.prove(number, rule);
            } else {
                branch.push(Split { number, untried, others: Vec::new() });
            }
        }
    }

    /// A lemma for the position after a move from another, and whether the move does damage.
    fn lemma_after(&mut self, from: usize, to: u32) -> Result<(usize, bool), Setback> {
        let mut at = self.lemmas.list[from].position.clone();
        let hurts = self.board.hurts(at.now, to);
        self.board.make_move(&mut at, to);
        let (at, list) = (self.forgetter.weaken(at, self.budget)?.0, &self.lemmas.list);
        let is_same = |&number: &usize| list[number].position.covers(&at) && at.covers(&list[number].position);
        let known = self.covering(&at).or_else(|| self.lemmas.like(&at).find(is_same));
        Ok((known.map_or_else(|| self.lemmas.add(at, from, self.budget), Ok)?, hurts))
    }
}
