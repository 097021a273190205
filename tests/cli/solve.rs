//! `solve`, and the bare command.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::{SAMPLE, SNAKEPATH, assert_prints, run};

/// Far too hard for `dfs`, with a lower bound that it has at once.
const HARD: &str = "9 30\n@>>>>>>>>>>>>>>>>>>>>>>>>>>>>v\n#############################v\n1<<<<<<<<<<<<<<<<<<<<<<<<<<<<<\n.#############################\n..............................\n..............................\n..............................\n..............................\n..............................\n";

fn json_lines(arguments: &[&str], input: &str) -> Vec<Value> {
    run(&[&["--json"], arguments].concat(), input).out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn spawn(arguments: &[&str]) -> Child {
    Command::new(SNAKEPATH)
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

#[test]
fn the_bare_command_is_the_judges_program() {
    assert_eq!(assert_prints(&[], "1 4\n21.@\n1 4\n123@\n", 0, "2\n-1\n").errors, "");
    assert_prints(&["examples/boards/holedox.txt", "examples/boards/kattis.txt", "-"], "1@", 0, "Case 1: 9\n1\n1\n");
}

#[test]
fn flags_override_rules() {
    assert_prints(&["solve", "--route", SAMPLE], "", 0, "4 URRD\n");
    assert_prints(&["--tail", "block"], "@21", 0, "-1\n");
    assert_prints(&["--wrap", "--route"], "@.>>1", 0, "1 R\n");
    assert_prints(
        &["--wrap=false"],
        r#"{"grid": [".#."], "snake": [[0, 0]], "apples": [[0, 2]], "wrap": true}"#,
        0,
        "-1\n",
    );
    assert_prints(&["--safe", "--engine", "bfs"], "...\n41.\n32@", 0, "4\n");
}

#[test]
fn json_results_have_the_documented_fields() {
    let expected = [
        json!({"id": "-", "status": "optimal", "moves": 1, "route": "R", "lower_bound": 1}),
        json!({"id": "-:2", "status": "unreachable", "moves": null, "route": null, "lower_bound": null}),
        json!({"id": "mine", "status": "invalid", "error": "-:5:15: missing field `snake`"}),
    ];
    assert_eq!(json_lines(&[], "1 2\n1@\n1 3\n1#@\n{\"id\": \"mine\" }"), expected);
    let result = &json_lines(&["--safe", "--stats", "examples/boards/request.json"], "")[0];
    assert_eq!(
        (&result["id"], &result["move"], &result["nodes"]),
        (&json!("examples/boards/request.json"), &json!("left"), &json!(0))
    );
    assert!(
        result["seconds"].is_f64() && result["escape"]["cycle"].is_string() && result["escape"]["stem"].is_string()
    );
}

#[test]
fn limits_leave_a_board_undecided_and_bad_input_outranks_that() {
    for limit in [["--node-limit", "10"], ["--time-limit", "10ms"]] {
        let ran = run(&[&["--engine", "dfs"], &limit[..]].concat(), HARD);
        assert!(ran.status == 3 && ran.out.starts_with("unknown >="), "{ran:?}");
    }
    assert!(
        run(&["--engine", "bfs", "--memory-limit", "8MiB", "--threads", "2"], &HARD.repeat(2))
            .out
            .starts_with("unknown >=")
    );
    let ran = run(&["--engine", "bfs", "--node-limit", "10", "-", "no-such-file"], HARD);
    assert!(
        ran.status == 2 && ran.out.ends_with("\ninvalid\n") && ran.errors.starts_with("error: no-such-file: "),
        "{ran:?}"
    );
}

#[test]
fn a_bad_board_is_reported_in_plain_text_and_the_rest_are_solved() {
    let ran = assert_prints(&[], "1 4\n1.2@\n1 2\n1@\n", 2, "invalid\n1\n");
    assert_eq!(ran.errors, "error: -:2:3: segment 2 is not next to the head\n 2 | 1.2@\n   |   ^\n");
    assert!(assert_prints(&["--engine", "dfs", "--safe", SAMPLE], "", 2, "invalid\n").errors.contains("dfs"));
    assert_prints(&["--time-limit", "soon"], "", 2, "");
}

#[test]
fn boards_share_a_map() {
    let map = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&map, "type octile\nheight 2\nwidth 3\nmap\n.T.\n...\n").unwrap();
    let boards = "{\"snake\": [[0, 0]], \"apples\": [[0, 2]]}\n{\"snake\": [[1, 1]], \"apples\": [[0, 2]]}\n";
    assert_prints(&["--map", map.path().to_str().unwrap()], boards, 0, "4\n2\n");
}

#[test]
fn threads_change_nothing() {
    let boards = run(&["gen", "--count", "3000", "--format", "json"], "").out;
    let alone = run(&["--json", "--threads", "1"], &boards).out;
    assert_eq!(alone.lines().count(), 3000);
    assert_prints(&["--json", "--threads", "5"], &boards, 0, &alone);
}

#[test]
fn a_board_that_needs_more_than_its_threads_share_still_gets_it() {
    let boards = run(&["gen", "--count", "3", "--kind", "far", "--size", "500x500", "--length", "3"], "").out;
    let alone = run(&["--threads", "1"], &boards).out;
    assert_prints(&["--threads", "64", "--memory-limit", "32MiB"], &boards, 0, &alone);
}

#[test]
fn a_child_process_answers_each_board_at_once() {
    let mut child = spawn(&[]);
    let (mut input, mut lines) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (board, answer) in
        [("1 3\n1.@\n", "2"), (include_str!("../../examples/boards/request.json"), "3"), ("oops\n", "invalid")]
    {
        input.write_all(board.as_bytes()).unwrap();
        assert_eq!(lines.next().unwrap().unwrap(), answer);
        #[cfg(target_os = "linux")]
        assert_eq!(std::fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().count(), 1, "a thread was started");
    }
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut child = spawn(&[]);
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(b"1 2\n1@\n").unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[cfg(unix)]
#[test]
fn ctrl_c_gives_the_bounds_so_far_or_ends_an_idle_wait() {
    for next in [HARD, ""] {
        let mut child = spawn(&["--engine", "dfs", "--threads", "1"]);
        let (mut input, mut lines) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
        input.write_all(format!("1 2\n1@\n{next}").as_bytes()).unwrap();
        assert_eq!(lines.next().unwrap().unwrap(), "1");
        std::thread::sleep(std::time::Duration::from_millis(500));
        rustix::process::kill_process(rustix::process::Pid::from_child(&child), rustix::process::Signal::INT).unwrap();
        assert_eq!(lines.next().map(|line| line.unwrap().starts_with("unknown >=")), (next == HARD).then_some(true));
        assert_eq!(child.wait().unwrap().code(), Some(130));
    }
}
