//! No promise is broken, under any rules and wherever the apples go. Replay is the referee.

use std::collections::HashSet;

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use snakepath::play::{Game, GameEnding, PlayError, Promise};
use snakepath::{Cell, Direction, Map, Player, Puzzle, Tail, format};

/// A small map with any rules, and a snake that has wandered over up to half of it.
fn start(random: &mut ChaCha8Rng) -> Puzzle {
    let (rows, columns) = (random.random_range(1..=7), random.random_range(2..=8));
    let (head, walls) = (
        (random.random_range(0..rows), random.random_range(0..columns)),
        *[0.0, 0.0, 0.04, 0.15].choose(random).unwrap(),
    );
    let map = Map::from_fn(rows, columns, |cell| cell == head || !random.random_bool(walls)).unwrap();
    let (wrap, mut snake) = (random.random_bool(0.3), vec![head]);
    for _ in 0..*[0, 2, rows * columns / 2].choose(random).unwrap() {
        let beside = Direction::ALL.into_iter().filter_map(|step| map.beside(snake[0], step, wrap));
        snake.splice(..0, beside.filter(|&cell| map.is_free(cell) && !snake.contains(&cell)).choose(random));
    }
    snake.extend(vec![snake[snake.len() - 1]; *[0, 0, 0, 2].choose(random).unwrap()]);
    let builder = Puzzle::builder(map).snake(snake).wrap(wrap).tail(*Tail::ALL.choose(random).unwrap());
    let builder = builder.growth(*[1, 1, 1, 1, 0, 2, 5].choose(random).unwrap()).battlesnake(random.random_bool(0.05));
    builder.no_reverse(random.random_bool(0.4)).last_move(Direction::ALL.choose(random).copied()).build().unwrap()
}

fn free_cells(puzzle: &Puzzle) -> Vec<Cell> {
    let covered: HashSet<_> = puzzle.snake().collect();
    puzzle.map().cells().filter(|cell| puzzle.map().is_free(*cell) && !covered.contains(cell)).collect()
}

/// Adds apples until there are so many. A hostile one goes where the player means to go next, or else beside its head.
fn add_apples(
    puzzle: &Puzzle,
    apples: &mut Vec<Cell>,
    count: usize,
    hostile: Option<&Player>,
    random: &mut ChaCha8Rng,
) {
    let planned = hostile.and_then(|player| player.certificate().ways.pop()).map(|way| way.cycle).unwrap_or_default();
    while apples.len() < count {
        let free: Vec<_> = free_cells(puzzle).into_iter().filter(|cell| !apples.contains(cell)).collect();
        let is_near =
            |cell: &&Cell| hostile.is_some() && puzzle.map().distance(puzzle.head(), **cell, puzzle.wrap()) == 1;
        let harmful = planned.iter().find(|cell| free.contains(cell)).or(free.iter().find(is_near));
        let Some(&apple) = harmful.filter(|_| random.random_bool(0.7)).or(free.choose(random)) else { return };
        apples.push(apple);
    }
}

