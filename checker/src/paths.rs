//! Refutes that a graph has a path of some least length from vertex 0 to vertex 1, with no vertex twice.
//!
//! Each vertex and each edge is a *variable*, which is *on* the path, *off* it, or still *open*. The vertices come first. The
//! *degree* of a vertex is how many edges of the path meet there if it is on: 1 at the ends, and 2 elsewhere.

use serde::{Deserialize, Serialize};

use crate::board::Cell;
use crate::course::Routes;

/// One step of a refutation. Each applies to the case in hand, until that is refuted.
#[derive(Clone, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Step {
    /// Gives an open variable this value. Once that case is refuted, the variable has the other.
    Try(usize, bool),
    /// The arguments of [`Question::count`].
    Count(String, bool, Vec<usize>),
    /// Only under the rule `sides`: see [`Routes::keep_to_time`].
    Time,
    /// Only there too: the sorted gates for [`Routes::is_trapped`]. The steps for its questions follow.
    Trapped(Vec<Cell>),
}

/// A graph, and what is known of the path that is sought in it.
pub struct Question {
    /// The cell of each vertex.
    pub cells: Vec<Cell>,
    /// The fewest edges on the path.
    pub least: i64,
    /// The two vertices of each variable. A vertex has itself twice.
    pub ends: Vec<[usize; 2]>,
    /// The edges at each vertex, each with its far end.
    pub links: Vec<Vec<(usize, usize)>>,
    /// The value of each variable, or `None` if it is open.
    pub values: Vec<Option<bool>>,
    /// The variables that have a value, in the order in which they got it.
    pub decided: Vec<usize>,
}

/// How many edges of the path meet at a vertex that is on it.
#[must_use]
pub fn degree(vertex: usize) -> usize {
    if vertex < 2 { 1 } else { 2 }
}

impl Question {
    pub(crate) fn new(cells: Vec<Cell>, edges: Vec<[usize; 2]>, least: i64) -> Self {
        let mut links = vec![Vec::new(); cells.len()];
        for (edge, &[one, other]) in (cells.len()..).zip(&edges) {
            links[one].push((edge, other));
            links[other].push((edge, one));
        }
        let ends: Vec<_> = (0..cells.len()).map(|vertex| [vertex; 2]).chain(edges).collect();
        Self { values: vec![None; ends.len()], decided: Vec::new(), cells, least, ends, links }
    }

    /// Whether the next of some steps refute the path, which may stand for some `routes`.
    pub(crate) fn refute(mut self, steps: &mut std::slice::Iter<Step>, routes: Option<&Routes>) -> bool {
        // For each `Try` whose other value is still to come: how many variables were decided before it, and that value.
        let (mut may_hold, mut untried) = (self.begin(), Vec::new());
        loop {
            may_hold = match (if may_hold { steps.next() } else { None }, routes) {
                (Some(&Step::Try(variable, on)), _) if self.values.get(variable) == Some(&None) => {
                    untried.push((self.decided.len(), (variable, !on)));
                    self.assume(vec![(variable, on)])
                }
                (Some(Step::Count(weights, gain, seeds)), _) => self.count(weights, *gain, seeds),
                (Some(Step::Time), Some(routes)) => routes.keep_to_time(&mut self),
                (Some(Step::Trapped(gates)), Some(routes)) => !routes.is_trapped(
                    &self,
                    |_, cell| gates.binary_search(&cell).is_ok(),
                    |question| question.refute(steps, None),
                ),
                _ if may_hold => return false,
                _ => {
                    let Some((decided, fact)) = untried.pop() else { return true };
                    self.take_back(decided);
                    self.assume(vec![fact])
                }
            };
        }
    }

    /// The edges at a vertex that are not off, each with its far end.
    pub(crate) fn links_left(&self, vertex: usize) -> impl Iterator<Item = (usize, usize)> {
        self.links[vertex].iter().copied().filter(|link| self.values[link.0] != Some(false))
    }

    /// Puts the two ends on the path. Like [`assume`](Self::assume), it says whether there may still be one.
    pub fn begin(&mut self) -> bool {
        self.assume(vec![(0, true), (1, true)])
    }

    /// Opens all variables but the first so many that were decided.
    pub fn take_back(&mut self, decided: usize) {
        self.decided.drain(decided..).for_each(|variable| self.values[variable] = None);
    }

    /// Gives variables values, with all that follows from degrees and from cut vertices. Says whether there may still be a path.
    pub fn assume(&mut self, mut facts: Vec<(usize, bool)>) -> bool {
        loop {
            while let Some((variable, on)) = facts.pop() {
                if self.values[variable] == Some(!on) {
                    return false;
                } else if self.values[variable].replace(on).is_none() {
                    self.decided.push(variable);
                    if !self.ends[variable].iter().all(|&vertex| self.by_degree(vertex, &mut facts)) {
                        return false;
                    }
                }
            }
            let is_between = self.between_ends();
            if is_between.iter().filter(|&&is_between| is_between).count().cast_signed() as i64 <= self.least {
                return false;
            }
            let lost =
                (0..self.cells.len()).filter(|&vertex| !is_between[vertex] && self.values[vertex] != Some(false));
            facts.extend(lost.map(|vertex| (vertex, false)));
            if facts.is_empty() {
                return true;
            }
        }
    }

