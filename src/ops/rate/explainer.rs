//! Sudoku Explainer's scale.

use crate::grid::Shape;
use crate::logic::Score;
use crate::logic::explainer::{self, ExplainerRating};
use crate::ops::{Failure, Item, Operation, Search, Unsupported};

/// Its search must count up to two solutions.
pub(crate) struct RateExplainer(pub Search);

impl Operation for RateExplainer {
    type State = ();
    type Output<'a> = ExplainerRating;

    const SPLITS_PUZZLES: bool = true;

    fn search(&self) -> Option<Search> {
        Some(self.0)
    }

    fn accept(&self, shape: Shape, _: bool) -> Result<(), Unsupported> {
        Unsupported::unless_classic(shape)
    }

    fn apply(&self, _: &mut (), item: Item<'_>) -> Result<ExplainerRating, Failure> {
        rate_up_to(item, Score::MAX)
    }
}

/// The rating. Once ER is known to reach `stop_at`, it says only that.
pub(super) fn rate_up_to(item: Item<'_>, stop_at: Score) -> Result<ExplainerRating, Failure> {
    let puzzle = item.unless_cancelled()?.unique_puzzle()?;
    explainer::rate(puzzle, stop_at, item.cancel).ok_or(Failure::Cancelled)
}
