//! Suites and packages, and what `stress` says of right and wrong solutions.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::{SNAKEPATH, assert_prints, run};

/// A suite takes seconds to make, so the other two judges are tried only if `SNAKEPATH_TEST_SCALE` is set, as in CI.
fn judges() -> impl Iterator<Item = &'static str> {
    ["grid", "holedox", "kattis"].into_iter().take(if std::env::var_os("SNAKEPATH_TEST_SCALE").is_some() {
        3
    } else {
        1
    })
}

static SOLUTION: LazyLock<String> = LazyLock::new(|| compile(Path::new("examples/solution.rs"), "solution"));
static WRONG: LazyLock<String> = LazyLock::new(|| compile(Path::new("examples/wrong/main.rs"), "wrong"));

/// As a judge would, with no cargo and no dependency.
fn compile(source: &Path, name: &str) -> String {
    let program = format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"));
    assert!(
        Command::new("rustc").args(["-O", "--edition", "2021", "-o", &program]).arg(source).status().unwrap().success()
    );
    program
}

fn output(words: &[&str], input: &[u8]) -> std::process::Output {
    assert_cmd::Command::new(words[0]).args(&words[1..]).write_stdin(input).output().unwrap()
}

fn inputs(folder: &Path) -> Vec<PathBuf> {
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut inputs: Vec<_> = files.filter(|path| path.extension().unwrap() == "in").collect();
    inputs.sort();
    inputs
}

#[test]
fn the_solution_to_submit_passes_stress_on_every_judge() {
    for judge in judges() {
        let ran =
            assert_prints(&["stress", "--format", judge, "--", &SOLUTION], "", 0, "no fault found on 600 boards\n");
        assert!(ran.errors.contains("of CPU time"));
    }
}

#[test]
fn a_suite_kills_the_wrong_solutions() {
    let listed = String::from_utf8(output(&[&WRONG], b"").stdout).unwrap();
    for judge in judges() {
        let folder = tempfile::tempdir().unwrap();
        assert_eq!(run(&["gen", "--suite", "--format", judge, "--out", folder.path().to_str().unwrap()], "").status, 0);
        let tests = inputs(folder.path());
        // These fail only on the slowest tests, which the benchmark runs.
        let is_quick = |mistake: &&str| !mistake.starts_with("hash") && !mistake.starts_with("queue");
        for mistake in listed.lines().filter_map(|line| line.strip_prefix(judge)).map(str::trim).filter(is_quick) {
            let kills = |test: &PathBuf| {
                output(&[&WRONG, judge, mistake], &fs::read(test).unwrap()).stdout
                    != fs::read(test.with_extension("ans")).unwrap()
            };
            assert!(tests.iter().any(kills), "{judge} {mistake}");
        }
    }
}

#[test]
#[ignore = "slow, so it runs only with SNAKEPATH_TEST_SCALE"]
fn against_adds_a_test_for_a_program_that_the_suite_lets_through() {
    let (folder, script) = (tempfile::tempdir().unwrap(), tempfile::NamedTempFile::new().unwrap());
    // It is wrong only on boards of 9 by 7, of which a suite has none.
    let text = format!("board=$(cat); case $board in '9 7'*) echo 7;; *) echo \"$board\" | '{}';; esac", *SOLUTION);
    fs::write(&script, text).unwrap();
    let (picky, out) = (format!("sh '{}'", script.path().display()), folder.path().to_str().unwrap());
    let ran = run(&["gen", "--format", "kattis", "--against", &picky, "--against", "echo 1", "--out", out], "");
    assert!(ran.status == 0 && ran.out.contains("is killed by 1 test:\n  59-against-1: wrong answer\n"), "{ran:?}");
    assert!(ran.out.contains("echo 1 is killed by") && ran.out.contains("  04-cannot-reverse: wrong answer\n"));
    assert!(fs::read_to_string(folder.path().join("59-against-1.in")).unwrap().starts_with("9 7\n"));
    assert!(run(&["gen", "--suite", "--format", "kattis", "--out", out], "").errors.contains("--force"));
    assert!(run(&["gen", "--package", "--format", "json"], "").errors.contains("has no judge"));
    assert!(run(&["gen", "--package", "--length", "10"], "").errors.contains("up to 9 segments"));
    assert!(run(&["gen", "--suite", "--rules", "health"], "").errors.contains("cannot have `health`"));
}

