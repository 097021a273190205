//! The moves that a batch gives, played out.

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use snakepath::format::ReadOptions;
use snakepath::front_end::{Arrays, Batch};
use snakepath::request::Session;
use snakepath::{Cell, Direction, Map, Pieces, Position, Puzzle, Tail};

/// The snake's length when it has filled the board, or has no move. It starts straight, with up to 3 segments.
fn play(rows: usize, columns: usize, tail: Tail, seed: u64) -> usize {
    let (map, mut rng, mut session) =
        (Map::empty(rows, columns).unwrap(), ChaCha8Rng::seed_from_u64(seed), Session::default());
    let (row, column) = (rng.random_range(0..rows), rng.random_range(2..columns));
    let mut snake: Vec<_> = (0..rng.random_range(1..=3)).map(|behind| (row, column - behind)).collect();
    let mut position = Position::new(&Puzzle::builder(map.clone()).snake(snake.clone()).tail(tail).build().unwrap());
    let mut batch = Batch::new(map.clone(), &ReadOptions::new().tail(tail)).unwrap();
    let flat = |cells: &[Cell]| cells.iter().flat_map(|&(row, column)| [row as u8, column as u8]).collect::<Vec<_>>();
    while let Some(apple) = map.cells().filter(|cell| !snake.contains(cell)).choose(&mut rng) {
        position.refill(Pieces::new(&snake).apples(&[apple])).unwrap();
        while position.head() != apple {
            let (bodies, lengths, apples) = (&flat(&snake)[..], &[snake.len() as u8], &flat(&[apple]));
            let arrays = Arrays { bodies, lengths, apples, health: None, walls: None, releases: None, mask: None };
            let Ok(best) = usize::try_from(batch.best_move(&mut session, &arrays, 0)) else { return snake.len() };
            position.make_move(Direction::ALL[best]).unwrap();
            snake = position.snake().collect();
            assert!(position.moves().len() < 10 * rows * columns, "seed {seed} circles at {position:?}");
        }
    }
    snake.len()
}

#[test]
fn a_snake_that_plays_a_batchs_moves_fills_the_board() {
    for seed in 0..10 * crate::solver::scale() {
        let tail = Tail::ALL[seed as usize % 2];
        assert_eq!([play(8, 8, tail, seed), play(5, 6, tail, seed)], [64, 30], "seed {seed}");
        assert!(play(5, 5, tail, seed) >= 24, "seed {seed}");
    }
}
