//! A board, with the structures that several techniques share.

mod clusters;
mod rectangles;

use std::cell::{Cell, OnceCell};
use std::ops::Deref;

pub(super) use self::{clusters::Cluster, rectangles::Rectangle};
use super::graph::{Graph, StrongLinks};
use crate::logic::board::{Board, Digits};
use crate::logic::lanes::Constraints;
use crate::logic::pattern::{self, Lock};

/// Each structure is built when it is first asked for, and lasts until the board changes.
pub(super) struct Survey<'a> {
    board: &'a Board,
    /// Whether each search runs only after all easier ones have found nothing, and only its
    /// shortest instances count. It can then pass over whatever an easier one would have found.
    pub is_easiest_first: bool,
    locks: OnceCell<Vec<Lock>>,
    rectangles: OnceCell<Vec<Rectangle>>,
    clusters: OnceCell<Vec<Cluster>>,
    layout: OnceCell<Box<Constraints>>,
    complete_graph: OnceCell<Box<Graph>>,
    /// The cache of `reducible`: the digits that have been tested, and those found to be reducible.
    templates: Cell<(Digits, Digits)>,
}

impl<'a> Survey<'a> {
    pub fn new(board: &'a Board, is_easiest_first: bool) -> Self {
        let (locks, rectangles, clusters, layout, complete_graph, templates) = Default::default();
        Survey {
            board,
            is_easiest_first,
            locks,
            rectangles,
            clusters,
            layout,
            complete_graph,
            templates,
        }
    }

    pub fn locks(&self) -> &[Lock] {
        self.locks.get_or_init(|| pattern::locks(self.board))
    }

    pub fn rectangles(&self) -> &[Rectangle] {
        self.rectangles.get_or_init(|| rectangles::rectangles(self.board))
    }

    pub fn clusters(&self) -> &[Cluster] {
        self.clusters.get_or_init(|| clusters::clusters(self.board, self.layout()))
    }

    pub fn layout(&self) -> &Constraints {
        self.layout.get_or_init(|| Box::new(Constraints::new(self.board)))
    }

    pub fn complete_graph(&self) -> &Graph {
        self.complete_graph.get_or_init(|| Box::new(StrongLinks::Complete.graph(self.board)))
    }

    /// Those of `digits` from which a technique on one digit could remove something.
    pub fn reducible(&self, digits: Digits) -> Digits {
        let (searched, mut reducible) = self.templates.get();
        reducible |= pattern::reducible(self.board, digits - searched);
        self.templates.set((searched | digits, reducible));
        reducible & digits
    }
}

impl Deref for Survey<'_> {
    type Target = Board;

    fn deref(&self) -> &Board {
        self.board
    }
}
