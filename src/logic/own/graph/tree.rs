//! The shortest chains from one start, by breadth-first search.

use std::ops::Range;

use super::nodes::{Graph, Hop, Id};

/// A node that the start makes true.
#[derive(Clone, Copy, Default)]
pub(crate) struct Reached {
    pub hop: Hop,
    /// The number of strong links so far.
    pub length: u16,
    /// The index of the visit that this one follows, unless its length is 1.
    parent: u16,
}

/// One tree serves many starts, so that its memory is reused.
pub(crate) struct Tree<'a> {
    graph: &'a Graph,
    /// The first `len` are in use. There is room for every node, and one more.
    visits: Vec<Reached>,
    len: usize,
    visited: Vec<bool>,
    /// The hops of the nodes that have been visited so far, and each such node's range of them.
    hops: Vec<Hop>,
    ranges: Vec<Option<Range<usize>>>,
}

impl<'a> Tree<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let nodes = usize::from(graph.len());
        let (visits, visited) = (vec![Reached::default(); nodes + 1], vec![false; nodes]);
        let (hops, ranges) = (Vec::with_capacity(4 * nodes), vec![None; nodes]);
        Tree { graph, visits, len: 0, visited, hops, ranges }
    }

    /// Grows the tree afresh from its first hops, to chains of at most `limit` strong links.
    pub fn grow(&mut self, first: impl Iterator<Item = Hop>, limit: u16) {
        self.len = 0;
        self.visited.fill(false);
        first.for_each(|hop| self.visit(Reached { hop, length: 1, parent: 0 }));
        let mut parent = 0;
        while let Some(&Reached { hop, length, .. }) = self.visits().get(usize::from(parent))
            && length < limit
        {
            for index in self.hops_from(hop.to) {
                self.visit(Reached { hop: self.hops[index], length: length + 1, parent });
            }
            parent += 1;
        }
    }

    /// Each node that was reached, nearest first.
    pub fn visits(&self) -> &[Reached] {
        &self.visits[..self.len]
    }

    /// The nodes on the way to a visit. They are false and true in turn.
    pub fn path(&self, end: Reached) -> Vec<Id> {
        let parent =
            |visit: &Reached| (visit.length > 1).then(|| self.visits[usize::from(visit.parent)]);
        let backwards = std::iter::successors(Some(end), parent);
        let mut path: Vec<Id> = backwards.flat_map(|each| [each.hop.to, each.hop.via]).collect();
        path.reverse();
        path
    }

    fn hops_from(&mut self, id: Id) -> Range<usize> {
        let range = self.ranges[usize::from(id)].get_or_insert_with(|| {
            let start = self.hops.len();
            self.graph.add_hops(id, &mut self.hops);
            start..self.hops.len()
        });
        range.clone()
    }

    /// Writes the visit even if it is not new, since a branch on that would often be mispredicted.
    fn visit(&mut self, visit: Reached) {
        self.visits[self.len] = visit;
        let known = std::mem::replace(&mut self.visited[usize::from(visit.hop.to)], true);
        self.len += usize::from(!known);
    }
}
