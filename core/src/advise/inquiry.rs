//! The questions about each move, and how they share one budget.

use super::order;
use super::rivalry::{Rivalry, Timed};
use super::{Count, Mode, Model, MoveFacts, Moves};
use crate::puzzle::{FirstMove, Index, Opens, Playing, Progress, SMALL_SIZE, View};
use crate::solve::{Budget, Claim, Life, position_for};
use crate::{Direction, Goal, Outcome, Route, Solver};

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
    cell: Index,
    facts: MoveFacts,
    /// The best route that starts with it, safe if one is known.
    route: Option<Route>,
    /// The timed cells with the opponents' territory, once the race has been run.
    contested: Option<Timed>,
}

struct Inquiry<'a> {
    solver: &'a mut Solver,
    rivalry: &'a Rivalry<'a>,
    /// Whether the model gives the opponents any cells past the first move.
    has_territory: bool,
    horizon: u32,
}

/// The facts about each legal move, and the best of them.
pub fn weigh(solver: &mut Solver, rivalry: &Rivalry, model: Model, horizon: u32, budget: &mut Budget) -> Moves {
    let (start, before) = (rivalry.start(), budget.nodes());
    let has_territory = model == Model::Territory && rivalry.replies_to(start.head()).next().is_some();
    let candidate = |step| {
        let cell = start.map.index(start.map.beside(start.map.cell(start.head()), step, start.rules.wrap)?);
        let facts = MoveFacts::unknown(rivalry.meeting_on(cell));
        Some(Candidate { step, cell, facts, route: None, contested: None })
    };
    let mut candidates: Vec<_> = start.legal_moves().filter_map(candidate).collect();
    budget.lending(|budget| {
        // The search has a small share before the facts, so that they cannot leave it with nothing, and the rest after.
        let mut search = (model != Model::Still).then(|| rivalry.search(budget)).flatten();
        let mut first: Vec<_> = candidates.iter().map(|candidate| (candidate.cell, None)).collect();
        let mut deepen = |solver: &Solver, turns: u32, budget: &mut Budget| {
            let turns = if model == Model::Territory { turns.min(horizon) } else { 1 };
            let _stopped = search.as_mut().map(|search| search.deepen(&solver.kernel, &mut first, turns, budget));
        };
        budget.share(4, |budget| deepen(solver, 2, budget));
        if let Ok(mut position) = position_for(&start, budget) {
            let mut inquiry = Inquiry { solver, rivalry, has_territory, horizon };
            budget.aside(|budget| inquiry.ask_all(&mut candidates, &mut position, budget));
        }
        budget.at_most(rivalry.most_lookahead, None, |budget| deepen(solver, u32::MAX, budget));
        candidates.iter_mut().zip(first).for_each(|(candidate, (_, found))| candidate.facts.lookahead = found);
    });
    let finish = |Candidate { step, mut facts, .. }| {
        facts.apple = if start.rules.safe { facts.safe_apple } else { facts.any_apple };
        if !has_territory {
            (facts.model.escape, facts.model.escape_after_replies) = (facts.escape, facts.escape);
            (facts.model.apple, facts.model.cells_first, facts.model.cells_lost) = (facts.apple, facts.cells, Some(0));
        }
        (step, facts)
    };
    let facts: Vec<_> = candidates.into_iter().map(finish).collect();
    let order =
        order::Order { model: if rivalry.is_alone() { Model::Still } else { model }, health: start.health, horizon };
    Moves { facts, order, nodes: budget.nodes() - before }
}

