//! Writing then reading changes nothing, and no damaged file makes a reader panic.

use crate::Text;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use snakepath::Puzzle;
use snakepath::format::{Format, ReadOptions, Reader};
use snakepath::generate::{Generator, Problem, Rule};

fn boards() -> impl Strategy<Value = (Format, Puzzle)> {
    (select(Format::ALL), any::<u64>(), 1..60_usize).prop_map(|(format, seed, length)| {
        let length = (length > 30 && format == Format::Grid).then(|| length - 30);
        let wrap = seed.is_multiple_of(3) && matches!(format, Format::Json | Format::Battlesnake);
        let problem = Problem::from(format).always(wrap.then_some(Rule::Wrap).as_slice()).unwrap();
        (format, Generator::new(seed).problem(problem).length(length).generate().unwrap())
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn each_format_that_holds_a_puzzle_gives_it_back((own, puzzle) in boards()) {
        prop_assert!(own.write(&puzzle).is_ok());
        for (format, text) in Format::ALL.iter().filter_map(|&format| Some((format, format.write(&puzzle).ok()?))) {
            let board = ReadOptions::new().parse(text).unwrap();
            prop_assert_eq!((board.format(), board.puzzle()), (format, &puzzle));
        }
    }

    #[test]
    fn json_holds_every_rule((_, puzzle) in boards(), amounts in prop::collection::vec(any::<i32>(), 0..6), release in 0..=1_000_000_u32, health in any::<Option<std::num::NonZeroU32>>()) {
        let stacked = puzzle.snake().chain(puzzle.snake().next_back());
        let builder = puzzle.to_builder().snake(stacked).opens([((0, 0), release)]).damage(amounts.into_iter().map(|amount| ((0, 1), amount)));
        let puzzle = builder.health(health.map(u32::from)).safe(release.is_multiple_of(2)).build().unwrap();
        prop_assert_eq!(puzzle.to_json().puzzle(), Ok(puzzle));
    }

    #[test]
    fn no_mutation_panics((format, puzzle) in boards(), edits in prop::collection::vec(any::<(Index, Index, u8)>(), 1..5)) {
        let mut text = format.write(&puzzle).unwrap().repeat(2).into_bytes();
        for (at, other, byte) in edits {
            let (at, other) = (at.index(text.len()), other.index(text.len()));
            match byte % 5 {
                0 => text[at] = byte,
                1 => text.swap(at, other),
                2 => text.insert(at, text[other]),
                3 => text.truncate(at + 2),
                _ => text[at] = b"\n 09{[\"`"[other % 8],
            }
        }
        let results: Vec<_> = Reader::new(&text[..], ReadOptions::new()).take(text.len() + 2).collect();
        prop_assert!((1..=text.len()).contains(&results.len()));
        for error in results.into_iter().filter_map(Result::err) {
            let shown = format!("{error:#}");
            prop_assert!(!shown.contains(|c: char| c.is_control() && c != '\n'));
        }
    }
}
