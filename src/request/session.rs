//! Answering requests one after another.

use super::task::{Task, supported};
use super::{CertifyReport, ExplainReport, Judgement, MovesReport, Options, Report, Request, RequestError, Verified};
use crate::advise::Brief;
use crate::certify::Refusal;
use crate::{Direction, Escape, Outcome, Pieces, Puzzle, PuzzleError, Solver};

/// Answers requests one after another, reusing its memory. See the [module](super) for an example.
#[derive(Debug, Default)]
pub struct Session {
    pub(crate) solver: Solver,
    pub(crate) options: Options,
    /// How many other sessions share the memory limit.
    pub(crate) others: usize,
}

impl Session {
    /// A session with these options.
    #[must_use]
    pub fn new(options: Options) -> Self {
        Self { options, ..Self::default() }
    }

    /// Changes the options, and keeps the memory for reuse.
    pub fn set_options(&mut self, options: Options) {
        self.options = options;
    }

    #[inline]
    pub(crate) fn task(&mut self, puzzle: &Puzzle) -> Task<'_> {
        Task::new(&mut self.solver, &self.options, &puzzle.view(), 1 + self.others)
    }

    /// Solves. For a turn of a game, the report also has the move that [`moves`](Self::moves) ranks first.
    ///
    /// # Errors
    /// If the engine does not take the puzzle's rules.
    pub fn solve<'a>(&mut self, request: Request<'a>) -> Result<Report<'a>, RequestError> {
        self.task(request.puzzle).solve(request)
    }

    /// The outcome alone, from lists of your own; see [`Solver::solve_pieces`].
    ///
    /// # Errors
    /// If the pieces are not valid, or the engine does not take the rules.
    #[inline]
    pub fn solve_pieces(&mut self, rules: &Puzzle, pieces: Pieces) -> Result<Outcome, RequestError> {
        self.solver.engine = self.options.engine;
        supported(
            self.solver.solve_pieces_within(rules, &pieces, |puzzle| self.options.budget(puzzle, 1 + self.others))?,
        )
    }

    /// The facts about each legal move, and the best of them; see [`Advisor::moves`](crate::advise::Advisor::moves).
    /// It also keeps within the request's own timeout, less a margin.
    ///
    /// # Errors
    /// If the engine is `dfs`.
    pub fn moves<'a>(&mut self, request: Request<'a>) -> Result<MovesReport<'a>, RequestError> {
        self.task(request.puzzle).moves(request)
    }

    /// Solves and explains; see [`Explainer::explain`](crate::explain::Explainer::explain).
    ///
    /// # Errors
    /// If the engine does not take the puzzle's rules.
    pub fn explain<'a>(&mut self, request: Request<'a>) -> Result<ExplainReport<'a>, RequestError> {
        self.task(request.puzzle).explain(request)
    }

    /// Solves, and then [proves](crate::certify::certify) the outcome. The limits are for both together.
    ///
    /// # Errors
    /// If the engine does not take the puzzle's rules.
    pub fn certify<'a>(&mut self, request: Request<'a>) -> Result<CertifyReport<'a>, RequestError> {
        self.task(request.puzzle).certify(request)
    }

    /// What a certificate proves about [the request's puzzle](Self::puzzle_of).
    ///
    /// # Errors
    /// If it proves nothing, or is for another puzzle.
    pub fn verify(&mut self, request: Request, certificate: &str) -> Result<Verified, Refusal> {
        self.task(request.puzzle).verify(request, certificate)
    }

    /// A report for each legal first move; see [`Solver::first_moves`]. Their seconds are the whole call's.
    ///
    /// # Errors
    /// If the engine does not take the puzzle's rules.
    pub fn first_moves<'a>(&mut self, request: Request<'a>) -> Result<Vec<(Direction, Report<'a>)>, RequestError> {
        self.task(request.puzzle).first_moves(request)
    }

    /// Replays a route, and holds it against the best.
    ///
    /// # Errors
    /// If the engine does not take the puzzle's rules.
    pub fn check(&mut self, request: Request, route: &[Direction]) -> Result<Judgement, RequestError> {
        let mut task = self.task(request.puzzle);
        let puzzle = task.puzzle_of(request);
        Ok(Judgement { moves: route.len(), verdict: task.verdict(&puzzle, route)? })
    }

    /// The puzzle that a solve answers: the request's, with any cells closed that a model gives to its opponents.
    pub fn puzzle_of<'a>(&mut self, request: Request<'a>) -> std::borrow::Cow<'a, Puzzle> {
        self.task(request.puzzle).puzzle_of(request)
    }

    /// How the snake, as it stands, can move for ever; see [`Solver::escape`].
    ///
    /// # Errors
    /// If a limit is reached first.
    pub fn escape(&mut self, request: Request) -> Result<Option<Escape>, RequestError> {
        let mut task = self.task(request.puzzle);
        let puzzle = task.puzzle_of(request);
        Ok(task.solver.escape_within(&puzzle.view(), &mut task.budget)?)
    }

    /// The [distances](Solver::distances) from the head.
    ///
    /// # Errors
    /// If a limit is reached first.
    pub fn distances(&mut self, request: Request) -> Result<Vec<Vec<Option<u32>>>, RequestError> {
        let mut task = self.task(request.puzzle);
        let puzzle = task.puzzle_of(request);
        Ok(task.solver.distances_within(&puzzle.view(), &mut task.budget)?)
    }

    /// The distance and the safety of each move, from lists of your own; see [`Solver::briefs`].
    ///
    /// # Errors
    /// If the pieces are not valid.
    #[inline]
    pub fn briefs(&mut self, rules: &Puzzle, pieces: Pieces) -> Result<[Brief; 4], PuzzleError> {
        self.solver.engine = self.options.engine;
        self.solver.briefs_of_pieces(rules, &pieces, |puzzle| self.options.budget(puzzle, 1 + self.others))
    }
}
