//! A puzzle with its opponents: the moves that they can make now, and the cells that those close.

use std::cmp::{Ordering, Reverse};

use super::lookahead::{self, Search};
use super::{Meeting, Model, Opponent};
use crate::puzzle::{Index, Opens, SMALL_SIZE, View, look_up};
use crate::solve::{Budget, Claim};
use crate::{MAX_RELEASE, Puzzle, Solver, Stop};

/// Cells, each with the first move from the puzzle's start that may end on it.
pub(super) type Timed = Vec<(Index, u32)>;

/// The runner in a race that stands for your own snake. The others are places in the list of opponents.
const YOU: u32 = u32::MAX;

/// A move that an opponent can make now.
#[derive(Clone, Copy)]
pub(super) struct Reply {
    opponent: usize,
    cell: Index,
}

/// How a race for the cells has ended.
#[derive(Default)]
pub(super) struct Territory {
    pub(super) yours: usize,
    pub(super) theirs: usize,
    /// All the timed cells, with theirs among them.
    pub(super) timed: Timed,
}

#[doc(hidden)]
pub struct Rivalry<'a> {
    /// The most nodes for the lookahead, which would otherwise take all that a limit allows.
    pub most_lookahead: Option<u64>,
    puzzle: &'a Puzzle,
    opponents: &'a [Opponent],
    /// The puzzle's timed cells and the opponents' bodies.
    timed: Timed,
    /// Those of the longest opponent first.
    replies: Vec<Reply>,
}

