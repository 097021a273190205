//! `solveArrays` and `moveArrays`: many environments of one size, from typed arrays and to one.

use snakepath::Map;
use snakepath::front_end::{Arrays, Batch};
use wasm_bindgen::prelude::*;

use crate::errors::{Thrown, invalid};
use crate::options::Options;
use crate::solving::in_session;

/// The numbers that answer a batch, and why each environment that they mark as invalid is so.
#[wasm_bindgen(getter_with_clone)]
pub struct Answers {
    pub numbers: Vec<i32>,
    pub errors: Vec<String>,
}

/// If it `wants_moves`, the move for each snake. Otherwise the four distances of each, and then for each of those 1 if the
/// move is safe, or else 0.
#[wasm_bindgen]
#[expect(clippy::needless_pass_by_value, clippy::too_many_arguments, reason = "JavaScript's arguments are converted")]
pub fn answer_arrays(
    wants_moves: bool,
    grid: Vec<String>,
    bodies: &[i32],
    lengths: &[i32],
    apples: &[i32],
    health: Option<Vec<i32>>,
    walls: Option<Vec<i32>>,
    releases: Option<Vec<i32>>,
    mask: Option<Vec<i32>>,
    options: &Options,
) -> Thrown<Answers> {
    if let Some(name) = options.names.iter().find(|name| Batch::REFUSED.contains(name)) {
        return Err(invalid(format_args!("{name}: a batch takes no such option")));
    }
    let (map, count) = (Map::from_rows(&grid).map_err(|error| invalid(format_args!("grid: {error}")))?, lengths.len());
    let [walls, mask] =
        [walls, mask].map(|numbers| Some(numbers?.into_iter().map(|number| number != 0).collect::<Vec<_>>()));
    let (health, walls, releases, mask) = (health.as_deref(), walls.as_deref(), releases.as_deref(), mask.as_deref());
    let arrays = Arrays { bodies, lengths, apples, health, walls, releases, mask };
    arrays.check(&map).map_err(invalid)?;
    let mut batch = Batch::new(map, &options.settings.reading).map_err(invalid)?;
    let numbers = in_session(options, None, |session| {
        if wants_moves {
            return Ok((0..count).map(|number| batch.best_move(session, &arrays, number)).collect());
        }
        let mut numbers = vec![0; 8 * count];
        for number in 0..count {
            for (at, (distance, is_safe)) in (4 * number..).zip(batch.distances(session, &arrays, number)) {
                (numbers[at], numbers[4 * count + at]) = (distance, is_safe.into());
            }
        }
        Ok(numbers)
    })?;
    Ok(Answers { numbers, errors: batch.errors })
}
