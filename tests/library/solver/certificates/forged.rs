//! False claims on boards whose answers `bfs` knows: one move more than the truth, or that there is no route.

use snakepath::certify::{Uncertified, prove, prove_by_sides, read};
use snakepath::{Direction, Goal, Limits, Outcome, Puzzle};
use snakepath_checker::paths::Step;
use snakepath_checker::{NO_LIMIT, Position, Rule, check_bound};

use super::super::{reference, scaled};
use super::{Boards, board, short_route};

const NODES: u64 = 100;

type Lemmas = Vec<(Position, Rule)>;

/// Changes one field of one lemma, or one step of its rule.
fn mutate(lemmas: &mut Lemmas, boards: &mut Boards) {
    let (count, number) = (lemmas.len(), boards.below(lemmas.len()));
    let (other, (at, rule)) = (lemmas[boards.below(count)].0.clone(), &mut lemmas[number]);
    match (boards.below(14), rule) {
        (0, _) => at.head = other.head,
        (1, _) => at.now = boards.one_of(&[0, at.now.saturating_add(1), NO_LIMIT]),
        (2, _) => at.left = at.left.saturating_sub(1),
        (3, _) => at.health = boards.one_of(&[0, at.health + 1]),
        (4, _) => at.first_body = boards.one_of(&[0, at.first_body + 1]),
        (5, _) => at.eaten = other.eaten,
        (6, _) => at.trail = other.trail,
        (7, _) => at.has_arrived ^= true,
        (8, rule) => *rule = Rule::Events(Vec::new()),
        (9, rule) if number % 2 == 1 => *rule = Rule::Moves((0..4).map(|_| boards.below(count)).collect()),
        (9, rule) => *rule = Rule::Sides(Vec::new(), vec![Step::Time, Step::Trapped((0..40).collect())]),
        (_, Rule::Moves(others)) => others.insert(boards.below(others.len() + 1), boards.below(count)),
        (10, Rule::Sides(bands, _)) => bands.insert(boards.below(bands.len() + 1), boards.below(20) as u32),
        (11, Rule::Sides(_, steps)) => {
            let trapped = Step::Trapped((0..40).filter(|_| boards.coin()).collect());
            steps.insert(boards.below(steps.len() + 1), if boards.coin() { trapped } else { Step::Time });
        }
        (_, Rule::Events(steps) | Rule::Sides(_, steps)) => {
            let weights = (0..40).map(|_| boards.one_of(&['+', '-', '0'])).collect();
            let count = Step::Count(weights, boards.coin(), (0..boards.below(4)).map(|_| boards.below(12)).collect());
            let step = if boards.coin() { count } else { Step::Try(boards.below(30), boards.coin()) };
            steps.insert(boards.below(steps.len() + 1), step);
        }
    }
}

/// Lemmas for a claim, which may be false.
type Prover = fn(&Puzzle, Option<usize>, &Limits) -> Result<String, Uncertified>;

/// Tries every forgery on one board, and gives how many there were.
fn forge(puzzle: &Puzzle, truth: usize, prove: Prover, boards: &mut Boards) -> usize {
    let (board, limits, mut tries) = (read(puzzle).unwrap(), Limits::none().nodes(NODES), 0);
    let proof =
        |puzzle: &Puzzle, moves| Some(serde_json::from_str::<Lemmas>(&prove(puzzle, moves, &limits).ok()?).unwrap());
    let true_proof = proof(puzzle, Some(truth));
    for (claim, more) in [(Some(truth + 1), 1), (None, NO_LIMIT)] {
        let mut refuse = |lemmas: &Lemmas| {
            assert!(check_bound(&board, lemmas, claim).is_err(), "{claim:?} for {truth} on {}", puzzle.to_json());
            tries += 1;
        };
        // The prover's own try, the rule `events` alone, and a proof for a board that is a little harder.
        let start = Position { left: claim.map_or(NO_LIMIT, |moves| moves as u32 - 1), ..board.start() };
        let harder = harder(puzzle, boards).and_then(|harder| proof(&harder, claim));
        [proof(puzzle, claim), Some(vec![(start, Rule::Events(Vec::new()))]), harder]
            .iter()
            .flatten()
            .for_each(&mut refuse);
        // The true proof as it is, with more moves for each lemma so that it covers the claim, and then spoilt further.
        let Some(mut lemmas) = true_proof.clone() else { continue };
        refuse(&lemmas);
        for (at, _) in &mut lemmas {
            at.left = at.left.saturating_add(more);
        }
        for _ in 0..4 {
            refuse(&lemmas);
            mutate(&mut lemmas, boards);
        }
    }
    tries
}

/// The board with one change that may make its answer longer.
fn harder(puzzle: &Puzzle, boards: &mut Boards) -> Option<Puzzle> {
    let (builder, cell) = (puzzle.to_builder(), boards.cells(puzzle, 1)[0]);
    match boards.below(6) {
        0 => builder.tail(snakepath::Tail::Block),
        1 => builder.safe(true),
        2 => builder.health(puzzle.health().map(|health| health - 1)),
        3 => builder.growth(puzzle.growth() + 1),
        4 => builder.no_reverse(true).last_move(boards.one_of(&Direction::ALL)),
        _ => builder.opens(puzzle.opens().chain([(cell, 20)])),
    }
    .build()
    .ok()
}

fn hold(seed: u64, count: u64, prove: Prover, mut board: impl FnMut(&mut Boards) -> Puzzle) {
    let (mut boards, mut done, mut tries) = (Boards::new(seed), 0, 0);
    while done < scaled(count) {
        let puzzle = board(&mut boards);
        if let Some(truth) = reference(&puzzle).as_ref().and_then(Outcome::moves).filter(|&moves| moves > 0) {
            (done, tries) = (done + 1, tries + forge(&puzzle, truth, prove, &mut boards));
        }
    }
    println!("{tries} forgeries on {done} boards");
    assert!(tries as u64 > 8 * done);
}

#[test]
fn under_every_goal_and_rule() {
    hold(72, 4500, prove, board);
}

#[test]
fn on_cramped_boards() {
    hold(73, 6000, prove, |boards| {
        let builder = boards.cramped().safe(boards.coin());
        let (puzzle, goal) =
            (boards.perhaps_timed(builder), boards.one_of(&[Goal::Nearest, Goal::Target, Goal::All, Goal::InOrder]));
        boards.with_goal(&puzzle, goal)
    });
}

/// Here the proofs are about long paths and cycles.
#[test]
fn in_tight_rooms() {
    hold(74, 1500, prove, |boards| {
        let builder = if boards.below(4) == 0 { boards.pocket() } else { boards.coiled() };
        boards.perhaps_timed(builder)
    });
}

#[test]
fn by_the_rule_sides() {
    hold(75, 6000, prove_by_sides, short_route);
}
