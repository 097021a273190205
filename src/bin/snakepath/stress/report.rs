//! A fault, as a page for people.

use std::io::{self, Write};

use snakepath::format::printable;
use snakepath::render::Picture;

use super::program::{End, MOST_OUTPUT};
use super::referee::{Attempt, Referee};

const LONGEST_LINE: usize = 400;
const LINES_OF_ERRORS: usize = 8;
/// With more cases than this, the input is left out, and so are the answers before the first wrong one.
const MOST_CASES: usize = 24;

pub(super) fn write(
    out: &mut impl Write,
    referee: &Referee,
    Attempt { test, run, ruling, .. }: &Attempt,
) -> io::Result<()> {
    let headline = match run.end {
        End::Exited(status) if !status.success() => format!("crash ({status})"),
        End::TimedOut | End::Stalled => format!("time-out after {}", humantime::format_duration(referee.time_limit)),
        End::Flooded => format!("more than {} KiB of output", MOST_OUTPUT >> 10),
        End::Exited(_) | End::Interrupted => "wrong answer".into(),
    };
    let clip = |line: &str| printable(&line.chars().take(LONGEST_LINE).collect::<String>()).into_owned();
    let one_line = |text: &str| clip(&text.split_whitespace().collect::<Vec<_>>().join(" "));
    let what =
        if test.cases().len() == 1 { "this board".into() } else { format!("these {} cases", test.cases().len()) };
    let (answer, is_long) = (test.answer(referee.needs_routes), test.cases().len() > MOST_CASES);
    let input = if is_long { "(They are too many to show. --save FILE keeps them.)\n".into() } else { test.input() };
    writeln!(out, "{headline} on {what}:\n\n{input}")?;
    let agreed = if is_long { lines_that_agree(&answer, &run.output) } else { 0 };
    let shown = |text: &str| match one_line(&text.lines().skip(agreed).collect::<Vec<_>>().join(" ")) {
        line if line.is_empty() => "(nothing)".into(),
        line => line,
    };
    writeln!(out, "expected: {}\ngot:      {}", shown(&answer), shown(&run.output))?;
    if matches!(run.end, End::TimedOut | End::Stalled) {
        writeln!(
            out,
            "time:     {:.2} s of CPU time in {:.2} s",
            run.cpu_time.as_secs_f64(),
            run.wall_time.as_secs_f64()
        )?;
    }
    let errors: Vec<&str> = run.errors.lines().collect();
    for line in &errors[errors.len().saturating_sub(LINES_OF_ERRORS)..] {
        writeln!(out, "stderr:   {}", clip(line))?;
    }
    if let Some(ruling) = ruling {
        write!(out, "\n{ruling}")?;
    } else if let [puzzle] = test.cases()
        && let Some(route) = snakepath::solve(puzzle).route()
    {
        let picture = Picture::new(puzzle).route(route).to_text(true).unwrap_or_default();
        write!(out, "route:    {route}\n\n{picture}")?;
    }
    Ok(())
}

fn lines_that_agree(answer: &str, output: &str) -> usize {
    answer
        .lines()
        .zip(output.lines())
        .take_while(|(right, given)| right.split_whitespace().eq(given.split_whitespace()))
        .count()
}
