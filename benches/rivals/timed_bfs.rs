//! What a careful bot author writes: breadth-first search that frees cells over time and visits each once.
//!
//! It is tuned, and checks nothing. One flat array of 16-bit times holds walls, body, timed cells, apples
//! and visits, a border spares bounds checks, and it stops as soon as it sees an apple. It is not exact:
//! the first arrival on a cell need not be the one that works.

use snakepath::{Cell, Direction};

/// Every index is taken modulo this, which spares the compiler's bounds checks.
const CAPACITY: usize = 1024;
/// A cell holds twice the first move that may end on it, plus this for an apple.
const APPLE: u16 = 1;
/// What a wall holds. A visited cell holds this, plus the direction in which it was entered.
const CLOSED: u16 = 0xfff0;

type Times = [u16; CAPACITY];

/// A map, prepared once.
pub(crate) struct Walls {
    times: Vec<u16>,
    width: usize,
}

impl Walls {
    pub(crate) fn new(rows: &[String]) -> Self {
        let width = rows[0].len() + 1;
        let mut times = vec![CLOSED; (rows.len() + 2) * width];
        assert!(times.len() <= CAPACITY);
        for (line, row) in times.chunks_mut(width).skip(1).zip(rows) {
            line.iter_mut().zip(row.bytes()).filter(|(_, symbol)| *symbol == b'.').for_each(|(time, _)| *time = 0);
        }
        Self { times, width }
    }

    fn index(&self, (row, column): Cell) -> usize {
        ((row + 1) * self.width + column) % CAPACITY
    }

    #[inline]
    fn lay(&self, times: &mut Times, snake: &[Cell], apples: &[Cell], opens: &[(Cell, u32)]) {
        times[..self.times.len()].copy_from_slice(&self.times);
        for &(cell, release) in opens {
            times[self.index(cell)] = 2 * release as u16;
        }
        let mut release = 0;
        for &cell in snake.iter().rev() {
            release += 2;
            times[self.index(cell)] = release;
        }
        for &apple in apples {
            times[self.index(apple)] |= APPLE;
        }
    }
}

/// The arrays of a search, reused from one to the next.
pub(crate) struct TimedBfs {
    times: Times,
    /// A cell in the low half, and in the high half the most that a cell entered from it may hold.
    queue: [u32; CAPACITY],
    route: Vec<Direction>,
}

fn offsets(width: usize) -> [usize; 4] {
    [width.wrapping_neg(), 1, width, usize::MAX]
}

impl TimedBfs {
    pub(crate) fn new() -> Box<Self> {
        Box::new(Self { times: [0; CAPACITY], queue: [0; CAPACITY], route: vec![Direction::Up; CAPACITY] })
    }

    /// From a caller's lists to a route.
    pub(crate) fn route(
        &mut self,
        walls: &Walls,
        snake: &[Cell],
        apples: &[Cell],
        opens: &[(Cell, u32)],
        health: Option<u32>,
    ) -> Option<&[Direction]> {
        walls.lay(&mut self.times, snake, apples, opens);
        let (mut cell, moves) = self.search(walls.index(snake[0]), walls.width, 0)?;
        let (route, offsets) = (&mut self.route[..moves], offsets(walls.width));
        for step in route.iter_mut().rev() {
            let direction = usize::from(self.times[cell % CAPACITY]) % 4;
            *step = Direction::ALL[direction];
            cell = cell.wrapping_sub(offsets[direction]);
        }
        health.is_none_or(|health| moves <= health as usize).then_some(route)
    }

    /// The nearest apple and the time at which it is reached, from `head` at time `now`.
    #[inline]
    fn search(&mut self, head: usize, width: usize, now: u32) -> Option<(usize, usize)> {
        self.times[head % CAPACITY] = CLOSED;
        self.queue[0] = (2 * (now + 1) + 1) << 16 | head as u32;
        let (mut done, mut queued) = (0, 1);
        while done < queued {
            let entry = self.queue[done % CAPACITY];
            let (cell, most) = (entry as usize % CAPACITY, (entry >> 16) as u16);
            for (direction, offset) in (0..).zip(offsets(width)) {
                let next = cell.wrapping_add(offset) % CAPACITY;
                let before = self.times[next];
                // Whether a neighbour is open is as good as random, so it is not left to a branch.
                let is_open = before <= most;
                self.times[next] = std::hint::select_unpredictable(is_open, CLOSED + direction, before);
                if before & u16::from(is_open) != 0 {
                    return Some((next, usize::from(most / 2)));
                }
                self.queue[queued % CAPACITY] = entry.wrapping_add(offset as u32) + (2 << 16);
                queued += usize::from(is_open);
            }
            done += 1;
        }
        None
    }
}

/// The same search in a tree: the position's times are kept between moves, and copied for each search.
pub(crate) struct Tree {
    bfs: Box<TimedBfs>,
    times: Box<Times>,
    cells: usize,
    width: usize,
    head: usize,
    length: u16,
    now: u16,
    /// For each move: the head before it, and the time that it replaced.
    history: Vec<(usize, u16)>,
}

impl Tree {
    pub(crate) fn new() -> Self {
        let (bfs, times) = (TimedBfs::new(), Box::new([0; CAPACITY]));
        Self { bfs, times, cells: 0, width: 0, head: 0, length: 0, now: 0, history: Vec::new() }
    }

    pub(crate) fn start(&mut self, walls: &Walls, snake: &[Cell], apples: &[Cell], opens: &[(Cell, u32)]) {
        walls.lay(&mut self.times, snake, apples, opens);
        (self.cells, self.width) = (walls.times.len(), walls.width);
        (self.head, self.length, self.now) = (walls.index(snake[0]), snake.len() as u16, 0);
    }

    /// Makes a move if it is legal, and says whether it is. It does not eat.
    #[inline]
    pub(crate) fn make_move(&mut self, step: Direction) -> bool {
        let cell = self.head.wrapping_add(offsets(self.width)[step as usize]) % CAPACITY;
        if self.times[cell] / 2 > self.now + 1 {
            return false;
        }
        self.now += 1;
        let before = std::mem::replace(&mut self.times[cell], 2 * (self.now + self.length));
        self.history.push((std::mem::replace(&mut self.head, cell), before));
        true
    }

    #[inline]
    pub(crate) fn take_back(&mut self) {
        let (head, time) = self.history.pop().unwrap();
        self.times[self.head % CAPACITY] = time;
        (self.head, self.now) = (head, self.now - 1);
    }

    #[inline]
    pub(crate) fn distance(&mut self) -> Option<usize> {
        self.bfs.times[..self.cells].copy_from_slice(&self.times[..self.cells]);
        let (_, time) = self.bfs.search(self.head, self.width, self.now.into())?;
        Some(time - usize::from(self.now))
    }
}
