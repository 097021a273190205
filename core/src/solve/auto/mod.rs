//! The `auto` engine. It takes what the [kernel](super::kernel) leaves, and proves most of that with no search, by
//! meeting a lower bound with a route.
//!
//! | Module | Purpose |
//! |---|---|
//! | [`schedule`] | The order in which everything else is tried; start here |
//! | [`goal`] | Where a route must go next, and a bound on what is left after that |
//! | [`bound`] | Lower bounds: floods of a relaxed puzzle, and what must happen first |
//! | [`construct`] | Routes that may meet a bound. None of it needs a proof |
//! | [`search`] | Best-first search, where the two do not meet |
//! | [`learn`] | For routes with several meals, a search by deadline that learns why trails fail |
//! | [`sweep`] | Breadth-first searches by time, for short snakes and for health |
//! | [`safe`] | Escapes, and bounds on when an apple can be eaten safely |
//! | [`life`] | How long the snake can live, with any number of meals |
//! | [`fill`] | Floods of the whole board, for callers who score positions |
//!
//! Every number that steers them is in [`tuning`](super::tuning).

mod bound;
mod construct;
mod fill;
mod goal;
mod learn;
mod life;

mod safe;
mod schedule;
mod search;
mod sweep;

use self::bound::{EventCheck, Events, Flood, HealthFlood};
use self::construct::{Attempt, Detours};
pub use self::fill::Claim;
use self::goal::{Leg, Stages};
pub use self::life::Life;

pub(super) use self::safe::Diet;
use self::safe::{Lanes, NestedScratch};
use self::schedule::Searches;
use self::search::ShortSearch;
use super::Stop;
use super::bounds::Bounds;
use super::budget::Budget;
use super::fingerprint::Table;
use super::kernel::{Finding, Kernel};
use super::stamped::Stamped;
use super::techniques::{Technique, Techniques};
use super::trail::{NEVER, Trail, TrailBuffers};
use crate::Escape;
use crate::puzzle::{Index, View};

/// Cells one move apart. Unless it is said to start elsewhere, the first is the head's.
type Path = Vec<Index>;

/// The engine's memory, kept from one solve to the next.
#[derive(Default)]
pub(super) struct Auto {
    trail: TrailBuffers,
    scratch: Scratch,
    searches: Searches,
    short_search: ShortSearch,
}

/// Each technique's memory.
#[derive(Default)]
struct Scratch {
    flood: Flood,
    health_flood: HealthFlood,
    detours: Detours,
    events: Events,
    /// What stands in for `events` during the search for an escape's stem.
    stem_events: Events,
    event_check: EventCheck,
    /// The keys of positions from which there is no escape.
    traps: Table<()>,
    lanes: Lanes,
    /// The cells that a race has come to.
    claimed: Stamped,
    nested: Option<Box<NestedScratch>>,
}

/// A position, and the means to prove things about it. Each technique's file adds its methods.
struct Prover<'a, 'limits> {
    trail: Trail<'a>,
    bounds: &'a mut Bounds,
    budget: &'a mut Budget<'limits>,
    scratch: &'a mut Scratch,
    techniques: Techniques,
    stages: Stages<'a>,
    /// The leg that the trail was on when it was last [aimed](Self::aim).
    leg: Leg<'a>,
    /// Whether any cell heals.
    heals: bool,
    /// The budget's ticks when this puzzle was begun.
    first_tick: u64,
    /// Whether it has been proven that there is no route.
    is_unreachable: bool,
    /// The first round leaves out what only hard puzzles repay.
    is_first_round: bool,
    /// The ticks that the current round may take.
    effort: u64,
    /// The bound that laps were last planned for.
    laps_planned_for: u32,
}

