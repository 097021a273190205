//! Other snakes, and what they may be taken to do.

use crate::{Cell, Direction, Map, Puzzle, PuzzleError};

/// Another snake on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opponent {
    body: Vec<Cell>,
    health: Option<u32>,
    can_be_crossed: bool,
}

impl Opponent {
    /// A snake with these segments, head first. The last ones may share a cell.
    pub fn new(body: impl IntoIterator<Item = Cell>) -> Self {
        Self { body: body.into_iter().collect(), health: None, can_be_crossed: false }
    }

    /// Whether its body is no obstacle, as a teammate's may be. Its head can still meet yours.
    #[must_use]
    pub fn crossable(self, can_be_crossed: bool) -> Self {
        Self { can_be_crossed, ..self }
    }

    /// Its health. By default it never starves.
    #[must_use]
    pub fn health(self, health: impl Into<Option<u32>>) -> Self {
        Self { health: health.into(), ..self }
    }

    /// See [`health`](Self::health).
    #[must_use]
    pub fn health_left(&self) -> Option<u32> {
        self.health
    }

    /// The segments, head first.
    #[must_use]
    pub fn body(&self) -> &[Cell] {
        &self.body
    }

    /// See [`crossable`](Self::crossable).
    #[must_use]
    pub fn can_be_crossed(&self) -> bool {
        self.can_be_crossed
    }

    /// The cells that it closes, each with the first move that may end on it if the snake does not eat.
    pub fn releases(&self) -> impl Iterator<Item = (Cell, u32)> + '_ {
        let body = if self.can_be_crossed { &[] } else { &self.body[..] };
        let is_first_on_cell = |&(at, cell): &(usize, &Cell)| at == 0 || self.body[at - 1] != *cell;
        body.iter().enumerate().filter(is_first_on_cell).map(|(at, &cell)| (cell, (self.body.len() - at) as u32))
    }

    /// The cells that its head is next to, walls too.
    pub(crate) fn beside_head<'a>(&'a self, map: &'a Map, wrap: bool) -> impl Iterator<Item = Cell> + 'a {
        Direction::ALL.into_iter().filter_map(move |step| map.beside(self.body[0], step, wrap))
    }

    /// What the model `cautious` closes to a snake of `length` segments.
    pub(crate) fn threats<'a>(
        &'a self,
        map: &'a Map,
        wrap: bool,
        length: usize,
    ) -> impl Iterator<Item = (Cell, u32)> + 'a {
        self.beside_head(map, wrap).filter(move |_| self.body.len() >= length).map(|cell| (cell, 2))
    }

    /// It may lie on walls: a deadly hazard can appear under a snake.
    #[doc(hidden)]
    pub fn check(&self, map: &Map, wrap: bool) -> Result<(), PuzzleError> {
        if self.health == Some(0) {
            return Err(PuzzleError::NoHealth);
        }
        let check = |map: Map| Puzzle::builder(map).snake(self.body.iter().copied()).wrap(wrap).check_snake();
        match check(map.clone()) {
            Err(PuzzleError::SegmentOnWall { .. }) => check(Map::empty(map.rows(), map.columns())?),
            verdict => verdict,
        }
    }
}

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
