//! A `Position` is held against `Puzzle`, whose moves are made by code that it does not share.

use crate::Text;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use snakepath::{Cell, Direction, Engine, Limits, Map, Pieces, Position, Puzzle, PuzzleError, Solver, Stop, Tail};
use snakepath_core::puzzle::View;
use snakepath_core::solve::{Budget, Technique};

/// The lists that a caller holds, which may be invalid.
#[derive(Debug)]
struct Lists {
    map: Map,
    snake: Vec<Cell>,
    apples: Vec<Cell>,
    opens: Vec<(Cell, u32)>,
    damage: Vec<(Cell, i32)>,
    health: Option<u32>,
}

impl Lists {
    /// A valid board. Its snake may cross an edge if `wrap`, and may be stacked.
    fn random(rng: &mut ChaCha8Rng, wrap: bool) -> Self {
        Self::with_up_to(rng, wrap, 7)
    }

    fn with_up_to(rng: &mut ChaCha8Rng, wrap: bool, segments: usize) -> Self {
        let [rows, columns] =
            [(); 2].map(|()| *[1, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 15, 16, 17, 32, 33].choose(rng).unwrap());
        let (head, walls) =
            ((rng.random_range(0..rows), rng.random_range(0..columns)), *[0.0, 0.15].choose(rng).unwrap());
        let map = Map::from_fn(rows, columns, |cell| cell == head || !rng.random_bool(walls)).unwrap();
        let beside = |(row, column): Cell| {
            let sides = [(row + rows - 1, column + columns), (row + rows + 1, column + columns)];
            let all = sides.into_iter().chain([(row + rows, column + columns - 1), (row + rows, column + columns + 1)]);
            all.filter(move |&(row, column)| wrap || row / rows == 1 && column / columns == 1)
                .map(move |(row, column)| (row % rows, column % columns))
        };
        let mut snake = vec![head];
        for _ in 0..rng.random_range(0..segments) {
            let next =
                beside(snake[snake.len() - 1]).filter(|cell| map.is_free(*cell) && !snake.contains(cell)).choose(rng);
            snake.extend(next);
        }
        snake.extend(vec![snake[snake.len() - 1]; *[0, 0, 0, 1, 3].choose(rng).unwrap()]);

        let near = |rng: &mut ChaCha8Rng, most| -> Vec<Cell> {
            let wander = |rng: &mut ChaCha8Rng| {
                (0..rng.random_range(1..6)).fold(head, |at, _| beside(at).choose(rng).unwrap_or(at))
            };
            (0..rng.random_range(0..=most)).map(|_| wander(rng)).collect()
        };
        let apples = near(rng, 5).into_iter().filter(|&cell| map.is_free(cell) && cell != head).collect();
        let opens = near(rng, 4).into_iter().map(|cell| (cell, rng.random_range(0..9))).collect();
        let damage = near(rng, 3).into_iter().map(|cell| (cell, *[-30, -1, 1, 14, 99].choose(rng).unwrap())).collect();
        Self { map, snake, apples, opens, damage, health: *[None, Some(6), Some(40), Some(150)].choose(rng).unwrap() }
    }

    fn spoil(&mut self, rng: &mut ChaCha8Rng) {
        let mut coordinate =
            |side: usize| *[0, 1, side / 2, side - 1, side, 16, 32, 1 << 32, usize::MAX].choose(rng).unwrap();
        let (cell, segment) =
            ((coordinate(self.map.rows()), coordinate(self.map.columns())), rng.random_range(0..self.snake.len()));
        match rng.random_range(0..10) {
            0 | 1 => self.snake[segment] = cell,
            2 => self.snake.insert(segment, *self.snake.choose(rng).unwrap()),
            3 => _ = self.snake.remove(segment),
            4 => {
                // The end of one row, then the start of the next.
                self.snake = vec![(0, self.map.columns() - 1), (1, 0)];
            }
            5 => self.apples.push(cell),
            6 => self.apples.push(self.snake[0]),
            7 => self.opens.push((cell, *[999_999, 1_000_000, 1_000_001].choose(rng).unwrap())),
            8 => self.damage.push((cell, 1)),
            _ => self.health = Some(0),
        }
    }

