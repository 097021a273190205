//! Another snake on the board.

use crate::{Cell, Direction, MAX_RELEASE, Map, Puzzle, PuzzleError};

/// Another snake on the board. To a route, its body is timed cells that open tail first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opponent {
    body: Vec<Cell>,
    health: Option<u32>,
    squad: Option<u32>,
    vacated: usize,
}

impl Opponent {
    /// The number of the squad that your own snake is in.
    pub const YOUR_SQUAD: u32 = 0;

    /// A snake with these segments, head first. The last ones may share a cell.
    pub fn new(body: impl IntoIterator<Item = Cell>) -> Self {
        Self { body: body.into_iter().collect(), health: None, squad: None, vacated: 0 }
    }

    /// Its health. By default it never starves.
    #[must_use]
    pub fn health(self, health: impl Into<Option<u32>>) -> Self {
        Self { health: health.into(), ..self }
    }

    /// The number of its squad, which for your teammates is [`YOUR_SQUAD`](Self::YOUR_SQUAD). By default it has none.
    #[must_use]
    pub fn squad(self, squad: impl Into<Option<u32>>) -> Self {
        Self { squad: squad.into(), ..self }
    }

    /// How many of its last segments have left their cells, and count only towards its length. Each move of your snake
    /// alone adds one, since the opponent's tail goes on, and nothing says where its head has gone.
    #[must_use]
    pub fn vacated(self, segments: usize) -> Self {
        Self { vacated: segments.min(self.body.len()), ..self }
    }

    /// The segments, head first.
    #[must_use]
    pub fn body(&self) -> &[Cell] {
        &self.body
    }

    /// See [`health`](Self::health).
    #[must_use]
    pub fn health_left(&self) -> Option<u32> {
        self.health
    }

    /// See [`squad`](Self::squad).
    #[must_use]
    pub fn squad_number(&self) -> Option<u32> {
        self.squad
    }

    /// See [`vacated`](Self::vacated).
    #[must_use]
    pub fn vacated_segments(&self) -> usize {
        self.vacated
    }

    /// The cells that it is on, each with the first move that may end there if it does not eat.
    pub fn releases(&self) -> impl Iterator<Item = (Cell, u32)> + '_ {
        let body = &self.body[..self.body.len() - self.vacated];
        let is_first_on_cell = move |&(at, cell): &(usize, &Cell)| at == 0 || body[at - 1] != *cell;
        body.iter().enumerate().filter(is_first_on_cell).map(move |(at, &cell)| (cell, (body.len() - at) as u32))
    }

    /// The cells that its head is next to, walls too.
    pub(crate) fn beside_head<'a>(&'a self, map: &'a Map, wrap: bool) -> impl Iterator<Item = Cell> + 'a {
        Direction::ALL.into_iter().filter_map(move |step| map.beside(self.body[0], step, wrap))
    }

    /// It may lie on walls: a deadly hazard can appear under a snake.
    #[doc(hidden)]
    pub fn check(&self, map: &Map, wrap: bool) -> Result<(), PuzzleError> {
        if self.health == Some(0) {
            return Err(PuzzleError::NoHealth);
        } else if self.body.len() > MAX_RELEASE as usize {
            return Err(PuzzleError::OpensTooLate { entry: 0 });
        }
        let check = |map: Map| Puzzle::builder(map).snake(self.body.iter().copied()).wrap(wrap).check_snake();
        match check(map.clone()) {
            Err(PuzzleError::SegmentOnWall { .. }) => check(Map::empty(map.rows(), map.columns())?),
            verdict => verdict,
        }
    }
}
