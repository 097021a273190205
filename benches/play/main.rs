//! Whole games of Snake: `Player` beside the usual players, and against its effort.
//!
//! `cargo bench --bench play` runs every part. `cargo bench --bench play -- effort` runs those named, and `quick` plays a
//! tenth of the games.

#[path = "../common/mod.rs"]
#[expect(dead_code, unused_imports, reason = "it needs no stored boards")]
mod common;
mod maps;
mod results;
mod rivals;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use snakepath::play::Game;
use snakepath::{Cell, Limits, Map, Player, Puzzle, Solver, Tail};

use self::common::table_head;
use self::results::{Results, mean};
use self::rivals::{Cycle, Rival, TailChaser};

/// Each empty board, and its games. The seeds count from 0, and those for fitting from 2^40.
const BOARDS: [((usize, usize), u64); 5] =
    [((10, 10), 500), ((20, 20), 150), ((30, 30), 80), ((15, 16), 100), ((15, 17), 100)];
/// The side of each other board, and its games.
const SIDES: [(usize, u64); 3] = [(10, 300), (20, 60), (30, 20)];
const WALLS: [f64; 3] = [0.05, 0.1, 0.15];
/// The best of these is shown, for each board.
const SHORTCUTS_UNTIL: [f64; 5] = [0.3, 0.4, 0.5, 0.6, 0.7];
const EFFORTS: [u32; 5] = [0, 2, 8, Player::DEFAULT_EFFORT, 96];
const GAMES_PER_EFFORT: u64 = 16;
const TAKEOVERS: u64 = 100;

fn seeds(games: u64) -> std::ops::Range<u64> {
    0..if std::env::args().any(|word| word == "quick") { games.div_ceil(10) } else { games }
}

fn by_player(games: &[Game], set_up: impl Fn(Player) -> Player) -> Results {
    Results::of((0..).zip(games).map(|(seed, game)| (game.clone(), set_up(game.player().unwrap().seed(seed)))))
}

fn by_chaser(games: &[Game]) -> Results {
    Results::of(games.iter().map(|game| (game.clone(), TailChaser)))
}

/// Each game has its own cycle.
fn by_cycle(games: &[Game], cycles: &[Vec<Cell>], shortcuts_until: &[f64]) -> Results {
    let play = |&until: &f64| {
        let rival = |(game, cells): (&Game, &Vec<Cell>)| {
            (game.clone(), Cycle::through(cells, &game.position().to_puzzle(), until))
        };
        Results::of(games.iter().zip(cycles.iter().cycle()).map(rival))
    };
    let rank = |results: &Results| (results.lost(), mean(&results.moves).0);
    shortcuts_until.iter().map(play).min_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap()).unwrap()
}

fn classic_games((rows, columns): (usize, usize), games: u64) -> Vec<Game> {
    seeds(games).map(|seed| Game::new(rows, columns, seed).unwrap()).collect()
}

fn classic() {
    let columns = ["Board", "Games", "Player", "Time a game", "99.9% of apples", "Cycle with shortcuts", "Fixed cycle"];
    table_head("Mean moves", &columns);
    for ((rows, columns), games) in BOARDS {
        let (games, cycle) = (classic_games((rows, columns), games), [Cycle::to_and_fro(rows, columns)]);
        let player = by_player(&games, |player| player);
        let [shortcuts, fixed] = [&SHORTCUTS_UNTIL[..], &[0.0]].map(|until| by_cycle(&games, &cycle, until).moves());
        println!(
            "| {rows} × {columns} | {} | {} | {} | {shortcuts} | {fixed} |",
            games.len(),
            player.moves(),
            player.times()
        );
    }
}

fn against_effort() {
    table_head(
        &format!("{GAMES_PER_EFFORT} games on 30 × 30"),
        &["Effort", "Mean moves", "Time a game", "99.9% of apples"],
    );
    for effort in EFFORTS {
        let results = by_player(&classic_games((30, 30), GAMES_PER_EFFORT), |player| player.effort(effort));
        println!("| {effort} | {} | {} |", results.moves(), results.times());
    }
}

/// The tail rule alternates with the seed.
fn game_on(map: Map, head: Cell, wrap: bool, seed: u64) -> Game {
    Game::from_puzzle(
        &Puzzle::builder(map).snake([head]).wrap(wrap).tail(Tail::ALL[seed as usize % 2]).build().unwrap(),
        seed,
    )
}

