//! `stress`, and `gen --beats`, against programs that are wrong in known ways.

use std::fs;

use snakepath::explain::Shortcut;

use crate::{SNAKEPATH, assert_prints, run};

const SHORTCUTS: [&str; 2] = ["python3", "examples/shortcuts.py"];

#[test]
fn each_shortcut_is_caught_and_shrunk() {
    for shortcut in Shortcut::ALL {
        let folder = tempfile::tempdir().unwrap();
        let saved = folder.path().join("board.txt");
        let ran = run(
            &[
                &["stress", "--timeout", "60s", "--save", saved.to_str().unwrap(), "--"],
                &SHORTCUTS[..],
                &[shortcut.name()],
            ]
            .concat(),
            "",
        );
        assert!(ran.status == 1 && ran.out.starts_with("wrong answer") && ran.out.contains("expected: "), "{ran:?}");
        let puzzle = snakepath::format::parse(fs::read(saved).unwrap()).unwrap();
        assert!(puzzle.map().rows() * puzzle.map().columns() <= 20 && puzzle.snake().len() >= 3, "{puzzle:?}");
    }
}

#[test]
fn boards_that_beat_a_shortcut_do() {
    for (shortcut, seed) in
        Shortcut::ALL.iter().flat_map(|shortcut| ["1", "2", "3"].map(|seed| (shortcut.name(), seed)))
    {
        let board = run(&["gen", "--beats", shortcut, "--size", "5x5", "--seed", seed], "").out;
        let claim = assert_cmd::Command::new(SHORTCUTS[0])
            .args([SHORTCUTS[1], shortcut])
            .write_stdin(board.clone())
            .assert()
            .success();
        assert_ne!(claim.get_output().stdout, run(&[], &board).out.as_bytes(), "{shortcut} on {board}");
    }
}

#[test]
fn a_right_program_passes_in_every_format() {
    for format in ["grid", "holedox", "kattis", "json", "battlesnake"] {
        let arguments = ["stress", "--count", "70", "--timeout", "60s", "--format", format, "--", SNAKEPATH];
        let ran = run(&arguments, "");
        assert!(ran.status == 0 && ran.out.starts_with("no fault found on 70 boards\n"), "{ran:?}");
        assert_eq!(ran.out.contains("rules tried: wrap,"), ["json", "battlesnake"].contains(&format), "{ran:?}");
    }
}

#[test]
fn crashes_floods_and_missing_programs_are_reported() {
    let crash = run(&["stress", "--", "sh", "-c", "printf '\\033[2Jboom' >&2; exit 7"], "");
    assert!(
        crash.status == 1 && crash.out.starts_with("crash (exit status: 7)") && crash.out.contains("\\u{1b}[2Jboom"),
        "{crash:?}"
    );
    let flood = run(&["stress", "--timeout", "60s", "--", "yes"], "");
    assert!(flood.out.starts_with("more than 64 KiB of output") && flood.out.len() < 2000);
    assert!(assert_prints(&["stress", "--", "echo 1; true"], "", 2, "").errors.contains("cannot run it"));
}

#[test]
fn a_time_out_ends_the_programs_children() {
    let folder = tempfile::tempdir().unwrap();
    let mark = folder.path().join("survived");
    let ran = run(
        &["stress", "--timeout", "100ms", "--", "sh", "-c", "(sleep 2; touch \"$0\") & wait", mark.to_str().unwrap()],
        "",
    );
    assert!(ran.status == 1 && ran.out.starts_with("time-out after 100ms"), "{ran:?}");
    std::thread::sleep(std::time::Duration::from_millis(2500));
    assert!(!mark.exists());
}

#[test]
fn a_program_that_ignores_a_rule_is_caught() {
    for (wrong, field) in [(&["--tail", "follow"][..], r#""tail":"block""#), (&["--goal", "nearest"], r#""goal""#)] {
        let ran = run(&[&["stress", "--format", "json", "--timeout", "60s", "--", SNAKEPATH], wrong].concat(), "");
        assert!(ran.status == 1 && ran.out.contains(field), "{ran:?}");
    }
}

#[test]
fn a_users_own_boards_come_first() {
    let ran = run(&["stress", "--boards", crate::SAMPLE, "--count", "0", "--", "echo", "4"], "");
    assert_eq!((ran.status, ran.out.as_str()), (0, "no fault found on 1 board\n"));
    let ran = assert_prints(&["stress", "--boards", "examples/boards/rules.json", "--", "echo", "4"], "", 2, "");
    assert!(ran.errors.contains("board 1 is not one that a grid judge could set"), "{ran:?}");
}

#[test]
fn a_time_out_hides_no_wrong_answer_on_a_small_board() {
    let boards = tempfile::NamedTempFile::new().unwrap();
    fs::write(&boards, "1 7\n321...@\n1 8\n321....@\n").unwrap();
    let script = "read size; [ \"$size\" = '1 8' ] && sleep 60; echo 4";
    let ran = run(
        &["stress", "--boards", boards.path().to_str().unwrap(), "--timeout", "300ms", "--", "sh", "-c", script],
        "",
    );
    assert!(ran.status == 1 && ran.out.starts_with("wrong answer"), "{ran:?}");
}
