//! Puzzles and their rules. A [`Puzzle`] is valid by construction, so no engine checks one again.

mod battle;
mod builder;
mod check;
mod direction;
mod error;
mod fault;
mod few;
mod goal;
mod graph;
mod json;
mod layout;
mod map;
mod marks;
mod position;
mod replay;
mod route;
mod rules;
mod view;

use std::fmt;
use std::sync::Arc;

pub(crate) use battle::{Battle, Game, Snake, YOU};
pub use battle::{Ending, Mode, Opponent};

pub use builder::PuzzleBuilder;
pub use direction::Direction;
pub use error::PuzzleError;
pub use fault::{Fault, ReplayError};
pub use few::sort_few;
pub use goal::{Goal, Target};
pub use graph::{Graph, ones};
pub(crate) use layout::{NARROW_SIDE, SMALL_SIZE};
pub use map::Map;
pub(crate) use marks::{BODY, SmallMarks, TIMED};

pub use position::{FirstMove, Playing, Progress};
pub use position::{Pieces, Position};
pub use route::{Escape, ParseRouteError, Route};
pub use rules::Tail;
pub use rules::{DEADLY, Rules};
pub use view::{Opens, View, look_up, unstacked};

/// `(row, column)`, from `(0, 0)` at the top left.
pub type Cell = (usize, usize);

/// A cell as one number; see [`Map::index`].
pub type Index = u32;

/// The most cells on a board, and the most segments in a snake.
pub const MAX_CELLS: usize = 4096 * 4096;

/// The latest release time that [`PuzzleBuilder::opens`] takes.
pub const MAX_RELEASE: u32 = 1_000_000;

/// The most that [`PuzzleBuilder::growth`] takes.
pub const MAX_GROWTH: u32 = 1000;

/// A map, a snake, apples and rules, and perhaps other snakes.
///
/// Make one with [`Puzzle::builder`], or read one with `snakepath::format`.
///
/// ```
/// let puzzle = snakepath::format::parse("..123\n..#@#")?;
/// assert_eq!(puzzle.head(), (0, 2));
/// # Ok::<(), snakepath::format::ReadError>(())
/// ```
#[derive(Clone)]
pub struct Puzzle {
    // The fields are as in a `View`. Apples and timed cells stay in the order given, since sorting them
    // would take longer than most solves do.
    #[doc(hidden)]
    pub map: Map,
    #[doc(hidden)]
    pub snake: Box<[Index]>,
    apples: Box<[Index]>,
    #[doc(hidden)]
    pub opens: Box<[(Index, u32)]>,
    #[doc(hidden)]
    pub damage: Box<[(Index, i64)]>,
    #[doc(hidden)]
    pub health: Option<u32>,
    pub(crate) rules: Rules,
    last_move: Option<Direction>,
    goal_cells: Box<[Index]>,
    /// The bodies of its opponents are in `opens` too.
    pub(crate) battle: Option<Arc<Battle>>,
}

impl Puzzle {
    /// Starts a puzzle on `map`, with the default rules.
    #[inline]
    pub fn builder(map: Map) -> PuzzleBuilder {
        PuzzleBuilder::new(map)
    }

    /// A builder that holds this puzzle, to change a part of it.
    pub fn to_builder(&self) -> PuzzleBuilder {
        self.on_map(self.map.clone())
    }

    /// Only moves lead here, when two apples in a row are on one cell.
    pub(crate) fn has_new_apple_under_head(&self) -> bool {
        self.rules.goal == Goal::InOrder && self.apples.contains(&self.snake[0])
    }

    /// A builder that holds this puzzle with other walls.
    #[doc(hidden)]
    pub fn on_map(&self, map: Map) -> PuzzleBuilder {
        let apples = self.apples.iter().chain(self.view().later_apples()).chain(self.far_apples());
        let builder = Self::builder(map)
            .snake(self.snake())
            .apples(apples.map(|&apple| self.map.cell(apple)))
            .opens(self.own_opens());
        let builder = builder.opponents(self.opponents().to_vec()).modes(self.modes());
        let builder =
            builder.targets(self.targets()).goal(self.rules.goal).just_appeared(self.has_new_apple_under_head());
        let builder =
            builder.damage(self.damage()).health(self.health).full_health(self.own_full_health()).fade(self.rules.fade);
        let builder = builder.growth(self.rules.growth).no_reverse(self.rules.no_reverse).last_move(self.last_move);
        builder.tail(self.rules.tail).wrap(self.rules.wrap).safe(self.rules.safe).battlesnake(self.rules.battlesnake)
    }

