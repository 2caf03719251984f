//! What is kept of the chains that a search finds: the best of all, or the best for each candidate.

use super::literal::{self, CANDIDATES, Constraint, Id, Literal, Options};
use super::rank::Rank;
use crate::logic::board::Candidates;
use crate::logic::explainer::hint::Hint;
use crate::logic::hash::mix;

#[derive(Clone, Copy)]
pub enum Conclusion<'a> {
    Literal(Literal),
    /// A cycle removes several candidates at once.
    Remove(&'a [Id]),
}

/// What an outer chain needs to know of a chain that is nested in it.
#[derive(Clone, Default)]
pub struct Proof {
    /// A hash of its literals. An outer chain counts equal proofs once.
    pub signature: u64,
    /// The constraints in which the proof uses every remaining option. It therefore depends on the
    /// removal of their other options.
    pub constraints: Vec<Constraint>,
}

impl Proof {
    /// Adds a literal of one of the proof's branches.
    pub fn sign(&mut self, branch: usize, literal: Literal) {
        self.signature = self.signature.wrapping_add(mix((branch << 16 | literal.index()) as u64));
    }
}

pub trait Collector {
    fn keeps_only_the_best(&self) -> bool;

    /// The rank that any chain must beat to be kept.
    fn limit(&self) -> Rank;

    /// The rank that a chain to this conclusion must beat.
    fn limit_for(&self, conclusion: Conclusion<'_>) -> Rank;

    /// Keeps a chain if it beats its limit.
    fn offer(&mut self, rank: Rank, conclusion: Conclusion<'_>, proof: impl FnOnce() -> Proof);
}

/// Keeps the best chain, as the next step of the puzzle.
#[derive(Default)]
pub struct BestChain(Option<(Rank, Hint)>);

impl BestChain {
    pub fn hint(self) -> Option<Hint> {
        self.0.map(|(_, hint)| hint)
    }
}

impl Collector for BestChain {
    fn keeps_only_the_best(&self) -> bool {
        true
    }

    fn limit(&self) -> Rank {
        self.0.as_ref().map_or(Rank::NONE, |&(rank, _)| rank)
    }

    fn limit_for(&self, _: Conclusion<'_>) -> Rank {
        self.limit()
    }

    fn offer(&mut self, rank: Rank, conclusion: Conclusion<'_>, _: impl FnOnce() -> Proof) {
        if rank >= self.limit() {
            return;
        }
        let tenths = rank.difficulty.tenths();
        let remove = |ids: &[Id]| {
            Hint::remove(tenths, Candidates::from_iter(ids.iter().copied().map(literal::candidate)))
        };
        let hint = match conclusion {
            Conclusion::Literal(placed) if placed.truth() => {
                Some(Hint::place(tenths, literal::candidate(placed.id())))
            }
            Conclusion::Literal(removed) => remove(&[removed.id()]),
            Conclusion::Remove(ids) => remove(ids),
        };
        self.0 = hint.map(|hint| (rank, hint));
    }
}

/// A candidate that a nested chain removes.
pub struct Elimination {
    pub target: Id,
    pub rank: Rank,
    pub proof: Proof,
}

/// Keeps the best chain that removes each candidate, as the next steps of an outer chain. There, a
/// true conclusion only removes the other candidates of its cell.
pub struct EachTarget<'a> {
    options: &'a Options,
    found: Vec<Elimination>,
    /// Each candidate's index in `found`, or `u16::MAX` if it has none.
    indices: [u16; CANDIDATES],
}

impl<'a> EachTarget<'a> {
    pub fn new(options: &'a Options) -> Self {
        EachTarget { options, found: vec![], indices: [u16::MAX; CANDIDATES] }
    }

    /// The eliminations, best first.
    pub fn finish(mut self) -> Vec<Elimination> {
        self.found.sort_unstable_by_key(|each| (each.rank, each.target));
        self.found
    }

    fn rank_of(&self, target: Id) -> Rank {
        let index = usize::from(self.indices[usize::from(target)]);
        self.found.get(index).map_or(Rank::NONE, |each| each.rank)
    }
}

impl Conclusion<'_> {
    fn for_each_target(self, options: &Options, mut visit: impl FnMut(Id)) {
        match self {
            Conclusion::Literal(placed) if placed.truth() => {
                let (cell, own) = literal::memberships(placed.id())[0];
                cell.members(options[cell] & !own).for_each(visit);
            }
            Conclusion::Literal(removed) => visit(removed.id()),
            Conclusion::Remove(ids) => ids.iter().copied().for_each(visit),
        }
    }
}

impl Collector for EachTarget<'_> {
    fn keeps_only_the_best(&self) -> bool {
        false
    }

    fn limit(&self) -> Rank {
        Rank::NONE
    }

    fn limit_for(&self, conclusion: Conclusion<'_>) -> Rank {
        let mut worst = None;
        conclusion.for_each_target(self.options, |id| worst = worst.max(Some(self.rank_of(id))));
        worst.unwrap_or(Rank::NONE)
    }

    fn offer(&mut self, rank: Rank, conclusion: Conclusion<'_>, proof: impl FnOnce() -> Proof) {
        let proof = std::cell::LazyCell::new(proof);
        conclusion.for_each_target(self.options, |target| {
            if rank < self.rank_of(target) {
                let elimination = Elimination { target, rank, proof: Proof::clone(&proof) };
                let index = &mut self.indices[usize::from(target)];
                match self.found.get_mut(usize::from(*index)) {
                    Some(worse) => *worse = elimination,
                    None => {
                        *index = self.found.len() as u16;
                        self.found.push(elimination);
                    }
                }
            }
        });
    }
}
