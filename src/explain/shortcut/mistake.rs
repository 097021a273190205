//! Finds the move at which a [`Shortcut`] goes wrong: one of the true route that it misses, or a bad one of its own.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::search::Searcher;
use super::{Run, Shortcut, other_tail};
use crate::explain::wording::place;
use crate::{Cell, Direction, Outcome, Puzzle};
use snakepath_core::solve::{Budget, Distances, Entry};

/// Where a shortcut goes wrong.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Mistake {
    /// Which route the move belongs to, and what is wrong.
    pub kind: MistakeKind,
    /// The move, counted from 1.
    pub number: usize,
    /// The cell on which it ends.
    pub cell: Cell,
    /// The mistake as an English sentence.
    pub sentence: String,
}

/// How a shortcut goes wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MistakeKind {
    /// It rules out this move of the true route.
    RulesOut,
    /// As it goes for one apple at a time, it does not make this move of the true route.
    Strays,
    /// This move of its own route is illegal.
    Illegal,
    /// This move ends its own route, and leaves no escape.
    Unsafe,
}

/// The mistake of a shortcut whose answer is wrong, or whose route is illegal or unsafe.
pub(super) fn find(
    shortcut: Shortcut,
    puzzle: &Puzzle,
    run: &Run,
    truth: &Outcome,
    budget: &mut Budget,
) -> Option<Mistake> {
    let at = |kind, route: &[Direction], number: usize, say: &dyn Fn(String) -> String| {
        let cell = puzzle.walk(route).nth(number)?;
        Some(Mistake { kind, number, cell, sentence: say(place(cell)) })
    };
    let Some(best) = truth.route().filter(|_| run.answer.exceeds(truth.into())) else {
        let (own, last) = (&run.moves, run.moves.len());
        return match puzzle.replay(own) {
            Err(error) => at(MistakeKind::Illegal, own, error.number(), &|cell| {
                format!("Its route is illegal at {cell}: {error}.")
            }),
            Ok(()) => at(MistakeKind::Unsafe, own, last, &|cell| {
                format!("Its route ends at {cell} on move {last}, and leaves the snake no escape.")
            }),
        };
    };
    let goes_by_legs = puzzle.goal().takes_every_apple() && shortcut != Shortcut::OtherTail;
    let made = if goes_by_legs { best.iter().zip(&run.moves).take_while(|(best, own)| best == own).count() } else { 0 };
    if goes_by_legs && made < run.moves.len() {
        return at(MistakeKind::Strays, best, made + 1, &|cell| {
            format!("It goes for one apple at a time, and does not make move {}, to {cell}.", made + 1)
        });
    }
    let (number, because) = ruled_out(shortcut, &puzzle.after_moves(&best[..made]).ok()?, &best[made..], made, budget)?;
    let number = made + number;
    at(MistakeKind::RulesOut, best, number, &|cell| format!("It rules out move {number}, to {cell}, {because}."))
}

/// The first move of the true route that the shortcut would not make, and why. Both start after so many moves `made`.
fn ruled_out(
    shortcut: Shortcut,
    puzzle: &Puzzle,
    route: &[Direction],
    made: usize,
    budget: &mut Budget,
) -> Option<(usize, String)> {
    let searcher = Searcher::new(puzzle);
    let mut moves = puzzle.graph().walk(puzzle.snake[0], route.iter().copied()).enumerate();
    let visited = |earlier| match made + earlier {
        0 => "as the head started there".to_string(),
        earlier => format!("as it has been there on move {earlier}"),
    };
    match shortcut {
        Shortcut::BodyAsWalls => {
            let (number, _) = moves.skip(1).find(|&(_, cell)| searcher.release(cell) > 0)?;
            Some((number, "as that cell is not free when it starts to search".into()))
        }
        Shortcut::OneVisit => {
            let enter = |cell, time| {
                if searcher.release(cell) <= time && !searcher.is_goal(cell) { Entry::Enter } else { Entry::Refuse }
            };
            let times = Distances::spread(puzzle.graph(), &puzzle.snake[..1], enter, budget).ok()?;
            moves.find_map(|(number, cell)| {
                Some((number, visited(Some(times.of(cell)? as usize).filter(|&time| time < number)?)))
            })
        }
        Shortcut::NoRevisit => {
            let mut times = FxHashMap::default();
            moves.find_map(|(number, cell)| Some((number, visited(times.insert(cell, number)?))))
        }
        Shortcut::OtherTail => Some(match other_tail(puzzle).replay(route) {
            Err(error) => (error.number(), "as the tail is only just leaving that cell".into()),
            Ok(()) => (route.len(), "as every escape from there must enter a cell that the tail is leaving".into()),
        }),
    }
}
