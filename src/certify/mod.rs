//! Certificates: proofs of `optimal` and `unreachable` that can be checked without trusting the solver.
//!
//! ```
//! use snakepath::Limits;
//! use snakepath::certify::{certify, verify};
//!
//! let puzzle = snakepath::format::parse("..123\n..#@#")?;
//! let certificate = certify(&puzzle, &snakepath::solve(&puzzle), &Limits::none())?;
//! assert_eq!(verify(&puzzle, &certificate)?, Some(8));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The crate `snakepath-checker` defines the proofs, and checks them. This module has the prover. That is told the answer and finds
//! a proof of its own, so a solve costs nothing more, and nothing here has to be right.

mod case;
mod escapes;
mod forget;
mod lemmas;
mod matching;
mod refute;
mod routes;
mod sides;
mod tuning;

pub use snakepath_checker::MAX_BYTES;
use snakepath_checker::{Board, NO_LIMIT, Position, VERSION, course};
use snakepath_core::solve::Budget;

use crate::{Limits, Outcome, Puzzle, Stop};

/// What a file of certificates, one to a line, has for a board that has none.
pub const NONE: &str = "null";

/// Why there is no certificate.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Uncertified {
    /// The outcome has only bounds.
    #[error("the board is not decided")]
    Undecided,
    /// A limit was reached first.
    #[error("{0} before a proof was found")]
    Stopped(#[from] Stop),
    /// The proof would be longer than [`MAX_BYTES`].
    #[error("the proof would be past the limit of 256 MiB")]
    TooLarge,
    /// The prover has found what the checker's rules take for a better route. Either the outcome is wrong, or that route
    /// only seems to fill the board.
    #[error("the rules of inference do not rule out a better route")]
    NoProof,
    /// The checker does not take the board, or the outcome's route.
    #[error(transparent)]
    Refused(#[from] Refusal),
}

/// Why the checker does not accept a certificate. It names the step that fails.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(String);

/// A proof of a puzzle's outcome, as one line of text, which has been [verified](verify). With no limits, it may take far
/// longer than the solve did.
///
/// # Errors
/// If none is found.
pub fn certify(puzzle: &Puzzle, outcome: &Outcome, limits: &Limits) -> Result<String, Uncertified> {
    certify_within(puzzle, outcome, &mut Budget::new(limits))
}

pub(crate) fn certify_within(puzzle: &Puzzle, outcome: &Outcome, budget: &mut Budget) -> Result<String, Uncertified> {
    if !outcome.is_decided() {
        return Err(Uncertified::Undecided);
    }
    let (board, escape) = (read(puzzle)?, outcome.escape().map(|escape| [escape.stem(), escape.cycle()]));
    let lemmas = match outcome.moves() {
        Some(0) => "[]".into(),
        moves => prove_within(puzzle, &board, moves, budget)?,
    };
    let [route, escape] = [serde_json::json!(outcome.route()), serde_json::json!(escape)];
    let text = format!(
        r#"{{"certificate":{VERSION},"board":"{}","route":{route},"escape":{escape},"lemmas":{lemmas}}}"#,
        board.fingerprint
    );
    snakepath_checker::verify(&board, &text).map_err(Refusal)?;
    Ok(text)
}

/// What a certificate proves about a puzzle: the fewest moves, or `None` for no route. Opponents count as timed cells.
///
/// # Errors
/// If it proves nothing, or is for another puzzle.
pub fn verify(puzzle: &Puzzle, certificate: &str) -> Result<Option<usize>, Refusal> {
    snakepath_checker::verify(&read(puzzle)?, certificate).map_err(Refusal)
}

/// Lemmas, as JSON, which say that no route is shorter than so many `moves`, or with `None` that there is none. They have not
/// been checked. The tests ask for false ones.
///
/// # Errors
/// If none are found.
#[doc(hidden)]
pub fn prove(puzzle: &Puzzle, moves: Option<usize>, limits: &Limits) -> Result<String, Uncertified> {
    prove_within(puzzle, &read(puzzle)?, moves, &mut Budget::new(limits))
}

fn prove_within(
    puzzle: &Puzzle,
    board: &Board,
    moves: Option<usize>,
    budget: &mut Budget,
) -> Result<String, Uncertified> {
    let start = start(board, moves);
    let prove = |by_sides: bool, budget: &mut Budget| {
        budget.lending(|budget| {
            if by_sides { sides::prove(board, &start, budget) } else { routes::prove(puzzle, board, &start, budget) }
        })
    };
    if !course::applies(board, &start) {
        return prove(false, budget);
    }
    // Either way may take for ever where the other is quick, so they take turns, with more work each time.
    let (mut by_sides, mut nodes) = (false, tuning::FIRST_TURN);
    loop {
        match budget.at_most(Some(nodes), None, |budget| prove(by_sides, budget)) {
            Ok(lemmas) => return Ok(lemmas),
            Err(Uncertified::Stopped(Stop::Nodes)) => budget.check()?,
            Err(_) => return prove(!by_sides, budget),
        }
        by_sides = !by_sides;
        nodes = if by_sides { nodes.saturating_mul(tuning::TURN_GROWTH) } else { nodes };
    }
}

/// The position that a lemma must cover, to show that no route is shorter than so many moves.
fn start(board: &Board, moves: Option<usize>) -> Position {
    Position { left: moves.map_or(NO_LIMIT, |moves| moves as u32 - 1), ..board.start() }
}

/// As [`prove`], but by the rule `sides` alone, which small boards seldom come to.
///
/// # Errors
/// If no lemma is found.
#[doc(hidden)]
pub fn prove_by_sides(puzzle: &Puzzle, moves: Option<usize>, limits: &Limits) -> Result<String, Uncertified> {
    let board = read(puzzle)?;
    let start = Some(start(&board, moves)).filter(|start| course::applies(&board, start));
    sides::prove(&board, &start.ok_or(Uncertified::NoProof)?, &mut Budget::new(limits))
}

/// The checker's own form of a puzzle.
///
/// # Errors
/// If it is too large.
#[doc(hidden)]
pub fn read(puzzle: &Puzzle) -> Result<Board, Refusal> {
    let opens: Vec<_> = puzzle.opens().filter(|&(_, release)| release > 1).collect();
    let alone = puzzle.to_builder().opponents([]).modes([]).apples(puzzle.apples()).opens(opens).build();
    Board::read(&alone.map_err(|error| Refusal(error.to_string()))?.to_json()).map_err(Refusal)
}
