//! Trial-and-error depth.

use crate::grid::Shape;
use crate::logic::depth;
use crate::ops::{Failure, Item, Operation, Search, Unsupported};

/// Its search must count up to two solutions.
pub(crate) struct RateDepth(pub Search);

impl Operation for RateDepth {
    type State = ();
    type Output<'a> = u8;

    fn search(&self) -> Option<Search> {
        Some(self.0.keeping_solution())
    }

    fn accept(&self, shape: Shape, _: bool) -> Result<(), Unsupported> {
        Unsupported::unless_classic(shape)
    }

    fn apply(&self, _: &mut (), item: Item<'_>) -> Result<u8, Failure> {
        rate_up_to(item, u8::MAX)
    }
}

/// The depth, or `stop_at` if that is lower. The search must have kept the solution.
pub(super) fn rate_up_to(item: Item<'_>, stop_at: u8) -> Result<u8, Failure> {
    let puzzle = item.unless_cancelled()?.unique_puzzle()?;
    depth::rate(puzzle, item.batch.solution(item.slot), stop_at, item.cancel)
        .ok_or(Failure::Cancelled)
}
