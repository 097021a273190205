//! Each rule, on a board where getting it wrong changes the answer, for every engine that takes it.

use crate::Text;
use snakepath::{
    Direction, Engine, Escape, Fault, Goal, Limits, Map, Puzzle, PuzzleBuilder, Route, Solver, Stop, Tail,
};

fn drawn(board: &str) -> PuzzleBuilder {
    board.puzzle().unwrap().to_builder()
}

fn route(letters: &str) -> Route {
    letters.parse().unwrap()
}

#[track_caller]
fn assert_moves(builder: PuzzleBuilder, moves: Option<usize>) {
    let puzzle = builder.build().unwrap();
    for engine in [Engine::Auto, Engine::Bfs, Engine::Dfs] {
        let outcome = Solver::with_engine(engine).solve(&puzzle, &Limits::none());
        if engine == Engine::Dfs && !crate::dfs_takes(&puzzle) {
            assert_eq!(outcome.stop(), Some(Stop::Unsupported));
        } else {
            assert_eq!((outcome.is_decided(), outcome.moves()), (true, moves), "{engine:?}");
        }
    }
}

#[test]
fn the_body_moves_away() {
    assert_moves(drawn("...\n321\n.@#"), Some(4));
}

#[test]
fn the_head_may_follow_the_tail_unless_it_blocks() {
    assert_moves(drawn("#12\n@43"), Some(2));
    assert_moves(drawn("#12\n@43").tail(Tail::Block), None);
}

#[test]
fn two_segments_reverse_unless_the_tail_blocks() {
    assert_moves(drawn("@21"), Some(2));
    assert_moves(drawn("@21").tail(Tail::Block), None);
}

#[test]
fn the_head_may_have_to_revisit_a_cell() {
    assert_moves(drawn("..123\n..#@#"), Some(8));
    assert_moves(drawn("@#..\n21..\n3#.."), Some(8));
}

#[test]
fn a_stacked_tail_stays() {
    assert_moves(drawn("#..\n#12\n@43"), Some(2));
    assert_moves(drawn("#..\n#12\n@43").snake([(1, 1), (1, 2), (2, 2), (2, 1), (2, 1)]), None);
}

#[test]
fn wrapping_crosses_edges_but_never_stands_still() {
    assert_moves(drawn("@.321\n#####").wrap(true), Some(1));
    assert_moves(drawn("1@#").opens([((0, 1), 2)]).wrap(true), None);
}

#[test]
fn even_one_segment_cannot_wait() {
    assert_moves(drawn(".1@").opens([((0, 2), 4)]), Some(5));
}

#[test]
fn the_latest_release_counts() {
    assert_moves(drawn("21.\n@#.").opens([((0, 0), 6), ((0, 0), 2)]), Some(8));
}

#[test]
fn apples_may_be_anywhere_or_nowhere() {
    assert_moves(drawn("21.\n34@").apples([(0, 0)]), Some(3));
    assert_moves(drawn("1@").apples([(0, 0)]), Some(0));
    assert_moves(drawn("1@").apples([]), None);
}

#[test]
fn the_last_of_the_health_reaches_the_apple() {
    assert_moves(drawn("321..@").health(3), Some(3));
    assert_moves(drawn("321..@").health(2), None);
}

#[test]
fn hazards_add_up() {
    let hazards = || drawn("321.@\n##...").damage([((0, 3), 14), ((0, 3), 14)]);
    assert_moves(hazards().health(30), Some(2));
    assert_moves(hazards().health(29), Some(4));
}

#[test]
fn healing_is_worth_a_detour_but_stops_at_100() {
    let pool = |cost| drawn(".1.@").damage([((0, 0), -500), ((0, 2), cost)]).health(2);
    assert_moves(pool(97), Some(4));
    assert_moves(pool(98), None);
}

#[test]
fn the_shortest_route_may_be_fatal() {
    assert_moves(drawn("...\n41.\n32@"), Some(2));
    assert_moves(drawn("...\n41.\n32@").safe(true), Some(4));
}

#[test]
fn an_escape_may_touch_no_other_apple() {
    assert_moves(drawn("21@\n34.").safe(true), Some(1));
    assert_moves(drawn("21@\n34.").apples([(0, 2), (0, 0)]).safe(true), None);
}

#[test]
fn an_escape_is_spared_hunger_but_not_hazards() {
    assert_moves(drawn(".678\n.5.1\n@432").apples([(2, 3), (2, 0)]).safe(true).health(6), Some(6));
    // The only cycle is the block on the right, and the way there has one hazard.
    let board = || drawn("21@...\n####..").safe(true).health(20).full_health(20);
    assert_moves(board().damage([((0, 3), 18)]), Some(1));
    assert_moves(board().damage([((0, 3), 19)]), None);
    assert_moves(board().damage([((1, 5), 1)]), None);
}

