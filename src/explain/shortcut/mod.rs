//! *Shortcuts* are the simple methods that snake path finders often use, and that are sometimes wrong. This module runs
//! each on a puzzle, and compares its answer with the true one.

mod mistake;
pub(crate) mod search;

use serde::Serialize;

pub use self::mistake::{Mistake, MistakeKind};
use self::search::Searcher;

use super::stages::Stages;
use super::{Answer, Effort, Stage};
use crate::{Cell, Direction, Puzzle, Route, Tail};
use snakepath_core::puzzle::Index;
use snakepath_core::solve::Budget;

/// A trace ends after this many visits.
const MOST_VISITS: usize = 20_000;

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

/// A step of a shortcut's search: a row, a column, and the move on which the head is taken to be there.
pub type Visit = (usize, usize, usize);

/// What a shortcut answers.
///
/// All but `other-tail` know nothing of health, `safe` or growth, and go for one apple at a time.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Claim {
    /// Which shortcut it is.
    pub shortcut: Shortcut,
    /// What it takes for the fewest moves. There are bounds if it would search for long.
    #[serde(flatten)]
    pub answer: Answer,
    /// Its route, which may not be legal.
    pub route: Option<Route>,
    /// Whether its answer is the true one, if that is known.
    pub right: Option<bool>,
    /// Where it goes wrong. One that has the right answer by an illegal or unsafe route has a mistake too.
    pub mistake: Option<Mistake>,
    /// The start of its search, if [traces](super::Explainer::traces) are on. For `other-tail`, which is exact, it is
    /// the route. In the depth-first search of `no-revisit`, a visit takes the place of those with no earlier move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub visits: Option<Vec<Visit>>,
    /// With traces: whether the search goes on past those visits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cut_short: Option<bool>,
}

/// What a shortcut has done, from the start or from one apple to the next.
struct Run {
    answer: Answer,
    /// As far as it got.
    moves: Vec<Direction>,
    visits: Vec<(Index, usize)>,
    /// Whether its search ran to the end. The answer may be known even if not.
    is_finished: bool,
}

impl Run {
    fn without_search(answer: Answer) -> Self {
        Self { answer, moves: Vec::new(), visits: Vec::new(), is_finished: answer.is_decided() }
    }
}

impl Shortcut {
    /// Every shortcut.
    pub const ALL: &[Self] = &[Self::BodyAsWalls, Self::OneVisit, Self::NoRevisit, Self::OtherTail];

