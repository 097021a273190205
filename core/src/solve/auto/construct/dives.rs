//! Plans a *dive*: a walk that the search can jump ahead by, instead of finding it move by move. It leads to an *event*
//! of `bound/events.rs`: the head reaches an apple or target, enters a cell that was closed, or closes a loop.
//!
//! A dive only adds a position that the search could reach anyway, so it needs no proof.

use rustc_hash::FxHashMap;

use crate::puzzle::Index;
use crate::solve::Stop;
use crate::solve::auto::bound::{Kind, Verdict};
use crate::solve::auto::{Path, Prover};
use crate::solve::techniques::Technique;

pub(crate) enum EventPlan {
    /// The event was delayed or deleted.
    Changed,
    /// It may happen as it is listed, perhaps by one of these walks.
    Stands { dives: Vec<Path> },
}

impl Prover<'_, '_> {
    /// Plans dives to the event at `position` in the list, by detours or else by asking the cycle oracle, which may
    /// refute it. Detours keep off the cells `onward` from the event, if they can.
    pub(crate) fn plan_event(&mut self, position: usize, onward: &[Index]) -> Result<EventPlan, Stop> {
        let (may_stretch, scratch) = (self.uses(Technique::Detours), &mut *self.scratch);
        let event = scratch.events.list[position];
        if let Kind::Gate { from } = event.kind
            && may_stretch
        {
            for reserved in [onward, &[]] {
                let mut path = scratch.events.region.path_to(from);
                path.push(event.arrival.cell);
                if let Some(path) =
                    scratch.detours.stretch(&self.trail, path, event.arrival.time, reserved, self.budget)?
                {
                    return Ok(EventPlan::Stands { dives: vec![path] });
                }
            }
        }

        let verdict = scratch.event_check.examine(&mut scratch.events, position, self.budget)?;
        let region = &scratch.events.region;
        let dives = match (verdict, event.kind) {
            (Verdict::Changed, _) => return Ok(EventPlan::Changed),
            (Verdict::Open, Kind::Gate { .. }) => Vec::new(),
            (Verdict::Open, Kind::Loop { at, .. }) => vec![region.path_to(at)],
            (Verdict::Shown(path), Kind::Gate { .. }) => vec![[&path[..], &[event.arrival.cell]].concat()],
            (Verdict::Shown(cycle), Kind::Loop { at, .. }) => once_round(&region.path_to(at), &cycle[1..]).into(),
        };
        Ok(EventPlan::Stands { dives })
    }
}

/// The walks that follow `stem` from the head until it meets `cycle`, then go once round, each way.
fn once_round(stem: &[Index], cycle: &[Index]) -> [Path; 2] {
    let places: FxHashMap<Index, usize> = cycle.iter().copied().zip(0..).collect();
    let meeting = stem.iter().enumerate().find_map(|(on_stem, cell)| Some((on_stem, *places.get(cell)?)));
    let (on_stem, on_cycle) = meeting.expect("the stem ends on the cycle");
    let (stem, before, after) = (&stem[..=on_stem], &cycle[..on_cycle], &cycle[on_cycle + 1..]);
    let forth = [stem, after, before, &[cycle[on_cycle]]].concat();
    let mut back = forth.clone();
    back[stem.len()..forth.len() - 1].reverse();
    [forth, back]
}
