//! What the engine for `nearest` can do for the other goals.
//!
//! **Why the bounds are sound.** A route that must eat starts with a route to the nearest apple. And a route to a
//! target is still legal if the apples and the health are taken away, since a meal only holds the tail back.

use crate::puzzle::{Index, State, View};
use crate::solve::techniques::Technique;
use crate::solve::{Outcome, SharedLimits, Solver, Stop, position_for, tuning};
use crate::{Direction, Goal, Route};

/// Nothing is known yet. The stop only marks it as undecided.
const OPEN: Outcome = Outcome { stop: Some(Stop::Nodes), route: None, escape: None, lower_bound: Some(1), nodes: 0 };

impl Solver {
    /// The answer, or else a bound and perhaps a route.
    pub(super) fn solve_by_legs(&mut self, puzzle: &View, limits: &mut SharedLimits) -> Outcome {
        if has_arrived(puzzle) {
            return self.end_of_route(puzzle, Route::default(), limits);
        } else if !self.techniques.has(Technique::Legs) {
            return OPEN;
        } else if puzzle.goal == Goal::Target {
            return self.without_meals(puzzle, limits);
        }
        let is_last_apple =
            puzzle.later_apples().is_empty() && puzzle.apples.iter().all(|&apple| apple == puzzle.apples[0]);
        if is_last_apple && puzzle.apples[0] != puzzle.head() {
            return self.solve_leg(&puzzle.for_nearest(), 1, None, limits);
        }
        let Some(mut position) = position_for(puzzle) else { return OPEN };
        let first =
            self.solve_leg(&View { safe: false, ..puzzle.for_nearest() }, 4, Some(tuning::NODES_PER_LEG), limits);
        let Some(lower_bound) = first.lower_bound else { return first };
        let mut for_route = SharedLimits::start(limits.for_one_of(2));
        let greedy = self.nearest_each_time(&mut position, &mut for_route);
        limits.spend(for_route.nodes_used());
        Outcome { lower_bound: Some(lower_bound), stop: OPEN.stop, ..greedy }
    }

    /// Solves a puzzle for `nearest` with one in `shares` of the limits, and no more than `most_nodes`.
    fn solve_leg(
        &mut self,
        puzzle: &View,
        shares: usize,
        most_nodes: Option<u64>,
        limits: &mut SharedLimits,
    ) -> Outcome {
        let share = limits.for_one_of(shares);
        let nodes = share.nodes.into_iter().chain(most_nodes).min();
        let outcome = self.solve_view(puzzle, None, &share.nodes(nodes));
        limits.spend(outcome.nodes);
        outcome
    }

    /// The outcome if `route`, which has led to the position `after`, is the only one.
    fn end_of_route(&mut self, after: &View, route: Route, limits: &mut SharedLimits) -> Outcome {
        let arrived = Outcome::proven(Some(route));
        if !after.safe {
            return arrived;
        }
        let (escape, nodes) = self.escape_view(after, &limits.for_one_of(1));
        limits.spend(nodes);
        match escape {
            Ok(Some(escape)) => Outcome { escape: Some(Box::new(escape)), ..arrived },
            Ok(None) => Outcome::proven(None),
            Err(stop) => Outcome { stop: Some(stop), ..Outcome::UNKNOWN },
        }
    }

    /// The shortest way to a target if there were no apples, which is the answer if they do not spoil it.
    fn without_meals(&mut self, puzzle: &View, limits: &mut SharedLimits) -> Outcome {
        let relaxed = View { apples: puzzle.targets(), health: None, damage: &[], safe: false, ..puzzle.for_nearest() };
        let is_the_same = puzzle.apples.is_empty() && puzzle.damage.is_empty() && !puzzle.safe;
        let outcome = self.solve_leg(&relaxed, if is_the_same { 1 } else { 2 }, None, limits);
        let Some(lower_bound) = outcome.lower_bound else { return outcome };
        let open = Outcome { lower_bound: Some(lower_bound), ..OPEN };
        let Some((route, mut position)) = outcome.route.zip(position_for(puzzle)) else { return open };
        if !follow(&mut position, &route) {
            return open;
        }
        let mut for_escape = SharedLimits::start(limits.for_one_of(2));
        let end = self.end_of_route(&position.view(), route, &mut for_escape);
        limits.spend(for_escape.nodes_used());
        if end.route.is_some() { Outcome { lower_bound: Some(lower_bound), stop: outcome.stop, ..end } } else { open }
    }

    /// A route that goes to the nearest apple each time, or to the nearest safe one where that would be fatal.
    fn nearest_each_time(&mut self, position: &mut State, limits: &mut SharedLimits) -> Outcome {
        while !has_arrived(&position.view()) && !limits.for_one_of(1).are_used_up() {
            let made = position.moves().len();
            let is_good = |solver: &mut Self, position: &State, limits: &SharedLimits| {
                let (after, share) = (position.view(), limits.for_one_of(2).nodes(0));
                has_arrived(&after) && !after.safe
                    || matches!(solver.escape_view(&View { apples: &[], ..after }, &share).0, Ok(Some(_)))
            };
            if !self.take_leg(position, false, limits) {
                return OPEN;
            } else if !is_good(self, position, limits) {
                let plain: Route = position.moves().skip(made).collect();
                plain.iter().for_each(|_| _ = position.take_back());
                if !self.take_leg(position, true, limits) {
                    follow(position, &plain);
                }
            }
        }
        if !has_arrived(&position.view()) {
            return OPEN;
        }
        let mut for_escape = SharedLimits::start(limits.for_one_of(1).nodes_or(tuning::NODES_PER_LEG));
        let end = self.end_of_route(&position.view(), position.moves().collect(), &mut for_escape);
        limits.spend(for_escape.nodes_used());
        end
    }

    /// Makes the moves to the nearest apple, and says whether it found any.
    fn take_leg(&mut self, position: &mut State, safe: bool, limits: &mut SharedLimits) -> bool {
        let made = position.moves().len();
        // An apple that has appeared under the head must be left before it can be eaten.
        if position.view().apples.contains(&position.view().head()) {
            Direction::ALL.into_iter().find(|&step| position.make_move(step).is_ok());
        }
        let leg =
            self.solve_leg(&View { safe, ..position.view().for_nearest() }, 2, Some(tuning::NODES_PER_LEG), limits);
        let is_taken = leg.route.is_some_and(|route| !route.is_empty() && follow(position, &route));
        while !is_taken && position.moves().len() > made {
            position.take_back();
        }
        is_taken
    }
}

fn has_arrived(puzzle: &View) -> bool {
    let is_target = |cell: Index| puzzle.targets().binary_search(&cell).is_ok();
    if puzzle.goal == Goal::Target { is_target(puzzle.head()) } else { puzzle.apples.is_empty() }
}

/// Makes moves for as long as they are legal, and says whether all were.
fn follow(position: &mut State, route: &[Direction]) -> bool {
    route.iter().all(|&step| position.make_move(step).is_ok())
}
