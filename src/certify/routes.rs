//! Proves that no route goes on from a position, breadth first. Each position is closed by the rule `events` if it can be, and is
//! otherwise split into its moves.
//!
//! It works in rounds. A round that comes to the goal has forgotten too much, and the next remembers more. A round that has too
//! little work for a question soon gives up, and the next has more.

use snakepath_checker::{Board, Cell, NO_LIMIT, Position, Rule, events};
use snakepath_core::solve::Budget;

use super::forget::{Forgetter, Memory};
use super::lemmas::Lemmas;
use super::refute::Refuter;
use super::{Uncertified, tuning};
use crate::{Puzzle, Solver, Stop};

/// Why a round has given no proof.
pub(super) enum Setback {
    /// A move from this lemma to this cell seems to be the end of an answer.
    Answer(usize, Cell),
    /// Some question needs more work.
    Question,
    Final(Uncertified),
}

impl<E: Into<Uncertified>> From<E> for Setback {
    fn from(error: E) -> Self {
        Self::Final(error.into())
    }
}

pub(super) struct Prover<'a, 'limits> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) board: &'a Board,
    pub(super) budget: &'a mut Budget<'limits>,
    pub(super) lemmas: Lemmas,
    pub(super) forgetter: Forgetter<'a>,
    pub(super) solver: Solver,
    refuter: Refuter,
    /// How often the rule `events` may yet fail, in parts of a try. With the longest memory it is always tried.
    credit: u32,
    /// The tick at which the round gives up, once a question has been left for lack of work.
    give_up: Option<u64>,
}

/// The lemmas, as JSON.
pub(super) fn prove(
    puzzle: &Puzzle,
    board: &Board,
    start: &Position,
    budget: &mut Budget,
) -> Result<String, Uncertified> {
    // A short memory pays where the body hardly matters, and health, the order of meals or the last few moves do.
    let has_damage = board.health.is_some() && board.damage.iter().any(|&damage| damage != 0);
    let is_plain = !has_damage && !board.safe && !puzzle.goal().takes_every_apple();
    let memory = Memory { recent: if is_plain { NO_LIMIT } else { 0 }, approach: 0 };
    let (lemmas, solver, refuter, credit, give_up) = Default::default();
    let forgetter = Forgetter::new(puzzle, board, memory);
    let mut prover = Prover { puzzle, board, budget, lemmas, forgetter, solver, refuter, credit, give_up };
    loop {
        match prover.round(start) {
            Ok(()) => return Ok(prover.lemmas.into_json()),
            Err(Setback::Answer(lemma, cell)) => prover.remember_more(start, lemma, cell)?,
            Err(Setback::Question) => prover.refuter.ticks_per_question *= tuning::GROWTH,
            Err(Setback::Final(error)) => return Err(error),
        }
    }
}

impl Prover<'_, '_> {
    fn round(&mut self, start: &Position) -> Result<(), Setback> {
        (self.lemmas, self.credit, self.give_up) = (Lemmas::default(), tuning::POSITIONS_PER_TRY, None);
        self.lemmas.add(start.clone(), 0, self.budget)?;
        if start.has_arrived {
            return if self.board.safe && self.prove_trap(0)? { Ok(()) } else { Err(Uncertified::NoProof.into()) };
        }
        let mut number = 0;
        while let Some(lemma) = self.lemmas.list.get(number) {
            if lemma.rule.is_none() {
                let rule = self.rule_for(number, &lemma.position.clone())?;
                self.lemmas.prove(number, rule);
            }
            number += 1;
        }
        Ok(())
    }