    /// The rules for a snake, written plainly.
    fn has_valid_snake(&self, wrap: bool) -> bool {
        let mut cells = self.snake.clone();
        while cells.len() > 1 && cells[cells.len() - 1] == cells[cells.len() - 2] {
            cells.pop();
        }
        let gap = |a: usize, b: usize, side: usize| {
            if wrap { a.abs_diff(b).min(side - a.abs_diff(b)) } else { a.abs_diff(b) }
        };
        let are_neighbours = |pair: &[Cell]| {
            gap(pair[0].0, pair[1].0, self.map.rows()) + gap(pair[0].1, pair[1].1, self.map.columns()) == 1
        };
        !cells.is_empty()
            && cells.iter().enumerate().all(|(at, cell)| self.map.is_free(*cell) && !cells[..at].contains(cell))
            && cells.windows(2).all(are_neighbours)
    }

    fn pieces(&self) -> Pieces<'_> {
        let pieces = Pieces::new(&self.snake).map(&self.map).apples(&self.apples).opens(&self.opens);
        pieces.damage(&self.damage).health(self.health)
    }

    fn build(&self, rules: &Puzzle) -> Result<Puzzle, PuzzleError> {
        let builder = Puzzle::builder(self.map.clone()).snake(self.snake.clone()).apples(self.apples.clone());
        let builder = builder.opens(self.opens.clone()).damage(self.damage.clone()).health(self.health);
        builder.tail(rules.tail()).wrap(rules.wrap()).safe(rules.safe()).battlesnake(rules.battlesnake()).build()
    }
}

/// A puzzle for each mix of the rules that a position keeps.
fn each_rule() -> impl Iterator<Item = Puzzle> {
    (0..16).map(|bits| {
        let builder = Puzzle::builder(Map::empty(1, 1).unwrap()).snake([(0, 0)]);
        builder
            .tail(Tail::ALL[bits & 1])
            .wrap(bits & 2 != 0)
            .safe(bits & 4 != 0)
            .battlesnake(bits & 8 != 0)
            .build()
            .unwrap()
    })
}

/// The puzzle without timed cells that are open already, as a position gives it.
fn tidied(puzzle: &Puzzle) -> Puzzle {
    puzzle.after_moves(&[]).unwrap()
}

#[test]
fn moves_and_their_undoing_match_a_puzzles() {
    let (mut rng, mut meals, mut meals_on_the_tail) = (ChaCha8Rng::seed_from_u64(1), 0, 0);
    for rules in each_rule() {
        let mut position = Position::new(&rules);
        for _ in 0..400 {
            let lists = Lists::random(&mut rng, rules.wrap());
            position.refill(lists.pieces()).unwrap();
            let mut line = vec![tidied(&lists.build(&rules).unwrap())];
            for _ in 0..40 {
                let (now, step) = (&line[line.len() - 1], *Direction::ALL.choose(&mut rng).unwrap());
                assert_eq!(&position.to_puzzle(), now);
                assert!(position.legal_moves().eq(Direction::ALL.into_iter().filter(|&step| now.after(step).is_ok())));
                if rng.random_bool(0.15) {
                    let last = position.moves().next_back();
                    assert_eq!(position.take_back(), last);
                    line.truncate((line.len() - 1).max(1));
                    continue;
                }
                let (made, next) = (position.make_move(step), now.after(step));
                let grew = next.as_ref().map(|next| next.snake().len() > now.snake().len());
                assert_eq!(made, grew.map_err(snakepath::ReplayError::fault), "{step} on {now:?}");
                meals += u32::from(made == Ok(true));
                meals_on_the_tail += u32::from(made == Ok(true) && now.snake().next_back() == Some(position.head()));
                line.extend(next);
            }
            assert_eq!(line[0].after_moves(&position.moves().collect::<Vec<_>>()).as_ref(), Ok(&line[line.len() - 1]));
            let mut copy = position.clone();
            for earlier in line.iter().rev() {
                assert_eq!(&copy.to_puzzle(), earlier);
                copy.take_back();
            }
        }
    }
    assert!(meals > 1000 && meals_on_the_tail > 20, "too shallow: {meals}, {meals_on_the_tail}");
}

