//! The quick way from an object of plain lists to its result, with no text between. JavaScript writes the lists into
//! this module's memory, and reads the answer there.
//!
//! It gives up at anything wrong. The reader then takes over, and words the error.

use snakepath::request::Request;
use snakepath::{Cell, Map, Outcome, Pieces, Position, Puzzle, Tail};
use wasm_bindgen::prelude::*;

use crate::options::Options;
use crate::solving::{in_session, reported};

/// What stands for `null` in an answer.
const NULL: u32 = u32::MAX;

/// The memory in which the places that a [`ListSolver`] gives lie. They count numbers of 32 bits, and not bytes.
#[wasm_bindgen]
pub fn shared_memory() -> JsValue {
    wasm_bindgen::memory()
}

/// All that is kept from one board to the next.
#[wasm_bindgen]
#[derive(Default)]
pub struct ListSolver {
    /// As `lists.ts` lays them out.
    numbers: Box<[u32]>,
    map: Option<Map>,
    position: Option<(Rules, Position)>,
    snake: Vec<Cell>,
    apples: Vec<Cell>,
    opens: Vec<(Cell, u32)>,
    answer: Vec<u32>,
}

/// What a position keeps for life.
#[derive(Clone, Copy, PartialEq)]
struct Rules {
    tail: Tail,
    wrap: bool,
    safe: bool,
}

#[wasm_bindgen]
impl ListSolver {
    #[wasm_bindgen(constructor)]
    pub fn new(most_numbers: usize) -> Self {
        Self { numbers: vec![0; most_numbers].into(), ..Self::default() }
    }

    /// Where to write a board. It never changes.
    pub fn place(&mut self) -> usize {
        place_of(self.numbers.as_mut_ptr())
    }

    /// Sets the walls of the boards to come.
    #[expect(clippy::needless_pass_by_value, reason = "JavaScript's argument is converted")]
    pub fn set_grid(&mut self, rows: Vec<String>) {
        self.map = Map::from_rows(&rows).ok();
    }

    /// The place of the status, the moves, the lower bound and the route's letters, or 0 if the board is wrong or its
    /// result has more fields.
    pub fn answer(&mut self, options: &Options) -> usize {
        let is_brief = !options.has_more_than_limits && !self.rules().safe;
        let position = is_brief.then(|| self.refilled()).flatten();
        let solve = |position| in_session(options, None, |session| Ok(session.solve_position(position))).ok()?.ok();
        let Some(outcome) = position.and_then(solve) else { return 0 };
        self.write_answer(&outcome);
        place_of(self.answer.as_ptr())
    }

    /// Any result, as JSON.
    pub fn report(&mut self, options: &Options) -> Option<String> {
        let puzzle = self.refilled().filter(|_| options.settings.reading.reads_plainly())?.to_puzzle();
        let puzzle = options.settings.reading.apply(&puzzle).ok()?.unwrap_or(puzzle);
        in_session(options, None, |session| reported(session.solve(Request::new(&puzzle)))).ok()
    }
}

impl ListSolver {
    fn rules(&self) -> Rules {
        let [blocks, wrap, safe] = [0, 1, 2].map(|at| self.numbers[at] != 0);
        Rules { tail: if blocks { Tail::Block } else { Tail::Follow }, wrap, safe }
    }

    fn refilled(&mut self) -> Option<&Position> {
        let rules = self.rules();
        let (&[_, _, _, health, segments, apples, opens], lists) = self.numbers.split_first_chunk()?;
        let (snake, lists) = lists.split_at_checked(2 * segments as usize)?;
        let (apples, lists) = lists.split_at_checked(2 * apples as usize)?;
        replace(&mut self.snake, snake.chunks_exact(2).map(cell));
        replace(&mut self.apples, apples.chunks_exact(2).map(cell));
        replace(&mut self.opens, lists.chunks_exact(3).take(opens as usize).map(|entry| (cell(entry), entry[2])));
        if self.position.as_ref().is_none_or(|(kept, _)| *kept != rules) {
            self.position = Some((rules, position_with(rules)?));
        }
        let pieces = Pieces::new(&self.snake).map(self.map.as_ref()?).apples(&self.apples).opens(&self.opens);
        let (_, position) = self.position.as_mut()?;
        position.refill(pieces.health((health > 0).then_some(health))).ok()?;
        Some(position)
    }

    fn write_answer(&mut self, outcome: &Outcome) {
        let number = |moves: Option<usize>| moves.map_or(NULL, |moves| moves as u32);
        replace(&mut self.answer, [outcome.status() as u32, number(outcome.moves()), number(outcome.lower_bound())]);
        if let Some(route) = outcome.route() {
            self.answer.extend(route.iter().map(|step| u32::from(step.letter())));
        }
    }
}

/// Any position with these rules.
fn position_with(Rules { tail, wrap, safe }: Rules) -> Option<Position> {
    let builder = Puzzle::builder(Map::empty(1, 1).ok()?).snake([(0, 0)]).wrap(wrap).safe(safe);
    Some(Position::new(&builder.tail(tail).build().ok()?))
}

fn place_of(numbers: *const u32) -> usize {
    numbers.expose_provenance() / size_of::<u32>()
}

fn replace<T>(list: &mut Vec<T>, items: impl IntoIterator<Item = T>) {
    list.clear();
    list.extend(items);
}

fn cell(numbers: &[u32]) -> Cell {
    (numbers[0] as usize, numbers[1] as usize)
}
