//! New puzzles with one solution.

mod difficulty;
mod maker;
mod recipe;
mod symmetry;
mod target;

use std::ops::Range;
use std::time::Duration;

pub(crate) use self::difficulty::Difficulty;
use self::maker::Maker;
pub(crate) use self::recipe::{Effort, Generated, Recipe, Unmet};
pub use self::symmetry::Symmetry;
use crate::engine::ResolvedEngine;
use crate::parallel::{self, ChunkSize, Indices, Monitor, Outlet, Worker};

/// The making of the puzzles of a recipe that was [checked](Recipe::check).
pub(crate) struct Generate<'a> {
    pub recipe: &'a Recipe,
    pub effort: Effort,
    pub engine: ResolvedEngine,
    pub monitor: &'a Monitor,
}

impl Generate<'_> {
    /// Makes the puzzles with these indices, up to the first that cannot be made. Runs of them go
    /// through `convert` in parallel, and then to `sink` in order.
    pub fn run<P: Send, E: From<Unmet> + Send>(
        &self,
        indices: Range<u64>,
        convert: impl Fn(Vec<Generated>) -> P + Sync,
        sink: impl FnMut(Result<P, E>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let source = Indices::new(indices, self.recipe.shape.cells(), 1, |range| range);
        parallel::run(source, || GenerateWorker(self.maker(), &convert), self.monitor, sink)
    }

    /// As [`run`](Self::run), but on the calling thread alone.
    pub fn run_here(&self, indices: Range<u64>, emit: impl FnMut(Generated)) -> Result<(), Unmet> {
        self.maker().generate(indices, emit)
    }

    fn maker(&self) -> Maker {
        Maker::new(self.recipe, self.effort, self.engine, &self.monitor.cancel)
    }
}

struct GenerateWorker<'a, P>(Maker, &'a dyn Fn(Vec<Generated>) -> P);

impl<P: Send, E: From<Unmet>> Worker<Range<u64>, E> for GenerateWorker<'_, P> {
    type Part = P;

    /// The lanes engine wants thousands of puzzles at a time.
    fn chunk_size(&self) -> ChunkSize {
        ChunkSize::new(Duration::from_millis(200), 8192 * 81, 4 * 8192 * 81)
    }

    fn take(&mut self, indices: Range<u64>, outlet: &mut Outlet<'_, P, E>) -> Result<(), E> {
        let mut puzzles = Vec::new();
        let result = self.0.generate(indices, |generated| puzzles.push(generated));
        let bytes = puzzles.iter().map(|generated| 2 * generated.puzzle.len()).sum();
        let part = self.1(puzzles);
        match result {
            Ok(()) | Err(Unmet::Cancelled) => outlet.finish(part, bytes, result.is_ok()),
            Err(unmet) => {
                outlet.send(part, bytes);
                return Err(unmet.into());
            }
        }
        Ok(())
    }
}
