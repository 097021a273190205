//! Every number that was chosen by measuring. No proven answer depends on any of them: only speed does.
//!
//! Effort is counted in ticks, each about one cell visited, so that a solve is the same on every run.

use std::ops::RangeInclusive;
use std::time::Duration;

// The schedule

/// The effort of the first round of search, about a millisecond: most puzzles need no second.
pub(super) const FIRST_EFFORT: u64 = 200_000;
/// Added to that for each segment, since a long snake makes every node dearer.
pub(super) const FIRST_EFFORT_PER_SEGMENT: u64 = 256;
/// Under `safe` the first round is this many times shorter: the backward search soon serves better.
pub(super) const SAFE_FIRST_ROUND_DIVISOR: u64 = 16;
/// Each round has this many times the last one's effort, so starting again wastes at most a third.
pub(super) const EFFORT_GROWTH: u64 = 4;
/// Effort stops growing here, so that sums of ticks cannot overflow.
pub(super) const MAX_EFFORT: u64 = 1 << 60;
/// A round visits at least this many nodes. On a large board one may cost more than the whole round.
pub(super) const MIN_VISITS: u64 = 8;

/// A part of a round's effort.
#[derive(Clone, Copy)]
pub struct Share {
    one_in: u64,
}

impl Share {
    pub fn of(self, effort: u64) -> u64 {
        effort / self.one_in
    }
}

/// For the escape after a route that could be the answer. A round meets many such routes.
pub(super) const ESCAPE_AFTER_ROUTE: Share = Share { one_in: 16 };
/// For the escape after a route that was only guessed from an approach. Most guesses fail.
pub(super) const ESCAPE_AFTER_GUESS: Share = Share { one_in: 256 };
/// For proving an approach fatal, which is asked once for each time that is tried.
pub(super) const TRAP_PROOF: Share = Share { one_in: 512 };
/// For finding a cycle to wait on. It is sought once for each bound, and ends a long wait at a stroke.
pub(super) const CYCLE_FOR_LAPS: Share = Share { one_in: 4 };
/// For finding a cycle for an early route, which matters only if a limit is reached.
pub(super) const CYCLE_FOR_EARLY_ROUTE: Share = Share { one_in: 16 };
/// The cells that all the surveys for dead ends may cover together, so that later rounds look further.
pub(super) const DEAD_END_CELLS: Share = Share { one_in: 16 };
/// What a question to the oracle leaves of the allowance. The first to be hard, near the root, matter most.
pub(super) const ORACLE_RESERVE: Share = Share { one_in: 4 };

// Bounds

/// The kernel waits for a cell until this move at the latest. The general flood skips over longer waits.
pub(super) const MAX_LAYERS: usize = 1024;
/// The walks that the short search may make. Those of a short snake soon repeat, so it can afford to see them out.
/// A long snake's are slow to check, and seldom come to an end.
pub(super) fn short_search_walks(girth: u32, all_open: u32) -> usize {
    match (girth, all_open) {
        (..=12, ..=12) => 4096,
        (..=60, _) => 256,
        _ => 64,
    }
}
/// More targets than this share one rectangle in the heuristic, so that an estimate stays cheap.
pub(super) const MAX_RECTANGLES: usize = 4;

/// The cells in a region: enough to hold most loops, and little beside the cost of the body.
pub fn region_cells(girth: u32) -> usize {
    1024 + 8 * girth as usize
}
/// The cells in a region without `Technique::WideRegions`: few enough to cut the smallest boards short.
pub(super) const TINY_REGION_CELLS: usize = 5;
/// A region whose rim is the best event grows this many times, so that few surveys are wasted.
pub(super) const REGION_GROWTH: usize = 4;

// Construction

/// Detours make later cells later, so another pass finds more of them open. A few keep it linear.
pub(super) const DETOUR_PASSES: usize = 4;

/// A shorter wait is left to detours, as it would not fill two laps.
pub(super) fn shortest_wait_for_laps(girth: u32) -> u32 {
    2 * girth + 8
}
/// Dives leave a cycle with this many laps of the wait to go, for detours and the search to fit the rest.
pub(super) const SPARE_LAPS: [usize; 3] = [4, 2, 1];

// Search

/// The cells that the flood for a position's key covers. More would merge a little more, at more cost.
pub(super) fn key_cells(girth: u32) -> u32 {
    64 + 8 * girth
}
/// The forced moves that one node runs through. It must stop somewhere: a ring forces moves for ever.
pub(super) fn max_forced_moves(girth: u32) -> u32 {
    girth + 64
}

// Sweeps

/// The whole bodies' part of all the work. They cost a third of what they do in `bfs`, so `auto` stays near it.
pub(super) const WHOLE_BODIES: Share = Share { one_in: 4 };
/// They wait until they are owed this much, so that easy puzzles never start them.
pub(super) const MIN_SLICE: u64 = 10_000;
/// Each partial sweep remembers this many more moves than the last, and is some six times larger.
pub(super) const MOVES_PER_SWEEP: u32 = 2;
/// The healing cells that a beam tells its walks apart by. Each multiplies its size by the girth.
pub(super) const POOLS_IN_BEAM: usize = 1;
/// The part of a memory limit that one sweep may take before it gives up, and leaves the rest to the search.
pub(super) const SWEEP_MEMORY: Share = Share { one_in: 4 };
/// The same if there is no limit.
pub(super) const MAX_SWEEP_BYTES: u64 = 1 << 30;

