//! The statement of a problem, in LaTeX.

use crate::Tail;
use crate::format::Format;
use crate::generate::{Problem, Rule};

/// With `routes`, it asks for a route after each answer.
pub(super) fn statement(problem: &Problem, routes: bool) -> String {
    let sections = [story(problem), input(problem), output(problem.format, routes)];
    let [story, input, output] = sections.map(|sentences| sentences.join("\n"));
    format!("\\problemname{{Snake}}\n\n{story}\n\n\\section*{{Input}}\n\n{input}\n\n\\section*{{Output}}\n\n{output}\n")
}

fn story(problem: &Problem) -> Vec<String> {
    let setting = match problem.format {
        Format::Holedox => "A snake lies on a grid with stones, which it cannot enter.",
        Format::Kattis => "A snake lies on a grid with one apple.",
        _ if problem.has(Rule::Apples) => "A snake lies on a grid with apples, and with walls, which it cannot enter.",
        _ => "A snake lies on a grid with one apple, and with walls, which it cannot enter.",
    };
    let edges = if problem.has(Rule::Wrap) {
        "Opposite edges are joined: a step off the grid leads to the cell at the other end of that row or column, unless \
         that is the same cell."
    } else {
        "The head may not leave the grid."
    };
    let tail = match (problem.tail, problem.format) {
        (Some(Tail::Block), _) | (None, Format::Holedox) => "not even the cell that the tail is leaving.",
        (None, Format::Kattis) => {
            "but it may enter the cell that the tail is leaving, unless there are just two segments."
        }
        _ => "but it may enter the cell that the tail is leaving.",
    };
    let question = match problem.format {
        Format::Holedox => "How soon can the head reach the exit, in row $1$ and column $1$?",
        Format::Kattis => "Can the head reach the apple?",
        _ if problem.has(Rule::All) => "How soon can the snake eat every apple?",
        _ if problem.has(Rule::Apples) => {
            "How soon can the head reach an apple? The first that it reaches ends the route."
        }
        _ => "How soon can the head reach the apple?",
    };
    let moves = "In a move, its head steps to a cell that shares a side with its own, and every other segment steps to \
                 where the one before it was.";
    let growth = "On a move to an apple, the snake eats it and grows: a new segment stays where the tail was.";
    let safe = "A route counts only if the grown snake then fills every free cell, or could move for ever without \
                entering a cell that has an apple.";
    let (grows, is_safe) = (problem.has(Rule::All) || problem.has(Rule::Safe), problem.has(Rule::Safe));
    let sentences = [setting, moves, edges, "It may not enter the body,", tail].into_iter();
    sentences
        .chain(grows.then_some(growth))
        .chain([question])
        .chain(is_safe.then_some(safe))
        .map(String::from)
        .collect()
}

fn input(problem: &Problem) -> Vec<String> {
    let ((rows, columns), (shortest, longest)) = (problem.size, problem.lengths.clone().into_inner());
    let size = format!(r"$n$ and $m$ ($1 \le n \le {rows}$ and $1 \le m \le {columns}$)");
    let cells = match problem.format {
        Format::Holedox => {
            return vec![
                r"There are several cases, and then a line \texttt{0 0 0}. Empty lines may stand between any two lines.".into(),
                format!(r"A case starts with the numbers of rows and columns, {size},"),
                format!(r"and the number of segments, $k$ (${shortest} \le k \le {longest}$)."),
                "The next $k$ lines have the row and the column of each segment, from the head to the tail.".into(),
                "Then come a line with the number of stones, and a line with the row and the column of each.".into(),
                "No stone is on the exit, but the snake may be.".into(),
            ];
        }
        Format::Kattis => {
            r"\texttt{A} for the apple, \texttt{0} for the head, and \texttt{1} to \texttt{9}, \texttt{a}, \texttt{b}"
        }
        _ => r"\texttt{\#} for a wall, \texttt{@} for an apple, \texttt{1} for the head, and \texttt{2}, \texttt{3}",
    };
    let mut sentences = vec![
        format!("The first line has the numbers of rows and columns, {size}."),
        r"Each of the next $n$ lines has $m$ characters: \texttt{.} for a free cell,".into(),
        format!("{cells} and so on for the other segments in order."),
        format!("The snake has from ${shortest}$ to ${longest}$ segments."),
    ];
    sentences
        .extend(problem.has(Rule::Apples).then(|| format!("There are from $1$ to ${}$ apples.", Rule::MOST_APPLES)));
    sentences
}

fn output(format: Format, routes: bool) -> Vec<String> {
    let answer = match format {
        Format::Holedox => {
            r"For case number $i$, counted from $1$, print a line with \texttt{Case}~$i$\texttt{:}, a space, and the fewest moves, or $-1$ if there is no route."
        }
        Format::Kattis => "Print $1$ if the apple can be reached, and $0$ if it cannot.",
        _ => "Print the fewest moves, or $-1$ if there is no route.",
    };
    let shortest = if format.counts_moves() { "shortest " } else { "" };
    let route = [
        format!(
            "If the snake gets there and needs to move, add a space and any {shortest}route, as one letter for each move:"
        ),
        r"\texttt{U} for up, towards the first row, \texttt{R} for right, \texttt{D} for down or \texttt{L} for left."
            .into(),
    ];
    [answer.into()].into_iter().chain(route.into_iter().filter(|_| routes)).collect()
}
