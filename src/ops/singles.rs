//! Placing naked and hidden singles, and nothing else.

use super::{Failure, Item, Operation, Verdict};
use crate::engine::SinglesPlacer;

pub(crate) struct Singles;

impl Operation for Singles {
    type State = SinglesPlacer;
    /// The grid, which may still have blanks.
    type Output<'a> = &'a [u8];

    const IS_LIGHT: bool = true;

    #[inline]
    fn apply<'a>(
        &self,
        placer: &'a mut SinglesPlacer,
        item: Item<'a>,
    ) -> Result<&'a [u8], Failure> {
        match placer.place(item.puzzle()) {
            Some(cells) => Ok(cells),
            None => item.valid_puzzle().and(Err(Verdict::Unsolvable.into())),
        }
    }
}
