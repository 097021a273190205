//! Finds why an answer is what it is. The puzzle's obstacles are added one [`Stage`] at a time, and each stage that
//! changes the answer gets a [`Cause`]. A cause is proven before it is given; where none can be, it is `Search`.

use rustc_hash::FxHashSet;

use super::effort::Effort;
use super::relaxed::{self, Obstacles, goal_cells};
use super::stages::Stages;
use super::wording::Wording;
use super::{Answer, Cause, Reason, Stage, StageAnswer};
use crate::{Cell, Puzzle, Route, Status};
use snakepath_core::puzzle::{Index, look_up};
use snakepath_core::solve::Life;

/// How many cells are tried as the one that the snake must wait for.
const MOST_SUSPECTS: usize = 3;

/// A cause, and the cells to point at.
type Finding = (Cause, Vec<Cell>);

pub(super) struct Diagnosis<'a, 'limits> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) stages: &'a Stages<'a>,
    /// The answer of the shortcut `no-revisit`.
    pub(super) no_revisit: Answer,
    pub(super) effort: Effort<'a, 'limits>,
}

impl Diagnosis<'_, '_> {
    pub(super) fn reasons(mut self) -> Vec<Reason> {
        let (stages, outcome) = (&self.stages.answers, self.stages.outcome);
        let last = stages[stages.len() - 1];
        let mut findings = Vec::new();
        if let Some(first) = stages.iter().position(|step| step.answer == Answer::UNREACHABLE) {
            findings.push((stages[first], self.why_unreachable(stages[first].stage)));
        } else {
            for (easier, &harder) in stages.iter().zip(&stages[1..]) {
                if harder.answer.exceeds(easier.answer) && easier.answer.is_decided() {
                    findings.push((harder, self.why_longer(harder.stage)));
                }
            }
        }
        if !outcome.is_decided() {
            findings.push((last, (Cause::Undecided, Vec::new())));
        } else if let Some(moves) = outcome.moves().filter(|_| stages[0].answer == last.answer) {
            findings.push((stages[0], (Cause::Straight { moves }, Vec::new())));
        } else if findings.last().is_none_or(|(step, _)| step.answer != last.answer) {
            findings.push((last, (Cause::Search, Vec::new())));
        }
        let needs_trail = self.stages.answer(Stage::Exact).exceeds(self.stages.answer(Stage::Waiting));
        let wording = Wording { puzzle: self.puzzle, outcome, needs_trail };
        let reason = |(step, (cause, cells)): (StageAnswer, Finding)| {
            let route = match cause {
                Cause::Starves { number, .. } => {
                    self.route_before(step.stage).map(|route| route[..number].iter().copied().collect())
                }
                Cause::NoEscape { .. } => self.route_before(step.stage).cloned(),
                _ => None,
            };
            let reason = Reason { stage: step.stage, sentence: String::new(), cause, cells, route };
            Reason { sentence: wording.sentence(&reason, step.answer), ..reason }
        };
        findings.into_iter().map(reason).collect()
    }

    fn why_unreachable(&mut self, stage: Stage) -> Finding {
        let goals = goal_cells(self.puzzle).into_iter();
        let is_cut_off = |&goal: &Index| self.stages.from_head.as_ref().is_some_and(|moves| moves.of(goal).is_none());
        let cut_off = self.cells(goals.clone().filter(is_cut_off));
        let found = match stage {
            _ if !self.effort.pay_for_reading(self.puzzle) && stage != Stage::Empty && cut_off.is_empty() => None,
            Stage::Empty if goals.len() == 0 => Some((Cause::NoGoal, Vec::new())),
            Stage::Walls if !cut_off.is_empty() => Some((Cause::WalledIn, cut_off)),
            Stage::Empty | Stage::Walls | Stage::Waiting | Stage::Exact => self.trapped(),
            Stage::Health => self.starves(),
            Stage::Safe => self.no_escape(),
        };
        found.unwrap_or((Cause::Search, Vec::new()))
    }

    fn why_longer(&mut self, stage: Stage) -> Finding {
        let found = match stage {
            Stage::Empty | Stage::Walls => self.walls(),
            _ if !self.effort.pay_for_reading(self.puzzle) => None,
            Stage::Waiting => self.release().or_else(|| self.blocked()),
            Stage::Exact => self.loops(),
            Stage::Health => self.starves(),
            Stage::Safe => self.no_escape(),
        };
        found.unwrap_or((Cause::Search, Vec::new()))
    }

    fn walls(&self) -> Option<Finding> {
        let way = &self.stages.round_walls;
        let moves = way.answer.moves()? - self.stages.answer(Stage::Empty).moves()?;
        Some((Cause::Walls { moves }, self.cells(way.arrivals.iter().map(|&(cell, _)| cell))))
    }

