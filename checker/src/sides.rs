//! The last step of the rule `sides`: an escape cannot cross the route before it, and has too little room on either side.
//!
//! Draw a *ray* to the right from the middle of the head's cell, and one from the apple's. With a route they are a curve that has no
//! ends, so any closed line crosses it an even number of times. So each corner of a cell has a *side*: whether a line to it from the
//! board's top left corner crosses the curve an odd number of times.

use crate::board::Cell;
use crate::course::Routes;
use crate::events::{ENDLESS, question};
use crate::paths::Question;

/// Corners are numbered row by row. A cell has the number, and the side, of its top left corner.
struct Sides {
    columns: usize,
    /// The corners of the head and the apple.
    ends: [usize; 2],
    /// For each corner, its side, if all routes on the course agree on it.
    known: Vec<Option<bool>>,
}

impl Sides {
    /// Floods the corners from the first, across the edges that are on or off. A wrapped board is no plane, so there none is known.
    /// Two ways to a corner can disagree only if the course has no route.
    fn new(routes: &Routes, path: &Question) -> Self {
        let (rows, columns, width) = (routes.board.rows, routes.board.columns, routes.board.columns + 1);
        let mut sides = Self { columns, ends: [0; 2], known: vec![None; (rows + 1) * width] };
        sides.ends = [0, 1].map(|vertex| sides.corner(path.cells[vertex]));
        // For each corner, whether the route passes between it and the corner below, and the one to its right.
        let mut passes = vec![[Some(false); 2]; sides.known.len()];
        for (ends, &value) in path.ends.iter().zip(&path.values).skip(path.cells.len()) {
            let [one, other] = ends.map(|vertex| sides.corner(path.cells[vertex]));
            passes[one.max(other)][usize::from(one.abs_diff(other) == width)] = value;
        }
        let mut pending = Vec::from_iter((!routes.board.wrap).then_some((0, false)));
        while let Some((corner, side)) = pending.pop() {
            if sides.known[corner].replace(side).is_none() {
                let below = |upper: usize| passes[upper][0].map(|on| on != sides.has_ray_below(upper));
                let steps = [
                    (corner / width < rows).then(|| (corner + width, below(corner))),
                    (corner / width > 0).then(|| (corner - width, below(corner - width))),
                    (corner % width < columns).then(|| (corner + 1, passes[corner][1])),
                    (corner % width > 0).then(|| (corner - 1, passes[corner - 1][1])),
                ];
                pending.extend(steps.into_iter().flatten().filter_map(|(next, flips)| Some((next, side != flips?))));
            }
        }
        sides
    }

    fn corner(&self, cell: Cell) -> usize {
        cell as usize + cell as usize / self.columns
    }

    /// Whether just one ray passes between a corner and the one below it.
    fn has_ray_below(&self, corner: usize) -> bool {
        let row = |corner: usize| corner / (self.columns + 1);
        self.ends.iter().filter(|&&end| row(end) == row(corner) && end < corner).count() == 1
    }

    /// Whether a cell that is off the route may have a side. Only rays then pass between its corners.
    fn allows(&self, cell: Cell, side: bool) -> bool {
        let agrees = |corner: usize, side: bool| self.known[corner] != Some(!side);
        let agrees_below = |top: usize| agrees(top + self.columns + 1, side != self.has_ray_below(top));
        [self.corner(cell), self.corner(cell) + 1].into_iter().all(|top| agrees(top, side) && agrees_below(top))
    }

    /// Whether two neighbours that are off the route have different sides.
    fn differ(&self, one: Cell, other: Cell) -> bool {
        let [one, other] = [one, other].map(|cell| self.corner(cell));
        one.abs_diff(other) > 1 && self.has_ray_below(one.min(other))
    }
}

impl Routes<'_> {
    /// Whether no route on the course has an escape, if `refute` accepts the questions that it is asked. `is_gate` picks any cells
    /// as *gates*, and must always say the same of a cell. To help the prover choose, it is first told the cell from which that is met.
    ///
    /// A *room* is the cells that a flood from the apple reaches, starting on one neighbour and side, and keeping off the gates. An
    /// escape starts with a path in a room that enters no cell twice. Then it closes a loop, for which the room needs as many cells as
    /// the girth. Or it enters a gate after its release, or a cell of the route a girth after the route did. The path must last until then.
    pub fn is_trapped(
        &self,
        path: &Question,
        mut is_gate: impl FnMut(Cell, Cell) -> bool,
        mut refute: impl FnMut(Question) -> bool,
    ) -> bool {
        let (board, apple, sides, cells) = (self.board, path.cells[1], Sides::new(self, path), self.releases.len());
        // For each cell, the soonest time at which it is free again if the route passes it; and whether it is sure to be no part of a room.
        let (mut reopens, mut is_barred) = (vec![ENDLESS; cells], vec![false; cells]);
        board.apples.iter().for_each(|&cell| is_barred[cell as usize] = true);
        for ((&cell, &value), soonest) in path.cells.iter().zip(&path.values).zip(self.soonest(path).0) {
            reopens[cell as usize] = if value == Some(false) { ENDLESS } else { soonest + self.girth };
            is_barred[cell as usize] |= value == Some(true);
        }
        // Rooms share no cell on the same side, so a start in an earlier room has been dealt with.
        let (mut is_seen, vertices) = (vec![[false; 2]; cells], &mut vec![None; cells]);
        board.around(apple).flat_map(|cell| [(apple, cell, false), (apple, cell, true)]).all(|start| {
            // For each cell that ends the path, the soonest time at which it can.
            let (mut exits, mut is_inside, mut pending) = (vec![ENDLESS; cells], vec![false; cells], vec![start]);
            while let Some((from, cell, side)) = pending.pop() {
                let (at, release) = (cell as usize, self.releases[cell as usize]);
                exits[at] = exits[at].min(reopens[at]);
                if is_barred[at] || !sides.allows(cell, side) {
                    continue;
                }
                if is_gate(from, cell) && release > self.latest + 1 {
                    exits[at] = exits[at].min(release);
                } else if !std::mem::replace(&mut is_seen[at][usize::from(side)], true) {
                    is_inside[at] = true;
                    pending.extend(board.around(cell).map(|next| (cell, next, side != sides.differ(cell, next))));
                }
            }
            // The route and the path together enter no cell twice, so the cells of both limit the time.
            let room = is_inside.iter().map(|&is_inside| i64::from(is_inside)).sum::<i64>();
            let both = (0..cells).map(|cell| i64::from(is_inside[cell] || reopens[cell] < ENDLESS)).sum::<i64>();
            let fits = |cell: Cell, _| is_inside[cell as usize];
            let mut exits = (0..).zip(exits).filter(|&(_, time)| time <= both && time - self.latest <= room + 1);
            room < self.girth
                && exits.all(|(cell, time)| refute(question(board, [apple, cell], time - self.latest, fits, vertices)))
        })
    }
}
