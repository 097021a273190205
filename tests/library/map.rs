//! Maps of every shape: their walls, the moves between their cells, and rows that are no map.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use snakepath::{Cell, Direction, Map, Position, Puzzle, PuzzleError};

/// Each side at which the padding of rows, or the way that a map is stored, changes.
const SIDES: [usize; 11] = [1, 2, 3, 4, 15, 16, 17, 32, 33, 64, 65];

/// Where a move leads, by arithmetic alone.
fn beside((row, column): Cell, step: Direction, (rows, columns): Cell, wrap: bool) -> Option<Cell> {
    let (down, right) = [(-1, 0), (0, 1), (1, 0), (0, -1)][step as usize];
    let along = |at: usize, by: isize, side: usize| {
        let next = (at + side).wrapping_add_signed(by);
        (wrap || next / side == 1).then_some(next % side)
    };
    along(row, down, rows).zip(along(column, right, columns)).filter(|&next| next != (row, column))
}

#[test]
fn every_move_leads_where_the_drawing_says() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for (rows, columns) in SIDES.into_iter().flat_map(|rows| SIDES.map(|columns| (rows, columns))) {
        let draw_row = |_| (0..columns).map(|_| if rng.random_ratio(1, 4) { '#' } else { '.' }).collect();
        let drawing: Vec<String> = (0..rows).map(draw_row).collect();
        let is_free = |&(row, column): &Cell| drawing[row].as_bytes()[column] == b'.';
        let map = Map::from_rows(&drawing).unwrap();
        assert_eq!(map.to_rows(), drawing);
        assert_eq!(map, Map::from_fn(rows, columns, |cell| is_free(&cell)).unwrap());

        let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
        for (head, wrap) in cells.filter(is_free).flat_map(|head| [(head, false), (head, true)]) {
            let mut position = Position::new(&Puzzle::builder(map.clone()).snake([head]).wrap(wrap).build().unwrap());
            for step in Direction::ALL {
                let reached = position.make_move(step).ok().map(|_| position.head());
                assert_eq!(reached, beside(head, step, (rows, columns), wrap).filter(is_free), "{drawing:?}");
                position.take_back();
            }
        }
    }
}

#[test]
fn the_first_fault_in_the_rows_is_reported() {
    let unknown = |cell, found| Err(PuzzleError::UnknownCell { cell, found });
    let uneven = |row, found| Err(PuzzleError::UnevenRow { row, found, expected: 2 });
    assert_eq!(Map::from_rows(&["..", ".\0"]), unknown((1, 1), '\0'));
    assert_eq!(Map::from_rows(&["..", "é"]), unknown((1, 0), 'é'));
    assert_eq!(Map::from_rows(&[".é", ".."]), unknown((0, 1), 'é'));
    assert_eq!(Map::from_rows(&["..", "..x", "."]), unknown((1, 2), 'x'));
    assert_eq!(Map::from_rows(&["..", ".", "..."]), uneven(1, 1));
    assert_eq!(Map::from_rows(&["..", "#.#", "x."]), uneven(1, 3));
    assert_eq!(Map::from_rows(&["", ""]), Err(PuzzleError::NoCells));
}
