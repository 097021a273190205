//! A largest *2-matching* in the graph of a question: a set of edges that has all that are on, none that are off, and at each
//! vertex no more than its degree. Where it falls short, it shows the weights for a step of counting. Edges within one colour are
//! left out, unless they are on.

use snakepath_checker::paths::{Question, Step, degree};

pub(super) struct Matching {
    /// For each vertex, its chessboard colour.
    pub(super) colours: Vec<bool>,
    /// For each variable, whether it is an edge in the matching.
    pub(super) has: Vec<bool>,
    /// For each vertex that a search has reached, the edge that it came by and the vertex before.
    came_by: Vec<Option<(usize, usize)>>,
}

impl Matching {
    pub(super) fn new(question: &Question, colours: Vec<bool>) -> Self {
        Self { has: vec![false; question.ends.len()], came_by: vec![None; colours.len()], colours }
    }

    /// How many edges it has at a vertex.
    pub(super) fn edges_at(&self, question: &Question, vertex: usize) -> usize {
        question.links[vertex].iter().filter(|link| self.has[link.0]).count()
    }

    fn has_room(&self, question: &Question, vertex: usize) -> bool {
        question.values[vertex] != Some(false) && self.edges_at(question, vertex) < degree(vertex)
    }

    /// Makes it fit what has been decided, and a largest one that fills each vertex that is on. If there is none, the error is a step
    /// that shows that.
    pub(super) fn repair(&mut self, question: &Question) -> Result<(), Step> {
        let vertices = self.colours.len();
        for (edge, &[one, other]) in question.ends.iter().enumerate().skip(vertices) {
            self.has[edge] =
                question.values[edge].unwrap_or(self.has[edge] && self.colours[one] != self.colours[other]);
        }
        for vertex in 0..vertices {
            for &(edge, _) in question.links[vertex].iter().filter(|link| question.values[link.0].is_none()) {
                self.has[edge] &= self.edges_at(question, vertex) <= degree(vertex);
            }
        }
        // What a failed search has reached stays marked, as no later path can get anywhere through it.
        self.came_by.fill(None);
        for start in 0..vertices {
            let gains = |matching: &Self, end: usize| !matching.colours[end] && matching.has_room(question, end);
            while self.colours[start]
                && self.came_by[start].is_none()
                && self.has_room(question, start)
                && self.shift(question, start, gains)
            {}
        }
        self.came_by.fill(None);
        for start in (0..vertices).filter(|&vertex| question.values[vertex] == Some(true)) {
            let colour = self.colours[start];
            let can_spare =
                |matching: &Self, end: usize| matching.colours[end] == colour && question.values[end].is_none();
            while self.has_room(question, start) {
                if !self.shift(question, start, can_spare) {
                    let sign = |(own, came_by): (&bool, &Option<_>)| {
                        came_by.map_or('0', |_| if *own == colour { '-' } else { '+' })
                    };
                    return Err(Step::Count(
                        self.colours.iter().zip(&self.came_by).map(sign).collect(),
                        false,
                        Vec::new(),
                    ));
                }
            }
        }
        Ok(())
    }

    /// The step that caps a path at the size of the matching, by König's theorem: it weighs the vertices of one colour, but those of
    /// the other wherever a search from a vertex with room reaches. Each such search is the seed of a set.
    pub(super) fn cap(&mut self, question: &Question, colour: bool) -> Step {
        let mut seeds = Vec::new();
        self.came_by.fill(None);
        for start in 0..self.colours.len() {
            if self.colours[start] == colour && self.came_by[start].is_none() && self.has_room(question, start) {
                self.shift(question, start, |_, _| false);
                seeds.push(start);
            }
        }
        let sign = |(own, came_by): (&bool, &Option<_>)| if (*own == colour) == came_by.is_none() { '+' } else { '0' };
        Step::Count(self.colours.iter().zip(&self.came_by).map(sign).collect(), true, seeds)
    }

    /// Seeks a path of open edges, out of the matching and in it by turns, from `start` to a vertex that `is_end` accepts. If there
    /// is one, it flips its edges and unmarks all that it reached.
    fn shift(&mut self, question: &Question, start: usize, is_end: impl Fn(&Self, usize) -> bool) -> bool {
        let (mut reached, mut done) = (vec![start], 0);
        self.came_by[start] = Some((start, start));
        while let Some(&from) = reached.get(done) {
            let wants_matched = self.colours[from] != self.colours[start];
            for &(edge, mut far) in &question.links[from] {
                let is_usable = question.values[edge].is_none() && self.colours[far] != self.colours[from];
                if !is_usable || self.has[edge] != wants_matched || self.came_by[far].is_some() {
                    continue;
                }
                self.came_by[far] = Some((edge, from));
                reached.push(far);
                if is_end(self, far) {
                    while let Some((edge, before)) = self.came_by[far].filter(|_| far != start) {
                        (self.has[edge], far) = (!self.has[edge], before);
                    }
                    for vertex in reached {
                        self.came_by[vertex] = None;
                    }
                    return true;
                }
            }
            done += 1;
        }
        false
    }

    /// Joins the matching's paths and cycles wherever two run along opposite sides of a square. Returns for each vertex the least
    /// vertex of its piece.
    pub(super) fn join_pieces(&mut self, question: &Question) -> Vec<usize> {
        fn root(pieces: &mut [usize], mut vertex: usize) -> usize {
            while pieces[vertex] != vertex {
                (pieces[vertex], vertex) = (pieces[pieces[vertex]], pieces[vertex]);
            }
            vertex
        }
        fn unite(pieces: &mut [usize], ends: [usize; 2]) {
            let [one, other] = ends.map(|vertex| root(pieces, vertex));
            pieces[one.max(other)] = one.min(other);
        }
        let (vertices, mut pieces) = (self.colours.len(), (0..self.colours.len()).collect::<Vec<_>>());
        (vertices..self.has.len())
            .filter(|&edge| self.has[edge])
            .for_each(|edge| unite(&mut pieces, question.ends[edge]));
        let open =
            |vertex: usize| question.links[vertex].iter().copied().filter(|link| question.values[link.0].is_none());
        for (near, &[a, b]) in question.ends.iter().enumerate().skip(vertices) {
            if question.values[near].is_some() || root(&mut pieces, a) == root(&mut pieces, b) {
                continue;
            }
            let mut sides = open(a)
                .flat_map(|one| open(b).map(move |other| [one, other]))
                .filter(|sides| sides.iter().all(|side| self.has[side.0]));
            let square = sides
                .find_map(|[one, other]| Some([near, one.0, other.0, open(one.1).find(|far| far.1 == other.1)?.0]));
            if let Some(square) = square {
                for edge in square {
                    self.has[edge] ^= true;
                }
                unite(&mut pieces, [a, b]);
            }
        }
        (0..vertices).map(|vertex| root(&mut pieces, vertex)).collect()
    }
}
