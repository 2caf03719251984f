//! The one loop that feeds an engine: it loads chunks, searches them, and applies an operation.

use std::collections::VecDeque;

use super::cross_check::{Comparison, CrossCheck};
use super::{Details, Failure, Item, Operation, Search, Unsupported};
use crate::engine::{Batch, Cancel, End, Question, ResolvedEngine, Stream};
use crate::grid::Shape;
use crate::parallel::{ChunkSize, MAX_CHUNK, Outlet, Worker};

/// One thread's link between an operation and its user: it supplies puzzles and takes results.
pub(crate) trait Client<O: Operation> {
    type Chunk;
    /// What is kept of a chunk while its puzzles are searched.
    type Loaded;
    type Part: Send;
    type Error: Send;

    /// Puts a chunk's puzzles in `batch`, in place of those that it holds.
    fn load(&mut self, chunk: Self::Chunk, batch: &mut Batch) -> Self::Loaded;

    /// Fails if the chunk cannot be served. `serve` is told whether it has pencil marks, and must
    /// be called if it has any puzzle.
    fn accept(
        &self,
        loaded: &Self::Loaded,
        serve: impl FnOnce(bool) -> Result<(), Unsupported>,
    ) -> Result<(), Self::Error>;

    /// Takes a chunk's results in order, and finishes the chunk at `outlet`.
    fn deliver(
        &mut self,
        loaded: Self::Loaded,
        results: &mut Results<'_, O>,
        outlet: &mut OutletOf<'_, O, Self>,
    );
}

type OutletOf<'a, O, C> = Outlet<'a, <C as Client<O>>::Part, <C as Client<O>>::Error>;

/// The results of one batch, worked out as they are asked for.
pub(crate) struct Results<'a, O: Operation> {
    operation: &'a O,
    state: &'a mut O::State,
    cancel: &'a Cancel,
    cross_check: Option<&'a mut CrossCheck>,
    pub batch: &'a Batch,
    /// The engine that searched the batch.
    pub engine: Option<ResolvedEngine>,
}

impl<'a, O: Operation> Results<'a, O> {
    /// Lets the operation work on the whole batch, which has had its search.
    pub(super) fn prepared(
        operation: &'a O,
        state: &'a mut O::State,
        batch: &'a Batch,
        cancel: &'a Cancel,
    ) -> Self {
        operation.prepare(state, batch, cancel);
        Results { operation, state, cancel, cross_check: None, batch, engine: None }
    }

    /// The result for the puzzle in `slot`. Once the run is cancelled, a search that was finished
    /// still gives its result, but nothing else does.
    #[inline(always)]
    pub fn get<'s>(
        &'s mut self,
        slot: usize,
        details: &'s dyn Details,
    ) -> Result<O::Output<'s>, Failure> {
        let item = Item { batch: self.batch, slot, details, cancel: self.cancel };
        match self.batch.outcomes().get(slot) {
            Some(outcome) if outcome.end == End::Cancelled => return Err(Failure::Cancelled),
            Some(outcome) if outcome.may_be_clash() => drop(item.valid_puzzle()?),
            None if self.cancel.is_set() => return Err(Failure::Cancelled),
            _ => {}
        }
        self.operation.apply(self.state, item)
    }

    /// Asks the second engine, if there is one, about its share of `puzzles`. Each is given as its
    /// slot and its position in the input.
    pub fn cross_check(
        &mut self,
        puzzles: impl Iterator<Item = (usize, u64)>,
    ) -> Vec<(usize, Comparison)> {
        self.cross_check.as_mut().map_or(vec![], |second| second.compare(self.batch, puzzles))
    }
}

pub(crate) struct OperationWorker<'a, O: Operation, C: Client<O>> {
    operation: &'a O,
    client: C,
    cancel: &'a Cancel,
    state: O::State,
    /// The engines for the shape of the last chunk, once that has needed them.
    engines: Option<Engines>,
    /// The chunks whose batches are in the engine, oldest first.
    searching: VecDeque<C::Loaded>,
    spare_batches: Vec<Batch>,
}

struct Engines {
    first: ResolvedEngine,
    stream: Box<dyn Stream>,
    second: Option<CrossCheck>,
}

impl Engines {
    fn start(search: Search, shape: Shape, cancel: &Cancel) -> Result<Engines, Unsupported> {
        let first = ResolvedEngine::new(search.engine, shape)?;
        // A cross-check holds both engines' solutions to the rules, so both must keep theirs.
        let kept = search.question.kept.max(search.cross_check.is_some().into());
        let question = Question { kept, ..search.question };
        let second = search.cross_check.map(|it| CrossCheck::new(first, it, question, cancel));
        Ok(Engines { first, stream: first.start(question, cancel), second: second.transpose()? })
    }
}

impl<'a, O: Operation, C: Client<O>> OperationWorker<'a, O, C> {
    pub fn new(operation: &'a O, client: C, cancel: &'a Cancel) -> Self {
        let (state, searching) = (O::State::default(), VecDeque::new());
        Self { operation, client, cancel, state, engines: None, searching, spare_batches: vec![] }
    }

    fn deliver_finished(&mut self, outlet: &mut OutletOf<'_, O, C>) {
        while let Some(batch) = self.engines.as_mut().and_then(|it| it.stream.finished()) {
            let loaded = self.searching.pop_front().expect("each batch that was fed has a chunk");
            self.deliver(loaded, batch, outlet);
        }
    }

    fn deliver(&mut self, loaded: C::Loaded, batch: Batch, outlet: &mut OutletOf<'_, O, C>) {
        let Self { operation, cancel, ref mut state, ref mut engines, .. } = *self;
        let engine = engines.as_ref().map(|it| it.first);
        let cross_check = engines.as_mut().and_then(|it| it.second.as_mut());
        let mut results =
            Results { cross_check, engine, ..Results::prepared(operation, state, &batch, cancel) };
        self.client.deliver(loaded, &mut results, outlet);
        self.spare_batches.push(batch);
    }
}

impl<O: Operation, C: Client<O>> Worker<C::Chunk, C::Error> for OperationWorker<'_, O, C> {
    type Part = C::Part;

    fn chunk_size(&self) -> ChunkSize {
        ChunkSize::new(O::BATCH_TIME, MAX_CHUNK, O::BATCH_OUTPUT)
    }

    fn take(&mut self, chunk: C::Chunk, outlet: &mut OutletOf<'_, O, C>) -> Result<(), C::Error> {
        let mut batch = self.spare_batches.pop().unwrap_or_else(|| Batch::new(Shape::CLASSIC));
        let loaded = self.client.load(chunk, &mut batch);
        let shape = batch.shape();
        if self.engines.as_ref().is_some_and(|engines| engines.first.shape != shape) {
            self.drain(outlet);
            self.engines = None;
        }
        let accepted = self.client.accept(&loaded, |has_marks| {
            self.operation.accept(shape, has_marks)?;
            if let (None, Some(search)) = (&self.engines, self.operation.search()) {
                self.engines = Some(Engines::start(search, shape, self.cancel)?);
            }
            Ok(())
        });
        accepted.inspect_err(|_| self.drain(outlet))?;
        match &mut self.engines {
            Some(engines) => {
                engines.stream.feed(batch);
                self.searching.push_back(loaded);
                self.deliver_finished(outlet);
            }
            None => self.deliver(loaded, batch, outlet),
        }
        Ok(())
    }

    fn drain(&mut self, outlet: &mut OutletOf<'_, O, C>) {
        if let Some(engines) = &mut self.engines {
            engines.stream.drain();
            self.deliver_finished(outlet);
        }
    }
}
