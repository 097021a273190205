//! A board that moves in place.

use snakepath::advise::Advisor;
use wasm_bindgen::prelude::*;

use crate::errors::{Thrown, invalid};
use crate::options::Options;
use crate::values::{route, to_json};

#[wasm_bindgen]
pub struct Position(snakepath::Position);

#[wasm_bindgen]
impl Position {
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str, options: &Options) -> Thrown<Self> {
        Ok(Self(snakepath::Position::new(options.board(text, true)?.puzzle())))
    }

    pub fn board(&self) -> String {
        self.0.to_puzzle().to_json()
    }

    pub fn ending(&self) -> Option<String> {
        self.0.ending().map(|ending| ending.name().into())
    }

    pub fn legal_moves(&self) -> Thrown<String> {
        to_json(&self.0.legal_moves().collect::<Vec<_>>())
    }

    pub fn turn_moves(&self) -> Thrown<String> {
        to_json(&self.0.turn_moves())
    }

    pub fn make_move(&mut self, step: &str) -> Thrown<bool> {
        let &[step] = &route(step)?[..] else { return Err(invalid("makeMove takes one move")) };
        self.0.make_move(step).map_err(|fault| invalid(format_args!("the move {fault}")))
    }

    pub fn make_turn(&mut self, moves: &str) -> Thrown<()> {
        self.0.make_turn(&route(moves)?).map(drop).map_err(|fault| invalid(format_args!("the turn {fault}")))
    }

    pub fn take_back(&mut self) -> Option<String> {
        self.0.take_back().map(|step| step.name().into())
    }

    pub fn score(&self) -> Option<i32> {
        Advisor::score(&self.0)
    }
}
