//! Causes in English. Every front end shows these sentences as they are.

use super::relaxed::goal_cells;
use super::{Answer, Cause, Reason, Stage};
use crate::format::counted;
use crate::{Cell, Goal, Outcome, Puzzle};

pub(super) fn place((row, column): Cell) -> String {
    format!("[{row}, {column}]")
}

fn moves(number: usize) -> String {
    counted(number, "move")
}

pub(super) struct Wording<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) outcome: &'a Outcome,
    /// Whether a real snake is proven to take longer than a head that may wait.
    pub(super) needs_trail: bool,
}

impl Wording<'_> {
    /// The sentence for a reason at a stage with this `answer`.
    pub(super) fn sentence(&self, reason: &Reason, answer: Answer) -> String {
        let (noun, goal) = (self.noun(), self.goal());
        match reason.cause {
            Cause::NoGoal => format!("There is no {noun}."),
            Cause::Straight { moves: 0 } => "The snake is at its goal before it moves.".into(),
            Cause::Straight { moves: number } => {
                format!("Nothing costs a move: even on an empty board it takes {} to reach {goal}.", moves(number))
            }
            Cause::WalledIn => self.walled_in(&reason.cells),
            Cause::Walls { moves: number } => format!("Going round the walls adds {}.", moves(number)),
            Cause::Release { cell, release, .. } if cell == self.puzzle.head() => format!(
                "The snake's way leads back through {}, where its head is now, and that is not free before move {release}.",
                place(cell),
            ),
            Cause::Release { cell, release, moves: spare } => format!(
                "Every shortest route enters {}, which is {} away but is not free before move {release}.",
                place(cell),
                moves(release - spare),
            ),
            Cause::Blocked { cell, release, arrival } => format!(
                "Every direct way meets a cell that is not free yet: one would enter {} on move {arrival}, and that is not \
                 free before move {release}.",
                place(cell)
            ),
            Cause::Loop { cell } => {
                format!("{}: every shortest route leaves {} and comes back to it.", self.goes_round(), place(cell))
            }
            Cause::Crosses { cell } => format!(
                "{}: every shortest route comes back to some cell, as this one does to {}.",
                self.goes_round(),
                place(cell)
            ),
            Cause::Trapped { within } => format!("The snake {}.", trapped(within)),
            Cause::NoRoomToTurn { cell, within } => format!(
                "The snake has no room to turn, and it can reach {goal} only by going back through {}. It {}.",
                place(cell),
                trapped(within)
            ),
            Cause::Starves { cell, number } => format!(
                "The snake survives no route{}: on the one that would be shortest, it dies at {} on move {number}{}.",
                shorter_than(answer),
                place(cell),
                self.death(reason, cell).unwrap_or_default()
            ),
            Cause::NoEscape { moves: number } => format!(
                "No route{} is safe: after the shortest, of {}, the snake cannot move for ever{}.",
                shorter_than(answer),
                moves(number),
                if self.leaves_apples() { " without touching another apple" } else { "" }
            ),
            Cause::Search if reason.stage == Stage::Exact && self.needs_trail && answer.lower_bound().is_some() => {
                format!("{}: the search proved that there is no route{}.", self.goes_round(), shorter_than(answer))
            }
            Cause::Search => {
                format!("The search proved that there is no route{}; no simpler reason is known.", shorter_than(answer))
            }
            Cause::Undecided => self.undecided(),
        }
    }

    fn goes_round(&self) -> &'static str {
        if self.puzzle.goal() == Goal::Nearest || self.puzzle.apples().len() == 0 {
            "The snake cannot wait, or reverse into its own body, so it must go round"
        } else {
            "The snake cannot wait, or cross its own body as that grows, so it must go round"
        }
    }

    /// What kills the snake at the last cell of a reason's route.
    fn death(&self, reason: &Reason, cell: Cell) -> Option<String> {
        let before = self.puzzle.after_moves(reason.route.as_ref()?.split_last()?.1).ok()?;
        let cost: i32 = before.damage().filter(|&(own, _)| own == cell).map(|(_, damage)| damage).sum();
        Some(match before.health() {
            _ if cost <= 0 => ", as its health runs out".into(),
            Some(health) => {
                format!(", as it has {health} health left, and the hazard there costs {cost} more than a move does")
            }
            None => format!(", as the hazard there costs {cost}, which is always fatal"),
        })
    }

    fn noun(&self) -> &'static str {
        if self.puzzle.goal() == Goal::Target { "target" } else { "apple" }
    }

    fn goal(&self) -> String {
        match (goal_cells(self.puzzle).len(), self.puzzle.goal()) {
            (1, _) => format!("the {}", self.noun()),
            (_, Goal::Nearest) => "an apple".into(),
            (_, Goal::Target) => "a target".into(),
            (_, Goal::All | Goal::InOrder) => "every apple".into(),
        }
    }

    fn leaves_apples(&self) -> bool {
        let eaten = usize::from(self.puzzle.goal() == Goal::Nearest);
        !self.puzzle.goal().takes_every_apple() && self.puzzle.apples().len() > eaten
    }

    fn walled_in(&self, cut_off: &[Cell]) -> String {
        let subject = match goal_cells(self.puzzle).len() {
            1 => format!("The {}", self.noun()),
            goals if goals == cut_off.len() => format!("Every {}", self.noun()),
            _ => format!("The apple at {}", place(cut_off[0])),
        };
        format!("{subject} is walled in: no way would lead to it from the head even if the snake had no body.")
    }

    fn undecided(&self) -> String {
        let lower = moves(self.outcome.lower_bound().unwrap_or(0));
        let found = self.outcome.moves().map_or("no route".into(), |best| format!("a route of {}", moves(best)));
        let stop = self.outcome.stop().map(|stop| stop.to_string()).unwrap_or_default();
        format!("The search found {found} before {stop}, and proved only that none has fewer than {lower}.")
    }
}

/// What narrows "no route" to those that a stage rules out.
fn shorter_than(answer: Answer) -> String {
    answer.lower_bound().map(|fewest| format!(" of fewer than {}", moves(fewest))).unwrap_or_default()
}

fn trapped(within: Option<usize>) -> String {
    match within {
        None => "is trapped: it cannot move for ever".into(),
        Some(1) => "is trapped, and dies within 1 move: it has no legal one".into(),
        Some(within) => {
            format!("is trapped, and dies within {}: no more than {} can be legal", moves(within), within - 1)
        }
    }
}
