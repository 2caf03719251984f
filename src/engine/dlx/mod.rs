//! Sudoku as exact cover, on dancing links. Not built yet: the backtracker stands in.

use super::Search;
use crate::grid::Shape;

pub(super) fn search_for(_: Shape) -> Box<dyn Search> {
    Box::new(super::backtrack::Backtrack)
}
