//! A board, with the structures that several techniques share.

mod clusters;
mod rectangles;

use std::cell::OnceCell;
use std::ops::Deref;

pub(super) use self::{clusters::Cluster, rectangles::Rectangle};
use super::board::Board;
use super::graph::{Graph, Links};

/// Each structure is built when it is first asked for, and lasts until the board changes.
pub(super) struct Survey<'a> {
    board: &'a Board,
    rectangles: OnceCell<Vec<Rectangle>>,
    clusters: OnceCell<Vec<Cluster>>,
    complete_graph: OnceCell<Graph>,
}

impl<'a> Survey<'a> {
    pub fn new(board: &'a Board) -> Self {
        let (rectangles, clusters, complete_graph) = Default::default();
        Survey { board, rectangles, clusters, complete_graph }
    }

    pub fn rectangles(&self) -> &[Rectangle] {
        self.rectangles.get_or_init(|| rectangles::rectangles(self.board))
    }

    pub fn clusters(&self) -> &[Cluster] {
        self.clusters.get_or_init(|| clusters::clusters(self.board))
    }

    pub fn complete_graph(&self) -> &Graph {
        self.complete_graph.get_or_init(|| Links::Complete.graph(self.board))
    }
}

impl Deref for Survey<'_> {
    type Target = Board;

    fn deref(&self) -> &Board {
        self.board
    }
}
