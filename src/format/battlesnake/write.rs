//! A puzzle as a move request.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use serde_json::json;

use crate::advise::{Mode, Opponent};
use crate::format::{ReadOptions, Unsupported, refuse};
use crate::{Cell, Direction, Puzzle};
use snakepath_core::puzzle::DEADLY;

/// A request lists a cell once for each of its hazards, and a segment for each move that it stays. No more are written.
const TALLEST_STACK: u32 = 100;

/// Timed cells become more snakes, damage becomes stacks of hazards, and walls become stacks that are deadly.
pub(in crate::format) fn write(puzzle: &Puzzle) -> Result<String, Unsupported> {
    let (map, per_hazard) = (puzzle.map(), damage_per_hazard(puzzle));
    let stack_of = |amount: i64| u32::try_from((amount + per_hazard - per_hazard.signum()) / per_hazard).unwrap_or(0);
    let walls = map.cells().filter(|&cell| !map.is_free(cell)).map(|cell| (cell, DEADLY));
    let damage = walls.chain(puzzle.damage().map(|(cell, amount)| (cell, amount.into())));
    let stacks: Vec<_> = damage.map(|(cell, amount)| (cell, stack_of(amount))).collect();
    let tallest_tail = TALLEST_STACK + (map.rows() * map.columns()) as u32;
    refuse(&[
        (puzzle.opens().any(|(_, release)| release > tallest_tail), "timed cells that are no snake"),
        (stacks.iter().any(|&(_, stack)| stack > TALLEST_STACK), "damage cell by cell"),
    ])?;

    let point = |(row, column): Cell| json!({"x": column, "y": map.rows() - 1 - row});
    let points = |cells: &mut dyn Iterator<Item = Cell>| cells.map(point).collect::<Vec<_>>();
    let snake = |name: String, health: Option<u32>, body: Vec<Cell>| {
        let body = points(&mut body.into_iter());
        json!({"id": name, "name": name, "health": health, "head": body[0], "length": body.len(), "body": body})
    };
    let you = snake("you".into(), puzzle.health(), puzzle.snake().collect());
    let opponents = puzzle.opponents().iter().map(|snake| (snake.body().to_vec(), snake.health_left()));
    let others = opponents.chain(other_snakes(puzzle).into_iter().map(|body| (body, Some(100))));
    let others = (1..).zip(others).map(|(number, (body, health))| snake(format!("other-{number}"), health, body));
    let snakes: Vec<_> = [you.clone()].into_iter().chain(others).collect();
    let hazards = points(&mut stacks.iter().flat_map(|&(cell, stack)| std::iter::repeat_n(cell, stack as usize)));
    let (name, settings) =
        (if puzzle.wrap() { "wrapped" } else { "standard" }, json!({"hazardDamagePerTurn": per_hazard}));
    let game_map = if puzzle.fade() > 0 { "snail_mode" } else { "standard" };
    let game = json!({"id": "game", "ruleset": {"name": name, "settings": settings}, "map": game_map, "timeout": 500});
    let food = points(&mut puzzle.apples());
    let board =
        json!({"height": map.rows(), "width": map.columns(), "food": food, "hazards": hazards, "snakes": snakes});
    let text = format!("{}\n", json!({"game": game, "turn": 0, "board": board, "you": you}));

    // Not every mix of timed cells, damage and walls is a game, and the reader knows best which are.
    let is_same = super::read(&text, &ReadOptions::new()).is_ok_and(|board| {
        let (read, known) = (board.puzzle(), puzzle.opponents().len());
        let (given, made_up) = read.opponents().split_at(known.min(read.opponents().len()));
        let timed: Vec<_> = made_up.iter().flat_map(Opponent::releases).collect();
        let modes = read.modes().filter(|&mode| mode != Mode::Trails || puzzle.modes().any(|own| own == mode));
        read.to_builder().opponents(given.to_vec()).opens(timed).modes(modes).build().is_ok_and(|read| read == *puzzle)
    });
    if is_same { Ok(text) } else { Err("this mix of timed cells, opponents, damage and health") }
}

/// What fades with each move is one hazard. Otherwise it is the greatest amount that divides all the damage.
fn damage_per_hazard(puzzle: &Puzzle) -> i64 {
    let divisor = |mut a: i64, mut b: i64| {
        while b != 0 {
            (a, b) = (b, a % b);
        }
        a
    };
    let common = puzzle.damage().map(|(_, amount)| i64::from(amount)).reduce(divisor).unwrap_or(DEADLY + 1);
    if puzzle.fade() > 0 { puzzle.fade().into() } else { common }
}

/// Bodies, head first, that leave the timed cells as they open. A tail that is released after move 1 is stacked.
fn other_snakes(puzzle: &Puzzle) -> Vec<Vec<Cell>> {
    let mut timed: Vec<_> = puzzle.own_opens().into_iter().filter(|&(_, release)| release > 0).collect();
    let mut unused: FxHashMap<_, _> = timed.iter().copied().collect();
    timed.sort_by_key(|&(_, release)| Reverse(release));
    let body_from = |(head, release): (Cell, u32)| {
        let mut body = vec![unused.remove_entry(&head)?.0];
        for release in (1..release).rev() {
            let last = body[body.len() - 1];
            let mut beside =
                Direction::ALL.into_iter().filter_map(|step| puzzle.map().beside(last, step, puzzle.wrap()));
            let Some(next) = beside.find(|cell| unused.get(cell) == Some(&release)) else { break };
            body.extend(unused.remove_entry(&next).map(|(cell, _)| cell));
        }
        body.resize(release as usize, body[body.len() - 1]);
        Some(body)
    };
    timed.into_iter().filter_map(body_from).collect()
}
