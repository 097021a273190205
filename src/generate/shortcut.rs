//! The mistakes that snake path finders are known to make, each made on purpose.

use std::collections::VecDeque;

use crate::format::Format;
use crate::puzzle::Index;
use crate::{Limits, Puzzle, Solver, Tail};

/// A board that takes more search nodes than this to judge is passed over.
const MOST_NODES: usize = 20_000;

/// A way to solve the puzzle that is often right, but not always.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shortcut {
    /// Treats the body as walls that never move.
    BodyAsWalls,
    /// Lets the body move away, but visits each cell only at the earliest time that it can.
    OneVisit,
    /// Tries every route on which the head never returns to a cell.
    NoRevisit,
    /// Is exact, but under the other tail rule.
    OtherTail,
}

impl Shortcut {
    /// Every shortcut.
    pub const ALL: &[Self] = &[Self::BodyAsWalls, Self::OneVisit, Self::NoRevisit, Self::OtherTail];

    /// The shortcut's name in lower case, with hyphens.
    #[must_use]
    pub const fn name(self) -> &'static str {
        ["body-as-walls", "one-visit", "no-revisit", "other-tail"][self as usize]
    }

    /// Whether it is proven to give the format's judge a wrong answer. Adds its cost to `work`.
    pub(super) fn is_wrong(self, puzzle: &Puzzle, format: Format, solver: &mut Solver, work: &mut usize) -> bool {
        let mut exact = |puzzle: &Puzzle| {
            let outcome = solver.solve(puzzle, &Limits::none().nodes(MOST_NODES as u64));
            *work += 100 * outcome.nodes() as usize;
            outcome.is_decided().then(|| outcome.moves())
        };
        let Some(truth) = exact(puzzle) else { return false };
        let counts_moves = format != Format::Kattis;
        let claim = match self {
            Self::OtherTail => {
                let other = if puzzle.tail == Tail::Follow { Tail::Block } else { Tail::Follow };
                puzzle.to_builder().tail(other).build().ok().and_then(|puzzle| exact(&puzzle))
            }
            // The others find only real routes.
            _ if truth.is_none() => return false,
            Self::BodyAsWalls => Some(flood(puzzle, |_, release| release == 0)),
            Self::OneVisit => Some(flood(puzzle, |time, release| release <= time)),
            Self::NoRevisit => simple_route(puzzle, truth.filter(|_| counts_moves).unwrap_or(usize::MAX), work),
        };
        claim.is_some_and(|claim| if counts_moves { claim != truth } else { claim.is_some() != truth.is_some() })
    }
}

/// The release time of each cell, with the head's never to come.
fn releases(puzzle: &Puzzle) -> Vec<usize> {
    let mut releases = vec![0; puzzle.graph().size()];
    for (segment, &cell) in puzzle.snake.iter().enumerate().rev() {
        releases[cell as usize] = if segment == 0 { usize::MAX } else { puzzle.view().girth() as usize - segment };
    }
    releases
}

/// Breadth-first search over cells, which enters one when `may_enter(time, release)`.
fn flood(puzzle: &Puzzle, may_enter: impl Fn(usize, usize) -> bool) -> Option<usize> {
    let (graph, mut releases) = (puzzle.graph(), releases(puzzle));
    let mut queue = VecDeque::from([(puzzle.snake[0], 0)]);
    while let Some((cell, time)) = queue.pop_front() {
        if puzzle.view().apples.contains(&cell) {
            return Some(time);
        }
        for next in graph.neighbours(cell) {
            if may_enter(time + 1, releases[next as usize]) {
                releases[next as usize] = usize::MAX;
                queue.push_back((next, time + 1));
            }
        }
    }
    None
}

/// The length of some route of at most `most` moves with no cell twice, unless there are too many to try.
#[expect(clippy::option_option, reason = "the outer one is whether the search finished")]
fn simple_route(puzzle: &Puzzle, most: usize, work: &mut usize) -> Option<Option<usize>> {
    let (graph, map, mut releases) = (puzzle.graph(), &puzzle.map, releases(puzzle));
    let apples: Vec<_> = puzzle.apples().collect();
    let to_go =
        |cell: Index| apples.iter().map(|&apple| map.distance(map.cell(cell), apple, puzzle.wrap)).min().unwrap_or(0);
    let mut path = vec![(puzzle.snake[0], usize::MAX, graph.neighbours(puzzle.snake[0]))];
    for _ in 0..MOST_NODES {
        let time = path.len();
        let Some((cell, release, untried)) = path.last_mut() else { return Some(None) };
        match untried.find(|&next| releases[next as usize] <= time && time + to_go(next) <= most) {
            Some(next) if puzzle.view().apples.contains(&next) => return Some(Some(time)),
            Some(next) => {
                path.push((next, std::mem::replace(&mut releases[next as usize], usize::MAX), graph.neighbours(next)));
            }
            None => {
                releases[*cell as usize] = *release;
                path.pop();
            }
        }
        *work += 1;
    }
    None
}
