//! Dynamic chains that go on, once they stall, by patterns or by other chains.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::collect::{EachTarget, Elimination};
use super::forcing::Forcing;
use super::literal::{self, Options};
use super::plain;
use super::trace::{Inference, Trace};
use crate::engine::Cancel;
use crate::logic::board::{Board, Candidates, Digits};
use crate::logic::explainer::basic::{self, Instance};

/// The chains that can be nested.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Inner {
    Plain,
    Multiple,
    /// Dynamic chains that use the patterns and inner chains of this level in turn.
    Dynamic(u8),
}

/// The patterns of every level from 1, in the order in which they are tried.
const PATTERNS: [fn(&Board) -> Vec<Instance>; 4] =
    [basic::locked, basic::hidden::<2>, basic::naked::<2>, basic::fish::<2>];

/// The chains that each level tries after the patterns.
const INNER: [&[Inner]; 6] = [
    &[],
    &[],
    &[Inner::Plain],
    &[Inner::Plain, Inner::Multiple],
    &[Inner::Dynamic(0)],
    &[Inner::Dynamic(0), Inner::Dynamic(2)],
];

/// The rating of a level's shortest chains.
pub fn base_rating(level: u8) -> f64 {
    8.5 + 0.5 * f64::from(level)
}

type Memo = HashMap<(Inner, Candidates), Arc<[Elimination]>>;

/// What the threads that extend traces share.
pub struct NestedChains<'a> {
    cancel: &'a Cancel,
    /// The inner chains of the boards met in this step, and in the one before. Different
    /// assumptions often lead to the same board, and so does the same assumption a step later.
    memos: Mutex<[Memo; 2]>,
}

impl<'a> NestedChains<'a> {
    pub fn new(cancel: &'a Cancel) -> Self {
        NestedChains { cancel, memos: Mutex::default() }
    }

    /// Forgets the boards that the last step did not meet.
    pub fn begin_step(&mut self) {
        let [recent, older] = self.memos.get_mut().expect("no thread panics with the lock");
        *older = std::mem::take(recent);
    }

    /// Continues a dynamic trace that began on the board `start`, using the patterns and inner
    /// chains of `level`, until it stalls or contradicts itself. `scratch` is memory for inner
    /// chains.
    pub fn extend(&self, trace: &mut Trace, start: &Board, level: u8, scratch: &mut Forcing) {
        let (mut board, mut applied) = (start.clone(), 0);
        while trace.contradiction().is_none() && !self.cancel.is_set() {
            for node in trace.nodes()[applied..].iter().filter(|node| !node.literal.truth()) {
                board.remove(literal::candidate(node.literal.id()));
            }
            applied = trace.nodes().len();
            let mut options = Options::of(&board);
            let by_pattern = PATTERNS.iter().any(|pattern| {
                for Instance { targets, absent, .. } in pattern(&board) {
                    let mut targets: Vec<_> = targets.iter().map(literal::id).collect();
                    targets.sort_unstable();
                    let premises = (absent & *start.candidates()).iter().map(literal::id);
                    trace.add_lemma(targets.into_iter(), premises, (0, 0));
                }
                trace.nodes().len() > applied
            });
            let by_chain = |&inner: &Inner| {
                let before = Options::of(start);
                for each in self.eliminations(inner, &board, &options, scratch).iter() {
                    let lost =
                        |&used: &literal::Constraint| used.members(before[used] & !options[used]);
                    let premises = each.proof.constraints.iter().flat_map(lost);
                    let cost = (each.rank.complexity, each.proof.signature);
                    trace.add_lemma([each.target].into_iter(), premises, cost);
                }
                trace.nodes().len() > applied
            };
            if !by_pattern && !INNER[usize::from(level)].iter().any(by_chain) {
                return;
            }
            trace.follow(&mut options, Inference::Dynamic);
        }
    }

    /// What some inner chains remove from a board, best first.
    fn eliminations(
        &self,
        inner: Inner,
        board: &Board,
        options: &Options,
        scratch: &mut Forcing,
    ) -> Arc<[Elimination]> {
        let decided = Candidates::in_cells(board.with_at_most(1, Digits::ALL));
        let key = (inner, *board.candidates() - decided);
        let memos = || self.memos.lock().expect("no thread panics with the lock");
        let known = memos().iter().find_map(|memo| memo.get(&key).cloned());
        let found = known.unwrap_or_else(|| self.search(inner, board, options, scratch).into());
        memos()[0].insert(key, Arc::clone(&found));
        found
    }

    fn search(
        &self,
        inner: Inner,
        board: &Board,
        options: &Options,
        forcing: &mut Forcing,
    ) -> Vec<Elimination> {
        let mut collector = EachTarget::new(options);
        match inner {
            Inner::Plain => plain::collect(board, options, &mut collector),
            Inner::Multiple => {
                forcing.trace(board, Inference::Static);
                forcing.collect(8.0, &mut collector);
            }
            Inner::Dynamic(level) => {
                forcing.trace(board, Inference::Dynamic);
                for trace in forcing.traces_mut().iter_mut().filter(|_| level > 0) {
                    self.extend(trace, board, level, &mut Forcing::default());
                }
                forcing.collect(base_rating(level), &mut collector);
            }
        }
        collector.finish()
    }
}
