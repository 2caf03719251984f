//! A workload: one set of puzzles, with the engine and the question to run on it.

use std::fmt;

use super::Set;
use crate::engine::{Cancel, Engine, EngineError, Question, ResolvedEngine};
use crate::ops::{InMemory, Search, Solve};

#[derive(Clone)]
pub(super) struct Workload<'a> {
    pub set: &'a Set,
    pub engine: ResolvedEngine,
    pub search: Search,
    pub cancel: Cancel,
}

impl<'a> Workload<'a> {
    pub fn new(
        set: &'a Set,
        engine: Engine,
        question: Question,
        cancel: &Cancel,
    ) -> Result<Self, EngineError> {
        let engine = ResolvedEngine::new(engine, set.shape())?;
        // With `Auto`, a small set would be searched by another engine than the one reported.
        let search = Search::new(engine.engine(), question);
        Ok(Workload { set, engine, search, cancel: cancel.clone() })
    }

    pub fn engine(&self) -> &'static str {
        self.engine.name()
    }

    /// AnswerCounts the set `passes` times over, in the loop that the commands run, and returns the
    /// number of guesses.
    pub fn guesses(&self, passes: usize) -> anyhow::Result<u64> {
        let (operation, mut total) = (&Solve(self.search), 0);
        let run =
            InMemory { operation, puzzles: self.set.in_memory(), passes, cancel: &self.cancel };
        run.run(|_| 0, |sum, it| *sum += it.outcome.guesses, |sum| total += sum)?;
        Ok(total)
    }
}

impl fmt::Display for Workload<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} with {}", self.set.name(), self.engine())
    }
}
