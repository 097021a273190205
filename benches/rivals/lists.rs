//! From the lists that a caller holds to an answer, with the walls prepared once on every side.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::HashMap;
use std::rc::Rc;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use snakepath::{Cell, Direction, Limits, Map, Outcome, Pieces, Position, Puzzle, Solver};

use crate::astar::Grid;
use crate::common::{Case, load, table_head, time};
use crate::timed_bfs::{TimedBfs, Tree, Walls};
use crate::timing::{Times, once, race, timed};

const ROUNDS: usize = 51;

/// One map, as each side prepares it.
struct Prepared {
    map: Map,
    for_bfs: Walls,
    for_astar: Grid,
}

/// A board as a bot holds it: other snakes head first, and apples in no order.
#[derive(Clone)]
struct Lists {
    walls: Rc<Prepared>,
    snake: Vec<Cell>,
    apples: Vec<Cell>,
    opens: Vec<(Cell, u32)>,
    health: Option<u32>,
}

impl Lists {
    fn of(cases: &[Case]) -> Vec<Self> {
        let (mut maps, mut rng) = (HashMap::new(), ChaCha8Rng::seed_from_u64(1));
        let lists = |Case { puzzle, .. }: &Case| {
            assert!(!puzzle.wrap() && puzzle.damage().count() == 0);
            let walls = maps.entry(puzzle.map().to_rows()).or_insert_with_key(|rows: &Vec<String>| {
                let map = Map::from_rows(rows).unwrap();
                Rc::new(Prepared { map, for_bfs: Walls::new(rows), for_astar: Grid::new(rows) })
            });
            let (mut apples, mut opens): (Vec<_>, Vec<_>) = (puzzle.apples().collect(), puzzle.opens().collect());
            apples.shuffle(&mut rng);
            opens.sort_by_key(|&(_, release)| Reverse(release));
            Self { walls: Rc::clone(walls), snake: puzzle.snake().collect(), apples, opens, health: puzzle.health() }
        };
        cases.iter().map(lists).collect()
    }

    /// Times `solve` on a copy, so that the lists are in the cache, as they are for a bot that has just made them.
    fn time<T>(&self, copy: &RefCell<Self>, solve: impl FnOnce(&Self) -> T) -> f64 {
        let copy = &mut *copy.borrow_mut();
        copy.snake.clone_from(&self.snake);
        copy.apples.clone_from(&self.apples);
        copy.opens.clone_from(&self.opens);
        (copy.walls, copy.health) = (Rc::clone(&self.walls), self.health);
        once(|| solve(std::hint::black_box(copy)))
    }

    fn puzzle(&self) -> Puzzle {
        Puzzle::builder(self.walls.map.clone())
            .snake(self.snake.iter().copied())
            .apples(self.apples.iter().copied())
            .opens(self.opens.iter().copied())
            .health(self.health)
            .build()
            .unwrap()
    }

    fn pieces(&self) -> Pieces<'_> {
        Pieces::new(&self.snake).map(&self.walls.map).apples(&self.apples).opens(&self.opens).health(self.health)
    }

    fn by_bfs(&self, bfs: &mut TimedBfs) -> Option<usize> {
        let route = bfs.route(&self.walls.for_bfs, &self.snake, &self.apples, &self.opens, self.health);
        std::hint::black_box(route).map(<[Direction]>::len)
    }

    fn by_astar(&self, grid: &mut Grid) -> Option<usize> {
        let blocked = self.snake.iter().copied().chain(self.opens.iter().map(|&(cell, _)| cell));
        grid.lay(&self.walls.for_astar, blocked, self.apples.iter().copied());
        grid.route(self.snake[0]).map(|(_, moves)| moves as usize)
    }
}

/// A row of times, and of speeds over the first contender's.
fn print_row(label: &str, times: &Times, rival: &Times, wrong: usize) {
    let pair = |of: fn(&Times) -> f64| format!("{} | {:.2}×", time(of(times)), of(rival) / of(times));
    println!("| {label} | {} | {} | {wrong} |", pair(Times::median), pair(Times::total));
}

