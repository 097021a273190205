//! What the solver reads: a [`Puzzle`] or a [`Position`](super::Position), borrowed as it stands.

use super::{Direction, Goal, Graph, Index, MAX_CELLS, Map, Puzzle, Rules};

/// A valid puzzle, in lists that belong to someone else.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub map: &'a Map,
    /// Head first.
    pub snake: &'a [Index],
    /// Those on the board now, in any order. A cell may be listed twice.
    pub apples: &'a [Index],
    pub opens: Opens<'a>,
    /// Sorted by cell, with no cell twice.
    pub(crate) damage: &'a [(Index, i64)],
    /// The moves made since those amounts were set, with each of which they may have faded.
    pub(crate) faded_for: u32,
    pub(crate) health: Option<u32>,
    pub(crate) rules: Rules,
    /// It counts only for [`behind`](Self::behind).
    pub(crate) last_move: Option<Direction>,
    /// The targets, sorted, or the apples that are yet to appear.
    pub goal_cells: &'a [Index],
}

/// The timed cells, in any order. Of several entries for one cell, the latest counts.
#[derive(Clone, Copy)]
pub struct Opens<'a> {
    pub(crate) entries: &'a [(Index, u32)],
    /// The moves made since the times of `entries` were set.
    pub(crate) elapsed: u32,
}

impl<'a> Opens<'a> {
    #[inline]
    pub(crate) fn new(entries: &'a [(Index, u32)], elapsed: u32) -> Self {
        Self { entries, elapsed }
    }

    pub fn len(self) -> usize {
        self.entries.len()
    }

    pub fn is_empty(self) -> bool {
        self.entries.is_empty()
    }

    /// Each cell, with its release time from now.
    #[inline]
    pub(crate) fn iter(self) -> impl Iterator<Item = (Index, u32)> + 'a {
        self.entries.iter().map(move |&(cell, release)| (cell, release.saturating_sub(self.elapsed)))
    }

    /// The latest release time, or 0.
    pub(crate) fn last(self) -> u32 {
        self.iter().map(|(_, release)| release).max().unwrap_or(0)
    }

    /// The entries that count, sorted by cell.
    pub(crate) fn sorted(self) -> Vec<(Index, u32)> {
        latest_by_cell(self.iter().collect())
    }
}

fn latest_by_cell(mut releases: Vec<(Index, u32)>) -> Vec<(Index, u32)> {
    releases.sort_unstable_by_key(|&(cell, release)| (cell, std::cmp::Reverse(release)));
    releases.dedup_by_key(|&mut (cell, _)| cell);
    releases
}

impl<'a> View<'a> {
    #[inline]
    pub fn head(&self) -> Index {
        self.snake[0]
    }