#[test]
fn a_package_works_without_snakepath() {
    for judge in judges() {
        let folder = tempfile::tempdir().unwrap();
        let at = |path: &str| folder.path().join(path).to_str().unwrap().to_string();
        assert_eq!(run(&["gen", "--package", &at(""), "--route", "--format", judge], "").status, 0);
        let solution = compile(Path::new(&at("submissions/accepted/solution.rs")), &format!("routes-{judge}"));
        let (samples, secret) = (inputs(Path::new(&at("data/sample"))), inputs(Path::new(&at("data/secret"))));
        assert_eq!(samples.len(), 2);
        for test in samples.iter().chain(secret.iter().step_by(12)) {
            let (input, answer) = (fs::read(test).unwrap(), test.with_extension("ans"));
            assert_eq!(output(&["python3", &at("input_validators/validator.py")], &input).status.code(), Some(42));
            let validator = [
                "python3",
                &at("output_validators/validator.py"),
                test.to_str().unwrap(),
                answer.to_str().unwrap(),
                &at(""),
            ];
            let right = String::from_utf8(output(&[&solution], &input).stdout).unwrap();
            for reply in [right.clone(), right.replacen('U', "D", 1), right.replacen('\n', "L\n", 1)] {
                let own = run(&["check", "--as", "kattis", validator[2], validator[3], &at("")], &reply).status;
                assert_eq!(output(&validator, reply.as_bytes()).status.code(), Some(own), "{test:?}: {reply}");
                assert!(reply != right || own == 42);
            }
        }
    }
}

/// Each is the flags of `gen`, and those that make `solve` and `check` take the same rules.
const VARIANTS: [(&str, &str); 4] = [
    ("--wrap --size 5x8 --length 5", "--wrap"),
    ("--rules safe,all,wrap --tail block --size 4x5 --length 4", "--safe --goal all --wrap --tail block"),
    ("--format holedox --wrap --tail follow --size 6x4 --length 4", "--wrap --tail follow"),
    ("--rules safe,apples --size 5x5 --length 6", "--safe"),
];

#[test]
fn a_variant_has_a_package_of_its_own() {
    let words = |start: &[&str], flags: &str| -> Vec<String> {
        start.iter().copied().chain(flags.split(' ')).map(String::from).collect()
    };
    let run = |words: Vec<String>, input: &str| run(&words.iter().map(String::as_str).collect::<Vec<_>>(), input);
    for (number, (flags, rules)) in VARIANTS.into_iter().enumerate().take(judges().count() * 4 / 3) {
        let folder = tempfile::tempdir().unwrap();
        let at = |path: &str| folder.path().join(path).to_str().unwrap().to_string();
        assert_eq!(run(words(&["gen", "--route", "--package", &at("")], flags), "").status, 0);
        let statement = fs::read_to_string(at("problem_statement/problem.en.tex")).unwrap();
        assert_eq!(statement.contains("Opposite edges are joined"), flags.contains("wrap"));
        let solution = compile(Path::new(&at("submissions/accepted/solution.rs")), &format!("variant-{number}"));
        let mut kills = 0;
        for test in inputs(Path::new(&at("data/secret"))) {
            let (input, answer) = (fs::read_to_string(&test).unwrap(), test.with_extension("ans"));
            let files = [test.to_str().unwrap(), answer.to_str().unwrap(), folder.path().to_str().unwrap()];
            assert_eq!(run(words(&["validate"], flags), &input).status, 0, "{flags}: {input}");
            let proof = at(&format!("certificates/{}.cert", test.file_stem().unwrap().display()));
            let verified = run(words(&["verify", "-", &proof], rules), &input);
            assert_eq!(verified.status, 0, "{flags}: {verified:?}");
            let reply = String::from_utf8(output(&[&solution], input.as_bytes()).stdout).unwrap();
            let check = words(&[&["check", "--as", "kattis"], &files[..]].concat(), rules);
            assert_eq!(run(check, &reply).status, 42, "{flags}: {input}{reply}");
            if files[0].contains("rule-") {
                let program = at("output_validators/validator.py");
                let validator = [&["python3", &program][..], &files].concat();
                assert_eq!(output(&validator[..2], input.as_bytes()).status.code(), Some(42), "{flags}: {input}");
                assert_eq!(output(&validator, reply.as_bytes()).status.code(), Some(42), "{flags}: {input}{reply}");
                let by_the_usual_rules = crate::run(&["--route"], &input).out;
                kills += usize::from(output(&validator, by_the_usual_rules.as_bytes()).status.code() == Some(43));
            }
        }
        assert!(kills >= 3, "{flags}: {kills}");
        assert_eq!(
            run([words(&["stress", "-n", "30", "--route"], flags), words(&["--"], &solution)].concat(), "").status,
            0
        );
        assert_eq!(run([words(&["stress"], flags), words(&["--"], SNAKEPATH)].concat(), "").status, 1);
    }
}

