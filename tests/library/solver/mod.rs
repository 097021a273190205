//! Every engine, with every technique on and off, is held against `bfs`.
//!
//! The tests are seeded. `SNAKEPATH_TEST_SCALE=100` runs a hundred times as many boards.

mod arcade;
mod boards;
mod certificates;
mod cliffs;
mod engines;
mod exhaustive;
mod explain;
mod extremes;
mod goals;
mod large;
mod life;
mod limits;
mod long;
mod seams;

use snakepath::{Engine, Limits, Outcome, Puzzle, Solver};
use snakepath_core::solve::Technique;
use snakepath_core::solve::{Budget, TICKS_PER_NODE};

pub(crate) fn scale() -> u64 {
    std::env::var("SNAKEPATH_TEST_SCALE").map_or(1, |scale| scale.parse().unwrap())
}

/// A number of boards. It is given for CI, whose scale is 3.
fn scaled(count: u64) -> u64 {
    (count * scale()).div_ceil(3)
}

/// Runs `work` on a budget of so many ticks, which can be cut finer than a node limit. Also gives the ticks spent.
fn within<T>(ticks: u64, work: impl FnOnce(&mut Budget) -> T) -> (T, u64) {
    let limits = Limits::none().nodes(ticks / TICKS_PER_NODE);
    let (mut budget, unusable) = (Budget::new(&limits), TICKS_PER_NODE - 1 - ticks % TICKS_PER_NODE);
    budget.ticks = unusable;
    (work(&mut budget), budget.ticks - unusable)
}

fn solve_in(ticks: u64, solver: &mut Solver, puzzle: &Puzzle) -> (Outcome, u64) {
    within(ticks, |budget| solver.solve_within(&puzzle.view(), budget))
}

/// How many of the [`variants`] must decide every board that `bfs` does.
const WHOLE_VARIANTS: usize = 4;

/// What settles easy boards before the rest of `auto` sees them.
const QUICK: [Technique; 2] = [Technique::Kernel, Technique::ShortSearch];

/// What finds routes or answers by itself, and so would hide a bound that is too high.
fn shortcuts() -> Vec<Technique> {
    use Technique::{Beam, FirstRound, Lassos, WholeBodies};
    [&QUICK[..], &[FirstRound, WholeBodies, Lassos, Beam]].concat()
}

/// `auto` as it ships, with no quick path, and with each half of that. Then with its heavy techniques forced
/// on from the start, and with its bounds alone, less each other technique in turn, so that none hides behind another.
fn variants() -> Vec<(String, Solver)> {
    use Technique::{Detours, FirstRound, Kernel, Learning, Legs, LifeCaps, Orders, ShortSearch, TailChase, Wander};
    let mut sets = vec![vec![], QUICK.into(), vec![ShortSearch], vec![Kernel], shortcuts()];
    sets.extend([&[Detours, TailChase, Wander][..], &[FirstRound]].map(|more| [&QUICK, more].concat()));
    let others = Technique::ALL
        .iter()
        .filter(|&other| !shortcuts().contains(other) && ![LifeCaps, Legs, Orders, Learning].contains(other));
    sets.extend(others.map(|&technique| [shortcuts(), vec![technique]].concat()));
    sets.iter().map(|off| variant(off)).collect()
}

fn variant(off: &[Technique]) -> (String, Solver) {
    (format!("auto without {off:?}"), Solver::without(off))
}

/// The outcome by `bfs`, unless the board is too large for it.
fn reference(puzzle: &Puzzle) -> Option<Outcome> {
    let outcome = Solver::with_engine(Engine::Bfs).solve(puzzle, &Limits::none().nodes(10_000));
    assert_replays(puzzle, &outcome, "bfs");
    outcome.is_decided().then_some(outcome)
}

fn assert_replays(puzzle: &Puzzle, outcome: &Outcome, who: &str) {
    let needs_escape = puzzle.safe() && outcome.route().is_some_and(|route| !puzzle.fills_board(route));
    assert_eq!(outcome.escape().is_some(), needs_escape, "{who} on {puzzle:?}");
    let replayed = match (outcome.route(), outcome.escape()) {
        (Some(route), Some(escape)) => puzzle.replay_escape(route, escape),
        (Some(route), None) => puzzle.replay(route),
        (None, _) => Ok(()),
    };
    assert_eq!(replayed, Ok(()), "{who} on {puzzle:?}: {outcome:?}");
}

/// Whatever an outcome claims, decided or not, must agree with the truth.
fn assert_sound(puzzle: &Puzzle, outcome: &Outcome, truth: &Outcome, who: &str) {
    assert_replays(puzzle, outcome, who);
    let [lower, upper, truth] =
        [outcome.lower_bound(), outcome.moves(), truth.moves()].map(|moves| moves.unwrap_or(usize::MAX));
    assert!(lower <= truth && truth <= upper, "{who} says {outcome} for {truth} on {puzzle:?}");
    assert!(!outcome.is_decided() || lower == upper, "{who} on {puzzle:?}: {outcome:?}");
}
