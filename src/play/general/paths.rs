//! Finds [laps](super::lap): by shortest paths, from an escape, or by asking the solver's cycle oracle. Each is checked
//! here before it is used, so no promise rests on how it was found.

use std::collections::VecDeque;

use rand::RngExt;
use rustc_hash::FxHashSet;

use super::tuning;
use crate::play::Effort;
use crate::{Direction, Limits, Map, Puzzle};
use snakepath_core::puzzle::{Graph, Index, unstacked};
use snakepath_core::solve::{Area, Budget, Distances, Entry};

/// What the map allows. A *room* is a part of it that no one cell cuts in two.
#[derive(Clone, Copy)]
pub(super) struct Rooms {
    /// The size of the second largest.
    pub(super) second: u32,
    /// Whether there might be a cycle through every cell.
    pub(super) may_fill: bool,
}

impl Rooms {
    pub(super) fn of(position: &Puzzle) -> Self {
        let map = position.map();
        let area = (map.free_cells() <= tuning::MOST_CELLS_FOR_ORACLE)
            .then(|| Area::new(&position.view(), free_cells(map).collect()));
        let unknown = (if map.free_cells() == map.rows() * map.columns() { 0 } else { u32::MAX }, false);
        let (second, may_fill) =
            area.and_then(|area| area.blocks(&mut Budget::new(&Limits::none())).ok()).unwrap_or(unknown);
        Self { second, may_fill }
    }
}

fn free_cells(map: &Map) -> impl Iterator<Item = Index> {
    map.cells().filter(|&cell| map.is_free(cell)).map(|cell| map.index(cell))
}

pub(super) struct Paths<'a> {
    position: &'a Puzzle,
    graph: Graph<'a>,
    /// The head's cell and the tail's.
    ends: [Index; 2],
    /// The body, and the timed cells that have yet to open.
    closed: FxHashSet<Index>,
}

impl<'a> Paths<'a> {
    pub(super) fn new(position: &'a Puzzle) -> Self {
        let timed = position.opens.iter().filter(|&&(_, release)| release > 1).map(|&(cell, _)| cell);
        let (body, graph) = (unstacked(&position.snake), position.graph());
        Self {
            position,
            graph,
            ends: [body[0], body[body.len() - 1]],
            closed: body.iter().copied().chain(timed).collect(),
        }
    }

    /// Whether some cells are a lap, whose first move does not turn back if that is forbidden.
    pub(super) fn is_lap(&self, cells: &[Index]) -> bool {
        let [head, between @ .., tail] = cells else { return false };
        let mut seen = FxHashSet::default();
        [*head, *tail] == self.ends
            && cells.windows(2).all(|pair| self.graph.neighbours(pair[0]).any(|cell| cell == pair[1]))
            && between.iter().all(|cell| !self.closed.contains(cell) && seen.insert(cell))
            && self.position.view().neck() != Some(cells[1])
    }

    /// A cycle through the one cell of a short snake can be taken either way.
    fn checked(&self, mut cells: Vec<Index>) -> Option<Vec<Index>> {
        if self.ends[0] == self.ends[1] && !self.is_lap(&cells) {
            cells.reverse();
        }
        self.is_lap(&cells).then_some(cells)
    }

    /// The moves that a lap needs to close a cycle of so much girth.
    fn moves_for(&self, girth: u32) -> u32 {
        (girth + 1).saturating_sub(unstacked(&self.position.snake).len() as u32)
    }

    /// The start of a walk, if it is a lap.
    pub(super) fn along(&self, walk: &VecDeque<Direction>) -> Option<Vec<Index>> {
        let cells = self.graph.walk(self.ends[0], walk.iter().copied());
        let moves = 1 + cells.skip(1).position(|cell| self.closed.contains(&cell))?;
        self.checked(self.graph.walk(self.ends[0], walk.iter().copied().take(moves)).collect())
    }

    /// A short lap, with room for the snake if that is easy to find.
    pub(super) fn shortest(&self) -> Option<Vec<Index>> {
        let [head, tail] = self.ends;
        let firsts = self.graph.neighbours(head).filter(|&cell| self.position.view().neck() != Some(cell));
        let by_way_of = |first: Index| {
            let rest = if first == tail {
                vec![tail]
            } else {
                self.path(first, tail, &[]).filter(|_| !self.closed.contains(&first))?
            };
            self.checked(self.widened([&[head], &rest[..]].concat(), self.position.view().girth_after(1)))
        };
        let laps: Vec<_> = firsts.filter_map(by_way_of).collect();
        laps.into_iter().max_by_key(Vec::len)
    }

