//! What each of `auto`'s techniques is worth: the same boards with it off.
//!
//! `cargo bench --features ablation --bench ablation`

mod common;

use std::time::{Duration, Instant};

use snakepath::{Goal, Limits, Puzzle, PuzzleBuilder, Solver, Technique};

use self::common::Case;

const SETS: [&str; 10] =
    ["judge", "game", "tangled", "turn", "pocket", "hard", "safe", "cliff-health", "cliff-safe", "cliff-cycles"];

/// The first hundred boards of a set under another rule, which can only lengthen a route.
fn derive(name: &str, change: impl Fn(&Puzzle) -> PuzzleBuilder) -> Vec<Case> {
    let derived =
        |case: Case| Case { puzzle: change(&case.puzzle).build().unwrap(), known: (case.known.0, usize::MAX) };
    common::load(name).unwrap().into_iter().take(100).map(derived).collect()
}

fn main() {
    let hazards = |puzzle: &Puzzle| {
        let cells =
            (0..puzzle.map().rows()).flat_map(|row| (0..puzzle.map().columns()).map(move |column| (row, column)));
        puzzle
            .to_builder()
            .health(60)
            .damage(cells.filter(|(row, column)| (7 * row + 3 * column) % 5 < 3).map(|cell| (cell, 14)))
    };
    let mut sets = Vec::from(SETS.map(|name| common::load(name).unwrap()));
    sets.push(derive("judge", hazards));
    sets.push(derive("judge", |puzzle| puzzle.to_builder().opens(puzzle.apples().map(|apple| (apple, 5000)))));
    sets.push(derive("judge", |puzzle| puzzle.to_builder().safe(true)));
    let more_apples = |puzzle: &Puzzle| {
        let (rows, columns) = (puzzle.map().rows(), puzzle.map().columns());
        let spread = (1..=5).map(|apple| (7 * apple % rows, 4 * apple % columns));
        let apples = puzzle.apples().chain(spread.filter(|&cell| cell != puzzle.head()));
        puzzle.to_builder().apples(apples).goal(Goal::All)
    };
    sets.push(derive("game", more_apples));
    let columns = [&["Without"], &SETS[..], &["judge, hazards", "judge, waits", "judge, safe", "game, all"]].concat();
    let limits = Limits::none().time(Duration::from_millis(100));
    common::table_head("Total time, and boards left open at 100 ms each", &columns);
    for off in [&[][..]].into_iter().chain(Technique::ALL.chunks(1)) {
        let mut solver = Solver::without(off);
        let cells = sets.iter().map(|cases| {
            let started = Instant::now();
            let outcomes: Vec<_> = cases.iter().map(|case| solver.solve(&case.puzzle, &limits)).collect();
            let total = common::time(started.elapsed().as_secs_f64());
            cases.iter().zip(&outcomes).for_each(|(case, outcome)| case.check(outcome));
            match outcomes.iter().filter(|outcome| !outcome.is_decided()).count() {
                0 => total,
                open => format!("{total}, {open} open"),
            }
        });
        println!(
            "| {} | {} |",
            off.first().map_or("nothing".into(), |technique| format!("{technique:?}")),
            cells.collect::<Vec<_>>().join(" | ")
        );
    }
}
