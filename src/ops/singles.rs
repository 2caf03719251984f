//! Placing naked and hidden singles, and nothing else.

use super::{Failure, Item, Operation, Verdict};
use crate::engine::Board;

pub(crate) struct Singles;

impl Operation for Singles {
    type State = Option<Board>;
    /// The grid, which may still have blanks.
    type Output<'a> = &'a [u8];

    fn apply<'a>(&self, board: &'a mut Option<Board>, item: Item<'a>) -> Result<&'a [u8], Failure> {
        let puzzle = item.puzzle();
        board.take_if(|board| board.shape() != puzzle.shape);
        let board = board.get_or_insert_with(|| Board::new(puzzle.shape));
        match board.after_singles(puzzle) {
            Some(cells) => Ok(cells),
            None => item.valid_puzzle().and(Err(Verdict::Unsolvable.into())),
        }
    }
}
