//! The rule `events`, which turns a position into [questions](Question) about long paths. If none has a path, its lemma holds.
//!
//! A *stop* is a target, or else an apple on the board: a route must come to one next. A cell's *deadline* is the last move that
//! can end there on the way to a stop, if the head lays no trail and may wait. An escape has no deadlines.
//!
//! The *region* is the head's cell, and those that are open as soon as the head can come to them from it. Any other cell beside it,
//! or any stop, is a *gate*. A route, or an escape, starts with a path in the region that enters no cell twice, and then has its
//! first *event*: it enters a gate, or closes a loop. The first needs a path as long as the gate's wait, and the second a cycle as
//! long as the girth.

use std::collections::VecDeque;

use crate::board::{Board, Cell, Goal};
use crate::paths::Question;
use crate::position::{NO_LIMIT, Position};

/// Later than any wait, by more than any distance.
pub(crate) const ENDLESS: i64 = 1 << 40;
pub(crate) const NEVER: i64 = -1;

impl Board {
    /// Each stop, with the fewest moves that must come after it.
    #[must_use]
    pub fn stops(&self, at: &Position) -> Vec<(Cell, i64)> {
        let left = || self.apples.iter().copied().filter(|&apple| self.has_apple(at, apple));
        match self.goal {
            Goal::Nearest => left().map(|apple| (apple, 0)).collect(),
            Goal::Target => self.targets.iter().map(|&target| (target, 0)).collect(),
            Goal::InOrder => {
                let apples = self.apples.get(at.eaten.len()..).unwrap_or_default();
                let rest = apples.windows(2).map(|pair| self.distance(pair[0], pair[1])).sum();
                apples.first().map(|&apple| (apple, rest)).into_iter().collect()
            }
            // Each apple but the first is come to from another.
            Goal::All => {
                let to_nearest =
                    |apple| left().filter(|&other| other != apple).map(|other| self.distance(apple, other)).min();
                let legs: Vec<_> = left().map(|apple| (apple, to_nearest(apple).unwrap_or(0))).collect();
                let sum: i64 = legs.iter().map(|&(_, moves)| moves).sum();
                legs.into_iter().map(|(apple, moves)| (apple, sum - moves)).collect()
            }
        }
    }

    /// For each cell, a move from now before which none ends on it. Meals only put that off.
    #[must_use]
    pub fn waits(&self, at: &Position) -> Vec<i64> {
        let (now, girth) = (i64::from(at.now), self.girth(at).min(NO_LIMIT.into()).cast_signed());
        let mut waits: Vec<_> = self.opens.iter().map(|&release| (i64::from(release) - now).max(1)).collect();
        let first = (now..).zip(self.body.iter().copied().take(at.first_body as usize));
        for (age, cell) in first.chain(at.trail.iter().map(|&(age, cell)| (age.into(), cell))).chain([(0, at.head)]) {
            waits[cell as usize] = waits[cell as usize].max(girth - age);
        }
        waits
    }

    /// For each cell, its deadline on an even move and on an odd one.
    fn deadlines(&self, at: &Position, waits: &[i64], stops: &[(Cell, i64)]) -> Vec<[i64; 2]> {
        if at.has_arrived {
            return (0..waits.len() as Cell)
                .map(|cell| [if self.has_apple(at, cell) { NEVER } else { ENDLESS }; 2])
                .collect();
        }
        // Unless it heals or eats on the way, the snake loses health with each move before the stop.
        let may_regain =
            self.heals || self.goal == Goal::Target && self.apples.iter().any(|&apple| self.has_apple(at, apple));
        let lasts = if self.health.is_some() && !may_regain { at.health.max(1).into() } else { ENDLESS };
        let left = if at.left == NO_LIMIT { ENDLESS } else { at.left.into() };
        let (mut deadlines, mut queue) = (vec![[NEVER; 2]; waits.len()], VecDeque::new());
        for &(stop, rest) in stops {
            let last_two = [0, 1].map(|sooner| (stop, lasts.min(left - rest) - sooner));
            queue.extend(last_two.into_iter().filter(|&(_, time)| !self.has_wrong_parity(time, [at.head, stop])));
        }
        while let Some((cell, time)) = queue.pop_front() {
            let deadline = &mut deadlines[cell as usize][usize::from(time % 2 == 1)];
            if time >= waits[cell as usize] && time > *deadline {
                *deadline = time;
                queue.extend(self.around(cell).map(|before| (before, time - 1)));
            }
        }
        deadlines
    }
}

