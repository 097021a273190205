//! Improves a route to the apple by simulated annealing. Each *sweep* goes back along the route, and wherever the
//! streets fork it tries a [detour](super::detour) by the other exit. A route's cost is its moves plus the
//! [value](crate::play::classic::value) of the position after it.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rustc_hash::FxHashMap;

use super::Plan;
use super::detour::{Current, Detour};
use super::guide::Guide;
use crate::play::classic::trail::Trail;
use crate::play::classic::value::Appraiser;
use crate::play::classic::{Random, repayment, tuning};

/// A route's cost. `outlook` is the part of the total that needs a flood, and so is slow to work out.
#[derive(Clone, Copy)]
struct Cost {
    total: f32,
    outlook: f32,
}

impl Cost {
    fn of(trail: &Trail, appraiser: &mut Appraiser, ticks: &mut u64) -> Self {
        let outlook = appraiser.outlook(trail, ticks);
        Self { total: appraiser.moves_and_shape(trail, 0, ticks) + outlook, outlook }
    }
}

/// What is known about a route that has been tried.
struct Seen {
    outlook: f32,
    keeps_guarantee: Option<bool>,
}

/// The settings of one sweep.
#[derive(Clone, Copy)]
struct Sweep {
    temperature: f32,
    /// The move on which the guide plans to eat.
    deadline: u32,
    /// The moves of [debt](crate::play::classic::guarantee) that a route may leave when it eats.
    credit: u32,
}

pub(super) struct Annealer<'a> {
    trail: Trail<'a>,
    guide: Guide<'a>,
    appraiser: Appraiser<'a>,
    random: &'a mut Random,
    current: Current,
    cost: Cost,
    /// The cheapest plan so far, with its total cost.
    best: (f32, Plan),
    /// The routes tried, by fingerprint. A collision can mislead the search, but the best plan is checked for itself.
    seen: FxHashMap<u64, Seen>,
    ticks: u64,
}

impl<'a> Annealer<'a> {
    /// The trail is at the end of the first plan, from which the annealing starts.
    pub(super) fn new(
        trail: Trail<'a>,
        first: Plan,
        guide: Guide<'a>,
        mut appraiser: Appraiser<'a>,
        random: &'a mut Random,
    ) -> Self {
        let (current, mut ticks) = (Current::new(&trail), 0);
        let cost = Cost::of(&trail, &mut appraiser, &mut ticks);
        let (best, seen) = ((cost.total, first), FxHashMap::default());
        Self { trail, guide, appraiser, random, current, cost, best, seen, ticks }
    }

    /// Takes a plan as the one to beat, if it is the best so far. It need not keep to the streets.
    pub(super) fn offer(&mut self, plan: Plan) {
        self.trail.rewind(0);
        self.trail.follow(&plan.cells);
        let cost = Cost::of(&self.trail, &mut self.appraiser, &mut self.ticks);
        if cost.total < self.best.0 {
            self.best = (cost.total, plan);
        }
    }

    /// The best plan that it comes upon. It makes `effort` sweeps, or fewer if they use up the effort's ticks.
    pub(super) fn run(mut self, effort: u32) -> Plan {
        let budget = u64::from(effort) * tuning::TICKS_PER_EFFORT;
        let mut last_ticks = 0;
        for number in 0..effort {
            let by_sweeps = (number + 1) as f32 / effort as f32;
            let by_ticks = (2 * self.ticks - last_ticks) as f32 / budget as f32;
            last_ticks = self.ticks;
            let sweep = self.begin_sweep(number, (1.0 - by_sweeps.max(by_ticks)).max(0.0));
            if number == 0 {
                self.start_afresh(sweep);
            }
            self.trail.follow(self.current.cells());
            for fork in (0..self.current.moves()).rev() {
                if self.ticks > budget {
                    return self.best.1;
                }
                self.turn_off(fork, sweep);
            }
            self.start_afresh(sweep);
        }
        self.best.1
    }

    /// Draws a sweep's settings and aims the guide. Every other sweep allows no debt, as many routes cannot repay one.
    fn begin_sweep(&mut self, number: u32, heat: f32) -> Sweep {
        let credit = if number % 2 == 1 { self.random.random_range(0..=tuning::MOST_CREDIT) } else { 0 };
        let slack = self.current.moves().saturating_sub(self.guide.soonest) + tuning::LATER_DEADLINES;
        let later = if number == 0 { 0 } else { self.random.random_range(0..slack) };
        let deadline = (self.guide.soonest + later).saturating_sub(self.random.random_range(0..=credit / 2));
        self.trail.rewind(0);
        self.ticks += self.guide.aim(&self.trail, deadline, credit) / 2;
        Sweep { temperature: heat * tuning::temperature(self.trail.streets.area()), deadline, credit }
    }

