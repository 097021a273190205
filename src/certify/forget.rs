//! Makes a position weaker, so that many share one lemma. Forgetting too much does no harm but to make that lemma false, and the
//! prover then tries again with a longer [`Memory`].

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use rustc_hash::FxHashMap;
use snakepath_checker::{Board, Cell, NO_LIMIT, Position};
use snakepath_core::solve::Budget;

use super::tuning::LEAST_MEMORY_FOR_FLOODS;
use crate::{Goal, Puzzle, Stop};

const FAR: i64 = 1 << 40;

/// How much of its trail a position keeps on its way to the goal. It keeps any segment on a cell that heals.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Memory {
    /// The segments of up to this age.
    pub(super) recent: u32,
    /// And those that could still be so young when the goal is reached, since they decide whether there is an escape.
    pub(super) approach: u32,
}

pub(super) struct Forgetter<'a> {
    puzzle: &'a Puzzle,
    board: &'a Board,
    pub(super) memory: Memory,
    /// From this time on, no cell opens and no damage fades.
    settled: u32,
    /// For each set of apples that have been eaten, for each cell, the fewest moves to the goal by the checker's own bound.
    to_go: FxHashMap<Vec<Cell>, Vec<i64>>,
}

impl<'a> Forgetter<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, board: &'a Board, memory: Memory) -> Self {
        let worst = board.damage.iter().copied().fold(0, i64::max);
        let faded =
            worst.checked_div(board.fade.into()).map_or(0, |moves| u32::try_from(moves + 1).unwrap_or(NO_LIMIT));
        Self {
            puzzle,
            board,
            memory,
            settled: board.opens.iter().copied().fold(faded, u32::max),
            to_go: FxHashMap::default(),
        }
    }

    /// The weaker position, and whether walls alone keep it from the goal in time.
    pub(super) fn weaken(&mut self, mut at: Position, budget: &mut Budget) -> Result<(Position, bool), Stop> {
        let Memory { recent, approach } = self.memory;
        if !at.has_arrived {
            if !self.to_go.contains_key(&at.eaten) {
                budget.spend(2 * self.board.next.len())?;
                self.to_go.insert(at.eaten.clone(), self.moves_to_goal(&at));
            }
            let to_go = self.to_go[&at.eaten][at.head as usize];
            if to_go > i64::from(at.left) {
                let (left, health) =
                    (u32::try_from(to_go - 1).unwrap_or(NO_LIMIT), self.puzzle.full_health().unwrap_or(0));
                return Ok((Position { now: NO_LIMIT, left, health, first_body: 0, trail: Vec::new(), ..at }, true));
            }
            let is_kept = |age: u32| age <= recent || i64::from(age) + to_go <= i64::from(approach);
            at.trail.retain(|&(age, cell)| is_kept(age) || self.board.damage[cell as usize] < 0);
        } else if self.board.damage.iter().all(|&damage| damage <= 0) {
            at.health = self.puzzle.full_health().unwrap_or(0);
        }
        // A snake that still has a stack cannot fill the board, and only the time shows that.
        let (now, stack) = (at.now, self.puzzle.snake().len() - self.board.body.len());
        let has_stack = self.board.safe && !at.has_arrived && (now as usize) < stack + at.eaten.len();
        if at.has_arrived || recent.max(approach) >= LEAST_MEMORY_FOR_FLOODS {
            budget.spend(self.drop_what_is_never_met(&mut at))?;
        } else if at.first_body == 0 && at.now >= self.settled {
            at.now = NO_LIMIT;
        }
        Ok((Position { now: if has_stack { now } else { at.now }, ..at }, false))
    }

    fn moves_to_goal(&self, at: &Position) -> Vec<i64> {
        let (mut to_go, mut queue) = (vec![FAR; self.board.next.len()], VecDeque::from(self.board.stops(at)));
        // A stop under the head is reached only by coming back to it, so the flood starts beside each.
        queue = queue
            .into_iter()
            .flat_map(|(stop, rest)| self.board.around(stop).map(move |cell| (cell, rest + 1)))
            .collect();
        while let Some((cell, moves)) = queue.pop_front() {
            if moves < to_go[cell as usize] {
                to_go[cell as usize] = moves;
                queue.extend(self.board.around(cell).map(|next| (next, moves + 1)));
            }
        }
        to_go
    }

    /// Forgets each closed cell that is open before the head can get there, or lies too far out of its way. Returns the ticks.
    fn drop_what_is_never_met(&self, at: &mut Position) -> usize {
        let (board, waits, girth) = (self.board, self.board.waits(at), self.board.girth(at).cast_signed());
        let meals = match self.puzzle.goal() {
            _ if at.has_arrived => 0,
            Goal::Nearest => board.safe.into(),
            _ => self.puzzle.apples().len() - at.eaten.len(),
        };
        let delay = i64::from(meals as u32) * i64::from(self.puzzle.growth());
        let to_go = self.to_go.get(&at.eaten).filter(|_| !board.safe && at.left != NO_LIMIT && meals == 0);
        let is_in_time =
            |cell: Cell, time: i64| to_go.is_none_or(|to_go| time + to_go[cell as usize] - 2 <= i64::from(at.left));
        let last = (girth + delay).max(i64::from(self.settled) - i64::from(at.now));

        let (mut met, mut queue, mut ticks) =
            (vec![FAR; waits.len()], BinaryHeap::from([(Reverse(0), at.head)]), waits.len() / 4);
        while let Some((Reverse(time), from)) = queue.pop().filter(|&(Reverse(time), _)| time < last) {
            for cell in board.around(from) {
                if met[cell as usize] == FAR && is_in_time(cell, time + 1) {
                    met[cell as usize] = time + 1;
                    queue.push((Reverse(waits[cell as usize].max(time + 1)), cell));
                }
            }
            ticks += 3;
        }
        let matters = |age: i64, cell: Cell| met[cell as usize] < girth - age + delay;
        let now = i64::from(at.now);
        at.trail.retain(|&(age, cell)| matters(age.into(), cell));
        let first_body =
            (0..at.first_body).rev().find(|&segment| matters(now + i64::from(segment), board.body[segment as usize]));
        at.first_body = first_body.map_or(0, |segment| segment + 1);
        let is_timed = at.now < self.settled
            && (board.fade > 0 || met.iter().zip(&board.opens).any(|(&met, &opens)| met < i64::from(opens) - now));
        if at.first_body == 0 && !is_timed {
            at.now = NO_LIMIT;
        }
        ticks
    }
}
