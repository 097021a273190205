//! Plays games, and sums them up.

use std::time::Instant;

use snakepath::play::Game;

use super::common::time;
use super::rivals::Rival;

#[derive(Default)]
pub(crate) struct Results {
    /// Of the games that were won: those that came to all cells, or to all but one on an empty board with both sides odd.
    pub(crate) moves: Vec<f64>,
    /// Of every game, at its end.
    pub(crate) lengths: Vec<usize>,
    /// The player's time for each call.
    seconds: Vec<f64>,
}

/// The mean and its standard error.
pub(crate) fn mean(numbers: &[f64]) -> (f64, f64) {
    let (count, mean) = (numbers.len() as f64, numbers.iter().sum::<f64>() / numbers.len() as f64);
    (mean, (numbers.iter().map(|number| (number - mean).powi(2)).sum::<f64>() / (count - 1.0) / count).sqrt())
}

impl Results {
    pub(crate) fn of<R: Rival>(games: impl Iterator<Item = (Game, R)>) -> Self {
        let mut results = Self::default();
        for (mut game, mut player) in games {
            let (start, cells) = (game.position().to_puzzle(), game.position().map().free_cells());
            let is_classic = !start.wrap() && cells == start.map().rows() * start.map().columns();
            let goal = if is_classic { cells & !1 } else { cells };
            while game.snake().len() < goal && game.ending().is_none() {
                let started = Instant::now();
                let moves = player.next_moves(&game);
                results.seconds.push(started.elapsed().as_secs_f64());
                if moves.is_empty() || game.follow(&moves).is_err() {
                    break;
                }
            }
            results.moves.extend((game.snake().len() >= goal).then_some(game.moves() as f64));
            results.lengths.push(game.snake().len());
        }
        results.seconds.sort_by(f64::total_cmp);
        results
    }

    pub(crate) fn lost(&self) -> usize {
        self.lengths.len() - self.moves.len()
    }

    /// The mean with its standard error, and the games that were not filled, if there are any.
    pub(crate) fn moves(&self) -> String {
        let ((mean, error), games) = (mean(&self.moves), self.lengths.len());
        match (self.moves.len(), self.lost()) {
            (0, _) => format!("none of {games} filled"),
            (1, _) => format!("{mean}; 1 of {games} filled"),
            (_, 0) => format!("{mean:.0} ± {error:.0}"),
            (won, _) => format!("{mean:.0} ± {error:.0}; {won} of {games} filled"),
        }
    }

    /// For a game, and for all calls but one in a thousand.
    pub(crate) fn times(&self) -> String {
        let a_game = self.seconds.iter().sum::<f64>() / self.lengths.len() as f64;
        format!("{} | {}", time(a_game), time(self.seconds[self.seconds.len() * 999 / 1000]))
    }

    pub(crate) fn slowest(&self) -> String {
        time(self.seconds[self.seconds.len() - 1])
    }
}
