//! The command, Python and JavaScript offer every question and option of the library, by the same names.

use snakepath::front_end::{Form, Scope, Setting};

use crate::{assert_prints, run};

const PYTHON: &str = include_str!("../../python/snakepath/_native.pyi");
const JAVASCRIPT: [&str; 2] =
    [include_str!("../../web/package/src/solving.ts"), include_str!("../../web/package/src/types.ts")];

fn camel_case(name: &str) -> String {
    name.split_once('_')
        .map_or(name.into(), |(first, second)| [first, &second[..1].to_uppercase(), &second[1..]].concat())
}

#[test]
fn none_lacks_a_question_or_an_option() {
    for (question, scopes) in Scope::QUESTIONS {
        // The command certifies by a flag of `solve`, which names the file.
        let subcommand = question.replace('_', "-").replace("certify", "solve");
        let help = run(&[&subcommand, "--help"], "").out;
        assert!(help.contains(&format!("Usage: snakepath {subcommand}")), "the command lacks {question}");
        assert!(PYTHON.contains(&format!("\ndef {question}(")), "Python lacks {question}");
        assert!(
            JAVASCRIPT[0].contains(&format!("export function {}(", camel_case(question))),
            "JavaScript lacks {question}"
        );
        for Setting { name, form, .. } in Setting::within(scopes) {
            let unit = if let Form::Seconds = form { "Ms" } else { "" };
            assert!(help.contains(&format!(" --{}", name.replace('_', "-"))), "{question} lacks --{name}");
            assert!(PYTHON.contains(&format!("    {name}: ")), "Python lacks {name}");
            assert!(JAVASCRIPT[1].contains(&format!("  {}{unit}?: ", camel_case(name))), "JavaScript lacks {name}");
        }
    }
}

#[test]
fn flags_replace_health_apples_timed_cells_and_damage() {
    for (flags, answer) in [
        (&["--health", "2"][..], "-1\n"),
        (&["--health", "3"], "3\n"),
        (&["--health", "2", "--damage", "0,1,-5"], "3\n"),
        (&["--apples", "0,2", "--apples", "0,3"], "2\n"),
        (&["--opens", "0,3,5"], "5\n"),
    ] {
        assert_prints(flags, "1..@", 0, answer);
    }
    let ran = assert_prints(&["--apples", "5,5"], "1..@", 2, "invalid\n");
    assert!(ran.errors.contains("with the options that are given, the apple is off the board"), "{ran:?}");
    assert!(run(&["--opens", "0,3"], "1..@").errors.contains("[row, column, whole number]"));
}

#[test]
fn first_moves_escapes_and_distances_are_lines_of_json() {
    assert_prints(&["distances"], "1.#", 0, "{\"distances\":[[0,1,null]],\"id\":\"-\"}\n");
    assert_prints(&["escape"], "321.", 0, "{\"escape\":null,\"id\":\"-\"}\n");
    let line: serde_json::Value = run(&["first-moves"], "..\n1@").out.parse().unwrap();
    assert_eq!(["up", "right"].map(|first| line["first_moves"][first]["moves"].clone()), [3, 1]);
}
