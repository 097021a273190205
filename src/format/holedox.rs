//! The `holedox` format: POJ 1324. It is all numbers, and lines do not matter.

use std::fmt::Write;
use std::io::Read;

use super::error::ParseError;
use super::source::{Halt, Source};
use super::words::number;
use super::{Advice, ReadOptions, Unsupported, refuse, refuse_extra_rules};
use crate::{Cell, MAX_CELLS, Map, Puzzle, PuzzleError, Tail};

/// Reads one board, or the `0 0 0` that ends a file. The outer error is for text that is not numbers.
pub(super) fn read<R: Read>(
    source: &mut Source<R>,
    options: &ReadOptions,
) -> Result<Option<Result<Puzzle, ParseError>>, Halt> {
    let start = source.at;
    let rows = next_number(source, &|| "the number of rows".into())?;
    let columns = next_number(source, &|| "the number of columns".into())?;
    let segments = next_number(source, &|| "the number of segments".into())?;
    if [rows, columns, segments] == [0; 3] {
        return Ok(None);
    }
    Map::check_size(rows, columns).map_err(|error| ParseError::new(start, error))?;
    if segments > MAX_CELLS {
        return Err(ParseError::new(start, PuzzleError::SnakeTooLong).into());
    }
    let snake_start = source.at;
    let snake = (0..segments).map(|segment| next_cell(source, "segment", segment)).collect::<Result<Vec<_>, _>>()?;

    let stones = next_number(source, &|| "the number of stones".into())?;
    let (mut walls, mut stray_stone) = (vec![false; rows * columns], None);
    for stone in 0..stones {
        source.skip_space()?;
        let (at, (row, column)) = (source.at, next_cell(source, "stone", stone)?);
        if row < rows && column < columns {
            walls[row * columns + column] = true;
        } else {
            stray_stone.get_or_insert_with(|| {
                ParseError::new(at, format!("stone {} is off the board", stone + 1)).help(FROM_ONE)
            });
        }
    }
    if let Some(flaw) = stray_stone {
        return Ok(Some(Err(flaw)));
    }

    let map = Map::from_fn(rows, columns, |(row, column)| !walls[row * columns + column]);
    let built = map.and_then(|map| options.build(Puzzle::builder(map).snake(snake).apples([(0, 0)]).tail(Tail::Block)));
    let error = match built {
        Ok(puzzle) => return Ok(Some(Ok(puzzle))),
        Err(PuzzleError::AppleOnWall { .. }) => {
            return Ok(Some(Err(ParseError::new(start, "the exit, 1 1, is under a stone"))));
        }
        Err(error) => error,
    };
    let at = error.segment().map_or(Ok(start), |segment| offset_of(source, snake_start, segment))?;
    let off_board = matches!(error, PuzzleError::SegmentOffBoard { .. });
    Ok(Some(Err(ParseError::new(at, error).help_if(off_board, FROM_ONE))))
}

const FROM_ONE: &str = "a holedox cell is a row, then a column, both from 1";

fn offset_of<R: Read>(source: &mut Source<R>, first_segment: usize, segment: usize) -> Result<usize, Halt> {
    source.looking_ahead(|source| {
        source.at = first_segment;
        (0..segment).try_for_each(|earlier| next_cell(source, "segment", earlier).map(drop))?;
        source.skip_space().map(|_| source.at)
    })
}

fn next_cell<R: Read>(source: &mut Source<R>, what: &str, position: usize) -> Result<Cell, Halt> {
    let row = next_number(source, &|| format!("the row of {what} {}", position + 1))?;
    let column = next_number(source, &|| format!("the column of {what} {}", position + 1))?;
    Ok((row.wrapping_sub(1), column.wrapping_sub(1)))
}

/// On failure the cursor is at the word that is not a number.
fn next_number<R: Read>(source: &mut Source<R>, what: &dyn Fn() -> String) -> Result<usize, Halt> {
    let last_end = source.at;
    source.skip_space()?;
    let Some(word) = source.word()? else {
        let flaw = ParseError::new(last_end, format!("the file ends before {}", what()));
        return Err(flaw.advise(Advice::TakenForHoledox).into());
    };
    number(&source.text[word.clone()]).ok_or_else(|| {
        source.at = word.start;
        ParseError::new(word.start, format!("{} should be here, as a whole number", what())).into()
    })
}

pub(super) fn write(puzzle: &Puzzle) -> Result<String, Unsupported> {
    refuse_extra_rules(puzzle)?;
    refuse(&[
        (puzzle.tail == Tail::Follow, "the tail rule `follow`"),
        (puzzle.apples != [0], "apples other than one at the top left"),
    ])?;
    let lines = |cells: &mut dyn Iterator<Item = Cell>| {
        cells.fold(String::new(), |mut text, (row, column)| {
            let _ = writeln!(text, "{} {}", row + 1, column + 1);
            text
        })
    };
    let map = &puzzle.map;
    let (snake, stones) = (lines(&mut puzzle.snake()), lines(&mut map.cells().filter(|&cell| !map.is_free(cell))));
    Ok(format!(
        "{} {} {}\n{snake}{}\n{stones}\n0 0 0\n",
        map.rows(),
        map.columns(),
        puzzle.snake.len(),
        stones.lines().count()
    ))
}