// Safe routes

/// The least effort for an escape through hazards: enough to walk out of them on a small board.
pub(super) const LEAST_STEM_EFFORT: u64 = 8000;
/// For the cycle after each stem that is tried.
pub(super) const CYCLE_AFTER_STEM: Share = Share { one_in: 4 };
/// The largest board on which the health that a stem needs is worked out for each cell.
pub(super) const HAZARD_CELLS: Share = Share { one_in: 16 };
/// Each stop costs a survey for dead ends and a queue of approaches. The search decides the rest.
pub const MOST_STOPS: usize = 256;

/// The moves of the plain search for an escape: enough to lay a whole new body, with a few wrong turns.
pub(super) fn wander_moves(girth: u32) -> u32 {
    32 + 2 * girth
}
/// A trap is tried at delays that grow this many times, so that one that lasts for ever is soon seen.
pub(super) const DELAY_GROWTH: u32 = 4;
/// The search examines the lanes to each stop at each position. Of more stops, one is nearly always safe.
pub(super) const MOST_STOPS_FOR_LANES: usize = 4;
/// The largest board on which lanes are examined, since each time costs the whole board.
pub(super) const LANE_CELLS: Share = Share { one_in: 64 };

// Lassos

/// The moves of a long route that are left to its lasso. Too few cannot turn the snake, and too many lack cells.
pub(super) fn moves_after_laps(girth: u32) -> RangeInclusive<u32> {
    girth * 3 / 4..=2 * girth
}
/// Sketches for each that is annealed. This many cost a small part of the annealing.
pub(super) const SKETCHES: usize = 8;
/// A sketch is scored by its moves times this, and its waits times one of the weights below.
pub(super) const SKETCH_MOVE_WEIGHT: i64 = 8;
/// Some boards need a sketch with many waits, and on others those never work.
pub(super) const SKETCH_WAIT_WEIGHTS: RangeInclusive<u32> = 0..=4;
/// The noise on a sketch's moves, as a power of two: from a quarter of a move, which breaks ties, to four.
pub(super) const SKETCH_NOISE_BITS: RangeInclusive<u32> = 0..=4;
/// The nearest way back to the loop is usually the best, but may force a longer way there.
pub(super) const CHANCE_OF_FAR_RETURN: f64 = 0.25;
/// Annealing the best lasso again often saves the last two moves.
pub(super) const CHANCE_OF_BEST_LASSO: f64 = 0.25;
/// A lasso's energy for each move to the apple.
pub(super) const MOVE_ENERGY: u32 = 4;
/// And for each wait. With less than twice a move's, it settles on routes that are short and illegal.
pub(super) const WAIT_ENERGY: u32 = 12;
/// And for each move too many to beat the best route, so that it does not drift back to that.
pub(super) const EXCESS_ENERGY: u32 = 8;
/// A rise of this much energy is accepted half of the time. At twice this, tight loops fall apart.
pub(super) const TEMPERATURE: u32 = 2;
/// Annealing ends after this many sweeps with no progress. By then a new sketch is the better bet.
pub(super) const IDLE_SWEEPS: u32 = 40;
/// Changes are made no further than this past the last fault, since the rest only follows the body.
pub(super) const PLACES_PAST_TROUBLE: usize = 24;
/// The most new cells in one change. Longer ones are made in steps.
pub(super) const LONGEST_PIECE: usize = 6;
/// A loop that a shortcut cuts off is usually worth keeping, since cells are scarce.
pub(super) const CHANCE_OF_GRAFT: f64 = 0.75;
/// The edges of such a loop that are looked at for a place to join it on.
pub(super) const EDGES_TO_GRAFT: usize = 16;

// Life

/// A hungry snake heads for an apple once its health is within this of the distance, which leaves room for hazards.
pub(super) const HUNGER_MARGIN: u32 = 30;
/// Of more apples, the search for a long life heads for none: it comes to one anyway.
pub(super) const MOST_APPLES_TO_SEEK: usize = 32;

// Several meals