    /// A cell that every shortest route must wait for. The suspects are the cells that the head of the stage `waiting`
    /// enters as soon as they are released, the last first.
    fn release(&mut self) -> Option<Finding> {
        let waited_for = |&(cell, time): &(Index, u32)| {
            let release = self.release_of(cell);
            let moves =
                release.checked_sub(self.stages.from_head.as_ref()?.of(cell)? as usize).filter(|&moves| moves > 0)?;
            (time as usize <= release + 1).then_some((cell, release, moves))
        };
        let suspects: Vec<_> =
            self.stages.waiting.arrivals.iter().rev().filter_map(waited_for).take(MOST_SUSPECTS).collect();
        let (cell, release, moves) = suspects.into_iter().find(|&(cell, ..)| self.is_on_every_shortest_route(cell))?;
        let cell = self.puzzle.map.cell(cell);
        Some((Cause::Release { cell, release, moves }, vec![cell]))
    }

    /// The first cell that a shortest way round the walls comes to before its release time.
    fn blocked(&self) -> Option<Finding> {
        let mut arrivals = self.stages.round_walls.arrivals.iter();
        let &(cell, arrival) = arrivals.find(|&&(cell, time)| (time as usize) < self.release_of(cell))?;
        let (cell, release) = (self.puzzle.map.cell(cell), self.release_of(cell));
        Some((Cause::Blocked { cell, release, arrival: arrival as usize }, vec![cell]))
    }

    /// Proves that every shortest route comes back to the head's cell, or failing that, to some cell.
    fn loops(&mut self) -> Option<Finding> {
        let route = self.stages.outcome.route()?;
        if self.is_on_every_shortest_route(self.puzzle.snake[0]) {
            return Some((Cause::Loop { cell: self.puzzle.head() }, vec![self.puzzle.head()]));
        }
        // With one goal, `no-revisit` tries every real route that has no cell twice.
        if self.puzzle.goal().takes_every_apple() || !self.no_revisit.exceeds(self.stages.outcome.into()) {
            return None;
        }
        let mut seen = FxHashSet::default();
        let cell = self.puzzle.walk(route).find(|&cell| !seen.insert(cell))?;
        Some((Cause::Crosses { cell }, vec![cell]))
    }

    fn trapped(&mut self) -> Option<Finding> {
        // Apples that are yet to appear would only make the snake longer, and its life shorter.
        let view = self.stages.plain.view();
        let life = self.effort.ask(|solver, budget| {
            (solver.can_go_on(&view, budget) == Some(false)).then(|| solver.life(&view, Life::UNKNOWN, 0, &[], budget))
        })?;
        let within = (life.at_most < Life::FOR_EVER).then(|| life.at_most as usize + 1);
        Some(match self.neck_out_of_reach() {
            Some(cell) => (Cause::NoRoomToTurn { cell, within }, vec![cell]),
            None => (Cause::Trapped { within }, vec![self.puzzle.head()]),
        })
    }

    /// The second segment's cell, if every way to the goal passes it and the snake can never get there.
    fn neck_out_of_reach(&mut self) -> Option<Cell> {
        let neck = *self.puzzle.snake.get(1).filter(|&&neck| neck != self.puzzle.snake[0])?;
        let cell = self.puzzle.map.cell(neck);
        let turning = self.stages.plain.to_builder().apples([]).targets([cell]).build().ok()?;
        let is_behind = self.without(neck, &[]) == Answer::UNREACHABLE;
        (is_behind && self.effort.solve(&turning).status() == Status::Unreachable).then_some(cell)
    }

    fn starves(&self) -> Option<Finding> {
        let route = self.route_before(Stage::Health)?;
        let number = self.puzzle.replay(route).err()?.number();
        let cell = self.puzzle.walk(route).nth(number)?;
        Some((Cause::Starves { cell, number }, vec![cell]))
    }

    fn no_escape(&self) -> Option<Finding> {
        let route = self.route_before(Stage::Safe)?;
        Some((Cause::NoEscape { moves: route.len() }, self.puzzle.after_moves(route).ok()?.snake().collect()))
    }

    /// A shortest route at the stage before this one.
    fn route_before(&self, stage: Stage) -> Option<&Route> {
        let (_, outcome) = self.stages.solved.iter().take_while(|(earlier, _)| *earlier != stage).last()?;
        outcome.route().filter(|_| outcome.is_decided())
    }

    /// Whether every shortest route is proven to enter `cell`: without it, even a head that may wait would be later
    /// than a route that is known.
    fn is_on_every_shortest_route(&mut self, cell: Index) -> bool {
        let without = self.without(cell, &self.stages.releases);
        without == Answer::UNREACHABLE || without.exceeds(self.stages.outcome.into())
    }

    /// The answer for a head that may wait, but may never enter `cell`.
    fn without(&mut self, cell: Index, releases: &[(Index, u32)]) -> Answer {
        let obstacles = Obstacles { has_walls: true, releases, closed: Some(cell) };
        self.effort.ask(|_, budget| relaxed::search(self.puzzle, obstacles, budget)).answer
    }

    fn release_of(&self, cell: Index) -> usize {
        look_up(&self.stages.releases, cell) as usize
    }

    fn cells(&self, indices: impl Iterator<Item = Index>) -> Vec<Cell> {
        indices.map(|index| self.puzzle.map.cell(index)).collect()
    }
}
