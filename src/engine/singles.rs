//! Naked and hidden singles, for a puzzle of any shape.

use super::backend::Backend;
use super::dlx::Board;
use crate::grid::{Puzzle, Shape};

/// One thread's memory for placing singles.
pub(crate) struct SinglesPlacer {
    classic: [u8; 81],
    board: Option<Board>,
}

impl Default for SinglesPlacer {
    fn default() -> Self {
        SinglesPlacer { classic: [0; 81], board: None }
    }
}

impl SinglesPlacer {
    /// The grid after every single, unless they lead to a contradiction.
    #[inline]
    pub fn place(&mut self, puzzle: Puzzle<'_>) -> Option<&[u8]> {
        if let (Shape::CLASSIC, Ok(backend)) = (puzzle.shape, Backend::chosen()) {
            return (backend.place_singles)(puzzle, &mut self.classic).then_some(&self.classic);
        }
        self.board.take_if(|board| board.shape() != puzzle.shape);
        self.board.get_or_insert_with(|| Board::new(puzzle.shape)).after_singles(puzzle)
    }
}
