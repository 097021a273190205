//! The rival for the goal `all`: exact A* over whole bodies, bounded by the best tour of the apples that are left.

use std::time::Instant;

use pathfinding::prelude::astar;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use snakepath::{Puzzle, Tail};

/// Of more apples, a table of tours is too large, and a spanning tree is the bound.
const MOST_FOR_TOURS: usize = 16;

/// A row and a column.
type Spot = (i8, i8);
/// The body, head first, and the apples that are left, as bits.
type State = (SmallVec<[Spot; 16]>, u32);

fn distance(from: Spot, to: Spot) -> u32 {
    u32::from(from.0.abs_diff(to.0) + from.1.abs_diff(to.1))
}

fn members(set: u32) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

struct Bound {
    apples: Vec<Spot>,
    /// For each set and each apple in it, the shortest tour that starts there.
    tours: Vec<u32>,
    trees: FxHashMap<u32, u32>,
}

impl Bound {
    fn new(apples: Vec<Spot>) -> Self {
        let count = apples.len();
        let mut tours = vec![0; if count <= MOST_FOR_TOURS { count << count } else { 0 }];
        for set in 1..(tours.len() / count) as u32 {
            for first in members(set) {
                let others = set ^ 1 << first;
                let by = |next: usize| distance(apples[first], apples[next]) + tours[others as usize * count + next];
                tours[set as usize * count + first] = members(others).map(by).min().unwrap_or(0);
            }
        }
        Self { apples, tours, trees: FxHashMap::default() }
    }

    fn from(&mut self, head: Spot, left: u32) -> u32 {
        let Self { apples, tours, trees } = self;
        let tree = tours.is_empty().then(|| *trees.entry(left).or_insert_with(|| spanning_tree(apples, left)));
        let rest = |first: usize| tree.unwrap_or_else(|| tours[left as usize * apples.len() + first]);
        members(left).map(|first| distance(head, apples[first]) + rest(first)).min().unwrap_or(0)
    }
}

fn spanning_tree(apples: &[Spot], set: u32) -> u32 {
    let mut outside: Vec<_> = members(set).map(|apple| (u32::MAX, apples[apple])).collect();
    let (mut length, mut newest) = (0, outside.pop());
    while let Some((_, joined)) = newest.filter(|_| !outside.is_empty()) {
        for (gap, apple) in &mut outside {
            *gap = distance(joined, *apple).min(*gap);
        }
        let nearest = (0..outside.len()).min_by_key(|&at| outside[at].0).unwrap();
        length += outside[nearest].0;
        newest = Some(outside.swap_remove(nearest));
    }
    length
}

/// The fewest moves to eat everything, on a board without walls. It gives `Err` at the deadline.
pub(crate) fn eat_all(puzzle: &Puzzle, deadline: Instant) -> Result<Option<usize>, ()> {
    assert!(!puzzle.wrap() && puzzle.tail() == Tail::Follow && puzzle.opens().count() == 0);
    assert!(!puzzle.map().to_rows().concat().contains('#'));
    let spot = |(row, column): (usize, usize)| -> Spot { (row.try_into().unwrap(), column.try_into().unwrap()) };
    let (rows, columns) = spot((puzzle.map().rows(), puzzle.map().columns()));
    let apples: Vec<Spot> = puzzle.apples().map(spot).collect();
    let mut bound = Bound::new(apples.clone());

    let successors = |(body, left): &State| -> SmallVec<[(State, u32); 4]> {
        let ((row, column), staying) = (body[0], &body[..body.len() - 1]);
        let is_free = |head: &Spot| (0..rows).contains(&head.0) && (0..columns).contains(&head.1);
        let moved = |head: Spot| {
            let meal = members(*left).find(|&apple| apples[apple] == head);
            let behind = if meal.is_some() { &body[..] } else { staying };
            let body = [head].into_iter().chain(behind.iter().copied()).collect();
            ((body, meal.map_or(*left, |apple| left ^ 1 << apple)), 1)
        };
        let heads = [(row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1)];
        heads.into_iter().filter(|head| is_free(head) && !staying.contains(head)).map(moved).collect()
    };
    let (mut popped, mut gave_up) = (0_u32, false);
    let is_done = |(_, left): &State| {
        popped += 1;
        gave_up = popped.is_multiple_of(256) && Instant::now() > deadline;
        gave_up || *left == 0
    };
    let start: State = (puzzle.snake().map(spot).collect(), (1 << apples.len()) - 1);
    let found = astar(&start, successors, |(body, left)| bound.from(body[0], *left), is_done);
    if gave_up { Err(()) } else { Ok(found.map(|(_, moves)| moves as usize)) }
}