    /// Tries a few whole routes that follow the guide, and leaves the trail at its start.
    fn start_afresh(&mut self, sweep: Sweep) {
        for _ in 0..tuning::FRESH_ROUTES {
            self.trail.rewind(0);
            let detour = Detour { deadline: sweep.deadline, credit: sweep.credit, random_forks: 0, rejoin: None };
            self.try_detour(detour, 0, sweep.temperature);
        }
        self.trail.rewind(0);
    }

    /// Tries the exit that the current route does not take after `fork` moves.
    fn turn_off(&mut self, fork: u32, sweep: Sweep) {
        self.trail.rewind(fork);
        let [within, through] = self.trail.exits();
        let other = if within.to == self.current.cells()[fork as usize] { through } else { within };
        if self.trail.stamp(other.to) > fork {
            return;
        }
        let random_forks = *tuning::RANDOM_FORKS.choose(self.random).unwrap_or(&0);
        let mut detour = Detour { deadline: sweep.deadline, credit: sweep.credit, random_forks, rejoin: None };
        if !self.random.random_ratio(1, tuning::GUIDED_ONE_IN) {
            let reach = if self.random.random() { tuning::NEAR_REJOIN } else { tuning::FAR_REJOIN };
            let place = u64::from(fork) + 1 + self.random.random_range(0..reach);
            let change = *tuning::DEADLINE_CHANGES.choose(self.random).unwrap_or(&0);
            detour.rejoin = Some(place.min(u64::from(self.current.moves()) - 1) as usize);
            detour.deadline = self.current.moves().saturating_add_signed(change);
        }
        if self.trail.need(other) <= fork.max(detour.deadline.saturating_sub(1)) + sweep.credit {
            self.trail.take(other);
            self.try_detour(detour, fork, sweep.temperature);
        }
    }

    /// Makes the detour the current route if it is cheap enough and keeps the guarantee. The cheap tests come first.
    fn try_detour(&mut self, detour: Detour, fork: u32, temperature: f32) {
        let has_arrived = detour.walk(&mut self.trail, &self.current, &self.guide, self.random);
        self.ticks += tuning::TICKS_PER_DETOUR + u64::from(self.trail.moves() - fork);
        if !has_arrived {
            return;
        }
        // This has mean 1 and falls away much as a logarithm would, but is the same on every machine.
        let luck = 4.0 * self.random.random::<f32>() * self.random.random::<f32>();
        let bar = self.cost.total + temperature * luck;
        let shape = self.appraiser.moves_and_shape(&self.trail, fork, &mut self.ticks);
        if shape + self.cost.outlook - tuning::OUTLOOK_MARGIN * self.cost.outlook.abs() > bar {
            return;
        }
        let seen = self.seen.entry(fingerprint(&self.trail)).or_insert_with(|| Seen {
            outlook: self.appraiser.outlook(&self.trail, &mut self.ticks),
            keeps_guarantee: None,
        });
        let (total, gone) = (shape + seen.outlook, self.trail.moves() - 1);
        if total > bar {
            return;
        } else if seen.keeps_guarantee.is_none() {
            let is_in_debt = self.trail.debt() > gone;
            let repayment =
                if is_in_debt { repayment::find(&mut self.trail, gone, self.random, &mut self.ticks) } else { None };
            seen.keeps_guarantee = Some(!is_in_debt || repayment.is_some());
            if seen.keeps_guarantee == Some(true) && total < self.best.0 {
                self.best = (total, Plan { cells: self.trail.cells_after(0).collect(), repayment });
            }
        }
        if seen.keeps_guarantee == Some(false) {
            return;
        }
        self.cost = Cost { total, outlook: seen.outlook };
        self.current.copy(&self.trail, fork);
        self.appraiser.forget_after(fork);
    }
}

/// A hash of the trail's route. Unlike a `Hasher`'s, its collisions are the same on every machine.
fn fingerprint(trail: &Trail) -> u64 {
    const ODD_MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;
    trail.cells_after(0).fold(1, |hash, cell| (hash ^ u64::from(cell)).wrapping_mul(ODD_MULTIPLIER).rotate_left(29))
}
