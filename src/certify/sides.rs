//! Finds the steps for the checker's rule `sides`: that each route to an apple leaves no escape. It splits the routes into cases by
//! their lengths and their edges, until in each case the escape has too little room on its side of the route.

use snakepath_checker::course::Routes;
use snakepath_checker::paths::{Question, Step};
use snakepath_checker::{Board, Cell, Position, Rule};
use snakepath_core::solve::{Budget, Part};

use super::Uncertified;
use super::case::Case;
use super::lemmas::Lemmas;
use super::tuning::{DEEPEST, TICKS_PER_VERTEX};
use crate::Stop;

/// One lemma, as JSON. The rule must apply to its position.
pub(super) fn prove(board: &Board, at: &Position, budget: &mut Budget) -> Result<String, Uncertified> {
    let (mut bands, mut steps) = (Vec::new(), Vec::new());
    for (apple, _) in board.stops(at) {
        let mut most = at.left;
        while most > 0 {
            let mut refute = |least: u32, depth: usize| {
                budget.spend(TICKS_PER_VERTEX * board.next.len())?;
                let (routes, mut path) = Routes::new(board, at, apple, [least, most]);
                let may_hold = path.begin();
                let mut search = Search { board, routes, case: Case::new(board, path), budget };
                let is_refuted = !may_hold || search.is_closed()? || search.split(depth)?;
                Ok::<_, Stop>(is_refuted.then_some((least, search.case.steps)))
            };
            // All the lengths that are left, if that needs no cases. Or else the longest two, of which colours often rule out one.
            let band = refute(0, 0).transpose().or_else(|| refute(most - 1, DEEPEST).transpose());
            let (least, more) = band.ok_or(Uncertified::NoProof)??;
            bands.push(least);
            steps.extend(more);
            most = least.saturating_sub(1);
        }
    }
    let mut lemmas = Lemmas::default();
    let number = lemmas.add(at.clone(), 0, budget)?;
    lemmas.prove(number, Rule::Sides(bands, steps));
    Ok(lemmas.into_json())
}

struct Search<'a, 'limits> {
    board: &'a Board,
    routes: Routes<'a>,
    case: Case,
    budget: &'a mut Budget<'limits>,
}

impl Search<'_, '_> {
    /// Narrows the course by times and by counts for as long as that decides anything, and says whether the case is then refuted.
    fn is_closed(&mut self) -> Result<bool, Stop> {
        self.budget
            .charge_memory(Part::LentLists, self.case.steps.len() * (size_of::<Step>() + self.board.next.len()))?;
        loop {
            let path = &mut self.case.question;
            self.budget.spend(TICKS_PER_VERTEX * path.cells.len())?;
            let (before, may_hold) = (path.decided.len(), self.routes.keep_to_time(path));
            if !may_hold || path.decided.len() > before {
                self.case.steps.push(Step::Time);
                if !may_hold {
                    return Ok(true);
                }
            } else if !self.case.count(self.budget)? {
                return Ok(true);
            } else if self.case.question.decided.len() == before {
                return self.is_trapped();
            }
        }
    }

    fn closes(&mut self, edge: usize, on: bool) -> Result<bool, Stop> {
        Ok(!self.case.question.assume(vec![(edge, on)]) || self.is_closed()?)
    }

    /// Refutes a case that is not closed, with no more than `depth` cases inside one another.
    fn split(&mut self, depth: usize) -> Result<bool, Stop> {
        while depth > 0
            && let Some((edge, on)) = self.choose()?
        {
            let decided = self.case.question.decided.len();
            self.case.steps.push(Step::Try(edge, on));
            if !self.closes(edge, on)? && !self.split(depth - 1)? {
                break;
            }
            self.case.question.take_back(decided);
            if self.closes(edge, !on)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Of the next edges from the head and from the apple, the one whose two cases leave the least open, and its easier value.
    fn choose(&mut self) -> Result<Option<(usize, bool)>, Stop> {
        let (decided, steps, mut scored) = (self.case.question.decided.len(), self.case.steps.len(), Vec::new());
        let edges: Vec<_> = [0, 1].into_iter().flat_map(|end| next_edges(&self.case.question, end)).collect();
        for edge in edges {
            let mut open = [0; 2];
            for on in [false, true] {
                let (is_closed, path) = (self.closes(edge, on)?, &mut self.case.question);
                open[usize::from(on)] = if is_closed { 0 } else { (path.ends.len() - path.decided.len() + 1) as u64 };
                path.take_back(decided);
                self.case.steps.truncate(steps);
            }
            scored.push((open[0].pow(2) + open[1].pow(2), edge, open[1] < open[0]));
        }
        Ok(scored.into_iter().min().map(|(_, edge, on)| (edge, on)))
    }

    /// Starts with every closed cell as a gate, and opens those that an escape might wait for.
    fn is_trapped(&mut self) -> Result<bool, Stop> {
        let Self { board, routes, case, budget, .. } = self;
        let (path, cells) = (&case.question, board.next.len());
        // For each cell that is no gate, a time at which an escape might be there.
        let mut times = vec![None; cells];
        times[path.cells[1] as usize] = Some(routes.latest);
        loop {
            budget.spend(TICKS_PER_VERTEX * cells)?;
            // `late` has the cells that a path may be long enough for, each with its time.
            let (mut gates, mut steps, mut stop, mut late) = (Vec::new(), Vec::new(), None, Vec::new());
            let is_gate = |from: Cell, cell: Cell| {
                let arrival = times[from as usize]
                    .map(|time: i64| time + 1)
                    .filter(|&time| time >= routes.releases[cell as usize]);
                times[cell as usize] = times[cell as usize].or(arrival);
                gates.extend(times[cell as usize].is_none().then_some(cell));
                times[cell as usize].is_none()
            };
            let has_little_room = routes.is_trapped(path, is_gate, |mut question| {
                let (gate, time) = (question.cells[1], routes.latest + question.least);
                if question.begin() {
                    let mut case = Case::new(board, question);
                    match case.count(budget) {
                        Ok(true) => late.push((gate, time)),
                        Ok(false) => steps.extend(case.steps),
                        Err(error) => stop = Some(error),
                    }
                }
                stop.is_none()
            });
            stop.map_or(Ok(()), Err)?;
            if !has_little_room || late.iter().any(|(cell, _)| !gates.contains(cell)) {
                return Ok(false);
            } else if late.is_empty() && gates.iter().all(|&gate| times[gate as usize].is_none()) {
                gates.sort_unstable();
                gates.dedup();
                case.steps.push(Step::Trapped(gates));
                case.steps.extend(steps);
                return Ok(true);
            }
            for (gate, time) in late {
                times[gate as usize] = Some(time);
            }
        }
    }
}

/// The open edges where the part of the route that is known from one of its ends stops.
fn next_edges(path: &Question, end: usize) -> impl Iterator<Item = usize> {
    let (mut before, mut vertex) = (usize::MAX, end);
    while let Some(&(_, far)) =
        path.links[vertex].iter().find(|&&(edge, far)| path.values[edge] == Some(true) && far != before)
    {
        (before, vertex) = (vertex, far);
    }
    path.links[vertex].iter().map(|link| link.0).filter(|&edge| path.values[edge].is_none())
}
