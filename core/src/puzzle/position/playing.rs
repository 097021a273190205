//! The inside of a position: lists, which the solver reads, and tables by cell, which make a move O(1).

use std::sync::Arc;

use super::Pieces;
use super::body::Body;
use crate::puzzle::check::{OpensCheck, SnakeCheck};
use crate::puzzle::layout::SMALL_SIZE;
use crate::puzzle::marks::{APPLE, BODY, DAMAGE, Marks, SmallMarks, TIMED};
use crate::puzzle::{Battle, Graph, Index, Opens, Rules, View, check};
use crate::{Cell, Direction, Fault, Goal, MAX_CELLS, Map, Puzzle, PuzzleError, Tail};

/// The items that each list has room for from the start.
const RESERVED: usize = SMALL_SIZE;

/// A puzzle that is being played.
pub struct Playing {
    map: Map,
    rules: Rules,
    /// Whether a meal moves the tail on and doubles it.
    pub(super) doubles_tail: bool,
    /// The targets, or the apples that appear later, of which `appeared` have.
    goal_cells: Vec<Index>,
    appeared: usize,
    body: Body,
    apples: Vec<Index>,
    /// Their release times count from before the moves in `history`.
    opens: Vec<(Index, u32)>,
    damage: Vec<(Index, i64)>,
    health: Option<u32>,
    /// The one before the moves in `history`.
    last_move: Option<Direction>,
    /// As it was before the moves in `history`. The opponents' bodies are in `opens` too.
    pub(super) battle: Option<Arc<Battle>>,
    history: Vec<MoveMade>,
    marks: Marks,
    /// Where each cell is in two lists. A place counts only with the matching mark, so none is ever cleared.
    places: Vec<[u32; 2]>,
}

const IN_APPLES: usize = 0;
const IN_DAMAGE: usize = 1;

/// What it takes to undo a move.
#[derive(Clone, Copy)]
struct MoveMade {
    step: Direction,
    health_before: Option<u32>,
    ate: bool,
    /// Whether that made the next apple appear.
    revealed: bool,
    tail_before: Index,
}

impl Playing {
    /// Nothing but the map and the rules of `start`.
    pub(crate) fn empty(start: &View) -> Self {
        let View { map, rules, .. } = *start;
        Self {
            map: map.clone(),
            rules,
            doubles_tail: rules.doubles_tail(),
            goal_cells: Vec::new(),
            appeared: 0,
            body: Body::with_capacity(2 * RESERVED),
            apples: Vec::with_capacity(RESERVED),
            opens: Vec::with_capacity(RESERVED),
            damage: Vec::with_capacity(RESERVED),
            health: None,
            last_move: None,
            battle: None,
            history: Vec::with_capacity(RESERVED),
            marks: Marks::new(map),
            places: vec![[0; 2]; map.size().max(SMALL_SIZE)],
        }
    }

    pub(crate) fn new(start: &View) -> Self {
        let mut state = Self { health: start.health, last_move: start.last_move, ..Self::empty(start) };
        state.body.reset(start.snake.len()).copy_from_slice(start.snake);
        for &cell in start.snake {
            state.marks.set(cell, BODY);
        }
        start.apples.iter().for_each(|&cell| state.add_apple(cell));
        state.opens.extend(start.opens.iter());
        start.opens.iter().for_each(|(cell, release)| state.marks.writer().time(cell, release));
        state.goal_cells.extend(start.goal_cells);
        state.damage.extend(start.damage_now());
        state.mark_damage();
        state
    }

    pub(super) fn of_puzzle(puzzle: &Puzzle) -> Self {
        Self { battle: puzzle.battle.clone(), ..Self::new(&puzzle.view()) }
    }

    pub(super) fn to_puzzle(&self) -> Puzzle {
        self.view().to_puzzle().facing(self.battle.as_deref(), self.history.len())
    }

