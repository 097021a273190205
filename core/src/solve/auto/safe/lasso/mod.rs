//! Safe routes for a long snake, each built together with its escape as one [lasso](shape).
//!
//! A route that is built first tends to wall its own escape in. So an apple is [spliced](splice) into a loop
//! that the snake could follow, and the rough result is [annealed](anneal) until its timing works.
//! Like any construction it needs no proof: a lasso counts only once the trail has followed it.

mod anneal;
mod shape;
mod splice;

use self::anneal::{Annealer, Wanted};
use self::shape::{Lasso, MAX_CELLS};
use self::splice::Splicer;
use super::EscapeResult;
use super::room::run_until_cycle;
use crate::Escape;
use crate::puzzle::Index;
use crate::solve::auto::bound::Arrival;
use crate::solve::auto::{Path, Prover};
use crate::solve::budget::Part;
use crate::solve::random::Random;
use crate::solve::trail::{Mode, NEVER};
use crate::solve::{Stop, tuning};

/// A cell's share of the lasso, the splicer and the walks in hand.
const BYTES_PER_CELL: usize = 128;

#[derive(Default)]
pub(crate) struct Lassos {
    lasso: Lasso,
    splicer: Splicer,
    /// The walk of the best so far, and the time at which it starts.
    best: Option<(Path, u32)>,
}

impl Lassos {
    /// Readies it for another puzzle.
    pub(crate) fn reset(&mut self) {
        self.best = None;
    }
}

impl Prover<'_, '_> {
    /// Looks for a better safe route. The trail must be at the start.
    pub(crate) fn build_lassos(&mut self, lassos: &mut Lassos, effort: u64) -> Result<(), Stop> {
        let (size, give_up) = (self.trail.graph.size(), self.budget.ticks + effort);
        if size > MAX_CELLS || self.leg.passes_apples || !self.leg.stops.iter().all(|&stop| self.trail.is_apple(stop)) {
            return Ok(());
        }
        self.budget.charge_memory(Part::Lassos, size * BYTES_PER_CELL)?;
        let mut random = Random(effort);
        let escape = match self.find_room(tuning::CYCLE_FOR_EARLY_ROUTE.of(effort))? {
            EscapeResult::Escapes(escape) => Some(escape),
            EscapeResult::Trapped | EscapeResult::Undecided => None,
        };
        while self.budget.ticks < give_up && !self.is_settled() {
            let circling = escape.as_ref().map(|escape| self.circle(escape, &mut random)).transpose()?;
            self.try_a_lasso(lassos, circling.flatten(), &mut random)?;
            self.trail.rewind(self.trail.start);
        }
        Ok(())
    }

    /// A lasso enters no cell twice, so a long route must start with laps. Makes those moves, if any are
    /// needed, and returns one lap from there.
    fn circle(&mut self, escape: &Escape, random: &mut Random) -> Result<Option<Path>, Stop> {
        let for_the_lasso = random.within(tuning::moves_after_laps(self.trail.girth()));
        let moves = self.bounds.lower().saturating_sub(for_the_lasso) as usize;
        let mut laps = self.laps(escape, moves.max(escape.stem.len()) + escape.cycle.len())?;
        Ok(self.trail.follow_path(&laps[..=moves], self.budget)?.then(|| laps.split_off(moves)))
    }

    /// Anneals the most promising of a few sketches, or now and then the best lasso again.
    fn try_a_lasso(&mut self, lassos: &mut Lassos, circling: Option<Path>, random: &mut Random) -> Result<(), Stop> {
        let now = self.trail.now();
        let wanted = Wanted { to_beat: self.best() - now, enough: self.proven() - now };
        let best = lassos.best.clone().filter(|&(_, start)| start == now).map(|(walk, _)| walk);
        let sketch = if best.is_some() && random.chance(tuning::CHANCE_OF_BEST_LASSO) {
            best
        } else {
            let bases = self.bases(best, circling)?;
            self.choose_sketch(lassos, &bases, wanted, random)?
        };
        let Some(sketch) = sketch else { return Ok(()) };
        lassos.lasso.set(&sketch, &self.trail);
        let annealer = Annealer::new(&mut lassos.lasso, &self.trail, random);
        if let Some(walk) = annealer.run(wanted, self.budget)?
            && self.offer_lasso(&walk)?
        {
            lassos.best = Some((walk, now));
        }
        Ok(())
    }

