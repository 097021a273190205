//! The way to make a puzzle from its parts.

use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::check::{OpensCheck, SnakeCheck};
use super::{
    Battle, Cell, Direction, Goal, Index, MAX_CELLS, MAX_GROWTH, Map, Mode, Opponent, Puzzle, PuzzleError, Rules,
    SMALL_SIZE, Tail, Target, check,
};

/// An unchecked puzzle. Each method replaces what was set before.
///
/// ```
/// use snakepath::{Map, Puzzle, Tail};
///
/// let puzzle = Puzzle::builder(Map::empty(11, 11)?)
///     .snake([(5, 5), (5, 4), (5, 3)])
///     .apples([(0, 0), (5, 1)])
///     .opens([((4, 5), 3)])
///     .tail(Tail::Block)
///     .build()?;
/// assert_eq!(snakepath::solve(&puzzle).moves(), Some(6));
/// # Ok::<(), snakepath::PuzzleError>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct PuzzleBuilder {
    /// Not valid until [`build`](Self::build) says so.
    puzzle: Puzzle,
    snake_check: SnakeCheck,
    opens_check: OpensCheck,
    full_health: Option<u32>,
    has_targets: bool,
    just_appeared: bool,
}

impl PuzzleBuilder {
    #[inline]
    pub(super) fn new(map: Map) -> Self {
        let (snake, apples, opens, damage, goal_cells, health, last_move, battle) = Default::default();
        let puzzle =
            Puzzle { map, snake, apples, opens, damage, health, rules: Rules::DEFAULT, last_move, goal_cells, battle };
        Self {
            puzzle,
            snake_check: SnakeCheck::default(),
            opens_check: OpensCheck::default(),
            full_health: None,
            has_targets: false,
            just_appeared: false,
        }
    }

    /// The snake's segments, head first. The last ones may share a cell.
    #[inline]
    pub fn snake(mut self, segments: impl IntoIterator<Item = Cell>) -> Self {
        let map = &self.puzzle.map;
        let cells = segments.into_iter().take(MAX_CELLS + 1).map(map.indexer());
        if map.is_small() {
            let (mut check, mut covered) = (SnakeCheck::default(), [false; SMALL_SIZE]);
            let see = |cell: Index| {
                check.see(cell, std::mem::replace(&mut covered[cell as usize % SMALL_SIZE], true));
                cell
            };
            self.puzzle.snake = cells.map(see).collect();
            self.snake_check = check;
        } else {
            self.puzzle.snake = cells.collect();
            self.snake_check = see_on_large_map(map, &self.puzzle.snake);
        }
        self
    }

    /// The apples. By default a route ends on the first one that it reaches.
    #[inline]
    pub fn apples(mut self, apples: impl IntoIterator<Item = Cell>) -> Self {
        self.puzzle.apples = apples.into_iter().map(self.puzzle.map.indexer()).collect();
        self
    }

    /// Where a route ends. Any goal but [`Goal::Target`] drops the targets.
    pub fn goal(mut self, goal: Goal) -> Self {
        if goal != Goal::Target {
            (self.puzzle.goal_cells, self.has_targets) = (Box::default(), false);
        }
        self.puzzle.rules.goal = goal;
        self
    }