    /// A copy that costs in proportion to the lists, not the map.
    pub(super) fn duplicate(&self) -> Self {
        let copy = Self::new(&View { opens: Opens::new(&self.opens, 0), faded_for: 0, ..self.view() });
        let (goal_cells, appeared) = (self.goal_cells.clone(), self.appeared);
        Self {
            body: self.body.clone(),
            history: self.history.clone(),
            battle: self.battle.clone(),
            last_move: self.last_move,
            goal_cells,
            appeared,
            ..copy
        }
    }

    #[inline]
    pub fn view(&self) -> View<'_> {
        let (Self { health, rules, .. }, faded_for) = (self, self.elapsed());
        let (map, snake, opens) = (&self.map, self.body.segments(), Opens::new(&self.opens, self.elapsed()));
        let (apples, damage, goal_cells) = (&self.apples, &self.damage, &self.goal_cells[self.appeared..]);
        let last_move = self.history.last().map(|made| made.step).or(self.last_move);
        View { map, rules: *rules, last_move, snake, apples, goal_cells, opens, damage, faded_for, health: *health }
    }

    #[inline]
    pub(crate) fn small_marks(&self) -> Option<&SmallMarks> {
        self.marks.first()
    }

    #[inline]
    pub(super) fn map(&self) -> &Map {
        &self.map
    }

    pub(crate) fn moves(&self) -> impl ExactSizeIterator<Item = Direction> + DoubleEndedIterator + '_ {
        self.history.iter().map(|made| made.step)
    }

    #[inline]
    fn elapsed(&self) -> u32 {
        u32::try_from(self.history.len()).unwrap_or(u32::MAX)
    }

    #[inline]
    fn add_apple(&mut self, cell: Index) {
        if !self.marks.has(cell, APPLE) {
            self.marks.set(cell, APPLE);
            self.places[cell as usize][IN_APPLES] = self.apples.len() as u32;
            self.apples.push(cell);
        }
    }

    fn remove_apple(&mut self, cell: Index) {
        let place = self.places[cell as usize][IN_APPLES];
        self.marks.unset(cell, APPLE);
        self.apples.swap_remove(place as usize);
        if let Some(&moved) = self.apples.get(place as usize) {
            self.places[moved as usize][IN_APPLES] = place;
        }
    }

    #[inline]
    fn mark_damage(&mut self) {
        for (place, &(cell, _)) in (0..).zip(&self.damage) {
            self.marks.set(cell, DAMAGE);
            self.places[cell as usize][IN_DAMAGE] = place;
        }
    }

    /// Puts other rules in force. A refill must follow.
    pub(crate) fn set_rules(&mut self, rules: Rules) {
        (self.rules, self.doubles_tail) = (rules, rules.doubles_tail());
        self.goal_cells.clear();
        self.appeared = 0;
    }

    /// After an error, the state is good for nothing but another refill.
    #[inline]
    pub(crate) fn refill(&mut self, map: &Map, pieces: &Pieces) -> Result<(), PuzzleError> {
        self.clear();
        if !self.map.is_shared_with(map) {
            self.move_to(map);
        }
        self.fill(pieces).inspect_err(|_| self.wipe())
    }

    #[inline]
    fn fill(&mut self, pieces: &Pieces) -> Result<(), PuzzleError> {
        self.fill_snake(pieces.snake).finish(&self.map, self.rules.wrap, self.body.segments())?;
        let opens_check = self.fill_opens(pieces.opens);
        let (index, safe_head) = (self.map.indexer(), self.rules.safe.then(|| self.body.head()));
        if self.rules.goal == Goal::Nearest {
            for (apple, cell) in pieces.apples.iter().copied().map(&index).enumerate() {
                check::apple(&self.map, apple, cell, safe_head)?;
                self.add_apple(cell);
            }
        } else {
            self.fill_goal(pieces)?;
        }
        opens_check.finish(&self.opens)?;

        if !pieces.damage.is_empty() {
            self.damage.extend(pieces.damage.iter().map(|&(cell, amount)| (index(cell), amount.into())));
            check::sum_damage(&mut self.damage)?;
            self.mark_damage();
        }
        self.rules.full_health = check::full_health(pieces.health, pieces.full_health)?;
        (self.health, self.last_move) = (pieces.health, pieces.last_move);
        if pieces.opponents.is_empty() { Ok(()) } else { self.fill_opponents(pieces) }
    }

    #[cold]
    fn fill_opponents(&mut self, pieces: &Pieces) -> Result<(), PuzzleError> {
        let battle = Battle { opponents: pieces.opponents.to_vec(), ..Battle::default() };
        self.fill_opens(&battle.checked_releases(&self.map, self.rules)?);
        self.battle = Some(Arc::new(battle));
        Ok(())
    }

    #[cold]
    fn fill_goal(&mut self, pieces: &Pieces) -> Result<(), PuzzleError> {
        let (index, mut cells) = (self.map.indexer(), std::mem::take(&mut self.goal_cells));
        self.appeared = 0;
        cells.clear();
        cells.extend(pieces.apples.iter().copied().map(&index));
        let on_board = check::apples_for_goal(&self.map, self.rules.goal, Some(self.body.head()), &cells)?;
        cells.drain(..on_board).for_each(|cell| self.add_apple(cell));
        if self.rules.goal == Goal::Target {
            cells.extend(pieces.targets.ok_or(PuzzleError::NoTargets)?.iter().copied().map(index));
            cells = check::targets(&self.map, cells)?;
        }
        self.goal_cells = cells;
        Ok(())
    }

    /// This and the next are not inlined, so that each loop has the registers to itself.
    #[inline(never)]
    fn fill_snake(&mut self, snake: &[Cell]) -> SnakeCheck {
        let (index, mut marks, mut check) = (self.map.indexer(), self.marks.writer(), SnakeCheck::default());
        for (segment, &cell) in self.body.reset(snake.len().min(MAX_CELLS + 1)).iter_mut().zip(snake) {
            *segment = index(cell);
            check.see(*segment, marks.cover(*segment));
        }
        check
    }

    #[inline(never)]
    fn fill_opens(&mut self, opens: &[(Cell, u32)]) -> OpensCheck {
        let (index, mut marks, mut check) = (self.map.indexer(), self.marks.writer(), OpensCheck::default());
        self.opens.extend(opens.iter().map(|&(cell, release)| {
            let cell = index(cell);
            check.see(cell, release);
            marks.time(cell, release);
            (cell, release)
        }));
        check
    }

    /// Starts afresh, when the lists may hold cells that are off the map.
    #[cold]
    fn wipe(&mut self) {
        *self = Self::empty(&self.view());
    }

    /// There must be no marks.
    #[inline]
    fn move_to(&mut self, map: &Map) {
        if map.size() > self.places.len() {
            (self.marks, self.places) = (Marks::new(map), vec![[0; 2]; map.size()]);
        }
        self.map = map.clone();
    }

    /// Removes every mark, and empties the lists.
    #[inline]
    fn clear(&mut self) {
        if self.map.is_small() {
            self.marks.clear_all(&self.map);
        } else {
            let listed = self.body.segments().iter().chain(&self.apples);
            let with_numbers = self.opens.iter().map(|(cell, _)| cell).chain(self.damage.iter().map(|(cell, _)| cell));
            for &cell in listed.chain(with_numbers) {
                self.marks.unset(cell, BODY | TIMED | APPLE | DAMAGE);
            }
        }
        self.apples.clear();
        self.opens.clear();
        self.damage.clear();
        self.history.clear();
        self.battle = None;
    }

    /// Whether eating on a cell would leave no cell free, and no segment stacked.
    pub(super) fn would_fill(&self, cell: Index) -> bool {
        let is_one_short = self.body.segments().len() + 1 == self.map.free_cells();
        is_one_short && !self.body.is_stacked() && cell != self.body.tail() && self.rules.can_fill()
    }

    #[inline]
    pub(crate) fn is_legal(&self, step: Direction) -> bool {
        self.check_move(step).is_ok()
    }

    /// The cell that a legal move leads to, and the health after it.
    #[inline]
    pub(super) fn check_move(&self, step: Direction) -> Result<(Index, Option<u32>), Fault> {
        let cell = match Graph::new(&self.map, self.rules.wrap).step(self.body.head(), step) {
            Some(cell) => cell,
            None => self.unusual_step(step)?,
        };
        let may_follow_tail = || cell == self.body.tail() && self.rules.tail == Tail::Follow && !self.body.is_stacked();
        if self.marks.has(cell, BODY) && !may_follow_tail() {
            return Err(Fault::Body);
        } else if self.rules.no_reverse && self.view().neck() == Some(cell) {
            return Err(Fault::Reverses);
        }
        if self.marks.has(cell, TIMED)
            && let release @ 2.. = self.marks.release(cell).saturating_sub(self.elapsed())
        {
            return Err(Fault::Closed(release));
        }
        let has_damage = self.marks.has(cell, DAMAGE);
        let damage = if has_damage { self.damage[self.places[cell as usize][IN_DAMAGE] as usize].1 } else { 0 };
        let damage = self.rules.faded(damage, self.elapsed());
        Ok((cell, self.rules.enter(self.health, damage, self.marks.has(cell, APPLE))?))
    }

    /// A move that the graph lacks: an illegal one, or one across the edge of a side of 2.
    #[cold]
    fn unusual_step(&self, step: Direction) -> Result<Index, Fault> {
        let cell = self.map.beside(self.map.cell(self.body.head()), step, self.rules.wrap).ok_or(Fault::OffBoard)?;
        if self.map.is_free(cell) { Ok(self.map.index(cell)) } else { Err(Fault::Wall) }
    }

    #[inline]
    pub(crate) fn make_move(&mut self, step: Direction) -> Result<bool, Fault> {
        let (cell, health) = self.check_move(step)?;
        let (ate, tail) = (self.marks.has(cell, APPLE), self.body.tail());
        // The tail cannot stay under the head. Doubled, it closes the same cells for as long.
        let grows = ate && self.rules.growth > 0;
        let doubles = grows && (cell == tail || self.doubles_tail);
        let revealed = ate && self.rules.goal == Goal::InOrder && self.appeared < self.goal_cells.len();
        if ate {
            self.remove_apple(cell);
        }
        if revealed {
            self.add_apple(self.goal_cells[self.appeared]);
            self.appeared += 1;
        }
        if (!grows || doubles) && !self.body.is_stacked() {
            self.marks.unset(tail, BODY);
        }
        self.marks.set(cell, BODY);
        self.body.advance(cell, grows);
        if doubles {
            let segments = self.body.segments();
            self.body.set_tail(segments[segments.len() - 2]);
        }
        if ate && self.rules.growth > 1 {
            self.body.stack(self.rules.growth as usize - 1);
        }
        let health_before = std::mem::replace(&mut self.health, health);
        self.history.push(MoveMade { step, health_before, ate, revealed, tail_before: tail });
        Ok(ate)
    }

    #[inline]
    pub(crate) fn take_back(&mut self) -> Option<Direction> {
        let (made, cell) = (self.history.pop()?, self.body.head());
        if made.ate && self.rules.growth > 1 {
            self.body.unstack(self.rules.growth as usize - 1);
        }
        self.body.retreat(made.ate && self.rules.growth > 0);
        if made.revealed {
            self.appeared -= 1;
            self.remove_apple(self.goal_cells[self.appeared]);
        }
        if made.ate {
            self.body.set_tail(made.tail_before);
            self.add_apple(cell);
        }
        self.marks.unset(cell, BODY);
        self.marks.set(self.body.tail(), BODY);
        self.health = made.health_before;
        Some(made.step)
    }
}
