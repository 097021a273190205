//! The usual ways to play a whole game. Each gives the moves to make next, or none if it has no way on.

use snakepath::play::Game;
use snakepath::{Cell, Direction, Player, Position, Puzzle};
use snakepath_core::puzzle::Index;
use snakepath_core::solve::{Budget, Distances, Entry};

pub(crate) trait Rival {
    fn next_moves(&mut self, game: &Game) -> Vec<Direction>;
}

impl Rival for Player {
    fn next_moves(&mut self, game: &Game) -> Vec<Direction> {
        game.ask(self).to_vec()
    }
}

/// A fixed cycle. With shortcuts, it skips ahead whenever that passes neither the apple nor the tail, so the body stays in
/// the cycle's order. It does so only until the board is `shortcuts_until` full, since the gaps that they leave cost later.
pub(crate) struct Cycle {
    /// Each cell's place on it. With both sides odd, the last corner may share one with the cell diagonally beside it.
    places: Vec<Vec<usize>>,
    length: usize,
    wraps: bool,
    shortcuts_until: f64,
}

impl Cycle {
    /// Free places that a shortcut leaves before the tail, in case the next apples come at once.
    const ROOM_TO_GROW: usize = 4;

    pub(crate) fn through(cells: &[Cell], start: &Puzzle, shortcuts_until: f64) -> Self {
        let (rows, columns) = (start.map().rows(), start.map().columns());
        let mut places = vec![vec![usize::MAX; columns]; rows];
        (0..).zip(cells).for_each(|(place, &(row, column))| places[row][column] = place);
        if cells.len() < start.map().free_cells() {
            places[rows - 1][0] = places[rows - 2][1];
        }
        Self { places, length: cells.len(), wraps: start.wrap(), shortcuts_until }
    }

    /// The cycle that runs to and fro across an empty board, and back along one edge. An odd last row is taken in teeth.
    pub(crate) fn to_and_fro(rows: usize, columns: usize) -> Vec<Cell> {
        if rows % 2 == 1 && columns.is_multiple_of(2) {
            return Self::to_and_fro(columns, rows).into_iter().map(|(row, column)| (column, row)).collect();
        }
        let mut cells = Vec::new();
        for row in 0..rows & !1 {
            if row % 2 == 0 {
                cells.extend((1..columns).map(|column| (row, column)));
            } else if row + 2 == rows {
                let tooth = |column: usize| if column.is_multiple_of(2) { [row, row + 1] } else { [row + 1, row] };
                cells.extend((1..columns).rev().flat_map(|column| tooth(column).map(|row| (row, column))));
            } else {
                cells.extend((1..columns).rev().map(|column| (row, column)));
            }
        }
        cells.extend((0..rows & !1).rev().map(|row| (row, 0)));
        cells
    }

    /// The cycle on a wrapped square that runs along each row, and so starts the next one column sooner.
    pub(crate) fn helix(side: usize) -> Vec<Cell> {
        (0..side).flat_map(|row| (0..side).map(move |column| (row, (column + side - row) % side))).collect()
    }
}

impl Rival for Cycle {
    fn next_moves(&mut self, game: &Game) -> Vec<Direction> {
        let (position, head, apple) = (game.position(), game.position().head(), game.apple().unwrap());
        let ahead = |(row, column): Cell| {
            (self.places[row][column] + self.length - self.places[head.0][head.1] - 1) % self.length + 1
        };
        let takes_shortcuts = (position.snake().len() as f64) < self.shortcuts_until * self.length as f64;
        let room = ahead(position.snake().next_back().unwrap()).saturating_sub(Self::ROOM_TO_GROW);
        let farthest = if takes_shortcuts { room.min(ahead(apple)).max(1) } else { 1 };
        let progress = |&step: &Direction| {
            let cell = position.map().beside(head, step, self.wraps).unwrap();
            (ahead(cell), cell == apple)
        };
        // A shortcut to the cell that shares the apple's place would miss the apple.
        let is_allowed = |step: &Direction| match progress(step) {
            (places, false) if places > 1 => places <= farthest && places < ahead(apple),
            (places, _) => places <= farthest,
        };
        position.legal_moves().filter(is_allowed).max_by_key(progress).into_iter().collect()
    }
}

/// The shortest route round the body, if the tail can then be reached. Otherwise it follows the tail, by the move that leaves
/// that farthest away, which gives it the most room.
pub(crate) struct TailChaser;

/// The cells of a shortest path from the head to another, through free cells.
fn path_to(puzzle: &Puzzle, end: Index) -> Option<Vec<Index>> {
    let mut is_covered = vec![false; puzzle.graph().size()];
    puzzle.snake.iter().for_each(|&cell| is_covered[cell as usize] = true);
    let enter = |cell, _| match cell {
        _ if cell == end => Entry::Finish,
        _ if is_covered[cell as usize] => Entry::Refuse,
        _ => Entry::Enter,
    };
    let limits = snakepath::Limits::none();
    let distances = Distances::spread(puzzle.graph(), &puzzle.snake[..1], enter, &mut Budget::new(&limits)).ok()?;
    distances.of(end).map(|_| distances.path_from(end).into_iter().rev().collect())
}

impl Rival for TailChaser {
    fn next_moves(&mut self, game: &Game) -> Vec<Direction> {
        let (now, mut position) = (game.position().to_puzzle(), Position::new(&game.position().to_puzzle()));
        let mut to_tail_after = |moves: &[Direction]| {
            let made = moves.iter().take_while(|&&step| position.make_move(step).is_ok()).count();
            let after = position.to_puzzle();
            while position.take_back().is_some() {}
            let is_full = after.snake().len() == after.map().free_cells();
            (made == moves.len())
                .then(|| if is_full { Some(0) } else { path_to(&after, *after.snake.last()?).map(|path| path.len()) })?
        };
        let route = path_to(&now, now.map().index(game.apple().unwrap())).map(|path| now.graph().route(&path).to_vec());
        route.filter(|route| to_tail_after(route).is_some()).unwrap_or_else(|| {
            game.position().legal_moves().max_by_key(|&step| to_tail_after(&[step])).into_iter().collect()
        })
    }
}
