//! Generated boards are what was asked for.

use snakepath::format::Format;
use snakepath::generate::{GenerateError, Generator, Kind, Problem, shrink};
use snakepath::{Puzzle, solve};

#[test]
fn boards_keep_to_their_judge() {
    for &format in Format::ALL {
        for kind in Kind::ALL.iter().copied().map(Some).chain([None]) {
            let mut generator = Generator::new(1).problem(format).kind(kind);
            for _ in 0..50 {
                match generator.generate() {
                    Ok(puzzle) => assert!(Problem::from(format).admits(&puzzle), "{puzzle:?}"),
                    Err(error) => assert!(
                        format == Format::Kattis && error.to_string().contains("walls"),
                        "{format} {kind:?}: {error}"
                    ),
                }
            }
        }
    }
}

#[test]
fn every_kind_comes_at_any_size_and_length() {
    for &kind in Kind::ALL {
        for (rows, columns, length) in [(7, 9, 1), (40, 60, 300), (300, 300, 20_000)] {
            let puzzle = Generator::new(2).kind(kind).size(rows, columns).length(length).generate().unwrap();
            assert_eq!((puzzle.map().rows(), puzzle.map().columns(), puzzle.snake().len()), (rows, columns, length));
        }
    }
    assert_eq!(Generator::new(3).kind(Kind::Open).size(31, 31).length(960).generate().unwrap().snake().len(), 960);
    assert_eq!(Generator::new(3).size(3, 3).length(9).generate(), Err(GenerateError::NoRoom));
    assert_eq!(
        Generator::new(3).problem(Format::Holedox).length(9).generate(),
        Err(GenerateError::PastJudge(Format::Holedox))
    );
}

#[test]
fn sealed_apples_are_unreachable_and_pockets_go_both_ways() {
    let reachable = |kind| {
        (0..100).filter(|&seed| solve(&Generator::new(seed).kind(kind).generate().unwrap()).route().is_some()).count()
    };
    assert_eq!(reachable(Kind::Sealed), 0);
    assert!((10..=95).contains(&reachable(Kind::Pocket)));
}

/// A change to the generator may change this board. A change of platform must not.
#[test]
fn a_seed_gives_the_same_board_everywhere() {
    let puzzle = Generator::new(1).kind(Kind::Turn).size(5, 7).generate().unwrap();
    assert_eq!(Format::Grid.write(&puzzle).unwrap(), "5 7\n....432\n.###5#1\n.#.@6#.\n.#.####\n.......\n");
}

#[test]
fn shrinking_keeps_the_fault() {
    let is_stuck = |puzzle: &Puzzle| solve(puzzle).route().is_none() && puzzle.snake().len() >= 3;
    let small = shrink(Generator::new(1).kind(Kind::Sealed).generate().unwrap(), is_stuck);
    assert!(is_stuck(&small) && small.map().rows() * small.map().columns() <= 9, "{small:?}");
}
