//! How many boards of each [family](families) of cliffs are decided, and how soon.
//!
//! `cargo bench --bench cliffs` prints the table, and how evenly a node limit bounds time.
//! `-- --count N` sets the boards in a family.
//! `-- --write FOLDER` solves nothing, and writes each group's boards to `FOLDER/fresh-GROUP.jsonl`.

mod families;
mod game;

use std::path::Path;
use std::time::{Duration, Instant};

use snakepath::{Engine, Limits, Outcome, Puzzle, Solver};

use self::families::{Family, GROUPS};

const BOARDS_PER_FAMILY: usize = 40;
/// A board that takes longer is counted as hard. Most boards of most families take far less.
const AT_ONCE: Duration = Duration::from_millis(1);
/// `auto` is near `bfs` if it takes no more than this many times as long, plus [`AT_ONCE`].
const TIMES_BFS: u32 = 5;
const SHORT_LIMIT: Duration = Duration::from_millis(100);
const LONG_LIMIT: Duration = Duration::from_secs(1);

const NODE_LIMIT: u64 = 5000;

fn main() {
    let option = |name: &str| std::env::args().skip_while(|argument| argument != name).nth(1);
    let count = option("--count").map_or(BOARDS_PER_FAMILY, |count| count.parse().expect("--count takes a number"));
    if let Some(folder) = option("--write") {
        write_boards(Path::new(&folder), count);
    } else {
        print_table(count);
        print_spread(count);
    }
}

fn write_boards(folder: &Path, count: usize) {
    for (group, families) in GROUPS {
        let lines: String = families.iter().flat_map(|family| json_lines(family).take(count)).collect();
        let path = folder.join(format!("fresh-{group}.jsonl"));
        std::fs::write(&path, lines).unwrap_or_else(|error| panic!("cannot write {}: {error}", path.display()));
    }
}

fn json_lines(family: &Family) -> impl Iterator<Item = String> {
    family.boards().enumerate().map(|(number, puzzle)| {
        let mut board: serde_json::Value = serde_json::from_str(&puzzle.to_json()).unwrap();
        board["id"] = format!("{}-{number}", family.name).into();
        format!("{board}\n")
    })
}

fn print_table(count: usize) {
    println!(
        "| Family | Boards | Decided at 1 s | Of the hard ones | With a route at 100 ms | Slowest decided | Near `bfs` |"
    );
    println!("|---|---|---|---|---|---|---|");
    let mut solver = Solver::new();
    for (group, families) in GROUPS {
        let mut all = Vec::new();
        for family in families {
            let trials: Vec<_> = family.boards().take(count).map(|puzzle| Trial::run(&mut solver, &puzzle)).collect();
            print_row(family.name, &trials);
            all.extend(trials);
        }
        print_row(&format!("**all {group}**"), &all);
    }
}

/// Compares the slowest of all boards under a node limit with the median of those that reach it.
fn print_spread(count: usize) {
    let (mut solver, limits) = (Solver::new(), Limits::none().nodes(NODE_LIMIT));
    let (mut open, mut slowest) = (Vec::new(), Duration::ZERO);
    for puzzle in GROUPS.iter().flat_map(|(_, families)| *families).flat_map(|family| family.boards().take(count)) {
        let started = Instant::now();
        let (is_decided, time) = (solver.solve(&puzzle, &limits).is_decided(), started.elapsed());
        open.extend((!is_decided).then_some(time));
        slowest = slowest.max(time);
    }
    open.sort_unstable();
    if let Some(&median) = open.get(open.len() / 2) {
        println!("\nAt {NODE_LIMIT} nodes, {} boards use them all, in a median of {median:.0?}.", open.len());
        println!("The slowest board takes {:.1} times as long.", slowest.div_duration_f64(median));
    }
}

fn print_row(name: &str, trials: &[Trial]) {
    let count = |holds: fn(&Trial) -> bool| trials.iter().filter(|trial| holds(trial)).count();
    let slowest = trials.iter().filter(|trial| trial.long.is_decided()).map(|trial| trial.time).max();
    println!(
        "| {name} | {} | {} | {} of {} | {} of {} | {} | {} of {} |",
        trials.len(),
        count(|trial| trial.long.is_decided()),
        count(|trial| trial.is_hard() && trial.long.is_decided()),
        count(Trial::is_hard),
        count(|trial| trial.short.route().is_some()),
        count(|trial| trial.short.route().or(trial.long.route()).is_some()),
        slowest.map_or("none".into(), |time| format!("{:.1} ms", time.as_secs_f64() * 1e3)),
        count(|trial| trial.bfs_time.is_some_and(|bfs| trial.time <= TIMES_BFS * bfs + AT_ONCE)),
        count(|trial| trial.bfs_time.is_some()),
    );
}

/// One board's outcome at each limit.
struct Trial {
    short: Outcome,
    long: Outcome,
    /// How long the last solve took.
    time: Duration,
    /// How long `bfs` took, if it decided the board within the short limit.
    bfs_time: Option<Duration>,
}

impl Trial {
    fn run(solver: &mut Solver, puzzle: &Puzzle) -> Self {
        let (short, time) = solve_and_replay(solver, puzzle, SHORT_LIMIT);
        let (long, time) =
            if short.is_decided() { (short.clone(), time) } else { solve_and_replay(solver, puzzle, LONG_LIMIT) };
        let (by_bfs, bfs_time) = solve_and_replay(&mut Solver::with_engine(Engine::Bfs), puzzle, SHORT_LIMIT);
        assert!(!by_bfs.is_decided() || !long.is_decided() || by_bfs.moves() == long.moves(), "{puzzle:?}");
        Self { short, long, time, bfs_time: by_bfs.is_decided().then_some(bfs_time) }
    }

    fn is_hard(&self) -> bool {
        self.time > AT_ONCE
    }
}

fn solve_and_replay(solver: &mut Solver, puzzle: &Puzzle, limit: Duration) -> (Outcome, Duration) {
    let started = Instant::now();
    let outcome = solver.solve(puzzle, &Limits::none().time(limit));
    let time = started.elapsed();
    match (outcome.route(), outcome.escape()) {
        (Some(route), Some(escape)) => puzzle.replay_escape(route, escape).unwrap(),
        (Some(route), None) => puzzle.replay(route).unwrap(),
        (None, _) => {}
    }
    (outcome, time)
}