    /// The cells on which a route ends. It sets the goal to [`Goal::Target`].
    ///
    /// ```
    /// let puzzle = snakepath::format::parse("1@.\n23.")?;
    /// let to_the_neck = puzzle.to_builder().targets([(1, 0)]).build()?;
    /// assert_eq!(snakepath::solve(&to_the_neck).route().unwrap().to_string(), "RDL");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn targets(mut self, targets: impl IntoIterator<Item = Cell>) -> Self {
        self.puzzle.goal_cells = targets.into_iter().map(self.puzzle.map.indexer()).collect();
        (self.puzzle.rules.goal, self.has_targets) = (Goal::Target, true);
        self
    }

    /// For [`Goal::InOrder`] in mid-game: the first apple has appeared with the last move, so it may be under the head.
    #[doc(hidden)]
    pub fn just_appeared(self, just_appeared: bool) -> Self {
        Self { just_appeared, ..self }
    }

    /// Sets whichever of the goal and the targets is given. The snake must have been set.
    #[inline]
    #[doc(hidden)]
    pub fn aim(self, goal: Option<Goal>, targets: Option<&[Target]>) -> Result<Self, PuzzleError> {
        match (goal, targets) {
            (None, None) => Ok(self),
            (Some(goal), None) => Ok(self.goal(goal)),
            (Some(goal), Some(_)) if goal != Goal::Target => Err(PuzzleError::TargetsForOtherGoal { goal }),
            (_, Some(targets)) => {
                let tail = self.puzzle.snake().next_back().unwrap_or_default();
                let rows = self.puzzle.map.rows();
                let cell = |&target: &Target| match target {
                    Target::Cell(cell) => cell,
                    Target::Tail => tail,
                    Target::Point { x, y } => ((rows - 1).checked_sub(y).unwrap_or(usize::MAX), x),
                };
                Ok(self.targets(targets.iter().map(cell)))
            }
        }
    }

    /// Cells that are closed for now, each with the first move that may end on it. The latest counts.
    #[inline]
    pub fn opens(mut self, releases: impl IntoIterator<Item = (Cell, u32)>) -> Self {
        let (index, mut check) = (self.puzzle.map.indexer(), OpensCheck::default());
        let see = |(cell, release)| {
            let cell = index(cell);
            check.see(cell, release);
            (cell, release)
        };
        self.puzzle.opens = releases.into_iter().map(see).collect();
        self.opens_check = check;
        self
    }

    /// Extra health that it costs to enter a cell. Entries for one cell add up, and a negative sum heals.
    #[inline]
    pub fn damage(self, amounts: impl IntoIterator<Item = (Cell, i32)>) -> Self {
        self.wide_damage(amounts.into_iter().map(|(cell, amount)| (cell, amount.into())))
    }

    #[inline]
    pub(super) fn wide_damage(mut self, amounts: impl IntoIterator<Item = (Cell, i64)>) -> Self {
        let index = self.puzzle.map.indexer();
        self.puzzle.damage = amounts.into_iter().map(|(cell, amount)| (index(cell), amount)).collect();
        self
    }

    /// The other snakes. Their bodies count as timed cells, whether or not [`opens`](Self::opens) lists them.
    pub fn opponents(mut self, opponents: impl IntoIterator<Item = Opponent>) -> Self {
        let battle = Battle { opponents: opponents.into_iter().collect(), ..Battle::default() };
        self.puzzle.battle = (!battle.opponents.is_empty()).then(|| Arc::new(battle));
        self
    }

    /// The rules for a turn of all snakes, beyond the standard ones. By default there are none.
    pub fn modes(mut self, modes: impl IntoIterator<Item = Mode>) -> Self {
        self.puzzle.rules.modes = modes.into_iter().fold(0, |bits, mode| bits | 1 << mode as u8);
        self
    }

    /// The snake's health, or `None`, the default, for no limit.
    #[inline]
    pub fn health(mut self, health: impl Into<Option<u32>>) -> Self {
        self.puzzle.health = health.into();
        self
    }

    /// The health that a meal restores, and at which healing stops. By default it is 100, and it is never
    /// less than the snake's health.
    #[inline]
    pub fn full_health(mut self, full_health: impl Into<Option<u32>>) -> Self {
        self.full_health = full_health.into();
        self
    }

    /// How much the damage of each cell falls after each move, until it has none. By default it stays. Healing
    /// never fades.
    #[inline]
    pub fn fade(mut self, amount: u32) -> Self {
        self.puzzle.rules.fade = amount;
        self
    }

    /// Whether the head may enter the cell that the tail is leaving. By default it may.
    #[inline]
    pub fn tail(mut self, tail: Tail) -> Self {
        self.puzzle.rules.tail = tail;
        self
    }

    /// The segments that each apple adds, from 0 to [`MAX_GROWTH`]. The tail stays for as many moves. By default it is 1.
    #[inline]
    pub fn growth(mut self, segments: u32) -> Self {
        self.puzzle.rules.growth = segments;
        self
    }

    /// Whether the head may never go back to the cell that it has just left. By default a snake of one or two segments may.
    #[inline]
    pub fn no_reverse(mut self, no_reverse: bool) -> Self {
        self.puzzle.rules.no_reverse = no_reverse;
        self
    }

    /// The move that brought the head here. It counts under [`no_reverse`](Self::no_reverse), for a snake that lies on one cell.
    #[inline]
    pub fn last_move(mut self, step: impl Into<Option<Direction>>) -> Self {
        self.puzzle.last_move = step.into();
        self
    }

    /// Whether opposite edges are joined. By default they are not.
    #[inline]
    pub fn wrap(mut self, wrap: bool) -> Self {
        self.puzzle.rules.wrap = wrap;
        self
    }

    /// Whether only routes count after which the grown snake can move for ever. By default all count.
    #[inline]
    pub fn safe(mut self, safe: bool) -> Self {
        self.puzzle.rules.safe = safe;
        self
    }

    /// Whether to follow Battlesnake's engine in two things. By default it does not.
    ///
    /// - A cell with damage of 99 or more can be entered only to eat, even by an escape.
    /// - With [`Tail::Follow`], as in that game, the tail moves on with a meal and then doubles. That closes the same
    ///   cells as a tail that stays, so this part does not count when puzzles are compared or written. With
    ///   [`Tail::Block`], or a growth other than 1, the tail stays.
    #[inline]
    pub fn battlesnake(mut self, battlesnake: bool) -> Self {
        self.puzzle.rules.battlesnake = battlesnake;
        self
    }

    /// Checks the puzzle, at a cost that does not depend on the size of the map.
    ///
    /// # Errors
    /// The first thing that is wrong with it.
    #[inline]
    pub fn build(mut self) -> Result<Puzzle, PuzzleError> {
        self.check_snake()?;
        let puzzle = &mut self.puzzle;
        if puzzle.rules.growth > MAX_GROWTH {
            return Err(PuzzleError::GrowthTooLarge);
        }
        if puzzle.rules.goal == Goal::Nearest {
            let safe_head = puzzle.rules.safe.then(|| puzzle.snake[0]);
            for (apple, &cell) in puzzle.apples.iter().enumerate() {
                check::apple(&puzzle.map, apple, cell, safe_head)?;
            }
        } else {
            check_goal(puzzle, self.has_targets, self.just_appeared)?;
        }
        self.opens_check.finish(&puzzle.opens)?;
        if !puzzle.damage.is_empty() {
            let mut damage = std::mem::take(&mut puzzle.damage).into_vec();
            check::sum_damage(&mut damage)?;
            puzzle.damage = damage.into();
        }
        puzzle.rules.full_health = check::full_health(puzzle.health, self.full_health)?;
        if puzzle.battle.is_some() || puzzle.rules.has(Mode::ClearApples) {
            add_battle(puzzle)?;
        }
        Ok(self.puzzle)
    }

    #[inline]
    pub(crate) fn check_snake(&self) -> Result<(), PuzzleError> {
        self.snake_check.finish(&self.puzzle.map, self.puzzle.rules.wrap, &self.puzzle.snake)
    }
}

