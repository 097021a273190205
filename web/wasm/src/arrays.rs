//! `solveArrays`: many snakes on one map, from typed arrays and to one.

use snakepath::Map;
use snakepath::front_end::{Batch, Row};
use wasm_bindgen::prelude::*;

use crate::errors::{Thrown, invalid};
use crate::options::Options;
use crate::solving::in_session;

/// The four distances of each snake, and then for each of those 1 if the move is safe, or else 0.
#[wasm_bindgen]
#[expect(clippy::needless_pass_by_value, reason = "JavaScript's arguments are converted")]
pub fn solve_arrays(
    grid: Vec<String>,
    bodies: &[i32],
    lengths: &[i32],
    apples: &[i32],
    health: Option<Vec<i32>>,
    options: &Options,
) -> Thrown<Vec<i32>> {
    if let Some(name) = options.names.iter().find(|name| Batch::REFUSED.contains(name)) {
        return Err(invalid(format_args!("{name}: solveArrays takes no such option")));
    }
    let (map, count) = (Map::from_rows(&grid).map_err(|error| invalid(format_args!("grid: {error}")))?, lengths.len());
    let mut batch = Batch::new(map, &options.settings.reading).map_err(invalid)?;
    for (name, numbers) in [("bodies", bodies.len()), ("apples", apples.len())] {
        if !numbers.is_multiple_of(2 * count) {
            return Err(invalid(format_args!(
                "{name}: {numbers} numbers are not as many cells for each of {count} snakes"
            )));
        }
    }
    if let Some(health) = health.as_ref().filter(|health| health.len() != count) {
        return Err(invalid(format_args!("health: there are {} numbers for {count} snakes", health.len())));
    }
    in_session(options, None, |session| {
        let mut answers = vec![0; 8 * count];
        for (number, &length) in lengths.iter().enumerate() {
            let row = Row {
                number,
                of: count,
                length: length.into(),
                health: health.as_ref().map(|health| health[number].into()),
            };
            let briefs = batch.answer(session, row, bodies, apples).map_err(invalid)?;
            for (at, (distance, is_safe)) in (4 * number..).zip(briefs) {
                (answers[at], answers[4 * count + at]) = (distance, is_safe.into());
            }
        }
        Ok(answers)
    })
}
