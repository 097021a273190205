//! What happened in one game, and in all.

use std::io::{self, Write};

use serde::Serialize;
use snakepath::play::{Game, GameEnding, Promise};
use snakepath::{Cell, Direction, Fault, Map, Player, Route};

use crate::words::count;

#[derive(Serialize)]
pub(super) struct Record {
    seed: u64,
    rows: usize,
    columns: usize,
    moves: u64,
    length: usize,
    /// Whether the player did less than it had promised.
    lost: bool,
    ending: GameEnding,
    /// The best that it made.
    promise: Promise,
    /// How often it left the apples alone until they moved.
    left_alone: usize,
    /// At the start.
    snake: Vec<Cell>,
    /// Those that were eaten, and the moves up to each.
    apples: Vec<Cell>,
    routes: Vec<Route>,
    #[serde(skip)]
    keeps_routes: bool,
}

impl Record {
    pub(super) fn new(game: &Game, seed: u64, keeps_routes: bool) -> Self {
        let (map, snake) = (game.position().map(), game.snake().collect());
        let (rows, columns, (apples, routes)) = (map.rows(), map.columns(), Default::default());
        let ((moves, length, lost, promise, left_alone), ending) = (Default::default(), GameEnding::Stalled);
        Self {
            seed,
            rows,
            columns,
            moves,
            length,
            lost,
            ending,
            promise,
            left_alone,
            snake,
            apples,
            routes,
            keeps_routes,
        }
    }

    /// Plays a game to its end. `follow` makes some moves, or gives `None` to break off, and then so does this.
    pub(super) fn play(
        mut self,
        mut game: Game,
        mut player: Player,
        mut follow: impl FnMut(&mut Game, &Route) -> Option<Result<(), Fault>>,
    ) -> Option<Self> {
        let (mut since_meal, mut was_stuck) = (Vec::<Direction>::new(), false);
        while game.ending().is_none() {
            self.promise = self.promise.max(player.promise(game.position()));
            let (route, apples) = (game.ask(&mut player), game.position().apples().collect::<Vec<_>>());
            let is_stuck = !player.left_alone().is_empty();
            self.left_alone += usize::from(!std::mem::replace(&mut was_stuck, is_stuck) && is_stuck);
            if route.is_empty() || follow(&mut game, &route)?.is_err() {
                break;
            }
            since_meal.extend(route.iter().filter(|_| self.keeps_routes));
            if self.keeps_routes && apples.contains(&game.position().head()) {
                self.apples.push(game.position().head());
                self.routes.push(since_meal.drain(..).collect());
            }
        }
        let ending = game.ending().unwrap_or(GameEnding::Stalled);
        let lost = ending != GameEnding::Full && self.promise == Promise::Fill
            || ending == GameEnding::Dead && self.promise == Promise::Alive;
        Some(Self { moves: game.moves(), length: game.snake().len(), lost, ending, ..self })
    }

    pub(super) fn print(&self) -> io::Result<()> {
        let mut out = io::BufWriter::new(io::stdout().lock());
        serde_json::to_writer(&mut out, self)?;
        writeln!(out).and_then(|()| out.flush())
    }
}

#[derive(Default)]
pub(super) struct Totals {
    moves: Vec<f64>,
    lost: usize,
    /// The final length of each game that left a cell free.
    unfilled: Vec<usize>,
    left_alone: usize,
}

impl Totals {
    pub(super) fn add(&mut self, record: &Record) {
        self.moves.push(record.moves as f64);
        self.lost += usize::from(record.lost);
        self.unfilled.extend((record.ending != GameEnding::Full).then_some(record.length));
        self.left_alone += record.left_alone;
    }

    pub(super) fn has_losses(&self) -> bool {
        self.lost > 0
    }

    pub(super) fn describe(&self, map: &Map) -> String {
        let (rows, columns, cells) = (map.rows(), map.columns(), map.free_cells());
        let games = self.moves.len() as f64;
        let mean = self.moves.iter().sum::<f64>() / games;
        let variance = self.moves.iter().map(|moves| (moves - mean).powi(2)).sum::<f64>() / (games - 1.0);
        let moves = match self.moves.len() {
            0 => return "no game was finished".into(),
            1 => format!("{mean} moves"),
            _ => format!("mean {mean:.1} moves, standard error {:.1}", (variance / games).sqrt()),
        };
        let mut lines =
            vec![format!("{} on {rows}x{columns}: {moves}, {} lost", count(self.moves.len(), "game"), self.lost)];
        let unfilled = count(self.unfilled.len(), "game");
        if self.unfilled.iter().any(|&length| length + 1 != cells) {
            let length = self.unfilled.iter().sum::<usize>() as f64 / self.unfilled.len() as f64;
            lines.push(format!(
                "{unfilled} could not promise a full board, and came to a mean length of {length:.1} on {cells} cells"
            ));
        } else if !self.unfilled.is_empty() {
            lines.push(format!("{unfilled} filled all cells but one: with an odd number, the last is sure only on an empty board with --tail follow"));
        }
        if self.left_alone > 0 {
            lines.push(format!(
                "{} no safe way to an apple was found, and it was left until it moved",
                count(self.left_alone, "time")
            ));
        }
        lines.join("\n")
    }
}
