//! The minlex form of each puzzle.

use super::{Failure, Item, Operation, Unsupported};
use crate::grid::Shape;
use crate::grid::canon::{has_minlex, write_minlex};

pub(crate) struct Canon;

impl Operation for Canon {
    type State = Vec<u8>;
    type Output<'a> = &'a [u8];

    fn accept(&self, shape: Shape, has_marks: bool) -> Result<(), Unsupported> {
        if !has_minlex(shape) {
            return Err(Unsupported::Minlex(shape));
        }
        if has_marks { Err(Unsupported::Marks) } else { Ok(()) }
    }

    fn apply<'a>(&self, form: &'a mut Vec<u8>, item: Item<'a>) -> Result<&'a [u8], Failure> {
        form.resize(item.batch.shape().cells(), 0);
        write_minlex(item.puzzle(), form).map_err(Failure::Clash)?;
        Ok(form)
    }
}
