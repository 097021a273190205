//! Solves a puzzle again and again as its obstacles are added, from an empty board to all of its rules.

use serde::Serialize;

use super::Answer;
use super::effort::Effort;

use super::relaxed::{self, Obstacles, Way, goal_cells};
use crate::{Outcome, Puzzle};
use snakepath_core::puzzle::Index;
use snakepath_core::solve::Distances;

/// The puzzle with only some of its obstacles. Each stage has those of the stages before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Stage {
    /// A head alone, on a board with no walls.
    Empty,
    /// With the walls.
    Walls,
    /// With the release times of the body and the timed cells. The head lays no trail, and after its first move it
    /// may wait by stepping to and fro.
    Waiting,
    /// With a real snake.
    Exact,
    /// With health and hazards. It is left out if they cannot matter.
    Health,
    /// With the rule `safe`. It is left out if that is off.
    Safe,
}

impl Stage {
    /// What the stage adds, in a few words.
    #[must_use]
    pub const fn label(self) -> &'static str {
        match self {
            Self::Empty => "the plain distance",
            Self::Walls => "going round walls",
            Self::Waiting => "waiting for cells to become free",
            Self::Exact => "a real snake, which cannot wait",
            Self::Health => "staying alive",
            Self::Safe => "leaving a way out",
        }
    }
}

/// The answer at one stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct StageAnswer {
    /// Which stage it is.
    pub stage: Stage,
    /// Its [label](Stage::label).
    pub label: &'static str,
    /// The fewest moves.
    #[serde(flatten)]
    pub answer: Answer,
    /// How many more that is than at the stage before, or for the first stage the same, if both are known numbers.
    pub adds: Option<usize>,
}

/// The stages of one puzzle, with what was found on the way.
pub(super) struct Stages<'a> {
    pub(super) answers: Vec<StageAnswer>,
    pub(super) outcome: &'a Outcome,
    /// The puzzle of the stage `exact`: with no health, no hazards and no `safe`.
    pub(super) plain: Puzzle,
    pub(super) releases: Vec<(Index, u32)>,
    /// The distances from the head, round walls, unless a limit was reached first.
    pub(super) from_head: Option<Distances<'a>>,
    /// The answers of the stages `walls` and `waiting`, with the cells that the head passes.
    pub(super) round_walls: Way,
    pub(super) waiting: Way,
    /// The outcomes of the stages with a real snake.
    pub(super) solved: Vec<(Stage, Outcome)>,
}

impl<'a> Stages<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, outcome: &'a Outcome, effort: &mut Effort) -> Self {
        let releases = puzzle.view().releases();
        let search = |effort: &mut Effort, has_walls, releases| {
            effort.ask(|_, budget| relaxed::search(puzzle, Obstacles { has_walls, releases, closed: None }, budget))
        };
        let empty = search(effort, false, &[]);
        let from_head =
            effort.ask_and_keep(|_, budget| Distances::round_walls(puzzle.graph(), &puzzle.snake[..1], budget)).ok();
        let (round_walls, waiting) = if from_head.as_ref().is_some_and(|from_head| is_cut_off(puzzle, from_head)) {
            (Answer::UNREACHABLE.into(), Answer::UNREACHABLE.into())
        } else {
            (search(effort, true, &[]), search(effort, true, &releases))
        };
        let puzzles = real_puzzles(puzzle);
        let solve = |(stage, easier): &(Stage, Puzzle)| {
            (*stage, if *stage == puzzles[puzzles.len() - 1].0 { outcome.clone() } else { effort.solve(easier) })
        };
        let solved: Vec<_> = puzzles.iter().map(solve).collect();
        let relaxed =
            [(Stage::Empty, empty.answer), (Stage::Walls, round_walls.answer), (Stage::Waiting, waiting.answer)];
        let answers =
            in_order(relaxed.into_iter().chain(solved.iter().map(|(stage, outcome)| (*stage, outcome.into()))));
        Self {
            answers,
            outcome,
            plain: { puzzles }.swap_remove(0).1,
            releases,
            from_head,
            round_walls,
            waiting,
            solved,
        }
    }

    pub(super) fn answer(&self, stage: Stage) -> Answer {
        self.answers.iter().find(|step| step.stage == stage).expect("the stage is one of the puzzle's").answer
    }
}

/// Whether walls keep the head from a goal that it needs.
fn is_cut_off(puzzle: &Puzzle, from_head: &Distances) -> bool {
    let (goals, is_apart) = (goal_cells(puzzle), |&goal: &Index| from_head.of(goal).is_none());
    if puzzle.goal().takes_every_apple() { goals.iter().any(is_apart) } else { goals.iter().all(is_apart) }
}

/// The stages with a real snake, of which the last has every rule that matters.
fn real_puzzles(puzzle: &Puzzle) -> Vec<(Stage, Puzzle)> {
    let fewer_rules = "a puzzle is valid with fewer rules";
    let hungry = puzzle.to_builder().safe(false);
    let mut puzzles = vec![(Stage::Exact, hungry.clone().health(None).damage([]).build().expect(fewer_rules))];
    if puzzle.health.is_some() || puzzle.has_deadly_cells() {
        puzzles.push((Stage::Health, hungry.build().expect(fewer_rules)));
    }
    puzzles.extend(puzzle.safe().then(|| (Stage::Safe, puzzle.clone())));
    puzzles
}

/// Narrows the answers that a limit has left as bounds: no stage takes fewer moves than the one before it. The last
/// stays as the outcome has it.
fn in_order(answers: impl Iterator<Item = (Stage, Answer)>) -> Vec<StageAnswer> {
    let mut stages: Vec<_> =
        answers.map(|(stage, answer)| StageAnswer { stage, label: stage.label(), answer, adds: None }).collect();
    for harder in 1..stages.len() - 1 {
        stages[harder].answer = stages[harder].answer.at_least(stages[harder - 1].answer);
    }
    for harder in (1..stages.len()).rev() {
        stages[harder - 1].answer = stages[harder - 1].answer.at_most(stages[harder].answer);
    }
    let mut before = Some(0);
    for step in &mut stages {
        let moves = step.answer.moves().filter(|_| step.answer.is_decided());
        step.adds = moves.zip(std::mem::replace(&mut before, moves)).map(|(moves, before)| moves - before);
    }
    stages
}
