//! Draws a puzzle in characters: one panel for the board, another for the numbers of the route's moves, and a legend.

use rustc_hash::FxHashMap;

use super::numbers::Numbers;
use super::{Picture, links};
use crate::format::printable;
use crate::{Cell, Goal, Puzzle};
use snakepath_core::puzzle::Index;

/// Panels that would be wider than this side by side go one under the other.
const WIDEST: usize = 80;

/// A character, and its ANSI style.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Mark(char, &'static str);

const FREE: Mark = Mark('.', "2");
const WALL: Mark = Mark('#', "34");
const HEAD: Mark = Mark('H', "1;32");
const APPLE: Mark = Mark('@', "1;31");
const LATER_APPLE: Mark = Mark('*', "31");
const TARGET: Mark = Mark('X', "1;33");
const TIMED: Mark = Mark('o', "35");
const HAZARD: Mark = Mark('~', "33");
const HEALING: Mark = Mark('+', "36");
const BODY_STYLE: &str = "32";
const ROUTE_STYLE: &str = "1;36";

pub(super) fn draw(picture: &Picture, colour: bool) -> String {
    let (puzzle, marks) = (picture.puzzle, marks(picture.puzzle));
    let ground = |cell| if puzzle.map.is_free(cell) { FREE } else { WALL };
    let paint = |text: String, style: &str| if colour { format!("\x1b[{style}m{text}\x1b[0m") } else { text };
    let panel = |draw: &dyn Fn(Cell) -> String| -> Vec<String> {
        let row = |row| (0..puzzle.map.columns()).map(|column| draw((row, column))).collect::<Vec<_>>().join(" ");
        (0..puzzle.map.rows()).map(row).collect()
    };
    let mut lines = panel(&|cell| {
        let Mark(symbol, style) = marks.get(&cell).copied().unwrap_or_else(|| ground(cell));
        paint(symbol.into(), style)
    });

    let (numbers, mut legend) = (Numbers::new(picture), legend(&marks));
    if numbers.has_moves() {
        let width = numbers.width();
        let route = panel(&|cell| match numbers.label(cell) {
            Some(label) => paint(format!("{label:>width$}"), ROUTE_STYLE),
            None => paint(format!("{:>width$}", ground(cell).0), ground(cell).1),
        });
        if puzzle.map.columns() * (width + 3) + 4 <= WIDEST {
            lines = lines.iter().zip(route).map(|(board, route)| format!("{board}     {route}")).collect();
        } else {
            lines.extend([String::new()].into_iter().chain(route));
        }
        legend.push("numbers: moves");
    }
    legend.extend(puzzle.wrap().then_some("edges wrap"));
    lines.push(paint(legend.join("  "), FREE.1));
    lines.extend(numbers.footnotes());
    let meals: Vec<_> = picture.meals().iter().map(|(time, _)| time.to_string()).collect();
    if puzzle.goal() != Goal::Nearest && !meals.is_empty() {
        lines.push(format!("eats on move{} {}", if meals.len() == 1 { "" } else { "s" }, meals.join(", ")));
    }
    lines.extend((!picture.caption.is_empty()).then(|| printable(picture.caption).into_owned()));
    lines.join("\n") + "\n"
}

/// What stands on each cell. Later entries cover earlier ones.
fn marks(puzzle: &Puzzle) -> FxHashMap<Cell, Mark> {
    let damage = puzzle.damage().map(|(cell, amount)| (cell, if amount > 0 { HAZARD } else { HEALING }));
    let timed = puzzle.opens().filter(|&(_, release)| release > 1).map(|(cell, _)| (cell, TIMED));
    let body = puzzle.snake().skip(1).zip(links(puzzle).map(|link| Mark(link.arrow(), BODY_STYLE)));
    let marked = |cells: &[Index], mark| cells.iter().map(|&cell| (puzzle.map.cell(cell), mark)).collect::<Vec<_>>();
    let view = puzzle.view();
    let things = damage.chain(marked(view.later_apples(), LATER_APPLE)).chain(timed).chain(body);
    let things = things.chain(marked(view.apples, APPLE)).chain(marked(view.targets(), TARGET));
    things.chain([(puzzle.head(), HEAD)]).filter(|&(cell, _)| puzzle.map.is_free(cell)).collect()
}

fn legend(marks: &FxHashMap<Cell, Mark>) -> Vec<&'static str> {
    let all = [
        (HEAD, "H head"),
        (APPLE, "@ apple"),
        (LATER_APPLE, "* appears later"),
        (TARGET, "X target"),
        (TIMED, "o opens later"),
        (HAZARD, "~ hazard"),
        (HEALING, "+ heals"),
    ];
    all.into_iter().filter(|(mark, _)| marks.values().any(|used| used == mark)).map(|(_, meaning)| meaning).collect()
}