/// Plays one game, and gives the best promise that was made in it.
fn play(seed: u64) -> Option<Promise> {
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    let (mut puzzle, is_steady, is_hostile) = (start(random), random.random_bool(0.4), random.random_bool(0.5));
    let (count, do_move) =
        if is_steady { (1, false) } else { (*[1, 2, 5, 60].choose(random).unwrap(), random.random_bool(0.5)) };
    let effort = *[0, 1, 4].choose(random).unwrap();
    let mut player = Player::from_puzzle(&puzzle).ok()?.seed(seed).effort(effort).steady_apple(is_steady);
    let (cells, mut promised, mut apples, mut hungry) = (puzzle.map().free_cells(), Promise::BestEffort, Vec::new(), 0);
    for _ in 0..cells * cells {
        // The oldest apple stays, unless the snake has promised less than to fill the board.
        if do_move {
            apples.truncate(usize::from(promised == Promise::Fill || random.random_bool(0.9)));
        }
        add_apples(&puzzle, &mut apples, count, is_hostile.then_some(&player), random);
        if apples.is_empty() || hungry > 6 * cells && promised != Promise::Fill {
            break;
        }
        puzzle = puzzle.to_builder().apples(apples.clone()).build().unwrap();
        let restored = random
            .random_bool(0.03)
            .then(|| Player::from_json(&player.to_json()).unwrap_or_else(|error| panic!("seed {seed}: {error}")));
        let promise = player.promise(&puzzle);
        hungry *= usize::from(promise == promised);
        assert!(
            promise >= promised && (promise != Promise::Fill || hungry <= 4 * cells),
            "seed {seed}: {promise:?} after {promised:?} on {puzzle:?}"
        );
        promised = promise;

        let step = player.next_move(&puzzle);
        if let Some(mut restored) = restored {
            assert_eq!((restored.next_move(&puzzle), restored.to_json()), (step, player.to_json()), "seed {seed}");
        }
        let Some(step) = step else {
            assert!(promised == Promise::BestEffort, "seed {seed} dies on {puzzle:?}");
            assert!(Direction::ALL.iter().all(|&step| puzzle.after(step).is_err()), "seed {seed} has a move");
            break;
        };
        puzzle = puzzle.after(step).unwrap_or_else(|error| panic!("seed {seed}: {error} on {puzzle:?}"));
        hungry = if apples.contains(&puzzle.head()) { 0 } else { hungry + 1 };
        apples.retain(|&apple| apple != puzzle.head());
    }
    assert!(promised != Promise::Fill || free_cells(&puzzle).is_empty(), "seed {seed} has not filled {puzzle:?}");
    Some(promised)
}

#[test]
fn no_promise_is_broken() {
    let (games, mut promises) = (600 * crate::solver::scale(), [0; 3]);
    (0..games).filter_map(play).for_each(|promise| promises[promise as usize] += 1);
    println!("best effort, alive, fill: {promises:?}");
    assert!(promises.iter().all(|&count| count > games / 12), "too few of some promise: {promises:?}");
}

/// The snake's length at the end of a game with random apples.
fn final_length(board: &str) -> (usize, GameEnding) {
    let mut game = Game::from_puzzle(&format::parse(board).unwrap(), 1);
    let mut player = game.player().unwrap();
    while game.ending().is_none() {
        game.follow(&game.ask(&mut player)).unwrap();
    }
    (game.snake().len(), game.ending().unwrap())
}

#[test]
fn it_takes_over_a_snake_that_has_cut_the_board_in_two() {
    let board = "...v....\n...v....\n...v....\n...v..@.\n...v....\n...1....";
    assert_eq!(final_length(board), (48, GameEnding::Full));
}

#[test]
fn it_goes_through_a_corridor_to_an_apple_in_another_room() {
    let rooms =
        format::parse("1...###....\n...........\n....###...@\n....###....").unwrap().to_builder().no_reverse(true);
    let mut player = Player::from_puzzle(&rooms.build().unwrap()).unwrap();
    for apple in [(2, 10), (3, 0), (0, 8), (0, 0)] {
        assert_eq!(player.route_to(apple).map(|_| player.snake().next()), Ok(Some(apple)));
    }
}

#[test]
fn an_apple_in_a_dead_end_is_left_alone_and_named() {
    let mut puzzle = format::parse("321.#\n....@\n....#\n....#").unwrap();
    let mut player = Player::from_puzzle(&puzzle).unwrap();
    assert_eq!(player.route_to((1, 4)), Err(PlayError::LeftAlone { apple: (1, 4) }));
    assert_eq!((player.promise(&puzzle), player.left_alone()), (Promise::Alive, vec![]));
    for _ in 0..40 {
        puzzle = puzzle.after(player.next_move(&puzzle).unwrap()).unwrap();
    }
    assert_eq!(player.left_alone(), [(1, 4)]);
}

