//! One set, put to one engine.

use std::fmt;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::ThreadPool;

use super::Set;
use crate::engine::{Batch, Cancel, Engine, Question, Setup, SetupError};

#[derive(Clone)]
pub(super) struct Workload<'a> {
    pub set: &'a Set,
    pub setup: Setup,
    pub question: Question,
    pub cancel: Cancel,
}

impl<'a> Workload<'a> {
    pub fn new(
        set: &'a Set,
        engine: Engine,
        question: Question,
        cancel: &Cancel,
    ) -> Result<Self, SetupError> {
        let setup = Setup::new(engine, set.shape())?;
        Ok(Workload { set, setup, question, cancel: cancel.clone() })
    }

    pub fn engine(&self) -> &'static str {
        self.setup.name()
    }

    /// The puzzles with these indices, answered.
    pub fn answer(&self, indices: impl Iterator<Item = usize>) -> Batch {
        let mut batch = Batch::new(self.set.shape());
        indices.for_each(|index| batch.push(self.set.puzzle(index)));
        self.setup.start(self.question, &self.cancel).run(&mut batch);
        batch
    }

    /// Streams the set `copies` times over through an engine on each thread of the pool, as the
    /// commands do, and returns the number of guesses.
    pub fn stream(&self, pool: &ThreadPool, copies: usize) -> u64 {
        let total = self.set.len() * copies;
        // Enough batches to keep the threads even, however few and slow the puzzles are.
        let size = (total / (32 * pool.current_num_threads())).clamp(1, 1024);
        let next = AtomicUsize::new(0);
        let claim = || {
            let start = next.fetch_add(size, Ordering::Relaxed);
            (start < total).then(|| start..total.min(start + size))
        };
        pool.broadcast(|_| self.stream_ranges(std::iter::from_fn(claim))).iter().sum()
    }

    fn stream_ranges(&self, ranges: impl Iterator<Item = std::ops::Range<usize>>) -> u64 {
        let guesses_in = |batch: &Batch| batch.outcomes().iter().map(|o| o.guesses).sum::<u64>();
        let mut stream = self.setup.start(self.question, &self.cancel);
        let mut guesses = 0;
        for range in ranges.take_while(|_| !self.cancel.is_set()) {
            let mut batch = stream.finished().unwrap_or_else(|| Batch::new(self.set.shape()));
            guesses += guesses_in(&batch);
            batch.reset(self.set.shape());
            let indices =
                (range.start % self.set.len()..self.set.len()).chain((0..self.set.len()).cycle());
            indices.take(range.len()).for_each(|index| batch.push(self.set.puzzle(index)));
            stream.feed(batch);
        }
        stream.drain();
        guesses + std::iter::from_fn(|| stream.finished()).map(|b| guesses_in(&b)).sum::<u64>()
    }
}

impl fmt::Display for Workload<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} with {}", self.set.name(), self.engine())
    }
}
