//! The minlex form of each puzzle.

use super::{Failure, Item, Operation, Unsupported};
use crate::grid::Shape;
use crate::grid::canon::minlex;

pub(crate) struct Canon;

impl Operation for Canon {
    type State = ();
    type Output<'a> = [u8; 81];

    fn accept(&self, shape: Shape, has_marks: bool) -> Result<(), Unsupported> {
        Unsupported::unless_classic(shape)?;
        if has_marks { Err(Unsupported::Marks) } else { Ok(()) }
    }

    fn apply(&self, _: &mut (), item: Item<'_>) -> Result<[u8; 81], Failure> {
        let cells = item.puzzle().givens.try_into().expect("only 9x9 grids are accepted");
        minlex(cells).map_err(Failure::Clash)
    }
}