impl Auto {
    /// Goes on from what the `kernel` has found, if the puzzle was for it.
    pub(super) fn solve(
        &mut self,
        puzzle: &View,
        (kernel, mut finding): (&Kernel, Finding),
        techniques: Techniques,
        bounds: &mut Bounds,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let Some(least) = finding.least() else { return Ok(()) };
        bounds.raise(least, budget);
        let (trail, is_one_leg) = (Trail::new(puzzle, &mut self.trail, budget)?, goal::is_last_leg(puzzle));
        let mut route = None;
        if is_one_leg && finding == Finding::Shortest(least) {
            route = Some(kernel.route(least));
        } else if is_one_leg
            && puzzle.map.is_small()
            && !trail.is_stop(trail.head())
            && techniques.has(Technique::ShortSearch)
        {
            finding = self.short_search.run(&trail, kernel, least, budget)?;
            let Some(least) = finding.least() else { return Ok(()) };
            bounds.raise(least, budget);
            route = (finding == Finding::Shortest(least)).then(|| self.short_search.route());
        }
        if let Some(route) = route.take_if(|route| puzzle.accepts(route)) {
            bounds.offer(route, None, budget);
            return Ok(());
        }
        let mut prover = Prover::new(trail, &mut self.scratch, techniques, bounds, budget);
        if let Some(route) = route {
            let path: Path = puzzle.graph().walk(puzzle.head(), route.iter().copied()).collect();
            if prover.try_path(&path, 0)? == Attempt::Accepted {
                return Ok(());
            }
        }
        prover.run_rounds(&mut self.searches)
    }

    /// How the snake, as it stands, can move for ever; `None` if it cannot.
    pub(super) fn escape(
        &mut self,
        puzzle: &View,
        diet: Diet,
        techniques: Techniques,
        budget: &mut Budget,
    ) -> Result<Option<Escape>, Stop> {
        let trail = Trail::new(puzzle, &mut self.trail, budget)?;
        Prover::new(trail, &mut self.scratch, techniques, &mut Bounds::default(), budget).run_escape_rounds(diet)
    }
}

impl<'a, 'limits> Prover<'a, 'limits> {
    fn new(
        trail: Trail<'a>,
        scratch: &'a mut Scratch,
        techniques: Techniques,
        bounds: &'a mut Bounds,
        budget: &'a mut Budget<'limits>,
    ) -> Self {
        scratch.event_check.oracle.reset();
        for events in [&mut scratch.events, &mut scratch.stem_events] {
            events.region.uses_seams = techniques.has(Technique::Seams);
        }
        scratch.traps.clear();
        let puzzle = trail.puzzle;
        let mut prover = Self {
            trail,
            bounds,
            first_tick: budget.ticks,
            budget,
            scratch,
            techniques,
            stages: Stages::new(puzzle),
            leg: Leg::first(puzzle),
            heals: puzzle.heals(),
            is_unreachable: false,
            is_first_round: techniques.has(Technique::FirstRound),
            effort: 0,
            laps_planned_for: 0,
        };
        prover.start_round(schedule::first_effort(puzzle));
        prover
    }

    fn uses(&self, technique: Technique) -> bool {
        self.techniques.has(technique)
    }

    /// Records that every route ends at `time` or later, or is no better than the best.
    fn prove(&mut self, time: u32) {
        match time.min(self.best()) {
            NEVER.. => self.is_unreachable = true,
            time => self.bounds.raise(time - self.trail.start, self.budget),
        }
    }

    /// Whether the best route is proven shortest, or it is proven that there is none.
    fn is_settled(&self) -> bool {
        self.is_unreachable || self.proven() >= self.best()
    }

    /// The time before which no route ends.
    fn proven(&self) -> u32 {
        self.trail.start + self.bounds.lower()
    }

    /// The time at which the best route so far ends.
    fn best(&self) -> u32 {
        self.bounds.upper().map_or(NEVER, |moves| self.trail.start + moves)
    }

    /// See [`Trail::all_open`].
    fn all_open(&self) -> u32 {
        self.trail.all_open(if self.has_meals_on_the_way() { self.trail.apples_left() } else { 1 })
    }

    fn has_damage(&self) -> bool {
        self.trail.health().is_some() && !self.trail.puzzle.damage.is_empty()
    }

    /// The last time at which the leg could usefully end. Without healing, each move costs health.
    fn latest(&self) -> u32 {
        let meals = if self.leg.passes_apples { self.trail.apples_left() } else { 0 };
        let with_meals = |health: u32| health.saturating_add(meals.saturating_mul(self.trail.puzzle.rules.full_health));
        let lasts = self.trail.health().filter(|_| !self.heals).map_or(NEVER, with_meals);
        (self.best() - 1).saturating_sub(self.leg.rest).min(self.trail.now().saturating_add(lasts))
    }
}