fn with_a_cycle() {
    let columns = [
        "Map",
        "Games",
        "Player",
        "Time a game",
        "99.9% of moves",
        "Cycle with shortcuts",
        "Ratio",
        "Player, for any apples",
        "Tail chaser",
    ];
    table_head("Mean moves", &columns);
    let row = |name: String, games: &[Game], choices: &[&[Vec<Cell>]]| {
        let [player, wary] = [true, false].map(|is_steady| by_player(games, |player| player.steady_apple(is_steady)));
        let cycles = choices.iter().map(|cycles| by_cycle(games, cycles, &SHORTCUTS_UNTIL));
        let cycle = cycles.min_by(|a, b| mean(&a.moves).0.total_cmp(&mean(&b.moves).0)).unwrap();
        let (ratio, chaser) =
            (mean(&player.moves).0 / mean(&cycle.moves).0, by_chaser(&games[..games.len().div_ceil(5)]).moves());
        println!(
            "| {name} | {} | {} | {} | {} | {ratio:.2} | {} | {chaser} |",
            games.len(),
            player.moves(),
            player.times(),
            cycle.moves(),
            wary.moves()
        );
    };
    for (side, games) in SIDES {
        let walled = |seed: u64| {
            let random = &mut ChaCha8Rng::seed_from_u64(seed);
            let (map, cycle) = maps::with_cycle(side, WALLS[seed as usize % 3], random);
            (game_on(map, cycle[random.random_range(0..cycle.len())], false, seed), cycle)
        };
        let (walled, cycles): (Vec<_>, Vec<_>) = seeds(games).map(walled).unzip();
        row(format!("{side} × {side} with walls"), &walled, &[&cycles]);
    }
    for (side, games, wrap) in
        [(10, 300, true), (11, 300, true), (20, 60, true), (21, 60, true), (30, 20, true), (30, 20, false)]
    {
        let games: Vec<_> =
            seeds(games).map(|seed| game_on(Map::empty(side, side).unwrap(), (0, 0), wrap, seed)).collect();
        let cycles = [(side % 2 == 0).then(|| Cycle::to_and_fro(side, side)), wrap.then(|| Cycle::helix(side))];
        let choices: Vec<_> = cycles.iter().flatten().map(std::slice::from_ref).collect();
        row(format!("{side} × {side}, {}", if wrap { "wrapped" } else { "empty" }), &games, &choices);
    }
}

fn scattered_walls() {
    table_head(
        "Final length, as a share of the bound",
        &["Map", "Walls", "Games", "Player", "Tail chaser", "Time a game", "99.9% of moves", "Slowest"],
    );
    for ((side, games), walls) in SIDES.into_iter().flat_map(|side| WALLS.map(|walls| (side, walls))) {
        let game = |seed| {
            let (map, head) = maps::scattered(side, walls, &mut ChaCha8Rng::seed_from_u64(seed));
            (maps::cycle_cover_bound(&map) as f64, game_on(map, head, false, seed))
        };
        let (bounds, games): (Vec<_>, Vec<_>) = seeds(games / 2).map(game).unzip();
        let share = |results: &Results| {
            let (share, error) = mean(
                &results
                    .lengths
                    .iter()
                    .zip(&bounds)
                    .map(|(&length, bound)| 100.0 * length as f64 / bound)
                    .collect::<Vec<_>>(),
            );
            format!("{share:.1}% ± {error:.1}")
        };
        let (player, walls) = (by_player(&games, |player| player), 100.0 * walls);
        let [ours, chaser] = [&player, &by_chaser(&games)].map(share);
        println!(
            "| {side} × {side} | {walls:.0}% | {} | {ours} | {chaser} | {} | {} |",
            games.len(),
            player.times(),
            player.slowest()
        );
    }
}

fn takeovers() {
    table_head(
        "Taking over on 20 × 20",
        &["Full", "Games with an escape", "Filled by the player", "By the tail chaser"],
    );
    for percent in [10, 30, 50] {
        let hand_over = |seed| {
            let mut game = game_on(Map::empty(20, 20).unwrap(), (10, 10), false, seed);
            while game.snake().len() < 4 * percent {
                game.ending().is_none().then(|| game.follow(&TailChaser.next_moves(&game)).ok())??;
            }
            Solver::new().escape(&game.position().to_puzzle(), &Limits::none()).ok()?.map(|_| game)
        };
        let games: Vec<_> = seeds(TAKEOVERS).filter_map(hand_over).collect();
        let [player, chaser] =
            [by_player(&games, |player| player), by_chaser(&games)].map(|results| results.moves.len());
        println!("| {percent}% | {} | {player} | {chaser} |", games.len());
    }
}

fn main() {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-') && word != "quick").collect();
    let parts: [(&str, fn()); 5] = [
        ("classic", classic),
        ("effort", against_effort),
        ("cycles", with_a_cycle),
        ("walls", scattered_walls),
        ("takeovers", takeovers),
    ];
    for (_, run) in parts.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name)) {
        run();
    }
}