#[test]
fn the_solver_answers_from_a_position_as_bfs_does_from_its_puzzle() {
    let (mut rng, mut solver, mut bfs) =
        (ChaCha8Rng::seed_from_u64(2), Solver::new(), Solver::with_engine(Engine::Bfs));
    let (limits, mut compared) = (Limits::none().nodes(20_000), 0);
    for rules in each_rule() {
        let mut position = Position::new(&rules);
        for _ in 0..300 {
            position.refill(Lists::random(&mut rng, rules.wrap()).pieces()).unwrap();
            for _ in 0..6 {
                let puzzle = position.to_puzzle();
                let (truth, outcome) = (bfs.solve(&puzzle, &limits), solver.solve_position(&position, &limits));
                if truth.is_decided() {
                    assert_eq!((outcome.status(), outcome.moves()), (truth.status(), truth.moves()), "{puzzle:?}");
                    assert_eq!(solver.distance(&position, &limits), Ok(truth.moves()), "{puzzle:?}");
                    compared += 1;
                }
                if let Ok(truth) = bfs.escape(&puzzle, &limits) {
                    let escape = solver.escape(&position.to_puzzle(), &Limits::none()).unwrap();
                    assert_eq!(escape.map(|escape| puzzle.replay_escape(&[], &escape)), truth.map(|_| Ok(())));
                }
                let Some(step) = position.legal_moves().choose(&mut rng) else { break };
                position.make_move(step).unwrap();
            }
        }
    }
    assert!(compared > 8000, "only {compared} were compared");
}

#[test]
fn a_refill_is_checked_as_a_puzzle_is_and_a_bad_one_loses_nothing() {
    let (mut rng, mut refused) = (ChaCha8Rng::seed_from_u64(3), 0);
    for rules in each_rule() {
        let mut position = Position::new(&rules);
        for _ in 0..3000 {
            let mut lists = Lists::random(&mut rng, rules.wrap());
            lists.spoil(&mut rng);
            let moved = position.legal_moves().next().inspect(|&step| _ = position.make_move(step));
            let (before, built) = (position.to_puzzle(), lists.build(&rules));
            let snake_alone = Puzzle::builder(lists.map.clone()).snake(lists.snake.clone()).wrap(rules.wrap()).build();
            assert_eq!(snake_alone.is_ok(), lists.has_valid_snake(rules.wrap()), "{lists:?}");
            assert_eq!(position.refill(lists.pieces()).err(), built.clone().err(), "{lists:?}");
            assert_eq!(position.to_puzzle(), built.as_ref().map_or(before, tidied));
            assert!(built.is_ok() || moved.is_none() || position.take_back() == moved);
            refused += u32::from(built.is_err());
        }
    }
    assert!((24_000..44_000).contains(&refused), "{refused} were refused");
}

/// Lists that the kernel takes, with longer snakes, farther apples and later release times. Half are spoilt.
fn for_the_kernel(rng: &mut ChaCha8Rng, wrap: bool) -> Lists {
    let longest = *[7, 12, 60].choose(rng).unwrap();
    let mut lists = Lists { damage: Vec::new(), ..Lists::with_up_to(rng, wrap, longest) };
    let (rows, columns) = (lists.map.rows(), lists.map.columns());
    let anywhere = |rng: &mut ChaCha8Rng| (rng.random_range(0..rows), rng.random_range(0..columns));
    if rng.random_bool(0.5) {
        lists.apples = [anywhere(rng)].into_iter().filter(|&cell| lists.map.is_free(cell)).collect();
    }
    for _ in 0..*[0, 0, 3, rows * columns / 4].choose(rng).unwrap() {
        lists.opens.push((anywhere(rng), rng.random_range(0..40)));
    }
    lists.opens.retain(|&(cell, _)| lists.map.is_free(cell) || rng.random_bool(0.01));
    lists.health = *[None, None, Some(1), Some(2), Some(9)].choose(rng).unwrap();
    if rng.random_bool(0.5) {
        lists.spoil(rng);
    }
    lists
}

