//! Solutions on demand, for operations that can often do without a search.

use std::ops::Range;

use super::verify::solves;
use super::{Failure, Item, NoAnswer, Search, Verdict};
use crate::engine::{Batch, End, ResolvedEngine, Stream};

/// One thread's source of solutions. Call `next_batch` in `Operation::prepare`.
#[derive(Default)]
pub(super) struct Solutions {
    stored: Vec<u8>,
    searcher: Option<Searcher>,
}

struct Searcher {
    engine: ResolvedEngine,
    stream: Box<dyn Stream>,
    /// A copy of the puzzles in `slots` of the current batch, with what their search found.
    searched: Batch,
    slots: Range<usize>,
}

impl Solutions {
    pub fn next_batch(&mut self) {
        if let Some(searcher) = &mut self.searcher {
            searcher.slots = 0..0;
        }
    }

    /// The grid that `read_stored` gives, if that solves the puzzle, or else the only solution.
    pub fn stored_or_only(
        &mut self,
        search: Search,
        item: Item<'_>,
        read_stored: impl FnOnce(&mut [u8]) -> Result<(), NoAnswer>,
    ) -> Result<&[u8], Failure> {
        self.stored.resize(item.batch.shape().cells(), 0);
        if read_stored(&mut self.stored).is_ok() && solves(item.puzzle(), &self.stored) {
            return Ok(&self.stored);
        }
        self.only(search, item)
    }

    /// The only solution. `search` must keep one and count up to two, and serve the shape.
    pub fn only(&mut self, search: Search, item: Item<'_>) -> Result<&[u8], Failure> {
        let shape = item.batch.shape();
        self.searcher.take_if(|searcher| searcher.engine.shape != shape);
        let searcher = self.searcher.get_or_insert_with(|| {
            let engine = ResolvedEngine::new(search.engine, shape).expect("the shape was accepted");
            let stream = engine.start(search.question, item.cancel);
            Searcher { engine, stream, searched: Batch::new(shape), slots: 0..0 }
        });
        if !searcher.slots.contains(&item.slot) {
            searcher.search_from(item);
        }
        let index = item.slot - searcher.slots.start;
        let outcome = searcher.searched.outcomes()[index];
        match (outcome.end, outcome.solutions) {
            (End::Cancelled, _) => Err(Failure::Cancelled),
            (End::GaveUp, _) => Err(Verdict::GaveUp.into()),
            (_, 0) => item.valid_puzzle().and(Err(Verdict::Unsolvable.into())),
            (_, 1) => Ok(searcher.searched.solution(index)),
            _ => Err(Verdict::Multiple.into()),
        }
    }
}

impl Searcher {
    /// A wide engine is fast only on many puzzles, so it gets all the rest of the batch at once.
    fn search_from(&mut self, Item { batch, slot, .. }: Item<'_>) {
        self.slots = slot..if self.engine.is_wide() { batch.len() } else { slot + 1 };
        self.searched.reset(batch.shape());
        self.slots.clone().for_each(|slot| self.searched.push(batch.puzzle(slot)));
        self.stream.run(&mut self.searched);
    }
}
