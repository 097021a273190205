//! The goals `target`, `all` and `in-order`, under each rule.

use super::boards::Boards;
use super::engines::{Depth, assert_deep, hold_variants};
use super::{assert_replays, assert_sound, reference, scaled, shortcuts, variant};
use crate::Text;
use snakepath::{Direction, Engine, Goal, Limits, Map, Position, Puzzle, Solver, Status, Tail};
use snakepath_core::solve::Technique::{Beam, FirstRound, Lassos, Learning, Legs, Orders, WholeBodies};
use snakepath_core::solve::tuning::MOST_APPLES_FOR_ORDERS;

const GOALS: [Goal; 3] = [Goal::Target, Goal::All, Goal::InOrder];

/// Holds `auto` to `bfs` for each goal: as it ships, with whole bodies first, and with its bounds and each search alone.
/// Those last are held only to being sound where there is no route, since whole bodies may be alone in proving that.
fn hold_goals(seed: u64, count: u64, mut board: impl FnMut(&mut Boards) -> Puzzle) -> [Depth; 3] {
    let mut boards = Boards::new(seed);
    let mut partial =
        [&[Legs][..], &[Legs, Orders], &[Legs, Learning]].map(|off| variant(&[&shortcuts(), off].concat()));
    GOALS.map(|goal| {
        let whole = [&[][..], &[Legs, Orders], &[FirstRound, Legs, Beam, Lassos]].map(variant).into();
        let depth = hold_variants(whole, count, || {
            let puzzle = board(&mut boards);
            let puzzle = boards.with_goal(&puzzle, goal);
            if let Some(truth) = reference(&puzzle) {
                for (name, solver) in &mut partial {
                    let nodes = if truth.route().is_some() { 100_000 } else { 50 };
                    let outcome = solver.solve(&puzzle, &Limits::none().nodes(nodes));
                    assert_sound(&puzzle, &outcome, &truth, name);
                    assert!(outcome.is_decided() || truth.route().is_none(), "{name} leaves {puzzle:?} open");
                }
            }
            puzzle
        });
        println!("{goal:?}: {depth:?}");
        depth
    })
}

fn small(boards: &mut Boards) -> Puzzle {
    let builder = if boards.coin() { boards.cramped() } else { boards.crowded().to_builder() };
    boards.perhaps_timed(builder)
}

fn safe(puzzle: &Puzzle) -> Puzzle {
    puzzle.to_builder().safe(true).build().unwrap()
}

#[test]
fn plain_rules() {
    hold_goals(40, 1000, small).iter().for_each(assert_deep);
}

#[test]
fn long_snakes() {
    let depths = hold_goals(41, 400, |boards| boards.coiled().build().unwrap());
    assert!(depths.iter().all(|depth| depth.searched > depth.boards / 100), "too shallow: {depths:?}");
}

#[test]
fn health_and_deadly_cells() {
    let depths = hold_goals(42, 1000, |boards| {
        let puzzle = small(boards);
        if boards.coin() { boards.starving(&puzzle) } else { boards.hungry(&puzzle) }
    });
    // A hungry snake can seldom afford a loop on its way to a target.
    let [target, all, in_order] = depths;
    assert!(target.unreachable > target.boards / 10 && target.searched > target.boards / 50, "too shallow: {target:?}");
    [all, in_order].iter().for_each(assert_deep);
}

#[test]
fn safety() {
    let depths = hold_goals(43, 700, |boards| {
        let puzzle = small(boards);
        safe(&match boards.one_of(&[0, 1, 2, 3]) {
            0 => boards.starving(&puzzle),
            1 => boards.hazardous(&puzzle),
            _ => puzzle,
        })
    });
    depths.iter().for_each(assert_deep);
}

/// Each legal move is made in the replay, in a position and through JSON, which share no code for goals.
#[test]
fn positions_and_first_moves_follow_several_meals() {
    let (mut boards, mut solver) = (Boards::new(44), Solver::new());
    for goal in GOALS.into_iter().cycle().take(scaled(1500) as usize) {
        let puzzle = small(&mut boards);
        let puzzle = boards.with_goal(&puzzle, goal);
        let Some(truth) = reference(&puzzle) else { continue };
        let Some(route) = truth.route().filter(|route| !route.is_empty()) else { continue };

        let outcomes = solver.first_moves(&puzzle, &Limits::none());
        assert_eq!(outcomes.iter().filter_map(|(_, outcome)| outcome.moves()).min(), truth.moves(), "{puzzle:?}");
        assert_eq!(outcomes.len(), Direction::ALL.into_iter().filter(|&step| puzzle.after(step).is_ok()).count());
        for (_, outcome) in &outcomes {
            assert_replays(&puzzle, outcome, "first_moves");
        }

        let mut position = Position::new(&puzzle);
        for made in 1..=route.len() {
            position.make_move(route[made - 1]).unwrap();
            let after = puzzle.after_moves(&route[..made]).unwrap();
            assert_eq!(position.to_puzzle(), after);
            assert_eq!(after.to_json().puzzle().unwrap(), after);
            assert_eq!(solver.solve_position(&position, &Limits::none()).moves(), Some(route.len() - made));
        }
        while position.take_back().is_some() {}
        assert_eq!(position.to_puzzle(), Position::new(&puzzle).to_puzzle());
    }
}

