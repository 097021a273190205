//! The rule `sides`, which shows that no route to an apple is safe, without listing the routes. It goes on in `sides.rs`.
//!
//! It is for routes that are shorter than the snake, and so enter no cell twice. Such a route is the path of a [`Question`], whose
//! cells and edges that are not off are the *course*. Two more steps can refute a case of it: [`Routes::keep_to_time`] and
//! [`Routes::is_trapped`]. All times count from the lemma's position.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use crate::board::{Board, Cell, Goal};
use crate::events::{ENDLESS, NEVER, question};
use crate::paths::Question;
use crate::position::Position;

/// Whether the rule applies to a position. Each route from it then ends on its first meal, which does not fill the board.
#[must_use]
pub fn applies(board: &Board, at: &Position) -> bool {
    let length = board.length_at(at);
    let seeks_an_apple = board.goal == Goal::Nearest && at.eaten.is_empty() && !board.has_apple(at, at.head);
    board.safe && seeks_an_apple && !at.has_arrived && u64::from(at.left) < length && length + 1 != board.free_cells
}

/// The routes from a position to one apple, of some lengths.
pub struct Routes<'a> {
    pub(crate) board: &'a Board,
    /// The latest time of the meal.
    pub latest: i64,
    /// The girth after it.
    pub(crate) girth: i64,
    /// For each cell, a time before which no route enters it.
    waits: Vec<i64>,
    /// The same for an escape, where that is later than `latest` + 1, and the cell is not an end of the route.
    pub releases: Vec<i64>,
}

impl<'a> Routes<'a> {
    /// The routes of `least` to `most` moves, and the question whose path they are.
    #[must_use]
    pub fn new(board: &'a Board, at: &Position, apple: Cell, [least, most]: [u32; 2]) -> (Self, Question) {
        let parity = |time: i64, cell| i64::from(board.has_wrong_parity(time, [at.head, cell]));
        let latest = i64::from(most) - parity(most.into(), apple);
        let waits = (0..).zip(board.waits(at)).map(|(cell, wait)| wait + parity(wait, cell)).collect();
        // The position after the latest meal. It has no route, and a wrong age for the old head. A segment that this meal holds back,
        // an earlier one does too, and until the same time: the new girth less its age at the lemma's position.
        let (mut fed, before) = (at.clone(), u32::try_from(latest - 1).unwrap_or(0));
        fed.now = fed.now.saturating_add(before);
        fed.trail.iter_mut().for_each(|(age, _)| *age = age.saturating_add(before));
        board.make_move(&mut fed, apple);
        let releases = board.waits(&fed).into_iter().map(|wait| latest + wait).collect();
        let (fits, vertices) = (|cell, _| !board.has_apple(at, cell), &mut vec![None; board.next.len()]);
        let path = question(board, [at.head, apple], least.into(), fits, vertices);
        (Self { board, latest, girth: board.girth(&fed).cast_signed(), waits, releases }, path)
    }

    /// For each vertex, a time before which no route is there; and the edges that a route would come to too soon.
    ///
    /// The flood may wait for a cell, but not along the edges from the head that are on, where the time is exact. At time t, a route
    /// has passed t vertices, and the flood has come to them all. So the flood ends if it has come to fewer.
    pub(crate) fn soonest(&self, path: &Question) -> (Vec<i64>, Vec<usize>) {
        let (mut soonest, mut too_soon) = (vec![ENDLESS; path.cells.len()], Vec::new());
        let (mut queue, mut reached) = (BinaryHeap::from([(Reverse(0), 0, true)]), 0);
        while let Some((Reverse(time), vertex, is_exact)) = queue.pop().filter(|next| next.0.0 <= reached) {
            if soonest[vertex] == ENDLESS {
                (soonest[vertex], reached) = (time, reached + 1);
                for (edge, far) in path.links_left(vertex).filter(|link| vertex != 1 && soonest[link.1] == ENDLESS) {
                    let wait = self.waits[path.cells[far] as usize];
                    if is_exact && wait > time + 1 {
                        too_soon.push(edge);
                    } else {
                        queue.push((Reverse(wait.max(time + 1)), far, is_exact && path.values[edge] == Some(true)));
                    }
                }
            }
        }
        (soonest, too_soon)
    }

    /// Puts off the edges that no route can pass in time, and says whether there may still be one.
    pub fn keep_to_time(&self, path: &mut Question) -> bool {
        let ((soonest, too_soon), mut latest) = (self.soonest(path), vec![NEVER; path.cells.len()]);
        let mut queue = VecDeque::from([(1, self.latest)]);
        while let Some((vertex, time)) = queue.pop_front() {
            if latest[vertex] == NEVER && time >= soonest[vertex] {
                latest[vertex] = time;
                queue.extend(path.links_left(vertex).filter(|_| vertex != 0).map(|(_, far)| (far, time - 1)));
            }
        }
        let too_late = (path.cells.len()..path.ends.len()).filter(|&edge| {
            let [one, other] = path.ends[edge];
            soonest[one] >= latest[other] && soonest[other] >= latest[one]
        });
        path.assume(too_late.chain(too_soon).map(|edge| (edge, false)).collect())
    }
}
