//! The oracle against dynamic programming over narrow rooms, which shares no idea with it.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashMap;

use super::{Answer, Oracle, Shape};
use crate::Limits;
use crate::solve::blocks::NONE;
use crate::solve::budget::Budget;

/// A grid with cells missing. A vertex is its own cell.
struct Room {
    next: Vec<[u32; 4]>,
    free: Vec<u32>,
    columns: u32,
}

impl Room {
    fn flat(rng: &mut ChaCha8Rng) -> Self {
        Self::random([rng.random_range(3..=32), rng.random_range(4..=7)], [false; 2], rng)
    }

    /// Wrapped across an odd side, and perhaps across the other too.
    fn wrapped(rng: &mut ChaCha8Rng) -> Self {
        let odd = 2 * rng.random_range(1..=3) + 1;
        match rng.random_range(0..3) {
            0 => Self::random([rng.random_range(2..=10), odd], [false, true], rng),
            1 => Self::random([odd, rng.random_range(2..=4)], [true, false], rng),
            _ => Self::random([odd, rng.random_range(3..=4)], [true, true], rng),
        }
    }

    fn random(sides: [u32; 2], wraps: [bool; 2], rng: &mut ChaCha8Rng) -> Self {
        let ([rows, columns], density) = (sides, rng.random_range(0.78..0.93));
        let free: Vec<u32> = (0..rows * columns).filter(|&cell| cell < 2 || rng.random_bool(density)).collect();
        let step = |cell: u32, axis: usize, forth: bool| {
            let (mut place, side) = ([cell / columns, cell % columns], sides[axis]);
            let leaves = place[axis] == if forth { side - 1 } else { 0 };
            place[axis] = (place[axis] + if forth { 1 } else { side - 1 }) % side;
            let next = place[0] * columns + place[1];
            if (wraps[axis] || !leaves) && free.contains(&next) { next } else { NONE }
        };
        let beside = |cell| [step(cell, 0, false), step(cell, 1, true), step(cell, 0, true), step(cell, 1, false)];
        Self { next: (0..rows * columns).map(beside).collect(), free, columns }
    }

    /// The most moves of each parity, or 0 if there is no way.
    ///
    /// Sweeps the edges in order, keeping for each way to pair up loose ends, and each parity, the most edges used.
    /// A cell's mate is itself while it is unused, the far end of its chain, or `FULL`.
    fn most_moves(&self, shape: Shape) -> [u32; 2] {
        const FULL: u8 = u8::MAX;
        let mut mates: Vec<u8> = (0..self.next.len() as u8).collect();
        if let Shape::Path(from, to) = shape {
            mates.swap(from as usize, to as usize);
        }
        let is_settled = |mates: &[u8], cell: usize| {
            mates[cell] == FULL || usize::from(mates[cell]) == cell && !shape.ends().any(|end| end as usize == cell)
        };
        let (mut states, mut most) = (FxHashMap::from_iter([((mates, 0), 0)]), [0; 2]);
        for cell in self.free.iter().map(|&cell| cell as usize) {
            for next in self.next[cell]
                .iter()
                .filter(|&&next| next != NONE)
                .map(|&next| next as usize)
                .filter(|&next| next > cell)
            {
                for ((mut mates, parity), edges) in
                    states.clone().into_iter().filter(|((mates, _), _)| mates[cell] != FULL && mates[next] != FULL)
                {
                    let ends = [cell, next].map(|end| std::mem::replace(&mut mates[end], FULL));
                    if usize::from(ends[0]) != next {
                        (mates[usize::from(ends[0])], mates[usize::from(ends[1])]) = (ends[1], ends[0]);
                        states
                            .entry((mates, 1 - parity))
                            .and_modify(|most: &mut u32| *most = (edges + 1).max(*most))
                            .or_insert(edges + 1);
                    } else if (0..mates.len()).all(|other| is_settled(&mates, other)) {
                        most[1 - parity] = most[1 - parity].max(edges + 1);
                    }
                }
            }
            for ((mut mates, parity), edges) in
                std::mem::take(&mut states).into_iter().filter(|((mates, _), _)| is_settled(mates, cell))
            {
                mates[cell] = FULL;
                states.entry((mates, parity)).and_modify(|most| *most = edges.max(*most)).or_insert(edges);
            }
        }
        most
    }

    fn assert_answers(&self, cells: &[u32], shape: Shape, length: u32) {
        assert!(
            cells.len() > length as usize
                && cells.windows(2).all(|pair| self.next[pair[0] as usize].contains(&pair[1]))
        );
        assert_eq!((cells.len() - 1) % 2, length as usize % 2);
        let mut distinct = cells[1..].to_vec();
        distinct.sort_unstable();
        distinct.dedup();
        assert_eq!(distinct.len(), cells.len() - 1);
        let ends = [cells[0], cells[cells.len() - 1]];
        match shape {
            Shape::Path(from, to) => assert!(ends == [from, to] && !distinct.contains(&from)),
            Shape::CycleThrough(cell) => assert_eq!(ends, [cell; 2]),
            Shape::Cycle => assert_eq!(ends[0], ends[1]),
        }
    }
}

/// Returns how many refutations needed a branch.
fn hold_against_sweep(count: u64, room: fn(&mut ChaCha8Rng) -> Room) -> u64 {
    let (mut rng, limits, mut branched) = (ChaCha8Rng::seed_from_u64(1), Limits::none(), 0);
    for _ in 0..scaled(count) {
        let room = room(&mut rng);
        let far = room.free[rng.random_range(1..room.free.len())];
        for shape in [Shape::Cycle, Shape::CycleThrough(far), Shape::Path(0, far)] {
            let most = room.most_moves(shape);
            for length in [3, 4, most[0], most[1], most[0] + 2, most[1] + 2].into_iter().filter(|&length| length > 2) {
                let is_too_long = length > most[length as usize % 2];
                let (mut oracle, mut budget) = (Oracle::default(), Budget::new(&limits));
                oracle.allow(1 << 40);
                let describe = |cell: u32| (cell, (cell / room.columns + cell % room.columns) % 2 == 1);
                match oracle.ask(&room.next, room.free.iter().copied(), describe, shape, length, &mut budget).unwrap() {
                    Answer::Found(cells) => room.assert_answers(&cells, shape, length),
                    Answer::Refuted => assert!(is_too_long, "refuted {length} in {:?}", room.next),
                    Answer::Unknown => panic!("gave up"),
                }
                branched += u64::from(is_too_long && budget.ticks > 200);
            }
        }
    }
    branched
}

#[test]
fn finds_the_longest_and_refutes_any_longer() {
    let branched = hold_against_sweep(500, Room::flat);
    assert!(branched > scaled(15), "only {branched} refutations needed a branch");
}

#[test]
fn does_so_for_each_parity_across_seams() {
    let branched = hold_against_sweep(400, Room::wrapped);
    assert!(branched > scaled(100), "only {branched} refutations needed a branch");
}

fn scaled(count: u64) -> u64 {
    count * std::env::var("SNAKEPATH_TEST_SCALE").map_or(1, |scale| scale.parse().unwrap())
}
