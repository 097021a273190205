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

    pub fn from_json(text: &str) -> Thrown<Self> {
        snakepath::Player::from_json(text).map(Self).map_err(invalid)
    }

    pub fn to_json(&self) -> String {
        self.0.to_json()
    }

    pub fn next_move(&mut self, text: &str) -> Thrown<Option<String>> {
        Ok(self.0.next_move(Options::default().board(text, true)?.into_puzzle()).map(|step| step.name().into()))
    }

    pub fn promise(&mut self, text: &str) -> Thrown<String> {
        Ok(self.0.promise(Options::default().board(text, true)?.into_puzzle()).name().into())
    }

    pub fn left_alone(&self) -> Thrown<String> {
        to_json(&self.0.left_alone())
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
            "effort" => match snakepath::Player::read_effort(value.json) {
                Ok(effort) => Ok(player.effort(effort)),
                Err(error) => Err(invalid(format_args!("effort: {error}"))),
            },
            "steadyApple" => Ok(player.steady_apple(value.parse("true or false")?)),
            "tail" => Ok(player.tail(value.named()?)),
            _ => Err(value.unknown()),
        };
        Value { name: "options", json: options }.fields()?.into_iter().try_fold(player, with).map(Self)
    }
}
