//! The operations that one search settles: a solution, a verdict or a count.

use super::{Failure, Item, Operation, Search, Verdict};
use crate::engine::Outcome;

/// Succeeds if the search finds one solution and no more. With a limit of 1, that is any solution.
pub(crate) struct Solve(pub Search);

impl Operation for Solve {
    type State = ();
    /// The solution, if the question is to keep it.
    type Output<'a> = Option<&'a [u8]>;

    const IS_LIGHT: bool = true;

    fn search(&self) -> Option<Search> {
        Some(self.0)
    }

    #[inline(always)]
    fn apply<'a>(&self, _: &mut (), item: Item<'a>) -> Result<Option<&'a [u8]>, Failure> {
        match item.outcome()?.solutions {
            0 => Err(Verdict::Unsolvable.into()),
            1 => Ok((self.0.question.kept > 0).then(|| item.batch.solution(item.slot))),
            _ => Err(Verdict::Multiple.into()),
        }
    }
}

/// Counts solutions, up to the limit of its question.
pub(crate) struct Count(pub Search);

impl Operation for Count {
    type State = ();
    type Output<'a> = Outcome;

    const IS_LIGHT: bool = true;

    fn search(&self) -> Option<Search> {
        Some(self.0)
    }

    #[inline(always)]
    fn apply(&self, _: &mut (), item: Item<'_>) -> Result<Outcome, Failure> {
        item.outcome()
    }
}