    /// The walls.
    #[must_use]
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The cell of the first segment.
    #[must_use]
    pub fn head(&self) -> Cell {
        self.map.cell(self.snake[0])
    }

    /// The segments, head first.
    #[must_use]
    pub fn snake(&self) -> impl ExactSizeIterator<Item = Cell> + DoubleEndedIterator + '_ {
        self.snake.iter().map(|&index| self.map.cell(index))
    }

    /// The apples, row by row; or for the goal `in-order`, in their order, of which only the first is on the board.
    #[must_use]
    pub fn apples(&self) -> impl ExactSizeIterator<Item = Cell> + '_ {
        let mut apples = self.view().sorted_apples();
        apples.extend(self.view().later_apples());
        apples.into_iter().map(|index| self.map.cell(index))
    }

    /// The same with those that only an opponent can eat.
    fn listed_apples(&self) -> impl Iterator<Item = Cell> + '_ {
        self.apples().chain(self.far_apples().iter().map(|&index| self.map.cell(index)))
    }

    fn far_apples(&self) -> &[Index] {
        self.battle.as_ref().map_or(&[], |battle| &battle.far_apples)
    }

    /// The other snakes.
    #[must_use]
    pub fn opponents(&self) -> &[Opponent] {
        self.battle.as_ref().map_or(&[], |battle| &battle.opponents)
    }

    /// The rules for a turn of all snakes, beyond the standard ones.
    pub fn modes(&self) -> impl Iterator<Item = Mode> + '_ {
        Mode::ALL.iter().copied().filter(|&mode| self.rules.has(mode))
    }

    /// Where a route ends.
    #[must_use]
    pub fn goal(&self) -> Goal {
        self.rules.goal
    }

    /// The cells of the goal `target`, row by row.
    #[must_use]
    pub fn targets(&self) -> impl ExactSizeIterator<Item = Cell> + '_ {
        self.view().targets().iter().map(|&index| self.map.cell(index))
    }

    /// The cells that have a release time of their own or are under an opponent, row by row.
    pub fn opens(&self) -> impl Iterator<Item = (Cell, u32)> + '_ {
        self.view().opens.sorted().into_iter().map(|(index, release)| (self.map.cell(index), release))
    }

    /// The same without the opponents.
    #[doc(hidden)]
    pub fn own_opens(&self) -> Vec<(Cell, u32)> {
        let Some(battle) = &self.battle else { return self.opens().collect() };
        let own = Opens::new(&battle.other_opens(&self.map, self.rules, &self.opens), 0).sorted();
        own.into_iter().map(|(index, release)| (self.map.cell(index), release)).collect()
    }

    /// Gives this puzzle the opponents that another had before your snake made so many moves. It must have their timed cells.
    pub(crate) fn facing(mut self, battle: Option<&Battle>, moves: usize) -> Self {
        self.battle = battle.map(|battle| Arc::new(battle.after_waiting(moves)));
        if moves > 0 && self.rules.has(Mode::ClearApples) {
            self.apples = Box::default();
        }
        self
    }

    /// Each cell that is under the snake or has yet to open, with the first move that may end on it, row by row.
    pub fn releases(&self) -> impl Iterator<Item = (Cell, u32)> + '_ {
        self.view().releases().into_iter().map(|(index, release)| (self.map.cell(index), release))
    }

    /// The head's cell, and then the cell after each move, until one meets a wall or an edge. No other rule counts.
    pub fn walk<'a>(&'a self, moves: &'a [Direction]) -> impl Iterator<Item = Cell> + 'a {
        let mut moves = moves.iter();
        std::iter::successors(Some(self.head()), move |&cell| {
            self.map.beside(cell, *moves.next()?, self.rules.wrap).filter(|&next| self.map.is_free(next))
        })
    }

    /// The damage of each cell that has any, row by row. A sum too large for an `i32` comes in parts.
    pub fn damage(&self) -> impl Iterator<Item = (Cell, i32)> + '_ {
        self.damage.iter().flat_map(move |&(index, mut rest)| {
            std::iter::from_fn(move || {
                let part = rest.clamp(i32::MIN.into(), i32::MAX.into());
                rest -= part;
                (part != 0).then(|| (self.map.cell(index), part as i32))
            })
        })
    }

    /// The snake's health, or `None` for no limit.
    #[must_use]
    pub fn health(&self) -> Option<u32> {
        self.health
    }

    /// The health that a meal restores, and at which healing stops; `None` if health has no limit.
    #[must_use]
    pub fn full_health(&self) -> Option<u32> {
        self.health.map(|_| self.rules.full_health)
    }

    /// The full health, unless it follows from the health.
    pub(crate) fn own_full_health(&self) -> Option<u32> {
        Some(self.rules.full_health).filter(|&full| check::full_health(self.health, None) != Ok(full))
    }

    /// How much the damage of each cell falls with each move.
    #[must_use]
    pub fn fade(&self) -> u32 {
        self.rules.fade
    }

    /// The tail rule.
    #[must_use]
    pub fn tail(&self) -> Tail {
        self.rules.tail
    }

    /// The segments that each apple adds.
    #[must_use]
    pub fn growth(&self) -> u32 {
        self.rules.growth
    }

    /// Whether the head may never go back to the cell that it has just left.
    #[must_use]
    pub fn no_reverse(&self) -> bool {
        self.rules.no_reverse
    }

    /// The snake's last move, if that closes a cell: it may not turn back, and all its segments are on one cell.
    #[must_use]
    pub fn last_move(&self) -> Option<Direction> {
        self.view().behind().and(self.last_move)
    }

    /// Whether opposite edges are joined.
    #[must_use]
    pub fn wrap(&self) -> bool {
        self.rules.wrap
    }

    /// Whether only routes count after which the grown snake can move for ever.
    #[must_use]
    pub fn safe(&self) -> bool {
        self.rules.safe
    }

    /// Whether it follows [Battlesnake's engine](PuzzleBuilder::battlesnake) where that differs.
    #[must_use]
    pub fn battlesnake(&self) -> bool {
        self.rules.battlesnake
    }

    /// Whether that rule closes a cell, which is the only way in which it can change an answer.
    #[doc(hidden)]
    pub fn has_deadly_cells(&self) -> bool {
        self.damage.iter().any(|&(_, amount)| self.rules.is_deadly(amount))
    }

    #[inline]
    #[doc(hidden)]
    pub fn view(&self) -> View<'_> {
        let Self { ref map, ref snake, ref apples, ref damage, health, rules, last_move, ref goal_cells, .. } = *self;
        let opens = Opens::new(&self.opens, 0);
        View { map, rules, last_move, snake, apples, goal_cells, opens, damage, faded_for: 0, health }
    }

    #[doc(hidden)]
    pub fn graph(&self) -> Graph<'_> {
        self.view().graph()
    }

    /// Whether the rule `battlesnake` is on, and could change an answer: by a deadly cell, by a meal that would
    /// otherwise fill the board, or by the tails in a turn of all snakes.
    pub(crate) fn battlesnake_matters(&self) -> bool {
        let could_fill = self.snake.len() + self.apples().len() >= self.map.free_cells();
        let has_turns = self.rules.battlesnake && (!self.opponents().is_empty() || self.rules.has(Mode::Trails));
        self.has_deadly_cells() || self.rules.safe && self.rules.doubles_tail() && could_fill || has_turns
    }

    /// Whether an apple is under the snake.
    #[doc(hidden)]
    pub fn covers_an_apple(&self) -> bool {
        let apples = self.view().sorted_apples();
        self.snake.iter().any(|cell| apples.binary_search(cell).is_ok())
    }
}

impl PartialEq for Puzzle {
    fn eq(&self, other: &Self) -> bool {
        let rules = |puzzle: &Self| Rules { battlesnake: puzzle.battlesnake_matters(), ..puzzle.rules };
        (rules(self), self.health) == (rules(other), other.health)
            && (&self.map, &self.snake, &self.damage) == (&other.map, &other.snake, &other.damage)
            && self.goal_cells == other.goal_cells
            && self.view().behind() == other.view().behind()
            && self.opponents() == other.opponents()
            && self.listed_apples().eq(other.listed_apples())
            && self.opens().eq(other.opens())
    }
}

impl Eq for Puzzle {}

/// Prints the puzzle in the `json` format, which holds every rule.
impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_json())
    }
}

crate::named!(Direction, Ending, Goal, Mode, Tail);
