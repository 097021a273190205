//! The questions about each move, and how they share one limit.

use super::rivalry::{Rivalry, Timed};
use super::{Count, Model, MoveFacts};
use crate::puzzle::{Opens, SMALL_SIZE, State, View};
use crate::solve::{Claim, FirstMove, Life, SharedLimits, is_legal, is_too_late, position_for};
use crate::{Direction, Route, Solver};

/// In the order of asking, in which each can often be answered from those before it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Question {
    Cells,
    Apple,
    SafeApple,
    Escape,
    Lives,
    Territory,
    ModelEscape,
    Replies,
    ModelApple,
}

const PROVEN: [Question; 5] =
    [Question::Cells, Question::Apple, Question::SafeApple, Question::Escape, Question::Lives];
const MODELLED: [Question; 4] = [Question::Territory, Question::ModelEscape, Question::Replies, Question::ModelApple];

/// One legal move, and what has been learnt about it.
struct Candidate {
    step: Direction,
    facts: MoveFacts,
    /// The best route that starts with it, safe if one is known.
    route: Option<Route>,
    /// The timed cells with the opponents' territory, once the race has been run.
    contested: Option<Timed>,
}

pub(super) struct Inquiry<'a> {
    solver: &'a mut Solver,
    rivalry: &'a Rivalry<'a>,
    looks_ahead: bool,
    horizon: u32,
}

impl<'a> Inquiry<'a> {
    pub(super) fn new(solver: &'a mut Solver, rivalry: &'a Rivalry, model: Model, horizon: u32) -> Self {
        let has_replies = rivalry.replies_to(rivalry.start().head()).next().is_some();
        Self { solver, rivalry, looks_ahead: model == Model::Territory && has_replies, horizon }
    }

    /// The facts about each legal move, and the nodes used.
    pub(super) fn run(mut self, mut limits: SharedLimits) -> (Vec<(Direction, MoveFacts)>, u64) {
        let start = self.rivalry.start();
        let candidate = |step| {
            let cell = start.map.beside(start.map.cell(start.head()), step, start.wrap)?;
            let facts = MoveFacts::unknown(self.rivalry.meeting_on(start.map.index(cell)));
            is_legal(&start, step).then_some(Candidate { step, facts, route: None, contested: None })
        };
        let mut candidates: Vec<_> = Direction::ALL.into_iter().filter_map(candidate).collect();
        if !is_too_late(&start, &limits.for_one_of(1))
            && let Some(mut position) = position_for(&start)
        {
            self.ask_all(&mut candidates, &mut position, &mut limits);
        }
        let finish = |Candidate { step, mut facts, .. }| {
            if !self.looks_ahead {
                (facts.model.escape, facts.model.escape_after_replies) = (facts.escape, facts.escape);
                (facts.model.apple, facts.model.cells_first, facts.model.cells_lost) =
                    (facts.apple, facts.cells, Some(0));
            }
            (step, facts)
        };
        (candidates.into_iter().map(finish).collect(), limits.nodes_used())
    }

    /// Each question has an equal share of what is left. Most need little of it, so those that are still open
    /// then share the rest.
    fn ask_all(&mut self, candidates: &mut [Candidate], position: &mut State, limits: &mut SharedLimits) {
        let questions = PROVEN.iter().chain(if self.looks_ahead { &MODELLED[..] } else { &[] });
        let mut open: Vec<_> =
            questions.flat_map(|&question| (0..candidates.len()).map(move |at| (at, question))).collect();
        for _ in 0..if limits.can_run_out() { 2 } else { 1 } {
            let mut waiting = open.len();
            open.retain(|&(at, question)| {
                let share = limits.for_one_of(waiting);
                if is_too_late(&position.view(), &share) {
                    return true;
                }
                let mut own = SharedLimits::start(share);
                let step = candidates[at].step;
                let made = FirstMove { step, ate: position.make_move(step) == Ok(true) };
                let is_settled = self.ask(question, &mut candidates[at], made, position, &mut own);
                position.take_back();
                limits.spend(own.nodes_used());
                waiting -= 1;
                !is_settled
            });
        }
        for (at, candidate) in candidates.iter_mut().enumerate() {
            candidate.facts.is_decided = open.iter().all(|&(about, _)| about != at);
        }
    }

