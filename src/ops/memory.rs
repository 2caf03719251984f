//! Running an operation on puzzles that are in memory.

use std::cell::Cell;
use std::ops::Range;

use super::cross_check::Comparison;
use super::{Client, Details, Failure, NoAnswer, Operation, OperationWorker, Results};
use super::{Search, Unsupported};
use crate::engine::{Batch, Cancel, Engine, Outcome, ResolvedEngine, answer_briefly};
use crate::grid::{Puzzle, Shape};
use crate::parallel::{self, Indices, Monitor, Outlet};

/// Up to this many 9x9 puzzles are answered sooner one by one than by filling lanes or waking threads.
const FEW: usize = 400;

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
        if self.is_few() && self.run_briefly(&mut new_part, &fill).map(&mut sink).is_some() {
            return Ok(());
        }
        operation.search().map(|it| ResolvedEngine::new(it.engine, puzzles.shape)).transpose()?;
        let cut = |range: Range<u64>| {
            let range = range.start as usize..range.end as usize;
            (new_part(range.len()), range)
        };
        let all = 0..(puzzles.len() * passes) as u64;
        let source = Indices::new(all, puzzles.shape.cells(), 8, cut);
        let worker = || OperationWorker::new(operation, Filler { puzzles, fill: &fill }, cancel);
        parallel::run(source, worker, &Monitor::new(cancel), |part| part.map(&mut sink))
    }

    fn is_few(&self) -> bool {
        let is_default =
            |search: Search| search.engine == Engine::Auto && search.cross_check.is_none();
        O::IS_LIGHT
            && self.puzzles.shape == Shape::CLASSIC
            && self.passes == 1
            && (1..=FEW * Shape::CLASSIC.cells()).contains(&self.puzzles.cells.len())
            && self.operation.search().is_none_or(is_default)
    }

    /// Makes the whole run one part, on the calling thread, unless the search needs the lanes.
    fn run_briefly<P>(
        &self,
        new_part: impl FnOnce(usize) -> P,
        fill: impl Fn(&mut P, Answered<'_, O>),
    ) -> Option<P> {
        let InMemory { operation, puzzles, cancel, .. } = *self;
        with_batch_of(puzzles, |batch| {
            if operation.search().is_some_and(|search| !answer_briefly(batch, search.question)) {
                return None;
            }
            let state = &mut O::State::default();
            let mut part = new_part(batch.len());
            let mut results = Results::prepared(operation, state, batch, cancel);
            fill_part(&mut part, puzzles, 0..batch.len(), &mut results, fill);
            Some(part)
        })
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
        fill_part(&mut part, self.puzzles, indices, results, self.fill);
        outlet.finish(part, 0, true);
    }
}

/// Passes the results of a batch to `fill`. Its puzzles are those at `indices`.
#[inline]
fn fill_part<O: Operation, P>(
    part: &mut P,
    puzzles: Puzzles<'_>,
    indices: Range<usize>,
    results: &mut Results<'_, O>,
    fill: impl Fn(&mut P, Answered<'_, O>),
) {
    let comparisons = results.cross_check(indices.clone().map(|it| it as u64).enumerate());
    let mut comparisons = comparisons.into_iter().peekable();
    for (slot, index) in indices.enumerate() {
        let outcome = results.batch.outcomes().get(slot).copied().unwrap_or_default();
        let comparison = comparisons.next_if(|it| it.0 == slot).map(|it| it.1);
        let details = (puzzles, index);
        let result = results.get(slot, &details);
        fill(part, Answered { index, slot, result, outcome, comparison });
    }
}

/// Applies an operation to one puzzle on the calling thread.
pub(crate) fn apply_to_one<O: Operation, T>(
    operation: &O,
    puzzles: Puzzles<'_>,
    value: impl FnOnce(Result<O::Output<'_>, Failure>) -> T,
) -> Result<T, Unsupported> {
    operation.accept(puzzles.shape, false)?;
    with_batch_of(puzzles, |batch| {
        let state = &mut O::State::default();
        let cancel = &Cancel::default();
        if let Some(Search { engine, question, .. }) = operation.search() {
            ResolvedEngine::new(engine, puzzles.shape)?.start(question, cancel).run(batch);
        }
        Ok(value(Results::prepared(operation, state, batch, cancel).get(0, &(puzzles, 0))))
    })
}

/// Lends a batch of a few puzzles. Each thread keeps its memory, which would cost more to allocate
/// than an easy puzzle takes to solve.
fn with_batch_of<T>(puzzles: Puzzles<'_>, work: impl FnOnce(&mut Batch) -> T) -> T {
    thread_local!(static SPARE: Cell<Option<Box<Batch>>> = const { Cell::new(None) });
    // A thread that is being torn down has no spare.
    let spare = SPARE.try_with(Cell::take).ok().flatten();
    let mut batch = spare.unwrap_or_else(|| Box::new(Batch::new(puzzles.shape)));
    batch.reset(puzzles.shape);
    batch.extend(puzzles.cells, Some(puzzles.marks).filter(|marks| !marks.is_empty()));
    let result = work(&mut batch);
    let _ = SPARE.try_with(|spare| spare.set(Some(batch)));
    result
}
