//! Running an operation on puzzles that are in memory.

use std::ops::Range;

use super::cross_check::Comparison;
use super::{Client, Details, Failure, NoAnswer, Operation, OperationWorker, Results};
use super::{Search, Unsupported};
use crate::engine::{Batch, Cancel, Outcome, ResolvedEngine};
use crate::grid::{Puzzle, Shape};
use crate::parallel::{self, Indices, Outlet};

/// Puzzles of one shape, laid end to end, with every digit in range.
#[derive(Clone, Copy)]
pub(crate) struct Puzzles<'a> {
    pub shape: Shape,
    pub cells: &'a [u8],
    /// Empty, or parallel to `cells`.
    pub marks: &'a [u32],
    /// The same. An answer may hold any bytes.
    pub answers: &'a [u8],
}

impl<'a> Puzzles<'a> {
    pub fn new(shape: Shape, cells: &'a [u8]) -> Puzzles<'a> {
        Puzzles { shape, cells, marks: &[], answers: &[] }
    }

    pub fn len(self) -> usize {
        self.cells.len() / self.shape.cells()
    }

    /// The givens of a puzzle, and its answer if there are answers.
    pub fn get(self, index: usize) -> (Puzzle<'a>, Option<&'a [u8]>) {
        (Puzzle::new(self.shape, &self.cells[self.span(index)]), self.answers.get(self.span(index)))
    }

    fn span(self, index: usize) -> Range<usize> {
        index * self.shape.cells()..(index + 1) * self.shape.cells()
    }

    /// Adds the puzzles at these indices to a batch. Past the last, the first comes again.
    fn load(self, mut indices: Range<usize>, batch: &mut Batch) {
        while !indices.is_empty() {
            let first = indices.start % self.len();
            let len = indices.len().min(self.len() - first);
            let cells = self.span(first).start..self.span(first + len).start;
            batch.extend(&self.cells[cells.clone()], self.marks.get(cells));
            indices.start += len;
        }
    }
}

impl Details for (Puzzles<'_>, usize) {
    fn position(&self) -> u64 {
        self.1 as u64
    }

    fn stored_answer(&self, cells: &mut [u8]) -> Result<(), NoAnswer> {
        let (puzzles, index) = *self;
        let answer = puzzles.answers.get(puzzles.span(index)).ok_or(NoAnswer::Missing)?;
        cells.copy_from_slice(answer);
        Ok(())
    }
}

/// A run of an operation on all the threads of the current rayon pool.
pub(crate) struct InMemory<'a, O> {
    pub operation: &'a O,
    pub puzzles: Puzzles<'a>,
    /// How many times to go through the puzzles.
    pub passes: usize,
    pub cancel: &'a Cancel,
}

/// What became of one puzzle.
pub(crate) struct Answered<'a, O: Operation + 'a> {
    /// Its index in the run.
    pub index: usize,
    /// Its index in its part.
    pub slot: usize,
    pub result: Result<O::Output<'a>, Failure>,
    /// What the search found, if there was one.
    pub outcome: Outcome,
    pub comparison: Option<Comparison>,
}

