//! Checks a certificate: a proof that a route is shortest, or that there is none. It shares no code with the solver, and does
//! no search.
//!
//! ```
//! use snakepath_checker::{Board, verify};
//!
//! let board = Board::read(r#"{"grid":["..."],"snake":[[0,0]],"apples":[[0,2]]}"#)?;
//! let lemmas = r#"[[[0,0,1,0,0,[],[],false],{"events":[]}]]"#;
//! let text = format!(r#"{{"certificate":1,"board":"{}","route":"RR","escape":null,"lemmas":{lemmas}}}"#, board.fingerprint);
//! assert_eq!(verify(&board, &text), Ok(Some(2)));
//! # Ok::<(), String>(())
//! ```
//!
//! A certificate has a route, which is replayed, and *lemmas*. A lemma is a [`Position`], and claims that no answer goes on
//! from there in the moves that it has left. Some lemma must cover the start, with one move less than the route has. To audit
//! the checker, read `board.rs`, `position.rs`, this file, `events.rs`, `paths.rs`, `course.rs` and `sides.rs`, in that order.

mod board;
pub mod course;
pub mod events;
pub mod paths;
mod position;
mod sides;

use serde::Deserialize;

pub use self::board::{Board, Cell};
use self::paths::Step;
pub use self::position::{NO_LIMIT, Position};

/// The version of the format.
pub const VERSION: u32 = 1;
/// The most bytes in a certificate.
pub const MAX_BYTES: usize = 256 << 20;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Certificate {
    #[serde(rename = "certificate")]
    version: u32,
    board: String,
    /// Letters, or `None` for the claim that there is no route.
    route: Option<String>,
    /// A stem and a cycle.
    escape: Option<[String; 2]>,
    lemmas: Vec<(Position, Rule)>,
}

/// Why a lemma holds.
#[derive(Clone, Deserialize, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Rule {
    /// For each legal move, clockwise from up, the number of a lemma that covers the position after it.
    Moves(Vec<usize>),
    /// The steps that refute each of the position's [questions](events), one question after another.
    Events(Vec<Step>),
    /// The [routes](course) to each apple in turn are taken in bands of lengths, longest first. This has the least length of each
    /// band, and the steps that refute them all.
    Sides(Vec<u32>, Vec<Step>),
}

fn require(holds: bool, fault: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault.into()) }
}

/// What a certificate proves: the fewest moves, or `None` for no route.
///
/// # Errors
/// The first thing that is wrong with it.
pub fn verify(board: &Board, text: &str) -> Result<Option<usize>, String> {
    require(text.len() <= MAX_BYTES, "the certificate is past the limit of 256 MiB")?;
    let Certificate { version, board: fingerprint, route, escape, lemmas } = serde_json::from_str(text)
        .map_err(|error| format!("this is no certificate of version {VERSION}, or it is damaged: {error}"))?;
    require(version == VERSION, "the certificate is of another version than 1")?;
    require(fingerprint == board.fingerprint, "the certificate is for another board, or for other rules")?;
    if let Some(route) = &route {
        check_route(board, route, escape.as_ref())?;
    }
    let moves = route.map(|route| route.len());
    check_bound(board, &lemmas, moves).map(|()| moves)
}

/// Checks that no route is shorter than so many moves, or with `None` that there is none.
///
/// # Errors
/// The first step that fails.
pub fn check_bound(board: &Board, lemmas: &[(Position, Rule)], moves: Option<usize>) -> Result<(), String> {
    if moves != Some(0) {
        let left = moves.and_then(|moves| u32::try_from(moves - 1).ok()).unwrap_or(NO_LIMIT);
        let start = Position { left, ..board.start() };
        check_covered(board, &start, false, lemmas.iter().find(|(weaker, _)| weaker.covers(&start)))
            .map_err(|fault| format!("at the start, {fault}"))?;
    }
    (0..lemmas.len()).try_for_each(|number| {
        check_lemma(board, lemmas, number).map_err(|fault| format!("lemma {number} fails: {fault}"))
    })
}

