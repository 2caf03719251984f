//! Keeping an engine full with the queries of many tasks.
//!
//! A task's next queries depend on the answers to its last, so one task alone would leave the lanes
//! nearly empty.

use std::collections::VecDeque;
use std::ops::Range;

use crate::engine::{Batch, Cancel, Question, ResolvedEngine, Stream};
use crate::grid::Shape;

/// The queries that share a batch. While one batch is searched, others are prepared.
const BATCH: usize = 256;

pub(super) struct Querier {
    shape: Shape,
    stream: Box<dyn Stream>,
    spare_batches: Vec<Batch>,
}

impl Querier {
    pub fn new(engine: ResolvedEngine, question: Question, cancel: &Cancel) -> Querier {
        Querier {
            shape: engine.shape,
            stream: engine.start(question, cancel),
            spare_batches: vec![],
        }
    }

    /// Has each task `ask`, by adding puzzles to a batch, and then take the `answer` to those, until
    /// it asks nothing.
    pub fn run<T>(
        &mut self,
        tasks: &mut [T],
        mut ask: impl FnMut(&mut T, &mut Batch),
        mut answer: impl FnMut(&mut T, &Batch, Range<usize>),
    ) {
        // A fresh task starts only when no other can ask, so that fewer are open at once.
        let (mut fresh, mut ready) = (tasks.iter_mut(), VecDeque::new());
        let mut searching: VecDeque<Vec<(&mut T, Range<usize>)>> = VecDeque::new();
        while fresh.len() + ready.len() + searching.len() > 0 {
            if ready.is_empty()
                && let Some(batch) = self.oldest_batch(fresh.len() == 0)
            {
                for (task, slots) in searching.pop_front().expect("each batch has its askers") {
                    answer(task, &batch, slots);
                    ready.push_back(task);
                }
                self.spare_batches.push(batch);
            } else {
                let mut batch = self.spare_batches.pop().unwrap_or_else(|| Batch::new(self.shape));
                let mut askers = Vec::with_capacity(BATCH);
                batch.reset(self.shape);
                while batch.len() < BATCH
                    && let Some(task) = ready.pop_front().or_else(|| fresh.next())
                {
                    let first = batch.len();
                    ask(task, &mut batch);
                    askers.extend((first < batch.len()).then_some((task, first..batch.len())));
                }
                self.stream.feed(batch);
                searching.push_back(askers);
            }
        }
    }

    /// The oldest batch, if it is finished. With `must_finish`, the stream is drained until it is.
    fn oldest_batch(&mut self, must_finish: bool) -> Option<Batch> {
        let finished = self.stream.finished();
        if finished.is_some() || !must_finish {
            return finished;
        }
        self.stream.drain();
        Some(self.stream.finished().expect("a drained stream has finished its batches"))
    }
}
