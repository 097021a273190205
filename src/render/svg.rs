//! Draws a puzzle as an SVG in which the snake follows its route, and then its escape.
//!
//! The snake is one dash that slides along one path, so the file grows with the route and not with
//! the route times the board. On a board that wraps, the path runs straight on past the edges, and is
//! drawn again shifted back for each copy of the board that it enters.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use svg::node::element::{ClipPath, Definitions, Group, Path, Rectangle, Text, Title, Use};
use svg::{Document, Node};

use super::scenery::{self, Clock, FRAME, INK, UNIT};
use super::{Picture, links};
use crate::format::printable;
use crate::{Cell, Direction};

const MARGIN: usize = 6;

pub(super) fn draw(picture: &Picture) -> String {
    let (puzzle, caption) = (picture.puzzle, printable(picture.caption));
    let (width, height) = (puzzle.map.columns() * UNIT, puzzle.map.rows() * UNIT);
    let route = &picture.route[..picture.route_cells().count()];
    let escape: Vec<Direction> =
        picture.escape.map_or_else(Vec::new, |escape| [&escape.stem[..], &escape.cycle].concat());
    let clock = Clock { moves: route.len() + escape.len() };

    // Pictures that share a page, as in a notebook, must not share ids.
    let id = format!("s{:x}", FxBuildHasher.hash_one((puzzle.to_json(), route, &escape)));
    let meals = picture.meals();
    let (movers, copies) = movers(picture, route, &escape, &meals, clock);
    let edge =
        ClipPath::new().set("id", format!("{id}c")).add(Rectangle::new().set("width", width).set("height", height));
    let shifted = |(x, y): (i64, i64)| Use::new().set("href", format!("#{id}")).set("x", -x).set("y", -y);
    let copies =
        copies.into_iter().map(shifted).fold(Group::new().set("clip-path", format!("url(#{id}c)")), Group::add);

    let font = (width / 30).max(8);
    let outer_width = width.max(caption.chars().count().min(80) * font * 5 / 8) + 2 * MARGIN;
    let outer_height = height + 2 * MARGIN + if caption.is_empty() { 0 } else { font * 3 / 2 };
    let scale = (900.0 / outer_width.max(outer_height) as f64).min(2.0);
    let scene = Group::new()
        .set("transform", format!("translate({} {MARGIN})", (outer_width - width) / 2))
        .add(scenery::board(puzzle, clock))
        .add(copies)
        .add(scenery::apples_and_targets(puzzle, &meals, clock));
    let mut document = Document::new()
        .set("viewBox", (0, 0, outer_width, outer_height))
        .set("width", (outer_width as f64 * scale).round())
        .set("height", (outer_height as f64 * scale).round())
        .set("role", "img")
        .set("font-family", "monospace")
        .add(Title::new(if caption.is_empty() { "A snake puzzle" } else { &caption }))
        .add(Definitions::new().add(edge).add(movers.set("id", id)))
        .add(
            Rectangle::new().set("width", outer_width).set("height", outer_height).set("rx", MARGIN).set("fill", FRAME),
        )
        .add(scene);
    if !caption.is_empty() {
        let text =
            Text::new(caption).set("x", outer_width / 2).set("y", outer_height - MARGIN).set("text-anchor", "middle");
        document.append(text.set("font-size", font).set("fill", INK));
    }
    document.to_string() + "\n"
}

/// Draws the route, the escape and the snake. Also returns the corner of each copy of the board that they enter.
fn movers(
    picture: &Picture,
    route: &[Direction],
    escape: &[Direction],
    meals: &[(usize, Cell)],
    clock: Clock,
) -> (Group, BTreeSet<(i64, i64)>) {
    let puzzle = picture.puzzle;
    let body: Vec<Direction> = links(puzzle).rev().collect();
    let (x, y) = scenery::centre(puzzle.snake().next_back().unwrap_or_default());
    let board = [puzzle.map.columns(), puzzle.map.rows()].map(|side| signed(side * UNIT));
    let mut pen = Pen { x: signed(x), y: signed(y), board, copies: BTreeSet::from([(0, 0)]) };
    let track = pen.clone().draw(&[&body[..], route, escape].concat());
    pen.draw(&body);
    let line = |data: String, colour: &str| Path::new().set("d", data).set("stroke", colour).set("stroke-width", 2);
    let (route_line, escape_line) =
        (line(pen.draw(route), "#f2cc60"), line(pen.draw(escape), "#79c0ff").set("stroke-dasharray", "1 4"));

    // A dash of `length` cells whose front is at the head. On the move that eats, a body grows.
    let dash = |length: usize, grows: bool, colour: &str, width: usize| {
        let length_at = |time: usize| length + if grows { meals.partition_point(|&(meal, _)| meal <= time) } else { 0 };
        let offset = |time: usize| (signed(length_at(time)) - signed(body.len() + time)) * signed(UNIT);
        let pattern =
            |time: usize| format!("{}.01 {}", length_at(time) * UNIT, (length + body.len() + clock.moves + 2) * UNIT);
        let mut path = line(track.clone(), colour)
            .set("stroke-width", width)
            .set("stroke-dasharray", pattern(0))
            .set("stroke-dashoffset", offset(0));
        if clock.moves > 0 {
            let eating = meals.iter().filter(|_| grows).flat_map(|&(meal, _)| [meal - 1, meal]);
            let times = [0].into_iter().chain(eating).chain([clock.moves]);
            let keys =
                |value: &dyn Fn(usize) -> String| times.clone().map(|time| (time, value(time))).collect::<Vec<_>>();
            path.append(clock.animate("stroke-dashoffset", &keys(&|time| offset(time).to_string())));
            path.append(clock.animate("stroke-dasharray", &keys(&pattern)));
        }
        path
    };
    let snake =
        [dash(puzzle.snake.len() - 1, true, "#2ea043", 13), dash(0, false, "#7ee787", 16), dash(0, false, FRAME, 5)];
    let group = Group::new().set("fill", "none").set("stroke-linecap", "round").set("stroke-linejoin", "round");
    ([escape_line, route_line].into_iter().chain(snake).fold(group, Group::add), pen.copies)
}

fn signed(units: usize) -> i64 {
    units.try_into().unwrap_or(i64::MAX)
}

/// Writes a path's data from the point `x`, `y` on, and notes the top left corner of each copy of the board it enters.
#[derive(Clone)]
struct Pen {
    x: i64,
    y: i64,
    /// The board's width and height.
    board: [i64; 2],
    copies: BTreeSet<(i64, i64)>,
}

impl Pen {
    /// The data of a path along `moves`. A last short stroke gives a dash at the very end room to show.
    fn draw(&mut self, moves: &[Direction]) -> String {
        let mut data = format!("M{} {}", self.x, self.y);
        for run in moves.chunk_by(PartialEq::eq) {
            let (right, down) = [(0, -1), (1, 0), (0, 1), (-1, 0)][run[0] as usize];
            let _ = write!(data, "{}{}", if right == 0 { 'v' } else { 'h' }, (right + down) * signed(run.len() * UNIT));
            for _ in run {
                (self.x, self.y) = (self.x + right * signed(UNIT), self.y + down * signed(UNIT));
                self.copies
                    .insert((self.x - self.x.rem_euclid(self.board[0]), self.y - self.y.rem_euclid(self.board[1])));
            }
        }
        data + "h.1"
    }
}
