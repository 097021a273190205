//! The player never dies and fills the board. The referee replays every route and checks every certificate.

mod any_game;
mod referee;

use std::collections::HashSet;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use snakepath::play::{Game, PlayError};
use snakepath::{Cell, Map, Player, Puzzle, Tail};

use self::referee::{Referee, apart};

type Size = (usize, usize);

/// Every straight snake with one of these lengths, head first.
fn straight_snakes((rows, columns): Size, lengths: std::ops::RangeInclusive<usize>) -> Vec<Vec<Cell>> {
    let mut snakes = HashSet::new();
    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        for (length, (down, right)) in lengths.clone().flat_map(|length| [(length, (0, 1)), (length, (1, 0))]) {
            let snake: Vec<_> = (0..length).map(|segment| (row + segment * down, column + segment * right)).collect();
            if snake.iter().all(|cell| cell.0 < rows && cell.1 < columns) {
                snakes.extend([snake.iter().rev().copied().collect(), snake]);
            }
        }
    }
    let mut snakes: Vec<_> = snakes.into_iter().collect();
    snakes.sort();
    snakes
}

/// Plays every sequence of apples, and returns their number.
fn every_game(referee: &Referee) -> u64 {
    let games_after = |apple| {
        let mut referee = referee.clone();
        if referee.feed(apple) { every_game(&referee) } else { 1 }
    };
    referee.free_cells().into_iter().map(games_after).sum::<u64>().max(1)
}

/// Tries every apple in every position that it comes to. Positions with one snake and certificate count as the same.
fn every_position(referee: &Referee, seen: &mut HashSet<String>) -> usize {
    if !seen.insert(format!("{:?} {:?}", referee.snake, referee.player.certificate())) {
        return 0;
    }
    let debts_after = |apple| {
        let mut next = referee.clone();
        if next.feed(apple) { next.debts - referee.debts + every_position(&next, seen) } else { 0 }
    };
    referee.free_cells().into_iter().map(debts_after).sum()
}

#[test]
fn every_sequence_of_apples_on_the_smallest_boards() {
    for size in [(2, 2), (2, 3), (3, 2), (2, 4), (4, 2)] {
        for snake in straight_snakes(size, 1..=1) {
            let sequences: u64 = (1..(size.0 * size.1) as u64).product();
            assert_eq!(every_game(&Referee::new(size, &snake, Tail::Block, 2).unwrap()), sequences);
        }
    }
    for (head, tail) in [((0, 0), Tail::Block), ((0, 1), Tail::Follow), ((1, 1), Tail::Block)] {
        assert_eq!(every_game(&Referee::new((3, 3), &[head], tail, 1).unwrap()), 40_320);
    }
}

#[test]
fn every_apple_in_every_position_on_small_boards() {
    let mut debts = 0;
    for size in [(2, 7), (3, 4), (4, 3), (4, 4), (3, 5), (5, 3), (4, 5), (4, 6)] {
        let mut seen = HashSet::new();
        for snake in straight_snakes(size, 1..=3) {
            if let Some(referee) = Referee::new(size, &snake, Tail::Follow, 3) {
                debts += every_position(&referee, &mut seen);
            }
        }
        assert!(seen.len() > 10 * size.0 * size.1, "only {} positions on {size:?}", seen.len());
    }
    assert!(debts > 1000, "only {debts} debts");
}

/// An apple where it does most harm: on the moves that the certificate counts on, beside the head, or in a corner.
fn hostile_apple(referee: &Referee, (rows, columns): Size, random: &mut ChaCha8Rng) -> Option<Cell> {
    let (free, head, certificate) = (referee.free_cells(), referee.snake[0], referee.player.certificate());
    let (way, stem) = (certificate.ways.choose(random)?, certificate.stem.len());
    let length = referee.snake.len() + stem;
    let planned = &way.cycle[way.cycle.len() - length.min(stem + way.route.len())..];
    let is_near_corner = |cell: Cell| cell.0.min(rows - 1 - cell.0) < 2 && cell.1.min(columns - 1 - cell.1) < 2;
    let kind = random.random_range(0..8);
    let is_hostile = |cell: &Cell| match kind {
        0..3 => planned.contains(cell),
        3..5 => apart(head, *cell) <= 2,
        5 => is_near_corner(*cell),
        _ => true,
    };
    let hostile: Vec<_> = free.iter().copied().filter(is_hostile).collect();
    hostile.choose(random).or_else(|| free.choose(random)).copied()
}

fn play_hostile(mut referee: Referee, size: Size, random: &mut ChaCha8Rng) -> usize {
    while hostile_apple(&referee, size, random).is_some_and(|apple| referee.feed(apple)) {}
    assert!(referee.snake.len() >= referee.player.guaranteed_length());
    referee.debts
}

