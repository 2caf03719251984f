//! The result of an operation that finds any number of grids for a puzzle.

use super::{Failure, Verdict};
use crate::engine::{End, Visit};

/// Grids that are found as they are visited, so that they need not fit in memory.
pub(crate) struct Listing<'a>(Box<List<'a>>);

type List<'a> = dyn FnOnce(Visit<'_>) -> Result<End, Verdict> + 'a;

/// Why a listing that did not fail has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Listed {
    All,
    ReachedLimit,
}

impl<'a> Listing<'a> {
    pub(super) fn new(list: impl FnOnce(Visit<'_>) -> Result<End, Verdict> + 'a) -> Listing<'a> {
        Listing(Box::new(list))
    }

    /// Visits the grids in order.
    pub fn for_each(self, mut visit: impl FnMut(&[u8])) -> Result<Listed, Failure> {
        match (self.0)(&mut visit)? {
            End::Exhausted => Ok(Listed::All),
            End::Limit => Ok(Listed::ReachedLimit),
            End::GaveUp => Err(Verdict::GaveUp.into()),
            End::Cancelled => Err(Failure::Cancelled),
        }
    }
}