    /// The walks to splice an apple into, each with the number of its places at which a route may leave it.
    /// One that is listed twice is drawn twice as often.
    fn bases(&mut self, best: Option<Path>, circling: Option<Path>) -> Result<Vec<(Path, usize)>, Stop> {
        let trail = &self.trail;
        let eats = |at: Arrival| trail.is_apple(at.cell);
        let direct = self.scratch.flood.reach_from_head(trail, &self.leg.to_stops, NEVER, eats, self.budget)?;
        let walks = [best.clone(), best, circling.clone(), circling, direct.map(|direct| direct.path)];
        let with_forks = |walk: Path| {
            let forks = walk.iter().position(|&cell| trail.is_apple(cell)).unwrap_or(walk.len() - 1);
            (walk, forks)
        };

        // The body is a loop too, but for the gap from the head to the tail.
        let mut body = [&[trail.head()], trail.since(trail.now() - trail.start)].concat();
        body.dedup();
        self.budget.spend(body.len())?;
        Ok(walks.into_iter().flatten().map(with_forks).chain((body.len() > 1).then_some((body, 1))).collect())
    }

    /// An early meal is promising, and so are few waits. How much each counts is drawn anew each time.
    fn choose_sketch(
        &mut self,
        lassos: &mut Lassos,
        bases: &[(Path, usize)],
        wanted: Wanted,
        random: &mut Random,
    ) -> Result<Option<Path>, Stop> {
        let (mut sketches, wait_weight) = (Vec::new(), i64::from(random.within(tuning::SKETCH_WAIT_WEIGHTS)));
        for _ in 0..tuning::SKETCHES {
            let Some((base, forks)) = random.choose(bases.iter()) else { break };
            let latest_fork = if random.chance(0.5) { wanted.enough } else { wanted.to_beat - 1 };
            let fork = random.below((*forks).min(latest_fork as usize + 1));
            if let Some(sketch) = lassos.splicer.splice(base, fork, &self.trail, random, self.budget)? {
                lassos.lasso.set(&sketch, &self.trail);
                let (moves, waits) = (lassos.lasso.moves_with_waits(), lassos.lasso.cost(&self.trail).waits);
                let score = tuning::SKETCH_MOVE_WEIGHT * i64::from(moves) + wait_weight * i64::from(waits);
                sketches.push((moves >= wanted.to_beat, score, sketch));
            }
        }
        Ok(sketches.into_iter().min().map(|(_, _, sketch)| sketch))
    }

    /// Offers the route and the escape of a lasso's walk, if they are legal, and says whether it did.
    fn offer_lasso(&mut self, walk: &[Index]) -> Result<bool, Stop> {
        let now = self.trail.now();
        self.trail.follow_path(walk, self.budget)?;
        if !self.trail.has_arrived() {
            return Ok(false);
        }
        let (meal, usual) =
            (self.trail.now(), self.trail.set_mode(if self.has_hazards() { Mode::OffHazards } else { Mode::Room }));
        let knot = walk.iter().position(|&cell| cell == walk[walk.len() - 1]).expect("it is the last, at least");
        let onward = [&walk[(meal - now) as usize + 1..], &walk[knot + 1..]].concat();
        let escape = run_until_cycle(&mut self.trail, &onward, meal);
        self.trail.rewind(meal);
        self.trail.set_mode(usual);
        let is_safe = escape.is_some();
        if is_safe {
            self.bounds.offer(self.trail.route_since(self.trail.start), escape, self.budget);
        }
        Ok(is_safe)
    }
}
