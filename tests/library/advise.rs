//! What each move is worth when opponents move, and which is best.

use snakepath::Direction::{Down, Left, Right, Up};
use snakepath::advise::{Advisor, Count, DEFAULT_NODES, Ending, Meeting, Model, Moves, Opponent};
use snakepath::format::ReadOptions;
use snakepath::generate::Generator;

use snakepath::{Cell, Direction, Limits, Map, Position, Puzzle, PuzzleBuilder, PuzzleError, Solver};

fn drawn(board: &str) -> PuzzleBuilder {
    ReadOptions::new().apples_optional(true).parse(board).unwrap().puzzle().to_builder()
}

fn moves(builder: PuzzleBuilder, opponents: &[Opponent], model: Model) -> Moves {
    let mut advisor = Advisor::new();
    advisor.set_model(model);
    advisor.moves(&builder.build().unwrap(), opponents, &Limits::none()).unwrap()
}

#[test]
fn with_no_apple_a_free_move_differs_from_a_fatal_one() {
    let moves = moves(drawn("##.##\n321..\n##...\n##..."), &[], Model::Territory);
    let facts = |step| moves.get(step).map(|facts| (facts.escape, facts.lives.map(Count::exact)));
    assert_eq!(facts(Up), Some((Some(false), Some(Some(1)))));
    assert_eq!(facts(Right), Some((Some(true), None)));
    assert_eq!((facts(Left), moves.best()), (None, Some(Right)));
}

#[test]
fn a_head_to_head_goes_to_the_longer_snake() {
    let opponent = |length: usize| [Opponent::new((4..4 + length).map(|column| (1, column)))];
    for (length, meeting, eats) in [(2, Meeting::Win, true), (3, Meeting::Tie, false), (4, Meeting::Lose, false)] {
        let board = || drawn("........\n321@....\n........");
        let cautious = moves(board(), &opponent(length), Model::Cautious);
        assert_eq!([Right, Up].map(|step| cautious.get(step).unwrap().head_to_head), [Some(meeting), None]);
        assert_eq!(cautious.best() == Some(Right), eats);
        assert_eq!(moves(board(), &opponent(length), Model::Still).best(), Some(Right));
    }
}

/// The apple is in a corridor whose far end the opponent reaches first.
fn corridor() -> (PuzzleBuilder, [Opponent; 1]) {
    let body: [Cell; 6] = [(1, 7), (2, 7), (3, 7), (3, 8), (2, 8), (1, 8)];
    (drawn("321.@....\n...####..\n...####..\n...####.."), [Opponent::new(body)])
}

#[test]
fn territory_sees_the_trap_that_a_still_opponent_hides() {
    let (board, opponents) = corridor();
    let moves_by = |model| moves(board.clone(), &opponents, model);
    let territory = moves_by(Model::Territory);
    let right = territory.get(Right).unwrap();
    assert_eq!((right.escape, right.model.escape), (Some(true), Some(false)));
    assert_eq!(right.model.escape_after_replies, Some(false));
    assert_eq!((right.model.cells_first, territory.get(Down).unwrap().model.escape), (Some(2), Some(true)));
    assert_eq!([territory.best(), moves_by(Model::Still).best()], [Some(Down), Some(Right)]);
}

#[test]
fn a_move_that_is_legal_is_chosen_even_if_the_model_closes_it() {
    let moves = moves(drawn("321....."), &[Opponent::new([(0, 4), (0, 5), (0, 6), (0, 7)])], Model::Territory);
    assert_eq!(moves.best(), Some(Right));
}

#[test]
fn an_opponent_has_a_health_of_its_own() {
    let far = || Opponent::new([(2, 7), (2, 6)]);
    let board = drawn("21.@....\n........\n........").health(2).full_health(2);
    let found = moves(board, &[far().health(100)], Model::Territory).get(Right).unwrap().lookahead.unwrap();
    assert_eq!((found.ending, found.turns), (Some(Ending::Loss), 4));

    let board = || drawn("21.....\n.......").damage([((0, 2), 14)]);
    let meeting = |health| {
        moves(board(), &[Opponent::new([(0, 3), (0, 4), (0, 5)]).health(health)], Model::Territory)
            .get(Right)
            .unwrap()
            .head_to_head
    };
    assert_eq!([meeting(15), meeting(16)], [None, Some(Meeting::Lose)]);

    let dead = Advisor::new().moves(
        &drawn("21......\n........\n........").build().unwrap(),
        &[far().health(0)],
        &Limits::none(),
    );
    assert_eq!(dead, Err(PuzzleError::Opponent { opponent: 0, cause: PuzzleError::NoHealth.into() }));
}

