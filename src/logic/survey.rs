//! A board, with the structures that several techniques share.

use std::cell::OnceCell;
use std::ops::Deref;

use super::board::Board;
use super::family::medusa::{self, Cluster};
use super::family::rectangles::{self, Rectangle};
use super::family::web::{Links, Web};

/// Each structure is built when it is first asked for, and lasts until the board changes.
pub(super) struct Survey<'a> {
    board: &'a Board,
    rectangles: OnceCell<Vec<Rectangle>>,
    clusters: OnceCell<Vec<Cluster>>,
    complete_web: OnceCell<Web>,
}

impl<'a> Survey<'a> {
    pub fn new(board: &'a Board) -> Self {
        let (rectangles, clusters, complete_web) = Default::default();
        Survey { board, rectangles, clusters, complete_web }
    }

    pub fn rectangles(&self) -> &[Rectangle] {
        self.rectangles.get_or_init(|| rectangles::all(self.board))
    }

    pub fn clusters(&self) -> &[Cluster] {
        self.clusters.get_or_init(|| medusa::clusters(self.board))
    }

    pub fn complete_web(&self) -> &Web {
        self.complete_web.get_or_init(|| Web::new(self.board, Links::Complete))
    }
}

impl Deref for Survey<'_> {
    type Target = Board;

    fn deref(&self) -> &Board {
        self.board
    }
}
