//! Builds routes through several apples by a beam search, one *leg* at a time. A leg is the moves up to the next meal.
//!
//! After each number of meals it keeps the few most promising walks, the *beam*, and extends each to a few apples, from
//! each side. A walk that still has *room*, a way to move for ever, is always among those kept, since that one can
//! circle until a way opens.

use crate::Escape;
use crate::puzzle::Index;
use crate::solve::auto::bound::{Arrival, Heuristic, Reached};
use crate::solve::auto::goal::sum;

use crate::solve::auto::{Path, Prover};
use crate::solve::budget::Part;
use crate::solve::trail::{Mode, NEVER};
use crate::solve::{Stop, tuning};

/// A walk from the start that ends on a meal. The fields are in the order of priority, and less is better.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Walk {
    /// When it looks as if the route will end.
    outlook: u32,
    moves: usize,
    cells: Path,
}

/// The walks that have had one number of meals.
#[derive(Default)]
struct Beam {
    with_room: Vec<Walk>,
    /// Walks for which no way to move for ever has been found. They may still reach more apples, or may be trapped.
    without_room: Vec<Walk>,
}

impl Prover<'_, '_> {
    /// Looks for a better route, with so many walks in each beam. The trail must be at the start.
    pub(crate) fn build_by_legs(&mut self, width: usize) -> Result<(), Stop> {
        let mut walks = vec![vec![self.trail.head()]];
        while !walks.is_empty() && !self.is_settled() {
            let mut beam = Beam::default();
            for walk in &walks {
                self.trail.follow_path(walk, self.budget)?;
                self.extend_walk(&mut beam)?;
                self.trail.rewind(self.trail.start);
            }
            let held = beam.with_room.iter().chain(&beam.without_room).map(|walk| size_of_val(&walk.cells[..]));
            self.budget.charge_memory(Part::Legs, 2 * held.sum::<usize>())?;
            let best = |mut walks: Vec<Walk>, count: usize| {
                walks.sort_unstable();
                walks.dedup();
                walks.into_iter().take(count).map(|walk| walk.cells)
            };
            walks = best(beam.with_room, width).chain(best(beam.without_room, width.div_ceil(4))).collect();
        }
        self.aim().map(drop)
    }

    /// Adds the trail's next legs to the beam. While none of the beam has room, it circles a little and tries again.
    fn extend_walk(&mut self, beam: &mut Beam) -> Result<(), Stop> {
        let (best, give_up) = (self.best(), self.all_open().max(self.trail.now()) + 2 * self.trail.girth());
        let mut escape: Option<(Escape, usize)> = None;
        while self.aim()? < self.best() {
            for leg in self.next_legs()? {
                self.try_leg(&leg, beam)?;
            }
            if !beam.with_room.is_empty() || self.best() < best || self.trail.now() > give_up {
                break;
            } else if escape.is_none() {
                escape =
                    self.find_room_by_eating(4 * tuning::effort_for_room(self.trail.girth()))?.map(|found| (found, 0));
            }
            let Some((escape, made)) = &mut escape else { break };
            let moves = 1 + *made / 4;
            let circling: Path =
                self.trail.graph.walk(self.trail.head(), escape.moves().skip(*made).take(moves)).collect();
            *made += moves;
            let is_legal = self.trail.follow_path(&circling, self.budget)?;
            if self.trail.has_arrived() {
                return self.arrive(tuning::ESCAPE_AFTER_GUESS.of(self.effort)).map(drop);
            } else if !is_legal {
                break;
            }
        }
        Ok(())
    }

    /// Ways to the most promising apples, from each side.
    fn next_legs(&mut self) -> Result<Vec<Path>, Stop> {
        let (head, map, wrap) = (self.trail.head(), self.trail.puzzle.map, self.trail.puzzle.rules.wrap);
        let distance = |apple| map.distance(map.cell(head), map.cell(apple), wrap) as u32;
        let (made, ways) = (self.trail.now() - self.trail.start, self.stages.ways(self.leg.stage));
        let mut apples: Vec<_> =
            ways.map(|(apple, rest)| (rest.end(made + distance(apple)), distance(apple), apple)).collect();
        self.budget.spend(apples.len())?;
        apples.sort_unstable();
        let mut legs = Vec::new();
        for &(.., apple) in apples.iter().take(tuning::APPLES_PER_LEG) {
            for side in self.trail.graph.neighbours(apple) {
                legs.extend(self.leg_by_way_of(side, apple)?);
            }
        }
        Ok(legs)
    }

    fn leg_by_way_of(&mut self, side: Index, apple: Index) -> Result<Option<Path>, Stop> {
        if side == self.trail.head() && self.trail.allows(apple) {
            return Ok(Some(vec![side, apple]));
        }
        let (flood, to_side) = (&mut self.scratch.flood, Heuristic::new(self.trail.puzzle, &[side]));
        let reached = self.trail.avoiding(Mode::BeforeStop, &[], |trail| {
            if trail.release(side) >= NEVER {
                return Ok(None);
            }
            flood.reach_from_head(trail, &to_side, NEVER, |at| at.cell == side, self.budget)
        })?;
        let Some(Reached { time, mut path }) = reached else { return Ok(None) };
        path.push(apple);
        let due = Arrival::waiting(apple, time + 1, self.trail.release(apple)).time;
        self.scratch.detours.stretch(&self.trail, path, due, &[], self.budget)
    }

    fn try_leg(&mut self, leg: &[Index], beam: &mut Beam) -> Result<(), Stop> {
        let now = self.trail.now();
        if self.trail.follow_path(leg, self.budget)? && self.trail.has_just_eaten() {
            if self.trail.has_arrived() {
                self.arrive(tuning::ESCAPE_AFTER_GUESS.of(self.effort))?;
            } else if let Some(outlook) = Some(self.outlook()?).filter(|&outlook| outlook < self.best()) {
                let effort = if beam.with_room.is_empty() { tuning::effort_for_room(self.trail.girth()) } else { 0 };
                let has_room = self.find_room_by_eating(effort)?.is_some();
                let cells = self.trail.since(self.trail.start).to_vec();
                let walks = if has_room { &mut beam.with_room } else { &mut beam.without_room };
                walks.push(Walk { outlook, moves: cells.len(), cells });
            }
        }
        self.trail.rewind(now);
        Ok(())
    }

    /// When the route looks as if it will end: the bound for the apples that are left. On a small board a flood adds to
    /// that, since it sees which apples the body has shut in.
    fn outlook(&mut self) -> Result<u32, Stop> {
        let (estimate, trail) = (self.aim()?, &self.trail);
        if estimate >= self.best() || trail.graph.size() > tuning::MOST_CELLS_FOR_OUTLOOK {
            return Ok(estimate);
        }
        let (flood, anywhere) = (&mut self.scratch.flood, Heuristic::new(trail.puzzle, &[]));
        flood.run(trail, Arrival::of_first_moves(trail), &anywhere, NEVER, |_| false, self.budget)?;
        let reached = |apple| flood.time(apple, &trail.graph);
        let ways = self.stages.ways(self.leg.stage);
        let by_next = ways.map(|(apple, rest)| sum(reached(apple), rest.moves)).min().unwrap_or(0);
        let by_latest = self.stages.rests(self.leg.stage).map(|(apple, moves)| sum(reached(apple), moves)).max();
        Ok(estimate.max(by_next).max(by_latest.unwrap_or(0)))
    }
}