#[test]
fn an_escape_may_pass_a_target_on_which_no_safe_route_ends() {
    assert_moves(drawn("..#2\n..@1").targets([(1, 0), (1, 1)]).opens([((1, 2), 4)]).safe(true), Some(6));
}

#[test]
fn replay_names_the_first_fault() {
    let puzzle = drawn("..#.\n321@\n....").opens([((2, 3), 9)]).health(4).build().unwrap();
    let fault = |letters| puzzle.replay(&route(letters)).map_err(|error| (error.number(), error.fault()));
    assert_eq!(fault("R"), Ok(()));
    assert_eq!(fault("U"), Err((1, Fault::Wall)));
    assert_eq!(fault("L"), Err((1, Fault::Body)));
    assert_eq!(fault("DD"), Err((2, Fault::OffBoard)));
    assert_eq!(fault("DR"), Err((2, Fault::Closed(9))));
    assert_eq!(fault("DLLU"), Err((4, Fault::Starved)));
    assert_eq!(fault("RU"), Err((2, Fault::PastGoal(Goal::Nearest))));
    assert_eq!(fault("D"), Err((1, Fault::ShortOfGoal(Goal::Nearest))));
}

#[test]
fn replay_checks_escapes() {
    let puzzle = drawn("321@.\n.....").apples([(0, 3), (1, 0)]).build().unwrap();
    let fault = |stem, cycle| {
        puzzle.replay_escape(&route("R"), &Escape::new(route(stem), route(cycle))).map_err(|error| error.fault())
    };
    assert_eq!(fault("", "RDLU"), Ok(()));
    assert_eq!(fault("R", "LR"), Err(Fault::Body));
    assert_eq!(fault("D", "LLL"), Err(Fault::EscapeEats));
    assert_eq!(fault("D", "L"), Err(Fault::OpenCycle));
    assert_eq!(fault("", ""), Err(Fault::OpenCycle));
}

#[test]
fn a_move_gives_the_next_puzzle() {
    let start = drawn("21.@").opens([((0, 3), 2)]).health(9);
    let moved = start.build().unwrap().after(Direction::Right).unwrap();
    assert_eq!(moved, drawn(".21@").opens([((0, 3), 1)]).health(8).build().unwrap());
    assert_eq!(
        moved.after(Direction::Right).unwrap(),
        drawn(".21@").snake([(0, 3), (0, 2), (0, 1)]).apples([]).health(100).build().unwrap()
    );
}

#[test]
fn eating_on_the_tail_stacks_it() {
    let puzzle = drawn("12.\n43@").apples([(1, 0), (1, 2)]).build().unwrap().after(Direction::Down).unwrap();
    assert_eq!(puzzle.snake().collect::<Vec<_>>(), [(1, 0), (0, 0), (0, 1), (1, 1), (1, 1)]);
}

#[test]
fn with_no_route_the_next_move_is_an_escape_or_any_that_is_legal() {
    let next = |builder: PuzzleBuilder| {
        let puzzle = builder.apples([]).build().unwrap();
        Solver::new().next_move(&puzzle, &snakepath::solve(&puzzle), &Limits::none())
    };
    assert_eq!(next(drawn("##.@#\n321##\n##..#\n##..#")), Some(Direction::Down));
    assert_eq!(next(drawn("321.@")), Some(Direction::Right));
    assert_eq!(next(drawn("123.@")), None);
}

#[test]
fn sizes_past_the_limit_are_refused() {
    assert!(Map::empty(4096, 4097).is_err() && Map::empty(usize::MAX, 2).is_err() && Map::empty(0, 5).is_err());
    assert_moves(
        Puzzle::builder(Map::empty(100_000, 1).unwrap()).snake([(1, 0), (0, 0)]).apples([(99_999, 0)]),
        Some(99_998),
    );
}

#[test]
fn an_apple_that_is_cleared_is_never_met_later() {
    let cleared = |length| {
        let builder = Puzzle::builder(Map::empty(2, 2).unwrap()).snake(vec![(0, 0); length]).apples([(0, 1), (1, 0)]);
        builder.modes([snakepath::advise::Mode::ClearApples])
    };
    assert_moves(cleared(2), Some(1));
    for builder in [cleared(2).safe(true), cleared(2).targets([(1, 1)]), cleared(5).safe(true).health(9)] {
        assert_eq!(builder.build().unwrap_err(), snakepath::PuzzleError::ClearedApples);
    }
    assert_moves(cleared(5).safe(true), None);
    assert_moves(cleared(5).targets([(1, 1)]), Some(2));
}