#[test]
fn an_impossible_opponent_is_an_error() {
    let puzzle = drawn("321..").build().unwrap();
    let error = Advisor::new().moves(&puzzle, &[Opponent::new([(0, 4)]), Opponent::new([])], &Limits::none());
    assert_eq!(error, Err(PuzzleError::Opponent { opponent: 1, cause: PuzzleError::NoSnake.into() }));
}

#[test]
fn one_node_limit_covers_the_whole_board() {
    let walls = |(row, column): Cell| !(row * 7 + column * 3).is_multiple_of(11) || row == 0;
    let builder = Puzzle::builder(Map::from_fn(24, 24, walls).unwrap()).snake([(0, 5); 600]);
    let (puzzle, mut advisor) = (builder.build().unwrap(), Advisor::new());
    for nodes in [0, 10, 1000] {
        let moves = advisor.moves(&puzzle, &[], &Limits::none().nodes(nodes)).unwrap();
        assert!(
            (nodes / 4..=nodes).contains(&moves.nodes()) && !moves.is_decided() && moves.best().is_some(),
            "{moves:?}"
        );
        let is_capped = |lives: Count| lives.max >= Some(lives.min);
        assert!(nodes < 1000 || moves.iter().all(|(_, facts)| facts.lives.is_some_and(is_capped)));
    }
}

#[test]
fn briefs_agree_with_the_full_facts() {
    let (mut solver, mut advisor, limits) = (Solver::new(), Advisor::new(), Limits::none());
    for seed in 0..300 {
        let puzzle = Generator::new(seed).generate().unwrap().to_builder().safe(seed % 2 == 0).build().unwrap();
        let (moves, mut position) = (advisor.moves(&puzzle, &[], &limits).unwrap(), Position::new(&puzzle));
        for (step, brief) in Direction::ALL.into_iter().zip(solver.briefs(&mut position, &limits)) {
            let facts = moves.get(step);
            let route = facts.and_then(|facts| if puzzle.safe() { facts.safe_apple } else { facts.apple });
            let is_safe = facts.is_some_and(|facts| !puzzle.safe() || facts.escape == Some(true));
            assert_eq!((brief.distance, brief.is_safe), (route.map(|route| route.min), is_safe), "{puzzle:?}");
        }
        assert_eq!(position.to_puzzle(), puzzle);
    }
}

#[test]
fn with_no_limit_given_the_work_is_still_bounded() {
    let walls = |(row, column): Cell| !(row * 7 + column * 3).is_multiple_of(11) || row == 0;
    let puzzle = Puzzle::builder(Map::from_fn(24, 24, walls).unwrap()).snake([(0, 5); 600]).build().unwrap();
    let moves = Advisor::new().moves(&puzzle, &[], &Limits::none()).unwrap();
    assert!(!moves.is_decided() && moves.nodes() <= DEFAULT_NODES + 24 * 24 / 16, "{moves:?}");
    let mut solver = Solver::new();
    let outcome = solver.solve(&puzzle, &Limits::none());
    assert!(solver.next_move(&puzzle, &outcome, &Limits::none()).is_some());
}

#[test]
fn moves_follow_the_goal_and_safety() {
    let apple = |builder| moves(builder, &[], Model::Still).get(Right).unwrap().apple.and_then(Count::exact);
    let board = || drawn("21.@#\n.....\n.....");
    assert_eq!([apple(board()), apple(board().targets([(2, 4)]))], [Some(2), Some(5)]);
    let dead_end = || drawn("321.@\n....#\n....#");
    assert_eq!([apple(dead_end()), apple(dead_end().safe(true))], [Some(2), None]);
}
