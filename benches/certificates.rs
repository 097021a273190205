//! Certifies the boards that `solve` decides, and times the checker beside the solver.
//!
//! `cargo bench --bench certificates` runs every set. `-- judge hard` runs those named, `--seconds N` sets the prover's time for
//! a board, and `--each` prints a line for every board that is slow or left.

#[expect(unused_imports, reason = "it names no case")]
mod common;

use std::time::{Duration, Instant};

use snakepath::certify::{certify, verify};
use snakepath::{Limits, Solver};

use self::common::{load, table_head, time};

const SETS: &str = "judge rules health game duels pitfalls tangled turn pocket hard safe goals frontier cliff-cycles cliff-health cliff-safe";
const SECONDS_TO_SOLVE: u64 = 1;
const SECONDS_TO_PROVE: u64 = 5;

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let started = Instant::now();
    (work(), started.elapsed().as_secs_f64())
}

/// The median and the greatest.
fn spread(numbers: impl Iterator<Item = f64>) -> [f64; 2] {
    let mut numbers: Vec<_> = numbers.collect();
    numbers.sort_by(f64::total_cmp);
    [numbers.get(numbers.len() / 2), numbers.last()].map(|number| number.copied().unwrap_or(0.0))
}

fn size(bytes: f64) -> String {
    if bytes < 1e6 { format!("{:.1} KB", bytes / 1e3) } else { format!("{:.1} MB", bytes / 1e6) }
}

fn main() {
    let words: Vec<_> = std::env::args().collect();
    let seconds = words
        .iter()
        .skip_while(|&word| word != "--seconds")
        .nth(1)
        .map_or(SECONDS_TO_PROVE, |seconds| seconds.parse().unwrap());
    let [to_solve, to_prove] =
        [SECONDS_TO_SOLVE, seconds].map(|seconds| Limits::none().time(Duration::from_secs(seconds)));
    let named: Vec<_> = SETS.split(' ').filter(|set| words.iter().any(|word| word == set)).collect();
    table_head(
        "Certificates",
        &["Set", "Certified", "Median size", "Largest", "Solving", "Checking", "Ratio", "Proving", "Slowest proof"],
    );
    for (set, cases) in
        SETS.split(' ').filter(|set| named.is_empty() || named.contains(set)).filter_map(|set| Some((set, load(set)?)))
    {
        let (mut solver, mut decided, mut rows) = (Solver::new(), 0, Vec::new());
        for (line, case) in (1..).zip(&cases) {
            let (outcome, solving) = timed(|| solver.solve(&case.puzzle, &to_solve));
            case.check(&outcome);
            decided += usize::from(outcome.is_decided());
            let (certificate, proving) = timed(|| certify(&case.puzzle, &outcome, &to_prove));
            if words.iter().any(|word| word == "--each")
                && outcome.is_decided()
                && (proving > 0.2 || certificate.is_err())
            {
                println!(
                    "{set}:{line}: {outcome} in {}; {:?} in {}",
                    time(solving),
                    certificate.as_ref().map(String::len),
                    time(proving)
                );
            }
            if let Ok(certificate) = certificate {
                let (proven, checking) = timed(|| verify(&case.puzzle, &certificate));
                assert_eq!(proven, Ok(outcome.moves()));
                rows.push([certificate.len() as f64, solving, checking, proving]);
            }
        }
        let [sizes, [solving, _], [checking, _], proving] =
            [0, 1, 2, 3].map(|column| spread(rows.iter().map(|row| row[column])));
        let (sizes, times, proving) =
            (sizes.map(size).join(" | "), [solving, checking].map(time).join(" | "), proving.map(time).join(" | "));
        println!(
            "| `{set}` | {} of {decided} | {sizes} | {times} | {:.1} | {proving} |",
            rows.len(),
            checking / solving
        );
    }
}
