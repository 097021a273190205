//! A `Position` is held against `Puzzle`, whose moves are made by code that it does not share.

use crate::Text;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use snakepath::{Cell, Direction, Engine, Limits, Map, Pieces, Position, Puzzle, PuzzleError, Solver, Tail};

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
        let [rows, columns] = [(); 2].map(|()| *[1, 2, 2, 3, 3, 4, 4, 5, 16, 32, 40].choose(rng).unwrap());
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
        for _ in 0..rng.random_range(0..7) {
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
