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
    /// Any puzzle with the last board's rules.
    start: Option<(Rules, Puzzle)>,
    snake: Vec<Cell>,
    apples: Vec<Cell>,
    opens: Vec<(Cell, u32)>,
    answer: Vec<u32>,
}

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

    /// The place of the status, the moves, the lower bound and the route, with four moves to a number. It is 0 if the board is wrong or its
    /// result has more fields.
    pub fn answer(&mut self, options: &Options) -> usize {
        let is_brief = !options.has_more_than_limits && !self.rules().safe;
        let solve =
            |(start, pieces)| in_session(options, None, |session| Ok(session.solve_pieces(start, pieces))).ok()?.ok();
        let Some(outcome) = is_brief.then(|| self.read()).flatten().and_then(solve) else { return 0 };
        self.write_answer(&outcome);
        place_of(self.answer.as_ptr())
    }

    /// Any result, as JSON.
    pub fn report(&mut self, options: &Options) -> Option<String> {
        let (start, pieces) = self.read().filter(|_| options.settings.reading.reads_plainly())?;
        let mut position = Position::new(start);
        position.refill(pieces).ok()?;
        let puzzle = position.to_puzzle();
        let puzzle = options.settings.reading.apply(&puzzle).ok()?.unwrap_or(puzzle);
        in_session(options, None, |session| reported(session.solve(Request::new(&puzzle)))).ok()
    }
}

impl ListSolver {
    fn rules(&self) -> Rules {
        let [blocks, wrap, safe] = [0, 1, 2].map(|at| self.numbers[at] != 0);
        Rules { tail: if blocks { Tail::Block } else { Tail::Follow }, wrap, safe }
    }

    fn read(&mut self) -> Option<(&Puzzle, Pieces<'_>)> {
        let rules = self.rules();
        let (&[_, _, _, health, segments, apples, opens], lists) = self.numbers.split_first_chunk()?;
        let (snake, lists) = lists.split_at_checked(2 * segments as usize)?;
        let (apples, lists) = lists.split_at_checked(2 * apples as usize)?;
        replace(&mut self.snake, snake.chunks_exact(2).map(cell));
        replace(&mut self.apples, apples.chunks_exact(2).map(cell));
        replace(&mut self.opens, lists.chunks_exact(3).take(opens as usize).map(|entry| (cell(entry), entry[2])));
        if self.start.as_ref().is_none_or(|(kept, _)| *kept != rules) {
            self.start = Some((rules, puzzle_with(rules)?));
        }
        let pieces = Pieces::new(&self.snake).map(self.map.as_ref()?).apples(&self.apples).opens(&self.opens);
        Some((&self.start.as_ref()?.1, pieces.health((health > 0).then_some(health))))
    }

    fn write_answer(&mut self, outcome: &Outcome) {
        let number = |moves: Option<usize>| moves.map_or(NULL, |moves| moves as u32);
        replace(&mut self.answer, [outcome.status() as u32, number(outcome.moves()), number(outcome.lower_bound())]);
        if let Some(route) = outcome.route() {
            self.answer
                .extend(route.chunks(4).map(|steps| steps.iter().rfold(0, |bits, &step| bits << 2 | step as u32)));
        }
    }
}

/// Any puzzle with these rules.
fn puzzle_with(Rules { tail, wrap, safe }: Rules) -> Option<Puzzle> {
    let builder = Puzzle::builder(Map::empty(1, 1).ok()?).snake([(0, 0)]).wrap(wrap).safe(safe);
    builder.tail(tail).build().ok()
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