    /// Adds what follows from the degree of a vertex, and says whether that can still be met.
    fn by_degree(&self, vertex: usize, facts: &mut Vec<(usize, bool)>) -> bool {
        let edges =
            |value| self.links[vertex].iter().map(|link| link.0).filter(move |&edge| self.values[edge] == value);
        let (on, open) = (edges(Some(true)).count(), edges(None).count());
        facts.extend((on > 0).then_some((vertex, true)));
        facts.extend((on + open < degree(vertex)).then_some((vertex, false)));
        if self.values[vertex] == Some(false) || on == degree(vertex) {
            facts.extend(edges(None).map(|edge| (edge, false)));
        } else if self.values[vertex] == Some(true) && on + open == degree(vertex) {
            facts.extend(edges(None).map(|edge| (edge, true)));
        }
        on <= degree(vertex)
    }

    /// For each vertex, whether a path might pass it. A path cannot enter a part of the graph that hangs from one vertex alone,
    /// since it could not come out again. This is Tarjan's search for such parts, from vertex 1, with vertex 0 as its parent.
    fn between_ends(&self) -> Vec<bool> {
        // A vertex's order is its place in `kept`, from 1, when it is found. That rises along each branch of the search.
        let (mut order, mut kept) = (vec![0; self.cells.len()], vec![0, 1]);
        (order[0], order[1]) = (1, 2);
        // Each vertex on the branch, its edges that are left, and the least order that an edge from below it reaches.
        let mut branch = vec![(1, self.links_left(1), 2)];
        while let Some((vertex, edges, low)) = branch.last_mut() {
            match edges.next() {
                Some((_, far)) if order[far] > 0 => *low = order[far].min(*low),
                Some((_, far)) => {
                    kept.push(far);
                    order[far] = kept.len();
                    branch.push((far, self.links_left(far), kept.len()));
                }
                None => {
                    let (own, low) = (order[*vertex], *low);
                    branch.pop();
                    if let Some((parent, _, parents_low)) = branch.last_mut() {
                        kept.truncate(if low >= order[*parent] { own - 1 } else { kept.len() });
                        *parents_low = low.min(*parents_low);
                    }
                }
            }
        }
        let mut is_between = vec![false; self.cells.len()];
        for vertex in kept {
            is_between[vertex] = true;
        }
        is_between
    }

    /// Caps the path's length, by any `weights` for the vertices: `+` is 1, `-` is -1, and all else 0. Says whether there may still
    /// be a path.
    ///
    /// Let a vertex be *worth* its weight times its degree, and an edge its `gain`, 0 or 1, less the weights of its ends. On any
    /// path the weights cancel, so the worth of all that is on is the gain times the length. The *best* values give each open
    /// variable the one that is worth more, and so cap that.
    ///
    /// A set of vertices is left by an odd number of the path's edges just if it holds one end. Each of the `seeds` grows into a
    /// set, over the open edges that are worth 0. If the best values break that rule, an open edge that leaves the set must differ
    /// from them, which costs 1. No edge is charged twice. Any other variable that would cost more than is to spare has its best value.
    pub fn count(&mut self, weights: &str, gain: bool, seeds: &[usize]) -> bool {
        let (vertices, gain) = (self.cells.len(), i64::from(gain));
        let weight = |vertex: usize| {
            weights.as_bytes().get(vertex).map_or(0, |&sign| i64::from(sign == b'+') - i64::from(sign == b'-'))
        };
        let worth = |(variable, &[one, other]): (usize, &[usize; 2])| {
            if variable < vertices {
                weight(one) * degree(one).cast_signed() as i64
            } else {
                gain - weight(one) - weight(other)
            }
        };
        let worths: Vec<_> = self.ends.iter().enumerate().map(worth).collect();
        let best = |variable: usize| self.values[variable].unwrap_or(worths[variable] > 0);
        let mut spare =
            (0..worths.len()).filter(|&variable| best(variable)).map(|variable| worths[variable]).sum::<i64>()
                - gain * self.least;

        let (mut is_in_a_set, mut is_charged) = (vec![false; vertices], vec![false; worths.len()]);
        for &seed in seeds.iter().filter(|&&seed| seed < vertices) {
            // An edge inside the set is counted from both ends, which keeps the parity.
            let (mut pending, mut border, mut parity) = (vec![seed], Vec::new(), 0);
            while let Some(vertex) = pending.pop() {
                if !std::mem::replace(&mut is_in_a_set[vertex], true) {
                    parity += degree(vertex) + self.links[vertex].iter().filter(|link| best(link.0)).count();
                    for &(edge, far) in self.links[vertex].iter().filter(|link| self.values[link.0].is_none()) {
                        if worths[edge] == 0 { pending.push(far) } else { border.push(edge) }
                    }
                }
            }
            if parity % 2 == 1 && border.iter().all(|&edge| !is_charged[edge]) {
                for edge in border {
                    is_charged[edge] = true;
                }
                spare -= 1;
            }
        }
        let is_needed = |&variable: &usize| {
            self.values[variable].is_none() && !is_charged[variable] && worths[variable].abs() > spare
        };
        let facts: Vec<_> = (0..worths.len()).filter(is_needed).map(|variable| (variable, best(variable))).collect();
        spare >= 0 && (facts.is_empty() || self.assume(facts))
    }
}
