//! The usual ways to play a whole game. Each gives the moves to make next, or none if it has no way on.

use snakepath::play::Game;
use snakepath::{Cell, Direction, Escape, Limits, Puzzle, Solver};

pub(crate) trait Rival {
    fn next_moves(&mut self, game: &Game, apple: Cell) -> Vec<Direction>;
}

fn beside((row, column): Cell, step: Direction) -> Cell {
    match step {
        Direction::Up => (row.wrapping_sub(1), column),
        Direction::Right => (row, column + 1),
        Direction::Down => (row + 1, column),
        Direction::Left => (row, column.wrapping_sub(1)),
    }
}

/// A fixed cycle that runs to and fro across the board and back along one edge.
///
/// With shortcuts, it skips ahead whenever that passes neither the apple nor the tail, so the body stays in the
/// cycle's order. It does so only until the board is `shortcuts_until` full, since the gaps that they leave cost later.
pub(crate) struct Cycle {
    /// Each cell's place on it. With both sides odd, the last corner shares one with the cell diagonally beside it.
    places: Vec<Vec<usize>>,
    length: usize,
    shortcuts_until: f64,
}

impl Cycle {
    /// Free places that a shortcut leaves before the tail, in case the next apples come at once.
    const ROOM_TO_GROW: usize = 4;

    pub(crate) fn new((rows, columns): (usize, usize), shortcuts_until: f64) -> Self {
        let is_turned = rows % 2 == 1 && columns % 2 == 0;
        let cells = if is_turned { Self::cells(columns, rows) } else { Self::cells(rows, columns) };
        let mut places = vec![vec![usize::MAX; columns]; rows];
        for (place, &(row, column)) in cells.iter().enumerate() {
            let (row, column) = if is_turned { (column, row) } else { (row, column) };
            places[row][column] = place;
        }
        if cells.len() < rows * columns {
            places[rows - 1][0] = places[rows - 2][1];
        }
        Self { places, length: cells.len(), shortcuts_until }
    }

    /// An odd last row is taken in teeth, on the way back along the one before it.
    fn cells(rows: usize, columns: usize) -> Vec<Cell> {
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
}

impl Rival for Cycle {
    fn next_moves(&mut self, game: &Game, apple: Cell) -> Vec<Direction> {
        let (position, head) = (game.position(), game.position().head());
        let ahead = |(row, column): Cell| {
            (self.places[row][column] + self.length - self.places[head.0][head.1] - 1) % self.length + 1
        };
        let takes_shortcuts = (position.snake().len() as f64) < self.shortcuts_until * self.length as f64;
        let room = ahead(position.snake().next_back().unwrap()).saturating_sub(Self::ROOM_TO_GROW);
        let farthest = if takes_shortcuts { room.min(ahead(apple)).max(1) } else { 1 };
        let progress = |&step: &Direction| (ahead(beside(head, step)), beside(head, step) == apple);
        // A shortcut to the cell that shares the apple's place would miss the apple.
        let is_allowed = |step: &Direction| match progress(step) {
            (places, false) if places > 1 => places <= farthest && places < ahead(apple),
            (places, _) => places <= farthest,
        };
        position.legal_moves().filter(is_allowed).max_by_key(progress).into_iter().collect()
    }
}

/// The shortest route after which the snake can move for ever. With none in sight it follows an escape for a move.
#[derive(Default)]
pub(crate) struct SafeRoutes {
    solver: Solver,
    escape: Option<Escape>,
}

impl SafeRoutes {
    /// A node limit, unlike a time limit, gives the same games on every machine.
    const NODES_PER_TURN: u64 = 100;

    /// The escape's first move. If the new apple is in its way, another escape is better.
    fn follow_escape(&mut self, puzzle: &Puzzle, limits: &Limits) -> Option<Direction> {
        let mut escape = self.escape.take()?;
        if puzzle.replay_escape(&[], &escape).is_err() {
            escape = self.solver.escape(puzzle, limits).ok().flatten().unwrap_or(escape);
        }
        let (first, stem) = (escape.moves().next()?, escape.stem().len().saturating_sub(1));
        let rest = || escape.moves().skip(1);
        self.escape =
            Some(Escape::new(rest().take(stem).collect(), rest().skip(stem).take(escape.cycle().len()).collect()));
        puzzle.after(first).is_ok().then_some(first)
    }
}

impl Rival for SafeRoutes {
    fn next_moves(&mut self, game: &Game, _: Cell) -> Vec<Direction> {
        let (puzzle, limits) = (game.position().to_puzzle(), Limits::none().nodes(Self::NODES_PER_TURN));
        // No snake can move on from a full board, or need to.
        let is_last = puzzle.snake().len() + 1 == puzzle.map().rows() * puzzle.map().columns();
        let puzzle = puzzle.to_builder().safe(!is_last).build().unwrap();
        let outcome = self.solver.solve(&puzzle, &limits);
        if let Some(route) = outcome.route() {
            self.escape = outcome.escape().cloned();
            return route.to_vec();
        }
        self.follow_escape(&puzzle, &limits)
            .or_else(|| self.solver.next_move(&puzzle, &outcome, &limits))
            .into_iter()
            .collect()
    }
}
