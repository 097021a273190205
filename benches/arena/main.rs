//! Seeded games of Battlesnake between the best move of `advise` and bots built on flood fills.
//!
//! `cargo bench --bench arena` prints the table. `-- --games N` sets the games in a row, and `--kind NAME` picks rows.

mod game;
mod rivals;

use std::time::{Duration, Instant};

use snakepath::advise::{Advisor, Ending, Model};
use snakepath::{Direction, Limits};

use self::game::{Game, Kind};

const GAMES: u64 = 1000;
const SMALLER_BUDGETS: [u64; 3] = [32, 16, 8];

/// A game that lasts this long is a draw.
const MOST_TURNS: usize = 2000;

type Rival = fn(&Game, usize) -> Option<Direction>;
const RIVALS: [(&str, Rival); 2] =
    [("Flood fill", rivals::flood_fill), ("Territory on flood fills", rivals::territorial)];

struct Player {
    advisor: Advisor,
    limits: Limits,

    /// What each turn took, from the lists to the move, and the longest of those.
    times: Vec<Duration>,
    worst: Duration,
}

impl Player {
    fn choose(&mut self, game: &Game) -> Option<Direction> {
        let (best, mut time) = self.timed_turn(game);
        // A turn that the system interrupts is slow only once, so a new worst is the best of three.
        for _ in 0..2 {
            if time > self.worst {
                time = time.min(self.timed_turn(game).1);
            }
        }
        self.times.push(time);
        self.worst = self.worst.max(time);
        best
    }

    fn timed_turn(&mut self, game: &Game) -> (Option<Direction>, Duration) {
        let started = Instant::now();
        (self.advisor.moves(&game.puzzle(), &[], &self.limits).unwrap().best(), started.elapsed())
    }

    /// 1 for a win, 0.5 for a draw and 0 for a loss.
    fn play(&mut self, kind: Kind, rival: Rival, seed: u64) -> f64 {
        let mut game = Game::new(kind, seed);
        let ending = (0..MOST_TURNS).find_map(|_| {
            let moves = [self.choose(&game)].into_iter().chain((1..game.snakes.len()).map(|snake| rival(&game, snake)));
            let moves: Vec<_> = moves.map(|step| step.unwrap_or(Direction::Up)).collect();
            game.play(&moves)
        });
        [0.0, 0.5, 1.0][ending.unwrap_or(Ending::Draw) as usize]
    }
}

/// Plays a row's games on two threads, and prints it.
fn play(games: u64, kind: Kind, (name, rival): (&str, Rival), model: Model, nodes: Option<u64>) {
    let half = |first: u64| {
        let limits = nodes.map_or(Limits::none(), |nodes| Limits::none().nodes(nodes));

        let mut player = Player { advisor: Advisor::new(), limits, times: Vec::new(), worst: Duration::ZERO };
        player.advisor.set_model(model);
        let scores: Vec<_> = (first..games).step_by(2).map(|seed| player.play(kind, rival, seed)).collect();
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
        "| {kind:?} | {name} | `{}` | {} | {:.1}% ± {:.1} | {won} | {drawn} | {lost} | {:.0} µs | {:.1} ms | {:.1} |",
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
    let flag = |name: &str| std::env::args().skip_while(|argument| argument != name).nth(1);
    let games = flag("--games").map_or(GAMES, |games| games.parse().expect("--games takes a number"));
    println!(
        "| Game | Rival | Model | Nodes | Score | Won | Drawn | Lost | Median turn | Worst turn | Worst ÷ median |"
    );
    println!("|---|---|---|---|---|---|---|---|---|---|---|");
    let duels =
        RIVALS.into_iter().flat_map(|rival| Model::ALL.iter().map(move |&model| (Kind::Duel, rival, model, None)));
    let budgets = SMALLER_BUDGETS.map(|nodes| (Kind::Duel, RIVALS[1], Model::Territory, Some(nodes)));
    let others = [Kind::FourSnakes, Kind::Royale, Kind::Wrapped].map(|kind| (kind, RIVALS[1], Model::Territory, None));
    for (kind, rival, model, nodes) in duels.chain(budgets).chain(others) {
        if flag("--kind").is_none_or(|name| name == format!("{kind:?}")) {
            play(games, kind, rival, model, nodes);
        }
    }
}
