//! The goal `all` on game positions with seeded apples: beside exact A*, and beside taking the nearest each time.
//!
//! `cargo bench --bench goals`

mod astar;
#[path = "../common/mod.rs"]
mod common;

use std::ops::Range;
use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;
use snakepath::{Goal, Limits, Outcome, Position, Puzzle, Solver, Status};

use self::common::{Case, load, table_head, time};

const APPLES: [usize; 6] = [2, 4, 8, 12, 16, 24];
const LENGTHS: [Range<usize>; 4] = [1..20, 20..50, 50..100, 100..1000];
const BOARDS_PER_CELL: usize = 20;
const CAP: Duration = Duration::from_millis(250);

struct Trial {
    outcome: Outcome,
    took: Duration,
    rival_decides: bool,
    /// The moves if the snake takes the nearest apple each time, or `None` if it then cannot eat them all.
    greedy: Option<usize>,
}

fn main() {
    let (games, mut solver) = (load("game").unwrap(), Solver::new());
    let names = LENGTHS.map(|lengths| match lengths.end {
        1000 => format!("{} or more", lengths.start),
        end => format!("{} to {}", lengths.start, end - 1),
    });
    let columns: Vec<_> = ["Apples"].into_iter().chain(names.iter().map(String::as_str)).collect();
    table_head(&format!("Boards of {BOARDS_PER_CELL} decided by auto, and by A*, by the snake's length"), &columns);
    let rows = APPLES.map(|apples| {
        let cells = LENGTHS.map(|lengths| -> Vec<_> {
            boards(&games, &lengths, apples).iter().map(|puzzle| Trial::run(&mut solver, puzzle)).collect()
        });
        let decided = cells.each_ref().map(|trials| {
            let by_auto = trials.iter().filter(|trial| trial.outcome.is_decided()).count();
            format!("{by_auto}, {}", trials.iter().filter(|trial| trial.rival_decides).count())
        });
        println!("| {apples} | {} |", decided.join(" | "));
        cells.into_iter().flatten().collect::<Vec<_>>()
    });

    let columns = ["Apples", "Median time", "Proven shortest", "Nearest each time is longer", "Is fatal", "Open"];
    table_head("All lengths together", &[&columns[..], &["With a route", "Median excess over the bound"]].concat());
    for (apples, trials) in APPLES.iter().zip(rows) {
        print_summary(*apples, &trials);
    }
}

fn boards(games: &[Case], lengths: &Range<usize>, apples: usize) -> Vec<Puzzle> {
    let mut rng = ChaCha8Rng::seed_from_u64((1000 * apples + lengths.start) as u64);
    let free_cells = |puzzle: &Puzzle| -> Vec<_> {
        let (map, snake) = (puzzle.map(), puzzle.snake().collect::<Vec<_>>());
        let cells = (0..map.rows()).flat_map(|row| (0..map.columns()).map(move |column| (row, column)));
        cells.filter(|cell| !snake.contains(cell)).collect()
    };
    let fits = |puzzle: &&Puzzle| lengths.contains(&puzzle.snake().len()) && free_cells(puzzle).len() >= 2 * apples;
    let positions = games.iter().map(|case| &case.puzzle).filter(fits).sample(&mut rng, BOARDS_PER_CELL);
    assert_eq!(positions.len(), BOARDS_PER_CELL);
    let with_apples = |puzzle: &Puzzle| {
        let apples = free_cells(puzzle).into_iter().sample(&mut rng, apples);
        puzzle.to_builder().apples(apples).goal(Goal::All).build().unwrap()
    };
    positions.into_iter().map(with_apples).collect()
}

fn print_summary(apples: usize, trials: &[Trial]) {
    let having = |status| trials.iter().filter(move |trial| trial.outcome.status() == status);
    let shortest = having(Status::Optimal);
    let longer = shortest.clone().filter(|trial| trial.greedy > trial.outcome.moves()).count();
    let fatal = shortest.clone().filter(|trial| trial.greedy.is_none()).count();
    let excess = |trial: &Trial| trial.outcome.moves().unwrap() as f64 / trial.outcome.lower_bound().unwrap() as f64;
    let excess = median(having(Status::Feasible).map(excess)).map(|ratio| format!("{:.0}%", 100.0 * (ratio - 1.0)));
    println!(
        "| {apples} | {} | {} of {} | {longer} | {fatal} | {} | {} | {} |",
        time(median(trials.iter().map(|trial| trial.took.as_secs_f64())).unwrap()),
        shortest.count(),
        trials.len(),
        trials.iter().filter(|trial| !trial.outcome.is_decided()).count(),
        having(Status::Feasible).count(),
        excess.unwrap_or_default(),
    );
}

fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied()
}

impl Trial {
    fn run(solver: &mut Solver, puzzle: &Puzzle) -> Self {
        let started = Instant::now();
        let outcome = solver.solve(puzzle, &Limits::none().time(CAP));
        let took = started.elapsed();
        let rival = astar::eat_all(puzzle, Instant::now() + CAP).map(|moves| moves.unwrap_or(usize::MAX));
        Case { puzzle: puzzle.clone(), known: rival.map_or((0, usize::MAX), |moves| (moves, moves)) }.check(&outcome);
        Self { outcome, took, rival_decides: rival.is_ok(), greedy: nearest_each_time(solver, puzzle) }
    }
}

fn nearest_each_time(solver: &mut Solver, puzzle: &Puzzle) -> Option<usize> {
    let mut position = Position::new(&puzzle.to_builder().goal(Goal::Nearest).build().unwrap());
    while position.apples().len() > 0 {
        for &step in solver.solve_position(&position, &Limits::none()).route()?.iter() {
            position.make_move(step).unwrap();
        }
    }
    Some(position.moves().len())
}
