//! The prover's budgets, which were chosen by measuring. No proof rests on them.

/// The ticks for refuting one question in the first round. A round in which that falls short is given up after as many again
/// times `PATIENCE`, and the next has `GROWTH` times as many.
pub(super) const FIRST_TICKS_PER_QUESTION: u64 = 200_000;
pub(super) const PATIENCE: u64 = 1;
pub(super) const GROWTH: u64 = 4;

/// What it costs to make a lemma, apart from floods, and to take one vertex through one case of a refutation.
pub(super) const TICKS_PER_LEMMA: usize = 40;
pub(super) const TICKS_PER_VERTEX: usize = 8;
/// The memory of a lemma, apart from its lists.
pub(super) const BYTES_PER_LEMMA: usize = 200;

/// Where trying the rule `events` mostly fails, each success earns this many more tries, and so many positions earn one.
pub(super) const TRIES_PER_SUCCESS: u32 = 2;
pub(super) const POSITIONS_PER_TRY: u32 = 32;

/// With a memory of fewer moves than this, a flood to forget more costs more than it saves.
pub(super) const LEAST_MEMORY_FOR_FLOODS: u32 = 8;

/// The cases before a refutation first starts again. Early choices are often wrong, so it is low.
pub(super) const FIRST_RESTART: u64 = 40;
/// The most cases inside one another, each of which takes a frame of the stack.
pub(super) const DEEPEST: usize = 1000;

/// The solver's work on whether a position has an escape, in nodes.
pub(super) const NODES_FOR_ESCAPE: u64 = 200;

/// Where the rule `sides` applies, the other rules have the first turn, of so many nodes. Each turn of `sides` has so many times more,
/// and the others then as many as it had.
pub(super) const FIRST_TURN: u64 = 500;
pub(super) const TURN_GROWTH: u64 = 8;
