//! The player of whole games.

use wasm_bindgen::prelude::*;

use crate::errors::{Thrown, invalid};
use crate::options::Options;
use crate::values::{Value, to_json};

#[wasm_bindgen]
pub struct Player(snakepath::Player);

#[wasm_bindgen]
impl Player {
    pub fn on_empty_board(rows: &str, columns: &str, snake: &str, options: &str) -> Thrown<Self> {
        let (rows, columns) = (Value { name: "rows", json: rows }, Value { name: "columns", json: columns });
        let snake = Value { name: "snake", json: snake }.cells()?;
        Self::set_up(snakepath::Player::new(rows.whole()?, columns.whole()?, snake).map_err(invalid)?, options)
    }

    pub fn on_board(text: &str, options: &str) -> Thrown<Self> {
        let board = Options::default().board(text, true)?;
        Self::set_up(snakepath::Player::from_puzzle(board.puzzle()).map_err(invalid)?, options)
    }

    pub fn snake(&self) -> Thrown<String> {
        to_json(&self.0.snake().collect::<Vec<_>>())
    }

    pub fn guaranteed_length(&self) -> usize {
        self.0.guaranteed_length()
    }

    pub fn route_to(&mut self, apple: &str) -> Thrown<String> {
        Ok(self.0.route_to(Value { name: "apple", json: apple }.cell()?).map_err(invalid)?.to_string())
    }

    pub fn certificate(&self) -> Thrown<String> {
        to_json(&self.0.certificate())
    }
}

impl Player {
    fn set_up(player: snakepath::Player, options: &str) -> Thrown<Self> {
        let with = |player: snakepath::Player, value: Value| match value.name {
            "seed" => Ok(player.seed(value.whole()?)),
            "effort" => Ok(player.effort(value.whole()?)),
            "tail" => Ok(player.tail(value.named()?)),
            _ => Err(value.unknown()),
        };
        Value { name: "options", json: options }.fields()?.into_iter().try_fold(player, with).map(Self)
    }
}
