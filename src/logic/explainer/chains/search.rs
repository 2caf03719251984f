//! The best chain of each technique, as a hint.

use rayon::prelude::*;

use super::collect::BestChain;
use super::forcing::Forcing;
use super::literal::Options;
use super::nested::{NestedChains, base_rating};
use super::trace::Inference;
use crate::engine::{Cancel, pool_threads};
use crate::logic::board::Board;
use crate::logic::explainer::hint::Hint;

pub fn plain(board: &Board) -> Option<Hint> {
    let mut best = BestChain::default();
    super::plain::collect(board, &Options::of(board), &mut best);
    best.hint()
}

/// The memory that the forcing chains of one puzzle share.
pub struct Chains<'a> {
    forcing: Forcing,
    scratch: Forcing,
    nesting: NestedChains<'a>,
}

impl<'a> Chains<'a> {
    /// Once `cancel` is set, searches stop early, and their hints must be ignored.
    pub fn new(cancel: &'a Cancel) -> Self {
        let (forcing, scratch) = Default::default();
        Chains { forcing, scratch, nesting: NestedChains::new(cancel) }
    }

    pub fn nishio(&mut self, board: &Board) -> Option<Hint> {
        self.forcing.trace(board, Inference::Nishio);
        self.best(7.5)
    }

    pub fn multiple(&mut self, board: &Board) -> Option<Hint> {
        self.forcing.trace(board, Inference::Static);
        self.best(8.0)
    }

    pub fn dynamic(&mut self, board: &Board) -> Option<Hint> {
        self.forcing.trace(board, Inference::Dynamic);
        self.best(base_rating(0))
    }

    /// Continues the traces of the level below, which must just have found nothing on this board.
    pub fn nested<const LEVEL: u8>(&mut self, board: &Board) -> Option<Hint> {
        match LEVEL {
            2 => self.nesting.begin_step(),
            // Level 4 starts its traces afresh, because its inner chains replace those of levels 2
            // and 3. Every other level adds to those of the level below.
            4 => self.forcing.trace(board, Inference::Dynamic),
            _ => {}
        }
        let (traces, nesting) = (self.forcing.traces_mut(), &self.nesting);
        if LEVEL > 1 && pool_threads() > 1 {
            traces.par_iter_mut().for_each_init(Forcing::default, |scratch, trace| {
                nesting.extend(trace, board, LEVEL, scratch);
            });
        } else {
            for trace in traces {
                nesting.extend(trace, board, LEVEL, &mut self.scratch);
            }
        }
        self.best(base_rating(LEVEL))
    }

    fn best(&self, base: f64) -> Option<Hint> {
        let mut best = BestChain::default();
        self.forcing.collect(base, &mut best);
        best.hint()
    }
}
