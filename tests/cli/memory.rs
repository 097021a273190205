//! Running out of memory, by the command's own limit or the system's.

use crate::assert_prints;

#[test]
fn a_memory_stop_keeps_its_bound_and_says_why() {
    let ran = assert_prints(&["--safe", "--memory-limit", "1"], "4 4\n4321\n....\n....\n.@..\n", 3, "unknown >=5\n");
    assert!(ran.errors.contains("out of memory"), "{ran:?}");
}

/// Other systems do not enforce `ulimit -v`.
#[cfg(target_os = "linux")]
mod under_ulimit {
    use crate::SNAKEPATH;

    #[track_caller]
    fn assert_stops(kilobytes: u32, engine: &str, board: &str) {
        let script = format!("ulimit -v {kilobytes} && exec \"$0\" --engine {engine}");
        let mut shell = assert_cmd::Command::new("sh");
        let output = shell.args(["-c", &script, SNAKEPATH]).write_stdin(board).output().unwrap();
        let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(output.status.code() == Some(3) && errors.contains("out of memory"), "{engine}: {out}{errors}");
        assert!(out.starts_with("unknown >="), "{engine}: {out}");
    }

    /// A snake in one corner of an open board, and the apple in the other.
    fn open_board(side: usize, snake: &str) -> String {
        let dots = |count: usize| ".".repeat(count);
        let middle = (dots(side) + "\n").repeat(side - 2);
        format!("{side} {side}\n{snake}{}\n{middle}{}@\n", dots(side - snake.len()), dots(side - 1))
    }

    #[test]
    fn tables_for_a_large_board_do_not_fit() {
        assert_stops(200_000, "auto", &open_board(4096, "321"));
    }

    #[test]
    fn threads_past_the_cores_take_no_memory() {
        let cores = std::thread::available_parallelism().unwrap().get();
        let script = format!("ulimit -v {} && exec \"$0\" --threads 100000", 200_000 * cores);
        let mut shell = assert_cmd::Command::new("sh");
        let boards = "1 3\n1.@\n".repeat(50_000);
        shell.args(["-c", &script, SNAKEPATH]).write_stdin(boards).assert().success().stdout("2\n".repeat(50_000));
    }

    #[test]
    fn a_search_outgrows_the_system() {
        assert_stops(50_000, "bfs", &open_board(100, "987654321"));
    }
}
