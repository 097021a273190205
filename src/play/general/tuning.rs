//! The budgets of the general method, which were chosen by measuring. None of them bears on a promise.

/// The oracle is not asked on a map with more free cells than this.
pub(super) const MOST_CELLS_FOR_ORACLE: usize = 1 << 16;
/// A search for an earlier apple weighs only so many, the first on the lap.
pub(super) const MOST_APPLES: usize = 8;
/// The apples for which a lap is sought at one time.
pub(super) const APPLES_TO_REACH: usize = 3;
/// A snake that takes more laps than this to an apple counts as stuck, though it has a way there.
pub(super) const MOST_LAPS_TO_AN_APPLE: usize = 8;

/// The work for bringing an apple forward, so many moves after the apples changed. The first moves decide the most.
pub(super) fn ticks_to_hasten(effort: u32, waited: u32) -> u64 {
    u64::from(effort) * if waited == 0 { 400 } else { 15 }
}

/// The oracle's work for one question about so many cells.
pub(super) fn oracle_ticks(effort: u32, cells: usize) -> u64 {
    u64::from(effort + 8) * (16 * cells as u64).min(1 << 19)
}

/// The solver's work for an escape, a safe route or advice.
pub(super) fn solver_nodes(effort: u32, cells: usize) -> u64 {
    u64::from(effort + 8) * 32 + cells as u64 / 16
}

/// The moves until the next try for a lap through an apple. In half as many moves as a lap has free cells, half of those are new.
pub(super) fn moves_to_reach(free_cells: usize) -> u32 {
    (free_cells as u32 / 2).max(2)
}

/// After so many failures in a row, a map is taken to have no cycle through every cell.
pub(super) const TRIES_TO_FILL: u32 = 256;

/// The moves until the next try for a longer lap: few if the board may be filled, and otherwise more after many failures.
pub(super) fn moves_to_lengthen(free_cells: usize, may_fill: bool, failures: u32) -> u32 {
    if may_fill { moves_to_reach(free_cells / 3) } else { moves_to_reach(free_cells) << (failures / 8).min(4) }
}

/// The solver's work for the fewest moves to an apple.
pub(super) const NODES_FOR_BOUND: u64 = 2;
/// Reversing so many cells of a lap counts as one tick.
pub(super) const CELLS_PER_TICK: usize = 16;
/// One change in this many is by rotations, of which it makes at most so many.
pub(super) const ROTATIONS_ONE_IN: u32 = 4;
pub(super) const MOST_ROTATIONS: u32 = 12;

/// How much later a change may put an apple that is so many moves away, with so many `ticks` left of a `total`. A random `draw`
/// makes that mostly small.
pub(super) fn slack(moves: usize, (ticks, total): (u64, u64), draw: u8) -> usize {
    (((moves as u64 * u64::from(draw).pow(3)) >> 16) * ticks / total / 256) as usize
}
