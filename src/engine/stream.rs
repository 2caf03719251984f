//! The interfaces that engines implement.

use std::collections::VecDeque;

use super::{Batch, Cancel, Outcome, Question};
use crate::grid::{Puzzle, Shape};

/// Takes the cells of one grid after another.
pub(crate) type Visit<'a> = &'a mut dyn FnMut(&[u8]);

/// A search of one puzzle at a time, which keeps its memory from one to the next.
pub(crate) trait Search: Send {
    /// Searches `puzzle`, and visits the solutions that the question keeps.
    fn search(
        &mut self,
        puzzle: Puzzle<'_>,
        question: Question,
        cancel: &Cancel,
        visit: Visit<'_>,
    ) -> Outcome;
}

/// One thread's engine. Batches come back in the order in which they were fed.
///
/// An engine may hold on to batches until later ones fill its lanes, so `drain` before waiting for
/// anything. Once cancelled, every call returns promptly, with the unfinished outcomes marked so.
pub(crate) trait Stream: Send {
    /// Searches until every puzzle of `batch` has at least been started.
    fn feed(&mut self, batch: Batch);

    /// Finishes every batch that was fed.
    fn drain(&mut self);

    /// The oldest batch, if it is finished.
    fn finished(&mut self) -> Option<Batch>;

    /// Answers one batch in place, on a stream that holds no other.
    fn run(&mut self, batch: &mut Batch) {
        self.feed(std::mem::replace(batch, Batch::new(Shape::CLASSIC)));
        self.drain();
        *batch = self.finished().expect("a drained stream has finished its batch");
    }
}

/// Lists the solutions of the puzzles of a batch, with no need to hold them all.
pub(crate) trait Lister {
    /// Forgets the last batch, and keeps its memory for the next.
    fn begin_batch(&mut self) {}

    /// Visits those of the puzzle in `slot`, in the order of a search for it alone. Slots must come
    /// in rising order, since an engine may work ahead.
    fn list(&mut self, batch: &Batch, slot: usize, visit: Visit<'_>) -> Outcome;
}

/// The stream of an engine that takes its puzzles one by one.
pub(super) struct OneByOne {
    search: Box<dyn Search>,
    question: Question,
    cancel: Cancel,
    finished: VecDeque<Batch>,
}

impl OneByOne {
    pub fn new(search: Box<dyn Search>, question: Question, cancel: Cancel) -> Self {
        OneByOne { search, question, cancel, finished: VecDeque::new() }
    }
}

impl Stream for OneByOne {
    fn feed(&mut self, mut batch: Batch) {
        batch.prepare(self.question);
        for index in (0..batch.len()).take_while(|_| !self.cancel.is_set()) {
            let outcome = {
                let (puzzle, mut keep) = batch.entry(index);
                self.search.search(puzzle, self.question, &self.cancel, &mut keep)
            };
            batch.set_outcome(index, outcome);
        }
        self.finished.push_back(batch);
    }

    fn drain(&mut self) {}

    fn finished(&mut self) -> Option<Batch> {
        self.finished.pop_front()
    }
}

impl Lister for OneByOne {
    fn list(&mut self, batch: &Batch, slot: usize, visit: Visit<'_>) -> Outcome {
        self.search.search(batch.puzzle(slot), self.question, &self.cancel, visit)
    }
}
