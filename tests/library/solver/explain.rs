//! Every stage, reason and claim of an explanation is held against `bfs`, or against a list of every walk.

use std::collections::{BTreeSet, HashSet};
use std::mem::discriminant;

use super::boards::Boards;
use super::{reference, scaled};
use snakepath::explain::{Answer, Cause, Claim, Explainer, Explanation, MistakeKind, Reason, Shortcut, Stage};
use snakepath::{Cell, Direction, Goal, Limits, Map, Puzzle, Solver, Status, Tail};

/// A board on which there are more walks than this is not checked.
const MOST_WALKS: usize = 20_000;

fn puzzles(seed: u64, count: u64) -> impl Iterator<Item = Puzzle> {
    let mut boards = Boards::new(seed);
    (0..scaled(count)).map(move |number| {
        let builder = if number % 2 == 0 { boards.cramped() } else { boards.crowded().to_builder() };
        let safe = boards.coin() && boards.coin();
        let mut puzzle = boards.perhaps_timed(builder.safe(safe));
        if number % 5 == 0 {
            puzzle = boards.starving(&puzzle);
        }
        if number % 3 == 0 { boards.with_goal(&puzzle, Goal::ALL[1 + number as usize / 3 % 3]) } else { puzzle }
    })
}

/// Every legal walk of up to `most` moves that does not go past the goal, unless there are too many.
fn walks(puzzle: &Puzzle, most: usize) -> Option<Vec<Vec<Direction>>> {
    let mut all = vec![vec![]];
    for done in 0..MOST_WALKS {
        let Some(walk) = all.get(done).cloned() else { return Some(all) };
        if walk.len() < most && puzzle.replay(&walk).is_err() {
            let longer = Direction::ALL.map(|step| [&walk[..], &[step]].concat());
            all.extend(longer.into_iter().filter(|longer| puzzle.after_moves(longer).is_ok()));
        }
    }
    None
}

fn is_answer(puzzle: &Puzzle, route: &[Direction]) -> bool {
    let escape = || Solver::new().escape(&puzzle.after_moves(route).unwrap(), &Limits::none()).unwrap();
    puzzle.replay(route).is_ok() && (!puzzle.safe() || puzzle.fills_board(route) || escape().is_some())
}

/// The cells of each route of up to `most` moves.
fn routes(puzzle: &Puzzle, most: usize) -> Option<Vec<Vec<Cell>>> {
    Some(
        walks(puzzle, most)?
            .iter()
            .filter(|route| is_answer(puzzle, route))
            .map(|route| puzzle.walk(route).collect())
            .collect(),
    )
}

fn has_a_cell_twice(cells: &[Cell]) -> bool {
    cells.iter().collect::<BTreeSet<_>>().len() < cells.len()
}

fn plain(puzzle: &Puzzle) -> Puzzle {
    puzzle.to_builder().safe(false).health(None).damage([]).build().unwrap()
}

fn at(explanation: &Explanation, stage: Stage) -> Answer {
    explanation.stages.iter().find(|step| step.stage == stage).unwrap().answer
}

fn check_stages(puzzle: &Puzzle, explanation: &Explanation) -> Option<()> {
    let stages = &explanation.stages;
    stages.iter().all(|step| step.answer.is_decided()).then_some(())?;
    assert!(stages.windows(2).all(|pair| !pair[0].answer.exceeds(pair[1].answer)));
    assert_eq!(stages.iter().map(|step| step.adds).sum::<Option<usize>>(), explanation.outcome.moves());
    assert_eq!(stages.last()?.answer, Answer::from(&reference(puzzle)?));
    assert_eq!(at(explanation, Stage::Exact), Answer::from(&reference(&plain(puzzle))?));
    if puzzle.goal() == Goal::Nearest {
        let lone_head = |map| plain(puzzle).on_map(map).snake([puzzle.head()]).opens([]).tail(Tail::Follow).build();
        let empty = Map::empty(puzzle.map().rows(), puzzle.map().columns()).unwrap();
        assert_eq!(at(explanation, Stage::Empty).moves(), reference(&lone_head(empty).unwrap())?.moves());
        assert_eq!(
            at(explanation, Stage::Walls).moves(),
            reference(&lone_head(puzzle.map().clone()).unwrap())?.moves()
        );
        let distances = Solver::new().distances(&plain(puzzle), &Limits::none()).unwrap();
        let nearest = puzzle.apples().filter_map(|(row, column)| distances[row][column]).min();
        assert_eq!(at(explanation, Stage::Waiting).moves(), nearest.map(|moves| moves as usize));
    }
    Some(())
}