#[test]
fn shrinking_drops_cases() {
    let ran = run(&["stress", "--format", "holedox", "--", &WRONG, "holedox", "stones-not-cleared"], "");
    assert!(ran.status == 1 && ran.out.starts_with("wrong answer on these 2 cases"), "{ran:?}");
}

#[test]
#[ignore = "slow, so it runs only with SNAKEPATH_TEST_SCALE"]
fn a_fault_after_many_cases_is_shown_from_the_first_wrong_answer() {
    let ran = run(&["stress", "--format", "holedox", "--", &WRONG, "holedox", "case-stamp-in-a-byte"], "");
    assert!(ran.out.contains("too many to show") && ran.out.contains("\ngot:      Case 256: -1"), "{ran:?}");
}

#[test]
fn routes_are_checked_when_they_are_asked_for() {
    let stress = |program: &[&str]| run(&[&["stress", "-n", "20", "--route", "--"], program].concat(), "");
    assert_eq!(stress(&[SNAKEPATH, "--route"]).status, 0);
    assert!(stress(&[SNAKEPATH]).out.contains("but gives no route"));
    assert!(stress(&["sh", "-c", "\"$0\" --route | tr UD DU", SNAKEPATH]).out.contains("illegal: move"));
}

#[test]
fn hints_name_the_likely_cause() {
    let cases: [(&[&str], &str); 5] = [
        (&[&WRONG, "grid", "key-of-head"], "as the shortcut `one-visit` does"),
        (&[&WRONG, "grid", "other-tail"], "as the shortcut `other-tail` does"),
        (&["true"], "pass --format"),
        (&[SNAKEPATH, "--route"], "pass --route"),
        (&["examples/solution.rs"], "compile it first"),
    ];
    for (program, hint) in cases {
        let ran = run(&[&["stress", "--"], program].concat(), "");
        assert!(ran.out.contains(hint) || ran.errors.contains(hint), "{ran:?}");
    }
    assert!(!run(&["stress", "--", "echo", "-1"], "").out.contains("shortcut"));
}

#[test]
fn only_cpu_time_counts_until_the_clock_runs_out() {
    let slow = ["stress", "-n", "1", "--timeout", "2s", "--", "sh", "-c", "sleep 2.2; exec \"$0\"", &SOLUTION];
    assert_prints(&slow, "", 0, "no fault found on 1 board\n");
    let ran = run(&["stress", "--timeout", "300ms", "--", "sh", "-c", "while :; do :; done"], "");
    assert!(ran.out.starts_with("time-out after 300ms") && ran.out.contains(" s of CPU time in "), "{ran:?}");
}

#[test]
fn an_interrupted_run_has_no_verdict() {
    let ran = run(&["stress", "--", "sh", "-c", "kill -INT $PPID; sleep 60"], "");
    assert_eq!((ran.status, ran.out.as_str()), (130, "interrupted after 0 of 600 boards, so there is no verdict\n"));
}