impl<'a> Rivalry<'a> {
    #[doc(hidden)]
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let (opponents, timed) = (puzzle.opponents(), puzzle.opens.to_vec());
        let mut rivalry = Self { most_lookahead: None, puzzle, opponents, timed, replies: Vec::new() };
        if !opponents.is_empty() {
            rivalry.timed = Opens::new(&rivalry.timed, 0).sorted();
            rivalry.replies = rivalry.list_replies();
        }
        rivalry
    }

    fn list_replies(&self) -> Vec<Reply> {
        let (puzzle, mut replies) = (self.puzzle.view(), Vec::new());
        let mut staying = puzzle.snake[..puzzle.snake.len() - 1].to_vec();
        staying.sort_unstable();
        for (opponent, snake) in self.opponents.iter().enumerate() {
            // A teammate may cross you as you may cross it, but not itself.
            let own = &snake.body()[..snake.body().len() - 1];
            let rules = puzzle.rules.for_opponent(snake.health_left());
            let is_open = |&cell: &Index| {
                puzzle.map.is_free_at(cell)
                    && look_up(&self.timed, cell) <= 1
                    && if puzzle.rules.may_cross(snake) {
                        !own.contains(&puzzle.map.cell(cell))
                    } else {
                        staying.binary_search(&cell).is_err()
                    }
                    && rules
                        .enter(snake.health_left(), puzzle.damage_after(0, cell), puzzle.apples.contains(&cell))
                        .is_ok()
            };
            let cells = snake.beside_head(puzzle.map, puzzle.rules.wrap).map(|cell| puzzle.map.index(cell));
            replies.extend(cells.filter(is_open).map(|cell| Reply { opponent, cell }));
        }
        replies.sort_by_key(|reply| Reverse(self.length_of(reply.opponent)));
        replies
    }

    fn length_of(&self, opponent: usize) -> usize {
        self.opponents[opponent].body().len()
    }

    /// The puzzle, with the opponents' bodies in it.
    pub(super) fn start(&self) -> View<'_> {
        View { opens: Opens::new(&self.timed, 0), ..self.puzzle.view() }
    }

    pub(super) fn is_alone(&self) -> bool {
        self.opponents.is_empty()
    }

    fn meeting(&self, reply: Reply) -> Meeting {
        match self.puzzle.snake.len().cmp(&self.length_of(reply.opponent)) {
            Ordering::Less => Meeting::Lose,
            Ordering::Equal => Meeting::Tie,
            Ordering::Greater => Meeting::Win,
        }
    }

    /// The worst that can come of your moving to a cell.
    pub(super) fn meeting_on(&self, cell: Index) -> Option<Meeting> {
        self.replies.iter().filter(|reply| reply.cell == cell).map(|&reply| self.meeting(reply)).min()
    }

    /// A search of the turns to come, if there is an opponent and the game is plain and small enough.
    pub(super) fn search(&self, budget: &mut Budget) -> Option<Search<'a>> {
        let (start, snakes) = (self.puzzle.view(), self.opponents.len() + 1);
        if self.is_alone() || !lookahead::takes(self.puzzle) {
            return None;
        }
        let segments = start.snake.len() + self.opponents.iter().map(|snake| snake.body().len()).sum::<usize>();
        budget.spend(segments + start.opens.len()).ok()?;
        budget.reserve((segments + (2 * snakes + 1) * start.map.size()) * size_of::<Index>()).ok()?;
        Some(Search::new(self.puzzle))
    }

    /// The replies that put a body in your way, once your head is on `head`.
    pub(super) fn replies_to(&self, head: Index) -> impl Iterator<Item = Reply> + Clone {
        let is_obstacle =
            move |reply: &Reply| reply.cell != head && !self.puzzle.rules.may_cross(&self.opponents[reply.opponent]);
        self.replies.iter().copied().filter(is_obstacle)
    }

    /// All the timed cells after some replies.
    pub(super) fn timed_after(&self, replies: impl IntoIterator<Item = Reply>) -> Timed {
        let mut timed = self.timed.clone();
        for Reply { opponent, cell } in replies {
            let eats = self.puzzle.view().apples.contains(&cell);
            timed.push((cell, self.passed_by(opponent, 1 + u32::from(eats))));
            if eats {
                let held_back = self.opponents[opponent].releases().filter(|&(_, release)| release > 1);
                timed.extend(
                    held_back.map(|(cell, release)| (self.puzzle.map.index(cell), (release + 1).min(MAX_RELEASE))),
                );
            }
        }
        timed
    }

    /// When a cell is free again that an opponent enters on a move.
    fn passed_by(&self, opponent: usize, arrival: u32) -> u32 {
        (arrival + self.length_of(opponent) as u32).min(MAX_RELEASE)
    }

    /// Races for the cells, from the opponents' replies and from your `first` cells.
    /// `after` is the position one move on.
    pub(super) fn territory(
        &self,
        solver: &mut Solver,
        after: &View,
        first: &[Index],
        budget: &mut Budget,
    ) -> (Territory, Result<(), Stop>) {
        let (mut claims, mut territory) = (Vec::with_capacity(after.map.size().min(SMALL_SIZE)), Territory::default());
        let replies = self.replies_to(after.head());
        let start = |cell, runner| Claim { cell, runner, moves: 0 };
        let theirs = |wins_ties: bool| {
            let chosen = replies.clone().filter(move |&reply| (self.meeting(reply) != Meeting::Win) == wins_ties);
            chosen.map(|reply| start(reply.cell, reply.opponent as u32))
        };
        for claim in theirs(true).chain(first.iter().map(|&cell| start(cell, YOU))).chain(theirs(false)) {
            if claims.iter().all(|earlier: &Claim| earlier.cell != claim.cell) {
                claims.push(claim);
            }
        }
        let taken =
            replies.clone().filter(|reply| claims.iter().any(|claim| claim.cell == reply.cell && claim.runner != YOU));
        territory.timed = self.timed_after(taken);

        let end = solver.race(after, &mut claims, budget);
        let lost = claims.iter().filter(|claim| claim.runner != YOU);
        territory
            .timed
            .extend(lost.clone().map(|claim| (claim.cell, self.passed_by(claim.runner as usize, claim.moves + 1))));
        territory.theirs = lost.count();
        territory.yours = claims.len() - territory.theirs;
        (territory, end)
    }

    /// The puzzle with all that a model closes. If a limit cuts the race short, the cells beyond it stay open.
    pub fn contested(&self, solver: &mut Solver, model: Model, budget: &mut Budget) -> Puzzle {
        let (start, mut timed) = (self.start(), self.timed.clone());
        if model == Model::Territory && !self.replies.is_empty() {
            let first: Vec<_> = start.legal_moves().filter_map(|step| start.graph().step(start.head(), step)).collect();
            // For the race, only the clock has to move on: each body then counts as timed cells.
            let body = start.snake.iter().copied().zip((0..=start.girth()).rev());
            let closed: Timed = timed.iter().copied().chain(body).collect();
            let after = View { snake: &start.snake[..1], last_move: None, opens: Opens::new(&closed, 1), ..start };
            timed = self.territory(solver, &after, &first, budget).0.timed;
        }
        if model != Model::Still {
            let no_shorter = self.opponents.iter().filter(|snake| snake.body().len() >= start.snake.len());
            let threats = no_shorter.flat_map(|snake| snake.beside_head(start.map, start.rules.wrap));
            timed.extend(threats.map(|cell| (start.map.index(cell), 2)));
        }
        View { opens: Opens::new(&timed, 0), ..self.puzzle.view() }.to_puzzle().facing(self.puzzle.battle.as_deref(), 0)
    }
}