#[test]
fn hostile_apples_on_every_shape() {
    let (mut random, mut debts) = (ChaCha8Rng::seed_from_u64(1), 0);
    let small = (2..=11).flat_map(|rows| (2..=11).map(move |columns| (rows, columns)));
    for size in small.cycle().take(400).chain([(15, 17), (20, 20), (2, 256), (256, 3), (5, 64), (33, 6)]) {
        let (head, tail) = ((random.random_range(0..size.0), random.random_range(0..size.1)), Tail::ALL[debts % 2]);
        let referee = Referee::new(size, &[head], tail, *[0, 1, 4, 12].choose(&mut random).unwrap()).unwrap();
        debts += play_hostile(referee, size, &mut random);
    }
    assert!(debts > 2000, "only {debts} debts");
}

#[test]
fn a_straight_snake_starts_anywhere_on_a_board_with_room() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for size in [(4, 4), (4, 5), (5, 5), (6, 7), (7, 6), (8, 8), (9, 9), (10, 10), (15, 17)] {
        for snake in straight_snakes(size, 1..=size.0.min(size.1) - 1) {
            let referee = Referee::new(size, &snake, Tail::Block, 1).unwrap_or_else(|| panic!("{size:?} {snake:?}"));
            if random.random_ratio(20, (size.0 * size.1).pow(2) as u32) {
                play_hostile(referee, size, &mut random);
            }
        }
    }
}

#[test]
fn any_other_start_that_has_a_guarantee_keeps_it() {
    let (mut random, mut started, mut in_debt) = (ChaCha8Rng::seed_from_u64(3), 0, 0);
    for _ in 0..1000 {
        let size: Size = (random.random_range(2..8), random.random_range(2..8));
        let mut snake: Vec<Cell> = vec![(random.random_range(0..size.0), random.random_range(0..size.1))];
        for _ in 0..random.random_range(1..size.0 * size.1) {
            let cells = (0..size.0).flat_map(|row| (0..size.1).map(move |column| (row, column)));
            let onward: Vec<_> =
                cells.filter(|&cell| apart(cell, snake[snake.len() - 1]) == 1 && !snake.contains(&cell)).collect();
            snake.extend(onward.choose(&mut random));
        }
        if let Some(referee) = Referee::new(size, &snake, Tail::Block, 1) {
            (started, in_debt) = (started + 1, in_debt + referee.debts);
            play_hostile(referee, size, &mut random);
        }
    }
    assert!((300..1000).contains(&started) && in_debt > 50, "{started} started, {in_debt} in debt");
}

#[test]
fn the_largest_boards_start() {
    for size in [(256, 256), (255, 256), (255, 255), (100, 64)] {
        let mut referee = Referee::new(size, &[(40, 42), (40, 41), (40, 40)], Tail::Block, 24).unwrap();
        for apple in [(size.0 - 1, size.1 - 1), (0, 0), (size.0 - 2, size.1 - 2), (0, size.1 - 1), (size.0 - 1, 0)] {
            assert!(referee.feed(apple));
        }
    }
}

#[test]
fn what_is_refused_leaves_the_player_as_it_was() {
    let mut player = Player::new(8, 8, [(3, 3), (3, 2), (3, 1)]).unwrap().seed(5);
    let mut untouched = player.clone();
    for apple in (0..8).flat_map(|column| [(0, column), (7, column)]) {
        let tail = player.snake().last().unwrap();
        assert_eq!(player.route_to(tail), Err(PlayError::AppleOnSnake { apple: tail }));
        assert_eq!(player.route_to((2, 8)), Err(PlayError::AppleOffBoard { apple: (2, 8), rows: 8, columns: 8 }));
        assert_eq!(player.route_to(apple), untouched.route_to(apple));
    }
}

#[test]
fn a_start_that_cannot_be_played_is_named() {
    let full = Puzzle::builder(Map::empty(1, 2).unwrap()).snake([(0, 0), (0, 1)]).build().unwrap();
    for (error, words) in [
        (Player::new(0, 9, [(0, 0)]).unwrap_err(), "no cells"),
        (Player::new(4, 4, []).unwrap_err(), "no segments"),
        (Player::new(4, 4, [(4, 0)]).unwrap_err(), "off the board"),
        (Player::from_puzzle(&full).unwrap_err(), "full"),
    ] {
        assert!(error.to_string().contains(words), "{error}");
    }
}

/// A loose ceiling, which a player with no search or with no weights is far above.
#[test]
fn games_on_10_by_10_are_short() {
    let moves = |seed| {
        let mut game = Game::new(10, 10, seed).unwrap();
        let mut player = game.player().unwrap().seed(seed);
        while let Some(apple) = game.apple() {
            game.follow(&player.route_to(apple).unwrap()).unwrap();
        }
        game.moves()
    };
    let mean = (0..50).map(moves).sum::<u64>() / 50;
    assert!(mean < 920, "the mean is {mean}");
}
