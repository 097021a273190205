//! Timing each board of a set.

use std::hint::black_box;
use std::time::Instant;

/// The seconds that each board took, least first.
pub(crate) struct Times(Vec<f64>);

impl Times {
    pub(crate) fn new(mut seconds: Vec<f64>) -> Self {
        seconds.sort_by(f64::total_cmp);
        Self(seconds)
    }

    pub(crate) fn each(&self) -> &[f64] {
        &self.0
    }

    pub(crate) fn median(&self) -> f64 {
        self.0[self.0.len() / 2]
    }

    /// The mean of the middle half. Like the median it ignores outliers, but it is finer than the clock's tick.
    fn typical(&self) -> f64 {
        let middle = &self.0[self.0.len() / 4..self.0.len() - self.0.len() / 4];
        middle.iter().sum::<f64>() / middle.len() as f64
    }

    pub(crate) fn total(&self) -> f64 {
        self.0.iter().sum()
    }
}

/// Times one call, with the dropping of its result and a reading of the clock.
pub(crate) fn once<T>(call: impl FnOnce() -> T) -> f64 {
    let started = Instant::now();
    drop(black_box(call()));
    started.elapsed().as_secs_f64()
}

/// A call's result, and its time as [`once`] gives it.
pub(crate) fn timed<T: Default>(call: impl FnOnce() -> T) -> (T, f64) {
    let mut result = T::default();
    let seconds = once(|| result = black_box(call()));
    (result, seconds)
}

/// Each round, each contender in turn goes through all the boards, so that no board is run twice in a
/// row and drift hits all alike. A board's time is its typical one over the rounds, less the cost of the clock.
pub(crate) fn race<const N: usize>(
    boards: usize,
    rounds: usize,
    mut contenders: [&mut dyn FnMut(usize) -> f64; N],
) -> [Times; N] {
    let mut samples = [(); N].map(|()| vec![Vec::new(); boards]);
    for _ in 0..rounds {
        for (contender, samples) in contenders.iter_mut().zip(&mut samples) {
            samples.iter_mut().enumerate().for_each(|(board, samples)| samples.push(contender(board)));
        }
    }
    let clock = Times::new((0..10_000).map(|_| once(|| ())).collect()).typical();
    samples
        .map(|samples| Times::new(samples.into_iter().map(|samples| Times::new(samples).typical() - clock).collect()))
}
