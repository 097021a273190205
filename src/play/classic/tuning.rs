//! Every number of the player's that was chosen by measuring. None of them bears on the [guarantee](super::guarantee),
//! which explains debts and repayments. Sweeps, detours and the guide belong to the [search](super::search).
//!
//! A tick is the work of about one move. The search's numbers were compared by the cost of the route that it finds,
//! on the same positions from games on 30 × 30.

// Annealing

/// A cap on the work for each unit of effort. At the default effort it keeps an apple within a frame of 16 ms.
pub(super) const TICKS_PER_EFFORT: u64 = 6000;
/// The ticks that trying a detour costs, besides one for each of its moves.
pub(super) const TICKS_PER_DETOUR: u64 = 8;
/// The first sweep's temperature, in moves. Half of it does as well, and three times as much is worse.
pub(super) fn temperature(area: u32) -> f32 {
    const PER_SIDE: f32 = 0.12;
    const MOST: f32 = 3.6;
    (PER_SIDE * (area as f32).sqrt()).min(MOST)
}
/// The flood that values a route is dear. It runs only if the route would be accepted were its result better than the
/// current route's by this share.
pub(super) const OUTLOOK_MARGIN: f32 = 0.08;
/// The most moves of debt that a sweep aims for. With 50, games are 2% longer.
pub(super) const MOST_CREDIT: u32 = 400;
/// The guide may plan to eat up to this many moves later than the current route does.
pub(super) const LATER_DEADLINES: u32 = 8;
/// Whole new routes in each sweep. They differ only in how they break ties, so more do not help.
pub(super) const FRESH_ROUTES: u32 = 2;

// Detours

/// How many forks a detour takes at random before it steers. The number is drawn from this list.
pub(super) const RANDOM_FORKS: [u32; 8] = [0, 0, 0, 0, 1, 2, 3, 6];
/// One detour in this many follows the guide. The others rejoin the route.
pub(super) const GUIDED_ONE_IN: u32 = 4;
/// A detour that rejoins aims for a cell of the route up to this many moves ahead: near or far, at even odds.
pub(super) const NEAR_REJOIN: u64 = 8;
pub(super) const FAR_REJOIN: u64 = 30;
/// How many moves later than the route such a detour expects to eat. Routes along the streets differ by multiples of 4.
pub(super) const DEADLINE_CHANGES: [i32; 4] = [0, 0, -4, 4];
/// A detour is dropped if it adds more moves than this to the route. A long one may be what packs the body tightly.
pub(super) const MOST_EXTRA_MOVES: u32 = 48;

// Repayments

/// The forks on a stem at which two ways are sought. With 1, games are about 1% longer.
pub(super) const FORKS_FOR_REPAYMENT: u32 = 6;
pub(super) const LONGEST_STEM: u32 = 100;
/// The work allowed for finding a way of so many moves. One that is found at all seldom needs much backtracking.
pub(super) fn ticks_for_way(moves: u32) -> u64 {
    5 * u64::from(moves) + 24
}
/// Stems to try for a snake's start, where a failure is an error and time is no object.
pub(super) const TRIES_AT_START: u32 = 16;

// The opening

/// The snake may leave the streets until it covers a fifth of the board. After that, the debt costs more than it saves.
pub(super) fn longest_off_the_streets(area: u32) -> u32 {
    area / 5
}
pub(super) const TRIES_OFF_THE_STREETS: u32 = 4;
/// The solver's node limit for a route off the streets. A snake that short seldom needs any search.
pub(super) const NODES_OFF_THE_STREETS: u64 = 20;
