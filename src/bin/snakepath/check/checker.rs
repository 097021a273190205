//! `snakepath check --as`: a judge's checker.

use std::fs;
use std::path::Path;

use snakepath::format::Board;
use snakepath::front_end::{Reply, Settings};
use snakepath::request::Session;

use super::{Args, read_boards, word};
use crate::exit::{Exit, Failure};
use crate::input::{self, STANDARD_INPUT};
use crate::protocol::{Mark, Protocol};
use crate::{console, flags};

/// The files that a judge names.
struct Files<'a> {
    output: &'a Path,
    answer: &'a Path,
    /// Where the judge wants the verdict's words, besides standard error.
    report: Option<std::path::PathBuf>,
}

pub(super) fn run(args: &Args, settings: &Settings, protocol: Protocol) -> Exit {
    let second = Path::new(&args.route);
    let files = match (protocol, &args.more[..]) {
        (Protocol::Testlib, [answer, rest @ ..]) => Files { output: second, answer, report: rest.first().cloned() },
        (Protocol::Kattis, [feedback, ..]) => {
            Files { output: Path::new(STANDARD_INPUT), answer: second, report: Some(feedback.join("judgemessage.txt")) }
        }
        (_, []) => {
            console::note(
                "FAIL a checker takes INPUT OUTPUT ANSWER for testlib, and INPUT ANSWER FEEDBACK_DIR for kattis",
            );
            return protocol.exit(Mark::Failed);
        }
    };
    let (mark, words) = judge(args, settings, &files).unwrap_or_else(|failure| (Mark::Failed, failure.to_string()));
    let (label, outcome) = match mark {
        Mark::Accepted => ("ok", "accepted"),
        Mark::WrongAnswer => ("wrong answer", "wrong-answer"),
        Mark::Unreadable => ("wrong output format", "presentation-error"),
        Mark::Failed => ("FAIL", "fail"),
    };
    console::note(format_args!("{label} {words}"));
    let report = if args.appes { as_xml(outcome, &words) } else { words + "\n" };
    match files.report.map(|path| fs::write(&path, report).map_err(|error| Failure::about(path, error))) {
        Some(Err(failure)) => {
            console::note(format_args!("FAIL {failure}"));
            protocol.exit(Mark::Failed)
        }
        _ => protocol.exit(mark),
    }
}

/// The report that testlib writes for `-appes`. It is plain ASCII, whatever the words are.
fn as_xml(outcome: &str, words: &str) -> String {
    let escaped = |c: char| match c {
        '&' | '<' | '>' | '"' | '\u{7f}'.. => format!("&#{};", u32::from(c)),
        ..' ' => " ".into(),
        _ => c.into(),
    };
    let words: String = words.chars().map(escaped).collect();
    format!(r#"<?xml version="1.0" encoding="windows-1251"?><result outcome = "{outcome}">{words}</result>"#) + "\n"
}

/// The output has routes just if the jury's answer has any. That answer is checked first.
fn judge(args: &Args, settings: &Settings, files: &Files) -> Result<(Mark, String), Failure> {
    let (boards, mut session) =
        (read_boards(args, settings)?, flags::session(settings, &console::interrupt_flag(None)));
    let read = |path| {
        Ok::<_, Failure>(Reply::read(&String::from_utf8_lossy(&input::bytes(path)?), boards[0].format(), boards.len()))
    };
    let answers = read(files.answer)?.map_err(|error| Failure::about(files.answer, error))?;
    let needs_routes = answers.iter().any(|answer| !answer.route.is_empty());
    if let (Mark::WrongAnswer | Mark::Failed, words) = mark(&mut session, &boards, &answers, needs_routes)? {
        return Ok((Mark::Failed, format!("the jury's answer is not accepted: {words}")));
    }
    // A solution that writes no file is at fault, and not the jury.
    let replies = match read(files.output) {
        Ok(Ok(replies)) => replies,
        Ok(Err(error)) => return Ok((Mark::Unreadable, error.to_string())),
        Err(failure) => return Ok((Mark::Unreadable, failure.to_string())),
    };
    Ok(match mark(&mut session, &boards, &replies, needs_routes)? {
        (Mark::Accepted, _) if !needs_routes && replies.iter().any(|reply| !reply.route.is_empty()) => {
            (Mark::Unreadable, "there is a route, and none was asked for".into())
        }
        marked => marked,
    })
}

fn mark(
    session: &mut Session,
    boards: &[Board],
    replies: &[Reply],
    needs_routes: bool,
) -> Result<(Mark, String), Failure> {
    let mut words = String::new();
    for (case, (board, reply)) in (1..).zip(boards.iter().zip(replies)) {
        let puzzle = session.puzzle_of(board.into());
        let ruling = session.rule_on(reply, &puzzle, board.format(), needs_routes)?;
        words = word::line(&ruling, (boards.len() > 1).then_some(case));
        match ruling.accepts() {
            Some(true) => {}
            Some(false) => return Ok((Mark::WrongAnswer, words)),
            None => return Ok((Mark::Failed, words)),
        }
    }
    Ok((Mark::Accepted, if boards.len() > 1 { format!("{} cases", boards.len()) } else { words }))
}
