//! The likely cause of a fault.

use std::ffi::OsStr;
use std::io;
use std::path::Path;

use snakepath::Limits;
use snakepath::contest::{Test, Trials};
use snakepath::explain::{Explainer, Shortcut};
use snakepath::format::Format;

use snakepath::front_end::Reply;

use super::program::End;
use super::referee::{Attempt, Referee, Verdict};
use crate::exit::Failure;

/// A program is compared with the shortcuts on so many small boards, most of which beat one of them.
const BOARDS_TO_COMPARE: usize = 30;
/// To be named, a shortcut must be wrong on so many of those.
const FEWEST_SHARED_MISTAKES: usize = 4;

pub(super) fn cannot_run(program: &OsStr, error: &io::Error) -> Failure {
    let path = Path::new(program);
    let name = path.display();
    let hint = match path.extension().and_then(OsStr::to_str) {
        Some("cpp" | "cc" | "cxx") => {
            format!("; compile it first, as with `g++ -O2 -o solution {name}`, and give ./solution")
        }
        Some("c") => format!("; compile it first, as with `gcc -O2 -o solution {name}`, and give ./solution"),
        Some("rs") => format!("; compile it first, as with `rustc -O -o solution {name}`, and give ./solution"),
        Some("java" | "kt" | "go" | "cs" | "hs" | "pas") => {
            "; compile it first, and give the command that runs it".into()
        }
        Some("py") => format!("; give its interpreter too: python3 {name}"),
        Some("js") => format!("; give its interpreter too: node {name}"),
        _ if error.kind() == io::ErrorKind::NotFound && path.is_file() => {
            format!("; if it is this folder's, give ./{name}")
        }
        _ => String::new(),
    };
    Failure::about(program, format_args!("cannot run it: {error}{hint}"))
}

pub(super) fn find(referee: &Referee, failed: &Attempt) -> Option<String> {
    let (format, output) = (referee.problem.format(), &failed.run.output);
    let replies = Reply::read(output, format, failed.test.cases().len());
    let is_labelled = output.trim_start().starts_with("Case");
    let rules = referee.problem.varying_rules().iter().filter(|rule| rule.is_in(&failed.test.cases()[0]));
    let rules: Vec<_> = rules.map(|rule| format!("`{}`", rule.name())).collect();
    match failed.verdict? {
        Verdict::Timeout if matches!(failed.run.end, End::Stalled) => {
            Some("it used little CPU time, so it may be waiting for more input, or the machine may be very busy".into())
        }
        Verdict::WrongAnswer | Verdict::Crash if output.trim().is_empty() => Some(format!(
            "it printed nothing. These boards are in the {format} format; if it solves another judge's problem, pass \
             --format grid (Codeforces 225D), holedox (POJ 1324) or kattis"
        )),
        Verdict::WrongAnswer if is_labelled && format != Format::Holedox => {
            Some("it numbers its cases, as POJ 1324 wants; for that, pass --format holedox".into())
        }
        Verdict::WrongAnswer
            if !referee.needs_routes && replies.is_ok_and(|all| all.iter().any(|reply| !reply.route.is_empty())) =>
        {
            Some("it prints a route; to have that checked, pass --route".into())
        }
        Verdict::WrongAnswer | Verdict::Crash if !rules.is_empty() => Some(format!(
            "this board has {}; if it is not meant to know every rule, list those that it does after --rules",
            rules.join(" and ")
        )),
        Verdict::WrongAnswer => like_a_shortcut(referee),
        _ => None,
    }
}

/// Whether the program answers as one of the shortcuts does, on every one of many boards.
fn like_a_shortcut(referee: &Referee) -> Option<String> {
    // Each shortcut that is still in question, with the boards on which it has been wrong.
    let mut suspects: Vec<(Shortcut, usize)> = Shortcut::ALL.iter().map(|&shortcut| (shortcut, 0)).collect();
    for test in Trials::new(referee.problem, 0).take(BOARDS_TO_COMPARE) {
        let (said, truth) = (number_said(referee, &test)?, Explainer::new().explain(&test.cases()[0], &Limits::none()));
        let is_wrong = said != referee.problem.format().number(truth.outcome.moves());
        let claims = |shortcut| truth.shortcuts.iter().filter(move |claim| claim.shortcut == shortcut);
        suspects.retain(|&(shortcut, _)| {
            claims(shortcut).all(|claim| referee.problem.format().number(claim.answer.moves()) == said)
        });
        suspects.first()?;
        for (_, mistakes) in &mut suspects {
            *mistakes += usize::from(is_wrong);
        }
    }
    let &(shortcut, mistakes) = suspects.first().filter(|(_, mistakes)| *mistakes >= FEWEST_SHARED_MISTAKES)?;
    Some(format!(
        "on all of {BOARDS_TO_COMPARE} more boards it answers as the shortcut `{}` does, which is wrong on {mistakes} of \
         them; `snakepath explain` shows where",
        shortcut.name()
    ))
}

fn number_said(referee: &Referee, test: &Test) -> Option<i64> {
    let output = referee.attempt(test).ok().filter(|_| !referee.is_interrupted())?.run.output;
    Reply::read(&output, referee.problem.format(), 1).ok()?.first()?.number
}