impl fmt::Debug for PuzzleBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Puzzle { map, health, rules, .. } = &self.puzzle;
        let mut fields = f.debug_struct("PuzzleBuilder");
        fields.field("map", map).field("health", health).field("rules", rules).finish_non_exhaustive()
    }
}

/// Checks the apples and the targets for a goal other than `nearest`, and sets aside the apples that appear later.
#[cold]
fn check_goal(puzzle: &mut Puzzle, has_targets: bool, just_appeared: bool) -> Result<(), PuzzleError> {
    let head = (puzzle.rules.goal != Goal::InOrder || !just_appeared).then(|| puzzle.snake[0]);
    let on_board = check::apples_for_goal(&puzzle.map, puzzle.rules.goal, head, &puzzle.apples)?;
    if puzzle.rules.goal == Goal::InOrder {
        (puzzle.apples, puzzle.goal_cells) = (puzzle.apples[..on_board].into(), puzzle.apples[on_board..].into());
    } else if has_targets {
        puzzle.goal_cells = check::targets(&puzzle.map, puzzle.goal_cells.to_vec())?.into();
    } else if puzzle.rules.goal == Goal::Target {
        return Err(PuzzleError::NoTargets);
    }
    Ok(())
}

/// Checks the opponents and closes their cells, and sets aside the apples that are cleared before your snake can come.
#[cold]
fn add_battle(puzzle: &mut Puzzle) -> Result<(), PuzzleError> {
    let (head, Puzzle { map, rules, snake, health, apples, opens, battle, .. }) = (puzzle.head(), puzzle);
    let battle = Arc::make_mut(battle.get_or_insert_default());
    let bodies = battle.checked_releases(map, *rules)?.into_iter().map(|(cell, release)| (map.index(cell), release));
    *opens = battle.other_opens(map, *rules, opens).into_iter().chain(bodies).collect();
    if rules.has(Mode::ClearApples) && rules.goal != Goal::InOrder {
        let (near, far) = apples.iter().partition(|&&apple| map.distance(head, map.cell(apple), rules.wrap) <= 1);
        (*apples, battle.far_apples) = (Vec::into_boxed_slice(near), far);
        battle.far_apples.sort_unstable();
    }
    // To the solver an apple stays, and feeds and lengthens the snake. That cannot change the way to a first meal. Nor can it
    // change anything for a snake that never starves or frees a cell.
    let is_constrictor = health.is_none() && snake.len() > map.rows() * map.columns();
    let goes_on = rules.safe || rules.goal == Goal::Target;
    if rules.has(Mode::ClearApples) && !apples.is_empty() && goes_on && !is_constrictor {
        return Err(PuzzleError::ClearedApples);
    }
    Ok(())
}

/// Up to this, clearing a bit for each cell is cheaper than hashing each segment.
const DENSE_CELLS_PER_SEGMENT: usize = 2048;

/// Looks at a snake with a set of cells that costs in proportion to the snake, not the map.
fn see_on_large_map(map: &Map, snake: &[Index]) -> SnakeCheck {
    let mut check = SnakeCheck::default();
    if map.size() <= DENSE_CELLS_PER_SEGMENT * snake.len() {
        let mut covered = vec![0_u64; map.size().div_ceil(64)];
        for &cell in snake {
            let (word, bit) = (covered.get_mut(cell as usize / 64), 1 << (cell % 64));
            check.see(cell, word.is_some_and(|word| std::mem::replace(word, *word | bit) & bit != 0));
        }
    } else {
        let mut covered = FxHashSet::default();
        for &cell in snake {
            check.see(cell, !covered.insert(cell));
        }
    }
    check
}
