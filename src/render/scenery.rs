//! The parts of an SVG that stand still: floor, walls, hazards, timed cells, apples and targets.
//!
//! The picture has its own dark floor, so it looks the same on a light page and a dark one.

use std::fmt::Write;

use rustc_hash::FxHashMap;
use svg::Node;
use svg::node::element::{Circle, Element, Group, Path, Rectangle, Text};

use crate::{Cell, Goal, Map, Puzzle};

/// The side of a cell, in the picture's units.
pub(super) const UNIT: usize = 20;
pub(super) const FRAME: &str = "#151b23";
pub(super) const INK: &str = "#e6edf3";
/// The opacity of an apple that is yet to appear.
const FAINT: &str = "0.25";

/// Turns the number of a move into a time in the animation, which shows `moves` in all.
#[derive(Clone, Copy)]
pub(super) struct Clock {
    pub(super) moves: usize,
}

impl Clock {
    /// How far through the animation a move ends. The first and the last tenth are rests, in which nothing moves.
    fn fraction(self, time: usize) -> f64 {
        0.1 + 0.8 * time.min(self.moves) as f64 / self.moves.max(1) as f64
    }

    /// An animation that gives `attribute` each value at its time, and moves evenly between them.
    pub(super) fn animate(self, attribute: &str, keys: &[(usize, String)]) -> Element {
        let times = keys.iter().map(|&(time, _)| format!("{:.7};", self.fraction(time)));
        let values = keys.first().into_iter().chain(keys).chain(keys.last()).map(|(_, value)| value.as_str());
        let mut animation = Element::new("animate");
        animation.assign("attributeName", attribute);
        animation.assign("values", values.collect::<Vec<_>>().join(";"));
        animation.assign("keyTimes", format!("0;{}1", times.collect::<String>()));
        animation.assign("dur", format!("{:.1}s", (0.35 * self.moves as f64).clamp(2.5, 40.0)));
        animation.assign("repeatCount", "indefinite");
        animation
    }

    /// Hides `shape` during the move that ends at `time`, if there is one.
    fn until(self, time: usize, mut shape: Group) -> Group {
        if (1..=self.moves).contains(&time) {
            shape.append(self.animate("opacity", &[(time - 1, "1".into()), (time, "0".into())]));
        }
        shape
    }

    /// Keeps `shape` faint until the move that ends at `time`, or for ever if there is none.
    fn faint_until(self, time: Option<usize>, shape: Group) -> Group {
        let appearing = time.map(|time| self.animate("opacity", &[(time - 1, FAINT.into()), (time, "1".into())]));
        appearing.into_iter().fold(Group::new().set("opacity", FAINT).add(shape), Group::add)
    }
}

pub(super) fn centre((row, column): Cell) -> (usize, usize) {
    (column * UNIT + UNIT / 2, row * UNIT + UNIT / 2)
}

/// The cells that `is_in` accepts, as one rectangle for each run in a row.
fn area(map: &Map, fill: &str, is_in: impl Fn(Cell) -> bool) -> Path {
    let mut data = String::new();
    for row in 0..map.rows() {
        let (cells, mut column) = ((0..map.columns()).map(|column| is_in((row, column))).collect::<Vec<_>>(), 0);
        for run in cells.chunk_by(PartialEq::eq) {
            if run[0] {
                let _ = write!(
                    data,
                    "M{} {}h{width}v{UNIT}h-{width}z",
                    column * UNIT,
                    row * UNIT,
                    width = run.len() * UNIT
                );
            }
            column += run.len();
        }
    }
    Path::new().set("d", data).set("fill", fill)
}

/// Small text in the cell's top left corner, clear of a route through its centre.
fn label(cell: Cell, text: String) -> Text {
    let ((x, y), size) = (centre(cell), (26 / text.len()).min(7));
    Text::new(text).set("x", x - 7).set("y", y - 2).set("font-size", size).set("fill", INK)
}

pub(super) fn board(puzzle: &Puzzle, clock: Clock) -> Group {
    let map = &puzzle.map;
    let (width, height) = (map.columns() * UNIT, map.rows() * UNIT);
    let across = (1..map.rows()).map(|row| format!("M0 {}h{width}", row * UNIT));
    let lines: String =
        across.chain((1..map.columns()).map(|column| format!("M{} 0v{height}", column * UNIT))).collect();
    let damage = |cell| snakepath_core::puzzle::look_up(&puzzle.damage, map.index(cell));
    let mut board = Group::new()
        .add(Rectangle::new().set("width", width).set("height", height).set("fill", "#242c37"))
        .add(area(map, "#7a4a1c", |cell| damage(cell) > 0))
        .add(area(map, "#1b5e6b", |cell| damage(cell) < 0))
        .add(Path::new().set("d", lines).set("stroke", FRAME).set("stroke-width", 0.7))
        .add(area(map, "#768390", |cell| !map.is_free(cell)));
    if puzzle.wrap() {
        let edge = Rectangle::new().set("x", -2).set("y", -2).set("width", width + 4).set("height", height + 4);
        board.append(edge.set("fill", "none").set("stroke", "#58a6ff").set("stroke-dasharray", "4 4"));
    }
    for &(index, amount) in puzzle.damage.iter().filter(|&&(index, _)| map.is_free(map.cell(index))) {
        board.append(label(map.cell(index), format!("{:+}", -amount)));
    }
    for (cell, release) in puzzle.opens().filter(|&(cell, release)| release > 1 && map.is_free(cell)) {
        let (x, y) = centre(cell);
        let tile = Rectangle::new().set("x", x - 8).set("y", y - 8).set("width", 16).set("height", 16).set("rx", 4);
        board.append(clock.until(
            release as usize,
            Group::new().add(tile.set("fill", "#8250df")).add(label(cell, release.to_string())),
        ));
    }
    board
}

/// Draws the targets, and each apple until it is eaten. `meals` has each move that eats, with its cell.
pub(super) fn apples_and_targets(puzzle: &Puzzle, meals: &[(usize, Cell)], clock: Clock) -> Group {
    let eaten_on: FxHashMap<Cell, usize> = meals.iter().map(|&(time, cell)| (cell, time)).collect();
    let time_of = |meal: usize| meals.get(meal).map(|&(time, _)| time);
    let apples = puzzle.apples().enumerate().map(|(place, cell)| {
        if puzzle.goal() != Goal::InOrder {
            return clock.until(eaten_on.get(&cell).copied().unwrap_or(0), apple(cell));
        }
        let shape = clock.until(time_of(place).unwrap_or(0), apple(cell).add(label(cell, (place + 1).to_string())));
        if place == 0 { shape } else { clock.faint_until(time_of(place - 1), shape) }
    });
    apples.chain(puzzle.targets().map(target)).fold(Group::new(), Group::add)
}

fn apple(cell: Cell) -> Group {
    let (x, y) = centre(cell);
    let stalk = Path::new().set("d", format!("M{x} {}l2-4", y - 4)).set("stroke", "#7ee787").set("stroke-width", 1.5);
    Group::new().add(Circle::new().set("cx", x).set("cy", y + 1).set("r", 6).set("fill", "#ff5c57")).add(stalk)
}

fn target(cell: Cell) -> Group {
    let (x, y) = centre(cell);
    let ring = |radius: usize| Circle::new().set("cx", x).set("cy", y).set("r", radius);
    Group::new().set("fill", "none").set("stroke", INK).set("stroke-width", 1.5).add(ring(8)).add(ring(4))
}