/// Whether `refute` accepts every question about a position. It stops at the first that it does not.
pub fn all(board: &Board, at: &Position, mut refute: impl FnMut(Question) -> bool) -> bool {
    let (waits, stops) = (board.waits(at), if at.has_arrived { Vec::new() } else { board.stops(at) });
    let deadlines = board.deadlines(at, &waits, &stops);
    if board.around(at.head).all(|cell| deadlines[cell as usize][1] == NEVER) {
        return true;
    }
    let deadline = |cell: Cell| deadlines[cell as usize][0].max(deadlines[cell as usize][1]);

    let (mut soonest, mut is_inside) = (vec![NEVER; waits.len()], vec![false; waits.len()]);
    let (mut region, mut gates, mut done) = (vec![at.head], Vec::new(), 0);
    (soonest[at.head as usize], is_inside[at.head as usize]) = (0, true);
    while let Some(&from) = region.get(done) {
        let time = soonest[from as usize] + 1;
        for cell in board.around(from) {
            if soonest[cell as usize] == NEVER && time <= deadline(cell) {
                let is_gate =
                    waits[cell as usize] > time || stops.binary_search_by_key(&cell, |&(stop, _)| stop).is_ok();
                (soonest[cell as usize], is_inside[cell as usize]) = (time, !is_gate);
                if is_gate { gates.push(cell) } else { region.push(cell) }
            }
        }
        done += 1;
    }

    let vertices = &mut vec![None; waits.len()];
    for gate in gates {
        let is_in_time =
            |cell: Cell, to_go| is_inside[cell as usize] && soonest[cell as usize] + to_go <= deadline(gate);
        if !refute(question(board, [at.head, gate], waits[gate as usize], is_in_time, vertices)) {
            return false;
        }
    }
    // A loop is no longer than the region has cells, nor than the time to spare on the cell where it closes. It is asked about
    // at the one of its cells that has the most, so that later questions can leave that cell out.
    let (girth, spare) = (board.girth(at).cast_signed(), |cell: Cell| deadline(cell) - soonest[cell as usize]);
    if girth > region.len().cast_signed() as i64 {
        return true;
    }
    region.sort_by_key(|&cell| -spare(cell));
    if girth > 2 {
        remove_blind_ends(board, &mut is_inside, region.clone());
    }
    for end in region.into_iter().take_while(|&cell| spare(cell) >= girth) {
        let is_near = |cell: Cell, to_go| is_inside[cell as usize] && 2 * to_go <= spare(end);
        if is_inside[end as usize] && !refute(question(board, [end, end], girth, is_near, vertices)) {
            return false;
        } else if std::mem::take(&mut is_inside[end as usize]) && girth > 2 {
            remove_blind_ends(board, &mut is_inside, board.around(end).collect());
        }
    }
    true
}

/// A cell with less than two neighbours inside is on no cycle of three or more. Takes out such `suspects`, and those that then are.
fn remove_blind_ends(board: &Board, is_inside: &mut [bool], mut suspects: Vec<Cell>) {
    while let Some(cell) = suspects.pop() {
        if is_inside[cell as usize] && board.around(cell).filter(|&next| is_inside[next as usize]).count() < 2 {
            is_inside[cell as usize] = false;
            suspects.extend(board.around(cell));
        }
    }
}

/// Is there a path of at least so many moves between two ends, over cells that `fits` accepts at their distance from the second?
/// For a loop, the ends are one cell. `vertices` is working memory, and is left empty.
pub(crate) fn question(
    board: &Board,
    ends: [Cell; 2],
    least: i64,
    fits: impl Fn(Cell, i64) -> bool,
    vertices: &mut [Option<usize>],
) -> Question {
    let (mut cells, mut distances, mut edges, mut from) = (ends.to_vec(), vec![0, 0], Vec::new(), 1);
    vertices[ends[1] as usize] = Some(1);
    while from < cells.len() {
        for cell in board.around(cells[from]) {
            if cell == ends[0] {
                edges.push([0, from]);
            } else if vertices[cell as usize].is_none() && fits(cell, distances[from] + 1) {
                vertices[cell as usize] = Some(cells.len());
                cells.push(cell);
                distances.push(distances[from] + 1);
            }
            edges.extend(vertices[cell as usize].filter(|&to| to > from).map(|to| [from, to]));
        }
        from += 1;
    }
    for &cell in &cells {
        vertices[cell as usize] = None;
    }
    Question::new(cells, edges, least + i64::from(board.has_wrong_parity(least, ends)))
}