#[test]
fn more_apples_than_the_table_of_orders_holds_get_a_route_and_a_true_bound() {
    for side in [6, 12, 20] {
        let map = Map::from_fn(side, side, |_| true).unwrap();
        let apples: Vec<_> = map.cells().skip(1).collect();
        assert!(apples.len() > MOST_APPLES_FOR_ORDERS);
        // Each move can eat, by rows that alternate in direction.
        let puzzle = Puzzle::builder(map).snake([(0, 0)]).apples(apples).goal(Goal::All).build().unwrap();
        let outcome = Solver::new().solve(&puzzle, &Limits::none().nodes(20_000));
        assert_replays(&puzzle, &outcome, "auto");
        assert_eq!((outcome.status(), outcome.moves()), (Status::Optimal, Some(side * side - 1)), "side {side}");
    }
}

#[test]
fn a_snake_that_can_feed_for_ever_but_never_cross_the_hazards_has_no_route() {
    let builder = Puzzle::builder(Map::empty(1, 6).unwrap()).snake([(0, 0)]).targets([(0, 5)]).health(5).full_health(5);
    let puzzle = builder.apples([(0, 1)]).damage([((0, 0), -5), ((0, 3), 9)]).build().unwrap();

    assert_eq!(snakepath::solve(&puzzle).status(), Status::Unreachable);
}

#[test]
fn dead_ends_are_never_safe_whatever_the_goal() {
    // Each corner is a dead end, and the room between is far too large to search.
    let map = Map::from_fn(30, 30, |cell| cell != (1, 0) && cell != (28, 29)).unwrap();
    let builder = Puzzle::builder(map).snake((5..25).map(|column| (10, column))).apples([(0, 0), (29, 29)]);
    let with_goal = |goal| builder.clone().goal(goal);
    for builder in
        [with_goal(Goal::Nearest), with_goal(Goal::All), with_goal(Goal::InOrder), builder.clone().targets([(0, 0)])]
    {
        let puzzle = builder.safe(true).build().unwrap();
        let outcome = Solver::new().solve(&puzzle, &Limits::none().nodes(2000));
        assert_eq!(outcome.status(), Status::Unreachable, "{:?}", puzzle.goal());
    }
}

#[test]
fn no_first_move_leads_to_a_goal_that_is_already_reached() {
    let builder = Puzzle::builder(Map::empty(2, 2).unwrap()).snake([(0, 0)]);
    for builder in [builder.clone().apples([(0, 0)]), builder.targets([(0, 0)])] {
        let outcomes = Solver::new().first_moves(&builder.build().unwrap(), &Limits::none());
        assert_eq!(outcomes.iter().map(|(_, outcome)| outcome.status()).collect::<Vec<_>>(), [Status::Unreachable; 2]);
    }
}

#[test]
fn many_meals_on_a_small_board_cost_little_more_than_bfs() {
    let puzzle = r#"{"grid": [".....", ".....", "....."], "snake": [[1,1], [1,2], [0,2], [0,3], [1,3], [2,3], [2,2]],
        "apples": [[0,4], [1,3], [1,4], [0,0], [0,0], [0,3], [1,4]], "goal": "in-order", "wrap": true, "safe": true}"#;
    for tail in [Tail::Block, Tail::Follow] {
        let puzzle = puzzle.puzzle().unwrap().to_builder().tail(tail).build().unwrap();
        let truth = Solver::with_engine(Engine::Bfs).solve(&puzzle, &Limits::none());
        let outcome = Solver::new().solve(&puzzle, &Limits::none().nodes(3 * truth.nodes()));
        assert!(outcome.is_decided(), "{tail:?}: {outcome} in three times {} nodes", truth.nodes());
        assert_sound(&puzzle, &outcome, &truth, "auto");
    }
}

/// A meal on the cell that the tail is leaving makes the snake as long as the board, and does not fill it.
#[test]
fn meals_that_fill_the_board() {
    let mut boards = Boards::new(45);
    let solvers = [&[][..], &[FirstRound, Legs, Learning], &[Legs, WholeBodies]].map(variant).into();
    let depth = hold_variants(solvers, 1500, || {
        let (rows, columns) = boards.one_of(&[(2, 3), (2, 4), (3, 3), (3, 3)]);
        let puzzle = boards.scattered(rows, columns, 8).build().unwrap();
        let cells: Vec<_> = puzzle.map().cells().filter(|&cell| puzzle.map().is_free(cell)).collect();
        let meals = cells.len().saturating_sub(puzzle.snake().len());
        let apples: Vec<_> =
            (0..meals).map(|_| boards.one_of(&cells)).skip_while(|&cell| cell == puzzle.head()).collect();
        puzzle.to_builder().apples(apples).goal(Goal::InOrder).safe(true).build().unwrap()
    });
    assert!(depth.unreachable < depth.boards * 9 / 10, "too shallow: {depth:?}");
}
