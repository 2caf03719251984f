//! Solutions on demand, for operations that can often do without a search.

use std::ops::Range;

use super::verify::solves;
use super::{Failure, Item, Search};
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

    /// The grid that `read_stored` finds, if that solves the puzzle, or else the only solution.
    #[inline]
    pub fn stored_or_only<'a>(
        &'a mut self,
        search: Search,
        item: Item<'a>,
        read_stored: impl FnOnce(&mut [u8]) -> bool,
    ) -> Result<&'a [u8], Failure> {
        if let Some(solution) = item.only_solution() {
            return Ok(solution);
        }
        self.stored.resize(item.batch.shape().cells(), 0);
        if read_stored(&mut self.stored) && solves(item.puzzle(), &self.stored) {
            return Ok(&self.stored);
        }
        self.only(search, item)
    }

    /// The only solution. `search` must keep one and count up to two, and serve the shape.
    pub fn only<'a>(&'a mut self, search: Search, item: Item<'a>) -> Result<&'a [u8], Failure> {
        let item = if item.batch.outcomes().is_empty() { self.search(search, item) } else { item };
        if item.batch.outcomes()[item.slot].end == End::Cancelled {
            return Err(Failure::Cancelled);
        }
        match item.unique_puzzle() {
            Ok(_) => Ok(item.batch.solution(item.slot)),
            Err(failure) => item.valid_puzzle().and(Err(failure)),
        }
    }

    /// The item in a batch that was searched.
    fn search<'a>(&'a mut self, search: Search, item: Item<'a>) -> Item<'a> {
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
        Item { batch: &searcher.searched, slot: item.slot - searcher.slots.start, ..item }
    }
}

impl Searcher {
    /// A wide engine is fast only on many puzzles, so it gets all the rest of the batch at once.
    fn search_from(&mut self, Item { batch, slot, .. }: Item<'_>) {
        self.slots = slot..if self.engine.is_wide() { batch.len() } else { slot + 1 };
        self.searched.reset(batch.shape());
        let ((givens, marks), size) = (batch.cells(), batch.shape().cells());
        let cells = self.slots.start * size..self.slots.end * size;
        self.searched.extend(&givens[cells.clone()], marks.get(cells));
        self.stream.run(&mut self.searched);
    }
}