/// The table of best orders has a row for each set of apples. For this many it takes some 20 ms and 8 MB.
pub const MOST_APPLES_FOR_ORDERS: usize = 16;
/// Of more apples than that, up to this many are bounded by a spanning tree, which costs their square for each set.
pub(super) const MOST_APPLES_FOR_TREES: usize = 128;
/// The entries in all the tables of distances round walls. Past this, distances ignore walls.
pub(super) const MAX_DISTANCE_ENTRIES: usize = 1 << 25;
/// Tolls are adjusted this many times. More gain under a move.
pub(super) const TOLL_ROUNDS: usize = 60;
/// The effort of the first round, which is all that a short snake needs.
pub(super) const FIRST_EFFORT_WITH_MEALS: u64 = 40_000;
/// The work of the learner that raises the bound, beside the one that tries to beat the best route. The beam's route is
/// often the shortest, and then the second proves that in one step.
pub(super) const RISING_WITH_ROUTE: Share = Share { one_in: 4 };
/// The best-first search's work beside the learners'. It is the better of the two only on the way to a target.
pub(super) fn tree_share(has_target: bool) -> Share {
    Share { one_in: if has_target { 1 } else { 32 } }
}
/// The whole bodies' part of the work once there is a route. Until then, they may be alone in proving that there is none.
pub(super) const WHOLE_BODIES_WITH_ROUTE: Share = Share { one_in: 32 };
/// On a board with no more free cells than this, a route with several meals keeps meeting its own trail. That leaves
/// the bounds weak and the bodies few, so the whole bodies have all the work but the share below.
pub(super) const CELLS_OF_SMALL_BOARD: usize = 25;
pub(super) const OTHERS_ON_SMALL_BOARD: Share = Share { one_in: 8 };
/// The beam's effort once there is a route, when the proof matters more.
pub(super) const LEGS_WITH_ROUTE: Share = Share { one_in: 8 };
/// The beam tries a leg to this many apples from each walk.
pub(super) const APPLES_PER_LEG: usize = 3;
/// Until one of the beam's walks is known to have room to move for ever, each gets this effort to show that.
pub(super) fn effort_for_room(girth: u32) -> u64 {
    64 * u64::from(girth)
}
/// On a board of up to this many cells, the beam floods from each walk to judge it.
pub(super) const MOST_CELLS_FOR_OUTLOOK: usize = 4096;
/// The effort for which the beam holds one more walk, for each meal. It is about four times what the walk costs.
pub(super) fn ticks_per_walk(cells: usize) -> u64 {
    64 * cells.min(MOST_CELLS_FOR_OUTLOOK) as u64
}
/// The entries of the nogoods that one state keeps. Older ones are dropped, since each visit reads them all.
pub(super) const MAX_NOGOOD_ENTRIES: usize = 4096;
/// An end that is fatal is tried again with only this many of the route's last cells, to learn more from it.
pub(super) const FATAL_ENDINGS: [usize; 3] = [2, 6, 18];
/// The effort for each of those tries.
pub(super) const FATAL_ENDING_EFFORT: u64 = 2000;

// The cycle oracle

/// The oracle takes time and memory in proportion to the square of a question's cells.
pub(super) const MAX_ORACLE_CELLS: usize = 4096;
/// The nodes before the oracle's first restart. Early choices are often wrong, so it starts low.
pub(super) const FIRST_RESTART_NODES: usize = 100;
/// Each run between restarts is longer than the last by this part, so that one is complete in the end.
pub(super) const RESTART_GROWTH: Share = Share { one_in: 2 };
/// Probing starts once a run has this many nodes for each cell, since it then costs no more than a run.
pub(super) const PROBE_FROM_NODES_PER_CELL: usize = 2;
/// Dropping one loose end of a matching may complete another, so only one in this many is dropped at a time.
pub(super) const LOOSE_ENDS_PER_DROP: usize = 8;
/// A window that holds a longer cycle nearly always shows it within this many nodes.
pub(super) const NODES_PER_WINDOW: usize = 20;
/// Small windows are quick and large ones find more, so sizes are drawn at random.
pub(super) const WINDOW_CELLS: RangeInclusive<u32> = 40..=200;
/// An open question is asked again only with more than this many times the effort that it had.
pub(super) const RETRY_FACTOR: u64 = 2;

// Limits and scratch

/// The clock and the cancel are read once in this many ticks, which take some tens of microseconds.
pub(super) const TICKS_PER_POLL: u64 = 2048;
/// Often enough for a progress line to look live.
pub(super) const REPORT_EVERY: Duration = Duration::from_millis(50);
/// The part of a memory limit that a solver may keep for its next solve, where it is not counted.
pub const KEPT_MEMORY: Share = Share { one_in: 8 };
/// Smaller lists grow without asking the system first, so that ordinary solves never ask.
pub(super) const FIRST_HEADROOM_CHECK: usize = 1 << 20;
/// The system is asked again each time that lists have grown by this part.
pub(super) const HEADROOM_CHECK_GROWTH: Share = Share { one_in: 8 };
/// What it is asked for: enough for lists of this many bytes to double, and to grow until the next check.
pub(super) fn headroom(bytes: usize) -> usize {
    bytes.saturating_add(bytes / 2).saturating_add(8 << 20)
}
/// After a longer walk, giving the trail's pages back is quicker than clearing its cells.
pub(super) const MAX_CELLS_TO_CLEAR: usize = 1 << 16;
/// A larger table is given back and not cleared, which every later solve would pay for.
pub(super) const MAX_ENTRIES_TO_CLEAR: usize = 1024;
