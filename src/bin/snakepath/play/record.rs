//! What happened in one game, and in all.

use std::io::{self, Write};

use serde::Serialize;
use snakepath::play::Game;
use snakepath::{Cell, Fault, Player, Route};

use crate::words::count;

#[derive(Serialize)]
pub(super) struct Record {
    seed: u64,
    rows: usize,
    columns: usize,
    moves: u64,
    length: usize,
    lost: bool,
    /// At the start.
    snake: Vec<Cell>,
    apples: Vec<Cell>,
    routes: Vec<Route>,
    #[serde(skip)]
    keeps_routes: bool,
}

impl Record {
    pub(super) fn new(game: &Game, seed: u64, keeps_routes: bool) -> Self {
        let (map, snake) = (game.position().map(), game.snake().collect());
        let (rows, columns, (apples, routes)) = (map.rows(), map.columns(), Default::default());
        Self { seed, rows, columns, moves: 0, length: 0, lost: false, snake, apples, routes, keeps_routes }
    }

    /// Plays a game to its end. `follow` makes a route's moves, or gives `None` to break off, and then so does this.
    pub(super) fn play(
        mut self,
        mut game: Game,
        mut player: Player,
        mut follow: impl FnMut(&mut Game, &Route) -> Option<Result<(), Fault>>,
    ) -> Option<Self> {
        while let Some(apple) = game.apple()
            && let Ok(route) = player.route_to(apple)
        {
            let is_legal = follow(&mut game, &route)?.is_ok();
            if self.keeps_routes {
                self.apples.push(apple);
                self.routes.push(route);
            }
            if !is_legal {
                break;
            }
        }
        let length = game.snake().len();
        Some(Self { moves: game.moves(), length, lost: length < player.guaranteed_length(), ..self })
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
    /// Games that were not lost, and left a cell free.
    one_short: usize,
}

impl Totals {
    pub(super) fn add(&mut self, record: &Record) {
        self.moves.push(record.moves as f64);
        self.lost += usize::from(record.lost);
        self.one_short += usize::from(!record.lost && record.length < record.rows * record.columns);
    }

    pub(super) fn has_losses(&self) -> bool {
        self.lost > 0
    }

    pub(super) fn describe(&self, (rows, columns): (usize, usize)) -> String {
        let games = self.moves.len() as f64;
        let mean = self.moves.iter().sum::<f64>() / games;
        let variance = self.moves.iter().map(|moves| (moves - mean).powi(2)).sum::<f64>() / (games - 1.0);
        let moves = match self.moves.len() {
            0 => return "no game was finished".into(),
            1 => format!("{mean} moves"),
            _ => format!("mean {mean:.1} moves, standard error {:.1}", (variance / games).sqrt()),
        };
        let summary = format!("{} on {rows}x{columns}: {moves}, {} lost", count(self.moves.len(), "game"), self.lost);
        match self.one_short {
            0 => summary,
            games => format!(
                "{summary}\n{} filled all cells but one: with both sides odd, only --tail follow is sure of the last",
                count(games, "game")
            ),
        }
    }
}
