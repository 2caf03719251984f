//! The steps by which a person would solve each puzzle.

use super::rate::Rating;
use super::{Failure, Item, Operation, Search, Unsupported, Verdict};
use crate::grid::Shape;
use crate::logic::{self, Board, Candidate, Candidates, Effect, Reason, Technique, Walk};

pub(crate) struct Explain {
    /// It must count up to two solutions.
    pub search: Search,
    /// The techniques to use. With none, all are used.
    pub techniques: Vec<Technique>,
    /// Whether to stop after one step.
    pub next_only: bool,
}

pub(crate) struct Explanation {
    /// `Ok`, or `Incomplete` if the techniques ran out.
    pub verdict: Verdict,
    pub start: Board,
    pub end: Board,
    pub steps: Vec<ExplainedStep>,
    /// Only a whole solution with every technique has one.
    pub rating: Option<Rating>,
}

pub(crate) struct ExplainedStep {
    /// The board on which the step is found.
    pub board: Board,
    pub step: logic::Step,
    pub reason: Reason,
}

/// One deduction on the way to a solution.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Step {
    /// The name of the technique, such as `x-wing`.
    pub technique: &'static str,
    /// The digits that it places, each as its row, column and digit, all from 1.
    pub placements: Vec<[u8; 3]>,
    /// The candidates that it removes, in the same form. Those that a placement rules out are not
    /// listed.
    pub eliminations: Vec<[u8; 3]>,
    /// Why it holds and what it does, in sentences whose wording may change.
    pub text: String,
}

impl Operation for Explain {
    type State = ();
    type Output<'a> = Explanation;

    fn search(&self) -> Option<Search> {
        Some(self.search)
    }

    fn accept(&self, shape: Shape, _: bool) -> Result<(), Unsupported> {
        Unsupported::unless_classic(shape)
    }

    fn apply(&self, _: &mut (), item: Item<'_>) -> Result<Explanation, Failure> {
        let is_allowed = |it| self.techniques.is_empty() || self.techniques.contains(&it);
        let mut walk = Walk::new(item.unless_cancelled()?.unique_puzzle()?, is_allowed);
        let start = walk.board().clone();
        let steps = std::iter::from_fn(|| {
            let board = walk.board().clone();
            walk.next_explained().map(|(step, reason)| ExplainedStep { board, step, reason })
        });
        let steps: Vec<_> = steps.take(if self.next_only { 1 } else { usize::MAX }).collect();
        let succeeded = walk.board().is_solved() || self.next_only && !steps.is_empty();
        let verdict = if succeeded { Verdict::Done } else { Verdict::Incomplete };
        let is_whole = !self.next_only && self.techniques.is_empty();
        let rating = is_whole
            .then(|| Rating::of(steps.iter().map(|it| (it.step.technique, it.step.score()))));
        Ok(Explanation { verdict, start, end: walk.board().clone(), steps, rating })
    }
}

impl Explain {
    /// Every step, with every technique.
    pub fn whole(search: Search) -> Explain {
        Explain { search, techniques: vec![], next_only: false }
    }
}

impl Explanation {
    pub fn into_steps(self) -> Vec<Step> {
        self.steps.iter().map(ExplainedStep::to_step).collect()
    }
}

impl ExplainedStep {
    /// Why the step holds, and what it does.
    pub fn sentence(&self) -> String {
        format!("{} {}", self.reason.text, self.step.effect)
    }

    pub fn to_step(&self) -> Step {
        let (placements, eliminations) = match &self.step.effect {
            Effect::Place(placed) => (triples(placed), vec![]),
            Effect::Remove(removed) => (vec![], triples(removed)),
        };
        let (technique, text) = (self.step.technique.name(), self.sentence());
        Step { technique, placements, eliminations, text }
    }
}

/// Each [`triple`] of a set, in ascending order.
pub(crate) fn triples(set: &Candidates) -> Vec<[u8; 3]> {
    let mut triples: Vec<_> = set.iter().map(triple).collect();
    triples.sort_unstable();
    triples
}

/// A candidate's row, column and digit, all from 1.
pub(crate) fn triple(Candidate { cell, digit }: Candidate) -> [u8; 3] {
    [cell.row() as u8 + 1, cell.column() as u8 + 1, digit.value()]
}