    fn rule_for(&mut self, number: usize, at: &Position) -> Result<Rule, Setback> {
        let board = self.board;
        let moves: Vec<_> = board.around(at.head).filter(|&to| board.is_legal(at, to)).collect();
        self.credit += 1;
        // A forced move is cheaper to make than to examine.
        if (number == 0 || moves.len() > 1)
            && (self.forgetter.memory.recent == NO_LIMIT && !board.safe || self.credit >= tuning::POSITIONS_PER_TRY)
        {
            if let Some(rule) = self.by_events(at)? {
                self.credit =
                    self.credit.saturating_add(tuning::TRIES_PER_SUCCESS * tuning::POSITIONS_PER_TRY).min(1 << 20);
                return Ok(rule);
            }
            self.credit = self.credit.saturating_sub(tuning::POSITIONS_PER_TRY);
        }
        let lemma_after = |to| {
            let mut next = at.clone();
            let is_filled = board.make_move(&mut next, to) && board.may_be_filled(&next);
            match (next.has_arrived, board.safe && !is_filled) {
                (false, _) => self.lemma_for(next, number),
                (true, true) => self.lemma_for_trap(&next, at.left)?.ok_or(Setback::Answer(number, to)),
                (true, false) => Err(Setback::Answer(number, to)),
            }
        };
        moves.into_iter().map(lemma_after).collect::<Result<_, _>>().map(Rule::Moves)
    }

    /// A lemma that covers a position: an old one, one that is yet to be proven and is made to, or a new one.
    fn lemma_for(&mut self, at: Position, parent: usize) -> Result<usize, Setback> {
        let (at, is_too_far) = self.forgetter.weaken(at, self.budget)?;
        let list = &self.lemmas.list;
        if let Some(number) = self.lemmas.like(&at).find(|&number| list[number].position.covers(&at)) {
            return Ok(number);
        }
        let is_open =
            |&number: &usize| number > parent && list[number].rule.is_none() && at.covers(&list[number].position);
        let open = self.lemmas.like(&at).next().filter(is_open);
        if let Some(number) = open.filter(|_| !is_too_far) {
            (self.lemmas.list[number].position, self.lemmas.list[number].parent) = (at, parent);
            return Ok(number);
        }
        let number = self.lemmas.add(at, parent, self.budget)?;
        if is_too_far {
            self.lemmas.prove(number, Rule::Events(Vec::new()));
        }
        Ok(number)
    }

    /// The rule `events`, if it can be shown to hold.
    pub(super) fn by_events(&mut self, at: &Position) -> Result<Option<Rule>, Setback> {
        let (mut steps, mut stop) = (Vec::new(), None::<Stop>);
        self.budget.spend(2 * self.board.next.len())?;
        let holds = events::all(self.board, at, |question| {
            let refuted = self
                .refuter
                .refute(self.board, question, self.budget)
                .unwrap_or_else(|error| stop.replace(error).and(None));
            refuted.map(|more| steps.extend(more)).is_some()
        });
        if std::mem::take(&mut self.refuter.fell_short) {
            self.give_up.get_or_insert(self.budget.ticks + tuning::PATIENCE * self.refuter.ticks_per_question);
        }
        match stop {
            Some(stop) => Err(stop.into()),
            None if self.give_up.is_some_and(|tick| self.budget.ticks > tick) => Err(Setback::Question),
            None => Ok(holds.then_some(Rule::Events(steps))),
        }
    }

    /// Learns from a walk that has seemed to be an answer. If it is illegal, more of the trail is needed all the way. If not, more
    /// is needed at its end.
    fn remember_more(&mut self, start: &Position, lemma: usize, end: Cell) -> Result<(), Uncertified> {
        let list = &self.lemmas.list;
        let lemmas = std::iter::successors(Some(lemma), |&lemma| (lemma > 0).then(|| list[lemma].parent));
        let cells: Vec<_> = [end].into_iter().chain(lemmas.map(|lemma| list[lemma].position.head)).collect();
        let mut at = start.clone();
        let make =
            |&to: &Cell| self.board.is_legal(&at, to).then(|| self.board.make_move(&mut at, to)).map(drop).ok_or(to);
        let illegal = cells.iter().rev().skip(1).try_for_each(make).err();
        let (memory, longest) = (&mut self.forgetter.memory, self.board.girth(&at));
        let (moves, age) = match illegal {
            Some(to) => {
                (&mut memory.recent, at.trail.iter().rfind(|segment| segment.1 == to).map_or(0, |segment| segment.0))
            }
            None if self.board.safe => (&mut memory.approach, 0),
            None => return Err(Uncertified::NoProof),
        };
        if *moves == NO_LIMIT {
            return Err(Uncertified::NoProof);
        }
        *moves = (*moves + (*moves / 4).max(2)).max(age.min(2 * *moves + 1));
        if u64::from(*moves) + 2 >= longest {
            *moves = NO_LIMIT;
        }
        Ok(())
    }
}
