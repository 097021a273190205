//! The goals `target`, `all` and `in-order`, under each rule.

use super::boards::Boards;
use super::engines::{Depth, assert_deep, hold_variants};
use super::{assert_replays, assert_sound, reference, scaled, variant};
use crate::solve::techniques::Technique::{Legs, Tours, WholeBodies};
use crate::solve::tuning::MOST_APPLES_FOR_TOURS;
use crate::{Direction, Goal, Limits, Map, Position, Puzzle, Solver, Status};

const GOALS: [Goal; 3] = [Goal::Target, Goal::All, Goal::InOrder];

/// Holds `auto` to `bfs` for each goal. Without whole bodies, which may be alone in proving that there is no route,
/// it is held only to being sound.
fn hold_goals(seed: u64, count: u64, mut board: impl FnMut(&mut Boards) -> Puzzle) -> [Depth; 3] {
    let mut boards = Boards::new(seed);
    let mut learners = [&[WholeBodies, Legs][..], &[WholeBodies, Legs, Tours], &[WholeBodies]].map(variant);
    GOALS.map(|goal| {
        let whole = [&[][..], &[Legs], &[Legs, Tours]].map(variant).into();
        let depth = hold_variants(whole, count, || {
            let puzzle = board(&mut boards);
            let puzzle = boards.with_goal(&puzzle, goal);
            if let Some(truth) = reference(&puzzle) {
                for (name, solver) in &mut learners {
                    let nodes = if truth.route().is_some() { 200_000 } else { 200 };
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
    assert!(depths.iter().all(|depth| depth.searched > depth.boards / 20), "too shallow: {depths:?}");
}

#[test]
fn health_and_deadly_cells() {
    let depths = hold_goals(42, 1000, |boards| {
        let puzzle = small(boards);
        if boards.coin() { boards.starving(&puzzle) } else { boards.hungry(&puzzle) }
    });
    // A hungry snake can seldom afford a loop on its way to a target.
    let [target, all, in_order] = depths;
    assert!(target.unreachable > target.boards / 10 && target.searched > target.boards / 10, "too shallow: {target:?}");
    [all, in_order].iter().for_each(assert_deep);
}

#[test]
fn safety() {
    let depths = hold_goals(43, 700, |boards| {
        let puzzle = small(boards);
        safe(&if boards.coin() && boards.coin() { boards.starving(&puzzle) } else { puzzle })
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
            assert_eq!(after.to_json().parse::<Puzzle>().unwrap(), after);
            assert_eq!(solver.solve_position(&position, &Limits::none()).moves(), Some(route.len() - made));
        }
        while position.take_back().is_some() {}
        assert_eq!(position.to_puzzle(), Position::new(&puzzle).to_puzzle());
    }
}

#[test]
fn more_apples_than_tours_hold_get_a_route_and_a_true_bound() {
    for side in [6, 12, 20] {
        let map = Map::from_fn(side, side, |_| true).unwrap();
        let apples: Vec<_> = map.cells().skip(1).collect();
        assert!(apples.len() > MOST_APPLES_FOR_TOURS);
        // Each move can eat, by rows that alternate in direction.
        let puzzle = Puzzle::builder(map).snake([(0, 0)]).apples(apples).goal(Goal::All).build().unwrap();
        let outcome = Solver::new().solve(&puzzle, &Limits::none().nodes(20_000));
        assert_replays(&puzzle, &outcome, "auto");
        assert_eq!((outcome.status(), outcome.moves()), (Status::Optimal, Some(side * side - 1)), "side {side}");
    }
}

#[test]
fn a_node_limit_ends_a_search_that_has_nothing_to_learn() {
    // The snake can feed for ever on the left, and never cross the hazards.
    let builder = Puzzle::builder(Map::empty(1, 6).unwrap()).snake([(0, 0)]).targets([(0, 5)]).health(5).full_health(5);
    let puzzle = builder.damage([((0, 0), -5), ((0, 3), 9)]).build().unwrap();
    let outcome = Solver::without(&[WholeBodies]).solve(&puzzle, &Limits::none().nodes(100));
    assert_eq!((outcome.status(), outcome.nodes()), (Status::Unknown, 100));
    assert_eq!(crate::solve(&puzzle).status(), Status::Unreachable);
}
