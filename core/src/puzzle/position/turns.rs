//! Turns of all snakes in a position.

use super::{Playing, Position};
use crate::puzzle::{Ending, Game, Opponent};
use crate::{Direction, Fault, Puzzle};

/// What it takes to undo a turn: the position before it, as a puzzle and the moves that your snake alone made from that.
#[derive(Clone)]
pub(super) struct TurnMade {
    start: Puzzle,
    moves: Vec<Direction>,
    step: Direction,
    ending: Option<Ending>,
}

impl Position {
    /// Moves all snakes at once, by the rules of Battlesnake: yours by the first move, and each opponent by its own. No
    /// apple or hazard appears. It returns the game's [`ending`](Self::ending).
    ///
    /// A fatal move is no error. Opponents that die are gone. If your snake dies, it stays where it was, with no move left.
    /// Unlike a move, a turn takes time in proportion to the board.
    ///
    /// ```
    /// use snakepath::advise::{Ending, Opponent};
    /// use snakepath::{Direction::*, Position};
    ///
    /// let alone = snakepath::format::parse("321...@")?;
    /// let mut position = Position::new(&alone.to_builder().opponents([Opponent::new([(0, 4), (0, 5)])]).build()?);
    /// assert_eq!(position.make_turn(&[Right, Left])?, Some(Ending::Win));
    /// position.take_back();
    /// assert_eq!(position.make_turn(&[Up, Left])?, Some(Ending::Loss));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there is not one move for each snake, or yours is dead already. The position is then as it was.
    pub fn make_turn(&mut self, moves: &[Direction]) -> Result<Option<Ending>, Fault> {
        if matches!(self.ending(), Some(Ending::Loss | Ending::Draw)) {
            return Err(Fault::Dead);
        }
        let now = self.to_puzzle();
        let (after, ending) = now.after_turn(moves)?;
        let (ending, made) = (ending.or(self.ending()), self.moves().collect::<Vec<_>>());
        while self.state.take_back().is_some() {}
        let start = if made.is_empty() { now } else { self.to_puzzle() };
        self.turns.push(TurnMade { start, moves: made, step: moves[0], ending });
        *self.state = Playing::of_puzzle(&after);
        Ok(ending)
    }

    #[cold]
    pub(super) fn take_back_turn(&mut self) -> Option<Direction> {
        let TurnMade { start, moves, step, .. } = self.turns.pop()?;
        *self.state = Playing::of_puzzle(&start);
        for step in moves {
            self.state.make_move(step).expect("the move was made before");
        }
        Some(step)
    }

    /// How the turns that were made have ended the game, if they have. Your teammates are no rivals.
    #[must_use]
    pub fn ending(&self) -> Option<Ending> {
        self.turns.last()?.ending
    }

    /// For your snake and then each opponent, the moves that it might live through in the next turn, clockwise from up.
    /// They do not count on another snake's choosing to starve or to leave the board. A snake with none still has to be given a move.
    #[must_use]
    pub fn turn_moves(&self) -> Vec<Vec<Direction>> {
        let puzzle = self.to_puzzle();
        let game = Game::new(&puzzle);
        let moves_of = |snake: usize| {
            let (options, cells) = (game.options(snake), game.each_move(snake));
            let is_option = |&step: &Direction| cells[step as usize].is_some_and(|cell| options.contains(&cell));
            Direction::ALL.into_iter().filter(is_option).collect()
        };
        (0..game.snakes.len()).map(moves_of).collect()
    }

    /// The other snakes that are alive.
    #[must_use]
    pub fn opponents(&self) -> Vec<Opponent> {
        self.to_puzzle().opponents().to_vec()
    }
}
