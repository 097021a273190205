//! A fix that involves a setting is data, which each front end words.

use snakepath::format::{Advice, Format, ReadError, ReadOptions};

fn refusal(text: &str) -> ReadError {
    ReadOptions::new().parse(text).unwrap_err()
}

/// An error for each piece of advice, with the flag that the command has for it.
fn advised_errors() -> [(ReadError, Advice, &'static str); 9] {
    [
        (refusal("1 4\n2.@1"), Advice::WrapSegments, "--wrap"),
        (refusal("<.@1"), Advice::WrapArrows, "--wrap"),
        (refusal("5 6\n1\n2 2\n0"), Advice::TryHoledox, "--format holedox"),
        (refusal("1 3\n0#A"), Advice::TryKattis, "--format kattis"),
        (refusal("3 3 2\n1 2"), Advice::TakenForHoledox, "--format"),
        (refusal("1 3\n1.A"), Advice::TakenForKattis, "--format"),
        (ReadOptions::new().format(Format::Json).parse("1@").unwrap_err(), Advice::DetectFormat, "--format"),
        (refusal(r#"{"snake": [], "apples": []}"#), Advice::GiveMap, "--map"),
        (refusal("type octile\nheight 1\nwidth 1\nmap\n."), Advice::UseAsMap, "--map"),
    ]
}

#[test]
fn an_error_names_no_flag_until_a_front_end_words_it() {
    for (error, advice, flag) in advised_errors() {
        assert_eq!((error.advice(), error.help()), (Some(advice), Some(&*advice.to_string())));
        assert!(!format!("{error} {error:#}").contains("--"), "{error}");
        let spell = |name: &str, format: Option<Format>| format!("--{name} {}", format.map_or("", Format::name));
        assert!(error.worded(|advice| advice.sentence(spell)).to_string().contains(flag));
    }
}

#[test]
fn a_front_end_replaces_the_help() {
    let error = refusal("2.@1").worded(|_| "try wrap=True".into());
    assert_eq!((error.advice(), error.help()), (Some(Advice::WrapSegments), Some("try wrap=True")));
    assert_eq!(error.to_string(), "line 1, column 1: segment 2 is not next to the head (try wrap=True)");
}

#[test]
fn help_that_involves_no_setting_is_left_alone() {
    let error = refusal("3 2\n1..\n..@");
    assert_eq!(error.advice(), None);
    assert_eq!(error.clone().worded(|_| unreachable!()), error);
}
