//! Whether a rating is below, within or above some bounds, for less work than the rating itself.

use std::cmp::Ordering;

use strum::{Display, EnumMessage, VariantArray};

use super::{depth, explainer};
use crate::grid::Shape;
use crate::logic::{Bounds, Score, own};
use crate::ops::{Failure, Item, Operation, Search, Unsupported};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumMessage, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Scale {
    /// ninefold's own: SCORE LEVEL TECHNIQUE, such as 4.4 hard xy-wing.
    #[default]
    Own,
    /// Sudoku Explainer 1.2.1's: ER/EP/ED, such as 7.1/1.2/1.2.
    Explainer,
    /// The trial-and-error depth: 0, 1, 2 and so on.
    Depth,
}

pub(crate) struct Side {
    /// It must count up to two solutions.
    pub search: Search,
    pub scale: Scale,
    /// On the score, on ER or on the depth.
    pub bounds: Bounds,
}

impl Operation for Side {
    type State = ();
    type Output<'a> = Ordering;

    const SPLITS_PUZZLES: bool = true;

    fn search(&self) -> Option<Search> {
        Some(if self.scale == Scale::Depth { self.search.keeping_solution() } else { self.search })
    }

    fn accept(&self, shape: Shape, _: bool) -> Result<(), Unsupported> {
        Unsupported::unless_classic(shape)
    }

    fn apply(&self, _: &mut (), item: Item<'_>) -> Result<Ordering, Failure> {
        let (bounds, stop_at) = (self.bounds, self.bounds.stop_at());
        Ok(match self.scale {
            Scale::Own => own::side(item.unless_cancelled()?.unique_puzzle()?, bounds),
            Scale::Explainer => bounds.side(explainer::rate_up_to(item, stop_at)?.er),
            Scale::Depth => {
                let depth = depth::rate_up_to(item, stop_at.0.div_ceil(10))?;
                bounds.side(Score(depth.saturating_mul(10)))
            }
        })
    }
}
