//! Outcomes in plain words.

use snakepath::Outcome;
pub(crate) use snakepath::front_end::counted as count;

pub(crate) fn describe(outcome: &Outcome) -> String {
    let lower = outcome.lower_bound().unwrap_or(0);
    match (outcome.moves(), outcome.stop()) {
        (Some(moves), None) => format!("{}, optimal", count(moves, "move")),
        (None, None) => "unreachable".into(),
        (Some(moves), Some(stop)) => format!("{}, and none is shorter than {lower}: {stop}", count(moves, "move")),
        (None, Some(stop)) => format!("no route found, and none is shorter than {lower}: {stop}"),
    }
}
