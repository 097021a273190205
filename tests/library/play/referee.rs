//! The rules of a game and the check of a certificate, in code that the player does not share.

use std::collections::{HashSet, VecDeque};

use snakepath::play::{Certificate, PlayError, Way};
use snakepath::{Cell, Direction, Player, Tail};

/// A player, and its snake as the referee has moved it.
#[derive(Clone)]
pub(crate) struct Referee {
    pub(crate) player: Player,
    pub(crate) snake: VecDeque<Cell>,
    size: (usize, usize),
    tail: Tail,
    /// How many of the certificates so far have had two ways.
    pub(crate) debts: usize,
}

pub(crate) fn apart(one: Cell, other: Cell) -> usize {
    one.0.abs_diff(other.0) + one.1.abs_diff(other.1)
}

impl Referee {
    /// `None` if the classic method has no guarantee for the snake.
    pub(crate) fn new(size: (usize, usize), snake: &[Cell], tail: Tail, effort: u32) -> Option<Self> {
        let player = Player::new(size.0, size.1, snake.iter().copied()).unwrap().tail(tail).effort(effort);
        if player.certificate().ways.is_empty() {
            return None;
        }
        let mut referee = Self { player, snake: snake.iter().copied().collect(), size, tail, debts: 0 };
        referee.check(&referee.player.certificate());
        Some(referee)
    }

    fn area(&self) -> usize {
        self.size.0 * self.size.1
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.area()).map(|place| (place / self.size.1, place % self.size.1))
    }

    pub(crate) fn free_cells(&self) -> Vec<Cell> {
        let covered: HashSet<_> = self.snake.iter().collect();
        self.cells().filter(|cell| !covered.contains(cell)).collect()
    }

    /// Has the player eat an apple, and says whether it did. Only the last cell of an odd board may be refused.
    pub(crate) fn feed(&mut self, apple: Cell) -> bool {
        let is_odd_one_out = self.area() % 2 == 1 && self.snake.len() + 1 == self.area();
        let route = match self.player.route_to(apple) {
            Err(PlayError::LastCell) if is_odd_one_out && self.tail == Tail::Block => {
                assert!(apart(self.snake[0], apple) > 1, "it could have taken the last cell");
                return false;
            }
            route => route.unwrap(),
        };
        let (mut snake, tail) = (self.snake.clone(), if is_odd_one_out { self.tail } else { Tail::Block });
        for (number, &step) in (1..).zip(route.iter()) {
            let head = self.make_move(&mut snake, step, number == route.len(), tail);
            assert_eq!(head == apple, number == route.len(), "{route} eats {apple:?} on its last move, and only then");
        }
        assert!(self.player.snake().eq(snake.iter().copied()) && snake.len() == self.snake.len() + 1);
        self.snake = snake;
        self.check(&self.player.certificate());
        true
    }

    fn make_move(&self, snake: &mut VecDeque<Cell>, step: Direction, grows: bool, tail: Tail) -> Cell {
        let (row, column) = snake[0];
        let head = match step {
            Direction::Up => (row.wrapping_sub(1), column),
            Direction::Right => (row, column + 1),
            Direction::Down => (row + 1, column),
            Direction::Left => (row, column.wrapping_sub(1)),
        };
        let left = if grows { None } else { snake.pop_back() };
        assert!(head.0 < self.size.0 && head.1 < self.size.1, "{step} leaves the board");
        assert!(!snake.contains(&head) && (tail == Tail::Follow || left != Some(head)), "{step} hits {snake:?}");
        snake.push_front(head);
        head
    }

    fn check(&mut self, Certificate { stem, ways, .. }: &Certificate) {
        let mut at_fork = self.snake.clone();
        for &step in stem.iter() {
            self.make_move(&mut at_fork, step, true, Tail::Block);
        }
        let walk = |way: &Way| -> HashSet<Cell> {
            let mut snake = at_fork.clone();
            let cells = way.route.iter().map(|&step| self.make_move(&mut snake, step, false, Tail::Block)).collect();
            self.check_cycle(&way.cycle);
            assert!(way.cycle.iter().rev().take(snake.len()).eq(&snake), "{snake:?} does not end {:?}", way.cycle);
            cells
        };
        match &ways.iter().map(walk).collect::<Vec<_>>()[..] {
            [] => assert_eq!(self.snake.len(), self.area()),
            [only] => assert!(stem.is_empty() && only.is_empty()),
            [one, other] => {
                let stays_covered = self.snake.range(..self.snake.len().saturating_sub(stem.len()));
                assert!(one.intersection(other).all(|cell| stays_covered.clone().any(|covered| covered == cell)));
                self.debts += 1;
            }
            _ => panic!("there are more than two ways"),
        }
    }

    fn check_cycle(&self, cycle: &[Cell]) {
        assert_eq!(cycle.len(), self.area() / 2 * 2);
        assert_eq!(cycle.iter().collect::<HashSet<_>>().len(), cycle.len());
        assert!(cycle.iter().all(|cell| cell.0 < self.size.0 && cell.1 < self.size.1));
        assert!(cycle.iter().zip(cycle.iter().cycle().skip(1)).all(|(&one, &next)| apart(one, next) == 1));

        let covered: HashSet<_> = cycle.iter().collect();
        for cell in self.cells().filter(|cell| !covered.contains(cell)) {
            let mut ends = cycle.iter().zip(cycle.iter().cycle().skip(2));
            assert!(ends.any(|(&before, &after)| apart(before, cell) == 1 && apart(after, cell) == 1));
        }
    }
}
