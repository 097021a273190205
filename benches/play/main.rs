//! Whole games of Snake: `Player` beside the usual players, and against its effort.
//!
//! `cargo bench --bench play` runs every part. `cargo bench --bench play -- effort` runs those named.

#[path = "../common/mod.rs"]
#[expect(dead_code, unused_imports, reason = "it needs no stored boards")]
mod common;
mod rivals;

use std::time::Instant;

use snakepath::play::Game;
use snakepath::{Cell, Direction, Player};

use self::common::{table_head, time};
use self::rivals::{Cycle, Rival, SafeRoutes};

type Size = (usize, usize);

/// Each board, and its games. The seeds count from 0, and those for fitting from 2^40.
const BOARDS: [(Size, u64); 5] = [((10, 10), 500), ((20, 20), 150), ((30, 30), 80), ((15, 16), 100), ((15, 17), 100)];
/// The best of these is shown, for each board.
const SHORTCUTS_UNTIL: [f64; 5] = [0.3, 0.4, 0.5, 0.6, 0.7];
/// Safe routes take far longer than the rest, so they play fewer games: this many, divided by the area.
const SAFE_GAMES_TIMES_AREA: usize = 2000;
/// On 30 × 30, two of their games take over ten minutes.
const MOST_CELLS_FOR_SAFE: usize = 400;
/// A game is lost if the snake goes this many times the board's area without a meal.
const MOST_LAPS: usize = 3;
const EFFORTS: [u32; 5] = [0, 2, 8, Player::DEFAULT_EFFORT, 96];
const GAMES_PER_EFFORT: u64 = 16;

impl Rival for Player {
    fn next_moves(&mut self, _: &Game, apple: Cell) -> Vec<Direction> {
        self.route_to(apple).unwrap().to_vec()
    }
}

#[derive(Default)]
struct Results {
    /// Of the games that were won: those that came to all cells, or to all but one if both sides are odd.
    moves: Vec<f64>,
    games: u64,
    /// The player's time for each call.
    seconds: Vec<f64>,
}

impl Results {
    fn of<R: Rival>((rows, columns): Size, games: u64, new_player: impl Fn(&Game, u64) -> R) -> Self {
        let (mut results, goal) = (Self { games, ..Self::default() }, (rows * columns) & !1);
        for seed in 0..games {
            let mut game = Game::new(rows, columns, seed).unwrap();
            let (mut player, mut last_meal) = (new_player(&game, seed), 0);
            while game.snake().len() < goal && game.moves() < last_meal + (MOST_LAPS * goal) as u64 {
                let (length, started) = (game.snake().len(), Instant::now());
                let moves = player.next_moves(&game, game.apple().unwrap());
                results.seconds.push(started.elapsed().as_secs_f64());
                if moves.is_empty() || game.follow(&moves).is_err() {
                    break;
                } else if game.snake().len() > length {
                    last_meal = game.moves();
                }
            }
            results.moves.extend((game.snake().len() == goal).then_some(game.moves() as f64));
        }
        results
    }

    fn of_player(size: Size, games: u64, effort: u32) -> Self {
        let mut results = Self::of(size, games, |game, seed| game.player().unwrap().seed(seed).effort(effort));
        assert_eq!(results.moves.len() as u64, games, "the player has lost");
        results.seconds.sort_by(f64::total_cmp);
        results
    }

    fn mean(&self) -> f64 {
        self.moves.iter().sum::<f64>() / self.moves.len() as f64
    }

    /// The mean with its standard error, and the losses if there are any.
    fn moves(&self) -> String {
        let (won, mean) = (self.moves.len() as f64, self.mean());
        let variance = self.moves.iter().map(|moves| (moves - mean).powi(2)).sum::<f64>() / (won - 1.0);
        let moves = match self.moves.len() {
            0 => return format!("all {} lost", self.games),
            1 => format!("{mean}"),
            _ => format!("{mean:.0} ± {:.0}", (variance / won).sqrt()),
        };
        match self.games - self.moves.len() as u64 {
            0 => moves,
            lost => format!("{moves}, {lost} of {} lost", self.games),
        }
    }

    /// For a game, and for all apples but one in a thousand.
    fn times(&self) -> String {
        let (a_game, slow) = (self.seconds.iter().sum::<f64>() / self.games as f64, self.seconds.len() * 999 / 1000);
        format!("{} | {}", time(a_game), time(self.seconds[slow]))
    }
}

fn beside_cycles() {
    let columns = ["Board", "Games", "Player", "Time a game", "99.9% of apples", "Cycle with shortcuts", "Fixed cycle"];
    table_head("Mean moves", &columns);
    for (size, games) in BOARDS {
        let cycle = |shortcuts_until| Results::of(size, games, |_, _| Cycle::new(size, shortcuts_until));
        let rank = |results: &Results| (results.games - results.moves.len() as u64, results.mean());
        let shortcuts =
            SHORTCUTS_UNTIL.into_iter().map(cycle).min_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap()).unwrap();
        let player = Results::of_player(size, games, Player::DEFAULT_EFFORT);
        let [moves, shortcuts, fixed] = [&player, &shortcuts, &cycle(0.0)].map(Results::moves);
        println!("| {} × {} | {games} | {moves} | {} | {shortcuts} | {fixed} |", size.0, size.1, player.times());
    }
}

fn safe_routes() {
    table_head("Safe shortest routes", &["Board", "Mean moves"]);
    for (size, _) in BOARDS.into_iter().filter(|(size, _)| size.0 * size.1 <= MOST_CELLS_FOR_SAFE) {
        let games = (SAFE_GAMES_TIMES_AREA / (size.0 * size.1)) as u64;
        println!("| {} × {} | {} |", size.0, size.1, Results::of(size, games, |_, _| SafeRoutes::default()).moves());
    }
}

fn against_effort() {
    table_head(
        &format!("{GAMES_PER_EFFORT} games on 30 × 30"),
        &["Effort", "Mean moves", "Time a game", "99.9% of apples"],
    );
    for effort in EFFORTS {
        let results = Results::of_player((30, 30), GAMES_PER_EFFORT, effort);
        println!("| {effort} | {} | {} |", results.moves(), results.times());
    }
}

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let parts: [(&str, fn()); 3] = [("cycles", beside_cycles), ("safe", safe_routes), ("effort", against_effort)];
    for (_, run) in parts.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name)) {
        run();
    }
}