    /// Learns what it can from the position after the move, and says whether the question is settled.
    fn ask(
        &mut self,
        question: Question,
        candidate: &mut Candidate,
        made: FirstMove,
        position: &State,
        limits: &mut SharedLimits,
    ) -> bool {
        let (after, Candidate { facts, route, contested, .. }) = (position.view(), candidate);
        let in_model = contested.as_deref().map(|timed| View { opens: Opens::new(timed, 1), ..after });
        let mut count_route = |count: &mut Option<Count>, view: &View, marks| {
            let outcome = self.solver.solve_after(made, view, marks, &limits.for_one_of(1));
            limits.spend(outcome.nodes());
            *count = Count::of_route(&outcome);
            outcome
        };
        match question {
            Question::Cells => {
                let mut claims = Vec::with_capacity(after.map.size().min(SMALL_SIZE));
                claims.push(Claim { cell: after.head(), runner: 0, moves: 0 });
                facts.cells = self.solver.race(&after, &mut claims, &limits.for_one_of(1)).ok().map(|()| claims.len());
                facts.cells.is_some()
            }
            Question::SafeApple if facts.apple.is_none() => {
                facts.safe_apple = None;
                true
            }
            Question::Apple | Question::SafeApple => {
                let safe = question == Question::SafeApple;
                let count = if safe { &mut facts.safe_apple } else { &mut facts.apple };
                let outcome = count_route(count, &View { safe, ..after }, Some(position.marks()));
                let is_decided = outcome.is_decided();
                *route = outcome.route.or(route.take());
                is_decided
            }
            Question::Escape => {
                let has_safe_route = facts.safe_apple.is_some_and(|moves| moves.max.is_some());
                facts.escape = if has_safe_route { Some(true) } else { self.solver.can_go_on(&after, limits) };
                facts.escape.is_some()
            }
            Question::Lives => {
                let (horizon, hint) = (self.horizon - 1, route.as_ref().map_or(&[][..], |route| &route[1..]));
                let life = self.solver.life(&after, known_life(facts, &after), horizon, hint, limits);
                facts.lives = Count::of_life(life.after_a_move());
                life.is_settled(&after, horizon)
            }
            Question::Territory => {
                let (territory, end) =
                    self.rivalry.territory(self.solver, &after, &[after.head()], &limits.for_one_of(1));
                if end.is_ok() {
                    (facts.model.cells_first, facts.model.cells_lost) = (Some(territory.yours), Some(territory.theirs));
                    *contested = Some(territory.timed);
                }
                end.is_ok()
            }
            Question::ModelEscape => {
                let is_trapped = facts.escape == Some(false);
                facts.model.escape = if is_trapped {
                    Some(false)
                } else {
                    in_model.and_then(|view| self.solver.can_go_on(&view, limits))
                };
                facts.model.escape.is_some()
            }
            Question::Replies => {
                facts.model.escape_after_replies = match (facts.escape, facts.model.escape) {
                    (Some(false), _) => Some(false),
                    // The territory has all that any reply closes.
                    (_, Some(true)) => Some(true),
                    _ => self.escapes_each_reply(&after, limits),
                };
                facts.model.escape_after_replies.is_some()
            }
            Question::ModelApple => {
                in_model.is_some_and(|view| count_route(&mut facts.model.apple, &view, None).is_decided())
            }
        }
    }

    fn escapes_each_reply(&mut self, after: &View, limits: &mut SharedLimits) -> Option<bool> {
        let mut replies = self.rivalry.replies_to(after.head()).peekable();
        if replies.peek().is_none() {
            return self.solver.can_go_on(after, limits);
        }
        for reply in replies {
            let timed = self.rivalry.timed_after([reply]);
            if !self.solver.can_go_on(&View { opens: Opens::new(&timed, 1), ..*after }, limits)? {
                return Some(false);
            }
        }
        Some(true)
    }
}

/// What the other facts say about the moves that the snake can make `after` its first.
fn known_life(facts: &MoveFacts, after: &View) -> Life {
    let mut life = Life::given(after, facts.escape);
    let Some(health) = after.health else { return life };
    if let Some(meal) = facts.safe_apple.and_then(|moves| moves.max).filter(|_| after.damage.is_empty()) {
        life = Life::at_least((meal as u32 - 1).saturating_add(after.full_health - 1));
    } else if facts.apple.is_none() && !after.heals() {
        life.at_most = life.at_most.min(health - 1);
    }
    life
}
