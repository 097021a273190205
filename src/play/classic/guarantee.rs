//! Why the player never dies, and reaches every apple wherever it appears. The terms are those of
//! [`streets`](super::streets) and [`trail`](super::trail).
//!
//! **Cycles are trees.** Two cells have exits at a gate, and those lead to the same two cells. So a walk that enters
//! no cell twice either only crosses the gate, which is then *open*, or only runs along it, which is then *shut*.
//! Open the gates of a spanning tree of the blocks and shut the rest: each open gate joins two rings into one, so the
//! streets form one cycle through every cell. The shut gates then form a spanning tree of the junctions, as the
//! edges left out of a spanning tree of a plane graph always do in its dual.
//!
//! **Clean moves.** A move through a gate enters a block, and a move along one enters a junction. It is *clean* if no
//! segment is on that ring, or if the newest one there is on the cell across the gate. A move that has no gate is
//! clean. A body is clean if each of its moves is, as if the segments had been laid from the tail on.
//!
//! 1. *A clean body lies on a cycle through every cell.* A clean move through a gate either comes to a new block, or
//!    goes back through the gate by which the body last left that block. So the open gates form a tree. In the same
//!    way the shut gates form a tree of junctions, so taking them away leaves the blocks connected. The open gates
//!    can therefore be extended to a spanning tree that has no shut gate, and the body lies on its cycle.
//! 2. *A body on such a cycle is clean.* It walks the tree of blocks, and a walk in a tree can come back to a vertex
//!    only by the edge on which it left. The same holds for the tree of junctions.
//! 3. *From a clean body, clean moves reach any free cell.* Hold the tail still. By 1, while any cell is free, the
//!    next one on the cycle is, and by 2 the move there is clean. Whichever clean move is made, the longer body is
//!    clean, so the moves end only when every cell is covered. The real body is the front of that body, so it is
//!    clean too, and no move has met it. These moves are the [`fallback`].
//!
//! A move that is not clean becomes so when the newest segment on its ring has left the board: that is its *need*.
//! A route may be anything legal, as long as its needs are gone when it eats.
//!
//! **Debts.** A meal may leave a need that takes `r` more moves to go, if there is a [`Repayment`]: a *stem* that is
//! legal with the tail held still, and then two *ways* of `r` moves each. None of them has a later need, and the ways
//! share no cell that could hold an apple before the stem ends. The next apple is on at most one way. If it is not on
//! the stem, the snake takes the stem and the other way without eating, and is then clean. If it is on the stem, the
//! snake eats it, and the rest of the stem and the same ways are a repayment still.
//!
//! **Twins.** With both sides odd, two cells count as one, and the snake passes through the one that has the apple.
//! That may appear on one twin while the body is on the other. Clean moves then go on until the body has left, which
//! 1 and 2 allow while any cell is free. A repayment keeps off the twins. So the snake covers all cells but one.

use super::repayment::Repayment;
use super::streets::{Exit, Index};
use super::trail::{Stamp, Trail};

/// A route that always works: it follows the repayment, if there is one, and then makes clean moves to the apple. Of
/// two moves it takes the one to the cell with the lesser `distance`. The trail must have made no move yet, and is left
/// on the apple. Returns the repayment after the meal, if the snake is still in debt then.
pub(super) fn fallback(
    trail: &mut Trail,
    repayment: Option<&Repayment>,
    apple: Index,
    distance: impl Fn(Index) -> u32,
) -> Option<Repayment> {
    if let Some(Repayment { stem, ways }) = repayment {
        let way = ways.iter().find(|way| !way.contains(&apple)).expect("no apple is on both ways");
        for &cell in stem.iter().chain(way) {
            if trail.debt() <= trail.moves() {
                break;
            }
            trail.go_to(cell);
            if cell == apple {
                return Some(Repayment { stem: stem[trail.moves() as usize..].to_vec(), ways: ways.clone() });
            }
        }
    }
    let best_move = |trail: &Trail, gone| {
        clean_moves(trail, gone).min_by_key(|exit| distance(exit.to)).expect("a clean body has a clean move")
    };
    while trail.stamp(apple) > trail.moves() {
        trail.take(best_move(trail, trail.moves()));
    }
    let gone = trail.moves();
    while trail.head() != apple {
        trail.take(best_move(trail, gone));
    }
    None
}

/// The head's moves that are legal and clean once the segments with stamps up to `gone` have left the board.
pub(super) fn clean_moves(trail: &Trail, gone: Stamp) -> impl Iterator<Item = Exit> {
    trail.exits().into_iter().filter(move |&exit| trail.allows(exit, gone, gone))
}
