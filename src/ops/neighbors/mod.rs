//! The puzzles with one solution that arise from a seed by removing some clues and adding others.

mod additions;
mod bases;
mod completions;
mod known;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use rayon::prelude::*;

use self::additions::Additions;
use self::bases::{Base, Bases, Peers};
use self::completions::{Completions, keep_minimal};
use super::minimize::Remover;
use super::queries::Querier;
use super::{Failure, Item, Listing, Operation, Unsupported};
use crate::engine::{Batch, Cancel, End, Engine, Question, ResolvedEngine};
use crate::engine::{Stream, Visit, pool_threads};
use crate::grid::Shape;

pub(crate) struct Neighbors {
    pub engine: Engine,
    /// The budget of each query.
    pub max_guesses: u64,
    pub minus: usize,
    pub plus: usize,
    pub minimal_only: bool,
}

/// The search of a whole batch. It runs ahead into later seeds, to fill the lanes.
pub(crate) struct Exploration {
    engine: ResolvedEngine,
    peers: Arc<Peers>,
    /// Looks for one solution of a base that is being split.
    solver: Box<dyn Stream>,
    /// The seeds that may have bases left, each with its slot.
    seeds: VecDeque<(usize, Bases)>,
    /// The results of the bases that were searched, in order, each with the slot of its seed.
    ready: VecDeque<(usize, Result<Completions, End>)>,
}

impl Operation for Neighbors {
    type State = Option<Exploration>;
    type Output<'a> = Listing<'a>;

    /// It takes the bases of many seeds to fill the lanes.
    const BATCH_TIME: Duration = Duration::from_millis(200);
    const BATCH_OUTPUT: usize = 1 << 20;
    const SPLITS_PUZZLES: bool = true;

    fn accept(&self, shape: Shape, has_marks: bool) -> Result<(), Unsupported> {
        ResolvedEngine::new(self.engine, shape)?;
        if has_marks { Err(Unsupported::Marks) } else { Ok(()) }
    }

    fn prepare(&self, state: &mut Self::State, batch: &Batch, cancel: &Cancel) {
        let shape = batch.shape();
        let earlier = state.take().filter(|it| it.engine.shape == shape);
        let Ok(engine) = ResolvedEngine::new(self.engine, shape) else { return };
        let mut exploration = earlier.unwrap_or_else(|| Exploration {
            engine,
            peers: Arc::new(Peers::new(shape)),
            solver: engine
                .start(Question { max_guesses: self.max_guesses, ..Question::count(1) }, cancel),
            seeds: VecDeque::new(),
            ready: VecDeque::new(),
        });
        let bases =
            |slot| Bases::around(batch.puzzle(slot), self.minus, self.plus, &exploration.peers);
        let valid = (0..batch.len()).filter(|&slot| batch.puzzle(slot).clash().is_none());
        exploration.seeds = valid.map(|slot| (slot, bases(slot))).collect();
        exploration.ready.clear();
        *state = Some(exploration);
    }

    fn apply<'a>(
        &'a self,
        state: &'a mut Self::State,
        item: Item<'a>,
    ) -> Result<Listing<'a>, Failure> {
        item.valid_puzzle()?;
        let exploration = state.as_mut().expect("the shape was accepted");
        Ok(Listing::new(move |visit| Ok(self.list(exploration, item, visit))))
    }
}

impl Neighbors {
    fn list(&self, exploration: &mut Exploration, item: Item<'_>, visit: Visit<'_>) -> End {
        // An earlier seed may have been left unfinished.
        while exploration.ready.pop_front_if(|(slot, _)| *slot < item.slot).is_some() {}
        while exploration.seeds.pop_front_if(|(slot, _)| *slot < item.slot).is_some() {}
        loop {
            while let Some((_, result)) =
                exploration.ready.pop_front_if(|(slot, _)| *slot == item.slot)
            {
                match result {
                    Ok(completions) => completions.for_each(visit),
                    Err(end) => return end,
                }
            }
            if exploration.seeds.front().is_none_or(|&(slot, _)| slot > item.slot) {
                return End::Exhausted;
            }
            if item.cancel.is_set() {
                return End::Cancelled;
            }
            self.advance(exploration, item.cancel);
        }
    }

    /// Searches some more bases, on this thread and on those of the pool that are idle.
    fn advance(&self, exploration: &mut Exploration, cancel: &Cancel) {
        let threads = pool_threads();
        let engine = exploration.engine;
        let count = threads * self.bases_at_once(engine.shape);
        let (slots, bases): (Vec<_>, Vec<_>) =
            std::iter::from_fn(|| exploration.next_base(cancel)).take(count).unzip();
        if bases.is_empty() {
            return;
        }
        let peers = &*exploration.peers;
        let search = |bases: &[Base]| self.search(bases, engine, peers, cancel);
        let results: Vec<_> = match threads {
            1 => search(&bases),
            _ => bases.par_chunks(bases.len().div_ceil(threads)).flat_map_iter(search).collect(),
        };
        exploration.ready.extend(slots.into_iter().zip(results));
    }

    /// How many bases a thread searches together. On 9x9 it takes this many to fill the lanes. A
    /// larger grid gets fewer, since each has more results, and none is listed until all are done.
    fn bases_at_once(&self, shape: Shape) -> usize {
        let on_classic = if self.plus < 2 { 2048 } else { 80 };
        let growth = shape.cells().div_ceil(Shape::CLASSIC.cells());
        usize::div_ceil(on_classic, growth.pow(2))
    }

    fn search(
        &self,
        bases: &[Base],
        engine: ResolvedEngine,
        peers: &Peers,
        cancel: &Cancel,
    ) -> Vec<Result<Completions, End>> {
        let question = Question { max_guesses: self.max_guesses, kept: 2, ..Question::CHECK };
        let mut searches: Vec<_> = bases.iter().cloned().map(Additions::new).collect();
        Querier::new(engine, question, cancel).run(
            &mut searches,
            |it, batch| it.ask(peers, batch),
            Additions::answer,
        );
        let mut results: Vec<_> = searches.into_iter().map(Additions::finish).collect();
        if self.minimal_only {
            keep_minimal(&mut results, Remover::of_cells(engine, self.max_guesses, cancel));
        }
        results
    }
}

impl Exploration {
    /// The next base with the slot of its seed, unless there is none or the run is cancelled.
    fn next_base(&mut self, cancel: &Cancel) -> Option<(usize, Base)> {
        let mut may_be_solvable = |cells: &[u8]| {
            let mut batch = Batch::new(self.engine.shape);
            batch.extend(cells, None);
            self.solver.run(&mut batch);
            batch.outcomes()[0].end != End::Exhausted
        };
        loop {
            let (slot, bases) = self.seeds.front_mut()?;
            match bases.next(&mut may_be_solvable, cancel) {
                Some(base) => return Some((*slot, base)),
                // The seed stays, so that its list is not taken to be whole.
                None if cancel.is_set() => return None,
                None => self.seeds.pop_front(),
            };
        }
    }
}
