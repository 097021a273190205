//! The longest life, and the facts about each move, against a search that makes every move of every walk.

use std::collections::{HashMap, HashSet};

use super::boards::Boards;
use super::engines::hold_against_bfs;
use super::{scaled, within};
use snakepath::advise::{Advisor, Count};
use snakepath::{Direction, Engine, Limits, Position, Puzzle, Solver};
use snakepath_core::solve::Life;
use snakepath_core::solve::Technique::LifeCaps;

const HORIZON: u32 = 24;
const FOR_EVER: u32 = Life::FOR_EVER;

/// A small board on which a snake often starves or is trapped, with or without eating.
fn board(boards: &mut Boards) -> Puzzle {
    let builder = boards.cramped();
    let puzzle = boards.perhaps_timed(builder);
    let puzzle = if boards.coin() && boards.coin() { boards.arcade(&puzzle) } else { puzzle };
    if boards.coin() { boards.starving(&puzzle) } else { puzzle }
}

/// The most moves that the snake can make, up to `most`. It remembers whole positions, and has no bound.
fn longest(position: &mut Position, most: u32, seen: &mut HashMap<(String, u32), u32>) -> u32 {
    let key = (position.to_puzzle().to_json(), most);
    if let Some(&moves) = seen.get(&key) {
        return moves;
    }
    let mut best = 0;
    for step in position.legal_moves() {
        if best < most {
            position.make_move(step).unwrap();
            best = best.max(1 + longest(position, most - 1, seen));
            position.take_back();
        }
    }
    seen.insert(key, best);
    best
}

/// Whether some walk comes back to a position that it has been in. `on_walk` is false once one is known to end.
fn is_endless(position: &mut Position, on_walk: &mut HashMap<String, bool>) -> bool {
    let key = position.to_puzzle().to_json();
    if let Some(&is_on_walk) = on_walk.get(&key) {
        return is_on_walk;
    }
    on_walk.insert(key.clone(), true);
    let is_endless = position.legal_moves().any(|step| {
        position.make_move(step).unwrap();
        let is_endless = is_endless(position, on_walk);
        position.take_back();
        is_endless
    });
    on_walk.insert(key, is_endless);
    is_endless
}

fn has_room(puzzle: &Puzzle) -> bool {
    is_endless(&mut Position::new(&puzzle.to_builder().health(None).build().unwrap()), &mut HashMap::new())
}

/// Whether some walk, on which hunger never kills, comes to where it can go on for ever off the hazards.
fn can_go_on(puzzle: &Puzzle, seen: &mut HashSet<String>) -> bool {
    let Some(health) = puzzle.health() else { return has_room(puzzle) };
    let hazards: Vec<_> = puzzle.damage().filter(|&(_, damage)| damage > 0).map(|(cell, _)| (cell, 99)).collect();
    if !seen.insert(puzzle.to_json()) {
        return false;
    } else if has_room(&puzzle.to_builder().damage(hazards.clone()).battlesnake(true).build().unwrap()) {
        return true;
    }
    Direction::ALL.into_iter().any(|step| {
        let is_hazard = |cell| hazards.iter().any(|&(hazard, _)| hazard == cell);
        let is_only_hungry = health == 1 && !puzzle.walk(&[step]).skip(1).any(is_hazard);
        let fed = || puzzle.to_builder().health(2).full_health(2).build().unwrap().after(step).ok();
        let restored = |after: Puzzle| after.to_builder().full_health(puzzle.full_health().unwrap()).build().unwrap();
        let after = puzzle.after(step).ok().or_else(|| is_only_hungry.then(fed).flatten().map(restored));
        after.is_some_and(|after| can_go_on(&after, seen))
    })
}

/// The true life, up to the horizon if health is limited.
fn true_life(puzzle: &Puzzle, horizon: u32) -> u32 {
    match puzzle.health() {
        None if has_room(puzzle) => FOR_EVER,
        health => longest(&mut Position::new(puzzle), health.map_or(200, |_| horizon), &mut HashMap::new()),
    }
}

#[test]
fn the_longest_life_is_exact_with_and_without_its_caps() {
    let (mut boards, mut solvers) = (Boards::new(40), [Solver::new(), Solver::without(&[LifeCaps])]);
    let (mut searched, mut ended) = (0, 0);
    for _ in 0..scaled(6000) {
        let puzzle = board(&mut boards);
        let (truth, view) = (true_life(&puzzle, HORIZON), puzzle.view());
        let enough = if puzzle.health().is_some() { HORIZON } else { FOR_EVER };
        for (solver, ticks) in [(0, 30), (0, 200), (0, 1 << 30), (1, 30_000)] {
            let (life, spent) =
                within(ticks, |budget| solvers[solver].life(&view, Life::UNKNOWN, HORIZON, &[], budget));
            assert!(life.at_least.min(enough) <= truth && truth <= life.at_most, "{life:?} for {truth} on {puzzle:?}");
            if ticks == 1 << 30 {
                assert!(life.is_settled(&view, HORIZON), "{life:?} on {puzzle:?}");
                assert_eq!(life.at_least.min(enough), truth, "{puzzle:?}");
                searched += u64::from(spent > 400);
            }
        }
        ended += u64::from((3..HORIZON).contains(&truth));
    }
    assert!(searched > scaled(300) && ended > scaled(600), "too shallow: {searched} searched, {ended} ended");
}

