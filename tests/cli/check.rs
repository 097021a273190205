//! `check` on what a solution prints, and `check` and `validate` as a judge calls them.

use std::fs;

use crate::{SAMPLE, assert_prints, run};

const CASES: &str = "2 2 2\n1 2\n2 2\n0\n\n1 3 2\n1 3\n1 2\n0\n\n0 0 0\n";

#[test]
fn a_claim_is_held_against_its_route_and_the_best() {
    assert_prints(&["check", SAMPLE, "999 URRD"], "", 1, "miscounted: it says 999, but its route has 4 moves\n");
    assert_prints(&["check", SAMPLE, "4"], "", 1, "miscounted: it says 4, but gives no route\n");
    assert_prints(&["check", SAMPLE, "-1"], "", 1, "wrong: the solver has 4 moves, optimal: URRD\n");
    assert_prints(&["check", SAMPLE, "feasible 2..4 URRD"], "", 0, "optimal: 4 moves\n");
    assert_prints(&["check", "-", "-1"], "123@", 0, "right: there is no route\n");
    assert_prints(&["check", "-", "0"], "012A", 0, "right: there is no route\n");
    // Kattis asks for any route.
    assert_eq!(["1 DRRU", "4 DRRU", "1 DR"].map(|reply| run(&["check", "-", reply], "0.A\n...").status), [0, 1, 1]);
    let frontier = fs::read_to_string("benches/corpus/frontier.jsonl").unwrap();
    assert_eq!(run(&["check", "--node-limit", "0", "-", "-1"], frontier.lines().next().unwrap()).status, 3);
}

#[test]
fn it_takes_whatever_route_prints() {
    let at_the_exit = "2 2 2\n1 1\n1 2\n0\n0 0 0\n";
    for board in ["21.@", "123@", "10.A", "012A", CASES, at_the_exit] {
        let printed = run(&["--route"], board).out;
        assert_eq!(run(&["check", "-", printed.trim()], board).status, 0, "{board}: {printed}");
    }
    assert!(run(&["check", "-", "Case 1: 1 L Case 3: -1"], CASES).errors.contains("should start with `Case 2:`"));
    assert!(run(&["check", "-", "R"], "1 2\n1@\n1 2\n1@").errors.contains("more than one board"));
}

#[test]
fn as_a_checker_it_exits_as_each_judge_expects() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str, text: &str| {
        fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name).to_str().unwrap().to_string()
    };
    let cases = [
        ("4 URRD", "4 URRD\n", 0, 42),
        ("4", " 4\r\n", 0, 42),
        ("4", "4 URRD", 2, 43),
        ("4 URRD", "4", 1, 43),
        ("4 URRD", "999 URRD", 1, 43),
        ("4", "6", 1, 43),
        ("4", "-1", 1, 43),
        ("4 URRD", "4 RRRR", 1, 43),
        ("4 URRD", "URRD", 2, 43),
        ("4", "4 4", 2, 43),
        ("4", "", 2, 43),
        ("5", "4", 3, 1),
    ];
    for (answer, output, testlib, kattis) in cases {
        let answer = file("answer", answer);
        let ran = run(&["check", "--as", "testlib", SAMPLE, &file("output", output), &answer], "");
        assert_eq!((ran.status, ran.out.as_str()), (testlib, ""), "{output}: {ran:?}");
        let files = [SAMPLE, &file("output", output), &answer, &file("report", "")];
        for (before, after) in [(&[][..], &["-appes"][..]), (&["--testset", "tests", "--group", "1"], &[])] {
            assert_eq!(run(&[&["check", "--as", "testlib"], before, &files, after].concat(), "").status, testlib);
        }
        let feedback = folder.path().to_str().unwrap();
        assert_eq!(run(&["check", "--as", "kattis", SAMPLE, &answer, feedback], output).status, kattis, "{output}");
        assert!(ran.errors.ends_with(&fs::read_to_string(folder.path().join("judgemessage.txt")).unwrap()));
    }
    assert_eq!(run(&["check", "--as", "testlib", "missing", SAMPLE, SAMPLE], "").status, 3);
}

#[test]
fn validate_names_the_place_and_exits_as_each_judge_expects() {
    assert_prints(&["validate"], "1 4\n321@\n", 0, "-: valid grid\n");
    assert_prints(&["validate"], CASES, 0, "-: valid holedox\n");
    assert!(assert_prints(&["validate"], "1 4\r\n321@\r\n", 1, "").errors.contains("-:1:4: this is a carriage return"));
    for (input, testlib, kattis) in [("1 4\n321@\n", 0, 42), ("1 4\n321@", 3, 43)] {
        assert_prints(&["validate", "--as", "testlib", "--testset", "tests", "--group", "1"], input, testlib, "");
        assert_prints(&["validate", "--as", "kattis", "--format", "grid"], input, kattis, "");
    }
}