    /// A longer lap than a known one, which passes an apple if one is given.
    pub(super) fn longer(&self, known: &[Index], apple: Option<Index>, effort: &mut Effort) -> Option<Vec<Index>> {
        // A cycle that winds round a wrapped board may have no two steps to swap, so one that keeps off the edges is better.
        let mut inside = || {
            let unwrapped = self.position.wrap().then(|| self.position.to_builder().wrap(false).build().ok())??;
            let (paths, cells) = (Paths::new(&unwrapped), self.position.map().free_cells() as u32);
            paths
                .ask_oracle(&paths.area(&[])?, &[], None, self.moves_for(cells), effort)
                .and_then(|cells| self.checked(cells))
        };
        inside().or_else(|| self.ask_oracle(&self.area(&[])?, known, apple, known.len() as u32, effort))
    }

    /// The same, but it is found afresh, and may be only as long. The cells that it misses tend to be near the tail's end of the
    /// known lap, where they stay free for longest.
    pub(super) fn no_shorter(&self, known: &[Index], apple: Option<Index>, effort: &mut Effort) -> Option<Vec<Index>> {
        self.ask_oracle(&self.area(&known[1..known.len() - 1])?, &[], apple, known.len() as u32 - 1, effort)
    }

    /// A lap through one of the nearest apples, which closes a cycle of so much girth.
    pub(super) fn through_an_apple(&self, girth: u32, effort: &mut Effort) -> Option<Vec<Index>> {
        let (position, [head, tail], enough) = (self.position, self.ends, self.moves_for(girth));
        let mut apples = position.view().sorted_apples();
        apples.retain(|apple| !self.closed.contains(apple) && self.graph.neighbours(*apple).count() > 1);
        apples.sort_by_key(|&apple| {
            position.map().distance(position.head(), position.map().cell(apple), position.wrap())
        });
        apples.into_iter().take(tuning::APPLES_TO_REACH).find_map(|apple| {
            let there = self.path(head, apple, position.view().neck().as_slice())?;
            self.area(&[]).and_then(|area| self.ask_oracle(&area, &[], Some(apple), enough, effort)).or_else(|| {
                let cells = self.widened([&there, &self.path(apple, tail, &there[1..])?[1..]].concat(), girth);
                self.checked(cells).filter(|cells| cells.len() > enough as usize)
            })
        })
    }

    /// The cells that a lap may have, with some listed `last`. `None` if they are too many for the oracle.
    fn area(&self, last: &[Index]) -> Option<Area> {
        let (map, is_last) = (self.position.map(), FxHashSet::from_iter(last));
        let is_open = |cell: &Index| !self.closed.contains(cell) || self.ends.contains(cell);
        let cells = free_cells(map).filter(|cell| is_open(cell) && !is_last.contains(cell)).chain(last.iter().copied());
        (map.free_cells() <= tuning::MOST_CELLS_FOR_ORACLE).then(|| Area::new(&self.position.view(), cells.collect()))
    }

    fn ask_oracle(
        &self,
        area: &Area,
        known: &[Index],
        through: Option<Index>,
        enough: u32,
        effort: &mut Effort,
    ) -> Option<Vec<Index>> {
        let ticks =
            tuning::oracle_ticks(effort.level, self.position.map().free_cells().saturating_sub(self.closed.len()));
        let (search, limits) = ((ticks, effort.random().random()), Limits::none());
        self.checked(area.long_path(self.ends, through, (known, enough), search, &mut Budget::new(&limits)).ok()??)
    }

    /// A shortest path through free cells, but for some.
    fn path(&self, from: Index, to: Index, avoided: &[Index]) -> Option<Vec<Index>> {
        let avoided = FxHashSet::from_iter(avoided);
        let enter = |cell, moves| match cell {
            // One step out and the same step back would be no cycle for a snake that may not turn back.
            _ if cell == to && (moves > 1 || to != self.ends[0] || self.position.view().girth() < 3) => Entry::Finish,
            _ if self.closed.contains(&cell) || avoided.contains(&cell) => Entry::Refuse,
            _ => Entry::Enter,
        };
        let distances = Distances::spread(self.graph, &[from], enter, &mut Budget::new(&Limits::none())).ok()?;
        distances.of(to).map(|_| distances.path_from(to).into_iter().rev().collect())
    }

    /// Bends steps out into two free cells beside them, until the lap closes a cycle of so much girth, or no step can be.
    fn widened(&self, cells: Vec<Index>, girth: u32) -> Vec<Index> {
        let mut used: FxHashSet<_> = cells.iter().copied().chain(self.position.view().neck()).collect();
        let (mut done, mut ahead) = (Vec::new(), cells);
        ahead.reverse();
        while let Some(at) = ahead.pop() {
            done.push(at);
            let is_free = |cell: &Index| !used.contains(cell) && !self.closed.contains(cell);
            let bend = |first: Index| {
                let is_second = |cell: &Index| {
                    is_free(cell) && self.graph.neighbours(*cell).any(|next| Some(&next) == ahead.last())
                };
                Some([self.graph.neighbours(first).find(is_second)?, first])
            };
            if done.len() + ahead.len() <= self.moves_for(girth) as usize
                && let Some(pair) = self.graph.neighbours(at).filter(is_free).find_map(bend)
            {
                used.extend(pair);
                ahead.extend(pair.into_iter().chain(done.pop()));
            }
        }
        done
    }
}
