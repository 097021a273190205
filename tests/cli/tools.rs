//! `show`, `check`, `gen`, `completions` and `--help`.

use std::fs;

use crate::{SAMPLE, SNAKEPATH, assert_prints, run};

#[test]
fn show_draws_in_colour_only_where_it_is_wanted() {
    let expected = "> H . @     . 0 1 2\nH head  @ apple  numbers: moves\n2 moves, optimal\nroute: RR\n";
    assert_prints(&["show"], "21.@", 0, expected);
    assert!(assert_prints(&["show", "--play"], "21.@", 0, expected).errors.contains("needs a terminal"));
    let forced = std::process::Command::new(SNAKEPATH)
        .args(["show", SAMPLE])
        .env("CLICOLOR_FORCE", "1")
        .env_remove("NO_COLOR")
        .output();
    assert!(forced.unwrap().stdout.contains(&0x1b));
    assert!(assert_prints(&["show"], &format!("1{}@", ".".repeat(200)), 2, "").errors.contains("too large to draw"));
}

#[test]
fn a_picture_never_replaces_its_board() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "1@").unwrap();
    assert_prints(&["show", file.path().to_str().unwrap(), "--svg", file.path().to_str().unwrap()], "", 2, "");
    assert_eq!(fs::read_to_string(&file).unwrap(), "1@");
}

#[test]
fn the_readme_picture_is_current() {
    assert_prints(
        &["show", "examples/boards/turn.txt", "--svg", "-"],
        "",
        0,
        &fs::read_to_string("docs/turn.svg").unwrap().replace('\r', ""),
    );
}

#[test]
fn check_compares_a_route_with_the_best() {
    let board = "....\n21.@";
    for route in ["RR", "rr", "right, Right", "2 RR"] {
        assert_prints(&["check", "-", route], board, 0, "optimal: 2 moves\n");
    }
    assert_prints(&["check", "-", "URRD"], board, 1, "legal, but 2 moves longer than the best: 2 RR\n");
    let picture = ". H . .\n. ^ . @\nH head  @ apple\n";
    assert_prints(
        &["check", "-", "UU"],
        board,
        1,
        &format!("illegal: move 2 (up) leaves the board. Just before it:\n{picture}"),
    );
    assert_prints(
        &["check", "-", "U"],
        board,
        1,
        &format!("incomplete: after 1 move the snake has reached no apple\n{picture}"),
    );
    assert!(run(&["check", "--safe", "-", "RD"], "...\n41.\n32@").out.starts_with("unsafe"));
    assert!(assert_prints(&["check", "-", "RXR"], board, 2, "").errors.contains("move 2"));
}

#[test]
fn check_reads_a_route_from_a_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "\u{feff}up\r\nright\r\nright\r\ndown\r\n").unwrap();
    assert_prints(&["check", SAMPLE, file.path().to_str().unwrap()], "", 0, "optimal: 4 moves\n");
}

#[test]
fn gen_writes_tests_and_overwrites_nothing_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let generate = ["gen", "--count", "3", "--format", "holedox", "--out", folder.path().to_str().unwrap()];
    assert_prints(&generate, "", 0, "");
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_prints(&["--engine", "bfs"], &read("03.in"), 0, &read("03.ans"));

    fs::remove_file(folder.path().join("01.in")).unwrap();
    fs::write(folder.path().join("02.in"), "mine").unwrap();
    assert!(assert_prints(&generate, "", 2, "").errors.contains("--force"));
    assert!(read("02.in") == "mine" && !folder.path().join("01.in").exists());
    assert_prints(&[&generate[..], &["--force", "--answers", "out"]].concat(), "", 0, "");
    assert_eq!(read("02.out"), read("02.ans"));
    assert_eq!(run(&generate[..5], "").out.matches("0 0 0").count(), 1);
}

#[test]
fn help_has_examples_and_completions_know_the_flags() {
    assert!(run(&["--help"], "").out.contains("Examples:"));
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(run(&["completions", shell], "").out.contains("time-limit"));
    }
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_hides_no_fault() {
    let status = |arguments: &[&str]| {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = std::process::Command::new(crate::SNAKEPATH);
        command.args(arguments).stdout(writer).stderr(std::process::Stdio::null()).status().unwrap().code()
    };
    assert_eq!(status(&["check", crate::SAMPLE, "URRD"]), Some(0));
    assert_eq!(status(&["check", crate::SAMPLE, "DDDD"]), Some(1));
    assert_eq!(status(&["stress", "--", "echo", "0"]), Some(1));
    assert_eq!(status(&["Cargo.toml"]), Some(2));
}

#[test]
fn gen_takes_the_rules_that_stress_does() {
    let boards = run(&["gen", "--format", "json", "--count", "20", "--rules", "fade,all", "--size", "5x6"], "").out;
    for line in boards.lines() {
        let puzzle = snakepath::format::parse(line).unwrap();
        assert!(
            puzzle.fade() > 0 && puzzle.damage().next().is_some() && puzzle.goal() == snakepath::Goal::All,
            "{line}"
        );
    }
    assert_eq!(boards.lines().count(), 20);
    assert!(run(&["gen", "--rules", "fade"], "").errors.contains("the grid format cannot have `fade`"));
}
