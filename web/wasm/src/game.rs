//! A game that the player plays by itself, for the page's Fill view.

use snakepath::play::Promise;
use snakepath::{Player, Route};
use wasm_bindgen::prelude::*;

use crate::errors::{Thrown, invalid};
use crate::options::Options;
use crate::values::{Value, to_json};

#[wasm_bindgen]
pub struct Game(snakepath::play::Game, Player);

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str, seed: u32) -> Thrown<Self> {
        let game = snakepath::play::Game::from_puzzle(Options::default().board(text, true)?.puzzle(), seed.into());
        game.player().map(|player| Self(game, player)).map_err(invalid)
    }

    pub fn place_apple(&mut self, apple: &str) -> Thrown<bool> {
        Ok(self.0.place_apple(Value { name: "apple", json: apple }.cell()?))
    }

    /// Plays until the apples change, and gives the `board` before that, the `route`, the `promise` at its end, whether the
    /// apples were `left` alone, and the game's `ending`.
    pub fn leg(&mut self) -> Thrown<String> {
        let Self(game, player) = self;
        let (start, apples) = (game.position().to_puzzle(), game.position().apples().collect::<Vec<_>>());
        let (mut route, mut promise, mut is_left) = (Vec::new(), Promise::BestEffort, false);
        while game.ending().is_none() && game.position().apples().eq(apples.iter().copied()) {
            promise = player.promise(game.position());
            let moves = game.ask(player);
            if moves.is_empty() || game.follow(&moves).is_err() {
                break;
            }
            is_left = !apples.contains(&game.position().head());
            route.extend(&*moves);
        }
        let ending = game.ending().or(route.is_empty().then_some(snakepath::play::GameEnding::Stalled));
        let (board, rest) =
            (start.to_json(), to_json(&(route.into_iter().collect::<Route>(), promise, is_left, ending))?);
        Ok(format!("[{board},{rest}]"))
    }
}