#[test]
fn a_map_too_large_for_the_oracle_is_played() {
    let map = Map::from_fn(400, 400, |(row, column)| row % 7 != 3 || column % 5 != 2).unwrap();
    let puzzle = Puzzle::builder(map).snake([(0, 2), (0, 1), (0, 0)]).tail(Tail::Block).growth(4).build().unwrap();
    let mut player = Player::from_puzzle(&puzzle).unwrap().effort(1);
    for apple in [(399, 399), (200, 0), (0, 399)] {
        assert!(player.route_to(apple).unwrap().len() < 2000);
    }
}

#[test]
fn a_saved_player_that_has_been_changed_is_refused_or_still_plays_legally() {
    let (random, mut refused) = (&mut ChaCha8Rng::seed_from_u64(1), 0);
    for seed in 0..1500 {
        let mut game = Game::from_puzzle(
            &format::parse(["1.....\n.....@\n......\n......", "1....@\n..##..\n......\n......"][seed % 2]).unwrap(),
            seed as u64,
        );
        let mut player = game.player().unwrap().effort(1);
        for _ in 0..random.random_range(1..40) {
            game.follow(&[player.next_move(game.position()).unwrap()]).unwrap();
        }
        let mut text = player.to_json().into_bytes();
        let plan = text.windows(6).position(|word| word == b"\"plan\"").unwrap();
        let at = (plan..text.len()).filter(|&at| b"URDL0123456789".contains(&text[at])).choose(random).unwrap();
        text[at] = *if text[at].is_ascii_digit() { b"0123" } else { b"URDL" }.choose(random).unwrap();
        let Ok(mut player) = Player::from_json(str::from_utf8(&text).unwrap()) else {
            refused += 1;
            continue;
        };
        while game.ending().is_none() {
            game.follow(&game.ask(&mut player)).unwrap();
        }
    }
    assert!(refused > 500, "only {refused} were refused");
}

#[test]
fn players_that_were_saved_in_version_1_play_on() {
    for saved in include_str!("version-1.jsonl").lines() {
        let position = serde_json::from_str::<serde_json::Value>(saved).unwrap()["position"].to_string();
        let (mut player, position) = (Player::from_json(saved).unwrap(), format::parse(position).unwrap());
        assert_eq!(player.promise(&position), Promise::Fill);
        position.after(player.next_move(&position).unwrap()).unwrap();
    }
}

#[test]
fn positions_that_do_not_follow_from_the_last_get_a_legal_move_or_none() {
    let random = &mut ChaCha8Rng::seed_from_u64(2);
    for _ in 0..300 {
        let (side, tail) = (random.random_range(2..=5), *Tail::ALL.choose(random).unwrap());
        let mut puzzle = Puzzle::builder(Map::empty(side, side).unwrap()).snake([(0, 0)]).tail(tail).build().unwrap();
        let mut player = Player::from_puzzle(&puzzle).unwrap().effort(1).steady_apple(true);
        for _ in 0..60 {
            let mut any_cell = || (random.random_range(0..side), random.random_range(0..side));
            let (builder, cell, other) = (puzzle.to_builder(), any_cell(), any_cell());
            puzzle = match random.random_range(0..12) {
                0 => builder.snake([cell]),
                1 => builder.apples([]),
                2 => builder.apples([cell, other]),
                _ if puzzle.apples().len() == 0 => builder.apples([cell]),
                _ => builder,
            }
            .build()
            .unwrap();
            let Some(step) = player.next_move(&puzzle) else {
                assert!(Direction::ALL.iter().all(|&step| puzzle.after(step).is_err()), "{puzzle:?}");
                break;
            };
            puzzle = puzzle.after(step).unwrap();
        }
    }
}

#[test]
fn asking_between_a_meal_and_the_next_apple_keeps_the_promise() {
    let mut game = Game::new(5, 5, 1).unwrap().tail(Tail::Follow);
    let mut player = game.player().unwrap();
    while game.ending().is_none() {
        assert_eq!(player.promise(game.position().to_puzzle().to_builder().apples([]).build().unwrap()), Promise::Fill);
        game.follow(&game.ask(&mut player)).unwrap();
    }
    assert_eq!(game.ending(), Some(GameEnding::Full));
}
