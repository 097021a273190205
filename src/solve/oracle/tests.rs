//! The oracle against dynamic programming over narrow rooms, which shares no idea with it.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashMap;

use super::{Answer, Oracle, Shape};
use crate::Limits;
use crate::solve::blocks::NONE;
use crate::solve::budget::Budget;
use crate::solve::tests::scaled;

/// A grid with cells missing. A vertex is its own cell.
struct Room {
    next: Vec<[u32; 4]>,
    free: Vec<u32>,
    columns: u32,
}

impl Room {
    fn random(rng: &mut ChaCha8Rng) -> Self {
        let (rows, columns) = (rng.random_range(3..=32), rng.random_range(4..=7));
        let density = rng.random_range(0.78..0.93);
        let free: Vec<u32> = (0..rows * columns).filter(|&cell| cell < 2 || rng.random_bool(density)).collect();
        let beside = |cell: u32| {
            let across =
                [(cell % columns + 1 < columns, cell + 1), (!cell.is_multiple_of(columns), cell.wrapping_sub(1))];
            let sides = [(true, cell.wrapping_sub(columns)), across[0], (true, cell + columns), across[1]];
            sides.map(|(on_board, next)| if on_board && free.contains(&next) { next } else { NONE })
        };
        Self { next: (0..rows * columns).map(beside).collect(), free, columns }
    }

    /// Sweeps the edges in order, keeping for each way to pair up loose ends the most edges used.
    /// A cell's mate is itself while it is unused, the far end of its chain, or `FULL`.
    fn most_moves(&self, shape: Shape) -> u32 {
        const FULL: u8 = u8::MAX;
        let mut mates: Vec<u8> = (0..self.next.len() as u8).collect();
        if let Shape::Path(from, to) = shape {
            mates.swap(from as usize, to as usize);
        }
        let is_settled = |mates: &[u8], cell: usize| {
            mates[cell] == FULL || usize::from(mates[cell]) == cell && !shape.ends().any(|end| end as usize == cell)
        };
        let (mut states, mut most) = (FxHashMap::from_iter([(mates, 0)]), 0);
        for cell in self.free.iter().map(|&cell| cell as usize) {
            for next in self.next[cell][1..3].iter().filter(|&&next| next != NONE).map(|&next| next as usize) {
                for (mut mates, edges) in
                    states.clone().into_iter().filter(|(mates, _)| mates[cell] != FULL && mates[next] != FULL)
                {
                    let ends = [cell, next].map(|end| std::mem::replace(&mut mates[end], FULL));
                    if usize::from(ends[0]) != next {
                        (mates[usize::from(ends[0])], mates[usize::from(ends[1])]) = (ends[1], ends[0]);
                        states
                            .entry(mates)
                            .and_modify(|most: &mut u32| *most = (edges + 1).max(*most))
                            .or_insert(edges + 1);
                    } else if (0..mates.len()).all(|other| is_settled(&mates, other)) {
                        most = most.max(edges + 1);
                    }
                }
            }
            for (mut mates, edges) in
                std::mem::take(&mut states).into_iter().filter(|(mates, _)| is_settled(mates, cell))
            {
                mates[cell] = FULL;
                states.entry(mates).and_modify(|most| *most = edges.max(*most)).or_insert(edges);
            }
        }
        most
    }

    fn assert_answers(&self, cells: &[u32], shape: Shape, length: u32) {
        assert!(
            cells.len() > length as usize
                && cells.windows(2).all(|pair| self.next[pair[0] as usize].contains(&pair[1]))
        );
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

#[test]
fn finds_the_longest_and_refutes_any_longer() {
    let (mut rng, limits, mut branched) = (ChaCha8Rng::seed_from_u64(1), Limits::none(), 0);
    for _ in 0..scaled(500) {
        let room = Room::random(&mut rng);
        let far = room.free[rng.random_range(1..room.free.len())];
        for shape in [Shape::Cycle, Shape::CycleThrough(far), Shape::Path(0, far)] {
            let most = room.most_moves(shape);
            for length in [most, most + 1].into_iter().filter(|&length| length > 2) {
                let (mut oracle, mut budget) = (Oracle::default(), Budget::new(&limits));
                oracle.allow(1 << 40);
                let describe = |cell: u32| (cell, (cell / room.columns + cell % room.columns) % 2 == 1);
                match oracle.ask(&room.next, room.free.iter().copied(), describe, shape, length, &mut budget).unwrap() {
                    Answer::Found(cells) => room.assert_answers(&cells, shape, length),
                    Answer::Refuted => assert!(length > most, "refuted {length} in {:?}", room.free),
                    Answer::Unknown => panic!("gave up"),
                }
                branched += u64::from(length > most && budget.nodes() > 1);
            }
        }
    }
    assert!(branched > scaled(15), "only {branched} refutations needed a branch");
}
