//! The work on one request. Every way in, by a session or by a pool, comes here.

use std::borrow::Cow;
use std::time::Duration;

use super::{Options, Report, Request, RequestError};
use crate::advise::{DEFAULT_HORIZON, MAX_HORIZON, Model, Moves, Rivalry, default_nodes, inquiry, within_a_turn};
use crate::{Direction, Engine, Outcome, Puzzle, Solver, Stop};
use snakepath_core::puzzle::View;
use snakepath_core::solve::Budget;

/// A solver, and the one budget that all the work on a request pays into.
pub(crate) struct Task<'a> {
    pub(crate) solver: &'a mut Solver,
    pub(crate) options: &'a Options,
    pub(crate) budget: Budget<'a>,
}

impl<'a> Task<'a> {
    /// Starts the clock for a puzzle that shares the memory with so many `workers` in all.
    #[inline]
    pub(crate) fn new(solver: &'a mut Solver, options: &'a Options, puzzle: &View, workers: usize) -> Self {
        solver.engine = options.engine;
        Self { solver, options, budget: options.budget(puzzle, workers) }
    }

    /// The time so far, if reports give it.
    pub(crate) fn took(&mut self) -> Option<Duration> {
        self.options.stats.then(|| self.budget.elapsed())
    }

    #[inline]
    pub(crate) fn solve<'r>(&mut self, request: Request<'r>) -> Result<Report<'r>, RequestError> {
        let advised = self.advise(request);
        let puzzle = self.puzzle_of(request);
        let outcome = self.outcome(&puzzle.view())?;
        Ok(self.report(request, outcome, advised))
    }

    pub(crate) fn first_moves<'r>(
        &mut self,
        request: Request<'r>,
    ) -> Result<Vec<(Direction, Report<'r>)>, RequestError> {
        let puzzle = self.puzzle_of(request);
        let (outcomes, took) = (self.solver.first_moves_within(&puzzle.view(), &mut self.budget), self.took());
        let report = |(first, outcome)| {
            Ok((
                first,
                Report { request, outcome: request.in_its_game(supported(outcome)?), next_move: Some(first), took },
            ))
        };
        outcomes.into_iter().map(report).collect()
    }

    /// The move to play, if the request wants one.
    #[inline]
    pub(crate) fn advise(&mut self, request: Request) -> Option<Direction> {
        request.choose_move?(self, request)
    }

    /// What the opponents are taken to do, if the options or the request say.
    pub(crate) fn model(&self, request: Request) -> Option<Model> {
        self.options.opponents.or(request.turn.filter(|turn| turn.cautious).map(|_| Model::Cautious))
    }

    /// The request's puzzle, with any cells closed that a model gives to its opponents.
    #[inline]
    pub(crate) fn puzzle_of<'r>(&mut self, request: Request<'r>) -> Cow<'r, Puzzle> {
        match self.model(request).filter(|&model| model != Model::Still && !request.puzzle.opponents().is_empty()) {
            Some(model) => Cow::Owned(Rivalry::new(request.puzzle).contested(self.solver, model, &mut self.budget)),
            None => Cow::Borrowed(request.puzzle),
        }
    }

    #[inline]
    pub(crate) fn outcome(&mut self, puzzle: &View) -> Result<Outcome, RequestError> {
        supported(self.solver.solve_within(puzzle, &mut self.budget))
    }

    #[inline]
    pub(crate) fn report<'r>(
        &mut self,
        request: Request<'r>,
        outcome: Outcome,
        advised: Option<Direction>,
    ) -> Report<'r> {
        let outcome = request.in_its_game(outcome);
        let next_move = advised.or_else(|| outcome.route()?.first().copied());
        Report { request, outcome, next_move, took: self.took() }
    }
}

/// The move to play is chosen first, with half of any time limit. The solve then counts its work afresh, so that under a node limit
/// each gives what it would alone.
pub(super) fn choose_move(task: &mut Task, request: Request) -> Option<Direction> {
    let (mut rivalry, model) = (Rivalry::new(request.puzzle), task.model(request).unwrap_or(Model::Territory));
    // A solve's limit is a safeguard, and no wish that it be used up.
    rivalry.most_lookahead = Some(default_nodes(request.puzzle.map().free_cells()));
    // `dfs` knows too few of the rules to weigh a move.
    task.solver.engine = if task.options.engine == Engine::Dfs { Engine::Auto } else { task.options.engine };
    let half = task.options.limits.time.map(|time| time / 2);
    let best = task.budget.at_most(None, half, |budget| {
        let weigh = |budget: &mut Budget| weigh(task.solver, &rivalry, model, task.options, budget);
        within_a_turn(request.puzzle.map().free_cells(), request.timeout(), budget, weigh).best()
    });
    task.solver.engine = task.options.engine;
    task.budget.restart_work();
    best
}

pub(crate) fn weigh(
    solver: &mut Solver,
    rivalry: &Rivalry,
    model: Model,
    options: &Options,
    budget: &mut Budget,
) -> Moves {
    inquiry::weigh(solver, rivalry, model, options.horizon.unwrap_or(DEFAULT_HORIZON).clamp(1, MAX_HORIZON), budget)
}

pub(crate) fn supported(outcome: Outcome) -> Result<Outcome, RequestError> {
    if outcome.stop() == Some(Stop::Unsupported) { Err(RequestError::Unsupported) } else { Ok(outcome) }
}
