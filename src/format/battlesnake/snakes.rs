//! Which snake in a request is yours, and which are its opponents.
//!
//! Some engines leave an eliminated snake in the list, as it was when it died. It is no obstacle, so each one that can be
//! seen to be dead is left out.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Damage;
use super::schema::{Snake, cells};
use crate::advise::Opponent;
use crate::format::error::ParseError;
use crate::format::json_error::error_at;
use crate::{Cell, Direction, Map};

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

    /// The other snakes that can outlive this move, each with `growth` more segments on its tail.
    pub(super) fn opponents(
        &self,
        text: &str,
        snakes: &[Snake],
        setting: Setting,
        warnings: &mut Vec<String>,
    ) -> Result<Vec<Opponent>, ParseError> {
        let (yours, mut opponents) = (FxHashSet::from_iter(&self.body), Vec::new());
        let mut squads = FxHashMap::from_iter([(self.snake.squad().unwrap_or_default(), Opponent::YOUR_SQUAD)]);
        // The last snake that was found on each cell.
        let (mut owners, mut overlap) = (FxHashMap::default(), None);
        for (place, snake) in snakes.iter().enumerate().filter(|&(place, _)| Some(place) != self.place) {
            let body = cells(snake.body.as_ref(), setting.map.rows());

            if cause_of_death(snake, &body, setting.map).is_some() {
                continue;
            }
            let next_squad = Opponent::YOUR_SQUAD + squads.len() as u32;
            let squad =
                snake.squad().filter(|_| setting.has_squads).map(|name| *squads.entry(name).or_insert(next_squad));
            let may_cross = setting.teammates_may_cross && squad == Some(Opponent::YOUR_SQUAD);
            // A constrictor's health is restored every turn.
            let health =
                snake.health.filter(|_| setting.growth == 0).map(|health| u32::try_from(health.0).unwrap_or(u32::MAX));
            let opponent = Opponent::new(grown(body.clone(), setting.growth)).health(health).squad(squad);
            opponent.check(setting.map, setting.wrap).map_err(|error| {
                let path = format!("board/snakes/{place}/body/{}", error.segment().unwrap_or(0));
                error_at(text, &path, format!("snake {} is impossible: {error}", place + 1))
            })?;
            // Two living snakes never share a cell, and only a living one is asked for its move.
            let is_under_you = !may_cross && body.iter().any(|cell| yours.contains(cell));
            if is_under_you && self.place.is_none() {
                let cause = format!("it is not in `snakes`, and lies on snake {}", place + 1);
                let error = error_at(text, "you/body", format!("your snake has been eliminated: {cause}"));
                return Err(error.help("if it is alive, its body must be the same in `you` and in `snakes`"));
            } else if !is_under_you && !setting.must_starve(snake, body[0]) {
                let others = body.into_iter().filter_map(|cell| owners.insert(cell, place));
                overlap = overlap.or(others.filter(|&other| other != place).last().zip(Some(place)));
                opponents.push(opponent);
            }
        }
        warnings.extend(overlap.filter(|_| !setting.teammates_may_cross).map(|(first, second)| {
            let (first, second) = (first + 1, second + 1);
            format!(
                "snakes {first} and {second} share a cell, so one is dead; nothing shows which, so both are obstacles"
            )
        }));
        Ok(opponents)
    }

    /// The engine still sends a snake that has died as `you`, as it was then.
    pub(super) fn check_alive(&self, text: &str, map: &Map) -> Result<(), ParseError> {
        let Some((field, cause)) = cause_of_death(self.snake, &self.body, map) else { return Ok(()) };
        let message = format!("your snake is impossible: {cause}, so it has been eliminated");
        Err(error_at(text, &format!("{}/{field}", self.path), message))
    }
}

/// The field of a snake that shows it to be dead, and how.
fn cause_of_death(snake: &Snake, body: &[Cell], map: &Map) -> Option<(&'static str, &'static str)> {
    let (&head, rest) = body.split_first()?;
    if !map.contains(head) {
        Some(("body/0", "the head is off the board"))
    } else if rest.iter().skip_while(|&&cell| cell == head).any(|&cell| cell == head) {
        Some(("body/0", "its head is on its own body"))
    } else {
        snake.health.filter(|health| health.0 <= 0).map(|_| ("health", "it has no health"))
    }
}

/// What bears on the other snakes.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub(super) map: &'a Map,
    pub(super) wrap: bool,
    pub(super) has_squads: bool,
    pub(super) teammates_may_cross: bool,
    pub(super) growth: usize,
    pub(super) food: &'a [Cell],
    pub(super) damage: &'a Damage,
}

impl Setting<'_> {
    /// Whether each move leaves a snake with no health. The engine takes it away before it looks for collisions.
    fn must_starve(&self, snake: &Snake, head: Cell) -> bool {
        let cost = |cell: &Cell| 1 + i64::from(self.damage.get(cell).copied().unwrap_or(0));
        let mut beside = Direction::ALL.into_iter().filter_map(|step| self.map.beside(head, step, self.wrap));
        snake.health.is_some_and(|health| beside.all(|cell| health.0 <= cost(&cell) && !self.food.contains(&cell)))
    }
}

/// A body with `growth` more segments stacked on its tail.
pub(super) fn grown(mut body: Vec<Cell>, growth: usize) -> Vec<Cell> {
    if let Some(&tail) = body.last() {
        body.resize(body.len() + growth, tail);
    }
    body
}
