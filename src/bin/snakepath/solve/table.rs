//! What each move is worth, as a table for people.

use std::fmt;

use snakepath::advise::{Count, Lookahead, Meeting, Model, MoveFacts};
use snakepath::format::printable;
use snakepath::request::MovesReport;

pub(crate) const HELP: &str = "\
Proven, as long as no opponent gets in the way. Each count includes the move itself:
  escape       whether the snake can move for ever, and live through the hazards on its way
  lives        the most moves that it can make, with health, hazards and the apples that it may eat
  apple        the fewest moves to the goal, by default an apple; safe apple, if it must then have an escape
  cells        the cells that a flood fill reaches
  head         the worst that can come of an opponent's head entering the same cell: lose, tie or win

By the model `territory`, in which each opponent takes the cells that it reaches first:
  escape       an escape that keeps out of those cells; replies, one after any one opponent's move
  apple        the fewest moves to the goal, keeping out of them
  first, lost  the cells that the snake reaches first, and that opponents take

By a search of the turns to come, in which the opponents guess each of your moves and no food appears:
  ahead        a win, draw or loss that is forced, and in how many turns; or a score, and how many turns were searched

`-` is none, `?` is undecided, and `4..9` and `>=4` are bounds. `*` marks the best move.";

const PROVEN: [&str; 7] = ["  move", "escape", "lives", "apple", "safe apple", "cells", "head"];
const MODELLED: [&str; 7] = ["| model:", "escape", "replies", "apple", "first", "lost", "| ahead"];

pub(super) struct Table<'a>(pub(super) &'a MovesReport<'a>);

impl fmt::Display for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (report, moves) = (self.0, self.0.moves());
        write!(f, "{}", printable(report.id().unwrap_or_default()))?;
        if let Some(number) = report.turn().and_then(|turn| turn.number) {
            write!(f, ", turn {number}")?;
        }
        if let Some(snake) = report.turn().and_then(|turn| turn.snake.as_deref()) {
            write!(f, ", snake {}", printable(snake))?;
        }
        let best = moves.best();
        write!(f, ": {}", best.map_or("no move is legal", |best| best.name()))?;
        if let Some(seconds) = report.seconds() {
            write!(f, " nodes={} seconds={seconds:.6}", moves.nodes())?;
        }
        writeln!(f)?;

        let has_model = report.model() == Model::Territory && report.has_opponents();
        let head = PROVEN.iter().chain(if has_model { &MODELLED[..] } else { &[] }).map(ToString::to_string).collect();
        let row = |(step, facts)| {
            let name = format!("{} {step}", if best == Some(step) { '*' } else { ' ' });
            [name].into_iter().chain(proven(facts)).chain(modelled(facts).into_iter().filter(|_| has_model)).collect()
        };
        if best.is_some() {
            write_columns(f, &[head].into_iter().chain(moves.iter().map(row)).collect::<Vec<_>>())?;
        }
        if let Some(distances) = report.distances() {
            let row = |row: &Vec<Option<u32>>| row.iter().map(|moves| or(*moves, "-")).collect();
            writeln!(f, "\ndistances:")?;
            write_columns(f, &distances.iter().map(row).collect::<Vec<_>>())?;
        }
        Ok(())
    }
}

fn proven(facts: &MoveFacts) -> [String; 6] {
    let [apple, safe_apple] = [facts.apple, facts.safe_apple].map(route);
    let head = or(facts.head_to_head.map(Meeting::name), "-");
    [answer(facts.escape), or(facts.lives, "for ever"), apple, safe_apple, or(facts.cells, "?"), head]
}

fn modelled(MoveFacts { model, lookahead, .. }: &MoveFacts) -> [String; 7] {
    let [first, lost] = [model.cells_first, model.cells_lost].map(|cells| or(cells, "?"));
    let ahead = lookahead.map(|Lookahead { ending, turns, score, .. }| match ending {
        Some(ending) => format!("{} in {turns}", ending.name()),
        None => format!("{score:+} after {turns}"),
    });
    [
        "|".into(),
        answer(model.escape),
        answer(model.escape_after_replies),
        route(model.apple),
        first,
        lost,
        format!("| {}", or(ahead, "?")),
    ]
}

fn answer(answer: Option<bool>) -> String {
    answer.map_or("?", |yes| if yes { "yes" } else { "no" }).into()
}

fn route(moves: Option<Count>) -> String {
    or(moves, "-")
}

fn or(value: Option<impl ToString>, missing: &str) -> String {
    value.map_or_else(|| missing.into(), |value| value.to_string())
}

/// The rows must be equally long, and there must be one.
fn write_columns(f: &mut fmt::Formatter<'_>, rows: &[Vec<String>]) -> fmt::Result {
    let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
    for row in rows {
        let cells: Vec<_> = row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}")).collect();
        writeln!(f, "{}", cells.join("  ").trim_end())?;
    }
    Ok(())
}
