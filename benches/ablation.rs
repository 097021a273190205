//! What each of `auto`'s techniques is worth: the same boards with it off. It counts work, so it repeats exactly.
//!
//! `cargo bench --bench ablation`

#[expect(dead_code, reason = "it times nothing")]
mod common;

use snakepath::front_end::{in_order, useful_threads};
use snakepath::{Goal, Limits, Puzzle, PuzzleBuilder, Solver};
use snakepath_core::solve::Technique;

use self::common::Case;

const SETS: [&str; 10] =
    ["judge", "game", "tangled", "turn", "pocket", "hard", "safe", "cliff-health", "cliff-safe", "cliff-cycles"];

const NODE_LIMIT: u64 = 5000;

/// The first hundred boards of a set under another rule, which can only lengthen a route.
fn derive(name: &str, change: impl Fn(&Puzzle) -> PuzzleBuilder) -> Vec<Case> {
    let derived =
        |case: Case| Case { puzzle: change(&case.puzzle).build().unwrap(), known: (case.known.0, usize::MAX) };
    common::load(name).unwrap().into_iter().take(100).map(derived).collect()
}

fn sets() -> Vec<(&'static str, Vec<Case>)> {
    let hazards = |puzzle: &Puzzle| {
        let cells =
            (0..puzzle.map().rows()).flat_map(|row| (0..puzzle.map().columns()).map(move |column| (row, column)));
        puzzle
            .to_builder()
            .health(60)
            .damage(cells.filter(|(row, column)| (7 * row + 3 * column) % 5 < 3).map(|cell| (cell, 14)))
    };
    let more_apples = |puzzle: &Puzzle| {
        let (rows, columns) = (puzzle.map().rows(), puzzle.map().columns());
        let spread = (1..=5).map(|apple| (7 * apple % rows, 4 * apple % columns));
        let apples = puzzle.apples().chain(spread.filter(|&cell| cell != puzzle.head() && puzzle.map().is_free(cell)));
        puzzle.to_builder().apples(apples).goal(Goal::All)
    };
    let mut sets = Vec::from(SETS.map(|name| (name, common::load(name).unwrap())));
    sets.extend([
        ("hazards", derive("judge", hazards)),
        ("waits", derive("judge", |puzzle| puzzle.to_builder().opens(puzzle.apples().map(|apple| (apple, 5000))))),
        ("judge, safe", derive("judge", |puzzle| puzzle.to_builder().safe(true))),
        ("all", derive("game", more_apples)),
        ("all, safe", derive("judge", |puzzle| more_apples(puzzle).safe(true))),
        ("turn, safe", derive("turn", |puzzle| puzzle.to_builder().safe(true))),
    ]);
    sets
}

/// What a solver makes of one set.
#[derive(Default)]
struct Score {
    ticks: u64,
    decided: usize,
    with_route: usize,
}

fn score(solver: &mut Solver, cases: &[Case]) -> Score {
    let mut score = Score::default();
    for case in cases {
        let (outcome, ticks) = solver.solve_and_count(&case.puzzle, &Limits::none().nodes(NODE_LIMIT));
        case.check(&outcome);
        score.ticks += ticks;
        score.decided += usize::from(outcome.is_decided());
        score.with_route += usize::from(outcome.route().is_some());
    }
    score
}

fn main() {
    let sets = sets();
    let scores = |off: &[Technique]| -> Vec<_> {
        sets.iter().map(|(_, cases)| score(&mut Solver::without(off), cases)).collect()
    };
    let whole = scores(&[]);
    common::table_head(
        "Each technique turned off",
        &["Without", "Decided", "Has a route", "The work, where it changes by a tenth"],
    );
    let row = |off: &[Technique]| {
        let scores = scores(off);
        let ratios = sets
            .iter()
            .zip(scores.iter().zip(&whole))
            .map(|((name, _), (score, whole))| (name, score.ticks as f64 / whole.ticks as f64));
        let changes: Vec<_> = ratios
            .filter(|(_, ratio)| (ratio - 1.0).abs() >= 0.1)
            .map(
                |(name, ratio)| {
                    if ratio.is_finite() { format!("`{name}` {ratio:.1}×") } else { format!("`{name}` from none") }
                },
            )
            .collect();
        format!(
            "| {} | {} | {} | {} |",
            off.first().map_or("nothing".into(), |technique| format!("{technique:?}")),
            scores.iter().map(|score| score.decided).sum::<usize>(),
            scores.iter().map(|score| score.with_route).sum::<usize>(),
            changes.join(", "),
        )
    };
    let variants = [&[][..]].into_iter().chain(Technique::ALL.chunks(1));
    in_order(useful_threads(None), usize::MAX, variants, row, |row| println!("{row}"));
}