/// The general engine, which is itself held against `bfs`, is the reference, as it can finish with long snakes.
#[test]
fn the_kernel_answers_and_refuses_a_callers_lists_on_every_instruction_set() {
    let (mut rng, limits) = (ChaCha8Rng::seed_from_u64(4), Limits::none().nodes(300));
    let mut general = Solver::without(&[Technique::Kernel, Technique::ShortSearch]);
    let (mut solvers, mut compared): (Vec<_>, _) = (Solver::for_each_instruction_set().collect(), 0);
    for rules in each_rule().filter(|rules| !rules.safe()) {
        for _ in 0..2500 {
            let lists = for_the_kernel(&mut rng, rules.wrap());
            let budget = |_: &View| Budget::new(&limits);
            let puzzle = match lists.build(&rules) {
                Ok(puzzle) => puzzle,
                Err(error) => {
                    for solver in &mut solvers {
                        assert_eq!(
                            solver.solve_pieces(&rules, lists.pieces(), &limits),
                            Err(error.clone()),
                            "{lists:?}"
                        );
                        assert_eq!(
                            solver.briefs_of_pieces(&rules, &lists.pieces(), budget),
                            Err(error.clone()),
                            "{lists:?}"
                        );
                    }
                    continue;
                }
            };
            let mut position = Position::new(&puzzle);
            let (truth, briefs) = (general.solve(&puzzle, &limits), general.briefs(&mut position, &limits));
            if !truth.is_decided() || briefs.iter().any(|brief| !brief.is_decided) {
                continue;
            }
            let (limits, budget) = (&Limits::none(), Limits::none().nodes(100_000));
            for solver in &mut solvers {
                let outcomes = [
                    solver.solve_pieces(&rules, lists.pieces(), limits).unwrap(),
                    solver.solve(&puzzle, limits),
                    solver.solve_position(&position, limits),
                ];
                for outcome in outcomes {
                    assert_eq!(outcome.moves(), truth.moves(), "{puzzle:?}");
                    assert_eq!(outcome.route().map_or(Ok(()), |route| puzzle.replay(route)), Ok(()), "{puzzle:?}");
                }
                assert_eq!(solver.distance(&position, limits), Ok(truth.moves()), "{puzzle:?}");
                assert_eq!(
                    solver.briefs_of_pieces(&rules, &lists.pieces(), |_| Budget::new(&budget)),
                    Ok(briefs),
                    "{puzzle:?}"
                );
            }
            compared += 1;
        }
    }
    assert!(compared > 10_000, "only {compared} were compared");
}

#[test]
fn a_solver_that_has_been_used_solves_easy_lists_with_no_allocation() {
    let (rules, mut solver) = ("1@".puzzle().unwrap(), Solver::new());
    let maps = [11, 32].map(|side| Map::from_fn(side, side, |cell| cell != (3, 5)).unwrap());
    let mut solve_all = || {
        for (map, (apple, moves)) in maps.iter().flat_map(|map| [(map, ((7, 7), 4)), (map, ((2, 5), 5))]) {
            let apples = [apple];
            let pieces = Pieces::new(&[(5, 5), (5, 4), (5, 3)]).map(map).apples(&apples).opens(&[((4, 6), 5)]);
            assert_eq!(solver.solve_pieces(&rules, pieces, &Limits::none()).unwrap().moves(), Some(moves));
        }
    };
    solve_all();
    assert_eq!(allocation_counter::measure(solve_all).count_total, 0);
}

