//! The least and the greatest value of every number, none of which may stand for anything else.

use super::boards::Boards;
use super::{assert_sound, reference, scaled};
use crate::Text;
use snakepath::advise::Advisor;
use snakepath::{Goal, Limits, Position, Puzzle, Solver};

const HEALTHS: [u32; 9] = [1, 2, 100, (1 << 27) + 1, (1 << 29) - 1, 1 << 30, 1 << 31, u32::MAX - 1, u32::MAX];
const DAMAGES: [i32; 8] = [i32::MIN, i32::MIN + 1, -1, 1, 99, 1 << 29, i32::MAX - 1, i32::MAX];

fn extreme(boards: &mut Boards) -> Puzzle {
    let puzzle = boards.cramped().build().unwrap();
    let damage: Vec<_> = boards.cells(&puzzle, 6).into_iter().map(|cell| (cell, boards.one_of(&DAMAGES))).collect();
    let builder = puzzle.to_builder().health(boards.one_of(&HEALTHS)).full_health(boards.one_of(&HEALTHS));
    let builder = builder.damage(damage).fade(boards.one_of(&[0, 0, 0, 1 << 30, u32::MAX]));
    let puzzle = builder.safe(boards.coin()).battlesnake(boards.coin()).build().unwrap();
    let goal = boards.one_of(Goal::ALL);
    if goal == Goal::Nearest { puzzle } else { boards.with_goal(&puzzle, goal) }
}

#[test]
fn health_and_damage_of_any_size_are_counted() {
    let (mut boards, mut solver, mut advisor) = (Boards::new(50), Solver::new(), Advisor::new());
    let (mut checked, mut health_decides, limits) = (0, 0, Limits::none().nodes(300));
    for _ in 0..scaled(2000) {
        let puzzle = extreme(&mut boards);
        assert_eq!(puzzle.to_json().puzzle().unwrap(), puzzle);
        let moves = advisor.moves(&puzzle, &[], &limits).unwrap();
        for (step, _) in moves.iter() {
            let mut position = Position::new(&puzzle);
            position.make_move(step).unwrap();
            assert_eq!(position.to_puzzle(), puzzle.after(step).unwrap());
        }
        let Some(truth) = reference(&puzzle) else { continue };
        assert_sound(&puzzle, &solver.solve(&puzzle, &limits), &truth, "auto");
        let unlimited = puzzle.to_builder().health(None).build().unwrap();
        health_decides += u64::from(reference(&unlimited).is_some_and(|outcome| outcome.moves() != truth.moves()));
        checked += 1;
    }
    assert!(checked > scaled(1500) && health_decides > scaled(80), "{checked} checked, {health_decides} by health");
}

#[test]
fn the_greatest_health_is_still_a_limit() {
    let corridor: Puzzle = "1...@".puzzle().unwrap();
    let builder = corridor.to_builder().damage([1, 2].map(|column| ((0, column), i32::MAX)));
    assert_eq!(snakepath::solve(&builder.clone().health(u32::MAX).build().unwrap()).moves(), None);
    assert_eq!(snakepath::solve(&builder.build().unwrap()).moves(), Some(4));
}

#[test]
fn the_greatest_limits_are_never_reached() {
    let limits = Limits::none().nodes(u64::MAX).time(std::time::Duration::MAX).memory(usize::MAX);
    let puzzle: Puzzle = "..123\n..#@#".puzzle().unwrap();
    assert_eq!(Solver::new().solve(&puzzle.to_builder().health(9).build().unwrap(), &limits).moves(), Some(8));
    assert!(Advisor::new().moves(&puzzle, &[], &limits).unwrap().is_decided());
}