pub(crate) fn to_a_route() {
    table_head("From a caller's lists to a route", &["Set", "Solver", "Median", "Speed", "Total", "Speed", "Wrong"]);
    for (name, cases) in ["judge", "game", "duels"].into_iter().filter_map(|name| Some((name, load(name)?))) {
        let (boards, limits) = (Lists::of(&cases), Limits::none());
        let (mut solver, mut position) = (Solver::new(), Position::new(&cases[0].puzzle));
        let mut by_position = |lists: &Lists| -> Outcome {
            position.refill(lists.pieces()).unwrap();
            solver.solve_position(&position, &limits)
        };
        let mut solver = Solver::new();
        let mut by_pieces = |lists: &Lists| solver.solve_pieces(&cases[0].puzzle, lists.pieces(), &limits).unwrap();
        let mut solver = Solver::new();
        let mut by_builder = |lists: &Lists| solver.solve(&lists.puzzle(), &limits);
        let (mut bfs, mut grid) = (TimedBfs::new(), boards[0].walls.for_astar.clone());

        let mut wrong = [0; 5];
        for (case, lists) in cases.iter().zip(&boards) {
            let outcomes = [by_position(lists), by_builder(lists), by_pieces(lists)];
            for outcome in &outcomes {
                case.check(outcome);
            }
            wrong[0] += usize::from(lists.by_bfs(&mut bfs) != outcomes[0].moves());
            wrong[1] += usize::from(lists.by_astar(&mut grid) != outcomes[0].moves());
        }
        let copy = RefCell::new(boards[0].clone());
        let times = race(
            boards.len(),
            ROUNDS,
            [
                &mut |board| boards[board].time(&copy, |lists| lists.by_bfs(&mut bfs)),
                &mut |board| boards[board].time(&copy, |lists| lists.by_astar(&mut grid)),
                &mut |board| boards[board].time(&copy, &mut by_builder),
                &mut |board| boards[board].time(&copy, &mut by_position),
                &mut |board| boards[board].time(&copy, &mut by_pieces),
            ],
        );
        let names = [
            "Timed BFS",
            "A*, body as walls",
            "snakepath, builder",
            "snakepath, `Position`",
            "snakepath, `solve_pieces`",
        ];
        for ((who, own), wrong) in names.into_iter().zip(&times).zip(wrong) {
            print_row(&format!("`{name}` | {who}"), own, &times[0], wrong);
        }
    }
}

/// Each node of a search tree: make a move, ask the distance to an apple, and take the move back.
///
/// The nodes are the moves from each position of `duels` that are legal and do not eat.
pub(crate) fn in_a_tree() {
    let Some(cases) = load("duels") else { return };
    let (boards, limits) = (Lists::of(&cases), Limits::none());
    let (mut solver, mut position, mut tree) = (Solver::new(), Position::new(&cases[0].puzzle), Tree::new());
    let mut by_position = |(lists, step): (&Lists, Direction)| {
        position.refill(lists.pieces()).unwrap();
        timed(|| {
            position.make_move(step).unwrap();
            let distance = solver.distance(&position, &limits).unwrap();
            position.take_back();
            distance
        })
    };
    let mut by_bfs = |(lists, step): (&Lists, Direction)| {
        tree.start(&lists.walls.for_bfs, &lists.snake, &lists.apples, &lists.opens);
        timed(|| {
            assert!(tree.make_move(step));
            let distance = tree.distance().filter(|&moves| lists.health.is_none_or(|health| moves < health as usize));
            tree.take_back();
            distance
        })
    };

    let (mut nodes, mut wrong) = (Vec::new(), 0);
    for (lists, step) in boards.iter().flat_map(|lists| Direction::ALL.map(|step| (lists, step))) {
        let Ok(after) = lists.puzzle().after(step) else { continue };
        if after.snake().len() == lists.snake.len() {
            let truth = snakepath::solve(&after).moves();
            assert_eq!(by_position((lists, step)).0, truth);
            wrong += usize::from(by_bfs((lists, step)).0 != truth);
            nodes.push((lists, step));
        }
    }
    let times = race(nodes.len(), ROUNDS, [&mut |node| by_bfs(nodes[node]).1, &mut |node| by_position(nodes[node]).1]);
    let title = format!("In a search tree: {} nodes", nodes.len());
    table_head(&title, &["Solver", "Median", "Speed", "Total", "Speed", "Wrong"]);
    print_row("Timed BFS", &times[0], &times[0], wrong);
    print_row("snakepath, `distance`", &times[1], &times[0], 0);
}