#[test]
fn pieces_need_their_targets_and_a_snake_within_the_limit() {
    let (plain, mut solver, limits) = ("1...@".puzzle().unwrap(), Solver::new(), Limits::none());
    let (rules, pieces) = (plain.to_builder().targets([(0, 3)]).build().unwrap(), Pieces::new(&[(0, 0)]));
    assert_eq!(solver.solve_pieces(&rules, pieces, &limits), Err(PuzzleError::NoTargets));
    assert_eq!(solver.solve_pieces(&rules, pieces.targets(&[(0, 2)]), &limits).unwrap().moves(), Some(2));
    let stacked = vec![(0, 0); snakepath::MAX_CELLS + 1];
    assert_eq!(solver.solve_pieces(&plain, Pieces::new(&stacked), &limits), Err(PuzzleError::SnakeTooLong));
}

#[test]
fn a_distance_that_a_limit_leaves_open_is_an_error() {
    let (position, limits) = (Position::new(&"..123\n..#@#".puzzle().unwrap()), Limits::none().memory(0));
    assert_eq!(Solver::with_engine(Engine::Bfs).distance(&position, &limits), Err(Stop::Memory));
    assert_eq!(Solver::new().distance(&position, &Limits::none()), Ok(Some(8)));
}

#[test]
fn refills_and_moves_allocate_nothing() {
    let maps = [Map::empty(11, 11).unwrap(), Map::from_fn(20, 20, |cell| cell != (3, 5)).unwrap()];
    let mut position = Position::new(&"1@".puzzle().unwrap());
    let allocations = allocation_counter::measure(|| {
        for map in &maps {
            let pieces = Pieces::new(&[(5, 5), (5, 4), (5, 3)]).map(map).apples(&[(2, 5), (5, 6)]);
            position.refill(pieces.opens(&[((4, 6), 5)]).damage(&[((0, 0), 14)]).health(90)).unwrap();
            assert_eq!(
                (position.make_move(Direction::Right), position.make_move(Direction::Down)),
                (Ok(true), Ok(false))
            );
            while position.take_back().is_some() {}
        }
    });
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn a_long_game_can_be_taken_back_to_its_start() {
    let start: Puzzle = "21.\n..@".puzzle().unwrap();
    let mut position = Position::new(&start);
    for &step in [Direction::Down, Direction::Left, Direction::Up, Direction::Right].iter().cycle().take(20_001) {
        position.make_move(step).unwrap();
    }
    assert_eq!(Solver::new().solve_position(&position, &Limits::none()).moves(), Some(1));
    while position.take_back().is_some() {}
    assert_eq!(position.to_puzzle(), start);
}

#[test]
fn a_snake_remembers_its_full_health() {
    let start = "1..@".puzzle().unwrap().to_builder().health(150).build().unwrap();
    let moved = start.after(Direction::Right).unwrap().after(Direction::Right).unwrap();
    assert_eq!(moved, start.after_moves(&[Direction::Right; 2]).unwrap());
    assert_eq!((moved.health(), moved.full_health()), (Some(148), Some(150)));
    for same in [moved.to_json().puzzle().unwrap(), moved.to_builder().build().unwrap(), moved] {
        assert_eq!(same.after(Direction::Right).unwrap().health(), Some(150));
    }
    assert!(!start.to_json().contains("full_health"));
    assert_eq!(start.to_builder().health(20).build().unwrap().full_health(), Some(100));
}

#[test]
fn the_order_of_apples_and_timed_cells_means_nothing() {
    let builder = "1...@".puzzle().unwrap().to_builder();
    let tidy = builder.clone().apples([(0, 2), (0, 4)]).opens([((0, 1), 1), ((0, 3), 7)]).build().unwrap();
    let untidy =
        builder.apples([(0, 4), (0, 2), (0, 4)]).opens([((0, 3), 7), ((0, 1), 1), ((0, 3), 2)]).build().unwrap();
    assert_eq!((&untidy, untidy.to_json(), untidy.apples().len()), (&tidy, tidy.to_json(), 2));
}
