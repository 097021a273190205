//! Rulings in plain words.

use snakepath::front_end::Ruling;
use snakepath::render::Picture;
use snakepath::request::{Judgement, Verdict};
use snakepath::{Goal, Puzzle};

use crate::words::{count, describe};

/// The ruling on a board, which may be one `case` of several.
pub(crate) fn line(ruling: &Ruling, case: Option<usize>) -> String {
    let words = match ruling {
        Ruling::Right { best } if best.route().is_none() => "right: there is no route".into(),
        Ruling::Right { best } => format!("right: the solver has {}", describe(best)),
        Ruling::Wrong { best } => match best.route() {
            Some(route) => format!("wrong: the solver has {}: {route}", describe(best)),
            None if best.is_decided() => "wrong: there is no route".into(),
            None => format!("wrong: the solver has {}", describe(best)),
        },
        Ruling::Undecided { best } => format!("undecided: the solver has {}", describe(best)),
        Ruling::Miscounted { claimed, moves: 0 } => format!("miscounted: it says {claimed}, but gives no route"),
        Ruling::Miscounted { claimed, moves } => {
            format!("miscounted: it says {claimed}, but its route has {}", count(*moves, "move"))
        }
        Ruling::Route(judgement) => route_line(judgement),
    };
    case.map_or_else(|| words.clone(), |case| format!("case {case}: {words}"))
}

/// The same, with the position in which a route goes wrong drawn under it.
pub(crate) fn page(ruling: &Ruling, case: Option<usize>) -> String {
    let line = line(ruling, case);
    match ruling {
        Ruling::Route(Judgement { verdict: Verdict::Illegal { before, .. }, .. }) => {
            format!("{line}. Just before it:\n{}", draw(before))
        }
        Ruling::Route(Judgement { verdict: Verdict::Incomplete { after } | Verdict::Unsafe { after }, .. }) => {
            format!("{line}\n{}", draw(after))
        }
        _ => line + "\n",
    }
}

fn route_line(judgement: &Judgement) -> String {
    let length = count(judgement.moves, "move");
    match &judgement.verdict {
        Verdict::Illegal { number, step, fault, .. } => format!("illegal: move {number} ({step}) {fault}"),
        Verdict::Incomplete { after } => {
            let lack = match after.goal() {
                Goal::Nearest => "reached no apple".into(),
                Goal::Target => "reached no target".into(),
                _ => format!("{} left to eat", count(after.apples().len(), "apple")),
            };
            format!("incomplete: after {length} the snake has {lack}")
        }
        Verdict::Unsafe { .. } => format!("unsafe: after these {length} the snake has no escape"),
        Verdict::SafetyUndecided { stop } => {
            format!("legal: {length}, but whether the snake escapes is not known: {stop}")
        }
        Verdict::Longer { best } => {
            let shorter = best.route().cloned().unwrap_or_default();
            let at_least = if best.is_decided() { "" } else { "at least " };
            let excess = count(judgement.moves - shorter.len(), "move");
            format!("legal, but {at_least}{excess} longer than the best: {} {shorter}", shorter.len())
        }
        Verdict::LengthUndecided { best } => format!("legal: {length}. The solver has {}", describe(best)),
        Verdict::Optimal => format!("optimal: {length}"),
    }
}

fn draw(position: &Puzzle) -> String {
    Picture::new(position).to_text(true).unwrap_or_else(|error| {
        let (row, column) = position.head();
        format!("the head is at [{row}, {column}]; {error}\n")
    })
}