fn check_reason(puzzle: &Puzzle, explanation: &Explanation, reason: &Reason) -> Option<()> {
    let shortest = || routes(puzzle, explanation.outcome.moves()?);
    let release_of = |cell| puzzle.releases().find(|&(closed, _)| closed == cell).unwrap().1 as usize;
    let walls = at(explanation, Stage::Walls).moves();
    match reason.cause {
        Cause::NoGoal => assert_eq!(puzzle.apples().len() * usize::from(puzzle.goal() != Goal::Target), 0),
        Cause::Straight { moves } => assert_eq!(at(explanation, Stage::Empty).moves(), Some(moves)),
        Cause::WalledIn => {
            let lone_head = Puzzle::builder(puzzle.map().clone()).wrap(puzzle.wrap()).snake([puzzle.head()]);
            assert_eq!(reference(&lone_head.apples(reason.cells.clone()).build().unwrap())?.moves(), None);
        }
        Cause::Walls { moves } => assert_eq!(walls, Some(at(explanation, Stage::Empty).moves()? + moves)),
        Cause::Release { cell, release, moves } => {
            assert!(release == release_of(cell) && (1..=release).contains(&moves));
            assert!(
                explanation.outcome.route().is_none() || shortest()?.iter().all(|cells| cells[1..].contains(&cell))
            );
        }
        Cause::Blocked { cell, release, arrival } => {
            assert!(release == release_of(cell) && arrival < release);
            assert_eq!(routes(&plain(puzzle), walls?)?, Vec::<Vec<Cell>>::new());
        }
        Cause::Loop { cell } => assert!(shortest()?.iter().all(|cells| cells[0] == cell && cells[1..].contains(&cell))),
        Cause::Crosses { .. } => assert!(shortest()?.iter().all(|cells| has_a_cell_twice(cells))),
        Cause::Trapped { within } | Cause::NoRoomToTurn { within, .. } => {
            let all = walks(&plain(puzzle), within.unwrap())?;
            assert!(all.iter().all(|walk| walk.len() < within.unwrap()));
            if let Cause::NoRoomToTurn { cell, .. } = reason.cause {
                assert!(all.iter().all(|walk| puzzle.walk(walk).all(|entered| entered != cell)));
            }
        }
        Cause::Starves { number, .. } => {
            assert_eq!(puzzle.after_moves(reason.route.as_ref().unwrap()).unwrap_err().number(), number);
            let fewest = at(explanation, Stage::Health).lower_bound().map_or(12, |moves| moves - 1);
            assert!(routes(&puzzle.to_builder().safe(false).build().unwrap(), fewest)?.is_empty());
        }
        Cause::NoEscape { moves } => assert!(routes(puzzle, moves)?.is_empty()),
        Cause::Search => assert_ne!(reason.stage, Stage::Empty),
        _ => panic!("there is no limit, and every other cause is checked"),
    }
    Some(())
}

fn check_claim(puzzle: &Puzzle, explanation: &Explanation, claim: &Claim) -> Option<()> {
    assert_eq!(claim.right?, claim.answer.moves() == explanation.outcome.moves());
    let is_legal = claim.route.as_ref().is_none_or(|route| is_answer(puzzle, route));
    assert_eq!(claim.right? && is_legal, claim.mistake.is_none());
    assert_eq!(claim.route.as_ref().map(|route| route.len()), claim.answer.moves());
    if let Some(mistake) = &claim.mistake {
        let is_own = matches!(mistake.kind, MistakeKind::Illegal | MistakeKind::Unsafe);
        let route = if is_own { claim.route.as_ref() } else { explanation.outcome.route() };
        assert_eq!(puzzle.walk(route.unwrap()).nth(mistake.number), Some(mistake.cell));
    }
    if claim.shortcut == Shortcut::NoRevisit && puzzle.goal() == Goal::Nearest {
        let all = routes(&plain(puzzle), claim.answer.moves().unwrap_or(10))?;
        let simple = all.iter().filter(|cells| !has_a_cell_twice(cells)).map(|cells| cells.len() - 1).min();
        assert_eq!(claim.answer.moves(), simple);
    }
    Some(())
}

/// Says which puzzle a failed check was about.
struct Culprit<'a>(&'a Puzzle, &'a Explanation);

impl Drop for Culprit<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{:?}\n{:?}", self.0, self.1);
        }
    }
}

#[test]
fn all_that_an_explanation_says_is_true() {
    let (mut explainer, mut checked, mut unchecked) = (Explainer::new(), HashSet::new(), 0);
    for puzzle in puzzles(15, 5000) {
        let explanation = explainer.explain(&puzzle, &Limits::none());
        let _culprit = Culprit(&puzzle, &explanation);
        unchecked += u64::from(check_stages(&puzzle, &explanation).is_none());
        let reasons = explanation.reasons.iter().filter(|reason| check_reason(&puzzle, &explanation, reason).is_some());
        checked.extend(reasons.map(|reason| discriminant(&reason.cause)));
        for claim in &explanation.shortcuts {
            check_claim(&puzzle, &explanation, claim);
        }
    }
    assert!(unchecked < scaled(50), "{unchecked}");
    assert_eq!(checked.len(), 13, "the boards reach every cause but `Undecided`");
}

#[test]
fn a_limit_leaves_an_explanation_true_but_less_sure() {
    let (mut explainer, mut undecided) = (Explainer::new(), 0);
    for (puzzle, nodes) in puzzles(16, 1500).zip((0..3).cycle()) {
        let whole = explainer.explain(&puzzle, &Limits::none());
        let cut_short = explainer.explain(&puzzle, &Limits::none().nodes(nodes));
        let _culprit = Culprit(&puzzle, &cut_short);
        let stages = whole.stages.iter().zip(&cut_short.stages).map(|(truth, step)| (truth.answer, step.answer));
        let claims =
            whole.shortcuts.iter().zip(&cut_short.shortcuts).map(|(truth, claim)| (truth.answer, claim.answer));
        assert!(stages.chain(claims).all(|(truth, answer)| !truth.exceeds(answer) && !answer.exceeds(truth)));
        assert_eq!(cut_short.reason().cause == Cause::Undecided, !cut_short.outcome.is_decided());
        undecided += usize::from(matches!(cut_short.outcome.status(), Status::Feasible | Status::Unknown));
        for reason in cut_short.reasons.iter().filter(|reason| reason.cause != Cause::Undecided) {
            if !matches!(reason.cause, Cause::Trapped { within: None } | Cause::NoRoomToTurn { within: None, .. }) {
                check_reason(&puzzle, &whole, reason);
            }
        }
    }
    assert!(undecided >= 30, "{undecided}");
}