    /// The shortcut's name in lower case, with hyphens.
    #[must_use]
    pub const fn name(self) -> &'static str {
        ["body-as-walls", "one-visit", "no-revisit", "other-tail"][self as usize]
    }

    pub(super) fn claim(self, puzzle: &Puzzle, stages: &Stages, effort: &mut Effort, traces: bool) -> Claim {
        let run = match self {
            _ if !effort.pay_for_reading(puzzle) => Run::without_search(Answer::between(0, None)),
            Self::OtherTail => with_other_tail(puzzle, effort),
            _ if puzzle.view().is_at_goal() => Run::without_search(Answer::exactly(0)),
            _ if puzzle.goal().takes_every_apple() => {
                effort.ask(|_, budget| self.apple_by_apple(&stages.plain, budget))
            }
            _ => {
                // A route with no cell twice is a real one, unless the snake eats on the way.
                let eats_on_the_way = puzzle.targets().len() > 0 && puzzle.apples().len() > 0;
                let at_least = stages.answer(if eats_on_the_way { Stage::Waiting } else { Stage::Exact });
                effort.ask(|_, budget| self.leg(puzzle, at_least, budget))
            }
        };
        let (answer, truth) = (run.answer, Answer::from(stages.outcome));
        let is_wrong = answer.exceeds(truth) || truth.exceeds(answer);
        let is_sound =
            if is_wrong || answer.moves().is_none() { Some(!is_wrong) } else { is_route(puzzle, &run.moves, effort) };
        let visit = |&(cell, time)| {
            let (row, column): Cell = puzzle.map.cell(cell);
            (row, column, time)
        };
        Claim {
            shortcut: self,
            answer,
            route: answer.moves().map(|_| run.moves.iter().copied().collect()),
            right: (is_wrong || answer.is_decided() && truth.is_decided() && is_sound.is_some()).then_some(!is_wrong),
            mistake: (is_sound == Some(false))
                .then(|| effort.ask(|_, budget| mistake::find(self, puzzle, &run, stages.outcome, budget)))
                .flatten(),
            visits: traces.then(|| run.visits.iter().take(MOST_VISITS).map(visit).collect()),
            cut_short: traces.then_some(!run.is_finished || run.visits.len() >= MOST_VISITS),
        }
    }

    /// The shortcut's route to the first apple or target. `at_least` must be no more than its answer.
    fn leg(self, puzzle: &Puzzle, at_least: Answer, budget: &mut Budget) -> Run {
        let searcher = Searcher::new(puzzle);
        let (answer, found) = if self == Self::NoRevisit {
            searcher.shortest_without_revisit(at_least, budget)
        } else {
            let found =
                if self == Self::BodyAsWalls { searcher.body_as_walls(budget) } else { searcher.one_visit(budget) };
            (found.answer(1), found)
        };
        Run {
            answer,
            moves: puzzle.graph().route(&found.walk.unwrap_or_default()).to_vec(),
            visits: found.visits,
            is_finished: found.is_finished,
        }
    }

    /// Goes for the nearest apple again and again, as a bot would.
    fn apple_by_apple(self, puzzle: &Puzzle, budget: &mut Budget) -> Run {
        let (mut position, mut moves, mut visits) = (puzzle.clone(), Vec::new(), Vec::new());
        while position.apples().len() > 0 {
            let leg = budget.lending(|budget| self.leg(&position, Answer::exactly(1), budget));
            let room = MOST_VISITS - visits.len();
            visits.extend(leg.visits.iter().take(room).map(|&(cell, time)| (cell, moves.len() + time)));
            if leg.answer == Answer::UNREACHABLE {
                return Run { answer: leg.answer, moves, visits, is_finished: leg.is_finished };
            } else if !leg.answer.is_decided()
                || budget
                    .spend(
                        16 * (position.snake().len() + puzzle.view().apples.len() + position.view().goal_cells.len()),
                    )
                    .is_err()
            {
                return Run { answer: Answer::between(moves.len(), None), moves, visits, is_finished: false };
            }
            position = position.after_moves(&leg.moves).expect("with no cell twice and no meal, a walk is legal");
            moves.extend(leg.moves);
        }
        Run { answer: Answer::exactly(moves.len()), moves, visits, is_finished: true }
    }
}

/// Whether these moves are a legal route, and a safe one if they must be. `None` if a limit leaves that open.
fn is_route(puzzle: &Puzzle, moves: &[Direction], effort: &mut Effort) -> Option<bool> {
    if puzzle.replay(moves).is_err() {
        return Some(false);
    }
    effort.ask(|solver, budget| solver.is_safe_within(puzzle, moves, budget)).ok()
}

/// The same puzzle under the other tail rule.
pub(crate) fn other_tail(puzzle: &Puzzle) -> Puzzle {
    let other = if puzzle.tail() == Tail::Follow { Tail::Block } else { Tail::Follow };
    puzzle.to_builder().tail(other).build().expect("a puzzle is valid under either rule")
}

fn with_other_tail(puzzle: &Puzzle, effort: &mut Effort) -> Run {
    let outcome = effort.solve(&other_tail(puzzle));
    let moves = outcome.route().map(|route| route.to_vec()).unwrap_or_default();
    let visits = puzzle.graph().walk(puzzle.snake[0], moves.iter().copied()).zip(0..).collect();
    Run { answer: (&outcome).into(), moves, visits, is_finished: outcome.is_decided() }
}

snakepath_core::named!(Shortcut);
