//! `auto` against the exact rivals, each under a cap on its time for one board.

use std::time::{Duration, Instant};

use snakepath::{Engine, Limits, Solver};

use crate::astar::{Grid, whole_bodies};
use crate::common::{Case, load, table_head, time};
use crate::timing::Times;

/// The times of all boards, and of those that were decided.
struct Tally {
    all: Times,
    decided: Times,
}

impl Tally {
    /// `solve` returns the time that it took, and whether it decided the board.
    fn of(cases: &[Case], solve: impl FnMut(&Case) -> (Duration, bool)) -> Self {
        let runs: Vec<_> = cases.iter().map(solve).collect();
        let times = |only_decided: bool| {
            runs.iter().filter(|run| run.1 || !only_decided).map(|run| run.0.as_secs_f64()).collect()
        };
        Self { all: Times::new(times(false)), decided: Times::new(times(true)) }
    }

    fn engine(engine: Engine, cases: &[Case], cap: Duration) -> Self {
        let (mut solver, limits) = (Solver::with_engine(engine), Limits::none().time(cap));
        Self::of(cases, |case| {
            let (started, outcome) = (Instant::now(), solver.solve(&case.puzzle, &limits));
            let took = started.elapsed();
            case.check(&outcome);
            (took, outcome.is_decided())
        })
    }

    fn rival(cases: &[Case], cap: Duration) -> Self {
        Self::of(cases, |case| {
            let walls = Grid::of(&case.puzzle, std::iter::empty());
            let started = Instant::now();
            let answer = whole_bodies(&case.puzzle, &walls, started + cap);
            let took = started.elapsed().min(cap);
            assert!(
                answer.into_iter().all(|moves| (case.known.0..=case.known.1).contains(&moves.unwrap_or(usize::MAX)))
            );
            (took, answer.is_ok())
        })
    }

    fn cells(&self) -> String {
        format!("{} of {} | {}", self.decided.each().len(), self.all.each().len(), time(self.all.total()))
    }
}

pub(crate) fn exact_engines() {
    let cap = Duration::from_millis(100);
    table_head("Exact solvers on small boards, 100 ms each at most", &["Set", "Solver", "Decided", "Total", "Median"]);
    for name in ["judge", "game"] {
        let cases = load(name).unwrap();
        let engines = [("auto", Engine::Auto), ("bfs", Engine::Bfs), ("dfs", Engine::Dfs)]
            .map(|(who, engine)| (who, Tally::engine(engine, &cases, cap)));
        for (who, tally) in engines.into_iter().chain([("A* over whole bodies", Tally::rival(&cases, cap))]) {
            println!("| `{name}` | {who} | {} | {} |", tally.cells(), time(tally.all.median()));
        }
    }
}

pub(crate) fn long_snakes() {
    let cap = Duration::from_secs(1);
    let columns = ["Set", "auto decides", "Total", "Slowest", "A* over whole bodies decides", "Total"];
    table_head("Long snakes, 1 s each at most", &columns);
    let mut panels = Vec::new();
    for name in ["tangled", "turn", "pocket", "hard", "frontier", "maps"] {
        let sets = if name == "maps" { &crate::quick::MAPS[..] } else { &[name] };
        let cases: Vec<Case> = sets.iter().filter_map(|set| load(set)).flatten().collect();
        if !cases.is_empty() {
            let (auto, rival) = (Tally::engine(Engine::Auto, &cases, cap), Tally::rival(&cases, cap));
            println!(
                "| `{name}` | {} | {} | {} |",
                auto.cells(),
                time(auto.all.each()[cases.len() - 1]),
                rival.cells()
            );
            panels.push(crate::plot::Panel { name, boards: cases.len(), curves: [auto.decided, rival.decided] });
        }
    }
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("decided.svg");
    svg::save(&path, &crate::plot::draw(&panels)).unwrap();
    println!("\nThe plot is in {}", path.display());
}
