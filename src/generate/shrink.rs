//! Making a board smaller while it still shows a fault.

use crate::{Cell, Direction, Goal, Map, Puzzle, Tail};

/// Removes rules, rows, columns, segments and walls, one at a time, for as long as `is_faulty` stays true.
///
/// ```
/// let puzzle = snakepath::format::parse("......\n..123@\n#.....")?;
/// let small = snakepath::generate::shrink(puzzle, |puzzle| snakepath::solve(puzzle).moves() > Some(3));
/// assert!(small.map().rows() * small.map().columns() <= 8);
/// # Ok::<(), snakepath::format::ReadError>(())
/// ```
pub fn shrink(mut puzzle: Puzzle, mut is_faulty: impl FnMut(&Puzzle) -> bool) -> Puzzle {
    loop {
        let Some(smaller) = simpler(&puzzle).find(&mut is_faulty) else { return puzzle };
        puzzle = smaller;
    }
}

/// Each candidate has fewer rules or cells, or else fewer segments or walls, or else a head and an apple that are nearer.
fn simpler(puzzle: &Puzzle) -> impl Iterator<Item = Puzzle> + '_ {
    let map = puzzle.map();
    let lines =
        |count: usize, are_rows: bool| (0..count).rev().filter_map(move |line| without_line(puzzle, are_rows, line));
    let shorter = [puzzle.snake().take(puzzle.snake.len() - 1).collect(), puzzle.snake().skip(1).collect::<Vec<_>>()];
    let opened = map.cells().filter(|&wall| !map.is_free(wall));
    let opened = opened
        .filter_map(|wall| Map::from_fn(map.rows(), map.columns(), |cell| cell == wall || map.is_free(cell)).ok());
    let to_head = |cell| map.distance(cell, puzzle.head(), false);
    let nearer = puzzle.apples().flat_map(move |apple| {
        let places = Direction::ALL.into_iter().filter_map(move |step| map.beside(apple, step, false));
        places
            .filter(move |&place| to_head(place) < to_head(apple))
            .map(move |place| puzzle.apples().map(move |other| if other == apple { place } else { other }))
    });
    let changes = (shorter.into_iter().map(|snake| puzzle.to_builder().snake(snake)))
        .chain(nearer.map(|apples| puzzle.to_builder().apples(apples)))
        .chain(opened.map(|map| puzzle.on_map(map)));
    let gap = |puzzle: &Puzzle| puzzle.apples().map(|apple| map.distance(apple, puzzle.head(), false)).min();
    let advanced = Direction::ALL.into_iter().filter_map(|step| puzzle.after(step).ok());
    let advanced = advanced.filter(move |moved| moved.apples().eq(puzzle.apples()) && gap(moved) < gap(puzzle));
    with_fewer_rules(puzzle)
        .chain(lines(map.rows(), true))
        .chain(lines(map.columns(), false))
        .chain(changes.filter_map(|builder| builder.build().ok()))
        .chain(advanced)
}

fn with_fewer_rules(puzzle: &Puzzle) -> impl Iterator<Item = Puzzle> + '_ {
    let plain = || puzzle.to_builder();
    let rules = [
        plain().wrap(false),
        plain().safe(false),
        plain().goal(Goal::Nearest),
        plain().fade(0),
        plain().growth(1),
        plain().no_reverse(false),
        plain().tail(Tail::Follow),
    ];
    let lists = [plain().opponents([]), plain().opens([]), plain().damage([]), plain().damage([]).health(None)];
    let apples =
        puzzle.apples().map(|apple| puzzle.to_builder().apples(puzzle.apples().filter(move |&other| other != apple)));
    let builders = rules.into_iter().chain(lists).chain(apples);
    builders
        .filter_map(|builder| builder.build().ok())
        .filter(move |simpler| simpler != puzzle && simpler.apples().len() > 0)
}

/// The puzzle with a row or a column closed up. Segments on it go with it; an apple on it moves back.
fn without_line(puzzle: &Puzzle, is_row: bool, line: usize) -> Option<Puzzle> {
    let along = |(row, column): Cell, change: &dyn Fn(usize) -> usize| {
        if is_row { (change(row), column) } else { (row, change(column)) }
    };
    let is_kept = |cell: Cell| line != if is_row { cell.0 } else { cell.1 };
    let closed_up = |cell: Cell| along(cell, &|at| if at >= line { at.saturating_sub(1) } else { at });
    let (rows, columns) = along((puzzle.map.rows(), puzzle.map.columns()), &|side| side - 1);
    let map =
        Map::from_fn(rows, columns, |cell| puzzle.map.is_free(along(cell, &|at| at + usize::from(at >= line)))).ok()?;
    let builder = puzzle
        .on_map(map)
        .snake(puzzle.snake().filter(|&cell| is_kept(cell)).map(closed_up))
        .apples(puzzle.apples().map(closed_up))
        .targets(puzzle.targets().map(closed_up))
        .goal(puzzle.goal());
    let builder = builder
        .opens(puzzle.opens().filter(|&(cell, _)| is_kept(cell)).map(|(cell, release)| (closed_up(cell), release)));
    builder
        .damage(puzzle.damage().filter(|&(cell, _)| is_kept(cell)).map(|(cell, amount)| (closed_up(cell), amount)))
        .build()
        .ok()
}
