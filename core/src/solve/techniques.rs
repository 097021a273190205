//! Switches for the parts of `auto`, so that tests and the ablation benchmark can try it without each.

/// A part of the `auto` engine. Answers do not depend on any of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Technique {
    /// The beeline and the flood on bitboards.
    Kernel,
    /// The short search over whole bodies, for what the kernel leaves open.
    ShortSearch,
    /// Spending waits in detours.
    Detours,
    /// Spending long waits in laps.
    Laps,
    /// The first-event bound.
    FirstEvent,
    /// Regions that hold most boards whole. Without it they start tiny, so that small boards test their rims.
    WideRegions,
    /// Merging positions with the same future.
    Merge,
    /// The cycle oracle.
    Oracle,
    /// Colour counts and the oracle where a wrapped board has no chessboard colouring.
    Seams,
    /// A round of search before the work that only hard puzzles are worth.
    FirstRound,
    /// Jumping ahead to the first event.
    Dives,
    /// The flood that tracks health.
    HealthFlood,
    /// The sweep over whole bodies.
    WholeBodies,
    /// The sweep that bounds health by a few moves and the healing cells.
    ShortMemory,
    /// The sweep that builds routes for a hungry snake.
    Beam,
    /// Ruling out apples that are never safe.
    DeadEnds,
    /// The search backwards from the apples.
    Approaches,
    /// The bound from keeping an escape to one side of its route.
    Lanes,
    /// Annealing a route together with its escape.
    Lassos,
    /// Trying a path to the tail before searching for an escape.
    TailChase,
    /// Trying a short search with no bounds before the full search for an escape.
    Wander,
    /// The caps and the merging in the search for the longest life.
    LifeCaps,
    /// The beam search for a route through several apples.
    Legs,
    /// For the goal `all`, the table of best orders, or the tolls on trees.
    Orders,
    /// For routes that eat on the way, the search by deadline.
    Learning,
}

impl Technique {
    /// Every technique.
    pub const ALL: &[Self] = &[
        Self::Kernel,
        Self::ShortSearch,
        Self::Detours,
        Self::Laps,
        Self::FirstEvent,
        Self::WideRegions,
        Self::Merge,
        Self::Oracle,
        Self::Seams,
        Self::FirstRound,
        Self::Dives,
        Self::HealthFlood,
        Self::WholeBodies,
        Self::ShortMemory,
        Self::Beam,
        Self::DeadEnds,
        Self::Approaches,
        Self::Lanes,
        Self::Lassos,
        Self::TailChase,
        Self::Wander,
        Self::LifeCaps,
        Self::Legs,
        Self::Orders,
        Self::Learning,
    ];
}

/// One bit for each technique that is off.
#[derive(Clone, Copy, Default)]
pub(crate) struct Techniques(u32);

impl Techniques {
    pub(crate) fn without(off: &[Technique]) -> Self {
        Self(off.iter().fold(0, |bits, &technique| bits | 1 << technique as u32))
    }

    #[inline]
    pub(crate) fn has(self, technique: Technique) -> bool {
        self.0 & 1 << technique as u32 == 0
    }
}
