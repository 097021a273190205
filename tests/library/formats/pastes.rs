//! Samples as they are pasted from a judge's page, and text that only looks like a board.

use snakepath::format::{ReadOptions, Reader};

use super::answers;

const JSON: &str = r#"{"grid": ["..."], "snake": [[0, 0]], "apples": [[0, 2]]}"#;

#[test]
fn outputs_are_passed_over_in_any_language() {
    let titles = [
        ("Input", "Output"),
        ("inputCopy", "output\nCopy"),
        ("Sample Input 1", "Sample Output 1"),
        ("输入 #1复制", "输出 #1复制"),
        ("входные данные", "выходные данные"),
        ("入力例 1", "出力例 1"),
        ("Entrée :", "Sortie :"),
        ("", "Expected:"),
    ];
    for (input, output) in titles {
        let plain = format!("{input}\n1 4\n321@\n{output}\n1\n\n{input}\n1 4\n123@\n{output}\n-1\n");
        assert_eq!(answers(&plain), ["1", "-1"], "{plain}");
        assert_eq!(answers(format!("{plain}Note\nThe snake cannot turn.\n")), ["1", "-1"]);
        let fenced = format!("### {input}\n```\n1 4\n321@\n```\n### {output}\n```\n1\n```\n").repeat(2);
        assert_eq!(answers(&fenced), ["1", "1"], "{fenced}");
    }
    assert_eq!(answers("Input: \n1 3\n1.@\nOutput: 2 RR"), ["2"]);
    assert_eq!(answers("Sample Input\n2 2 2\n1 2\n2 2\n0\n\n0 0 0\nSample Output\nCase 1: 1\n"), ["Case 1: 1"]);
    assert_eq!(answers("Sample Input 1\tSample Output 1\n1 3\n0.A\n\n1\n".repeat(2)), ["1", "1"]);
    assert_eq!(answers("Input | Output |\n---|---|\n2 3 0.. ..A |\n1 |\n"), ["1"]);
}

#[test]
fn no_board_is_taken_for_an_output() {
    assert_eq!(answers("Input\n1 3\n1.@\nOutput\n2\nInput\n21.@\n"), ["2", "4:1"]);
    assert_eq!(answers("Input\n1 3\n1.@\nOutput\n2\n..#.\n"), ["2", "4:1"]);
    assert_eq!(answers("1 3\n1.@\n2\n"), ["2", "3:1"]);
}

#[test]
fn a_header_may_be_on_two_lines() {
    assert_eq!(answers("2\n3\n21.\n..@"), ["2"]);
    assert_eq!(answers("Input\n1\n3\n1.@\nOutput\n2\nInput\n2\n2\n12\n.@\n"), ["2", "2"]);
    assert_eq!(answers("3\n1\n2\n1\n@"), ["1"]);
    // These have no header.
    assert_eq!(answers("2\n1\n.\n@"), ["2"]);
    assert_eq!(answers("2\n1\n0\nA"), ["1"]);
    assert_eq!(answers("23\n14\n.@"), ["2"]);
    assert_eq!(answers("2\n2\n1\n2\n2\n0"), ["Case 1: 2"]);
}

#[test]
fn a_run_of_unreadable_text_is_one_error() {
    assert_eq!(answers(format!("{JSON}\none\ntwo\nthree\n{JSON}\nfour\nfive\n1 2\n1@")), ["2", "2:1", "2", "6:1", "1"]);
    assert_eq!(answers("one\ntwo\nthree\n"), ["1:1"]);
}

#[test]
fn what_is_no_board_is_named_once() {
    let cases = [
        ("0 0 0 0\n0 1 1 0\n0 0 0 9\n", "matrix"),
        ("0 0 0\n0 1 0\n2 0 9\n", "matrix"),
        ("3 4\n0 0 0 0\n0 1 1 0\n0 0 0 9\n", "matrix"),
        ("1,1,1,1\n1,0,2,1\n1,0,3,1\n", "matrix"),
        ("0000\n0110\n0009\n", "matrix"),
        ("[[0, 0, 1],\n [0, 1, 0],\n [2, 0, 9]]\n", "matrix"),
        ("[[0, 0, 1], [0, 1, 0], [2, 0, 9]]\n", "matrix"),
        ("| 2 | 1 | . |\n|---|---|---|\n| . | . | @ |\n", "Markdown table"),
        ("| a | b | c |\n|:-:|:-:|:-:|\n| 2 | 1 | . |\n| . | . | @ |\n", "Markdown table"),
        ("| 0 | 1 | 2 |\n|-|-|-|\n| 2 | 1 | . |\n| . | . | @ |\n", "Markdown table"),
        ("|   |   |   |\n|---|---|---|\n| 2 | 1 | @ |\n", "Markdown table"),
        ("// my board\n// from class\n", "comment"),
        ("# my board\n", "comment"),
        ("/* my\n board */\n", "comment"),
    ];
    for (text, name) in cases {
        let read: Vec<_> = Reader::new(format!("{text}{JSON}").as_bytes(), ReadOptions::new()).collect();
        assert!(matches!(&read[..], [Err(error), Ok(_)] if error.message().contains(name)), "{text}{read:?}");
        if name != "comment" {
            let read: Vec<_> = Reader::new(text.as_bytes(), ReadOptions::new()).live(true).collect();
            assert!(matches!(&read[..], [Err(error)] if error.message().contains(name)), "{text}{read:?}");
        }
    }
}
