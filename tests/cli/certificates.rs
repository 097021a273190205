//! `solve --certificate` and `verify`.

use std::fs;

use crate::{SAMPLE, assert_prints, run};

const BOARDS: &str = "2 5\n..123\n..#@#\n1 4\n@321\n";

fn in_folder(test: impl FnOnce(&str)) {
    let folder = tempfile::tempdir().unwrap();
    test(folder.path().join("proof").to_str().unwrap());
}

#[test]
fn each_board_gets_a_line_that_proves_its_answer() {
    in_folder(|proof| {
        assert_prints(&["--route", "--certificate", proof], BOARDS, 0, "8 LLDRURRD\n-1\n");
        let proven = "-: proven: a route has 8 moves, and none is shorter\n-:2: proven: there is no route\n";
        let text = fs::read_to_string(proof).unwrap();
        let for_windows = format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"));
        let wide = for_windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.into_bytes(), for_windows.into_bytes(), wide] {
            fs::write(proof, bytes).unwrap();
            assert_prints(&["verify", "-", proof], BOARDS, 0, proven);
        }
        let json = run(&["verify", "--json", "-", proof], BOARDS).out;
        assert!(json.starts_with(r#"{"id":"-","moves":8,"status":"optimal"}"#), "{json}");
    });
}

#[test]
fn requests_are_proven_with_their_opponents() {
    for model in ["still", "territory"] {
        in_folder(|proof| {
            let flags = ["examples/boards/request.json", "--opponents", model, "--json"];
            let [solved, verified] =
                [[&["--certificate", proof][..], &flags].concat(), [&["verify"][..], &flags, &[proof]].concat()]
                    .map(|words| run(&words, "").out.parse::<serde_json::Value>().unwrap());
            assert_eq!((&solved["status"], &solved["moves"]), (&verified["status"], &verified["moves"]));
            assert!(solved["uncertified"].is_null());
        });
    }
}

#[test]
fn a_board_with_no_proof_keeps_its_line_and_the_report_says_why() {
    in_folder(|proof| {
        let hard = fs::read_to_string("benches/corpus/cliff-safe.jsonl").unwrap().lines().next().unwrap().to_string();
        let ran = run(&["--json", "--node-limit", "1", "--certificate", proof], &hard);
        assert!(
            ran.status == 3 && ran.out.contains(r#""uncertified":""#) && ran.errors.contains("no certificate: "),
            "{ran:?}"
        );
        assert_prints(
            &["verify", "--json", "-", proof],
            "1@",
            1,
            "{\"error\":\"no certificate was written for this board\",\"id\":\"-\",\"status\":\"refused\"}\n",
        );
        assert_prints(&["--force", "--certificate", proof], "1 2\n1.\n1 2\n1@\n", 2, "invalid\n1\n");
        assert!(fs::read_to_string(proof).unwrap().starts_with("null\n{"));
    });
}

#[test]
fn bad_certificates_are_refused_with_the_cause() {
    in_folder(|proof| {
        run(&["--certificate", proof, SAMPLE], "");
        let text = fs::read_to_string(proof).unwrap();
        let refusal = |bytes: &[u8], flags: &[&str], status, cause| {
            fs::write(proof, bytes).unwrap();
            let ran = run(&[&["verify", SAMPLE, proof], flags].concat(), "");
            assert!(ran.status == status && (ran.out.contains(cause) || ran.errors.contains(cause)), "{ran:?}");
        };
        refusal(text.as_bytes(), &["--wrap"], 1, "for another board, or for other rules");
        refusal(&text.as_bytes()[..text.len() - 5], &[], 1, "damaged");
        refusal(&[0xff, 0, 0x80], &[], 1, "damaged");
        refusal(b"", &[], 1, "the file ends before");
        refusal(text.replace("URRD", "URRR").as_bytes(), &[], 1, "the route");
        refusal(text.repeat(2).as_bytes(), &[], 2, "more certificates than boards");
        fs::File::create(proof).unwrap().set_len(1 << 30).unwrap();
        assert!(run(&["verify", SAMPLE, proof], "").errors.contains("past the limit of 256 MiB"));
    });
}

#[test]
fn no_file_is_lost() {
    in_folder(|path| {
        fs::write(path, "1@").unwrap();
        assert!(assert_prints(&["--certificate", path], "1@", 2, "").errors.contains("--force"));
        assert!(assert_prints(&["--force", "--certificate", path, path], "", 2, "").errors.contains("file of boards"));
        assert_eq!(fs::read_to_string(path).unwrap(), "1@");
    });
}
