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
        // A fresh task starts only when no other can ask, so that few are open and they stay in cache.
        let (mut fresh, mut ready) = (tasks.iter_mut(), VecDeque::new());
        let mut searching: VecDeque<Vec<(&mut T, Range<usize>)>> = VecDeque::new();
        loop {
            if ready.is_empty()
                && let Some(batch) = self.stream.finished()
            {
                for (task, slots) in searching.pop_front().expect("each batch has its askers") {
                    answer(task, &batch, slots);
                    ready.push_back(task);
                }
                self.spare_batches.push(batch);
            } else if !ready.is_empty() || fresh.len() > 0 {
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
            } else if searching.is_empty() {
                return;
            } else {
                self.stream.drain();
            }
        }
    }
}