/// Checks that a route is legal and ends on reaching the goal, and that it is safe if it must be.
fn check_route(board: &Board, route: &str, escape: Option<&[String; 2]>) -> Result<(), String> {
    let make = |at: &mut Position, letter: char| {
        let to = "URDL"
            .find(letter)
            .and_then(|way| board.next[at.head as usize][way])
            .ok_or("hits a wall, or is no move")?;
        require(board.is_legal(at, to), "is illegal")?;
        Ok::<_, String>(board.make_move(at, to))
    };
    let (mut at, mut ate) = (board.start(), false);
    for (number, letter) in (1..).zip(route.chars()) {
        require(!at.has_arrived, "the route goes on past the goal")?;
        ate = make(&mut at, letter).map_err(|fault| format!("move {number} of the route {fault}"))?;
    }
    require(at.has_arrived, "the route does not reach the goal")?;
    if !board.safe || ate && board.may_be_filled(&at) {
        return Ok(());
    }
    let [stem, cycle] = escape.filter(|[_, cycle]| !cycle.is_empty()).ok_or("the route has no escape")?;
    let in_escape = |fault| format!("a move of the escape {fault}");
    stem.chars().try_for_each(|letter| make(&mut at, letter).map(drop)).map_err(in_escape)?;
    // The second lap shows that the cycle is as long as the girth. After that, each cell is as open as it was a lap before.
    let first = at.head;
    for _ in 0..2 {
        for letter in cycle.chars() {
            let before = at.now;
            make(&mut at, letter).map_err(in_escape)?;
            require(!board.hurts(before, at.head), "the escape's cycle does damage")?;
        }
        require(at.head == first, "the escape's cycle is not closed")?;
    }
    Ok(())
}

/// Checks that a lemma rules out every answer through a position, which may have just reached the goal with a meal.
fn check_covered(
    board: &Board,
    at: &Position,
    has_just_won: bool,
    lemma: Option<&(Position, Rule)>,
) -> Result<(), String> {
    require(!at.has_arrived || board.safe, "a shorter route is not ruled out")?;
    require(!(has_just_won && board.may_be_filled(at)), "a route that fills the board is not ruled out")?;
    require(lemma.is_some_and(|(weaker, _)| weaker.covers(at)), "a position is not covered by its lemma")
}

/// Lemmas may rest on each other in a circle. If some were false, take one with the shortest answer. Its first move leads to a
/// position that is covered by a lemma with a shorter answer still.
///
/// An escape has no end, so that argument fails for it. But it does damage only so many times. So a lemma about escapes may rest
/// on any other by a move that does damage, and otherwise only on an earlier one, which cannot go on for ever.
///
/// No move leads onto a wall, so nothing rests on a lemma whose head is there, and it does not matter whether that holds.
fn check_lemma(board: &Board, lemmas: &[(Position, Rule)], number: usize) -> Result<(), String> {
    let (at, rule) = &lemmas[number];
    require(board.has_cells_of(at), "it names a cell that is off the board, or too many apples")?;
    match rule {
        Rule::Moves(named) => {
            for (place, to) in board.around(at.head).filter(|&to| board.is_legal(at, to)).enumerate() {
                let (mut next, &other) = (at.clone(), named.get(place).ok_or("a legal move has no lemma")?);
                let has_just_won = board.make_move(&mut next, to) && next.has_arrived;
                require(
                    !at.has_arrived || other < number || board.hurts(at.now, to),
                    "it rests on a later lemma about escapes",
                )?;
                check_covered(board, &next, has_just_won, lemmas.get(other))?;
            }
            Ok(())
        }
        Rule::Events(steps) => {
            let mut steps = steps.iter();
            require(
                events::all(board, at, |question| question.refute(&mut steps, None)),
                "a path to an event is not refuted",
            )
        }
        Rule::Sides(bands, steps) => {
            require(course::applies(board, at), "the rule `sides` does not apply")?;
            let (mut steps, mut bands) = (steps.iter(), bands.iter());
            board.apples.iter().try_for_each(|&apple| {
                let mut most = at.left;
                while most > 0 {
                    let least = bands.next().copied().unwrap_or(0);
                    require(least <= most, "its bands are not longest first")?;
                    let (routes, path) = course::Routes::new(board, at, apple, [least, most]);
                    require(path.refute(&mut steps, Some(&routes)), "a safe route is not refuted")?;
                    most = least.saturating_sub(1);
                }
                Ok(())
            })
        }
    }
}
