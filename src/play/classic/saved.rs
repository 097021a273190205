//! The classic method's part of a saved player.

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::repayment::Repayment;
use super::streets::Index;
use super::{Classic, is_classic, lay_trail};
use crate::{Cell, Puzzle, Route};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::play) struct Saved {
    layout: usize,
    route: String,
    /// The stem, and then the two ways.
    repayment: Option<[Vec<Cell>; 3]>,
}

impl Classic {
    pub(in crate::play) fn save(&self) -> Saved {
        let cells = |indices: &Vec<Index>| indices.iter().map(|&index| self.board.cell(index)).collect();
        let repayment = self.repayment.as_ref().map(|Repayment { stem, ways }| [stem, &ways[0], &ways[1]].map(cells));
        Saved { layout: self.board.layout, route: self.route.iter().copied().collect::<Route>().to_string(), repayment }
    }

    /// `None` unless the route is legal, eats with its last move, and leaves a snake that has a guarantee.
    pub(in crate::play) fn restore(saved: &Saved, position: &Puzzle) -> Option<Self> {
        let (map, route) = (position.map(), saved.route.parse::<Route>().ok().filter(|_| is_classic(position))?);
        let board = Board::layouts(map.rows(), map.columns()).nth(saved.layout)?;
        let snake = position.after_moves(&route).ok()?.snake().collect();
        let is_whole = route.is_empty() || position.meals(&route) == [route.len()];
        let indices = |cells: &Vec<Cell>| -> Option<Vec<Index>> {
            cells.iter().map(|&cell| map.contains(cell).then(|| board.index(cell))).collect()
        };
        let repayment = match &saved.repayment {
            Some([stem, one, other]) => {
                Some(Repayment { stem: indices(stem)?, ways: [indices(one)?, indices(other)?] })
            }
            None => None,
        };
        let mut trail = lay_trail(&board, &snake);
        let is_full = trail.length as usize == map.free_cells();
        let has_one_twin = board
            .corner()
            .is_none_or(|corner| !(snake.contains(&corner) && snake.contains(&board.cell(board.index(corner)))));
        let is_guaranteed =
            has_one_twin && repayment.as_ref().map_or(trail.debt() == 0, |repayment| repayment.holds(&mut trail));
        (is_whole && (is_full || is_guaranteed))
            .then(|| Self { route: route.iter().copied().collect(), ..Self::on(board, snake, repayment) })
    }
}