    #[inline]
    pub(crate) fn graph(&self) -> Graph<'a> {
        Graph::new(self.map, self.rules.wrap)
    }

    pub fn targets(&self) -> &'a [Index] {
        if self.rules.goal == Goal::Target { self.goal_cells } else { &[] }
    }

    pub fn later_apples(&self) -> &'a [Index] {
        if self.rules.goal == Goal::InOrder { self.goal_cells } else { &[] }
    }

    /// The same board with the goal `nearest`, and only the apples that are on it now.
    #[must_use]
    pub fn for_nearest(&self) -> Self {
        Self { rules: Rules { goal: Goal::Nearest, ..self.rules }, goal_cells: &[], ..*self }
    }

    /// The same board with the rule `safe` on or off.
    #[must_use]
    pub fn with_safe(&self, safe: bool) -> Self {
        Self { rules: Rules { safe, ..self.rules }, ..*self }
    }

    /// The same board with its damage as it will be after so many more moves.
    #[must_use]
    pub fn after_fading(&self, moves: u32) -> Self {
        Self { faded_for: self.faded_for.saturating_add(moves), ..*self }
    }

    /// Whether the shortest route has no moves.
    #[inline]
    pub fn is_at_goal(&self) -> bool {
        self.is_goal_after(self.apples.contains(&self.head()))
    }

    /// Whether a route ends here, after a move that has eaten or not.
    #[inline]
    pub(crate) fn is_goal_after(&self, has_eaten: bool) -> bool {
        self.rules.goal.is_reached(has_eaten, self.targets().binary_search(&self.head()).is_ok(), self.apples.len())
    }

    /// The cells of which a route must reach one next: the targets, or else the apples that are on the board.
    #[inline]
    pub(crate) fn stops(&self) -> &'a [Index] {
        if self.rules.goal == Goal::Target { self.goal_cells } else { self.apples }
    }

    /// The fewest moves between two visits to a cell.
    #[inline]
    pub fn girth(&self) -> u32 {
        self.rules.girth(self.snake.len() as u32)
    }

    /// The girth after so many meals. It is cut to a number of moves that no route has.
    pub fn girth_after(&self, meals: u32) -> u32 {
        let segments = meals.saturating_mul(self.rules.growth).saturating_add(self.snake.len() as u32);
        self.rules.girth(segments.min(1 << 27))
    }

    /// What a meal is sure to add to the release time of each cell that is closed. It is 0 if the snake does not grow, or
    /// is so short that its girth comes from the rule `no_reverse`.
    pub(crate) fn delay_by_meal(&self) -> u32 {
        if self.girth_after(1) - self.girth() == self.rules.growth { self.rules.growth } else { 0 }
    }

    /// The cell that the head has just left, if the snake may not turn back and has no segment there to show it.
    #[inline]
    pub(crate) fn behind(&self) -> Option<Index> {
        let step = self.last_move.filter(|_| self.rules.no_reverse && unstacked(self.snake).len() == 1)?;
        let cell = self.map.beside(self.map.cell(self.head()), step.opposite(), self.rules.wrap)?;
        self.map.is_free(cell).then(|| self.map.index(cell))
    }

    /// The cell that the rule `no_reverse` keeps the next move off.
    #[inline]
    pub fn neck(&self) -> Option<Index> {
        self.rules.no_reverse.then(|| self.behind().or(self.snake.get(1).copied())).flatten()
    }

    /// The release times of the body and of the timed cells that are still closed, sorted by cell.
    pub fn releases(&self) -> Vec<(Index, u32)> {
        let body = self.snake.iter().copied().zip((1..=self.girth()).rev());
        let timed = self.opens.iter().filter(|&(cell, release)| release > 0 && self.map.is_free_at(cell));
        latest_by_cell(body.chain(timed).chain(self.behind().map(|cell| (cell, 2))).collect())
    }

    /// Whether any move can cost less than 1 health.
    pub(crate) fn heals(&self) -> bool {
        self.damage.iter().any(|&(_, amount)| amount < 0)
    }

    /// The damage that a cell does once so many more moves have been made.
    #[inline]
    pub(crate) fn damage_after(&self, moves: u32, cell: Index) -> i64 {
        self.rules.faded(look_up(self.damage, cell), self.faded_for.saturating_add(moves))
    }

    /// Each cell that does damage or heals on the next move, with the amount.
    pub(crate) fn damage_now(&self) -> impl Iterator<Item = (Index, i64)> + use<'a> {
        let Self { damage, rules, faded_for, .. } = *self;
        damage.iter().map(move |&(cell, amount)| (cell, rules.faded(amount, faded_for))).filter(|entry| entry.1 != 0)
    }

    /// Whether the goal is `nearest`, and there is neither damage nor the rule `safe`.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.rules.is_plain() && self.damage.is_empty()
    }

    /// Whether a legal way to the nearest apple is an answer as it stands: that is the goal, the snake lives through it,
    /// and it needs no escape.
    #[inline]
    pub(crate) fn accepts(&self, route: &[Direction]) -> bool {
        if self.is_plain() {
            self.health.is_none_or(|health| route.len() <= health as usize)
        } else {
            self.rules.is_plain() && self.survives_damage(route)
        }
    }

    #[inline(never)]
    fn survives_damage(&self, route: &[Direction]) -> bool {
        let before_the_apple = self.graph().walk(self.head(), route.iter().copied()).take(route.len()).skip(1);
        let enter = |health, (made, cell)| self.rules.enter(health, self.damage_after(made, cell), false);
        (0..).zip(before_the_apple).try_fold(self.health, enter).is_ok()
    }

    /// The apples in order, each once.
    pub fn sorted_apples(&self) -> Vec<Index> {
        let mut apples = self.apples.to_vec();
        apples.sort_unstable();
        apples.dedup();
        apples
    }

    /// A copy, without the timed cells that have opened. Opponents are only timed cells in it.
    pub(crate) fn to_puzzle(self) -> Puzzle {
        Puzzle {
            map: self.map.clone(),
            snake: self.snake[..self.snake.len().min(MAX_CELLS)].into(),
            apples: self.apples.into(),
            opens: self.opens.iter().filter(|&(_, release)| release > 0).collect(),
            damage: self.damage_now().collect(),
            health: self.health,
            rules: self.rules,
            last_move: self.last_move,
            goal_cells: self.goal_cells.into(),
            battle: None,
        }
    }
}

/// A snake without the segments that are stacked on its last cell.
#[inline]
pub fn unstacked<C: PartialEq>(mut snake: &[C]) -> &[C] {
    while let [.., before, last] = snake
        && before == last
    {
        snake = &snake[..snake.len() - 1];
    }
    snake
}

/// A cell's number in a list that is sorted by cell, or 0.
pub fn look_up<T: Copy + Default>(sorted: &[(Index, T)], cell: Index) -> T {
    sorted.binary_search_by_key(&cell, |entry| entry.0).map_or_else(|_| T::default(), |at| sorted[at].1)
}