#[test]
fn each_fact_about_each_move_is_true() {
    let (mut boards, mut advisor, mut bfs) = (Boards::new(41), Advisor::new(), Solver::with_engine(Engine::Bfs));
    advisor.set_horizon(HORIZON);
    let holds = |count: Option<Count>, truth: Option<usize>| match (count, truth) {
        (Some(count), Some(truth)) => count.min <= truth && count.max.is_none_or(|max| truth <= max),
        (count, truth) => count.map_or(truth.is_none(), |count| count.max.is_none()),
    };
    for _ in 0..scaled(2500) {
        let puzzle = board(&mut boards);
        let [routes, safe_routes] = [false, true]
            .map(|safe| bfs.first_moves(&puzzle.to_builder().safe(safe).build().unwrap(), &Limits::none()));
        let [whole, cut_short] =
            [1_000_000, 0].map(|nodes| advisor.moves(&puzzle, &[], &Limits::none().nodes(nodes)).unwrap());
        assert!(whole.is_decided() && cut_short.nodes() == 0, "{whole:?} on {puzzle:?}");
        assert!(whole.iter().map(|(step, _)| step).eq(routes.iter().map(|&(step, _)| step)));
        assert_eq!([whole.best(), cut_short.best()].map(|best| best.is_some()), [!routes.is_empty(); 2]);

        for ((step, route), (_, safe_route)) in routes.iter().zip(&safe_routes) {
            let after = puzzle.after(*step).unwrap();
            let (escapes, lives) = (can_go_on(&after, &mut HashSet::new()), true_life(&after, HORIZON - 1));
            let lives = (lives < FOR_EVER).then_some(lives as usize + 1);
            for facts in [&whole, &cut_short].map(|moves| moves.get(*step).unwrap()) {
                let is_cut = |count: &Count| puzzle.health().is_some() && count.min >= HORIZON as usize;
                let seen = facts.lives.map(|mut count| {
                    if is_cut(&count) {
                        count.min = HORIZON as usize;
                    }
                    count
                });
                assert!(holds(seen, lives), "{step}: {facts:?} for {lives:?} on {puzzle:?}");
                assert!(facts.escape.is_none_or(|escape| escape == escapes), "{step}: {facts:?} on {puzzle:?}");
                assert!(holds(facts.apple, route.moves()) && holds(facts.safe_apple, safe_route.moves()), "{puzzle:?}");
            }
        }
    }
}

#[test]
fn with_no_route_the_next_move_puts_off_an_early_death() {
    let (mut boards, mut solver, mut choices) = (Boards::new(42), Solver::new(), 0);
    for _ in 0..scaled(3000) {
        let puzzle = board(&mut boards).to_builder().safe(boards.coin()).build().unwrap();
        let outcome = solver.solve(&puzzle, &Limits::none());
        if outcome.route().is_none() {
            let lives = |step: Direction| puzzle.after(step).ok().map(|after| true_life(&after, 19).min(19));
            let (all, next) =
                (Direction::ALL.map(lives), solver.next_move(&puzzle, &outcome, &Limits::none().nodes(1_000_000)));
            assert_eq!(next.and_then(lives), all.into_iter().max().unwrap(), "{next:?} of {all:?} on {puzzle:?}");
            choices += u64::from(all.into_iter().flatten().min() < all.into_iter().flatten().max());
        }
    }
    assert!(choices > scaled(60), "only {choices} had a worse move");
}

#[test]
fn no_walk_beats_the_relaxed_distances() {
    let (mut boards, mut solver) = (Boards::new(43), Solver::new());
    for _ in 0..scaled(500) {
        let builder = boards.small();
        let puzzle = boards.perhaps_timed(builder);
        let distances = solver.distances(&puzzle, &Limits::none()).unwrap();
        for cell in puzzle.map().cells() {
            let to_cell = puzzle.to_builder().apples([cell]).build().ok();
            let moves = to_cell.and_then(|puzzle| solver.solve(&puzzle, &Limits::none()).moves());
            let relaxed = distances[cell.0][cell.1].map(|moves| moves as usize);
            assert!(
                moves.is_none_or(|moves| relaxed.is_some_and(|relaxed| relaxed <= moves)),
                "{cell:?} on {puzzle:?}"
            );
            assert!(puzzle.map().is_free(cell) || relaxed.is_none());
        }
    }
}

#[test]
fn deadly_cells_stop_routes_and_escapes() {
    let mut boards = Boards::new(44);
    let depth = hold_against_bfs(2500, || {
        let puzzle = boards.crowded();
        let deadly = puzzle.apples().chain(puzzle.snake()).filter(|_| boards.coin() && boards.coin());
        let builder = puzzle.to_builder().damage(deadly.map(|cell| (cell, 99)).collect::<Vec<_>>()).battlesnake(true);
        builder.health(boards.coin().then_some(150)).safe(boards.coin()).build().unwrap()
    });
    assert!(depth.searched > depth.boards / 100, "too shallow: {depth:?}");
}