impl<O: Operation> InMemory<'_, O> {
    /// `new_part` makes room for the results of so many more puzzles, `fill` puts one in, and
    /// `sink` takes the parts that are full. Only `fill` runs in parallel; the others go in order.
    pub fn run<P: Send>(
        &self,
        mut new_part: impl FnMut(usize) -> P + Send,
        fill: impl Fn(&mut P, Answered<'_, O>) + Sync,
        mut sink: impl FnMut(P) + Send,
    ) -> Result<(), Unsupported> {
        let InMemory { operation, puzzles, passes, cancel } = *self;
        operation.accept(puzzles.shape, !puzzles.marks.is_empty())?;
        operation.search().map(|it| ResolvedEngine::new(it.engine, puzzles.shape)).transpose()?;
        let cut = |range: Range<u64>| {
            let range = range.start as usize..range.end as usize;
            (new_part(range.len()), range)
        };
        let all = 0..(puzzles.len() * passes) as u64;
        let source = Indices::new(all, puzzles.shape.cells(), 8, cut);
        let worker = || OperationWorker::new(operation, Filler { puzzles, fill: &fill }, cancel);
        parallel::run(source, worker, cancel, |part| part.map(&mut sink))
    }

    /// A value for each puzzle.
    pub fn collect<T: Send>(
        &self,
        value: impl Fn(Answered<'_, O>) -> T + Sync,
    ) -> Result<Vec<T>, Unsupported> {
        let mut all = Vec::with_capacity(self.puzzles.len());
        self.for_each(value, |value| all.push(value))?;
        Ok(all)
    }

    /// Makes a value for each puzzle in parallel, and passes the values to `take` in order.
    pub fn for_each<T: Send>(
        &self,
        value: impl Fn(Answered<'_, O>) -> T + Sync,
        mut take: impl FnMut(T) + Send,
    ) -> Result<(), Unsupported> {
        let sink = |part: Vec<T>| part.into_iter().for_each(&mut take);
        self.run(Vec::with_capacity, |part, it| part.push(value(it)), sink)
    }
}

struct Filler<'a, P, O: Operation> {
    puzzles: Puzzles<'a>,
    fill: Fill<'a, P, O>,
}

type Fill<'a, P, O> = &'a (dyn Fn(&mut P, Answered<'_, O>) + Sync);

impl<O: Operation, P: Send> Client<O> for Filler<'_, P, O> {
    type Chunk = (P, Range<usize>);
    type Loaded = Self::Chunk;
    type Part = P;
    type Error = Unsupported;

    fn load(&mut self, chunk: Self::Chunk, batch: &mut Batch) -> Self::Loaded {
        batch.reset(self.puzzles.shape);
        self.puzzles.load(chunk.1.clone(), batch);
        chunk
    }

    fn accept(
        &self,
        _: &Self::Loaded,
        serve: impl FnOnce(bool) -> Result<(), Unsupported>,
    ) -> Result<(), Unsupported> {
        serve(!self.puzzles.marks.is_empty())
    }

    fn deliver(
        &mut self,
        (mut part, indices): Self::Loaded,
        results: &mut Results<'_, O>,
        outlet: &mut Outlet<'_, P, Unsupported>,
    ) {
        let comparisons = results.cross_check(indices.clone().map(|it| it as u64).enumerate());
        let mut comparisons = comparisons.into_iter().peekable();
        for (slot, index) in indices.enumerate() {
            let outcome = results.batch.outcomes().get(slot).copied().unwrap_or_default();
            let comparison = comparisons.next_if(|it| it.0 == slot).map(|it| it.1);
            let details = (self.puzzles, index);
            let result = results.get(slot, &details);
            (self.fill)(&mut part, Answered { index, slot, result, outcome, comparison });
        }
        outlet.finish(part, 0, true);
    }
}

/// Applies an operation to one puzzle on the calling thread.
pub(crate) fn apply_to_one<O: Operation, T>(
    operation: &O,
    puzzles: Puzzles<'_>,
    value: impl FnOnce(Result<O::Output<'_>, Failure>) -> T,
) -> Result<T, Unsupported> {
    operation.accept(puzzles.shape, false)?;
    let mut batch = Batch::new(puzzles.shape);
    puzzles.load(0..1, &mut batch);
    let (state, cancel) = (&mut O::State::default(), &Cancel::default());
    if let Some(Search { engine, question, .. }) = operation.search() {
        ResolvedEngine::new(engine, puzzles.shape)?.start(question, cancel).run(&mut batch);
    }
    let batch = &batch;
    operation.prepare(state, batch, cancel);
    let mut results = Results { operation, state, cancel, cross_check: None, batch, engine: None };
    Ok(value(results.get(0, &(puzzles, 0))))
}
