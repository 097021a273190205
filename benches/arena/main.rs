//! Seeded duels of Battlesnake between the best move of `advise` and bots built on flood fills.
//!
//! `cargo bench --bench arena` prints the table, and `-- --games N` sets the games in a row.

mod game;
mod rivals;

use std::time::{Duration, Instant};

use snakepath::advise::{Advisor, Model, Opponent};
use snakepath::{Cell, Direction, Limits, Map, Puzzle};

use self::game::{Game, SIDE, Snake};

const GAMES: u64 = 1000;
const SMALLER_BUDGETS: [u64; 3] = [32, 16, 8];

/// A game that lasts this long is a draw.
const MOST_TURNS: usize = 2000;

type Rival = fn(&Snake, &Snake, &[Cell]) -> Option<Direction>;
const RIVALS: [(&str, Rival); 2] =
    [("Flood fill", rivals::flood_fill), ("Territory on flood fills", rivals::territorial)];

struct Player {
    advisor: Advisor,
    limits: Limits,
    map: Map,
    /// What each turn took, from the lists to the move, and the longest of those.
    times: Vec<Duration>,
    worst: Duration,
}

impl Player {
    fn choose(&mut self, you: &Snake, other: &Snake, food: &[Cell]) -> Option<Direction> {
        let (best, mut time) = self.timed_turn(you, other, food);
        // A turn that the system interrupts is slow only once, so a new worst is the best of three.
        for _ in 0..2 {
            if time > self.worst {
                time = time.min(self.timed_turn(you, other, food).1);
            }
        }
        self.times.push(time);
        self.worst = self.worst.max(time);
        best
    }

    fn timed_turn(&mut self, you: &Snake, other: &Snake, food: &[Cell]) -> (Option<Direction>, Duration) {
        let started = Instant::now();
        let builder = Puzzle::builder(self.map.clone()).snake(you.body.iter().copied()).apples(food.iter().copied());
        let puzzle = builder.health(you.health).battlesnake(true).build().unwrap();
        let opponents = [Opponent::new(other.body.iter().copied()).health(other.health)];
        (self.advisor.moves(&puzzle, &opponents, &self.limits).unwrap().best(), started.elapsed())
    }

    /// 1 for a win, 0.5 for a draw and 0 for a loss.
    fn duel(&mut self, rival: Rival, seed: u64) -> f64 {
        let mut game = Game::new(seed);
        for _ in 0..MOST_TURNS {
            let [you, other] = &game.snakes;
            let moves = [self.choose(you, other, &game.food), rival(other, you, &game.food)];
            match game.play(moves.map(|step| step.unwrap_or(Direction::Up))) {
                [true, true] => {}
                [true, false] => return 1.0,
                [false, true] => return 0.0,
                [false, false] => break,
            }
        }
        0.5
    }
}

/// Plays a row's games on two threads, and prints it.
fn play(games: u64, (name, rival): (&str, Rival), model: Model, nodes: Option<u64>) {
    let half = |first: u64| {
        let limits = nodes.map_or(Limits::none(), |nodes| Limits::none().nodes(nodes));
        let map = Map::empty(SIDE, SIDE).unwrap();
        let mut player = Player { advisor: Advisor::new(), limits, map, times: Vec::new(), worst: Duration::ZERO };
        player.advisor.set_model(model);
        let scores: Vec<_> = (first..games).step_by(2).map(|seed| player.duel(rival, seed)).collect();
        (scores, player.times)
    };
    let halves = std::thread::scope(|scope| {
        [0, 1].map(|first| scope.spawn(move || half(first))).map(|half| half.join().unwrap())
    });
    let (scores, mut times): (Vec<_>, Vec<_>) = (
        halves.iter().flat_map(|half| half.0.clone()).collect(),
        halves.iter().flat_map(|half| half.1.clone()).collect(),
    );
    let mean = scores.iter().sum::<f64>() / games as f64;
    let error = (scores.iter().map(|score| (score - mean).powi(2)).sum::<f64>()).sqrt() / games as f64;
    let [won, drawn, lost] =
        [1.0_f64, 0.5, 0.0].map(|points| scores.iter().filter(|score| score.total_cmp(&points).is_eq()).count());
    times.sort_unstable();
    let (median, worst) = (times[times.len() / 2], times[times.len() - 1]);
    println!(
        "| {name} | `{}` | {} | {:.1}% ± {:.1} | {won} | {drawn} | {lost} | {:.0} µs | {:.1} ms | {:.1} |",
        model.name(),
        nodes.map_or("default".into(), |nodes| nodes.to_string()),
        100.0 * mean,
        100.0 * error,
        median.as_secs_f64() * 1e6,
        worst.as_secs_f64() * 1e3,
        worst.div_duration_f64(median),
    );
}

fn main() {
    let games = std::env::args().skip_while(|argument| argument != "--games").nth(1);
    let games = games.map_or(GAMES, |games| games.parse().expect("--games takes a number"));
    println!("| Rival | Model | Nodes | Score | Won | Drawn | Lost | Median turn | Worst turn | Worst ÷ median |");
    println!("|---|---|---|---|---|---|---|---|---|---|");
    for rival in RIVALS {
        for &model in Model::ALL {
            play(games, rival, model, None);
        }
    }
    for nodes in SMALLER_BUDGETS {
        play(games, RIVALS[1], Model::Territory, Some(nodes));
    }
}
