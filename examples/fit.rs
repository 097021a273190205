//! Fits the player's weights by self-play, starting from two that are guessed.
//!
//! ```sh
//! cargo run --release --features fit --example fit -- 10 2000 6 > small.txt
//! cargo run --release --features fit --example fit -- 26 200 7 > large.txt
//! mv small.txt large.txt src/play/classic/value
//! ```
//!
//! The numbers are the board's side, the games in each round, and the rounds. After each round the weights are fitted
//! by TD(λ): a ridge regression of the moves that followed each position on its features.

use std::error::Error;

use nalgebra::{DMatrix, DVector};
use snakepath::front_end::{in_order, useful_threads};
use snakepath::play::Game;
use snakepath::play::fitting::{BORDER, EXPOSED, FEATURES, Features, KNOTS, REACH, Weights};

/// The seeds for fitting start here, far from those of the benchmark.
const FIRST_SEED: u64 = 1 << 40;
/// Less than the default, so that there is time for more games.
const EFFORT: u32 = 8;
/// The weight of each later apple, and how far the targets trust what happened over what the weights expect.
const DISCOUNT: f32 = 0.97;
const LAMBDA: f32 = 0.8;
/// The penalties on a weight's size, and on its change from one knot to the next.
const RIDGE: f64 = 3000.0;
const SMOOTHING: f64 = 12_000.0;
/// The first weights: for the mean distance to the next apple, and for each exposed move.
const FIRST_REACH: f32 = 1.0;
const FIRST_EXPOSED: f32 = 0.4;
/// How many of the latest rounds are fitted to.
const ROUNDS_KEPT: usize = 4;
/// How often the targets are worked out anew from the weights so far.
const PASSES: usize = 8;

/// For each apple of a game, the features before it and the moves to it, less the apple's luck.
type Record = Vec<(Features, f32)>;

fn main() -> Result<(), Box<dyn Error>> {
    let numbers = std::env::args().skip(1).map(|word| word.parse()).collect::<Result<Vec<usize>, _>>()?;
    let [side, games, rounds] = numbers[..] else { return Err("give the side, the games and the rounds".into()) };
    let mut first = [0.0; FEATURES];
    first[REACH] = FIRST_REACH;
    first[EXPOSED..BORDER].fill(FIRST_EXPOSED);
    let (mut weights, mut records) = (Weights([first; KNOTS]), Vec::new());
    for round in 0..rounds {
        let played = play_round(side, round * games..(round + 1) * games, &weights);
        let moves: f64 = played.iter().flatten().map(|&(_, moves)| f64::from(moves)).sum();
        eprintln!("round {}: {:.1} moves a game", round + 1, moves / games as f64);
        records.extend(played);
        records.drain(..records.len().saturating_sub(ROUNDS_KEPT * games));
        weights = fit(&records, weights)?;
    }
    print!("{weights}");
    Ok(())
}

fn play_round(side: usize, games: std::ops::Range<usize>, weights: &Weights) -> Vec<Record> {
    let mut records = Vec::new();
    let play = |game: usize| play(side, FIRST_SEED + game as u64, weights).expect("the player cannot lose");
    in_order(useful_threads(None), usize::MAX, games, play, |record| records.push(record));
    records
}

fn play(side: usize, seed: u64, weights: &Weights) -> Result<Record, Box<dyn Error>> {
    let mut game = Game::new(side, side, seed)?;
    let mut player = game.player()?.seed(seed).effort(EFFORT).weights(weights.clone());
    let mut record = Vec::new();
    while let Some(apple) = game.apple() {
        let (features, bad_luck) = (player.features(), player.bad_luck(apple));
        let route = player.route_to(apple)?;
        game.follow(&route)?;
        record.push((features, route.len() as f32 - bad_luck));
    }
    Ok(record)
}

/// The positions of all the games at one length, less their mean: only differences between them matter.
struct Stage {
    fill: f32,
    /// A column for each game.
    features: DMatrix<f32>,
    moves: DVector<f32>,
}

impl Stage {
    fn new(records: &[Record], apple: usize) -> Self {
        let mut features = DMatrix::from_fn(FEATURES, records.len(), |feature, game| records[game][apple].0[feature]);
        let (mean, moves) = (features.column_mean(), DVector::from_fn(records.len(), |game, _| records[game][apple].1));
        features.column_iter_mut().for_each(|mut game| game -= &mean);
        Self {
            fill: (apple + 1) as f32 / (records[0].len() + 1) as f32,
            features,
            moves: moves.add_scalar(-moves.mean()),
        }
    }

    /// For the two knots beside it, where their weights start and the share that they have.
    fn knots(&self) -> [(usize, f64); 2] {
        let (knot, share) = Weights::knot_before(self.fill);
        [(knot * FEATURES, 1.0 - f64::from(share)), ((knot + 1) * FEATURES, share.into())]
    }
}

fn fit(records: &[Record], mut weights: Weights) -> Result<Weights, &'static str> {
    let stages: Vec<_> = (0..records[0].len()).map(|apple| Stage::new(records, apple)).collect();
    let regression = normal_matrix(&stages).cholesky().ok_or("the regression has no solution")?;
    for _ in 0..PASSES {
        let (mut sums, mut later) = (DVector::zeros(KNOTS * FEATURES), DVector::zeros(records.len()));
        for stage in stages.iter().rev() {
            let targets = &stage.moves + DISCOUNT * &later;
            let products = (&stage.features * &targets).cast::<f64>();
            for (start, share) in stage.knots() {
                sums.rows_mut(start, FEATURES).axpy(share, &products, 1.0);
            }
            let values = stage.features.tr_mul(&DVector::from_row_slice(&weights.at(stage.fill)));
            later = LAMBDA * targets + (1.0 - LAMBDA) * values;
        }
        weights.0.as_flattened_mut().copy_from_slice(regression.solve(&sums).cast::<f32>().as_slice());
    }
    Ok(weights)
}

fn normal_matrix(stages: &[Stage]) -> DMatrix<f64> {
    let size = KNOTS * FEATURES;
    let steps = DMatrix::from_fn(size - FEATURES, size, |step, weight| {
        f64::from(weight == step + FEATURES) - f64::from(weight == step)
    });
    let mut matrix = RIDGE * DMatrix::identity(size, size) + SMOOTHING * steps.tr_mul(&steps);
    for stage in stages {
        let products = (&stage.features * stage.features.transpose()).cast::<f64>();
        for (row, row_share) in stage.knots() {
            for (column, column_share) in stage.knots() {
                let mut block = matrix.view_mut((row, column), (FEATURES, FEATURES));
                block += row_share * column_share * &products;
            }
        }
    }
    matrix
}
