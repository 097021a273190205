//! What other snakes may be taken to do.

/// What opponents are taken to do. In each model their bodies leave tail first. The [`Lookahead`](super::Lookahead) goes
/// as far as it can under `Territory`, one turn under `Cautious`, and none under `Still`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Model {
    /// Their heads go nowhere that matters.
    Still,
    /// On the first move, a snake that is no shorter than yours takes each cell beside its head.
    Cautious,
    /// Each takes every cell that it can reach first, or at the same time as you if it is no shorter. The cell
    /// is closed until its whole body could have passed.
    Territory,
}

impl Model {
    /// Every model.
    pub const ALL: &[Self] = &[Self::Still, Self::Cautious, Self::Territory];

    /// The model's name in lower case.
    #[must_use]
    pub const fn name(self) -> &'static str {
        ["still", "cautious", "territory"][self as usize]
    }
}

crate::named!(Model);
