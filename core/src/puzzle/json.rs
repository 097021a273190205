//! A puzzle as text, in the `json` format. It holds only numbers, flags and fixed words, so nothing needs an escape.

use std::fmt::Debug;

use super::{Cell, Goal, Mode, Opponent, Puzzle, Tail};

impl Puzzle {
    /// The puzzle in the `json` format, on one line, without the fields that have their defaults.
    #[must_use]
    pub fn to_json(&self) -> String {
        let opens: Vec<_> = self.own_opens().into_iter().map(|(cell, release)| entry(cell, release.into())).collect();
        let damage: Vec<_> = self.damage().map(|(cell, amount)| entry(cell, amount.into())).collect();
        let opponents: Vec<_> = self.opponents().iter().map(opponent).collect();
        let modes: Vec<_> = self.modes().map(Mode::name).collect();
        let fields = [
            Some(field("grid", &self.map.to_rows())),
            Some(field("snake", &cells(self.snake()))),
            Some(field("apples", &cells(self.listed_apples()))),
            (self.goal() != Goal::Nearest).then(|| field("goal", &self.goal().name())),
            (self.goal() == Goal::Target).then(|| field("targets", &cells(self.targets()))),
            self.has_new_apple_under_head().then(|| field("just_appeared", &true)),
            (self.tail() == Tail::Block).then(|| field("tail", &"block")),
            (self.growth() != 1).then(|| field("growth", &self.growth())),
            self.no_reverse().then(|| field("no_reverse", &true)),
            self.last_move().map(|step| field("last_move", &step.name())),
            self.wrap().then(|| field("wrap", &true)),
            (!opens.is_empty()).then(|| field("opens", &opens)),
            self.health.map(|health| field("health", &health)),
            self.own_full_health().map(|health| field("full_health", &health)),
            (!damage.is_empty()).then(|| field("damage", &damage)),
            (self.fade() > 0).then(|| field("fade", &self.fade())),
            self.safe().then(|| field("safe", &true)),
            self.battlesnake_matters().then(|| field("battlesnake", &true)),
            (!opponents.is_empty()).then(|| field("opponents", &format_args!("[{}]", opponents.join(",")))),
            (!modes.is_empty()).then(|| field("modes", &modes)),
        ];
        object(fields)
    }
}

fn opponent(snake: &Opponent) -> String {
    object([
        Some(field("body", &cells(snake.body().iter().copied()))),
        snake.health_left().map(|health| field("health", &health)),
        snake.squad_number().map(|squad| field("squad", &squad)),
        (snake.vacated_segments() > 0).then(|| field("vacated", &snake.vacated_segments())),
    ])
}

fn object(fields: impl IntoIterator<Item = Option<String>>) -> String {
    format!("{{{}}}", fields.into_iter().flatten().collect::<Vec<_>>().join(","))
}

fn cells(cells: impl Iterator<Item = Cell>) -> Vec<[usize; 2]> {
    cells.map(Into::into).collect()
}

fn entry((row, column): Cell, number: i64) -> [i64; 3] {
    [(row as u32).into(), (column as u32).into(), number]
}

/// Rust prints these values as JSON has them, but for the spaces.
fn field(name: &str, value: &dyn Debug) -> String {
    format!("{name:?}:{value:?}").replace(' ', "")
}
