//! The puzzles with one solution that arise from a seed by removing some clues and adding others.

mod additions;
mod bases;
mod known;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use rayon::prelude::*;

use self::additions::Additions;
use self::bases::{Base, Peers};
use super::minimize::Remover;
use super::queries::Querier;
use super::{Failure, Item, Listing, Operation, Unsupported};
use crate::engine::{Batch, Cancel, End, Engine, Question, ResolvedEngine, Visit, pool_threads};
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
pub(crate) struct Progress {
    engine: ResolvedEngine,
    peers: Arc<Peers>,
    /// Each with the slot of its seed.
    bases: std::iter::Peekable<Box<dyn Iterator<Item = (usize, Base)>>>,
    /// The results of the bases that were searched, in order.
    ready: VecDeque<(usize, Found)>,
}

/// The neighbours from one base, laid end to end, or why its search failed.
type Found = Result<Vec<u8>, End>;

impl Operation for Neighbors {
    type State = Option<Progress>;
    type Output<'a> = Listing<'a>;

    /// It takes the bases of many seeds to fill the lanes.
    const BATCH_TIME: Duration = Duration::from_millis(200);
    const BATCH_OUTPUT: usize = 1 << 20;
    const SPLITS_PUZZLES: bool = true;

    fn accept(&self, shape: Shape, has_marks: bool) -> Result<(), Unsupported> {
        ResolvedEngine::new(self.engine, shape)?;
        if has_marks { Err(Unsupported::Marks) } else { Ok(()) }
    }

    fn prepare(&self, state: &mut Self::State, batch: &Batch, _: &Cancel) {
        let (shape, minus, plus) = (batch.shape(), self.minus, self.plus);
        let valid = (0..batch.len()).filter(|&slot| batch.puzzle(slot).clash().is_none());
        let seeds: Vec<_> = valid.map(|slot| (slot, batch.puzzle(slot).givens.to_vec())).collect();
        let earlier = state.take().filter(|it| it.engine.shape == shape).map(|it| it.peers);
        let peers = earlier.unwrap_or_else(|| Arc::new(Peers::new(shape)));
        let shared = peers.clone();
        let bases: Box<dyn Iterator<Item = _>> =
            Box::new(seeds.into_iter().flat_map(move |(slot, seed)| {
                bases::around(seed, shape, minus, plus, shared.clone())
                    .map(move |base| (slot, base))
            }));
        let engine = ResolvedEngine::new(self.engine, shape).ok();
        *state = engine.map(|engine| Progress {
            engine,
            peers,
            bases: bases.peekable(),
            ready: VecDeque::new(),
        });
    }

    fn apply<'a>(
        &'a self,
        state: &'a mut Self::State,
        item: Item<'a>,
    ) -> Result<Listing<'a>, Failure> {
        item.valid_puzzle()?;
        let progress = state.as_mut().expect("the shape was accepted");
        Ok(Listing::new(move |visit| Ok(self.list(progress, item, visit))))
    }
}

impl Neighbors {
    fn list(&self, progress: &mut Progress, item: Item<'_>, visit: Visit<'_>) -> End {
        // An earlier seed may have been left unfinished.
        progress.ready.retain(|&(slot, _)| slot >= item.slot);
        while progress.bases.next_if(|&(slot, _)| slot < item.slot).is_some() {}
        loop {
            while let Some((_, found)) = progress.ready.pop_front_if(|(slot, _)| *slot == item.slot)
            {
                match found {
                    Ok(cells) => cells.chunks(progress.engine.shape.cells()).for_each(&mut *visit),
                    Err(end) => return end,
                }
            }
            if progress.bases.peek().is_none_or(|&(slot, _)| slot > item.slot) {
                return End::Exhausted;
            }
            if item.cancel.is_set() {
                return End::Cancelled;
            }
            self.advance(progress, item.cancel);
        }
    }

    /// Searches some more bases, on this thread and on those of the pool that are idle.
    fn advance(&self, Progress { engine, peers, bases, ready }: &mut Progress, cancel: &Cancel) {
        let threads = pool_threads();
        let each = if self.plus < 2 { 2048 } else { 80 };
        let (slots, bases): (Vec<_>, Vec<_>) = bases.take(each * threads).unzip();
        let search = |bases: &[Base]| self.search(bases, *engine, peers, cancel);
        let found: Vec<_> = match threads {
            1 => search(&bases),
            _ => bases.par_chunks(bases.len().div_ceil(threads)).flat_map_iter(search).collect(),
        };
        ready.extend(slots.into_iter().zip(found));
    }

    fn search(
        &self,
        bases: &[Base],
        engine: ResolvedEngine,
        peers: &Peers,
        cancel: &Cancel,
    ) -> Vec<Found> {
        let question = Question { max_guesses: self.max_guesses, kept: 2, ..Question::CHECK };
        let mut searches: Vec<_> = bases.iter().cloned().map(Additions::new).collect();
        Querier::new(engine, question, cancel).run(
            &mut searches,
            |it, batch| it.ask(peers, batch),
            Additions::answer,
        );
        let found = |it: Additions| {
            it.failure.map_or(Ok(()), Err).map(|()| it.into_puzzles().flatten().collect())
        };
        let mut found: Vec<Found> = searches.into_iter().map(found).collect();
        if self.minimal_only {
            keep_minimal(&mut found, Remover::of_cells(engine, self.max_guesses, cancel));
        }
        found
    }
}

fn keep_minimal(found: &mut [Found], mut remover: Remover) {
    let size = remover.shape().cells();
    let puzzles = found.iter().flatten().flat_map(|cells| cells.chunks(size));
    let mut removals: Vec<_> = puzzles.map(|cells| remover.begin_check(cells)).collect();
    remover.run(&mut removals);
    let mut removals = removals.into_iter();
    for found in found {
        let own: Vec<_> =
            removals.by_ref().take(found.as_ref().map_or(0, |cells| cells.len() / size)).collect();
        if let Some(failed) = own.iter().find(|it| matches!(it.end(), End::GaveUp | End::Cancelled))
        {
            *found = Err(failed.end());
        } else if let Ok(cells) = found {
            *cells = own
                .into_iter()
                .filter(|it| it.end() == End::Exhausted)
                .flat_map(|it| it.into_cells())
                .collect();
        }
    }
}
