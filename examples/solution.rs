//! A solution to submit to Codeforces 225D, POJ 1324 or Kattis "snake". It tells them apart by their input.
//!
//! It is A* over whole bodies, guided by the distance to the apple round walls.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet, VecDeque};
use std::io::{Read, stdin};

// The three judges need none of these. A package for another problem sets them.
/// Whether a route follows each answer.
const PRINTS_ROUTES: bool = false;
/// Whether opposite edges are joined.
const WRAPS: bool = false;
/// Whether the head must keep off the cell that the tail is leaving, if that is not as the judge has it.
const TAIL_BLOCKS: Option<bool> = None;
/// Whether every apple must be eaten, and not just one.
const EATS_ALL: bool = false;
/// Whether the grown snake must be able to move for ever.
const NEEDS_ESCAPE: bool = false;

const FAR: usize = 1 << 30;

/// A cell is `row * columns + column`, both from 0.
struct Board {
    columns: usize,
    free: Vec<bool>,
    tail_blocks: bool,
}

impl Board {
    /// Each move from a cell, with the free cell that it leads to.
    fn beside(&self, cell: usize) -> Vec<(char, usize)> {
        let (rows, columns) = (self.free.len() / self.columns, self.columns);
        let (row, column) = (cell / columns, cell % columns);
        let moves = vec![
            ('U', row > 0, (row + rows - 1) % rows * columns + column),
            ('R', column + 1 < columns, row * columns + (column + 1) % columns),
            ('D', row + 1 < rows, (row + 1) % rows * columns + column),
            ('L', column > 0, row * columns + (column + columns - 1) % columns),
        ];
        let legal = moves.into_iter().filter(|&(_, is_inside, next)| (is_inside || WRAPS) && next != cell);
        legal.filter(|step| self.free[step.2]).map(|(letter, _, next)| (letter, next)).collect()
    }

    /// Each legal move of a snake, with the cell that it leads to.
    fn moves(&self, body: &[usize]) -> Vec<(char, usize)> {
        let in_the_way = &body[..body.len() - usize::from(!TAIL_BLOCKS.unwrap_or(self.tail_blocks))];
        self.beside(body[0]).into_iter().filter(|step| !in_the_way.contains(&step.1)).collect()
    }

    fn distances_to(&self, apple: usize) -> Vec<usize> {
        let (mut distance, mut flood) = (vec![FAR; self.free.len()], VecDeque::from(vec![apple]));
        distance[apple] = 0;
        while let Some(cell) = flood.pop_front() {
            for (_, next) in self.beside(cell) {
                if distance[next] == FAR {
                    distance[next] = distance[cell] + 1;
                    flood.push_back(next);
                }
            }
        }
        distance
    }

    /// A snake can move for ever just if its head can come back to a cell, since it can then repeat that loop.
    fn escapes(&self, snake: &[usize], apples: &[usize]) -> bool {
        let (mut walks, mut seen) = (vec![(snake.to_vec(), vec![snake[0]])], HashSet::new());
        while let Some((body, visited)) = walks.pop() {
            if !seen.insert(body.clone()) {
                continue;
            }
            for (_, next) in self.moves(&body).into_iter().filter(|step| !apples.contains(&step.1)) {
                if visited.contains(&next) {
                    return true;
                }
                walks.push(([&[next], &body[..body.len() - 1]].concat(), [&visited[..], &[next]].concat()));
            }
        }
        false
    }

    /// A route that is the shortest, or if `any_will_do`, that is found soon.
    fn search(&self, snake: Vec<usize>, apples: &[usize], any_will_do: bool) -> Option<String> {
        if apples.contains(&snake[0]) {
            return Some(String::new());
        }
        let distances: Vec<_> = apples.iter().map(|&apple| (apple, self.distances_to(apple))).collect();
        let moves_left = |cell: usize, left: &[usize]| {
            let each = distances.iter().filter(|to| !EATS_ALL || left.contains(&to.0)).map(|to| to.1[cell]);
            if EATS_ALL { each.max() } else { each.min() }.unwrap_or(0)
        };
        let cells = self.free.iter().filter(|&&is_free| is_free).count();
        let mut queue = BinaryHeap::from(vec![(Reverse(0), 0, snake, apples.to_vec(), String::new())]);
        let mut seen = HashSet::new();
        while let Some((_, moves, body, left, route)) = queue.pop() {
            if !seen.insert((body.clone(), left.clone())) {
                continue;
            }
            if left.is_empty() || !EATS_ALL && left.len() < apples.len() {
                if !NEEDS_ESCAPE || body.len() == cells || self.escapes(&body, &left) {
                    return Some(route);
                }
                continue;
            }
            for (letter, next) in self.moves(&body) {
                let others: Vec<_> = left.iter().copied().filter(|&apple| apple != next).collect();
                let moved = [&[next], &body[..body.len() - usize::from(others.len() == left.len())]].concat();
                let (to_go, mut longer) = (moves_left(next, &others), route.clone());
                longer.push(letter);
                if to_go < FAR {
                    queue.push((
                        Reverse(to_go + if any_will_do { 0 } else { moves + 1 }),
                        moves + 1,
                        moved,
                        others,
                        longer,
                    ));
                }
            }
        }
        None
    }
}

fn answer(route: Option<String>, counts_moves: bool) {
    match route {
        None => print!("{}", if counts_moves { -1 } else { 0 }),
        Some(route) => {
            print!("{}", if counts_moves { route.len() } else { 1 });
            if PRINTS_ROUTES && !route.is_empty() {
                print!(" {route}");
            }
        }
    }
    println!();
}

fn drawn(rows: &[&str], is_kattis: bool) {
    let (mut free, mut segments, mut apples) = (Vec::new(), Vec::new(), Vec::new());
    for (cell, symbol) in rows.concat().chars().enumerate() {
        free.push(symbol != '#');
        match symbol {
            '@' | 'A' => apples.push(cell),
            '.' | '#' => {}
            _ => segments.push((symbol, cell)),
        }
    }
    segments.sort_unstable();
    let board = Board { columns: rows[0].len(), free, tail_blocks: is_kattis && segments.len() == 2 };
    answer(board.search(segments.iter().map(|segment| segment.1).collect(), &apples, is_kattis), !is_kattis);
}

fn holedox(words: &[&str]) {
    let mut numbers = words.iter().map(|word| word.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap_or(0);
    for case in 1.. {
        let (rows, columns, length) = (next(), next(), next());
        if rows == 0 {
            return;
        }
        let snake = (0..length).map(|_| (next() - 1) * columns + next() - 1).collect();
        let mut board = Board { columns, free: vec![true; rows * columns], tail_blocks: true };
        for _ in 0..next() {
            board.free[(next() - 1) * columns + next() - 1] = false;
        }
        print!("Case {case}: ");
        answer(board.search(snake, &[0], false), true);
    }
}

fn main() {
    let mut text = String::new();
    stdin().read_to_string(&mut text).unwrap();
    let words: Vec<&str> = text.split_whitespace().collect();
    if text.contains('@') || text.contains('A') { drawn(&words[2..], text.contains('A')) } else { holedox(&words) }
}
