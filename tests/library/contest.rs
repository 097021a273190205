//! What a suite holds, and what `validate` refuses.

use std::collections::HashSet;

use snakepath::contest::{MOST_TESTS, Test, detect_format, package, suite, validate};
use snakepath::format::Format;
use snakepath::generate::{Generator, Kind};
use snakepath::{Limits, Solver, solve};

const JUDGES: [Format; 3] = [Format::Grid, Format::Holedox, Format::Kattis];

#[test]
#[ignore = "slow, so it runs only with SNAKEPATH_TEST_SCALE"]
fn a_suite_is_valid_and_distinct_and_reaches_the_limits() {
    for (format, lengths, long) in
        [(Format::Grid, 3..=9, 256), (Format::Holedox, 2..=8, 441), (Format::Kattis, 1..=16, 18)]
    {
        let tests = suite(&format.into(), 2);
        let inputs: HashSet<_> = tests.iter().map(Test::input).collect();
        assert!(inputs.len() == tests.len() && (50..=MOST_TESTS).contains(&tests.len()));
        assert!(inputs.iter().all(|input| detect_format(input.as_bytes()) == Ok(format)));
        assert!(inputs.iter().all(|input| validate(input.as_bytes(), &format.into()).is_ok()));
        let boards = || tests.iter().flat_map(Test::cases);
        assert_eq!(boards().map(|board| board.snake().len()).collect::<HashSet<_>>(), lengths.collect());
        assert!(boards().any(|board| solve(board).moves() >= Some(long)), "{format}");
        assert_eq!(boards().any(|board| solve(board).moves() == Some(0)), format == Format::Holedox);
    }
}

#[test]
fn a_suite_has_the_tests_that_must_be_searched_for() {
    let tests = suite(&Format::Holedox.into(), 3);
    for name in ["trapped-late", "wide-corridor", "tall-corridor", "key-of-7-segments", "over-256-cases"] {
        assert!(tests.iter().any(|test| test.name() == name), "{name}");
    }
}

#[test]
fn boards_for_many_bodies_have_a_snake_that_can_move_for_ever() {
    for kind in [Kind::Far, Kind::Sealed, Kind::Narrow] {
        let mut boards = Generator::new(1).kind(kind);
        for _ in 0..200 {
            let board = boards.generate().unwrap();
            assert!(Solver::new().escape(&board, &Limits::none()).unwrap().is_some(), "{board:?}");
            assert_eq!(solve(&board).route().is_some(), kind != Kind::Sealed, "{board:?}");
        }
    }
}

/// Inputs that `solve` takes or nearly takes, each with the line and the words of its violation.
const INVALID: &[(Format, &str, usize, &str)] = &[
    (Format::Grid, "321@\n", 1, "the rows and the columns"),
    (Format::Grid, "\u{feff}1 4\n321@\n", 1, "byte-order mark"),
    (Format::Grid, "1 4\n321@\r\n", 2, "carriage return"),
    (Format::Grid, "1 4\n321@", 2, "no line end"),
    (Format::Grid, "1 4 \n321@\n", 1, "ends with a space"),
    (Format::Grid, "1  4\n321@\n", 1, "no space but one"),
    (Format::Grid, "01 4\n321@\n", 1, "plain digits"),
    (Format::Grid, "1 16\n321............@\n", 1, "from 1 to 15"),
    (Format::Grid, "1 4\n321@\n\n", 3, "should end"),
    (Format::Grid, "1 4\n321@\n1 4\n321@\n", 3, "should end"),
    (Format::Grid, "2 4\n321@\n", 3, "ends before row 2"),
    (Format::Grid, "1 4\n321.@\n", 2, "5 cells"),
    (Format::Grid, "1 4\n>>1@\n", 2, "not a cell"),
    (Format::Grid, "1 5\n321@@\n", 2, "second apple"),
    (Format::Grid, "1 4\n321.\n", 2, "no apple"),
    (Format::Grid, "1 4\n.21@\n", 2, "2 segments"),
    (Format::Grid, "1 5\n3.21@\n", 2, "not next to"),
    (Format::Grid, "", 1, "ends before"),
    (Format::Kattis, "1 3\n0#A\n", 2, "not a cell"),
    (Format::Kattis, "1 11\n0.........A\n", 1, "from 1 to 10"),
    (Format::Kattis, "1 4\n02.A\n", 2, "segment"),
    (Format::Holedox, "2 2 2\n1 2\n2 2\n0\n", 5, "0 0 0"),
    (Format::Holedox, "2 2 1\n1 2\n0\n0 0 0\n", 1, "from 2 to 8"),
    (Format::Holedox, "2 2 2\n1 2 2 2\n0\n0 0 0\n", 2, "a row and a column"),
    (Format::Holedox, "2 2 2\n1 2\n2 2\n1\n3 1\n0 0 0\n", 5, "from 1 to 2"),
    (Format::Holedox, "2 2 2\n1 2\n2 2\n1\n1 1\n0 0 0\n", 1, "under a stone"),
    (Format::Holedox, "2 2 2\n1 2\n2 2\n1\n2 2\n0 0 0\n", 3, "on a wall"),
    (Format::Holedox, "2 2 2\n1 2\n1 2\n0\n0 0 0\n", 3, "share a cell"),
    (Format::Holedox, "2 2 2\n1 2\n2 2\n0\n0 0 0\n\n", 6, "should end"),
    (Format::Holedox, "0 0 0\n", 1, "from 1 to 20"),
];

#[test]
fn validate_is_strict() {
    for &(format, input, line, words) in INVALID {
        let violation = validate(input.as_bytes(), &format.into()).unwrap_err();
        assert!(violation.line == line && violation.message.contains(words), "{input:?}: {violation}");
    }
}

#[cfg(unix)]
#[test]
fn so_is_the_validator_in_a_package() {
    for format in JUDGES {
        let files = package(&format.into(), &[], false).unwrap();
        let (_, validator) = files.iter().find(|(path, _)| path.starts_with("input_validators/")).unwrap();
        for (_, input, ..) in INVALID.iter().filter(|case| case.0 == format) {
            assert_cmd::Command::new("python3").args(["-c", validator]).write_stdin(*input).assert().code(43);
        }
    }
}