impl Inquiry<'_> {
    /// Each question has an equal share at first. Most need little of it, so those that are still open then share the
    /// rest.
    fn ask_all(&mut self, candidates: &mut [Candidate], position: &mut Playing, budget: &mut Budget) {
        let questions = PROVEN.iter().chain(if self.has_territory { &MODELLED[..] } else { &[] });
        let mut open: Vec<_> =
            questions.flat_map(|&question| (0..candidates.len()).map(move |at| (at, question))).collect();
        for is_last_try in [false, true] {
            let mut waiting = open.len() + 1;
            open.retain(|&(at, question)| {
                waiting -= usize::from(is_last_try);
                let (step, candidate) = (candidates[at].step, &mut candidates[at]);
                let ask = |made: FirstMove| budget.share(waiting, |budget| self.ask(question, candidate, made, budget));
                position.after(step, ask) == Some(false)
            });
        }
        for (at, candidate) in candidates.iter_mut().enumerate() {
            candidate.facts.is_decided = open.iter().all(|&(about, _)| about != at);
        }
    }

    /// Learns what it can from the position after the move, and says whether the question is settled.
    fn ask(&mut self, question: Question, candidate: &mut Candidate, mut made: FirstMove, budget: &mut Budget) -> bool {
        if made.after.rules.has(Mode::ClearApples) {
            made.after.apples = &[];
        }
        let (after, Candidate { facts, route, contested, .. }) = (made.after, candidate);
        let in_model = contested.as_deref().map(|timed| View { opens: Opens::new(timed, 1), ..after });
        match question {
            Question::Cells => {
                let mut claims = Vec::with_capacity(after.map.size().min(SMALL_SIZE));
                claims.push(Claim { cell: after.head(), runner: 0, moves: 0 });
                facts.cells = self.solver.race(&after, &mut claims, budget).ok().map(|()| claims.len());
                facts.cells.is_some()
            }
            Question::SafeApple if facts.any_apple.is_none() => {
                facts.safe_apple = None;
                true
            }
            Question::Apple | Question::SafeApple => {
                let is_safe = question == Question::SafeApple;
                let outcome = self.solver.solve_after(FirstMove { after: after.with_safe(is_safe), ..made }, budget);
                facts.note_route(&outcome, is_safe);
                let is_decided = outcome.is_decided();
                *route = outcome.route.or(route.take());
                is_decided
            }
            Question::Escape => {
                facts.escape = if facts.has_route_to_escape && after.rules.goal != Goal::InOrder {
                    Some(true)
                } else {
                    self.solver.can_go_on(&after, budget)
                };
                facts.escape.is_some()
            }
            Question::Lives => {
                let (horizon, hint) = (self.horizon - 1, route.as_ref().map_or(&[][..], |route| &route[1..]));
                let life = self.solver.life(&after, known_life(facts, made), horizon, hint, budget);
                facts.lives = Count::both(facts.lives, Count::of_life(life.after_a_move()));
                life.is_settled(&after, horizon)
            }
            Question::Territory => {
                let (territory, end) = self.rivalry.territory(self.solver, &after, &[after.head()], budget);
                if end.is_ok() {
                    (facts.model.cells_first, facts.model.cells_lost) = (Some(territory.yours), Some(territory.theirs));
                    *contested = Some(territory.timed);
                }
                end.is_ok()
            }
            Question::ModelEscape => {
                let in_model = || in_model.and_then(|view| self.solver.can_go_on(&view, budget));
                facts.model.escape = facts.escape.filter(|&escapes| !escapes).or_else(in_model);
                facts.model.escape.is_some()
            }
            Question::Replies => {
                facts.model.escape_after_replies = match (facts.escape, facts.model.escape) {
                    (Some(false), _) => Some(false),
                    // The territory has all that any reply closes.
                    (_, Some(true)) => Some(true),
                    _ => self.escapes_each_reply(&after, budget),
                };
                facts.model.escape_after_replies.is_some()
            }
            Question::ModelApple => in_model.is_some_and(|after| {
                let outcome = self.solver.solve_after(FirstMove { after, ..made }, budget);
                facts.model.apple = Count::both(facts.model.apple, Count::of_route(&outcome));
                outcome.is_decided()
            }),
        }
    }

    fn escapes_each_reply(&mut self, after: &View, budget: &mut Budget) -> Option<bool> {
        let mut replies = self.rivalry.replies_to(after.head()).peekable();
        if replies.peek().is_none() {
            return self.solver.can_go_on(after, budget);
        }
        for reply in replies {
            let timed = self.rivalry.timed_after([reply]);
            if !self.solver.can_go_on(&View { opens: Opens::new(&timed, 1), ..*after }, budget)? {
                return Some(false);
            }
        }
        Some(true)
    }
}

impl MoveFacts {
    /// Takes the outcome among the routes that are safe, or among all.
    fn note_route(&mut self, outcome: &Outcome, is_safe: bool) {
        if is_safe {
            self.safe_apple = Count::both(self.safe_apple, Count::of_route(outcome));
            self.has_route_to_escape |= outcome.escape().is_some();
            if outcome.moves() == Some(1) && outcome.escape().is_none() {
                self.fills_board = true;
            }
        } else {
            self.any_apple = Count::both(self.any_apple, Count::of_route(outcome));
        }
    }
}

/// What the other facts say about the moves that the snake can make after its first.
fn known_life(facts: &MoveFacts, FirstMove { after, progress, .. }: FirstMove) -> Life {
    let mut life = Life::given(&after, facts.escape);
    let is_about_food = after.rules.goal == Goal::Nearest && progress != Progress::PastGoal;
    let Some(health) = after.health.filter(|_| is_about_food) else { return life };
    let meal = facts.safe_apple.and_then(|moves| moves.max).filter(|_| facts.has_route_to_escape);
    if let Some(meal) = meal.filter(|_| after.damage.is_empty()) {
        life = Life::at_least((meal as u32 - 1).saturating_add(after.rules.full_health - 1));
    } else if facts.any_apple.is_none() && !after.heals() {
        life.at_most = life.at_most.min(health - 1);
    }
    life
}
