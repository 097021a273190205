//! Bad text costs one error, and none of the boards around it.

use crate::answers;

#[test]
fn an_array_is_read_after_text_that_is_no_board() {
    let array = r#"[{"grid": ["..."], "snake": [[0, 0]], "apples": [[0, 2]]}]"#;
    assert_eq!(answers(format!("My boards\n{array}")), ["1:1", "2"]);
}

#[test]
fn a_line_that_could_be_two_boards_spoils_no_other() {
    assert_eq!(answers("1 2\n1@\n3 2 1 . . . . @\n1 3\n1.@"), ["1", "3:1", "2"]);
    assert_eq!(answers("1 8\n3 2 1 . . . . @"), ["5"]);
}

#[test]
fn recovery_finds_a_holedox_board_after_an_end_mark() {
    assert_eq!(answers("2 2 1\n2 x\n0\n0 0 0\n2 2 1\n2 2\n0"), ["2:3", "Case 2: 2"]);
}
