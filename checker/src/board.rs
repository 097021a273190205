//! A board, read from the native JSON format. A field that the checker does not know is an error.

use serde::{Deserialize, Serialize};

use crate::require;

/// A cell's number. Cells are counted row by row, from 0.
pub type Cell = u32;

const MAX_CELLS: usize = 2048 * 2048;

type Pair = (usize, usize);

#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
#[expect(clippy::struct_excessive_bools, reason = "they are the format's")]
struct Fields {
    grid: Vec<String>,
    snake: Vec<Pair>,
    apples: Vec<Pair>,
    goal: Goal,
    targets: Vec<Pair>,
    just_appeared: bool,
    tail: Tail,
    growth: Option<u16>,
    no_reverse: bool,
    last_move: Option<Move>,
    wrap: bool,
    opens: Vec<(usize, usize, u32)>,
    health: Option<u32>,
    full_health: Option<u32>,
    damage: Vec<(usize, usize, i32)>,
    fade: u32,
    safe: bool,
    battlesnake: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Goal {
    #[default]
    Nearest,
    Target,
    All,
    InOrder,
}

#[derive(Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum Tail {
    #[default]
    Follow,
    Block,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum Move {
    Up,
    Right,
    Down,
    Left,
}

/// A puzzle, as tables by cell.
#[expect(clippy::struct_excessive_bools, reason = "the rules are independent")]
pub struct Board {
    /// A hash of the fields, by which a certificate for another board is told at once. No proof rests on it.
    pub fingerprint: String,
    /// For each cell, the free cell that each move leads to, clockwise from up.
    pub next: Vec<[Option<Cell>; 4]>,
    /// For each cell, the first move that may end on it, apart from the snake.
    pub opens: Vec<u32>,
    /// For each cell, its damage at the start.
    pub damage: Vec<i64>,
    /// The cells that the snake starts on, head first, each once.
    pub body: Vec<Cell>,
    /// Whether a route needs an escape.
    pub safe: bool,
    /// What damage falls by with each move.
    pub fade: u32,
    /// The health at the start, if it is limited.
    pub health: Option<u32>,
    pub(crate) full_health: u32,
    /// For each cell, its place in `body`, or `u32::MAX`.
    pub(crate) segment: Vec<u32>,
    pub(crate) length: u64,
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    pub(crate) free_cells: u64,
    /// Whether every move changes the [colour](Self::colour).
    is_chequered: bool,
    pub(crate) goal: Goal,
    /// In their order for `in-order`, and otherwise sorted, each once.
    pub(crate) apples: Vec<Cell>,
    /// Sorted.
    pub(crate) targets: Vec<Cell>,
    pub(crate) heals: bool,
    pub(crate) growth: u64,
    pub(crate) tail_blocks: bool,
    pub(crate) no_reverse: bool,
    pub(crate) wrap: bool,
    pub(crate) battlesnake: bool,
}

impl Board {
    /// Reads one board with no `id` and no opponents, which must be given as timed cells.
    ///
    /// # Errors
    /// If the text is anything else, or the board has more than 2048 × 2048 cells.
    pub fn read(text: &str) -> Result<Self, String> {
        let fields: Fields =
            serde_json::from_str(text).map_err(|error| format!("the board cannot be read: {error}"))?;
        let (rows, columns) = (fields.grid.len(), fields.grid.first().map_or(0, String::len));
        require(columns > 0 && fields.grid.iter().all(|row| row.len() == columns), "the board is no rectangle")?;
        require(rows * columns <= MAX_CELLS, "the board is past the checker's limit of 2048 by 2048 cells")?;
        let is_free: Vec<_> = fields.grid.iter().flat_map(|row| row.bytes().map(|cell| cell == b'.')).collect();
        let cell = |(row, column): Pair| -> Result<usize, String> {
            require(row < rows && column < columns, "a cell is off the board").map(|()| row * columns + column)
        };
        let cells =
            |list: &[Pair]| list.iter().map(|&pair| Ok(cell(pair)? as Cell)).collect::<Result<Vec<_>, String>>();

        let beside = |from: usize, (down, right): (isize, isize)| {
            let along = |at: usize, by: isize, side: usize| {
                if fields.wrap {
                    Some((at + side).wrapping_add_signed(by) % side)
                } else {
                    at.checked_add_signed(by).filter(|&to| to < side)
                }
            };
            let to = along(from / columns, down, rows)? * columns + along(from % columns, right, columns)?;
            (is_free[to] && to != from).then_some(to as Cell)
        };
        let next: Vec<[Option<Cell>; 4]> =
            (0..is_free.len()).map(|from| [(-1, 0), (0, 1), (1, 0), (0, -1)].map(|way| beside(from, way))).collect();

        let (mut body, mut segment) = (cells(&fields.snake)?, vec![u32::MAX; next.len()]);
        while body.len() > 1 && body[body.len() - 1] == body[body.len() - 2] {
            body.pop();
        }
        require(body.first().is_some_and(|&head| is_free[head as usize]), "the snake's head is on no free cell")?;
        for (place, &cell) in body.iter().enumerate() {
            let is_joined = place == 0 || next[body[place - 1] as usize].contains(&Some(cell));
            require(is_joined && segment[cell as usize] == u32::MAX, "the snake is broken, or lies on itself")?;
            segment[cell as usize] = place as u32;
        }

        let (mut opens, mut damage) = (vec![0_u32; next.len()], vec![0_i64; next.len()]);
        // A snake that lies on one cell has no neck to keep it from turning back.
        let behind = fields.last_move.filter(|_| fields.no_reverse && body.len() == 1);
        if let Some(behind) = behind.and_then(|way| next[body[0] as usize][way as usize ^ 2]) {
            opens[behind as usize] = 2;
        }
        for &(row, column, release) in &fields.opens {
            opens[cell((row, column))?] = release.max(opens[cell((row, column))?]);
        }
        for &(row, column, amount) in &fields.damage {
            damage[cell((row, column))?] += i64::from(amount);
        }
        let (mut apples, mut targets) = (cells(&fields.apples)?, cells(&fields.targets)?);
        targets.sort_unstable();
        if fields.goal != Goal::InOrder {
            apples.sort_unstable();
            apples.dedup();
        }
        require(targets.is_empty() || fields.goal == Goal::Target, "targets need the goal `target`")?;
        let bytes = serde_json::to_vec(&fields).map_err(|error| error.to_string())?;
        let hash = bytes
            .iter()
            .fold(0xcbf2_9ce4_8422_2325_u64, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
        Ok(Self {
            fingerprint: format!("{hash:016x}"),
            heals: damage.iter().any(|&amount| amount < 0),
            free_cells: is_free.iter().filter(|&&is_free| is_free).count() as u64,
            is_chequered: !fields.wrap || [rows, columns].iter().all(|&side| side == 1 || side % 2 == 0),
            full_health: fields.full_health.unwrap_or(100).max(fields.health.unwrap_or(0)),
            length: fields.snake.len() as u64,
            growth: fields.growth.unwrap_or(1).into(),
            tail_blocks: fields.tail == Tail::Block,
            safe: fields.safe,
            fade: fields.fade,
            health: fields.health,
            goal: fields.goal,
            no_reverse: fields.no_reverse,
            wrap: fields.wrap,
            battlesnake: fields.battlesnake,
            next,
            opens,
            damage,
            body,
            segment,
            rows,
            columns,
            apples,
            targets,
        })
    }

    /// The free cells that are one move from a cell, clockwise from up.
    #[inline]
    pub fn around(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        self.next[cell as usize].into_iter().flatten()
    }

    /// 0 or 1, as on a chessboard.
    #[must_use]
    pub fn colour(&self, cell: Cell) -> i64 {
        i64::from((cell as usize / self.columns + cell as usize % self.columns) % 2 == 1)
    }

    /// Whether the colours show that no walk between two cells has so many moves.
    pub(crate) fn has_wrong_parity(&self, moves: i64, [one, other]: [Cell; 2]) -> bool {
        self.is_chequered && (moves + self.colour(one) + self.colour(other)) % 2 != 0
    }

    /// The fewest moves between two cells if there were no walls.
    pub(crate) fn distance(&self, one: Cell, other: Cell) -> i64 {
        let along =
            |a: usize, b: usize, side| if self.wrap { a.abs_diff(b).min(side - a.abs_diff(b)) } else { a.abs_diff(b) };
        let [(a, b), (c, d)] = [one, other].map(|cell| (cell as usize / self.columns, cell as usize % self.columns));
        i64::from((along(a, c, self.rows) + along(b, d, self.columns)) as u32)
    }
}
