//! Boards past the sizes at which a technique looks at only a part of them, still held against `bfs`.

use super::boards::Boards;
use super::engines::hold_against_bfs;
use snakepath_core::solve::tuning::{MOST_STOPS, region_cells};

#[test]
fn more_free_cells_than_a_region_holds() {
    let mut boards = Boards::new(20);
    let depth = hold_against_bfs(60, || {
        let puzzle = boards.long_loop().safe(boards.coin()).build().unwrap();
        let free = puzzle.map().cells().filter(|&cell| puzzle.map().is_free(cell));
        assert!(free.count() > region_cells(puzzle.view().girth()));
        puzzle
    });
    assert!(depth.searched > depth.boards / 4, "too shallow: {depth:?}");
}

#[test]
fn more_apples_than_are_examined() {
    let mut boards = Boards::new(21);
    let depth = hold_against_bfs(150, || {
        let puzzle = boards.orchard().safe(true).build().unwrap();
        assert!(puzzle.apples().len() > MOST_STOPS);
        puzzle
    });
    assert!(depth.searched > depth.boards / 10 && depth.unreachable > depth.boards / 20, "too shallow: {depth:?}");
}
