//! Listing the solutions of a puzzle.

use std::time::Duration;

use super::{Failure, Item, Listing, Operation, Search, Unsupported, Verdict};
use crate::engine::{Batch, Cancel, End, Lister, ResolvedEngine};
use crate::grid::Shape;

/// Its search counts solutions, up to the limit.
pub(crate) struct SolveAll(pub Search);

impl Operation for SolveAll {
    type State = Option<(Shape, Box<dyn Lister>)>;
    type Output<'a> = Listing<'a>;

    /// The lanes run empty at the end of each batch.
    const BATCH_TIME: Duration = Duration::from_millis(20);
    const BATCH_OUTPUT: usize = 1 << 20;

    /// A budget or a second engine must judge the whole puzzle before any of it is listed.
    fn search(&self) -> Option<Search> {
        Some(self.0).filter(|it| it.cross_check.is_some() || it.question.max_guesses < u64::MAX)
    }

    fn accept(&self, shape: Shape, _: bool) -> Result<(), Unsupported> {
        Ok(ResolvedEngine::new(self.0.engine, shape).map(drop)?)
    }

    fn prepare(&self, lister: &mut Self::State, batch: &Batch, cancel: &Cancel) {
        match lister {
            Some((shape, lister)) if *shape == batch.shape() => lister.begin_batch(),
            _ => {
                let engine = ResolvedEngine::new(self.0.engine, batch.shape()).ok();
                *lister = engine.map(|it| (it.shape, it.lister(self.0.question.limit, cancel)));
            }
        }
    }

    fn apply<'a>(
        &'a self,
        lister: &'a mut Self::State,
        item: Item<'a>,
    ) -> Result<Listing<'a>, Failure> {
        item.valid_puzzle()?;
        self.search().map(|_| item.outcome()).transpose()?;
        let (_, lister) = lister.as_mut().expect("the shape was accepted");
        Ok(Listing::new(move |visit| match lister.list(item.batch, item.slot, visit) {
            outcome if outcome.solutions == 0 && outcome.end == End::Exhausted => {
                Err(Verdict::Unsolvable)
            }
            outcome => Ok(outcome.end),
        }))
    }
}
