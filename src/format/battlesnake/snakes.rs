//! Which snake in a request is yours, and which are its opponents.

use rustc_hash::FxHashSet;

use super::schema::{Snake, cells};
use crate::advise::Opponent;
use crate::format::error::ParseError;
use crate::format::json_error::error_at;
use crate::{Cell, Map};

pub(super) struct You<'a> {
    pub(super) snake: &'a Snake,
    pub(super) body: Vec<Cell>,
    /// Its place among the board's snakes, if it is there.
    place: Option<usize>,
    /// Where it is in the JSON.
    pub(super) path: String,
}

impl<'a> You<'a> {
    /// The request's own snake. Ids may be missing or shared, so it is known on the board by its body.
    pub(super) fn given(snake: &'a Snake, snakes: &[Snake], rows: usize) -> Self {
        let body = cells(snake.body.as_ref(), rows);
        let alike = snakes.iter().enumerate().filter(|(_, other)| cells(other.body.as_ref(), rows) == body);
        let place = alike.min_by_key(|(_, other)| other.id != snake.id).map(|(place, _)| place);
        Self { snake, body, place, path: "you".into() }
    }

    /// The one snake on the board with this id, or else with this name.
    pub(super) fn picked(text: &str, wanted: &str, snakes: &'a [Snake], rows: usize) -> Result<Self, ParseError> {
        let with = |label: fn(&Snake) -> Option<&str>| -> Vec<usize> {
            (0..snakes.len()).filter(|&place| label(&snakes[place]) == Some(wanted)).collect()
        };
        let error = |message: String| error_at(text, "board/snakes", message);
        match Some(with(Snake::id)).filter(|places| !places.is_empty()).unwrap_or_else(|| with(Snake::name))[..] {
            [place] => {
                let (snake, path) = (&snakes[place], format!("board/snakes/{place}"));
                Ok(Self { snake, body: cells(snake.body.as_ref(), rows), place: Some(place), path })
            }
            [] => {
                let labels: Vec<_> = snakes.iter().filter_map(Snake::label).map(|label| format!("{label:?}")).collect();
                let help = (!labels.is_empty()).then(|| format!("the snakes on this turn are {}", labels.join(", ")));
                let error = error(format!("no snake has the id or name {wanted:?}; it may have been eliminated"));
                Err(help.into_iter().fold(error, ParseError::help))
            }
            _ => Err(error(format!("several snakes are called {wanted:?}")).help("pick one by an id of its own")),
        }
    }

    /// All the other snakes, each with `growth` more segments on its tail.
    pub(super) fn opponents(&self, text: &str, snakes: &[Snake], rules: Company) -> Result<Vec<Opponent>, ParseError> {
        let opponent = |(place, snake): (usize, &Snake)| {
            let opponent = Opponent::new(grown(cells(snake.body.as_ref(), rules.map.rows()), rules.growth));
            opponent.check(rules.map, rules.wrap).map_err(|error| {
                let path = format!("board/snakes/{place}/body/{}", error.segment().unwrap_or(0));
                error_at(text, &path, format!("snake {} is impossible: {error}", place + 1))
            })?;
            Ok(opponent.crossable(rules.teammates_may_cross && snake.is_teammate_of(self.snake)))
        };
        snakes.iter().enumerate().filter(|&(place, _)| Some(place) != self.place).map(opponent).collect()
    }

    /// The engine takes a snake off the board when it dies, but still sends it as `you` as it was then.
    pub(super) fn check_no_crash(&self, text: &str, map: &Map) -> Result<(), ParseError> {
        let (field, fault) = match self.body.first() {
            _ if self.place.is_some() => return Ok(()),
            Some(&head) if !map.contains(head) => ("you/body/0", "segment 1 is off the board"),
            _ if self.snake.health.is_some_and(|health| health.0 <= 0) => ("you/health", "it has no health"),
            _ => return Ok(()),
        };
        Err(error_at(
            text,
            field,
            format!("your snake is impossible: {fault}, and it is not in `snakes`, so it has been eliminated"),
        ))
    }

    /// The same for one that has run into another.
    pub(super) fn check_alive(&self, text: &str, opponents: &[Opponent]) -> Result<(), ParseError> {
        if self.place.is_some() {
            return Ok(());
        }
        let body: FxHashSet<Cell> = self.body.iter().copied().collect();
        let Some(place) = opponents.iter().position(|other| other.releases().any(|(cell, _)| body.contains(&cell)))
        else {
            return Ok(());
        };
        let message = format!("your snake has been eliminated: it is not in `snakes`, and lies on snake {}", place + 1);
        Err(error_at(text, "you/body", message)
            .help("if it is alive, its body must be the same in `you` and in `snakes`"))
    }
}

/// The rules that bear on other snakes.
#[derive(Clone, Copy)]
pub(super) struct Company<'a> {
    pub(super) map: &'a Map,
    pub(super) wrap: bool,
    pub(super) teammates_may_cross: bool,
    pub(super) growth: usize,
}

/// A body with `growth` more segments stacked on its tail.
pub(super) fn grown(mut body: Vec<Cell>, growth: usize) -> Vec<Cell> {
    if let Some(&tail) = body.last() {
        body.resize(body.len() + growth, tail);
    }
    body
}
